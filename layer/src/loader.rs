//! The loader's side of the layer interface, version 2, as `vk_layer.h` declares it.

use std::ffi::c_void;

use ash::vk;
use meshemu_api::members;

#[repr(C)]
pub struct Interface {
    kind: i32,
    next: *mut c_void,
    pub version: u32,
    pub get_instance_proc_addr: Option<vk::PFN_vkGetInstanceProcAddr>,
    pub get_device_proc_addr: Option<vk::PFN_vkGetDeviceProcAddr>,
    pub get_physical_device_proc_addr: Option<vk::PFN_vkGetInstanceProcAddr>,
}

/// How to reach the layer below. `Lookup` is its physical-device or device `GetProcAddr`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Link<Lookup> {
    next: usize,
    pub get_instance_proc_addr: vk::PFN_vkGetInstanceProcAddr,
    pub lookup: Lookup,
}

/// The start of `VkLayerInstanceCreateInfo` and `VkLayerDeviceCreateInfo`.
#[repr(C)]
struct CreateInfo {
    header: vk::BaseInStructure<'static>,
    function: i32,
    value: *mut c_void,
}

const LINK_INFO: i32 = 0;
const LOADER_DATA_CALLBACK: i32 = 1;

unsafe fn value<'a>(
    chain: *const c_void,
    tag: vk::StructureType,
    function: i32,
) -> Option<&'a mut *mut c_void> {
    let infos = unsafe { members(chain) }.filter(|member| member.0 == tag);
    // SAFETY: the loader's members of this type start like this, and are there for layers to change.
    let mut infos = infos.map(|member| unsafe { &mut *member.1.cast::<CreateInfo>() });
    infos.find(|info| info.function == function).map(|info| &mut info.value)
}

/// Takes this layer's link, and leaves the next one in its place, as the loader asks of every layer.
pub unsafe fn take_link<Lookup: Copy>(
    chain: *const c_void,
    tag: vk::StructureType,
) -> Option<Link<Lookup>> {
    let place = unsafe { value(chain, tag, LINK_INFO) }?;
    let link = *unsafe { place.cast::<Link<Lookup>>().as_ref() }?;
    *place = link.next as _;
    Some(link)
}

pub unsafe fn set_device_loader_data(
    chain: *const c_void,
) -> Option<meshemu_runtime::SetLoaderData> {
    let callback = *unsafe {
        value(chain, vk::StructureType::LOADER_DEVICE_CREATE_INFO, LOADER_DATA_CALLBACK)
    }?;
    unsafe { std::mem::transmute::<*mut c_void, Option<meshemu_runtime::SetLoaderData>>(callback) }
}

pub unsafe fn erase(function: *const ()) -> vk::PFN_vkVoidFunction {
    unsafe { std::mem::transmute::<*const (), vk::PFN_vkVoidFunction>(function) }
}

/// `F` must be the function's type.
pub unsafe fn typed<F>(function: vk::PFN_vkVoidFunction) -> Option<F> {
    function.map(|function| unsafe { std::mem::transmute_copy(&function) })
}
