//! The memory in which batches run, one after another.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ash::prelude::VkResult;
use ash::vk;
use meshemu_rewrite::abi::ARENA_SHIFT;
use parking_lot::Mutex;

use super::{Buffer, Location};
use crate::gpu::Gpu;
use crate::kernels::tables::Status;

const ALIGNMENT: u64 = 2 << ARENA_SHIFT;
const SMALLEST: u64 = 1 << 20;

pub struct Arena {
    pub buffer: Buffer,
    /// Where the arena starts in its buffer.
    pub start: u64,
    pub size: u64,
    /// A queue has one readback in flight at a time.
    pub status: Buffer,
}

impl Arena {
    fn new(gpu: &Arc<Gpu>, size: u64) -> VkResult<Self> {
        let buffer = Buffer::new(gpu, size + ALIGNMENT, Location::GpuOnly, "arena")?;
        let address = buffer.address.next_multiple_of(ALIGNMENT);
        if ((address << 16) as i64 >> 16) as u64 != address {
            tracing::error!("the arena's address {address:#x} does not fit in 48 bits");
            return Err(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY);
        }
        let status = Buffer::counters(gpu, size_of::<Status>(), "readback")?;
        Ok(Self { start: address - buffer.address, size, buffer, status })
    }

    pub fn address(&self) -> u64 {
        self.buffer.address + self.start
    }

    /// Call once the GPU has signalled that it is written.
    pub unsafe fn read_status(&self) -> Status {
        self.status.mapped::<Status>().read_volatile()
    }
}

/// A queue's current arena. Recordings keep the ones that it has outgrown.
pub struct QueueArena {
    current: Mutex<Option<Arc<Arena>>>,
    /// The setting, or less once an allocation has failed.
    limit: AtomicU64,
    /// The most that a readback has asked for.
    wanted: AtomicU64,
}

impl QueueArena {
    pub fn new(gpu: &Gpu) -> Self {
        let limit = u64::from(gpu.settings.arena_mib) << 20;
        Self { current: Mutex::default(), limit: limit.into(), wanted: 0.into() }
    }

    pub fn limit(&self) -> u64 {
        self.limit.load(Relaxed)
    }

    pub fn wanted(&self) -> u64 {
        self.wanted.load(Relaxed).min(self.limit())
    }

    pub fn want(&self, bytes: u64) {
        self.wanted.fetch_max(bytes, Relaxed);
    }

    /// An arena of `bytes`, or if memory is short, the largest to be had of at least `least`.
    pub fn reserve(&self, gpu: &Arc<Gpu>, bytes: u64, least: u64) -> VkResult<Arc<Arena>> {
        let mut current = self.current.lock();
        let held = current.as_ref().map_or(0, |arena| arena.size);
        let least = least.max(SMALLEST);
        // Growth by a half at least keeps the outgrown arenas' sum within twice the last.
        let mut size =
            bytes.max(held + held / 2).next_multiple_of(SMALLEST).min(self.limit()).max(least);
        while held < bytes.min(size).max(least) {
            match Arena::new(gpu, size) {
                Ok(arena) => {
                    tracing::debug!("the arena grew to {} KiB", size >> 10);
                    return Ok(current.insert(Arc::new(arena)).clone());
                }
                Err(error) if size == least => return Err(error),
                Err(_) => {
                    size = (size / 2).next_multiple_of(ALIGNMENT).max(least);
                    self.limit.store(size.max(held), Relaxed);
                    tracing::warn!(
                        "keeping the arena within {} KiB; large passes take more rounds",
                        self.limit() >> 10
                    );
                }
            }
        }
        current.clone().ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)
    }
}
