//! The other ways to make a graphics pipeline: from libraries, and as shader objects.

use meshemu_tests::ash::{ext, khr};
use meshemu_tests::vk::{GraphicsPipelineLibraryFlagsEXT as Subsets, ShaderStageFlags as Stage};
use meshemu_tests::*;

pub const PASS_CONTROL: &str = "layout(vertices = 3) out;
    #define I gl_InvocationID
    layout(location = 0) in vec3 color[];
    layout(location = 0) out vec3 passed[];
    void main() {
        gl_out[I].gl_Position = gl_in[I].gl_Position;
        passed[I] = color[I];
        gl_TessLevelOuter[I] = gl_TessLevelInner[0] = 1;
        #ifdef DISTANCES
        gl_out[I].gl_ClipDistance[0] = gl_in[I].gl_ClipDistance[0];
        gl_out[I].gl_ClipDistance[1] = gl_in[I].gl_ClipDistance[1] * 2;
        barrier();
        gl_out[I].gl_CullDistance[0] = gl_in[I].gl_CullDistance[0]
            + gl_out[(I + 1) % 3].gl_ClipDistance[0] - gl_in[(I + 1) % 3].gl_ClipDistance[0];
        #endif
    }";
pub const PASS_EVALUATION: &str = "layout(triangles, cw) in;
    layout(location = 0) in vec3 passed[];
    layout(location = 0) out vec3 color;
    void main() {
        int i = int(gl_TessCoord.y + 2 * gl_TessCoord.z);
        gl_Position = gl_in[i].gl_Position;
        color = passed[i];
        #ifdef DISTANCES
        gl_ClipDistance[0] = gl_in[i].gl_ClipDistance[0];
        gl_ClipDistance[1] = gl_in[i].gl_ClipDistance[1] / 2;
        gl_CullDistance[0] = gl_in[i].gl_CullDistance[0];
        #endif
    }";

pub fn with_libraries(builder: GpuBuilder) -> GpuBuilder {
    let features = vk::PhysicalDeviceGraphicsPipelineLibraryFeaturesEXT::default();
    (builder.extension(khr::pipeline_library::NAME).extension(ext::graphics_pipeline_library::NAME))
        .feature(features.graphics_pipeline_library(true))
}

pub fn with_objects(builder: GpuBuilder) -> GpuBuilder {
    let features = vk::PhysicalDeviceShaderObjectFeaturesEXT::default().shader_object(true);
    builder.extension(ext::shader_object::NAME).feature(features)
}

/// Links the pipeline from a library for each subset.
pub fn from_libraries(gpu: &Gpu, builder: &PipelineBuilder) -> Pipeline {
    let mut libraries = [vk::Pipeline::null(); 4];
    let mut flags = vk::PipelineCreateFlags::LIBRARY_KHR;
    if builder.flags.contains(vk::PipelineCreateFlags::LINK_TIME_OPTIMIZATION_EXT) {
        flags |= vk::PipelineCreateFlags::RETAIN_LINK_TIME_OPTIMIZATION_INFO_EXT;
    }
    let mut link = vk::PipelineLibraryCreateInfoKHR::default();
    let pipeline = builder.build_with(|whole| {
        let all = unsafe { std::slice::from_raw_parts(whole.p_stages, whole.stage_count as usize) };
        let first = usize::from(whole.p_vertex_input_state.is_null());
        for (library, bit) in libraries.iter_mut().zip(0..).skip(first) {
            let subset = Subsets::from_raw(1 << bit);
            let belongs = |stage: &vk::PipelineShaderStageCreateInfo| match stage.stage {
                Stage::FRAGMENT => subset == Subsets::FRAGMENT_SHADER,
                _ => subset == Subsets::PRE_RASTERIZATION_SHADERS,
            };
            let stages: Vec<_> = all.iter().copied().filter(belongs).collect();
            let mut part = vk::GraphicsPipelineLibraryCreateInfoEXT::default().flags(subset);
            let mut info = whole.stages(&stages).flags(flags);
            if stages.is_empty() {
                info.p_stages = std::ptr::null();
            }
            let infos = [info.push_next(&mut part)];
            let made = unsafe { gpu.create_graphics_pipelines(builder.cache, &infos, None) };
            *library = gpu.own(made.unwrap()[0]);
        }
        (link.library_count, link.p_libraries) = (4 - first as u32, libraries[first..].as_ptr());
        let linked =
            vk::GraphicsPipelineCreateInfo::default().layout(whole.layout).flags(whole.flags);
        *whole = vk::GraphicsPipelineCreateInfo { p_next: (&raw const link).cast(), ..linked };
    });
    pipeline.unwrap()
}

/// Shader objects with no resources.
pub struct Objects<'a> {
    gpu: &'a Gpu,
    canvas: &'a Canvas,
    pub api: ext::shader_object::Device,
    made: Vec<vk::ShaderEXT>,
}

impl<'a> Objects<'a> {
    pub fn new(gpu: &'a Gpu, canvas: &'a Canvas) -> Self {
        let api = ext::shader_object::Device::new(&gpu.instance, gpu);
        Self { gpu, canvas, api, made: Vec::new() }
    }

    pub fn create(
        &mut self,
        stage: Stage,
        next: Stage,
        shader: impl Into<Shader>,
    ) -> vk::ShaderEXT {
        let words = shader.into().compile(stage, self.gpu.api, self.canvas.area.extent);
        let mut info = vk::ShaderCreateInfoEXT::default().stage(stage).next_stage(next);
        if stage == Stage::MESH_EXT {
            info.flags = vk::ShaderCreateFlagsEXT::NO_TASK_SHADER;
        }
        let info = info.code_type(vk::ShaderCodeTypeEXT::SPIRV).code(bytemuck::cast_slice(&words));
        self.made.extend(unsafe { self.api.create_shaders(&[info.name(c"main")], None) }.unwrap());
        self.made[self.made.len() - 1]
    }

    pub fn bind(&self, commands: Commands, shaders: &[(Stage, vk::ShaderEXT)]) {
        let (stages, shaders): (Vec<_>, Vec<_>) = shaders.iter().copied().unzip();
        unsafe { self.api.cmd_bind_shaders(commands.handle, &stages, &shaders) };
    }

    /// Sets the state of the harness's default pipeline, and binds nothing to `stages`.
    pub fn reset(&self, commands: Commands, stages: &[Stage]) {
        let nothing: Vec<_> = stages.iter().map(|&stage| (stage, vk::ShaderEXT::null())).collect();
        self.bind(commands, &nothing);
        let (api, c) = (&self.api, commands.handle);
        set_default_state(api, c, self.canvas);
        unsafe {
            api.cmd_set_vertex_input(c, &[], &[]);
            api.cmd_set_primitive_topology(c, vk::PrimitiveTopology::TRIANGLE_LIST);
            api.cmd_set_primitive_restart_enable(c, false);
            self.gpu.cmd_set_line_width(c, 1.0);
        }
    }
}

/// The state of the harness's default pipeline, but for what only a vertex shader needs.
pub fn set_default_state(api: &ext::shader_object::Device, c: vk::CommandBuffer, canvas: &Canvas) {
    unsafe {
        api.cmd_set_viewport_with_count(c, &[canvas.viewport()]);
        api.cmd_set_scissor_with_count(c, &[canvas.area]);
        api.cmd_set_rasterizer_discard_enable(c, false);
        api.cmd_set_polygon_mode(c, vk::PolygonMode::FILL);
        api.cmd_set_cull_mode(c, vk::CullModeFlags::NONE);
        api.cmd_set_front_face(c, vk::FrontFace::COUNTER_CLOCKWISE);
        api.cmd_set_rasterization_samples(c, vk::SampleCountFlags::TYPE_1);
        api.cmd_set_sample_mask(c, vk::SampleCountFlags::TYPE_1, &[!0]);
        api.cmd_set_alpha_to_coverage_enable(c, false);
        api.cmd_set_alpha_to_one_enable(c, false);
        api.cmd_set_depth_test_enable(c, false);
        api.cmd_set_depth_write_enable(c, false);
        api.cmd_set_depth_bias_enable(c, false);
        api.cmd_set_depth_clamp_enable(c, false);
        api.cmd_set_depth_bounds_test_enable(c, false);
        api.cmd_set_stencil_test_enable(c, false);
        api.cmd_set_logic_op_enable(c, false);
        api.cmd_set_color_blend_enable(c, 0, &[vk::FALSE]);
        api.cmd_set_color_write_mask(c, 0, &[vk::ColorComponentFlags::RGBA]);
    }
}

impl Drop for Objects<'_> {
    fn drop(&mut self) {
        self.made.iter().for_each(|&shader| unsafe { self.api.destroy_shader(shader, None) });
    }
}

/// Whether the device's function of this name is the layer's own.
pub fn is_intercepted(gpu: &Gpu, name: &std::ffi::CStr) -> bool {
    unsafe {
        let function = gpu.instance.get_device_proc_addr(gpu.handle(), name.as_ptr()).unwrap();
        let mut found = std::mem::zeroed::<libc::Dl_info>();
        assert_ne!(libc::dladdr(function as _, &mut found), 0);
        std::ffi::CStr::from_ptr(found.dli_fname).to_string_lossy().contains("libVkLayer_meshemu")
    }
}

/// Runs `draw` with transform feedback into `buffer`.
pub fn capture(
    api: &ext::transform_feedback::Device,
    commands: Commands,
    buffer: &Buffer,
    draw: impl FnOnce(),
) {
    let (api, c, none) = (api.fp(), commands.handle, std::ptr::null());
    unsafe {
        (api.cmd_bind_transform_feedback_buffers_ext)(c, 0, 1, &buffer.handle, &0, none);
        (api.cmd_begin_transform_feedback_ext)(c, 0, 0, std::ptr::null(), none);
        draw();
        (api.cmd_end_transform_feedback_ext)(c, 0, 0, std::ptr::null(), none);
    }
}
