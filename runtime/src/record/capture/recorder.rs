//! Turns the application's commands into a [`CommandList`]: deep copies, in one spelling each, with mesh
//! stages mapped away and every mesh draw tied to the state that it needs. The driver has no mesh
//! stages, and a draw's compute work runs elsewhere in the buffer, where other state is bound.
//!
//! | The application records | The list holds |
//! |---|---|
//! | `vkCmdPushConstants2(MESH \| FRAGMENT, 7)` | `PushConstants(FRAGMENT, 7)` |
//! | `vkCmdPipelineBarrier(TRANSFER, MESH_SHADER)` | A dependency from `TRANSFER` to `VERTEX_SHADER` |
//! | `vkCmdDrawMeshTasksEXT(4, 1, 1)` | A draw, with its program, its sets and a copy of the 7 |

use ash::prelude::VkResult;
use ash::vk::{self, PipelineBindPoint as BindPoint};
use bumpalo::Bump;
use meshemu_api::types::CommandBufferInheritanceDescriptorHeapInfoEXT as InheritedHeaps;
use meshemu_api::{Command, array, detach_command};

use super::canonicalize::Canonicalizer;
use super::context::Context;
use super::draw::State;
use super::list::{Captured, CommandList, is_chained};
use super::sync;
use crate::gpu::stages::{self, MESH_SHADERS};
use crate::objects::Objects;

/// The recording side of a command buffer.
#[derive(Default)]
pub struct Capture {
    pub list: CommandList,
    state: State,
    views: Views,
    scratch: Bump,
}

/// Says which views the commands draw to.
#[derive(Clone, Copy, Default)]
pub enum Views {
    #[default]
    OutsidePass,
    Mask(u32),
    /// The views of a render pass object's subpass, which are only looked up if a query needs them.
    Subpass(vk::RenderPass, u32),
}

impl Views {
    /// The view mask of a dynamic pass. Shader objects cannot draw in any other.
    pub fn dynamic_mask(self) -> u32 {
        if let Self::Mask(mask) = self { mask } else { 0 }
    }

    /// A query takes this many consecutive indices.
    fn count(self, objects: &Objects) -> u32 {
        let mask = match self {
            Self::Subpass(pass, subpass) => (objects.passes.all.get(pass))
                .and_then(|pass| Some(pass.subpasses.get(subpass as usize)?.view_mask)),
            _ => Some(self.dynamic_mask()),
        };
        mask.unwrap_or(0).count_ones().max(1)
    }
}

impl Capture {
    pub fn clear(&mut self) {
        self.list.clear();
        self.state.clear();
    }

    pub fn begin(&mut self, usage: vk::CommandBufferUsageFlags, views: Views) {
        self.list.simultaneous = usage.contains(vk::CommandBufferUsageFlags::SIMULTANEOUS_USE);
        self.views = views;
        self.state.begin_rendering(views.dynamic_mask());
    }

    pub fn views(&self) -> Views {
        self.views
    }

    /// Takes a secondary's inherited descriptor heaps, which its primary binds.
    pub unsafe fn inherit(&mut self, context: &Context, heaps: &InheritedHeaps) -> VkResult<()> {
        let [samplers, resources] =
            [heaps.p_sampler_heap_bind_info, heaps.p_resource_heap_bind_info]
                .map(|info| (!info.is_null()).then_some(info));
        let samplers = samplers.map(|p_bind_info| Command::BindSamplerHeapEXT { p_bind_info });
        let resources = resources.map(|p_bind_info| Command::BindResourceHeapEXT { p_bind_info });
        self.list.inherits_heaps = samplers.or(resources).is_some();
        samplers.into_iter().chain(resources).try_for_each(|mut command| unsafe {
            detach_command(&mut command, self.list.bump.get_mut());
            self.state.note_binding(&context.objects, &mut self.list, &command)
        })
    }

    pub fn fail(&mut self, error: vk::Result) {
        self.list.error.get_or_insert(error);
    }

    /// A mesh draw that fails leaves nothing in the list.
    #[inline]
    pub unsafe fn add(&mut self, context: &Context, command: &Command) -> VkResult<()> {
        let Self { list, state, views, .. } = self;
        let mut recorder = Recorder { context, list, state, views };
        let add = |command: &Command| unsafe { recorder.add(command) };
        let mut canonicalizer =
            Canonicalizer { objects: &context.objects, scratch: &mut self.scratch, add };
        unsafe { canonicalizer.canonicalize(command) }
    }
}

struct Recorder<'a> {
    context: &'a Context,
    list: &'a mut CommandList,
    state: &'a mut State,
    views: &'a mut Views,
}

impl Recorder<'_> {
    /// Takes a command whose pointers are still the application's.
    unsafe fn add(&mut self, command: &Command) -> VkResult<()> {
        match command {
            Command::DrawMeshTasksEXT { .. }
            | Command::DrawMeshTasksIndirectEXT { .. }
            | Command::DrawMeshTasksIndirectCountEXT { .. }
            | Command::DrawMeshTasksIndirect2EXT { .. }
            | Command::DrawMeshTasksIndirectCount2EXT { .. } => unsafe {
                self.state.draw(&self.context.objects, self.list, command)
            },
            _ => unsafe { self.add_copy(*command) },
        }
    }

    /// Takes any command but those draws, and edits it for the driver.
    #[inline]
    unsafe fn add_copy(&mut self, mut command: Command) -> VkResult<()> {
        let (objects, state) = (&*self.context.objects, &mut *self.state);
        match command {
            Command::BindPipeline { pipeline_bind_point: BindPoint::GRAPHICS, pipeline } => {
                if state.bind_pipeline(objects, &mut self.list.mesh, pipeline) {
                    self.list.entries.push(Captured::MeshPipeline(pipeline));
                    return Ok(());
                }
            }
            Command::BindShadersEXT { stage_count, p_stages, p_shaders } => {
                let shaders = unsafe { array(p_shaders, stage_count) };
                for (index, &stage) in unsafe { array(p_stages, stage_count) }.iter().enumerate() {
                    self.bind_shader(stage, shaders.get(index).copied().unwrap_or_default());
                }
                return Ok(());
            }
            Command::BindDescriptorSets {
                pipeline_bind_point: BindPoint::GRAPHICS,
                layout,
                first_set,
                descriptor_set_count,
                p_descriptor_sets,
                dynamic_offset_count,
                p_dynamic_offsets,
            } => {
                let sets = unsafe { array(p_descriptor_sets, descriptor_set_count) };
                let offsets = unsafe { array(p_dynamic_offsets, dynamic_offset_count) };
                // A bind that changes nothing is left out, so that the draws around it can share a multi-draw.
                if state.bindings.has_bound(layout, first_set, sets, offsets) {
                    return Ok(());
                }
            }
            Command::PushConstants { layout, ref mut stage_flags, offset, size, p_values } => {
                // Each bind point has its own values (08601). Within one, a push that covers a mesh
                // shader's bytes either names its stage (01796) or has a layout that does not fit it.
                if stage_flags.intersects(vk::ShaderStageFlags::ALL_GRAPHICS | MESH_SHADERS) {
                    state.push(offset as usize, unsafe { array(p_values.cast(), size) });
                }
                *stage_flags = stages::without_mesh(*stage_flags);
                if stage_flags.is_empty() {
                    return Ok(());
                }
                self.list.hold_layout(objects, layout)?;
            }
            Command::BeginRendering { p_rendering_info } => {
                let info = unsafe { &*p_rendering_info };
                *self.views = Views::Mask(info.view_mask);
                state.begin_rendering(info.view_mask);
                self.list.has_chained_pass |= is_chained(info);
            }
            Command::BeginRenderPass { p_render_pass_begin, .. } => {
                *self.views = Views::Subpass(unsafe { (*p_render_pass_begin).render_pass }, 0);
            }
            Command::NextSubpass { .. } => {
                if let Views::Subpass(_, subpass) = self.views {
                    *subpass += 1;
                }
            }
            Command::EndRenderPass {} | Command::EndRendering {} => {
                *self.views = Views::OutsidePass
            }
            Command::ExecuteCommands { command_buffer_count, p_command_buffers } => {
                for &handle in unsafe { array(p_command_buffers, command_buffer_count) } {
                    self.list.include(self.context.secondaries.require(handle)?);
                }
            }
            Command::EndQuery { query_pool, .. }
            | Command::ResetQueryPool { query_pool, .. }
            | Command::CopyQueryPoolResults { query_pool, .. }
            | Command::CopyQueryPoolResultsToMemoryKHR { query_pool, .. } => {
                self.list.hold_query_pool(query_pool, || objects.queries.pools.get(query_pool));
            }
            // Generated commands preprocess when they execute: their inputs cannot change before (11046, 11048).
            Command::PreprocessGeneratedCommandsEXT { .. } => return Ok(()),
            Command::ExecuteGeneratedCommandsEXT {
                ref mut is_preprocessed,
                p_generated_commands_info,
            } => {
                let info = unsafe { &*p_generated_commands_info };
                if let Some(layout) = objects.generated.mesh_layout(info.indirect_commands_layout) {
                    let (entries, draws) =
                        (self.list.entries.len(), self.list.mesh.list.draws.len());
                    let drawn = unsafe { state.draw_sequences(objects, self.list, &layout, info) };
                    return drawn.inspect_err(|_| {
                        self.list.entries.truncate(entries);
                        self.list.mesh.list.draws.truncate(draws);
                    });
                }
                *is_preprocessed = vk::FALSE
            }
            _ => unsafe { state.note_raster(&command) },
        }
        if let Some((pool, queries)) = command.finished_queries(|| self.views.count(objects)) {
            self.list.queries.extend(queries.map(|query| (pool, query)));
        }
        unsafe { detach_command(&mut command, self.list.bump.get_mut()) };
        unsafe { state.note_binding(objects, self.list, &command) }?;
        self.list.entries.push(match unsafe { sync::map_stages(&mut command) } {
            Some(reaches) => Captured::Dependency(command, reaches),
            None => Captured::Command(command),
        });
        Ok(())
    }

    /// The driver hears of one stage a command, and never of task and mesh stages.
    fn bind_shader(&mut self, stage: vk::ShaderStageFlags, shader: vk::ShaderEXT) {
        self.state.bind_shader(&self.context.objects, stage, shader);
        if !MESH_SHADERS.contains(stage) {
            let bump = self.list.bump.get_mut();
            let (p_stages, p_shaders) = (bump.alloc(stage), bump.alloc(shader));
            self.list.entries.push(Captured::Command(Command::BindShadersEXT {
                stage_count: 1,
                p_stages,
                p_shaders,
            }));
        }
        // The application cannot know that this stage must be bound too, if only to nothing (08687).
        let leads = (vk::ShaderStageFlags::VERTEX | vk::ShaderStageFlags::MESH_EXT).contains(stage);
        if leads && self.context.gpu.enabled.has_idle_geometry {
            self.bind_shader(vk::ShaderStageFlags::GEOMETRY, vk::ShaderEXT::null());
        }
    }
}
