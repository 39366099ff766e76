//! The table of settings.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::values::{
    self, LEVELS, choice, count, filter, mebibytes, one_of, path, storage, switch,
};
use super::{Barycentrics, Base, Named, Optimization, Repair, Settings};

pub struct Setting {
    /// The name in `VK_EXT_layer_settings` and in `vk_layer_settings.txt`.
    pub key: &'static str,
    pub label: &'static str,
    pub description: &'static str,
    /// As a user would write it.
    pub(crate) default: &'static str,
    pub(crate) kind: Kind,
    store: fn(&mut Settings, &OsStr) -> Option<()>,
}

/// Names with their descriptions.
pub(crate) type Names = &'static [(&'static str, &'static str)];

pub(crate) enum Kind {
    Switch,
    AutoOrMebibytes(RangeInclusive<u32>),
    AutoOrCount,
    Filter,
    File,
    Folder,
    AutoOrFolder,
    OneOf(Names),
    AutoOrList(Names),
}

const ARENA_MIB: RangeInclusive<u32> = 1..=1024;

pub const SETTINGS: &[Setting] = &[
    Setting {
        key: "disable",
        label: "Disable",
        description: "Turn the layer off, whatever turned it on.",
        default: "0",
        kind: Kind::Switch,
        store: |to, text| switch(text).map(|value| to.disable = value),
    },
    Setting {
        key: "force",
        label: "Force emulation",
        description: "Emulate mesh shaders even if the driver has its own.",
        default: "0",
        kind: Kind::Switch,
        store: |to, text| switch(text).map(|value| to.force = value),
    },
    Setting {
        key: "arena_mib",
        label: "Arena size",
        description: "The most GPU memory, in MiB, that a queue uses for mesh shader output. It is \
                      allocated as needed. Work that does not fit is drawn in several rounds. \
                      Automatically, it is a tenth of a discrete GPU's memory, from 256 to 512, and \
                      256 on other GPUs.",
        default: "auto",
        kind: Kind::AutoOrMebibytes(ARENA_MIB),
        store: |to, text| mebibytes(text, ARENA_MIB).map(|value| to.arena_mib = value),
    },
    Setting {
        key: "optimize",
        label: "Optimisations",
        description: "Which optimisations to use. None changes the picture.",
        default: "auto",
        kind: Kind::AutoOrList(Optimization::NAMES),
        store: |to, text| choice(text).map(|value| to.optimize = value),
    },
    Setting {
        key: "cut_primitives",
        label: "Primitives a draw",
        description: "Cut large mesh draws into indexed draws of about this many declared primitives, \
                      each of which one compute workgroup prepares. With off, they are as large as \
                      16-bit indices allow. Automatically, the size goes by the GPU.",
        default: "auto",
        kind: Kind::AutoOrCount,
        store: |to, text| count(text).map(|value| to.cut_primitives = value),
    },
    Setting {
        key: "repair",
        label: "Shader repairs",
        description: "Which shader repairs to apply. Automatically, only what the device lacks is \
                      repaired. A repair that is named is forced.",
        default: "auto",
        kind: Kind::AutoOrList(Repair::NAMES),
        store: |to, text| choice(text).map(|value| to.repair = value),
    },
    Setting {
        key: "barycentrics",
        label: "Barycentrics",
        description: "When to emulate fragment shader barycentrics.",
        default: "auto",
        kind: Kind::OneOf(Barycentrics::NAMES),
        store: |to, text| one_of(text).map(|value| to.barycentrics = value),
    },
    Setting {
        key: "cache",
        label: "Cache folder",
        description: "Where to keep up to 256 MiB of mesh pipelines' shaders, for programs that \
                      use module identifiers, and the `barycentrics-*` marks that say how each \
                      driver has done in the trial of barycentrics. Automatically, that is \
                      `~/.cache/meshemu`, or `meshemu` in `XDG_CACHE_HOME` or `%LOCALAPPDATA%`. With \
                      off, such a program must give the code at each launch, and a driver that fails \
                      the trial is still offered barycentrics, but gives no device with them.",
        default: "auto",
        kind: Kind::AutoOrFolder,
        store: |to, text| storage(text, Base::Cache).map(|value| to.cache = value),
    },
    Setting {
        key: "history",
        label: "History folder",
        description: "Where to keep the history of the last ten runs, which `meshemu doctor` \
                      prints. Automatically, that is `~/.local/state/meshemu`, or `meshemu` in \
                      `XDG_STATE_HOME` or `%LOCALAPPDATA%`. With off, none is kept.",
        default: "auto",
        kind: Kind::AutoOrFolder,
        store: |to, text| storage(text, Base::State).map(|value| to.history = value),
    },
    Setting {
        key: "log",
        label: "Log filter",
        description: "How much to log.",
        default: "warn",
        kind: Kind::Filter,
        store: |to, text| filter(text).map(|value| to.log = Some(value)),
    },
    Setting {
        key: "log_file",
        label: "Log file",
        description: "Append the log to this file instead of standard error.",
        default: "",
        kind: Kind::File,
        store: |to, text| path(text).map(|value| to.log_file = value),
    },
    Setting {
        key: "stats",
        label: "Statistics file",
        description: "Write totals of the layer's work to this file, as JSON.",
        default: "",
        kind: Kind::File,
        store: |to, text| path(text).map(|value| to.stats = value),
    },
    Setting {
        key: "dump",
        label: "Shader dump folder",
        description: "Write the original and generated shaders, their interfaces and the reason \
                      for each failure into this folder.",
        default: "",
        kind: Kind::Folder,
        store: |to, text| path(text).map(|value| to.dump = value),
    },
];

impl Setting {
    /// The environment variable.
    pub fn variable(&self) -> String {
        format!("MESHEMU_{}", self.key.to_ascii_uppercase())
    }

    /// The values that the setting takes, in words.
    pub fn accepted(&self) -> String {
        let list = |names: Names| names.iter().map(|name| name.0).collect::<Vec<_>>().join(", ");
        match &self.kind {
            Kind::Switch => "1 or 0 (or true, false, on, off, yes, no)".into(),
            Kind::AutoOrMebibytes(range) => {
                format!(
                    "a whole number from {} to {}, a size such as 128M or 1 GiB, or auto",
                    range.start(),
                    range.end()
                )
            }
            Kind::AutoOrCount => format!("auto, off, or a whole number up to {}", u32::MAX),
            Kind::Filter => format!(
                "a level ({}), or a comma-separated list of TARGET=LEVEL",
                LEVELS.join(", ")
            ),
            Kind::File => "the path of a file".into(),
            Kind::Folder => "the path of a folder".into(),
            Kind::AutoOrFolder => "auto, off, or the path of a folder".into(),
            Kind::OneOf(names) => format!("one of {}", list(names)),
            Kind::AutoOrList(names) => {
                format!(
                    "auto, off, or a comma-separated list of {}; with auto or a no-NAME in the list, \
                     those not named stay automatic",
                    list(names)
                )
            }
        }
    }

    /// Whether the setting is on or off, and so takes no value on a command line.
    pub fn is_switch(&self) -> bool {
        matches!(self.kind, Kind::Switch)
    }

    /// Whether the value names a file or a folder.
    pub fn is_path(&self) -> bool {
        matches!(self.kind, Kind::File | Kind::Folder | Kind::AutoOrFolder)
    }

    /// The file or folder that `text` names as this setting's value, if it names one.
    pub fn path_in(&self, text: &OsStr) -> Option<PathBuf> {
        let is_auto = matches!(self.kind, Kind::AutoOrFolder) && values::is_auto(text);
        values::typed_path(text).filter(|_| self.is_path() && !is_auto)
    }

    /// Stores the value and returns true, or leaves `settings` as it is and returns false.
    pub(crate) fn apply(&self, settings: &mut Settings, text: &OsStr) -> bool {
        (self.store)(settings, text).is_some()
    }

    /// Why a value that [`Self::apply`] takes may not do what was meant.
    pub(crate) fn doubt(&self, text: &OsStr) -> Option<String> {
        match self.kind {
            _ if self.path_in(text).is_some() => values::doubt_path(text),
            Kind::Filter => values::doubt_filter(text),
            _ => None,
        }
    }
}
