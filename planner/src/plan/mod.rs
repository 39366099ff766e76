//! Groups a survey's draws into batches, and gives each its place in the arena.
//!
//! `gather` fills the batches, `runs` finds the draws of each that can share a dispatch, `chunks`
//! divides their groups among workgroups, and `layout` places it all. `alloc` sizes the kernel of that name.

pub mod alloc;
mod batch;
mod chunks;
mod gather;
mod interruptions;
mod layout;
mod runs;

pub use batch::{Batch, MultiDraw, PartialQueryPool, Plan, Planned};
pub use gather::gather;
pub use interruptions::is_certainly_interrupted;
pub use layout::{DRAW_BYTES, Layout, Workload, least_arena, needed_arena};
pub use runs::{choose_culling, primitive_state};
