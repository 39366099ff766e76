//! What planning knows of the application's objects and of the device. The runtime works each out once.

use std::ops::Range;

use ash::vk::{self, QueryPipelineStatisticFlags as Statistics, QueryResultFlags as ResultFlags};

use meshemu_rewrite::abi::MAX_TASK_CHUNK;

use crate::ids::ProgramId;
use crate::sync::{Dependency, Written};

/// The device, and the choices that were made for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub conditional_rendering: bool,
    /// Shaders can read memory in ways that only `MEMORY_READ` names in a first-generation barrier.
    pub unusual_reads: bool,
    /// Conditional rendering that is false makes the driver skip a multiview pass's clears, as lavapipe's
    /// does.
    pub condition_skips_clears: bool,
    /// A batch may serve several passes.
    pub join_passes: bool,
    pub chunking: Chunking,
}

/// How groups are shared out among chunks. Small chunks keep a small batch parallel; large ones
/// make fewer draws, and read the layer's tables less often.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chunking {
    /// A batch is spread over this many chunks before any gets a second group.
    pub workgroups: u32,
    /// Past that, chunks grow until their groups declare this many primitives, or are this many.
    pub usual_primitives: u32,
    pub usual_groups: u32,
    /// Chunks grow further only to keep a multi-draw within this many draws.
    pub most_draws: u32,
    /// No chunk has more groups than this.
    pub most_groups: u32,
    /// No chunk has more than this of task groups, or of mesh groups that [may loop](Program::may_loop).
    pub most_looping_groups: u32,
    /// The driver can take a multi-draw's count from memory.
    pub has_draw_count: bool,
    /// `alloc` gets one workgroup for so many draw commands, which takes it no longer than the barriers that
    /// several would need.
    pub most_pieces_alone: usize,
}

impl Default for Chunking {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Chunking {
    /// For a desktop GPU.
    pub const USUAL: Self = Self {
        workgroups: 1024,
        usual_primitives: 2048,
        usual_groups: 64,
        most_draws: 16384,
        most_groups: 1024,
        most_looping_groups: u32::MAX,
        has_draw_count: true,
        most_pieces_alone: 1024,
    };

    pub(crate) fn most_tasks(&self) -> u32 {
        self.most_groups.min(self.most_looping_groups).min(MAX_TASK_CHUNK)
    }

    pub(crate) fn most(&self, program: &Program) -> u32 {
        let for_loops = if program.may_loop { self.most_looping_groups } else { u32::MAX };
        self.most_groups.min(program.max_chunk_groups).min(for_loops)
    }

    pub(crate) fn usual(&self, program: &Program) -> u32 {
        let groups = self.usual_primitives / program.max_primitives.max(1);
        groups.min(self.usual_groups).clamp(1, self.most(program))
    }
}

/// A linked task, mesh and fragment shader.
#[derive(Clone, Copy, Debug, Default)]
pub struct Program {
    pub task: Option<Task>,
    /// The invocations of a mesh group.
    pub invocations: u32,
    /// The vertices of a primitive: 1, 2 or 3.
    pub corners: u32,
    pub max_primitives: u32,
    /// The size of a slot in a chunk that does not cull, and in one that does.
    pub slot_bytes: u32,
    pub culling_slot_bytes: u32,
    /// The most groups that a chunk's indices can name.
    pub max_chunk_groups: u32,
    /// A mesh group may run a loop.
    pub may_loop: bool,
    /// How many times a mesh group runs: once for each view if it reads `ViewIndex`, or else once.
    pub views: u32,
    /// Its multiview draws start with an extra instance that draws nothing, but tells a driver that would
    /// lose track of the view which one is being drawn.
    pub leading_instance: bool,
    /// How many bytes of the draw record the generated shaders read.
    pub record_bytes: u32,
    /// The task or mesh shader accesses an image.
    pub reads_images: bool,
    /// The task or mesh shader writes the application's memory.
    pub writes: bool,
    pub fragment_writes: bool,
    pub fragment_reads_push: bool,
    pub fragment_reads_arena: bool,
    /// It is made of shader objects, which a draw has to bind.
    pub is_objects: bool,
    /// Equal for programs whose compute stages have the same layout.
    pub layout: u64,
    /// Binding its descriptors for compute disturbs every bind point.
    pub binds_globally: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Task {
    pub invocations: u32,
    /// What a task group takes of the arena: its payload and its span.
    pub group_bytes: u32,
    /// No task group emits more mesh groups than this.
    pub emit_bound: Option<u32>,
}

impl Program {
    /// A mesh group's slot and indices, in a draw that `may_cull` or not.
    pub fn group_bytes(&self, may_cull: bool) -> u32 {
        let indices = (self.max_primitives.max(1) * self.corners * 2).next_multiple_of(4);
        indices + if may_cull { self.culling_slot_bytes } else { self.slot_bytes }
    }

    /// 0 if there is no task shader.
    pub fn task_bytes(&self) -> u32 {
        self.task.map_or(0, |task| task.group_bytes)
    }
}

/// The fields of [`meshemu_rewrite::abi::Window`] that follow from the rasterisation state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PrimitiveState {
    pub assembly: u32,
    pub cull: u32,
    pub viewport: [f32; 4],
}

/// Whether a dispatch of the mesh stage culls. `score` is the address of a
/// [`meshemu_rewrite::abi::CullScore`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Culling {
    #[default]
    Off,
    /// Only in the few chunks that add to the score.
    Probe {
        score: u64,
    },
    On {
        score: u64,
    },
}

/// A dispatch whose state allows culling.
#[derive(Clone, Copy, Debug)]
pub struct CullingChoice {
    pub program: ProgramId,
    pub primitives: PrimitiveState,
    /// It is certain to have too few chunks for a probe.
    pub is_small: bool,
}

/// A render pass instance, of either kind.
#[derive(Clone, Debug, Default)]
pub struct Pass {
    /// Where its subpasses are in [`crate::List::subpasses`].
    pub subpasses: Range<usize>,
    /// What kind of memory its attachments are.
    pub writes: Written,
    /// Its dependencies to later commands.
    pub exit: Option<Dependency>,
    /// A dynamic pass, whose end also ends some state.
    pub is_dynamic: bool,
    pub suspends: bool,
    /// It can end with everything stored, and begin again if more has to be drawn.
    pub can_reopen: bool,
    /// A shader may sample an attachment in a layout other than its final one.
    pub leaves_sampled_layout: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Subpass {
    pub view_mask: u32,
    /// The first has the pass's dependencies on earlier commands; the others, theirs on earlier subpasses.
    pub entry: Option<Dependency>,
    /// A shader may sample an attachment here in a layout other than its initial one.
    pub enters_sampled_layout: bool,
}

/// A query pool of a type that may be active during a mesh draw. A result is the driver's value plus
/// a shadow counter, which holds what mesh shaders counted and the partial queries of an interrupted query.
#[derive(Clone, Copy, Debug)]
pub struct QueryPool {
    pub kind: vk::QueryType,
    pub statistics: Statistics,
    pub count: u32,
    /// The values of one query, of which the driver counts the first few.
    pub values: u32,
    pub driver_values: u32,
    /// The address of the counters, or 0 while there are none.
    pub shadow: u64,
}

impl QueryPool {
    pub const MESH_STATISTICS: Statistics = Statistics::from_raw(
        Statistics::TASK_SHADER_INVOCATIONS_EXT.as_raw()
            | Statistics::MESH_SHADER_INVOCATIONS_EXT.as_raw(),
    );

    /// `None` for a kind that does not concern the layer.
    pub fn new(kind: vk::QueryType, statistics: Statistics, count: u32) -> Option<Self> {
        let ones = |statistics: Statistics| statistics.as_raw().count_ones();
        let (values, driver_values, statistics) = match kind {
            vk::QueryType::OCCLUSION => (1, 1, Statistics::empty()),
            vk::QueryType::MESH_PRIMITIVES_GENERATED_EXT => (1, 0, Statistics::empty()),
            vk::QueryType::PIPELINE_STATISTICS if !statistics.is_empty() => {
                (ones(statistics), ones(statistics & !Self::MESH_STATISTICS), statistics)
            }
            _ => return None,
        };
        Some(Self { kind, statistics, count, values, driver_values, shadow: 0 })
    }

    /// It counts the primitives that reach clipping or pass it, which culling in compute would change.
    pub(crate) fn counts_clipping(&self) -> bool {
        self.statistics
            .intersects(Statistics::CLIPPING_INVOCATIONS | Statistics::CLIPPING_PRIMITIVES)
    }

    /// The driver counts nothing, and its query is a timestamp that only gives availability.
    pub fn is_timestamp(&self) -> bool {
        self.driver_values == 0
    }

    pub fn driver_statistics(&self) -> Statistics {
        self.statistics & !Self::MESH_STATISTICS
    }

    /// How many values the driver writes for a query, with its availability.
    pub fn fetched_stride(&self) -> u32 {
        self.driver_values.max(1) + 1
    }

    /// What to ask the driver for, to answer a request with these flags.
    pub fn fetch_flags(&self, flags: ResultFlags) -> ResultFlags {
        let partial = if self.is_timestamp() { ResultFlags::empty() } else { ResultFlags::PARTIAL };
        flags & (ResultFlags::WAIT | partial)
            | ResultFlags::TYPE_64
            | ResultFlags::WITH_AVAILABILITY
    }

    /// The offset of a query's counters in the shadow.
    pub fn offset(&self, query: u32) -> u64 {
        u64::from(query) * u64::from(self.values) * 8
    }

    /// The address of a statistic's counter, or 0 if the pool has no such statistic.
    pub(crate) fn counter(&self, query: u32, statistic: Statistics) -> u64 {
        let before = (self.statistics.as_raw() & (statistic.as_raw() - 1)).count_ones();
        match self.statistics.contains(statistic) {
            true => self.shadow + self.offset(query) + u64::from(before) * 8,
            false => 0,
        }
    }
}
