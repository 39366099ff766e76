//! Links a mesh pipeline's stages into the shaders that stand in for them.
//!
//! The stages cannot be rewritten one by one, because each depends on the next: the fragment shader's inputs
//! decide what the slot holds, the slot decides both generated stages, and the mesh shader decides how much
//! of the payload is copied. So the link goes backwards. For a mesh shader that writes a position, `uv` and
//! `normal`, and a fragment shader that reads only `uv`:
//!
//! ```text
//! fragment shader     reads uv
//! slot                holds the position and uv, less what moves to the vertex shader
//! vertex shader       loads or computes those two
//! task shader         copies out the payload, if the mesh shader reads one
//! mesh shader         stores what the slot holds, and drops the stores to normal
//! ```

use super::barycentric::Connected;
use super::compute;
use super::corner::IndexFormat;
use super::decisions::Mesh;
use super::passes::fragment::Fragment;
use super::passes::mappings::{self, Placements};
use super::passes::mixed_draws::{self, Mixing};
use super::passes::{dynamic_buffers, layer_outputs};
use super::slot::OutputId;
use super::vertex_work;
use super::{barycentric, lavapipe, task, vertex};
use crate::abi::DATA_ALIGN;

use crate::ir::{Module, Op};
use crate::{
    Cause, Error, Interface, MeshInterface, Options, Program, Source, Stage, TaskInterface,
    VertexOutput,
};

/// Rewrites the stages of one mesh pipeline.
pub fn link(
    task: Option<Source>,
    mesh: Source,
    fragment: Option<Source>,
    options: &Options,
) -> Result<Program, Error> {
    let in_task = |cause: Cause| cause.within(Stage::Task, task.map_or("", |source| source.entry));
    let in_mesh = |cause: Cause| cause.within(Stage::Mesh, mesh.entry);
    let in_fragment =
        |cause: Cause| cause.within(Stage::Fragment, fragment.map_or("", |source| source.entry));

    let load_fragment = |source| {
        let fragment = Fragment::load(source)?;
        if options.barycentrics && barycentric::lacks_room(&fragment, options)? {
            return fragment.interpolated_by_hand();
        }
        Ok(fragment)
    };
    let mut fragment = fragment.map(load_fragment).transpose().map_err(in_fragment)?;
    let mut placements = Placements::default();
    let mut load = |source, stage| {
        let mut module = Module::load(source, stage)?;
        if let Some(heaps) = &options.heaps {
            mappings::run(&mut module, stage, heaps, &mut placements)?;
        }
        Ok(module)
    };
    let mut module = load(mesh, Stage::Mesh).map_err(in_mesh)?;
    let task = task.map(|task| load(task, Stage::Task)).transpose().map_err(in_task)?;
    if let Some((fragment, heaps)) = fragment.as_mut().zip(options.heaps.as_ref()) {
        fragment.push_words |=
            mappings::words_read(&fragment.module, &heaps.fragment).map_err(in_fragment)?;
    }
    let dynamic_buffers = dynamic_buffers::choose(task.iter().chain([&module]), options);
    let options =
        &Options { dynamic_buffers: dynamic_buffers.map_err(in_mesh)?, ..options.clone() };
    let mut mesh =
        Mesh::decide(&mut module, task.as_ref(), fragment.as_ref(), options).map_err(in_mesh)?;

    let mut private_corners = vertex::private_corners(&mesh.slot);
    let (mut barycentrics, mut mixing) = (None, Mixing::Harmless);
    if let Some(fragment) = &mut fragment {
        mixing = mixed_draws::allow(&mut fragment.module, options.non_uniform_arrays)
            .map_err(in_fragment)?;
        fragment.changed |= mixing == Mixing::Allowed;
        private_corners =
            private_corners.max(fragment.connect(&mesh.slot, options).map_err(in_fragment)?);
        if options.barycentrics {
            Connected { private_corners, carried: barycentrics } =
                barycentric::connect(fragment, &mesh.slot, private_corners, options)
                    .map_err(in_fragment)?;
        }
    }
    let align = barycentrics.as_ref().map_or(DATA_ALIGN, barycentric::Carried::slot_align);
    mesh.slot.complete(private_corners, mesh.culls, align);
    let mut vertex = vertex::generate(
        module.version,
        &mesh.slot,
        mesh.replay.take(),
        fragment.as_ref(),
        barycentrics.as_ref(),
        options,
    )
    .map_err(in_fragment)?;
    layer_outputs::fit(&mut vertex, options.layer_outputs).map_err(in_mesh)?;
    let vertex = vertex.finish().map_err(in_fragment)?;
    if let Some(fragment) = fragment.as_mut().filter(|fragment| fragment.changed) {
        layer_outputs::fit(&mut fragment.module, options.layer_outputs).map_err(in_fragment)?;
    }

    let rewrite_task = |mut module: Module| {
        task::rewrite(&mut module, Some(mesh.payloads.bytes()), options).map(|task| (module, task))
    };
    let (task_module, task) = task.map(rewrite_task).transpose().map_err(in_task)?.unzip();
    let payload_bytes = task.as_ref().map(|task| task.interface.payload_bytes);
    let compute::Rewritten { module, unculled, record_bytes } =
        compute::rewrite(module, &mesh, payload_bytes, options).map_err(in_mesh)?;
    let slot = &mesh.slot;
    let vertex_output = |(&id, verdict): (&OutputId, &vertex_work::Verdict)| VertexOutput {
        name: slot.outputs[id].name(),
        stays: verdict.map(|obstacle| obstacle.reason()),
    };
    let vertex_outputs: Vec<_> = mesh.verdicts.iter().map(vertex_output).collect();
    let interface = Interface {
        record_bytes: task.as_ref().map_or(0, |task| task.record_bytes).max(record_bytes),
        task: task.map(|task| task.interface),
        mesh: MeshInterface {
            invocations: mesh.size.invocations(),
            sets: module.descriptor_sets().map_err(in_mesh)?,
            topology: slot.topology,
            max_vertices: slot.max_vertices,
            max_primitives: slot.max_primitives,
            slot_bytes: slot.bytes,
            culling_slot_bytes: slot.culling_bytes,
            max_chunk_groups: match mixing {
                Mixing::Harmless | Mixing::Allowed => IndexFormat::new(slot).max_groups(),
                Mixing::Forbidden => 1,
            },
            may_loop: super::loops::group_may_loop(&module),
            vertex_bytes: slot.bytes_each(false),
            primitive_bytes: slot.bytes_each(true),
            views: slot.views,
            private_corners,
            vertex_work_moved: mesh.header.is_some(),
            vertex_work_stays: vertex_outputs.iter().find_map(|output| output.stays),
            vertex_outputs,
            records_owners: mesh.header.as_ref().is_some_and(|header| header.records_writers()),
            leading_instance: lavapipe::has_leading_instance(options),
            culls: mesh.culls,
            no_culling: mesh.no_culling,
        },
        fragment_reads_push: fragment.as_ref().is_some_and(|fragment| fragment.push_words != 0),
        fragment_push_words: fragment.as_ref().map_or(0, |fragment| fragment.push_words),
        uses_images: task_module.iter().chain([&module]).any(uses_images),
        dynamic_buffers: options.dynamic_buffers.clone(),
        descriptors: (task_module.iter().chain([&module]))
            .flat_map(dynamic_buffers::descriptors)
            .collect(),
    };

    let task = task_module.map(|module| module.assemble()).transpose().map_err(in_task)?;
    let fragment = fragment.filter(|fragment| fragment.changed);
    Ok(Program {
        task,
        mesh: module.assemble().map_err(in_mesh)?,
        unculled_mesh: unculled.map(|module| module.assemble()).transpose().map_err(in_mesh)?,
        vertex,
        fragment: fragment
            .map(|fragment| fragment.module.finish())
            .transpose()
            .map_err(in_fragment)?,
        placements: placements.all,
        interface,
    })
}

pub struct LinkedTask {
    pub words: Vec<u32>,
    pub interface: TaskInterface,
}

/// Rewrites a task shader by itself, as for a mesh shader that reads all its payload.
pub fn link_task(task: Source, options: &Options) -> Result<LinkedTask, Error> {
    let rewrite = || {
        let mut module = Module::load(task, Stage::Task)?;
        let interface = task::rewrite(&mut module, None, options)?.interface;
        Ok(LinkedTask { words: module.assemble()?, interface })
    };
    rewrite().map_err(|cause: Cause| cause.within(Stage::Task, task.entry))
}

fn uses_images(m: &Module) -> bool {
    let texel_buffer = rspirv::spirv::Dim::DimBuffer as u32;
    m.globals().iter().any(|inst| inst.op == Op::TypeImage && inst.arg(1) != texel_buffer)
}
