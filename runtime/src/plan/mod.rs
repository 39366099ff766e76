//! Decides how a list's mesh draws run, without touching the device.
//!
//! [`Survey`] reads the commands, and [`Plan`] groups their draws: those that share a dispatch form a
//! *run*, those that share an indexed draw a *call*, and those that share the arena and its barriers
//! a *batch*.

mod batches;
mod layout;
mod passes;
mod survey;
#[cfg(test)]
mod tests;

pub use batches::{Batch, Cost, Plan, TaskCost};
pub use layout::{ArenaLayout, least_arena};
pub use passes::{Pass, attachments_of};
pub use survey::{Context, Query, Survey, is_label};
