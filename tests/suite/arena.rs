//! The memory that the layer takes follows real work, and stays within its setting.

use std::time::Duration;

use meshemu_test_below::Heaps;
use meshemu_tests::*;

use crate::scene::*;

cases! {
    On::EMULATED =>
        one_draw_of_a_million_at_most,
        a_hundred_draws_of_many_at_most,
        live_buffers_of_known_size_share_the_cap,
        live_buffers_of_unknown_size_share_the_cap,
        two_frames_in_flight_reach_the_cap,
        a_frame_that_waits_its_turn_gets_the_grown_arena,
        the_arena_recovers_from_a_shortage,
        a_lasting_shortage_costs_no_recordings,
        drains_that_gain_nothing_become_rare;
    On::EMULATED | On::MESA_ONLY =>
        a_larger_budget_ends_the_wait_between_drains,
        the_default_cap_follows_the_gpus_memory,
        system_memory_stands_in_for_device_memory;
}

const MIB: u64 = 1 << 20;
/// The MiB of tables and counters, in a block of 4 for each kind of memory, and what aligning wastes.
const BESIDE: u64 = 10;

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
    let most = groups_that_fit(CAP, Way::Direct);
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
    for groups in [2, 10, 20, 50, 200].map(|percent| most * percent / 100) {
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

fn with_cap(mib: u64) -> Gpu {
    drop(below());
    device(Gpu::builder()).env("MESHEMU_ARENA_MIB", mib.to_string()).stats().build()
}

/// The most groups that take one round in an arena of this size, or a few fewer.
fn groups_that_fit(mib: u64, way: Way) -> u32 {
    apart(target(), &[], || {
        const GROUPS: u32 = 1000;
        let gpu = with_cap(256);
        Scene::new(&gpu, &gpu.canvas(SIDE, SIDE)).check(&[Way::Direct.draw(1, GROUPS)]);
        let bytes = gpu.finish().unwrap().peak_arena_bytes;
        let spare = if way == Way::Direct { 16 } else { 4 };
        (mib * MIB * u64::from(GROUPS) / bytes * (spare - 1) / spare) as u32
    })
}

/// How many parts of passes `run` gives the driver to record.
fn parts_of(run: impl FnOnce()) -> usize {
    below().passes = Some(Vec::new());
    run();
    below().passes.take().unwrap().len()
}

/// Each frame is recorded while the one before it holds the arena. The work comes to need more than
/// half of the cap, when the arena has nearly half already.
fn two_frames_in_flight_reach_the_cap() {
    const CAP: u64 = 48;
    let ways = [Way::Direct, Way::Indirect].map(|way| (way, groups_that_fit(CAP, way)));
    for (way, most) in ways {
        *below() = Control::NEW;
        let gpu = with_cap(CAP);
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(&gpu, &canvas);
        let (pool, own) = (gpu.command_pool(), below().peak_memory);
        let slots = [(); 2]
            .map(|()| (gpu.command_buffer(pool, vk::CommandBufferLevel::PRIMARY), gpu.fence()));
        let frame = |index: usize, groups| {
            let (buffer, fence) = slots[index % 2];
            if index >= 2 {
                unsafe { gpu.wait_for_fences(&[fence], true, u64::MAX) }.unwrap();
                unsafe { gpu.reset_fences(&[fence]) }.unwrap();
            }
            gpu.record_into(buffer, &Default::default(), |commands| {
                commands.full_barrier();
                scene.pass(commands, &[way.draw(index as u32, groups)]);
            });
            Submit { fence, ..Submit::of(&[buffer]) }.to(&gpu, gpu.queue());
        };
        let sizes = [most / 2, most / 2, most, most];
        sizes.into_iter().enumerate().for_each(|(index, groups)| frame(index, groups));
        scene.expect(&[way.draw(3, most)]);
        let parts = parts_of(|| {
            frame(4, most);
            scene.expect(&[way.draw(4, most)]);
        });
        assert_eq!(parts, 1, "{way:?}");
        let peak = below().peak_memory - own;
        assert!(peak <= (CAP + BESIDE) * MIB, "{way:?}: {} KiB", peak >> 10);
    }
}

/// Three frames are recorded and submitted before the first has had its readback.
fn a_frame_that_waits_its_turn_gets_the_grown_arena() {
    let draws = [Way::Indirect.draw(1, groups_that_fit(32, Way::Direct))];
    let gpu = with_cap(256);
    let canvas = gpu.canvas(SIDE, SIDE);
    let (scene, gate) = (Scene::new(&gpu, &canvas), timeline(&gpu));
    for _ in 0..3 {
        let buffer = gpu.record(|commands| {
            commands.full_barrier();
            scene.pass(commands, &draws);
        });
        Submit { waits: &[(gate, 1)], ..Submit::of(&[buffer]) }.to(&gpu, gpu.queue());
    }
    signal(&gpu, gate, 1);
    scene.expect(&draws);
    drop(scene);
    let stats = gpu.finish().unwrap();
    // The first arena has half of what a frame needs.
    assert!((4..=5).contains(&stats.rounds), "{stats:?}");
}

/// For buffers that are recorded anew, and for one that is only submitted again.
fn the_arena_recovers_from_a_shortage() {
    let most = groups_that_fit(16, Way::Indirect);
    for (way, is_reused) in [(Way::Direct, false), (Way::Direct, true), (Way::Indirect, true)] {
        *below() = Control::NEW;
        let gpu = with_cap(256);
        let canvas = gpu.canvas(SIDE, SIDE);
        let (scene, draws) = (Scene::new(&gpu, &canvas), [way.draw(1, most)]);
        let record = || {
            gpu.record(|commands| {
                commands.full_barrier();
                scene.pass(commands, &draws);
            })
        };
        below().largest_allocation = 6 * MIB;
        let mut buffer = vk::CommandBuffer::null();
        let short = parts_of(|| {
            buffer = record();
            gpu.submit(&[buffer]);
        });
        below().largest_allocation = u64::MAX;
        std::thread::sleep(Duration::from_millis(600));
        let recovered = parts_of(|| gpu.submit(&[if is_reused { buffer } else { record() }]));
        scene.expect(&draws);
        assert!(short > 1 && recovered == 1, "{way:?}, {is_reused}: {short}, then {recovered}");
    }
}

/// A buffer wants the whole cap of 16 MiB, which does not fit beside any other arena. It is submitted every
/// 0.6 s, while the driver grants allocations up to each of these MiB in turn, and states these budgets.
/// Says when the layer has freed its arena, for which it drains the queue and then records the buffer again.
fn frees_under(limits: &[u64], budgets: &[u64]) -> Vec<bool> {
    let draws = [Way::Direct.draw(1, groups_that_fit(16, Way::Direct))];
    let set = |step: usize| {
        below().largest_allocation = limits[step] * MIB;
        below().budget = budgets.get(step).map(|mib| mib * MIB);
    };
    below().budget = budgets.first().map(|mib| mib * MIB);
    let gpu = with_cap(16);
    let canvas = gpu.canvas(SIDE, SIDE);
    let scene = Scene::new(&gpu, &canvas);
    set(0);
    let buffer = gpu.record(|commands| {
        commands.full_barrier();
        scene.pass(commands, &draws);
    });
    gpu.submit(&[buffer]);
    let frees = (1..limits.len()).map(|step| {
        set(step);
        std::thread::sleep(Duration::from_millis(600));
        parts_of(|| gpu.submit(&[buffer])) != 0
    });
    let frees = frees.collect();
    scene.expect(&draws);
    frees
}

fn a_lasting_shortage_costs_no_recordings() {
    assert_eq!(frees_under(&[6, 6, 6, 99], &[]), [false, false, true]);
}

/// The driver grants half of the cap twice, but never the whole.
fn drains_that_gain_nothing_become_rare() {
    let frees = frees_under(&[12; 4], &[]);
    assert!(frees[0] && frees.contains(&false), "{frees:?}");
}

/// The driver grants half of the cap twice, until at last memory returns.
fn a_larger_budget_ends_the_wait_between_drains() {
    below().disguise = Some(Disguise::SLIGHT);
    let frees = frees_under(&[12, 12, 12, 12, 99], &[200, 200, 200, 200, 300]);
    assert!(frees[0] && frees.contains(&false) && frees[3], "{frees:?}");
}

/// The frame has task shaders, and needs about 280 MiB.
fn the_default_cap_follows_the_gpus_memory() {
    let draws = [Way::IndirectTask.draw(1, groups_that_fit(320, Way::Direct))];
    for (gib, cap, fits) in [(2, 256, false), (3, 307, true)] {
        *below() = Control::NEW;
        below().disguise = Some(NVIDIA);
        below().heaps = Some(Heaps { device_bytes: Some(gib << 30), ..Default::default() });
        let gpu = device(Gpu::builder()).env("MESHEMU_ARENA_MIB", "auto");
        // Culling would make the slots larger than they were measured.
        let gpu = gpu.env("MESHEMU_OPTIMIZE", "no-cull").build();
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(&gpu, &canvas);
        let own = below().peak_memory;
        let frame = || {
            gpu.record(|commands| {
                commands.full_barrier();
                scene.pass(commands, &draws);
            })
        };
        gpu.submit(&[frame()]);
        let second = frame();
        // The buffer is recorded once more as it is submitted, for the arena that has grown.
        let parts = parts_of(|| gpu.submit(&[second]));
        scene.expect(&draws);
        assert_eq!(parts == 1, fits, "{gib} GiB: {parts} parts");
        let peak = (below().peak_memory - own) / MIB;
        assert!((cap..=cap + BESIDE).contains(&peak), "{gib} GiB: {peak} MiB");
    }
}

fn system_memory_stands_in_for_device_memory() {
    let most = groups_that_fit(16, Way::Indirect);
    below().heaps = Some(Default::default());
    let gpu = with_cap(256);
    let canvas = gpu.canvas(SIDE, SIDE);
    let (scene, copy) = (Scene::new(&gpu, &canvas), copy_buffer(&gpu, &canvas));
    let heaps = || below().heaps.unwrap();
    // Reading the canvas would allocate.
    let check = |way: Way| {
        let draws = [way.draw(1, most)];
        let parts = parts_of(|| {
            gpu.run(|commands| {
                scene.pass(commands, &draws);
                copy_out(commands, &canvas, &copy);
            })
        });
        Picture::of(&canvas, &draws).expect_copy(&canvas, &copy);
        assert_eq!(parts, 1, "{way:?}");
    };
    below().heaps.as_mut().unwrap().device_is_full = true;
    [Way::Indirect, Way::Direct].into_iter().for_each(check);
    assert_eq!(layer_log().matches("of system memory").count(), 1, "{}", layer_log());

    let before = heaps();
    below().heaps.as_mut().unwrap().device_is_full = false;
    std::thread::sleep(Duration::from_millis(600));
    check(Way::Indirect);
    assert!(
        before.system_allocations > 0 && heaps().device_allocations > before.device_allocations
    );
}
