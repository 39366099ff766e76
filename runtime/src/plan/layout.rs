//! Where a batch keeps what in the arena, and how large an arena it needs.
//!
//! ```text
//! block sums | windows | spans | round, shares | arguments | first spans | items … | mesh groups …
//! ```
//!
//! Items are payloads and then their spans. Mesh groups are slots, then entries, then indices.

use meshemu_rewrite::abi::{BLOCK_SHIFT, SLOT_ALIGN, Span, Window};

use super::{Batch, Plan};
use crate::kernels::tables::{ARGUMENT_BYTES, Round, Share, Status};

pub(super) const PIECE_BYTES: u64 = size_of::<u32>() as u64;
pub(super) const RUN_BYTES: u64 = 2 * size_of::<Window>() as u64;
pub(super) const CALL_BYTES: u64 = ARGUMENT_BYTES as u64 + size_of::<Share>() as u64;
/// The round, and what aligning the regions wastes.
const SLACK: u64 = 4 * SLOT_ALIGN as u64;
/// What a batch with a readback starts with, before any readback has asked for more.
const FIRST_GUESS: u64 = 16 << 20;

/// The same for all batches in an arena, so that one may clear them while the last is being drawn.
fn sum_bytes(arena: u64) -> u64 {
    (((arena / u64::from(SLOT_ALIGN)) >> BLOCK_SHIFT) * 4 + 4).next_multiple_of(SLOT_ALIGN.into())
}

pub(super) fn usable(arena: u64) -> u64 {
    arena - sum_bytes(arena) - SLACK
}

pub(super) fn table_limit(arena: u64) -> u64 {
    arena / 4
}

/// The smallest arena in which every round gets on: beside the tables, items and mesh groups
/// each have more than a quarter.
pub fn least_arena(largest_group: u32) -> u64 {
    (4 * u64::from(largest_group)).max(1 << 16).next_multiple_of(1 << 16)
}

/// Offsets, as [`crate::kernels::tables::Batch`] names them.
#[derive(Clone, Copy, Debug)]
pub struct ArenaLayout {
    pub windows: u32,
    pub spans: u32,
    pub round: u32,
    pub arguments: u32,
    pub first_spans: u32,
    pub free: u32,
    pub items_end: u32,
    pub end: u32,
}

impl Batch {
    pub fn layout(&self, arena: u64) -> ArenaLayout {
        let span_bytes = self.spans * size_of::<Span>() as u64;
        let calls = self.calls.len() as u64;
        let windows = sum_bytes(arena);
        let spans = windows + self.runs.len() as u64 * RUN_BYTES;
        let round = spans + span_bytes;
        let arguments = round + size_of::<Round>() as u64 + calls * size_of::<Share>() as u64;
        let first_spans = arguments + calls * u64::from(ARGUMENT_BYTES);
        let free = (first_spans + (self.pieces.len() as u64 + 1) * PIECE_BYTES)
            .next_multiple_of(SLOT_ALIGN.into());
        let items = if self.readback && self.has_tasks {
            (arena - free) / 2
        } else {
            span_bytes + self.item_bytes
        };
        let [windows, spans, round, arguments, first_spans, free, items_end, end] =
            [windows, spans, round, arguments, first_spans, free, free + items, arena]
                .map(|offset| offset as u32);
        ArenaLayout { windows, spans, round, arguments, first_spans, free, items_end, end }
    }

    /// An arena in which the batch would have taken one round, with room to spare.
    pub fn wants(&self, status: &Status) -> u64 {
        let [items, groups] =
            [status.item_words, status.group_words].map(|words| u64::from(words) * 4);
        (self.table_bytes + (2 * items).max(items + groups)) * 5 / 4
    }
}

impl Plan {
    /// The smallest arena that the plan works in. It is within the capacity.
    pub fn needs(&self) -> u64 {
        let overhead = self.capacity - usable(self.capacity);
        let need = |batch: &Batch| {
            let known = overhead + batch.table_bytes + batch.item_bytes + batch.group_bytes;
            if batch.readback {
                known.max(4 * batch.table_bytes).max(FIRST_GUESS).min(self.capacity)
            } else {
                known
            }
        };
        self.batches.iter().map(need).max().unwrap_or(0)
    }

    pub fn has_readback(&self) -> bool {
        self.batches.iter().any(|batch| batch.readback)
    }
}
