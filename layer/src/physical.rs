//! What physical devices report.

use std::ffi::{CStr, c_char};

use ash::vk;
use meshemu_api::enumerate;
use meshemu_manifest::LAYER_NAME;
use meshemu_runtime::{Support, advertise};

use crate::guard::guard;
use crate::instances::INSTANCES;

pub unsafe extern "system" fn enumerate_extensions(
    physical: vk::PhysicalDevice,
    layer: *const c_char,
    count: *mut u32,
    out: *mut vk::ExtensionProperties,
) -> vk::Result {
    guard("vkEnumerateDeviceExtensionProperties", || {
        let instance =
            unsafe { INSTANCES.get(physical) }.ok_or(vk::Result::ERROR_INITIALIZATION_FAILED)?;
        match if layer.is_null() { b"" } else { unsafe { CStr::from_ptr(layer) }.to_bytes() } {
            b"" => unsafe {
                enumerate(&advertise::extensions(&*instance.support(physical)?), &mut *count, out)
            },
            name if name == LAYER_NAME.as_bytes() => unsafe { enumerate(&[], &mut *count, out) },
            _ => unsafe {
                (instance.next.fp_v1_0().enumerate_device_extension_properties)(
                    physical, layer, count, out,
                )
            },
        }
        .result()
    })
}

/// Asks the layer below, and then amends its answer.
unsafe fn amended<T>(
    call: &str,
    physical: vk::PhysicalDevice,
    out: *mut T,
    ask: impl Fn(&ash::Instance, &mut T),
    amend: impl Fn(&Support, &mut T),
) {
    guard(call, || {
        if let Some(instance) = unsafe { INSTANCES.get(physical) } {
            ask(&instance.next, unsafe { &mut *out });
            unsafe { instance.support(physical) }
                .iter()
                .for_each(|support| amend(support, unsafe { &mut *out }));
        }
    });
}

pub unsafe extern "system" fn get_core_features(
    physical: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceFeatures,
) {
    unsafe {
        amended(
            "vkGetPhysicalDeviceFeatures",
            physical,
            out,
            |next, out| *out = next.get_physical_device_features(physical),
            |support, out| advertise::amend_features(support, out, std::ptr::null()),
        )
    };
}

pub unsafe extern "system" fn get_features(
    physical: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceFeatures2,
) {
    unsafe {
        amended(
            "vkGetPhysicalDeviceFeatures2",
            physical,
            out,
            |next, out| next.get_physical_device_features2(physical, out),
            |support, out| advertise::amend_features(support, &mut out.features, out.p_next),
        )
    };
}

pub unsafe extern "system" fn get_core_properties(
    physical: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceProperties,
) {
    unsafe {
        amended(
            "vkGetPhysicalDeviceProperties",
            physical,
            out,
            |next, out| *out = next.get_physical_device_properties(physical),
            |support, out| advertise::amend_properties(support, out, std::ptr::null()),
        )
    };
}

pub unsafe extern "system" fn get_properties(
    physical: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceProperties2,
) {
    unsafe {
        amended(
            "vkGetPhysicalDeviceProperties2",
            physical,
            out,
            |next, out| next.get_physical_device_properties2(physical, out),
            |support, out| advertise::amend_properties(support, &mut out.properties, out.p_next),
        )
    };
}
