//! Finds what the layer keeps of an object from its handle.

use std::marker::PhantomData;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use dashmap::{DashMap, Entry};
use rustc_hash::FxBuildHasher;

use crate::gpu::unknown;

/// An entry is removed before its object is destroyed, since the driver may reuse the handle at once.
///
/// Without the `privateData` feature, a driver may give objects that it takes for alike the same
/// handle, which is valid until it has been destroyed as often as it was created. So a handle stays
/// in the table until it has been removed as often as it was inserted.
pub struct Table<H, T>(DashMap<u64, Values<T>, FxBuildHasher>, PhantomData<H>);

struct Values<T> {
    first: Arc<T>,
    /// The values of later objects with the same handle. Dropping one may destroy the handle once, so
    /// all are kept.
    later: Vec<Arc<T>>,
}

impl<H, T> Default for Table<H, T> {
    fn default() -> Self {
        Self(DashMap::default(), PhantomData)
    }
}

impl<H: vk::Handle + Copy, T> Table<H, T> {
    pub fn insert(&self, handle: H, value: impl Into<Arc<T>>) {
        Self::add(self.0.entry(handle.as_raw()), value.into());
    }

    fn add(entry: Entry<u64, Values<T>>, value: Arc<T>) {
        match entry {
            Entry::Occupied(mut known) => known.get_mut().later.push(value),
            Entry::Vacant(place) => _ = place.insert(Values { first: value, later: Vec::new() }),
        }
    }

    /// For objects that may differ in what only the layer sees, such as the task shaders of two
    /// pipelines. Fails if the driver has given the handle to one that is not `alike`.
    pub fn insert_unless_taken(
        &self,
        handle: H,
        value: T,
        alike: impl FnOnce(&T, &T) -> bool,
    ) -> VkResult<()> {
        let entry = self.0.entry(handle.as_raw());
        if matches!(&entry, Entry::Occupied(known) if !alike(&known.get().first, &value)) {
            drop(entry);
            return Err(unknown(format_args!(
                "the driver has given two different {:?} objects one handle, so the layer cannot \
                 tell them apart; a driver with VK_EXT_private_data would not",
                H::TYPE
            )));
        }
        Self::add(entry, value.into());
        Ok(())
    }

    pub fn remove(&self, handle: H) -> Option<Arc<T>> {
        let Entry::Occupied(mut known) = self.0.entry(handle.as_raw()) else { return None };
        known.get_mut().later.pop().or_else(|| Some(known.remove().first))
    }

    pub fn get(&self, handle: H) -> Option<Arc<T>> {
        self.0.get(&handle.as_raw()).map(|entry| entry.first.clone())
    }

    /// Cheaper than [`Self::get`], since it counts no reference. `read` must not use the table.
    pub fn with<R>(&self, handle: H, read: impl FnOnce(&T) -> R) -> Option<R> {
        self.0.get(&handle.as_raw()).map(|entry| read(&entry.first))
    }

    pub fn has(&self, handle: H) -> bool {
        self.0.contains_key(&handle.as_raw())
    }

    /// For a handle that a valid application has created.
    pub fn require(&self, handle: H) -> VkResult<Arc<T>> {
        let (kind, raw) = (H::TYPE, handle.as_raw());
        self.get(handle).ok_or_else(|| {
            unknown(format_args!("the program uses the {kind:?} {raw:#x}, which does not exist"))
        })
    }

    /// Counts no reference: the entry must stay for as long as the result is used.
    pub unsafe fn borrow(&self, handle: H) -> Option<&T> {
        self.0.get(&handle.as_raw()).map(|entry| unsafe { &*Arc::as_ptr(&entry.first) })
    }
}
