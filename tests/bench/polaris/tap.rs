//! Copies the command streams that RADV submits, by standing in for `ioctl`. The structures are
//! those of the kernel's `amdgpu_drm.h`.

use std::collections::BTreeMap;
use std::ffi::{c_int, c_ulong, c_void};
use std::sync::{LazyLock, Mutex};
use std::{mem, ptr, slice};

use super::packets::{self, Packet};

/// The low 16 bits of a request: its type, `d`, and its number.
const GEM_MMAP: c_ulong = 0x6441;
const SUBMIT: c_ulong = 0x6444;
const GEM_VA: c_ulong = 0x6448;
const VA_MAP: u32 = 1;
const CHUNK_IB: u32 = 1;
/// Packets hold 48 bits of an address.
const ADDRESS: u64 = (1 << 48) - 1;

#[repr(C)]
#[derive(Clone, Copy)]
struct Mapping {
    handle: u32,
    _padding: u32,
    operation: u32,
    _flags: u32,
    address: u64,
    offset: u64,
    bytes: u64,
}

#[repr(C)]
struct Submission {
    _context_and_list: [u32; 2],
    count: u32,
    _flags: u32,
    chunks: *const *const Chunk,
}

#[repr(C)]
struct Chunk {
    id: u32,
    _words: u32,
    data: *const Stream,
}

#[repr(C)]
struct Stream {
    _padding_and_flags: [u32; 2],
    address: u64,
    bytes: u32,
}

type Ioctl = unsafe extern "C" fn(c_int, c_ulong, *mut c_void) -> c_int;

// SAFETY: libc has the function, if no library before it does.
static NEXT: LazyLock<Ioctl> =
    LazyLock::new(|| unsafe { mem::transmute(libc::dlsym(libc::RTLD_NEXT, c"ioctl".as_ptr())) });
/// By GPU address.
static MAPPINGS: Mutex<BTreeMap<u64, Mapping>> = Mutex::new(BTreeMap::new());
static SUBMITTED: Mutex<Option<Vec<Packet>>> = Mutex::new(None);

/// What reaches the kernel, from any thread, while `work` runs.
pub fn during(work: impl FnOnce()) -> Vec<Packet> {
    *SUBMITTED.lock().unwrap() = Some(Vec::new());
    work();
    SUBMITTED.lock().unwrap().take().unwrap()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ioctl(device: c_int, request: c_ulong, argument: *mut c_void) -> c_int {
    // Other drivers give these numbers other meanings.
    static IS_AMDGPU: LazyLock<bool> = LazyLock::new(|| std::env::var_os(super::CHIP).is_some());
    // SAFETY: each request comes with the structure that the header gives it.
    unsafe {
        if request & 0xffff == GEM_VA && *IS_AMDGPU {
            let (mapping, mut all) = (*argument.cast::<Mapping>(), MAPPINGS.lock().unwrap());
            match mapping.operation {
                VA_MAP => all.insert(mapping.address & ADDRESS, mapping),
                _ => all.remove(&(mapping.address & ADDRESS)),
            };
        } else if request & 0xffff == SUBMIT
            && let Some(submitted) = &mut *SUBMITTED.lock().unwrap()
        {
            let submission = &*argument.cast::<Submission>();
            let chunks = slice::from_raw_parts(submission.chunks, submission.count as usize);
            for chunk in chunks.iter().map(|&chunk| &*chunk).filter(|chunk| chunk.id == CHUNK_IB) {
                let Stream { address, bytes, .. } = *chunk.data;
                let read = |address, words| read(device, address, words);
                packets::split(&read, address, bytes as usize / 4, submitted);
            }
        }
        NEXT(device, request, argument)
    }
}

/// So many words of GPU memory.
fn read(device: c_int, address: u64, words: usize) -> Vec<u32> {
    let address = address & ADDRESS;
    let (&start, &mapping) = MAPPINGS.lock().unwrap().range(..=address).next_back().unwrap();
    assert!(address - start + 4 * words as u64 <= mapping.bytes, "{address:#x} is not mapped");
    let first = (mapping.offset + address - start) as usize;
    let (mut place, bytes) = (u64::from(mapping.handle), first + 4 * words);
    // SAFETY: the request turns a handle into the place of its buffer in the device's file, and the
    // words lie within that buffer.
    unsafe {
        let read_and_write_8_bytes = 0xc008_0000;
        assert_eq!(NEXT(device, read_and_write_8_bytes | GEM_MMAP, (&raw mut place).cast()), 0);
        let (access, kind) = (libc::PROT_READ, libc::MAP_SHARED);
        let memory = libc::mmap64(ptr::null_mut(), bytes, access, kind, device, place as i64);
        assert_ne!(memory, libc::MAP_FAILED);
        let copy = slice::from_raw_parts(memory.byte_add(first).cast(), words).to_vec();
        libc::munmap(memory, bytes);
        copy
    }
}
