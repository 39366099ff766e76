//! `MESHEMU_CUT_PRIMITIVES`: a large call goes to the driver as several draws, with the same picture.

use meshemu_tests::*;

use crate::scene::*;

cases! {
    On::EMULATED => the_setting_decides_how_many_draws_a_call_takes, cut_calls_overflow_in_order;
    On::POLARIS => an_rx_580_cuts_unless_told_not_to;
}

fn the_setting_decides_how_many_draws_a_call_takes() {
    // 101 groups that declare 4 primitives each. Only the GPU knows the indirect draw's size.
    for (setting, expected) in [("off", [1, 1]), ("404", [1, 4]), ("150", [3, 4]), ("1", [16, 4])] {
        drop(below());
        let builder = device(Gpu::builder()).env("MESHEMU_OPTIMIZE", "auto,no-pad-indices");
        let gpu = builder.env("MESHEMU_CUT_PRIMITIVES", setting).build();
        let canvas = gpu.canvas(8, 8);
        let mut scene = Scene::new(&gpu, &canvas);
        scene.defines.push(("OUTPUTS", "4"));
        let draws = [Way::Direct, Way::Indirect].map(|way| {
            scene.check(&[way.draw(1, 101)]);
            std::mem::take(&mut below().indirect_draws)
        });
        assert_eq!(draws, expected, "{setting}");
    }
}

fn cut_calls_overflow_in_order() {
    overflowing(Gpu::builder().env("MESHEMU_CUT_PRIMITIVES", "7"), |gpu| {
        let canvas = gpu.canvas(32, 32);
        let draws = (0..).zip(Way::ALL).map(|(seed, way)| way.draw(seed, MANY));
        Scene::new(gpu, &canvas).check(&draws.collect::<Vec<_>>());
    });
}

fn an_rx_580_cuts_unless_told_not_to() {
    for (setting, expected) in [("auto", 8192), ("off", 0)] {
        let builder = Gpu::builder().env("MESHEMU_LOG", "debug");
        drop(builder.env("MESHEMU_CUT_PRIMITIVES", setting).build());
        let log = layer_log();
        let options = log.lines().rfind(|line| line.contains("planning frames")).expect(&log);
        assert!(options.contains(&format!("cut_primitives: {expected} ")), "{options}");
    }
}
