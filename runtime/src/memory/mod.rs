//! The layer's own device memory.

mod arena;
mod buffer;
mod upload;

pub use arena::{Arena, QueueArena};
pub use buffer::{Buffer, Memory};
pub use gpu_allocator::MemoryLocation as Location;
pub use upload::Upload;
