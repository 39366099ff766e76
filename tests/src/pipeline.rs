//! Mesh, classic and compute pipelines.

use ash::prelude::VkResult;
use ash::vk::{self, ShaderStageFlags as Stage};

use crate::{Canvas, Gpu, Set, Shader};

#[derive(Clone, Debug)]
pub struct Pipeline {
    pub handle: vk::Pipeline,
    pub layout: vk::PipelineLayout,
    pub bind_point: vk::PipelineBindPoint,
    pub push_stages: Stage,
    pub sets: Vec<Set>,
}

/// By default: the canvas's whole viewport, no culling and no blending. Edit the public state
/// with [`with`](Self::with), and anything else with [`build_with`](Self::build_with).
#[derive(Clone)]
pub struct PipelineBuilder<'a> {
    gpu: &'a Gpu,
    canvas: &'a Canvas,
    stages: Vec<(Stage, Shader)>,
    sets: Vec<Set>,
    push_bytes: u32,
    layout: Option<(vk::PipelineLayout, Stage)>,
    pub flags: vk::PipelineCreateFlags,
    pub cache: vk::PipelineCache,
    pub vertex_bindings: Vec<vk::VertexInputBindingDescription>,
    pub vertex_attributes: Vec<vk::VertexInputAttributeDescription>,
    pub assembly: vk::PipelineInputAssemblyStateCreateInfo<'a>,
    pub patch_points: u32,
    pub viewports: Vec<vk::Viewport>,
    pub scissors: Vec<vk::Rect2D>,
    pub raster: vk::PipelineRasterizationStateCreateInfo<'a>,
    pub multisample: vk::PipelineMultisampleStateCreateInfo<'a>,
    pub depth: vk::PipelineDepthStencilStateCreateInfo<'a>,
    pub blend: Vec<vk::PipelineColorBlendAttachmentState>,
    pub dynamic: Vec<vk::DynamicState>,
}

impl Gpu {
    /// Starts a graphics pipeline that draws on `canvas`.
    pub fn pipeline<'a>(&'a self, canvas: &'a Canvas) -> PipelineBuilder<'a> {
        PipelineBuilder {
            gpu: self,
            canvas,
            stages: Vec::new(),
            sets: Vec::new(),
            push_bytes: 0,
            layout: None,
            flags: Default::default(),
            cache: Default::default(),
            vertex_bindings: Vec::new(),
            vertex_attributes: Vec::new(),
            assembly: vk::PipelineInputAssemblyStateCreateInfo::default()
                .topology(vk::PrimitiveTopology::TRIANGLE_LIST),
            patch_points: 3,
            viewports: vec![canvas.viewport()],
            scissors: vec![canvas.area],
            raster: vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0),
            multisample: vk::PipelineMultisampleStateCreateInfo::default()
                .rasterization_samples(vk::SampleCountFlags::from_raw(canvas.options.samples)),
            depth: vk::PipelineDepthStencilStateCreateInfo::default()
                .depth_test_enable(canvas.options.depth)
                .depth_write_enable(canvas.options.depth)
                .depth_compare_op(vk::CompareOp::LESS_OR_EQUAL),
            blend: vec![
                vk::PipelineColorBlendAttachmentState::default()
                    .color_write_mask(vk::ColorComponentFlags::RGBA),
            ],
            dynamic: Vec::new(),
        }
    }

    /// A compute pipeline. Make its sets with [`Gpu::set_for`].
    pub fn compute(&self, shader: impl Into<Shader>, sets: &[Set], push_bytes: u32) -> Pipeline {
        let layouts: Vec<_> = sets.iter().map(|set| set.layout).collect();
        let layout = self.pipeline_layout(&layouts, Stage::COMPUTE, push_bytes);
        let handle =
            self.with_stages(&[(Stage::COMPUTE, shader.into())], Default::default(), |stages| {
                let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).layout(layout);
                self.own(
                    unsafe {
                        self.create_compute_pipelines(vk::PipelineCache::null(), &[info], None)
                    }
                    .unwrap()[0],
                )
            });
        Pipeline {
            handle,
            layout,
            bind_point: vk::PipelineBindPoint::COMPUTE,
            push_stages: Stage::COMPUTE,
            sets: sets.to_vec(),
        }
    }

    /// Compiles shaders into modules that live only as long as `create` runs.
    fn with_stages<T>(
        &self,
        shaders: &[(Stage, Shader)],
        canvas: vk::Extent2D,
        create: impl FnOnce(&[vk::PipelineShaderStageCreateInfo]) -> T,
    ) -> T {
        let code: Vec<_> = shaders
            .iter()
            .map(|(stage, shader)| shader.compile(*stage, self.api, canvas))
            .collect();
        let mut modules: Vec<_> =
            code.iter().map(|words| vk::ShaderModuleCreateInfo::default().code(words)).collect();
        let constants: Vec<_> = (shaders.iter())
            .map(|(_, shader)| {
                vk::SpecializationInfo::default()
                    .map_entries(&shader.constants)
                    .data(&shader.constant_data)
            })
            .collect();
        let mut stages = Vec::new();
        for (index, module) in modules.iter_mut().enumerate() {
            let (stage, shader) = &shaders[index];
            let mut info =
                vk::PipelineShaderStageCreateInfo::default().stage(*stage).name(&shader.entry);
            if !shader.constants.is_empty() {
                info = info.specialization_info(&constants[index]);
            }
            stages.push(if shader.inline {
                info.push_next(module)
            } else {
                info.module(self.shader_module(&code[index]))
            });
        }
        let result = create(&stages);
        stages
            .iter()
            .filter(|stage| stage.module != vk::ShaderModule::null())
            .for_each(|stage| self.destroy(stage.module));
        result
    }
}

impl PipelineBuilder<'_> {
    pub fn stage(mut self, stage: Stage, shader: impl Into<Shader>) -> Self {
        self.stages.push((stage, shader.into()));
        self
    }

    pub fn task(self, shader: impl Into<Shader>) -> Self {
        self.stage(Stage::TASK_EXT, shader)
    }

    pub fn mesh(self, shader: impl Into<Shader>) -> Self {
        self.stage(Stage::MESH_EXT, shader)
    }

    pub fn vertex(self, shader: impl Into<Shader>) -> Self {
        self.stage(Stage::VERTEX, shader)
    }

    pub fn fragment(self, shader: impl Into<Shader>) -> Self {
        self.stage(Stage::FRAGMENT, shader)
    }

    /// Adds the next descriptor set.
    pub fn set(mut self, set: Set) -> Self {
        self.sets.push(set);
        self
    }

    /// Gives all of the pipeline's stages this many bytes of push constants.
    pub fn push_bytes(mut self, bytes: u32) -> Self {
        self.push_bytes = bytes;
        self
    }

    /// Uses this layout, whose push constants are for `push_stages`, instead of making one.
    pub fn layout(mut self, layout: vk::PipelineLayout, push_stages: Stage) -> Self {
        self.layout = Some((layout, push_stages));
        self
    }

    /// Blends as `source + destination * factor`.
    pub fn blend(mut self, factor: vk::BlendFactor) -> Self {
        self.blend[0] = (self.blend[0].blend_enable(true))
            .src_color_blend_factor(vk::BlendFactor::ONE)
            .src_alpha_blend_factor(vk::BlendFactor::ONE)
            .dst_color_blend_factor(factor)
            .dst_alpha_blend_factor(factor);
        self
    }

    pub fn with(mut self, edit: impl FnOnce(&mut Self)) -> Self {
        edit(&mut self);
        self
    }

    pub fn build(&self) -> Pipeline {
        self.build_with(|_| {}).expect("vkCreateGraphicsPipelines")
    }

    /// Lets `edit` change the finished description first, and returns the driver's error.
    pub fn build_with(
        &self,
        edit: impl FnOnce(&mut vk::GraphicsPipelineCreateInfo),
    ) -> VkResult<Pipeline> {
        let Self { gpu, canvas, .. } = self;
        let used = self.stages.iter().fold(Stage::empty(), |all, (stage, _)| all | *stage);
        let (layout, push_stages) = self.layout.unwrap_or_else(|| {
            let sets: Vec<_> = self.sets.iter().map(|set| set.layout).collect();
            (gpu.pipeline_layout(&sets, used, self.push_bytes), used)
        });
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&self.vertex_bindings)
            .vertex_attribute_descriptions(&self.vertex_attributes);
        let tessellation = vk::PipelineTessellationStateCreateInfo::default()
            .patch_control_points(self.patch_points);
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewports(&self.viewports)
            .scissors(&self.scissors);
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&self.blend);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&self.dynamic);
        let formats = [canvas.options.format];
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .view_mask(canvas.options.view_mask)
            .color_attachment_formats(&formats)
            .depth_attachment_format(
                canvas.depth.map_or(vk::Format::UNDEFINED, |image| image.format),
            );
        let handle = gpu.with_stages(&self.stages, canvas.area.extent, |stages| {
            let mut info = vk::GraphicsPipelineCreateInfo::default()
                .flags(self.flags)
                .stages(stages)
                .viewport_state(&viewport)
                .rasterization_state(&self.raster)
                .multisample_state(&self.multisample)
                .depth_stencil_state(&self.depth)
                .color_blend_state(&blend)
                .dynamic_state(&dynamic)
                .layout(layout)
                .render_pass(canvas.render_pass);
            if !used.contains(Stage::MESH_EXT) {
                info = info.vertex_input_state(&input).input_assembly_state(&self.assembly);
            }
            if used.contains(Stage::TESSELLATION_CONTROL) {
                info = info.tessellation_state(&tessellation);
            }
            if canvas.render_pass == vk::RenderPass::null() {
                info = info.push_next(&mut rendering);
            }
            edit(&mut info);
            unsafe { gpu.create_graphics_pipelines(self.cache, &[info], None) }
                .map_err(|(_, error)| error)
        })?[0];
        let bind_point = vk::PipelineBindPoint::GRAPHICS;
        Ok(Pipeline {
            handle: gpu.own(handle),
            layout,
            bind_point,
            push_stages,
            sets: self.sets.clone(),
        })
    }
}
