//! The device below the layer, and ownership of what the layer creates on it.

use std::ffi::c_void;
use std::ops::Deref;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use gpu_allocator::vulkan::Allocator;
use meshemu_manifest::Settings;
use parking_lot::Mutex;

use crate::api::Next;
use crate::{Enabled, Support};

/// The loader's callback that makes a new dispatchable handle usable by the layers below.
pub type SetLoaderData = unsafe extern "system" fn(vk::Device, *mut c_void) -> vk::Result;

pub struct Gpu {
    pub raw: ash::Device,
    pub next: Next,
    pub instance: ash::Instance,
    pub physical: vk::PhysicalDevice,
    pub support: Support,
    pub enabled: Enabled,
    pub settings: Settings,
    /// The instance has `VK_EXT_debug_utils`, so objects get names and batches get labels.
    pub debug_utils: bool,
    pub set_loader_data: SetLoaderData,
    /// Made on first use: some drivers that compile pipelines have no memory.
    pub allocator: Mutex<Option<Allocator>>,
}

impl Deref for Gpu {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.raw
    }
}

impl Gpu {
    /// Takes a handle that the layer created, and gives it a name for debuggers.
    pub fn own<H: Destroy>(self: &Arc<Self>, handle: H, name: impl std::fmt::Display) -> Owned<H> {
        self.name(handle, name);
        self.adopt(handle)
    }

    /// Takes a handle of the application's that must outlive its `vkDestroy` call.
    pub fn adopt<H: Destroy>(self: &Arc<Self>, handle: H) -> Owned<H> {
        Owned { gpu: self.clone(), handle }
    }

    pub unsafe fn make_dispatchable(&self, handle: impl vk::Handle) -> VkResult<()> {
        (self.set_loader_data)(self.handle(), handle.as_raw() as usize as _).result()
    }
}

pub trait Destroy: vk::Handle + Copy {
    unsafe fn destroy(self, gpu: &Gpu);
}

macro_rules! destroyed_by {
    ($($handle:ident: $function:ident,)*) => {$(
        impl Destroy for vk::$handle {
            unsafe fn destroy(self, gpu: &Gpu) {
                gpu.$function(self, None);
            }
        }
    )*};
}

destroyed_by! {
    Buffer: destroy_buffer,
    CommandPool: destroy_command_pool,
    DescriptorSetLayout: destroy_descriptor_set_layout,
    Framebuffer: destroy_framebuffer,
    Image: destroy_image,
    ImageView: destroy_image_view,
    Pipeline: destroy_pipeline,
    PipelineLayout: destroy_pipeline_layout,
    QueryPool: destroy_query_pool,
    RenderPass: destroy_render_pass,
    Semaphore: destroy_semaphore,
    ShaderModule: destroy_shader_module,
}

impl Destroy for vk::ShaderEXT {
    unsafe fn destroy(self, gpu: &Gpu) {
        gpu.next.destroy_shader_ext(gpu.handle(), self, std::ptr::null());
    }
}

/// A handle that is destroyed with this. Its owner keeps it for as long as the GPU may use it.
pub struct Owned<H: Destroy> {
    pub gpu: Arc<Gpu>,
    pub handle: H,
}

impl<H: Destroy> Drop for Owned<H> {
    fn drop(&mut self) {
        // SAFETY: the handle is this value's alone, and was created without allocation callbacks.
        unsafe { self.handle.destroy(&self.gpu) }
    }
}

/// Calls a function that writes one handle.
pub fn created<H: Default>(create: impl FnOnce(&mut H) -> vk::Result) -> VkResult<H> {
    let mut handle = H::default();
    create(&mut handle).result_with_success(handle)
}
