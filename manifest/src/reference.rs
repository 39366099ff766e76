//! The manual's settings page.

use crate::settings::names::KEY_PREFIX;
use crate::settings::table::{Kind, SETTINGS, Setting};

/// The text of `docs/settings.md`.
pub fn reference_page() -> String {
    let sections: String = SETTINGS.iter().map(section).collect();
    include_str!("reference.md")
        .replace("{prefix}", KEY_PREFIX)
        .replace("{settings}\n", sections.trim_start())
}

fn section(setting: &Setting) -> String {
    let default = match setting.default {
        "" => "none".to_owned(),
        value => format!("`{value}`"),
    };
    let mut text = format!(
        "\n### `{}`\n\n{}\n\n- Key: `{}`\n- Takes: {}\n- Default: {default}\n",
        setting.variable(),
        setting.description,
        setting.key,
        setting.accepted(),
    );
    if let Kind::OneOf(names) | Kind::AutoOrList(names) = setting.kind {
        text += "\n| Value | Effect |\n|---|---|\n";
        text.extend(names.iter().map(|(name, effect)| format!("| `{name}` | {effect} |\n")));
    }
    text
}
