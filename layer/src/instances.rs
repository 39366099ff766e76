//! The live instances.

use std::ffi::CString;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ash::ext::{debug_report, debug_utils};
use ash::prelude::VkResult;
use ash::{khr, vk};
use meshemu_history::{Device, Subscription};
use meshemu_manifest::Settings;
use meshemu_runtime::{Support, Surfaces};
use parking_lot::Mutex;

use crate::allocator::Application;
use crate::dispatch::Registry;
use crate::history;

pub static INSTANCES: Registry<Instance> = Registry::new();

pub struct Instance {
    pub next: ash::Instance,
    pub get_proc_addr: vk::PFN_vkGetInstanceProcAddr,
    pub settings: Settings,
    pub history: Option<Subscription>,
    /// The next layer's functions, if the extension is enabled below.
    pub debug_utils: Option<debug_utils::InstanceFn>,
    pub debug_report: Option<debug_report::InstanceFn>,
    pub surface: khr::surface::InstanceFn,
    pub wayland: khr::wayland_surface::InstanceFn,
    pub surfaces: Arc<Surfaces>,
    /// What a driver falls back on for a device that is given no callbacks.
    pub callbacks: Option<Application>,
    /// The trial of barycentrics is over. Until then the loader's lookups get the next layer's functions.
    pub is_ready: AtomicBool,
    pub api: u32,
    pub engine: CString,
    pub physical_devices: Mutex<Vec<(vk::PhysicalDevice, Arc<Support>)>>,
}

impl Instance {
    pub unsafe fn support(&self, physical: vk::PhysicalDevice) -> VkResult<Arc<Support>> {
        let mut known = self.physical_devices.lock();
        if let Some((_, support)) = known.iter().find(|entry| entry.0 == physical) {
            return Ok(support.clone());
        }
        let support = Arc::new(unsafe {
            Support::probe(&self.next, physical, self.api, &self.engine, &self.settings)
        }?);
        support.log();
        self.add_to_history(&support, Device::None);
        known.push((physical, support.clone()));
        Ok(support)
    }

    pub fn add_to_history(&self, support: &Support, device: Device) {
        if let Some(history) = &self.history {
            history.add_usage(history::usage(support, &self.engine, device));
        }
    }
}
