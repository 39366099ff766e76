//! The compute shader that runs a mesh shader.

use std::mem::offset_of;

use crate::Options;
use crate::abi::Span;
use crate::built_in_outputs::Consumer;
use crate::error::Result;
use crate::ir::*;
use crate::memory::{self, Sharing};
use crate::passes::entry::{self, Drawn};
use crate::passes::fragment::Fragment;
use crate::passes::launch::{self, Size, field};
use crate::passes::payload::Payloads;
use crate::passes::{built_ins, cull, cull_mask, outputs, survivors};
use crate::slot::{Output, Slot};
use crate::vertex_work::{self, Header, Neighbours, Obstacle, Replay};

pub struct Mesh {
    pub module: Module,
    pub size: Size,
    pub slot: Slot,
    pub payloads: Payloads,
    /// Where vertex work moves: what the vertex shader calls, and what it is told. Else why not.
    pub replay: Option<Replay>,
    pub header: Option<Header>,
    pub obstacle: Option<Obstacle>,
    pub culls: bool,
}

impl Mesh {
    /// Works out the slot: it holds what the rasteriser and `fragment` need.
    pub fn survey(
        mut m: Module,
        task: Option<&Module>,
        fragment: Option<&Fragment>,
        options: &Options,
    ) -> Result<Self> {
        let size = Size::take(&mut m)?;
        outputs::spell_out_initializers(&mut m)?;
        m.forget_interfaces();
        m.prune();
        let per_view = built_ins::is_read(&m, BuiltIn::ViewIndex);
        let views = if per_view { options.view_mask.count_ones().max(1) } else { 1 };
        let mut slot = Slot::survey(&mut m, views)?;
        let sized = slot.topology == crate::Topology::Points || options.point_mode;
        let consumed = |output: &Output| match output.row().map(|row| row.consumer) {
            None => {
                fragment.is_some_and(|f| output.all_cells().any(|cell| f.cells.contains(&cell)))
            }
            Some(Consumer::Points) => sized,
            Some(Consumer::Fragment) => fragment.is_some_and(|f| f.reads_primitive_id),
            Some(Consumer::Layers) => options.view_mask == 0,
            Some(Consumer::Rasterizer | Consumer::Packing) => true,
        };
        let neighbours = Neighbours { task, fragment: fragment.map(|fragment| &fragment.module) };
        let moves = || vertex_work::try_move(&m, size, &mut slot, neighbours, options, consumed);
        let (mut replay, mut header, mut obstacle, mut whole_positions) = (None, None, None, true);
        match options.move_vertex_work.then(moves) {
            Some(Ok(mut moved)) => {
                moved.replay.connect(task.is_some(), options)?;
                slot.header = slot.reserve(moved.header.bytes());
                (m, whole_positions) = (moved.mesh, moved.whole_positions);
                (replay, header) = (Some(moved.replay), Some(moved.header));
            }
            outcome => obstacle = outcome.and_then(Result::err),
        }
        let culls = cull::prepare(&mut slot, whole_positions, options);
        slot.place(m.insts().any(|inst| outputs::is_workgroup_barrier(&m, inst)), consumed)?;
        Ok(Self {
            payloads: Payloads::new(&m)?,
            module: m,
            size,
            slot,
            replay,
            header,
            obstacle,
            culls,
        })
    }

    /// Returns the bytes of the draw record that it reads.
    pub fn rewrite(&mut self, has_task: bool, options: &Options) -> Result<u32> {
        let Self { module: m, size, slot, payloads, header, culls, .. } = self;
        let invocations = size.invocations();
        let uvec2 = m.uvec(2);
        let payload = has_task.then(|| m.add_private("meshemu.payload", uvec2));
        payloads.read_from_arena(m, payload)?;
        let cursor = outputs::run(m, slot)?;
        // The views share one mask, so there the vertex shader culls.
        let cull = slot.built_in(BuiltIn::CullPrimitiveEXT).filter(|_| slot.views == 1);
        let by_subgroup = *culls || cull.is_some() && options.subgroup_operations;
        let cull = cull.filter(|_| !by_subgroup);

        let record_bytes = launch::wrap(m, *size, slot.views, options, |b, group, original| {
            if let Some(payload) = payload {
                let offset = field(b, group.span, offset_of!(Span, payload));
                let address = memory::advance(b, group.arena, offset);
                b.store(payload, address);
            }
            let offset = group.own_offset(b, slot.bytes);
            let (address, zero) = (memory::advance(b, group.arena, offset), b.u32(0));
            b.store(cursor.address, address);
            b.store(cursor.view, group.view);
            b.store(cursor.primitives, zero);
            outputs::clear(b, slot, cursor, group.invocation, invocations);

            b.call(original, &[]);

            let survivors =
                by_subgroup.then(|| survivors::write(b, slot, cursor, group, *culls, options));
            if let Some(cull) = cull {
                cull_mask::write(b, slot, cull, cursor, group, invocations);
            }
            let others = b.binary(Op::BitwiseOr, group.invocation, group.view);
            let is_first = b.compare(Op::IEqual, others, zero);
            b.if_then(is_first, |b| {
                let all = b.load(cursor.primitives);
                let survivors = cull.map(|_| cull_mask::count(b, slot, cursor, all)).or(survivors);
                let masked = survivors.map(|survivors| b.compare(Op::INotEqual, survivors, all));
                let primitives = survivors.unwrap_or(all);
                let indices = b.binary_u32(Op::IMul, primitives, slot.topology.corners());
                entry::write(b, group, offset, Drawn { all, indices, masked });
                let Some(header) = header else { return Ok(()) };
                let draws = b.compare(Op::INotEqual, primitives, zero);
                let region = cursor.region(b, Sharing::Exclusive);
                b.if_then(draws, |b| header.write(b, group, region, slot.header))
            })?;
            entry::pad(b, slot, cursor, group, offset, invocations);
            Ok(())
        })?;
        launch::finish(m)?;
        Ok(record_bytes)
    }
}
