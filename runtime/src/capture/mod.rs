//! Turns the application's commands into a [`List`]: deep copies, in one spelling each, with mesh
//! stages mapped away and every mesh draw tied to the state that it needs.

mod bindings;
mod draw;
mod list;
mod spelling;
mod sync;

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, PipelineBindPoint as BindPoint};

pub use draw::{Arguments, MeshDraw};
pub use list::List;

use crate::Device;
use crate::api::stages::{self, MESH_SHADERS};
use crate::api::{Command, array};

/// The recording side of a command buffer.
#[derive(Default)]
pub struct Capture {
    /// Unshared from [`Self::clear`] until the buffer ends.
    list: Arc<List>,
    /// A list that something still held when the buffer was last reset.
    spare: Option<Arc<List>>,
    state: draw::State,
}

impl Capture {
    pub fn list(&self) -> &Arc<List> {
        &self.list
    }

    #[inline]
    fn open<'a>(&mut self) -> &'a mut List {
        // SAFETY: nothing else holds the list while commands are added, and callers keep one borrow.
        unsafe { &mut *Arc::as_ptr(&self.list).cast_mut() }
    }

    pub fn clear(&mut self, release: bool) {
        if release {
            *self = Self::default();
            return;
        }
        if Arc::get_mut(&mut self.list).is_none() {
            let spare =
                self.spare.take().filter(|spare| Arc::strong_count(spare) == 1).unwrap_or_default();
            self.spare = Some(std::mem::replace(&mut self.list, spare));
        }
        self.open().clear();
        self.state.clear();
    }

    pub fn begin(&mut self, usage: vk::CommandBufferUsageFlags, view_mask: u32) {
        self.open().simultaneous = usage.contains(vk::CommandBufferUsageFlags::SIMULTANEOUS_USE);
        self.state.view_mask = view_mask;
    }

    pub fn fail(&mut self, error: vk::Result) {
        self.open().error.get_or_insert(error);
    }

    #[inline]
    pub unsafe fn add(&mut self, device: &Device, command: Command) {
        let list = self.open();
        if let Err(error) = (Recorder { device, list, state: &mut self.state }).add(command) {
            self.fail(error);
        }
    }
}

struct Recorder<'a> {
    device: &'a Device,
    list: &'a mut List,
    state: &'a mut draw::State,
}

impl Recorder<'_> {
    /// Takes a command whose pointers are still the application's.
    unsafe fn add(&mut self, mut command: Command) -> VkResult<()> {
        if self.respell(&command)? {
            return Ok(());
        }
        let state = &mut *self.state;
        match command {
            Command::DrawMeshTasksEXT { .. }
            | Command::DrawMeshTasksIndirectEXT { .. }
            | Command::DrawMeshTasksIndirectCountEXT { .. } => {
                return state.draw(self.device, self.list, &command);
            }
            Command::BindPipeline { pipeline_bind_point: BindPoint::GRAPHICS, pipeline } => {
                let program = self.device.objects.programs.borrow(pipeline);
                state.bind_pipeline(program);
                if program.is_some() {
                    command = Command::BindMeshPipeline(pipeline);
                }
            }
            Command::BindShadersEXT { stage_count, p_stages, p_shaders } => {
                let shaders = array(p_shaders, stage_count);
                for (index, &stage) in array(p_stages, stage_count).iter().enumerate() {
                    self.bind_shader(stage, shaders.get(index).copied().unwrap_or_default());
                }
                return Ok(());
            }
            Command::PushConstants { layout, ref mut stage_flags, offset, size, p_values } => {
                state.push(offset as usize, array(p_values.cast(), size));
                *stage_flags = stages::without_mesh(*stage_flags);
                if stage_flags.is_empty() {
                    return Ok(());
                }
                self.list.hold_layout(self.device, layout)?;
            }
            Command::BeginRendering { p_rendering_info } => {
                state.begin_rendering((*p_rendering_info).view_mask);
                self.list.chains |= (*p_rendering_info)
                    .flags
                    .intersects(vk::RenderingFlags::SUSPENDING | vk::RenderingFlags::RESUMING);
            }
            Command::ExecuteCommands { command_buffer_count, p_command_buffers } => {
                for &handle in array(p_command_buffers, command_buffer_count) {
                    self.list.include(self.device.objects.command_buffers.require(handle)?.list());
                }
            }
            Command::EndQuery { query_pool, query } => {
                self.list.hold_query_pool(self.device, query_pool);
                self.list.queries.push((query_pool, query));
            }
            Command::WriteTimestamp { query_pool, query, .. }
            | Command::WriteTimestamp2 { query_pool, query, .. } => {
                self.list.queries.push((query_pool, query));
            }
            Command::ResetQueryPool { query_pool, .. }
            | Command::CopyQueryPoolResults { query_pool, .. } => {
                self.list.hold_query_pool(self.device, query_pool);
            }
            // See `Device::create_indirect_commands_layout_ext`.
            Command::PreprocessGeneratedCommandsEXT { .. } => return Ok(()),
            Command::ExecuteGeneratedCommandsEXT { ref mut is_preprocessed, .. } => {
                *is_preprocessed = vk::FALSE
            }
            _ => state.note_raster(&command),
        }
        command.detach(&self.list.bump);
        self.keep(command)
    }

    /// Takes a command whose pointers lead into the list.
    #[inline]
    unsafe fn keep(&mut self, mut command: Command) -> VkResult<()> {
        let orders_mesh = sync::map_stages(&mut command);
        self.state.note_binding(self.device, self.list, &command)?;
        self.list.commands.push(command);
        if orders_mesh {
            self.list.commands.push(Command::MeshDependency);
        }
        Ok(())
    }

    /// The driver hears of one stage a command, and never of task and mesh stages.
    fn bind_shader(&mut self, stage: vk::ShaderStageFlags, shader: vk::ShaderEXT) {
        self.state.bind_shader(self.device, stage, shader);
        if !MESH_SHADERS.contains(stage) {
            let (p_stages, p_shaders) = (self.list.bump.alloc(stage), self.list.bump.alloc(shader));
            self.list.commands.push(Command::BindShadersEXT {
                stage_count: 1,
                p_stages,
                p_shaders,
            });
        }
    }
}
