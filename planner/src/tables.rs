//! Writes what the kernels and generated shaders read of a plan. None of it changes afterwards, so a
//! command buffer can be submitted again, or twice at once.
//!
//! A batch of direct draws with no task shader gets tables that are ready to run. Any other batch gets the
//! input of the `alloc` kernel, which makes the same tables in the arena. For one multi-draw of two draws:
//!
//! ```text
//! direct, 10 and 30 groups     2 records, Span 0..10, Span 10..40, a SpanList of both, a Window
//! indirect                     2 records, 2 Pieces that point at the arguments, a MultiDraw, a Run
//! ```

use std::marker::PhantomData;
use std::ops::Range;

use ash::vk::QueryPipelineStatisticFlags as Statistics;
use bytemuck::Pod;
use index_vec::IndexVec;
use meshemu_rewrite::abi::{CHUNK_ALIGN, DATA_ALIGN, Span, SpanList, Window};

use crate::abi::{self, Constants, MAX_DISPATCH};
use crate::ids::{BatchId, DrawId, IdRange, MultiDrawId, PieceId, QueryId, RunId};
use crate::list::{Arguments, List, Sequences};
use crate::plan::{Batch, DRAW_BYTES, Layout, MultiDraw, Plan, primitive_state};
use crate::properties::{Chunking, PrimitiveState, Program};
use crate::sink::ChunkDraws;
use crate::survey::{DrawContext, Survey};

const ALIGN: usize = DATA_ALIGN as usize;

/// The device addresses that a plan is given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Addresses {
    pub arena: u64,
    pub arena_bytes: u64,
    /// Where the host reads a [`abi::Status`].
    pub status: u64,
    /// The address of the counters of `MESHEMU_STATS`, or 0.
    pub totals: u64,
    /// Memory for the driver's query results, on their way to the shadows.
    pub fetched: u64,
    /// The memory that the tables are written to.
    pub tables: u64,
}

/// What emitting needs to know of the tables.
#[derive(Default)]
pub struct Tables {
    pub batches: IndexVec<BatchId, Constants>,
    /// Only those of batches that need no `alloc` are filled in.
    pub windows: IndexVec<RunId, HostWindow>,
    pub draws: IndexVec<MultiDrawId, ChunkDraws>,
}

#[derive(Clone, Copy, Default)]
pub struct HostWindow {
    pub address: u64,
    pub dispatch: [u32; 3],
}

/// Folds a count that x cannot hold into x and y, with few workgroups to spare. `alloc` does the same.
pub fn fold(groups: u32, z: u32) -> [u32; 3] {
    let rows = groups.div_ceil(MAX_DISPATCH).max(1);
    [groups.div_ceil(rows), rows, z]
}

/// An upper bound on what [`Writer::write`] writes.
pub fn bytes(list: &List, survey: &Survey, plan: &Plan) -> usize {
    let record = |run: &Range<PieceId>| {
        list.record(plan.draw_of(survey, run.start)).len().next_multiple_of(ALIGN)
    };
    plan.runs.iter().map(|run| run.len() * record(run)).sum::<usize>()
        + plan.pieces.len() * size_of::<abi::Piece>().max(size_of::<Span>())
        + list.sequences.len() * (size_of::<abi::Sequences>() + ALIGN)
        + size_of_val(&list.word_sources[..])
        + plan.runs.len() * size_of::<abi::Run>().max(size_of::<Window>())
        + plan.multi_draws.len() * (size_of::<abi::MultiDraw>() + size_of::<SpanList>())
        + plan.batches.len() * 8 * ALIGN
}

/// Memory that the host only writes, since it may be uncached.
pub struct Memory<'a> {
    bytes: &'a mut [u8],
    address: u64,
    used: usize,
    /// The draw record that was written last, which the next draw can often share.
    last_record: Option<WrittenRecord>,
}

struct WrittenRecord {
    in_list: Range<usize>,
    address: u64,
}

/// Room for a number of `T`.
struct Table<T> {
    start: usize,
    element: PhantomData<T>,
}

impl<'a> Memory<'a> {
    pub fn new(bytes: &'a mut [u8], address: u64) -> Self {
        Self { bytes, address, used: 0, last_record: None }
    }

    fn table<T>(&mut self, count: usize) -> Table<T> {
        let start = self.used;
        self.used += (count * size_of::<T>()).next_multiple_of(ALIGN);
        Table { start, element: PhantomData }
    }

    fn address<T>(&self, table: &Table<T>, index: usize) -> u64 {
        self.address + (table.start + index * size_of::<T>()) as u64
    }

    fn set<T: Pod>(&mut self, table: &Table<T>, index: usize, value: T) {
        let place = &mut self.bytes[table.start + index * size_of::<T>()..][..size_of::<T>()];
        place.copy_from_slice(bytemuck::bytes_of(&value));
    }

    fn record(&mut self, list: &List, draw: DrawId) -> u64 {
        let (start, bytes) = (list.draws[draw].record, list.record(draw));
        let in_list = start..start + bytes.len();
        if let Some(last) = self.last_record.as_ref().filter(|last| last.in_list == in_list) {
            return last.address;
        }
        let table = self.table::<u8>(bytes.len());
        self.bytes[table.start..][..bytes.len()].copy_from_slice(bytes);
        self.last_record.insert(WrittenRecord { in_list, address: self.address(&table, 0) }).address
    }
}

pub struct Writer<'a> {
    pub list: &'a List,
    pub survey: &'a Survey,
    pub plan: &'a Plan,
    pub chunking: &'a Chunking,
    pub addresses: &'a Addresses,
    pub memory: Memory<'a>,
    pub out: &'a mut Tables,
}

impl<'a> Writer<'a> {
    pub fn write(mut self) {
        self.out.batches.clear();
        self.out.windows.resize(self.plan.runs.len(), Default::default());
        self.out.draws.resize(self.plan.multi_draws.len(), Default::default());
        self.plan.batches.iter().for_each(|batch| self.batch(batch));
    }

    fn draw(&self, piece: PieceId) -> DrawId {
        self.plan.draw_of(self.survey, piece)
    }

    fn program(&self, piece: PieceId) -> &'a Program {
        self.list.program(self.draw(piece))
    }

    fn context(&self, piece: PieceId) -> &'a DrawContext {
        self.survey.context(self.plan.pieces[piece].site)
    }

    fn batch(&mut self, batch: &Batch) {
        let addresses = self.addresses;
        let layout = Layout::of(batch, self.plan.multi_draws_in(batch), addresses.arena_bytes);
        self.place_draws(batch, &layout);
        let mut constants = Constants {
            arena: addresses.arena,
            status: if batch.readback { addresses.status } else { 0 },
            totals: addresses.totals,
            piece_count: batch.pieces.len() as u32,
            run_count: batch.runs.len() as u32,
            multi_draw_count: batch.multi_draws.len() as u32,
            features: batch.features,
            workgroups: self.chunking.workgroups,
            windows: layout.windows,
            progress: layout.progress,
            draw_counts: layout.draw_counts,
            first_draws: layout.first_draws,
            spans: layout.spans,
            lists: layout.lists,
            free: layout.free,
            tasks_end: layout.tasks_end,
            end: layout.end,
            span_room: layout.span_room,
            extras: layout.extras,
            extra_bytes: batch.extra_bytes,
            ..Default::default()
        };
        if batch.needs_alloc || batch.is_queried || addresses.totals != 0 {
            constants.multi_draws = self.multi_draws(batch, &layout);
        }
        if batch.needs_alloc {
            (constants.pieces, constants.runs) = (self.pieces(batch), self.runs(batch));
        } else {
            self.alloc_on_host(batch, &layout);
        }
        self.out.batches.push(constants);
    }

    /// Gives each multi-draw its place among the chunks' draws.
    fn place_draws(&mut self, batch: &Batch, layout: &Layout) {
        let mut offset = layout.draws;
        for (number, index) in (0..).zip(self.plan.multi_draws_by_piece(batch)) {
            let multi_draw = &self.plan.multi_draws[index];
            let draws = multi_draw.chunks.min(layout.most_draws);
            // A single draw that may be empty costs less than reading a count for it.
            let has_count =
                self.chunking.has_draw_count && draws > 1 || multi_draw.draw_stride != DRAW_BYTES;
            let count = (batch.needs_alloc && has_count).then_some(layout.draw_counts + number * 4);
            self.out.draws[index] =
                ChunkDraws { offset, stride: multi_draw.draw_stride, draws, count };
            offset += draws * multi_draw.draw_stride;
        }
    }

    /// The most groups in a task chunk and in a mesh chunk of a multi-draw. Where not all may fit, chunks
    /// stay small beside the memory that they can count on, so that each round nearly fills it.
    fn most_groups(&self, batch: &Batch, layout: &Layout, multi_draw: &MultiDraw) -> [u32; 2] {
        let within = |most: u32, room: u32, bytes: u32| match batch.readback {
            true => (room / 4 / bytes.max(1)).clamp(1, most),
            false => most,
        };
        [
            within(
                self.chunking.most_tasks(),
                layout.tasks_end - layout.free,
                multi_draw.task_bytes,
            ),
            within(multi_draw.most_groups, layout.end - layout.tasks_end, multi_draw.group_bytes),
        ]
    }

    fn multi_draws(&mut self, batch: &Batch, layout: &Layout) -> u64 {
        let table = self.memory.table(batch.multi_draws.len());
        for (number, index) in self.plan.multi_draws_by_piece(batch).enumerate() {
            let multi_draw = &self.plan.multi_draws[index];
            let (context, program) =
                (self.context(multi_draw.pieces.start), self.program(multi_draw.pieces.start));
            let query = |index: Option<QueryId>| {
                let query = &self.survey.queries[index?];
                Some((&self.list.pools[query.pool], query.index))
            };
            let statistic = |which| {
                query(context.statistics).map_or(0, |(pool, query)| pool.counter(query, which))
            };
            let ChunkDraws { offset, stride, draws, count } = self.out.draws[index];
            let entry = abi::MultiDraw {
                task_counter: statistic(Statistics::TASK_SHADER_INVOCATIONS_EXT),
                mesh_counter: statistic(Statistics::MESH_SHADER_INVOCATIONS_EXT),
                primitive_counter: query(context.primitives)
                    .map_or(0, |(pool, query)| pool.shadow + pool.offset(query)),
                first_piece: (multi_draw.pieces.start - batch.pieces.start).raw(),
                end_piece: (multi_draw.pieces.end - batch.pieces.start).raw(),
                group_bytes: [multi_draw.task_bytes, multi_draw.group_bytes],
                most_groups: self.most_groups(batch, layout, multi_draw),
                usual_groups: multi_draw.usual_groups,
                draws: offset + stride - DRAW_BYTES,
                draw_stride: stride,
                draw_room: draws,
                draws_all: count.is_none().into(),
                task_weight: program.task.map_or(0, |task| task.invocations),
                mesh_weight: program.invocations * program.views,
                primitive_weight: context.views,
                corners: program.corners,
                reserved: [0; 3],
            };
            self.memory.set(&table, number, entry);
        }
        self.memory.address(&table, 0)
    }

    fn pieces(&mut self, batch: &Batch) -> u64 {
        let table = self.memory.table(batch.pieces.len());
        let plan = self.plan;
        let multi_draws = (0..).zip(plan.multi_draws_by_piece(batch));
        let pieces = multi_draws.flat_map(|(number, index)| {
            plan.multi_draws[index].pieces.iter().map(move |at| (number, at))
        });
        for (index, (multi_draw, at)) in pieces.enumerate() {
            let (piece, draw) = (self.plan.pieces[at], self.draw(at));
            let mut entry = abi::Piece {
                record: self.memory.record(self.list, draw),
                multi_draw,
                skip: piece.skip,
                take: piece.take,
                ..Default::default()
            };
            match self.list.draws[draw].arguments {
                Arguments::Direct(grid) => entry.grid = grid,
                Arguments::Indirect { arguments, count, stride, .. } => {
                    (entry.arguments, entry.count, entry.stride) = (arguments, count, stride)
                }
            }
            if let Some(sequences) = self.list.sequences(draw) {
                entry.sequences = self.sequences(sequences);
                (entry.action, entry.max_draws) = (sequences.action, sequences.max_draws);
            }
            if let Some(predicate) = self.context(at).predicate {
                (entry.predicate, entry.inverted) = (predicate.address, predicate.inverted.into());
            }
            self.memory.set(&table, index, entry);
        }
        self.memory.address(&table, 0)
    }

    fn sequences(&mut self, sequences: &Sequences) -> u64 {
        let word_sources = &self.list.word_sources[sequences.word_sources.clone()];
        let (head, words) = (self.memory.table(1), self.memory.table(word_sources.len()));
        let (record_words, stream_words) = (sequences.record_words, sequences.stream_words());
        self.memory.set(&head, 0, abi::Sequences { record_words, stream_words, reserved: [0; 2] });
        for (index, &source) in word_sources.iter().enumerate() {
            self.memory.set(&words, index, source);
        }
        self.memory.address(&head, 0)
    }

    /// The entries of a batch's runs.
    fn run_entries(&self, batch: &Batch) -> impl Iterator<Item = abi::Run> + use<'a> {
        let (list, survey, plan) = (self.list, self.survey, self.plan);
        let (mut multi_draws, mut end_multi_draw) =
            (plan.multi_draws_by_piece(batch).map(|id| &plan.multi_draws[id]).peekable(), 0);
        std::iter::from_fn(move || {
            let (multi_draw, first_multi_draw) = (multi_draws.next()?, end_multi_draw);
            end_multi_draw += 1;
            while multi_draws.next_if(|next| next.run == multi_draw.run).is_some() {
                end_multi_draw += 1;
            }
            let site = plan.pieces[multi_draw.pieces.start].site;
            let PrimitiveState { assembly, cull, viewport } = primitive_state(list, survey, site);
            let group_bytes = [multi_draw.task_bytes, multi_draw.group_bytes];
            let views = list.program(survey.sites[site].draw).views;
            Some(abi::Run {
                first_multi_draw,
                end_multi_draw,
                group_bytes,
                views,
                assembly,
                cull,
                reserved: 0,
                viewport,
            })
        })
    }

    fn runs(&mut self, batch: &Batch) -> u64 {
        let table = self.memory.table(batch.runs.len());
        for (index, run) in self.run_entries(batch).enumerate() {
            self.memory.set(&table, index, run);
        }
        self.memory.address(&table, 0)
    }

    /// Does `alloc`'s work for direct draws with no task shader.
    fn alloc_on_host(&mut self, batch: &Batch, layout: &Layout) {
        let spans = self.memory.table(batch.pieces.len());
        let lists = self.memory.table(batch.multi_draws.len());
        let windows = self.memory.table(batch.runs.len());
        let (mut multi_draws, mut memory) = (self.plan.multi_draws_by_piece(batch).enumerate(), 0);
        for (number, run) in self.run_entries(batch).enumerate() {
            let (list_count, mut chunks) = (run.end_multi_draw - run.first_multi_draw, 0);
            for (place, index) in multi_draws.by_ref().take(list_count as usize) {
                let multi_draw = &self.plan.multi_draws[index];
                let list = SpanList {
                    first_chunk: chunks,
                    chunk_groups: multi_draw.chunk_groups,
                    memory,
                    results: self.out.draws[index].offset,
                    result_stride: DRAW_BYTES,
                    ..self.spans(
                        &spans,
                        (multi_draw.pieces.start - batch.pieces.start).index(),
                        multi_draw,
                    )
                };
                self.memory.set(&lists, place, list);
                let (groups, each) = (list.end - list.start, multi_draw.chunk_groups);
                let bytes =
                    |groups: u32| (groups * multi_draw.group_bytes).next_multiple_of(CHUNK_ALIGN);
                memory += groups / each * bytes(each) + bytes(groups % each);
                chunks += multi_draw.chunks;
            }
            let window = Window {
                dispatch: fold(chunks, run.views),
                chunks,
                lists: self.memory.address(&lists, run.first_multi_draw as usize),
                list_count,
                first_chunk: 0,
                memory: layout.free,
                group_bytes: run.group_bytes[1],
                assembly: run.assembly,
                cull: run.cull,
                viewport: run.viewport,
            };
            self.memory.set(&windows, number, window);
            self.out.windows[batch.runs.start + number] = HostWindow {
                address: self.memory.address(&windows, number),
                dispatch: window.dispatch,
            };
        }
    }

    /// Writes a multi-draw's spans from element `first` of `table` on, and gives the list of them.
    fn spans(&mut self, table: &Table<Span>, first: usize, multi_draw: &MultiDraw) -> SpanList {
        let mut end = 0;
        for (index, at) in (first..).zip(multi_draw.pieces.iter()) {
            let (piece, draw) = (self.plan.pieces[at], self.draw(at));
            let Arguments::Direct(grid) = self.list.draws[draw].arguments else {
                unreachable!("only direct draws are laid out here")
            };
            let (count, record) = (piece.skip + piece.take, self.memory.record(self.list, draw));
            self.memory.set(table, index, Span { first: end, count, record, grid, draw_index: 0 });
            end += count;
        }
        SpanList {
            // Only a batch's first piece can be the rest of a draw.
            start: self.plan.pieces[multi_draw.pieces.start].skip,
            end,
            spans: self.memory.address(table, first),
            span_count: multi_draw.pieces.len() as u32,
            ..Default::default()
        }
    }
}
