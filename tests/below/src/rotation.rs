//! Makes the last vertex provoke in every pipeline, which rotates what a geometry shader gets;
//! or makes every pipeline cull.

use std::ffi::CStr;

use ash::vk;

use crate::loader::erase;
use crate::{control, next};

unsafe extern "system" fn create_pipeline(
    device: vk::Device,
    cache: vk::PipelineCache,
    count: u32,
    info: &vk::GraphicsPipelineCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    pipeline: *mut vk::Pipeline,
) -> vk::Result {
    assert_eq!(count, 1);
    let last = vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT::default()
        .provoking_vertex_mode(vk::ProvokingVertexModeEXT::LAST_VERTEX);
    unsafe {
        let p_next = (&raw const last).cast();
        let given = *info.p_rasterization_state;
        let raster = match control().culls {
            true => given.cull_mode(vk::CullModeFlags::BACK),
            false => vk::PipelineRasterizationStateCreateInfo { p_next, ..given },
        };
        let create = next!(c"vkCreateGraphicsPipelines" as vk::PFN_vkCreateGraphicsPipelines);
        create(device, cache, 1, &info.rasterization_state(&raster), allocator, pipeline)
    }
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    let control = control();
    erase(create_pipeline as _)
        .filter(|_| name == c"vkCreateGraphicsPipelines" && (control.rotates || control.culls))
}
