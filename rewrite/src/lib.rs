//! SPIR-V in, SPIR-V out. This crate knows no device, and is internal to meshemu.
#![forbid(unsafe_code)]

pub mod abi;
mod error;
pub mod ir;
mod program;
mod scan;

pub use error::{Cause, Error};
pub use program::*;
pub use scan::{EntryPoint, Scan, Stage, scan};
