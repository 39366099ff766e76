//! The manifests that tell the Vulkan loader and Vulkan Configurator about the layer.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::{Value, json};

use crate::settings::table::{Kind, SETTINGS, Setting};
use crate::{API_VERSION, DISABLE_VARIABLE, ENABLE_VARIABLE, LAYER_DESCRIPTION, LAYER_NAME};

/// Both kinds are installed, under one layer name: loader 1.3.239 ignores `VK_INSTANCE_LAYERS`
/// for a layer that is only implicit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// Turned on by [`ENABLE_VARIABLE`].
    Implicit,
    /// Turned on by name.
    Explicit,
}

impl Activation {
    pub const ALL: [Self; 2] = [Self::Implicit, Self::Explicit];

    /// Where the loader looks, below an XDG data directory.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Implicit => "vulkan/implicit_layer.d",
            Self::Explicit => "vulkan/explicit_layer.d",
        }
    }
}

/// What a library was built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target<'a> {
    /// As Rust names it: `x86_64`, `x86`, `aarch64`.
    pub architecture: &'a str,
    pub pointer_bits: u32,
}

impl Target<'static> {
    pub const HOST: Self = Self { architecture: std::env::consts::ARCH, pointer_bits: usize::BITS };
    pub const X86: Self = Self { architecture: "x86", pointer_bits: 32 };
}

impl Target<'_> {
    /// Each architecture has its own, so that they can be installed side by side.
    pub fn manifest_name(&self) -> String {
        format!("VkLayer_meshemu.{}.json", self.architecture)
    }

    /// A relative `library` is relative to the manifest, and must contain a separator.
    pub fn manifest(&self, activation: Activation, library: &Path) -> io::Result<String> {
        let library = library.to_str().ok_or_else(|| {
            io::Error::other(format!("a manifest cannot hold {library:?}, which is not Unicode"))
        })?;
        let mut layer = json!({
            "name": LAYER_NAME,
            "type": "GLOBAL",
            "library_path": library,
            "library_arch": self.pointer_bits.to_string(),
            "api_version": API_VERSION.map(|part| part.to_string()).join("."),
            "implementation_version": "1",
            "description": LAYER_DESCRIPTION,
            "platforms": ["LINUX", "WINDOWS"],
            "features": { "settings": SETTINGS.iter().map(describe).collect::<Vec<_>>() },
        });
        // There is no `device_extensions`: the loader would add them to every GPU.
        match activation {
            Activation::Implicit => {
                layer["enable_environment"] = json!({ ENABLE_VARIABLE: "1" });
                layer["disable_environment"] = json!({ DISABLE_VARIABLE: "1" });
            }
            // An implicit layer's extensions are shown to every application, and loaders older than
            // this extension then fail the applications that enable it.
            Activation::Explicit => {
                layer["instance_extensions"] =
                    json!([{ "name": "VK_EXT_layer_settings", "spec_version": "2" }]);
            }
        }
        Ok(format!("{:#}\n", json!({ "file_format_version": "1.2.1", "layer": layer })))
    }
}

/// Writes the implicit and the explicit manifest of `library` below the XDG data directory
/// `data`, and returns their paths.
pub fn write_manifests(data: &Path, library: &Path, target: Target) -> io::Result<Vec<PathBuf>> {
    let write = |activation: Activation| {
        let manifest = target.manifest(activation, library)?;
        let folder = data.join(activation.folder());
        fs::create_dir_all(&folder)?;
        let path = folder.join(target.manifest_name());
        fs::write(&path, manifest)?;
        Ok(path)
    };
    Activation::ALL.into_iter().map(write).collect()
}

fn describe(setting: &Setting) -> Value {
    let mut entry = json!({
        "key": setting.key,
        "env": setting.variable(),
        "label": setting.label,
        "description": setting.description,
        "default": setting.default,
    });
    entry["type"] = json!(match &setting.kind {
        Kind::Switch => {
            entry["default"] = json!(setting.default == "1");
            "BOOL"
        }
        // A number, a folder or a list of flags could not say `auto`.
        Kind::Filter
        | Kind::AutoOrList(_)
        | Kind::AutoOrCount
        | Kind::AutoOrMebibytes(_)
        | Kind::AutoOrFolder => {
            entry["description"] =
                json!(format!("{} Takes {}.", setting.description, setting.accepted()));
            "STRING"
        }
        Kind::File => "SAVE_FILE",
        Kind::Folder => "SAVE_FOLDER",
        Kind::OneOf(names) => {
            let flag = |&(key, text)| json!({ "key": key, "label": key, "description": text });
            entry["flags"] = names.iter().map::<Value, _>(flag).collect();
            "ENUM"
        }
    });
    entry
}
