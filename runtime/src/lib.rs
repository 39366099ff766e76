//! Everything that meshemu does on a device. This crate knows no loader, and is internal to meshemu.
//!
//! Each of `submit`, `record`, `objects`, `pipelines` and `gpu` uses only those after it.
//!
//! # Safety
//!
//! An unsafe function that bears a Vulkan call's name takes that call's arguments, and relies on its
//! valid usage and external synchronisation. So do the unsafe functions that it calls. A block that
//! only passes this promise on gives no reason of its own.
#![allow(clippy::missing_safety_doc, clippy::too_many_arguments)]

mod device;
mod gpu;
mod objects;
mod pipelines;
mod record;
mod submit;

pub use device::Device;
pub use gpu::{
    Callbacks, Enabled, Gpu, Need, NoFloat16, SetLoaderData, Support, TrialMarks, Unserved,
    Verdict, Withheld, advertise, close_statistics, enable, panicked,
};
pub use pipelines::{ROUTE_FAILED, ROUTE_TAKEN, try_barycentrics, with_trial_device};
pub use record::{CommandBuffer, CommandBuffers};
pub use submit::{Surfaces, on_worker};
