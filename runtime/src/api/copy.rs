//! Deep copies into a bump allocator. Most are generated; here are their parts and the exceptions.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null;

use ash::vk;
use bumpalo::Bump;

use super::{Command, array, members};

pub trait Detach: Copy {
    /// Replaces each pointer with one to a copy in `bump`.
    unsafe fn detach(&mut self, bump: &Bump);
}

pub unsafe fn flat<T: Copy>(bump: &Bump, first: *const T, count: usize) -> *const T {
    if first.is_null() || count == 0 {
        return null();
    }
    bump.alloc_slice_copy(std::slice::from_raw_parts(first, count)).as_mut_ptr()
}

pub unsafe fn deep<T: Detach>(bump: &Bump, first: *const T, count: usize) -> *const T {
    let copy = flat(bump, first, count).cast_mut();
    if !copy.is_null() {
        (0..count).for_each(|index| (*copy.add(index)).detach(bump));
    }
    copy
}

pub unsafe fn bytes(bump: &Bump, first: *const c_void, count: usize) -> *const c_void {
    if first.is_null() {
        return null();
    }
    let copy = bump.alloc_slice_fill_copy(count.div_ceil(8), 0u64).as_mut_ptr().cast::<c_void>();
    copy.copy_from_nonoverlapping(first, count);
    copy
}

pub unsafe fn text(bump: &Bump, text: *const c_char) -> *const c_char {
    if text.is_null() { null() } else { flat(bump, text, CStr::from_ptr(text).count_bytes() + 1) }
}

unsafe fn nested<T>(
    bump: &Bump,
    first: *const *const T,
    count: usize,
    copy: impl Fn(usize, *const T) -> *const T,
) -> *const *const T {
    if first.is_null() {
        return null();
    }
    bump.alloc_slice_fill_with(count, |index| copy(index, *first.add(index))).as_ptr()
}

pub unsafe fn pointers<T: Detach>(
    bump: &Bump,
    first: *const *const T,
    count: usize,
) -> *const *const T {
    nested(bump, first, count, |_, one| deep(bump, one, 1))
}

pub unsafe fn flat_pointers<T: Copy>(
    bump: &Bump,
    first: *const *const T,
    count: usize,
) -> *const *const T {
    nested(bump, first, count, |_, one| flat(bump, one, 1))
}

/// Leaves out members that the driver writes to, and those of hidden extensions.
#[inline]
pub unsafe fn chain(bump: &Bump, head: *const c_void) -> *const c_void {
    members(head)
        .find_map(|member| {
            super::generated::detach::member(bump, (*member).s_type.as_raw(), member.cast())
        })
        .unwrap_or(null())
}

unsafe fn strided<T: Copy>(bump: &Bump, first: &mut *const T, count: u32, stride: &mut u32) {
    let (source, step) = (*first, *stride as usize);
    *first =
        bump.alloc_slice_fill_with(count as usize, |index| *source.byte_add(index * step)).as_ptr();
    *stride = size_of::<T>() as u32;
}

/// The commands whose arrays vk.xml does not describe well enough.
pub unsafe fn irregular(bump: &Bump, command: &mut Command) {
    match command {
        Command::DrawMultiEXT { draw_count, p_vertex_info, stride, .. } => {
            strided(bump, p_vertex_info, *draw_count, stride);
        }
        Command::DrawMultiIndexedEXT {
            draw_count, p_index_info, stride, p_vertex_offset, ..
        } => {
            strided(bump, p_index_info, *draw_count, stride);
            *p_vertex_offset = flat(bump, *p_vertex_offset, 1);
        }
        Command::BuildAccelerationStructuresKHR { info_count, p_infos, pp_build_range_infos } => {
            *pp_build_range_infos =
                per_geometry(bump, array(*p_infos, *info_count), *pp_build_range_infos);
            *p_infos = deep(bump, *p_infos, *info_count as usize);
        }
        Command::BuildAccelerationStructuresIndirectKHR {
            info_count,
            p_infos,
            p_indirect_device_addresses,
            p_indirect_strides,
            pp_max_primitive_counts,
        } => {
            let count = *info_count as usize;
            *pp_max_primitive_counts =
                per_geometry(bump, array(*p_infos, *info_count), *pp_max_primitive_counts);
            *p_indirect_device_addresses = flat(bump, *p_indirect_device_addresses, count);
            *p_indirect_strides = flat(bump, *p_indirect_strides, count);
            *p_infos = deep(bump, *p_infos, count);
        }
        _ => {}
    }
}

unsafe fn per_geometry<T: Copy>(
    bump: &Bump,
    builds: &[vk::AccelerationStructureBuildGeometryInfoKHR],
    arrays: *const *const T,
) -> *const *const T {
    nested(bump, arrays, builds.len(), |index, first| {
        flat(bump, first, builds[index].geometry_count as usize)
    })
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
        let count = |array| if held == array { self.descriptor_count as usize } else { 0 };
        self.p_image_info = flat(bump, self.p_image_info, count(Descriptors::Images));
        self.p_buffer_info = flat(bump, self.p_buffer_info, count(Descriptors::Buffers));
        self.p_texel_buffer_view = flat(bump, self.p_texel_buffer_view, count(Descriptors::Views));
        self.p_next = chain(bump, self.p_next);
    }
}

impl Detach for vk::AccelerationStructureGeometryKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) {
        self.p_next = chain(bump, self.p_next);
        match self.geometry_type {
            vk::GeometryTypeKHR::TRIANGLES => self.geometry.triangles.detach(bump),
            vk::GeometryTypeKHR::AABBS => self.geometry.aabbs.detach(bump),
            vk::GeometryTypeKHR::INSTANCES => self.geometry.instances.detach(bump),
            _ => {}
        }
    }
}
