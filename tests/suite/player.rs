//! A player's machine, for the tests of the command and the packages: an empty home folder with
//! a space in its name, one driver, and no layer anywhere.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use meshemu_tests::*;
use serde_json::Value;

use crate::wgpu;

pub struct Player {
    pub home: PathBuf,
    driver: Environment,
}

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Player {
    /// With the driver and the loader of `target`.
    pub fn new(target: On) -> Self {
        Self::below(&scratch(), target)
    }

    pub fn below(folder: &Path, target: On) -> Self {
        let home = folder.join("Jo's home é");
        fs::create_dir_all(&home).unwrap();
        Self { home, driver: Environment::new(target, &scratch().join("driver")) }
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.driver.command(program);
        for name in ["ENABLE", "FORCE", "LOG_FILE", "CACHE"] {
            command.env_remove(format!("MESHEMU_{name}"));
        }
        for name in ["DATA", "CONFIG"] {
            command.env_remove(format!("XDG_{name}_HOME"));
        }
        // The cache lies outside the home, as the history does.
        command.env("XDG_CACHE_HOME", self.driver.dir.join("cache"));
        command.env("HOME", &self.home).current_dir(&self.home);
        command
    }

    /// Copies the built command and library into one folder, and returns the command.
    pub fn unpack(&self) -> PathBuf {
        let folder = self.home.join("Downloads");
        fs::create_dir_all(&folder).unwrap();
        for file in [cli_path(), layer_path()] {
            fs::copy(file, folder.join(file.file_name().unwrap())).unwrap();
        }
        folder.join("meshemu")
    }

    /// Builds a driver from C, and returns its manifest for `VK_DRIVER_FILES`.
    pub fn build_driver(&self, source: &str) -> PathBuf {
        fs::write(self.home.join("driver.c"), source).unwrap();
        let mut compile = self.command("cc");
        compile.args(["-shared", "-fPIC", "driver.c", "-o", "driver.so", "-I"]);
        succeed(compile.arg(tools().join("include")));
        let manifest = self.home.join("driver.json");
        let icd = r#"{"library_path": "./driver.so", "api_version": "1.3.0"}"#;
        fs::write(&manifest, format!(r#"{{"file_format_version": "1.0.0", "ICD": {icd}}}"#))
            .unwrap();
        manifest
    }

    /// The doctor's report, whose `ok` agrees with its exit status.
    pub fn doctor(
        &self,
        meshemu: &Path,
        adjust: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Value {
        let outcome = attempt(adjust(self.command(meshemu).args(["doctor", "--json"])));
        let report: Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
        assert_eq!(outcome.code, Some(if report["ok"] == true { 0 } else { 1 }), "{report:#}");
        report
    }

    /// Asserts that the doctor is content, and that `meshemu run` gives an application mesh shaders.
    pub fn assert_plays(&self, meshemu: &Path) {
        let report = self.doctor(meshemu, |command| command);
        assert_eq!(report["gpus"][0]["mesh_shaders"], "emulated", "{report:#}");
        assert_eq!(report["gpus"][0]["test_draw"], "passed", "{report:#}");
        assert!(Path::new(report["library"].as_str().unwrap()).starts_with(&self.home));
        draw_with(self.command(meshemu).args(["run", "--"]));
    }
}

/// Completes `launcher` with an application that knows nothing of the layer, runs it, and checks the
/// picture.
pub fn draw_with(launcher: &mut Command) -> Outcome {
    let output = launcher.arg(wgpu::client()).arg(scratch().join("texels")).output().unwrap();
    wgpu::expect_tiles(output.clone());
    fs::remove_file(scratch().join("texels")).unwrap();
    output.into()
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { code: output.status.code(), stdout, stderr }
    }
}

pub fn attempt(command: &mut Command) -> Outcome {
    command.output().unwrap_or_else(|error| panic!("{command:?}: {error}")).into()
}

/// Returns the standard output.
pub fn succeed(command: &mut Command) -> String {
    let Outcome { code, stdout, stderr } = attempt(command);
    assert_eq!(code, Some(0), "{command:?}\n{stdout}\n{stderr}");
    stdout
}

pub fn fail_with(cause: &str, command: &mut Command) {
    let Outcome { code, stderr, .. } = attempt(command);
    assert!(code == Some(1) && stderr.contains(cause), "{command:?}: {code:?}: {stderr}");
}

/// Every file and folder below `folder`, in order.
pub fn contents(folder: &Path) -> Vec<String> {
    let found =
        succeed(Command::new("find").arg(folder).args(["-mindepth", "1", "-printf", "%P\n"]));
    let mut names: Vec<_> = found.lines().map(str::to_owned).collect();
    names.sort();
    names
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}
