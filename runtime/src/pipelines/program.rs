//! A linked task, mesh and fragment shader.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use ash::vk;
use meshemu_planner::PrimitiveState;
use meshemu_rewrite::Interface;
use parking_lot::Mutex;

use super::dynamic_offsets::DynamicOffsets;
use super::layout::ComputeLayout;
use super::raster::Raster;
use crate::gpu::Owned;

/// All that a mesh draw runs.
pub struct Program {
    /// Names the program in logs, dumps and debuggers.
    pub id: u64,
    /// Equal for programs whose mesh shaders have the same SPIR-V.
    pub mesh_hash: u64,
    /// What the application calls it.
    pub name: Mutex<Option<String>>,
    pub interface: Interface,
    pub properties: meshemu_planner::Program,
    pub(super) raster: Raster,
    /// The compute stages' layout. With descriptor heaps there is none.
    pub layout: Option<Arc<ComputeLayout>>,
    pub dynamic_offsets: DynamicOffsets,
    pub task: Option<Owned<vk::Pipeline>>,
    pub mesh: Owned<vk::Pipeline>,
    /// The mesh stage with culling, if it can have that.
    pub culling: Option<Owned<vk::Pipeline>>,
    pub graphics: Graphics,
    /// The log has said why a draw's state rules culling out.
    pub(super) has_explained: AtomicBool,
}

pub enum Graphics {
    /// The application's handle, linked from these libraries of the layer's, if from any.
    Pipeline { _libraries: Vec<Owned<vk::Pipeline>> },
    /// A vertex and a fragment shader, and those of them that the layer made.
    Objects { shaders: [vk::ShaderEXT; 2], _own: Vec<Owned<vk::ShaderEXT>> },
}

impl Program {
    /// For a draw with this `dynamic` state.
    pub fn primitive_state(&self, dynamic: Raster) -> PrimitiveState {
        let (raster, mesh) = (self.raster.or(dynamic), &self.interface.mesh);
        let mut state =
            PrimitiveState { assembly: raster.private_corners(mesh), ..Default::default() };
        let Some(viewport) = raster.viewport.filter(|_| mesh.culls) else { return state };
        if let Some(why) = raster.obstacle() {
            if !self.has_explained.swap(true, Relaxed) {
                tracing::info!("some draws of {self} are not culled: {why}");
            }
            return state;
        }
        let (x, y) = (viewport.width / 2.0, viewport.height / 2.0);
        state.viewport = [x, y, viewport.x + x, viewport.y + y];
        state.cull = raster.cull_tests();
        state
    }

    /// The name goes to its compute pipelines too, and into its draws' labels.
    pub fn rename(&self, name: Option<String>) {
        *self.name.lock() = name;
        let stages = [
            ("task", self.task.as_ref()),
            ("mesh", Some(&self.mesh)),
            ("culling mesh", self.culling.as_ref()),
        ];
        for (stage, pipeline) in stages {
            if let Some(pipeline) = pipeline {
                // SAFETY: the pipeline is this program's own.
                unsafe {
                    pipeline.gpu().name(pipeline.handle(), format_args!("{stage} stage of {self}"))
                };
            }
        }
    }
}

/// The application's name for the pipeline, if it gave one, and the id that logs and dumps use.
impl Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &*self.name.lock() {
            Some(name) => write!(out, "pipeline {name:?} ({:016x})", self.id),
            None => write!(out, "pipeline {:016x}", self.id),
        }
    }
}
