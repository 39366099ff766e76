//! Where a plan's commands go: to a driver, or to a test.

use std::fmt::Display;
use std::ops::AddAssign;

use ash::vk;
use meshemu_rewrite::abi::Launch;
use serde::Serialize;

use crate::abi::Status;
use crate::ids::{
    BatchId, BindingId, PartialPoolId, PassId, PoolId, Position, ProgramId, SequencesId,
};
use crate::sync::Barrier;

pub trait Sink {
    type Error;

    /// A sink that fails here reports it at the end of the segment.
    fn send(&mut self, command: SinkCommand);

    /// Binds one of the layer's kernels, pushes its constants and dispatches it.
    fn kernel(&mut self, kernel: Kernel, constants: &[u8], grid: Grid);

    /// With a program, the label ends in its name.
    fn begin_label(&mut self, text: &dyn Display, program: Option<ProgramId>);

    fn end_label(&mut self);

    /// Ends a segment, and begins another unless this is the end. Gives the status for [`SegmentEnd::Read`].
    fn end_segment(&mut self, end: SegmentEnd, counts: Counts) -> Result<Status, Self::Error>;
}

/// Offsets count from the start of the arena.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SinkCommand {
    /// The application's command at this position.
    Replay(Position),
    Barrier(Barrier),
    /// The application's barrier at this position and one of the layer's, as one. What the
    /// application orders ahead of task, mesh or indirect work is then ahead of compute too.
    MergedBarrier(Position, Barrier),
    /// Begins a part of a pass, and goes on to this subpass.
    BeginPart {
        pass: PassId,
        part: Part,
        subpass: u32,
    },
    NextSubpass,
    /// Goes through the subpasses after this one, and ends the part.
    EndPart {
        pass: PassId,
        subpass: u32,
    },
    EndCondition,

    BindStage {
        program: ProgramId,
        stage: Stage,
        /// Bind the version of the mesh stage that culls.
        culls: bool,
    },
    Bind(BindingId),
    /// Dispatches the stage that is bound.
    Launch {
        program: ProgramId,
        launch: Launch,
        grid: Grid,
    },

    /// The vertex and fragment shader of a program of shader objects, and their input state.
    BindObjects(ProgramId),
    /// Binds the arena as the index buffer.
    BindIndices,
    DrawChunks(ChunkDraws),
    /// Executes the draws as the classic stream of one of the list's sequences.
    DrawStream(SequencesId, ChunkDraws),

    BeginQuery {
        pool: Pool,
        query: u32,
        flags: vk::QueryControlFlags,
    },
    EndQuery {
        pool: Pool,
        query: u32,
    },
    /// Makes a query available that is a timestamp to the driver.
    WriteTimestamp {
        pool: PoolId,
        query: u32,
    },
    ResetQueries {
        pool: Pool,
        first: u32,
        count: u32,
    },
    /// Copies the driver's results to [`crate::Addresses::fetched`].
    FetchQueries {
        pool: Pool,
        first: u32,
        count: u32,
        stride: u32,
        flags: vk::QueryResultFlags,
    },
    ClearShadow {
        pool: PoolId,
        first: u32,
        count: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Task,
    Mesh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    Alloc,
    /// `alloc` with the code for device-generated sequences, which would slow every other batch down.
    AllocSequences,
    Tally,
    Query,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    Direct([u32; 3]),
    /// The offset of a `VkDispatchIndirectCommand`.
    Indirect(u32),
}

/// A multi-draw's draws in the arena, one for each chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChunkDraws {
    /// Of the first one. Each is a `VkDrawIndexedIndirectCommand`, or an entry of a stream.
    pub offset: u32,
    pub stride: u32,
    /// How many there are, or with a `count`, at most.
    pub draws: u32,
    /// The offset of a word that says how many there are.
    pub count: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pool {
    Application(PoolId),
    /// One of [`crate::Planner::partial_pools`].
    Partial(PartialPoolId),
}

/// Where a part of a pass starts or stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartBoundary {
    /// The application's own begin or end.
    Whole,
    /// In the middle of a subpass.
    Subpass(u32),
    /// At the pass's end, with everything stored in case more has to be drawn.
    Stored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub from: PartBoundary,
    pub to: PartBoundary,
}

impl Part {
    pub const WHOLE: Self = Self { from: PartBoundary::Whole, to: PartBoundary::Whole };
}

/// Why a segment ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SegmentEnd {
    /// It has grown long enough for one submission.
    Long,
    /// A round's status is written. The queue signals that and goes on.
    Signal,
    /// What comes next depends on the status that this batch last signalled.
    Read(BatchId),
    End,
}

/// What a segment holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub draws: u64,
    pub batches: u64,
    pub rounds: u64,
    pub readbacks: u64,
    pub barriers: u64,
    pub dispatches: u64,
    pub peak_arena_bytes: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.draws += other.draws;
        self.batches += other.batches;
        self.rounds += other.rounds;
        self.readbacks += other.readbacks;
        self.barriers += other.barriers;
        self.dispatches += other.dispatches;
        self.peak_arena_bytes = self.peak_arena_bytes.max(other.peak_arena_bytes);
    }
}
