//! The route by SPV_NV_geometry_shader_passthrough, whose geometry shader emits nothing: it lets
//! the triangle through, and adds values that hold for all of it.
//!
//! Vertices stay shared, so they cannot carry unit weights. Each carries a *tag* instead: a point
//! in four dimensions that is a hash of its index. The fragment shader gets the three corners' tags
//! flat and one interpolated, and solves for the weights. Three such points are all but never in line.

use super::flat::Flat;
use super::fragment::Reads;
use super::passthrough::copy_varying;
use super::producer::claim;
use crate::Cause;
use crate::error::{Result, unsupported};
use crate::ir::*;
use crate::memory::to_words;
use crate::passes::built_ins;
use crate::stages::Limits;
use crate::stages::emits::Written;
use crate::stages::interface::{Side, add_varying, leaves, wrap_entry};

/// Rewrites both shaders, and returns the geometry shader that goes between them.
pub fn connect(
    vertex: &mut Module,
    fragment: &mut Module,
    reads: &Reads,
    limits: &Limits,
) -> Result<Module> {
    let outputs = Side::of(vertex, StorageClass::Output)?;
    let written = Written::new(vertex, &outputs)?;
    use BuiltIn::{ClipDistance, CullDistance, PointSize, Position};
    let passes = |built_in| matches!(built_in, Position | PointSize | ClipDistance | CullDistance);
    let all_pass = leaves(&outputs.varyings).filter_map(|(v, l)| v.built_in(vertex, l)).all(passes);
    if !all_pass || vertex.entries[0].mode(ExecutionMode::Xfb).is_some() {
        return Err(unsupported!("passing through a layer, a viewport, a rate or feedback"));
    }

    let places = written.places();
    let cells: Vec<u32> = reads.cells.iter().copied().filter(|c| places.contains_key(c)).collect();
    let kinds = reads.weights.len();
    let own = kinds + kinds.min(1);
    let free = claim(own + Flat::locations(3, &cells), &[&outputs, &reads.others], limits)?;
    let flat = Flat::new(3, cells, &free[own..]);
    let tags = Tags { locations: free[..kinds].to_vec(), flat: free[..own].get(kinds).copied() };

    let geometry = generate(vertex, &outputs, &written, reads, &flat, &tags, fragment)?;
    let inputs = Side::of(&geometry, StorageClass::Input)?;
    let what = "the number of varying components that are passed through";
    Cause::limit(what, inputs.extent().into(), inputs.limit(limits))?;
    tags.write(vertex, reads)?;
    tags.read(fragment, reads)?;
    flat.consume(fragment, reads)?;
    Ok(geometry)
}

fn generate(
    from: &Module,
    outputs: &Side,
    written: &Written,
    reads: &Reads,
    flat: &Flat,
    tags: &Tags,
    fragment: &Module,
) -> Result<Module> {
    let mut m = Module::new(from.version);
    m.add_capability(Capability::Geometry);
    m.add_capability(Capability::GeometryShaderPassthroughNV);
    m.add_extension("SPV_NV_geometry_shader_passthrough");
    for capability in [Capability::ClipDistance, Capability::CullDistance] {
        if from.has_capability(capability) {
            m.add_capability(capability);
        }
    }
    let mut inputs: Map<Id, Id> = Map::default();
    let mut listed = Vec::new();
    for output in &outputs.varyings {
        let leaves = || output.leaves.list.iter();
        let cells = || leaves().flat_map(|leaf| output.all_cells(from, leaf));
        let goes_on = leaves().any(|leaf| output.is_built_in(from, leaf))
            || cells().any(|cell| reads.others.cells.contains(&cell));
        if goes_on || cells().any(|cell| flat.cells.contains(&cell)) {
            let input = copy_varying(&mut m, from, output, Some(3), &[Decoration::BuiltIn])?;
            if goes_on {
                m.decorate(input, Decoration::PassthroughNV, &[]);
            }
            inputs.insert(output.variable, input);
            listed.push(input);
        }
    }
    let vectors = flat.declare(&mut m, StorageClass::Output);
    let main = m.add_procedure(|b| {
        let mut words = Vec::new();
        for corner in 0..3 {
            let mut by_cell: Map<u32, Id> = Map::default();
            for field in &written.0 {
                let Some((first, &input)) = field.cell.zip(inputs.get(&field.variable)) else {
                    continue;
                };
                if (first..first + field.words).any(|cell| flat.cells.contains(&cell)) {
                    let pointer = b.access_at(input, &[&[corner], &field.chain[..]].concat());
                    let value = b.load(pointer);
                    by_cell.extend((first..).zip(to_words(b, value)?));
                }
            }
            words.extend(flat.cells.iter().map(|cell| by_cell[cell]));
        }
        Flat::store(b, &vectors, &words);
        listed.extend(tags.pass(b, reads));
        if built_ins::is_read(fragment, BuiltIn::PrimitiveId) {
            let int = b.int();
            let number = built_ins::read(b, BuiltIn::PrimitiveId, int)?;
            let output = b.add_built_in(StorageClass::Output, BuiltIn::PrimitiveId, int);
            b.store(output, number);
        }
        Ok(())
    })?;
    let mut entry = Entry { interface: listed, ..Entry::main(ExecutionModel::Geometry, main) };
    entry.set_mode(ExecutionMode::Triangles, &[]);
    entry.set_mode(ExecutionMode::OutputTriangleStrip, &[]);
    entry.set_mode(ExecutionMode::OutputVertices, &[3]);
    entry.set_mode(ExecutionMode::Invocations, &[1]);
    m.entries.push(entry);
    Ok(m)
}

struct Tags {
    /// That of the interpolated tag for each of the weights.
    locations: Vec<u32>,
    /// That of the corners' tags, a word each, if there are weights.
    flat: Option<u32>,
}

impl Tags {
    fn declare_flat(&self, m: &mut Module, class: StorageClass) -> Option<Id> {
        let ty = m.uvec(3);
        let variable = add_varying(m, class, ty, self.flat?, "meshemu.tags");
        m.decorate(variable, Decoration::Flat, &[]);
        Some(variable)
    }

    /// In the vertex shader.
    fn write(&self, m: &mut Module, reads: &Reads) -> Result<()> {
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
            for (weights, &location) in reads.weights.iter().zip(&self.locations) {
                let output = weights.declare(b, StorageClass::Output, vec4, location);
                b.store(output, tag);
            }
            Ok(())
        })
    }

    /// In the geometry shader. Returns its new inputs.
    fn pass(&self, b: &mut Builder, reads: &Reads) -> Vec<Id> {
        let (uint, vec4) = (b.uint(), b.vec(4));
        let ty = b.array(vec4, 3);
        let mut inputs = Vec::new();
        for (weights, &location) in reads.weights.iter().zip(&self.locations) {
            inputs.push(weights.declare(b, StorageClass::Input, ty, location));
            b.decorate(inputs[inputs.len() - 1], Decoration::PassthroughNV, &[]);
        }
        if let Some(output) = self.declare_flat(b, StorageClass::Output) {
            let words = [0, 1, 2].map(|corner| {
                let pointer = b.access_at(inputs[0], &[corner]);
                let tag = b.load(pointer);
                b.glsl(GlslStd450Op::PackUnorm4x8, uint, &[tag])
            });
            Flat::store(b, &[output], &words);
        }
        inputs
    }

    /// In the fragment shader.
    fn read(&self, m: &mut Module, reads: &Reads) -> Result<()> {
        let Some(corners) = self.declare_flat(m, StorageClass::Input) else { return Ok(()) };
        for (weights, &location) in reads.weights.iter().zip(&self.locations) {
            let vec4 = m.vec(4);
            let input = weights.declare(m, StorageClass::Input, vec4, location);
            weights.qualify(m, input);
            weights.compute(m, |b| {
                let (words, here) = (b.load(corners), b.load(input));
                let corners = [0, 1, 2].map(|corner| {
                    let word = b.extract(words, corner);
                    b.glsl(GlslStd450Op::UnpackUnorm4x8, vec4, &[word])
                });
                solve(b, corners, here)
            })?;
        }
        Ok(())
    }
}

/// The weights of `corners` that give `here`, by Gram-Schmidt orthogonalisation.
fn solve(b: &mut Builder, [origin, second, third]: [Id; 3], here: Id) -> Id {
    let (float, vec3, one) = (b.float(), b.vec(3), b.f32(1.0));
    // How many times `way` is in `whole`, and what is left.
    let split = |b: &mut Builder, whole: Id, way: Id| {
        let (along, length) =
            (b.op(Op::Dot, float, &[whole, way]), b.op(Op::Dot, float, &[way, way]));
        // In a wireframe, a triangle that has one vertex twice still has fragments.
        let least = b.f32(1e-8);
        let length = b.glsl(GlslStd450Op::FMax, float, &[length, least]);
        let times = b.binary(Op::FDiv, along, length);
        let part = b.binary(Op::VectorTimesScalar, way, times);
        (times, b.binary(Op::FSub, whole, part))
    };
    let [side, other, moved] = [second, third, here].map(|tag| b.binary(Op::FSub, tag, origin));
    let (lean, across) = split(b, other, side);
    let (along, rest) = split(b, moved, side);
    let (third, _) = split(b, rest, across);
    let borrowed = b.binary(Op::FMul, third, lean);
    let second = b.binary(Op::FSub, along, borrowed);
    let others = b.binary(Op::FAdd, second, third);
    let first = b.binary(Op::FSub, one, others);
    b.construct(vec3, &[first, second, third])
}
