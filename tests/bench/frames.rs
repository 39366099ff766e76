//! GPU time, native beside emulated.

use std::process::Stdio;
use std::time::Instant;

use meshemu_tests::vk::PipelineStageFlags as Stage;
use meshemu_tests::{CLEAR, Gpu, Pixels, Stats, on_gpu, vk};

use crate::scenes::{Frame, Kind, Scene, Shape, World, meshlet_count};
use crate::{emulated, median, this_program};

const WARM_UP: usize = 4;

/// Milliseconds from the frame's first timestamp to its last, and the part of that which passed
/// between reaching each pass and being inside it, if `split` asks for those timestamps.
fn time(gpu: &Gpu, frame: &Frame, split: bool) -> (f64, f64) {
    let count = 2 + if split { 2 * frame.passes } else { 0 };
    let pool = gpu.query_pool(vk::QueryType::TIMESTAMP, count, Default::default());
    let commands = gpu.command_pool();
    let buffer = gpu.command_buffer(commands, vk::CommandBufferLevel::PRIMARY);
    let once =
        vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
    gpu.record_into(buffer, &once, |commands| {
        let stamp = |stage, query| unsafe { gpu.cmd_write_timestamp(buffer, stage, pool, query) };
        unsafe { gpu.cmd_reset_query_pool(buffer, pool, 0, count) };
        stamp(Stage::TOP_OF_PIPE, 0);
        let mut inner = 2..count;
        frame.record(commands, || {
            inner.next().into_iter().for_each(|query| stamp(Stage::BOTTOM_OF_PIPE, query))
        });
        stamp(Stage::BOTTOM_OF_PIPE, 1);
    });
    let start = Instant::now();
    gpu.submit(&[buffer]);
    let wall = start.elapsed().as_secs_f64() * 1e3;
    let period = f64::from(gpu.properties.limits.timestamp_period) * 1e-6;
    let stamps = gpu.query_results::<1>(pool, count as usize);
    let spans: Vec<_> =
        stamps.chunks(2).map(|pair| (pair[1][0] as f64 - pair[0][0] as f64) * period).collect();
    gpu.destroy(commands);
    gpu.destroy(pool);
    // Lavapipe takes a timestamp when it next rasterises, which may be after the compute work.
    (if gpu.is_software() { wall } else { spans[0] }, spans[1..].iter().sum())
}

/// Each device's median of `runs` frames, taking turns so that they see the same clocks.
pub fn medians(worlds: &[World], frames: &[Frame], runs: usize, split: bool) -> Vec<f64> {
    let mut times = vec![Vec::new(); worlds.len()];
    for _ in 0..WARM_UP + runs {
        for ((world, frame), times) in worlds.iter().zip(frames).zip(&mut times) {
            let (whole, before_passes) = time(world.gpu, frame, split);
            times.push(if split { before_passes } else { whole });
        }
    }
    times.into_iter().map(|times| median(times[WARM_UP..].to_vec())).collect()
}

/// Whether the pictures are the same, and cover as much as the scene should.
fn check(scene: &Scene, pictures: &[Pixels], shrink: u32) -> Result<&'static str, String> {
    let covered = pictures[0].data.iter().filter(|&&texel| texel != CLEAR).count() as f64
        / pictures[0].data.len() as f64;
    let expected = match scene.shape {
        Shape::Draws(draws) => (f64::from(draws * 16) / f64::from(meshlet_count(shrink))).min(1.0),
        _ => f64::from(scene.visible - scene.facing_away) / 100.0,
    };
    if (covered / expected - 1.0).abs() > 0.1 {
        return Err(format!("COVERS {covered:.3}, NOT {expected:.3}"));
    }
    let [emulated, native] = pictures else { return Ok("not compared") };
    let differences = || {
        let texels = emulated.data.iter().zip(&native.data);
        texels.map(|(a, b)| a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap())
    };
    match differences().max().unwrap() {
        0 => Ok("identical"),
        // Two stages of one driver may round the skinning differently, and lavapipe a position.
        1 if scene.kind == Kind::Skinned || !on_gpu() => Ok("within 1/255"),
        most => Err(format!(
            "{} PIXELS DIFFER BY UP TO {most}",
            differences().filter(|&difference| difference > 0).count()
        )),
    }
}

/// Prints the layer's totals for one frame, from a process of their own: counting may cost time.
pub fn count(scene: &Scene, shrink: u32) {
    let gpu = emulated().stats().build();
    let world = World::new(&gpu, shrink);
    let frame = world.prepare(scene);
    gpu.run(|commands| frame.record(commands, || {}));
    println!("{}", serde_json::to_string(&gpu.finish()).unwrap());
}

/// Prints the table, and returns whether every picture was right.
pub fn run(scenes: &[&Scene], shrink: u32, runs: usize) -> bool {
    let counting: Vec<_> = (scenes.iter())
        .map(|scene| {
            let arguments = ["--only", "count", "--shrink", &shrink.to_string(), scene.name];
            this_program().args(arguments).stdout(Stdio::piped()).spawn().unwrap()
        })
        .collect();
    let totals: Vec<Option<Stats>> = counting
        .into_iter()
        .map(|child| serde_json::from_slice(&child.wait_with_output().unwrap().stdout).ok())
        .collect();

    let gpus: Vec<_> =
        [emulated().build()].into_iter().chain(Gpu::builder().try_build().ok()).collect();
    let worlds: Vec<_> = gpus.iter().map(|gpu| World::new(gpu, shrink)).collect();
    let vk::Extent2D { width, height } = worlds[0].canvas.area.extent;
    let device = gpus[0].properties.device_name_as_c_str().unwrap().to_string_lossy();
    let clock = if gpus[0].is_software() { "wall" } else { "GPU" };
    println!("{device}, {width} x {height}, median {clock} ms of {runs} frames\n");
    println!(
        "scene          native emulated  ratio   goal  compute  bytes/tri  barriers  readbacks  picture"
    );

    let (mut right, mut ratios) = (true, Vec::new());
    for (scene, totals) in scenes.iter().zip(totals) {
        let frames: Vec<_> = worlds.iter().map(|world| world.prepare(scene)).collect();
        let times = medians(&worlds, &frames, runs, false);
        let pictures: Vec<_> =
            worlds.iter().map(|world| world.gpu.read(&world.canvas.color)).collect();
        let picture = check(scene, &pictures, shrink);
        right &= picture.is_ok() && totals.is_some_and(|totals| totals.draws > 0);
        // The layer runs its compute work just before a pass. Native has only the clear there.
        let compute = (!gpus[0].is_software()).then(|| medians(&worlds, &frames, runs, true));
        let ratio = times.get(1).map(|native| times[0] / native);
        ratios.extend(scene.goal.and(ratio));
        let show = |value: Option<f64>, digits| {
            value.map_or("-".into(), |value| format!("{value:.digits$}"))
        };
        println!(
            "{:<12} {:>8} {:>8.3} {:>6} {:>6} {:>8} {:>10} {:>9} {:>10}  {}",
            scene.name,
            show(times.get(1).copied(), 3),
            times[0],
            show(ratio, 3),
            show(scene.goal.filter(|_| !gpus[0].is_software()), 2),
            show(compute.map(|times| times[0] - times.get(1).unwrap_or(&0.0)), 3),
            show(
                totals.map(|totals| totals.arena_bytes_written as f64 / scene.triangles(shrink)),
                1
            ),
            show(totals.map(|totals| totals.barriers as f64), 0),
            show(totals.map(|totals| totals.readbacks as f64), 0),
            picture.map_or_else(|error| error, String::from),
        );
    }
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("\ngeometric mean of the {} ratios that have a goal: {mean:.3}", ratios.len());
    }
    right
}
