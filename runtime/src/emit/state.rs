//! The application's state, as the last commands to write each piece of it.
//!
//! Whatever the layer disturbs is marked dirty, and restored before the next command that could
//! see it, by replaying those commands in their order.

use std::hash::{Hash, Hasher};

use ash::vk::{self, PipelineBindPoint as BindPoint, ShaderStageFlags as Shaders};
use rustc_hash::FxHasher;

use super::out::Out;
use crate::api::{Command, array, bit_range};
use crate::objects::pipeline::primitive_topology;
use crate::objects::program::{Graphics, Program};

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Classes: u8 {
        /// What a mesh draw does not use, and its indexed draw replaces.
        const ASSEMBLY = 1;
        const GRAPHICS = 2;
        const COMPUTE = 4;
        const PUSH = 8;
        /// Lasts until the end of a dynamic render pass.
        const RENDERING = 16;
        const OTHER = 32;
    }
}

/// Kinds of state that several commands write. The others are numbered after these.
#[derive(Clone, Copy)]
enum Kind {
    /// Each of these is three kinds: for graphics, compute and ray tracing.
    Shaders = 0,
    Descriptors = 3,
    IndexBuffer = 6,
    VertexBuffers,
    PushConstants,
    Count,
}

#[derive(Clone, Copy)]
struct Write {
    at: usize,
    class: Classes,
    /// The parts that no later command has written.
    parts: u128,
    /// Where not 0, a write of another shape to the same part adds to this one.
    shape: u64,
    /// A write to any part undoes it all.
    whole: bool,
}

pub struct State {
    writes: Vec<Vec<Write>>,
    order: Vec<usize>,
    dirty: Classes,
    /// The graphics shaders that are bound are the layer's.
    mesh_bound: bool,
    bound_objects: Option<*const Program>,
    arena_bound: bool,
}

impl Default for State {
    fn default() -> Self {
        let writes = vec![Vec::new(); Kind::Count as usize + Command::STATE_KINDS];
        Self {
            writes,
            order: Vec::new(),
            dirty: Classes::empty(),
            mesh_bound: false,
            bound_objects: None,
            arena_bound: false,
        }
    }
}

fn at_point(kind: Kind, point: BindPoint) -> (usize, Classes) {
    match point {
        BindPoint::GRAPHICS => (kind as usize, Classes::GRAPHICS),
        BindPoint::COMPUTE => (kind as usize + 1, Classes::COMPUTE),
        _ => (kind as usize + 2, Classes::OTHER),
    }
}

/// The kind of state that a command sets, and how.
unsafe fn classify(command: &Command, at: usize) -> Option<(usize, Write)> {
    let write = |(kind, class), parts| (kind, Write { at, class, parts, shape: 0, whole: false });
    let pipeline = |point| {
        let (kind, write) = write(at_point(Kind::Shaders, point), u128::MAX);
        (kind, Write { whole: true, ..write })
    };
    let sets =
        |point, first, count| write(at_point(Kind::Descriptors, point), bit_range(first, count));
    let assembly = |kind: Kind, parts| write((kind as usize, Classes::ASSEMBLY), parts);
    Some(match *command {
        Command::BindMeshPipeline(_) => pipeline(BindPoint::GRAPHICS),
        Command::BindPipeline { pipeline_bind_point, .. } => pipeline(pipeline_bind_point),
        Command::BindShadersEXT { p_stages, .. } if *p_stages == Shaders::COMPUTE => {
            pipeline(BindPoint::COMPUTE)
        }
        Command::BindShadersEXT { p_stages, .. } => write(
            (Kind::Shaders as usize, Classes::GRAPHICS | Classes::ASSEMBLY),
            (*p_stages).as_raw().into(),
        ),
        Command::BindDescriptorSets {
            pipeline_bind_point,
            first_set,
            descriptor_set_count,
            ..
        } => sets(pipeline_bind_point, first_set, descriptor_set_count),
        Command::SetDescriptorBufferOffsetsEXT {
            pipeline_bind_point,
            first_set,
            set_count,
            ..
        } => sets(pipeline_bind_point, first_set, set_count),
        Command::BindDescriptorBufferEmbeddedSamplersEXT { pipeline_bind_point, set, .. } => {
            sets(pipeline_bind_point, set, 1)
        }
        Command::PushDescriptorSet {
            pipeline_bind_point,
            layout,
            set,
            descriptor_write_count,
            p_descriptor_writes,
        } => {
            let mut shape = FxHasher::default();
            layout.hash(&mut shape);
            for write in array(p_descriptor_writes, descriptor_write_count) {
                (write.dst_binding, write.dst_array_element, write.descriptor_count)
                    .hash(&mut shape);
            }
            let (kind, write) = sets(pipeline_bind_point, set, 1);
            (kind, Write { shape: shape.finish() | 1, ..write })
        }
        Command::PushConstants { offset, size, stage_flags, .. } => {
            let (kind, write) = write(
                (Kind::PushConstants as usize, Classes::PUSH),
                bit_range(offset / 4, size / 4),
            );
            // Some drivers keep the constants of each stage apart; a range past the mask has its own shape.
            let range = if write.parts == u128::MAX {
                u64::from(offset) << 48 | u64::from(size) << 32
            } else {
                0
            };
            (kind, Write { shape: range | u64::from(stage_flags.as_raw()), ..write })
        }
        Command::BindIndexBuffer { .. } | Command::BindIndexBuffer2 { .. } => {
            assembly(Kind::IndexBuffer, 1)
        }
        Command::BindVertexBuffers { first_binding, binding_count, .. } => {
            assembly(Kind::VertexBuffers, bit_range(first_binding, binding_count))
        }
        Command::BindVertexBuffers2 { first_binding, binding_count, p_strides, .. } => {
            let buffers = bit_range(first_binding, binding_count);
            assembly(
                Kind::VertexBuffers,
                if p_strides.is_null() { buffers } else { buffers | buffers << 64 },
            )
        }
        _ => {
            let (kind, parts) = command.state()?;
            write((Kind::Count as usize + kind, class_of(command)), parts)
        }
    })
}

fn class_of(command: &Command) -> Classes {
    match command {
        Command::SetPrimitiveTopology { .. }
        | Command::SetPrimitiveRestartEnable { .. }
        | Command::SetVertexInputEXT { .. }
        | Command::SetPatchControlPointsEXT { .. }
        | Command::SetTessellationDomainOriginEXT { .. } => Classes::ASSEMBLY,
        Command::SetRenderingAttachmentLocations { .. }
        | Command::SetRenderingInputAttachmentIndices { .. } => Classes::RENDERING,
        Command::BindDescriptorBuffersEXT { .. }
        | Command::SetRayTracingPipelineStackSizeKHR { .. }
        | Command::SetComputeOccupancyPriorityNV { .. }
        | Command::SetDeviceMask { .. } => Classes::OTHER,
        _ => Classes::GRAPHICS,
    }
}

impl State {
    pub fn clear(&mut self) {
        self.writes.iter_mut().for_each(Vec::clear);
        (self.dirty, self.mesh_bound, self.bound_objects, self.arena_bound) = Default::default();
    }

    pub fn disturb(&mut self, classes: Classes) {
        self.dirty |= classes;
    }

    /// A subpass begins, in which multiview leaves all state undefined.
    pub fn forget_own(&mut self) {
        (self.bound_objects, self.arena_bound) = (None, false);
    }

    pub fn end_rendering(&mut self) {
        self.writes
            .iter_mut()
            .for_each(|writes| writes.retain(|write| !write.class.contains(Classes::RENDERING)));
    }

    /// Goes back to the state after these commands, none of which is bound.
    pub unsafe fn rewind(&mut self, commands: &[Command]) {
        self.clear();
        for (at, command) in commands.iter().enumerate() {
            if self.note(commands, at).is_none() && matches!(command, Command::EndRendering {}) {
                self.end_rendering();
            }
        }
        self.dirty = Classes::all();
    }

    unsafe fn note(&mut self, commands: &[Command], at: usize) -> Option<Classes> {
        let (kind, new) = classify(&commands[at], at)?;
        self.writes[kind].retain_mut(|old| {
            if old.shape == new.shape || old.shape == 0 || new.shape == 0 {
                old.parts &= if old.whole { 0 } else { !new.parts };
            }
            old.parts != 0
        });
        self.writes[kind].push(new);
        match commands[at] {
            // Binding descriptor buffers ends every offset into the ones before.
            Command::BindDescriptorBuffersEXT { .. } => {
                self.writes[Kind::Descriptors as usize..][..3].iter_mut().for_each(|writes| {
                    writes.retain(|write| {
                        !matches!(commands[write.at], Command::SetDescriptorBufferOffsetsEXT { .. })
                    });
                })
            }
            Command::BindMeshPipeline(_) => {
                (self.mesh_bound, self.bound_objects) = (true, None);
                self.dirty |= Classes::ASSEMBLY;
            }
            _ if kind == Kind::Shaders as usize => {
                (self.mesh_bound, self.bound_objects) = (false, None)
            }
            _ => {}
        }
        Some(new.class)
    }

    /// Takes the command at `at` if it sets state, and says whether it does.
    #[inline]
    pub unsafe fn write(&mut self, out: &mut Out, commands: &[Command], at: usize) -> bool {
        let Some(class) = self.note(commands, at) else { return false };
        if matches!(
            commands[at],
            Command::BindPipeline { pipeline_bind_point: BindPoint::GRAPHICS, .. }
        ) {
            // Vertex input that the pipeline holds as static state must not be set after it (08608).
            self.restore(out, commands, Classes::ASSEMBLY);
        }
        if !self.dirty.intersects(class) {
            replay(out, &commands[at]);
        }
        true
    }

    unsafe fn restore(&mut self, out: &mut Out, commands: &[Command], classes: Classes) {
        let mut classes = classes & self.dirty;
        if classes.is_empty() {
            return;
        }
        if classes.contains(Classes::OTHER) {
            // Descriptor buffers are bound for all bind points at once.
            classes |= Classes::GRAPHICS | Classes::COMPUTE;
        }
        self.order.extend(
            self.writes
                .iter()
                .flatten()
                .filter(|write| write.class.intersects(classes))
                .map(|write| write.at),
        );
        self.order.sort_unstable();
        self.order.drain(..).for_each(|at| replay(out, &commands[at]));
        self.dirty -= classes;
        if classes.intersects(Classes::GRAPHICS | Classes::ASSEMBLY) {
            self.forget_own();
        }
    }

    /// Before a draw or dispatch of the application's.
    pub unsafe fn prepare_action(&mut self, out: &mut Out, commands: &[Command], draws: bool) {
        self.mesh_bound &= !draws;
        self.restore(
            out,
            commands,
            if self.mesh_bound { !Classes::ASSEMBLY } else { Classes::all() },
        );
    }

    /// Before an indexed draw of the layer's.
    pub unsafe fn prepare_mesh(
        &mut self,
        out: &mut Out,
        commands: &[Command],
        program: &Program,
        arena: vk::Buffer,
    ) {
        self.prepare_action(out, commands, false);
        if let Graphics::Objects { shaders, .. } = &program.graphics
            && self.bound_objects.replace(program) != Some(program)
        {
            let stages = [Shaders::VERTEX, Shaders::FRAGMENT];
            out.push(&Command::BindShadersEXT {
                stage_count: 2,
                p_stages: stages.as_ptr(),
                p_shaders: shaders.as_ptr(),
            });
            out.push(&Command::SetPrimitiveTopology {
                primitive_topology: primitive_topology(program.interface.mesh.topology),
            });
            out.push(&Command::SetPrimitiveRestartEnable { primitive_restart_enable: vk::FALSE });
            out.push(&Command::SetVertexInputEXT {
                vertex_binding_description_count: 0,
                p_vertex_binding_descriptions: std::ptr::null(),
                vertex_attribute_description_count: 0,
                p_vertex_attribute_descriptions: std::ptr::null(),
            });
        }
        if !std::mem::replace(&mut self.arena_bound, true) {
            out.push(&Command::BindIndexBuffer {
                buffer: arena,
                offset: 0,
                index_type: vk::IndexType::UINT32,
            });
        }
        self.mesh_bound = true;
        self.dirty |= Classes::ASSEMBLY;
    }
}

#[inline]
unsafe fn replay(out: &mut Out, command: &Command) {
    match *command {
        Command::BindMeshPipeline(pipeline) => {
            out.push(&Command::BindPipeline { pipeline_bind_point: BindPoint::GRAPHICS, pipeline })
        }
        _ => out.push(command),
    }
}
