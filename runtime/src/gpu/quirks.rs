//! Faults and habits of particular drivers. They go by `driverID`, since drivers share vendor IDs.

use ash::vk::{self, DriverId};

/// The chips before Vega that have four shader engines, as RADV puts them in a device's name. For
/// every indirect draw on these it sets `WD_SWITCH_ON_EOP`, which keeps the draw on one pair.
const FOUR_ENGINE_GCN: [&str; 5] =
    ["RADV HAWAII", "RADV TONGA", "RADV FIJI", "RADV POLARIS10", "RADV VEGAM"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quirks {
    /// See [`meshemu_rewrite::Options::clipping_loses_views`].
    pub clipping_loses_views: bool,
    /// A false condition makes the driver skip a multiview pass's clearing.
    pub condition_skips_clears: bool,
    /// Each indirect draw gets only half of the primitive units.
    pub halves_indirect_draws: bool,
}

impl Quirks {
    pub fn of(driver: DriverId, version: u32, device: &str) -> Self {
        // Lavapipe 22.3 has these faults, and 26.2 does not.
        let old_lavapipe = driver == DriverId::MESA_LLVMPIPE && vk::api_version_major(version) < 26;
        Self {
            clipping_loses_views: old_lavapipe,
            condition_skips_clears: old_lavapipe,
            halves_indirect_draws: driver == DriverId::MESA_RADV
                && FOUR_ENGINE_GCN.iter().any(|chip| device.contains(chip)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_old_lavapipe_has_its_faults() {
        let of = |driver, major| Quirks::of(driver, vk::make_api_version(0, major, 3, 0), "");
        assert!(of(DriverId::MESA_LLVMPIPE, 22).clipping_loses_views);
        assert!(of(DriverId::MESA_LLVMPIPE, 22).condition_skips_clears);
        assert_eq!(of(DriverId::MESA_LLVMPIPE, 26), Quirks::default());
        // Asahi's driver has lavapipe's vendor ID.
        assert_eq!(of(DriverId::MESA_AGXV, 25), Quirks::default());
    }

    #[test]
    fn only_four_engine_gcn_under_radv_halves_indirect_draws() {
        let halves = |driver, device| Quirks::of(driver, 0, device).halves_indirect_draws;
        for (device, expected) in [
            ("AMD Radeon RX 580 Series (RADV POLARIS10)", true),
            ("AMD RADV FIJI (ACO)", true),
            ("AMD Radeon RX 560 Series (RADV POLARIS11)", false),
            ("AMD Radeon RX Vega (RADV VEGA10)", false),
        ] {
            assert_eq!(halves(DriverId::MESA_RADV, device), expected, "{device}");
        }
        assert!(!halves(DriverId::AMD_PROPRIETARY, "Radeon RX 580 Series"));
    }
}
