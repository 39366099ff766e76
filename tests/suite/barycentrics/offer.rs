//! When the extension is offered, to whom, and what that costs an application that does not use it.

use meshemu_tests::vk::{Format, FormatFeatureFlags as Use};

use super::*;
use crate::classic::is_intercepted;

cases! {
    On::BARE => the_setting_turns_it_off, only_draws_are_tracked_and_nothing_is_deferred;
    On::LAYER => other_pipelines_are_untouched, too_much_geometry_fails_with_a_reason;
    On::FORCED | On::MESA_ONLY => a_driver_with_mesh_shaders_only_on_request;
    On::EMULATED | On::MESA_ONLY => without_multiview_geometry_shaders;
    On::EMULATED => the_best_route_passes_its_trial, a_wrong_picture_withholds_the_offer,
        a_cache_that_cannot_be_written_changes_no_offer,
        with_no_cache_a_wrong_picture_fails_the_device, a_failed_call_leaves_the_trial_for_later;
    On::LAYER | On::FORCED | On::POLARIS => a_driver_is_tried_once;
    On::POLARIS => an_rx_580_meets_what_kyty_asks, a_route_that_only_compiles_is_not_taken;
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
        let variables =
            [("MESHEMU_FORCE", ""), ("MESHEMU_BARYCENTRICS", setting), ("MESHEMU_LOG", "info")];
        let advice = "MESHEMU_BARYCENTRICS=on emulates both";
        let step = || (is_offered(Gpu::builder()), layer_log().contains(advice));
        assert_eq!(apart(target(), &variables, step), (offered, !offered));
    }
}

const WEIGHTS: &str =
    "layout(location = 0) out vec4 color; void main() { color = gl_BaryCoordEXT.xyzz * 99; }";

/// Only a classic pipeline that has both views and barycentrics is refused.
fn without_multiview_geometry_shaders() {
    crate::scene::below().hides_multiview_geometry = true;
    let features = vk::PhysicalDeviceMultiviewFeatures::default().multiview(true);
    let gpu = builder().without_mesh().feature(features).build();
    let canvas = gpu.canvas(1, 1);
    let pipeline = gpu.pipeline(&canvas).vertex(VERTEX).fragment(fragment(WEIGHTS)).build();
    let pixels: Pixels = gpu.render(&canvas, |c| {
        c.bind(&pipeline);
        c.draw(3);
    });
    assert_eq!(pixels.at(0, 0), WHITE);

    let views = CanvasOptions { layers: 2, view_mask: 0b11, ..Default::default() };
    let canvas = gpu.canvas_with(1, 1, views);
    let pipeline = gpu.pipeline(&canvas).vertex(VERTEX).fragment(fragment(WEIGHTS));
    assert!(pipeline.build_with(|_| {}).is_err());
    assert!(layer_log().contains("need multiviewGeometryShader"), "{}", layer_log());
}

fn the_best_route_passes_its_trial() {
    for setting in ["on", "general"] {
        let variables = [("MESHEMU_BARYCENTRICS", setting), ("MESHEMU_LOG", "info")];
        apart(target(), &variables, || {
            let gpu = with_provoking_modes(builder()).build();
            let routes = [
                meshemu_tests::ash::amd::shader_explicit_vertex_parameter::NAME,
                meshemu_tests::ash::nv::geometry_shader_passthrough::NAME,
            ];
            let best = routes.into_iter().find(|name| setting == "on" && gpu.offers(name));
            let best = best.map_or("a geometry shader", |name| name.to_str().unwrap());
            let log = layer_log();
            assert!(
                log.contains(&format!("go by {best}")) && !log.contains("their trial"),
                "{log}"
            );
        });
    }
}

/// A launch in a process of its own, with this `MESHEMU_BARYCENTRICS` and the test's cache.
fn launch(setting: &str, step: impl FnOnce() -> bool) -> bool {
    let cache = scratch().join("cache");
    let cache = ("MESHEMU_CACHE", cache.to_str().unwrap());
    apart(target(), &[cache, ("MESHEMU_BARYCENTRICS", setting), ("MESHEMU_LOG", "debug")], step)
}

/// Whether a new instance is offered the layer's barycentrics, and not a real GPU's own.
fn is_emulated() -> bool {
    let is_offered = is_offered(Gpu::builder().without_mesh());
    let log = layer_log();
    is_offered && log.rfind("offering emulated barycentrics") > log.rfind("no barycentrics")
}

fn a_wrong_picture_withholds_the_offer() {
    assert!(!launch("auto", || {
        crate::scene::below().culls = true;
        let is_offered = is_offered(Gpu::builder().without_mesh());
        assert!(layer_log().contains("a geometry shader fail their trial"), "{}", layer_log());
        assert_eq!(crate::scene::below().alive.len(), 0);
        is_offered && !on_gpu()
    }));
    assert!(!launch("auto", is_emulated));
    assert!(launch("on", || builder().without_mesh().try_build().is_ok()));
    assert!(launch("auto", is_emulated));
}

/// Each launch then has its own trial, whose outcome holds for its later instances too.
fn a_cache_that_cannot_be_written_changes_no_offer() {
    std::fs::write(scratch().join("cache"), "a file, where the folder would be").unwrap();
    for is_wrong in [true, false] {
        assert!(launch("auto", || {
            crate::scene::below().culls = is_wrong;
            assert_eq!([is_emulated(), is_emulated()], [!is_wrong; 2]);
            layer_log().matches("their trial").count() == 1
        }));
    }
}

fn with_no_cache_a_wrong_picture_fails_the_device() {
    crate::scene::below().culls = true;
    let refusal = builder().without_mesh().try_build().map(drop);
    assert_eq!(refusal, Err(vk::Result::ERROR_FEATURE_NOT_PRESENT));
    assert!(layer_log().contains("Set MESHEMU_BARYCENTRICS=off"), "{}", layer_log());
}

/// The layer's own device cannot be created, so the application's finds the fault.
fn a_failed_call_leaves_the_trial_for_later() {
    assert!(!launch("auto", || {
        crate::scene::below().culls = true;
        crate::scene::below().calls_before_failure = Some(0);
        assert!(is_emulated());
        assert_eq!(crate::scene::below().failed, "vkCreateDevice");
        builder().without_mesh().try_build().is_ok()
    }));
    assert!(!launch("auto", is_emulated));
}

fn a_driver_is_tried_once() {
    let outcome =
        if target() == On::POLARIS { "cannot try barycentrics" } else { "pass their trial" };
    let runs_trial = || {
        let trials = || layer_log().matches(outcome).count();
        let before = trials();
        assert!(is_emulated());
        trials() > before
    };
    assert!(launch("auto", runs_trial));
    assert!(!launch("auto", runs_trial));
}

fn a_route_that_only_compiles_is_not_taken() {
    with_provoking_modes(builder()).env("MESHEMU_LOG", "info").build();
    let log = layer_log();
    assert!(
        log.contains("VK_AMD_shader_explicit_vertex_parameter is not proven: it compiles"),
        "{log}"
    );
    assert!(log.contains("go by a geometry shader"), "{log}");
}

fn only_draws_are_tracked_and_nothing_is_deferred() {
    let gpu = builder().without_mesh().build();
    assert!(is_intercepted(&gpu, c"vkCmdDraw"));
    for name in [c"vkCmdDispatch", c"vkCmdEndRendering", c"vkCmdPipelineBarrier", c"vkQueueSubmit"]
    {
        assert!(!is_intercepted(&gpu, name), "{name:?}");
    }
    let gpu = Gpu::builder().without_mesh().build();
    assert!(!is_intercepted(&gpu, c"vkCmdDraw") && !is_intercepted(&gpu, c"vkCreateShaderModule"));
}

fn other_pipelines_are_untouched() {
    let gpu = builder().without_mesh().env("MESHEMU_BARYCENTRICS", "general").build();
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

fn too_much_geometry_fails_with_a_reason() {
    let gpu = builder().without_mesh().build();
    let canvas = gpu.canvas(1, 1);
    // No invocation is left to take a part of the strip.
    let geometry = format!(
        "layout(triangles, invocations = {}) in; layout(triangle_strip, max_vertices = 256) out;
        void main() {{ gl_Position = vec4(1); EmitVertex(); }}",
        gpu.properties.limits.max_geometry_shader_invocations
    );
    let fragment =
        fragment("layout(location = 0) out vec4 c; void main() { c = gl_BaryCoordEXT.xyzz; }");
    let pipeline =
        gpu.pipeline(&canvas).vertex(VERTEX).stage(vk::ShaderStageFlags::GEOMETRY, geometry);
    assert!(pipeline.fragment(fragment).build_with(|_| {}).is_err());
    assert!(layer_log().contains("geometry shader invocations exceeds"), "{}", layer_log());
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
