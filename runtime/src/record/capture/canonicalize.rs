//! Vulkan has several spellings of some commands. Capture keeps only the oldest of each, so that the
//! code which follows state need know no other.
//!
//! For example, `vkCmdBindDescriptorSets2` for the mesh and compute stages becomes two
//! `vkCmdBindDescriptorSets`: one for the graphics bind point, and one for compute.

use ash::prelude::VkResult;
use ash::vk::{self, PipelineBindPoint as BindPoint, ShaderStageFlags as Stages};
use bumpalo::Bump;
use meshemu_api::Command;

use crate::gpu::stages::MESH_SHADERS;
use crate::objects::Objects;

pub struct Canonicalizer<'a, Add> {
    pub objects: &'a Objects,
    /// Memory for a rewritten command's structures, which need only last until `add` has copied them.
    pub scratch: &'a mut Bump,
    pub add: Add,
}

impl<Add: FnMut(&Command) -> VkResult<()>> Canonicalizer<'_, Add> {
    /// Adds a command once for each bind point that has one of these stages.
    fn add_for(&mut self, stages: Stages, command: impl Fn(BindPoint) -> Command) -> VkResult<()> {
        let rays = Stages::RAYGEN_KHR
            | Stages::ANY_HIT_KHR
            | Stages::CLOSEST_HIT_KHR
            | Stages::MISS_KHR
            | Stages::INTERSECTION_KHR
            | Stages::CALLABLE_KHR;
        let points = [
            (Stages::ALL_GRAPHICS | MESH_SHADERS, BindPoint::GRAPHICS),
            (Stages::COMPUTE, BindPoint::COMPUTE),
            (
                if self.objects.compiler.gpu.enabled.ray_tracing { rays } else { Stages::empty() },
                BindPoint::RAY_TRACING_KHR,
            ),
        ];
        points
            .into_iter()
            .filter(|point| stages.intersects(point.0))
            .try_for_each(|point| (self.add)(&command(point.1)))
    }

    unsafe fn push_template(
        &mut self,
        template: vk::DescriptorUpdateTemplate,
        layout: vk::PipelineLayout,
        set: u32,
        data: *const std::ffi::c_void,
    ) -> VkResult<()> {
        let template = self.objects.templates.pushing.require(template)?;
        self.scratch.reset();
        let writes = unsafe { template.writes(self.scratch, data) };
        let (descriptor_write_count, p_descriptor_writes) = (writes.len() as u32, writes.as_ptr());
        let pipeline_bind_point = template.bind_point;
        (self.add)(&Command::PushDescriptorSet {
            pipeline_bind_point,
            layout,
            set,
            descriptor_write_count,
            p_descriptor_writes,
        })
    }

    /// Adds a command in its oldest spelling. That loses the `pNext` chains of the newer ones, which
    /// only extensions that the layer hides can fill.
    #[inline]
    pub unsafe fn canonicalize(&mut self, command: &Command) -> VkResult<()> {
        match *command {
            Command::BeginRenderPass2 { p_render_pass_begin, p_subpass_begin_info } => {
                (self.add)(&Command::BeginRenderPass {
                    p_render_pass_begin,
                    contents: unsafe { (*p_subpass_begin_info).contents },
                })
            }
            Command::NextSubpass2 { p_subpass_begin_info, .. } => {
                (self.add)(&Command::NextSubpass {
                    contents: unsafe { (*p_subpass_begin_info).contents },
                })
            }
            Command::EndRendering2KHR { .. } => (self.add)(&Command::EndRendering {}),
            Command::EndRenderPass2 { .. } => (self.add)(&Command::EndRenderPass {}),
            Command::BeginQueryIndexedEXT { query_pool, query, flags, index: 0 } => {
                (self.add)(&Command::BeginQuery { query_pool, query, flags })
            }
            Command::EndQueryIndexedEXT { query_pool, query, index: 0 } => {
                (self.add)(&Command::EndQuery { query_pool, query })
            }
            Command::PushConstants2 { p_push_constants_info } => {
                let vk::PushConstantsInfoKHR {
                    layout, stage_flags, offset, size, p_values, ..
                } = unsafe { *p_push_constants_info };
                (self.add)(&Command::PushConstants { layout, stage_flags, offset, size, p_values })
            }
            Command::BindDescriptorSets2 { p_bind_descriptor_sets_info } => {
                let info = unsafe { &*p_bind_descriptor_sets_info };
                self.add_for(info.stage_flags, |pipeline_bind_point| Command::BindDescriptorSets {
                    pipeline_bind_point,
                    layout: info.layout,
                    first_set: info.first_set,
                    descriptor_set_count: info.descriptor_set_count,
                    p_descriptor_sets: info.p_descriptor_sets,
                    dynamic_offset_count: info.dynamic_offset_count,
                    p_dynamic_offsets: info.p_dynamic_offsets,
                })
            }
            Command::PushDescriptorSet2 { p_push_descriptor_set_info } => {
                let info = unsafe { &*p_push_descriptor_set_info };
                self.add_for(info.stage_flags, |pipeline_bind_point| Command::PushDescriptorSet {
                    pipeline_bind_point,
                    layout: info.layout,
                    set: info.set,
                    descriptor_write_count: info.descriptor_write_count,
                    p_descriptor_writes: info.p_descriptor_writes,
                })
            }
            Command::PushDescriptorSetWithTemplate {
                descriptor_update_template,
                layout,
                set,
                p_data,
            } => unsafe { self.push_template(descriptor_update_template, layout, set, p_data) },
            Command::PushDescriptorSetWithTemplate2 {
                p_push_descriptor_set_with_template_info,
            } => {
                let info = unsafe { &*p_push_descriptor_set_with_template_info };
                unsafe {
                    self.push_template(
                        info.descriptor_update_template,
                        info.layout,
                        info.set,
                        info.p_data,
                    )
                }
            }
            Command::SetDescriptorBufferOffsets2EXT { p_set_descriptor_buffer_offsets_info } => {
                let info = unsafe { &*p_set_descriptor_buffer_offsets_info };
                self.add_for(info.stage_flags, |pipeline_bind_point| {
                    Command::SetDescriptorBufferOffsetsEXT {
                        pipeline_bind_point,
                        layout: info.layout,
                        first_set: info.first_set,
                        set_count: info.set_count,
                        p_buffer_indices: info.p_buffer_indices,
                        p_offsets: info.p_offsets,
                    }
                })
            }
            Command::BindDescriptorBufferEmbeddedSamplers2EXT {
                p_bind_descriptor_buffer_embedded_samplers_info,
            } => {
                let vk::BindDescriptorBufferEmbeddedSamplersInfoEXT {
                    stage_flags,
                    layout,
                    set,
                    ..
                } = unsafe { *p_bind_descriptor_buffer_embedded_samplers_info };
                self.add_for(stage_flags, |pipeline_bind_point| {
                    Command::BindDescriptorBufferEmbeddedSamplersEXT {
                        pipeline_bind_point,
                        layout,
                        set,
                    }
                })
            }
            _ => (self.add)(command),
        }
    }
}
