//! How the text of a value is read. Each reader returns `None` for text that it does not take.

use std::env;
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::{self, PathBuf};

use super::{Base, Choice, Named, Storage};

/// Word processors and chat applications curl the quotes of what is pasted from them.
pub(super) const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

pub(super) const LEVELS: [&str; 6] = ["off", "error", "warn", "info", "debug", "trace"];

/// The crates that a log filter can name. A target takes in all whose names start with it.
const LOG_TARGETS: [&str; 5] =
    ["meshemu_layer", "meshemu_history", "meshemu_runtime", "meshemu_planner", "meshemu_rewrite"];

/// Without the spaces and the pair of quotes around it, which `cmd.exe` and launchers leave in.
pub(super) fn unquoted(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)).unwrap_or(text)
}

/// In lower case, and with one spelling for each of `on`, `off` and `auto`.
fn word(text: &str) -> String {
    let word = unquoted(text).trim().to_ascii_lowercase();
    match word.as_str() {
        "1" | "true" | "yes" | "y" => "on".into(),
        "0" | "false" | "no" | "n" | "none" => "off".into(),
        "default" | "automatic" => "auto".into(),
        _ => word,
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;[]".contains(c) || QUOTES.contains(&c);
    text.split(separates).filter(|item| !item.is_empty())
}

pub(super) fn switch(text: &OsStr) -> Option<bool> {
    match word(text.to_str()?).as_str() {
        "on" => Some(true),
        "off" => Some(false),
        _ => None,
    }
}

pub(super) fn one_of<T: Named>(text: &OsStr) -> Option<T> {
    T::from_name(&word(text.to_str()?))
}

pub(super) fn choice<T: Named>(text: &OsStr) -> Option<Choice<T>> {
    let text = text.to_str()?;
    match word(text).as_str() {
        "auto" | "on" => Some(Choice::Auto),
        "off" => Some(Choice::Only(Vec::new())),
        _ => list(text),
    }
}

/// Names alone are exact. `auto` or a `no-NAME` among them leaves the rest to the layer.
fn list<T: Named>(text: &str) -> Option<Choice<T>> {
    let (mut named, mut is_exact) = (Vec::new(), true);
    for item in items(text).map(|item| word(item).replace('_', "-")) {
        let negated = item.strip_prefix("no-");
        is_exact &= item != "auto" && negated.is_none();
        if item != "auto" {
            named.push((T::from_name(negated.unwrap_or(&item))?, negated.is_none()));
        }
    }
    match (is_exact, named.is_empty()) {
        (true, true) => None,
        (true, false) => Some(Choice::Only(named.into_iter().map(|(item, _)| item).collect())),
        (false, true) => Some(Choice::Auto),
        (false, false) => Some(Choice::AutoExcept(named)),
    }
}

/// `auto` is `None`, and `off` is 0.
pub(super) fn count(text: &OsStr) -> Option<Option<u32>> {
    let text = unquoted(text.to_str()?).trim();
    text.parse().ok().map(Some).or_else(|| match word(text).as_str() {
        "auto" | "on" => Some(None),
        "off" => Some(Some(0)),
        _ => None,
    })
}

pub(super) fn mebibytes(text: &OsStr, range: RangeInclusive<u32>) -> Option<Option<u32>> {
    if word(text.to_str()?) == "auto" {
        return Some(None);
    }
    let text = unquoted(text.to_str()?).to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number = number.trim();
    let scale = match unit.trim() {
        "k" | "kb" | "kib" => 1.0 / 1024.0,
        "" | "m" | "mb" | "mib" => 1.0,
        "g" | "gb" | "gib" => 1024.0,
        _ => return None,
    };
    // Much of the world writes a thousand as 1.000.
    if number.split_once('.').is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3) {
        return None;
    }
    let size = number.parse::<f64>().ok()? * scale;
    Some(size as u32).filter(|whole| f64::from(*whole) == size && range.contains(whole)).map(Some)
}

/// The file or folder that a setting's text names, or `None` if the text says that there is none.
pub(crate) fn typed_path(text: &OsStr) -> Option<PathBuf> {
    let Some(text) = text.to_str().map(unquoted) else { return Some(text.into()) };
    if matches!(word(text).as_str(), "" | "off") {
        return None;
    }
    Some(expand_home(text))
}

/// Replaces a leading `~` by the home folder. Only a shell does that, and then only in some places:
/// not in quotes, nor after the `=` of an option.
pub fn expand_home(text: &str) -> PathBuf {
    let below_home =
        text.strip_prefix('~').filter(|rest| rest.chars().take(1).all(path::is_separator));
    match below_home.zip(env::home_dir()) {
        Some((rest, home)) => home.join(rest.trim_start_matches(path::is_separator)),
        None => text.into(),
    }
}

pub(super) fn path(text: &OsStr) -> Option<Option<PathBuf>> {
    Some(typed_path(text))
}

pub(super) fn is_auto(text: &OsStr) -> bool {
    text.to_str().is_some_and(|text| matches!(word(text).as_str(), "auto" | "on"))
}

pub(super) fn storage(text: &OsStr, usual: Base) -> Option<Storage> {
    Some(if is_auto(text) {
        Storage::Usual(usual)
    } else {
        typed_path(text).map_or(Storage::Off, Storage::In)
    })
}

pub(super) fn doubt_path(text: &OsStr) -> Option<String> {
    let text = unquoted(text.to_str()?);
    let why = if word(text) == "on" {
        "the setting is not a switch"
    } else if text.starts_with(['$', '%']) || text.contains("${") {
        "variables are not expanded"
    } else if text.starts_with(QUOTES) || text.ends_with(QUOTES) {
        "its quote has no partner"
    } else if text.contains(" ;") || text.contains(" //") || text.ends_with([';', ',']) {
        "only # ends a value"
    } else {
        return None;
    };
    Some(format!("taking all of {text:?} as a path: {why}"))
}

/// As `tracing` spells it. That takes any unknown word for a target, so a misspelt level would
/// silence the log.
pub(super) fn filter(text: &OsStr) -> Option<String> {
    let tight = text.to_str()?.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let directive = |item: &str| match item.split_once('=') {
        Some((name, value)) => Some(format!("{}={}", target(name), level(value)?)),
        None => level(item).or_else(|| Some(target(item)).filter(|name| name.contains("meshemu"))),
    };
    let directives = items(&tight).map(directive).collect::<Option<Vec<_>>>()?;
    (!directives.is_empty()).then(|| directives.join(","))
}

fn level(text: &str) -> Option<String> {
    let word = word(text);
    let level = match word.as_str() {
        "err" | "errors" => "error",
        "warning" | "warnings" => "warn",
        "on" | "information" => "info",
        "all" => "trace",
        other => other,
    };
    LEVELS.contains(&level).then(|| level.to_owned())
}

/// The layer's own crate has the name of its library, which the log shows.
fn target(text: &str) -> String {
    let name = text.to_ascii_lowercase().replace('-', "_");
    name.replace("vklayer_meshemu", "meshemu_layer")
}

pub(super) fn doubt_filter(text: &OsStr) -> Option<String> {
    let filter = filter(text)?;
    let named = filter.split(',').filter(|directive| !LEVELS.contains(directive));
    let mut crates = named.filter_map(|directive| directive.split([':', '=']).next());
    let unknown = crates.find(|name| !LOG_TARGETS.iter().any(|known| known.starts_with(name)))?;
    Some(format!(
        "nothing logs as {unknown:?}; the targets are meshemu, {}",
        LOG_TARGETS.join(", ")
    ))
}
