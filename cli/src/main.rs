//! The `meshemu` command.

mod bench;
mod child;
mod device;
mod doctor;
mod install;
mod layout;
mod options;
#[cfg(windows)]
mod registry;
mod rewrite;
mod run;
mod survey;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  meshemu doctor               check that every GPU can draw with mesh shaders
  meshemu bench                measure the GPU, and find its best settings
  meshemu run -- ./game        start a program with mesh shaders
  meshemu run -- %command%     the same, as a Steam launch option";

/// Mesh shaders (VK_EXT_mesh_shader) for Vulkan GPUs that have none
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    Run(run::Run),
    Doctor(doctor::Doctor),
    Bench(bench::Bench),
    Rewrite(rewrite::Rewrite),
    Install(install::Install),
    Uninstall(install::Uninstall),
    #[command(hide = true)]
    DoctorStep(child::Child),
    #[command(hide = true)]
    BenchStep(child::Child),
}

fn main() -> ExitCode {
    let succeeded = |()| ExitCode::SUCCESS;
    let outcome = match Cli::parse().action {
        Action::Run(run) => run.execute(),
        Action::Doctor(doctor) => doctor.execute(),
        Action::Bench(bench) => bench.execute(),
        Action::Rewrite(rewrite) => rewrite.execute().map(succeeded),
        Action::Install(install) => install.execute().map(succeeded),
        Action::Uninstall(uninstall) => uninstall.execute().map(succeeded),
        Action::DoctorStep(child) => child.execute::<doctor::Step>().map(succeeded),
        Action::BenchStep(child) => child.execute::<bench::Step>().map(succeeded),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("meshemu: {error:#}");
        ExitCode::FAILURE
    })
}
