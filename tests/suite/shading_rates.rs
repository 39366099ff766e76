//! Shading rates that a mesh shader gives its primitives. Neither lavapipe has any.

use ash::khr::fragment_shading_rate as extension;
use meshemu_tests::*;

cases! {
    On::LAYER | On::FORCED | On::POLARIS => they_are_offered_where_the_driver_has_them;
    On::LAYER | On::NATIVE | On::GPU_ONLY => each_primitive_has_its_own_rate;
}

fn they_are_offered_where_the_driver_has_them() {
    let gpu = Gpu::new();
    let rates = || gpu.features::<vk::PhysicalDeviceFragmentShadingRateFeaturesKHR>();
    let has = gpu.offers(extension::NAME) && rates().primitive_fragment_shading_rate == vk::TRUE;
    assert_eq!(gpu.mesh_features.primitive_fragment_shading_rate_mesh_shader == vk::TRUE, has);
}

/// Four triangles share one vertex. Each covers a square of 4 x 4 pixels that touches it, and their
/// rates are 1x1, 1x2, 2x1 and 2x2 in the order of the squares.
const MESH: &str = "
    #extension GL_EXT_fragment_shading_rate : require
    layout(local_size_x = 4) in;
    layout(triangles, max_vertices = 9, max_primitives = 4) out;
    perprimitiveEXT out gl_MeshPerPrimitiveEXT { int gl_PrimitiveShadingRateEXT; } gl_MeshPrimitivesEXT[];
    void main() {
        uint i = gl_LocalInvocationIndex;
        vec2 away = vec2(i % 2, i / 2) * 8 - 4;
        SetMeshOutputsEXT(9, 4);
        if (i == 0) gl_MeshVerticesEXT[8].gl_Position = vec4(0, 0, 0, 1);
        gl_MeshVerticesEXT[2 * i].gl_Position = vec4(away.x, 0, 0, 1);
        gl_MeshVerticesEXT[2 * i + 1].gl_Position = vec4(0, away.y, 0, 1);
        gl_PrimitiveTriangleIndicesEXT[i] = uvec3(8, 2 * i, 2 * i + 1);
        gl_MeshPrimitivesEXT[i].gl_PrimitiveShadingRateEXT = int(i % 2 | i / 2 << 2);
    }";
const FRAGMENT: &str = "
    #extension GL_EXT_fragment_shading_rate : require
    layout(location = 0) out vec4 result;
    void main() { result = RGBA(256 + gl_ShadingRateEXT); }";

fn each_primitive_has_its_own_rate() {
    use vk::FragmentShadingRateCombinerOpKHR as Combiner;
    let rates = vk::PhysicalDeviceFragmentShadingRateFeaturesKHR::default();
    let mesh = vk::PhysicalDeviceMeshShaderFeaturesEXT::default().mesh_shader(true);
    let gpu = (Gpu::builder().extension(extension::NAME))
        .feature(rates.pipeline_fragment_shading_rate(true).primitive_fragment_shading_rate(true))
        .feature(mesh.primitive_fragment_shading_rate_mesh_shader(true))
        .build();
    let canvas = gpu.canvas(8, 8);
    let mut state = vk::PipelineFragmentShadingRateStateCreateInfoKHR::default()
        .fragment_size(vk::Extent2D { width: 1, height: 1 })
        .combiner_ops([Combiner::REPLACE, Combiner::KEEP]);
    let builder = gpu.pipeline(&canvas).mesh(MESH).fragment(FRAGMENT);
    let pipeline = builder.build_with(|info| crate::libraries::chain(info, &mut state)).unwrap();
    gpu.render_mesh(&canvas, &pipeline, [1, 1, 1])
        .expect_cells(|cell| 256 + ((cell % 8 / 4) | (cell / 32) << 2));
}
