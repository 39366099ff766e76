//! The registry values through which the Windows loader finds the manifests.

use anyhow::{Context, Result};
use meshemu_manifest::{Activation, Target};
use windows_registry::{CURRENT_USER, LOCAL_MACHINE};

use crate::layout::Prefix;

fn key_name(activation: Activation) -> &'static str {
    match activation {
        Activation::Implicit => r"Software\Khronos\Vulkan\ImplicitLayers",
        Activation::Explicit => r"Software\Khronos\Vulkan\ExplicitLayers",
    }
}

pub fn add(prefix: &Prefix, all_users: bool) -> Result<()> {
    let hive = if all_users { LOCAL_MACHINE } else { CURRENT_USER };
    for activation in Activation::ALL {
        let (name, manifest) = (key_name(activation), prefix.manifest(activation, Target::HOST));
        hive.create(name)
            .and_then(|key| key.set_u32(manifest.to_string_lossy(), 0))
            .with_context(|| format!("cannot write to the registry key {name}"))?;
    }
    Ok(())
}

pub fn remove(prefix: &Prefix) -> Result<()> {
    for hive in [CURRENT_USER, LOCAL_MACHINE] {
        for activation in Activation::ALL {
            let (name, manifest) =
                (key_name(activation), prefix.manifest(activation, Target::HOST));
            let value = manifest.to_string_lossy();
            if hive.open(name).and_then(|key| key.get_u32(&value)).is_ok() {
                hive.create(name).and_then(|key| key.remove_value(&value)).with_context(|| {
                    format!("cannot change the registry key {name}; run this as administrator")
                })?;
            }
        }
    }
    Ok(())
}
