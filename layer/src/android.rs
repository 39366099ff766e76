//! What Android's loader looks for. It has no manifests and does not negotiate: it finds these by
//! name in each `libVkLayer*.so`. Other loaders never call them, and other systems' linkers would
//! let them stand in for the loader's own.

use std::ffi::{CStr, CString, c_char};

use ash::ext::layer_settings;
use ash::vk;
use meshemu_api::enumerate;
use meshemu_manifest::{API_VERSION, LAYER_DESCRIPTION, LAYER_NAME};

use crate::{device, instance};

fn properties() -> Option<vk::LayerProperties> {
    let [major, minor, patch] = API_VERSION;
    let properties = vk::LayerProperties::default()
        .spec_version(vk::make_api_version(0, major, minor, patch))
        .implementation_version(1);
    let named = properties.layer_name(&CString::new(LAYER_NAME).ok()?).ok()?;
    named.description(&CString::new(LAYER_DESCRIPTION).ok()?).ok()
}

/// # Safety
///
/// The arguments must be those of a `vkEnumerate*ExtensionProperties`.
unsafe fn extensions(
    own: &[vk::ExtensionProperties],
    layer: *const c_char,
    count: *mut u32,
    out: *mut vk::ExtensionProperties,
) -> vk::Result {
    // SAFETY: a name that is not null is a C string.
    if layer.is_null() || unsafe { CStr::from_ptr(layer) }.to_bytes() != LAYER_NAME.as_bytes() {
        return vk::Result::ERROR_LAYER_NOT_PRESENT;
    }
    // SAFETY: the caller's promise.
    unsafe { enumerate(own, &mut *count, out) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn vkEnumerateInstanceLayerProperties(
    count: *mut u32,
    out: *mut vk::LayerProperties,
) -> vk::Result {
    // SAFETY: by the call's valid usage, `out` is null or has room for `count`.
    unsafe { enumerate(properties().as_slice(), &mut *count, out) }
}

/// The loader puts a layer in a device's chain only if this gives the same bytes as the above.
#[unsafe(no_mangle)]
unsafe extern "system" fn vkEnumerateDeviceLayerProperties(
    _: vk::PhysicalDevice,
    count: *mut u32,
    out: *mut vk::LayerProperties,
) -> vk::Result {
    // SAFETY: by the call's valid usage, `out` is null or has room for `count`.
    unsafe { enumerate(properties().as_slice(), &mut *count, out) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn vkEnumerateInstanceExtensionProperties(
    layer: *const c_char,
    count: *mut u32,
    out: *mut vk::ExtensionProperties,
) -> vk::Result {
    let settings = vk::ExtensionProperties::default().spec_version(layer_settings::SPEC_VERSION);
    let settings = settings.extension_name(layer_settings::NAME).ok();
    // SAFETY: the arguments are the call's own.
    unsafe { extensions(settings.as_slice(), layer, count, out) }
}

/// The loader asks with no GPU, and would take the answer for all of them. It asks for a GPU's
/// extensions through the instance's chain.
#[unsafe(no_mangle)]
unsafe extern "system" fn vkEnumerateDeviceExtensionProperties(
    _: vk::PhysicalDevice,
    layer: *const c_char,
    count: *mut u32,
    out: *mut vk::ExtensionProperties,
) -> vk::Result {
    // SAFETY: the arguments are the call's own.
    unsafe { extensions(&[], layer, count, out) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn vkGetInstanceProcAddr(
    handle: vk::Instance,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    // SAFETY: the arguments are the call's own.
    unsafe { instance::get_proc_addr(handle, name) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn vkGetDeviceProcAddr(
    handle: vk::Device,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    // SAFETY: the arguments are the call's own.
    unsafe { device::get_proc_addr(handle, name) }
}
