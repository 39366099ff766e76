//! The route by SPV_NV_geometry_shader_passthrough. Its geometry shader emits nothing: it lets the
//! triangle through with its vertices still shared, and adds flat outputs that hold for all of it.
//!
//! The provoking corner's values pass through as an ordinary flat varying, so only the other two
//! corners' are added. The weights come from [`Markers`].
//!
//! ```glsl
//! // Vertex shader        // Geometry shader, if the first vertex provokes
//! own = bits(v);          layout(passthrough) flat in uint own[];
//!                         others = uvec2(own[1], own[2]);
//! // In the fragment shader, v[0] is `own`, and v[1] and v[2] are `others`.
//! ```

use super::flat::{self, Flat};
use super::geometry::copy_varying;
use super::markers::Markers;
use super::producer::{Producer, claim};
use crate::barycentric::fragment::Reads;
use crate::error::Result;
use crate::ir::*;
use crate::varyings::built_ins;
use crate::varyings::interface::{Side, wrap_entry};
use crate::varyings::stages::Limits;

/// The varyings that the route adds.
struct Layout<'a> {
    /// The words of each corner.
    words: usize,
    provoking: usize,
    /// Each vertex's words, of which the fragment shader gets the provoking one's.
    own: Flat,
    /// The words of the next corner and of the one after it, and then the three markers.
    others: Flat,
    markers: Markers<'a>,
}

/// Rewrites both shaders, and returns the geometry shader that goes between them.
pub fn connect(
    vertex: &mut Module,
    fragment: &mut Module,
    reads: &Reads,
    last_provokes: bool,
    limits: &Limits,
) -> Result<Module> {
    let producer = Producer::new(vertex, &reads.cells, &reads.others.cells)?;
    let words = producer.cells.len();
    let added = 2 * words + Markers::flat_words(reads);
    let needed = reads.weights.len() + words.div_ceil(4) + added.div_ceil(4);
    let mut claimed = claim(needed, &[&producer.outputs, &reads.others], limits)?;
    let (others, own) = (Flat::new(added, &mut claimed), Flat::new(words, &mut claimed));
    let markers = Markers { reads, locations: &claimed };
    let provoking = if last_provokes { 2 } else { 0 };
    let layout = Layout { words, provoking, own, others, markers };

    let outputs = layout.own.declare(vertex, StorageClass::Output, None);
    wrap_entry(vertex, |b, original| {
        b.call(original, &[]);
        let words = producer.words(b)?;
        flat::store(b, &outputs, &words);
        layout.markers.write(b)
    })?;

    let reads_id = built_ins::is_read(fragment, BuiltIn::PrimitiveId);
    let geometry = generate(vertex, &producer.outputs, &layout, reads_id)?;

    let [own, others] =
        [&layout.own, &layout.others].map(|flat| flat.declare(fragment, StorageClass::Input, None));
    flat::replace_per_vertex(fragment, reads, &producer.cells, 3, |b, corner, index| {
        match (corner + 3 - provoking) % 3 {
            0 => flat::load(b, &own, None, index),
            steps => flat::load(b, &others, None, (steps - 1) * words + index),
        }
    })?;
    layout.markers.read(fragment, |b| flat::load(b, &others, None, 2 * words))?;
    Ok(geometry)
}

/// `kept` are the application's outputs that the vertex shader `from` still has. `reads_id` says that
/// the fragment shader reads `PrimitiveId`.
fn generate(from: &Module, kept: &Side, layout: &Layout, reads_id: bool) -> Result<Module> {
    let mut m = Module::new(from.version);
    m.add_capability(Capability::Geometry);
    m.add_capability(Capability::GeometryShaderPassthroughNV);
    m.add_extension("SPV_NV_geometry_shader_passthrough");
    for capability in [Capability::ClipDistance, Capability::CullDistance] {
        if from.has_capability(capability) {
            m.add_capability(capability);
        }
    }
    let mut entry = EntryPoint::main(ExecutionModel::Geometry, 0);
    entry.set_mode(ExecutionMode::Triangles, &[]);
    entry.set_mode(ExecutionMode::OutputTriangleStrip, &[]);
    entry.set_mode(ExecutionMode::OutputVertices, &[3]);
    entry.set_mode(ExecutionMode::Invocations, &[1]);
    for output in &kept.varyings {
        entry.interface.push(copy_varying(&mut m, from, output, Some(3), &[Decoration::BuiltIn])?);
    }
    m.entries.push(entry);
    let own = layout.own.declare(&mut m, StorageClass::Input, Some(3));
    for input in m.entries[0].interface.clone() {
        m.decorate(input, Decoration::PassthroughNV, &[]);
    }

    let outputs = layout.others.declare(&mut m, StorageClass::Output, None);
    m.entries[0].function = m.add_procedure(|b| {
        let mut words = Vec::new();
        for steps in 1..3 {
            let corner = ((layout.provoking + steps) % 3) as u32;
            words.extend((0..layout.words).map(|index| flat::load(b, &own, Some(corner), index)));
        }
        words.extend(layout.markers.pass(b));
        flat::store(b, &outputs, &words);
        if reads_id {
            let int = b.int();
            let number = built_ins::read(b, BuiltIn::PrimitiveId, int)?;
            let output = b.add_built_in(StorageClass::Output, BuiltIn::PrimitiveId, int);
            b.store(output, number);
        }
        Ok(())
    })?;
    Ok(m)
}
