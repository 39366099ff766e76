//! The Windows zip under Wine. `scripts/test-platforms windows` installs what it needs, and runs it.
//!
//! Wine's own vulkan-1.dll loads no layers. `MESHEMU_TEST_WINDOWS_LOADER` may name a copy of
//! Khronos' loader for Windows, and the layer then draws too.

use std::{env, fs};

use meshemu_tests::*;
use serde_json::Value;

use crate::packages::package;
use crate::player::*;

cases! {
    On::HOST | On::MESA_ONLY | On::SLOW => the_zip_loads_and_installs_under_wine;
}

/// Rust's standard library imports this function, which Wine 8.0 lacks.
const BCRYPTPRIMITIVES: &str = "
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T size) { return RtlGenRandom(to, size); }";

/// Does what the loader does for an instance that is destroyed, and fails if the library has gone.
const LOAD_AND_FREE: &str = r#"
#include <windows.h>
int main(void) {
    struct { int kind; void *next; unsigned version; void *functions[3]; } wanted = {1, 0, 2};
    HMODULE layer = LoadLibraryA("VkLayer_meshemu.dll");
    if (((int (*)(void *))GetProcAddress(layer, "vkNegotiateLoaderLayerInterfaceVersion"))(&wanted))
        return 2;
    FreeLibrary(layer);
    return !GetModuleHandleA("VkLayer_meshemu.dll");
}"#;

fn the_zip_loads_and_installs_under_wine() {
    time_limit(3600);
    let zip = package(&["--windows"], ".zip");
    let player = Player::new(On::BARE);
    let loader = env::var_os("MESHEMU_TEST_WINDOWS_LOADER");
    let wine = |arguments: &[&str]| {
        let mut wine = player.command("xvfb-run");
        wine.args([
            "--auto-servernum",
            "sh",
            "-c",
            r#"wine "$@"; s=$?; wineserver -k; exit $s"#,
            "sh",
        ]);
        wine.env("WINEPREFIX", player.home.join("wine")).env("WINEDEBUG", "-all");
        let vulkan = if loader.is_some() { "n" } else { "b" };
        let overrides = format!("mscoree,mshtml,winemenubuilder.exe=;vulkan-1={vulkan}");
        wine.env("WINEDLLOVERRIDES", overrides).args(arguments);
        wine
    };
    succeed(&mut wine(&["wineboot", "--init"]));
    let system = player.home.join("wine/drive_c/windows/system32");
    fs::write(player.home.join("random.c"), BCRYPTPRIMITIVES).unwrap();
    let mut compile = player.command("x86_64-w64-mingw32-gcc");
    succeed(compile.args(["-shared", "random.c", "-o"]).arg(system.join("bcryptprimitives.dll")));
    if let Some(loader) = &loader {
        fs::copy(loader, system.join("vulkan-1.dll")).unwrap();
    }
    succeed(player.command("unzip").arg(zip));

    fs::write(player.home.join("free.c"), LOAD_AND_FREE).unwrap();
    succeed(player.command("x86_64-w64-mingw32-gcc").args(["free.c", "-o", "free.exe"]));
    succeed(&mut wine(&["free.exe"]));

    // Wine's processes are elevated, so its loader reads only the machine's registry.
    let registered = || succeed(&mut wine(&["reg", "query", r"HKLM\Software\Khronos", "/s"]));
    succeed(&mut wine(&["meshemu.exe", "install", "--all-users"]));
    assert_eq!(registered().matches("VkLayer_meshemu.x86_64.json").count(), 2);

    // The doctor looks at GPUs only after it has loaded the library and negotiated with it.
    let installed = r"C:\Program Files\meshemu\bin\meshemu.exe";
    let printed = attempt(&mut wine(&[installed, "doctor", "--json", "--log", "info"])).stdout;
    let report: Value = serde_json::from_str(&printed).expect(&printed);
    assert_eq!(report["gpus"][0]["mesh_shaders"], "emulated", "{report:#}");
    assert_eq!(report["ok"], loader.is_some(), "{report:#}");
    let library = r"C:\Program Files\meshemu\lib\meshemu\x86_64\VkLayer_meshemu.dll";
    let names_it = |line: &Value| line.as_str().unwrap().ends_with(&format!("from {library:?}"));
    assert_eq!(
        report["log"].as_array().unwrap().iter().any(names_it),
        loader.is_some(),
        "{report:#}"
    );
    assert_eq!(attempt(&mut wine(&[installed, "run", "cmd", "/c", "exit 42"])).code, Some(42));

    succeed(&mut wine(&["meshemu.exe", "uninstall", "--prefix", r"C:\Program Files\meshemu"]));
    assert!(!registered().contains("meshemu"));
    assert!(!player.home.join("wine/drive_c/Program Files/meshemu").exists());
}
