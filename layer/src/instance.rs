//! Creates and destroys instances, and hands out their functions.

use std::env;
use std::ffi::{CStr, c_char};
use std::sync::atomic::Ordering::{Acquire, Release};

use ash::ext::{debug_report, debug_utils};
use ash::{khr, vk};
use meshemu_api::{array, with_aliases};
use meshemu_history::JOURNAL;
use meshemu_manifest::{Loaded, RENDERDOC_VARIABLE, Settings};
use meshemu_runtime::{Callbacks, Need};
use parking_lot::Mutex;

use crate::allocator::Application;
use crate::generated::entries;
use crate::guard::guard;
use crate::instances::{INSTANCES, Instance};
use crate::loader::{self, erase, typed};
use crate::{device, logging, messages, messenger, physical, settings, surface, trial};

pub unsafe extern "system" fn get_proc_addr(
    handle: vk::Instance,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    guard("vkGetInstanceProcAddr", || {
        let text = unsafe { CStr::from_ptr(name) }.to_bytes();
        match text {
            b"vkGetInstanceProcAddr" => return unsafe { erase(get_proc_addr as _) },
            b"vkGetDeviceProcAddr" => return unsafe { erase(device::get_proc_addr as _) },
            b"vkCreateInstance" => return unsafe { erase(create as _) },
            b"vkDestroyInstance" => return unsafe { erase(destroy as _) },
            b"vkCreateDevice" => return unsafe { erase(device::create as _) },
            _ => {}
        }
        let instance = unsafe { INSTANCES.get(handle) }?;
        // In the trial, `handle` is the loader's own, which the next layer may not know.
        let next = unsafe { (instance.get_proc_addr)(instance.next.handle(), name) };
        let own: Option<*const ()> = match text {
            _ if instance.settings.disable || !instance.is_ready.load(Acquire) => None,
            _ if next.is_none() => {
                entries::find(text).filter(|entry| entry.0 == Need::MeshDraw).map(|entry| entry.1)
            }
            b"vkEnumerateDeviceExtensionProperties" => Some(physical::enumerate_extensions as _),
            b"vkGetPhysicalDeviceFeatures" => Some(physical::get_core_features as _),
            b"vkGetPhysicalDeviceFeatures2" | b"vkGetPhysicalDeviceFeatures2KHR" => {
                Some(physical::get_features as _)
            }
            b"vkGetPhysicalDeviceProperties" => Some(physical::get_core_properties as _),
            b"vkGetPhysicalDeviceProperties2" | b"vkGetPhysicalDeviceProperties2KHR" => {
                Some(physical::get_properties as _)
            }
            b"vkCreateDebugUtilsMessengerEXT" => Some(messenger::create as _),
            b"vkDestroyDebugUtilsMessengerEXT" => Some(messenger::destroy as _),
            b"vkCreateDebugReportCallbackEXT" => Some(messenger::create_report as _),
            b"vkDestroyDebugReportCallbackEXT" => Some(messenger::destroy_report as _),
            b"vkCreateWaylandSurfaceKHR" => Some(surface::create_wayland as _),
            b"vkDestroySurfaceKHR" => Some(surface::destroy as _),
            // A device's functions may be looked up here too, and must not go round the layer then.
            // The loader itself does so for the debug labels of every device.
            _ => entries::find(text).map(|entry| entry.1),
        };
        own.map_or(next, |own| unsafe { erase(own) })
    })
}

unsafe extern "system" fn create(
    info: *const vk::InstanceCreateInfo,
    callbacks: Callbacks,
    out: *mut vk::Instance,
) -> vk::Result {
    guard("vkCreateInstance", || {
        let info = unsafe { &*info };
        let Loaded { settings, warnings } =
            Settings::load(&unsafe { settings::from_application(info.p_next) });
        let history = settings.history.folder().filter(|_| !settings.disable);
        let history = history.map(|folder| JOURNAL.subscribe(&folder));
        if !settings.disable {
            logging::start(&settings);
            warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        }
        let failed = vk::Result::ERROR_INITIALIZATION_FAILED;
        let link = unsafe {
            loader::take_link::<vk::PFN_vkVoidFunction>(
                info.p_next,
                vk::StructureType::LOADER_INSTANCE_CREATE_INFO,
            )
        }
        .ok_or(failed)?;
        let find =
            |handle, name: &CStr| unsafe { (link.get_instance_proc_addr)(handle, name.as_ptr()) };
        let create: vk::PFN_vkCreateInstance =
            unsafe { typed(find(vk::Instance::null(), c"vkCreateInstance")) }.ok_or(failed)?;
        let asked = unsafe { array(info.pp_enabled_extension_names, info.enabled_extension_count) };
        let mut extensions = asked.to_vec();
        let has = |wanted| asked.iter().any(|&name| unsafe { CStr::from_ptr(name) } == wanted);
        let mut labels = has(debug_utils::NAME);
        // Names and labels cost time, so an application that has none gets ours only under RenderDoc.
        if !labels
            && !settings.disable
            && env::var_os(RENDERDOC_VARIABLE).is_some_and(|on| on == "1")
        {
            extensions.push(debug_utils::NAME.as_ptr());
            labels = true;
        }
        let loader =
            unsafe { loader::device_callbacks(info.p_next) }.map(|callbacks| trial::Loader {
                callbacks,
                // SAFETY: Khronos' loader passes its handle down the chain in `out`.
                instance: unsafe { *out },
                own_lookup: get_proc_addr,
            });
        unsafe { create(&info.enabled_extension_names(&extensions), callbacks, out) }.result()?;

        let api = unsafe { info.p_application_info.as_ref() }
            .map_or(0, |application| application.api_version)
            .max(vk::API_VERSION_1_0);
        let engine = unsafe { info.p_application_info.as_ref() }
            .and_then(|app| unsafe { app.engine_name_as_c_str() });
        // An instance hands out its extensions' functions whether they are enabled or not.
        let usable = |name: &CStr| api < vk::API_VERSION_1_1 || !name.to_bytes().ends_with(b"KHR");
        let instance = Instance {
            // These are looked up now. Once the instance exists, the loader's end of the chain answers
            // with the start of the chain, and a call through that from within vkCreateDevice crashes.
            next: unsafe {
                ash::Instance::load_with(
                    with_aliases(|name| find(*out, name).filter(|_| usable(name))),
                    *out,
                )
            },
            get_proc_addr: link.get_instance_proc_addr,
            settings,
            history,
            debug_utils: labels.then(|| {
                debug_utils::InstanceFn::load(with_aliases(|name| find(unsafe { *out }, name)))
            }),
            debug_report: has(debug_report::NAME).then(|| {
                debug_report::InstanceFn::load(with_aliases(|name| find(unsafe { *out }, name)))
            }),
            is_ready: false.into(),
            api,
            engine: engine.unwrap_or_default().to_owned(),
            physical_devices: Mutex::default(),
            surface: khr::surface::InstanceFn::load(with_aliases(|name| {
                find(unsafe { *out }, name)
            })),
            wayland: khr::wayland_surface::InstanceFn::load(with_aliases(|name| {
                find(unsafe { *out }, name)
            })),
            surfaces: Default::default(),
            callbacks: unsafe { callbacks.as_ref().map(|callbacks| Application::new(callbacks)) },
        };
        let instance = unsafe { INSTANCES.insert(*out, instance) };
        if let Some(loader) = loader {
            // The instance exists below, so not even a panic may fail this call now.
            guard("vkCreateInstance", || unsafe { trial::run(&instance, loader) });
        }
        instance.is_ready.store(true, Release);
        Ok(())
    })
}

unsafe extern "system" fn destroy(handle: vk::Instance, callbacks: Callbacks) {
    guard("vkDestroyInstance", || {
        meshemu_runtime::close_statistics(handle);
        if let Some(instance) = unsafe { INSTANCES.remove(handle) } {
            unsafe { instance.next.destroy_instance(callbacks.as_ref()) };
        }
        messages::forget(|key| key.0 == handle);
    });
}
