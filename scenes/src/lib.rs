//! The scenes that `meshemu bench` and `scripts/bench` draw and time. This crate is internal to
//! meshemu, and is an ordinary Vulkan program: it knows nothing of the layer.
//!
//! A [`Field`] is the geometry, and a [`World`] is a field on one device. It prepares a [`Scene`]
//! as a [`Frame`], with mesh shaders or as classic indexed draws of the same triangles.

mod canvas;
mod descriptors;
mod error;
mod field;
mod frame;
mod gpu;
pub mod model;
mod objects;
mod picture;
mod pipelines;
mod recorder;
mod scene;
mod shaders;
mod timing;
mod world;

pub use error::{Error, Result};
pub use field::Field;
pub use frame::Frame;
pub use gpu::{Enabled, Gpu};
pub use picture::{Difference, Picture};
pub use pipelines::compile;
pub use scene::{Barriers, Between, Kind, SCENES, SETS, Scene, Shape, Style};
pub use shaders::Fragment;
pub use timing::{Time, Timers, geometric_mean, median};
pub use world::World;
