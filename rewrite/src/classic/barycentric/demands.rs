//! Measures what a pipeline's shaders demand of a route, without rewriting them for any.
//!
//! For a vertex shader with outputs at locations 0 and 1, and a fragment shader that reads the first
//! as an ordinary input and the second as a per-vertex `vec4`: each corner has 4 words, and every
//! location but 0 is free.

use super::instancing::Strips;
use super::producer::Producer;
use super::route::Demands;
use super::strips::weight_components;
use super::{geometry, memory};
use crate::barycentric::fragment::Reads;
use crate::classic::assembly::{Assembly, Primitive};
use crate::error::Result;
use crate::ir::*;
use crate::varyings::built_ins;
use crate::varyings::interface::{Side, free_locations, leaves};
use crate::varyings::locations::MAX_LOCATIONS;
use crate::varyings::stages::{Limits, Shader};
use crate::{Error, Stage};

/// `shaders` are the stages before `consumer`, and there is at least one.
pub fn measure(
    shaders: &[Shader],
    consumer: &mut Shader,
    reads: &Reads,
    assembly: &Assembly,
    limits: &Limits,
) -> Result<Demands, Error> {
    let primitive = assembly.entering_geometry(shaders).primitive;
    let last = &shaders[shaders.len() - 1];
    let of_fragment = Demands {
        plain_points: last.stage != Stage::Geometry && primitive == Primitive::Point,
        plain_triangles: shaders.len() == 1 && primitive == Primitive::Triangle,
        weights: reads.weights.len() as u32,
        sample_weights: reads.weights.iter().any(|w| w.has(&consumer.module, Decoration::Sample)),
        weight_components: consumer.edit(|m| weight_components(m, reads))?,
        interpolates_weights: consumer.edit(|m| reads.interpolates(m))?,
        ..Demands::default()
    };
    let reads_id = built_ins::is_read(&consumer.module, BuiltIn::PrimitiveId);
    // Finding out which outputs can be dropped is done by dropping them, so it takes a copy.
    add_producer(of_fragment, last.module.clone(), reads, reads_id, primitive, limits)
        .map_err(|cause| last.blame(cause))
}

/// `reads_id` says that the fragment shader reads `PrimitiveId`.
fn add_producer(
    of_fragment: Demands,
    mut m: Module,
    reads: &Reads,
    reads_id: bool,
    primitive: Primitive,
    limits: &Limits,
) -> Result<Demands> {
    let declared = Side::of(&m, StorageClass::Output)?;
    let built_ins = leaves(&declared.varyings).filter_map(|own| own.built_in(&m));
    let relayed = built_ins.filter(|&built_in| geometry::is_relayed(built_in)).count();
    let needed = declared.varyings.iter().filter(|output| geometry::is_needed(&m, output, reads));
    let needed = needed.flat_map(|v| v.leaves.list.iter().flat_map(|leaf| v.all_cells(&m, leaf)));
    let needed_end = needed.max().map_or(0, |last| last + 1);
    // A generated geometry shader gets each relayed built-in at the next free location.
    let extent = |end: u32, free: &[u32], added: usize| {
        let last = added.checked_sub(1).and_then(|last| free.get(last));
        end.max(last.map_or(0, |location| 4 * location + 4)) + declared.built_in_words
    };
    let with_values =
        extent(needed_end, &free_locations(&[&declared, &reads.others], limits), relayed);

    let Producer { outputs: kept, cells, .. } =
        Producer::new(&mut m, &reads.cells, &reads.others.cells)?;
    let free = free_locations(&[&kept, &reads.others], limits);
    let address = memory::ADDRESS_WORDS.div_ceil(4) as usize;
    let with_address = extent(kept.extent() - kept.built_in_words, &free, relayed + address);

    let is_generated = m.entries[0].stage() != Stage::Geometry;
    // A generated geometry shader also writes `PrimitiveId` if that is read.
    let added = u32::from(is_generated && reads_id);
    let is_free_after_geometry = |&at: &u32| {
        kept.has_room_at(at, limits.geometry_outputs().saturating_sub(added))
            && reads.others.has_room_at(at, reads.others.limit(limits))
    };
    Ok(Demands {
        last_stage_outputs: relayed > 0 || m.entries[0].mode(ExecutionMode::Xfb).is_some(),
        words: cells.len() as u32,
        free_after_producer: free.len() as u32,
        free_after_geometry: (0..MAX_LOCATIONS).filter(is_free_after_geometry).count() as u32,
        geometry_inputs: if is_generated { with_values } else { 0 },
        geometry_inputs_with_address: if is_generated { with_address } else { 0 },
        kept_components: kept.words() + added,
        strips: if is_generated { Strips::single(primitive) } else { Strips::of(&m)? },
        ..of_fragment
    })
}
