//! Reads `pNext` chains, and edits them without writing to the application's memory.

use std::alloc::Layout;
use std::ffi::c_void;

use ash::vk::{self, TaggedStructure};
use bumpalo::Bump;

type Member = vk::BaseOutStructure<'static>;

pub unsafe fn members(head: *const c_void) -> impl Iterator<Item = *mut Member> {
    let present = |member: *mut Member| (!member.is_null()).then_some(member);
    std::iter::successors(present(head as _), move |&member| present((*member).p_next))
}

pub unsafe fn find<'a, T: TaggedStructure>(head: *const c_void) -> Option<&'a T> {
    members(head)
        .find(|&member| (*member).s_type == T::STRUCTURE_TYPE)
        .map(|member| &*member.cast())
}

/// The member of this type in a chain that may be written.
pub unsafe fn output<'a, T: TaggedStructure>(head: *const c_void) -> Option<&'a mut T> {
    members(head)
        .find(|&member| (*member).s_type == T::STRUCTURE_TYPE)
        .map(|member| &mut *member.cast())
}

/// A chain whose members are copied up to the last one edited. The tail stays shared.
pub struct Chain<'a> {
    bump: &'a Bump,
    head: *mut Member,
}

impl<'a> Chain<'a> {
    pub fn new(bump: &'a Bump, head: *const c_void) -> Self {
        Self { bump, head: head as _ }
    }

    pub fn head(&self) -> *const c_void {
        self.head.cast()
    }

    /// A copy of the member of this type, in its place. Earlier copies are no longer in the chain.
    pub unsafe fn edit<T: TaggedStructure + Copy>(&mut self) -> Option<&'a mut T> {
        let link = self.link_to(T::STRUCTURE_TYPE)?;
        let copy = self.bump.alloc(*(*link).cast::<T>());
        *link = std::ptr::from_mut(copy).cast();
        Some(copy)
    }

    pub unsafe fn edit_or_push<T: TaggedStructure + Copy + Default>(&mut self) -> &'a mut T {
        self.edit().unwrap_or_else(|| self.push(T::default()))
    }

    pub unsafe fn push<T: TaggedStructure>(&mut self, member: T) -> &'a mut T {
        let member: *mut Member = std::ptr::from_mut(self.bump.alloc(member)).cast();
        (*member).p_next = self.head;
        self.head = member;
        &mut *member.cast()
    }

    pub unsafe fn remove(&mut self, tag: vk::StructureType) {
        if let Some(link) = self.link_to(tag) {
            *link = (**link).p_next;
        }
    }

    /// The pointer to a member, after copying all that come before it.
    unsafe fn link_to(&mut self, tag: vk::StructureType) -> Option<*mut *mut Member> {
        members(self.head()).find(|&member| (*member).s_type == tag)?;
        let mut link = &raw mut self.head;
        while (**link).s_type != tag {
            let member = *link;
            if let Some(size) = size((*member).s_type) {
                let copy =
                    self.bump.alloc_layout(Layout::array::<u64>(size.div_ceil(8)).ok()?).as_ptr();
                copy.copy_from_nonoverlapping(member.cast(), size);
                *link = copy.cast();
                link = &raw mut (**link).p_next;
            } else {
                tracing::warn!(
                    "left out a chained structure of the unknown type {}",
                    (*member).s_type.as_raw()
                );
                *link = (*member).p_next;
            }
        }
        Some(link)
    }
}

fn size(tag: vk::StructureType) -> Option<usize> {
    if tag == vk::StructureType::LOADER_DEVICE_CREATE_INFO {
        // The header, a function and a pointer.
        return Some(size_of::<[usize; 4]>());
    }
    super::registry::size(tag.as_raw())
}
