//! A structure that is kept beyond the call that passed it.

use std::ops::Deref;

use bumpalo::Bump;

/// A value together with all that it points to.
pub struct Detached<T> {
    value: T,
    _bump: Bump,
}

// SAFETY: the value's pointers lead into the allocator, which moves with it.
unsafe impl<T: Copy> Send for Detached<T> {}
// SAFETY: neither changes after `new`, and the allocator cannot be reached.
unsafe impl<T: Copy> Sync for Detached<T> {}

impl<T: Copy> Detached<T> {
    /// The value must hold nothing but plain data and pointers into the allocator.
    pub unsafe fn new(make: impl FnOnce(&Bump) -> T) -> Self {
        let bump = Bump::new();
        Self { value: make(&bump), _bump: bump }
    }
}

impl<T> Deref for Detached<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
