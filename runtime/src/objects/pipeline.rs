//! Pipeline creation. A mesh pipeline's handle is that of the graphics pipeline that draws its slots.

use std::sync::Arc;
use std::time::Instant;

use ash::prelude::VkResult;
use ash::vk::{self, GraphicsPipelineLibraryFlagsEXT as Subsets, ShaderStageFlags as Kind};
use bumpalo::Bump;
use meshemu_rewrite::Topology;

use super::Callbacks;
use super::description::{
    Description, Flags, PipelineInfo, flags_of, libraries_of, narrow, set_flags, stages_of,
};
use super::library::{Library, set_subsets};
use super::program::{Graphics, Link};
use super::raster::Raster;
use super::stage::{Stage, StageInfo};
use crate::Device;
use crate::api::{array, find};
use crate::classic::Concern;
use crate::gpu::{Owned, created};

/// The rewriter's output for the graphics pipeline, as modules.
pub struct Generated {
    pub id: u64,
    pub topology: Topology,
    vertex: Owned<vk::ShaderModule>,
    fragment: Option<Owned<vk::ShaderModule>>,
    fragment_changed: bool,
}

impl Generated {
    /// The create info of `part`, with the generated stages for its own.
    pub unsafe fn fill(&self, bump: &Bump, part: &Description) -> PipelineInfo {
        let vertex = part
            .stage(Kind::MESH_EXT)
            .map(|mesh| mesh.generated(bump, Kind::VERTEX, self.vertex.handle));
        let module =
            self.fragment.as_ref().filter(|_| part.subsets.contains(Subsets::FRAGMENT_SHADER));
        let fragment = module.map(|module| match part.stage(Kind::FRAGMENT) {
            Some(stage) if self.fragment_changed => {
                stage.generated(bump, Kind::FRAGMENT, module.handle)
            }
            Some(stage) => stage.original(bump, module.handle),
            None => StageInfo::default().stage(Kind::FRAGMENT).module(module.handle).name(c"main"),
        });
        let mut info =
            part.with_stages(bump, &vertex.into_iter().chain(fragment).collect::<Vec<_>>());
        // With no fragment shader the colours are undefined, and programs count on keeping the old ones.
        if let Some(blend) = info.p_color_blend_state.as_ref().filter(|_| self.fragment.is_none()) {
            let unwritten = bump.alloc_slice_fill_default(blend.attachment_count as usize);
            info.p_color_blend_state = bump.alloc(vk::PipelineColorBlendStateCreateInfo {
                p_attachments: unwritten.as_ptr(),
                ..*blend
            });
        }
        info
    }

    /// [`Self::fill`] gives something other than the state that a part has already.
    pub fn changes(&self, part: &Description) -> bool {
        self.fragment_changed && part.subsets.contains(Subsets::FRAGMENT_SHADER)
            || self.fragment.is_none() && !part.info.p_color_blend_state.is_null()
    }
}

pub fn primitive_topology(topology: Topology) -> vk::PrimitiveTopology {
    match topology {
        Topology::Points => vk::PrimitiveTopology::POINT_LIST,
        Topology::Lines => vk::PrimitiveTopology::LINE_LIST,
        Topology::Triangles => vk::PrimitiveTopology::TRIANGLE_LIST,
    }
}

/// Indexed primitives with no attributes.
pub fn set_vertex_input(info: &mut PipelineInfo, bump: &Bump, topology: Topology) {
    info.p_vertex_input_state = bump.alloc(vk::PipelineVertexInputStateCreateInfo::default());
    info.p_input_assembly_state = bump.alloc(
        vk::PipelineInputAssemblyStateCreateInfo::default().topology(primitive_topology(topology)),
    );
}

/// Creates pipelines one at a time, with the results that Vulkan gives for a batch of them.
unsafe fn one_by_one(
    out: *mut vk::Pipeline,
    flags: impl ExactSizeIterator<Item = Flags>,
    mut create: impl FnMut(usize, &[vk::Pipeline]) -> VkResult<vk::Pipeline>,
) -> vk::Result {
    out.write_bytes(0, flags.len());
    let out = std::slice::from_raw_parts_mut(out, flags.len());
    let mut result = vk::Result::SUCCESS;
    for (index, flags) in flags.enumerate() {
        match create(index, out) {
            Ok(pipeline) => out[index] = pipeline,
            Err(error) => {
                if result.as_raw() >= 0 {
                    result = error;
                }
                if flags.contains(Flags::EARLY_RETURN_ON_FAILURE) {
                    break;
                }
            }
        }
    }
    result
}

/// Stages get no feedback of their own: none of the application's is compiled as it is.
unsafe fn give_feedback(info: &PipelineInfo, start: Instant) {
    if let Some(feedback) = find::<vk::PipelineCreationFeedbackCreateInfo>(info.p_next) {
        let duration = start.elapsed().as_nanos() as u64;
        *feedback.p_pipeline_creation_feedback = vk::PipelineCreationFeedback {
            flags: vk::PipelineCreationFeedbackFlags::VALID,
            duration,
        };
        for stage in 0..feedback.pipeline_stage_creation_feedback_count as usize {
            *feedback.p_pipeline_stage_creation_feedbacks.add(stage) = Default::default();
        }
    }
}

impl Device {
    pub unsafe fn create_graphics_pipelines(
        &self,
        cache: vk::PipelineCache,
        count: u32,
        first: *const PipelineInfo,
        callbacks: Callbacks,
        out: *mut vk::Pipeline,
    ) -> vk::Result {
        let infos = array(first, count);
        let concerns_layer = |info: &PipelineInfo| {
            flags_of(info.flags, info.p_next).contains(Flags::LIBRARY)
                || self.gpu.enabled.classic.any()
                || self.is_mesh(info)
                || stages_of(info).iter().any(|stage| self.must_amend(stage))
        };
        if !infos.iter().any(concerns_layer) {
            return self.next().create_graphics_pipelines(
                self.gpu.handle(),
                cache,
                count,
                first,
                callbacks,
                out,
            );
        }
        one_by_one(
            out,
            infos.iter().map(|info| flags_of(info.flags, info.p_next)),
            |index, earlier| {
                let info = &infos[index];
                let is_mesh = self.is_mesh(info);
                if !is_mesh && !self.is_adapted(info) {
                    return self.create_classic(cache, info, earlier, callbacks);
                }
                let start = Instant::now();
                let whole = Library::new(self, info, vk::Pipeline::null());
                let pipeline = if whole.own().flags().contains(Flags::LIBRARY) {
                    self.create_described_library(whole, callbacks)
                } else if is_mesh {
                    self.create_mesh(cache, info, whole, callbacks)
                } else {
                    self.create_adapted(cache, whole, callbacks)
                }?;
                give_feedback(info, start);
                Ok(pipeline)
            },
        )
    }

    unsafe fn is_mesh(&self, info: &PipelineInfo) -> bool {
        let library_is_mesh =
            |&library| self.objects.libraries.get(library).is_some_and(|library| library.is_mesh());
        stages_of(info).iter().any(|stage| stage.stage == Kind::MESH_EXT)
            || libraries_of(info).iter().any(library_is_mesh)
    }

    /// It needs a repair or barycentrics.
    unsafe fn is_adapted(&self, info: &PipelineInfo) -> bool {
        let libraries =
            libraries_of(info).iter().filter_map(|&library| self.objects.libraries.get(library));
        let stages = stages_of(info).iter().map(|stage| self.concern(&Stage::read(self, stage)));
        self.gpu.enabled.classic.any()
            && libraries
                .map(|library| library.concern())
                .chain(stages)
                .any(|concern| concern > Concern::None)
    }

    pub(crate) unsafe fn graphics_pipeline(
        &self,
        cache: vk::PipelineCache,
        info: &PipelineInfo,
        callbacks: Callbacks,
    ) -> VkResult<vk::Pipeline> {
        created(|out| {
            self.next().create_graphics_pipelines(self.gpu.handle(), cache, 1, info, callbacks, out)
        })
    }

    unsafe fn create_classic(
        &self,
        cache: vk::PipelineCache,
        original: &PipelineInfo,
        earlier: &[vk::Pipeline],
        callbacks: Callbacks,
    ) -> VkResult<vk::Pipeline> {
        let bump = Bump::new();
        let flags = flags_of(original.flags, original.p_next);
        let stages: Vec<StageInfo> =
            stages_of(original).iter().map(|s| self.amend(&bump, s)).collect::<VkResult<_>>()?;
        let mut info = *original;
        if !stages.is_empty() {
            info.p_stages = stages.as_ptr();
        }
        if flags.contains(Flags::DERIVATIVE) && info.base_pipeline_index >= 0 {
            info = info
                .base_pipeline_handle(earlier[info.base_pipeline_index as usize])
                .base_pipeline_index(-1);
            if info.base_pipeline_handle == vk::Pipeline::null() {
                set_flags(&mut info, &bump, flags & !Flags::DERIVATIVE);
            }
        }
        let pipeline = self.graphics_pipeline(cache, &info, callbacks)?;
        // A library with a vertex shader is never linked with a mesh shader.
        let may_be_remade = self.gpu.enabled.classic.any()
            || stages.iter().all(|stage| stage.stage != Kind::VERTEX);
        if flags.contains(Flags::LIBRARY) && may_be_remade {
            self.objects.libraries.insert(pipeline, Library::new(self, original, pipeline));
        }
        Ok(pipeline)
    }

    unsafe fn create_mesh(
        &self,
        cache: vk::PipelineCache,
        info: &PipelineInfo,
        whole: Library,
        callbacks: Callbacks,
    ) -> VkResult<vk::Pipeline> {
        let flags = flags_of(info.flags, info.p_next);
        let parts = || whole.parts.iter().map(|part| &*part.description);
        let stage = |kind| parts().find_map(|part| part.stage(kind));
        let (shapes, mesh) = parts()
            .find_map(|part| Some((part, part.stage(Kind::MESH_EXT)?)))
            .ok_or(vk::Result::ERROR_UNKNOWN)?;
        let layout =
            shapes.layout.as_ref().and_then(|layout| layout.compute.as_ref()).ok_or_else(|| {
                tracing::error!("a pipeline with a mesh shader has no layout");
                vk::Result::ERROR_UNKNOWN
            })?;
        let link = Link {
            task: stage(Kind::TASK_EXT),
            mesh,
            fragment: stage(Kind::FRAGMENT),
            layout,
            view_mask: shapes.view_mask,
            discards: shapes.discards,
            raster: parts().fold(Raster::default(), |raster, part| raster.or(part.raster())),
            cache,
            flags: narrow(flags | shapes.flags() & Flags::DESCRIPTOR_BUFFER_EXT),
            robustness: find(shapes.info.p_next).copied(),
        };

        let mut pipeline = vk::Pipeline::null();
        let program = self.link(&link, |id, code| {
            let original = link
                .fragment
                .filter(|_| code.fragment.is_none())
                .map(|stage| stage.code()?.for_driver());
            let fragment = code.fragment.as_deref().or(original.transpose()?);
            let generated = Generated {
                id,
                topology: code.interface.mesh.topology,
                vertex: self.gpu.module(&code.vertex, format_args!("vertex {id:016x}"))?,
                fragment: fragment
                    .map(|words| self.gpu.module(words, format_args!("fragment {id:016x}")))
                    .transpose()?,
                fragment_changed: code.fragment.is_some(),
            };
            let bump = Bump::new();
            let (info, _libraries) = if libraries_of(info).is_empty() {
                let mut info = generated.fill(&bump, shapes);
                set_vertex_input(&mut info, &bump, generated.topology);
                set_subsets(&mut info, &bump, None);
                (info, Vec::new())
            } else {
                self.prepare_link(cache, &bump, &whole, &generated)?
            };
            pipeline = self.graphics_pipeline(cache, &info, callbacks)?;
            Ok(Graphics::Pipeline { _libraries })
        })?;
        self.objects.programs.insert(pipeline, Arc::new(program));
        Ok(pipeline)
    }

    pub unsafe fn create_compute_pipelines(
        &self,
        cache: vk::PipelineCache,
        count: u32,
        first: *const vk::ComputePipelineCreateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::Pipeline,
    ) -> VkResult<()> {
        let bump = Bump::new();
        let amended =
            array(first, count).iter().map(|info| Ok(info.stage(self.amend(&bump, &info.stage)?)));
        let infos: Vec<_> =
            amended.collect::<VkResult<_>>().inspect_err(|_| out.write_bytes(0, count as usize))?;
        self.next()
            .create_compute_pipelines(
                self.gpu.handle(),
                cache,
                count,
                infos.as_ptr(),
                callbacks,
                out,
            )
            .result()
    }

    pub unsafe fn destroy_pipeline(&self, pipeline: vk::Pipeline, callbacks: Callbacks) {
        let _kept_until_after = (
            self.objects.programs.remove(pipeline),
            self.objects.libraries.remove(pipeline),
            self.objects.variants.remove(pipeline),
        );
        self.gpu.destroy_pipeline(pipeline, callbacks.as_ref());
    }
}
