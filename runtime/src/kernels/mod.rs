//! The layer's own shaders. `scripts/generate` compiles the GLSL beside this file.

pub mod tables;

use std::sync::{Arc, OnceLock};

use ash::prelude::VkResult;
use ash::vk;

use crate::gpu::{Gpu, Owned};

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Alloc,
    Pack,
    Query,
}

/// The invocations of a workgroup of [`Kernel::Query`].
pub const QUERY_INVOCATIONS: u32 = 64;

#[derive(Default)]
pub struct Kernels {
    layout: OnceLock<Owned<vk::PipelineLayout>>,
    pipelines: [OnceLock<Owned<vk::Pipeline>>; 3],
}

/// Racing threads may each create a value; one is kept.
pub(crate) fn get_or_create<T>(
    cell: &OnceLock<T>,
    create: impl FnOnce() -> VkResult<T>,
) -> VkResult<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => create().map(|value| cell.get_or_init(|| value)),
    }
}

impl Kernels {
    pub fn get(
        &self,
        gpu: &Arc<Gpu>,
        kernel: Kernel,
    ) -> VkResult<(vk::Pipeline, vk::PipelineLayout)> {
        // SAFETY: the create infos are complete, and the code is the layer's own.
        unsafe {
            let layout = get_or_create(&self.layout, || {
                gpu.compute_layout(&[], Default::default(), size_of::<tables::Batch>())
            })?;
            let pipeline = get_or_create(&self.pipelines[kernel as usize], || {
                create(gpu, kernel, layout.handle)
            })?;
            Ok((pipeline.handle, layout.handle))
        }
    }
}

pub fn words(code: &[u8]) -> Vec<u32> {
    code.chunks_exact(4)
        .map(|word| u32::from_le_bytes(bytemuck::pod_read_unaligned(word)))
        .collect()
}

/// A compute shader that does nothing.
pub fn placeholder() -> Vec<u32> {
    words(include_bytes!("generated/empty.spv"))
}

unsafe fn create(
    gpu: &Arc<Gpu>,
    kernel: Kernel,
    layout: vk::PipelineLayout,
) -> VkResult<Owned<vk::Pipeline>> {
    let (name, code): (_, &[u8]) = match kernel {
        Kernel::Alloc => ("alloc", include_bytes!("generated/alloc.spv")),
        Kernel::Pack => ("pack", include_bytes!("generated/pack.spv")),
        Kernel::Query => ("query", include_bytes!("generated/query.spv")),
    };
    let module = gpu.module(&words(code), name)?;

    // `alloc` is a single workgroup: as wide as a GPU allows, but a CPU runs it in series.
    let limits = &gpu.support.limits;
    let widest =
        limits.max_compute_work_group_invocations.min(limits.max_compute_work_group_size[0]);
    let threads = widest.min(if gpu.support.is_cpu { 256 } else { 1024 }).to_ne_bytes();
    let entries = [vk::SpecializationMapEntry { constant_id: 0, offset: 0, size: 4 }];
    let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&threads);
    let stage = vk::PipelineShaderStageCreateInfo::default()
        .stage(vk::ShaderStageFlags::COMPUTE)
        .module(module.handle)
        .name(c"main")
        .specialization_info(&constants);
    let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
    gpu.compute_pipeline(vk::PipelineCache::null(), &info, name)
}

impl Gpu {
    pub unsafe fn module(
        self: &Arc<Self>,
        words: &[u32],
        name: impl std::fmt::Display,
    ) -> VkResult<Owned<vk::ShaderModule>> {
        Ok(self.own(
            self.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)?,
            name,
        ))
    }

    pub unsafe fn compute_layout(
        self: &Arc<Self>,
        sets: &[vk::DescriptorSetLayout],
        flags: vk::PipelineLayoutCreateFlags,
        push_bytes: usize,
    ) -> VkResult<Owned<vk::PipelineLayout>> {
        let stage_flags = vk::ShaderStageFlags::COMPUTE;
        let push = [vk::PushConstantRange { stage_flags, offset: 0, size: push_bytes as u32 }];
        let info = vk::PipelineLayoutCreateInfo::default()
            .flags(flags)
            .set_layouts(sets)
            .push_constant_ranges(&push);
        Ok(self.own(self.create_pipeline_layout(&info, None)?, "compute layout"))
    }

    pub unsafe fn compute_pipeline(
        self: &Arc<Self>,
        cache: vk::PipelineCache,
        info: &vk::ComputePipelineCreateInfo,
        name: impl std::fmt::Display,
    ) -> VkResult<Owned<vk::Pipeline>> {
        let pipelines =
            self.create_compute_pipelines(cache, &[*info], None).map_err(|failed| failed.1)?;
        Ok(self.own(pipelines[0], name))
    }
}
