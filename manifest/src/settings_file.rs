//! `vk_layer_settings.txt`, which Vulkan Configurator writes and all layers share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

const FILE_NAME: &str = "vk_layer_settings.txt";

/// The layer's name in lower case, without `VK_LAYER_`.
pub(crate) const KEY_PREFIX: &str = "meshemu_mesh_shader";

/// A line that belongs to this layer.
pub(crate) struct Entry {
    pub line: usize,
    pub key: String,
    /// `None` if the line has no `=`.
    pub value: Option<String>,
}

/// The first file that exists, in the order that Khronos' layers search.
pub(crate) fn find(environment: &impl Fn(&str) -> Option<OsString>) -> Option<PathBuf> {
    let variable = |name: &str| environment(name).filter(|v| !v.is_empty()).map(PathBuf::from);
    let named = variable("VK_LAYER_SETTINGS_PATH")
        .map(|path| if path.is_dir() { path.join(FILE_NAME) } else { path });
    let mut candidates =
        configurator_files(variable).into_iter().chain(named).chain([FILE_NAME.into()]);
    candidates.find(|path| path.is_file())
}

#[cfg(not(windows))]
fn configurator_files(variable: impl Fn(&str) -> Option<PathBuf>) -> Vec<PathBuf> {
    let data = variable("XDG_DATA_HOME").or_else(|| Some(variable("HOME")?.join(".local/share")));
    data.map(|data| data.join("vulkan/settings.d").join(FILE_NAME)).into_iter().collect()
}

#[cfg(windows)]
fn configurator_files(_: impl Fn(&str) -> Option<PathBuf>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for hive in [windows_registry::LOCAL_MACHINE, windows_registry::CURRENT_USER] {
        let Ok(key) = hive.open(r"Software\Khronos\Vulkan\Settings") else { continue };
        let names = key.values().into_iter().flatten().map(|(name, _)| name);
        files.extend(names.filter(|name| key.get_u32(name) == Ok(0)).map(PathBuf::from));
    }
    files
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<Entry>> {
    let text = fs::read_to_string(path)?;
    let lines = text.trim_start_matches('\u{feff}').lines();
    Ok(lines.enumerate().filter_map(|(index, line)| entry(index + 1, line)).collect())
}

fn entry(line: usize, text: &str) -> Option<Entry> {
    let text = text.split_once('#').map_or(text, |(before, _comment)| before);
    let (name, value) = text.split_once('=').map_or((text, None), |(n, v)| (n, Some(v.trim())));
    let (layer, key) = name.trim().split_once('.')?;
    layer.eq_ignore_ascii_case(KEY_PREFIX).then(|| Entry {
        line,
        key: key.to_owned(),
        value: value.map(str::to_owned),
    })
}
