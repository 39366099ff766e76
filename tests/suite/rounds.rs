//! Work that does not fit the arena is drawn in rounds: all of it, once, and in order.

use meshemu_tests::*;

use crate::scene::*;

cases! {
    On::ALL =>
        known_counts_need_no_readback,
        unknown_counts_are_read_back,
        every_way_in_one_pass,
        thousands_of_single_draws,
        thousands_of_counted_draws,
        thousands_of_task_draws,
        large_payloads_run_in_windows,
        payloads_and_slots_overflow_together,
        one_task_group_emits_more_than_fits,
        empty_draws_between_full_ones,
        a_sudden_jump_loses_nothing,
        an_indirect_fan_out_repeats_exactly,
        each_workgroup_runs_once;
    On::LAYER => a_loose_bound_costs_no_more_than_none, huge_draw_counts, the_arena_grows_on_demand, every_size_around_a_full_window;
    On::LAYER | On::SLOW_ON_CPU => the_most_workgroups, the_most_workgroups_from_tasks, the_most_task_groups;
    On::SWIFTSHADER =>
        known_counts_need_no_readback,
        payloads_and_slots_overflow_together,
        one_task_group_emits_more_than_fits;
}

/// Checks each draw in a pass of its own.
fn apiece(defines: &[(&'static str, &'static str)], draws: &[Draw]) -> Option<Stats> {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let mut scene = Scene::new(gpu, &canvas);
        scene.defines.extend(defines);
        draws.iter().for_each(|&draw| scene.check(&[draw]));
    })
}

fn known_counts_need_no_readback() {
    let draws = [Way::Direct.draw(1, 1500), Way::BoundedTask.draw(2, 101)];
    let Some(stats) = apiece(&[], &draws) else { return };
    assert_eq!((stats.readbacks, stats.mesh_groups, stats.primitives), (0, 1601, 3202));
}

/// A count that is clamped to the device's limit says next to nothing of how many groups there are.
fn a_loose_bound_costs_no_more_than_none() {
    let stats = |count: &str| {
        apart(target(), &[], || {
            let gpu = Gpu::builder().stats().build();
            let (canvas, words) = (gpu.canvas(40, 100), gpu.buffer(&[2u32; 2000]));
            let task = format!(
                "layout(local_size_x = 1) in; taskPayloadSharedEXT uint first;
                layout(binding = 0) readonly buffer In {{ uint words[]; }};
                void main() {{
                    uint n = words[gl_WorkGroupID.x];
                    first = 2 * gl_WorkGroupID.x;
                    EmitMeshTasksEXT({count}, 1, 1);
                }}"
            );
            let cell = "first + gl_WorkGroupID.x";
            let mesh = cell_mesh("taskPayloadSharedEXT uint first;", cell, &format!("{cell} + 1"));
            let set = gpu.set(&[Bind::Storage(&words)]);
            let builder = gpu.pipeline(&canvas).task(task).mesh(mesh).fragment(COLOR_FRAGMENT);
            let pipeline = builder.set(set).build();
            gpu.render_mesh(&canvas, &pipeline, [2000, 1, 1]).expect_cells(|cell| cell + 1);
            let stats = gpu.finish().unwrap();
            (stats.batches, stats.rounds, stats.peak_arena_bytes)
        })
    };
    let unbounded = stats("n");
    assert_eq!((unbounded.0, unbounded.1), (1, 1));
    assert_eq!([stats("min(n, 65535)"), stats("min(n, 1024)")], [unbounded; 2]);
}

fn unknown_counts_are_read_back() {
    let ways = [Way::Indirect, Way::Counted, Way::UnboundedTask, Way::IndirectTask];
    let Some(stats) = apiece(&[], &ways.map(|way| way.draw(way as u32, 1000))) else { return };
    assert!(stats.readbacks >= 4, "{stats:?}");
    assert_eq!((stats.task_groups, stats.mesh_groups), (2 * 1000u64.div_ceil(FAN.into()), 4000));
}

fn every_way_in_one_pass() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(32, 32);
        let sizes = [MANY, 3, 77].into_iter().cycle();
        let draws = (0..21).zip(Way::ALL.iter().cycle()).zip(sizes);
        let draws: Vec<_> = draws.map(|((seed, way), groups)| way.draw(seed, groups)).collect();
        Scene::new(gpu, &canvas).check(&draws);
    });
}

/// Past 1,024 commands `alloc` has several workgroups, and a dispatch for each of its steps.
fn thousands_of_commands(ways: [Way; 2]) {
    let groups = |seed| if seed % 400 == 7 { 500 } else { seed % 3 };
    let draws: Vec<_> =
        (0..1300).map(|seed| ways[seed as usize % 2].draw(seed, groups(seed))).collect();
    let stats =
        overflowing(Gpu::builder(), |gpu| Scene::new(gpu, &gpu.canvas(SIDE, SIDE)).check(&draws));
    let Some(stats) = stats else { return };
    assert!(stats.dispatches >= 7 * stats.rounds, "{stats:?}");
}

fn thousands_of_single_draws() {
    thousands_of_commands([Way::Indirect, Way::Direct]);
}

fn thousands_of_counted_draws() {
    thousands_of_commands([Way::Counted, Way::Indirect]);
}

fn thousands_of_task_draws() {
    thousands_of_commands([Way::IndirectTask, Way::UnboundedTask]);
}

/// 150 payloads of 16 KiB overflow the arena, although the mesh groups are tiny.
fn large_payloads_run_in_windows() {
    let ways = [Way::BoundedTask, Way::UnboundedTask, Way::IndirectTask];
    let draws = ways.map(|way| way.draw(way as u32, 150 * FAN));
    apiece(&[("PAYLOAD", "4096"), ("OUTPUTS", "4")], &draws);
}

fn payloads_and_slots_overflow_together() {
    apiece(&[("PAYLOAD", "4096")], &[Way::IndirectTask.draw(1, 70 * FAN)]);
}

fn one_task_group_emits_more_than_fits() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let pipeline = scene.pipeline(Way::UnboundedTask);
        gpu.render::<u32>(&canvas, |commands| {
            commands.bind(pipeline);
            commands.push(pipeline, 0, &[5u32, 2500, 1000, 0, 1]);
            commands.draw_mesh(3, 1, 1);
        });
        scene.expect(&[Way::Direct.draw(5, 2500)]);
    });
}

fn empty_draws_between_full_ones() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let empty = Way::ALL.map(|way| way.draw(0, 0));
        scene.check(&[&empty[..], &mixed(1), &empty, &mixed(2), &empty].concat());
        scene.check(&empty);
    });
}

/// The spans of 2^18 draws would not fit the arena, whether or not the count reaches them.
fn huge_draw_counts() {
    const MOST: u32 = 1 << 18;
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        // Only every 512th draw has a workgroup, whose number is 1/512 of its DrawIndex.
        let arguments: Vec<_> = (0..MOST).map(|n| [u32::from(n % 512 == 0), 1, 1]).collect();
        let (arguments, count) = (gpu.buffer(&arguments), gpu.buffer(&[0u32]));
        let pipeline = scene.describe(Way::Direct, vk::ShaderStageFlags::FRAGMENT);
        let (_, mesh) = scene.shaders(Way::Direct).remove(0);
        let pipeline = pipeline.mesh(mesh.define("DRAW_STEP", 512)).build();
        let buffer = gpu.record(|commands| {
            commands.full_barrier();
            commands.pass(&canvas, || {
                commands.bind(&pipeline);
                commands.push(&pipeline, 0, &[3u32, 0, 0, 1, 1]);
                commands.draw_mesh_indirect_count((&arguments, 0), (&count, 0), MOST, 12);
            });
        });
        for draws in [0, 1, 100_000, MOST, u32::MAX] {
            count.write(0, &[draws]);
            gpu.submit(&[buffer]);
            scene.expect(&[Way::Direct.draw(3, draws.min(MOST).div_ceil(512))]);
        }
    });
}

/// Submits one recording of an indirect draw for each size, and checks every frame.
fn frames(gpu: &Gpu, way: Way, sizes: impl IntoIterator<Item = u32>) {
    let canvas = gpu.canvas(SIDE, SIDE);
    let scene = Scene::new(gpu, &canvas);
    let arguments = gpu.buffer(&[0u32, 1, 1]);
    let buffer = gpu.record(|commands| {
        commands.full_barrier();
        commands.pass(&canvas, || scene.draw_from(commands, way, 4, &arguments));
    });
    for size in sizes {
        arguments.write(0, &[size]);
        gpu.submit(&[buffer]);
        scene.expect(&[way.draw(4, if way.has_task() { size * FAN } else { size })]);
    }
}

fn a_sudden_jump_loses_nothing() {
    let sizes = [10, 10, 10, 3000, 10, 10];
    overflowing(Gpu::builder(), |gpu| frames(gpu, Way::Indirect, sizes));
    let gpu = device(Gpu::builder()).env("MESHEMU_ARENA_MIB", "256").build();
    frames(&gpu, Way::Indirect, sizes);
    frames(&gpu, Way::IndirectTask, [1, 1, 300, 1]);
}

/// zeux/niagara#36.
fn an_indirect_fan_out_repeats_exactly() {
    overflowing(Gpu::builder(), |gpu| frames(gpu, Way::IndirectTask, [60; 10]));
}

fn every_size_around_a_full_window() {
    overflowing(Gpu::builder(), |gpu| frames(gpu, Way::Indirect, 90..270));
}

fn the_arena_grows_on_demand() {
    let run = |sizes: &[u32]| {
        apart(target(), &[], || {
            let gpu = device(Gpu::builder()).env("MESHEMU_ARENA_MIB", "256").stats().build();
            frames(&gpu, Way::Indirect, sizes.iter().copied());
            gpu.finish().unwrap()
        })
    };
    let (small, once, often) = (run(&[10]), run(&[5000; 2]), run(&[5000; 5]));
    assert!(small.peak_arena_bytes < once.peak_arena_bytes, "{small:?} {once:?}");
    assert!(once.peak_arena_bytes < 256 << 20, "{once:?}");
    assert_eq!(often.rounds - once.rounds, 3, "a grown arena takes one round: {once:?} {often:?}");
}

/// Draws through an arena of 4 MiB, with a counter for each task group and mesh group.
fn runs_once(ways: &[Way], groups: u32, fan: u32) {
    time_limit(1800);
    let gpu = device(Gpu::builder()).env("MESHEMU_ARENA_MIB", "4").stats().build();
    let canvas = gpu.canvas(256, 256);
    let tasks = groups / fan;
    let counters = [groups, tasks].map(|count| gpu.buffer(&vec![0u32; count as usize]));
    let set = gpu.set(&counters.each_ref().map(Bind::Storage));
    let mut scene = Scene::new(&gpu, &canvas).with_set("COUNTED", set.layout);
    scene.defines.push(("OUTPUTS", "4"));
    for &way in ways {
        counters.iter().for_each(|counter| counter.write(0, &vec![0u8; counter.size as usize]));
        let grid = [256, if way.has_task() { tasks } else { groups } / 256, 1];
        let arguments = gpu.buffer(&grid);
        gpu.render::<u32>(&canvas, |commands| {
            commands.bind(scene.pipeline(way));
            scene.bind_set(commands, set.handle, &[]);
            commands.push(scene.pipeline(way), 0, &[9, groups, fan, 0, 1]);
            match way {
                Way::Indirect | Way::IndirectTask => {
                    commands.draw_mesh_indirect(&arguments, 0, 1, 0)
                }
                _ => commands.draw_mesh(grid[0], grid[1], 1),
            }
        });
        scene.expect(&[way.draw(9, groups)]);
        for (counter, expected) in counters.iter().zip([1, way.has_task().into()]) {
            let wrong = counter.read::<u32>().into_iter().enumerate().find(|run| run.1 != expected);
            assert_eq!(wrong, None, "a workgroup and its runs, of {way:?}");
        }
    }
    if let Some(stats) = gpu.finish() {
        assert!(overflowed(&stats) && stats.peak_arena_bytes <= 4 << 20, "{stats:?}");
        assert_eq!(stats.mesh_groups, u64::from(groups) * ways.len() as u64);
    }
}

fn each_workgroup_runs_once() {
    runs_once(&[Way::Direct, Way::Indirect, Way::BoundedTask, Way::IndirectTask], 1 << 15, 16);
}

fn the_most_workgroups() {
    runs_once(&[Way::Direct, Way::Indirect], 1 << 22, 16);
}

fn the_most_workgroups_from_tasks() {
    runs_once(&[Way::BoundedTask, Way::IndirectTask], 1 << 22, 16);
}

fn the_most_task_groups() {
    runs_once(&[Way::UnboundedTask], 1 << 22, 1);
}
