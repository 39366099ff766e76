//! The table of scenes: the layer beside the fastest native shaders.

use meshemu_tests::{CLEAR, Gpu, Pixels, on_gpu, vk};

use crate::counts::Counts;
use crate::emulated;
use crate::frame::Frame;
use crate::scenes::{Kind, Scene};
use crate::timing::medians;
use crate::world::{PLAIN_FRAGMENT, World};

/// One under the layer, then a native one if the driver has mesh shaders.
pub fn devices() -> Vec<Gpu> {
    [emulated().build()].into_iter().chain(Gpu::builder().try_build().ok()).collect()
}

pub fn show(value: Option<f64>, digits: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.digits$}"))
}

/// Whether the layer's picture, the first, covers as much as it should and equals the others.
pub fn verdict(scene: &Scene, pictures: &[Pixels], shrink: u32) -> Result<&'static str, String> {
    let (emulated, expected) = (&pictures[0].data, scene.coverage(shrink));
    let covered =
        emulated.iter().filter(|&&texel| texel != CLEAR).count() as f64 / emulated.len() as f64;
    if (covered / expected - 1.0).abs() > 0.1 {
        return Err(format!("COVERS {covered:.3}, NOT {expected:.3}"));
    }
    let mut verdict = if pictures.len() > 1 { "identical" } else { "not compared" };
    for (index, native) in pictures[1..].iter().enumerate() {
        let differences: Vec<_> = (emulated.iter().zip(&native.data).filter(|(a, b)| a != b))
            .map(|(a, b)| a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap())
            .collect();
        match differences.iter().max() {
            None => {}
            // Two stages of one driver may round the skinning differently, and lavapipe a position.
            Some(1) if scene.kind == Kind::Skinned || !on_gpu() => verdict = "within 1/255",
            Some(most) => {
                let (count, style) = (differences.len(), scene.native_styles()[index]);
                return Err(format!("{count} PIXELS DIFFER FROM {style} BY UP TO {most}"));
            }
        }
    }
    Ok(verdict)
}

/// Prints the table, and returns whether every picture was right.
pub fn run(scenes: &[&Scene], counts: Option<Vec<Counts>>, shrink: u32, runs: usize) -> bool {
    let gpus = devices();
    let worlds: Vec<_> = gpus.iter().map(|gpu| World::new(gpu, shrink)).collect();
    let vk::Extent2D { width, height } = worlds[0].canvas.area.extent;
    let device = gpus[0].properties.device_name_as_c_str().unwrap().to_string_lossy();
    let clock = if gpus[0].is_software() { "wall" } else { "GPU" };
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
        let mut frames = vec![worlds[0].prepare(scene)];
        if let Some(native) = worlds.get(1) {
            frames.extend(
                styles.iter().map(|&style| native.prepare_with(scene, style, PLAIN_FRAGMENT)),
            );
        }
        let times = medians(&frames, runs, false);
        let picture =
            verdict(scene, &frames.iter().map(Frame::picture).collect::<Vec<_>>(), shrink);
        let count = |name| counts.as_ref()?[index].get(name).copied();
        right &= picture.is_ok() && (counts.is_none() || count("draws") > Some(0.0));
        // The layer runs its compute work just before a pass. Native has only the clear there.
        let compute = (!gpus[0].is_software()).then(|| {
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
            show(count("arena_bytes_written").map(|bytes| bytes / scene.triangles(shrink)), 1),
            show(count("barriers"), 0),
            show(count("readbacks"), 0),
            picture.map_or_else(|error| error, String::from),
        );
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    if let (Some((best, best_name)), Some((worst, worst_name))) = (ratios.first(), ratios.last()) {
        let count = ratios.len();
        let mean = (ratios.iter().map(|(ratio, _)| ratio.ln()).sum::<f64>() / count as f64).exp();
        println!(
            "\nbest {best:.3} ({best_name}), worst {worst:.3} ({worst_name}), \
             geometric mean of {count}: {mean:.3}"
        );
    }
    right
}
