//! Finds out which routes for barycentrics draw rightly on a new device.
//!
//! A pipeline is rewritten for the route, and draws known triangles. They must come with their
//! corners in order, every bit of their values, and the weights of ordinary varyings.
//!
//! | Trial         | On the device of | If it fails                                                       |
//! |---------------|------------------|-------------------------------------------------------------------|
//! | General route | The layer        | The extension is not offered                                      |
//! | General route | The application  | The device is not created, and later launches are offered nothing |
//! | A vendor's    | The application  | The log warns, and pipelines take the general route               |
//!
//! Which route each pipeline then takes is the rewriter's decision.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, PrimitiveTopology as Topology};
use meshemu_rewrite::classic::{
    self, Assembly, Plan, Primitive, Route, STAGES, StageCode, StageSource,
};
use meshemu_rewrite::{Source, Stage};

use super::trial::{self, Trial};
use super::vertex_order::VertexOrder;
use crate::gpu::{Gpu, Shader};
use crate::pipelines::concern::{EVALUATION, GEOMETRY, KINDS, RewriteReason, Stages};
use crate::pipelines::repairs;

/// How the log begins the line that names a device's best route.
pub const ROUTE_TAKEN: &str = "barycentrics in classic pipelines go by ";
/// What the log says of a route that has drawn wrongly.
pub const ROUTE_FAILED: &str = "fail their trial";
const TOPOLOGIES: [Topology; 3] =
    [Topology::TRIANGLE_LIST, Topology::TRIANGLE_STRIP, Topology::TRIANGLE_FAN];
/// The triangles among so many vertices are each looked for.
const LISTED_VERTICES: u32 = 6;
/// So many are searched for wrong fragments. They are several subgroups' worth, which NVIDIA's route
/// would get wrong if a primitive's vertices were ever shaded in different ones.
const DRAWN_VERTICES: u32 = 132;
/// The question that finds wrong fragments.
const ANY_WRONG: [u32; 3] = [0; 3];

#[derive(Default)]
pub struct Routes {
    order: VertexOrder,
    /// The vendor's route that has passed its trial, if any has.
    vendor: Option<Route>,
}

/// The state that may be dynamic, and on which rewritten shaders depend.
#[derive(Clone, Copy)]
pub struct PrimitiveState {
    pub topology: Topology,
    pub last_provokes: bool,
    /// The polygon mode is not certain to fill.
    pub outlines: bool,
}

#[derive(Debug, PartialEq, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Rewriting(#[from] meshemu_rewrite::Error),
    #[error("the driver answers {0:?}")]
    Driver(#[from] vk::Result),
    #[error("it compiles, but the driver cannot draw")]
    NotDrawn,
    #[error("the order of a geometry shader's vertices in a {0:?} cannot be told")]
    Unordered(Topology),
    #[error("a {0:?} has wrong weights or values")]
    Wrong(Topology),
    #[error("a {0:?} has no triangle with the corners {1:?}")]
    Missing(Topology, [u32; 3]),
}

impl Failure {
    /// The driver's error, if it is one that says nothing of how the driver draws.
    fn mishap(&self) -> Option<vk::Result> {
        use vk::Result as Error;
        let mishaps = [
            Error::ERROR_OUT_OF_HOST_MEMORY,
            Error::ERROR_OUT_OF_DEVICE_MEMORY,
            Error::ERROR_DEVICE_LOST,
        ];
        mishaps.into_iter().find(|&error| *self == Self::Driver(error))
    }
}

/// Tries the general route on a device of the layer's own, and marks the driver if that fails.
pub unsafe fn try_barycentrics(gpu: &Arc<Gpu>) {
    match unsafe { Routes::default().try_general(gpu) } {
        Ok(()) => tracing::debug!("barycentrics by {} pass their trial", Route::General),
        Err(why) if why == Failure::NotDrawn || why.mishap().is_some() => {
            tracing::info!("cannot try barycentrics out: {why}")
        }
        Err(why) => {
            tracing::warn!("barycentrics by {} {ROUTE_FAILED}: {why}", Route::General);
            gpu.enabled.classic.trial_marks.fail();
        }
    }
}

impl Routes {
    /// The device's graphics queue must still be the layer's alone.
    pub unsafe fn probe(gpu: &Arc<Gpu>) -> VkResult<Self> {
        let (adapting, mut routes) = (&gpu.enabled.classic, Self::default());
        if !adapting.barycentrics || adapting.trial_queues.is_none() {
            return Ok(routes);
        }
        match unsafe { routes.try_general(gpu) } {
            Ok(()) => adapting.trial_marks.pass(),
            // Such a driver only compiles, so it draws nothing wrong either.
            Err(Failure::NotDrawn) => {}
            Err(why) => return Err(withdraw(gpu, why)),
        }
        for &route in &adapting.vendor_routes {
            routes.vendor = Some(route);
            match unsafe { routes.try_out(gpu, &TOPOLOGIES, adapting.last_may_provoke) } {
                Ok(()) => break,
                Err(why @ Failure::NotDrawn) => tracing::info!("{route} is not proven: {why}"),
                Err(why) => tracing::warn!("barycentrics by {route} {ROUTE_FAILED}: {why}"),
            }
            routes.vendor = None;
        }
        tracing::info!("{ROUTE_TAKEN}{}", routes.vendor.unwrap_or(Route::General));
        Ok(routes)
    }

    /// What the rewriter must know of `state` for these `stages`. States for which the rewritten
    /// shaders would be the same give the same, so that they share a variant.
    pub fn assembly(
        &self,
        stages: &Stages,
        reason: RewriteReason,
        state: PrimitiveState,
    ) -> Assembly {
        let has_barycentrics = reason == RewriteReason::Barycentrics;
        let outlines = state.outlines;
        match (&stages[EVALUATION], &stages[GEOMETRY]) {
            (None, None) if has_barycentrics => self.after_vertex_shader(state),
            (None, None) if outlines => {
                Assembly { primitive: primitive(state.topology), outlines, ..Assembly::default() }
            }
            (_, geometry) => {
                let last_provokes = has_barycentrics && geometry.is_some() && state.last_provokes;
                Assembly { last_provokes, outlines, ..Assembly::default() }
            }
        }
    }

    fn after_vertex_shader(&self, state: PrimitiveState) -> Assembly {
        Assembly {
            primitive: primitive(state.topology),
            rotation: self.order.rotation(state.topology, state.last_provokes),
            // The general route keeps the corners' order, so it need not know which one provokes.
            last_provokes: state.last_provokes && self.vendor.is_some(),
            outlines: state.outlines,
        }
    }

    /// The device's repairs and routes, for a pipeline with this `assembly`.
    pub fn plan(&self, gpu: &Gpu, assembly: Assembly) -> Plan {
        let adapting = &gpu.enabled.classic;
        let routes = classic::Routes { vendor: self.vendor, memory: adapting.values_in_memory };
        Plan {
            barycentrics: adapting.barycentrics.then_some(routes),
            assembly,
            ..repairs::plan(gpu)
        }
    }

    unsafe fn try_general(&mut self, gpu: &Arc<Gpu>) -> Result<(), Failure> {
        let order = unsafe { VertexOrder::probe(gpu) }?.ok_or(Failure::NotDrawn)?;
        self.order = order.map_err(Failure::Unordered)?;
        // The other states differ only in the corners' order, which has just been found.
        unsafe { self.try_out(gpu, &TOPOLOGIES[..1], false) }
    }

    /// Tries the best route with each of `topologies`, and with the last vertex provoking too if
    /// `both_modes`.
    unsafe fn try_out(
        &self,
        gpu: &Arc<Gpu>,
        topologies: &[Topology],
        both_modes: bool,
    ) -> Result<(), Failure> {
        let mut trials = Vec::new();
        for &topology in topologies {
            for last_provokes in [false].into_iter().chain(both_modes.then_some(true)) {
                let state = PrimitiveState { topology, last_provokes, outlines: false };
                trials.push(self.trial(gpu, state)?);
            }
        }
        let answers = unsafe { trial::run(gpu, &trials) }?.ok_or(Failure::NotDrawn)?;
        trials.iter().zip(answers).try_for_each(|(trial, answers)| judge(trial, &answers))
    }

    fn trial(&self, gpu: &Gpu, state: PrimitiveState) -> Result<Trial, Failure> {
        let (vertex, fragment) = (Shader::Corners.words(), Shader::Weights.words());
        let sources =
            [(Stage::Vertex, &vertex), (Stage::Fragment, &fragment)].map(|(stage, words)| {
                StageSource { stage, source: Source { words, entry: "main", constants: &[] } }
            });
        let plan = self.plan(gpu, self.after_vertex_shader(state));
        let mut rewritten = classic::adapt(&sources, &plan)?.shaders;
        if rewritten.iter().all(|shader| shader.stage != Stage::Vertex) {
            rewritten.push(StageCode { stage: Stage::Vertex, words: vertex });
        }
        let stages = KINDS.into_iter().zip(STAGES).filter_map(|(kind, stage)| {
            let StageCode { words, .. } = rewritten.iter().find(|shader| shader.stage == stage)?;
            Some(trial::Stage { kind, words: words.clone() })
        });
        let PrimitiveState { topology, last_provokes, .. } = state;
        Ok(Trial {
            topology,
            last_provokes,
            vertices: DRAWN_VERTICES,
            stages: stages.collect(),
            questions: [vec![ANY_WRONG], triangles(topology, last_provokes)].concat(),
        })
    }
}

/// Logs that the general route has failed, and gives the error for `vkCreateDevice`.
fn withdraw(gpu: &Gpu, why: Failure) -> vk::Result {
    if let Some(error) = why.mishap() {
        tracing::error!("cannot try barycentrics out: {why}");
        return error;
    }
    let advice = match gpu.enabled.classic.trial_marks.fail() {
        true => "Start the program again: they will not be offered",
        false => "Set MESHEMU_BARYCENTRICS=off",
    };
    tracing::error!("barycentrics by {} {ROUTE_FAILED}: {why}. {advice}", Route::General);
    vk::Result::ERROR_FEATURE_NOT_PRESENT
}

fn primitive(topology: Topology) -> Primitive {
    match topology {
        Topology::POINT_LIST => Primitive::Point,
        Topology::LINE_LIST | Topology::LINE_STRIP => Primitive::Line,
        Topology::LINE_LIST_WITH_ADJACENCY | Topology::LINE_STRIP_WITH_ADJACENCY => {
            Primitive::LineWithAdjacency
        }
        Topology::TRIANGLE_LIST_WITH_ADJACENCY | Topology::TRIANGLE_STRIP_WITH_ADJACENCY => {
            Primitive::TriangleWithAdjacency
        }
        _ => Primitive::Triangle,
    }
}

/// The corners of each of the first triangles, in the specification's order.
fn triangles(topology: Topology, last_provokes: bool) -> Vec<[u32; 3]> {
    let corners = |i: u32| match (topology, last_provokes) {
        (Topology::TRIANGLE_LIST, _) => [3 * i, 3 * i + 1, 3 * i + 2],
        (Topology::TRIANGLE_FAN, false) => [i + 1, i + 2, 0],
        (Topology::TRIANGLE_FAN, true) => [0, i + 1, i + 2],
        (_, false) => [i, i + 1 + i % 2, i + 2 - i % 2],
        (_, true) => [i + i % 2, i + 1 - i % 2, i + 2],
    };
    (0..).map(corners).take_while(|corners| corners.iter().all(|&n| n < LISTED_VERTICES)).collect()
}

fn judge(trial: &Trial, answers: &[bool]) -> Result<(), Failure> {
    trial.questions.iter().zip(answers).try_for_each(|answer| match answer {
        (&ANY_WRONG, true) => Err(Failure::Wrong(trial.topology)),
        (&ANY_WRONG, false) | (_, true) => Ok(()),
        (&corners, false) => Err(Failure::Missing(trial.topology, corners)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_fragment_or_missing_triangle_fails_a_trial() {
        let topology = Topology::TRIANGLE_STRIP;
        let questions = [vec![ANY_WRONG], triangles(topology, true)].concat();
        let trial = Trial {
            topology,
            last_provokes: true,
            vertices: DRAWN_VERTICES,
            stages: vec![],
            questions,
        };
        assert_eq!(judge(&trial, &[false, true, true, true, true]), Ok(()));
        assert_eq!(judge(&trial, &[true; 5]), Err(Failure::Wrong(topology)));
        let missing = Err(Failure::Missing(topology, [2, 1, 3]));
        assert_eq!(judge(&trial, &[false, true, false, true, true]), missing);
    }
}
