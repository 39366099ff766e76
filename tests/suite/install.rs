//! `meshemu install` and `meshemu uninstall`.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use meshemu_manifest::{Activation, LAYER_NAME, Target, write_manifests};
use meshemu_tests::*;

use crate::player::*;

cases! {
    On::HOST | On::MESA_ONLY =>
        the_default_prefix_needs_only_a_variable,
        any_prefix_works_with_run,
        a_tilde_that_the_shell_left_is_the_home_folder,
        uninstall_leaves_what_is_not_ours,
        uninstall_removes_the_cache_and_the_history,
        a_failed_install_can_be_removed,
        the_script_names_an_old_rust_or_a_missing_linker,
        each_architecture_loads_its_own_library,
        a_32_bit_layer_comes_and_goes_with_the_command;
}

fn the_default_prefix_needs_only_a_variable() {
    let player = Player::new(On::BARE);
    let unpacked = player.unpack();
    succeed(player.command(&unpacked).arg("install"));
    fs::remove_dir_all(unpacked.parent().unwrap()).unwrap();

    let off = attempt(player.command(crate::wgpu::client()).arg("unwritten"));
    assert!(off.stderr.contains("has no mesh shaders"), "{}", off.stderr);
    draw_with(player.command("env").env("MESHEMU_ENABLE", "1"));
    draw_with(player.command("env").env("VK_INSTANCE_LAYERS", LAYER_NAME));

    succeed(player.command(player.home.join(".local/bin/meshemu")).arg("uninstall"));
    assert_eq!(contents(&player.home), [""; 0]);
}

fn any_prefix_works_with_run() {
    let player = Player::new(On::BARE);
    succeed(player.command(player.unpack()).args(["install", "--prefix", r#"my "games"\new"#]));
    let meshemu = player.home.join(r#"my "games"\new/bin/meshemu"#);
    player.assert_plays(&meshemu);

    let link = player.home.join("link");
    std::os::unix::fs::symlink(meshemu, &link).unwrap();
    player.assert_plays(&link);
}

fn uninstall_leaves_what_is_not_ours() {
    let player = Player::new(On::BARE);
    let meshemu = player.unpack();
    let prefix = player.home.join(".local");
    fs::create_dir_all(prefix.join("bin")).unwrap();
    succeed(player.command(&meshemu).arg("install"));

    // An upgrade must not write into the library, which a running game has mapped.
    let library = prefix.join("lib/meshemu").join(Target::HOST.architecture);
    let mapped = fs::File::open(library.join("libVkLayer_meshemu.so")).unwrap();
    succeed(player.command(prefix.join("bin/meshemu")).arg("install"));
    assert_eq!(mapped.metadata().unwrap().nlink(), 0);

    fs::write(prefix.join("share/vulkan/theirs"), "").unwrap();
    succeed(player.command(&meshemu).arg("uninstall"));
    assert_eq!(contents(&prefix), ["bin", "share", "share/vulkan", "share/vulkan/theirs"]);
    fail_with("not installed", player.command(&meshemu).arg("uninstall"));
}

fn a_tilde_that_the_shell_left_is_the_home_folder() {
    let player = Player::new(On::BARE);
    let meshemu = player.unpack();
    let before = contents(&player.home);
    succeed(player.command(&meshemu).args(["install", "--prefix=~/x"]));
    assert!(player.home.join("x/bin/meshemu").exists());
    succeed(player.command(&meshemu).args(["uninstall", "--prefix", "~/x"]));
    for typed in ["--prefix=~jo/x", "--prefix=$HOME/x"] {
        let refused = attempt(player.command(&meshemu).args(["install", typed]));
        assert!(refused.stderr.contains("the shell has not expanded it"), "{}", refused.stderr);
    }
    assert_eq!(contents(&player.home), before);
}

fn uninstall_removes_the_cache_and_the_history() {
    let player = Player::new(On::BARE);
    let meshemu = player.unpack();
    succeed(player.command(&meshemu).args(["install", "--prefix", "prefix"]));
    let at_home = |program| {
        let mut command = player.command(program);
        command.env_remove("XDG_STATE_HOME").env_remove("XDG_CACHE_HOME");
        command
    };
    draw_with(at_home(meshemu).args(["run", "--"]));
    let (state, cache) = (player.home.join(".local/state"), player.home.join(".cache/meshemu"));
    assert_eq!(contents(&state).len(), 2);
    assert!(contents(&cache)[0].starts_with("barycentrics-tried-"));
    for name in ["modules/00ff.module", "barycentrics-failed-0123456789abcdef", "tools/theirs"] {
        fs::create_dir_all(cache.join(name).parent().unwrap()).unwrap();
        fs::write(cache.join(name), "").unwrap();
    }
    let installed = player.home.join("prefix/bin/meshemu");
    succeed(at_home(installed).arg("uninstall"));
    assert_eq!(contents(&state), [""; 0]);
    assert_eq!(contents(&cache), ["tools", "tools/theirs"]);
}

fn a_failed_install_can_be_removed() {
    let player = Player::new(On::BARE);
    let meshemu = player.unpack();
    let prefix = player.home.join(".local");
    fs::create_dir(&prefix).unwrap();
    fs::write(prefix.join("share"), "a file in the way").unwrap();
    fail_with(".local/share/vulkan", player.command(&meshemu).arg("install"));
    succeed(player.command(&meshemu).arg("uninstall"));
    assert_eq!(contents(&prefix), ["share"]);
}

fn the_script_names_an_old_rust_or_a_missing_linker() {
    let old = scratch().join("rustc");
    fs::write(&old, "#!/bin/sh\necho 'rustc 1.9.0 (2016-05-18)'").unwrap();
    fs::set_permissions(&old, PermissionsExt::from_mode(0o755)).unwrap();
    let install = || {
        let mut script = std::process::Command::new(repository().join("scripts/install"));
        script
            .arg("--prefix")
            .arg(scratch().join("prefix"))
            .env("CARGO_TARGET_DIR", scratch().join("target"));
        script
    };
    fail_with("rustc 1.9.0 (2016-05-18), which is too old", install().env("RUSTC", old));
    fail_with("It needs a linker", install().env("RUSTFLAGS", "-Clinker=absent"));
    assert!(!scratch().join("target").exists());
}

/// The other architecture's manifests come first in the search, and name a library that this
/// process could not load.
fn each_architecture_loads_its_own_library() {
    for driver in [On::BARE, On::FORCED_BARE] {
        let player = Player::new(driver);
        let (first, second) = (player.home.join(".local/share"), player.home.join("system"));
        for data in [&first, &second] {
            write_manifests(data, &player.home.join("32-bit.so"), Target::X86).unwrap();
        }
        write_manifests(&second, layer_path(), Target::HOST).unwrap();
        for switch in [("MESHEMU_ENABLE", "1"), ("VK_INSTANCE_LAYERS", LAYER_NAME)] {
            let stats = player.home.join("stats.json");
            let mut program = player.command("env");
            program.env("XDG_DATA_DIRS", &second).env("MESHEMU_FORCE", "1");
            draw_with(program.envs([switch]).env("MESHEMU_STATS", &stats));
            fs::remove_file(stats).expect("the layer's statistics");
        }
    }
}

/// The library's content plays no part here: `platforms` loads a real one.
fn a_32_bit_layer_comes_and_goes_with_the_command() {
    let player = Player::new(On::BARE);
    let meshemu = player.unpack();
    let (folder, prefix) = (meshemu.with_file_name("x86"), player.home.join(".local"));
    let of_32_bit = || {
        Vec::from_iter(
            contents(&prefix)
                .into_iter()
                .filter(|name| name.contains("x86/") || name.contains("x86.")),
        )
    };
    let install = || {
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("libVkLayer_meshemu.so"), "32 bits").unwrap();
        succeed(player.command(&meshemu).arg("install"));
        fs::remove_dir_all(&folder).unwrap();
    };
    install();
    let library = "lib/meshemu/x86/libVkLayer_meshemu.so";
    let [explicit, implicit] = ["ex", "im"]
        .map(|kind| format!("share/vulkan/{kind}plicit_layer.d/VkLayer_meshemu.x86.json"));
    succeed(player.command(prefix.join("bin/meshemu")).arg("install"));
    assert_eq!(of_32_bit(), [library, &explicit, &implicit]);
    let manifest = Target::X86.manifest(Activation::Implicit, &prefix.join(library)).unwrap();
    assert_eq!(fs::read_to_string(prefix.join(implicit)).unwrap(), manifest);

    succeed(player.command(&meshemu).arg("install"));
    assert_eq!(of_32_bit(), [""; 0]);
    install();
    succeed(player.command(&meshemu).arg("uninstall"));
    assert!(!prefix.exists(), "{:?}", contents(&prefix));
}
