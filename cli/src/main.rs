//! The `meshemu` command.

mod rewrite;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Mesh shaders (VK_EXT_mesh_shader) for Vulkan GPUs that have none
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    Rewrite(rewrite::Rewrite),
}

fn main() -> ExitCode {
    let succeeded = |()| ExitCode::SUCCESS;
    let outcome = match Cli::parse().action {
        Action::Rewrite(rewrite) => rewrite.execute().map(succeeded),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("meshemu: {error:#}");
        ExitCode::FAILURE
    })
}
