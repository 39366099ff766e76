//! Objects that only need their create info amended.

use ash::vk;
use bumpalo::Bump;

use super::Callbacks;
use crate::Device;
use crate::api::{Chain, find, types};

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
    let mut chain = Chain::new(bump, info.p_next);
    match chain.edit::<vk::BufferUsageFlags2CreateInfoKHR>() {
        Some(wide) => {
            let low = amend(Usage::from_raw(wide.usage.as_raw() as u32));
            wide.usage |= vk::BufferUsageFlags2KHR::from_raw(low.as_raw().into());
            vk::BufferCreateInfo { p_next: chain.head(), ..*info }
        }
        None => info.usage(amend(info.usage)),
    }
}

impl Device {
    pub unsafe fn create_buffer(
        &self,
        info: *const vk::BufferCreateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::Buffer,
    ) -> vk::Result {
        self.next().create_buffer(
            self.gpu.handle(),
            &addressable(&*info, &Bump::new()),
            callbacks,
            out,
        )
    }

    pub unsafe fn get_device_buffer_memory_requirements(
        &self,
        info: *const vk::DeviceBufferMemoryRequirements<'static>,
        out: *mut vk::MemoryRequirements2<'static>,
    ) {
        let bump = Bump::new();
        let buffer = addressable(&*(*info).p_create_info, &bump);
        self.gpu.get_device_buffer_memory_requirements(&(*info).create_info(&buffer), &mut *out);
    }

    /// Any memory may come to hold such a buffer (03339).
    pub unsafe fn allocate_memory(
        &self,
        info: *const vk::MemoryAllocateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::DeviceMemory,
    ) -> vk::Result {
        let bump = Bump::new();
        let mut chain = Chain::new(&bump, (*info).p_next);
        let dedicated = find::<vk::MemoryDedicatedAllocateInfo>(chain.head());
        if dedicated.is_none_or(|dedicated| dedicated.image == vk::Image::null()) {
            chain.edit_or_push::<vk::MemoryAllocateFlagsInfo>().flags |=
                vk::MemoryAllocateFlags::DEVICE_ADDRESS;
        }
        let info = vk::MemoryAllocateInfo { p_next: chain.head(), ..*info };
        self.next().allocate_memory(self.gpu.handle(), &info, callbacks, out)
    }

    /// Explicit preprocessing reads the state of another command buffer that is being recorded,
    /// which capture has not yet given to the driver. So commands preprocess when they execute.
    pub unsafe fn create_indirect_commands_layout_ext(
        &self,
        info: *const types::IndirectCommandsLayoutCreateInfoEXT,
        callbacks: Callbacks,
        out: *mut u64,
    ) -> vk::Result {
        const EXPLICIT_PREPROCESS: u32 = 1;
        let info = types::IndirectCommandsLayoutCreateInfoEXT {
            flags: (*info).flags & !EXPLICIT_PREPROCESS,
            ..*info
        };
        self.next().create_indirect_commands_layout_ext(self.gpu.handle(), &info, callbacks, out)
    }
}
