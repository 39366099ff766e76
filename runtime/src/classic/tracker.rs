//! Follows what a command buffer binds, and binds the right variant of it just before each draw.
//! No command is deferred or dropped.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;

use super::objects::{Bound, Handles};
use super::{GEOMETRY, KINDS, Variants};
use crate::Device;
use crate::api::{Command, array};

#[derive(Default)]
pub struct Tracker {
    topology: Option<vk::PrimitiveTopology>,
    last_provokes: bool,
    source: Source,
    /// Something has been bound or set since the last draw.
    stale: bool,
}

/// Where the next draw's shaders come from.
#[derive(Default)]
enum Source {
    #[default]
    Fixed,
    /// A pipeline, and its variant that the driver has bound.
    Pipeline(Arc<Variants>, vk::Pipeline),
    Objects(Objects),
}

#[derive(Default)]
struct Objects {
    bound: Bound,
    /// What the driver has for each stage, if anything.
    sent: [Option<vk::ShaderEXT>; 5],
}

impl Tracker {
    /// Call this before `command` is recorded. `send` records a command ahead of it.
    #[inline]
    pub unsafe fn see(
        &mut self,
        device: &Device,
        command: &Command,
        send: impl FnMut(Command),
    ) -> VkResult<()> {
        match *command {
            Command::BindPipeline {
                pipeline_bind_point: vk::PipelineBindPoint::GRAPHICS,
                pipeline,
            } => {
                let variants =
                    device.objects.variants.get(pipeline).filter(|variants| variants.vary());
                self.source =
                    variants.map_or(Source::Fixed, |variants| Source::Pipeline(variants, pipeline));
            }
            Command::BindShadersEXT { stage_count, p_stages, p_shaders } => {
                let shaders = array(p_shaders, stage_count)
                    .iter()
                    .copied()
                    .chain(std::iter::repeat(vk::ShaderEXT::null()));
                array(p_stages, stage_count)
                    .iter()
                    .zip(shaders)
                    .for_each(|(&kind, shader)| self.bind(device, kind, shader));
            }
            Command::SetPrimitiveTopology { primitive_topology } => {
                self.topology = Some(primitive_topology)
            }
            Command::SetProvokingVertexModeEXT { provoking_vertex_mode } => {
                self.last_provokes =
                    provoking_vertex_mode == vk::ProvokingVertexModeEXT::LAST_VERTEX;
            }
            Command::ExecuteCommands { .. } => self.source = Source::Fixed,
            _ if self.stale && command.draws() => return self.settle(device, send),
            _ => return Ok(()),
        }
        self.stale = true;
        Ok(())
    }

    fn bind(&mut self, device: &Device, kind: vk::ShaderStageFlags, shader: vk::ShaderEXT) {
        let Some(place) = KINDS.iter().position(|&classic| classic == kind) else { return };
        if !matches!(self.source, Source::Objects(_)) {
            self.source = Source::Objects(Objects::default());
        }
        if let Source::Objects(objects) = &mut self.source {
            (objects.bound[place], objects.sent[place]) =
                (device.objects.shaders.get(shader), Some(shader));
        }
    }

    unsafe fn settle(&mut self, device: &Device, mut send: impl FnMut(Command)) -> VkResult<()> {
        self.stale = false;
        let topology = self.topology.unwrap_or(vk::PrimitiveTopology::TRIANGLE_LIST);
        match &mut self.source {
            Source::Fixed => {}
            Source::Pipeline(variants, bound) => {
                let pipeline = variants.get(device, topology, self.last_provokes)?;
                if std::mem::replace(bound, pipeline) != pipeline {
                    send(Command::BindPipeline {
                        pipeline_bind_point: vk::PipelineBindPoint::GRAPHICS,
                        pipeline,
                    });
                }
            }
            Source::Objects(Objects { bound, sent }) => {
                let shaders: Handles = device.shaders_for(bound, topology, self.last_provokes)?;
                for (place, (kind, shader)) in KINDS.iter().zip(&shaders).enumerate() {
                    // The layer enables geometry shaders, so the program may not know to unbind one (08687).
                    let owed = *shader != vk::ShaderEXT::null() || place == GEOMETRY;
                    if sent[place].map_or(owed, |sent| sent != *shader) {
                        sent[place] = Some(*shader);
                        send(Command::BindShadersEXT {
                            stage_count: 1,
                            p_stages: kind,
                            p_shaders: shader,
                        });
                    }
                }
            }
        }
        Ok(())
    }
}
