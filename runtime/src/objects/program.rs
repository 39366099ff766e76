//! Links a task, mesh and fragment shader, and compiles the compute stages.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use bumpalo::Bump;
use meshemu_manifest::Optimization;
use meshemu_rewrite::{Constant, Interface, Options, Source, abi};
use parking_lot::Mutex;
use xxhash_rust::xxh3::Xxh3Default;

use super::layout::ComputeLayout;
use super::raster::Raster;
use super::stage::Stage;
use crate::Device;
use crate::api::Chain;
use crate::classic::refuse;
use crate::diagnostics::Dump;
use crate::gpu::Owned;
use crate::kernels::Kernel;
use crate::plan::{Cost, TaskCost};

/// All that a mesh draw runs.
pub struct Program {
    /// Names the program in logs, dumps and debuggers.
    pub id: u64,
    /// What the application calls it.
    pub name: Mutex<Option<String>>,
    pub interface: Interface,
    pub cost: Cost,
    pub raster: Raster,
    pub layout: Arc<ComputeLayout>,
    pub task: Option<Owned<vk::Pipeline>>,
    pub mesh: Owned<vk::Pipeline>,
    pub graphics: Graphics,
}

pub enum Graphics {
    /// The application's handle, linked from these libraries of the layer's, if from any.
    Pipeline { _libraries: Vec<Owned<vk::Pipeline>> },
    /// A vertex and a fragment shader, and those of them that the layer made.
    Objects { shaders: [vk::ShaderEXT; 2], _own: Vec<Owned<vk::ShaderEXT>> },
}

pub struct Link<'a> {
    pub task: Option<&'a Stage>,
    pub mesh: &'a Stage,
    pub fragment: Option<&'a Stage>,
    pub layout: &'a Arc<ComputeLayout>,
    pub view_mask: u32,
    pub discards: bool,
    pub raster: Raster,
    pub cache: vk::PipelineCache,
    pub flags: vk::PipelineCreateFlags,
    pub robustness: Option<vk::PipelineRobustnessCreateInfoEXT<'static>>,
}

/// A stage in the form that the rewriter takes.
struct Input<'a> {
    name: &'static str,
    words: &'a [u32],
    entry: String,
    constants: Vec<Constant>,
}

impl<'a> Input<'a> {
    fn new(name: &'static str, stage: &'a Stage) -> VkResult<Self> {
        let entry = stage.entry.to_string_lossy().into_owned();
        Ok(Self { name, words: &stage.code()?.words, entry, constants: stage.constants.values() })
    }

    fn source(&self) -> Source<'_> {
        Source { words: self.words, entry: &self.entry, constants: &self.constants }
    }
}

impl Device {
    fn options(&self, link: &Link) -> Options {
        let (support, optimize) = (&self.gpu.support, &self.gpu.settings.optimize);
        let operations = vk::SubgroupFeatureFlags::BASIC
            | vk::SubgroupFeatureFlags::BALLOT
            | vk::SubgroupFeatureFlags::ARITHMETIC;
        let may_cull = self.gpu.enabled.plain_coverage
            && link.raster.polygon_mode.is_none_or(|m| m == vk::PolygonMode::FILL);
        // Culling in compute pays where the rasteriser would have dropped the faces anyway.
        let culls_faces = link.raster.cull_mode != Some(vk::CullModeFlags::NONE);
        Options {
            view_mask: link.view_mask,
            max_workgroup_size: support.limits.max_compute_work_group_size,
            max_push_bytes: support.limits.max_push_constants_size,
            max_varying_components: support.varying_components(),
            subpixel_bits: support.limits.sub_pixel_precision_bits,
            subgroup_operations: support.subgroups.supported_operations.contains(operations),
            clipping_loses_views: support.clipping_loses_views,
            point_mode: link.raster.polygon_mode.is_none_or(|mode| mode == vk::PolygonMode::POINT),
            barycentrics: self.gpu.enabled.classic.barycentrics,
            non_uniform_arrays: self.gpu.enabled.non_uniform_arrays,
            move_vertex_work: optimize.selects(Optimization::MoveVertexWork, true),
            cull: may_cull && optimize.selects(Optimization::Cull, culls_faces && !support.is_cpu),
        }
    }

    fn rewrite(&self, link: &Link) -> VkResult<(u64, meshemu_rewrite::Program)> {
        let task = link.task.map(|stage| Input::new("task", stage)).transpose()?;
        let mesh = Input::new("mesh", link.mesh)?;
        let fragment = link.fragment.map(|stage| Input::new("fragment", stage)).transpose()?;
        let inputs = || task.iter().chain([&mesh]).chain(&fragment);

        let mut hasher = Xxh3Default::new();
        link.view_mask.hash(&mut hasher);
        for input in inputs() {
            (input.words, &input.entry).hash(&mut hasher);
            input
                .constants
                .iter()
                .for_each(|constant| (constant.id, constant.bits).hash(&mut hasher));
        }
        let id = hasher.finish();
        let dump = Dump::new(self.gpu.settings.dump.as_deref(), id);
        inputs()
            .for_each(|input| dump.module(&format!("original.{}.spv", input.name), input.words));

        let (task, fragment) =
            (task.as_ref().map(Input::source), fragment.as_ref().map(Input::source));
        let outcome = meshemu_rewrite::link(task, mesh.source(), fragment, &self.options(link));
        let outcome =
            outcome.and_then(|program| self.repair_mesh(id, program, fragment, link.discards));
        dump.outcome(&outcome);
        let program = outcome.map_err(|error| refuse(id, &error))?;
        tracing::debug!(interface = ?program.interface, "rewrote the pipeline {id:016x}");
        Ok((id, program))
    }

    unsafe fn compile(
        &self,
        link: &Link,
        stage: &Stage,
        words: &[u32],
        name: &str,
    ) -> VkResult<Owned<vk::Pipeline>> {
        use vk::PipelineCreateFlags as Flags;
        let bump = Bump::new();
        let module = self.gpu.module(words, name)?;
        let mut flags =
            link.flags & (Flags::DISABLE_OPTIMIZATION | Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED);
        if link.layout.descriptor_buffer || link.flags.contains(Flags::DESCRIPTOR_BUFFER_EXT) {
            flags |= Flags::DESCRIPTOR_BUFFER_EXT;
        }
        let mut chain = Chain::new(&bump, std::ptr::null());
        if let Some(robustness) = link.robustness {
            chain.push(robustness);
        }
        let info = vk::ComputePipelineCreateInfo { p_next: chain.head(), ..Default::default() }
            .flags(flags)
            .stage(stage.generated(&bump, vk::ShaderStageFlags::COMPUTE, module.handle))
            .layout(link.layout.own.handle);
        self.gpu.compute_pipeline(link.cache, &info, name)
    }

    /// `graphics` comes last, so that nothing fails after it has made the application's pipeline.
    pub(crate) unsafe fn link(
        &self,
        link: &Link,
        graphics: impl FnOnce(u64, &meshemu_rewrite::Program) -> VkResult<Graphics>,
    ) -> VkResult<Program> {
        let (id, code) = self.rewrite(link)?;
        // Now, rather than in the middle of the first frame.
        self.kernels.get(&self.gpu, Kernel::Alloc)?;
        self.kernels.get(&self.gpu, Kernel::Pack)?;
        let refused = |error: &vk::Result| {
            if error.as_raw() < 0 {
                let cause = format!("the driver refused a generated shader: {error:?}");
                tracing::error!("cannot create the pipeline {id:016x}: {cause}");
                Dump::new(self.gpu.settings.dump.as_deref(), id).failure(cause);
            }
        };
        let task = link.task.zip(code.task.as_ref());
        let task = task
            .map(|(stage, words)| self.compile(link, stage, words, &format!("task {id:016x}")))
            .transpose()
            .inspect_err(refused)?;
        let mesh = self
            .compile(link, link.mesh, &code.mesh, &format!("mesh {id:016x}"))
            .inspect_err(refused)?;
        let graphics = graphics(id, &code).inspect_err(refused)?;
        let (cost, interface) = (cost(&code.interface), code.interface);
        Ok(Program {
            id,
            name: Mutex::default(),
            interface,
            cost,
            raster: link.raster,
            layout: link.layout.clone(),
            task,
            mesh,
            graphics,
        })
    }
}

fn cost(interface: &Interface) -> Cost {
    let mesh = &interface.mesh;
    let indices = mesh.max_primitives * mesh.topology.corners() * size_of::<u32>() as u32;
    Cost {
        slot_bytes: mesh.slot_bytes,
        group_bytes: mesh.slot_bytes + size_of::<abi::Entry>() as u32 + indices,
        task: interface.task.as_ref().map(|task| TaskCost {
            payload_bytes: task.payload_bytes,
            emit_bound: task.emit_bound,
        }),
    }
}
