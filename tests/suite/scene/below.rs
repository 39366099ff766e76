//! Puts the layer of `tests/below` between meshemu and validation.

use std::sync::{LazyLock, Mutex, MutexGuard};
use std::{env, fs, path::Path};

use meshemu_test_below::ADDED;
pub use meshemu_test_below::{Control, Disguise};
use meshemu_tests::set_env;

const NAME: &str = "VK_LAYER_MESHEMU_test_below";

/// Cargo builds the library beside this program, which depends on it.
fn install() -> &'static Mutex<Control> {
    let path = env::current_exe().unwrap().with_file_name("libmeshemu_test_below.so");
    let added =
        ADDED.map(|name| serde_json::json!({"name": name.to_str().unwrap(), "spec_version": "1"}));
    let manifest = serde_json::json!({
        "file_format_version": "1.1.0",
        "layer": {
            "name": NAME,
            "type": "GLOBAL",
            "library_path": path,
            "api_version": "1.4.341",
            "implementation_version": "1",
            "description": "Faults for tests",
            "device_extensions": added,
            "functions": {
                "vkGetInstanceProcAddr": "meshemu_test_get_instance_proc_addr",
                "vkGetDeviceProcAddr": "meshemu_test_get_device_proc_addr",
            },
        },
    });
    // The loader orders these layers as it finds them, so the name sorts before validation's.
    let file = "vulkan/explicit_layer.d/Below.json";
    fs::write(Path::new(&env::var("XDG_DATA_HOME").unwrap()).join(file), manifest.to_string())
        .unwrap();
    let others = env::var("VK_INSTANCE_LAYERS").map(|others| format!(":{others}"));
    set_env("VK_INSTANCE_LAYERS", format!("{NAME}{}", others.unwrap_or_default()));
    // SAFETY: the symbol has this type, and the library is never unloaded.
    unsafe {
        let library = Box::leak(Box::new(libloading::Library::new(path).unwrap()));
        *library.get::<&Mutex<Control>>(b"MESHEMU_TEST_CONTROL").unwrap()
    }
}

/// The layer's controls. The first call turns it on for the instances that follow.
pub fn below() -> MutexGuard<'static, Control> {
    static CONTROL: LazyLock<&Mutex<Control>> = LazyLock::new(install);
    CONTROL.lock().unwrap()
}
