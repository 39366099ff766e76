//! The outputs of the stage whose vertices are the corners.

use crate::analysis::varyings::Varying;
use crate::error::{Result, unsupported};
use crate::ir::*;
use crate::stages::Limits;
use crate::stages::emits::Written;
use crate::stages::interface::{Side, free_locations, make_private};

pub struct Producer {
    pub written: Written,
    /// Those that are still outputs.
    pub outputs: Side,
    /// The cells that are wanted and written, in order.
    pub cells: Vec<u32>,
    /// Which word of a snapshot each of `cells` is.
    places: Vec<usize>,
}

impl Producer {
    /// Frees the locations of the outputs that have none of the cells `kept`. The shader still
    /// writes them, so the sorted cells `wanted` can be passed on in another way.
    pub fn new(m: &mut Module, wanted: &[u32], kept: &Set<u32>) -> Result<Self> {
        let declared = Side::of(m, StorageClass::Output)?;
        let written = Written::new(m, &declared)?;
        let is_unread = |output: &&Varying| {
            output.leaves.list.iter().all(|leaf| {
                // A storage capability does not let a private variable hold 16-bit values.
                m.ty(m.components(leaf.ty).0).width() >= Some(32)
                    && !output.is_built_in(m, leaf)
                    && output.decoration(m, leaf, Decoration::Offset).is_none()
                    && !output.all_cells(m, leaf).iter().any(|cell| kept.contains(cell))
            })
        };
        let unread = declared.varyings.iter().filter(is_unread).map(|output| output.variable);
        let unread: Vec<Id> = unread.collect();
        make_private(m, &unread)?;
        let all = written.places();
        let (cells, places) = wanted.iter().filter_map(|c| Some((*c, *all.get(c)?))).unzip();
        Ok(Self { outputs: Side::of(m, StorageClass::Output)?, written, cells, places })
    }

    /// The words of `cells` in a snapshot.
    pub fn pick(&self, snapshot: &[Id]) -> Vec<Id> {
        self.places.iter().map(|&place| snapshot[place]).collect()
    }

    /// The words of `cells` as they are now.
    pub fn words(&self, b: &mut Builder) -> Result<Vec<Id>> {
        Ok(self.pick(&self.written.snapshot(b)?))
    }
}

/// The first `needed` locations that all of `sides` have room for.
pub fn claim(needed: usize, sides: &[&Side], limits: &Limits) -> Result<Vec<u32>> {
    let free = free_locations(sides, limits);
    free.get(..needed).map(<[u32]>::to_vec).ok_or_else(|| {
        unsupported!(
            "barycentrics would exceed the varying limits: they need {needed} locations, and {} \
             are free",
            free.len()
        )
    })
}
