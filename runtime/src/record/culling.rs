//! Decides which draws cull, from what culling has dropped lately.
//!
//! Culling costs every triangle some work, and where vertex work has moved, it computes every position
//! twice. It saves time only while the GPU waits for its rasteriser, which it does not do while it has
//! enough fragments to shade. So it pays only where large groups lose most of their triangles.
//!
//! A few chunks report what they drop, for each pipeline and rasterisation state, and four times a second
//! this module weighs that. If groups of 32 invocations generate 98 triangles each, the next recordings
//! cull if at least 68 were dropped. Otherwise they do not cull, but recordings made in the first 30 ms of
//! each period *probe*: one chunk in 61 culls and reports.
//!
//! A pipeline's first recordings may draw nothing, or wait behind a long frame. So until it has reported, its
//! first few all probe, or cull if that pays in another pipeline with the same mesh shader and state.
//!
//! This is the last of five decisions, all of which must allow culling:
//!
//! | When | Where | Asks |
//! |---|---|---|
//! | A pipeline is linked | `pipelines/link.rs` | Do the device, the settings and the static state allow it? |
//! | Its shaders are rewritten | `rewrite/src/mesh/decisions.rs` | Can this mesh shader's triangles be tested? |
//! | A draw is captured | `pipelines/raster.rs` | Which tests does the draw's state allow? |
//! | A buffer is planned | `planner/src/plan/runs.rs` | Would a query notice? Are there enough chunks? |
//! | A recording is made | Here | Has it paid lately? |
//!
//! The host reads the scores while the GPU adds to them, which is harmless: either choice draws the
//! same picture.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use ash::prelude::VkResult;
use meshemu_manifest::Optimization;
use meshemu_planner::{Culling, PrimitiveState};
use meshemu_rewrite::abi::CullScore;
use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::gpu::memory::Counters;
use crate::gpu::{Gpu, get_or_create};
use crate::pipelines::Program;

/// Draws whose keys collide share a score.
const SCORES: usize = 1024;
const COUNTERS_A_SCORE: usize = size_of::<CullScore>() / size_of::<u64>();
const PERIOD: Duration = Duration::from_millis(250);
/// The start of a period, in which draws that do not cull are probed.
const PROBING: Duration = Duration::from_millis(30);
/// How many recordings count as a pipeline's first. Frames in flight may each be recorded twice.
const FIRST_RECORDINGS: u32 = 8;

/// Draws that are likely to have as much to cull as each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    score: usize,
    /// Equal for pipelines with the same mesh shader, in the same state.
    family: u64,
    invocations: u32,
    /// The program has emulated barycentrics, which give each triangle a long vertex shader of its own.
    has_slow_triangles: bool,
}

impl Key {
    pub fn new(program: &Program, state: &PrimitiveState) -> Self {
        let hash = |id| FxBuildHasher.hash_one((id, state.cull, state.viewport.map(f32::to_bits)));
        let (score, family) = (hash(program.id) as usize % SCORES, hash(program.mesh_hash));
        let (invocations, has_slow_triangles) =
            (program.properties.invocations, program.properties.fragment_reads_arena);
        Self { score, family, invocations, has_slow_triangles }
    }
}

/// How long some groups take with culling, as a share of their time without. The weights are fitted to
/// an NVIDIA H200 whose compute work is confined to the SMs that draw.
fn time_with_culling(score: &CullScore, key: Key) -> f32 {
    let [groups, generated, dropped] =
        [score.groups, score.generated, score.dropped].map(|sum| sum as f32);
    // The unit is the time of a plain triangle that leaves no fragment. One that does takes about two.
    let [empty, kept] = if key.has_slow_triangles { [4.0, 4.0] } else { [1.0, 2.2] };
    let tests = groups * (4 + 3 * key.invocations.div_ceil(32)) as f32 + generated / 4.0;
    (tests + (generated - dropped) * kept) / (generated * empty).max(1.0)
}

#[derive(Clone, Copy)]
struct Verdict {
    key: Key,
    /// How many of its first recordings are still to come. A report ends them.
    first_recordings: u32,
    /// Whether culling saved time in the last period. It is `None` if no chunk reported.
    pays: Option<bool>,
    /// When this period began, and the score then.
    since: Instant,
    seen: CullScore,
}

impl Verdict {
    fn new(key: Key, seen: CullScore, now: Instant) -> Self {
        Self { key, first_recordings: FIRST_RECORDINGS, pays: None, since: now, seen }
    }

    fn update(&mut self, score: CullScore, now: Instant) {
        let recent = CullScore {
            groups: score.groups.wrapping_sub(self.seen.groups),
            generated: score.generated.wrapping_sub(self.seen.generated),
            dropped: score.dropped.wrapping_sub(self.seen.dropped),
            reserved: 0,
        };
        let has_news = recent.groups != 0;
        if now - self.since < PERIOD && !(has_news && self.pays.is_none()) {
            return;
        }
        // A change makes reused command buffers be recorded again, so it must gain something.
        let margin = self.pays.map_or(1.0, |pays| if pays { 1.04 } else { 0.96 });
        let pays = time_with_culling(&recent, self.key) < margin;
        (self.pays, self.since, self.seen) = (has_news.then_some(pays), now, score);
        if has_news {
            self.first_recordings = 0;
        }
    }

    /// A recording that `is_reused` has to keep its probes, since nothing could add them later.
    fn culling(&self, score: u64, is_reused: bool, now: Instant) -> Culling {
        match self.pays {
            Some(true) => Culling::On { score },
            _ if is_reused || now - self.since < PROBING => Culling::Probe { score },
            _ => Culling::Off,
        }
    }
}

/// By the number of their score.
#[derive(Default)]
struct Verdicts(FxHashMap<usize, Verdict>);

impl Verdicts {
    /// `read` gives a score by its number, and `score` is the address of the key's own.
    fn advise(
        &mut self,
        key: Key,
        score: u64,
        read: impl Fn(usize) -> CullScore,
        is_reused: bool,
        now: Instant,
    ) -> Culling {
        let seen = read(key.score);
        let verdict = self.0.entry(key.score).or_insert(Verdict::new(key, seen, now));
        verdict.key = key;
        verdict.update(seen, now);
        if verdict.first_recordings == 0 {
            return verdict.culling(score, is_reused, now);
        }
        verdict.first_recordings -= 1;
        let mut family = self.0.values().filter(|other| other.key.family == key.family).copied();
        // A copy is brought up to date, so that the other's period of probes does not pass unused.
        let pays = family.any(|mut other| {
            other.update(read(other.key.score), now);
            other.pays == Some(true)
        });
        if pays { Culling::On { score } } else { Culling::Probe { score } }
    }
}

#[derive(Default)]
pub struct CullHistory {
    scores: OnceLock<Counters>,
    verdicts: Mutex<Verdicts>,
}

impl CullHistory {
    /// What a recording that is made now should do with the draws of `key`.
    pub fn advise(&self, gpu: &Arc<Gpu>, key: Key, is_reused: bool) -> VkResult<Culling> {
        let create = || Counters::new(gpu, SCORES * COUNTERS_A_SCORE, "culling scores");
        let scores = get_or_create(&self.scores, create)?;
        let address = scores.address() + (key.score * size_of::<CullScore>()) as u64;
        if gpu.settings.optimize.forced(Optimization::Cull) == Some(true) {
            return Ok(Culling::On { score: address });
        }
        let read = |score| {
            let counters: [u64; COUNTERS_A_SCORE] =
                std::array::from_fn(|n| scores.get(score * COUNTERS_A_SCORE + n));
            bytemuck::cast(counters)
        };
        Ok(self.verdicts.lock().advise(key, address, read, is_reused, Instant::now()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pipelines of 32-invocation groups, of which the first two share a mesh shader, and a clock in
    /// milliseconds. Only the first reports.
    struct Trial {
        verdicts: Verdicts,
        score: CullScore,
        start: Instant,
    }

    impl Trial {
        /// The sums wrap during the test.
        const START: CullScore = CullScore { groups: !5, generated: !5, dropped: !5, reserved: 0 };

        fn new() -> Self {
            Self { verdicts: Verdicts::default(), score: Self::START, start: Instant::now() }
        }

        fn report(&mut self, groups: u32, generated: u32, dropped: u32) {
            self.score.groups = self.score.groups.wrapping_add(groups);
            self.score.generated = self.score.generated.wrapping_add(groups * generated);
            self.score.dropped = self.score.dropped.wrapping_add(groups * dropped);
        }

        fn advise(&mut self, pipeline: usize, millis: u64) -> Culling {
            let family = pipeline as u64 / 2;
            let key = Key { score: pipeline, family, invocations: 32, has_slow_triangles: false };
            let read = |score| if score == 0 { self.score } else { Self::START };
            self.verdicts.advise(key, 0, read, false, self.start + Duration::from_millis(millis))
        }

        fn at(&mut self, millis: u64) -> Culling {
            self.advise(0, millis)
        }
    }

    const ON: Culling = Culling::On { score: 0 };
    const PROBE: Culling = Culling::Probe { score: 0 };

    #[test]
    fn only_large_groups_that_lose_most_triangles_cull() {
        for (generated, dropped, expected) in [(98, 68, ON), (98, 67, PROBE), (4, 4, PROBE)] {
            let mut trial = Trial::new();
            assert_eq!(trial.at(0), PROBE);
            trial.report(1000, generated, dropped);
            assert_eq!(trial.at(16), expected, "{dropped} of {generated}");
        }
    }

    #[test]
    fn a_pipeline_probes_past_a_long_first_frame_but_not_for_ever() {
        let mut trial = Trial::new();
        assert_eq!([0, 70, 120].map(|now| trial.at(now)), [PROBE; 3]);
        assert_eq!(
            [130; FIRST_RECORDINGS as usize].map(|now| trial.at(now)).last(),
            Some(&Culling::Off)
        );
    }

    #[test]
    fn a_pipeline_that_has_not_reported_follows_one_with_its_mesh_shader() {
        for (dropped, expected) in [(90, ON), (10, PROBE)] {
            let mut trial = Trial::new();
            assert_eq!([0, 1, 2].map(|pipeline| trial.advise(pipeline, 0)), [PROBE; 3]);
            trial.report(1000, 98, dropped);
            assert_eq!([1, 2].map(|pipeline| trial.advise(pipeline, 70)), [expected, PROBE]);
        }
    }

    #[test]
    fn the_choice_follows_the_scene_within_a_period() {
        let mut trial = Trial::new();
        trial.at(0);
        trial.report(1000, 98, 0);
        assert_eq!(
            [0, 100, 250, 300].map(|now| trial.at(now)),
            [PROBE, Culling::Off, PROBE, Culling::Off]
        );
        trial.report(1000, 98, 90);
        assert_eq!([400, 500].map(|now| trial.at(now)), [ON, ON]);
        // Just under the cost is no reason to change, but draws too small to report are.
        trial.report(1000, 98, 67);
        assert_eq!([750, 1000].map(|now| trial.at(now)), [ON, PROBE]);
    }
}
