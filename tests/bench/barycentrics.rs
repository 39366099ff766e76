//! GPU time of the scene `all` with barycentrics, native beside emulated.

use meshemu_tests::ash::khr;
use meshemu_tests::{Gpu, GpuBuilder, Pixels, vk};

use crate::emulated;
use crate::frame::Frame;
use crate::scenes::ALL;
use crate::timing::medians;
use crate::world::{PLAIN_FRAGMENT, World};

const BARYCENTRIC: &str = include_str!("shaders/barycentric.frag");

fn with_barycentrics(builder: GpuBuilder) -> GpuBuilder {
    let features = vk::PhysicalDeviceFragmentShaderBarycentricFeaturesKHR::default();
    (builder.extension(khr::fragment_shader_barycentric::NAME))
        .feature(features.fragment_shader_barycentric(true))
}

fn prepare<'a>(world: &'a World, pipeline: &str, fragment: &str) -> Frame<'a> {
    match pipeline {
        "mesh" => world.prepare_with(&ALL, ALL.style(), fragment),
        _ => world.prepare_classic(fragment),
    }
}

/// Prints the table, and returns whether every picture is that of ordinary interpolation.
pub fn run(shrink: u32, runs: usize) -> bool {
    let native = with_barycentrics(Gpu::builder()).try_build().ok();
    let gpus: Vec<_> = [with_barycentrics(emulated()).build()].into_iter().chain(native).collect();
    let worlds: Vec<_> = gpus.iter().map(|gpu| World::new(gpu, shrink)).collect();
    println!(
        "Barycentrics, median ms of {runs} frames. `without` is the layer with ordinary varyings.\n"
    );
    println!("pipeline   native emulated  ratio  without  picture");
    let mut right = true;
    for pipeline in ["mesh", "classic"] {
        let picture = |world: &World| -> Pixels { world.gpu.read(&world.canvas.color) };
        let without =
            medians(&[prepare(&worlds[0], pipeline, PLAIN_FRAGMENT)], runs, false)[0].frame;
        let expected = picture(&worlds[0]).data.concat();
        let frames: Vec<_> =
            worlds.iter().map(|world| prepare(world, pipeline, BARYCENTRIC)).collect();
        let times: Vec<_> = medians(&frames, runs, false).iter().map(|time| time.frame).collect();
        let found = picture(&worlds[0]).data.concat();
        let error = found.iter().zip(&expected).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        right &= error <= 1 && expected.iter().any(|&byte| byte > 0);
        let [native, ratio] = [times.get(1).copied(), times.get(1).map(|native| times[0] / native)]
            .map(|value| value.map_or("-".into(), |value| format!("{value:.3}")));
        let emulated = times[0];
        println!(
            "{pipeline:<8} {native:>8} {emulated:>8.3} {ratio:>6} {without:>8.3}  within {error}/255"
        );
    }
    right
}
