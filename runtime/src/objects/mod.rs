//! What the layer keeps of the application's objects, and the calls that create and destroy them.

mod binary;
pub mod command_buffer;
pub mod description;
pub mod layout;
pub mod library;
mod module;
pub mod pipeline;
pub mod program;
pub mod query;
pub mod raster;
pub mod render_pass;
mod resource;
pub mod shader_object;
pub mod stage;
pub mod template;
pub mod variant;

use std::marker::PhantomData;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

/// An entry is removed before its object is destroyed, since the driver may reuse the handle at once.
pub struct Table<H, T>(DashMap<u64, Arc<T>, FxBuildHasher>, PhantomData<H>);

impl<H, T> Default for Table<H, T> {
    fn default() -> Self {
        Self(DashMap::default(), PhantomData)
    }
}

impl<H: vk::Handle + Copy, T> Table<H, T> {
    pub fn insert(&self, handle: H, value: impl Into<Arc<T>>) {
        self.0.insert(handle.as_raw(), value.into());
    }

    pub fn remove(&self, handle: H) -> Option<Arc<T>> {
        self.0.remove(&handle.as_raw()).map(|entry| entry.1)
    }

    pub fn get(&self, handle: H) -> Option<Arc<T>> {
        self.0.get(&handle.as_raw()).map(|entry| entry.clone())
    }

    /// For a handle that a valid program has created.
    pub fn require(&self, handle: H) -> VkResult<Arc<T>> {
        self.get(handle).ok_or_else(|| {
            tracing::error!(
                "the program uses the {:?} {:#x}, which does not exist",
                H::TYPE,
                handle.as_raw()
            );
            vk::Result::ERROR_UNKNOWN
        })
    }

    /// Counts no reference: the caller knows that the object outlives its use.
    pub unsafe fn borrow<'a>(&self, handle: H) -> Option<&'a T> {
        self.0.get(&handle.as_raw()).map(|entry| &*Arc::as_ptr(&entry))
    }
}

#[derive(Default)]
pub struct Objects {
    pub command_buffers: Table<vk::CommandBuffer, command_buffer::CommandBuffer>,
    pub command_pools: Table<vk::CommandPool, command_buffer::CommandPool>,
    pub framebuffers: Table<vk::Framebuffer, render_pass::Framebuffer>,
    pub layouts: Table<vk::PipelineLayout, layout::Layout>,
    pub libraries: Table<vk::Pipeline, library::Library>,
    pub modules: Table<vk::ShaderModule, module::Code>,
    pub programs: Table<vk::Pipeline, program::Program>,
    pub query_pools: Table<vk::QueryPool, query::QueryPool>,
    pub render_passes: Table<vk::RenderPass, render_pass::RenderPass>,
    pub set_layouts: Table<vk::DescriptorSetLayout, layout::SetLayout>,
    pub shaders: Table<vk::ShaderEXT, shader_object::ShaderObject>,
    pub templates: Table<vk::DescriptorUpdateTemplate, template::Template>,
    pub timelines: Table<vk::Semaphore, ()>,
    pub variants: Table<vk::Pipeline, crate::classic::Variants>,
}

pub type Callbacks = *const vk::AllocationCallbacks<'static>;
