//! A small Vulkan library for applications that use the built layer through the real loader, and the
//! runner that gives each test a process on each driver. `docs/contributing.md` shows its use.
//!
//! Every function here panics on an error that its caller did not ask to see.

mod canvas;
mod commands;
mod descriptors;
mod environment;
pub mod generated;
mod gpu;
mod memory;
mod objects;
mod pipeline;
mod pixels;
mod report;
mod runner;
mod scenes;
mod shader;

pub use ash::{self, vk};
pub use inventory;

pub use canvas::{Canvas, CanvasOptions};
pub use commands::Commands;
pub use descriptors::{Bind, Set};
pub use environment::{
    Environment, On, built, capture_layer, cli_path, layer_path, old_mesa, on_gpu, set_env, tools,
};
pub use gpu::{Gpu, GpuBuilder, Queue, entry};
pub use memory::{Buffer, Image};
pub use pipeline::{Pipeline, PipelineBuilder};
pub use pixels::{BLACK, BLUE, CLEAR, GREEN, Pixels, RED, Rgba, WHITE};
pub use report::{Stats, layer_log};
pub use runner::{Case, apart, main, scratch, seeds, target, time_limit, validation_messages};
pub use shader::{COLOR_FRAGMENT, Shader, cell_mesh};
