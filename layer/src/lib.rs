//! The Vulkan layer: loader negotiation, dispatch and thin entry points. The work is `runtime`'s.
//!
//! Every unsafe function here is called with, or passes on, the arguments of a Vulkan call, and relies
//! on that call's valid usage.
#![allow(non_snake_case, unsafe_op_in_unsafe_fn, clippy::too_many_arguments)]

#[cfg(target_os = "android")]
mod android;
mod device;
mod dispatch;
mod guard;
mod instance;
mod library;
mod loader;
mod logging;
mod messenger;
mod settings;

#[rustfmt::skip]
#[allow(clippy::all)]
mod generated {
    use std::ffi::c_void;

    use ash::vk;
    use meshemu_runtime::Need;
    use meshemu_runtime::api::{Command, types};

    use crate::device::{call, call_or_pass, record};

    include!("generated/entries.rs");
}

use ash::vk;

/// The library's only export, except on Android.
///
/// # Safety
///
/// `interface` must point to a `VkNegotiateLayerInterface`.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn vkNegotiateLoaderLayerInterfaceVersion(
    interface: *mut std::ffi::c_void,
) -> vk::Result {
    let Some(interface) =
        interface.cast::<loader::Interface>().as_mut().filter(|interface| interface.version >= 2)
    else {
        return vk::Result::ERROR_INITIALIZATION_FAILED;
    };
    #[cfg(windows)]
    library::pin();
    interface.version = 2;
    interface.get_instance_proc_addr = Some(instance::get_proc_addr);
    interface.get_device_proc_addr = Some(device::get_proc_addr);
    interface.get_physical_device_proc_addr = Some(instance::get_physical_device_proc_addr);
    vk::Result::SUCCESS
}
