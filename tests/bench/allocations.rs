//! Counts the heap allocations that the layer itself makes, by standing in for glibc's allocator.

use std::ffi::{CStr, c_int, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{cell::Cell, mem};

static COUNTING: AtomicBool = AtomicBool::new(false);
static COUNT: AtomicUsize = AtomicUsize::new(0);

unsafe extern "C" {
    fn __libc_malloc(size: usize) -> *mut c_void;
    fn __libc_calloc(count: usize, size: usize) -> *mut c_void;
    fn __libc_realloc(old: *mut c_void, size: usize) -> *mut c_void;
    fn __libc_memalign(align: usize, size: usize) -> *mut c_void;
}

/// How many allocations the layer makes, on any thread, while `work` runs.
pub fn during(work: impl FnOnce()) -> usize {
    COUNTING.store(true, Relaxed);
    work();
    COUNTING.store(false, Relaxed);
    COUNT.swap(0, Relaxed)
}

/// The bytes that the whole process has allocated and not freed.
pub fn in_use() -> usize {
    // SAFETY: only reads the allocator's totals.
    let totals = unsafe { libc::mallinfo2() };
    totals.uordblks + totals.hblkhd
}

/// Inlined, so that the second frame is the allocator's caller.
#[inline(always)]
fn note() {
    thread_local!(static INSIDE: Cell<bool> = const { Cell::new(false) });
    if !COUNTING.load(Relaxed) || INSIDE.replace(true) {
        return;
    }
    let mut frames = [null_mut(); 2];
    // SAFETY: both calls fill the storage that they are given, and a loaded file has a name.
    unsafe {
        let mut found: libc::Dl_info = mem::zeroed();
        libc::backtrace(frames.as_mut_ptr(), 2);
        if libc::dladdr(frames[1], &mut found) != 0
            && CStr::from_ptr(found.dli_fname).to_bytes().ends_with(b"meshemu.so")
        {
            COUNT.fetch_add(1, Relaxed);
        }
    }
    INSIDE.set(false);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn malloc(size: usize) -> *mut c_void {
    note();
    unsafe { __libc_malloc(size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn calloc(count: usize, size: usize) -> *mut c_void {
    note();
    unsafe { __libc_calloc(count, size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn realloc(old: *mut c_void, size: usize) -> *mut c_void {
    note();
    unsafe { __libc_realloc(old, size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn posix_memalign(result: &mut *mut c_void, align: usize, size: usize) -> c_int {
    note();
    *result = unsafe { __libc_memalign(align, size) };
    if result.is_null() { libc::ENOMEM } else { 0 }
}
