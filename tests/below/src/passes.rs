//! Notes load and store operations. The drivers at hand keep what a pass says it discards, so no
//! picture shows a wrong one.

use std::ffi::CStr;

use ash::vk;

use crate::loader::erase;
use crate::{control, next};

unsafe extern "system" fn begin_rendering(buffer: vk::CommandBuffer, info: &vk::RenderingInfo) {
    if let Some(passes) = control().passes.as_mut().filter(|_| info.color_attachment_count > 0) {
        let color = unsafe { &*info.p_color_attachments };
        passes.push((color.load_op, color.store_op));
    }
    if let Some(depth) =
        unsafe { info.p_depth_attachment.as_ref() }.filter(|_| control().passes.is_some())
    {
        control().depths.push((depth.load_op, depth.store_op));
    }
    unsafe { next!(c"vkCmdBeginRendering" as vk::PFN_vkCmdBeginRendering)(buffer, info) }
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    erase(begin_rendering as _).filter(|_| name == c"vkCmdBeginRendering")
}
