//! Where other layers land beside this one, as docs/debugging.md says, on both loaders.

use std::ffi::CStr;
use std::{env, fs};

use meshemu_manifest::{Activation, LAYER_NAME, Target, write_manifests};
use meshemu_tests::*;

use crate::loader::draw_a_pixel;

cases! {
    On::EMULATED | On::FORCED | On::MESA_ONLY => validation_lands_where_it_is_asked_for, implicit_layers_go_by_their_folders;
    On::BARE | On::MESA_ONLY => the_first_trial_runs_above_a_layer_that_wraps_the_instance;
}

const OURS: &CStr = c"VK_LAYER_MESHEMU_mesh_shader";
const VALIDATION: &CStr = c"VK_LAYER_KHRONOS_validation";

/// The active layers from the application down, which must draw in that order.
fn chain(variables: &[(&str, &str)], named: &[&'static CStr]) -> Vec<String> {
    let unset = [("MESHEMU_ENABLE", ""), ("VK_INSTANCE_LAYERS", "")];
    apart(target(), &[&unset, variables].concat(), || {
        let gpu = named.iter().fold(Gpu::builder(), |builder, name| builder.layer(name)).build();
        draw_a_pixel(&gpu);
        let active = unsafe { gpu.instance.enumerate_device_layer_properties(gpu.physical) };
        let name = |layer: &vk::LayerProperties| {
            layer.layer_name_as_c_str().unwrap().to_string_lossy().into_owned()
        };
        active.unwrap().iter().map(name).collect()
    })
}

fn validation_lands_where_it_is_asked_for() {
    let validation = VALIDATION.to_str().unwrap();
    let (below, above) = ([LAYER_NAME, validation], [validation, LAYER_NAME]);
    let (enable, listed) = (("MESHEMU_ENABLE", "1"), "VK_INSTANCE_LAYERS");
    // Loader 1.3.239 orders that list's layers as it finds them.
    write_manifests(&scratch().join("ours"), layer_path(), Target::HOST).unwrap();
    let folders = [tools().join("share"), scratch().join("ours")];
    let folders = env::join_paths(folders.map(|top| top.join(Activation::Explicit.folder())));
    let search = ("VK_LAYER_PATH", &*folders.unwrap().into_string().unwrap());
    for (variables, named, expected) in [
        (&[enable, (listed, validation)][..], &[][..], below),
        (&[enable], &[VALIDATION, OURS], below),
        (&[], &[OURS, VALIDATION], below),
        (&[], &[VALIDATION, OURS], above),
        (&[(listed, validation)], &[OURS], above),
        (&[(listed, LAYER_NAME)], &[VALIDATION], below),
        (&[(listed, &above.join(":")), search], &[], above),
    ] {
        assert_eq!(chain(variables, named), expected, "{variables:?}, {named:?}");
    }
}

/// Mesa's device selection stands in for an overlay or RenderDoc, which are implicit too.
fn implicit_layers_go_by_their_folders() {
    let (other, manifest) =
        ("VK_LAYER_MESA_device_select", "vulkan/implicit_layer.d/VkLayer_MESA_device_select.json");
    let top = scratch().join("other");
    fs::create_dir_all(top.join(manifest).parent().unwrap()).unwrap();
    let text = fs::read_to_string(old_mesa().join("share").join(manifest)).unwrap();
    let library = "libVkLayer_MESA_device_select.so";
    let path = old_mesa().join("lib").join(library);
    fs::write(top.join(manifest), text.replace(library, path.to_str().unwrap())).unwrap();
    let (system, config) = ("XDG_DATA_DIRS", "XDG_CONFIG_HOME");
    let (top, enable) = (top.to_str().unwrap(), ("MESHEMU_ENABLE", "1"));
    let (below, above) = ([LAYER_NAME, other], [other, LAYER_NAME]);
    for (variables, named, expected) in [
        (&[enable, (system, top)][..], &[][..], below),
        (&[enable, (config, top)], &[], above),
        (&[(system, top)], &[OURS], above),
        (&[(system, top), ("VK_INSTANCE_LAYERS", LAYER_NAME)], &[], above),
    ] {
        assert_eq!(chain(variables, named), expected, "{variables:?}, {named:?}");
    }
}

/// The loader does not know the handle that GFXReconstruct gives the layers above it.
fn the_first_trial_runs_above_a_layer_that_wraps_the_instance() {
    let name = "VK_LAYER_LUNARG_gfxreconstruct";
    let layer = serde_json::json!({
        "name": name, "type": "GLOBAL", "library_path": capture_layer(),
        "api_version": "1.3.239", "implementation_version": "1", "description": "",
    });
    let manifest = serde_json::json!({ "file_format_version": "1.2.0", "layer": layer });
    let path = |file| scratch().join(file).into_os_string().into_string().unwrap();
    fs::write(path("capture.json"), manifest.to_string()).unwrap();
    let variables = [
        ("VK_LAYER_PATH", &*path("capture.json")),
        ("VK_INSTANCE_LAYERS", name),
        ("GFXRECON_CAPTURE_FILE", &path("frames.gfxr")),
        ("GFXRECON_CAPTURE_FILE_TIMESTAMP", "false"),
        ("MESHEMU_CACHE", &path("cache")),
        ("MESHEMU_LOG", "debug"),
    ];
    let log = apart(target(), &variables, || {
        draw_a_pixel(&Gpu::builder().build());
        layer_log()
    });
    assert!(log.contains("pass their trial"), "{log}");
    assert!(fs::metadata(path("frames.gfxr")).unwrap().len() > 0);
}
