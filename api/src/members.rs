//! Reads `pNext` chains.

use std::ffi::c_void;

use ash::vk::{self, TaggedStructure};

/// Each member's type and address. The chain must outlive the iterator.
pub unsafe fn members(
    head: *const c_void,
) -> impl Iterator<Item = (vk::StructureType, *mut c_void)> {
    let read = |member: *const c_void| {
        let header = unsafe { member.cast::<vk::BaseInStructure>().as_ref() }?;
        Some((header.s_type, member.cast_mut(), header.p_next))
    };
    std::iter::successors(read(head), move |last| read(last.2.cast()))
        .map(|(tag, member, _)| (tag, member))
}

unsafe fn address_of<T: TaggedStructure>(head: *const c_void) -> Option<*mut T> {
    unsafe { members(head) }
        .find(|member| member.0 == T::STRUCTURE_TYPE)
        .map(|member| member.1.cast())
}

pub unsafe fn find<'a, T: TaggedStructure>(head: *const c_void) -> Option<&'a T> {
    unsafe { address_of::<T>(head)?.as_ref() }
}

/// The member of this type in a chain that may be written.
pub unsafe fn output<'a, T: TaggedStructure>(head: *const c_void) -> Option<&'a mut T> {
    unsafe { address_of::<T>(head)?.as_mut() }
}
