//! What large frames cost, counted in barriers, readbacks, commands and bytes.

use std::convert::Infallible;
use std::fmt::Display;

use meshemu_planner::abi::Status;
use meshemu_planner::*;

use crate::check;
use crate::record::{Device, Stream};
use crate::scene::*;
use crate::state_writes::*;

const MIB: u64 = 1 << 20;
const ONE: Found = Found { draws: 1, groups: 4, emits: 21 };

fn repeated(
    program: Program,
    count: u32,
    each: impl Fn(&mut Scene, SetupId) -> &mut Scene,
) -> Scene {
    let mut scene = Scene::default();
    let setup = scene.program(program);
    (0..count).for_each(|_| _ = each(&mut scene, setup));
    scene
}

#[test]
fn two_hundred_passes_take_a_few_barriers() {
    for between in [link(COLOR, COLOR), link(ANY_WRITE, ANY_READ | ANY_WRITE)] {
        let mut scene = repeated(meshlets(), 200, |scene, setup| {
            scene.pass(setup, 16).barrier(between.clone())
        });
        let stream = check::run(&mut scene, Device::USUAL);
        assert!(stream.barriers().count() <= 8, "{:?}", stream.counts);
        assert_eq!(stream.counts.barriers, stream.barriers().count() as u64);
        assert_eq!((stream.counts.batches, stream.counts.readbacks, stream.parts()), (1, 0, 200));
    }
}

#[test]
fn alloc_gets_a_bounded_number_of_draws_at_once() {
    let batches = |program, draws| {
        let mut scene = Scene::default();
        let setup = scene.program(program);
        scene.begin();
        (0..draws).for_each(|_| _ = scene.draw(setup, 1));
        Device::USUAL.record(scene.end()).counts.batches
    };
    assert_eq!(batches(with_task(Some(1)), 1 << 15), 1);
    assert_eq!(batches(with_task(Some(1)), (1 << 15) + 1), 2);
    assert_eq!(batches(meshlets(), (1 << 15) + 1), 1);
}

#[test]
fn a_full_barrier_before_the_first_pass_also_waits_for_those_that_are_passed_over() {
    let mut scene = repeated(meshlets(), 200, |scene, setup| {
        scene.barrier(link(ANY_WRITE, ANY_READ | ANY_WRITE)).pass(setup, 16)
    });
    let stream = check::run(&mut scene, Device::USUAL);
    // The one that is not counted has gone into the program's own.
    assert_eq!(stream.counts.barriers + 1, stream.barriers().count() as u64);
    assert_eq!(stream.counts.batches, 1);
}

#[test]
fn passes_that_depend_on_uploads_take_a_barrier_and_a_dispatch_each() {
    let mut scene = repeated(meshlets(), 50, |scene, setup| {
        scene.upload().barrier(link(UPLOAD, MESH_READ)).pass(setup, 16)
    });
    let Counts { batches, barriers, dispatches, .. } = check::run(&mut scene, Device::USUAL).counts;
    assert_eq!([batches, barriers, dispatches], [50; 3]);
}

#[test]
fn sixty_four_indirect_passes_take_one_readback() {
    let mut scene = repeated(with_task(None), 64, |scene, setup| {
        scene.begin().indirect(setup, 1, ONE).end().barrier(link(COLOR, COLOR))
    });
    let stream = check::run(&mut scene, Device::USUAL);
    let Counts { readbacks, barriers, dispatches, .. } = stream.counts;
    assert_eq!((readbacks, dispatches, stream.parts()), (1, 4, 64));
    assert!(barriers <= 8, "{barriers}");
}

#[test]
fn a_counted_draw_costs_what_its_count_says() {
    for program in [meshlets(), with_task(None)] {
        for (commands, max_draws) in [(1, 1_000_000), (100, 65_536)] {
            let mut scene = Scene::default();
            let setup = scene.program(program);
            scene.begin();
            (0..commands).for_each(|_| {
                _ = scene.set(VIEWPORT).indirect(setup, max_draws, Found { groups: 1, ..ONE })
            });
            let stream = check::run(scene.end(), Device::USUAL);
            assert!(
                stream.needs.max(stream.wants) < 32 * MIB,
                "{} and {}",
                stream.needs,
                stream.wants
            );
            assert_eq!((stream.counts.rounds, stream.parts()), (1, 1));
        }
    }
}

/// A pass of one indirect draw, first in the arena that it starts with, and then in the one that it asked for.
fn first_two_frames(program: Program, found: Found, mut device: Device) -> [Stream; 2] {
    let mut scene =
        repeated(program, 1, |scene, setup| scene.begin().indirect(setup, 1 << 20, found).end());
    [(); 2].map(|()| {
        let stream = device.record(&mut scene);
        device.arena = stream.wants.next_multiple_of(MIB);
        stream
    })
}

fn with_payloads_of(group_bytes: u32) -> Program {
    Program { task: Some(Task { invocations: 32, group_bytes, emit_bound: None }), ..meshlets() }
}

#[test]
fn one_frame_finds_an_arena_that_takes_one_round() {
    for (program, found) in [
        (meshlets(), Found { draws: 1, groups: 20_000, emits: 0 }),
        (meshlets(), Found { draws: 100_000, groups: 1, emits: 0 }),
        (with_task(None), Found { draws: 2, groups: 300, emits: 64 }),
        (with_payloads_of(4096), Found { draws: 1, groups: 12_000, emits: 4 }),
        (with_payloads_of(4096), Found { draws: 1, groups: 4000, emits: 0 }),
        (with_payloads_of(4096), Found { draws: 1, groups: 20_000, emits: 0 }),
    ] {
        let [first, second] = first_two_frames(program, found, Device::USUAL);
        let rounds = [first.counts.rounds, second.counts.rounds];
        assert!(rounds[0] > 1 && rounds[1] == 1, "{found:?}: {rounds:?}");
        let each = program.task_bytes() + found.emits.max(program.task.is_none().into()) * 2636;
        let real = u64::from(found.draws * found.groups) * u64::from(each);
        assert!(first.wants < real * 7 / 4 + 16 * MIB, "{found:?}: {} for {real}", first.wants);
    }
}

/// Commands with a large `maxDrawCount` take room for spans and draws, however few they turn out to make.
#[test]
fn the_arena_allows_for_room_that_stays_empty() {
    for (program, commands, groups, emits) in [
        (meshlets(), 8, 1125, 0),
        (meshlets(), 200, 45, 0),
        (with_task(None), 8, 2000, 1),
        (with_payloads_of(4096), 12, 625, 1),
    ] {
        let mut scene = Scene::default();
        let (setup, found) = (scene.program(program), Found { draws: 1, groups, emits });
        scene.begin();
        (0..commands).for_each(|_| _ = scene.set(VIEWPORT).indirect(setup, 1 << 20, found));
        let first = Device::USUAL.record(scene.end());
        let grown = Device { arena: first.wants.next_multiple_of(MIB), ..Device::USUAL };
        let rounds = [first.counts.rounds, grown.record(&mut scene).counts.rounds];
        assert!(rounds[0] > 1 && rounds[1] == 1, "{commands} of {found:?}: {rounds:?}");
    }
}

/// The payloads alone would fill the first arena, and there are 120 MiB of mesh groups.
#[test]
fn payloads_leave_a_first_frame_room_for_mesh_groups() {
    let found = Found { draws: 1, groups: 12_000, emits: 4 };
    let [first, _] = first_two_frames(with_payloads_of(2048), found, Device::USUAL);
    assert!(first.counts.rounds <= 14, "{}", first.counts.rounds);
}

#[test]
fn rounds_for_want_of_the_drivers_draws_take_no_more_memory() {
    let mut device = Device::USUAL;
    device.options.chunking = Chunking { most_draws: 32, most_groups: 4, ..Chunking::USUAL };
    let found = Found { draws: 1, groups: 2000, emits: 0 };
    let [first, _] = first_two_frames(meshlets(), found, device);
    assert!(first.counts.rounds > 10 && first.wants <= first.needs, "{}", first.wants);
}

/// Lavapipe gives each group that may loop a chunk, and so a draw.
#[test]
fn thousands_of_multi_draws_of_short_chunks_do_not_take_a_round_each() {
    let mut device = Device::USUAL;
    device.options.chunking = Chunking { most_looping_groups: 1, ..Chunking::USUAL };
    for (emit_bound, may_loop, tasks, emits) in
        [(Some(32), true, 1, 24), (None, true, 1, 24), (None, false, 24, 1)]
    {
        let mut scene = Scene::default();
        let program =
            Program { slot_bytes: 64, culling_slot_bytes: 64, may_loop, ..with_task(emit_bound) };
        let (setup, found) = (scene.program(program), Found { emits, ..Found::default() });
        scene.begin();
        for _ in 0..5000 {
            scene.set(VIEWPORT).mesh(setup, Arguments::Direct([tasks, 1, 1]), found);
        }
        let rounds = device.record(scene.end()).counts.rounds;
        assert!(rounds <= 4, "{emit_bound:?}, {may_loop}: {rounds}");
    }
}

#[test]
fn a_bound_that_fits_saves_the_readback() {
    let mut scene = Scene::default();
    let setup = scene.program(with_task(Some(1)));
    scene.begin();
    (0..1000).for_each(|_| _ = scene.draw(setup, 4));
    let stream = check::run(scene.end(), Device::USUAL);
    let multi_draws =
        stream.commands().filter(|command| matches!(command, SinkCommand::DrawChunks(_)));
    let Counts { batches, dispatches, readbacks, .. } = stream.counts;
    assert_eq!((batches, dispatches, readbacks, multi_draws.count()), (1, 4, 0, 1));
}

#[test]
fn very_many_small_multi_draws_are_single_draws_with_no_count() {
    let mut scene = Scene::default();
    let setups = [with_task(Some(8)); 2].map(|program| scene.program(program));
    scene.begin();
    setups.iter().cycle().take(2048).for_each(|&setup| _ = scene.draw(setup, 1));
    let stream = check::run(scene.end(), Device { arena: 128 * MIB, ..Device::USUAL });
    let single = stream.commands().filter(|command| {
        matches!(command, SinkCommand::DrawChunks(ChunkDraws { draws: 1, count: None, .. }))
    });
    assert_eq!(single.count(), 2048);
}

#[test]
fn a_bound_never_costs_more_than_none() {
    let cost = |bound, passes, tasks| {
        let mut scene = repeated(with_task(bound), passes, |scene, setup| {
            let found = Found { emits: 2, ..Found::default() };
            scene.begin().mesh(setup, Arguments::Direct([tasks, 1, 1]), found).end()
        });
        let stream = check::run(&mut scene, Device { arena: 128 * MIB, ..Device::USUAL });
        (stream.counts.batches, stream.counts.rounds, stream.parts(), stream.needs)
    };
    for (passes, tasks) in [(1, 2000), (1, 20_000), (100, 100)] {
        let unbounded = cost(None, passes, tasks);
        assert_eq!((unbounded.0, unbounded.1), (1, 1));
        for bound in [64, 65535] {
            assert_eq!(cost(Some(bound), passes, tasks), unbounded, "{bound}");
        }
    }
}

/// One pass whose draws go round 16 programs.
fn many_pipelines(count: u32) -> Scene {
    let mut scene = Scene::default();
    let setups = [meshlets(); 16].map(|program| scene.program(program));
    scene.begin();
    setups.iter().cycle().take(count as usize).for_each(|&setup| _ = scene.draw(setup, 2));
    scene.end();
    scene
}

#[test]
fn draws_share_a_dispatch_across_changes_of_pipeline() {
    let stream = Device::USUAL.record(&mut many_pipelines(2000));
    assert_eq!(
        stream.commands().filter(|command| matches!(command, SinkCommand::Launch { .. })).count(),
        16
    );
}

/// Counts what it is sent, and the workgroups of the kernels. Everything fits.
#[derive(Default)]
struct Tally {
    commands: u64,
    workgroups: u64,
}

impl Sink for Tally {
    type Error = Infallible;

    fn send(&mut self, _: SinkCommand) {
        self.commands += 1;
    }

    fn kernel(&mut self, _: Kernel, _: &[u8], grid: Grid) {
        self.commands += 1;
        if let Grid::Direct(grid) = grid {
            self.workgroups += u64::from(grid.iter().product::<u32>());
        }
    }

    fn begin_label(&mut self, _: &dyn Display, _: Option<ProgramId>) {
        self.commands += 1;
    }

    fn end_label(&mut self) {}

    fn end_segment(&mut self, _: SegmentEnd, _: Counts) -> Result<Status, Infallible> {
        Ok(Status::default())
    }
}

/// Commands, workgroups, bytes of tables, and the most bytes of heap that a new frame holds.
fn cost(mut scene: Scene) -> [u64; 4] {
    let (mut tally, mut scratch, mut tables) = (Tally::default(), Scratch::default(), Vec::new());
    let mut run = || {
        tally = Tally::default();
        Device::USUAL.prepare(&mut scene, &mut tables);
        let Ok(()) = scene.frame.emit(&mut tally, &mut scratch);
    };
    let heap = allocation_counter::measure(&mut run).bytes_max;
    assert_eq!(allocation_counter::measure(run).count_total, 0, "a warm frame allocates");
    [tally.commands, tally.workgroups, tables.len() as u64, heap]
}

#[test]
fn work_and_memory_grow_linearly() {
    type Shape = fn(u32) -> Scene;
    let shapes: [(&str, Shape); 5] = [
        ("pipelines", many_pipelines),
        ("descriptor sets", |count| {
            let mut scene = Scene::default();
            scene.program(meshlets());
            scene.begin();
            for value in 1..=count.into() {
                let setup = scene.setup(ProgramId::new(0), &[Binding { target: 0, value }]);
                scene.set(sets(false, 1)).set(push_constants(1)).draw(setup, 2);
            }
            scene.end();
            scene
        }),
        ("joined passes", |count| {
            repeated(meshlets(), count, |scene, setup| {
                scene.pass(setup, 16).barrier(link(ANY_WRITE, ANY_READ))
            })
        }),
        ("indirect passes that stay", |count| {
            repeated(with_task(None), count, |scene, setup| {
                scene.set(sets(true, 1)).dispatch().barrier(link(COMPUTE_WRITE, INDIRECT));
                scene.begin().set(VIEWPORT).indirect(setup, 1, ONE).end()
            })
        }),
        ("classic draws between mesh draws", |count| {
            repeated(meshlets(), count, |scene, setup| {
                scene.begin().set(push_descriptors(false, 1)).set(INDEX_BUFFER);
                scene.classic(false, Written::Nothing).draw(setup, 2).end()
            })
        }),
    ];
    for (name, shape) in shapes {
        let [few, many] = [1024, 16 * 1024].map(|count| cost(shape(count)));
        assert!(
            few.iter().zip(many).all(|(few, many)| many <= 17 * few),
            "{name}: {few:?}, {many:?}"
        );
        assert!(many[3] / (16 * 1024) <= 1536, "{name}: {many:?}");
    }
}
