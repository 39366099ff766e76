//! Edits `pNext` chains without writing to the application's memory.

use std::ffi::c_void;

use ash::vk::{self, TaggedStructure};
use bumpalo::Bump;

use crate::copy;
use crate::generated::registry;
use crate::members::members;

type Member = vk::BaseOutStructure<'static>;

/// A chain whose members are copied up to the last one edited. The tail stays shared.
pub struct Chain<'a> {
    bump: &'a Bump,
    head: *mut Member,
}

impl<'a> Chain<'a> {
    /// The members must stay valid for as long as this is edited.
    pub unsafe fn new(bump: &'a Bump, head: *const c_void) -> Self {
        Self { bump, head: head as _ }
    }

    pub fn empty(bump: &'a Bump) -> Self {
        Self { bump, head: std::ptr::null_mut() }
    }

    pub fn head(&self) -> *const c_void {
        self.head.cast()
    }

    /// Changes a copy of the member of this type, in its place. Says whether there is one.
    pub fn edit<T: TaggedStructure + Copy>(&mut self, change: impl FnOnce(&mut T)) -> bool {
        let Some(link) = self.link_to(T::STRUCTURE_TYPE) else { return false };
        // SAFETY: the link is this chain's own, and leads to a member of this type.
        let (mut member, next) = unsafe { (*(*link).cast::<T>(), (**link).p_next) };
        change(&mut member);
        // SAFETY: as above.
        unsafe { *link = self.keep(member, next) };
        true
    }

    pub fn edit_or_push<T: TaggedStructure + Copy + Default>(&mut self, change: impl Fn(&mut T)) {
        if !self.edit(&change) {
            let mut member = T::default();
            change(&mut member);
            self.push(member);
        }
    }

    pub fn push<T: TaggedStructure>(&mut self, member: T) {
        self.head = self.keep(member, self.head);
    }

    pub fn remove(&mut self, tag: vk::StructureType) {
        if let Some(link) = self.link_to(tag) {
            // SAFETY: the link is this chain's own, and leads to a member.
            unsafe { *link = (**link).p_next };
        }
    }

    fn keep<T: TaggedStructure>(&self, member: T, next: *mut Member) -> *mut Member {
        let member: *mut Member = std::ptr::from_mut(self.bump.alloc(member)).cast();
        // SAFETY: a tagged structure opens with this header.
        unsafe { ((*member).s_type, (*member).p_next) = (T::STRUCTURE_TYPE, next) };
        member
    }

    /// The pointer to a member, after copying all that come before it.
    fn link_to(&mut self, tag: vk::StructureType) -> Option<*mut *mut Member> {
        // SAFETY: the members are valid, as `new` was promised, and one of them has the tag. Only
        // the head and the copies' links are written.
        unsafe {
            members(self.head()).find(|member| member.0 == tag)?;
            let mut link = &raw mut self.head;
            while (**link).s_type != tag {
                let member = *link;
                if let Some(size) = size((*member).s_type) {
                    *link = copy::bytes(self.bump, member.cast(), size) as _;
                    link = &raw mut (**link).p_next;
                } else {
                    let tag = (*member).s_type.as_raw();
                    tracing::warn!("left out a chained structure of the unknown type {tag}");
                    *link = (*member).p_next;
                }
            }
            Some(link)
        }
    }
}

fn size(tag: vk::StructureType) -> Option<usize> {
    if tag == vk::StructureType::LOADER_DEVICE_CREATE_INFO {
        // The header, a function and a pointer.
        return Some(size_of::<[usize; 4]>());
    }
    registry::size(tag.as_raw())
}
