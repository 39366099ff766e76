//! The aarch64 packages, under qemu-user on that architecture's lavapipe.

use std::fs;
use std::path::Path;

use meshemu_tests::*;

use super::{ON, assert_draws, enabled, foreign_root, library};
use crate::packages::{outside_the_checkout, packages, unpack, with_debs};
use crate::player::*;

cases! {
    ON => the_tarball_and_the_deb_draw;
}

fn the_tarball_and_the_deb_draw() {
    outside_the_checkout(|player| {
        let [tarball, deb] = packages(&["--target", "linux-aarch64"], [".tar.gz", "_arm64.deb"]);
        let emulated = |program: &Path| {
            let mut qemu = enabled(player, "qemu-aarch64");
            qemu.arg("-L").arg(foreign_root("arm64")).arg(program);
            qemu
        };
        let (unpacked, prefix) = (player.home.join("unpacked"), player.home.join(".local"));
        succeed(emulated(&unpack(&tarball, &unpacked)).arg("install"));
        fs::remove_dir_all(unpacked).unwrap();
        assert_draws(&mut emulated(&prefix.join("bin/meshemu")), &library(&prefix, "aarch64"));
        succeed(emulated(&prefix.join("bin/meshemu")).arg("uninstall"));

        let prefix = player.home.join("root/usr");
        with_debs(&[deb], &player.home.join("root"), || {
            let mut meshemu = emulated(&prefix.join("bin/meshemu"));
            meshemu.env("XDG_DATA_DIRS", prefix.join("share"));
            assert_draws(&mut meshemu, &library(&prefix, "aarch64"));
        });
    });
}
