//! Vulkan's C API as data: commands, chains and the next layer's functions.

mod chain;
pub(crate) mod copy;
mod next;
pub(crate) mod stages;

#[rustfmt::skip]
#[allow(unused_parens, unused_variables, clippy::all)]
mod generated {
    use std::ffi::{CStr, c_void};
    use std::mem::transmute;

    use ash::vk;
    use bumpalo::Bump;

    use super::bit_range;
    use super::copy::{self, Detach};
    use super::next::{Function, Next};

    pub mod commands { use super::*; include!("generated/commands.rs"); }
    pub mod detach { use super::*; include!("generated/detach.rs"); }
    pub mod registry { use super::*; include!("generated/registry.rs"); }
    pub mod types { use super::*; include!("generated/types.rs"); }
    include!("generated/next.rs");
}

pub use chain::{Chain, find, members, output};
pub use generated::commands::Command;
pub(crate) use generated::registry;
pub use generated::types;
pub use next::{Next, with_aliases};

/// A C array, whose pointer may be null or garbage if it is empty.
pub unsafe fn array<'a, T>(first: *const T, count: u32) -> &'a [T] {
    if count == 0 || first.is_null() {
        &[]
    } else {
        std::slice::from_raw_parts(first, count as usize)
    }
}

/// `count` bits from `first`, or all of them where that range does not fit.
pub(crate) fn bit_range(first: u32, count: u32) -> u128 {
    if first.saturating_add(count) < u128::BITS { ((1 << count) - 1) << first } else { u128::MAX }
}

/// The positions of the set bits, from the lowest.
pub(crate) fn bits(mask: u32) -> impl Iterator<Item = usize> {
    (0..(u32::BITS - mask.leading_zeros()) as usize).filter(move |bit| mask >> bit & 1 != 0)
}

/// Vulkan's two-call idiom, from the side that answers.
pub unsafe fn enumerate<T: Copy>(items: &[T], count: *mut u32, target: *mut T) -> ash::vk::Result {
    let room = if target.is_null() { items.len() } else { items.len().min(*count as usize) };
    if !target.is_null() {
        target.copy_from_nonoverlapping(items.as_ptr(), room);
    }
    *count = room as u32;
    if room < items.len() { ash::vk::Result::INCOMPLETE } else { ash::vk::Result::SUCCESS }
}
