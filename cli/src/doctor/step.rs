//! What the doctor asks of its child processes.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, to_value};

use super::{draw, route};
use crate::child::Request;
use crate::survey;

#[derive(Serialize, Deserialize)]
pub enum Step {
    Load { library: PathBuf },
    Survey,
    Draw { gpu: usize, library: Option<PathBuf> },
    Route { gpu: usize },
}

impl Request for Step {
    const SUBCOMMAND: &str = "doctor-step";

    fn patience(&self) -> Duration {
        Duration::from_secs(60)
    }

    fn answer(self) -> Result<Value> {
        Ok(match self {
            Self::Load { library } => to_value(survey::negotiate(&library)?)?,
            Self::Survey => to_value(survey::survey()?)?,
            Self::Draw { gpu, library } => to_value(draw::test(gpu, library.as_deref())?)?,
            Self::Route { gpu } => to_value(route::start_device(gpu)?)?,
        })
    }
}
