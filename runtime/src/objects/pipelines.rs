//! Pipelines: which of them the layer rewrites, and what it keeps of each.

use std::sync::Arc;
use std::time::Instant;

use ash::prelude::VkResult;
use ash::vk::{self, Handle, ShaderStageFlags as Kind};
use bumpalo::Bump;
use meshemu_api::{array, array_mut, find};

use super::layouts::Layouts;
use super::modules::Modules;
use super::passes::Passes;
use super::table::Table;
use crate::gpu::{Callbacks, Gpu, unknown};
use crate::pipelines::info::{Flags, PipelineInfo, flags_of, libraries_of, set_flags, stages_of};
use crate::pipelines::{
    ClassicPipeline, Compiler, Known, Layout, Library, MeshPipeline, Program, RewriteReason, Stage,
    StageInfo, Target, Variants, Writes, create_mesh, placeholder_library, writes_of,
};

/// Creates pipelines one at a time, with the results that Vulkan gives for a batch of them.
fn one_by_one(
    out: &mut [vk::Pipeline],
    flags: impl Iterator<Item = Flags>,
    mut create: impl FnMut(usize, &[vk::Pipeline]) -> VkResult<vk::Pipeline>,
) -> vk::Result {
    out.fill(vk::Pipeline::null());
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
    if let Some(feedback) = unsafe { find::<vk::PipelineCreationFeedbackCreateInfo>(info.p_next) } {
        let duration = start.elapsed().as_nanos() as u64;
        unsafe {
            *feedback.p_pipeline_creation_feedback = vk::PipelineCreationFeedback {
                flags: vk::PipelineCreationFeedbackFlags::VALID,
                duration,
            }
        };
        let count = feedback.pipeline_stage_creation_feedback_count;
        unsafe { array_mut(feedback.p_pipeline_stage_creation_feedbacks, count) }
            .fill(Default::default());
    }
}

pub struct Pipelines {
    gpu: Arc<Gpu>,
    compiler: Arc<Compiler>,
    modules: Arc<Modules>,
    layouts: Arc<Layouts>,
    passes: Arc<Passes>,
    libraries: Table<vk::Pipeline, Library>,
    pub(crate) programs: Table<vk::Pipeline, Program>,
    pub(crate) variants: Table<vk::Pipeline, Variants>,
    /// Graphics pipelines and libraries whose shaders cannot store to memory.
    pub(crate) quiet: Table<vk::Pipeline, ()>,
    pub(crate) writes: Table<vk::Pipeline, Writes>,
}

impl Known for Pipelines {
    unsafe fn stage(&self, info: &StageInfo) -> Stage {
        unsafe { self.modules.recall(info) }
    }

    fn layout(&self, handle: vk::PipelineLayout) -> Option<Arc<Layout>> {
        self.layouts.all.get(handle)
    }

    fn target(&self, pass: vk::RenderPass, subpass: u32) -> Option<Target> {
        let pass = self.passes.all.get(pass)?;
        let subpass = &pass.subpasses[subpass as usize];
        let (view_mask, has_color, has_depth) =
            (subpass.view_mask, subpass.has_color, subpass.has_depth);
        let is_distorted = pass.is_distorted();
        Some(Target {
            view_mask,
            has_color,
            has_depth,
            is_distorted,
            _pass: Some(pass.own.clone()),
        })
    }
}

impl Pipelines {
    pub(super) fn new(
        compiler: &Arc<Compiler>,
        modules: &Arc<Modules>,
        layouts: &Arc<Layouts>,
        passes: &Arc<Passes>,
    ) -> Self {
        Self {
            gpu: compiler.gpu.clone(),
            compiler: compiler.clone(),
            modules: modules.clone(),
            layouts: layouts.clone(),
            passes: passes.clone(),
            libraries: Table::default(),
            programs: Table::default(),
            variants: Table::default(),
            quiet: Table::default(),
            writes: Table::default(),
        }
    }

    pub unsafe fn create_graphics_pipelines(
        &self,
        cache: vk::PipelineCache,
        count: u32,
        first: *const PipelineInfo,
        callbacks: Callbacks,
        out: *mut vk::Pipeline,
    ) -> vk::Result {
        let (infos, out) = unsafe { (array(first, count), array_mut(out, count)) };
        let concerns_layer = |info: &PipelineInfo| {
            unsafe { flags_of(info.flags, info.p_next) }.contains(Flags::LIBRARY)
                || self.gpu.enabled.classic.any()
                || self.gpu.enabled.lacks_geometry()
                || unsafe { self.is_mesh(info) }
                || unsafe { stages_of(info) }
                    .iter()
                    .any(|stage| unsafe { self.modules.must_amend(stage) })
        };
        let result = if infos.iter().any(concerns_layer) {
            let flags = infos.iter().map(|info| unsafe { flags_of(info.flags, info.p_next) });
            one_by_one(out, flags, |index, earlier| unsafe {
                self.create(cache, &infos[index], earlier, callbacks)
            })
        } else {
            unsafe {
                self.gpu.next.create_graphics_pipelines(
                    self.gpu.handle(),
                    cache,
                    count,
                    first,
                    callbacks,
                    out.as_mut_ptr(),
                )
            }
        };
        for (info, &pipeline) in infos.iter().zip(&*out).filter(|pair| !pair.1.is_null()) {
            let libraries = unsafe { libraries_of(info) }
                .iter()
                .filter_map(|&library| self.writes.get(library));
            self.writes.insert(
                pipeline,
                libraries.fold(unsafe { writes_of(self, info) }, |all, one| all.and(*one)),
            );
            if unsafe { self.is_quiet(info) } {
                self.quiet.insert(pipeline, ());
            }
        }
        result
    }

    unsafe fn create(
        &self,
        cache: vk::PipelineCache,
        info: &PipelineInfo,
        earlier: &[vk::Pipeline],
        callbacks: Callbacks,
    ) -> VkResult<vk::Pipeline> {
        let is_mesh = unsafe { self.is_mesh(info) };
        if !is_mesh && self.gpu.enabled.lacks_geometry() && unsafe { self.needs_geometry(info) } {
            return Err(unknown(
                "cannot create a classic pipeline whose fragment shader reads PrimitiveId: \
                 the driver lacks geometryShader",
            ));
        }
        if !is_mesh && !unsafe { self.is_adapted(info) } {
            return unsafe { self.create_classic(cache, info, earlier, callbacks) };
        }
        let start = Instant::now();
        let whole = unsafe { self.describe(info, vk::Pipeline::null()) };
        let destroy = |pipeline| unsafe { self.gpu.destroy_pipeline(pipeline, callbacks.as_ref()) };
        let pipeline = if whole.own().flags().contains(Flags::LIBRARY) {
            let pipeline = unsafe { placeholder_library(&self.gpu, &whole, callbacks) }?;
            (self.libraries.insert_unless_taken(pipeline, whole, |_, _| false))
                .inspect_err(|_| destroy(pipeline))?;
            pipeline
        } else if is_mesh {
            let MeshPipeline { handle: pipeline, program } =
                unsafe { create_mesh(&self.compiler, cache, info, &whole, callbacks) }?;
            let stages = whole.descriptions().flat_map(|part| &part.stages);
            stages.for_each(|stage| self.modules.remember(stage));
            (self.programs.insert_unless_taken(pipeline, program, |known, new| known.id == new.id))
                .inspect_err(|_| destroy(pipeline))?;
            pipeline
        } else {
            let ClassicPipeline { handle: pipeline, variants } = unsafe {
                Variants::create(&self.compiler.gpu, &self.compiler.routes, cache, whole, callbacks)
            }?;
            self.variants.insert(pipeline, variants);
            pipeline
        };
        unsafe { give_feedback(info, start) };
        Ok(pipeline)
    }

    unsafe fn describe(&self, info: &PipelineInfo, handle: vk::Pipeline) -> Library {
        unsafe {
            Library::new(&self.gpu, self, |library| self.libraries.get(library), info, handle)
        }
    }

    unsafe fn is_quiet(&self, info: &PipelineInfo) -> bool {
        unsafe { stages_of(info) }.iter().all(|stage| unsafe { self.modules.is_quiet(stage) })
            && unsafe { libraries_of(info) }.iter().all(|&library| self.quiet.has(library))
    }

    unsafe fn is_mesh(&self, info: &PipelineInfo) -> bool {
        let library_is_mesh =
            |&library| self.libraries.get(library).is_some_and(|library| library.is_mesh());
        unsafe { stages_of(info) }.iter().any(|stage| stage.stage == Kind::MESH_EXT)
            || unsafe { libraries_of(info) }.iter().any(library_is_mesh)
    }

    /// Takes a pipeline with no mesh shader. A library may yet be linked with one, and so needs nothing.
    unsafe fn needs_geometry(&self, info: &PipelineInfo) -> bool {
        let needs = |stage: &Stage| stage.kind == Kind::FRAGMENT && stage.needs_geometry();
        let has = |library: Arc<Library>| library.stages().into_iter().flatten().any(needs);
        let mut libraries =
            unsafe { libraries_of(info) }.iter().filter_map(|&library| self.libraries.get(library));
        let mut own =
            unsafe { stages_of(info) }.iter().map(|stage| unsafe { self.modules.stage(stage) });
        !unsafe { flags_of(info.flags, info.p_next) }.contains(Flags::LIBRARY)
            && (own.any(|stage| needs(&stage)) || libraries.any(has))
    }

    /// It needs a repair or barycentrics.
    unsafe fn is_adapted(&self, info: &PipelineInfo) -> bool {
        let libraries =
            unsafe { libraries_of(info) }.iter().filter_map(|&library| self.libraries.get(library));
        let stages = unsafe { stages_of(info) }.iter().map(|stage| {
            RewriteReason::of(&self.gpu.enabled.classic, &unsafe { self.modules.stage(stage) })
        });
        self.gpu.enabled.classic.any()
            && libraries
                .map(|library| library.concern())
                .chain(stages)
                .any(|concern| concern > RewriteReason::None)
    }

    unsafe fn create_classic(
        &self,
        cache: vk::PipelineCache,
        original: &PipelineInfo,
        earlier: &[vk::Pipeline],
        callbacks: Callbacks,
    ) -> VkResult<vk::Pipeline> {
        let bump = Bump::new();
        let flags = unsafe { flags_of(original.flags, original.p_next) };
        let stages: Vec<StageInfo> = unsafe { stages_of(original) }
            .iter()
            .map(|s| unsafe { self.modules.amend(&bump, s) })
            .collect::<VkResult<_>>()?;
        let mut info = *original;
        if !stages.is_empty() {
            info.p_stages = stages.as_ptr();
        }
        if flags.contains(Flags::DERIVATIVE) && info.base_pipeline_index >= 0 {
            info = info
                .base_pipeline_handle(earlier[info.base_pipeline_index as usize])
                .base_pipeline_index(-1);
            if info.base_pipeline_handle == vk::Pipeline::null() {
                unsafe { set_flags(&mut info, &bump, flags & !Flags::DERIVATIVE) };
            }
        }
        let pipeline = unsafe { self.gpu.graphics_pipeline(cache, &info, callbacks) }?;
        // A library with a vertex shader is never linked with a mesh shader.
        let may_be_remade = self.gpu.enabled.classic.any()
            || stages.iter().all(|stage| stage.stage != Kind::VERTEX);
        if flags.contains(Flags::LIBRARY) && may_be_remade {
            self.libraries.insert(pipeline, unsafe { self.describe(original, pipeline) });
        }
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
        let amended = unsafe { array(first, count) }
            .iter()
            .map(|info| Ok(info.stage(unsafe { self.modules.amend(&bump, &info.stage) }?)));
        let infos: Vec<_> = amended
            .collect::<VkResult<_>>()
            .inspect_err(|_| unsafe { out.write_bytes(0, count as usize) })?;
        unsafe {
            self.gpu.next.create_compute_pipelines(
                self.gpu.handle(),
                cache,
                count,
                infos.as_ptr(),
                callbacks,
                out,
            )
        }
        .result()
    }

    /// The stages of a ray tracing pipeline as the driver may have them, which live in `bump`.
    unsafe fn amend_all(
        &self,
        bump: &Bump,
        first: *const StageInfo,
        count: u32,
    ) -> VkResult<*const StageInfo> {
        let stages = unsafe { array(first, count) };
        if !stages.iter().any(|stage| unsafe { self.modules.must_amend(stage) }) {
            return Ok(first);
        }
        let amended = stages.iter().map(|stage| unsafe { self.modules.amend(bump, stage) });
        Ok(bump.alloc_slice_copy(&amended.collect::<VkResult<Vec<_>>>()?).as_ptr())
    }

    pub unsafe fn create_ray_tracing_pipelines_khr(
        &self,
        operation: vk::DeferredOperationKHR,
        cache: vk::PipelineCache,
        count: u32,
        first: *const vk::RayTracingPipelineCreateInfoKHR<'static>,
        callbacks: Callbacks,
        out: *mut vk::Pipeline,
    ) -> VkResult<()> {
        let (bump, originals) = (Bump::new(), unsafe { array(first, count) });
        let mut infos = originals.to_vec();
        for info in &mut infos {
            info.p_stages = unsafe { self.amend_all(&bump, info.p_stages, info.stage_count) }
                .inspect_err(|_| unsafe { out.write_bytes(0, count as usize) })?;
        }
        let create = |operation, infos| unsafe {
            let (next, device) = (&self.gpu.next, self.gpu.handle());
            next.create_ray_tracing_pipelines_khr(
                device, operation, cache, count, infos, callbacks, out,
            )
        };
        if infos.iter().zip(originals).all(|(new, old)| new.p_stages == old.p_stages) {
            return create(operation, first).result();
        }
        // A deferred operation would read the copies after this call has freed them.
        create(vk::DeferredOperationKHR::null(), infos.as_ptr()).result()?;
        if operation.is_null() { Ok(()) } else { Err(vk::Result::OPERATION_NOT_DEFERRED_KHR) }
    }

    pub unsafe fn create_ray_tracing_pipelines_nv(
        &self,
        cache: vk::PipelineCache,
        count: u32,
        first: *const vk::RayTracingPipelineCreateInfoNV<'static>,
        callbacks: Callbacks,
        out: *mut vk::Pipeline,
    ) -> VkResult<()> {
        let (bump, mut infos) = (Bump::new(), unsafe { array(first, count) }.to_vec());
        for info in &mut infos {
            info.p_stages = unsafe { self.amend_all(&bump, info.p_stages, info.stage_count) }
                .inspect_err(|_| unsafe { out.write_bytes(0, count as usize) })?;
        }
        let (next, device) = (&self.gpu.next, self.gpu.handle());
        unsafe {
            next.create_ray_tracing_pipelines_nv(
                device,
                cache,
                count,
                infos.as_ptr(),
                callbacks,
                out,
            )
        }
        .result()
    }

    pub unsafe fn destroy_pipeline(&self, pipeline: vk::Pipeline, callbacks: Callbacks) {
        let _kept_until_after = (
            self.programs.remove(pipeline),
            self.libraries.remove(pipeline),
            self.variants.remove(pipeline),
        );
        self.quiet.remove(pipeline);
        self.writes.remove(pipeline);
        unsafe { self.gpu.destroy_pipeline(pipeline, callbacks.as_ref()) };
    }

    pub unsafe fn set_debug_utils_object_name_ext(
        &self,
        info: *const vk::DebugUtilsObjectNameInfoEXT<'static>,
    ) -> vk::Result {
        let info = unsafe { &*info };
        if info.object_type == vk::ObjectType::PIPELINE
            && let Some(program) = self.programs.get(vk::Pipeline::from_raw(info.object_handle))
        {
            let name = unsafe { info.object_name_as_c_str() }.filter(|name| !name.is_empty());
            program.rename(name.map(|name| name.to_string_lossy().into_owned()));
        }
        unsafe { self.gpu.next.set_debug_utils_object_name_ext(self.gpu.handle(), info) }
    }
}
