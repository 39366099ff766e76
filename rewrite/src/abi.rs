//! The layouts that generated shaders share with the runtime and its kernels.
//!
//! `scripts/generate` turns the constants and structures of this file into the kernels' GLSL
//! header, so they use only `u32`, `f32`, `u64` (a device address) and arrays of these.
//! An *offset* counts bytes from the start of the arena.

use bytemuck::{Pod, Zeroable};

/// The arena's address is a multiple of `1 << ARENA_SHIFT`, and the vertex shader gets its next
/// [`ARENA_BITS`] as `InstanceIndex`. Any unsigned 48-bit address then gives an instance within the
/// least `maxMultiviewInstanceIndex`.
pub const ARENA_SHIFT: u32 = 21;
/// The last of them extends to the top, as in the signed addresses of AMD and Intel.
pub const ARENA_BITS: u32 = 28;

/// The `firstInstance` that stands for the arena at `address`, if any does. A program with a leading
/// instance takes twice the number, which leaves it the odd one before.
pub fn arena_instance(address: u64, has_leading_instance: bool) -> Option<u32> {
    const SPARE: u32 = u64::BITS - ARENA_SHIFT - ARENA_BITS;
    let bits = address << SPARE >> (SPARE + ARENA_SHIFT);
    let meant = (bits << (SPARE + ARENA_SHIFT)) as i64 >> SPARE;
    (meant as u64 == address).then_some((bits as u32) << u32::from(has_leading_instance))
}

/// Slot offsets and sizes are multiples of this.
pub const SLOT_ALIGN: u32 = 256;
/// Payload offsets and sizes are multiples of this.
pub const PAYLOAD_ALIGN: u32 = 16;
/// Record addresses are multiples of this.
pub const RECORD_ALIGN: u32 = 16;

/// An index is `slot offset / SLOT_ALIGN << INDEX_SLOT_SHIFT | kind << INDEX_KIND_SHIFT | element`.
/// Kind 0 is the shared vertex `element`; kind 1 + k is corner k of the primitive `element`, private
/// to it. Per-primitive outputs matter only on private corners.
pub const INDEX_SLOT_SHIFT: u32 = 10;
pub const INDEX_KIND_SHIFT: u32 = 8;
/// The index of a vertex that draws nothing. No slot starts the arena.
pub const INDEX_PADDING: u32 = 0;

/// Mesh group number g adds its [`Entry::indices`] to the word `g >> BLOCK_SHIFT` at the very start
/// of the arena, unless its window is padded. The runtime zeroes these sums.
pub const BLOCK_SHIFT: u32 = 8;

/// A slot opens with one bit a primitive, which `pack` reads under [`ENTRY_MASKED`]: set for those
/// to draw, clear for the rest up to [`Entry::indices`]' last survivor.
pub const SLOT_MASK: u32 = 0;
/// Then comes a word a primitive, with corner k's vertex in byte k. The rest of the slot is the
/// rewriter's own.
pub const SLOT_PRIMITIVES: u32 = 32;

/// [`Entry::slot`], bits 0 and 1: corners a primitive.
pub const ENTRY_CORNERS: u32 = 3;
/// [`Entry::slot`], bits 2 to 4: which corners get private indices.
pub const ENTRY_PRIVATE_SHIFT: u32 = 2;
/// [`Entry::slot`]: only the primitives of the slot's mask are drawn, not all the first ones.
pub const ENTRY_MASKED: u32 = 32;

/// [`Window::cull`]: drop triangles whose signed area, as the specification defines it in
/// framebuffer coordinates, is certain to be positive after snapping.
pub const CULL_POSITIVE: u32 = 1;
/// [`Window::cull`]: the same for a negative area.
pub const CULL_NEGATIVE: u32 = 2;
/// [`Window::cull`]: drop triangles wholly outside the view volume in x or y.
pub const CULL_OUTSIDE: u32 = 4;
/// [`Window::cull`]: drop triangles that are certain to cover no pixel centre.
pub const CULL_SMALL: u32 = 8;

/// The push constants of a generated compute shader.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Launch {
    /// The [`Window`] to run.
    pub window: u64,
    pub arena: u64,
}

/// The workgroups of one run and stage that one dispatch executes.
///
/// Workgroup `i = WorkgroupId.y * NumWorkgroups.x + WorkgroupId.x` does nothing if `i >= count`.
/// Otherwise it has the number `g = first + i`, and belongs to the last span whose `first <= g`.
/// `WorkgroupId.z` counts the views of a shader that runs once a view.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Window {
    /// A `VkDispatchIndirectCommand`.
    pub dispatch: [u32; 3],
    pub count: u32,
    /// The run's [`Span`]s, sorted by `first`.
    pub spans: u64,
    pub span_count: u32,
    pub first: u32,
    /// Workgroup i owns the slot (mesh) or payload (task) at the offset `base + i * its size`.
    pub base: u32,
    /// The offset of an array whose element g the workgroup must write: an [`Entry`] (mesh) or a
    /// [`Span`] (task).
    pub output: u32,
    /// The `ENTRY_` bits of [`Entry::slot`], but for [`ENTRY_MASKED`], which the shader adds.
    pub tag: u32,
    /// The `CULL_` tests that cannot change a pixel or a query under the run's state.
    pub cull: u32,
    /// Framebuffer x and y are `ndc * viewport[0..2] + viewport[2..4]`. Valid if `cull` is not 0.
    pub viewport: [f32; 4],
    /// If not 0, the window is padded: mesh group i writes all the indices that it declares, from
    /// the offset `indices + i * their size`, and its [`Entry::slot`] means nothing.
    pub indices: u32,
    /// If not 0, the spans are equally long, and workgroup i has the span `2 * i * span_scale >> 32`.
    pub span_scale: u32,
    pub reserved: [u32; 2],
}

impl Window {
    /// The [`Self::span_scale`] for so many `groups` in spans of `each`, or 0 if none is exact.
    pub fn span_scale(each: u32, groups: u32) -> u32 {
        const ONE: u32 = 1 << 31;
        groups.checked_mul(each).filter(|&product| product < ONE).map_or(0, |_| ONE.div_ceil(each))
    }
}

/// Consecutive workgroups of one grid: of a draw, or of what one task group emitted.
///
/// Workgroup number g is element `g - first + skip` of the grid, in the order x + y·w + z·w·h.
/// A task group writes every field but `first`, with `skip` 0 and `count` its grid's product, or
/// 0 if that grid is beyond [`MAX_GROUPS`]. It inherits `record` and `draw_index`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Span {
    pub first: u32,
    pub count: u32,
    pub skip: u32,
    pub draw_index: u32,
    pub grid: [u32; 3],
    /// The offset of the task group's payload.
    pub payload: u32,
    /// The draw record: the application's push constants, from their byte 0.
    pub record: u64,
    pub reserved: [u32; 2],
}

/// What a mesh group leaves for `pack`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Entry {
    /// Primitives to draw, times their corners.
    pub indices: u32,
    /// `slot offset / SLOT_ALIGN << INDEX_SLOT_SHIFT`, with the `ENTRY_` bits.
    pub slot: u32,
}

/// The most workgroups in a grid, and on each of its axes.
pub const MAX_GROUPS: u32 = 4194304;
/// The most vertices, and the most primitives, of a mesh group.
pub const MAX_OUTPUTS: u32 = 256;
/// The largest payload that the layer advertises, in bytes.
pub const MAX_PAYLOAD: u32 = 16384;

#[cfg(test)]
mod tests {
    use super::{Window, arena_instance};

    #[test]
    fn an_instance_carries_signed_and_unsigned_addresses_of_48_bits() {
        let instance = |address| arena_instance(address, false);
        assert_eq!(instance(0x0000_ffff_ffe0_0000), Some((1 << 27) - 1));
        assert_eq!(instance(0xffff_8001_0000_0000), Some(0xc00_0800));
        assert_eq!(arena_instance(3 << 21, true), Some(6));
        assert_eq!([instance(1 << 48), instance(1 << 20), instance(1 << 63)], [None; 3]);
    }

    #[test]
    fn scaling_finds_the_span_of_the_first_and_last_group() {
        for each in (1..70).chain([255, 1000, 4097, 46_000]) {
            for spans in [1, 2, 999, 46_000 / each, (1 << 22) / each] {
                let scale = u64::from(Window::span_scale(each, each * spans));
                assert!(scale != 0 || each * spans > 1 << 15);
                for group in [each * spans.saturating_sub(1), (each * spans).saturating_sub(1)] {
                    let found = (2 * u64::from(group) * scale) >> 32;
                    assert!(scale == 0 || found == u64::from(group / each), "{group} by {each}");
                }
            }
        }
    }
}
