//! `meshemu bench`.

mod choices;
mod report;
mod session;
mod trial;

use std::collections::HashSet;
use std::env::consts::{ARCH, OS};
use std::io::{self, Write};
use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use meshemu_manifest::{Choice, DISABLE_VARIABLE, Loaded};
use meshemu_scenes::{SCENES, Scene};

use crate::child::Request;
use crate::layout::Layer;
use crate::options::Options;
use crate::survey::{Found, Survey};
use report::{Gpu, Report};
use session::{FORCE, Session};
pub use trial::Step;

/// One of each kind of work, so that no kind outweighs the others in a mean.
const USUAL_SCENES: [&str; 10] = [
    "all",
    "emit-25",
    "facing-away",
    "draws-400",
    "skinned",
    "recompiled",
    "passes-200",
    "passes-uploads",
    "indirect-64",
    "each-set",
];

/// Measure the layer on a GPU, and find the best settings for it
///
/// Takes about a minute. Close other programs that use the GPU first. Each scene is drawn with
/// emulated mesh shaders, with classic indexed draws, and with the driver's own mesh shaders if it
/// has them. The exit status is 1 if a picture is wrong or a trial fails. Attach the output to a
/// bug report.
#[derive(clap::Args)]
#[command(after_help = format!("Scenes: {}", Scene::names()))]
pub struct Bench {
    /// The scenes to time; a last * stands for any ending [default: ten of different kinds]
    #[arg(value_name = "SCENE", value_parser = Scene::check_pattern)]
    scenes: Vec<String>,
    /// The GPU's number in `meshemu doctor` [default: a discrete one, if the layer can serve one]
    #[arg(long, value_name = "NUMBER")]
    gpu: Option<usize>,
    /// About how long to take. A slow GPU may need longer
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Divide each side of the screen by this [default: as the GPU's speed allows]
    #[arg(long, value_parser = PossibleValuesParser::new(["1", "2", "4", "8"]).try_map(|text| text.parse::<u32>()))]
    shrink: Option<u32>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

impl Bench {
    pub fn execute(self) -> Result<ExitCode> {
        let Loaded { settings, warnings } = self.options.resolve();
        ensure!(
            !settings.disable,
            "the layer is turned off; unset {DISABLE_VARIABLE}, and remove `disable` from \
             vk_layer_settings.txt"
        );
        let layer = Layer::find()?;
        let mut report = Report {
            version: env!("CARGO_PKG_VERSION"),
            platform: format!("{OS} {ARCH}"),
            library: layer.library().display().to_string(),
            warnings: warnings.iter().map(ToString::to_string).collect(),
            ..Report::default()
        };
        for (key, is_set) in [
            ("optimize", settings.optimize != Choice::Auto),
            ("cut_primitives", settings.cut_primitives.is_some()),
        ] {
            let warning = format!("ignoring `{key}`, which the benchmark sets itself");
            report.warnings.extend(is_set.then_some(warning));
        }
        self.find_gpu(&mut report)?;

        let (scenes, time) = (self.scene_names(), Duration::from_secs(self.seconds));
        Session::new(&layer, &self.options, scenes, self.shrink, time, &mut report).run();
        report.ok = report.problems.is_empty();
        // Each trial repeats most of what the first one printed.
        let mut seen = HashSet::new();
        report.log.retain(|line| seen.insert(line.clone()));
        let text = match self.json {
            true => serde_json::to_string_pretty(&report)? + "\n",
            false => report.to_string(),
        };
        io::stdout().write_all(text.as_bytes()).context("cannot print the report")?;
        Ok(if report.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn scene_names(&self) -> Vec<String> {
        let wanted = |scene: &&Scene| match &self.scenes[..] {
            [] => USUAL_SCENES.contains(&scene.name),
            patterns => patterns.iter().any(|pattern| scene.matches(pattern)),
        };
        SCENES.iter().filter(wanted).map(|scene| scene.name.to_owned()).collect()
    }

    fn find_gpu(&self, report: &mut Report) -> Result<()> {
        // The survey leaves the layer off, and says what it would do if forced.
        let prepare = |child: &mut Command| {
            self.options.pass_to(child)?;
            child.env(DISABLE_VARIABLE, "1").env(FORCE, "1");
            Ok(())
        };
        let survey: Result<Survey> = Step::Survey.in_child(prepare, &mut report.log);
        let mut gpus = survey.context("cannot list the GPUs (`meshemu doctor` says more)")?.gpus;
        let index = choose(&gpus, self.gpu)?;
        let Found { name, driver, vulkan, software, native, arena_mib, .. } =
            gpus.swap_remove(index);
        report.gpu = Gpu { index, name, driver, vulkan, software, native };
        report.arena_mib = arena_mib;
        Ok(())
    }
}

/// A software renderer is chosen unasked only on a machine with no other GPU.
fn choose(gpus: &[Found], wanted: Option<usize>) -> Result<usize> {
    let rank =
        |&index: &usize| (gpus[index].software, !gpus[index].emulated, !gpus[index].discrete);
    let index = wanted.or_else(|| (0..gpus.len()).min_by_key(rank)).unwrap_or_default();
    let Some(Found { name, obstacle, .. }) = gpus.get(index) else {
        let all: Vec<_> =
            gpus.iter().zip(0..).map(|(gpu, n)| format!("{n} ({})", gpu.name)).collect();
        bail!("there is no GPU {index}, only {}", all.join(", "));
    };
    match obstacle {
        Some(obstacle) => bail!("the layer cannot serve GPU {index} ({name}): {obstacle}"),
        None => Ok(index),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter of `traits` makes the GPU software, discrete or unserved.
    fn machine(traits: &[&str]) -> Vec<Found> {
        let gpu = |traits: &&str| Found {
            name: traits.to_string(),
            software: traits.contains('s'),
            discrete: traits.contains('d'),
            emulated: !traits.contains('u'),
            obstacle: traits.contains('u').then(|| "too old".into()),
            ..Found::default()
        };
        traits.iter().map(gpu).collect()
    }

    #[test]
    fn the_best_served_gpu_is_chosen_unless_one_is_named() {
        let chosen = |traits, wanted| choose(&machine(traits), wanted).map_err(|e| e.to_string());
        assert_eq!(chosen(&["s", "", "d"], None), Ok(2));
        assert_eq!(chosen(&["s", "du", ""], None), Ok(2));
        assert_eq!(chosen(&["s"], None), Ok(0));
        assert_eq!(chosen(&["d", "s"], Some(1)), Ok(1));
        let unserved = "the layer cannot serve GPU 1 (du): too old";
        assert_eq!(chosen(&["s", "du"], None), Err(unserved.into()));
        assert_eq!(
            chosen(&["d", "s"], Some(2)),
            Err("there is no GPU 2, only 0 (d), 1 (s)".into())
        );
    }

    #[test]
    fn the_usual_scenes_exist() {
        assert!(USUAL_SCENES.iter().all(|name| Scene::named(name).is_some()));
    }
}
