//! The layer's own shaders. `scripts/generate` compiles the GLSL beside this file.
//!
//! The three compute kernels are what a plan dispatches besides task and mesh shaders: `alloc.comp` turns
//! indirect arguments into chunks, `tally.comp` counts what they drew, and `query.comp` completes query
//! results. The vertex, geometry and fragment shaders serve the trials for emulated barycentrics.

use std::sync::{Arc, OnceLock};

use ash::prelude::VkResult;
use ash::vk;
use meshemu_planner::{Kernel, abi};

use crate::gpu::driver::{Gpu, Owned, get_or_create};

#[derive(Clone, Copy, Debug)]
pub enum Shader {
    Kernel(Kernel),
    /// A compute shader that does nothing.
    Placeholder,
    /// A vertex shader and two geometry shaders that find out the order of a triangle's vertices.
    Numbers,
    Order,
    OrderAdjacent,
    /// A vertex and a fragment shader that try out a route for barycentrics.
    Corners,
    Weights,
}

impl Shader {
    pub fn words(self) -> Vec<u32> {
        let bytes: &[u8] = match self {
            Self::Kernel(Kernel::Alloc | Kernel::AllocSequences) => {
                include_bytes!("generated/alloc.spv")
            }
            Self::Kernel(Kernel::Tally) => include_bytes!("generated/tally.spv"),
            Self::Kernel(Kernel::Query) => include_bytes!("generated/query.spv"),
            Self::Placeholder => include_bytes!("generated/empty.spv"),
            Self::Numbers => include_bytes!("generated/numbers.spv"),
            Self::Order => include_bytes!("generated/order.spv"),
            Self::OrderAdjacent => include_bytes!("generated/order_adjacent.spv"),
            Self::Corners => include_bytes!("generated/corners.spv"),
            Self::Weights => include_bytes!("generated/weights.spv"),
        };
        bytemuck::pod_collect_to_vec(bytes)
    }
}

pub struct KernelPipeline {
    pub pipeline: vk::Pipeline,
    pub layout: vk::PipelineLayout,
}

pub struct Kernels {
    gpu: Arc<Gpu>,
    layout: OnceLock<Owned<vk::PipelineLayout>>,
    pipelines: [OnceLock<Owned<vk::Pipeline>>; 4],
}

impl Kernels {
    pub fn new(gpu: &Arc<Gpu>) -> Self {
        Self { gpu: gpu.clone(), layout: OnceLock::new(), pipelines: Default::default() }
    }

    /// Compiles the kernel the first time, through `cache` unless that is null.
    pub unsafe fn get(&self, kernel: Kernel, cache: vk::PipelineCache) -> VkResult<KernelPipeline> {
        let bytes = size_of::<abi::Constants>();
        let layout = get_or_create(&self.layout, || unsafe {
            self.gpu.compute_layout(&[], Default::default(), bytes)
        })?
        .handle();
        let pipeline = get_or_create(&self.pipelines[kernel as usize], || unsafe {
            self.compile(kernel, layout, cache)
        })?;
        Ok(KernelPipeline { pipeline: pipeline.handle(), layout })
    }

    unsafe fn compile(
        &self,
        kernel: Kernel,
        layout: vk::PipelineLayout,
        cache: vk::PipelineCache,
    ) -> VkResult<Owned<vk::Pipeline>> {
        let (gpu, name) = (&self.gpu, format!("{kernel:?}").to_lowercase());
        let module = unsafe { gpu.module(&Shader::Kernel(kernel).words(), &name) }?;

        // `alloc` is mostly a single workgroup. A wider one would take a whole compute unit of a small GPU.
        let limits = &gpu.physical.limits;
        let widest =
            limits.max_compute_work_group_invocations.min(limits.max_compute_work_group_size[0]);
        let values = [widest.min(256), (kernel == Kernel::AllocSequences).into()];
        let entries = [0, 1].map(|id| vk::SpecializationMapEntry {
            constant_id: id,
            offset: id * 4,
            size: 4,
        });
        let constants = vk::SpecializationInfo::default()
            .map_entries(&entries)
            .data(bytemuck::bytes_of(&values));
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(module.handle())
            .name(c"main")
            .specialization_info(&constants);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
        unsafe { gpu.compute_pipeline(cache, &info, name) }
    }
}
