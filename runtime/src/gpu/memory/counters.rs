//! Numbers that the GPU writes and the host reads, perhaps at the same time.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ash::prelude::VkResult;
use ash::vk;
use gpu_allocator::MemoryLocation as Location;

use super::buffer::Buffer;
use crate::gpu::driver::Gpu;

pub struct Counters(Buffer);

impl Counters {
    /// They start at zero.
    pub fn new(gpu: &Arc<Gpu>, count: usize, name: &str) -> VkResult<Self> {
        let counters = Self(Buffer::new(gpu, count as u64 * 8, Location::GpuToCpu, name)?);
        counters.clear(0..count);
        Ok(counters)
    }

    fn all(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is aligned and lasts as long as the buffer, and the host has no other way to it.
        unsafe { std::slice::from_raw_parts(self.0.mapped().cast(), self.0.size as usize / 8) }
    }

    pub fn get(&self, index: usize) -> u64 {
        self.all()[index].load(Relaxed)
    }

    pub fn clear(&self, indices: Range<usize>) {
        self.all()[indices].iter().for_each(|counter| counter.store(0, Relaxed));
    }

    pub fn address(&self) -> u64 {
        self.0.address
    }

    pub fn handle(&self) -> vk::Buffer {
        self.0.handle()
    }
}
