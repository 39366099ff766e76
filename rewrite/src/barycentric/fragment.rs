//! Finds and replaces a fragment shader's barycentric inputs, whatever kind of pipeline it is in.
//!
//! [`take`] lists them. The caller says where the values now come from, and this rewrites each load:
//!
//! ```glsl
//! pervertexEXT in vec2 v[];           // At location 1, so it has the cells 4 and 5
//! v[i].y                              // Becomes: uintBitsToFloat(read(i, cells 4..6)[1])
//! gl_BaryCoordEXT                     // Becomes an ordinary input, or what the caller computes
//! ```

use crate::error::{Result, malformed};
use crate::ir::memory::{from_words, to_words};
use crate::ir::pointers::Access;
use crate::ir::*;
use crate::varyings::blocks;
use crate::varyings::interface::{Side, add_varying, has_decoration, is_interpolation, leaves};
use crate::varyings::leaves::Dimension;
use crate::varyings::locations::Varying;

/// What a fragment shader reads of the extension.
pub struct Reads {
    pub weights: Vec<Weights>,
    pub per_vertex: Vec<Varying>,
    /// The cells of `per_vertex`, in order.
    pub cells: Vec<u32>,
    /// The inputs without `weights` and `per_vertex`.
    pub others: Side,
}

/// A `BaryCoordKHR` or `BaryCoordNoPerspKHR` input.
#[derive(Clone, Copy)]
pub struct Weights {
    variable: Id,
    /// It is `BaryCoordNoPerspKHR`.
    pub linear: bool,
}

fn is_weights(built_in: BuiltIn) -> bool {
    matches!(built_in, BuiltIn::BaryCoordKHR | BuiltIn::BaryCoordNoPerspKHR)
}

/// Leaves the extension's inputs in only those interfaces whose entry point uses them, and returns
/// all of them.
pub fn unlist(m: &mut Module) -> Result<Set<Id>> {
    blocks::split(m, is_weights)?;
    let is_ours = |&id: &Id| {
        m.built_in(id).is_some_and(is_weights) || has_decoration(m, id, Decoration::PerVertexKHR)
    };
    let ours: Set<Id> = m.variables(StorageClass::Input).into_iter().filter(is_ours).collect();
    for entry in &mut m.entries {
        entry.interface.retain(|id| !ours.contains(id));
    }
    m.prune();
    Ok(ours)
}

/// What `m` reads of the extension, if anything. The caller must [`replace_arrayed`] the per-vertex
/// inputs, and place or compute each of the weights.
pub fn take(m: &mut Module) -> Result<Option<Reads>> {
    let ours = unlist(m)?;
    let mut others = Side::of(m, StorageClass::Input)?;
    let taken: Vec<_> = others.varyings.extract_if(.., |v| ours.contains(&v.variable)).collect();
    if taken.is_empty() {
        return Ok(None);
    }
    let (mut weights, mut per_vertex) = (Vec::new(), Vec::new());
    for varying in taken {
        let variable = varying.variable;
        let Some(built_in) = m.built_in(variable).filter(|&built_in| is_weights(built_in)) else {
            per_vertex.push(varying);
            continue;
        };
        if m.pointee(variable) != m.vec(3) {
            return Err(malformed!("the built-in {built_in:?} has the wrong type"));
        }
        others.built_in_words = others.built_in_words.saturating_sub(3);
        weights.push(Weights { variable, linear: built_in == BuiltIn::BaryCoordNoPerspKHR });
    }
    let cells = cells_of(m, &per_vertex);
    others.cells.retain(|cell| cells.binary_search(cell).is_err());
    Ok(Some(Reads { weights, per_vertex, cells, others }))
}

/// The cells of `varyings`, in order.
fn cells_of(m: &Module, varyings: &[Varying]) -> Vec<u32> {
    let mut cells: Vec<u32> =
        leaves(varyings).flat_map(|own| own.varying.all_cells(m, own.leaf)).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

impl Weights {
    /// Declares the output that feeds it, with `count` of the three weights.
    pub fn declare_output(self, m: &mut Module, count: u32, location: u32) -> Id {
        let ty = m.vec(count);
        self.declare(m, StorageClass::Output, ty, location)
    }

    /// Declares a varying that is interpolated in perspective if these weights are.
    pub fn declare(self, m: &mut Module, class: StorageClass, ty: Id, location: u32) -> Id {
        let variable = add_varying(m, class, ty, location, "meshemu.weights");
        if self.linear {
            m.decorate(variable, Decoration::NoPerspective, &[]);
        }
        variable
    }

    pub fn has(self, m: &Module, qualifier: Decoration) -> bool {
        m.is_decorated(self.variable, qualifier)
    }

    /// Has `input` interpolated where these weights are: at the centre, the centroid or the sample.
    pub fn qualify(self, m: &mut Module, input: Id) {
        for qualifier in [Decoration::Centroid, Decoration::Sample, Decoration::Flat] {
            if self.has(m, qualifier) {
                m.decorate(input, qualifier, &[]);
            }
        }
    }

    /// Makes it an ordinary input. It keeps `Centroid`, `Sample` and `Flat`.
    pub fn place(self, m: &mut Module, location: u32) {
        for kind in [Decoration::BuiltIn, Decoration::NoPerspective] {
            m.undecorate(self.variable, kind);
        }
        m.decorate(self.variable, Decoration::Location, &[location]);
        if self.linear {
            m.decorate(self.variable, Decoration::NoPerspective, &[]);
        }
        m.names.insert(self.variable, "meshemu.weights".into());
    }

    /// Reads the last two from an ordinary input. The first is what they leave, so that the three
    /// add up to one as exactly as a GPU's own do.
    pub fn place_pair(self, m: &mut Module, location: u32) -> Result<()> {
        let (vec2, vec3) = (m.vec(2), m.vec(3));
        let input = self.declare(m, StorageClass::Input, vec2, location);
        self.qualify(m, input);
        self.compute(m, |b| {
            let (pair, one) = (b.load(input), b.f32(1.0));
            let first = [0, 1].into_iter().fold(one, |rest, i| {
                let weight = b.extract(pair, i);
                b.binary(Op::FSub, rest, weight)
            });
            b.construct(vec3, &[first, pair])
        })
    }

    /// Passes whatever is read from it through the function `decode`.
    pub fn decode_with(self, m: &mut Module, decode: Id) -> Result<()> {
        self.compute(m, |b| {
            let raw = b.load(self.variable);
            b.call(decode, &[raw])
        })
    }

    /// Replaces whatever is read from it with the vector that `weights` gives.
    pub fn compute(self, m: &mut Module, weights: impl Fn(&mut Builder) -> Id) -> Result<()> {
        m.lower(&[self.variable], |b, path, access| {
            only_loads(access)?;
            let weights = weights(b);
            let words = to_words(b, weights)?;
            Ok(narrow(b, b.type_of(weights), &words, path.indices.first().copied()))
        })
    }
}

/// The last `count` weights of `corner` itself.
pub fn unit_weights(b: &mut Builder, corner: Id, count: u32) -> Id {
    let (ty, zero, one) = (b.vec(count), b.f32(0.0), b.f32(1.0));
    let parts = [0, 1, 2]
        .map(|axis| choose(b, corner, &[0, 1, 2].map(|i| [zero, one][usize::from(i == axis)])));
    b.construct(ty, &parts[3 - count as usize..])
}

/// `values[index]`, or the last if there are too few. They are scalars.
pub fn choose(b: &mut Builder, index: Id, values: &[Id]) -> Id {
    let Some((&last, earlier)) = values.split_last() else { return b.u32(0) };
    if let Some(index) = b.value_u32(index) {
        return values.get(index as usize).copied().unwrap_or(last);
    }
    earlier.iter().zip(0..).fold(last, |otherwise, (&value, i)| {
        let is_it = b.compare_u32(Op::IEqual, index, i);
        b.select(is_it, value, otherwise)
    })
}

pub fn only_loads(access: Access) -> Result<()> {
    matches!(access, Access::Load).then_some(()).ok_or_else(|| malformed!("an input is written"))
}

/// An index as a 32-bit unsigned integer that is still a constant if it was one.
fn as_unsigned(b: &mut Builder, index: Id) -> Id {
    match b.value_u32(index) {
        Some(value) => b.u32(value),
        None => b.unsigned(index),
    }
}

impl Reads {
    pub fn weight_variables(&self) -> Vec<Id> {
        self.weights.iter().map(|weights| weights.variable).collect()
    }

    /// Whether the shader interpolates weights at a place of its own choice.
    pub fn interpolates(&self, m: &mut Module) -> Result<bool> {
        let paths = m.localize(&self.weight_variables())?;
        Ok(m.insts().any(|inst| is_interpolation(m, inst) && paths.get(inst.arg(2)).is_some()))
    }
}

/// Replaces per-vertex inputs. `read` gives the words of some cells at a corner, whose number may be
/// out of range.
pub fn replace_arrayed(
    m: &mut Module,
    inputs: &[Varying],
    read: impl Fn(&mut Builder, Id, std::ops::Range<u32>) -> Vec<Id>,
) -> Result<()> {
    replace_indexed(m, inputs, |b, corner, Elements { first_cells, words, index }| {
        let candidates: Vec<Vec<Id>> =
            first_cells.iter().map(|&first| read(b, corner, first..first + words)).collect();
        let word = |i| choose(b, *index, &candidates.iter().map(|c| c[i]).collect::<Vec<_>>());
        (0..*words as usize).map(word).collect()
    })
}

/// The scalars or vectors in an input of which a load reads one.
pub struct Elements {
    /// The first cell of each element. There is only one unless the load has an index that is no constant.
    pub first_cells: Vec<u32>,
    pub words: u32,
    /// Which of them is read. It may be out of range.
    pub index: Id,
}

/// [`replace_arrayed`], for a `read` that chooses among the elements itself.
pub fn replace_indexed(
    m: &mut Module,
    inputs: &[Varying],
    read: impl Fn(&mut Builder, Id, &Elements) -> Vec<Id>,
) -> Result<()> {
    let roots: Vec<Id> = inputs.iter().map(|input| input.variable).collect();
    let inputs: Map<Id, &Varying> = inputs.iter().map(|v| (v.variable, v)).collect();
    m.lower_leaves(&roots, |b, path, access| {
        only_loads(access)?;
        let input = inputs[&path.root];
        let (&corner, indices) =
            path.indices.split_first().ok_or_else(|| malformed!("an input is no array"))?;
        let (corner, hit) = (as_unsigned(b, corner), input.leaves.find(b, input.ty, indices)?);
        let leaf = &input.leaves.list[hit.leaf];
        let mut instance = b.u32(0);
        for (Dimension { count, .. }, &element) in leaf.arrays().zip(&hit.elements) {
            instance = match b.value_u32(instance).zip(b.value_u32(element)) {
                Some((outer, inner)) => b.u32(outer.saturating_mul(count).saturating_add(inner)),
                None => {
                    let (outer, inner) =
                        (b.binary_u32(Op::IMul, instance, count), b.unsigned(element));
                    b.binary(Op::IAdd, outer, inner)
                }
            };
        }
        let mut first_cells = input.cells(b, leaf);
        if let Some(&first) = b.value_u32(instance).and_then(|i| first_cells.get(i as usize)) {
            first_cells = vec![first];
        }
        let words = read(b, corner, &Elements { first_cells, words: leaf.words, index: instance });
        Ok(narrow(b, leaf.ty, &words, hit.component))
    })?;
    // A copy of a whole block may keep its type alive.
    for target in m.decorated(Decoration::PerVertexKHR) {
        m.undecorate(target, Decoration::PerVertexKHR);
    }
    m.prune();
    Ok(())
}

/// The value of type `ty` in `words`, or one component of it. The component is chosen among the
/// words: storage capabilities allow 16-bit vectors nothing but conversion.
fn narrow(b: &mut Builder, ty: Id, words: &[Id], component: Option<Id>) -> Id {
    let Some(index) = component.map(|index| as_unsigned(b, index)) else {
        return from_words(b, ty, words);
    };
    let Components { scalar, count } = b.components(ty);
    let each = words.len() / count as usize;
    let word =
        |i| choose(b, index, &words.iter().copied().skip(i).step_by(each).collect::<Vec<_>>());
    let chosen: Vec<Id> = (0..each).map(word).collect();
    from_words(b, scalar, &chosen)
}
