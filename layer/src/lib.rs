//! The Vulkan layer: loader negotiation, dispatch and thin entry points. The work is `runtime`'s.
//!
//! Every unsafe function here is called with, or passes on, the arguments of a Vulkan call, and relies
//! on that call's valid usage. A block that only passes this promise on gives no reason of its own.
#![allow(non_snake_case, clippy::too_many_arguments)]

mod allocator;
#[cfg(target_os = "android")]
mod android;
mod device;
mod devices;
mod dispatch;
mod guard;
mod history;
mod instance;
mod instances;
mod library;
mod loader;
mod logging;
mod messages;
mod messenger;
mod physical;
mod settings;
mod surface;
mod trial;

#[rustfmt::skip]
#[allow(clippy::all)]
mod generated {
    pub mod entries;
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
    let Some(interface) = unsafe { interface.cast::<loader::Interface>().as_mut() }
        .filter(|interface| interface.version >= 2)
    else {
        return vk::Result::ERROR_INITIALIZATION_FAILED;
    };
    #[cfg(windows)]
    library::pin();
    interface.version = 2;
    interface.get_instance_proc_addr = Some(instance::get_proc_addr);
    interface.get_device_proc_addr = Some(device::get_proc_addr);
    // The layer intercepts no physical device function that a loader may not know, so it needs no
    // such lookup. One that passes names down is harmful: loader 1.3.204 answers it by asking every
    // layer again, until the stack overflows.
    interface.get_physical_device_proc_addr = None;
    vk::Result::SUCCESS
}
