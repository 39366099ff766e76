//! The memory that the layer takes follows real work, and stays within its setting.

use meshemu_tests::*;

use crate::scene::*;

cases! {
    On::EMULATED =>
        one_draw_of_a_million_at_most,
        a_hundred_draws_of_many_at_most,
        live_buffers_of_known_size_share_the_cap,
        live_buffers_of_unknown_size_share_the_cap;
}

const MIB: u64 = 1 << 20;

/// Commands with this `maxDrawCount` and a count of 1 take one pass and a small arena.
fn counted(commands: u32, most: u32) {
    drop(below());
    let gpu = device(Gpu::builder()).env("MESHEMU_ARENA_MIB", "256").stats().build();
    let canvas = gpu.canvas(SIDE, SIDE);
    let scene = Scene::new(&gpu, &canvas);
    let (arguments, count) = (gpu.buffer(&vec![[3u32, 1, 1]; most as usize]), gpu.buffer(&[1u32]));
    let draws: Vec<_> = (0..commands).map(|seed| Way::Counted.draw(seed, 3)).collect();
    // The second frame has whatever arena the first asked for.
    for _ in 0..2 {
        below().passes = Some(Vec::new());
        gpu.render::<u32>(&canvas, |commands| {
            for draw in &draws {
                commands.bind(scene.pipeline(draw.way));
                scene.push(commands, draw.seed, draw.groups);
                commands.draw_mesh_indirect_count((&arguments, 0), (&count, 0), most, 12);
            }
        });
        scene.expect(&draws);
        assert_eq!(below().passes.take().unwrap().len(), 1, "the pass was split");
    }
    let stats = gpu.finish().unwrap();
    assert!(stats.peak_arena_bytes < 32 * MIB && stats.rounds == 2, "{stats:?}");
}

fn one_draw_of_a_million_at_most() {
    counted(1, 1_000_000);
}

fn a_hundred_draws_of_many_at_most() {
    counted(100, 65_536);
}

/// Hundreds of buffers stay alive, of which a few need more and more, and at last more than the cap.
fn share_the_cap(way: Way) {
    const CAP: u64 = 24;
    /// Tables and counters, in a block of 4 MiB for each kind of memory, and what aligning wastes.
    const BESIDE: u64 = 10;
    drop(below());
    let gpu = device(Gpu::builder()).env("MESHEMU_ARENA_MIB", CAP.to_string()).stats().build();
    let canvas = gpu.canvas(SIDE, SIDE);
    let scene = Scene::new(&gpu, &canvas);
    let own = below().peak_memory;
    let record = |groups| gpu.record(|commands| scene.pass(commands, &[way.draw(groups, groups)]));
    let check = |&(groups, buffer): &(u32, vk::CommandBuffer)| {
        gpu.submit(&[buffer]);
        scene.expect(&[way.draw(groups, groups)]);
    };
    let mut recorded = Vec::new();
    for groups in [100, 500, 1000, 2500, 4000] {
        recorded.push((groups, record(groups)));
        check(recorded.last().unwrap());
        (0..60).for_each(|_| _ = record(10));
    }
    recorded.iter().rev().for_each(check);
    let (stats, peak) = (gpu.finish().unwrap(), below().peak_memory - own);
    assert!(overflowed(&stats), "the cap was not reached: {stats:?}");
    assert!((CAP / 2 * MIB..=(CAP + BESIDE) * MIB).contains(&peak), "{} KiB", peak >> 10);
}

fn live_buffers_of_known_size_share_the_cap() {
    share_the_cap(Way::Direct);
}

fn live_buffers_of_unknown_size_share_the_cap() {
    share_the_cap(Way::Indirect);
}
