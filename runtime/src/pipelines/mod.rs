//! Turns the application's shaders into the driver's pipelines: mesh programs, and variants of
//! classic pipelines. It keeps no table of handles.

mod binary;
mod classic;
mod code;
mod combinations;
mod compiler;
mod concern;
mod description;
mod dump;
mod dynamic_offsets;
mod embedded;
pub mod info;
mod layout;
mod library;
mod link;
mod mappings;
mod mesh;
mod object_draws;
mod program;
mod raster;
mod repairs;
mod shader_object;
mod stage;
mod writes;

pub use classic::draws::{Draw, DrawNeeds, DrawSize, Refusal};
pub use classic::routes::{ROUTE_FAILED, ROUTE_TAKEN, try_barycentrics};
pub use classic::trial::with_trial_device;
pub use classic::variants::{
    ATTRIBUTE_FORMAT, ClassicPipeline, FixedState, Variants, VertexInputState, attribute_binding,
};
pub use code::{Code, gets_stand_in, needs_replacement, needs_widening, words_of};
pub use compiler::Compiler;
pub use concern::{GEOMETRY, KINDS, RewriteReason};
pub use description::{Known, Target, writes_of};
pub use dump::Dump;
pub use dynamic_offsets::DynamicDescriptor;
pub use layout::{
    ComputeLayout, DynamicBinding, Layout, SetLayout, SetShape, driver_push_ranges, is_dynamic,
};
pub use library::{Library, placeholder_library};
pub use mesh::{MeshPipeline, create_mesh};
pub use object_draws::{ClassicShaders, MeshShaders, shaders_for};
pub use program::{Graphics, Program};
pub use raster::Raster;
pub use shader_object::{ShaderInfo, ShaderObject};
pub use stage::{Stage, StageInfo, inline_words};
pub use writes::{WriteEnables, Writes};
