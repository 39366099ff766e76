//! Rewrites the stages of a classic pipeline together: repairs, and barycentrics.

pub(crate) mod blocks;
pub(crate) mod emits;
pub(crate) mod interface;

use crate::barycentric::{self, Assembly};
use crate::error::Result;
use crate::ir::Module;
use crate::repair::defer::{self, Outcome};
use crate::repair::{self, Distances};
use crate::{Cause, Error, Source, Stage};

/// The classic stages, in the order in which they run.
pub const STAGES: [Stage; 5] = [
    Stage::Vertex,
    Stage::TessellationControl,
    Stage::TessellationEvaluation,
    Stage::Geometry,
    Stage::Fragment,
];

/// What to do to a pipeline. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The distances that the driver must not see.
    pub strip: Distances,
    /// Give the stripped distances their effect in the fragment shader.
    pub emulate: bool,
    pub defer_emits: bool,
    /// Emulate barycentrics, for primitives that are assembled so.
    pub barycentrics: Option<Assembly>,
    /// Rasterisation is certain to be off, so the pipeline takes no fragment shader.
    pub discards: bool,
    pub limits: Limits,
}

/// The device's limits on what stages pass on.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most input components of each of [`STAGES`], for one vertex.
    pub inputs: [u32; 5],
    /// The most output components of each of [`STAGES`], for one vertex.
    pub outputs: [u32; 5],
    /// `maxGeometryOutputVertices`.
    pub geometry_vertices: u32,
    /// `maxGeometryTotalOutputComponents`.
    pub geometry_components: u32,
    /// `shaderTessellationAndGeometryPointSize` is enabled.
    pub geometry_point_size: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            inputs: [128; 5],
            outputs: [128; 5],
            geometry_vertices: 256,
            geometry_components: 1024,
            geometry_point_size: true,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Adapted {
    /// The stages that changed or are new. Each is specialised, and its entry point is `main`.
    pub shaders: Vec<(Stage, Vec<u32>)>,
    /// Where the result falls short of the plan, and why: for the log.
    pub notes: Vec<String>,
    /// Why a repair was not needed.
    pub skipped: Option<String>,
}

/// One stage, as the passes leave it to each other.
pub(crate) struct Shader {
    pub stage: Stage,
    /// The application's name for it.
    pub entry: String,
    pub module: Module,
    pub changed: bool,
}

impl Shader {
    pub fn generated(module: Module) -> Self {
        let stage = module.entries[0].stage();
        Self { stage, entry: "generated".into(), module, changed: true }
    }

    /// Runs a step whose errors are this shader's.
    pub fn edit<T>(&mut self, step: impl FnOnce(&mut Module) -> Result<T>) -> Result<T, Error> {
        self.changed = true;
        step(&mut self.module).map_err(|cause| self.blame(cause))
    }

    pub fn blame(&self, cause: Cause) -> Error {
        cause.within(self.stage, &self.entry)
    }
}

/// Carries out `plan` on one pipeline. Stages that are not among [`STAGES`] are ignored.
pub fn adapt(stages: &[(Stage, Source)], plan: &Plan) -> Result<Adapted, Error> {
    let everything = plan.strip.any() || plan.barycentrics.is_some();
    let concerned = |&stage: &Stage| everything || plan.defer_emits && stage == Stage::Geometry;
    let mut shaders = Vec::new();
    for stage in STAGES.into_iter().filter(concerned) {
        let Some(&(_, source)) = stages.iter().find(|given| given.0 == stage) else { continue };
        let module = Module::load(source, stage).map_err(|c| c.within(stage, source.entry))?;
        shaders.push(Shader { stage, entry: source.entry.into(), module, changed: false });
    }

    let (mut notes, mut skipped) = (Vec::new(), None);
    if let Some(assembly) = &plan.barycentrics {
        barycentric::classic::run(&mut shaders, assembly, &plan.limits)?;
    }
    if plan.strip.any() {
        repair::distances(&mut shaders, plan, &mut notes)?;
    }
    let geometry = shaders.iter_mut().find(|shader| shader.stage == Stage::Geometry);
    if let Some(shader) = geometry.filter(|_| plan.defer_emits) {
        let stay = |why: &dyn std::fmt::Display| {
            format!("the geometry shader's emits stay in place: {why}")
        };
        match defer::run(&mut shader.module).map_err(|cause| shader.blame(cause))? {
            Outcome::Deferred => shader.changed = true,
            Outcome::Needless(why) => skipped = Some(stay(&why)),
            Outcome::TooLarge(bytes) => notes.push(stay(&format_args!(
                "its snapshots would take {bytes} bytes, and the budget is {}",
                defer::BUDGET
            ))),
        }
    }

    let finish = |Shader { stage, entry, module, .. }| {
        module.finish().map(|words| (stage, words)).map_err(|cause| cause.within(stage, &entry))
    };
    let changed = shaders.into_iter().filter(|shader| shader.changed);
    Ok(Adapted { shaders: changed.map(finish).collect::<Result<_, _>>()?, notes, skipped })
}
