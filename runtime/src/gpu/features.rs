//! The Vulkan 1.0 features of a `VkDeviceCreateInfo`, which can stand in either of two places.

use ash::vk;
use bumpalo::Bump;
use meshemu_api::Chain;

/// Changes a copy of them, in their place.
pub unsafe fn edit_core_features(
    info: &mut vk::DeviceCreateInfo,
    chain: &mut Chain,
    bump: &Bump,
    mut change: impl FnMut(&mut vk::PhysicalDeviceFeatures),
) {
    if !chain.edit(|all: &mut vk::PhysicalDeviceFeatures2| change(&mut all.features)) {
        let features =
            bump.alloc(unsafe { info.p_enabled_features.as_ref() }.copied().unwrap_or_default());
        change(features);
        info.p_enabled_features = features;
    }
}
