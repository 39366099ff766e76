//! Buffers and device memory, which only need their create info amended.

use std::sync::Arc;

use ash::vk;
use bumpalo::Bump;
use meshemu_api::{Chain, find};

use crate::gpu::{Callbacks, Gpu};

/// Such a buffer holds the classic stream of generated mesh draws.
const PREPROCESS: vk::BufferUsageFlags2KHR = vk::BufferUsageFlags2KHR::from_raw(1 << 31);

/// The kernels reach indirect arguments, predicates and copied query results by address.
unsafe fn addressable(
    info: &vk::BufferCreateInfo<'static>,
    bump: &Bump,
) -> vk::BufferCreateInfo<'static> {
    use vk::BufferUsageFlags as Usage;
    let reached = Usage::INDIRECT_BUFFER | Usage::CONDITIONAL_RENDERING_EXT | Usage::TRANSFER_DST;
    let amend = |usage: Usage| {
        if usage.intersects(reached) { usage | Usage::SHADER_DEVICE_ADDRESS } else { usage }
    };
    let mut chain = unsafe { Chain::new(bump, info.p_next) };
    let is_wide = chain.edit(|wide: &mut vk::BufferUsageFlags2CreateInfoKHR| {
        let low = amend(Usage::from_raw(wide.usage.as_raw() as u32));
        wide.usage |= vk::BufferUsageFlags2KHR::from_raw(low.as_raw().into());
        if wide.usage.contains(PREPROCESS) {
            wide.usage |= vk::BufferUsageFlags2KHR::INDIRECT_BUFFER
                | vk::BufferUsageFlags2KHR::SHADER_DEVICE_ADDRESS;
        }
    });
    if is_wide {
        vk::BufferCreateInfo { p_next: chain.head(), ..*info }
    } else {
        info.usage(amend(info.usage))
    }
}

pub struct Memory {
    gpu: Arc<Gpu>,
}

impl Memory {
    pub(super) fn new(gpu: &Arc<Gpu>) -> Self {
        Self { gpu: gpu.clone() }
    }

    pub unsafe fn create_buffer(
        &self,
        info: *const vk::BufferCreateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::Buffer,
    ) -> vk::Result {
        unsafe {
            self.gpu.next.create_buffer(
                self.gpu.handle(),
                &addressable(&*info, &Bump::new()),
                callbacks,
                out,
            )
        }
    }

    pub unsafe fn get_device_buffer_memory_requirements(
        &self,
        info: *const vk::DeviceBufferMemoryRequirements<'static>,
        out: *mut vk::MemoryRequirements2<'static>,
    ) {
        let (info, bump) = (unsafe { &*info }, Bump::new());
        let buffer = unsafe { addressable(&*info.p_create_info, &bump) };
        unsafe {
            self.gpu.get_device_buffer_memory_requirements(&info.create_info(&buffer), &mut *out)
        };
    }

    /// Any memory may come to hold such a buffer (03339).
    pub unsafe fn allocate_memory(
        &self,
        info: *const vk::MemoryAllocateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::DeviceMemory,
    ) -> vk::Result {
        let (info, bump) = (unsafe { &*info }, Bump::new());
        let mut chain = unsafe { Chain::new(&bump, info.p_next) };
        let dedicated = unsafe { find::<vk::MemoryDedicatedAllocateInfo>(chain.head()) };
        if dedicated.is_none_or(|dedicated| dedicated.image == vk::Image::null()) {
            chain.edit_or_push(|more: &mut vk::MemoryAllocateFlagsInfo| {
                more.flags |= vk::MemoryAllocateFlags::DEVICE_ADDRESS
            });
        }
        let info = vk::MemoryAllocateInfo { p_next: chain.head(), ..*info };
        unsafe { self.gpu.next.allocate_memory(self.gpu.handle(), &info, callbacks, out) }
    }
}
