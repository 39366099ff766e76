//! Removes what the layer has written for this user: its cache and the history of runs.
//!
//! Only files that the layer names are removed. A setting may point at a folder that holds other
//! things, and on Windows the usual folder is also the installation's.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use meshemu_manifest::{Settings, Storage, cache};

pub fn remove() -> Result<()> {
    let (usual, chosen) = (Settings::default(), Settings::load(&[]).settings);
    clear("cache", [&chosen.cache, &usual.cache], clear_cache)?;
    clear("history", [&chosen.history, &usual.history], meshemu_history::clear)
}

fn clear(what: &str, places: [&Storage; 2], clear: fn(&Path) -> io::Result<bool>) -> Result<()> {
    for place in places {
        let Some(folder) = place.folder() else { continue };
        if clear(&folder).with_context(|| format!("cannot remove the {what} in {folder:?}"))? {
            println!("Removed the {what} in {}", folder.display());
        }
        if matches!(place, Storage::Usual(_)) {
            fs::remove_dir(folder).ok();
        }
    }
    Ok(())
}

/// Says whether there was anything to remove.
fn clear_cache(folder: &Path) -> io::Result<bool> {
    let modules = folder.join(cache::MODULES);
    let mut files = files_in(folder, |name| {
        [cache::TRIED, cache::FAILED_TRIAL].iter().any(|mark| name.starts_with(mark))
    });
    files.extend(files_in(&modules, |name| {
        let identifier =
            name.strip_suffix(cache::MODULE_SUFFIX).and_then(|stem| stem.strip_suffix('.'));
        identifier.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
    }));
    files.iter().try_for_each(fs::remove_file)?;
    fs::remove_dir(modules).ok();
    Ok(!files.is_empty())
}

fn files_in(folder: &Path, is_ours: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let ours = entries.filter(|entry| entry.file_name().to_str().is_some_and(&is_ours));
    ours.map(|entry| entry.path()).collect()
}
