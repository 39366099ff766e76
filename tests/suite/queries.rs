//! Queries count what the application drew: across splits, and none of the layer's own work.

use meshemu_tests::*;
use vk::{QueryPipelineStatisticFlags as Statistic, QueryResultFlags as Flags, QueryType as Type};

use crate::scene::*;

cases! {
    On::ALL | On::FORCED =>
        occlusion_across_splits,
        resets_and_copies_one_by_one,
        statistics_across_splits,
        timestamps_across_splits,
        primitives_generated,
        resets_start_from_zero,
        queries_in_secondaries;
    On::LAYER | On::FORCED => the_layers_own_work_is_not_counted, results_wait_for_the_last_round, old_results_beside_pending_ones;
    On::LAYER => two_thousand_occlusion_queries_take_a_few_barriers, an_overflow_interrupts_only_the_queries_that_it_falls_in;
    // Lavapipe 22.3 ends only the first view's query.
    On::FORCED | On::FORCED_BARE => reads_wait_for_each_kind_of_deferred_query;
    // Lavapipe's own copies write to queries that are not available.
    On::LAYER | On::FORCED | On::GPU_NATIVE => every_result_flag, resets_leave_nothing_available, multiview_queries;
    On::LAYER | On::NATIVE | On::GPU_ONLY => inherited_queries;
}

const PRIMITIVES: Type = Type::MESH_PRIMITIVES_GENERATED_EXT;
const INVOCATIONS: Statistic = Statistic::from_raw(
    Statistic::TASK_SHADER_INVOCATIONS_EXT.as_raw()
        | Statistic::MESH_SHADER_INVOCATIONS_EXT.as_raw(),
);

fn with_scene(options: CanvasOptions, test: impl FnOnce(&Gpu, &Scene)) {
    overflowing(Gpu::builder().feature(all_mesh_features()), |gpu| {
        test(gpu, &Scene::new(gpu, &gpu.canvas_with(SIDE, SIDE, options)));
    });
}

/// A pool whose queries are reset.
fn pool(gpu: &Gpu, kind: Type, count: u32, statistics: Statistic) -> vk::QueryPool {
    let pool = gpu.query_pool(kind, count, statistics);
    unsafe { gpu.reset_query_pool(pool, 0, count) };
    pool
}

/// Records with query `index` of each pool active.
fn counting(commands: Commands, pools: &[vk::QueryPool], index: u32, record: impl FnOnce()) {
    let Commands { gpu, handle } = commands;
    let begin = |&pool| unsafe { gpu.cmd_begin_query(handle, pool, index, Default::default()) };
    pools.iter().for_each(begin);
    record();
    pools.iter().for_each(|&pool| unsafe { gpu.cmd_end_query(handle, pool, index) });
}

fn meshes(seed: u32) -> [Draw; 3] {
    [(Way::Direct, MANY), (Way::Indirect, MANY + seed), (Way::IndirectTask, MANY)]
        .map(|(way, groups)| way.draw(seed, groups))
}

fn groups(draws: &[Draw]) -> u64 {
    draws.iter().map(|draw| u64::from(draw.groups)).sum()
}

/// The task and the mesh invocations of mesh draws.
fn invocations(draws: &[Draw]) -> [u64; 2] {
    let tasks = draws.iter().filter(|draw| draw.way.has_task()).map(|d| d.groups.div_ceil(FAN));
    [u64::from(tasks.sum::<u32>()) * 4, groups(draws) * 4]
}

fn occlusion_across_splits() {
    with_scene(Default::default(), |gpu, scene| {
        let pool = pool(gpu, Type::OCCLUSION, 4, Statistic::empty());
        let precisely = |Commands { handle, .. }: Commands, index, record: &dyn Fn()| unsafe {
            gpu.cmd_begin_query(handle, pool, index, vk::QueryControlFlags::PRECISE);
            record();
            gpu.cmd_end_query(handle, pool, index);
        };
        let classic = [Way::Classic.draw(99, 77)];
        gpu.run(|c| {
            precisely(c, 0, &|| scene.pass(c, &mixed(1)));
            c.full_barrier();
            c.pass(scene.canvas, || {
                precisely(c, 1, &|| scene.record(c, &classic));
                scene.record(c, &mixed(2));
                precisely(c, 2, &|| scene.record(c, &meshes(3)));
                precisely(c, 3, &|| {});
            });
        });
        let expected = [groups(&mixed(1)), 77, groups(&meshes(3)), 0];
        assert_eq!(gpu.query_results::<1>(pool, 4).concat(), expected);
        scene.expect(&[&classic[..], &mixed(2), &meshes(3)].concat());
    });
}

/// Draws each of these inside an occlusion query of its own, which is reset and copied on its own
/// too, and asserts the counts. `slot` says which word each query's result goes to.
fn query_each(scene: &Scene, draws: &[Draw], slot: impl Fn(u32) -> u32) {
    let (gpu, count) = (scene.gpu, draws.len() as u32);
    let pool = gpu.query_pool(Type::OCCLUSION, count, Statistic::empty());
    let copy = gpu.buffer(&vec![u32::MAX; (0..count).map(&slot).max().unwrap() as usize + 1]);
    let buffer = gpu.record(|c @ Commands { handle, .. }| unsafe {
        c.full_barrier();
        (0..count).for_each(|query| gpu.cmd_reset_query_pool(handle, pool, query, 1));
        c.pass(scene.canvas, || {
            for (query, &draw) in (0..).zip(draws) {
                gpu.cmd_begin_query(handle, pool, query, vk::QueryControlFlags::PRECISE);
                scene.record(c, &[draw]);
                gpu.cmd_end_query(handle, pool, query);
            }
        });
        for query in 0..count {
            let at = u64::from(slot(query)) * 4;
            gpu.cmd_copy_query_pool_results(
                handle,
                pool,
                query,
                1,
                copy.handle,
                at,
                0,
                Flags::WAIT,
            );
        }
        let (written, read) = (vk::AccessFlags::TRANSFER_WRITE, vk::AccessFlags::HOST_READ);
        c.barrier(vk::PipelineStageFlags::TRANSFER, written, vk::PipelineStageFlags::HOST, read);
    });
    // The second frame finds what the first has counted.
    (0..2).for_each(|_| gpu.submit(&[buffer]));
    let mut expected = vec![u32::MAX; copy.read::<u32>().len()];
    (0..).zip(draws).for_each(|(query, draw)| expected[slot(query) as usize] = draw.groups);
    assert_eq!(copy.read::<u32>(), expected);
    let counts: Vec<_> = draws.iter().map(|draw| [u64::from(draw.groups)]).collect();
    assert_eq!(gpu.query_results::<1>(pool, draws.len()), counts);
}

fn two_thousand_occlusion_queries_take_a_few_barriers() {
    let gpu = device(Gpu::builder()).stats().build();
    let draws: Vec<_> = (0..2000).map(|seed| Way::Indirect.draw(seed, seed % 2)).collect();
    query_each(&Scene::new(&gpu, &gpu.canvas(SIDE, SIDE)), &draws, |query| query);
    let stats = gpu.finish().unwrap();
    // So many draws give `alloc` several workgroups, with nine barriers between its steps.
    assert!(stats.barriers <= 2 * (9 + 10) && stats.rounds == 2, "{stats:?}");
}

fn an_overflow_interrupts_only_the_queries_that_it_falls_in() {
    let draws: Vec<_> = (0..200).map(|seed| Way::Indirect.draw(seed, 1 + seed % 7)).collect();
    let stats = overflowing(Gpu::builder(), |gpu| {
        query_each(&Scene::new(gpu, &gpu.canvas(SIDE, SIDE)), &draws, |query| query)
    });
    let stats = stats.unwrap();
    assert!(stats.barriers <= 12 * stats.rounds && stats.rounds < 20, "{stats:?}");
}

/// Only some neighbours can be copied as one: the distance between their results changes, or is negative.
fn resets_and_copies_one_by_one() {
    with_scene(Default::default(), |_, scene| {
        let draws = [1, 2, 3, MANY, 5, 6, 7, MANY + 8].map(|groups| Way::Indirect.draw(1, groups));
        query_each(scene, &draws, |query| [4, 6, 8, 9, 10, 3, 2, 12][query as usize]);
    });
}

fn statistics_across_splits() {
    with_scene(CanvasOptions { render_pass: true, ..Default::default() }, |gpu, scene| {
        let statistics = INVOCATIONS | Statistic::FRAGMENT_SHADER_INVOCATIONS;
        let pool = pool(gpu, Type::PIPELINE_STATISTICS, 2, statistics);
        gpu.run(|c| {
            counting(c, &[pool], 0, || {
                scene.pass(c, &meshes(1));
                c.full_barrier();
                scene.pass(c, &meshes(2));
            });
            c.full_barrier();
            c.pass(scene.canvas, || {
                scene.record(c, &meshes(3));
                counting(c, &[pool], 1, || scene.record(c, &meshes(4)));
            });
        });
        let counted = [[meshes(1), meshes(2)].concat(), meshes(4).into()];
        for ([fragments, rest @ ..], draws) in gpu.query_results::<3>(pool, 2).iter().zip(counted) {
            assert_eq!(*rest, invocations(&draws));
            // Helper invocations may count.
            assert!(*fragments >= groups(&draws), "{fragments}");
        }
    });
}

fn the_layers_own_work_is_not_counted() {
    with_scene(Default::default(), |gpu, scene| {
        let statistics = INVOCATIONS | Statistic::COMPUTE_SHADER_INVOCATIONS;
        let pool = pool(gpu, Type::PIPELINE_STATISTICS, 1, statistics);
        let compute = gpu.compute("layout(local_size_x = 8) in; void main() {}", &[], 0);
        gpu.run(|commands| {
            counting(commands, &[pool], 0, || {
                commands.bind(&compute);
                commands.dispatch(3, 1, 1);
                scene.pass(commands, &meshes(1));
                commands.dispatch(2, 1, 1);
            })
        });
        let [tasks, meshes] = invocations(&meshes(1));
        assert_eq!(gpu.query_results::<3>(pool, 1), [[40, tasks, meshes]]);
    });
}

fn timestamps_across_splits() {
    use vk::{PipelineStageFlags as Stage, PipelineStageFlags2 as Stage2};
    with_scene(Default::default(), |gpu, scene| {
        let pool = pool(gpu, Type::TIMESTAMP, 4, Statistic::empty());
        gpu.run(|c| unsafe {
            gpu.cmd_write_timestamp(c.handle, Stage::TOP_OF_PIPE, pool, 0);
            c.pass(scene.canvas, || {
                scene.record(c, &mixed(1));
                gpu.cmd_write_timestamp(c.handle, Stage::MESH_SHADER_EXT, pool, 1);
                scene.record(c, &mixed(2));
                gpu.cmd_write_timestamp2(c.handle, Stage2::TASK_SHADER_EXT, pool, 2);
            });
            gpu.cmd_write_timestamp2(c.handle, Stage2::ALL_COMMANDS, pool, 3);
        });
        let stamps = gpu.query_results::<1>(pool, 4).concat();
        assert!(stamps.is_sorted() && stamps[0] < stamps[3], "{stamps:?}");
        scene.expect(&[mixed(1), mixed(2)].concat());
    });
}

/// Primitives count before they are culled by their facing.
fn primitives_generated() {
    overflowing(Gpu::builder().feature(all_mesh_features()), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let mut scene = Scene::new(gpu, &canvas);
        scene.builder.raster.cull_mode = vk::CullModeFlags::BACK;
        let pool = pool(gpu, PRIMITIVES, 3, Statistic::empty());
        gpu.run(|c| {
            counting(c, &[pool], 0, || scene.pass(c, &meshes(1)));
            c.full_barrier();
            c.pass(&canvas, || {
                counting(c, &[pool], 1, || {});
                scene.record(c, &meshes(2));
                counting(c, &[pool], 2, || scene.record(c, &meshes(3)));
            });
        });
        let expected = [2 * groups(&meshes(1)), 0, 2 * groups(&meshes(3))];
        assert_eq!(gpu.query_results::<1>(pool, 3).concat(), expected);
        scene.expect(&[]);
    });
}

/// One pool of each kind that the layer keeps counters for, and what they count for some draws.
fn pools(gpu: &Gpu, count: u32) -> [vk::QueryPool; 2] {
    [(PRIMITIVES, Statistic::empty()), (Type::PIPELINE_STATISTICS, INVOCATIONS)]
        .map(|(kind, statistics)| pool(gpu, kind, count, statistics))
}

fn counts(draws: &[Draw]) -> [Vec<u64>; 2] {
    [vec![2 * groups(draws)], invocations(draws).into()]
}

fn results(gpu: &Gpu, pools: [vk::QueryPool; 2], count: usize) -> [Vec<u64>; 2] {
    [
        gpu.query_results::<1>(pools[0], count).concat(),
        gpu.query_results::<2>(pools[1], count).concat(),
    ]
}

/// Queries 1 and 2 are used and query 3 never is. Each result has a gap after it.
fn every_result_flag() {
    const STRIDE: usize = 40;
    const UNTOUCHED: u8 = 0xab;
    with_scene(Default::default(), |gpu, scene| {
        let pools = pools(gpu, 4);
        let all_flags = || (0..16).map(Flags::from_raw);
        let queries = |flags: Flags| if flags.contains(Flags::WAIT) { 2 } else { 3 };
        let copies: Vec<_> = (0..32).map(|_| gpu.buffer(&[UNTOUCHED; 8 + 3 * STRIDE])).collect();
        let cases =
            || (0..2).flat_map(|kind| all_flags().map(move |flags| (kind, flags))).zip(&copies);
        let copy_all = |c: Commands, waiting: bool| {
            for ((kind, flags), copy) in
                cases().filter(|case| case.0.1.contains(Flags::WAIT) == waiting)
            {
                let (pool, count, stride) = (pools[kind], queries(flags) as u32, STRIDE as u64);
                unsafe {
                    gpu.cmd_copy_query_pool_results(
                        c.handle,
                        pool,
                        1,
                        count,
                        copy.handle,
                        8,
                        stride,
                        flags,
                    )
                };
            }
        };
        gpu.run(|c| {
            c.pass(scene.canvas, || {
                (1..3).for_each(|n| counting(c, &pools, n, || scene.record(c, &meshes(n))));
            });
            copy_all(c, true);
        });
        // Any earlier, a copy that does not wait may find nothing yet.
        gpu.run(|c| copy_all(c, false));
        for ((kind, flags), copy) in cases() {
            let width = if flags.contains(Flags::TYPE_64) { 8 } else { 4 };
            let mut expected = [UNTOUCHED; 3 * STRIDE];
            for query in 0..queries(flags) {
                let (values, ready) = (&counts(&meshes(query as u32 + 1))[kind], query < 2);
                let partial = flags.contains(Flags::PARTIAL).then_some(0);
                let values = values.iter().map(|&value| ready.then_some(value).or(partial));
                let available = flags.contains(Flags::WITH_AVAILABILITY).then_some(ready.into());
                for (index, value) in values.chain([available]).enumerate() {
                    if let Some(value) = value {
                        expected[query * STRIDE + index * width..][..width]
                            .copy_from_slice(&value.to_le_bytes()[..width]);
                    }
                }
            }
            assert_eq!(copy.read::<u8>()[8..], expected, "a copy of pool {kind} with {flags:?}");

            let mut found = [[u64::from_le_bytes([UNTOUCHED; 8]); STRIDE / 8]; 3];
            let wanted = &mut found[..queries(flags)];
            let status = unsafe { gpu.get_query_pool_results(pools[kind], 1, wanted, flags) };
            assert_eq!(bytemuck::bytes_of(&found), expected, "pool {kind} with {flags:?}");
            if !flags.contains(Flags::PARTIAL) {
                assert_eq!(status.err(), (queries(flags) == 3).then_some(vk::Result::NOT_READY));
            }
        }
    });
}

fn resets_start_from_zero() {
    with_scene(Default::default(), |gpu, scene| {
        let pools = pools(gpu, 2);
        let count = |c: Commands, index, seed| {
            c.full_barrier();
            counting(c, &pools, index, || scene.pass(c, &meshes(seed)));
        };
        let reset = |c: Commands| {
            pools
                .iter()
                .for_each(|&pool| unsafe { gpu.cmd_reset_query_pool(c.handle, pool, 0, 1) });
        };
        let expect = |seeds: [u32; 2]| {
            let [first, second] = seeds.map(|seed| counts(&meshes(seed)));
            let expected = [0, 1].map(|kind| [&first[kind][..], &second[kind]].concat());
            assert_eq!(results(gpu, pools, 2), expected);
        };
        gpu.run(|c| [0, 1].into_iter().for_each(|index| count(c, index, index + 1)));
        expect([1, 2]);
        let twice = gpu.record(|c| {
            for seed in [3, 4] {
                reset(c);
                count(c, 0, seed);
            }
        });
        for _ in 0..2 {
            gpu.submit(&[twice]);
            expect([4, 2]);
        }
        pools.iter().for_each(|&pool| unsafe { gpu.reset_query_pool(pool, 1, 1) });
        gpu.run(|c| count(c, 1, 5));
        expect([4, 5]);
        // A buffer with no mesh work resets, and counts nothing.
        gpu.run(|c| {
            reset(c);
            counting(c, &pools, 0, || {});
        });
        assert_eq!(results(gpu, pools, 1), counts(&[]));
    });
}

/// Drivers reset one query in another way than several.
fn resets_leave_nothing_available() {
    with_scene(Default::default(), |gpu, scene| {
        let flags = Flags::WITH_AVAILABILITY;
        for count in [1, 2] {
            let pool = pool(gpu, PRIMITIVES, count, Statistic::empty());
            let copy = gpu.buffer(&vec![[7u32; 2]; count as usize]);
            gpu.run(|c| {
                c.full_barrier();
                c.pass(scene.canvas, || {
                    for n in 0..count {
                        counting(c, &[pool], n, || scene.record(c, &meshes(n)));
                    }
                });
                let Commands { handle, .. } = c;
                unsafe {
                    gpu.cmd_reset_query_pool(handle, pool, 0, count);
                    gpu.cmd_copy_query_pool_results(
                        handle,
                        pool,
                        0,
                        count,
                        copy.handle,
                        0,
                        8,
                        flags,
                    );
                }
            });
            let found = copy.read::<[u32; 2]>();
            assert!(found.iter().all(|[_, available]| *available == 0), "{found:?}");
        }
    });
}

/// Nothing but the query's own wait says that the work is done.
fn results_wait_for_the_last_round() {
    with_scene(Default::default(), |gpu, scene| {
        let pools = pools(gpu, 1);
        let buffer = gpu.record(|c| counting(c, &pools, 0, || scene.pass(c, &meshes(1))));
        Submit::of(&[buffer]).to(gpu, gpu.queue());
        assert_eq!(results(gpu, pools, 1), counts(&meshes(1)));
    });
}

/// The driver hears of these queries only after a readback, which a gate holds up.
fn reads_wait_for_each_kind_of_deferred_query() {
    let features = vk::PhysicalDeviceTransformFeedbackFeaturesEXT::default();
    let builder = Gpu::builder().extension(ash::ext::transform_feedback::NAME);
    overflowing(builder.feature(features.transform_feedback(true)), |gpu| {
        let device = ash::ext::transform_feedback::Device::new(&gpu.instance, gpu);
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let views = |render_pass| {
            let options = CanvasOptions { layers: 2, view_mask: 3, ..Default::default() };
            gpu.canvas_with(1, 1, CanvasOptions { render_pass, ..options })
        };
        let (dynamic, object) = (views(false), views(true));
        let second_stream = |Commands { handle, .. }: Commands, pool| unsafe {
            (device.fp().cmd_begin_query_indexed_ext)(handle, pool, 1, Default::default(), 1);
            (device.fp().cmd_end_query_indexed_ext)(handle, pool, 1, 1);
        };
        let empty = |c: Commands, pool| counting(c, &[pool], 0, || {});
        let inherited = |c: Commands, pool| {
            let inner = secondary(gpu, Some(&object), Default::default(), |c| empty(c, pool));
            pass_of(c, &object, &[inner]);
        };
        type Write<'a> = &'a dyn Fn(Commands, vk::QueryPool);
        let writes: [(Type, Write); 4] = [
            (Type::TRANSFORM_FEEDBACK_STREAM_EXT, &second_stream),
            (Type::OCCLUSION, &|c, pool| c.pass(&dynamic, || empty(c, pool))),
            (Type::OCCLUSION, &|c, pool| c.pass(&object, || empty(c, pool))),
            (Type::OCCLUSION, &inherited),
        ];
        for (kind, write) in writes {
            let (pool, gate) = (pool(gpu, kind, 2, Statistic::empty()), timeline(gpu));
            let buffer = gpu.record(|c| {
                c.full_barrier();
                scene.pass(c, &[Way::Indirect.draw(1, MANY)]);
                write(c, pool);
            });
            Submit { waits: &[(gate, 1)], ..Submit::of(&[buffer]) }.to(gpu, gpu.queue());
            std::thread::scope(|scope| {
                scope.spawn(|| {
                    std::thread::sleep(std::time::Duration::from_millis(20));
                    signal(gpu, gate, 1);
                });
                let (mut found, flags) = ([[7u64; 2]], Flags::TYPE_64 | Flags::WAIT);
                let status = unsafe { gpu.get_query_pool_results(pool, 1, &mut found, flags) };
                assert_eq!((status, found[0][0]), (Ok(()), 0), "{kind:?}");
            });
            unsafe { gpu.device_wait_idle() }.unwrap();
        }
    });
}

/// An application that reads its whole ring of queries gets those that are done.
fn old_results_beside_pending_ones() {
    with_scene(Default::default(), |gpu, scene| {
        let (pools, gate) = (pools(gpu, 2), timeline(gpu));
        let [done, pending] = [0, 1].map(|index| {
            gpu.record(|c| {
                c.full_barrier();
                counting(c, &pools, index, || scene.pass(c, &meshes(1)));
            })
        });
        gpu.submit(&[done]);
        // Lavapipe waits for the whole device before it gives any result.
        let waits = &[(gate, on_gpu().into())];
        Submit { waits, ..Submit::of(&[pending]) }.to(gpu, gpu.queue());
        let (mut found, flags) = ([[7u64; 2]; 2], Flags::TYPE_64 | Flags::WITH_AVAILABILITY);
        let status = unsafe { gpu.get_query_pool_results(pools[0], 0, &mut found, flags) };
        signal(gpu, gate, 1);
        let ready = [2 * groups(&meshes(1)), 1];
        assert!(status == Err(vk::Result::NOT_READY) || status.is_ok() && !on_gpu(), "{status:?}");
        assert_eq!(found, [ready, if status.is_ok() { ready } else { [7, 0] }]);
    });
}

fn queries_in_secondaries() {
    with_scene(Default::default(), |gpu, scene| {
        let pools = pools(gpu, 1);
        let inner = secondary(gpu, Some(scene.canvas), Default::default(), |c| {
            scene.record(c, &meshes(1));
            counting(c, &pools, 0, || scene.record(c, &meshes(2)));
        });
        gpu.run(|commands| pass_of(commands, scene.canvas, &[inner]));
        assert_eq!(results(gpu, pools, 1), counts(&meshes(2)));
    });
}

/// Lavapipe has no `inheritedQueries`.
fn inherited_queries() {
    with_scene(Default::default(), |gpu, scene| {
        let pools = pools(gpu, 1);
        let inheritance =
            vk::CommandBufferInheritanceInfo::default().pipeline_statistics(INVOCATIONS);
        let inner =
            secondary(gpu, Some(scene.canvas), inheritance, |c| scene.record(c, &meshes(1)));
        gpu.run(|c| counting(c, &pools[1..], 0, || pass_of(c, scene.canvas, &[inner, inner])));
        assert_eq!(gpu.query_results::<2>(pools[1], 1), [invocations(&meshes(1).repeat(2))]);
    });
}

/// A query takes one index for each view, and only their sum is defined. Work that is the same in
/// every view may count once.
fn multiview_queries() {
    with_scene(CanvasOptions { layers: 2, view_mask: 3, ..Default::default() }, |gpu, scene| {
        let pools = pools(gpu, 3);
        let samples = pool(gpu, Type::OCCLUSION, 3, Statistic::empty());
        gpu.render::<u32>(scene.canvas, |c| unsafe {
            gpu.cmd_begin_query(c.handle, samples, 0, vk::QueryControlFlags::PRECISE);
            counting(c, &pools, 0, || scene.record(c, &meshes(1)));
            gpu.cmd_end_query(c.handle, samples, 0);
        });
        for unused in [pools[0], pools[1], samples] {
            let status =
                unsafe { gpu.get_query_pool_results(unused, 2, &mut [[0u64; 2]], Flags::TYPE_64) };
            assert_eq!(status, Err(vk::Result::NOT_READY), "the query after the views' own");
        }
        let samples: u64 = gpu.query_results::<1>(samples, 2).concat().iter().sum();
        assert_eq!(samples, 2 * groups(&meshes(1)));
        for (found, once) in results(gpu, pools, 2).iter().zip(counts(&meshes(1))) {
            for (index, &value) in once.iter().enumerate() {
                let sum = found[index] + found[once.len() + index];
                assert!(sum == value || sum == 2 * value, "{found:?} for {once:?}");
            }
        }
    });
}
