//! Decides how a command buffer's mesh draws run. This crate knows no device, and is internal to meshemu.
//!
//! Compute cannot run inside a render pass, so the task and mesh work of each draw must move ahead of its
//! pass. The further it moves, the more draws share its dispatches and barriers. For one pass with mesh
//! draws A and C of one pipeline, and B of another between them:
//!
//! | Module | Makes | Here |
//! |---|---|---|
//! | `list` | The input: the commands as plain data | begin, A, B, C, end |
//! | `survey` | How far up each draw's work may move | All three may move ahead of the begin |
//! | `plan` | Batches, and their room in the arena | One batch, with the runs A C and B |
//! | `tables` | What the shaders read of the plan | Three spans, and a window for each run |
//! | `walk` | Steps, which `step` defines | mesh shaders, begin, draw A, draw B, draw C, end |
//! | `emit` | Commands for a [`Sink`] | Those steps, with two barriers and the application's state |
//!
//! [`Planner`] takes a list through them. `docs/architecture.md` has the glossary.
#![forbid(unsafe_code)]

pub mod abi;
mod barriers;
mod emit;
mod ids;
mod list;
mod plan;
mod planner;
mod properties;
mod sink;
mod state;
mod step;
mod survey;
mod sync;
mod tables;
mod walk;

pub use ids::{
    BatchId, BindingId, DrawId, PartialPoolId, PassId, PoolId, Position, ProgramId, SequencesId,
    SetupId,
};
pub use list::{
    Arguments, Binding, Classes, Draw, Families, List, Op, Predicate, QueryCopy, Reads, Role,
    Sequences, Setup, StateWrite,
};
pub use plan::{PartialQueryPool, Workload, least_arena};
pub use planner::{Planner, Scratch};
pub use properties::{
    Chunking, Culling, CullingChoice, Options, Pass, PrimitiveState, Program, QueryPool, Subpass,
    Task,
};
pub use sink::{
    ChunkDraws, Counts, Grid, Kernel, Part, PartBoundary, Pool, SegmentEnd, Sink, SinkCommand,
    Stage,
};
pub use survey::Error;
pub use sync::{Barrier, Dependency, Scope, Written};
pub use tables::Addresses;
