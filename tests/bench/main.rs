//! The benchmarks. `scripts/bench` builds and runs them.

mod allocations;
mod barycentrics;
mod cpu;
mod frames;
mod readback;
mod registers;
mod scenes;

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};
use meshemu_tests::{Environment, Gpu, GpuBuilder, On, on_gpu, scratch, set_env, time_limit};

use scenes::SCENES;

/// Set in the processes that already have their driver and layer.
const INSIDE: &str = "MESHEMU_TEST_BENCH";

/// Compares the layer with native mesh shaders, on this machine's GPU or else on lavapipe.
#[derive(Parser)]
struct Arguments {
    /// The scenes to time [default: all of them, and the other parts]
    #[arg(value_parser = PossibleValuesParser::new(SCENES.iter().map(|scene| scene.name)))]
    scenes: Vec<String>,
    /// Run one part alone
    #[arg(long)]
    only: Option<Part>,
    /// Divide each side of the screen, and of the field of meshlets [default: 1, on lavapipe 4]
    #[arg(long, value_parser = ["1", "2", "4", "8"])]
    shrink: Option<String>,
    /// How many frames make a median
    #[arg(long, default_value_t = 21, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Use lavapipe although there is a GPU
    #[arg(long)]
    lavapipe: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// GPU time, compute time and arena traffic
    Scenes,
    /// GPU time with barycentrics, on a mesh and a classic pipeline
    Barycentrics,
    /// The cost of recording and submitting
    Cpu,
    /// The cost of reading a batch's totals back
    Readback,
    /// Registers, shared memory and spills on an RX 580, from its compiler in RADV
    Registers,
    #[value(hide = true)]
    Count,
}

/// A device under the layer, which the process's other devices do not have.
fn emulated() -> GpuBuilder {
    Gpu::builder().layer(c"VK_LAYER_MESHEMU_mesh_shader")
}

fn this_program() -> Command {
    Command::new(env::current_exe().unwrap())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let right =
        if env::var_os(INSIDE).is_some() { run_part(&arguments) } else { start_parts(&arguments) };
    if right { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Runs each part in a process that has the right driver.
fn start_parts(arguments: &Arguments) -> bool {
    let has_gpu = || {
        let found = Gpu::builder().api(2).without_mesh().try_build();
        found.is_ok_and(|gpu| !gpu.is_software())
    };
    set_env(
        "MESHEMU_TEST_GPU",
        if !arguments.lavapipe && (on_gpu() || has_gpu()) { "1" } else { "0" },
    );
    let parts = match arguments.only {
        Some(part) => vec![part],
        None if arguments.scenes.is_empty() => {
            vec![Part::Scenes, Part::Barycentrics, Part::Cpu, Part::Readback, Part::Registers]
        }
        None => vec![Part::Scenes],
    };
    let mut right = true;
    for part in parts {
        let dir = scratch().join("bench");
        let mut target = On::FORCED_BARE;
        if part == Part::Registers {
            if !Path::new("/usr/share/vulkan/icd.d")
                .join(format!("radeon_icd.{}.json", env::consts::ARCH))
                .exists()
            {
                println!("No registers to report: RADV is not installed.");
                continue;
            }
            set_env("MESHEMU_TEST_GPU", "0");
            target = On::POLARIS;
        }
        let mut command = Environment::new(target, &dir).command(env::current_exe().unwrap());
        command
            .args(env::args_os().skip(1))
            .env(INSIDE, "1")
            .env_remove("MESHEMU_ENABLE")
            .env_remove("VK_INSTANCE_LAYERS")
            .env_remove("MESHEMU_LOG_FILE");
        if arguments.only.is_none() {
            command.args(["--only", part.to_possible_value().unwrap().get_name()]);
        }
        right &= command.status().unwrap().success();
        println!();
    }
    right
}

fn run_part(arguments: &Arguments) -> bool {
    time_limit(1800);
    let shrink = arguments
        .shrink
        .as_ref()
        .map_or(if on_gpu() { 1 } else { 4 }, |text| text.parse().unwrap());
    let wanted =
        |name| arguments.scenes.is_empty() || arguments.scenes.iter().any(|scene| scene == name);
    let scenes: Vec<_> = SCENES.iter().filter(|scene| wanted(scene.name)).collect();
    match arguments.only.unwrap() {
        Part::Scenes => return frames::run(&scenes, shrink, arguments.runs.into()),
        Part::Barycentrics => return barycentrics::run(shrink, arguments.runs.into()),
        Part::Cpu => cpu::run(arguments.runs.into()),
        Part::Registers => registers::run(),
        Part::Readback => return readback::run(shrink, arguments.runs.into()),
        Part::Count => frames::count(scenes[0], shrink),
    }
    true
}
