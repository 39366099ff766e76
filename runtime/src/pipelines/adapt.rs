//! Repairs and barycentrics: classic pipelines whose shaders the layer rewrites.
//!
//! What is generated for barycentrics depends on the topology and the provoking vertex. Where those
//! are dynamic, a `tracker` binds the right variant just before each draw.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, ShaderStageFlags as Kind};
use meshemu_rewrite::barycentric::{self, Assembly, Primitive, Route};
use meshemu_rewrite::classic::{self, Adapted, Limits, Plan, STAGES};
use meshemu_rewrite::ir::Capability::MultiView;
use meshemu_rewrite::{Error, Program, Source, repair, scan};
use xxhash_rust::xxh3::Xxh3Default;

use super::dump::Dump;
use super::order::Order;
use super::stage::Stage;
use crate::gpu::memory::Ring;
use crate::gpu::{Adapting, Gpu, unknown};

/// The rewriter's [`STAGES`], as Vulkan names them.
pub const KINDS: [Kind; 5] = [
    Kind::VERTEX,
    Kind::TESSELLATION_CONTROL,
    Kind::TESSELLATION_EVALUATION,
    Kind::GEOMETRY,
    Kind::FRAGMENT,
];
pub const GEOMETRY: usize = 3;
pub const FRAGMENT: usize = 4;

/// The stage of each of [`KINDS`].
pub type Stages<'a> = [Option<&'a Stage>; 5];

/// What a stage has that makes the layer rewrite its pipeline.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    #[default]
    None,
    Repair,
    Barycentrics,
}

/// What of the state that may be dynamic a pipeline's generated shaders depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depends {
    Nothing,
    ProvokingVertex,
    Both,
}

impl Depends {
    pub fn new(stages: &Stages, concern: Concern) -> Self {
        match stages {
            _ if concern < Concern::Barycentrics => Self::Nothing,
            [.., Some(_), _] => Self::ProvokingVertex,
            [_, _, Some(_), ..] => Self::Nothing,
            _ => Self::Both,
        }
    }

    /// On the general route. States for which the shaders are the same give the same.
    pub fn assembly(
        self,
        order: &Order,
        topology: vk::PrimitiveTopology,
        last_provokes: bool,
    ) -> Assembly {
        use vk::PrimitiveTopology as Topology;
        let primitive = match topology {
            Topology::POINT_LIST => Primitive::Point,
            Topology::LINE_LIST | Topology::LINE_STRIP => Primitive::Line,
            Topology::LINE_LIST_WITH_ADJACENCY | Topology::LINE_STRIP_WITH_ADJACENCY => {
                Primitive::LineWithAdjacency
            }
            Topology::TRIANGLE_LIST_WITH_ADJACENCY | Topology::TRIANGLE_STRIP_WITH_ADJACENCY => {
                Primitive::TriangleWithAdjacency
            }
            _ => Primitive::Triangle,
        };
        match self {
            Self::Nothing => Assembly::default(),
            Self::ProvokingVertex => Assembly { last_provokes, ..Assembly::default() },
            Self::Both => Assembly {
                primitive,
                rotation: order.rotation(topology, last_provokes),
                ..Assembly::default()
            },
        }
    }
}

/// The rewritten stages of one pipeline.
pub struct Rewritten {
    pub id: u64,
    /// The code of each of [`KINDS`] that changed or is new.
    pub words: [Option<Vec<u32>>; 5],
}

impl Concern {
    pub fn of(adapting: &Adapting, stage: &Stage) -> Self {
        let classic = stage.code.as_ref().filter(|_| adapting.any() && KINDS.contains(&stage.kind));
        let Some((code, Some(scan))) = classic.map(|code| (code, &code.scan)) else {
            return Concern::None;
        };
        let (entry, constants) = (stage.entry.to_string_lossy(), stage.constants.values());
        let source = Source { words: &code.words, entry: &entry, constants: &constants };
        // A shader that cannot be read is refused when it is rewritten.
        if adapting.barycentrics
            && stage.kind == Kind::FRAGMENT
            && barycentric::is_declared(scan)
            && barycentric::is_used(source).unwrap_or(true)
        {
            Concern::Barycentrics
        } else if adapting.strip.declared_by(scan)
            || adapting.defer_emits && stage.kind == Kind::GEOMETRY
        {
            Concern::Repair
        } else {
            Concern::None
        }
    }
}

pub fn plan(gpu: &Gpu, assembly: Assembly, discards: bool) -> Plan {
    let (adapting, limits) = (&gpu.enabled.classic, &gpu.physical.limits);
    Plan {
        strip: adapting.strip,
        emulate: adapting.emulate,
        defer_emits: adapting.defer_emits,
        barycentrics: adapting.barycentrics.then_some(assembly),
        ring: None,
        discards,
        limits: Limits {
            inputs: [
                0,
                limits.max_tessellation_control_per_vertex_input_components,
                limits.max_tessellation_evaluation_input_components,
                limits.max_geometry_input_components,
                limits.max_fragment_input_components,
            ],
            outputs: [
                limits.max_vertex_output_components,
                limits.max_tessellation_control_per_vertex_output_components,
                limits.max_tessellation_evaluation_output_components,
                limits.max_geometry_output_components,
                0,
            ],
            geometry_vertices: limits.max_geometry_output_vertices,
            geometry_components: limits.max_geometry_total_output_components,
            geometry_invocations: limits.max_geometry_shader_invocations,
            geometry_point_size: adapting.geometry_point_size,
        },
    }
}

/// Rewrites in the cheapest way that serves: by the plan's route, by the general one, or through
/// the ring.
fn rewrite(
    gpu: &Arc<Gpu>,
    ring: &Ring,
    id: u64,
    sources: &[(meshemu_rewrite::Stage, Source)],
    mut plan: Plan,
) -> VkResult<Result<Adapted, Error>> {
    // A driver may share a vertex shader's work among views, in ways that no trial has covered.
    let has_views = |source: &Source| {
        scan(source.words).is_ok_and(|scan| scan.capabilities.contains(&(MultiView as u32)))
    };
    if ring.is_preferred && !sources.iter().any(|(_, source)| has_views(source)) {
        plan.ring = Some(ring.get(gpu)?);
    }
    let mut outcome = classic::adapt(sources, &plan);
    let assembly = plan.barycentrics.as_mut().filter(|assembly| assembly.route != Route::General);
    if let (Err(why), Some(assembly)) = (&outcome, assembly) {
        tracing::debug!("the pipeline {id:016x} takes the general route: {why}");
        assembly.route = Route::General;
        outcome = classic::adapt(sources, &plan);
    }
    // The ring is allocated only once it is known to help.
    let with_ring = |ring| classic::adapt(sources, &Plan { ring: Some(ring), ..plan.clone() });
    let stand_in = barycentric::Ring { address: 0, capacity: Ring::capacity(gpu) };
    match outcome {
        Err(why) if gpu.enabled.classic.has_ring && plan.ring.is_none() => {
            match with_ring(stand_in) {
                Ok(_) => {
                    tracing::info!("the pipeline {id:016x} passes values through memory: {why}");
                    if !gpu.physical.quirks.draws_immediately {
                        tracing::warn!(
                            "the pipeline {id:016x} keeps its vertices' values in a ring of {} MiB; on \
                         this GPU, a pass that writes more than that may draw wrong ones",
                            stand_in.capacity >> 20
                        );
                    }
                    Ok(with_ring(ring.get(gpu)?))
                }
                failure => Ok(failure),
            }
        }
        outcome => Ok(outcome),
    }
}

pub fn adapt(
    gpu: &Arc<Gpu>,
    ring: &Ring,
    stages: &Stages,
    assembly: Assembly,
    discards: bool,
) -> VkResult<Rewritten> {
    let mut hasher = Xxh3Default::new();
    assembly.hash(&mut hasher);
    let mut inputs = Vec::new();
    for (kind, stage) in
        STAGES.into_iter().zip(stages).filter_map(|(kind, stage)| Some((kind, (*stage)?)))
    {
        let (words, entry) = (stage.code()?.classic()?, stage.entry.to_string_lossy());
        (words, &entry, &stage.constants.data).hash(&mut hasher);
        inputs.push((kind, words, entry, stage.constants.values()));
    }
    let id = hasher.finish();
    let sources = inputs
        .iter()
        .map(|(kind, words, entry, constants)| (*kind, Source { words, entry, constants }));
    let sources: Vec<_> = sources.collect();
    let outcome = rewrite(gpu, ring, id, &sources, plan(gpu, assembly, discards))?;

    let dump = Dump::new(gpu.settings.dump.as_deref(), id);
    let file = |kind: &meshemu_rewrite::Stage| format!("{kind}.spv").replace(' ', "-");
    sources
        .iter()
        .for_each(|(kind, source)| dump.module(&format!("original.{}", file(kind)), source.words));
    let mut rewritten = Rewritten { id, words: Default::default() };
    let adapted =
        outcome.inspect_err(|error| dump.failure(error)).map_err(|error| refuse(id, &error))?;
    for (kind, words) in report(id, adapted).shaders {
        dump.module(&file(&kind), &words);
        if let Some(place) = STAGES.iter().position(|&stage| stage == kind) {
            rewritten.words[place] = Some(words);
        }
    }
    Ok(rewritten)
}

/// Repairs the shaders that were generated for a mesh pipeline, whose own fragment shader is `fragment`.
pub fn repair_mesh(
    gpu: &Gpu,
    id: u64,
    mut program: Program,
    fragment: Option<Source>,
    discards: bool,
) -> Result<Program, Error> {
    use meshemu_rewrite::Stage::{Fragment, Vertex};
    let plan = plan(gpu, Assembly::default(), discards);
    let declares = |words: &[u32]| {
        plan.strip.any() && scan(words).is_ok_and(|scan| plan.strip.declared_by(&scan))
    };
    if declares(&program.mesh) {
        program.mesh = repair::strip(&program.mesh, plan.strip)?;
    }
    let generated = |words| Source { words, entry: "main", constants: &[] };
    let fragment =
        program.fragment.as_deref().map(generated).or(fragment).map(|source| (Fragment, source));
    let stages: Vec<_> =
        [(Vertex, generated(&program.vertex))].into_iter().chain(fragment).collect();
    if stages.iter().any(|(_, source)| declares(source.words)) {
        for (stage, words) in report(id, classic::adapt(&stages, &plan)?).shaders {
            match stage {
                Vertex => program.vertex = words,
                _ => program.fragment = Some(words),
            }
        }
    }
    Ok(program)
}

pub fn refuse(id: u64, error: &Error) -> vk::Result {
    unknown(format_args!("cannot rewrite the pipeline {id:016x}: {error}"))
}

fn report(id: u64, adapted: Adapted) -> Adapted {
    adapted.notes.iter().for_each(|note| tracing::warn!("in the pipeline {id:016x}, {note}"));
    adapted.skipped.iter().for_each(|why| tracing::info!("in the pipeline {id:016x}, {why}"));
    let stages: Vec<_> = adapted.shaders.iter().map(|shader| shader.0).collect();
    tracing::debug!("in the pipeline {id:016x}, rewrote {stages:?}");
    adapted
}
