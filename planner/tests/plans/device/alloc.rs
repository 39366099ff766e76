//! What `alloc` does, one thing after another.

use std::collections::VecDeque;

use meshemu_planner::Predicate;
use meshemu_planner::abi::*;
use meshemu_rewrite::abi::{CHUNK_ALIGN, ChunkDraw, Span, SpanList, Window};

use super::memory::{Chunk, Content, Did, Job, Memory, take};
use crate::scene::{Groups, Scene};

const LIST: u32 = size_of::<SpanList>() as u32;

/// The groups of a [`SpanList`] that have not been admitted.
#[derive(Clone)]
struct List {
    multi_draw: usize,
    left: VecDeque<Groups>,
}

impl List {
    fn len(&self) -> u32 {
        self.left.iter().map(|groups| groups.groups.len() as u32).sum()
    }
}

/// What `alloc` keeps in the arena.
#[derive(Default)]
pub struct Alloc {
    /// For each run, its task window and its mesh window.
    pub jobs: Vec<[Job; 2]>,
    /// For each multi-draw.
    pub draw_counts: Vec<u32>,
    pub status: Status,
    /// The lists of the admitted draws, and those that the admitted task chunks leave.
    lists: [Vec<List>; 2],
    draws_done: u32,
    span_count: u32,
    /// The first multi-draw that has draws left.
    unspanned: Option<usize>,
    tasks_end: u32,
    got_on: bool,
    /// The steps that several workgroups have taken of the phase under way.
    steps: Vec<u32>,
}

/// A batch's tables.
struct Batch<'a> {
    memory: Memory<'a>,
    constants: Constants,
    pieces: Vec<Piece>,
    runs: Vec<Run>,
    multi_draws: Vec<MultiDraw>,
}

/// Every step that has work comes once and in order, and one with a prefix sum just after its sums.
fn check_steps(steps: &[u32], &Constants { phases, features, .. }: &Constants) {
    let mut due = ALL_STEPS;
    if phases & PHASE_DRAWS == 0 {
        due &= !(STEP_NUMBER_DRAWS | STEP_MAKE_SPANS | STEP_MAKE_LISTS);
    }
    if phases & PHASE_MESHES == 0 {
        due &= !STEP_FIT_DRAWS;
    }
    let mut summing = STEP_MAKE_SPANS | STEP_COUNT_GROUPS | STEP_NUMBER_CHUNKS;
    if features & HAS_COUNTS != 0 && phases & PHASE_CONTINUE == 0 {
        summing |= STEP_NUMBER_DRAWS;
    }
    let with_sums =
        |step| (summing & step != 0).then_some(step | STEP_ONLY_SUMS).into_iter().chain([step]);
    let due = (0..u32::BITS).map(|bit| 1 << bit & due).filter(|&step| step != 0);
    assert_eq!(steps, due.flat_map(with_sums).collect::<Vec<_>>());
}

impl Alloc {
    /// With several workgroups, the last step stands for all, and the others only pass the progress on.
    pub fn dispatch(
        &mut self,
        memory: Memory,
        constants: Constants,
        workgroups: u32,
        did: &mut Did,
    ) {
        if workgroups == 1 {
            assert_eq!(constants.steps, ALL_STEPS);
            return self.run(memory, constants, did);
        }
        assert!(workgroups <= 128 && constants.extra_bytes == 0);
        let bytes = size_of::<Progress>() + workgroups as usize * 8;
        assert!(constants.progress + bytes as u32 <= constants.draw_counts);
        if !self.steps.is_empty() {
            did.read(Content::Progress, memory.arena(constants.progress, 1, bytes));
        }
        self.steps.push(constants.steps);
        if constants.steps == STEP_WRITE_WINDOWS {
            check_steps(&std::mem::take(&mut self.steps), &constants);
            self.run(memory, constants, did);
        }
        did.write(Content::Progress, memory.arena(constants.progress, 1, bytes));
    }

    fn run(&mut self, memory: Memory, constants: Constants, did: &mut Did) {
        let batch = &Batch {
            memory,
            constants,
            pieces: memory.array(constants.pieces, constants.piece_count),
            runs: memory.array(constants.runs, constants.run_count),
            multi_draws: memory.array(constants.multi_draws, constants.multi_draw_count),
        };
        let has = |phase| constants.phases & phase != 0;
        let has_tasks = constants.features & HAS_TASKS != 0;
        let progress = memory.arena(constants.progress, 1, size_of::<Progress>());
        let first_draws = memory.arena(constants.first_draws, constants.piece_count + 1, 4);
        let lists = memory.arena(constants.lists, constants.multi_draw_count + 1, LIST as usize);
        if has(PHASE_CONTINUE) || !has(PHASE_DRAWS) {
            did.read(Content::Progress, progress.clone());
        }
        if has(PHASE_DRAWS) {
            self.draws_done =
                if has(PHASE_CONTINUE) { self.draws_done + self.span_count } else { 0 };
            self.admit_draws(batch, did);
            match has(PHASE_CONTINUE) {
                true => did.read(Content::FirstDraws, first_draws),
                false => did.write(Content::FirstDraws, first_draws),
            }
            did.write(Content::Spans, self.spans(&memory, &constants));
        } else {
            did.read(Content::FirstDraws, first_draws);
            did.read(Content::Lists, lists.clone());
        }
        let is_mesh = has(PHASE_MESHES);
        assert!(is_mesh || has_tasks, "a batch with no task shader has a phase for them");
        assert!(
            !(is_mesh && has_tasks && has(PHASE_TASKS)),
            "no task shader runs between two phases"
        );
        if is_mesh && has_tasks {
            let emitted = memory.arena(constants.free, self.lists[1].len() as u32, LIST as usize);
            did.read(Content::Lists, emitted.clone());
            did.write(Content::Lists, emitted);
        }
        self.admit_chunks(batch, is_mesh, usize::from(is_mesh && has_tasks), did);
        if is_mesh {
            self.report(batch, did);
        }
        let windows = memory.arena(constants.windows, constants.run_count * 2, size_of::<Window>());
        did.write(Content::Windows, windows);
        did.write(Content::Lists, lists);
        did.write(Content::Progress, progress);
    }

    pub fn spans(&self, memory: &Memory, constants: &Constants) -> std::ops::Range<u64> {
        memory.arena(constants.spans, self.span_count, size_of::<Span>())
    }

    fn first_unfinished(&self, level: usize) -> Option<usize> {
        self.lists[level].iter().find(|list| !list.left.is_empty()).map(|list| list.multi_draw)
    }

    fn admit_draws(&mut self, batch: &Batch, did: &mut Did) {
        assert!(
            (0..2).all(|level| self.first_unfinished(level).is_none()),
            "admitted work is dropped"
        );
        let (scene, mut number) = (batch.memory.scene, 0);
        let admitted = self.draws_done..self.draws_done + batch.constants.span_room;
        let lists = (0..batch.multi_draws.len())
            .map(|multi_draw| List { multi_draw, left: VecDeque::new() });
        (self.lists, self.span_count, self.unspanned) = ([lists.collect(), Vec::new()], 0, None);
        for (index, piece) in (0..).zip(&batch.pieces) {
            let (draw, multi_draw) = (batch.memory.draw(piece.record), piece.multi_draw as usize);
            assert!(
                (batch.multi_draws[multi_draw].first_piece
                    ..batch.multi_draws[multi_draw].end_piece)
                    .contains(&index)
            );
            assert!(piece.skip == 0 || index == batch.multi_draws[multi_draw].first_piece);
            let is_one_draw = piece.predicate | piece.count | piece.sequences == 0
                && (piece.arguments == 0 || piece.take == 1);
            assert!(is_one_draw || batch.constants.features & HAS_COUNTS != 0);
            let predicate = Predicate { address: piece.predicate, inverted: piece.inverted != 0 };
            let draws = match (piece.arguments, piece.count) {
                _ if piece.predicate != 0 && !Scene::holds(predicate) => 0,
                (0, _) => 1,
                (_, 0) => piece.take,
                (_, count) => scene.count_at(count).min(piece.take),
            };
            if batch.constants.phases & PHASE_CONTINUE == 0 || number + draws > admitted.start {
                did.consulted.push(draw);
            }
            for draw_index in (0..draws).filter(|index| admitted.contains(&(number + index))) {
                let groups = match piece.arguments {
                    0 => piece.skip..piece.skip + piece.take,
                    at => 0..scene.groups_at(at + u64::from(draw_index * piece.stride)),
                };
                (self.span_count, self.got_on) = (self.span_count + 1, true);
                if !groups.is_empty() {
                    self.lists[0][multi_draw].left.push_back(Groups {
                        draw,
                        draw_index,
                        task: None,
                        groups,
                    });
                }
            }
            number += draws;
            self.unspanned = self.unspanned.or((number > admitted.end).then_some(multi_draw));
        }
        self.status.draws = number - self.draws_done;
    }

    /// The groups in each chunk of each multi-draw, by the rule of `chunks.glsl`.
    fn chunk_groups(&self, batch: &Batch, is_mesh: bool, level: usize) -> Vec<u32> {
        let mut sums = vec![(0, 0); batch.multi_draws.len()];
        for list in &self.lists[level] {
            sums[list.multi_draw] =
                (sums[list.multi_draw].0 + list.len(), sums[list.multi_draw].1 + 1);
        }
        let (all, workgroups) =
            (sums.iter().map(|sum| sum.0).sum::<u32>(), batch.constants.workgroups);
        let size = |(multi_draw, (groups, lists)): (&MultiDraw, (u32, u32))| {
            let (spread, room) = match is_mesh {
                true => {
                    (all.div_ceil(workgroups).min(multi_draw.usual_groups), multi_draw.draw_room)
                }
                false => (groups.div_ceil(workgroups), multi_draw.draw_room / 2),
            };
            let for_draws =
                if groups <= room { 1 } else { groups.div_ceil(room.max(lists + 1) - lists) };
            spread.max(for_draws).clamp(1, multi_draw.most_groups[usize::from(is_mesh)])
        };
        batch.multi_draws.iter().zip(sums).map(size).collect()
    }

    fn admit_chunks(&mut self, batch: &Batch, is_mesh: bool, level: usize, did: &mut Did) {
        let (Batch { memory, constants, multi_draws, .. }, stage) = (batch, usize::from(is_mesh));
        let start = if level == 1 { self.tasks_end } else { constants.free };
        let (room, list_bytes) = match is_mesh {
            true => (constants.end - start, 0),
            false => (constants.tasks_end - start - CHUNK_ALIGN, LIST),
        };
        let sizes = self.chunk_groups(batch, is_mesh, level);
        // Each with its multi-draw. Their memory counts from the end of the task chunks' lists.
        let (mut chunks, mut counts) = (Vec::<(usize, Chunk)>::new(), vec![0; multi_draws.len()]);
        let (mut used, mut wanted, mut is_full) = (0, 0u64, false);
        for list in &mut self.lists[level] {
            let (multi_draw, count) = (&multi_draws[list.multi_draw], &mut counts[list.multi_draw]);
            let each =
                if multi_draw.group_bytes[stage] == 0 { u32::MAX } else { sizes[list.multi_draw] };
            let mut left = list.len();
            while left != 0 {
                let bytes =
                    (left.min(each) * multi_draw.group_bytes[stage]).next_multiple_of(CHUNK_ALIGN);
                wanted += u64::from(bytes + list_bytes);
                is_full |= wanted > room.into() || is_mesh && *count == multi_draw.draw_room;
                if !is_full {
                    let (groups, result) = (
                        take(&mut list.left, each),
                        multi_draw.draws + *count * multi_draw.draw_stride,
                    );
                    chunks.push((
                        list.multi_draw,
                        Chunk { groups, memory: used..used + bytes, result },
                    ));
                    (used, *count, self.got_on) = (used + bytes, *count + 1, true);
                }
                left -= left.min(each);
            }
        }
        let units = (wanted / u64::from(UNIT_BYTES)) as u32;
        let mut base = start;
        if is_mesh {
            self.status.mesh_units = units;
            self.write_draw_counts(batch, counts, did);
        } else {
            assert!(self.first_unfinished(1).is_none(), "emitted groups are dropped");
            base += ((chunks.len() as u32 + 1) * LIST).next_multiple_of(CHUNK_ALIGN);
            (self.status.task_units, self.tasks_end, self.lists[1]) =
                (units, base + used, Vec::new());
        }

        self.jobs.resize_with(batch.runs.len(), Default::default);
        for (jobs, run) in self.jobs.iter_mut().zip(&batch.runs) {
            jobs[stage] =
                Job::new(run.group_bytes[stage], run.views, run.assembly, run.cull, run.viewport);
        }
        for (number, (multi_draw, mut chunk)) in (0..).zip(chunks) {
            chunk.memory = base + chunk.memory.start..base + chunk.memory.end;
            if !is_mesh {
                chunk.result = start + number * LIST;
                let left = Self::emit(memory, &multi_draws[multi_draw], &chunk, did);
                self.lists[1].push(List { multi_draw, left });
            }
            let run = batch.runs.partition_point(|run| run.end_multi_draw as usize <= multi_draw);
            self.jobs[run][stage].chunks.push(chunk);
        }
    }

    /// The list that a task chunk leaves. With no task shader, `alloc` copies it.
    fn emit(
        memory: &Memory,
        multi_draw: &MultiDraw,
        chunk: &Chunk,
        did: &mut Did,
    ) -> VecDeque<Groups> {
        if multi_draw.group_bytes[0] == 0 {
            did.write(Content::Lists, memory.arena(chunk.result, 1, LIST as usize));
            return chunk.groups.iter().cloned().collect();
        }
        did.tally(
            multi_draw.task_counter,
            u64::from(chunk.len()) * u64::from(multi_draw.task_weight),
        );
        memory.add_to_totals(did);
        let emitted = chunk
            .groups
            .iter()
            .flat_map(|tasks| tasks.groups.clone().map(|task| memory.scene.emitted(tasks, task)));
        emitted.filter(|emitted| !emitted.groups.is_empty()).collect()
    }

    fn write_draw_counts(&mut self, batch: &Batch, counts: Vec<u32>, did: &mut Did) {
        let Batch { memory, constants, multi_draws, .. } = batch;
        did.write(
            Content::DrawCounts,
            memory.arena(constants.draw_counts, constants.multi_draw_count, 4),
        );
        for (multi_draw, &count) in
            multi_draws.iter().zip(&counts).filter(|(multi_draw, _)| multi_draw.draws_all != 0)
        {
            let spare = multi_draw.draws + count * multi_draw.draw_stride;
            did.write(
                Content::Draws,
                memory.arena(spare, multi_draw.draw_room - count, size_of::<ChunkDraw>()),
            );
        }
        self.draw_counts = counts;
    }

    fn report(&mut self, batch: &Batch, did: &mut Did) {
        let first_phase =
            if batch.constants.features & HAS_TASKS == 0 { PHASE_MESHES } else { PHASE_TASKS };
        let (finished, phase) = match [1, 0].map(|level| self.first_unfinished(level)) {
            [Some(multi_draw), _] => (multi_draw, PHASE_MESHES),
            [_, Some(multi_draw)] => (multi_draw, first_phase),
            _ => (self.unspanned.unwrap_or(batch.multi_draws.len()), PHASE_DRAWS),
        };
        let multi_draws_left = (batch.multi_draws.len() - finished) as u32;
        self.status = Status { multi_draws_left, phase, ..self.status };
        assert!(
            std::mem::take(&mut self.got_on) || multi_draws_left == 0,
            "a round admits nothing"
        );
        match batch.constants.status {
            0 => assert_eq!(multi_draws_left, 0, "a batch with no readback does not fit"),
            at => did.write(Content::Status, at..at + size_of::<Status>() as u64),
        }
    }
}
