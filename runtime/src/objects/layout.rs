//! Descriptor set layouts and pipeline layouts.
//!
//! The application may destroy either while a list or a library still needs it, so the layer owns
//! them, and leaves the application's allocation callbacks out.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use meshemu_rewrite::abi::Launch;
use xxhash_rust::xxh3::Xxh3Default;

use super::Callbacks;
use crate::Device;
use crate::api::{array, stages};
use crate::gpu::Owned;

#[derive(Clone, Copy, Default)]
pub struct SetShape {
    pub dynamic_offsets: u32,
    pub descriptor_buffer: bool,
    /// The same for identically defined layouts.
    pub identity: u64,
}

pub struct SetLayout {
    pub own: Owned<vk::DescriptorSetLayout>,
    shape: SetShape,
}

pub struct Layout {
    pub own: Owned<vk::PipelineLayout>,
    pub sets: Vec<SetShape>,
    pub compute: Option<Arc<ComputeLayout>>,
    /// The layer uses a layout later than the application does, so its sets must last as well.
    _held: Vec<Arc<SetLayout>>,
}

/// The application's sets with the layer's push constants, for rewritten task and mesh shaders.
pub struct ComputeLayout {
    pub own: Owned<vk::PipelineLayout>,
    pub descriptor_buffer: bool,
}

unsafe fn mapped_bindings<'a>(
    info: &vk::DescriptorSetLayoutCreateInfo<'a>,
) -> Vec<vk::DescriptorSetLayoutBinding<'a>> {
    let bindings = array(info.p_bindings, info.binding_count).iter();
    bindings
        .map(|binding| binding.stage_flags(stages::descriptor_users(binding.stage_flags)))
        .collect()
}

pub fn driver_push_ranges(ranges: &[vk::PushConstantRange]) -> Vec<vk::PushConstantRange> {
    let mapped =
        ranges.iter().map(|range| range.stage_flags(stages::without_mesh(range.stage_flags)));
    mapped.filter(|range| !range.stage_flags.is_empty()).collect()
}

impl Device {
    pub unsafe fn create_descriptor_set_layout(
        &self,
        info: *const vk::DescriptorSetLayoutCreateInfo,
        _: Callbacks,
        out: *mut vk::DescriptorSetLayout,
    ) -> VkResult<()> {
        let bindings = mapped_bindings(&*info);
        let own = self
            .gpu
            .adopt(self.gpu.create_descriptor_set_layout(&(*info).bindings(&bindings), None)?);
        let descriptor_buffer =
            (*info).flags.contains(vk::DescriptorSetLayoutCreateFlags::DESCRIPTOR_BUFFER_EXT);
        let mut shape = SetShape { descriptor_buffer, ..Default::default() };
        for binding in &bindings {
            if let vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC
            | vk::DescriptorType::STORAGE_BUFFER_DYNAMIC = binding.descriptor_type
            {
                shape.dynamic_offsets += binding.descriptor_count;
            }
            let mut hasher = Xxh3Default::new();
            (
                binding.binding,
                binding.descriptor_type,
                binding.descriptor_count,
                binding.stage_flags,
            )
                .hash(&mut hasher);
            shape.identity = shape.identity.wrapping_add(hasher.finish());
        }
        *out = own.handle;
        self.objects.set_layouts.insert(*out, SetLayout { own, shape });
        Ok(())
    }

    pub unsafe fn destroy_descriptor_set_layout(
        &self,
        layout: vk::DescriptorSetLayout,
        _: Callbacks,
    ) {
        self.objects.set_layouts.remove(layout);
    }

    pub unsafe fn get_descriptor_set_layout_support(
        &self,
        info: *const vk::DescriptorSetLayoutCreateInfo,
        out: *mut vk::DescriptorSetLayoutSupport,
    ) {
        self.gpu.get_descriptor_set_layout_support(
            &(*info).bindings(&mapped_bindings(&*info)),
            &mut *out,
        );
    }

    fn set_shapes(&self, sets: &[vk::DescriptorSetLayout]) -> Vec<SetShape> {
        sets.iter()
            .map(|&set| self.objects.set_layouts.get(set).map(|set| set.shape).unwrap_or_default())
            .collect()
    }

    pub(crate) unsafe fn compute_layout(
        &self,
        sets: &[vk::DescriptorSetLayout],
        flags: vk::PipelineLayoutCreateFlags,
    ) -> VkResult<Arc<ComputeLayout>> {
        Ok(Arc::new(ComputeLayout {
            own: self.gpu.compute_layout(sets, flags, size_of::<Launch>())?,
            descriptor_buffer: self.set_shapes(sets).iter().any(|set| set.descriptor_buffer),
        }))
    }

    pub unsafe fn create_pipeline_layout(
        &self,
        info: *const vk::PipelineLayoutCreateInfo,
        _: Callbacks,
        out: *mut vk::PipelineLayout,
    ) -> VkResult<()> {
        let info = &*info;
        let ranges =
            driver_push_ranges(array(info.p_push_constant_ranges, info.push_constant_range_count));
        let own = self
            .gpu
            .adopt(self.gpu.create_pipeline_layout(&info.push_constant_ranges(&ranges), None)?);
        let sets = array(info.p_set_layouts, info.set_layout_count);
        // Made now, while the set layouts' immutable samplers are sure to exist.
        let compute =
            self.gpu.enabled.mesh.then(|| self.compute_layout(sets, info.flags)).transpose()?;
        *out = own.handle;
        let _held = sets.iter().filter_map(|&set| self.objects.set_layouts.get(set)).collect();
        let layout = Layout { own, sets: self.set_shapes(sets), compute, _held };
        self.objects.layouts.insert(*out, layout);
        Ok(())
    }

    pub unsafe fn destroy_pipeline_layout(&self, layout: vk::PipelineLayout, _: Callbacks) {
        self.objects.layouts.remove(layout);
    }
}
