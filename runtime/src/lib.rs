//! Everything that meshemu does on a device. This crate knows no loader, and is internal to meshemu.
//!
//! A mesh draw passes through `capture`, `plan`, `emit` and `submit`, in that order.
//!
//! # Safety
//!
//! The methods of [`Device`] that bear a Vulkan call's name take that call's arguments, and rely on
//! its valid usage and external synchronisation. So do the unsafe functions that they call.
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, clippy::too_many_arguments)]

pub mod api;
mod capture;
mod classic;
mod device;
mod diagnostics;
mod emit;
mod enable;
mod gpu;
mod kernels;
mod memory;
mod objects;
mod plan;
mod submit;
mod support;

pub use device::Device;
pub use diagnostics::close_statistics;
pub use enable::{Enabled, Need};
pub use gpu::SetLoaderData;
pub use objects::command_buffer::CommandBuffer;
pub use support::{Support, Unserved, Verdict};
