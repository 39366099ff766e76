//! Everything that touches a driver runs in a child process, so that the doctor outlives a crash
//! or a hang and can report it.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wait_timeout::ChildExt;

use super::{draw, survey};

const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Serialize, Deserialize)]
pub enum Step {
    Load { library: PathBuf },
    Survey,
    Draw { gpu: usize, library: Option<PathBuf> },
}

/// The child's side. It replaces the request in `exchange` with the answer: drivers and layers
/// print to both standard streams.
#[derive(clap::Args)]
pub struct Child {
    exchange: PathBuf,
}

impl Child {
    pub fn execute(self) -> Result<()> {
        let step: Step = serde_json::from_slice(&fs::read(&self.exchange)?)?;
        let answer = step.answer().map_err(|error| format!("{error:#}"));
        Ok(fs::write(&self.exchange, serde_json::to_vec(&answer)?)?)
    }
}

impl Step {
    fn answer(self) -> Result<Value> {
        Ok(match self {
            Self::Load { library } => serde_json::to_value(survey::negotiate(&library)?)?,
            Self::Survey => serde_json::to_value(survey::survey()?)?,
            Self::Draw { gpu, library } => {
                serde_json::to_value(draw::test(gpu, library.as_deref())?)?
            }
        })
    }

    /// Adds what the child prints to `log`.
    pub fn in_child<T: DeserializeOwned>(
        self,
        prepare: impl FnOnce(&mut Command) -> Result<()>,
        log: &mut Vec<String>,
    ) -> Result<T> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let (exchange, printed) = (folder.path().join("exchange"), folder.path().join("printed"));
        fs::write(&exchange, serde_json::to_vec(&self)?)?;
        let output = fs::File::create(&printed)?;

        let mut command = Command::new(env::current_exe()?);
        command.arg("doctor-step").arg(&exchange);
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
        prepare(&mut command)?;
        let mut child = command.spawn().context("cannot start a child process")?;
        let status = child.wait_timeout(PATIENCE)?;
        if status.is_none() {
            child.kill()?;
        }
        log.extend(String::from_utf8_lossy(&fs::read(&printed)?).lines().map(str::to_owned));

        let Some(status) = status else { bail!("no answer in {} s", PATIENCE.as_secs()) };
        ensure!(status.success(), "the test process crashed ({status})");
        let answer: Result<T, String> = serde_json::from_slice(&fs::read(&exchange)?)?;
        answer.map_err(|cause| anyhow!(cause))
    }
}
