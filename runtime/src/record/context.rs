//! What all of a device's command buffers record with.

use std::sync::Arc;

use ash::vk;
use meshemu_frame::{Options, Padding};
use meshemu_manifest::{Choice, Optimization};

use super::list::List;
use crate::gpu::memory::Arenas;
use crate::gpu::{Gpu, Totals};
use crate::objects::{Objects, Table};

/// Drawing this many empty primitives takes about as long as `pack` and its barrier, and as an
/// indirect draw takes beyond a direct one.
const PADDING: Padding = Padding { each_batch: 16384, each_call: 256 };

pub struct Context {
    pub gpu: Arc<Gpu>,
    pub objects: Arc<Objects>,
    pub arenas: Arenas,
    pub totals: Totals,
    pub(super) options: Options,
    /// The lists of the secondary buffers that have ended.
    pub(super) secondaries: Table<vk::CommandBuffer, List>,
}

impl Context {
    pub fn new(gpu: &Arc<Gpu>, objects: &Arc<Objects>) -> Self {
        let optimize = &gpu.settings.optimize;

        let padding = match optimize {
            Choice::Auto => PADDING,
            _ if optimize.selects(Optimization::PadIndices, true) => {
                Padding { each_batch: u64::MAX, each_call: 0 }
            }
            _ => Padding::default(),
        };
        let options = Options {
            conditional_rendering: gpu.enabled.conditional_rendering,
            unusual_reads: gpu.enabled.unusual_reads,
            condition_skips_clears: gpu.physical.quirks.condition_skips_clears,
            join_passes: optimize.selects(Optimization::JoinPasses, true),
            padding,
            cut_primitives: 0,
        };
        Self {
            gpu: gpu.clone(),
            objects: objects.clone(),
            arenas: Arenas::new(gpu),
            totals: Totals::start(gpu),
            options,
            secondaries: Table::default(),
        }
    }
}
