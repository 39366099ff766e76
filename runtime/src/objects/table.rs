//! Finds what the layer keeps of an object from its handle.

use std::marker::PhantomData;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use crate::gpu::unknown;

/// An entry is removed before its object is destroyed, since the driver may reuse the handle at once.
pub struct Table<H, T>(DashMap<u64, Arc<T>, FxBuildHasher>, PhantomData<H>);

impl<H, T> Default for Table<H, T> {
    fn default() -> Self {
        Self(DashMap::default(), PhantomData)
    }
}

impl<H: vk::Handle + Copy, T> Table<H, T> {
    pub fn insert(&self, handle: H, value: impl Into<Arc<T>>) {
        self.0.insert(handle.as_raw(), value.into());
    }

    pub fn remove(&self, handle: H) -> Option<Arc<T>> {
        self.0.remove(&handle.as_raw()).map(|entry| entry.1)
    }

    pub fn get(&self, handle: H) -> Option<Arc<T>> {
        self.0.get(&handle.as_raw()).map(|entry| entry.clone())
    }

    pub fn has(&self, handle: H) -> bool {
        self.0.contains_key(&handle.as_raw())
    }

    /// For a handle that a valid program has created.
    pub fn require(&self, handle: H) -> VkResult<Arc<T>> {
        let (kind, raw) = (H::TYPE, handle.as_raw());
        self.get(handle).ok_or_else(|| {
            unknown(format_args!("the program uses the {kind:?} {raw:#x}, which does not exist"))
        })
    }

    /// Counts no reference: the entry must stay for as long as the result is used.
    pub unsafe fn borrow(&self, handle: H) -> Option<&T> {
        self.0.get(&handle.as_raw()).map(|entry| unsafe { &*Arc::as_ptr(&entry) })
    }
}
