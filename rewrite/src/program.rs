//! What goes into a link and what comes out of it.

use serde::Serialize;

use crate::bindings::{Binding, DynamicBuffers};
use crate::heaps::{Heaps, Placement};

/// One stage of the application's pipeline.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub words: &'a [u32],
    pub entry: &'a str,
    pub constants: &'a [Constant],
}

/// The value of a specialisation constant, zero-extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constant {
    pub id: u32,
    pub bits: u64,
}

/// The device and the pipeline state that the generated shaders must fit.
#[derive(Clone, Debug)]
pub struct Options {
    /// The subpass's view mask; 0 without multiview.
    pub view_mask: u32,
    /// `maxComputeWorkGroupSize`.
    pub max_workgroup_size: [u32; 3],
    /// `maxPushConstantsSize`.
    pub max_push_bytes: u32,
    /// The lesser of `maxVertexOutputComponents` and `maxFragmentInputComponents`.
    pub max_varying_components: u32,
    pub layer_outputs: LayerOutputs,
    /// `subPixelPrecisionBits`.
    pub subpixel_bits: u32,
    /// Compute shaders have ballots.
    pub subgroup_operations: bool,
    /// The usual `subgroupSize`. Only speed depends on it.
    pub subgroup_size: u32,
    /// `storageBuffer16BitAccess` and `shaderInt16` are enabled.
    pub short_stores: bool,
    /// `maxComputeSharedMemorySize`.
    pub max_shared_bytes: u32,
    /// The driver draws clipped primitives into the view of the last unclipped ones, as lavapipe 22.3 does.
    pub clipping_loses_views: bool,
    /// Triangles may be rasterised as points, so `PointSize` matters for them too.
    pub point_mode: bool,
    /// The corner that provokes in every triangle, if that is known and triangles are filled.
    pub provoking_corner: Option<u32>,
    /// Bit n: the nth `shader…ArrayNonUniformIndexing` feature is enabled, in the order in which
    /// `VkPhysicalDeviceDescriptorIndexingFeatures` has them.
    pub non_uniform_arrays: u32,
    /// Compute vertices in the vertex shader where that is proven safe.
    pub move_vertex_work: bool,
    /// Generate the tests of [`crate::abi::Window::cull`], where they can apply.
    pub cull: bool,
    /// Emulate barycentrics. The fragment shader may then read the arena.
    pub barycentrics: bool,
    /// The pipeline has descriptor heaps in place of a layout.
    pub heaps: Option<Heaps>,
    /// The buffers that the compute shaders may read by address.
    pub dynamic_buffers: DynamicBuffers,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            view_mask: 0,
            max_workgroup_size: [1024, 1024, 64],
            max_push_bytes: 256,
            max_varying_components: 128,
            layer_outputs: LayerOutputs::Extension,
            subpixel_bits: 8,
            subgroup_operations: false,
            subgroup_size: 32,
            short_stores: false,
            max_shared_bytes: 32768,
            clipping_loses_views: false,
            point_mode: false,
            provoking_corner: None,
            non_uniform_arrays: 0,
            move_vertex_work: true,
            cull: false,
            barycentrics: false,
            heaps: None,
            dynamic_buffers: DynamicBuffers::default(),
        }
    }
}

/// What lets a vertex shader write `Layer` and `ViewportIndex`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LayerOutputs {
    /// `VK_EXT_shader_viewport_index_layer`.
    #[default]
    Extension,
    /// Vulkan 1.2's `shaderOutputLayer` and `shaderOutputViewportIndex`.
    Core { layer: bool, viewport_index: bool },
}

impl LayerOutputs {
    pub const NONE: Self = Self::Core { layer: false, viewport_index: false };

    pub fn writable(self) -> WritableOutputs {
        match self {
            Self::Extension => WritableOutputs { layer: true, viewport_index: true },
            Self::Core { layer, viewport_index } => WritableOutputs { layer, viewport_index },
        }
    }
}

/// Which of `Layer` and `ViewportIndex` a vertex shader can write.
#[derive(Clone, Copy, Debug)]
pub struct WritableOutputs {
    pub layer: bool,
    pub viewport_index: bool,
}

/// A linked mesh pipeline. Every module is fully specialised, and its entry point is `main`.
#[derive(Clone, Debug)]
pub struct Program {
    pub task: Option<Vec<u32>>,
    pub mesh: Vec<u32>,
    /// If `mesh` culls, the same without culling.
    pub unculled_mesh: Option<Vec<u32>>,
    /// The generated vertex shader, which has no vertex input and no push constants.
    pub vertex: Vec<u32>,
    /// `None` if there is no fragment stage, or the application's serves as it is.
    pub fragment: Option<Vec<u32>>,
    /// With heaps, where each binding of the task, mesh and vertex shaders lies.
    pub placements: Vec<Placement>,
    pub interface: Interface,
}

/// What the runtime must know to run a [`Program`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct Interface {
    pub task: Option<TaskInterface>,
    pub mesh: MeshInterface,
    /// How many bytes of the draw record the generated shaders may read.
    pub record_bytes: u32,
    /// The fragment shader reads push constants.
    pub fragment_reads_push: bool,
    /// One bit for each of their words that it may read. The last stands for all later words too.
    #[serde(skip)]
    pub fragment_push_words: u128,
    /// The task or mesh shader accesses an image.
    pub uses_images: bool,
    /// The buffers that the compute shaders read by address, in the order of their sets and numbers.
    #[serde(skip)]
    pub dynamic_buffers: DynamicBuffers,
    /// The bindings that the compute shaders use through descriptors.
    #[serde(skip)]
    pub descriptors: Vec<Binding>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct TaskInterface {
    pub invocations: u32,
    /// Bit n: the compute shader statically uses descriptor set n.
    pub sets: u32,
    /// A multiple of [`crate::abi::DATA_ALIGN`]; may be 0.
    pub payload_bytes: u32,
    /// The arena that a task group may need: its payload and its span.
    pub group_bytes: u32,
    /// No task group emits more mesh groups than this.
    pub emit_bound: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct MeshInterface {
    pub invocations: u32,
    /// Bit n: the compute shader statically uses descriptor set n.
    pub sets: u32,
    pub topology: Topology,
    pub max_vertices: u32,
    pub max_primitives: u32,
    /// For all views together, in a chunk that does not cull and in one that does. Either may be 0.
    pub slot_bytes: u32,
    pub culling_slot_bytes: u32,
    /// The most groups that the indices of one chunk can name, or 1 if the fragments of different draws
    /// must not share one.
    pub max_chunk_groups: u32,
    /// One group may run a loop, of the application's or of the layer's.
    pub may_loop: bool,
    /// The bytes of a slot that each vertex and each primitive writes, for reports.
    pub vertex_bytes: u32,
    pub primitive_bytes: u32,
    /// The dispatch's z: the number of views if the shader runs once a view, or else 1.
    pub views: u32,
    pub private_corners: PrivateCorners,
    /// The vertex shader computes some or all of a vertex's outputs.
    pub vertex_work_moved: bool,
    /// Why the first of the others stays, although [`Options::move_vertex_work`] is set.
    pub vertex_work_stays: Option<&'static str>,
    /// With [`Options::move_vertex_work`], the per-vertex outputs that something reads.
    pub vertex_outputs: Vec<VertexOutput>,
    /// The slot records each vertex's writer. Dump files show the field by this name.
    pub records_owners: bool,
    /// A draw should start with an extra instance that draws nothing, but tells a driver with
    /// [`Options::clipping_loses_views`] which view is being drawn.
    pub leading_instance: bool,
    /// The compute shader heeds [`crate::abi::Window::cull`].
    pub culls: bool,
    /// Why it does not, although [`Options::cull`] is set.
    pub no_culling: Option<NoCulling>,
}

/// Why a mesh shader's triangles cannot be culled in compute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoCulling {
    #[error("it draws no triangles")]
    NoTriangles,
    #[error("it writes no position")]
    NoPosition,
    #[error("it runs once for each view")]
    PerView,
    #[error("it writes ViewportIndex")]
    ViewportIndex,
    #[error("the device's compute shaders lack subgroup ballots")]
    NoBallots,
    #[error("it leaves no room in shared memory for its positions")]
    SharedMemory,
}

impl Serialize for NoCulling {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct VertexOutput {
    /// Its built-in, or its first location.
    pub name: String,
    /// Why the compute shader computes it, if the vertex shader does not.
    pub stays: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topology {
    Points,
    Lines,
    #[default]
    Triangles,
}

impl Topology {
    pub fn corners(self) -> u32 {
        match self {
            Self::Points => 1,
            Self::Lines => 2,
            Self::Triangles => 3,
        }
    }
}

/// The corners that need indices of their own. Barycentrics rely on there being no others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PrivateCorners {
    #[default]
    None,
    Provoking,
    All,
}
