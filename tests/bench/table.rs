//! The table of scenes: the layer beside the fastest native shaders.

use meshemu_scenes::{
    Difference, Field, Fragment, Frame, Kind, Scene, Time, Timers, geometric_mean,
};
use meshemu_tests::{Gpu, on_gpu, vk};

use crate::counts::Counts;
use crate::emulated;

/// One under the layer, then a native one if the driver has mesh shaders.
pub fn devices() -> Vec<Gpu> {
    [emulated().build()].into_iter().chain(Gpu::builder().try_build().ok()).collect()
}

pub fn show(value: Option<f64>, digits: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.digits$}"))
}

pub fn medians(frames: &[Frame], runs: usize, split: bool) -> Vec<Time> {
    Timers::new(frames, split).unwrap().medians(runs).unwrap()
}

/// Whether the layer's picture, the first, covers as much as it should and equals the others.
pub fn verdict(scene: &Scene, frames: &[Frame], field: &Field) -> Result<&'static str, String> {
    let emulated = frames[0].picture().unwrap();
    emulated.check_coverage(scene.coverage(field.meshlets())).map_err(|why| why.to_uppercase())?;
    let mut verdict = if frames.len() > 1 { "identical" } else { "not compared" };
    for (native, style) in frames[1..].iter().zip(scene.native_styles()) {
        match emulated.difference(&native.picture().unwrap()) {
            Difference { most: 0, .. } => {}
            // Two stages of one driver may round the skinning differently, and lavapipe a position.
            Difference { most: 1, .. } if scene.kind == Kind::Skinned || !on_gpu() => {
                verdict = "within 1/255"
            }
            Difference { pixels, most } => {
                return Err(format!("{pixels} PIXELS DIFFER FROM {style} BY UP TO {most}"));
            }
        }
    }
    Ok(verdict)
}

/// Prints the table, and returns whether every picture was right.
pub fn run(scenes: &[&Scene], counts: Option<Vec<Counts>>, field: &Field, runs: usize) -> bool {
    let gpus = devices();
    let worlds: Vec<_> = gpus.iter().map(|gpu| gpu.world(field)).collect();
    let vk::Extent2D { width, height } = field.extent();
    let device = gpus[0].properties.device_name_as_c_str().unwrap().to_string_lossy();
    let clock = if worlds[0].gpu().has_timestamps() { "GPU" } else { "wall" };
    println!("{device}, {width} x {height}, median {clock} ms of {runs} frames");
    println!("`same` is native with the layer's shaders. The ratio is to the fastest native ones.");
    println!("`CPU us` is what the layer adds to recording, ending and submitting each draw.\n");
    println!(
        "{:<18}     same  fastest shaders      emulated  ratio  compute  CPU us  bytes/tri  \
         barriers  readbacks  picture",
        "scene"
    );

    let (mut right, mut ratios) = (true, Vec::new());
    for (index, scene) in scenes.iter().enumerate() {
        let styles = scene.native_styles();
        let mut frames = vec![worlds[0].mesh(scene).unwrap()];
        if let Some(native) = worlds.get(1) {
            frames.extend(
                styles
                    .iter()
                    .map(|&style| native.prepare(scene, Some(style), Fragment::Plain).unwrap()),
            );
        }
        let times = medians(&frames, runs, false);
        let picture = verdict(scene, &frames, field);
        let count = |name| counts.as_ref()?[index].get(name).copied();
        right &= picture.is_ok() && (counts.is_none() || count("draws") > Some(0.0));
        // The layer runs its compute work just before a pass. Native has only the clear there.
        let compute = worlds[0].gpu().has_timestamps().then(|| {
            let times = medians(&frames[..worlds.len()], runs, true);
            times[0].before_passes - times.get(1).map_or(0.0, |native| native.before_passes)
        });
        let (emulated, same) = (times[0], times.get(1));
        let fastest = (times[1..].iter().map(|time| time.frame).zip(styles))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let ratio = fastest.map(|(native, _)| emulated.frame / native);
        ratios.extend(ratio.map(|ratio| (ratio, scene.name)));
        let draws = f64::from(scene.shape.draws());
        println!(
            "{:<18} {:>8} {:>8} {:<12} {:>8.3} {:>6} {:>8} {:>7} {:>10} {:>9} {:>10}  {}",
            scene.name,
            show(same.map(|same| same.frame), 3),
            show(fastest.map(|(time, _)| time), 3),
            fastest.map_or("-".into(), |(_, style)| style.to_string()),
            emulated.frame,
            show(ratio, 3),
            show(compute, 3),
            show(same.map(|same| (emulated.cpu - same.cpu) * 1e3 / draws), 2),
            show(
                count("arena_bytes_written").map(|bytes| bytes / scene.triangles(field.meshlets())),
                1
            ),
            show(count("barriers"), 0),
            show(count("readbacks"), 0),
            picture.map_or_else(|error| error, String::from),
        );
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    if let (Some((best, best_name)), Some((worst, worst_name))) = (ratios.first(), ratios.last()) {
        let count = ratios.len();
        let mean = geometric_mean(ratios.iter().map(|(ratio, _)| *ratio));
        println!(
            "\nbest {best:.3} ({best_name}), worst {worst:.3} ({worst_name}), \
             geometric mean of {count}: {mean:.3}"
        );
    }
    right
}
