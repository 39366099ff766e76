//! Skips the draws whose pipeline or shaders the layer has refused, so that the rest of the frame
//! is still drawn.
//!
//! A refusal shows in one of two ways. The application may bind the null handle that a failed creation
//! left it, as Zink does. Or shaders may only fail when they first meet in a draw, which logs the
//! cause. That combination is then remembered, so it is neither rewritten nor logged again:
//!
//! ```text
//! bind mesh shader A, fragment shader B
//! draw    rewriting A with B fails: logged, remembered and skipped
//! draw    skipped, here and in every later command buffer
//! bind fragment shader C
//! draw    drawn
//! ```

use std::any::Any;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use ash::vk::{self, Handle, ShaderStageFlags as Stages};
use meshemu_api::{Class, Command, array};
use parking_lot::Mutex;

use crate::gpu::stages::MESH_SHADERS;
use crate::objects::Objects;

/// The stage bits up to the mesh shader's.
const STAGE_BITS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DrawKind {
    Classic,
    Mesh,
    /// Device-generated ones, which can fail where other draws with the same shaders do not.
    GeneratedMesh,
}

impl DrawKind {
    /// `None` for a command that rasterises nothing.
    #[inline]
    pub unsafe fn of(command: &Command) -> Option<Self> {
        match *command {
            _ if !command.draws() => None,
            Command::BeginTransformFeedbackEXT { .. }
            | Command::BeginTransformFeedback2EXT { .. } => None,
            Command::ExecuteGeneratedCommandsEXT { p_generated_commands_info: info, .. } => {
                match unsafe { (*info).shader_stages } {
                    stages if stages.intersects(MESH_SHADERS) => Some(Self::GeneratedMesh),
                    stages => stages.intersects(Stages::ALL_GRAPHICS).then_some(Self::Classic),
                }
            }
            _ if unsafe { command.class() } == Class::Draw => Some(Self::Classic),
            _ => Some(Self::Mesh),
        }
    }
}

/// What a command buffer has bound, as far as it decides whether the layer can carry a draw out.
#[derive(Default)]
pub struct BoundShaders {
    /// `None` unless a pipeline was bound after the last shader object.
    pipeline: Option<vk::Pipeline>,
    /// By the number of their stage's bit.
    shaders: [vk::ShaderEXT; STAGE_BITS],
    topology: vk::PrimitiveTopology,
    provoking_vertex: vk::ProvokingVertexModeEXT,
}

impl BoundShaders {
    /// Follows a command. Says whether the driver may have it.
    #[inline]
    pub unsafe fn note(&mut self, command: &Command) -> bool {
        match *command {
            Command::BindPipeline {
                pipeline_bind_point: vk::PipelineBindPoint::GRAPHICS,
                pipeline,
            } => {
                (self.pipeline, self.shaders) = (Some(pipeline), Default::default());
                return !pipeline.is_null();
            }
            Command::BindShadersEXT { stage_count, p_stages, p_shaders } => {
                let shaders = unsafe { array(p_shaders, stage_count) };
                for (index, &stage) in unsafe { array(p_stages, stage_count) }.iter().enumerate() {
                    if (Stages::ALL_GRAPHICS | MESH_SHADERS).intersects(stage) {
                        self.pipeline = None;
                        self.shaders[stage.as_raw().trailing_zeros() as usize] =
                            shaders.get(index).copied().unwrap_or_default();
                    }
                }
            }
            Command::SetPrimitiveTopology { primitive_topology } => {
                self.topology = primitive_topology
            }
            Command::SetProvokingVertexModeEXT { provoking_vertex_mode } => {
                self.provoking_vertex = provoking_vertex_mode
            }
            _ => {}
        }
        true
    }

    /// Whether the fragment shader object would read a wrong `PrimitiveId` in a classic draw.
    fn lacks_primitive_id(&self, objects: &Objects) -> bool {
        let fragment = self.shaders[Stages::FRAGMENT.as_raw().trailing_zeros() as usize];
        objects.compiler.gpu.enabled.lacks_geometry()
            && !fragment.is_null()
            && objects.shaders.get(fragment).is_some_and(|shader| shader.lacks_primitive_id)
    }

    fn combination(&self, objects: &Objects, kind: DrawKind, view_mask: u32) -> Combination {
        fn weak(object: Arc<impl Any + Send + Sync>) -> Weak<dyn Any + Send + Sync> {
            Arc::downgrade(&(object as Arc<dyn Any + Send + Sync>))
        }
        let pipeline = self.pipeline.unwrap_or_default();
        let program = objects.pipelines.programs.get(pipeline).map(weak);
        let variants = objects.pipelines.variants.get(pipeline).map(weak);
        let shaders = self.shaders.iter().filter_map(|&shader| objects.shaders.get(shader));
        Combination {
            objects: program.into_iter().chain(variants).chain(shaders.map(weak)).collect(),
            state: match kind {
                DrawKind::Classic => DrawState::Classic(self.topology, self.provoking_vertex),
                DrawKind::Mesh | DrawKind::GeneratedMesh => DrawState::Mesh { kind, view_mask },
            },
        }
    }
}

/// What shaders are rewritten for, beside each other.
#[derive(PartialEq)]
enum DrawState {
    Classic(vk::PrimitiveTopology, vk::ProvokingVertexModeEXT),
    Mesh { kind: DrawKind, view_mask: u32 },
}

struct Combination {
    /// What the layer keeps of the pipeline or the shaders. Unlike a handle, an address cannot come
    /// to mean another object while this holds it.
    objects: Vec<Weak<dyn Any + Send + Sync>>,
    state: DrawState,
}

impl Combination {
    fn is(&self, other: &Self) -> bool {
        self.state == other.state
            && self.objects.len() == other.objects.len()
            && self.objects.iter().zip(&other.objects).all(|(own, other)| own.ptr_eq(other))
    }
}

/// What has been refused on a device.
#[derive(Default)]
pub struct Refusals {
    combinations: Mutex<Vec<Combination>>,
    /// Spares the lock on a device that has refused none.
    has_combinations: AtomicBool,
    has_logged_null: AtomicBool,
}

impl Refusals {
    #[inline]
    pub fn skips(
        &self,
        objects: &Objects,
        bound: &BoundShaders,
        kind: DrawKind,
        view_mask: u32,
    ) -> bool {
        if bound.pipeline.is_some_and(Handle::is_null) {
            if !self.has_logged_null.swap(true, Relaxed) {
                tracing::error!("skipping draws whose pipeline is null, as a refused one is");
            }
            return true;
        }
        let is_known = self.has_combinations.load(Relaxed) && {
            let drawn = bound.combination(objects, kind, view_mask);
            self.combinations.lock().iter().any(|refused| refused.is(&drawn))
        };
        if !is_known && kind == DrawKind::Classic && bound.lacks_primitive_id(objects) {
            tracing::error!(
                "a classic draw's fragment shader cannot read PrimitiveId: the driver lacks \
                 geometryShader"
            );
            self.add(objects, bound, kind, view_mask);
            return true;
        }
        is_known
    }

    /// Takes note of a draw that has failed, and whose cause has been logged.
    #[cold]
    pub fn add(&self, objects: &Objects, bound: &BoundShaders, kind: DrawKind, view_mask: u32) {
        tracing::error!("skipping draws with these shaders");
        let mut all = self.combinations.lock();
        all.retain(|refused| refused.objects.iter().all(|object| object.strong_count() > 0));
        all.push(bound.combination(objects, kind, view_mask));
        self.has_combinations.store(true, Relaxed);
    }
}

/// The same draw would fail again. Running out of memory or losing the device is no refusal.
pub fn is_refusal(error: vk::Result) -> bool {
    ![
        vk::Result::ERROR_OUT_OF_HOST_MEMORY,
        vk::Result::ERROR_OUT_OF_DEVICE_MEMORY,
        vk::Result::ERROR_DEVICE_LOST,
    ]
    .contains(&error)
}
