//! Creates and destroys debug messengers.

use ash::vk;
use meshemu_runtime::Callbacks;

use crate::guard::guard;
use crate::instances::INSTANCES;
use crate::messages::{self, Messenger};

unsafe fn next(instance: vk::Instance) -> Option<ash::ext::debug_utils::InstanceFn> {
    unsafe { INSTANCES.get(instance) }?.debug_utils.clone()
}

pub unsafe extern "system" fn create(
    instance: vk::Instance,
    info: *const vk::DebugUtilsMessengerCreateInfoEXT,
    callbacks: Callbacks,
    out: *mut vk::DebugUtilsMessengerEXT,
) -> vk::Result {
    guard("vkCreateDebugUtilsMessengerEXT", || {
        let next = unsafe { next(instance) }.ok_or(vk::Result::ERROR_EXTENSION_NOT_PRESENT)?;
        let (mut info, out) = unsafe { (*info, &mut *out) };
        let messenger = unsafe { Messenger::wrap(&mut info) };
        unsafe { (next.create_debug_utils_messenger_ext)(instance, &info, callbacks, out) }
            .result()?;
        messenger.keep((instance, *out));
        Ok(())
    })
}

pub unsafe extern "system" fn destroy(
    instance: vk::Instance,
    handle: vk::DebugUtilsMessengerEXT,
    callbacks: Callbacks,
) {
    guard("vkDestroyDebugUtilsMessengerEXT", || {
        if let Some(next) = unsafe { next(instance) } {
            unsafe { (next.destroy_debug_utils_messenger_ext)(instance, handle, callbacks) };
        }
        messages::deliver_waiting();
        messages::forget(|key| key == (instance, handle));
    });
}
