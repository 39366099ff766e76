//! What the layer says about a run.

use std::{env, fs};

use serde::{Deserialize, Serialize};

use crate::{Gpu, target};

/// `MESHEMU_STATS`: totals over everything that the process has submitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub draws: u64,
    pub batches: u64,
    pub rounds: u64,
    pub readbacks: u64,
    pub barriers: u64,
    pub dispatches: u64,
    pub task_groups: u64,
    pub mesh_groups: u64,
    pub primitives: u64,
    pub peak_arena_bytes: u64,
    pub arena_bytes_written: u64,
}

impl Gpu {
    /// Destroys the device, which was built with [`stats`](crate::GpuBuilder::stats), and returns
    /// the layer's totals. A native target has none.
    pub fn finish(self) -> Option<Stats> {
        drop(self);
        let path = env::var_os("MESHEMU_STATS").expect("a device built with stats()");
        (target() != crate::On::NATIVE).then(|| {
            serde_json::from_slice(&fs::read(path).expect("the layer's statistics")).unwrap()
        })
    }
}

/// What the layer has logged so far. `MESHEMU_LOG` chooses how much.
pub fn layer_log() -> String {
    fs::read_to_string(env::var_os("MESHEMU_LOG_FILE").expect("a log file")).unwrap_or_default()
}
