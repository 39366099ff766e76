//! Hands the layer's errors to the application's debug messengers.
//!
//! The layer calls them itself: `vkSubmitDebugUtilsMessageEXT` takes a lock of the loader's, which
//! is already held while a device is created or destroyed.

use std::ffi::CString;
use std::fmt::{Debug, Write};

use ash::vk::DebugUtilsMessageTypeFlagsEXT as Type;
use ash::vk::{self, DebugUtilsMessageSeverityFlagsEXT as Severity};
use meshemu_runtime::Callbacks;
use parking_lot::RwLock;
use tracing::field::Field;
use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use crate::guard::guard;
use crate::instances::INSTANCES;

/// One that takes general errors.
struct Messenger {
    instance: vk::Instance,
    handle: vk::DebugUtilsMessengerEXT,
    callback: vk::PFN_vkDebugUtilsMessengerCallbackEXT,
    user_data: usize,
}

static MESSENGERS: RwLock<Vec<Messenger>> = RwLock::new(Vec::new());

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
        unsafe { (next.create_debug_utils_messenger_ext)(instance, info, callbacks, out) }
            .result()?;
        let (info, handle) = unsafe { (&*info, *out) };
        if info.message_severity.contains(Severity::ERROR)
            && info.message_type.contains(Type::GENERAL)
        {
            let (callback, user_data) = (info.pfn_user_callback, info.p_user_data as usize);
            MESSENGERS.write().push(Messenger { instance, handle, callback, user_data });
        }
        Ok(())
    })
}

pub unsafe extern "system" fn destroy(
    instance: vk::Instance,
    handle: vk::DebugUtilsMessengerEXT,
    callbacks: Callbacks,
) {
    guard("vkDestroyDebugUtilsMessengerEXT", || {
        MESSENGERS.write().retain(|known| (known.instance, known.handle) != (instance, handle));
        if let Some(next) = unsafe { next(instance) } {
            unsafe { (next.destroy_debug_utils_messenger_ext)(instance, handle, callbacks) };
        }
    });
}

/// Forgets those that the application left behind.
pub fn forget(instance: vk::Instance) {
    MESSENGERS.write().retain(|known| known.instance != instance);
}

/// Sends each event to the messengers of every instance.
pub struct Forward;

impl<S: Subscriber> Layer<S> for Forward {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut text = String::from("meshemu:");
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _infallible = match field.name() {
                "message" => write!(text, " {value:?}"),
                name => write!(text, " {name}={value:?}"),
            };
        });
        let Ok(text) = CString::new(text) else { return };
        let data = vk::DebugUtilsMessengerCallbackDataEXT::default()
            .message_id_name(c"meshemu")
            .message(&text);
        for messenger in MESSENGERS.read().iter() {
            if let Some(callback) = messenger.callback {
                // SAFETY: the lock keeps the messenger from being destroyed meanwhile.
                unsafe {
                    callback(Severity::ERROR, Type::GENERAL, &data, messenger.user_data as _)
                };
            }
        }
    }
}
