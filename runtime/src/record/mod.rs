//! Command buffers. `capture` keeps their commands in a `list`. When one ends, `describe` makes a
//! frame of it, and `sink` gives that frame's commands to the driver.

mod bindings;
mod bound;
mod buffer;
mod capture;
mod context;
mod describe;
mod draw;
mod list;
mod out;
mod parts;
mod pass;
mod pools;
mod prepared;
mod recording;
mod resources;
mod segments;
mod sequences;
mod settings;
mod sink;
mod spelling;
mod sync;
mod tracker;
mod written;

pub use buffer::CommandBuffer;
pub use context::Context;
pub use list::List;
pub use pools::CommandBuffers;
pub use prepared::Prepared;
pub use recording::Recording;
pub use resources::Resources;
pub use segments::{Segment, Segments};
pub use sink::{Scratch, emit};
