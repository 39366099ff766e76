//! Which setting a name means, however it is spelt.

use super::table::{SETTINGS, Setting};

/// The layer's name in lower case, without `VK_LAYER_`.
pub(crate) const KEY_PREFIX: &str = "meshemu_mesh_shader";

/// What may stand before a key, as [`letters`]: the longer first.
const PREFIXES: [&str; 2] = ["meshemumeshshader", "meshemu"];

/// How many slips of the finger leave a prefix recognisable.
const SLIPS: usize = 2;

pub(super) enum Meaning {
    /// A setting's key, with the layer's prefix.
    Prefixed(&'static Setting),
    /// A setting's key alone.
    Bare(&'static Setting),
    /// Meant for this layer, but no setting.
    Misspelt,
    Unrelated,
}

pub(super) fn meaning(name: &str) -> Meaning {
    let name = letters(name);
    // Khronos' layers take variables such as `VK_KHRONOS_VALIDATION_KEY`.
    let name = name.strip_prefix("vklayer").or(name.strip_prefix("vk")).unwrap_or(&name);
    let split =
        |setting: &'static Setting| Some((name.strip_suffix(&letters(setting.key))?, setting));
    match SETTINGS.iter().find_map(split) {
        Some(("", setting)) => Meaning::Bare(setting),
        Some((prefix, setting)) if PREFIXES.contains(&prefix) => Meaning::Prefixed(setting),
        Some((prefix, _)) if PREFIXES.iter().any(|ours| is_near(prefix, ours)) => Meaning::Misspelt,
        _ if name.starts_with("meshemu") => Meaning::Misspelt,
        _ => Meaning::Unrelated,
    }
}

/// Case and punctuation tell no two names apart.
fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_near(typed: &str, known: &str) -> bool {
    typed.len() <= known.len() + SLIPS && strsim::osa_distance(typed, known) <= SLIPS
}
