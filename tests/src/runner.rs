//! Runs each test in a process of its own for each of its targets.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use serde::{Serialize, de::DeserializeOwned};

use crate::environment::{Environment, On, TARGET, on_gpu, output_dir};

const CASE: &str = "MESHEMU_TEST_CASE";
const SCRATCH: &str = "MESHEMU_TEST_SCRATCH";
const STEP: &str = "MESHEMU_TEST_STEP";

/// A test, as [`cases!`](crate::cases) registers it.
pub struct Case {
    pub path: &'static str,
    pub on: fn() -> On,
    pub run: fn(),
}

inventory::collect!(Case);

/// Registers tests: `cases! { On::ALL => first, second; On::HOST => third; }`.
#[macro_export]
macro_rules! cases {
    ($($on:expr => $($name:ident),+ $(,)?;)+) => {
        $($($crate::inventory::submit! {
            $crate::Case { path: concat!(module_path!(), "::", stringify!($name)), on: || $on, run: $name }
        })+)+
    };
}

/// The `main` of a test program. Takes the usual arguments of `cargo test`.
pub fn main() {
    let mut cases: Vec<&Case> = inventory::iter::<Case>().collect();
    if let Ok(path) = env::var(CASE) {
        return (cases.iter().find(|case| case.path == path).expect("a registered test").run)();
    }
    cases.sort_by_key(|case| case.path);
    let mut trials = Vec::new();
    for case in cases {
        let on = (case.on)();
        for (target_name, target) in on.targets() {
            let name = format!("{}::{target_name}", case.path.split_once("::").unwrap().1);
            let dir = output_dir().join("work").join(name.replace("::", "."));
            let trial = Trial::test(name, move || {
                let environment = Environment::new(target, &dir);
                let mut command = environment.command(env::current_exe()?);
                command.env(CASE, case.path).env(SCRATCH, &dir);
                supervise(command, &dir)?;
                Ok(fs::remove_dir_all(&dir)?)
            });
            let is_slow = on.contains(On::SLOW) || on.contains(On::SLOW_ON_CPU) && !on_gpu();
            trials.push(trial.with_ignored_flag(is_slow));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

/// Runs a test's process to its end. A crash, a hang or a validation message is an error.
fn supervise(mut command: Command, dir: &Path) -> Result<(), String> {
    let file = fs::File::create(dir.join("output.txt")).unwrap();
    command.stdout(file.try_clone().unwrap()).stderr(file);
    let status = command.status().unwrap();
    let read =
        |name| String::from_utf8_lossy(&fs::read(dir.join(name)).unwrap_or_default()).into_owned();
    let output = read("output.txt");
    let cause = match validation_messages(&output) {
        _ if status.signal() == Some(libc::SIGALRM) => "timed out".to_owned(),
        _ if !status.success() => status.to_string(),
        0 => {
            if env::args().any(|argument| argument == "--nocapture") {
                print!("{output}{}", read("layer.log"));
            }
            return Ok(());
        }
        count => format!("{count} validation messages"),
    };
    let head = |text: &str| text.lines().take(70).collect::<Vec<_>>().join("\n");
    let (output, log) = (head(&output), head(&read("layer.log")));
    Err(format!(
        "{cause}\n{output}\n-- the layer's log:\n{log}\n-- all of it is in {}",
        dir.display()
    ))
}

/// How many errors and warnings validation printed in a program's output.
pub fn validation_messages(output: &str) -> usize {
    output.matches("Validation Error").count() + output.matches("Validation Warning").count()
}

/// The target that this process runs on; [`On::HOST`] outside a test.
pub fn target() -> On {
    env::var(TARGET).map_or(On::HOST, |bits| On::from_bits_retain(bits.parse().unwrap()))
}

/// The test's own folder, which is kept if it fails.
pub fn scratch() -> PathBuf {
    env::var_os(SCRATCH).map_or_else(|| output_dir().join("work"), PathBuf::from)
}

/// The seeds of a property test: `count` of them, or as many as `MESHEMU_TEST_SEEDS` says.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let Ok(text) = env::var("MESHEMU_TEST_SEEDS") else { return 0..count };
    time_limit(0);
    0..text.parse().expect("MESHEMU_TEST_SEEDS is a count")
}

/// Gives this process `seconds` from now before it counts as hung; 0 is for ever.
pub fn time_limit(seconds: u32) {
    // SAFETY: only resets the process's timer.
    unsafe { libc::alarm(seconds) };
}

/// Runs `step` in a fresh process, on another target or with more variables, and returns its
/// result. An empty value unsets its variable.
///
/// That process repeats the test up to this call, with the earlier steps' results at hand, so keep
/// the work outside the steps small.
pub fn apart<T: Serialize + DeserializeOwned>(
    on: On,
    variables: &[(&str, &str)],
    step: impl FnOnce() -> T,
) -> T {
    static STEPS: AtomicU32 = AtomicU32::new(0);
    let name = format!("step{}", STEPS.fetch_add(1, Ordering::Relaxed));
    let result = scratch().join(&name).with_extension("json");
    match env::var(STEP) {
        Ok(wanted) if wanted == name => {
            fs::write(result, serde_json::to_vec(&step()).unwrap()).unwrap();
            process::exit(0);
        }
        Ok(_) => {}
        Err(_) => {
            let environment = Environment::new(on, &scratch().join(&name));
            let mut command = environment.command(env::current_exe().unwrap());
            command.env(STEP, &name);
            if target() == On::UNOPTIMIZED && on != On::UNOPTIMIZED {
                command.env_remove("MESHEMU_OPTIMIZE");
            }
            for (variable, value) in variables {
                match *value {
                    "" => command.env_remove(variable),
                    _ => command.env(variable, value),
                };
            }
            if let Err(error) = supervise(command, &environment.dir) {
                panic!("{name} on {on:?} with {variables:?}: {error}");
            }
        }
    }
    serde_json::from_slice(&fs::read(result).unwrap()).unwrap()
}
