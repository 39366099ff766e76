//! Asks a new device questions about how it draws, while its queue is still the layer's alone.
//!
//! Each question is a draw with three words of push constants, and an occlusion query gives the
//! answer. That takes no memory. To ask whether triangle 1 has vertex 3 at corner 0, the layer pushes
//! `[1, 0, 3]` to a shader that covers pixels only if it does, and sees whether any sample passed.

use std::ops::RangeFrom;
use std::sync::Arc;

use ash::ext::provoking_vertex;
use ash::prelude::VkResult;
use ash::vk::{self, PrimitiveTopology as Topology, ShaderStageFlags as Kind};

use crate::gpu::{Gpu, Owned, Support};

const SIDE: u32 = 32;
const AREA: vk::Extent2D = vk::Extent2D { width: SIDE, height: SIDE };

/// A pipeline, and what to ask with it.
pub struct Trial {
    pub topology: Topology,
    pub last_provokes: bool,
    pub vertices: u32,
    pub stages: Vec<Stage>,
    pub questions: Vec<[u32; 3]>,
}

pub struct Stage {
    pub kind: Kind,
    pub words: Vec<u32>,
}

/// Calls `create` with the info that an application would give for a device that only runs trials.
/// Does nothing if the GPU is to have no such device.
pub unsafe fn with_trial_device(
    instance: &ash::Instance,
    support: &Support,
    create: impl FnOnce(vk::DeviceCreateInfo),
) {
    let physical = &support.physical;
    // A capture tool should see only the application's devices, and RenderDoc expects just one.
    if support.emulates_barycentrics() != Ok(true) || physical.is_under_renderdoc() {
        return;
    }
    let draws =
        |own: &vk::QueueFamilyProperties| own.queue_flags.contains(vk::QueueFlags::GRAPHICS);
    let Some(family) = physical.families.iter().position(draws) else { return };
    let queues = [vk::DeviceQueueCreateInfo::default()
        .queue_family_index(family as u32)
        .queue_priorities(&[1.0])];
    let mut barycentrics = vk::PhysicalDeviceFragmentShaderBarycentricFeaturesKHR::default()
        .fragment_shader_barycentric(true);
    let mut info =
        vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut barycentrics);
    let mut provoking = vk::PhysicalDeviceProvokingVertexFeaturesEXT::default();
    let extensions = [provoking_vertex::NAME.as_ptr()];
    if physical.has(provoking_vertex::NAME) {
        let mut features = vk::PhysicalDeviceFeatures2::default().push_next(&mut provoking);
        unsafe { instance.get_physical_device_features2(physical.handle, &mut features) };
        info = info.enabled_extension_names(&extensions).push_next(&mut provoking);
    }
    create(info);
}

/// RADV under `RADV_FORCE_FAMILY` has none, and only compiles.
fn has_memory(gpu: &Gpu) -> bool {
    // SAFETY: the physical device is this instance's.
    let memory = unsafe { gpu.instance.get_physical_device_memory_properties(gpu.physical.handle) };
    memory.memory_type_count > 0
}

/// What all trials share. The pass has no attachments.
struct Target {
    framebuffer: Owned<vk::Framebuffer>,
    pass: Owned<vk::RenderPass>,
    layout: Owned<vk::PipelineLayout>,
}

impl Target {
    fn new(gpu: &Arc<Gpu>) -> VkResult<Self> {
        let subpasses = [vk::SubpassDescription::default()];
        let pass = vk::RenderPassCreateInfo::default().subpasses(&subpasses);
        let framebuffer = vk::FramebufferCreateInfo::default().width(SIDE).height(SIDE).layers(1);
        let push = [vk::PushConstantRange { stage_flags: Kind::ALL_GRAPHICS, offset: 0, size: 12 }];
        let layout = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&push);
        // SAFETY: the infos are valid on any device, and each new handle gets one owner.
        unsafe {
            let pass = gpu.adopt(gpu.create_render_pass(&pass, None)?);
            let framebuffer = framebuffer.render_pass(pass.handle());
            Ok(Self {
                framebuffer: gpu.adopt(gpu.create_framebuffer(&framebuffer, None)?),
                layout: gpu.adopt(gpu.create_pipeline_layout(&layout, None)?),
                pass,
            })
        }
    }

    /// Records a draw for each question of `trial`, in the next of `queries`.
    unsafe fn ask(
        &self,
        commands: vk::CommandBuffer,
        trial: &Trial,
        pipeline: vk::Pipeline,
        pool: vk::QueryPool,
        queries: &mut RangeFrom<u32>,
    ) {
        let (gpu, layout) = (self.pass.gpu(), self.layout.handle());
        let begin = vk::RenderPassBeginInfo::default()
            .render_pass(self.pass.handle())
            .framebuffer(self.framebuffer.handle())
            .render_area(AREA.into());
        unsafe {
            // Each trial has a pass, since not every device can change the provoking mode in one (04881).
            gpu.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
            gpu.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
            for (question, query) in trial.questions.iter().zip(queries) {
                let question = bytemuck::bytes_of(question);
                gpu.cmd_push_constants(commands, layout, Kind::ALL_GRAPHICS, 0, question);
                gpu.cmd_begin_query(commands, pool, query, Default::default());
                gpu.cmd_draw(commands, trial.vertices, 1, 0, 0);
                gpu.cmd_end_query(commands, pool, query);
            }
            gpu.cmd_end_render_pass(commands);
        }
    }
}

/// Whether any sample passed, for each question of each trial. `None` if the device cannot draw.
/// The application must not have used the device's queues yet.
pub unsafe fn run(gpu: &Arc<Gpu>, trials: &[Trial]) -> VkResult<Option<Vec<Vec<bool>>>> {
    let target = Target::new(gpu)?;
    let (pass, layout) = (target.pass.handle(), target.layout.handle());
    let pipelines = trials.iter().map(|trial| unsafe { pipeline(gpu, trial, pass, layout) });
    let pipelines = pipelines.collect::<VkResult<Vec<_>>>()?;
    let Some(queues) = gpu.enabled.classic.trial_queues.filter(|_| has_memory(gpu)) else {
        return Ok(None);
    };
    let count = trials.iter().map(|trial| trial.questions.len() as u32).sum();
    let queries =
        vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::OCCLUSION).query_count(count);
    let pool = vk::CommandPoolCreateInfo::default().queue_family_index(queues.family);
    let mut samples = vec![0u32; count as usize];
    let read = unsafe {
        let queries = gpu.adopt(gpu.create_query_pool(&queries, None)?);
        let pool = gpu.adopt(gpu.create_command_pool(&pool, None)?);
        let one = vk::CommandBufferAllocateInfo::default().command_buffer_count(1);
        let commands = gpu.allocate_command_buffers(&one.command_pool(pool.handle()))?[0];
        gpu.make_dispatchable(commands)?;
        gpu.begin_command_buffer(commands, &Default::default())?;
        gpu.cmd_reset_query_pool(commands, queries.handle(), 0, count);
        let mut numbers = 0..;
        for (trial, pipeline) in trials.iter().zip(&pipelines) {
            target.ask(commands, trial, pipeline.handle(), queries.handle(), &mut numbers);
        }
        gpu.end_command_buffer(commands)?;

        let (queue, buffers) = (gpu.queue(queues.family, 0, queues.flags)?, [commands]);
        let submit = vk::SubmitInfo::default().command_buffers(&buffers);
        gpu.queue_submit(queue, &[submit], vk::Fence::null())?;
        gpu.queue_wait_idle(queue)?;
        gpu.get_query_pool_results(queries.handle(), 0, &mut samples, Default::default())
    };
    // Only a stand-in for the kernel driver, which runs nothing, leaves finished queries unanswered.
    if read == Err(vk::Result::NOT_READY) {
        return Ok(None);
    }
    read?;
    let mut answers = samples.into_iter().map(|passed| passed > 0);
    let take = |trial: &Trial| answers.by_ref().take(trial.questions.len()).collect();
    Ok(Some(trials.iter().map(take).collect()))
}

unsafe fn pipeline(
    gpu: &Arc<Gpu>,
    trial: &Trial,
    pass: vk::RenderPass,
    layout: vk::PipelineLayout,
) -> VkResult<Owned<vk::Pipeline>> {
    let modules = trial.stages.iter().map(|stage| unsafe { gpu.module(&stage.words, "trial") });
    let modules = modules.collect::<VkResult<Vec<_>>>()?;
    let stages = trial.stages.iter().zip(&modules).map(|(own, module)| {
        let stage = vk::PipelineShaderStageCreateInfo::default().stage(own.kind);
        stage.module(module.handle()).name(c"main")
    });
    let stages: Vec<_> = stages.collect();
    let input = Default::default();
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(trial.topology);
    let (viewports, scissors) = (
        [vk::Viewport::default().width(SIDE as f32).height(SIDE as f32).max_depth(1.0)],
        [AREA.into()],
    );
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let mut last = vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT::default()
        .provoking_vertex_mode(vk::ProvokingVertexModeEXT::LAST_VERTEX);
    let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let raster = if trial.last_provokes { raster.push_next(&mut last) } else { raster };
    let multisample = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&multisample)
        .layout(layout)
        .render_pass(pass);
    let pipelines =
        unsafe { gpu.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) }
            .map_err(|failed| failed.1)?;
    Ok(unsafe { gpu.own(pipelines[0], "trial") })
}
