//! The compute shader that runs a mesh shader. For each group of its chunk it does this:
//!
//! ```text
//! clear what starts as zero                                             passes/outputs.rs
//! run the shader: outputs go to the slot, primitives to staging words   passes/outputs.rs
//! to cull: project the positions, and test the triangles                passes/cull.rs
//! if any primitive may be dropped: pick the others                      passes/compact.rs
//! append their indices to the chunk's                                   passes/indices.rs
//! ```
//!
//! Then it writes the chunk's draw. Nothing passes between workgroups: a multi-draw keeps its draws
//! in order, and each draw keeps its indices in order.
//!
//! A mesh shader that can cull becomes two compute shaders, of which one does. The tests take enough
//! registers to slow down even the chunks that would skip them.

use std::mem::offset_of;

use super::decisions::Mesh;
use super::passes::chunk::{Chunk, Group, field};
use super::passes::compact::Compactor;
use super::passes::cull::Tests;
use super::passes::indices::{IndexWriter, Totals};
use super::passes::launch::{self, Runner};
use super::passes::outputs::{self, Cursor};
use super::passes::scratch::Scratch;
use super::passes::staging::{self, PRIMITIVE_COUNT, PRIMITIVES, Staging};
use super::passes::{probe, unroll};
use super::slot::Slot;
use super::vertex_work::Header;
use crate::Options;
use crate::abi::SpanList;
use crate::error::Result;
use crate::ir::memory::{self, Offset, Sharing};
use crate::ir::*;

pub struct Rewritten {
    pub module: Module,
    /// If `module` culls, the same shader without culling.
    pub unculled: Option<Module>,
    /// How many bytes of the draw record these shaders read.
    pub record_bytes: u32,
}

/// The variable through which the shader reads its payload, and the distance between payloads.
#[derive(Clone, Copy)]
struct Payload {
    variable: Id,
    stride: u32,
}

/// `m` is the mesh shader, whose slot is complete.
pub fn rewrite(
    mut m: Module,
    mesh: &Mesh,
    payload_bytes: Option<u32>,
    options: &Options,
) -> Result<Rewritten> {
    unroll::run(&mut m, &mesh.slot, mesh.size.invocations())?;
    let uvec2 = m.uvec(2);
    let payload = payload_bytes
        .map(|stride| Payload { variable: m.add_private("meshemu.payload", uvec2), stride });
    mesh.payloads.read_from_arena(&mut m, payload.map(|payload| payload.variable))?;
    let mut unculled = mesh.culls.then(|| m.clone());
    if let Some(m) = &mut unculled {
        wrap(m, mesh, payload, false, options)?;
    }
    let record_bytes = wrap(&mut m, mesh, payload, mesh.culls, options)?;
    Ok(Rewritten { module: m, unculled, record_bytes })
}

fn wrap(
    m: &mut Module,
    mesh: &Mesh,
    payload: Option<Payload>,
    culls: bool,
    options: &Options,
) -> Result<u32> {
    let (slot, layout) = (&mesh.slot, staging::Layout::new(&mesh.slot, culls, options));
    let scratch = Scratch::new(m, layout.words, slot.scratch.is_none());
    let staging = Staging { scratch, layout, max_vertices: slot.max_vertices };
    let cursor = outputs::run(m, slot, staging)?;

    let record_bytes = launch::wrap(m, mesh.size, slot.views, options, |b, runner| {
        let (chunk, zero) = (&runner.chunk, b.u32(0));
        let is_own = if mesh.culls { probe::is_own(b, chunk, culls) } else { b.boolean(true) };
        b.if_then(is_own, |b| {
            let writer = ChunkWriter {
                runner,
                slot,
                cursor,
                header: mesh.header.as_ref(),
                payload,
                options,
                tests: culls.then(|| Tests::new(b, chunk, slot, staging, options)),
                indices: IndexWriter::new(b, chunk, slot, staging, culls),
                primitives: b.local_with(zero),
                flagged: b.local_with(zero),
                drawing_groups: b.local_with(zero),
            };
            runner.for_each_group(b, |b, group| writer.group(b, group))?;
            let is_first = writer.is_first_of_all_views(b);
            b.if_then(is_first, |b| writer.finish(b));
            Ok(())
        })
    })?;
    launch::finish(m)?;
    Ok(record_bytes)
}

struct ChunkWriter<'a> {
    runner: &'a Runner<'a>,
    slot: &'a Slot,
    cursor: Cursor,
    header: Option<&'a Header>,
    payload: Option<Payload>,
    options: &'a Options,
    tests: Option<Tests>,
    indices: IndexWriter<'a>,
    /// Variables that are right in invocation 0: the primitives that the groups have output, those
    /// among them that `CullPrimitiveEXT` drops, and the groups that have output any.
    primitives: Id,
    flagged: Id,
    drawing_groups: Id,
}

impl ChunkWriter<'_> {
    fn chunk(&self) -> &Chunk {
        &self.runner.chunk
    }

    /// Counts and indices cannot depend on the view (07110, 07111), so the first view's serve all.
    fn is_first_of_all_views(&self, b: &mut Builder) -> Id {
        let others = b.binary(Op::BitwiseOr, self.chunk().invocation, self.chunk().view);
        b.compare_u32(Op::IEqual, others, 0)
    }

    fn group(&self, b: &mut Builder, group: &Group) -> Result<()> {
        let (chunk, staging) = (self.chunk(), self.cursor.staging);
        let payload = self.point_at(b, group);
        outputs::clear(b, self.slot, self.cursor, chunk);
        self.runner.call_shader(b);

        let is_first = self.is_first_of_all_views(b);
        b.if_then(is_first, |b| {
            let count = b.load(self.cursor.primitives);
            staging.set(b, PRIMITIVE_COUNT, count);
            let Some(header) = self.header else { return Ok(()) };
            let draws = b.compare_u32(Op::INotEqual, count, 0);
            let region = self.cursor.region(b, Sharing::Exclusive);
            b.if_then(draws, |b| header.write(b, group.record, payload, region, self.slot.header))
        })?;
        staging.scratch.barrier(b);

        let (count, zero, one) = (staging.get(b, PRIMITIVE_COUNT), b.u32(0), b.u32(1));
        let conditions =
            [b.compare(Op::INotEqual, count, zero), b.compare(Op::IEqual, chunk.view, zero)];
        let draws = b.fold(Op::LogicalAnd, &conditions);
        b.if_then(draws, |b| {
            b.increase(self.primitives, count);
            b.increase(self.drawing_groups, one);
            self.draw(b, group, count)
        });
        Ok(())
    }

    /// Sets the variables through which the shader finds its group's memory. Returns the address of
    /// the payload, if there is one.
    fn point_at(&self, b: &mut Builder, group: &Group) -> Option<Id> {
        let (chunk, cursor, zero) = (self.chunk(), self.cursor, b.u32(0));
        let offset = b.binary_u32(Op::IMul, group.index, self.slot.stride(self.tests.is_some()));
        let address = chunk.region(b, offset).address;
        b.store(cursor.slot_address, address);
        b.store(cursor.view, chunk.view);
        b.store(cursor.primitives, zero);
        cursor.staging.scratch.place(b, |b| {
            let start = Offset::at(self.slot.scratch.unwrap_or(0));
            let offset = start.indexed(b, chunk.view, self.slot.view_bytes).value(b);
            memory::advance(b, address, offset)
        });
        self.payload.map(|Payload { variable, stride }| {
            let (payloads, bytes) =
                (field(b, chunk.list, offset_of!(SpanList, payloads)), b.u32(stride));
            let offset = b.multiply_add(group.span_index, bytes, payloads);
            let address = memory::advance(b, chunk.launch.arena, offset);
            b.store(variable, address);
            address
        })
    }

    /// All invocations call this for a group that has generated `count` primitives, at least one.
    fn draw(&self, b: &mut Builder, group: &Group, count: Id) {
        let (chunk, slot, staging) = (self.chunk(), self.slot, self.cursor.staging);
        let region = self.cursor.region(b, Sharing::Exclusive);
        if let Some(first) = slot.primitives {
            let Chunk { invocation, invocations, .. } = *chunk;
            b.share_some(invocation, invocations, count, slot.max_primitives, |b, primitive| {
                let vertices = staging.scratch.load(b, PRIMITIVES, primitive);
                let offset = Offset::at(first).indexed(b, primitive, 4);
                region.store(b, offset, &[vertices]);
            });
        }
        if let Some(tests) = &self.tests {
            tests.project_all(b, chunk, slot, region);
            staging.scratch.barrier(b);
        }
        if !staging.layout.may_drop_primitives() {
            return self.indices.append(b, group.index, count);
        }
        let compactor = Compactor {
            chunk,
            staging,
            max_primitives: slot.max_primitives,
            needs_numbers: slot.primitives.is_some(),
            tests: self.tests.as_ref(),
            flagged: self.flagged,
            indices: &self.indices,
            group: group.index,
            options: self.options,
        };
        compactor.run(b, count);
    }

    /// One invocation calls this after the chunk's last group.
    fn finish(&self, b: &mut Builder) {
        let [primitives, flagged, groups] =
            [self.primitives, self.flagged, self.drawing_groups].map(|id| b.load(id));
        let generated = b.binary(Op::ISub, primitives, flagged);
        let slot_bytes = self.slot.written_bytes(b, groups, primitives, self.tests.is_some());
        self.indices.finish(b, &Totals { generated, slot_bytes }, self.options);
        if self.tests.is_some() {
            let drawn = self.indices.appended(b);
            probe::report(b, self.chunk(), groups, generated, drawn);
        }
    }
}
