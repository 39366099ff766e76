//! Hides `geometryShader`. With the feature off, validation below refuses its capability.

use std::ffi::CStr;

use ash::vk;

use crate::control;
use crate::distances::next;
use crate::loader::erase;

unsafe extern "system" fn features(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceFeatures,
) {
    *out = unsafe { next().get_physical_device_features(physical) }.geometry_shader(false);
}

unsafe extern "system" fn features2(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceFeatures2,
) {
    unsafe { next().get_physical_device_features2(physical, out) };
    out.features.geometry_shader = vk::FALSE;
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    match name.to_bytes() {
        _ if !control().hides_geometry => None,
        b"vkGetPhysicalDeviceFeatures" => erase(features as _),
        b"vkGetPhysicalDeviceFeatures2" => erase(features2 as _),
        _ => None,
    }
}
