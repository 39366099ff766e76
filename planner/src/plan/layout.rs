//! Where a batch keeps what in the arena, and what that takes:
//!
//! ```text
//! alloc's tables | chunks' draws | task chunks | mesh chunks
//! ```
//!
//! A batch that needs no `alloc` has no tables there: they are in the memory that the host uploads.
//!
//! Task chunks are admitted before anyone knows what they will emit, so they may take only a part of what
//! is free, and mesh chunks get all that they leave. In MiB:
//!
//! | Free | The most for task chunks |
//! |---|---|
//! | 1 | 0.5 |
//! | 24 | 12 |
//! | 256 | 192 |

use meshemu_rewrite::abi::{CHUNK_ALIGN, ChunkDraw, DATA_ALIGN, Span, SpanList, Window};

use super::batch::{Batch, MultiDraw, Plan};
use crate::abi::{HAS_STREAMS, PHASE_DRAWS, PHASE_MESHES, Progress, Status, UNIT_BYTES};
use crate::ids::IdRange;

const SPAN_BYTES: u64 = size_of::<Span>() as u64;
pub const LIST_BYTES: u64 = size_of::<SpanList>() as u64;
pub const DRAW_BYTES: u32 = size_of::<ChunkDraw>() as u32;
/// A piece takes the number of its first draw, that draw's span, and a share of its workgroup's sum.
pub const PIECE_BYTES: u64 = 4 + SPAN_BYTES + 1;
const SUM_BYTES: u64 = 8;
pub const RUN_BYTES: u64 = 2 * size_of::<Window>() as u64;
/// A multi-draw takes its count of draws, and its list.
pub const MULTI_DRAW_BYTES: u64 = 4 + LIST_BYTES;
/// Beyond its groups, a mesh chunk takes its draw and what aligning it wastes.
pub const CHUNK_BYTES: u64 = (DRAW_BYTES + CHUNK_ALIGN) as u64;
/// The progress, the ends of tables, and what aligning the regions wastes.
const FIXED_BYTES: u64 = 4 * CHUNK_ALIGN as u64;

/// However small the arena, each multi-draw may have room for this many draws.
pub const LEAST_DRAWS: u32 = 2;
/// Tables take at most one part in this many of an arena.
pub const TABLE_SHARE: u64 = 4;
/// So do the spans of indirect commands beyond one for each, and so do the chunks' draws.
const SPAN_SHARE: u64 = 8;
const DRAW_SHARE: u64 = 8;
/// `alloc` may be one workgroup, so a round takes no more spans than this.
const MOST_SPANS: u64 = 1 << 18;
/// What a batch with a readback starts with, before any readback has asked for more.
const FIRST_GUESS: u64 = 16 << 20;
/// Task chunks leave this much to mesh chunks, or half of a smaller arena. It bounds the rounds of a first
/// frame, whose payloads fill all that they may.
const KEPT_FOR_MESHES: u64 = 12 << 20;

pub fn usable(arena: u64) -> u64 {
    arena - FIXED_BYTES
}

/// The smallest arena in which every round makes progress, given the largest task or mesh group: tables,
/// spans and draws leave half of it, which holds one of each.
pub fn least_arena(largest: u32) -> u64 {
    (4 * (u64::from(largest) + FIXED_BYTES)).next_multiple_of(1 << 16)
}

/// Offsets, as [`crate::abi::Constants`] names them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub windows: u32,
    pub progress: u32,
    pub draw_counts: u32,
    pub first_draws: u32,
    pub spans: u32,
    pub span_room: u32,
    pub lists: u32,
    pub extras: u32,
    /// The multi-draws' draws, of which none has more than `most_draws`.
    pub draws: u32,
    pub most_draws: u32,
    pub free: u32,
    pub tasks_end: u32,
    pub end: u32,
}

fn draw_bytes(multi_draws: &[MultiDraw], most: u32) -> u64 {
    multi_draws
        .iter()
        .map(|multi_draw| {
            u64::from(multi_draw.chunks.min(most)) * u64::from(multi_draw.draw_stride)
        })
        .sum()
}

/// What each admitted draw takes.
fn span_bytes(batch: &Batch) -> u64 {
    let list = if batch.features & HAS_STREAMS == 0 { 0 } else { LIST_BYTES };
    SPAN_BYTES + list + u64::from(batch.extra_bytes)
}

impl Layout {
    /// `multi_draws` are the batch's own.
    pub fn of(batch: &Batch, multi_draws: &[MultiDraw], arena: u64) -> Layout {
        let (pieces, mut end) = (batch.pieces.len() as u64, 0);
        let mut take = |bytes: u64| {
            let start = end;
            end += bytes.next_multiple_of(DATA_ALIGN.into());
            start as u32
        };
        let mut layout = Layout { most_draws: u32::MAX, end: arena as u32, ..Default::default() };
        if batch.needs_alloc {
            let shared = (arena / SPAN_SHARE / span_bytes(batch)).min(MOST_SPANS);
            let spans = match batch.extra_bytes {
                0 => pieces + batch.more_draws.min(shared),
                // The tables have no room set aside for any extras.
                _ => (pieces + batch.more_draws).min(shared.max(1)),
            };
            let stream_lists = if batch.features & HAS_STREAMS == 0 { 0 } else { spans };
            layout.span_room = spans as u32;
            layout.windows = take(batch.runs.len() as u64 * RUN_BYTES);
            layout.progress =
                take(size_of::<Progress>() as u64 + u64::from(batch.alloc_workgroups) * SUM_BYTES);
            layout.draw_counts = take(multi_draws.len() as u64 * 4);
            layout.first_draws = take((pieces + 1) * 4);
            layout.spans = take(spans * SPAN_BYTES);
            layout.lists = take((multi_draws.len() as u64 + stream_lists + 1) * LIST_BYTES);
            layout.extras = take(spans * u64::from(batch.extra_bytes));
        }
        if batch.readback {
            // The multi-draws that want most give way first.
            layout.most_draws =
                multi_draws.iter().map(|multi_draw| multi_draw.chunks).max().unwrap_or(0);
            while layout.most_draws > LEAST_DRAWS
                && draw_bytes(multi_draws, layout.most_draws) > arena / DRAW_SHARE
            {
                layout.most_draws = (layout.most_draws / 2).max(LEAST_DRAWS);
            }
        }
        layout.draws = take(draw_bytes(multi_draws, layout.most_draws));
        let free = end.next_multiple_of(CHUNK_ALIGN.into());
        let tasks = match batch.readback && batch.has_tasks() {
            // Mesh chunks get whatever the task chunks leave, which is seldom the least that they must.
            true => {
                let (room, one) = (arena - free, u64::from(batch.largest_group + 2 * CHUNK_ALIGN));
                let kept = (room / 2).saturating_sub(FIXED_BYTES).min(KEPT_FOR_MESHES);
                room - one.max(kept).max(room / 4)
            }
            false => batch.task_bytes,
        };
        Layout { free: free as u32, tasks_end: (free + tasks) as u32, ..layout }
    }
}

/// The work that a batch's rounds have found so far.
///
/// A status counts only what its round could see: the task groups of the admitted draws, and the mesh groups
/// of the admitted task groups. If three rounds report 30, 14 and 20 MiB of mesh chunks, and the last has
/// run further task groups, the batch has 50.
#[derive(Clone, Copy, Debug, Default)]
pub struct Workload {
    rounds: u64,
    /// The phase at which the next round starts, or `None` if that is a batch's first.
    next_phase: Option<u32>,
    draws: u64,
    task_bytes: u64,
    mesh_bytes: u64,
}

impl Workload {
    /// Takes the status of each round in turn. The one after a batch's last starts it afresh.
    pub fn add(&mut self, status: &Status) {
        if self.next_phase.is_none() {
            *self = Self { draws: status.draws.into(), ..Self::default() };
        }
        let bytes = |units| u64::from(units) * u64::from(UNIT_BYTES);
        let phase = self.next_phase.unwrap_or(PHASE_DRAWS);
        if phase == PHASE_DRAWS {
            self.task_bytes += bytes(status.task_units);
        }
        if phase != PHASE_MESHES {
            self.mesh_bytes += bytes(status.mesh_units);
        }
        self.rounds += 1;
        self.next_phase = (status.multi_draws_left != 0).then_some(status.phase);
    }

    /// An arena in which the batch would have taken one round, with room to spare. It is 0 if the batch did
    /// in `arena`.
    pub(crate) fn wanted_arena(&self, batch: &Batch, multi_draws: &[MultiDraw], arena: u64) -> u64 {
        let rounds = self.rounds + u64::from(self.next_phase.is_some());
        if rounds <= 1 {
            return 0;
        }
        let (tasks, spans) = (self.task_bytes, self.draws * span_bytes(batch));
        let meshes = self.mesh_bytes.max(tasks.min(KEPT_FOR_MESHES)).max(tasks / 3);
        let used = batch.table_bytes + tasks + meshes;
        // Spans and draws get their shares of the arena whether or not the GPU fills them. Each is an
        // eighth at most, and so a sixth of what the two leave.
        let all_draws = draw_bytes(multi_draws, u32::MAX);
        let all_spans = batch.more_draws.min(MOST_SPANS) * span_bytes(batch);
        let set_aside = all_spans.min(used / 6).max(spans) + all_draws.min(used / 6);
        let wanted = (used + set_aside).max(spans * SPAN_SHARE) * 5 / 4;
        if wanted > arena {
            return wanted;
        }
        // There was memory enough, so a multi-draw has run out of draws. No status counts those, and more
        // memory helps only until each has as many as the driver may be given.
        (rounds * arena).min(all_draws * DRAW_SHARE)
    }
}

/// The smallest arena that the plan works in. It is within the capacity.
pub fn needed_arena(plan: &Plan) -> u64 {
    let need = |batch: &Batch| {
        let known = plan.capacity - usable(plan.capacity) + batch.known_bytes();
        let guess = if batch.has_tasks() { 2 * KEPT_FOR_MESHES } else { FIRST_GUESS };
        let shares = (TABLE_SHARE * batch.table_bytes).max(DRAW_SHARE * batch.least_draw_bytes);
        match batch.readback {
            true => known.max(shares).max(guess).min(plan.capacity),
            false => known,
        }
    };
    plan.batches.iter().map(need).max().unwrap_or(0)
}
