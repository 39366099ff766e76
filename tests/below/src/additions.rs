//! Stands in for what lavapipe lacks: HDR metadata, and debug reports from within a submission.

use std::ffi::{CStr, c_void};
use std::sync::Mutex;

use ash::vk;

use crate::control;
use crate::loader::{erase, next_of_instance};

static REPORT: Mutex<(vk::PFN_vkDebugReportCallbackEXT, usize)> = Mutex::new((None, 0));

static CREATE_REPORT: Mutex<vk::PFN_vkVoidFunction> = Mutex::new(None);

pub fn on_instance() {
    *CREATE_REPORT.lock().unwrap() = next_of_instance(c"vkCreateDebugReportCallbackEXT");
}

/// It is the only one, and lasts as long as the device.
unsafe extern "system" fn create_report(
    instance: vk::Instance,
    info: &vk::DebugReportCallbackCreateInfoEXT,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::DebugReportCallbackEXT,
) -> vk::Result {
    *REPORT.lock().unwrap() = (info.pfn_callback, info.p_user_data as usize);
    unsafe {
        let create: vk::PFN_vkCreateDebugReportCallbackEXT =
            std::mem::transmute(*CREATE_REPORT.lock().unwrap());
        create(instance, info, allocator, out)
    }
}

pub fn report_submission() {
    let (Some(callback), user) = *REPORT.lock().unwrap() else { return };
    let (flags, kind) = (vk::DebugReportFlagsEXT::WARNING, vk::DebugReportObjectTypeEXT::QUEUE);
    let text = c"submitted".to_owned();
    unsafe { callback(flags, kind, 1, 2, 3, c"below".as_ptr(), text.as_ptr(), user as _) };
}

extern "system" fn set_metadata(_: vk::Device, _: u32, _: *const c_void, _: *const c_void) {
    let mut control = control();
    control.presents_before_metadata = control.presenters.len();
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    erase(match name.to_bytes() {
        b"vkCreateDebugReportCallbackEXT" => create_report as *const (),
        b"vkSetHdrMetadataEXT" => set_metadata as _,
        _ => return None,
    })
}
