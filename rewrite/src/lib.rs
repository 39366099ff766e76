//! SPIR-V in, SPIR-V out. This crate knows no device, and is internal to meshemu.
#![forbid(unsafe_code)]

pub mod abi;
mod analysis;
pub mod barycentric;
mod built_in_outputs;
pub mod classic;
mod corner;
mod effects;
mod error;
pub mod heaps;
pub mod ir;
mod link;
mod memory;
mod mesh;
mod passes;
mod program;
pub mod repair;
mod scan;
mod slot;
mod stage;
mod stages;
mod task;
mod vertex;
mod vertex_work;

pub use effects::writes_memory;
pub use error::{Cause, Error};
pub use link::{link, link_task};
pub use passes::without_mesh::without_mesh;
pub use program::{
    Constant, Interface, LayerOutputs, MeshInterface, Options, PrivateCorners, Program, Source,
    TaskInterface, Topology, VertexOutput,
};
pub use scan::{EntryPoint, Scan, scan};
pub use stage::Stage;
