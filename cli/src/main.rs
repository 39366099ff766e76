//! The `meshemu` command.

mod doctor;
mod install;
mod layout;
mod options;
#[cfg(windows)]
mod registry;
mod rewrite;
mod run;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  meshemu doctor               check that every GPU can draw with mesh shaders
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
    Rewrite(rewrite::Rewrite),
    Install(install::Install),
    Uninstall(install::Uninstall),
    #[command(hide = true)]
    DoctorStep(doctor::Child),
}

fn main() -> ExitCode {
    let succeeded = |()| ExitCode::SUCCESS;
    let outcome = match Cli::parse().action {
        Action::Run(run) => run.execute(),
        Action::Doctor(doctor) => doctor.execute(),
        Action::Rewrite(rewrite) => rewrite.execute().map(succeeded),
        Action::Install(install) => install.execute().map(succeeded),
        Action::Uninstall(uninstall) => uninstall.execute().map(succeeded),
        Action::DoctorStep(step) => step.execute().map(succeeded),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("meshemu: {error:#}");
        ExitCode::FAILURE
    })
}
