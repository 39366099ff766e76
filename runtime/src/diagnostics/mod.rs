//! What helps with a bug report: statistics, shader dumps, and names for debuggers.

mod dump;
mod names;
mod stats;

pub use dump::Dump;
pub use stats::{Counts, Totals, close_statistics};
