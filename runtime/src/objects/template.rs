//! Push descriptor templates. Capture turns their data into plain writes, which name no bind point.

use std::ffi::c_void;

use ash::prelude::VkResult;
use ash::vk;
use bumpalo::Bump;

use super::Callbacks;
use crate::Device;
use crate::api::array;
use crate::api::copy::Descriptors;

pub struct Template {
    pub bind_point: vk::PipelineBindPoint,
    entries: Vec<vk::DescriptorUpdateTemplateEntry>,
}

impl Template {
    pub unsafe fn writes<'a>(
        &self,
        bump: &'a Bump,
        data: *const c_void,
    ) -> &'a [vk::WriteDescriptorSet<'static>] {
        bump.alloc_slice_fill_iter(self.entries.iter().map(|entry| write(bump, entry, data)))
    }
}

unsafe fn gather<T: Copy>(
    bump: &Bump,
    entry: &vk::DescriptorUpdateTemplateEntry,
    data: *const c_void,
) -> *const T {
    let element =
        |index| data.byte_add(entry.offset + index * entry.stride).cast::<T>().read_unaligned();
    bump.alloc_slice_fill_with(entry.descriptor_count as usize, element).as_ptr()
}

unsafe fn write(
    bump: &Bump,
    entry: &vk::DescriptorUpdateTemplateEntry,
    data: *const c_void,
) -> vk::WriteDescriptorSet<'static> {
    let mut write = vk::WriteDescriptorSet::default()
        .dst_binding(entry.dst_binding)
        .dst_array_element(entry.dst_array_element)
        .descriptor_type(entry.descriptor_type)
        .descriptor_count(entry.descriptor_count);
    match Descriptors::of(entry.descriptor_type) {
        Descriptors::Images => write.p_image_info = gather(bump, entry, data),
        Descriptors::Buffers => write.p_buffer_info = gather(bump, entry, data),
        Descriptors::Views => write.p_texel_buffer_view = gather(bump, entry, data),
        // Inline uniform blocks cannot be pushed (02208), and both kinds of acceleration structure
        // are written with the same layout.
        Descriptors::Chained => {
            let structures = bump.alloc(vk::WriteDescriptorSetAccelerationStructureKHR {
                acceleration_structure_count: entry.descriptor_count,
                p_acceleration_structures: gather(bump, entry, data),
                ..Default::default()
            });
            if entry.descriptor_type == vk::DescriptorType::ACCELERATION_STRUCTURE_NV {
                structures.s_type =
                    vk::StructureType::WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_NV;
            }
            write.p_next = std::ptr::from_mut(structures).cast();
        }
    }
    write
}

impl Device {
    pub unsafe fn create_descriptor_update_template(
        &self,
        info: *const vk::DescriptorUpdateTemplateCreateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::DescriptorUpdateTemplate,
    ) -> VkResult<()> {
        self.next()
            .create_descriptor_update_template(self.gpu.handle(), info, callbacks, out)
            .result()?;
        let info = &*info;
        if info.template_type == vk::DescriptorUpdateTemplateType::PUSH_DESCRIPTORS_KHR {
            let mut entries =
                array(info.p_descriptor_update_entries, info.descriptor_update_entry_count)
                    .to_vec();
            entries.retain(|entry| entry.descriptor_count != 0);
            self.objects
                .templates
                .insert(*out, Template { bind_point: info.pipeline_bind_point, entries });
        }
        Ok(())
    }

    pub unsafe fn destroy_descriptor_update_template(
        &self,
        template: vk::DescriptorUpdateTemplate,
        callbacks: Callbacks,
    ) {
        self.objects.templates.remove(template);
        self.next().destroy_descriptor_update_template(self.gpu.handle(), template, callbacks);
    }
}
