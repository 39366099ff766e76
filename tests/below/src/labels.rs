//! Debug names and labels, as a debugger below meshemu would see them.

use std::ffi::CStr;

use ash::vk;

use crate::loader::erase;
use crate::{control, next};

fn text(name: Option<&CStr>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}

unsafe extern "system" fn set_name(
    device: vk::Device,
    info: &vk::DebugUtilsObjectNameInfoEXT,
) -> vk::Result {
    unsafe {
        control().names.insert(info.object_handle, text(info.object_name_as_c_str()));
        next!(c"vkSetDebugUtilsObjectNameEXT" as vk::PFN_vkSetDebugUtilsObjectNameEXT)(device, info)
    }
}

unsafe extern "system" fn begin(buffer: vk::CommandBuffer, label: &vk::DebugUtilsLabelEXT) {
    let mut control = control();
    control.open_labels.push(text(unsafe { label.label_name_as_c_str() }));
    let path = control.open_labels.clone();
    control.labels.push(path);
    unsafe {
        next!(c"vkCmdBeginDebugUtilsLabelEXT" as vk::PFN_vkCmdBeginDebugUtilsLabelEXT)(
            buffer, label,
        )
    }
}

unsafe extern "system" fn end(buffer: vk::CommandBuffer) {
    control().open_labels.pop();
    unsafe { next!(c"vkCmdEndDebugUtilsLabelEXT" as vk::PFN_vkCmdEndDebugUtilsLabelEXT)(buffer) }
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    erase(match name.to_bytes() {
        b"vkSetDebugUtilsObjectNameEXT" => set_name as *const (),
        b"vkCmdBeginDebugUtilsLabelEXT" => begin as _,
        b"vkCmdEndDebugUtilsLabelEXT" => end as _,
        _ => return None,
    })
}
