//! Rewrites a mesh pipeline: its task and mesh shaders become compute shaders, and a generated vertex
//! shader draws what they wrote. [`link`] is the way in.
//!
//! | The application's | Becomes | In |
//! |---|---|---|
//! | Task shader | A compute shader that writes payloads, and lists the grids that it emits | [`task`] |
//! | Mesh shader | A compute shader that writes each group's [`slot`], and its chunk's indices and draw | [`compute`] |
//! | | A vertex shader, which finds the slot by its index and passes the outputs on | [`vertex`], [`corner`] |
//! | Fragment shader | The same, with flat inputs for the per-primitive ones | [`passes::fragment`] |
//!
//! [`vertex_work`] moves what it can of the mesh shader's code to the vertex shader.

mod barycentric;
mod compute;
mod corner;
mod decisions;
mod lavapipe;
mod link;
mod loops;
mod passes;
mod slot;
mod task;
mod vertex;
mod vertex_work;

pub use link::{LinkedTask, link, link_task};
pub use passes::without_mesh::{needs_geometry, without_mesh, without_mesh_or_geometry};
