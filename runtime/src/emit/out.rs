//! Where the emitter's commands go.

use std::ffi::{CStr, CString};
use std::fmt::Display;
use std::ptr::null;

use ash::prelude::VkResult;
use ash::vk::{self, AccessFlags as Access, PipelineStageFlags as Stages};
use bytemuck::Pod;

use super::Resources;
use crate::Device;
use crate::api::Command;
use crate::diagnostics::Counts;
use crate::kernels::Kernel;
use crate::kernels::tables::Status;

/// Why a segment ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// It has grown long enough for one submission.
    Long,
    /// A round's status is written. The queue signals that and goes on.
    Signal,
    /// What comes next depends on the status last signalled.
    Read,
    End,
}

/// A command buffer of the driver's, and what follows it.
#[derive(Clone, Copy)]
pub struct Segment {
    pub buffer: vk::CommandBuffer,
    pub cut: Cut,
    pub counts: Counts,
}

pub trait Segments {
    /// The buffer to record into; `None` while the commands are ones that have been submitted already.
    fn target(&self) -> Option<vk::CommandBuffer>;

    /// Ends the buffer, and begins another unless this is the end. Gives the status for [`Cut::Read`].
    unsafe fn cut(&mut self, cut: Cut, counts: Counts) -> VkResult<Status>;

    fn resources(&mut self) -> &mut Resources;
}

pub struct Out<'a> {
    device: &'a Device,
    pub segments: &'a mut dyn Segments,
    target: Option<vk::CommandBuffer>,
    /// The open labels, the application's and the layer's, outermost first.
    labels: Vec<(CString, [f32; 4])>,
    /// Of the open segment.
    pub counts: Counts,
}

impl<'a> Out<'a> {
    pub fn new(device: &'a Device, segments: &'a mut dyn Segments) -> Self {
        Self {
            device,
            target: segments.target(),
            segments,
            labels: Vec::new(),
            counts: Counts::default(),
        }
    }

    pub fn is_muted(&self) -> bool {
        self.target.is_none()
    }

    #[inline]
    pub unsafe fn push(&mut self, command: &Command) {
        match *command {
            Command::BeginDebugUtilsLabelEXT { p_label_info: label } => {
                let name = (*label).label_name_as_c_str().unwrap_or_default();
                self.labels.push((name.to_owned(), (*label).color));
            }
            Command::EndDebugUtilsLabelEXT {} => _ = self.labels.pop(),
            _ => {}
        }
        if let Some(target) = self.target {
            command.replay(self.device.next(), target);
        }
    }

    pub unsafe fn cut(&mut self, cut: Cut) -> VkResult<Status> {
        // Vulkan lets a label span command buffers, but Mesa 22.3 then crashes.
        let open = if cut == Cut::End { Vec::new() } else { std::mem::take(&mut self.labels) };
        open.iter().for_each(|_| self.end_label());
        let status = self.segments.cut(cut, std::mem::take(&mut self.counts))?;
        self.target = self.segments.target();
        open.iter().for_each(|(name, color)| self.push_label(name, *color));
        Ok(status)
    }

    pub unsafe fn barrier(
        &mut self,
        (src_stage_mask, written): (Stages, Access),
        (dst_stage_mask, used): (Stages, Access),
    ) {
        self.counts.barriers += 1;
        self.push(&Command::PipelineBarrier {
            src_stage_mask,
            dst_stage_mask,
            dependency_flags: vk::DependencyFlags::empty(),
            memory_barrier_count: 1,
            p_memory_barriers: &vk::MemoryBarrier::default()
                .src_access_mask(written)
                .dst_access_mask(used),
            buffer_memory_barrier_count: 0,
            p_buffer_memory_barriers: null(),
            image_memory_barrier_count: 0,
            p_image_memory_barriers: null(),
        });
    }

    /// Between the parts of a pass, whose own dependencies were written for a pass in one piece.
    pub unsafe fn full_barrier(&mut self) {
        self.barrier(
            (Stages::ALL_COMMANDS, Access::MEMORY_WRITE),
            (Stages::ALL_COMMANDS, Access::MEMORY_READ | Access::MEMORY_WRITE),
        );
    }

    pub unsafe fn bind_compute(&mut self, pipeline: vk::Pipeline) {
        self.push(&Command::BindPipeline {
            pipeline_bind_point: vk::PipelineBindPoint::COMPUTE,
            pipeline,
        });
    }

    pub unsafe fn push_constants<T: Pod>(&mut self, layout: vk::PipelineLayout, value: &T) {
        let (stage_flags, size, p_values) = (
            vk::ShaderStageFlags::COMPUTE,
            size_of::<T>() as u32,
            std::ptr::from_ref(value).cast(),
        );
        self.push(&Command::PushConstants { layout, stage_flags, offset: 0, size, p_values });
    }

    pub unsafe fn dispatch(&mut self, grid: Grid) {
        self.counts.dispatches += 1;
        self.push(&match grid {
            Grid::Direct([group_count_x, group_count_y, group_count_z]) => {
                Command::Dispatch { group_count_x, group_count_y, group_count_z }
            }
            Grid::Indirect(buffer, offset) => Command::DispatchIndirect { buffer, offset },
        });
    }

    pub unsafe fn run<T: Pod>(
        &mut self,
        kernel: Kernel,
        constants: &T,
        grid: Grid,
    ) -> VkResult<()> {
        let (pipeline, layout) = self.device.kernels.get(&self.device.gpu, kernel)?;
        self.labelled(format_args!("{kernel:?}"), |out| {
            out.bind_compute(pipeline);
            out.push_constants(layout, constants);
            out.dispatch(grid);
        });
        Ok(())
    }

    pub unsafe fn begin_label(&mut self, name: impl Display) {
        if self.device.gpu.debug_utils {
            let name = CString::new(format!("meshemu {name}")).unwrap_or_default();
            self.push_label(&name, [0.0; 4]);
        }
    }

    unsafe fn push_label(&mut self, name: &CStr, color: [f32; 4]) {
        let label = vk::DebugUtilsLabelEXT::default().label_name(name).color(color);
        self.push(&Command::BeginDebugUtilsLabelEXT { p_label_info: (&raw const label).cast() });
    }

    pub unsafe fn end_label(&mut self) {
        if self.device.gpu.debug_utils {
            self.push(&Command::EndDebugUtilsLabelEXT {});
        }
    }

    pub unsafe fn labelled(&mut self, name: impl Display, commands: impl FnOnce(&mut Self)) {
        self.begin_label(name);
        commands(self);
        self.end_label();
    }
}

#[derive(Clone, Copy)]
pub enum Grid {
    Direct([u32; 3]),
    Indirect(vk::Buffer, u64),
}
