//! The driver below the layer: what it has, what the layer offers on top, and the memory and kernels
//! that the layer keeps on it.

pub mod advertise;
mod chunk_sizes;
mod driver;
mod enable;
mod failure;
mod features;
mod float16;
mod handles;
mod heaps;
mod kernels;
pub mod memory;
mod offer;
mod physical;
mod quirks;
pub mod stages;
mod stats;
mod support;
mod trial_marks;

pub use driver::{Callbacks, Gpu, Owned, SetLoaderData, created, get_or_create};
pub(crate) use enable::EnabledQueue;
pub use enable::{Enabled, Need, enable};
pub use failure::{panicked, unknown};
pub use float16::NoFloat16;
pub use kernels::{KernelPipeline, Kernels, Shader};
pub use offer::{Adapting, Withheld};
pub use physical::{Physical, Unserved};
pub use stats::{Totals, close_statistics};
pub use support::{Support, Verdict};
pub use trial_marks::TrialMarks;
