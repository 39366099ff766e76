//! Ties each mesh draw to its program, bindings and push constants, so that it can run anywhere.

use ash::prelude::VkResult;
use ash::vk::{self, PipelineBindPoint as BindPoint};
use meshemu_rewrite::abi::{MAX_GROUPS, Span};

use super::List;
use super::bindings::Bindings;
use crate::Device;
use crate::api::{Command, array};
use crate::objects::program::Program;
use crate::objects::raster::{Packing, Raster};
use crate::objects::shader_object::MeshShaders;

/// References lead into the list, or to a program that outlives the list's use.
pub struct MeshDraw {
    pub setup: &'static Setup,
    /// The push constants that the program reads.
    pub record: &'static [u8],
    pub arguments: Arguments,
}

/// Consecutive draws with the same state share one of these, and so can share a dispatch.
pub struct Setup {
    pub program: &'static Program,
    /// Bind the program's descriptors for compute.
    pub bindings: &'static [Command],
    pub packing: Packing,
}

#[derive(Clone, Copy)]
pub enum Arguments {
    Direct([u32; 3]),
    /// Device addresses; `count` is 0 if there are always `max_draws`.
    Indirect {
        arguments: u64,
        count: u64,
        max_draws: u32,
        stride: u32,
    },
}

/// What a mesh draw would use now.
#[derive(Default)]
pub struct State {
    pub view_mask: u32,
    pipeline: Option<&'static Program>,
    shaders: MeshShaders,
    raster: Raster,
    bindings: Bindings,
    push_constants: Vec<u8>,
    /// The last draw's, and whether anything that went into it has been set since.
    setup: Option<&'static Setup>,
    touched: bool,
    /// The last draw's, until the push constants change.
    record: &'static [u8],
}

unsafe fn in_list<T: ?Sized>(value: &T) -> &'static T {
    &*std::ptr::from_ref(value)
}

impl State {
    pub fn clear(&mut self) {
        (self.pipeline, self.shaders, self.raster, self.setup, self.record) = Default::default();
        self.bindings.clear();
    }

    pub fn bind_pipeline(&mut self, program: Option<&'static Program>) {
        (self.pipeline, self.shaders, self.touched) = (program, MeshShaders::default(), true);
    }

    pub fn bind_shader(
        &mut self,
        device: &Device,
        stage: vk::ShaderStageFlags,
        shader: vk::ShaderEXT,
    ) {
        if stage != vk::ShaderStageFlags::COMPUTE {
            (self.pipeline, self.touched) = (None, true);
            self.shaders.bind(device, stage, shader);
        }
    }

    pub fn begin_rendering(&mut self, view_mask: u32) {
        (self.view_mask, self.touched) = (view_mask, true);
    }

    pub fn push(&mut self, offset: usize, bytes: &[u8]) {
        let end = offset + bytes.len();
        self.push_constants.resize(end.max(self.push_constants.len()), 0);
        self.push_constants[offset..end].copy_from_slice(bytes);
        if offset < self.record.len() {
            self.record = &[];
        }
    }

    #[inline]
    pub unsafe fn note_raster(&mut self, command: &Command) {
        let raster = &mut self.raster;
        match *command {
            Command::SetViewport { first_viewport: 0, viewport_count, p_viewports }
            | Command::SetViewportWithCount { viewport_count, p_viewports } => {
                raster.viewport = array(p_viewports, viewport_count).first().copied();
            }
            Command::SetCullMode { cull_mode } => raster.cull_mode = Some(cull_mode),
            Command::SetFrontFace { front_face } => raster.front_face = Some(front_face),
            Command::SetPolygonModeEXT { polygon_mode } => raster.polygon_mode = Some(polygon_mode),
            Command::SetProvokingVertexModeEXT { provoking_vertex_mode } => {
                raster.provoking_vertex = Some(provoking_vertex_mode)
            }
            Command::SetRasterizationSamplesEXT { rasterization_samples } => {
                raster.samples = Some(rasterization_samples)
            }
            _ => return,
        }
        self.touched = true;
    }

    /// Takes a detached command.
    #[inline]
    pub unsafe fn note_binding(
        &mut self,
        device: &Device,
        list: &mut List,
        command: &Command,
    ) -> VkResult<()> {
        match *command {
            Command::BindDescriptorSets { pipeline_bind_point, layout, .. }
            | Command::PushDescriptorSet { pipeline_bind_point, layout, .. }
            | Command::SetDescriptorBufferOffsetsEXT { pipeline_bind_point, layout, .. }
            | Command::BindDescriptorBufferEmbeddedSamplersEXT {
                pipeline_bind_point,
                layout,
                ..
            } => {
                let layout = list.hold_layout(device, layout)?;
                if pipeline_bind_point == BindPoint::GRAPHICS {
                    self.bindings.note(layout, command);
                    self.touched = true;
                }
            }
            Command::BindDescriptorBuffersEXT { buffer_count, p_binding_infos } => {
                self.bindings.note_buffers(p_binding_infos, buffer_count);
            }
            _ => {}
        }
        Ok(())
    }

    unsafe fn setup(&mut self, device: &Device, list: &mut List) -> VkResult<&'static Setup> {
        if let Some(setup) = self.setup.filter(|_| !self.touched) {
            return Ok(setup);
        }
        let program =
            self.pipeline.map_or_else(|| self.shaders.program(device, self.view_mask), Ok)?;
        let interface = &program.interface;
        let sets = interface.mesh.sets | interface.task.as_ref().map_or(0, |task| task.sets);
        let packing = program.raster.or(self.raster).packing(&interface.mesh);
        let same = self
            .setup
            .filter(|last| std::ptr::eq(last.program, program) && !self.bindings.changed(sets));
        let setup = same.filter(|last| last.packing == packing).unwrap_or_else(|| {
            let mirror =
                || in_list(self.bindings.mirror(&list.bump, program.layout.own.handle, sets));
            in_list(list.bump.alloc(Setup {
                program,
                bindings: same.map_or_else(mirror, |last| last.bindings),
                packing,
            }))
        });
        let item =
            program.cost.task.map_or(0, |task| task.payload_bytes) + size_of::<Span>() as u32;
        list.largest_group = list.largest_group.max(program.cost.group_bytes).max(item);
        (self.setup, self.touched) = (Some(setup), false);
        Ok(setup)
    }

    pub unsafe fn draw(
        &mut self,
        device: &Device,
        list: &mut List,
        command: &Command,
    ) -> VkResult<()> {
        let Some(arguments) = arguments(device, command) else { return Ok(()) };
        let setup = self.setup(device, list)?;
        let bytes = setup.program.interface.record_bytes as usize;
        if self.record.len() < bytes {
            self.push_constants.resize(bytes.max(self.push_constants.len()), 0);
            self.record = in_list(list.bump.alloc_slice_copy(&self.push_constants[..bytes]));
        }
        list.commands.push(Command::Mesh(list.bump.alloc(MeshDraw {
            setup,
            record: &self.record[..bytes],
            arguments,
        })));
        Ok(())
    }
}

/// `None` for a draw of nothing.
unsafe fn arguments(device: &Device, command: &Command) -> Option<Arguments> {
    let at = |buffer, offset| device.gpu.address_of(buffer) + offset;
    match *command {
        Command::DrawMeshTasksEXT { group_count_x: x, group_count_y: y, group_count_z: z } => {
            let groups = x.saturating_mul(y).saturating_mul(z);
            if groups > MAX_GROUPS {
                tracing::error!(
                    "skipped a draw of {x}×{y}×{z} workgroups: the limit is {MAX_GROUPS}"
                );
            }
            (1..=MAX_GROUPS).contains(&groups).then_some(Arguments::Direct([x, y, z]))
        }
        Command::DrawMeshTasksIndirectEXT {
            buffer,
            offset,
            draw_count: max_draws @ 1..,
            stride,
        } => {
            Some(Arguments::Indirect { arguments: at(buffer, offset), count: 0, max_draws, stride })
        }
        Command::DrawMeshTasksIndirectCountEXT {
            buffer,
            offset,
            count_buffer,
            count_buffer_offset,
            max_draw_count: max_draws @ 1..,
            stride,
        } => {
            let count = at(count_buffer, count_buffer_offset);
            Some(Arguments::Indirect { arguments: at(buffer, offset), count, max_draws, stride })
        }
        _ => None,
    }
}
