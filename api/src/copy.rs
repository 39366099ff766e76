//! The parts of deep copies into a bump allocator. The copies may be written through their pointers.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null;

use bumpalo::Bump;

pub trait Detach: Copy {
    /// Replaces each pointer with one to a copy in `bump`.
    unsafe fn detach(&mut self, bump: &Bump);
}

#[expect(clippy::mut_from_ref, reason = "it is a new allocation")]
unsafe fn slice<T: Copy>(bump: &Bump, first: *const T, count: usize) -> Option<&mut [T]> {
    (!first.is_null() && count != 0)
        .then(|| bump.alloc_slice_copy(unsafe { std::slice::from_raw_parts(first, count) }))
}

pub unsafe fn flat<T: Copy>(bump: &Bump, first: *const T, count: usize) -> *const T {
    unsafe { slice(bump, first, count) }.map_or(null(), |copy| copy.as_mut_ptr())
}

pub unsafe fn deep<T: Detach>(bump: &Bump, first: *const T, count: usize) -> *const T {
    let Some(copy) = (unsafe { slice(bump, first, count) }) else { return null() };
    copy.iter_mut().for_each(|element| unsafe { element.detach(bump) });
    copy.as_mut_ptr()
}

/// The copy is aligned for any of Vulkan's types.
pub unsafe fn bytes(bump: &Bump, first: *const c_void, count: usize) -> *const c_void {
    if first.is_null() {
        return null();
    }
    let copy = bump.alloc_slice_fill_copy(count.div_ceil(8), 0u64).as_mut_ptr().cast::<c_void>();
    unsafe { copy.copy_from_nonoverlapping(first, count) };
    copy
}

pub unsafe fn text(bump: &Bump, text: *const c_char) -> *const c_char {
    if text.is_null() {
        return null();
    }
    unsafe { flat(bump, text, CStr::from_ptr(text).count_bytes() + 1) }
}

pub(crate) unsafe fn nested<T>(
    bump: &Bump,
    first: *const *const T,
    count: usize,
    copy: impl Fn(usize, *const T) -> *const T,
) -> *const *const T {
    if first.is_null() {
        return null();
    }
    bump.alloc_slice_fill_with(count, |index| copy(index, unsafe { *first.add(index) })).as_ptr()
}

pub unsafe fn pointers<T: Detach>(
    bump: &Bump,
    first: *const *const T,
    count: usize,
) -> *const *const T {
    unsafe { nested(bump, first, count, |_, one| deep(bump, one, 1)) }
}

pub unsafe fn flat_pointers<T: Copy>(
    bump: &Bump,
    first: *const *const T,
    count: usize,
) -> *const *const T {
    unsafe { nested(bump, first, count, |_, one| flat(bump, one, 1)) }
}
