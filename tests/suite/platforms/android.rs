//! The Android build, with no Android. On x86-64 its C library is close enough to glibc for the
//! layer to run on that, with `android.c` for the rest.

use std::ffi::{CStr, c_char};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, ptr};

use meshemu_manifest::{API_VERSION, LAYER_NAME};
use meshemu_tests::*;
use serde_json::json;

use super::{ON, assert_loaded};
use crate::player::*;

cases! {
    ON => the_library_is_found_by_its_exports_and_draws;
}

const TRIPLE: &str = "x86_64-linux-android";

/// Returns the library, which lies beside the stand-in that it needs.
fn build() -> PathBuf {
    let target = repository().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let folder = target.join(TRIPLE).join("stand-in");
    fs::create_dir_all(&folder).unwrap();
    // The properties are looked up in the loaded library of this name.
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "-Wl,-soname,libc.so", "-o"]).arg(folder.join("liblog.so"));
    succeed(compile.arg(repository().join("tests/suite/platforms/android.c")));
    fs::write(folder.join("libunwind.so"), "INPUT(libgcc_s.so.1)").unwrap();

    let mut cargo = Command::new(repository().join("scripts/cross-cargo"));
    cargo.args([TRIPLE, "build", "--locked", "--package", "meshemu-layer"]);
    succeed(cargo.env("LIBRARY_PATH", &folder).current_dir(repository()));
    let library = scratch().join("libVkLayer_meshemu.so");
    fs::copy(target.join(TRIPLE).join("debug/libVkLayer_meshemu.so"), &library).unwrap();
    fs::copy(folder.join("liblog.so"), scratch().join("libc.so")).unwrap();
    library
}

/// Vulkan's two calls.
fn enumerate<T: Default + Clone>(call: impl Fn(*mut u32, *mut T) -> vk::Result) -> Vec<T> {
    let mut count = 0;
    assert_eq!(call(&mut count, ptr::null_mut()), vk::Result::SUCCESS);
    let mut all = vec![T::default(); count as usize];
    assert_eq!(call(&mut count, all.as_mut_ptr()), vk::Result::SUCCESS);
    all
}

/// Asks what Android's loader asks of a library that it finds.
fn assert_describes_itself(library: &Path) {
    unsafe {
        let _stand_in = libloading::Library::new(library.with_file_name("libc.so")).unwrap();
        let layer = libloading::Library::new(library).unwrap();
        let layers: vk::PFN_vkEnumerateInstanceLayerProperties =
            *layer.get(b"vkEnumerateInstanceLayerProperties").unwrap();
        let device_layers: vk::PFN_vkEnumerateDeviceLayerProperties =
            *layer.get(b"vkEnumerateDeviceLayerProperties").unwrap();
        let extensions: vk::PFN_vkEnumerateInstanceExtensionProperties =
            *layer.get(b"vkEnumerateInstanceExtensionProperties").unwrap();
        let device_extensions: vk::PFN_vkEnumerateDeviceExtensionProperties =
            *layer.get(b"vkEnumerateDeviceExtensionProperties").unwrap();
        let no_gpu = vk::PhysicalDevice::null();

        let [own] = enumerate(|count, out| layers(count, out))[..] else { panic!("not one layer") };
        assert_eq!(own.layer_name_as_c_str().unwrap().to_str(), Ok(LAYER_NAME));
        assert_eq!(vk::api_version_patch(own.spec_version), API_VERSION[2]);
        let of_devices = enumerate(|count, out| device_layers(no_gpu, count, out));
        assert_eq!(format!("{of_devices:?}"), format!("{:?}", [own]));

        let name: *const c_char = own.layer_name.as_ptr();
        let offered = enumerate(|count, out| extensions(name, count, out));
        let offered: Vec<&CStr> =
            offered.iter().flat_map(|e| e.extension_name_as_c_str()).collect();
        assert_eq!(offered, [c"VK_EXT_layer_settings"]);
        assert!(enumerate(|count, out| device_extensions(no_gpu, name, count, out)).is_empty());
        let other = extensions(c"VK_LAYER_other".as_ptr(), &mut 0, ptr::null_mut());
        assert_eq!(other, vk::Result::ERROR_LAYER_NOT_PRESENT);
    }
}

fn the_library_is_found_by_its_exports_and_draws() {
    time_limit(3600);
    let library = build();
    assert_describes_itself(&library);

    // With nothing to negotiate with, Khronos' loader takes the exported functions, as Android's does.
    let layer = json!({
        "name": LAYER_NAME,
        "type": "GLOBAL",
        "library_path": library,
        "api_version": "1.3.0",
        "implementation_version": "1",
        "description": "",
        "functions": { "vkNegotiateLoaderLayerInterfaceVersion": "absent" },
    });
    let manifest = json!({ "file_format_version": "1.1.0", "layer": layer });
    fs::write(scratch().join("layer.json"), manifest.to_string()).unwrap();
    let stats = scratch().join("stats");
    let mut app = Player::new(On::BARE).command("env");
    app.env("VK_LAYER_PATH", scratch()).env("VK_INSTANCE_LAYERS", LAYER_NAME);
    app.env("LD_LIBRARY_PATH", scratch()).env("debug.meshemu.stats", &stats);
    app.env("LD_PRELOAD", "libc.so");
    app.env("debug.meshemu.log", "info").env("debug.meshemu.force", "perhaps");
    let log = draw_with(&mut app).stderr;
    assert_loaded(&log, &library);
    assert!(log.contains("logcat 4 meshemu: meshemu "), "{log}");
    let warns = |line: &str| line.starts_with("logcat 5") && line.contains("debug.meshemu.force");
    assert!(log.lines().any(warns), "{log}");
    assert!(serde_json::from_slice::<Stats>(&fs::read(stats).unwrap()).unwrap().primitives > 0);
}
