//! Weights from vertices that triangles share. Each vertex carries a *tag*: a point in four
//! dimensions that is a hash of its index. Three such points are all but never in line.
//!
//! A triangle's *key* names the two dimensions in which its tags span the most area, and holds the
//! first corner and the inverse of the sides in them. The weights follow from one interpolated tag.

use super::fragment::Weights;
use crate::error::Result;
use crate::ir::*;
use crate::passes::built_ins;
use crate::stages::interface::wrap_entry;

/// Tags are multiples of 1/255, so a smaller determinant than this is a rounded zero.
const LEAST_AREA: f32 = 0.5 / (255.0 * 255.0);
/// For each of the two dimensions, the bit of the key's first word that chooses the later of its pair.
const CHOICES: [u32; 2] = [1 << 16, 1 << 24];

/// Each of the weights, with the location of its interpolated tag.
pub struct Tags(Vec<(Weights, u32)>);

impl Tags {
    pub const KEY_WORDS: u32 = 5;

    pub fn new(weights: &[Weights], locations: &[u32]) -> Self {
        Self(weights.iter().copied().zip(locations.iter().copied()).collect())
    }

    /// In the vertex shader.
    pub fn write(&self, m: &mut Module) -> Result<()> {
        wrap_entry(m, |b, original| {
            b.call(original, &[]);
            let (uint, vec4) = (b.uint(), b.vec(4));
            let index = built_ins::read(b, BuiltIn::VertexIndex, uint)?;
            // Each step can be undone, so different vertices have different tags.
            let hash = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d].into_iter().fold(index, |x, odd| {
                let x = b.binary_u32(Op::IMul, x, odd);
                let high = b.binary_u32(Op::ShiftRightLogical, x, 15);
                b.binary(Op::BitwiseXor, x, high)
            });
            let tag = b.glsl(GlslStd450Op::UnpackUnorm4x8, vec4, &[hash]);
            for &(weights, location) in &self.0 {
                let output = weights.declare(b, StorageClass::Output, vec4, location);
                b.store(output, tag);
            }
            Ok(())
        })
    }

    /// In the geometry shader. Returns its new inputs.
    pub fn pass(&self, m: &mut Module) -> Vec<Id> {
        let vec4 = m.vec(4);
        let ty = m.array(vec4, 3);
        let declare = |&(weights, location): &(Weights, u32)| {
            let input = weights.declare(m, StorageClass::Input, ty, location);
            m.decorate(input, Decoration::PassthroughNV, &[]);
            input
        };
        self.0.iter().map(declare).collect()
    }

    /// The key of the triangle whose tags are in the geometry shader's `input`.
    pub fn key(b: &mut Builder, input: Id) -> [Id; Self::KEY_WORDS as usize] {
        let (uint, float, vec4) = (b.uint(), b.float(), b.vec(4));
        let (zero, one) = (b.f32(0.0), b.f32(1.0));
        let [origin, second, third] = [0, 1, 2].map(|corner| {
            let pointer = b.access_at(input, &[corner]);
            b.load(pointer)
        });
        let sides = [second, third].map(|tag| b.binary(Op::FSub, tag, origin));
        let areas = [0, 1].map(|i| {
            [2, 3].map(|j| {
                let rows = sides.map(|side| [i, j].map(|axis| b.extract(side, axis)));
                let area = determinant(b, rows);
                b.glsl(GlslStd450Op::FAbs, float, &[area])
            })
        });
        let best = areas.map(|pair| b.glsl(GlslStd450Op::FMax, float, &pair));
        let is_y = b.compare(Op::FOrdLessThan, best[0], best[1]);
        let [with_z, with_w] = [0, 1].map(|j| b.select(is_y, areas[1][j], areas[0][j]));
        let choices = [is_y, b.compare(Op::FOrdLessThan, with_z, with_w)];

        let rows @ [[p, q], [r, s]] = sides.map(|side| project(b, side, choices));
        let area = determinant(b, rows);
        let [minus_q, minus_r] = [q, r].map(|value| b.op(Op::FNegate, float, &[value]));
        // In a wireframe, a triangle that has one vertex twice still has fragments. The
        // pseudo-inverse serves it.
        let (size, least) = (b.glsl(GlslStd450Op::FAbs, float, &[area]), b.f32(LEAST_AREA));
        let is_line = b.compare(Op::FOrdLessThan, size, least);
        let all = b.construct(vec4, &[p, q, r, s]);
        let length = b.op(Op::Dot, float, &[all, all]);
        let length = b.glsl(GlslStd450Op::FMax, float, &[length, least]);
        let divisor = b.select(is_line, length, area);
        let scale = b.binary(Op::FDiv, one, divisor);
        let [p, q, r, s] = [(p, s), (q, minus_r), (r, minus_q), (s, p)].map(|(own, adjugate)| {
            let entry = b.select(is_line, own, adjugate);
            let entry = b.binary(Op::FMul, entry, scale);
            b.bitcast(uint, entry)
        });

        let [x, y] = project(b, origin, choices);
        let [u, v] = choices.map(|choice| b.select(choice, one, zero));
        let bytes = b.construct(vec4, &[x, y, u, v]);
        [b.glsl(GlslStd450Op::PackUnorm4x8, uint, &[bytes]), p, q, r, s]
    }

    /// In the fragment shader, where `key` gives a word of the key.
    pub fn read(&self, m: &mut Module, key: impl Fn(&mut Builder, usize) -> Id) -> Result<()> {
        for &(weights, location) in &self.0 {
            let (float, vec2, vec3, vec4) = (m.float(), m.vec(2), m.vec(3), m.vec(4));
            let input = weights.declare(m, StorageClass::Input, vec4, location);
            weights.qualify(m, input);
            weights.compute(m, |b| {
                let (word, tag, one) = (key(b, 0), b.load(input), b.f32(1.0));
                let choices = CHOICES.map(|bit| {
                    let bit = b.binary_u32(Op::BitwiseAnd, word, bit);
                    b.compare_u32(Op::INotEqual, bit, 0)
                });
                let here = project(b, tag, choices);
                let origin = b.glsl(GlslStd450Op::UnpackUnorm4x8, vec4, &[word]);
                let moved = [0, 1].map(|axis| {
                    let origin = b.extract(origin, axis);
                    b.binary(Op::FSub, here[axis as usize], origin)
                });
                let moved = b.construct(vec2, &moved);
                let [second, third] = [[1, 2], [3, 4]].map(|row| {
                    let row = row.map(|index| {
                        let entry = key(b, index);
                        b.bitcast(float, entry)
                    });
                    let row = b.construct(vec2, &row);
                    b.op(Op::Dot, float, &[moved, row])
                });
                let others = b.binary(Op::FAdd, second, third);
                let first = b.binary(Op::FSub, one, others);
                b.construct(vec3, &[first, second, third])
            })?;
        }
        Ok(())
    }
}

/// Its x or y, and its z or w.
fn project(b: &mut Builder, tag: Id, choices: [Id; 2]) -> [Id; 2] {
    [0, 1].map(|pair| {
        let [earlier, later] = [0, 1].map(|i| b.extract(tag, 2 * pair + i));
        b.select(choices[pair as usize], later, earlier)
    })
}

fn determinant(b: &mut Builder, [[p, q], [r, s]]: [[Id; 2]; 2]) -> Id {
    let (along, across) = (b.binary(Op::FMul, p, s), b.binary(Op::FMul, q, r));
    b.binary(Op::FSub, along, across)
}
