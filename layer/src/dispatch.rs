//! Finds the layer's state from a dispatchable handle.

use std::sync::Arc;

use ash::vk;
use parking_lot::RwLock;

/// The loader's table pointer, which an instance shares with its physical devices, and a device with
/// its queues and command buffers.
pub unsafe fn key(handle: impl vk::Handle) -> usize {
    unsafe { *(handle.as_raw() as usize as *const usize) }
}

pub struct Registry<T>(RwLock<Vec<(usize, Arc<T>)>>);

impl<T> Registry<T> {
    pub const fn new() -> Self {
        Self(RwLock::new(Vec::new()))
    }

    pub unsafe fn insert(&self, handle: impl vk::Handle, state: T) -> Arc<T> {
        let state = Arc::new(state);
        self.0.write().push((unsafe { key(handle) }, state.clone()));
        state
    }

    pub unsafe fn get(&self, handle: impl vk::Handle + Copy) -> Option<Arc<T>> {
        let key = (!handle.is_null()).then(|| unsafe { key(handle) })?;
        self.0.read().iter().find(|entry| entry.0 == key).map(|entry| entry.1.clone())
    }

    pub unsafe fn remove(&self, handle: impl vk::Handle + Copy) -> Option<Arc<T>> {
        let key = (!handle.is_null()).then(|| unsafe { key(handle) })?;
        let mut entries = self.0.write();
        let at = entries.iter().position(|entry| entry.0 == key)?;
        let state = entries.swap_remove(at).1;
        // The loader unloads the library after its last instance, and statics are not dropped.
        entries.shrink_to_fit();
        Some(state)
    }
}
