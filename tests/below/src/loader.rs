//! The layer's place in the loader's chains.

use std::ffi::{CStr, c_char};
use std::sync::RwLock;

use ash::vk::{self, PFN_vkGetDeviceProcAddr, PFN_vkGetInstanceProcAddr};
pub use meshemu_test_glue::erase;
use meshemu_test_glue::{next_for_device, next_for_instance};

use crate::{
    additions, budget, disguise, distances, draws, faults, geometry, handles, labels, memory,
    multiview, passes, queues, rotation, submissions,
};

static INSTANCE: RwLock<Option<(vk::Instance, PFN_vkGetInstanceProcAddr)>> = RwLock::new(None);
static DEVICE: RwLock<Option<(vk::Device, PFN_vkGetDeviceProcAddr)>> = RwLock::new(None);

pub fn device() -> vk::Device {
    DEVICE.read().unwrap().expect("a device").0
}

/// A device's function in the next layer.
pub fn next(name: &CStr) -> vk::PFN_vkVoidFunction {
    let (device, get) = DEVICE.read().unwrap().expect("a device");
    unsafe { get(device, name.as_ptr()) }
}

/// An instance's function in the next layer.
pub fn next_of_instance(name: &CStr) -> vk::PFN_vkVoidFunction {
    let (instance, get) = (*INSTANCE.read().unwrap())?;
    unsafe { get(instance, name.as_ptr()) }
}

unsafe extern "system" fn create_instance(
    info: &vk::InstanceCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    instance: &mut vk::Instance,
) -> vk::Result {
    unsafe {
        let (create, get) = next_for_instance(info);
        let result = create(info, allocator, instance);
        *INSTANCE.write().unwrap() = Some((*instance, get));
        if result == vk::Result::SUCCESS {
            queues::on_instance();
            distances::on_instance();
            additions::on_instance();
        }
        result
    }
}

unsafe extern "system" fn create_device(
    physical: vk::PhysicalDevice,
    info: &vk::DeviceCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    device: &mut vk::Device,
) -> vk::Result {
    if faults::fails(c"vkCreateDevice") {
        return vk::Result::ERROR_OUT_OF_DEVICE_MEMORY;
    }
    if disguise::is_demanded(info) {
        return vk::Result::ERROR_EXTENSION_NOT_PRESENT;
    }
    if distances::are_demanded(info) || multiview::is_demanded(info) {
        return vk::Result::ERROR_FEATURE_NOT_PRESENT;
    }
    handles::on_device(info);
    unsafe {
        let instance = INSTANCE.read().unwrap().expect("an instance").0;
        let (create, get) = next_for_device(instance, info);
        let families = std::slice::from_raw_parts(
            info.p_queue_create_infos,
            info.queue_create_info_count as _,
        );
        let families: Vec<_> = families
            .iter()
            .map(|one| one.queue_priorities(&[1.0]).flags(Default::default()))
            .collect();
        let result = create(physical, &info.queue_create_infos(&families), allocator, device);
        *DEVICE.write().unwrap() = Some((*device, get));
        result
    }
}

#[unsafe(export_name = "meshemu_test_get_instance_proc_addr")]
unsafe extern "system" fn get_instance_proc_addr(
    _: vk::Instance,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    let name = unsafe { CStr::from_ptr(name) };
    match name.to_bytes() {
        b"vkGetInstanceProcAddr" => erase(get_instance_proc_addr as _),
        b"vkGetDeviceProcAddr" => erase(get_device_proc_addr as _),
        b"vkCreateInstance" => erase(create_instance as _),
        b"vkCreateDevice" => erase(create_device as _),
        _ => next_of_instance(name)
            .and(
                queues::hook(name)
                    .or(labels::hook(name))
                    .or(distances::hook(name))
                    .or(disguise::hook(name))
                    .or(geometry::hook(name))
                    .or(multiview::hook(name))
                    .or(memory::hook(name))
                    .or(budget::hook(name))
                    .or(additions::hook(name)),
            )
            .or(next_of_instance(name)),
    }
}

#[unsafe(export_name = "meshemu_test_get_device_proc_addr")]
unsafe extern "system" fn get_device_proc_addr(
    _: vk::Device,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    let name = unsafe { CStr::from_ptr(name) };
    if name == c"vkGetDeviceProcAddr" {
        return erase(get_device_proc_addr as _);
    }
    let own = rotation::hook(name)
        .or(handles::hook(name))
        .or(memory::hook(name))
        .or(faults::hook(name))
        .or(queues::hook(name))
        .or(labels::hook(name));
    let noted = passes::hook(name).or(submissions::hook(name)).or(draws::hook(name));
    next(name).and(own.or(noted)).or(additions::hook(name)).or(next(name))
}
