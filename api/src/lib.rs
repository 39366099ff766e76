//! Vulkan's C API as data: commands, deep copies, chains and the next layer's functions. Most of it
//! is generated from `vk.xml`. This crate is internal to meshemu.
//!
//! # Safety
//!
//! An unsafe function here takes pointers that are valid as Vulkan's valid usage has them. A block
//! that only passes this promise on gives no reason of its own.
#![allow(clippy::missing_safety_doc, clippy::too_many_arguments)]

mod aliases;
mod arrays;
mod chain;
mod class;
pub mod copy;
mod detached;
mod functions;
mod irregular;
mod members;

#[rustfmt::skip]
#[allow(unused_parens, unused_unsafe, unused_variables, clippy::all)]
mod generated {
    pub mod commands;
    pub mod detach;
    pub mod next;
    pub mod registry;
    pub mod types;
}

pub use aliases::with_aliases;
pub use arrays::{array, array_mut, bit_range, bits, enumerate};
pub use chain::Chain;
pub use class::{Class, Group};
pub use detached::Detached;
pub use generated::commands::Command;
pub use generated::detach::chain as detach_chain;
pub use generated::next::Next;
pub use generated::{registry, types};
pub use irregular::{Descriptors, detach_command};
pub use members::{find, members, output};
