//! The history of runs, with advice on each.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use meshemu_history::{Device, Run, Verdict};
use meshemu_manifest::{RENDERDOC_REMEDY, Storage};
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct History {
    /// Where applications outside a sandbox keep it, unless it is off.
    #[serde(rename = "history")]
    folder: Option<String>,
    /// The newest comes first.
    runs: Vec<Advised>,
}

#[derive(Serialize)]
struct Advised {
    #[serde(flatten)]
    run: Run,
    advice: Option<&'static str>,
}

const NOT_LISTED: &str = "A game that is not listed did not load the layer, whatever it says of mesh shaders.\n\
                          In Steam, set its launch options to: MESHEMU_ENABLE=1 %command%";

impl History {
    /// Adds to `warnings` what cannot be read or written.
    pub fn read(setting: &Storage, warnings: &mut Vec<String>) -> Self {
        let Some(folder) = setting.folder() else { return Self::default() };
        if let Err(error) = try_writing(&folder) {
            warnings
                .push(format!("runs are not kept, since {folder:?} cannot be written: {error}"));
        }
        let mut folders = vec![folder.clone()];
        if matches!(setting, Storage::Usual(_)) {
            folders.extend(sandboxes().into_iter().filter(|other| !is_same(other, &folder)));
        }
        let mut runs = Vec::new();
        for stored in meshemu_history::read(&folders).into_iter().rev() {
            match stored.run {
                Ok(run) => runs.push(Advised { advice: advice(&run), run }),
                Err(why) => warnings.push(format!("cannot read {:?}: {}", stored.path, Text(&why))),
            }
        }
        runs.sort_by_key(|advised| std::cmp::Reverse(advised.run.started));
        Self { folder: Some(folder.display().to_string()), runs }
    }
}

/// Leaves nothing behind, not even the folder.
fn try_writing(folder: &Path) -> std::io::Result<()> {
    let nearest = folder.ancestors().find(|path| path.exists()).unwrap_or(".".as_ref());
    std::io::Write::write_all(&mut tempfile::tempfile_in(nearest)?, b"meshemu")
}

/// Flatpak gives each app a state folder of its own. Steam's container does the same, and in the
/// same place, for a game that does not share the user's home folder.
fn sandboxes() -> Vec<PathBuf> {
    let apps = env::home_dir().and_then(|home| fs::read_dir(home.join(".var/app")).ok());
    apps.into_iter()
        .flatten()
        .flatten()
        .map(|app| app.path().join(".local/state/meshemu"))
        .collect()
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().ok() == other.canonicalize().ok()
}

fn advice(run: &Run) -> Option<&'static str> {
    // An arena that is still growing costs a few hundred rounds in a game's first frames.
    let is_cramped = run.extra_rounds > 1000.max(run.seconds.saturating_mul(10));
    Some(match (run.usage.verdict, run.usage.device) {
        (Verdict::Obstructed, _) => RENDERDOC_REMEDY,
        (Verdict::Unavailable, _) => {
            "Update your graphics driver: a newer one may have what is lacking."
        }
        (_, Device::Failed) => {
            "If the program starts without meshemu, report a bug with this output."
        }
        _ if !run.errors.is_empty() => {
            "The layer refused something, so objects may be missing. Report a bug with this output."
        }
        (Verdict::Native, _) => return None,
        (Verdict::Withheld, _) => {
            "That is right for a launcher. In a game, choose Direct3D 12 or Vulkan if it has them."
        }
        (Verdict::Emulated, Device::None | Device::Created) => {
            "That is right for a launcher. A game that quits here lacks something else on this GPU."
        }
        _ if run.draws == 0 => {
            "The game may not use mesh shaders, or not in the part that you played. See its graphics settings."
        }
        _ if is_cramped => {
            "The arena was often full, which is slow. If the GPU has memory to spare, set MESHEMU_ARENA_MIB=1024."
        }
        _ => return None,
    })
}

impl Display for History {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.folder.is_none() {
            return writeln!(out, "Last runs: not kept, since the history is off");
        }
        writeln!(out, "Last runs:{}", if self.runs.is_empty() { " none" } else { "" })?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        for (index, Advised { run, advice }) in self.runs.iter().enumerate() {
            let engine = Some(&run.usage.engine).filter(|name| !name.is_empty());
            let engine = engine.map(|name| format!(" ({})", Text(name))).unwrap_or_default();
            let (application, gpu) = (Text(&run.application), Text(&run.usage.gpu));
            writeln!(
                out,
                "  {application}{engine}, {} ago, on {gpu}",
                Span(now.saturating_sub(run.started))
            )?;
            if run.version != env!("CARGO_PKG_VERSION") {
                writeln!(out, "    Layer:        version {}", Text(&run.version))?;
            }
            writeln!(out, "    Mesh shaders: {}", outcome(run))?;
            run.errors
                .iter()
                .try_for_each(|line| writeln!(out, "    Error:        {}", Text(line)))?;
            run.warnings
                .iter()
                .try_for_each(|line| writeln!(out, "    Warning:      {}", Text(line)))?;
            let is_new = self.runs[..index].iter().all(|newer| newer.advice != *advice);
            if let Some(advice) = advice.filter(|_| is_new) {
                writeln!(out, "    Advice:       {advice}")?;
            }
        }
        writeln!(out, "{NOT_LISTED}")
    }
}

fn outcome(run: &Run) -> String {
    let reason = Text(run.usage.reason.as_deref().unwrap_or_default());
    let (draws, rounds, time) = (run.draws, run.extra_rounds, Span(run.seconds));
    let offer = match (run.usage.verdict, run.usage.device) {
        (Verdict::Withheld | Verdict::Obstructed, _) => format!("not offered: {reason}"),
        (Verdict::Unavailable, _) => format!("unavailable: {reason}"),
        (Verdict::Native, _) => "native (the layer stepped aside)".into(),
        (Verdict::Emulated, Device::Failed) => "offered".into(),
        (Verdict::Emulated, Device::None | Device::Created) => "offered, but not turned on".into(),
        (Verdict::Emulated, Device::Emulating) if draws == 0 => {
            "emulated, but nothing was drawn with them".into()
        }
        (Verdict::Emulated, Device::Emulating) => {
            format!(
                "emulated: {} and {} in {time}",
                Count(draws, "draw"),
                Count(rounds, "extra round")
            )
        }
    };
    match run.usage.device {
        Device::Failed => format!("{offer}; vkCreateDevice failed"),
        _ => offer,
    }
}

/// Text that an application chose, with its line breaks and a terminal's control codes escaped.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '"' | '\'' | '\\' => letter.fmt(out),
            _ => letter.escape_debug().fmt(out),
        })
    }
}

/// A number of things, with the name of one.
struct Count(u64, &'static str);

impl Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// Seconds, in the largest unit of which there are at least two.
struct Span(u64);

impl Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut units = [(86400, "day"), (3600, "hour"), (60, "minute")].into_iter();
        let (size, name) = units.find(|(size, _)| self.0 >= 2 * size).unwrap_or((1, "second"));
        Count(self.0 / size, name).fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use meshemu_history::Usage;

    use super::*;

    #[test]
    fn only_an_arena_that_stays_too_small_gets_advice() {
        let usage =
            Usage { verdict: Verdict::Emulated, device: Device::Emulating, ..Usage::default() };
        let played = Run { usage, draws: 1, ..Run::default() };
        for (seconds, extra_rounds, is_advised) in
            [(2, 340, false), (3600, 5000, false), (60, 5000, true)]
        {
            let advice = advice(&Run { seconds, extra_rounds, ..played.clone() });
            assert_eq!(advice.is_some_and(|text| text.contains("ARENA_MIB")), is_advised);
        }
    }
}
