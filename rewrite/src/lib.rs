//! SPIR-V in, SPIR-V out. This crate knows no device, and is internal to meshemu.
#![forbid(unsafe_code)]

pub mod abi;
mod program;

pub use program::*;
