//! The next layer's functions.

use std::ffi::{CStr, c_void};

use ash::vk;

use super::generated::{COUNT, NAMES};
use super::registry::ALIASES;

pub(super) type Function = unsafe extern "system" fn();

/// The functions that the layer replays or intercepts, whichever of their names the device has.
pub struct Next([vk::PFN_vkVoidFunction; COUNT]);

impl Next {
    pub fn load(mut find: impl FnMut(&CStr) -> vk::PFN_vkVoidFunction) -> Self {
        Self(NAMES.map(|names| names.iter().find_map(|name| find(name))))
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Function {
        self.0[index].unwrap_or_else(|| panic!("the device has no {:?}", NAMES[index][0]))
    }
}

/// A loader for ash that also finds a core function under its extension's name.
pub fn with_aliases(
    find: impl Fn(&CStr) -> vk::PFN_vkVoidFunction,
) -> impl Fn(&CStr) -> *const c_void {
    move |name| {
        let alias = ALIASES
            .binary_search_by_key(&name, |pair| pair.0)
            .ok()
            .and_then(|at| find(ALIASES[at].1));
        alias.or_else(|| find(name)).map_or(std::ptr::null(), |function| function as _)
    }
}
