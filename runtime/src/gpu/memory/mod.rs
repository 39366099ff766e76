//! The layer's own device memory.

mod arena;
mod buffer;
mod counters;
mod ring;
mod upload;

pub use arena::{Arena, Arenas, QueueArena};
pub use buffer::Memory;
pub use counters::Counters;
pub use gpu_allocator::MemoryLocation as Location;
pub use ring::Ring;
pub use upload::Upload;
