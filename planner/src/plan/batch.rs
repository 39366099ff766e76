//! What a plan is made of. A batch has runs, a run has multi-draws, and a multi-draw has pieces:
//!
//! ```text
//! bind P, draw, draw, set viewport, draw, bind Q, draw
//!         piece piece               piece         piece    a draw command each
//!         multi-draw-               multi-draw    multi-draw    no state changes within one
//!         run---------------------------------    run      one dispatch a stage each
//!         batch----------------------------------------    one set of barriers
//! ```

use std::ops::Range;

use index_vec::IndexVec;

use crate::abi::HAS_TASKS;
use crate::ids::{
    BatchId, DrawId, MultiDrawId, PartialPoolId, PassId, PieceId, PoolId, Position, QueryId, RunId,
    SiteId,
};
use crate::list::List;
use crate::properties::Culling;
use crate::survey::Survey;
use crate::sync::Scope;

/// A draw command, or the part of a direct one's groups that fits a batch.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub site: SiteId,
    pub skip: u32,
    /// Groups, or for an indirect command, the most draws.
    pub take: u32,
}

/// Pieces with no state change between them, which share a multi-draw.
#[derive(Clone, Debug, Default)]
pub struct MultiDraw {
    /// The position of its first command, where the multi-draw goes.
    pub at: Position,
    pub pieces: Range<PieceId>,
    /// How many of its batch's pieces are drawn before it.
    pub number: usize,
    pub run: RunId,
    /// The most mesh groups that it runs, if that is known, and the task groups of its direct draws.
    pub mesh_groups: Option<u64>,
    pub task_groups: u64,
    /// What one mesh group and one task group take of the arena.
    pub group_bytes: u32,
    pub task_bytes: u32,
    /// The mesh groups in a chunk of a large batch, and the most in any chunk.
    pub usual_groups: u32,
    pub most_groups: u32,
    /// The mesh groups in each chunk, if the host divides them.
    pub chunk_groups: u32,
    /// How many mesh chunks it has, or if `alloc` divides them, how many it wants room for.
    pub chunks: u32,
    /// The distance between its chunks' indexed draws.
    pub draw_stride: u32,
}

/// Draws whose compute work runs together, and shares the arena and its barriers.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// Its first round runs ahead of the command at this position.
    pub position: Position,
    /// That command begins a pass. Otherwise it is the first draw, and the round splits its pass.
    pub hoisted: bool,
    /// The passes from the first to the last that it draws in.
    pub passes: Range<PassId>,
    pub pieces: Range<PieceId>,
    pub runs: Range<RunId>,
    pub multi_draws: Range<MultiDrawId>,
    /// The sources of the application's dependencies that its work has moved over.
    pub passed_over: Scope,
    /// The application's barrier that the first barrier of its first round is merged into.
    pub merged_barrier: Option<Position>,

    /// `alloc` has to run; otherwise the host knows where everything goes.
    pub needs_alloc: bool,
    pub alloc_workgroups: u32,
    /// Only the GPU knows whether everything fits the arena, so the host must read a status back.
    pub readback: bool,
    /// Its first pass goes out with the first round, before the host has read whether all fitted.
    pub speculative: bool,
    /// A query counts one of its draws, so its kernels add to shadows.
    pub is_queried: bool,
    pub fragment_reads_arena: bool,

    /// The most draws that its indirect commands can make, beyond one each.
    pub more_draws: u64,
    /// The bytes of each span's [`crate::abi::Extra`] and its record, or 0 if the batch has no sequences.
    pub extra_bytes: u32,
    pub features: u32,
    /// The most bytes of the arena that one mesh group takes.
    pub largest_group: u32,
    /// The bytes of its tables, and of the task and mesh chunks that it counts on having.
    pub table_bytes: u64,
    pub task_bytes: u64,
    pub mesh_bytes: u64,
    /// The bytes of draws that it takes for no multi-draw to end a round after only a few groups.
    pub least_draw_bytes: u64,
}

impl Batch {
    pub fn has_tasks(&self) -> bool {
        self.features & HAS_TASKS != 0
    }

    pub fn has_sequences(&self) -> bool {
        self.extra_bytes != 0
    }

    pub fn known_bytes(&self) -> u64 {
        self.table_bytes + self.task_bytes + self.mesh_bytes
    }
}

/// A query pool of the layer's, in which the driver counts the partial queries of interrupted queries.
#[derive(Clone, Copy, Debug)]
pub struct PartialQueryPool {
    /// The pool whose type and statistics it has.
    pub like: PoolId,
    pub count: u32,
}

/// Where the driver counts an interrupted query.
#[derive(Clone, Copy)]
pub struct PartialQuery {
    pub pool: PartialPoolId,
    pub first: u32,
}

/// A multi-draw, which sorts by the run that it can be part of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct KeyedMultiDraw {
    pub run_key: u64,
    pub id: MultiDrawId,
}

/// A plan, with all that its indices lead into.
#[derive(Clone, Copy)]
pub struct Planned<'a> {
    pub list: &'a List,
    pub survey: &'a Survey,
    pub plan: &'a Plan,
}

#[derive(Default)]
pub struct Plan {
    pub batches: IndexVec<BatchId, Batch>,
    /// Each batch's pieces are in the order of its runs.
    pub pieces: IndexVec<PieceId, Piece>,
    /// Pieces that share a dispatch.
    pub runs: IndexVec<RunId, Range<PieceId>>,
    /// Whether each run culls. The list ends with the last run that may.
    pub culling: IndexVec<RunId, Culling>,
    /// A batch's range of this has its runs in the order in which to dispatch them.
    pub dispatches: IndexVec<RunId, RunId>,
    /// The multi-draws are in the order of the application's commands.
    pub multi_draws: IndexVec<MultiDrawId, MultiDraw>,
    pub partial_pools: IndexVec<PartialPoolId, PartialQueryPool>,
    /// `None` for a query that the layer never interrupts.
    pub partials: IndexVec<QueryId, Option<PartialQuery>>,
    pub(super) capacity: u64,
    /// A batch's range of this has its multi-draws in the order of their pieces.
    pub(super) sorted_multi_draws: IndexVec<MultiDrawId, KeyedMultiDraw>,
    /// Working space for sorting, which is kept so that the next plan need not allocate it.
    pub(super) sorted_pieces: Vec<Piece>,
}

impl Plan {
    pub fn clear(&mut self) {
        self.batches.clear();
        self.pieces.clear();
        self.runs.clear();
        self.culling.clear();
        self.dispatches.clear();
        self.multi_draws.clear();
        self.sorted_multi_draws.clear();
        self.partial_pools.clear();
        self.partials.clear();
    }

    /// The list's draw that a piece is of.
    #[inline]
    pub fn draw_of(&self, survey: &Survey, piece: PieceId) -> DrawId {
        survey.sites[self.pieces[piece].site].draw
    }

    /// A batch's multi-draws in the order of their commands.
    pub fn multi_draws_in(&self, batch: &Batch) -> &[MultiDraw] {
        &self.multi_draws[batch.multi_draws.clone()].raw
    }

    /// A batch's multi-draws in the order of their pieces.
    pub fn multi_draws_by_piece(
        &self,
        batch: &Batch,
    ) -> impl Iterator<Item = MultiDrawId> + use<'_> {
        let sorted = &self.sorted_multi_draws[batch.multi_draws.clone()];
        sorted.iter().map(|entry| entry.id)
    }

    /// The multi-draws that a run serves, in their order. It searches only when it is first asked for one.
    pub fn multi_draws_of(&self, run: RunId) -> impl Iterator<Item = &MultiDraw> + Clone {
        let (sorted, get) =
            (&self.sorted_multi_draws.raw, |entry: &KeyedMultiDraw| &self.multi_draws[entry.id]);
        std::iter::once(run).flat_map(move |run| {
            let first = sorted.partition_point(|entry| get(entry).run < run);
            sorted[first..].iter().map(get).take_while(move |multi_draw| multi_draw.run == run)
        })
    }
}
