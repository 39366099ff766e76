//! The 32-bit layer beside the 64-bit one.

use std::fs;
use std::path::Path;
use std::process::Command;

use meshemu_tests::*;

use super::{ON, assert_draws, assert_loaded, enabled, library, program_of_32_bits};
use crate::packages::{outside_the_checkout, packages, unpack, with_debs};
use crate::player::*;

cases! {
    ON => one_variable_serves_a_32_bit_launcher_and_a_64_bit_game;
}

fn one_variable_serves_a_32_bit_launcher_and_a_64_bit_game() {
    outside_the_checkout(|player| {
        let endings = [".tar.gz", "_amd64.deb", "_i386.deb"];
        let [tarball, debs @ ..] = packages(&["--with-32-bit"], endings);
        let launcher = program_of_32_bits();
        let both_draw = |start: &dyn Fn() -> Command, libraries: [&Path; 2]| {
            assert_draws(start().args(&launcher), libraries[0]);
            assert_loaded(&draw_with(&mut start()).stderr, libraries[1]);
        };
        let both_draw_from = |prefix: &Path, start: &dyn Fn() -> Command| {
            both_draw(start, [&library(prefix, "x86"), &library(prefix, "x86_64")]);
        };

        let (unpacked, prefix) = (player.home.join("unpacked"), player.home.join(".local"));
        let meshemu = unpack(&tarball, &unpacked);
        let run = || {
            let mut run = enabled(player, &meshemu);
            run.env_remove("MESHEMU_ENABLE").args(["run", "--"]);
            run
        };
        let name = "libVkLayer_meshemu.so";
        both_draw(&run, [&unpacked.join("x86").join(name), &unpacked.join(name)]);

        succeed(player.command(&meshemu).arg("install"));
        fs::remove_dir_all(&unpacked).unwrap();
        both_draw_from(&prefix, &|| enabled(player, "env"));
        succeed(player.command(prefix.join("bin/meshemu")).arg("uninstall"));

        let prefix = player.home.join("root/usr");
        with_debs(&debs, &player.home.join("root"), || {
            both_draw_from(&prefix, &|| {
                let mut start = enabled(player, "env");
                start.env("XDG_DATA_DIRS", prefix.join("share"));
                start
            });
        });
    });
}
