//! The default setting, above a layer that hides both distances.

use super::distances::{expect_alike, pictures};
use super::*;
use crate::classic::is_intercepted;
use crate::scene::below;

cases! {
    On::LAYER => what_the_device_lacks_is_emulated, the_features_are_offered_unless_repairs_are_off;
    On::BARE => a_device_that_lacks_nothing_is_left_alone;
}

fn hide_distances() {
    below().hides_distances = true;
}

fn what_the_device_lacks_is_emulated() {
    let native = apart(target(), &[], pictures);
    hide_distances();
    native.iter().zip(&pictures()).for_each(|(native, repaired)| expect_alike(native, repaired));
}

fn the_features_are_offered_unless_repairs_are_off() {
    for (setting, offered) in
        [("auto", 1), ("clip-cull-strip", 1), ("off", 0), ("defer-geometry-emits", 0)]
    {
        let found = apart(target(), &[("MESHEMU_REPAIR", setting)], || {
            hide_distances();
            let gpu = Gpu::builder().without_mesh().build();
            let first = unsafe { gpu.instance.get_physical_device_features(gpu.physical) };
            let mut second = vk::PhysicalDeviceFeatures2::default();
            unsafe { gpu.instance.get_physical_device_features2(gpu.physical, &mut second) };
            let limits = gpu.properties.limits;
            let features =
                [first, second.features].map(|f| [f.shader_clip_distance, f.shader_cull_distance]);
            let most = [
                limits.max_clip_distances,
                limits.max_cull_distances,
                limits.max_combined_clip_and_cull_distances,
            ];
            (features, most)
        });
        assert_eq!(found, ([[offered; 2]; 2], [8 * offered; 3]), "{setting}");
    }
}

fn a_device_that_lacks_nothing_is_left_alone() {
    assert!(!is_intercepted(&Gpu::builder().without_mesh().build(), c"vkCreateGraphicsPipelines"));
}
