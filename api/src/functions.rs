//! Looks functions up under any of their names.

use std::ffi::CStr;

use ash::vk;

pub type Function = unsafe extern "system" fn();

/// Functions by number, each under the first of its names that the device has.
pub struct Functions<const COUNT: usize>([vk::PFN_vkVoidFunction; COUNT]);

impl<const COUNT: usize> Functions<COUNT> {
    pub fn load(
        names: &[&[&CStr]; COUNT],
        mut find: impl FnMut(&CStr) -> vk::PFN_vkVoidFunction,
    ) -> Self {
        Self(names.map(|names| names.iter().find_map(|name| find(name))))
    }

    #[inline]
    pub fn get(&self, index: usize, name: &str) -> Function {
        self.0[index].unwrap_or_else(|| missing(name))
    }
}

#[cold]
fn missing(name: &str) -> ! {
    panic!("the device has no {name}")
}
