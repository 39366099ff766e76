//! The benchmark scenes.

use meshemu_scenes::{Field, Fragment, SCENES, Scene, Timers};
use meshemu_tests::*;

cases! {
    On::EMULATED =>
        every_scene_draws_what_classic_draws_do,
        scenes_need_only_vulkan_1_1;
    On::NATIVE => every_native_style_draws_the_scenes_picture;
}

/// In each of the first `styles` of each scene.
fn expect_classic_pictures(gpu: &Gpu, scenes: &[Scene], styles: usize) {
    let field = Field::new(8);
    let world = gpu.world(&field);
    for scene in scenes {
        let scene = &scene.shrunk(8);
        let classic = world.classic(scene).unwrap().picture().unwrap();
        assert_eq!(
            classic.check_coverage(scene.coverage(field.meshlets())),
            Ok(()),
            "{}",
            scene.name
        );
        for style in scene.native_styles().into_iter().take(styles) {
            let frame = world.prepare(scene, Some(style), Fragment::Plain).unwrap();
            let difference = frame.picture().unwrap().difference(&classic);
            assert!(difference.most <= 1, "{} as {style}: {difference:?}", scene.name);
        }
    }
}

fn named<const N: usize>(names: [&str; N]) -> [Scene; N] {
    names.map(|name| *Scene::named(name).unwrap())
}

fn every_scene_draws_what_classic_draws_do() {
    expect_classic_pictures(&Gpu::new(), SCENES, 1);
}

fn scenes_need_only_vulkan_1_1() {
    let gpu = Gpu::builder().api(1).build();
    let scenes = named(["task-passes"]);
    expect_classic_pictures(&gpu, &scenes, 1);
    let field = Field::new(8);
    let world = gpu.world(&field);
    let frames = [world.mesh(&scenes[0]).unwrap(), world.classic(&scenes[0]).unwrap()];
    assert_eq!(Timers::new(&frames, true).unwrap().medians(1).unwrap().len(), 2);
}

fn every_native_style_draws_the_scenes_picture() {
    expect_classic_pictures(&Gpu::new(), &named(["emit-25"]), usize::MAX);
}
