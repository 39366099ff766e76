//! Instances, and what physical devices report.

use std::env;
use std::ffi::{CStr, CString, c_char};
use std::sync::Arc;

use ash::ext::debug_utils;
use ash::prelude::VkResult;
use ash::vk;
use meshemu_manifest::{LAYER_NAME, Settings};
use meshemu_runtime::Support;
use meshemu_runtime::api::{array, enumerate, with_aliases};
use parking_lot::Mutex;

use crate::dispatch::Registry;
use crate::guard::guard;
use crate::loader::{self, Link, erase, typed};
use crate::{device, generated, logging, messenger, settings};

type Callbacks = *const vk::AllocationCallbacks<'static>;

/// Turns RenderDoc's layer on.
const RENDERDOC: &str = "ENABLE_VULKAN_RENDERDOC_CAPTURE";

pub static INSTANCES: Registry<Instance> = Registry::new();

pub struct Instance {
    pub next: ash::Instance,
    link: Link<Option<vk::PFN_vkGetInstanceProcAddr>>,
    pub settings: Settings,
    /// The next layer's functions, if the extension is enabled below.
    pub debug_utils: Option<debug_utils::InstanceFn>,
    api: u32,
    engine: CString,
    physical_devices: Mutex<Vec<(vk::PhysicalDevice, Arc<Support>)>>,
}

impl Instance {
    pub unsafe fn support(&self, physical: vk::PhysicalDevice) -> VkResult<Arc<Support>> {
        let mut known = self.physical_devices.lock();
        if let Some((_, support)) = known.iter().find(|entry| entry.0 == physical) {
            return Ok(support.clone());
        }
        let support =
            Arc::new(Support::probe(&self.next, physical, self.api, &self.engine, &self.settings)?);
        support.log();
        known.push((physical, support.clone()));
        Ok(support)
    }
}

pub unsafe extern "system" fn get_proc_addr(
    handle: vk::Instance,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    guard("vkGetInstanceProcAddr", || {
        let text = CStr::from_ptr(name).to_bytes();
        match text {
            b"vkGetInstanceProcAddr" => return erase(get_proc_addr as _),
            b"vkGetDeviceProcAddr" => return erase(device::get_proc_addr as _),
            b"vkCreateInstance" => return erase(create as _),
            b"vkDestroyInstance" => return erase(destroy as _),
            b"vkCreateDevice" => return erase(device::create as _),
            _ => {}
        }
        let instance = INSTANCES.get(handle)?;
        let next = (instance.link.get_instance_proc_addr)(handle, name)?;
        let own: Option<*const ()> = match text {
            _ if instance.settings.disable => None,
            b"vkEnumerateDeviceExtensionProperties" => Some(enumerate_extensions as _),
            b"vkGetPhysicalDeviceFeatures" => Some(get_core_features as _),
            b"vkGetPhysicalDeviceFeatures2" | b"vkGetPhysicalDeviceFeatures2KHR" => {
                Some(get_features as _)
            }
            b"vkGetPhysicalDeviceProperties" => Some(get_core_properties as _),
            b"vkGetPhysicalDeviceProperties2" | b"vkGetPhysicalDeviceProperties2KHR" => {
                Some(get_properties as _)
            }
            b"vkCreateDebugUtilsMessengerEXT" => Some(messenger::create as _),
            b"vkDestroyDebugUtilsMessengerEXT" => Some(messenger::destroy as _),
            // The loader fills devices' tables for this extension from here.
            _ if text.ends_with(b"DebugUtilsLabelEXT")
                || text == b"vkSetDebugUtilsObjectNameEXT" =>
            {
                generated::find(text).map(|entry| entry.1)
            }
            _ => None,
        };
        own.map_or(Some(next), |own| erase(own))
    })
}

pub unsafe extern "system" fn get_physical_device_proc_addr(
    handle: vk::Instance,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    guard("vk_layerGetPhysicalDeviceProcAddr", || {
        (INSTANCES.get(handle)?.link.lookup?)(handle, name)
    })
}

unsafe extern "system" fn create(
    info: *const vk::InstanceCreateInfo,
    callbacks: Callbacks,
    out: *mut vk::Instance,
) -> vk::Result {
    guard("vkCreateInstance", || {
        let info = &*info;
        let (settings, warnings) = Settings::load(&settings::from_application(info.p_next));
        if !settings.disable {
            logging::start(&settings);
            warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        }
        let failed = vk::Result::ERROR_INITIALIZATION_FAILED;
        let link = loader::take_link(info.p_next, vk::StructureType::LOADER_INSTANCE_CREATE_INFO)
            .ok_or(failed)?;
        let find = |handle, name: &CStr| (link.get_instance_proc_addr)(handle, name.as_ptr());
        let create: vk::PFN_vkCreateInstance =
            typed(find(vk::Instance::null(), c"vkCreateInstance")).ok_or(failed)?;
        let asked = array(info.pp_enabled_extension_names, info.enabled_extension_count);
        let mut extensions = asked.to_vec();
        let mut labels = asked.iter().any(|&name| CStr::from_ptr(name) == debug_utils::NAME);
        // Names and labels cost time, so a program that has none gets ours only under RenderDoc.
        if !labels && !settings.disable && env::var_os(RENDERDOC).is_some_and(|on| on == "1") {
            extensions.push(debug_utils::NAME.as_ptr());
            labels = true;
        }
        create(&info.enabled_extension_names(&extensions), callbacks, out).result()?;

        let api = info
            .p_application_info
            .as_ref()
            .map_or(0, |application| application.api_version)
            .max(vk::API_VERSION_1_0);
        let engine = info.p_application_info.as_ref().and_then(|app| app.engine_name_as_c_str());
        // An instance hands out its extensions' functions whether they are enabled or not.
        let usable = |name: &CStr| api < vk::API_VERSION_1_1 || !name.to_bytes().ends_with(b"KHR");
        let instance = Instance {
            // Loaded now: from within vkCreateDevice, this crashes the loader if no layer is below.
            next: ash::Instance::load_with(
                with_aliases(|name| find(*out, name).filter(|_| usable(name))),
                *out,
            ),
            link,
            settings,
            debug_utils: labels
                .then(|| debug_utils::InstanceFn::load(with_aliases(|name| find(*out, name)))),
            api,
            engine: engine.unwrap_or_default().to_owned(),
            physical_devices: Mutex::default(),
        };
        INSTANCES.insert(*out, instance);
        Ok(())
    })
}

unsafe extern "system" fn destroy(handle: vk::Instance, callbacks: Callbacks) {
    guard("vkDestroyInstance", || {
        messenger::forget(handle);
        meshemu_runtime::close_statistics(handle);
        INSTANCES
            .remove(handle)
            .iter()
            .for_each(|instance| instance.next.destroy_instance(callbacks.as_ref()))
    });
}

unsafe extern "system" fn enumerate_extensions(
    physical: vk::PhysicalDevice,
    layer: *const c_char,
    count: *mut u32,
    out: *mut vk::ExtensionProperties,
) -> vk::Result {
    guard("vkEnumerateDeviceExtensionProperties", || {
        let instance = INSTANCES.get(physical).ok_or(vk::Result::ERROR_INITIALIZATION_FAILED)?;
        match if layer.is_null() { b"" } else { CStr::from_ptr(layer).to_bytes() } {
            b"" => enumerate(&instance.support(physical)?.extensions(), count, out),
            name if name == LAYER_NAME.as_bytes() => enumerate(&[], count, out),
            _ => (instance.next.fp_v1_0().enumerate_device_extension_properties)(
                physical, layer, count, out,
            ),
        }
        .result()
    })
}

/// Asks the layer below, and then amends its answer.
unsafe fn amended<T>(
    call: &str,
    physical: vk::PhysicalDevice,
    out: *mut T,
    ask: impl Fn(&ash::Instance, &mut T),
    amend: impl Fn(&Support, &mut T),
) {
    guard(call, || {
        if let Some(instance) = INSTANCES.get(physical) {
            ask(&instance.next, &mut *out);
            instance.support(physical).iter().for_each(|support| amend(support, &mut *out));
        }
    });
}

unsafe extern "system" fn get_core_features(
    physical: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceFeatures,
) {
    amended(
        "vkGetPhysicalDeviceFeatures",
        physical,
        out,
        |next, out| *out = next.get_physical_device_features(physical),
        |support, out| support.amend_features(out, std::ptr::null()),
    );
}

unsafe extern "system" fn get_features(
    physical: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceFeatures2,
) {
    amended(
        "vkGetPhysicalDeviceFeatures2",
        physical,
        out,
        |next, out| next.get_physical_device_features2(physical, out),
        |support, out| support.amend_features(&mut out.features, out.p_next),
    );
}

unsafe extern "system" fn get_core_properties(
    physical: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceProperties,
) {
    amended(
        "vkGetPhysicalDeviceProperties",
        physical,
        out,
        |next, out| *out = next.get_physical_device_properties(physical),
        |support, out| support.amend_properties(out, std::ptr::null()),
    );
}

unsafe extern "system" fn get_properties(
    physical: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceProperties2,
) {
    amended(
        "vkGetPhysicalDeviceProperties2",
        physical,
        out,
        |next, out| next.get_physical_device_properties2(physical, out),
        |support, out| support.amend_properties(&mut out.properties, out.p_next),
    );
}
