//! Core functions under the names of the extensions that they came from.

use std::ffi::{CStr, c_void};

use ash::vk;

use crate::generated::registry::ALIASES;

/// A loader for ash that also finds a core function under its extension's name.
pub fn with_aliases(
    find: impl Fn(&CStr) -> vk::PFN_vkVoidFunction,
) -> impl Fn(&CStr) -> *const c_void {
    move |name| {
        let alias = ALIASES.binary_search_by_key(&name, |pair| pair.0).ok();
        let alias = alias.and_then(|at| find(ALIASES[at].1));
        alias.or_else(|| find(name)).map_or(std::ptr::null(), |function| function as _)
    }
}
