//! Buffers with device addresses.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use gpu_allocator::{AllocationError, AllocationSizes, AllocatorDebugSettings};

use gpu_allocator::MemoryLocation as Location;

use crate::gpu::driver::{Gpu, Owned};

/// The smallest block that gpu-allocator allows; larger allocations get their own.
const BLOCK_BYTES: u64 = 4 << 20;

pub struct Memory {
    gpu: Arc<Gpu>,
    allocation: Allocation,
}

impl Memory {
    pub fn new(
        gpu: &Arc<Gpu>,
        requirements: vk::MemoryRequirements,
        location: Location,
        linear: bool,
    ) -> VkResult<Self> {
        let allocate = || {
            let mut allocator = gpu.allocator.lock();
            let allocator = match &mut *allocator {
                Some(allocator) => allocator,
                none => none.insert(Allocator::new(&AllocatorCreateDesc {
                    instance: gpu.instance.clone(),
                    device: gpu.raw.clone(),
                    physical_device: gpu.physical.handle,
                    debug_settings: AllocatorDebugSettings::default(),
                    buffer_device_address: true,
                    allocation_sizes: AllocationSizes::new(BLOCK_BYTES, BLOCK_BYTES),
                })?),
            };
            let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
            let allocation = allocator.allocate(&AllocationCreateDesc {
                name: "",
                requirements,
                location,
                linear,
                allocation_scheme,
            })?;
            // SAFETY: the handle is only named, under the allocator's lock.
            unsafe { gpu.name(allocation.memory(), "memory") };
            Ok(allocation)
        };
        let allocation = allocate().map_err(|error: AllocationError| {
            tracing::warn!("cannot allocate {} bytes of device memory: {error}", requirements.size);
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY
        })?;
        Ok(Self { gpu: gpu.clone(), allocation })
    }

    /// What to bind. The allocator owns the handle, and shares it with other allocations.
    pub unsafe fn place(&self) -> (vk::DeviceMemory, u64) {
        (unsafe { self.allocation.memory() }, self.allocation.offset())
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        let allocation = std::mem::take(&mut self.allocation);
        if let Some(Err(error)) =
            self.gpu.allocator.lock().as_mut().map(|allocator| allocator.free(allocation))
        {
            tracing::error!("cannot free device memory: {error}");
        }
    }
}

pub struct Buffer {
    buffer: Owned<vk::Buffer>,
    memory: Memory,
    pub address: u64,
    pub size: u64,
}

impl Buffer {
    pub fn new(gpu: &Arc<Gpu>, size: u64, location: Location, name: &str) -> VkResult<Self> {
        use vk::BufferUsageFlags as Usage;
        let usage = Usage::SHADER_DEVICE_ADDRESS
            | Usage::STORAGE_BUFFER
            | Usage::INDEX_BUFFER
            | Usage::INDIRECT_BUFFER
            | Usage::TRANSFER_DST;
        let mut info = vk::BufferCreateInfo::default().size(size).usage(usage);
        // What the host reads may be written from any queue family.
        let mut families: Vec<_> = gpu.enabled.queues.iter().map(|queue| queue.0).collect();
        families.sort_unstable();
        families.dedup();
        if location == Location::GpuToCpu && families.len() > 1 {
            info = info.sharing_mode(vk::SharingMode::CONCURRENT).queue_family_indices(&families);
        }
        // SAFETY: the buffer is new, and the memory meets its requirements.
        unsafe {
            let buffer = gpu.own(gpu.create_buffer(&info, None)?, name);
            let mut requirements = gpu.get_buffer_memory_requirements(buffer.handle());
            requirements.alignment = requirements.alignment.max(256);
            let memory = Memory::new(gpu, requirements, location, true)?;
            let (handle, offset) = memory.place();
            gpu.bind_buffer_memory(buffer.handle(), handle, offset)?;
            Ok(Self { address: gpu.address_of(buffer.handle()), buffer, memory, size })
        }
    }

    pub fn handle(&self) -> vk::Buffer {
        self.buffer.handle()
    }

    /// The coherent mapping of a buffer that is not [`Location::GpuOnly`].
    pub(super) fn mapped(&self) -> *mut u8 {
        self.memory.allocation.mapped_ptr().expect("the buffer is host-visible").as_ptr().cast()
    }
}
