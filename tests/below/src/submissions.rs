//! Notes what reaches the queue, and stands in for the exports that lavapipe lacks.

use std::ffi::{CStr, c_void};

use ash::vk::{self, Handle};

use crate::control;
use crate::loader::erase;

/// A `VkSubmitInfo`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Submitted {
    /// Each chained structure's type and first word, but for the timeline values.
    pub chain: Vec<(vk::StructureType, u32)>,
    pub signals: Vec<u64>,
}

#[repr(C)]
struct Member(vk::StructureType, *const Member, u32);

pub unsafe fn note(chain: *const c_void, signals: &[vk::Semaphore]) {
    let Some(submitted) = &mut control().submitted else { return };
    let members =
        std::iter::successors(unsafe { chain.cast::<Member>().as_ref() }, |member| unsafe {
            member.1.as_ref()
        });
    let members =
        members.filter(|member| member.0 != vk::StructureType::TIMELINE_SEMAPHORE_SUBMIT_INFO);
    submitted.push(Submitted {
        chain: members.map(|member| (member.0, member.2)).collect(),
        signals: signals.iter().map(|signal| signal.as_raw()).collect(),
    });
}

extern "system" fn export(_: vk::Device, _: *const c_void, fd: &mut i32) -> vk::Result {
    *fd = -1;
    vk::Result::SUCCESS
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    erase(export as _).filter(|_| [c"vkGetSemaphoreFdKHR", c"vkGetFenceFdKHR"].contains(&name))
}
