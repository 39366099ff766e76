//! Where a draw's indices are written. Each mesh group appends its primitives to the 16-bit indices of its
//! chunk, which follow the chunk's slots in the arena, and at the end the chunk writes the draw of them.
//!
//! [`IndexFormat`] says what an index names. With 64 vertices a group and no private corners:
//!
//! ```text
//! group 0: (0, 1, 2) (2, 1, 3) (2, 3, 4)     indices: 0 1 2  2 1 3 | 2 3 4  64 65 66
//! group 1: (0, 1, 2)
//! ```
//!
//! An invocation writes a pair of primitives as whole words, which every device can do. A primitive that is
//! left over waits, in registers, for the next group's first. Where primitives may be culled, pairing them
//! takes a list of the kept ones first. So there a device that can store 16 bits writes each primitive by
//! itself.

use std::mem::offset_of;

use super::chunk::{Chunk, field};
use super::staging::{NUMBER_SHIFT, PRIMITIVES, Staging, numbered};
use crate::Options;
use crate::PrivateCorners;
use crate::abi::{self, CHUNK_ALIGN, ChunkDraw, INDEX_BITS, INSTANCE_SHIFT, Window};
use crate::ir::memory::{Offset, Region};
use crate::ir::*;
use crate::mesh::corner::IndexFormat;
use crate::mesh::lavapipe;
use crate::mesh::slot::Slot;

/// A chunk's sums for queries and statistics, which go into its [`ChunkDraw`].
pub struct Totals {
    /// The primitives that the mesh shader generated, those that the layer then culled included.
    pub generated: Id,
    /// The bytes that its groups have written to their slots.
    pub slot_bytes: Id,
}

/// The number of a group in its chunk, and a word with the vertices and the number of one of its primitives.
#[derive(Clone, Copy)]
struct Primitive {
    group: Id,
    word: Id,
}

pub struct IndexWriter<'a> {
    chunk: &'a Chunk,
    slot: &'a Slot,
    staging: Staging,
    format: IndexFormat,
    culls: bool,
    /// The offset of the indices in the chunk's memory.
    start: Id,
    target: Region,
    /// The value of [`Window::assembly`], whose bit k says that corner k is private.
    assembly: Id,
    /// Local variables of the shader, which hold how many primitives have been appended, and the last of
    /// them.
    appended: Id,
    last: Primitive,
}

impl<'a> IndexWriter<'a> {
    pub fn new(
        b: &mut Builder,
        chunk: &'a Chunk,
        slot: &'a Slot,
        staging: Staging,
        culls: bool,
    ) -> Self {
        let (start, zero) = (b.binary_u32(Op::IMul, chunk.groups, slot.stride(culls)), b.u32(0));
        Self {
            chunk,
            slot,
            staging,
            format: IndexFormat::new(slot),
            culls,
            start,
            target: chunk.region(b, start),
            assembly: field(b, chunk.window, offset_of!(Window, assembly)),
            appended: b.local_with(zero),
            last: Primitive { group: b.local_with(zero), word: b.local_with(zero) },
        }
    }

    pub fn appended(&self, b: &mut Builder) -> Id {
        b.load(self.appended)
    }

    /// The word of the `nth` primitive that is drawn.
    fn word(&self, b: &mut Builder, nth: Id) -> Id {
        let Staging { scratch, layout, .. } = self.staging;
        // `nth` may be −1, so it is added in 32 bits, and not to an address.
        let at = b.binary_u32(Op::IAdd, nth, layout.kept.unwrap_or(PRIMITIVES));
        let word = scratch.load(b, 0, at);
        let lacks_number =
            layout.kept.is_none() && self.slot.private_corners != PrivateCorners::None;
        if lacks_number { numbered(b, word, nth) } else { word }
    }

    fn last(&self, b: &mut Builder) -> Primitive {
        Primitive { group: b.load(self.last.group), word: b.load(self.last.word) }
    }

    fn indices(&self, b: &mut Builder, Primitive { group, word }: Primitive) -> Vec<Id> {
        let primitive = b.binary_u32(Op::ShiftRightLogical, word, NUMBER_SHIFT);
        let index = |corner| {
            let shared = self.format.shared_vertex(b, group, word, corner);
            let private = self.format.private_corner(b, group, primitive, corner);
            match self.slot.private_corners {
                PrivateCorners::None => shared,
                PrivateCorners::All => private,
                PrivateCorners::Provoking => {
                    let is_private = b.has_bits(self.assembly, 1 << corner);
                    b.select(is_private, private, shared)
                }
            }
        };
        (0..self.slot.topology.corners()).map(index).collect()
    }

    /// Writes `indices` from the start of the chunk's `pair`th pair of primitives.
    fn store(&self, b: &mut Builder, pair: Id, indices: &[Id]) {
        let word = |halves: &[Id]| match *halves {
            [low, high] => {
                let high = b.binary_u32(Op::ShiftLeftLogical, high, INDEX_BITS);
                b.binary(Op::IAdd, low, high)
            }
            _ => halves[0],
        };
        let words: Vec<Id> = indices.chunks(2).map(word).collect();
        let offset = Offset::at(0).indexed(b, pair, self.slot.topology.corners() * 4);
        self.target.store(b, offset, &words);
    }

    /// All invocations call this for the chunk's group number `group`, which draws `count` primitives.
    pub fn append(&self, b: &mut Builder, group: Id, count: Id) {
        let (before, last) = (b.increase(self.appended, count), self.last(b));
        let waiting = b.binary_u32(Op::BitwiseAnd, before, 1);
        let first_pair = b.binary_u32(Op::ShiftRightLogical, before, 1);
        let available = b.binary(Op::IAdd, count, waiting);
        let pairs = b.binary_u32(Op::ShiftRightLogical, available, 1);
        // The primitive before the `nth`. If that is the group's first, this reads the word before
        // the array, to no effect.
        let before = |b: &mut Builder, nth: Id| {
            let (previous, is_first) =
                (b.binary_u32(Op::ISub, nth, 1), b.compare_u32(Op::IEqual, nth, 0));
            let word = self.word(b, previous);
            Primitive {
                group: b.select(is_first, last.group, group),
                word: b.select(is_first, last.word, word),
            }
        };

        let Chunk { invocation, invocations, .. } = *self.chunk;
        b.share_some(
            invocation,
            invocations,
            pairs,
            self.slot.max_primitives.div_ceil(2),
            |b, pair| {
                let (two, one) = (b.u32(2), b.u32(1));
                let second = b.multiply_add(pair, two, one);
                let second = b.binary(Op::ISub, second, waiting);
                let both = [before(b, second), Primitive { group, word: self.word(b, second) }];
                let indices = both.map(|primitive| self.indices(b, primitive)).concat();
                let pair = b.binary(Op::IAdd, first_pair, pair);
                self.store(b, pair, &indices);
            },
        );
        let last = before(b, count);
        b.store(self.last.group, last.group);
        b.store(self.last.word, last.word);
    }

    /// Whether primitives are written with [`Self::reserve`] and [`Self::write_one`], not in pairs.
    pub fn writes_singly(&self) -> bool {
        self.staging.layout.may_drop_primitives() && self.staging.layout.kept.is_none()
    }

    /// Makes room for `count` more primitives, and returns the place of the first. The subgroup of
    /// invocation 0 calls this.
    pub fn reserve(&self, b: &mut Builder, count: Id) -> Id {
        b.increase(self.appended, count)
    }

    /// Writes the chunk's primitive at `place`, from its staged `word`.
    pub fn write_one(&self, b: &mut Builder, place: Id, group: Id, word: Id) {
        let indices = self.indices(b, Primitive { group, word });
        self.target.store_shorts(b, place, &indices);
    }

    /// One invocation writes the primitive that is still waiting, and the chunk's [`ChunkDraw`].
    pub fn finish(&self, b: &mut Builder, totals: &Totals, options: &Options) {
        let (primitives, zero) = (b.load(self.appended), b.u32(0));
        if !self.writes_singly() {
            let is_odd = b.has_bits(primitives, 1);
            b.if_then(is_odd, |b| {
                let last = self.last(b);
                let indices = self.indices(b, last);
                let pair = b.binary_u32(Op::ShiftRightLogical, primitives, 1);
                self.store(b, pair, &indices);
            });
        }

        let index_count = b.binary_u32(Op::IMul, primitives, self.slot.topology.corners());
        let offset = b.binary(Op::IAdd, self.chunk.memory, self.start);
        let first_index = b.binary_u32(Op::ShiftRightLogical, offset, 1);
        let address = self.chunk.region(b, zero).address;
        let [vertex_offset, instance] = encode_address(b, address, self.culls);
        let instances = lavapipe::encode_instance(b, instance, self.assembly, options);
        // Drivers skip a draw of no instances soonest.
        let draws = b.compare(Op::INotEqual, primitives, zero);
        let instance_count = b.select(draws, instances.count, zero);
        let (two, own_bytes) = (b.u32(2), size_of::<ChunkDraw>() as u32);
        let bytes = b.multiply_add(index_count, two, totals.slot_bytes);
        let bytes = b.binary_u32(Op::IAdd, bytes, own_bytes);
        let words = [
            index_count,
            instance_count,
            first_index,
            vertex_offset,
            instances.first,
            self.chunk.groups,
            totals.generated,
            bytes,
        ];
        self.chunk.result.store(b, Offset::at(0), &words);
    }
}

/// The `vertexOffset` and `firstInstance` that stand for a chunk, as [`INSTANCE_SHIFT`] describes.
fn encode_address(b: &mut Builder, address: Id, culls: bool) -> [Id; 2] {
    let [low, high] = [0, 1].map(|half| b.extract(address, half));
    let middle = b.binary_u32(Op::BitwiseAnd, low, (1 << INSTANCE_SHIFT) - 1);
    let middle = b.binary_u32(Op::ShiftLeftLogical, middle, INDEX_BITS - CHUNK_ALIGN.ilog2());
    let vertex_offset =
        b.binary_u32(Op::BitwiseOr, middle, u32::from(culls) << abi::VERTEX_CULLED_BIT);
    let high = b.binary_u32(Op::BitwiseAnd, high, (1 << (abi::ADDRESS_BITS - 32)) - 1);
    let high = b.binary_u32(Op::ShiftLeftLogical, high, 32 - INSTANCE_SHIFT);
    let low = b.binary_u32(Op::ShiftRightLogical, low, INSTANCE_SHIFT);
    [vertex_offset, b.binary(Op::BitwiseOr, high, low)]
}
