//! Hides `multiviewGeometryShader`.

use std::ffi::CStr;

use ash::vk;

use crate::loader::erase;
use crate::{control, distances};

/// Whether a device with these features must be refused.
pub fn is_demanded(info: &vk::DeviceCreateInfo) -> bool {
    control().hides_multiview_geometry
        && unsafe { find(info.p_next.cast_mut().cast()).as_ref() }
            .is_some_and(|features| features.multiview_geometry_shader != 0)
}

unsafe fn find(
    mut link: *mut vk::BaseOutStructure<'_>,
) -> *mut vk::PhysicalDeviceMultiviewFeatures<'_> {
    while let Some(found) = unsafe { link.as_ref() }
        && found.s_type != vk::StructureType::PHYSICAL_DEVICE_MULTIVIEW_FEATURES
    {
        link = found.p_next;
    }
    link.cast()
}

unsafe extern "system" fn features2(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceFeatures2,
) {
    unsafe { distances::next().get_physical_device_features2(physical, out) };
    if let Some(features) = unsafe { find(out.p_next.cast()).as_mut() } {
        features.multiview_geometry_shader = vk::FALSE;
    }
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    erase(features2 as _)
        .filter(|_| name == c"vkGetPhysicalDeviceFeatures2" && control().hides_multiview_geometry)
}
