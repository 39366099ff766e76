//! VK_KHR_fragment_shader_barycentric, against computed values.

mod large;
mod memory;
mod offer;
mod order;
mod points;
mod stages;
mod weights;

use meshemu_tests::ash::{ext, khr};
use meshemu_tests::*;

/// Both lavapipes through the layer, and a real GPU's own barycentrics.
const EVERYWHERE: On = On::LAYER.union(On::FORCED).union(On::GPU_NATIVE);
const HEAD: &str = "#extension GL_EXT_fragment_shader_barycentric : require\n";

fn builder() -> GpuBuilder {
    let features = vk::PhysicalDeviceFragmentShaderBarycentricFeaturesKHR::default();
    let discards = vk::PhysicalDeviceShaderDemoteToHelperInvocationFeatures::default();
    (Gpu::builder().extension(khr::fragment_shader_barycentric::NAME))
        .feature(features.fragment_shader_barycentric(true))
        .feature(discards.shader_demote_to_helper_invocation(true))
}

fn with_provoking_modes(builder: GpuBuilder) -> GpuBuilder {
    let features = vk::PhysicalDeviceProvokingVertexFeaturesEXT::default();
    builder.extension(ext::provoking_vertex::NAME).feature(features.provoking_vertex_last(true))
}

fn provoke_last(pipeline: &mut PipelineBuilder) {
    let state = vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT::default()
        .provoking_vertex_mode(vk::ProvokingVertexModeEXT::LAST_VERTEX);
    pipeline.raster = pipeline.raster.push_next(Box::leak(Box::new(state)));
}

fn fragment(text: &str) -> Shader {
    format!("{HEAD}{text}").into()
}
