//! The layouts that a plan shares with the layer's kernels. `scripts/generate` makes their GLSL
//! header from this file, under the rules of [`meshemu_rewrite::abi`].

use bytemuck::{Pod, Zeroable};

/// [`Constants::phases`]: admit draws. Read their arguments, and make a span of each.
pub const PHASE_DRAWS: u32 = 1;
/// Admit task chunks, if the batch has task shaders.
pub const PHASE_TASKS: u32 = 2;
/// Admit mesh chunks.
pub const PHASE_MESHES: u32 = 4;
/// The dispatch's first phase goes on from where the last round stopped.
pub const PHASE_CONTINUE: u32 = 8;

/// [`Constants::features`]: some draws have task shaders.
pub const HAS_TASKS: u32 = 1;
/// Some device-generated sequences have lists of draws.
pub const HAS_LISTS: u32 = 2;
/// Some sequences are drawn by the driver's own generated commands, from a stream in the arena.
pub const HAS_STREAMS: u32 = 4;
/// Some piece may make more or fewer draws than one.
pub const HAS_COUNTS: u32 = 8;

/// [`Constants::steps`]: the steps of `alloc`, in their order. The first three are those of [`PHASE_DRAWS`].
pub const STEP_NUMBER_DRAWS: u32 = 1;
pub const STEP_MAKE_SPANS: u32 = 2;
pub const STEP_MAKE_LISTS: u32 = 4;
pub const STEP_COUNT_GROUPS: u32 = 8;
pub const STEP_NUMBER_CHUNKS: u32 = 16;
pub const STEP_FIT_DRAWS: u32 = 32;
pub const STEP_WRITE_WINDOWS: u32 = 64;
pub const ALL_STEPS: u32 = 127;
/// The step goes only as far as its prefix sum, for which each workgroup leaves its own part.
pub const STEP_ONLY_SUMS: u32 = 128;

/// The invocations of a workgroup of `query`.
pub const QUERY_INVOCATIONS: u32 = 64;
/// Dispatches fold into y past this.
pub const MAX_DISPATCH: u32 = 65535;
/// `alloc` adds memory up in units of this many bytes.
pub const UNIT_BYTES: u32 = 64;

/// The counters at [`Constants::totals`], 8 bytes each.
pub const TOTAL_TASK_GROUPS: u32 = 0;
pub const TOTAL_MESH_GROUPS: u32 = 1;
pub const TOTAL_PRIMITIVES: u32 = 2;
pub const TOTAL_BYTES: u32 = 3;

/// The push constants of `alloc` and `tally`: all that they know of a batch.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Constants {
    pub arena: u64,
    /// The address of the [`Piece`]s, or 0 if the host has done `alloc`'s work.
    pub pieces: u64,
    pub runs: u64,
    pub multi_draws: u64,
    /// The address at which `alloc` writes a [`Status`] for the host, or 0.
    pub status: u64,
    /// The address of the counters of `MESHEMU_STATS`, or 0.
    pub totals: u64,
    pub piece_count: u32,
    pub run_count: u32,
    pub multi_draw_count: u32,
    pub phases: u32,
    pub steps: u32,
    /// The `HAS_` bits, which say what kinds of work the batch has.
    pub features: u32,
    /// The batch is spread over this many chunks before any gets a second group.
    pub workgroups: u32,
    /// The offset of each run's task window and mesh window.
    pub windows: u32,
    /// The offset of the [`Progress`]. If `alloc` has several workgroups, two words for each follow it.
    pub progress: u32,
    /// The offset of the multi-draws' counts of indexed draws.
    pub draw_counts: u32,
    /// The offset of the number of each piece's first draw, with one more number for the end.
    pub first_draws: u32,
    /// The offsets of the admitted draws' spans, and of their lists.
    pub spans: u32,
    pub lists: u32,
    /// Chunks take the memory from `free` to `end`, and task chunks no further than `tasks_end`.
    pub free: u32,
    pub tasks_end: u32,
    pub end: u32,
    /// The most spans that one round has room for.
    pub span_room: u32,
    /// The offset of the spans' [`Extra`]s, and their stride, which is 0 if there are none.
    pub extras: u32,
    pub extra_bytes: u32,
    pub reserved: u32,
}

/// A draw command, or a part of a direct one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Piece {
    pub record: u64,
    /// The address of the indirect arguments, or 0 for a direct draw.
    pub arguments: u64,
    /// The address of the count of indirect draws, or 0.
    pub count: u64,
    /// The address of the predicate of conditional rendering, or 0.
    pub predicate: u64,
    /// If not 0, the arguments are sequences, to be read as these [`Sequences`] say.
    pub sequences: u64,
    pub inverted: u32,
    /// The number of its [`MultiDraw`] in the batch.
    pub multi_draw: u32,
    pub stride: u32,
    pub grid: [u32; 3],
    /// A direct draw runs `take` groups after the first `skip`. An indirect one makes at most `take` draws.
    pub skip: u32,
    pub take: u32,
    /// The offset of the grid in a sequence, or of its list if that may have `max_draws`.
    pub action: u32,
    pub max_draws: u32,
}

/// Multi-draws that share a dispatch. The fields after the first two go into its windows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Run {
    pub first_multi_draw: u32,
    pub end_multi_draw: u32,
    /// The bytes of the arena that a task group takes, and those that a mesh group takes.
    pub group_bytes: [u32; 2],
    pub views: u32,
    pub assembly: u32,
    pub cull: u32,
    pub reserved: u32,
    pub viewport: [f32; 4],
}

/// Pieces that share a multi-draw. The table is in the order of the pieces.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct MultiDraw {
    /// The addresses of the counters of active queries. Each is 0 if no query counts that.
    pub task_counter: u64,
    pub mesh_counter: u64,
    pub primitive_counter: u64,
    pub first_piece: u32,
    pub end_piece: u32,
    /// The bytes of the arena that a task group takes, or 0 with no task shader, and those that a mesh
    /// group takes.
    pub group_bytes: [u32; 2],
    /// The most groups in a task chunk and in a mesh chunk.
    pub most_groups: [u32; 2],
    /// The groups in a mesh chunk of a large batch.
    pub usual_groups: u32,
    /// The offset of its first `ChunkDraw`, the distance to the next, and how many there is room for.
    pub draws: u32,
    pub draw_stride: u32,
    pub draw_room: u32,
    /// 1 if the driver executes all that there is room for, so the spare ones must be empty.
    pub draws_all: u32,
    /// What one task group, mesh group and primitive add to the counters.
    pub task_weight: u32,
    pub mesh_weight: u32,
    pub primitive_weight: u32,
    pub corners: u32,
    pub reserved: [u32; 3],
}

/// What `alloc` keeps from one of its dispatches to the next.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Progress {
    /// The draws that earlier rounds have finished, and those after them that have spans now.
    pub draws_done: u32,
    pub draws: u32,
    /// The task chunks that were admitted, and the offset at which their memory ends.
    pub task_chunks: u32,
    pub tasks_end: u32,
    /// The memory that all task chunks of those draws would take, in [`UNIT_BYTES`].
    pub task_units: u32,
    pub mesh_chunks: u32,
    /// For the phase under way: its groups, its chunks and their memory, and the chunks that it admits.
    pub groups: u32,
    pub chunks: u32,
    pub units: u32,
    pub admitted: u32,
    pub reserved: [u32; 2],
}

/// What the host reads back.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Status {
    /// How many multi-draws, from the end, still have work after this round.
    pub multi_draws_left: u32,
    /// The phase at which the next round starts: the last one that has something left.
    pub phase: u32,
    /// The draws that were left at the start of the round.
    pub draws: u32,
    /// The memory, in [`UNIT_BYTES`], that all task chunks of the admitted draws would take, and
    /// that all mesh chunks of the admitted task chunks would.
    pub task_units: u32,
    pub mesh_units: u32,
}

/// The push constants of `query`. The values are 8 bytes each.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct QuerySum {
    /// The driver's results, `fetched_stride` values a query, of which the last is its availability.
    pub fetched: u64,
    /// The layer's counters, `values` a query.
    pub shadow: u64,
    /// Where to write their sums; 0 adds them to the counters instead.
    pub target: u64,
    pub target_stride: u64,
    pub queries: u32,
    pub values: u32,
    /// How many of the values the driver counts.
    pub driver_values: u32,
    pub fetched_stride: u32,
    /// `VkQueryResultFlags`.
    pub flags: u32,
    pub reserved: u32,
}

/// A word's source is its offset in its sequence, or one of these two. The word keeps its pushed value.
pub const WORD_FROM_PUSH: u32 = 1;
/// The word is the number of its sequence.
pub const WORD_FROM_INDEX: u32 = 2;

/// How to read a piece's device-generated sequences. Sources follow it: of the words of a record,
/// and then of those that each entry of a classic stream has ahead of its `ChunkDraw`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Sequences {
    /// The size in words of each sequence's draw record: a multiple of 4, or 0 if all share the piece's
    /// record.
    pub record_words: u32,
    /// How many words each entry of the classic stream has ahead of its draw, or 0 if there is no stream.
    pub stream_words: u32,
    pub reserved: [u32; 2],
}

/// What each span of a batch with sequences has besides. Its record follows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Extra {
    /// The span is the draw number `draw` of the sequence with this number.
    pub sequence: u32,
    pub draw: u32,
    /// If not 0, it is the first span of a sequence that goes to a classic stream, and this is the
    /// span after that sequence's last.
    pub end_span: u32,
    pub reserved: u32,
}
