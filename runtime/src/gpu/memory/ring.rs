//! The memory for classic pipelines' per-vertex values.

use std::sync::{Arc, OnceLock};

use ash::prelude::VkResult;
use gpu_allocator::MemoryLocation as Location;
use meshemu_rewrite::barycentric::RING_BYTES;

use super::buffer::Buffer;
use crate::gpu::driver::{Gpu, get_or_create};

/// All of a device's pipelines share it, and its contents never need clearing.
#[derive(Default)]
pub struct Ring {
    buffer: OnceLock<Buffer>,
    /// It also serves values that would fit in varyings.
    pub is_preferred: bool,
}

impl Ring {
    /// Allocates it the first time.
    pub fn address(&self, gpu: &Arc<Gpu>) -> VkResult<u64> {
        let create = || Buffer::new(gpu, RING_BYTES.into(), Location::GpuOnly, "per-vertex values");
        get_or_create(&self.buffer, create).map(|buffer| buffer.address)
    }
}
