//! The table of chunk sizes: how many groups a workgroup runs, and so how many draws the driver gets.
//!
//! Only NVIDIA's row has been timed with the layer. The others follow from published draw rates and
//! from the drivers' source.

use ash::vk::{self, DriverId};
use meshemu_planner::Chunking;

const AMD: u32 = 0x1002;
const NVIDIA: u32 = 0x10de;
const INTEL: u32 = 0x8086;

/// How a device can execute several indirect draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MultiDrawSupport {
    /// With a command each.
    #[default]
    None,
    /// `multiDrawIndirect`.
    Fixed,
    /// `multiDrawIndirect` and `drawIndirectCount`.
    Counted,
}

/// `primitives` is the size of a chunk that `MESHEMU_CUT_PRIMITIVES` asks for, in which 0 stands for as many as can be.
pub fn chunking(
    driver: DriverId,
    gpu: &vk::PhysicalDeviceProperties,
    multi_draw: MultiDrawSupport,
    primitives: Option<u32>,
) -> Chunking {
    let usual = Chunking::USUAL;
    let mut row = match (driver, gpu.vendor_id) {
        // Lavapipe ends all of an invocation's loops once they have run 65,535 iterations together.
        // The groups of a chunk would share that allowance, so one that may loop gets a chunk to itself,
        // unless the setting asks for a size. This can go when the limit does.
        (DriverId::MESA_LLVMPIPE, _) => {
            let row = Chunking { most_draws: 1 << 20, most_groups: 32, ..usual };
            match primitives {
                Some(_) => Chunking { workgroups: 1, ..row },
                None => Chunking { workgroups: 16, most_looping_groups: 1, ..row },
            }
        }
        _ if gpu.device_type == vk::PhysicalDeviceType::CPU => Chunking { workgroups: 16, ..usual },
        // A draw costs next to nothing: chunks of 1 to 64 groups of 98 triangles draw equally fast.
        // So a batch is spread widely, and only a very large one gets the long chunks that save compute time.
        (_, NVIDIA) => Chunking { workgroups: 2048, usual_primitives: 4096, ..usual },
        // GCN starts about 10 million draws a second, so a draw should have 500 triangles or more.
        // Hawaii, Tonga, Fiji, Polaris 10 and Vega M also keep each indirect draw on two of their
        // four primitive units, under RADV and AMD's own driver alike, so they need many draws too.
        (_, AMD) => Chunking { workgroups: 256, ..usual },
        // ANV writes commands for every draw that a counted multi-draw may have.
        (_, INTEL) => Chunking { workgroups: 256, most_draws: 1024, ..usual },
        // The rest are tilers, which execute each draw once a tile. An Adreno 660 starts about 0.4
        // million a second.
        _ => Chunking {
            workgroups: 32,
            usual_primitives: 32768,
            usual_groups: 256,
            most_draws: 1024,
            ..usual
        },
    };
    if let Some(primitives) = primitives {
        row.usual_primitives = if primitives == 0 { u32::MAX } else { primitives };
        row.usual_groups = row.most_groups;
    }
    // With no count, the driver executes every draw that there is room for, most of them empty.
    row.has_draw_count = multi_draw == MultiDrawSupport::Counted;
    row.most_draws = row.most_draws.min(match multi_draw {
        MultiDrawSupport::None => 32,
        MultiDrawSupport::Fixed => 256,
        MultiDrawSupport::Counted => gpu.limits.max_draw_indirect_count,
    });
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(
        driver: DriverId,
        vendor_id: u32,
        multi_draw: MultiDrawSupport,
        primitives: Option<u32>,
    ) -> Chunking {
        let mut gpu = vk::PhysicalDeviceProperties { vendor_id, ..Default::default() };
        gpu.limits.max_draw_indirect_count = 65535;
        chunking(driver, &gpu, multi_draw, primitives)
    }

    #[test]
    fn gcn_gets_many_draws_under_every_driver() {
        let radv = of(DriverId::MESA_RADV, AMD, MultiDrawSupport::Counted, None);
        assert!((500..=4096).contains(&radv.usual_primitives) && radv.most_draws >= 4096);
        for driver in [DriverId::AMD_PROPRIETARY, DriverId::AMD_OPEN_SOURCE] {
            assert_eq!(of(driver, AMD, MultiDrawSupport::Counted, None), radv);
        }
    }

    #[test]
    fn draws_stay_within_what_the_driver_can_count() {
        let draws = |multi_draw| of(DriverId::MESA_LLVMPIPE, 0, multi_draw, None).most_draws;
        assert_eq!(
            [MultiDrawSupport::None, MultiDrawSupport::Fixed, MultiDrawSupport::Counted].map(draws),
            [32, 256, 65535]
        );
    }

    #[test]
    fn the_setting_chooses_the_usual_size() {
        let usual = |primitives| {
            of(DriverId::MESA_NVK, NVIDIA, MultiDrawSupport::Counted, primitives).usual_primitives
        };
        assert_eq!([None, Some(500), Some(0)].map(usual), [4096, 500, u32::MAX]);
    }
}
