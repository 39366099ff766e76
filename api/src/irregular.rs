//! The deep copies that `vk.xml` does not describe well enough to generate.

use ash::vk;
use bumpalo::Bump;

use crate::arrays::array;
use crate::copy::{Detach, deep, flat, nested};
use crate::generated::commands::Command;
use crate::generated::detach::{self, chain};

/// Copies what a command's arguments point to.
#[inline]
pub unsafe fn detach_command(command: &mut Command, bump: &Bump) {
    match command {
        Command::DrawMultiEXT { draw_count, p_vertex_info, stride, .. } => unsafe {
            strided(bump, p_vertex_info, *draw_count, stride);
        },
        Command::DrawMultiIndexedEXT {
            draw_count, p_index_info, stride, p_vertex_offset, ..
        } => unsafe {
            strided(bump, p_index_info, *draw_count, stride);
            *p_vertex_offset = flat(bump, *p_vertex_offset, 1);
        },
        Command::BuildAccelerationStructuresKHR { info_count, p_infos, pp_build_range_infos } => unsafe {
            *pp_build_range_infos =
                per_geometry(bump, array(*p_infos, *info_count), *pp_build_range_infos);
            *p_infos = deep(bump, *p_infos, *info_count as usize);
        },
        Command::BuildAccelerationStructuresIndirectKHR {
            info_count,
            p_infos,
            p_indirect_device_addresses,
            p_indirect_strides,
            pp_max_primitive_counts,
        } => unsafe {
            let count = *info_count as usize;
            *pp_max_primitive_counts =
                per_geometry(bump, array(*p_infos, *info_count), *pp_max_primitive_counts);
            *p_indirect_device_addresses = flat(bump, *p_indirect_device_addresses, count);
            *p_indirect_strides = flat(bump, *p_indirect_strides, count);
            *p_infos = deep(bump, *p_infos, count);
        },
        _ => unsafe { detach::command(command, bump) },
    }
}

unsafe fn strided<T: Copy>(bump: &Bump, first: &mut *const T, count: u32, stride: &mut u32) {
    let (source, step) = (*first, *stride as usize);
    let element = |index| unsafe { *source.byte_add(index * step) };
    *first = bump.alloc_slice_fill_with(count as usize, element).as_ptr();
    *stride = size_of::<T>() as u32;
}

unsafe fn per_geometry<T: Copy>(
    bump: &Bump,
    builds: &[vk::AccelerationStructureBuildGeometryInfoKHR],
    arrays: *const *const T,
) -> *const *const T {
    let copy =
        |index: usize, first| unsafe { flat(bump, first, builds[index].geometry_count as usize) };
    unsafe { nested(bump, arrays, builds.len(), copy) }
}

/// Which of a descriptor write's arrays holds descriptors of a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Descriptors {
    Images,
    Buffers,
    Views,
    Chained,
}

impl Descriptors {
    pub fn of(kind: vk::DescriptorType) -> Self {
        use vk::DescriptorType as Type;
        match kind {
            Type::UNIFORM_BUFFER
            | Type::STORAGE_BUFFER
            | Type::UNIFORM_BUFFER_DYNAMIC
            | Type::STORAGE_BUFFER_DYNAMIC => Self::Buffers,
            Type::UNIFORM_TEXEL_BUFFER | Type::STORAGE_TEXEL_BUFFER => Self::Views,
            Type::INLINE_UNIFORM_BLOCK
            | Type::ACCELERATION_STRUCTURE_KHR
            | Type::ACCELERATION_STRUCTURE_NV => Self::Chained,
            _ => Self::Images,
        }
    }
}

impl Detach for vk::WriteDescriptorSet<'static> {
    unsafe fn detach(&mut self, bump: &Bump) {
        let held = Descriptors::of(self.descriptor_type);
        let [images, buffers, views] =
            [Descriptors::Images, Descriptors::Buffers, Descriptors::Views]
                .map(|array| if held == array { self.descriptor_count as usize } else { 0 });
        unsafe {
            self.p_image_info = flat(bump, self.p_image_info, images);
            self.p_buffer_info = flat(bump, self.p_buffer_info, buffers);
            self.p_texel_buffer_view = flat(bump, self.p_texel_buffer_view, views);
            self.p_next = chain(bump, self.p_next);
        }
    }
}

impl Detach for vk::AccelerationStructureGeometryKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) {
        self.p_next = unsafe { chain(bump, self.p_next) };
        // SAFETY: the type says which member of the union is in use.
        unsafe {
            match self.geometry_type {
                vk::GeometryTypeKHR::TRIANGLES => self.geometry.triangles.detach(bump),
                vk::GeometryTypeKHR::AABBS => self.geometry.aabbs.detach(bump),
                vk::GeometryTypeKHR::INSTANCES => self.geometry.instances.detach(bump),
                _ => {}
            }
        }
    }
}
