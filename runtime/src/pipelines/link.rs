//! Links a task, mesh and fragment shader, and compiles the compute stages.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use bumpalo::Bump;
use meshemu_api::Chain;
use meshemu_manifest::Optimization;
use meshemu_planner::{Kernel, Task};
use meshemu_rewrite::bindings::DynamicBuffers;
use meshemu_rewrite::heaps::Heaps;
use meshemu_rewrite::{Constant, Interface, Options, Source};
use parking_lot::Mutex;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::compiler::Compiler;
use super::dump::Dump;
use super::dynamic_offsets::{DynamicOffsets, addressable_bindings};
use super::info::{DESCRIPTOR_HEAP, Flags, put_flags};
use super::layout::{ComputeLayout, DynamicBinding};
use super::mappings::Mappings;
use super::program::{Graphics, Program};
use super::raster::Raster;
use super::repairs::{refuse, repair_mesh};
use super::stage::Stage;
use crate::gpu::{Gpu, Need, Owned};

pub struct Link<'a> {
    pub task: Option<&'a Stage>,
    pub mesh: &'a Stage,
    pub fragment: Option<&'a Stage>,
    /// The compute stages' layout. With descriptor heaps there is none.
    pub layout: Option<&'a Arc<ComputeLayout>>,
    pub view_mask: u32,
    /// Its passes may have a fragment density map or a transform, which move their samples.
    pub is_distorted: bool,
    pub discards: bool,
    pub raster: Raster,
    pub cache: vk::PipelineCache,
    pub flags: Flags,
    pub robustness: Option<vk::PipelineRobustnessCreateInfoEXT<'static>>,
}

impl Link<'_> {
    fn layout_handle(&self) -> vk::PipelineLayout {
        self.layout.map(|layout| layout.own.handle()).unwrap_or_default()
    }

    fn dynamic_bindings(&self) -> &[Box<[DynamicBinding]>] {
        self.layout.map_or(&[], |layout| &layout.dynamic)
    }

    fn dynamic_buffers(&self, gpu: &Gpu) -> DynamicBuffers {
        if !gpu.enabled.has(Need::DynamicBuffers) {
            return DynamicBuffers::default();
        }
        let of_task = self.task.and_then(|task| task.robustness);
        let robustness = [self.robustness, of_task, self.mesh.robustness];
        let limits = &gpu.physical.limits;
        let alignment = limits
            .min_uniform_buffer_offset_alignment
            .min(limits.min_storage_buffer_offset_alignment);
        let bindings = addressable_bindings(self.dynamic_bindings(), &robustness);
        DynamicBuffers { bindings, alignment: alignment as u32, start: 0 }
    }

    fn heaps(&self, gpu: &Gpu) -> Option<Heaps> {
        let heaps = gpu.physical.heaps.as_ref().filter(|_| self.layout.is_none())?;
        let [task, mesh, fragment] = [self.task, Some(self.mesh), self.fragment]
            .map(|stage| stage.map(|stage| stage.mappings.for_rewriter()).unwrap_or_default());
        let (alignments, address_at) = (heaps.alignments, heaps.address_at);
        Some(Heaps { task, mesh, fragment, alignments, address_at })
    }
}

/// A stage in the form that the rewriter takes.
struct Input<'a> {
    name: &'static str,
    original: &'a [u32],
    words: &'a [u32],
    entry: String,
    constants: Vec<Constant>,
}

impl<'a> Input<'a> {
    fn new(name: &'static str, stage: &'a Stage) -> VkResult<Self> {
        let entry = stage.entry.to_string_lossy().into_owned();
        let (original, words) = (stage.code()?.words(), stage.code()?.for_linking()?);
        Ok(Self { name, original, words, entry, constants: stage.constants.values() })
    }

    fn source(&self) -> Source<'_> {
        Source { words: self.words, entry: &self.entry, constants: &self.constants }
    }
}

/// Why the device or the pipeline's static state rules culling out, if either does.
fn culling_obstacle(gpu: &Gpu, link: &Link) -> Option<String> {
    let obstacles = [
        (link.is_distorted, "its passes may have a density map or a transform"),
        (
            gpu.enabled.per_view_viewports && link.view_mask != 0,
            "each view may have its own viewport",
        ),
    ];
    let of_device = obstacles.into_iter().find_map(|(holds, why)| holds.then(|| why.to_owned()));
    match gpu.settings.optimize.forced(Optimization::Cull) {
        Some(false) => Some("MESHEMU_OPTIMIZE turns that off".into()),
        None if gpu.physical.is_cpu => Some("on a CPU it never pays".into()),
        _ => of_device.or(link.raster.obstacle().map(|why| why.to_string())),
    }
}

fn options(gpu: &Gpu, link: &Link, cull: bool) -> Options {
    let (physical, optimize) = (&gpu.physical, &gpu.settings.optimize);
    let operations = vk::SubgroupFeatureFlags::BASIC | vk::SubgroupFeatureFlags::BALLOT;
    let heaps = link.heaps(gpu);
    Options {
        view_mask: link.view_mask,
        max_workgroup_size: physical.limits.max_compute_work_group_size,
        max_push_bytes: (heaps.as_ref())
            .map_or(physical.limits.max_push_constants_size, |heaps| heaps.address_at + 8),
        heaps,
        dynamic_buffers: link.dynamic_buffers(gpu),
        max_varying_components: physical.varying_components(),
        layer_outputs: physical.layer_outputs,
        subpixel_bits: physical.limits.sub_pixel_precision_bits,
        subgroup_operations: physical.subgroups.supported_operations.contains(operations),
        subgroup_size: physical.subgroups.subgroup_size,
        short_stores: physical.short_stores,
        max_shared_bytes: physical.limits.max_compute_shared_memory_size,
        clipping_loses_views: physical.quirks.clipping_loses_views,
        point_mode: link.raster.polygon_mode.is_none_or(|mode| mode == vk::PolygonMode::POINT),
        provoking_corner: (link.raster.provoking_vertex)
            .filter(|_| link.raster.polygon_mode == Some(vk::PolygonMode::FILL))
            .map(|mode| if mode == vk::ProvokingVertexModeEXT::LAST_VERTEX { 2 } else { 0 }),
        barycentrics: gpu.enabled.classic.barycentrics,
        non_uniform_arrays: gpu.enabled.non_uniform_arrays,
        move_vertex_work: optimize
            .selects(Optimization::MoveVertexWork, !physical.quirks.shades_neighbours),
        cull,
    }
}

struct Generated {
    /// A hash of the inputs, which names the program in logs and dumps.
    id: u64,
    mesh_hash: u64,
    code: meshemu_rewrite::Program,
}

fn rewrite(gpu: &Gpu, link: &Link) -> VkResult<Generated> {
    let task = link.task.map(|stage| Input::new("task", stage)).transpose()?;
    let mesh = Input::new("mesh", link.mesh)?;
    let fragment = link.fragment.map(|stage| Input::new("fragment", stage)).transpose()?;
    let inputs = || task.iter().chain([&mesh]).chain(&fragment);

    let mut hasher = Xxh3Default::new();
    link.view_mask.hash(&mut hasher);
    if link.layout.is_none() {
        [link.task, Some(link.mesh)].map(|stage| Some(&stage?.mappings)).hash(&mut hasher);
    }
    link.dynamic_buffers(gpu).bindings.iter().for_each(|binding| binding.hash(&mut hasher));
    for input in inputs() {
        (input.words, &input.entry).hash(&mut hasher);
        input.constants.iter().for_each(|constant| (constant.id, constant.bits).hash(&mut hasher));
    }
    let id = hasher.finish();
    let dump = Dump::new(gpu.settings.dump.as_deref(), id);
    inputs().for_each(|input| dump.module(&format!("original.{}.spv", input.name), input.original));

    let (task, fragment) = (task.as_ref().map(Input::source), fragment.as_ref().map(Input::source));
    let obstacle = culling_obstacle(gpu, link);
    let options = options(gpu, link, obstacle.is_none());
    let outcome = meshemu_rewrite::link(task, mesh.source(), fragment, &options)
        .and_then(|program| repair_mesh(gpu, id, program, fragment, link.discards, &link.raster));
    dump.outcome(&outcome);
    let program = outcome.map_err(|error| refuse(id, &error))?;
    tracing::debug!(interface = ?program.interface, "rewrote the pipeline {id:016x}");
    if let Some(why) = obstacle.or(program.interface.mesh.no_culling.map(|why| why.to_string())) {
        tracing::info!("the pipeline {id:016x} is not culled: {why}");
    }
    Ok(Generated { id, mesh_hash: xxh3_64(bytemuck::cast_slice(mesh.words)), code: program })
}

unsafe fn compile(
    gpu: &Arc<Gpu>,
    link: &Link,
    stage: &Stage,
    words: &[u32],
    mappings: &Mappings,
    name: &str,
) -> VkResult<Owned<vk::Pipeline>> {
    let bump = Bump::new();
    let module = unsafe { gpu.module(words, name) }?;
    let mut flags =
        link.flags & (Flags::DISABLE_OPTIMIZATION | Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED);
    flags |= match link.layout {
        None => DESCRIPTOR_HEAP,
        Some(layout) if layout.descriptor_buffer => Flags::DESCRIPTOR_BUFFER_EXT,
        Some(_) => link.flags & Flags::DESCRIPTOR_BUFFER_EXT,
    };
    let mut chain = Chain::empty(&bump);
    if let Some(robustness) = link.robustness {
        chain.push(robustness);
    }
    let flags = put_flags(&mut chain, flags);
    let info = vk::ComputePipelineCreateInfo { p_next: chain.head(), ..Default::default() }
        .flags(flags)
        .stage(stage.generated(&bump, vk::ShaderStageFlags::COMPUTE, module.handle(), mappings))
        .layout(link.layout_handle());
    unsafe { gpu.compute_pipeline(link.cache, &info, name) }
}

/// `graphics` comes last, so that nothing fails after it has made the application's pipeline. It is
/// given the vertex shader's mappings.
pub unsafe fn link(
    compiler: &Compiler,
    link: &Link,
    graphics: impl FnOnce(u64, &meshemu_rewrite::Program, &Mappings) -> VkResult<Graphics>,
) -> VkResult<Program> {
    let gpu = &compiler.gpu;
    let Generated { id, mesh_hash, code } = rewrite(gpu, link)?;
    // `alloc` is compiled with the first pipeline, rather than in the middle of the first frame.
    unsafe { compiler.kernels.get(Kernel::Alloc, link.cache) }?;
    let refused = |error: &vk::Result| {
        if error.as_raw() < 0 {
            let cause = format!("the driver refused a generated shader: {error:?}");
            tracing::error!("cannot create the pipeline {id:016x}: {cause}");
            Dump::new(gpu.settings.dump.as_deref(), id).failure(cause);
        }
    };
    let placed = Mappings::placed(&code.placements, |stage| {
        &link.task.filter(|_| stage == meshemu_rewrite::Stage::Task).unwrap_or(link.mesh).mappings
    });
    let compile = |stage, words: &Vec<u32>, name: &str| {
        unsafe { compile(gpu, link, stage, words, &placed, &format!("{name} {id:016x}")) }
            .inspect_err(refused)
    };
    let task = link
        .task
        .zip(code.task.as_ref())
        .map(|(stage, words)| compile(stage, words, "task"))
        .transpose()?;
    let mesh = compile(link.mesh, code.unculled_mesh.as_ref().unwrap_or(&code.mesh), "mesh")?;
    let culling = code
        .unculled_mesh
        .as_ref()
        .map(|_| compile(link.mesh, &code.mesh, "culling mesh"))
        .transpose()?;
    let graphics = graphics(id, &code, &placed).inspect_err(refused)?;
    Ok(Program {
        id,
        mesh_hash,
        name: Mutex::default(),
        has_explained: false.into(),
        properties: properties(
            gpu,
            link,
            &code.interface,
            matches!(graphics, Graphics::Objects { .. }),
        ),
        dynamic_offsets: DynamicOffsets::new(link.dynamic_bindings(), &code.interface),
        interface: code.interface,
        raster: link.raster,
        layout: link.layout.cloned(),
        task,
        mesh,
        culling,
        graphics,
    })
}

fn properties(
    gpu: &Gpu,
    link: &Link,
    interface: &Interface,
    is_objects: bool,
) -> meshemu_planner::Program {
    let [task_code, mesh_code, fragment_code] =
        [link.task, Some(link.mesh), link.fragment].map(|stage| stage?.code.as_deref());
    let mesh = &interface.mesh;
    meshemu_planner::Program {
        task: interface.task.as_ref().map(|task| Task {
            invocations: task.invocations,
            group_bytes: task.group_bytes,
            emit_bound: task.emit_bound,
        }),
        invocations: mesh.invocations,
        corners: mesh.topology.corners(),
        max_primitives: mesh.max_primitives,
        slot_bytes: mesh.slot_bytes,
        culling_slot_bytes: mesh.culling_slot_bytes,
        max_chunk_groups: mesh.max_chunk_groups,
        may_loop: mesh.may_loop,
        views: mesh.views,
        leading_instance: mesh.leading_instance,
        record_bytes: interface.record_bytes,
        reads_images: interface.uses_images,
        writes: task_code.iter().chain(&mesh_code).any(|code| code.writes),
        fragment_writes: fragment_code.is_some_and(|code| code.writes),
        fragment_reads_push: interface.fragment_reads_push,
        fragment_reads_arena: gpu.enabled.classic.barycentrics
            && fragment_code.is_some_and(|code| code.declares_barycentrics()),
        is_objects,
        layout: vk::Handle::as_raw(link.layout_handle()),
        // Heaps and descriptor buffers are bound for all bind points at once. So, in effect, are pushed
        // descriptors on a driver with this quirk.
        binds_globally: link.layout.is_none_or(|layout| layout.descriptor_buffer)
            || gpu.physical.quirks.pushes_to_all_stages,
    }
}
