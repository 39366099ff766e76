//! The values of a primitive's corners, as flat varyings from a geometry shader.

use super::fragment::{Reads, choose, replace_arrayed};
use crate::error::Result;
use crate::ir::*;
use crate::stages::interface::add_varying;

pub struct Flat {
    corners: u32,
    /// The cells that each corner passes on. The words of one corner follow those of the last, and
    /// after them come any *extra* words.
    pub cells: Vec<u32>,
    /// The location and the size of each vector of words.
    vectors: Vec<(u32, u32)>,
}

impl Flat {
    /// `locations` are as many as [`Flat::locations`] says.
    pub fn new(corners: u32, cells: Vec<u32>, extra: u32, locations: &[u32]) -> Self {
        let words = corners * cells.len() as u32 + extra;
        let sizes = (0..words).step_by(4).map(|first| (words - first).min(4));
        Self { corners, cells, vectors: locations.iter().copied().zip(sizes).collect() }
    }

    pub fn locations(corners: u32, cells: &[u32], extra: u32) -> usize {
        (corners as usize * cells.len() + extra as usize).div_ceil(4)
    }

    pub fn declare(&self, m: &mut Module, class: StorageClass) -> Vec<Id> {
        let declare = |&(location, size): &(u32, u32)| {
            let ty = m.uvec(size);
            let variable = add_varying(m, class, ty, location, "meshemu.corners");
            m.decorate(variable, Decoration::Flat, &[]);
            variable
        };
        self.vectors.iter().map(declare).collect()
    }

    /// Writes all corners' `words` to the `outputs` that were declared.
    pub fn store(b: &mut Builder, outputs: &[Id], words: &[Id]) {
        for (&output, words) in outputs.iter().zip(words.chunks(4)) {
            let value = b.construct(b.pointee(output), words);
            b.store(output, value);
        }
    }

    /// One of the extra words, from the `inputs` that [`Flat::consume`] gave.
    pub fn extra(&self, b: &mut Builder, inputs: &[Id], index: usize) -> Id {
        word(b, inputs, self.corners as usize * self.cells.len() + index)
    }

    /// Makes the fragment shader `m` take its per-vertex inputs from here. Returns its new inputs.
    pub fn consume(&self, m: &mut Module, reads: &Reads) -> Result<Vec<Id>> {
        let vectors = self.declare(m, StorageClass::Input);
        // Those that are never read are declared all the same, to match the outputs.
        m.entries[0].interface.extend(&vectors);
        replace_arrayed(m, &reads.per_vertex, |b, corner, cells| {
            let of_cell = |cell| {
                let Ok(place) = self.cells.binary_search(&cell) else { return b.u32(0) };
                let at_corner = |corner| word(b, &vectors, corner * self.cells.len() + place);
                let values: Vec<Id> = (0..self.corners as usize).map(at_corner).collect();
                choose(b, corner, &values)
            };
            cells.map(of_cell).collect()
        })?;
        Ok(vectors)
    }
}

fn word(b: &mut Builder, inputs: &[Id], index: usize) -> Id {
    let vector = b.load(inputs[index / 4]);
    b.extract(vector, index as u32 % 4)
}
