//! Hides clip and cull distances. With the features off, validation below refuses their capabilities.

use std::ffi::CStr;
use std::sync::Mutex;

use ash::vk;

use crate::control;
use crate::loader::{erase, next_of_instance};

static NEXT: Mutex<Option<ash::Instance>> = Mutex::new(None);

pub fn on_instance() {
    let find =
        |name: &CStr| next_of_instance(name).map_or(std::ptr::null(), |function| function as _);
    // SAFETY: only functions that take a physical device are called.
    *NEXT.lock().unwrap() = Some(unsafe { ash::Instance::load_with(find, vk::Instance::null()) });
}

pub fn next() -> ash::Instance {
    NEXT.lock().unwrap().clone().expect("an instance")
}

fn hide_features(features: &mut vk::PhysicalDeviceFeatures) {
    *features = features.shader_clip_distance(false).shader_cull_distance(false);
}

fn hide_limits(limits: &mut vk::PhysicalDeviceLimits) {
    *limits =
        limits.max_clip_distances(0).max_cull_distances(0).max_combined_clip_and_cull_distances(0);
}

/// Whether a device with these features must be refused.
pub fn are_demanded(info: &vk::DeviceCreateInfo) -> bool {
    let features = unsafe { info.p_enabled_features.as_ref() };
    control().hides_distances
        && features.is_some_and(|f| f.shader_clip_distance | f.shader_cull_distance != 0)
}

unsafe extern "system" fn features(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceFeatures,
) {
    *out = unsafe { next().get_physical_device_features(physical) };
    hide_features(out);
}

unsafe extern "system" fn features2(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceFeatures2,
) {
    unsafe { next().get_physical_device_features2(physical, out) };
    hide_features(&mut out.features);
}

unsafe extern "system" fn properties(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceProperties,
) {
    *out = unsafe { next().get_physical_device_properties(physical) };
    hide_limits(&mut out.limits);
}

unsafe extern "system" fn properties2(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceProperties2,
) {
    unsafe { next().get_physical_device_properties2(physical, out) };
    hide_limits(&mut out.properties.limits);
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    match name.to_bytes() {
        _ if !control().hides_distances => None,
        b"vkGetPhysicalDeviceFeatures" => erase(features as _),
        b"vkGetPhysicalDeviceFeatures2" => erase(features2 as _),
        b"vkGetPhysicalDeviceProperties" => erase(properties as _),
        b"vkGetPhysicalDeviceProperties2" => erase(properties2 as _),
        _ => None,
    }
}
