//! The Windows zip under Wine. It needs Debian's wine, wine64 and unzip, and what
//! `scripts/package --windows` needs, so `scripts/test` leaves it out.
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

    // Wine's processes are elevated, so its loader reads only the machine's registry.
    let registered = || succeed(&mut wine(&["reg", "query", r"HKLM\Software\Khronos", "/s"]));
    succeed(&mut wine(&["meshemu.exe", "install", "--all-users"]));
    assert_eq!(registered().matches("VkLayer_meshemu.x86_64.json").count(), 2);

    // The doctor looks at GPUs only after it has loaded the library and negotiated with it.
    let installed = r"C:\Program Files\meshemu\bin\meshemu.exe";
    let printed = attempt(&mut wine(&[installed, "doctor", "--json"])).stdout;
    let report: Value = serde_json::from_str(&printed).expect(&printed);
    assert_eq!(report["gpus"][0]["mesh_shaders"], "emulated", "{report:#}");
    assert_eq!(report["ok"], loader.is_some(), "{report:#}");
    assert_eq!(attempt(&mut wine(&[installed, "run", "cmd", "/c", "exit 42"])).code, Some(42));

    succeed(&mut wine(&["meshemu.exe", "uninstall", "--prefix", r"C:\Program Files\meshemu"]));
    assert!(!registered().contains("meshemu"));
    assert!(!player.home.join("wine/drive_c/Program Files/meshemu").exists());
}
