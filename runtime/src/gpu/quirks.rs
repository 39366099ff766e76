//! Faults of particular drivers. They go by `driverID`, since drivers share vendor IDs.

use ash::vk::{self, DriverId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quirks {
    /// See [`meshemu_rewrite::Options::clipping_loses_views`].
    pub clipping_loses_views: bool,
    /// A false condition makes the driver skip a multiview pass's clearing.
    pub condition_skips_clears: bool,
}

impl Quirks {
    pub fn of(driver: DriverId, version: u32) -> Self {
        // Lavapipe 22.3 has these faults, and 26.2 does not.
        let old_lavapipe = driver == DriverId::MESA_LLVMPIPE && vk::api_version_major(version) < 26;
        Self { clipping_loses_views: old_lavapipe, condition_skips_clears: old_lavapipe }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_old_lavapipe_has_its_faults() {
        let of = |driver, major| Quirks::of(driver, vk::make_api_version(0, major, 3, 0));
        assert!(of(DriverId::MESA_LLVMPIPE, 22).clipping_loses_views);
        assert!(of(DriverId::MESA_LLVMPIPE, 22).condition_skips_clears);
        assert_eq!(of(DriverId::MESA_LLVMPIPE, 26), Quirks::default());
        // Asahi's driver has lavapipe's vendor ID.
        assert_eq!(of(DriverId::MESA_AGXV, 25), Quirks::default());
    }
}
