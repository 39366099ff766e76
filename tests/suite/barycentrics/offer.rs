//! When the extension is offered, to whom, and what that costs a program that does not use it.

use meshemu_tests::vk::{Format, FormatFeatureFlags as Use};

use super::*;
use crate::classic::is_intercepted;

cases! {
    On::BARE => the_setting_turns_it_off, only_draws_are_tracked_and_nothing_is_deferred;
    On::LAYER => other_pipelines_are_untouched, too_many_varyings_fail_with_a_reason;
    On::FORCED | On::MESA_ONLY => a_driver_with_mesh_shaders_only_on_request;
    On::POLARIS => an_rx_580_meets_what_kyty_asks;
}

const NAME: &std::ffi::CStr = khr::fragment_shader_barycentric::NAME;
const VERTEX: &str = "void main() { gl_Position = CELL(0, gl_VertexIndex); }";

fn is_offered(builder: GpuBuilder) -> bool {
    let gpu = builder.build();
    let features: vk::PhysicalDeviceFragmentShaderBarycentricFeaturesKHR = gpu.features();
    assert_eq!(gpu.offers(NAME), features.fragment_shader_barycentric == vk::TRUE);
    gpu.offers(NAME)
}

fn the_setting_turns_it_off() {
    assert!(apart(target(), &[], || is_offered(Gpu::builder())));
    let off = apart(target(), &[("MESHEMU_BARYCENTRICS", "off")], || is_offered(Gpu::builder()));
    // A real GPU has its own.
    assert_eq!(off, on_gpu());
}

fn a_driver_with_mesh_shaders_only_on_request() {
    for (setting, offered) in [("auto", false), ("on", true)] {
        let variables = [("MESHEMU_FORCE", ""), ("MESHEMU_BARYCENTRICS", setting)];
        assert_eq!(apart(target(), &variables, || is_offered(Gpu::builder())), offered);
    }
}

fn only_draws_are_tracked_and_nothing_is_deferred() {
    let gpu = builder().without_mesh().build();
    assert!(is_intercepted(&gpu, c"vkCmdDraw"));
    for name in
        [c"vkCmdDispatch", c"vkCmdBeginRendering", c"vkCmdPipelineBarrier", c"vkQueueSubmit"]
    {
        assert!(!is_intercepted(&gpu, name), "{name:?}");
    }
    let gpu = Gpu::builder().without_mesh().build();
    assert!(!is_intercepted(&gpu, c"vkCmdDraw") && !is_intercepted(&gpu, c"vkCreateShaderModule"));
}

fn other_pipelines_are_untouched() {
    let gpu = builder().without_mesh().build();
    let canvas = gpu.canvas(1, 1);
    let head =
        "layout(location = 0) out vec4 color; layout(location = 0) pervertexEXT in float unused[];";
    let vertex = format!("layout(location = 0) out float unused;\n{VERTEX}");
    for (value, geometry_invocations) in [("1", 0), ("gl_BaryCoordEXT.x * 9", 1)] {
        let fragment = fragment(&format!("{head} void main() {{ color = vec4({value}); }}"));
        let pipeline = gpu.pipeline(&canvas).vertex(&vertex).fragment(fragment).build();
        let statistic = vk::QueryPipelineStatisticFlags::GEOMETRY_SHADER_INVOCATIONS;
        let pool = gpu.query_pool(vk::QueryType::PIPELINE_STATISTICS, 1, statistic);
        gpu.run(|c| unsafe { gpu.cmd_reset_query_pool(c.handle, pool, 0, 1) });
        let pixels: Pixels = gpu.render(&canvas, |c| unsafe {
            c.bind(&pipeline);
            gpu.cmd_begin_query(c.handle, pool, 0, Default::default());
            c.draw(3);
            gpu.cmd_end_query(c.handle, pool, 0);
        });
        assert_eq!(
            (pixels.at(0, 0), gpu.query_results(pool, 1)[0]),
            (WHITE, [geometry_invocations])
        );
    }
}

fn too_many_varyings_fail_with_a_reason() {
    let gpu = builder().without_mesh().build();
    let canvas = gpu.canvas(1, 1);
    let vertex =
        "layout(location = 0) out vec4 v[11]; void main() { v[gl_VertexIndex] = vec4(1); }";
    let fragment = fragment(
        "layout(location = 0) pervertexEXT in vec4 v[][11]; layout(location = 0) out vec4 color;
        void main() { color = v[1][int(gl_FragCoord.x)]; }",
    );
    assert!(gpu.pipeline(&canvas).vertex(vertex).fragment(fragment).build_with(|_| {}).is_err());
    assert!(layer_log().contains("would exceed the varying limits"));
}

/// What KytyPS5's `VulkanFindPhysicalDevice` asks of a GPU, but for what needs a window.
fn an_rx_580_meets_what_kyty_asks() {
    let yes = vk::TRUE;
    let barycentrics = vk::PhysicalDeviceFragmentShaderBarycentricFeaturesKHR::default();
    let mut builder = Gpu::builder()
        .extension(NAME)
        .feature(barycentrics.fragment_shader_barycentric(true))
        .instance_extension(khr::surface::NAME)
        .feature(vk::PhysicalDeviceColorWriteEnableFeaturesEXT::default().color_write_enable(true))
        .feature(vk::PhysicalDeviceDepthClipControlFeaturesEXT::default().depth_clip_control(true))
        .feature(vk::PhysicalDeviceDepthClipEnableFeaturesEXT::default().depth_clip_enable(true))
        .feature(vk::PhysicalDeviceImageViewMinLodFeaturesEXT::default().min_lod(true))
        .feature(vk::PhysicalDeviceVulkan12Features {
            sampler_mirror_clamp_to_edge: yes,
            timeline_semaphore: yes,
            shader_output_layer: yes,
            shader_output_viewport_index: yes,
            buffer_device_address: yes,
            shader_buffer_int64_atomics: yes,
            ..Default::default()
        })
        .feature(vk::PhysicalDeviceVulkan13Features {
            robust_image_access: yes,
            dynamic_rendering: yes,
            synchronization2: yes,
            maintenance4: yes,
            ..Default::default()
        })
        .core(|core| {
            *core = vk::PhysicalDeviceFeatures::default()
                .depth_bias_clamp(true)
                .depth_bounds(true)
                .depth_clamp(true)
                .fill_mode_non_solid(true)
                .fragment_stores_and_atomics(true)
                .independent_blend(true)
                .large_points(true)
                .multi_viewport(true)
                .robust_buffer_access(true)
                .sample_rate_shading(true)
                .sampler_anisotropy(true)
                .shader_clip_distance(true)
                .shader_cull_distance(true)
                .shader_image_gather_extended(true)
                .shader_int64(true)
                .shader_storage_image_write_without_format(true)
                .tessellation_shader(true);
        });
    let extensions = [
        khr::swapchain::NAME,
        khr::maintenance1::NAME,
        khr::push_descriptor::NAME,
        ext::color_write_enable::NAME,
        ext::depth_clip_control::NAME,
        ext::depth_clip_enable::NAME,
        ext::image_view_min_lod::NAME,
    ];
    for name in extensions {
        builder = builder.extension(name);
    }
    // Creation fails if a feature is missing.
    let gpu = builder.build();
    assert!(
        extensions.into_iter().chain([NAME, ext::mesh_shader::NAME]).all(|name| gpu.offers(name))
    );
    let features: vk::PhysicalDeviceFragmentShaderBarycentricFeaturesKHR = gpu.features();
    assert_eq!(features.fragment_shader_barycentric, yes);
    assert!(gpu.api >= vk::API_VERSION_1_3 && gpu.properties.limits.max_sampler_anisotropy >= 16.0);
    assert!(gpu.queues[0].flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE));
    let formats = [
        (
            Use::DEPTH_STENCIL_ATTACHMENT,
            &[Format::D32_SFLOAT, Format::D32_SFLOAT_S8_UINT, Format::D16_UNORM][..],
        ),
        (
            Use::SAMPLED_IMAGE | Use::TRANSFER_DST,
            &[Format::BC3_SRGB_BLOCK, Format::R8G8B8A8_SRGB, Format::R8_UNORM, Format::R8G8_UNORM],
        ),
        (Use::STORAGE_IMAGE | Use::TRANSFER_DST, &[Format::R8G8B8A8_UNORM, Format::B8G8R8A8_UNORM]),
    ];
    for (uses, format) in
        formats.into_iter().flat_map(|(uses, list)| list.iter().map(move |f| (uses, *f)))
    {
        let found =
            unsafe { gpu.instance.get_physical_device_format_properties(gpu.physical, format) };
        assert!(found.optimal_tiling_features.contains(uses), "{format:?}");
    }

    let main = "layout(location = 0) out vec4 color; void main() { color = gl_BaryCoordEXT.xyzz; }";
    gpu.pipeline(&gpu.canvas(1, 1)).vertex(VERTEX).fragment(fragment(main)).build();
}
