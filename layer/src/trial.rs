//! Runs the trial of barycentrics on a device of the layer's own, so that even the first launch with a
//! driver that fails it is not offered the extension.
//!
//! That happens at the end of `vkCreateInstance`. The loader's callbacks for such a device are not safe
//! in the calls that ask about the extension:
//!
//! - They change the loader's list of devices, and `vkGetPhysicalDeviceFeatures2` does not hold its lock.
//! - They enter the top layer's `vkGetInstanceProcAddr`. There vkBasalt takes a mutex which it also holds
//!   throughout `vkEnumerateDeviceExtensionProperties`.
//!
//! In `vkCreateInstance` the loader holds its lock, its table does not yet lead to the layers above, and no
//! other thread has the instance. This holds in Khronos' loaders from 1.3.204 to 1.4.360.

use std::ffi::CStr;
use std::ptr::null;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use bumpalo::Bump;
use meshemu_manifest::{Barycentrics, Storage};
use meshemu_runtime::{Gpu, Support, TrialMarks, enable, try_barycentrics, with_trial_device};

use crate::instances::Instance;
use crate::loader::{DeviceCallbacks, copy_loader_data, typed};

/// What it takes to have the loader create a device.
#[derive(Clone, Copy)]
pub struct Loader {
    pub callbacks: DeviceCallbacks,
    /// The loader's own handle. A layer below may wrap it in one that the loader does not know, as
    /// GFXReconstruct does.
    pub instance: vk::Instance,
    /// The function by which the loader knows this layer.
    pub own_lookup: vk::PFN_vkGetInstanceProcAddr,
}

/// Tries each GPU that is due. One that cannot be tried now is tried on the application's device.
pub unsafe fn run(instance: &Instance, loader: Loader) {
    let Instance { next, settings, api, engine, .. } = instance;
    let is_wanted = settings.barycentrics == Barycentrics::Auto && settings.cache != Storage::Off;
    if settings.disable || !is_wanted {
        return;
    }
    for physical in unsafe { next.enumerate_physical_devices() }.unwrap_or_default() {
        let properties = unsafe { next.get_physical_device_properties(physical) };
        let marks = TrialMarks::new(&settings.cache, &properties);
        if marks.is_tried() {
            continue;
        }
        // The instance does not keep this one, since the trial may change what is offered.
        let Ok(support) = (unsafe { Support::probe(next, physical, *api, engine, settings) })
        else {
            continue;
        };
        let create = |info: vk::DeviceCreateInfo| {
            marks.begin();
            if let Err(error) = unsafe { on_device(instance, &support, info, loader) } {
                tracing::info!("cannot create a device to try barycentrics out: {error:?}");
            }
        };
        unsafe { with_trial_device(next, &support, create) };
    }
}

unsafe fn on_device(
    instance: &Instance,
    support: &Support,
    mut info: vk::DeviceCreateInfo,
    Loader { callbacks, instance: root, own_lookup }: Loader,
) -> VkResult<()> {
    let (Instance { next, settings, .. }, bump) = (instance, Bump::new());
    let enabled = unsafe { enable(support, &mut info, &bump) }?;
    let (physical, mut handle, mut lookup) = (support.physical.handle, vk::Device::null(), None);
    // SAFETY: these are the handles that the callback takes, and the loader's lock is held.
    unsafe {
        (callbacks.create)(root, physical, &info, null(), &mut handle, own_lookup, &mut lookup)
    }
    .result()?;
    let failed = vk::Result::ERROR_INITIALIZATION_FAILED;
    let lookup = lookup.ok_or(failed)?;
    let find = |name: &CStr| unsafe { lookup(handle, name.as_ptr()) };
    let destroy = unsafe { typed(find(c"vkDestroyDevice")) }.ok_or(failed)?;
    // SAFETY: the device is new, and the trial leaves it idle and with no objects.
    unsafe {
        let gpu = Gpu::new(next, handle, find, copy_loader_data, support, enabled, settings, false);
        try_barycentrics(&Arc::new(gpu));
        (callbacks.destroy)(handle, null(), destroy);
    }
    Ok(())
}
