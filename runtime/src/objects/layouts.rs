//! Descriptor set layouts and pipeline layouts.
//!
//! The application may destroy either while a list or a library still needs it, so the layer owns
//! them, and leaves the application's allocation callbacks out.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use meshemu_api::array;
use xxhash_rust::xxh3::Xxh3Default;

use super::table::Table;
use crate::gpu::{Callbacks, Gpu, stages};
use crate::pipelines::{ComputeLayout, Layout, SetLayout, SetShape, driver_push_ranges};

unsafe fn mapped_bindings<'a>(
    info: &vk::DescriptorSetLayoutCreateInfo<'a>,
) -> Vec<vk::DescriptorSetLayoutBinding<'a>> {
    let bindings = unsafe { array(info.p_bindings, info.binding_count) }.iter();
    bindings
        .map(|binding| binding.stage_flags(stages::descriptor_users(binding.stage_flags)))
        .collect()
}

pub struct Layouts {
    gpu: Arc<Gpu>,
    sets: Table<vk::DescriptorSetLayout, SetLayout>,
    pub(crate) all: Table<vk::PipelineLayout, Layout>,
}

impl Layouts {
    pub(super) fn new(gpu: &Arc<Gpu>) -> Self {
        Self { gpu: gpu.clone(), sets: Table::default(), all: Table::default() }
    }

    pub(super) fn sets(&self, handles: &[vk::DescriptorSetLayout]) -> Vec<Option<Arc<SetLayout>>> {
        handles.iter().map(|&set| self.sets.get(set)).collect()
    }

    pub unsafe fn create_descriptor_set_layout(
        &self,
        info: *const vk::DescriptorSetLayoutCreateInfo,
        _: Callbacks,
        out: *mut vk::DescriptorSetLayout,
    ) -> VkResult<()> {
        let (info, out) = unsafe { (&*info, &mut *out) };
        let bindings = unsafe { mapped_bindings(info) };
        let own = unsafe {
            self.gpu.adopt(self.gpu.create_descriptor_set_layout(&info.bindings(&bindings), None)?)
        };
        let descriptor_buffer =
            info.flags.contains(vk::DescriptorSetLayoutCreateFlags::DESCRIPTOR_BUFFER_EXT);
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
        *out = own.handle();
        self.sets.insert(*out, SetLayout { own, shape });
        Ok(())
    }

    pub unsafe fn destroy_descriptor_set_layout(
        &self,
        layout: vk::DescriptorSetLayout,
        _: Callbacks,
    ) {
        self.sets.remove(layout);
    }

    pub unsafe fn get_descriptor_set_layout_support(
        &self,
        info: *const vk::DescriptorSetLayoutCreateInfo,
        out: *mut vk::DescriptorSetLayoutSupport,
    ) {
        let info = unsafe { &*info };
        unsafe {
            self.gpu.get_descriptor_set_layout_support(
                &info.bindings(&mapped_bindings(info)),
                &mut *out,
            )
        };
    }

    pub unsafe fn create_pipeline_layout(
        &self,
        info: *const vk::PipelineLayoutCreateInfo,
        _: Callbacks,
        out: *mut vk::PipelineLayout,
    ) -> VkResult<()> {
        let (info, out) = unsafe { (&*info, &mut *out) };
        let ranges = driver_push_ranges(unsafe {
            array(info.p_push_constant_ranges, info.push_constant_range_count)
        });
        let own = unsafe {
            self.gpu
                .adopt(self.gpu.create_pipeline_layout(&info.push_constant_ranges(&ranges), None)?)
        };
        let sets = self.sets(unsafe { array(info.p_set_layouts, info.set_layout_count) });
        // Made now, while the set layouts' immutable samplers are sure to exist.
        let compute = self
            .gpu
            .enabled
            .mesh
            .then(|| unsafe { ComputeLayout::new(&self.gpu, &sets, info.flags) })
            .transpose()?;
        *out = own.handle();
        self.all.insert(*out, Layout { own, sets, compute });
        Ok(())
    }

    pub unsafe fn destroy_pipeline_layout(&self, layout: vk::PipelineLayout, _: Callbacks) {
        self.all.remove(layout);
    }
}
