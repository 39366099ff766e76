//! Gathers the settings from the application, the settings file and the environment.

use std::ffi::{OsStr, OsString};
use std::fmt;

use crate::settings::Settings;
use crate::settings_file;
use crate::table::{SETTINGS, Setting};

/// A setting that was ignored, with the reason. It never stops the application.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) String);

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Settings {
    /// `from_application` holds `VK_EXT_layer_settings` values as text, lists joined with commas.
    /// `vk_layer_settings.txt` wins over them, and the environment over both.
    pub fn load(from_application: &[(String, String)]) -> (Self, Vec<Warning>) {
        Self::load_from(from_application, |name| std::env::var_os(name))
    }

    /// [`Self::load`], with `environment` in place of the process's variables.
    pub fn load_from(
        from_application: &[(String, String)],
        environment: impl Fn(&str) -> Option<OsString>,
    ) -> (Self, Vec<Warning>) {
        let mut loaded = Loaded::default();
        for (key, value) in from_application {
            loaded.set_by_key(key, value, "VK_EXT_layer_settings");
        }
        if let Some(path) = settings_file::find(&environment) {
            match settings_file::read(&path) {
                Ok(entries) => {
                    for entry in entries {
                        let place = format!("{path:?}, line {}", entry.line);
                        match entry.value {
                            Some(value) => loaded.set_by_key(&entry.key, &value, &place),
                            None => loaded.warn(format!("{place}: expected NAME = VALUE")),
                        }
                    }
                }
                Err(error) => loaded.warn(format!("cannot read settings from {path:?}: {error}")),
            }
        }
        for setting in SETTINGS {
            let variable = setting.variable();
            if let Some(value) = environment(&variable) {
                loaded.set(setting, &value, &variable);
            }
        }
        (loaded.settings, loaded.warnings)
    }
}

#[derive(Default)]
struct Loaded {
    settings: Settings,
    warnings: Vec<Warning>,
}

impl Loaded {
    fn warn(&mut self, text: String) {
        self.warnings.push(Warning(text));
    }

    fn set_by_key(&mut self, key: &str, value: &str, place: &str) {
        match SETTINGS.iter().find(|setting| setting.key.eq_ignore_ascii_case(key)) {
            Some(setting) => {
                self.set(setting, value.as_ref(), &format!("{place}: {}", setting.key));
            }
            None => {
                let keys: Vec<_> = SETTINGS.iter().map(|setting| setting.key).collect();
                let keys = keys.join(", ");
                self.warn(format!("{place}: ignoring {key:?}, which is none of {keys}"));
            }
        }
    }

    /// An empty value counts as none: Vulkan Configurator writes one for each path left blank.
    fn set(&mut self, setting: &Setting, value: &OsStr, name: &str) {
        if !value.is_empty() && !setting.apply(&mut self.settings, value) {
            self.warn(format!("{name}: ignoring {value:?}; expected {}", setting.accepted()));
        }
    }
}
