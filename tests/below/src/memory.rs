//! Shows lavapipe's one kind of memory as two: the GPU's own, which can run out, and the system's.

use std::ffi::{CStr, c_void};

use ash::vk;

use crate::loader::erase;
use crate::{control, distances, faults, next};

const SYSTEM_TYPE: u32 = 1;

unsafe extern "system" fn properties(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceMemoryProperties,
) {
    *out = unsafe { distances::next().get_physical_device_memory_properties(physical) };
    assert_eq!([out.memory_type_count, out.memory_heap_count], [1; 2]);
    [out.memory_type_count, out.memory_heap_count] = [2; 2];
    let flags = out.memory_types[0].property_flags & !vk::MemoryPropertyFlags::DEVICE_LOCAL;
    out.memory_types[SYSTEM_TYPE as usize] =
        vk::MemoryType { property_flags: flags, heap_index: 1 };
    if let Some(bytes) = control().heaps.and_then(|heaps| heaps.device_bytes) {
        out.memory_heaps[0].size = bytes;
    }
    out.memory_heaps[1] = out.memory_heaps[0].flags(Default::default());
}

unsafe extern "system" fn requirements(
    device: vk::Device,
    buffer: vk::Buffer,
    out: &mut vk::MemoryRequirements,
) {
    unsafe {
        let get = next!(c"vkGetBufferMemoryRequirements" as vk::PFN_vkGetBufferMemoryRequirements);
        get(device, buffer, out);
    }
    out.memory_type_bits |= 1 << SYSTEM_TYPE;
}

unsafe extern "system" fn allocate(
    device: vk::Device,
    info: &vk::MemoryAllocateInfo,
    callbacks: *const c_void,
    memory: &mut vk::DeviceMemory,
) -> vk::Result {
    {
        let control = &mut *control();
        let heaps = control.heaps.as_mut().expect("two heaps");
        match info.memory_type_index {
            SYSTEM_TYPE => heaps.system_allocations += 1,
            _ if heaps.device_is_full => return vk::Result::ERROR_OUT_OF_DEVICE_MEMORY,
            _ => heaps.device_allocations += 1,
        }
    }
    unsafe {
        let allocate: vk::PFN_vkAllocateMemory =
            std::mem::transmute(faults::hook(c"vkAllocateMemory"));
        allocate(device, &info.memory_type_index(0), callbacks.cast(), memory)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Heaps {
    pub device_is_full: bool,
    /// The size that the heaps seem to have, in place of the driver's.
    pub device_bytes: Option<u64>,
    /// How many have succeeded.
    pub device_allocations: u32,
    pub system_allocations: u32,
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    erase(match name.to_bytes() {
        _ if control().heaps.is_none() => return None,
        b"vkGetPhysicalDeviceMemoryProperties" => properties as *const (),
        b"vkGetBufferMemoryRequirements" => requirements as _,
        b"vkAllocateMemory" => allocate as _,
        _ => return None,
    })
}
