//! Finds out how the driver rotates the triangles that it hands to a geometry shader.
//!
//! Vulkan promises only their winding. So, while a new device is still the layer's alone, it draws
//! two triangles of each topology. For each corner a geometry shader covers a pixel if the
//! specification's first vertex is there, and an occlusion query tells. That takes no memory.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, PrimitiveTopology as Topology, ShaderStageFlags as Kind};

use crate::gpu::{Gpu, Owned, Shader};

/// Each topology, the vertices of two triangles, and those triangles' first vertices when the first
/// and when the last vertex provokes.
const TOPOLOGIES: [(Topology, u32, [[u32; 2]; 2]); 5] = [
    (Topology::TRIANGLE_LIST, 6, [[0, 3], [0, 3]]),
    (Topology::TRIANGLE_STRIP, 4, [[0, 1], [0, 2]]),
    (Topology::TRIANGLE_FAN, 4, [[1, 2], [0, 0]]),
    (Topology::TRIANGLE_LIST_WITH_ADJACENCY, 12, [[0, 6], [0, 6]]),
    (Topology::TRIANGLE_STRIP_WITH_ADJACENCY, 8, [[0, 2], [0, 4]]),
];
/// One for each corner of each triangle.
const QUERIES: u32 = 6;
const PIXEL: vk::Extent2D = vk::Extent2D { width: 1, height: 1 };

/// The rotation of even and odd triangles, for each topology and provoking mode that has any.
#[derive(Debug, Default)]
pub struct Order(Vec<((Topology, bool), [u8; 2])>);

#[derive(Clone, Copy)]
struct Trial {
    topology: Topology,
    last_provokes: bool,
    vertices: u32,
    firsts: [u32; 2],
}

impl Order {
    pub fn rotation(&self, topology: Topology, last_provokes: bool) -> [u8; 2] {
        self.0
            .iter()
            .find(|found| found.0 == (topology, last_provokes))
            .map_or([0; 2], |found| found.1)
    }

    pub unsafe fn probe(gpu: &Arc<Gpu>) -> Self {
        let adapting = &gpu.enabled.classic;
        // A driver with no memory only compiles.
        let runs = || {
            unsafe { gpu.instance.get_physical_device_memory_properties(gpu.physical.handle) }
                .memory_type_count
                > 0
        };
        let Some(queue) = adapting.queue.filter(|_| adapting.barycentrics && runs()) else {
            return Self::default();
        };
        let mut trials = Vec::new();
        for (topology, vertices, by_mode) in TOPOLOGIES {
            let modes = [false, true]
                .into_iter()
                .zip(by_mode)
                .take(1 + usize::from(adapting.last_may_provoke));
            trials.extend(modes.map(|(last_provokes, firsts)| Trial {
                topology,
                last_provokes,
                vertices,
                firsts,
            }));
        }
        let samples = unsafe { run(gpu, queue, &trials) }.unwrap_or_else(|error| {
            tracing::warn!("cannot test the order of a geometry shader's vertices: {error:?}");
            Vec::new()
        });
        let rotations =
            trials.iter().zip(samples.chunks(QUERIES as usize)).map(|(trial, samples)| {
                let rotation = [&samples[..3], &samples[3..]].map(|corners| match corners {
                    [(1..), 0, 0] => 0,
                    [0, (1..), 0] => 1,
                    [0, 0, (1..)] => 2,
                    _ => {
                        tracing::warn!(
                            "cannot tell the order of a geometry shader's vertices in a {:?}",
                            trial.topology
                        );
                        0
                    }
                });
                ((trial.topology, trial.last_provokes), rotation)
            });
        let order = Self(rotations.filter(|found| found.1 != [0; 2]).collect());
        tracing::debug!("geometry shaders get these triangles rotated: {:?}", order.0);
        order
    }
}

/// The samples that passed, [`QUERIES`] for each trial.
unsafe fn run(
    gpu: &Arc<Gpu>,
    (family, flags): (u32, vk::DeviceQueueCreateFlags),
    trials: &[Trial],
) -> VkResult<Vec<u32>> {
    let subpasses = [vk::SubpassDescription::default()];
    let pass =
        unsafe {
            gpu.adopt(gpu.create_render_pass(
                &vk::RenderPassCreateInfo::default().subpasses(&subpasses),
                None,
            )?)
        };
    let info = vk::FramebufferCreateInfo::default()
        .render_pass(pass.handle())
        .width(1)
        .height(1)
        .layers(1);
    let framebuffer = unsafe { gpu.adopt(gpu.create_framebuffer(&info, None)?) };
    let push = [vk::PushConstantRange { stage_flags: Kind::GEOMETRY, offset: 0, size: 12 }];
    let layout = unsafe {
        gpu.adopt(gpu.create_pipeline_layout(
            &vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&push),
            None,
        )?)
    };
    let pipelines =
        trials.iter().map(|trial| unsafe { pipeline(gpu, trial, pass.handle(), layout.handle()) });
    let pipelines = pipelines.collect::<VkResult<Vec<_>>>()?;
    let count = trials.len() as u32 * QUERIES;
    let info =
        vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::OCCLUSION).query_count(count);
    let queries = unsafe { gpu.adopt(gpu.create_query_pool(&info, None)?) };

    let pool = unsafe {
        gpu.adopt(gpu.create_command_pool(
            &vk::CommandPoolCreateInfo::default().queue_family_index(family),
            None,
        )?)
    };
    let info = vk::CommandBufferAllocateInfo::default()
        .command_pool(pool.handle())
        .command_buffer_count(1);
    let commands = unsafe { gpu.allocate_command_buffers(&info) }?[0];
    unsafe { gpu.make_dispatchable(commands) }?;
    unsafe { gpu.begin_command_buffer(commands, &Default::default()) }?;
    unsafe { gpu.cmd_reset_query_pool(commands, queries.handle(), 0, count) };
    let begin = vk::RenderPassBeginInfo::default()
        .render_pass(pass.handle())
        .framebuffer(framebuffer.handle());
    for ((trial, pipeline), first) in
        trials.iter().zip(&pipelines).zip((0..).step_by(QUERIES as usize))
    {
        // Not every device can change the provoking mode within a pass (04881).
        unsafe {
            gpu.cmd_begin_render_pass(
                commands,
                &begin.render_area(PIXEL.into()),
                vk::SubpassContents::INLINE,
            )
        };
        unsafe {
            gpu.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline.handle())
        };
        for query in 0..QUERIES {
            let question = [query / 3, query % 3, trial.firsts[query as usize / 3]];
            unsafe {
                gpu.cmd_push_constants(
                    commands,
                    layout.handle(),
                    Kind::GEOMETRY,
                    0,
                    bytemuck::bytes_of(&question),
                )
            };
            unsafe {
                gpu.cmd_begin_query(commands, queries.handle(), first + query, Default::default())
            };
            unsafe { gpu.cmd_draw(commands, trial.vertices, 1, 0, 0) };
            unsafe { gpu.cmd_end_query(commands, queries.handle(), first + query) };
        }
        unsafe { gpu.cmd_end_render_pass(commands) };
    }
    unsafe { gpu.end_command_buffer(commands) }?;

    let queue = unsafe { gpu.queue(family, 0, flags) }?;
    unsafe {
        gpu.queue_submit(
            queue,
            &[vk::SubmitInfo::default().command_buffers(&[commands])],
            vk::Fence::null(),
        )
    }?;
    unsafe { gpu.queue_wait_idle(queue) }?;
    let mut samples = vec![0; count as usize];
    unsafe { gpu.get_query_pool_results(queries.handle(), 0, &mut samples, Default::default()) }?;
    Ok(samples)
}

unsafe fn pipeline(
    gpu: &Arc<Gpu>,
    trial: &Trial,
    pass: vk::RenderPass,
    layout: vk::PipelineLayout,
) -> VkResult<Owned<vk::Pipeline>> {
    let geometry = match trial.topology {
        Topology::TRIANGLE_LIST_WITH_ADJACENCY | Topology::TRIANGLE_STRIP_WITH_ADJACENCY => {
            Shader::OrderAdjacent
        }
        _ => Shader::Order,
    };
    let vertex = unsafe { gpu.module(&Shader::Numbers.words(), "numbers") }?;
    let geometry = unsafe { gpu.module(&geometry.words(), "order") }?;
    let stages = [(Kind::VERTEX, vertex.handle()), (Kind::GEOMETRY, geometry.handle())].map(
        |(kind, module)| {
            vk::PipelineShaderStageCreateInfo::default().stage(kind).module(module).name(c"main")
        },
    );
    let input = Default::default();
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(trial.topology);
    let (viewports, scissors) =
        ([vk::Viewport::default().width(1.0).height(1.0).max_depth(1.0)], [PIXEL.into()]);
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
    Ok(unsafe { gpu.own(pipelines[0], "order") })
}
