//! The layer's own counts for one frame. They are totals of a process, and counting may cost time,
//! so each scene gets a process of its own.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use meshemu_scenes::{Field, Scene};
use serde_json::Value;

use crate::{INSIDE, emulated};

/// By the names in `MESHEMU_STATS`. Another version of the layer may lack some.
pub type Counts = BTreeMap<String, f64>;

/// Empty for a scene whose process fails.
pub fn gather(scenes: &[&Scene], shrink: u32) -> Vec<Counts> {
    let start = |scene: &&Scene| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.env(INSIDE, "count").args(["--shrink", &shrink.to_string(), scene.name]);
        command.stdout(Stdio::piped()).spawn().unwrap()
    };
    (scenes.chunks(thread::available_parallelism().map_or(2, usize::from)))
        .flat_map(|together| together.iter().map(start).collect::<Vec<_>>())
        .map(|child| child.wait_with_output().unwrap().stdout)
        .map(|printed| serde_json::from_slice(&printed).unwrap_or_default())
        .collect()
}

/// The child's side. The first frames are left out, since they may wait for the arena to grow.
pub fn print(scene: &Scene, field: &Field) {
    let totals = || -> Counts {
        let text = fs::read(env::var_os("MESHEMU_STATS").unwrap()).unwrap();
        let fields: BTreeMap<String, Value> = serde_json::from_slice(&text).unwrap();
        fields.into_iter().filter_map(|(name, value)| Some((name, value.as_f64()?))).collect()
    };
    let gpu = emulated().stats().build();
    let before = {
        let world = gpu.world(field);
        let frame = world.mesh(scene).unwrap();
        (0..3).for_each(|_| frame.draw().unwrap());
        // The end of any device writes the file.
        drop(emulated().build());
        let before = totals();
        frame.draw().unwrap();
        before
    };
    drop(gpu);
    let mut counts = totals();
    counts.iter_mut().for_each(|(name, count)| *count -= before[name]);
    println!("{}", serde_json::to_string(&counts).unwrap());
}
