//! Creates and destroys debug messengers, and the older debug report callbacks.

use ash::vk::{self, Handle};
use meshemu_runtime::Callbacks;

use crate::guard::guard;
use crate::instances::INSTANCES;
use crate::messages::{self, Messenger};

macro_rules! messenger {
    ($create:ident, $destroy:ident, $wrap:ident, $table:ident, $info:ty, $handle:ty,
        $next_create:ident, $next_destroy:ident) => {
        pub unsafe extern "system" fn $create(
            instance: vk::Instance,
            info: *const $info,
            callbacks: Callbacks,
            out: *mut $handle,
        ) -> vk::Result {
            guard(stringify!($next_create), || {
                let next = unsafe { INSTANCES.get(instance) }.and_then(|own| own.$table.clone());
                let next = next.ok_or(vk::Result::ERROR_EXTENSION_NOT_PRESENT)?;
                let (mut info, out) = unsafe { (*info, &mut *out) };
                let messenger = unsafe { Messenger::$wrap(&mut info) };
                unsafe { (next.$next_create)(instance, &info, callbacks, out) }.result()?;
                messenger.keep((instance, <$handle>::TYPE, out.as_raw()));
                Ok(())
            })
        }

        pub unsafe extern "system" fn $destroy(
            instance: vk::Instance,
            handle: $handle,
            callbacks: Callbacks,
        ) {
            guard(stringify!($next_destroy), || {
                let next = unsafe { INSTANCES.get(instance) }.and_then(|own| own.$table.clone());
                if let Some(next) = next {
                    unsafe { (next.$next_destroy)(instance, handle, callbacks) };
                }
                messages::deliver_waiting();
                messages::forget(|key| key == (instance, <$handle>::TYPE, handle.as_raw()));
            });
        }
    };
}

messenger! {
    create, destroy, wrap, debug_utils,
    vk::DebugUtilsMessengerCreateInfoEXT, vk::DebugUtilsMessengerEXT,
    create_debug_utils_messenger_ext, destroy_debug_utils_messenger_ext
}
messenger! {
    create_report, destroy_report, wrap_report, debug_report,
    vk::DebugReportCallbackCreateInfoEXT, vk::DebugReportCallbackEXT,
    create_debug_report_callback_ext, destroy_debug_report_callback_ext
}
