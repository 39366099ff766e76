//! What holds for every frame.

use std::ops::Range;
use std::panic::catch_unwind;

use meshemu_planner::abi::PHASE_CONTINUE;
use meshemu_planner::{
    ChunkDraws, Grid, Kernel, Options, Part, PartBoundary, Planner, Pool, Scratch, SegmentEnd,
    SinkCommand,
};

use crate::record::{Device, Sent, Stream};
use crate::{check, random, text};

fn seeds() -> Range<u64> {
    0..std::env::var("MESHEMU_TEST_SEEDS").map_or(600, |count| count.parse().unwrap())
}

#[test]
fn random_frames_are_carried_out_as_recorded() {
    for seed in seeds() {
        let outcome = catch_unwind(|| {
            let (mut scene, device) = random::frame(seed);
            check::run(&mut scene, device);
        });
        assert!(outcome.is_ok(), "seed {seed}: {:?}", random::frame(seed).1);
    }
}

fn sends(stream: &Stream, is_it: fn(SinkCommand) -> bool) -> bool {
    stream.commands().any(is_it)
}

#[test]
fn random_frames_reach_every_path() {
    type Reaches<'a> = &'a dyn Fn(&Stream) -> bool;
    let goes_on = |stream: &Stream| stream.allocs().any(|phases| phases & PHASE_CONTINUE != 0);
    let labels = |stream: &Stream| stream.labels().any(|label| label.ends_with("passes"));
    let paths: [(&str, Reaches); 9] = [
        ("several workgroups of alloc", &|stream| {
            let is_wide = |sent: &Sent| {
                matches!(sent, Sent::Kernel(Kernel::Alloc, _, Grid::Direct([2..=128, ..])))
            };
            stream.events.iter().any(|event| is_wide(&event.sent)) && goes_on(stream)
        }),
        ("joined passes", &labels),
        ("overflow of joined passes", &|stream| labels(stream) && goes_on(stream)),
        ("a merged barrier", &|stream| {
            sends(stream, |command| matches!(command, SinkCommand::MergedBarrier(..)))
        }),
        ("a counted draw", &|stream| {
            sends(stream, |command| {
                matches!(command, SinkCommand::DrawChunks(ChunkDraws { count: Some(_), .. }))
            })
        }),
        ("a pass that is taken up again", &|stream| {
            sends(stream, |command| {
                matches!(
                    command,
                    SinkCommand::BeginPart { part: Part { from: PartBoundary::Stored, .. }, .. }
                )
            })
        }),
        ("a query in partials", &|stream| {
            sends(stream, |command| {
                matches!(command, SinkCommand::BeginQuery { pool: Pool::Partial(_), .. })
            })
        }),
        ("a paused condition", &|stream| {
            sends(stream, |command| command == SinkCommand::EndCondition)
        }),
        ("a long submission", &|stream| {
            stream
                .events
                .iter()
                .any(|event| matches!(event.sent, Sent::SegmentEnd(SegmentEnd::Long)))
        }),
    ];
    let mut missing = Vec::from(paths);
    for seed in 0..600 {
        let (mut scene, device) = random::frame(seed);
        let stream = device.record(&mut scene);
        missing.retain(|(_, reaches)| !reaches(&stream));
        if missing.is_empty() {
            return;
        }
    }
    panic!("no frame has {}", missing[0].0);
}

#[test]
fn different_buffers_can_follow_each_other_in_one_arena() {
    for seed in seeds().step_by(4) {
        let [(mut first, device), (mut second, _)] = [seed, seed + 64].map(random::frame);
        let capacity = device.capacity.max(second.frame.least_arena());
        let device = Device { capacity, arena: capacity, ..device };
        let streams = [device.record(&mut first), device.record(&mut second)];
        check::arena(&[&streams[0], &streams[1], &streams[0]])
            .unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
    }
}

#[test]
fn a_reused_frame_gives_what_a_new_one_does() {
    let (mut used, mut scratch) = (Planner::default(), Scratch::default());
    for seed in seeds().step_by(4) {
        let (mut scene, device) = random::frame(seed);
        let expected = device.record(&mut scene);
        let (mut again, _) = random::frame(seed);
        used.clear();
        used.list = std::mem::take(&mut again.frame.list);
        again.frame = used;
        let stream = device.record_with(&mut again, &mut scratch);
        assert!(stream == expected, "seed {seed}\n{}", text::numbered(&again, &stream));
        used = again.frame;
    }
}

#[test]
fn joining_passes_adds_no_batch() {
    for seed in seeds().step_by(4) {
        let [apart, joined] = [false, true].map(|join_passes| {
            let (mut scene, device) = random::frame(seed);
            let options = Options { join_passes, ..device.options };
            Device { options, ..device }.record(&mut scene).counts.batches
        });
        assert!(joined <= apart, "seed {seed}: {joined} batches in place of {apart}");
    }
}
