//! Fails if the modules of a crate form a cycle, in any of the workspace's crates outside `tests/`.
//!
//! `docs/contributing.md` has the rules. The source is read, not compiled: a path in a macro counts
//! where it is written, and a trait that only a glob import brings in is not seen.

mod graph;
mod model;
mod read;
mod resolve;
#[cfg(test)]
mod tests;
mod tokens;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde::Deserialize;

/// What `cargo metadata` prints.
#[derive(Deserialize)]
struct Workspace {
    workspace_root: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
    src_path: PathBuf,
}

fn main() -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).stderr(Stdio::inherit());
    let output = cargo.output()?;
    ensure!(output.status.success(), "cargo metadata failed");
    let Workspace { workspace_root, mut packages } = serde_json::from_slice(&output.stdout)?;
    packages.retain(|package| !package.manifest_path.starts_with(workspace_root.join("tests")));

    let mut count = 0;
    for Package { name, targets, .. } in &packages {
        let is_shipped =
            |target: &&Target| !["test", "bench", "example"].contains(&target.kind[0].as_str());
        for target in targets.iter().filter(is_shipped) {
            for cycle in cycles(&target.src_path)? {
                eprintln!("{name} has the cycle {cycle}");
                count += 1;
            }
        }
    }
    ensure!(count == 0, "{count} cycles between modules; docs/contributing.md has the rules");
    let names: Vec<_> = packages.into_iter().map(|package| package.name).collect();
    println!("No cycle between the modules of {}", names.join(", "));
    Ok(())
}

/// Describes the cycles of the crate whose top file is `root`.
fn cycles(root: &Path) -> Result<Vec<String>> {
    let modules = read::modules(root)?;
    Ok(graph::cycles(&modules, resolve::dependencies(&modules)))
}
