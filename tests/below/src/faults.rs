//! Calls that may run out of memory, and the objects that they make.

use std::ffi::{CStr, c_void};
use std::slice;

use ash::vk::{self, Handle};

use crate::loader::erase;
use crate::{control, next};

const FAILURE: vk::Result = vk::Result::ERROR_OUT_OF_DEVICE_MEMORY;

type Pointer = *const c_void;

/// Counts an allocating call, and says whether it is the one to fail.
pub fn fails(name: &'static CStr) -> bool {
    let mut control = control();
    let Some(calls) = control.calls_before_failure else { return false };
    control.calls_before_failure = calls.checked_sub(1);
    if calls == 0 {
        control.failed = name.to_str().unwrap();
    }
    calls == 0
}

fn born(name: &'static CStr, handle: u64, parent: u64, size: u64) {
    if handle != 0 {
        let control = &mut *control();
        control.alive.insert(handle, (name.to_str().unwrap(), parent, size));
        if size != 0 {
            control.peak_memory = control.peak_memory.max(control.memory());
        }
    }
}

fn died(handle: u64) {
    if handle != 0 {
        control().alive.retain(|&other, &mut (_, parent, _)| other != handle && parent != handle);
    }
}

macro_rules! creates {
    ($name:literal) => {{
        type Create = unsafe extern "system" fn(Pointer, Pointer, Pointer, &mut u64) -> vk::Result;
        unsafe extern "system" fn create(
            device: Pointer,
            info: Pointer,
            allocator: Pointer,
            handle: &mut u64,
        ) -> vk::Result {
            let size = match $name == c"vkAllocateMemory" {
                true => unsafe { (*info.cast::<vk::MemoryAllocateInfo>()).allocation_size },
                false => 0,
            };
            if fails($name) || size > control().largest_allocation {
                return FAILURE;
            }
            let result = unsafe { next!($name as Create)(device, info, allocator, handle) };
            if result == vk::Result::SUCCESS {
                born($name, *handle, 0, size);
            }
            result
        }
        erase(create as _)
    }};
}

macro_rules! creates_pipelines {
    ($name:literal) => {{
        type Create =
            unsafe extern "system" fn(Pointer, u64, u32, Pointer, Pointer, *mut u64) -> vk::Result;
        unsafe extern "system" fn create(
            device: Pointer,
            cache: u64,
            count: u32,
            infos: Pointer,
            allocator: Pointer,
            handles: *mut u64,
        ) -> vk::Result {
            unsafe {
                handles.write_bytes(0, count as usize);
                if fails($name) {
                    return FAILURE;
                }
                let result =
                    next!($name as Create)(device, cache, count, infos, allocator, handles);
                (0..count as usize).for_each(|index| born($name, *handles.add(index), 0, 0));
                result
            }
        }
        erase(create as _)
    }};
}

macro_rules! destroys {
    ($name:literal) => {{
        type Destroy = unsafe extern "system" fn(Pointer, u64, Pointer);
        unsafe extern "system" fn destroy(device: Pointer, handle: u64, allocator: Pointer) {
            died(handle);
            unsafe { next!($name as Destroy)(device, handle, allocator) }
        }
        erase(destroy as _)
    }};
}

/// A call that makes no object.
macro_rules! may_fail {
    ($name:literal, $($argument:ident: $kind:ty),*) => {{
        unsafe extern "system" fn call($($argument: $kind),*) -> vk::Result {
            type Call = unsafe extern "system" fn($($kind),*) -> vk::Result;
            if fails($name) { FAILURE } else { unsafe { next!($name as Call)($($argument),*) } }
        }
        erase(call as _)
    }};
}

unsafe extern "system" fn allocate_command_buffers(
    device: vk::Device,
    info: &vk::CommandBufferAllocateInfo,
    buffers: *mut vk::CommandBuffer,
) -> vk::Result {
    let (name, count) = (c"vkAllocateCommandBuffers", info.command_buffer_count as usize);
    unsafe {
        buffers.write_bytes(0, count);
        if fails(name) {
            return FAILURE;
        }
        let allocate = next!(c"vkAllocateCommandBuffers" as vk::PFN_vkAllocateCommandBuffers);
        let result = allocate(device, info, buffers);
        for buffer in slice::from_raw_parts(buffers, count) {
            born(name, buffer.as_raw(), info.command_pool.as_raw(), 0);
        }
        result
    }
}

unsafe extern "system" fn free_command_buffers(
    device: vk::Device,
    pool: vk::CommandPool,
    count: u32,
    buffers: *const vk::CommandBuffer,
) {
    unsafe {
        (0..count as usize).for_each(|index| died((*buffers.add(index)).as_raw()));
        next!(c"vkFreeCommandBuffers" as vk::PFN_vkFreeCommandBuffers)(device, pool, count, buffers)
    }
}

/// A recording that fails has still ended.
unsafe extern "system" fn end_command_buffer(buffer: vk::CommandBuffer) -> vk::Result {
    let result = unsafe { next!(c"vkEndCommandBuffer" as vk::PFN_vkEndCommandBuffer)(buffer) };
    if fails(c"vkEndCommandBuffer") { FAILURE } else { result }
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    macro_rules! table {
        ($($macro:ident: $($function:literal)+;)+) => {
            $($(if name == $function { return $macro!($function); })+)+
        };
    }
    table! {
        creates: c"vkAllocateMemory" c"vkCreateBuffer" c"vkCreateCommandPool"
            c"vkCreateDescriptorPool" c"vkCreateDescriptorSetLayout"
            c"vkCreateDescriptorUpdateTemplate" c"vkCreateEvent" c"vkCreateFence"
            c"vkCreateFramebuffer" c"vkCreateImage" c"vkCreateImageView" c"vkCreatePipelineCache"
            c"vkCreatePipelineLayout" c"vkCreateQueryPool" c"vkCreateRenderPass"
            c"vkCreateRenderPass2" c"vkCreateSemaphore" c"vkCreateShaderModule";
        creates_pipelines: c"vkCreateComputePipelines" c"vkCreateGraphicsPipelines";
        destroys: c"vkFreeMemory" c"vkDestroyBuffer" c"vkDestroyCommandPool"
            c"vkDestroyDescriptorPool" c"vkDestroyDescriptorSetLayout"
            c"vkDestroyDescriptorUpdateTemplate" c"vkDestroyEvent" c"vkDestroyFence"
            c"vkDestroyFramebuffer" c"vkDestroyImage" c"vkDestroyImageView" c"vkDestroyPipeline"
            c"vkDestroyPipelineCache" c"vkDestroyPipelineLayout" c"vkDestroyQueryPool"
            c"vkDestroyRenderPass" c"vkDestroySemaphore" c"vkDestroyShaderModule";
    }
    match name.to_bytes() {
        b"vkAllocateCommandBuffers" => erase(allocate_command_buffers as _),
        b"vkFreeCommandBuffers" => erase(free_command_buffers as _),
        b"vkEndCommandBuffer" => erase(end_command_buffer as _),
        b"vkBeginCommandBuffer" => {
            may_fail!(c"vkBeginCommandBuffer", buffer: Pointer, info: Pointer)
        }
        b"vkResetCommandBuffer" => may_fail!(c"vkResetCommandBuffer", buffer: Pointer, flags: u32),
        b"vkResetCommandPool" => {
            may_fail!(c"vkResetCommandPool", device: Pointer, pool: u64, flags: u32)
        }
        b"vkResetFences" => {
            may_fail!(c"vkResetFences", device: Pointer, count: u32, fences: Pointer)
        }
        b"vkBindBufferMemory" => {
            may_fail!(c"vkBindBufferMemory", device: Pointer, buffer: u64, memory: u64, offset: u64)
        }
        b"vkMapMemory" => may_fail!(
            c"vkMapMemory", device: Pointer, memory: u64, offset: u64, size: u64, flags: u32, data: Pointer
        ),
        _ => None,
    }
}
