//! Weights from vertices that triangles share.
//!
//! A shared vertex is corner 0 of one triangle and corner 2 of the next, so it cannot carry a unit
//! weight. It carries a *marker* instead: a point in four dimensions. The fragment shader gets the
//! three corners' markers flat, and one that the rasteriser has interpolated. It solves
//! `interpolated = w0 * m0 + w1 * m1 + w2 * m2` for the weights.
//!
//! That needs the three markers well out of line. A hash of the vertex index would only make this
//! likely. But NVIDIA's GPUs shade all vertices of a primitive in one subgroup of 32, from whose
//! outputs the geometry stage then reads. So the marker goes by the invocation's index in its subgroup,
//! and is the middle of one of the 32 edges of a four-dimensional cube. Any three of those form a fat
//! triangle. Vulkan does not promise the single subgroup, so the runtime takes this route only after a
//! trial in which a fan's centre is shared by more triangles than one subgroup holds.
//!
//! Each input component costs the rasteriser time for each triangle, so the three flat markers share one
//! word, with two bits for each coordinate.
//!
//! | Invocation | Marker         | Its byte of the word |
//! |------------|----------------|----------------------|
//! | 0          | (1, 0, 0, 0)   | `00 00 00 01`        |
//! | 5          | (1, 2, 0, 2)   | `10 00 10 01`        |
//! | 13         | (2, 1, 2, 0)   | `00 10 01 10`        |

use crate::barycentric::fragment::Reads;
use crate::error::Result;
use crate::ir::*;
use crate::varyings::built_ins;

/// The first version of SPIR-V with subgroups. It only adds to the earlier ones.
const VERSION_1_3: u32 = 0x1_0300;

pub struct Markers<'a> {
    pub reads: &'a Reads,
    /// The location of the interpolated marker for each kind of weights.
    pub locations: &'a [u32],
}

impl Markers<'_> {
    /// How many flat words hold the corners' markers.
    pub fn flat_words(reads: &Reads) -> usize {
        if reads.weights.is_empty() { 0 } else { 1 }
    }

    /// Has the vertex shader write its marker.
    pub fn write(&self, b: &mut Builder) -> Result<()> {
        for (weights, &location) in self.reads.weights.iter().zip(self.locations) {
            b.version = b.version.max(VERSION_1_3);
            b.add_capability(Capability::GroupNonUniform);
            let (uint, vec4) = (b.uint(), b.vec(4));
            let invocation = built_ins::read(b, BuiltIn::SubgroupLocalInvocationId, uint)?;
            let word = packed_marker(b, invocation);
            let marker = unpack(b, word, 0);
            let output = weights.declare(b, StorageClass::Output, vec4, location);
            b.store(output, marker);
        }
        Ok(())
    }

    /// Has the geometry shader pass the markers through. Returns their flat word, if there are any.
    pub fn pass(&self, b: &mut Builder) -> Option<Id> {
        let (uint, float, vec4) = (b.uint(), b.float(), b.vec(4));
        let ty = b.array(vec4, 3);
        let mut last_input = None;
        for (weights, &location) in self.reads.weights.iter().zip(self.locations) {
            let input = weights.declare(b, StorageClass::Input, ty, location);
            b.decorate(input, Decoration::PassthroughNV, &[]);
            b.entries[0].interface.push(input);
            last_input = Some(input);
        }
        let (input, places) = (last_input?, [1.0, 4.0, 16.0, 64.0].map(|place| b.f32(place)));
        let (places, mut word) = (b.construct(vec4, &places), b.u32(0));
        for corner in 0..3 {
            let pointer = b.access_at(input, &[corner]);
            let marker = b.load(pointer);
            let byte = b.op(Op::Dot, float, &[marker, places]);
            let byte = b.op(Op::ConvertFToU, uint, &[byte]);
            let shifted = b.binary_u32(Op::ShiftLeftLogical, byte, 8 * corner);
            word = b.binary(Op::BitwiseOr, word, shifted);
        }
        Some(word)
    }

    /// Has the fragment shader `m` compute its weights. `flat_word` gives the corners' markers.
    pub fn read(&self, m: &mut Module, flat_word: impl Fn(&mut Builder) -> Id) -> Result<()> {
        for (weights, &location) in self.reads.weights.iter().zip(self.locations) {
            let vec4 = m.vec(4);
            let input = weights.declare(m, StorageClass::Input, vec4, location);
            weights.qualify(m, input);
            weights.compute(m, |b| {
                let word = flat_word(b);
                let corners = [0, 1, 2].map(|byte| unpack(b, word, byte));
                let here = b.load(input);
                solve(b, corners, here)
            })?;
        }
        Ok(())
    }
}

/// A word whose lowest byte is the marker. Bits 3 and 4 of `invocation` say which coordinate is 1, and
/// bits 0 to 2 whether each of the following ones is 0 or 2.
fn packed_marker(b: &mut Builder, invocation: Id) -> Id {
    let mut byte = b.u32(1);
    for bit in 0..3 {
        let end = b.binary_u32(Op::BitwiseAnd, invocation, 1 << bit);
        let placed = b.binary_u32(Op::ShiftLeftLogical, end, bit + 3);
        byte = b.binary(Op::BitwiseOr, byte, placed);
    }
    // Shifting two copies of the byte rotates it.
    let twice = b.binary_u32(Op::IMul, byte, 0x101);
    let coordinate = b.binary_u32(Op::ShiftRightLogical, invocation, 3);
    let rotated = b.binary_u32(Op::IMul, coordinate, 2);
    let rotated = b.binary(Op::ShiftLeftLogical, twice, rotated);
    b.binary_u32(Op::ShiftRightLogical, rotated, 8)
}

/// The marker in one `byte` of `word`.
fn unpack(b: &mut Builder, word: Id, byte: u32) -> Id {
    let (uint, float, vec4, bits) = (b.uint(), b.float(), b.vec(4), b.u32(2));
    let coordinates = [0, 2, 4, 6].map(|bit| {
        let offset = b.u32(8 * byte + bit);
        let coordinate = b.op(Op::BitFieldUExtract, uint, &[word, offset, bits]);
        b.op(Op::ConvertUToF, float, &[coordinate])
    });
    b.construct(vec4, &coordinates)
}

/// The weights of `corners` that give `here`, by Gram-Schmidt orthogonalisation.
fn solve(b: &mut Builder, [origin, second, third]: [Id; 3], here: Id) -> Id {
    let (float, vec3, one) = (b.float(), b.vec(3), b.f32(1.0));
    // This gives how many times `way` is in `whole`, and what is left.
    let split = |b: &mut Builder, whole: Id, way: Id| {
        let (along, length) =
            (b.op(Op::Dot, float, &[whole, way]), b.op(Op::Dot, float, &[way, way]));
        // Conservative rasterisation gives fragments even to a triangle that has one vertex twice.
        let least = b.f32(1e-8);
        let length = b.glsl(GlslStd450Op::FMax, float, &[length, least]);
        let times = b.binary(Op::FDiv, along, length);
        let part = b.binary(Op::VectorTimesScalar, way, times);
        (times, b.binary(Op::FSub, whole, part))
    };
    let [side, other, moved] =
        [second, third, here].map(|marker| b.binary(Op::FSub, marker, origin));
    let (lean, across) = split(b, other, side);
    let (along, rest) = split(b, moved, side);
    let (third, _) = split(b, rest, across);
    let borrowed = b.binary(Op::FMul, third, lean);
    let second = b.binary(Op::FSub, along, borrowed);
    let others = b.binary(Op::FAdd, second, third);
    let first = b.binary(Op::FSub, one, others);
    b.construct(vec3, &[first, second, third])
}
