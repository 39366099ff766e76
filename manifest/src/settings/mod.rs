//! The settings as the layer uses them.

mod file;
mod load;
pub(crate) mod names;
mod storage;
pub(crate) mod table;
pub(crate) mod values;

use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, fmt};

pub use storage::{Base, Storage};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub disable: bool,
    pub force: bool,
    /// From 1 to 1024. `None` leaves it to the layer.
    pub arena_mib: Option<u32>,
    /// A `tracing` filter.
    pub log: Option<String>,
    pub log_file: Option<PathBuf>,
    pub stats: Option<PathBuf>,
    pub dump: Option<PathBuf>,
    pub cache: Storage,
    pub history: Storage,
    pub optimize: Choice<Optimization>,
    /// 0 stands for as many as can be, and `None` leaves it to the layer.
    pub cut_primitives: Option<u32>,
    pub repair: Choice<Repair>,
    pub barycentrics: Barycentrics,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            disable: false,
            force: false,
            arena_mib: None,
            log: None,
            log_file: None,
            stats: None,
            dump: None,
            cache: Storage::Usual(Base::Cache),
            history: Storage::Usual(Base::State),
            optimize: Choice::Auto,
            cut_primitives: None,
            repair: Choice::Auto,
            barycentrics: Barycentrics::Auto,
        }
    }
}

/// A setting that the application passes through `VK_EXT_layer_settings`.
pub struct LayerSetting {
    pub key: String,
    /// Its values as the environment would spell them, joined with commas.
    pub value: String,
}

/// The settings that apply, and a warning for each value that was ignored or is in doubt.
#[derive(Debug, Default, PartialEq)]
pub struct Loaded {
    pub settings: Settings,
    pub warnings: Vec<Warning>,
}

impl Settings {
    /// `vk_layer_settings.txt` wins over the application's settings, and the environment over both.
    pub fn load(from_application: &[LayerSetting]) -> Loaded {
        Self::load_from(from_application, env::vars_os())
    }

    /// [`Self::load`], with `environment` in place of the process's variables. Of two with one
    /// name, the later counts.
    pub fn load_from(
        from_application: &[LayerSetting],
        environment: impl IntoIterator<Item = (OsString, OsString)>,
    ) -> Loaded {
        load::gather(from_application, &environment.into_iter().collect())
    }
}

/// A setting that was ignored or may be misread, with the reason. It never stops the application.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(String);

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Which of several things to use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice<T> {
    Auto,
    /// The layer decides on all but these, which are on or off. Of two for one item, the later counts.
    AutoExcept(Vec<(T, bool)>),
    /// `off` is the empty list.
    Only(Vec<T>),
}

impl<T: PartialEq> Choice<T> {
    /// Whether the user has turned `item` on or off, if either.
    pub fn forced(&self, item: T) -> Option<bool> {
        match self {
            Self::Auto => None,
            Self::AutoExcept(items) => items.iter().rfind(|one| one.0 == item).map(|one| one.1),
            Self::Only(items) => Some(items.contains(&item)),
        }
    }

    /// Whether to use `item`, given what the layer would decide by itself.
    pub fn selects(&self, item: T, automatically: bool) -> bool {
        self.forced(item).unwrap_or(automatically)
    }
}

/// A value that users choose by name.
pub trait Named: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    /// The name and the description of each of [`Self::ALL`], in the same order.
    const NAMES: &'static [(&'static str, &'static str)];

    fn name(self) -> &'static str {
        let found = Self::ALL.iter().zip(Self::NAMES).find(|(value, _)| **value == self);
        found.map_or("", |(_, (name, _))| name)
    }

    fn from_name(name: &str) -> Option<Self> {
        let found = Self::NAMES.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|index| Self::ALL[index])
    }
}

macro_rules! named {
    ($type:ident { $($variant:ident = $name:literal: $description:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $type {
            $(#[doc = $description] $variant,)*
        }

        impl Named for $type {
            const ALL: &'static [Self] = &[$(Self::$variant),*];
            const NAMES: &'static [(&'static str, &'static str)] = &[$(($name, $description)),*];
        }
    };
}

named!(Optimization {
    MoveVertexWork = "move-vertex-work":
        "Compute vertices in the vertex shader, where that is proven to give the same result.",
    Cull = "cull": "Drop triangles that cannot be seen before they are drawn. Automatically, only while most triangles turn out to go.",
    JoinPasses = "join-passes":
        "Run the task and mesh shaders of several render passes together, where no result can change.",
    AddressDynamicBuffers = "address-dynamic-buffers":
        "Read dynamic buffers by address in task and mesh shaders, so that draws with different offsets run together.",
    CacheSecondaries = "cache-secondaries":
        "Record a pass of unchanged secondary command buffers once, for all the primaries that execute it.",
});

named!(Repair {
    ClipCullStrip = "clip-cull-strip":
        "Remove clip and cull distances from shaders. Nothing is clipped by them.",
    ClipCullEmulate = "clip-cull-emulate":
        "Apply clip and cull distances in the fragment shader.",
    DeferGeometryEmits = "defer-geometry-emits":
        "Move a geometry shader's emits after its memory writes. Never chosen automatically.",
    WidenFloat16 = "widen-float16":
        "Offer shaderFloat16, and compute with 32-bit floats where shaders ask for 16-bit ones.",
});

named!(Barycentrics {
    Auto = "auto": "Emulate them where the layer emulates mesh shaders and the driver has none.",
    On = "on": "Emulate them even if the driver has its own.",
    General = "general": "As with on, but never by an extension of AMD or NVIDIA.",
    Off = "off": "Never emulate them.",
});
