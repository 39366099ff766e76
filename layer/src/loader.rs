//! The loader's side of the layer interface, version 2, as `vk_layer.h` declares it.

use std::ffi::c_void;

use ash::vk;
use meshemu_api::members;
use meshemu_runtime::Callbacks;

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
const CREATE_DEVICE_CALLBACK: i32 = 2;

/// How a layer creates and destroys a device that only the layers below it see.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DeviceCallbacks {
    /// It takes the loader's own instance, the next layer's physical device and the calling layer's
    /// `vkGetInstanceProcAddr`. It gives the next layer's `vkGetDeviceProcAddr`.
    pub create: unsafe extern "system" fn(
        vk::Instance,
        vk::PhysicalDevice,
        *const vk::DeviceCreateInfo,
        Callbacks,
        *mut vk::Device,
        vk::PFN_vkGetInstanceProcAddr,
        *mut Option<vk::PFN_vkGetDeviceProcAddr>,
    ) -> vk::Result,
    pub destroy: unsafe extern "system" fn(vk::Device, Callbacks, vk::PFN_vkDestroyDevice),
}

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

/// `chain` is that of a `VkInstanceCreateInfo`. Android's loader has no such callbacks.
pub unsafe fn device_callbacks(chain: *const c_void) -> Option<DeviceCallbacks> {
    let tag = vk::StructureType::LOADER_INSTANCE_CREATE_INFO;
    let mut infos = unsafe { members(chain) }.filter(|member| member.0 == tag);
    // SAFETY: with this function, the union at `value` holds the two callbacks.
    unsafe {
        let info = infos
            .find(|member| (*member.1.cast::<CreateInfo>()).function == CREATE_DEVICE_CALLBACK)?;
        Some(*info.1.byte_add(std::mem::offset_of!(CreateInfo, value)).cast())
    }
}

/// Does for a device from [`DeviceCallbacks`] what [`set_device_loader_data`]'s function does for others,
/// since the loader hands that one only to the layers below. An object's first word is its device's.
pub unsafe extern "system" fn copy_loader_data(
    device: vk::Device,
    object: *mut c_void,
) -> vk::Result {
    unsafe { *object.cast::<usize>() = crate::dispatch::key(device) };
    vk::Result::SUCCESS
}

pub unsafe fn erase(function: *const ()) -> vk::PFN_vkVoidFunction {
    unsafe { std::mem::transmute::<*const (), vk::PFN_vkVoidFunction>(function) }
}

/// `F` must be the function's type.
pub unsafe fn typed<F>(function: vk::PFN_vkVoidFunction) -> Option<F> {
    function.map(|function| unsafe { std::mem::transmute_copy(&function) })
}
