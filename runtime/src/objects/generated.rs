//! Layouts of device-generated commands.

use std::sync::Arc;

use ash::vk;
use meshemu_api::types;

use crate::gpu::{Callbacks, Gpu};

pub struct Generated {
    gpu: Arc<Gpu>,
}

impl Generated {
    pub(super) fn new(gpu: &Arc<Gpu>) -> Self {
        Self { gpu: gpu.clone() }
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
        let info = unsafe { &*info };
        let info = types::IndirectCommandsLayoutCreateInfoEXT {
            flags: info.flags & !EXPLICIT_PREPROCESS,
            ..*info
        };
        unsafe {
            self.gpu.next.create_indirect_commands_layout_ext(
                self.gpu.handle(),
                &info,
                callbacks,
                out,
            )
        }
    }
}
