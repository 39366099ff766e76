//! The layer's side of a `VkDevice`.

use std::ffi::CStr;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use meshemu_manifest::Settings;
use parking_lot::Mutex;

use crate::api::{Next, with_aliases};
use crate::classic::Order;
use crate::diagnostics::Totals;
use crate::gpu::{Gpu, SetLoaderData};
use crate::kernels::Kernels;
use crate::objects::Objects;
use crate::submit::Queues;
use crate::{CommandBuffer, Enabled, Need, Support};

pub struct Device {
    pub(crate) gpu: Arc<Gpu>,
    pub(crate) objects: Objects,
    pub(crate) queues: Queues,
    pub(crate) kernels: Kernels,
    pub(crate) order: Order,
    pub(crate) totals: Totals,
}

// SAFETY: the raw pointers within lead to memory that the same object owns and no longer changes,
// but for command buffers, which the application synchronises.
unsafe impl Send for Device {}
unsafe impl Sync for Device {}

impl Device {
    /// Wraps a device that was created from what [`Support::enable`] gave. `find` looks functions
    /// up in the next layer.
    pub unsafe fn new(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        handle: vk::Device,
        find: impl Fn(&CStr) -> vk::PFN_vkVoidFunction,
        set_loader_data: SetLoaderData,
        support: &Support,
        enabled: Enabled,
        settings: &Settings,
        debug_utils: bool,
    ) -> VkResult<Arc<Self>> {
        let gpu = Arc::new(Gpu {
            raw: ash::Device::load_with(with_aliases(&find), handle),
            next: Next::load(&find),
            instance: instance.clone(),
            physical,
            support: support.clone(),
            enabled,
            settings: settings.clone(),
            debug_utils,
            set_loader_data,
            allocator: Mutex::default(),
        });
        Ok(Arc::new(Self {
            queues: Queues::new(&gpu)?,
            objects: Objects::default(),
            kernels: Kernels::default(),
            order: Order::probe(&gpu),
            totals: Totals::start(&gpu),
            gpu,
        }))
    }

    pub fn next(&self) -> &Next {
        &self.gpu.next
    }

    pub fn needs(&self, need: Need) -> bool {
        self.gpu.enabled.has(need)
    }

    /// Ends the workers and writes the statistics. Dropping the device then frees all that it holds.
    pub fn close(&self) {
        self.queues.stop();
        CommandBuffer::next_generation();
        self.totals.finish(&self.gpu);
    }
}
