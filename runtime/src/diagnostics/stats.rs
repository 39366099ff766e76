//! `MESHEMU_STATS`: totals over what the process has submitted.

use std::ops::AddAssign;
use std::sync::{Arc, LazyLock, OnceLock};

use ash::prelude::VkResult;
use parking_lot::Mutex;
use serde::Serialize;

use crate::gpu::Gpu;
use crate::kernels::{get_or_create, tables};
use crate::memory::Buffer;

/// What the host counts while it emits.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    pub draws: u64,
    pub batches: u64,
    pub rounds: u64,
    pub readbacks: u64,
    pub barriers: u64,
    pub dispatches: u64,
    pub peak_arena_bytes: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.draws += other.draws;
        self.batches += other.batches;
        self.rounds += other.rounds;
        self.readbacks += other.readbacks;
        self.barriers += other.barriers;
        self.dispatches += other.dispatches;
        self.peak_arena_bytes = self.peak_arena_bytes.max(other.peak_arena_bytes);
    }
}

#[derive(Default, Serialize)]
struct Report {
    #[serde(flatten)]
    counts: Counts,
    task_groups: u64,
    mesh_groups: u64,
    primitives: u64,
    arena_bytes_written: u64,
}

static REPORT: LazyLock<Mutex<Report>> = LazyLock::new(Mutex::default);

type GpuTotals = [u64; 4];

/// A device's counters, which the kernels add to.
#[derive(Default)]
pub struct Totals(OnceLock<Buffer>);

impl Totals {
    /// 0 when statistics are off.
    pub fn address(&self, gpu: &Arc<Gpu>) -> VkResult<u64> {
        if gpu.settings.stats.is_none() {
            return Ok(0);
        }
        Ok(get_or_create(&self.0, || Buffer::counters(gpu, size_of::<GpuTotals>(), "statistics"))?
            .address)
    }

    pub fn add(&self, gpu: &Gpu, counts: Counts) {
        if gpu.settings.stats.is_some() {
            REPORT.lock().counts += counts;
        }
    }

    /// Adds the counters of an idle device, and writes the file.
    pub fn finish(&self, gpu: &Gpu) {
        let Some(path) = &gpu.settings.stats else { return };
        let mut report = REPORT.lock();
        if let Some(buffer) = self.0.get() {
            // SAFETY: the buffer has this size, and the GPU is done with it.
            let totals = unsafe { buffer.mapped::<GpuTotals>().read_volatile() };
            report.task_groups += totals[tables::TOTAL_TASK_GROUPS as usize];
            report.mesh_groups += totals[tables::TOTAL_MESH_GROUPS as usize];
            report.primitives += totals[tables::TOTAL_PRIMITIVES as usize];
            report.arena_bytes_written += totals[tables::TOTAL_BYTES as usize];
        }
        if let Err(error) =
            std::fs::write(path, serde_json::to_vec_pretty(&*report).unwrap_or_default())
        {
            tracing::warn!("cannot write the statistics to {path:?}: {error}");
        }
    }
}
