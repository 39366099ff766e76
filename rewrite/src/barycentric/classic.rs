//! Barycentrics in a classic pipeline. Its geometry shader, generated if it has none, keeps the
//! last vertices of each strip and emits every primitive by itself, with the corners' values.

use super::fragment::{self, Reads, choose, unit_weights};
use super::{Assembly, passthrough, remove_declarations};
use crate::error::{Result, malformed, unsupported};
use crate::ir::*;
use crate::stages::emits::{self, Event, Written};
use crate::stages::interface::*;
use crate::stages::{Limits, Shader};
use crate::{Cause, Error, Stage};

/// The varyings that the geometry shader gains.
struct Layout {
    corners: u32,
    /// The cells that each corner passes on. The words of one corner follow those of the last.
    cells: Vec<u32>,
    /// The location of each of the weights.
    weights: Vec<u32>,
    /// The location and the size of each flat vector of words.
    vectors: Vec<(u32, u32)>,
}

pub fn run(shaders: &mut Vec<Shader>, assembly: &Assembly, limits: &Limits) -> Result<(), Error> {
    for shader in shaders.iter_mut() {
        shader.changed |= remove_declarations(&mut shader.module);
    }
    let Some(mut consumer) = shaders.pop_if(|shader| shader.stage == Stage::Fragment) else {
        return Ok(());
    };
    if let Some(reads) = fragment::take(&mut consumer.module).map_err(|c| consumer.blame(c))? {
        if shaders.last().is_none_or(|shader| shader.stage != Stage::Geometry) {
            let geometry =
                passthrough::generate(shaders, &consumer.module, &reads, assembly, limits)?;
            shaders.push(Shader::generated(geometry));
        }
        let last = shaders.len() - 1;
        let layout = shaders[last].edit(|m| produce(m, &reads, assembly.last_provokes, limits))?;
        consumer.edit(|m| consume(m, &reads, &layout))?;
    }
    shaders.push(consumer);
    Ok(())
}

impl Layout {
    fn new(reads: &Reads, corners: u32, cells: Vec<u32>, free: &[u32]) -> Result<Self> {
        let words = corners * cells.len() as u32;
        let needed = reads.weights.len() + words.div_ceil(4) as usize;
        if needed > free.len() {
            return Err(unsupported!(
                "barycentrics would exceed the varying limits: they need {needed} locations, and \
                 {} are free",
                free.len()
            ));
        }
        let (weights, free) = free.split_at(reads.weights.len());
        let sizes = (0..words).step_by(4).map(|first| (words - first).min(4));
        let vectors = free.iter().copied().zip(sizes).collect();
        Ok(Self { corners, cells, weights: weights.to_vec(), vectors })
    }

    fn declare_vectors(&self, m: &mut Module, class: StorageClass) -> Vec<Id> {
        let declare = |&(location, size): &(u32, u32)| {
            let ty = m.uvec(size);
            let variable = add_varying(m, class, ty, location, "meshemu.corners");
            m.decorate(variable, Decoration::Flat, &[]);
            variable
        };
        self.vectors.iter().map(declare).collect()
    }
}

fn consume(m: &mut Module, reads: &Reads, layout: &Layout) -> Result<()> {
    for (weights, &location) in reads.weights.iter().zip(&layout.weights) {
        weights.place(m, location);
    }
    let vectors = layout.declare_vectors(m, StorageClass::Input);
    // Those that are never read are declared all the same, to match the outputs.
    m.entries[0].interface.extend(&vectors);
    reads.replace_per_vertex(m, |b, corner, cells| {
        let word = |cell| {
            let Ok(place) = layout.cells.binary_search(&cell) else { return b.u32(0) };
            let at_corner = |corner| {
                let word = corner * layout.cells.len() + place;
                let vector = b.load(vectors[word / 4]);
                b.extract(vector, word as u32 % 4)
            };
            let values: Vec<Id> = (0..layout.corners as usize).map(at_corner).collect();
            choose(b, corner, &values)
        };
        cells.map(word).collect()
    })
}

fn produce(m: &mut Module, reads: &Reads, last_provokes: bool, limits: &Limits) -> Result<Layout> {
    use ExecutionMode::{OutputLineStrip, OutputPoints, OutputTriangleStrip};
    let modes = [OutputPoints, OutputLineStrip, OutputTriangleStrip];
    let corners = modes.into_iter().zip(1..).find(|&(mode, _)| m.entries[0].mode(mode).is_some());
    let (_, corners) = corners.ok_or_else(|| malformed!("the shader states no output topology"))?;
    Event::all(m)?;
    let declared = Side::of(m, StorageClass::Output)?;
    let written = Written::new(m, &declared)?;
    drop_unread(m, &declared, reads)?;

    let (outputs, places) = (Side::of(m, StorageClass::Output)?, written.places());
    let cells = reads.cells.iter().copied().filter(|cell| places.contains_key(cell)).collect();
    let free = free_locations(&[&outputs, &reads.others], limits);
    let layout = Layout::new(reads, corners, cells, &free)?;
    let weights = reads.weights.iter().zip(&layout.weights);
    let weights: Vec<Id> = weights.map(|(weights, &at)| weights.declare_output(m, at)).collect();
    let vectors = layout.declare_vectors(m, StorageClass::Output);
    let added = [&weights[..], &vectors].concat();
    emits::join_position_stream(m, &outputs, &added);
    m.entries[0].interface.extend(added);

    let primitives = emits::max_vertices(m)?.saturating_sub(corners - 1).max(1);
    let what = "with barycentrics, the number of vertices emitted";
    let vertices = u64::from(primitives) * u64::from(corners);
    let vertices = Cause::limit(what, vertices, limits.geometry_vertices)?;
    let each = written.0.iter().filter(|f| m.class_of(f.variable) == Some(StorageClass::Output));
    let each = each.map(|field| field.words).sum::<u32>()
        + 3 * weights.len() as u32
        + corners * layout.cells.len() as u32;
    let what = "with barycentrics, the number of varying components emitted";
    Cause::limit(what, u64::from(each) * u64::from(vertices), limits.geometry_components)?;
    m.entries[0].set_mode(ExecutionMode::OutputVertices, &[vertices]);

    let passed = layout.cells.iter().map(|cell| places[cell]).collect();
    let strip = Strip::new(m, corners, written.words());
    let primitive = Emitter { written, passed, weights, vectors };
    emits::replace(m, |b, event| strip.advance(b, event, &primitive, last_provokes))?;
    Ok(layout)
}

/// Frees the locations of the outputs that the fragment shader reads only per vertex, or never.
fn drop_unread(m: &mut Module, outputs: &Side, reads: &Reads) -> Result<()> {
    let is_unread = |output: &&crate::analysis::varyings::Varying| {
        output.leaves.list.iter().all(|leaf| {
            // A storage capability does not let a private variable hold 16-bit values.
            m.ty(m.components(leaf.ty).0).width() >= Some(32)
                && !output.is_built_in(m, leaf)
                && output.decoration(m, leaf, Decoration::Offset).is_none()
                && !output.all_cells(m, leaf).iter().any(|cell| reads.others.cells.contains(cell))
        })
    };
    let unread: Vec<Id> = outputs.varyings.iter().filter(is_unread).map(|o| o.variable).collect();
    make_private(m, &unread)
}

/// The strip that is being emitted.
struct Strip {
    /// A variable that counts its vertices.
    length: Id,
    /// Variables with the words of its last vertices, the earliest first: a corner fewer than a
    /// primitive has.
    earlier: Vec<Vec<Id>>,
}

impl Strip {
    fn new(m: &mut Module, corners: u32, words: u32) -> Self {
        let (uint, zero) = (m.uint(), m.u32(0));
        let mut variable = |_| m.add_variable(StorageClass::Private, uint, Some(zero));
        let earlier = (1..corners).map(|_| (0..words).map(&mut variable).collect()).collect();
        Self { length: variable(0), earlier }
    }

    fn advance(
        &self,
        b: &mut Builder,
        event: Event,
        emitter: &Emitter,
        last_provokes: bool,
    ) -> Result<()> {
        if event.cuts {
            let zero = b.u32(0);
            b.store(self.length, zero);
            return Ok(());
        }
        let load = |vertex: &Vec<Id>| vertex.iter().map(|&word| b.load(word)).collect();
        let mut vertices: Vec<Vec<Id>> = self.earlier.iter().map(load).collect();
        let newest = emitter.written.snapshot(b)?;
        vertices.push(newest.clone());
        for (variables, words) in self.earlier.iter().zip(&vertices[1..]) {
            variables.iter().zip(words).for_each(|(&variable, &word)| b.store(variable, word));
        }
        let before = b.load(self.length);
        let length = b.binary_u32(Op::IAdd, before, 1);
        b.store(self.length, length);

        let is_whole = b.compare_u32(Op::UGreaterThanEqual, length, vertices.len() as u32);
        b.if_then(is_whole, |b| {
            if let [first, second, third] = &mut vertices[..] {
                // In odd triangles the two corners that do not provoke change places.
                let parity = b.binary_u32(Op::BitwiseAnd, before, 1);
                let is_odd = b.compare_u32(Op::INotEqual, parity, 0);
                for (x, y) in second.iter_mut().zip(if last_provokes { first } else { third }) {
                    (*x, *y) = (b.select(is_odd, *y, *x), b.select(is_odd, *x, *y));
                }
            }
            emitter.emit(b, event, &vertices);
            // Outputs are undefined after an emit, but shaders rely on drivers that keep them.
            emitter.written.restore(b, &newest);
        });
        Ok(())
    }
}

struct Emitter {
    written: Written,
    /// The words of a snapshot that each corner passes on.
    passed: Vec<usize>,
    weights: Vec<Id>,
    vectors: Vec<Id>,
}

impl Emitter {
    fn emit(&self, b: &mut Builder, event: Event, corners: &[Vec<Id>]) {
        let words = corners.iter().flat_map(|corner| self.passed.iter().map(|&word| corner[word]));
        let words: Vec<Id> = words.collect();
        for (snapshot, corner) in corners.iter().zip(0..) {
            self.written.restore(b, snapshot);
            let corner = b.u32(corner);
            let unit = unit_weights(b, corner);
            self.weights.iter().for_each(|&output| b.store(output, unit));
            for (&output, words) in self.vectors.iter().zip(words.chunks(4)) {
                let value = b.construct(b.pointee(output), words);
                b.store(output, value);
            }
            event.perform(b);
        }
        Event { cuts: true, ..event }.perform(b);
    }
}
