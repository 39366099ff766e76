//! Decides how many workgroups the `alloc` kernel gets, and so which dispatches it takes.
//!
//! One workgroup takes all of the kernel's steps in one dispatch, which suits most batches. But it keeps to
//! one compute unit, where 16,000 draw commands take milliseconds. Several workgroups need a dispatch and
//! a barrier for each step, and two for a step with a prefix sum:
//!
//! ```text
//! 10 draws         all steps
//! 16,000 draws     sums | count groups | sums | number chunks | fit draws | write windows
//! ```

use super::batch::Batch;
use crate::abi::*;
use crate::ids::IdRange;
use crate::properties::Chunking;

const PIECES_A_WORKGROUP: usize = 256;

/// Device-generated sequences always get one, since they take a prefix sum for each piece.
pub fn workgroups(batch: &Batch, chunking: &Chunking) -> u32 {
    match batch.pieces.len() {
        pieces if pieces <= chunking.most_pieces_alone || batch.has_sequences() => 1,
        pieces => pieces.div_ceil(PIECES_A_WORKGROUP).max(2) as u32,
    }
}

/// The `STEP_` bits of each dispatch that these `phases` take.
pub fn dispatches(batch: &Batch, phases: u32) -> impl Iterator<Item = u32> + use<> {
    let has = |phase| phases & phase != 0;
    let counts_draws = has(PHASE_DRAWS) && !has(PHASE_CONTINUE) && batch.features & HAS_COUNTS != 0;
    let steps = [
        (STEP_NUMBER_DRAWS | STEP_ONLY_SUMS, counts_draws),
        (STEP_NUMBER_DRAWS, has(PHASE_DRAWS)),
        (STEP_MAKE_SPANS | STEP_ONLY_SUMS, has(PHASE_DRAWS)),
        (STEP_MAKE_SPANS, has(PHASE_DRAWS)),
        (STEP_MAKE_LISTS, has(PHASE_DRAWS)),
        (STEP_COUNT_GROUPS | STEP_ONLY_SUMS, true),
        (STEP_COUNT_GROUPS, true),
        (STEP_NUMBER_CHUNKS | STEP_ONLY_SUMS, true),
        (STEP_NUMBER_CHUNKS, true),
        (STEP_FIT_DRAWS, has(PHASE_MESHES)),
        (STEP_WRITE_WINDOWS, true),
    ];
    let is_alone = batch.alloc_workgroups == 1;
    let singly = steps.into_iter().filter(move |&(_, is_due)| is_due && !is_alone);
    is_alone.then_some(ALL_STEPS).into_iter().chain(singly.map(|(step, _)| step))
}
