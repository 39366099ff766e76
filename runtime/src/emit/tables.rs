//! Writes what the kernels and generated shaders read of a plan. None of it changes afterwards.

use ash::prelude::VkResult;
use ash::vk::{self, QueryPipelineStatisticFlags as Statistics};
use meshemu_rewrite::abi::{Entry, Span, Window};

use super::Prepared;
use crate::Device;
use crate::capture::{Arguments, MeshDraw};
use crate::kernels::tables::{self, Call, Draw, MAX_DISPATCH, Round, Run, Share};
use crate::memory::Upload;
use crate::objects::raster::Packing;
use crate::plan::{ArenaLayout, Batch, Context};

pub struct BatchTables {
    pub constants: tables::Batch,
    /// Its mesh groups, if the host allocates them.
    pub groups: u32,
    /// Its kernels add to counters that the host reads.
    pub counts: bool,
}

#[derive(Default)]
pub struct Tables {
    pub batches: Vec<BatchTables>,
    /// For each run that the host allocates, the address of its window and its dispatch.
    pub windows: Vec<(u64, [u32; 3])>,
}

/// The same as the kernels' folding: a dispatch with few workgroups to spare.
pub fn fold(groups: u32, z: u32) -> [u32; 3] {
    let rows = groups.div_ceil(MAX_DISPATCH).max(1);
    [groups.div_ceil(rows), rows, z]
}

/// Uploads draw records, once for consecutive draws that share one.
#[derive(Default)]
struct Records {
    last: (&'static [u8], u64),
}

impl Records {
    fn address(&mut self, upload: &mut Upload, draw: &MeshDraw) -> u64 {
        if !std::ptr::eq(self.last.0, draw.record) || self.last.1 == 0 {
            self.last = (draw.record, upload.push(draw.record));
        }
        self.last.1
    }
}

impl Prepared {
    /// An upper bound.
    pub(super) fn table_bytes(&self) -> usize {
        let plan = &self.survey.plan;
        let records = plan.runs.iter().map(|run| {
            run.len() * self.draw(run.start).record.len().next_multiple_of(Upload::ALIGN)
        });
        records.sum::<usize>()
            + plan.pieces.len() * size_of::<Draw>().max(size_of::<Span>())
            + plan.runs.len() * size_of::<Run>().max(size_of::<Window>())
            + plan.calls.len() * (size_of::<Call>() + size_of::<Share>())
            + plan.batches.len() * (size_of::<Round>() + 8 * Upload::ALIGN)
    }

    fn context(&self, piece: usize) -> &Context {
        &self.survey.contexts[self.survey.plan.pieces[piece].context]
    }

    fn packing(&self, piece: usize) -> Packing {
        let packing = self.draw(piece).setup.packing;
        if self.context(piece).counts_primitives() {
            Packing { cull: 0, ..packing }
        } else {
            packing
        }
    }

    pub(super) unsafe fn write_tables(
        &self,
        device: &Device,
        upload: &mut Upload,
        out: &mut Tables,
    ) -> VkResult<()> {
        let plan = &self.survey.plan;
        out.windows.resize(plan.runs.len(), Default::default());
        for batch in &plan.batches {
            let (arena, totals) = (self.arena(), device.totals.address(&device.gpu)?);
            let layout = batch.layout(arena.size);
            let calls = upload.table::<Call>(batch.calls.len());
            let mut counts = totals != 0;
            for (index, pieces) in plan.calls[batch.calls.clone()].iter().enumerate() {
                let [first_draw, end_draw] =
                    [pieces.start, pieces.end].map(|piece| (piece - batch.pieces.start) as u32);
                calls.set(index, Call { first_draw, end_draw, ..self.counting(pieces.start) });
                counts |= self.context(pieces.start).counts_primitives();
            }
            let mut constants = tables::Batch {
                arena: arena.address(),
                calls: calls.address,
                round: arena.address() + u64::from(layout.round),
                status: if batch.readback { arena.status.address } else { 0 },
                totals,
                draw_count: batch.pieces.len() as u32,
                run_count: batch.runs.len() as u32,
                call_count: batch.calls.len() as u32,
                arguments: layout.arguments,
                windows: layout.windows,
                first_spans: layout.first_spans,
                spans: layout.spans,
                free: layout.free,
                items_end: layout.items_end,
                end: layout.end,
                first_index: arena.start as u32 / 4,
                ..Default::default()
            };
            let mut groups = 0;
            if batch.on_device {
                (constants.draws, constants.runs) =
                    (self.write_draws(device, upload, batch), self.write_runs(upload, batch));
            } else {
                (constants.round, groups) = self.allocate(upload, batch, &layout, &mut out.windows);
            }
            out.batches.push(BatchTables { constants, groups, counts });
        }
        Ok(())
    }

    /// The fields of a call that say what it adds to queries and statistics.
    fn counting(&self, piece: usize) -> Call {
        let (context, interface) = (self.context(piece), &self.draw(piece).setup.program.interface);
        let query = |index: Option<usize>| index.map(|index| &self.survey.queries[index]);
        let statistic = |which| {
            query(context.statistics).map_or(0, |query| query.pool.counter(query.index, which))
        };
        let mesh = &interface.mesh;
        Call {
            task_counter: statistic(Statistics::TASK_SHADER_INVOCATIONS_EXT),
            mesh_counter: statistic(Statistics::MESH_SHADER_INVOCATIONS_EXT),
            primitive_counter: query(context.primitives)
                .map_or(0, |query| query.pool.primitive_counter(query.index)),
            task_weight: interface.task.as_ref().map_or(0, |task| task.invocations),
            mesh_weight: mesh.invocations * mesh.views,
            primitive_weight: context.views,
            corners: mesh.topology.corners(),
            group_written: mesh.max_vertices * mesh.vertex_bytes * mesh.views,
            primitive_written: mesh.primitive_bytes + mesh.topology.corners() * 4,
            // A query would count the instance's primitives.
            leading: u32::from(mesh.leading_instance && !context.counts_primitives()),
            ..Default::default()
        }
    }

    unsafe fn write_draws(&self, device: &Device, upload: &mut Upload, batch: &Batch) -> u64 {
        let draws = upload.table::<Draw>(batch.pieces.len());
        let mut records = Records::default();
        for (index, at) in batch.pieces.clone().enumerate() {
            let (piece, draw) = (self.survey.plan.pieces[at], self.draw(at));
            let mut entry = Draw {
                record: records.address(upload, draw),
                has_task: draw.setup.program.task.is_some().into(),
                skip: piece.skip,
                take: piece.take,
                ..Default::default()
            };
            match draw.arguments {
                Arguments::Direct(grid) => entry.grid = grid,
                Arguments::Indirect { arguments, count, stride, .. } => {
                    (entry.arguments, entry.count, entry.stride) = (arguments, count, stride)
                }
            }
            if let Some(predicate) = &self.context(at).predicate {
                entry.predicate = device.gpu.address_of(predicate.buffer) + predicate.offset;
                entry.inverted =
                    predicate.flags.contains(vk::ConditionalRenderingFlagsEXT::INVERTED).into();
            }
            draws.set(index, entry);
        }
        draws.address
    }

    fn write_runs(&self, upload: &mut Upload, batch: &Batch) -> u64 {
        let runs = upload.table::<Run>(batch.runs.len());
        for (index, pieces) in self.survey.plan.runs[batch.runs.clone()].iter().enumerate() {
            let (program, Packing { tag, cull, viewport }) =
                (self.draw(pieces.start).setup.program, self.packing(pieces.start));
            let run = Run {
                first_draw: (pieces.start - batch.pieces.start) as u32,
                end_draw: (pieces.end - batch.pieces.start) as u32,
                payload_bytes: program.cost.task.map_or(0, |task| task.payload_bytes),
                slot_bytes: program.cost.slot_bytes,
                group_bytes: program.cost.group_bytes,
                views: program.interface.mesh.views,
                tag,
                cull,
                viewport,
            };
            runs.set(index, run);
        }
        runs.address
    }

    /// Does `alloc`'s work for direct draws with no task shader. Gives the round and its groups.
    fn allocate(
        &self,
        upload: &mut Upload,
        batch: &Batch,
        layout: &ArenaLayout,
        launches: &mut [(u64, [u32; 3])],
    ) -> (u64, u32) {
        let plan = &self.survey.plan;
        let groups_of = |pieces: &std::ops::Range<usize>| {
            plan.pieces[pieces.clone()].iter().map(|piece| piece.take).sum::<u32>()
        };
        let slot_bytes =
            |pieces: &std::ops::Range<usize>| self.draw(pieces.start).setup.program.cost.slot_bytes;
        let runs = &plan.runs[batch.runs.clone()];
        let entries =
            layout.free + runs.iter().map(|run| groups_of(run) * slot_bytes(run)).sum::<u32>();

        let (spans, windows) =
            (upload.table::<Span>(batch.pieces.len()), upload.table::<Window>(runs.len()));
        let mut records = Records::default();
        let (mut groups, mut base) = (0, layout.free);
        for (index, run) in runs.iter().enumerate() {
            let first = groups;
            for at in run.clone() {
                let (piece, draw) = (plan.pieces[at], self.draw(at));
                let Arguments::Direct(grid) = draw.arguments else {
                    unreachable!("only direct draws are allocated here")
                };
                let record = records.address(upload, draw);
                spans.set(
                    at - batch.pieces.start,
                    Span {
                        first: groups,
                        count: piece.take,
                        skip: piece.skip,
                        grid,
                        record,
                        ..Default::default()
                    },
                );
                groups += piece.take;
            }
            let (count, Packing { tag, cull, viewport }) =
                (groups - first, self.packing(run.start));
            let dispatch = fold(count, self.draw(run.start).setup.program.interface.mesh.views);
            let (spans, span_count) = (
                spans.address + ((run.start - batch.pieces.start) * size_of::<Span>()) as u64,
                run.len() as u32,
            );
            windows.set(
                index,
                Window {
                    dispatch,
                    count,
                    spans,
                    span_count,
                    first,
                    base,
                    output: entries,
                    tag,
                    cull,
                    viewport,
                    ..Default::default()
                },
            );
            launches[batch.runs.start + index] =
                (windows.address + (index * size_of::<Window>()) as u64, dispatch);
            base += count * slot_bytes(run);
        }

        // The shares follow the round, which is a whole number of them long.
        const ROUND: usize = size_of::<Round>() / size_of::<Share>();
        let round = Round {
            groups,
            entries,
            indices: entries + groups * size_of::<Entry>() as u32,
            ..Default::default()
        };
        let shares = upload.table::<Share>(ROUND + batch.calls.len());
        bytemuck::cast::<_, [Share; ROUND]>(round)
            .into_iter()
            .enumerate()
            .for_each(|(index, part)| shares.set(index, part));
        let mut first = 0;
        for (index, call) in plan.calls[batch.calls.clone()].iter().enumerate() {
            let end = first + groups_of(call);
            shares.set(ROUND + index, Share { first, end });
            first = end;
        }
        (shares.address, groups)
    }
}
