//! The driver's own generated commands, among mesh draws.

use super::*;

cases! {
    On::MODERN => classic_draws_between_mesh_draws, dispatches_feed_a_mesh_draw;
}

/// The generated draws must run once, in their place, however often the pass is split.
fn classic_draws_between_mesh_draws() {
    overflowing(builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let layout = gpu.pipeline_layout(&[], Stage::VERTEX, PUSH_BYTES);
        let classic =
            scene.describe(Way::Classic, Stage::ALL).layout(layout, Stage::VERTEX).build();
        let generated = Generated::new(
            gpu,
            shape_of(&classic, Stage::VERTEX | Stage::FRAGMENT, DRAW),
            &[7, 8].map(|s| [s, 6 * 200, 1, 0, 0]),
        );
        let [before, after] = [1, 2].map(|seed| Way::Indirect.draw(seed, MANY));
        gpu.render::<u32>(&canvas, |commands| {
            scene.record(commands, &[before]);
            commands.bind(&classic);
            commands.push(&classic, 0, &[0u32; 5]);
            generated.execute(commands);
            scene.record(commands, &[after]);
        });
        scene.expect(&[before, Way::Classic.draw(7, 200), Way::Classic.draw(8, 200), after]);
    });
}

/// The compute pipeline is bound once, before the layer's own dispatches.
fn dispatches_feed_a_mesh_draw() {
    overflowing(builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let (scene, grid) = (Scene::new(gpu, &canvas), gpu.buffer(&[0u32, 1, 1]));
        let add = "
            layout(set = 0, binding = 0) buffer Grid { uint groups; };
            layout(push_constant) uniform Push { uint term; };
            void main() { atomicAdd(groups, term); }";
        let add = gpu.compute(add, &[gpu.set_for(Stage::COMPUTE, &[Bind::Storage(&grid)])], 4);
        let generated = Generated::new(
            gpu,
            shape_of(&add, Stage::COMPUTE, DISPATCH),
            &[[100, 2, 2, 1, 0], [50, 4, 1, 1, 0]],
        );
        gpu.run(|commands| {
            commands.bind(&add);
            scene.pass(commands, &mixed(1));
            commands.push(&add, 0, &[0u32]);
            generated.execute(commands);
            commands.full_barrier();
            commands.pass(&canvas, || scene.draw_from(commands, Way::Indirect, 3, &grid));
        });
        scene.expect(&[Way::Direct.draw(3, 600)]);
    });
}
