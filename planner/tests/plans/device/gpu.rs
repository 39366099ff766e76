//! Carries out the layer's commands and kernels.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use ash::vk::{AccessFlags as Access, PipelineStageFlags as Stages};
use meshemu_planner::abi::*;
use meshemu_planner::*;
use meshemu_rewrite::abi::{CHUNK_ALIGN, ChunkDraw, Launch, Span, SpanList, Window};

use super::alloc::Alloc;
use super::memory::{Chunk, Content, Did, HOST, Job, Memory, Mode, take};
use crate::scene::*;

const INDICES: Scope = Scope::new(Stages::VERTEX_INPUT, Access::INDEX_READ);
/// A word at `pass * 4` from here stands for a pass's attachments.
const ATTACHMENTS: u64 = 1 << 60;

const DRAW: usize = size_of::<ChunkDraw>();

pub struct Gpu<'a> {
    memory: Memory<'a>,
    alloc: Alloc,
    /// Those that `alloc` was last given.
    constants: Constants,
    stage: Option<Stage>,
    /// The round's mesh chunks that have run, by the offsets of their draws.
    made: BTreeMap<u32, Chunk>,
    round_is_over: bool,
    /// What the application may use as soon as it has the word again.
    owed: Did,
}

impl<'a> Gpu<'a> {
    pub fn new(scene: &'a Scene, addresses: Addresses, tables: &'a [u8]) -> Self {
        Self {
            memory: Memory { scene, addresses, tables },
            alloc: Alloc::default(),
            constants: Constants::default(),
            stage: None,
            made: BTreeMap::new(),
            round_is_over: false,
            owed: Did::default(),
        }
    }

    pub fn status(&self) -> Status {
        self.alloc.status
    }

    fn begin_work(&mut self) {
        if std::mem::take(&mut self.round_is_over) {
            self.made.clear();
        }
    }

    fn shadow(&self, pool: PoolId, first: u32, count: u32) -> Range<u64> {
        match &self.memory.scene.list().pools[pool] {
            QueryPool { shadow: 0, .. } => 0..0,
            pool => pool.shadow + pool.offset(first)..pool.shadow + pool.offset(first + count),
        }
    }

    pub fn command(&mut self, command: SinkCommand) -> Did {
        let Memory { scene, addresses, .. } = self.memory;
        let attachments = |pass: PassId| {
            let start = ATTACHMENTS + pass.index() as u64 * 4;
            start..start + 4
        };
        let mut did = Did::default();
        match command {
            SinkCommand::Replay(at) => match scene.list().ops[at] {
                Op::EndQuery { pool, query } => {
                    return self.command(SinkCommand::WriteTimestamp { pool, query });
                }
                Op::Action { .. } | Op::Barrier(_) => return std::mem::take(&mut self.owed),
                _ => {}
            },
            SinkCommand::BeginPart { pass, part, .. } => {
                (did, self.round_is_over) = (std::mem::take(&mut self.owed), true);
                let mode = if part.from == PartBoundary::Whole { Mode::Fresh } else { Mode::Write };
                did.access(mode, Content::Attachments, attachments(pass), COLOR);
            }
            SinkCommand::EndPart { pass, .. } if scene.list().passes[pass].suspends => {
                self.owed.access(
                    Mode::Read,
                    Content::Attachments,
                    attachments(pass),
                    FRAGMENT_READ,
                );
            }
            SinkCommand::BindStage { stage, .. } => self.stage = Some(stage),
            SinkCommand::Launch { program, launch, grid } => {
                self.launch(program, launch, grid, &mut did)
            }
            SinkCommand::DrawChunks(draws) => self.draw(draws, &mut did),
            // The host may read a query's counters once it is available.
            SinkCommand::WriteTimestamp { pool, query }
            | SinkCommand::EndQuery { pool: Pool::Application(pool), query } => {
                did.access(Mode::Read, Content::Counters, self.shadow(pool, query, 1), HOST);
            }
            SinkCommand::FetchQueries { count, stride, .. } => {
                let bytes = u64::from(count * stride);
                assert!(bytes <= scene.frame.fetched_bytes() as u64, "the results have no room");
                did.access(
                    Mode::Write,
                    Content::Fetched,
                    addresses.fetched..addresses.fetched + bytes,
                    UPLOAD,
                );
            }
            SinkCommand::ClearShadow { pool, first, count } => {
                did.access(Mode::Write, Content::Counters, self.shadow(pool, first, count), UPLOAD);
            }
            _ => {}
        }
        did
    }

    pub fn end_segment(&mut self, end: SegmentEnd) -> Did {
        let Addresses { status, totals, .. } = self.memory.addresses;
        let mut did = Did::default();
        if end == SegmentEnd::Signal {
            did.access(
                Mode::Read,
                Content::Status,
                status..status + size_of::<Status>() as u64,
                HOST,
            );
        } else if end == SegmentEnd::End {
            assert_eq!(self.status().multi_draws_left, 0, "the buffer ends with work left");
            did = std::mem::take(&mut self.owed);
            did.access(Mode::Read, Content::Counters, totals..totals + totals.min(32), HOST);
        }
        did
    }

    pub fn kernel(&mut self, kernel: Kernel, constants: &[u8], grid: Grid) -> Did {
        let mut did = Did::default();
        if kernel == Kernel::Query {
            self.sum(bytemuck::pod_read_unaligned(constants), grid, &mut did);
            return did;
        }
        let (memory, constants) =
            (self.memory, bytemuck::pod_read_unaligned::<Constants>(constants));
        assert_eq!(constants.arena, memory.addresses.arena);
        if kernel == Kernel::Tally {
            self.tally(constants, grid, &mut did);
        } else {
            let Grid::Direct([workgroups, 1, 1]) = grid else { panic!("`alloc` gets {grid:?}") };
            assert_eq!(kernel == Kernel::AllocSequences, constants.extra_bytes != 0);
            self.begin_work();
            self.constants = constants;
            self.alloc.dispatch(memory, constants, workgroups, &mut did);
        }
        did
    }

    /// A window that the host has laid out.
    fn job_at(&self, address: u64, grid: Grid) -> Job {
        let window = self.memory.get::<Window>(address);
        let ([x, y, views], bytes) = (window.dispatch, window.group_bytes);
        assert!(
            grid == Grid::Direct(window.dispatch) && x <= MAX_DISPATCH && x * y >= window.chunks
        );
        let mut job = Job::new(bytes, views, window.assembly, window.cull, window.viewport);
        for list in self.memory.array::<SpanList>(window.lists, window.list_count) {
            assert_eq!(
                list.first_chunk,
                window.first_chunk + job.chunks.len() as u32,
                "lists leave a gap"
            );
            let mut left = self.groups_of(&list);
            let (mut memory, mut result) = (window.memory + list.memory, list.results);
            while !left.is_empty() {
                let mut chunk =
                    Chunk { groups: take(&mut left, list.chunk_groups), memory: 0..0, result };
                chunk.memory = memory..memory + (chunk.len() * bytes).next_multiple_of(CHUNK_ALIGN);
                (memory, result) = (chunk.memory.end, result + list.result_stride);
                job.chunks.push(chunk);
            }
        }
        assert_eq!(job.chunks.len() as u32, window.chunks);
        job
    }

    fn groups_of(&self, list: &SpanList) -> VecDeque<Groups> {
        let (mut all, mut next) = (VecDeque::new(), 0);
        for span in self.memory.array::<Span>(list.spans, list.span_count) {
            assert_eq!(span.first, next, "spans leave a gap");
            next += span.count;
            let draw = self.memory.draw(span.record);
            let arguments = self.memory.scene.list().draws[draw].arguments;
            assert!(matches!(arguments, Arguments::Direct(grid) if grid == span.grid));
            all.push_back(Groups {
                draw,
                draw_index: span.draw_index,
                task: None,
                groups: 0..span.count,
            });
        }
        assert_eq!(next, list.end);
        take(&mut all, list.start);
        all
    }

    /// A window that `alloc` has written.
    fn job_in_arena(&self, offset: u32, stage: Stage, did: &mut Did) -> Job {
        let Self { memory, constants, alloc, .. } = self;
        let index = (offset - constants.windows) as usize / size_of::<Window>();
        assert_eq!(index % 2, stage as usize);
        let window = memory.arena(offset, 1, size_of::<Window>());
        did.access(Mode::Read, Content::Windows, window.clone(), INDIRECT);
        did.read(Content::Windows, window);
        did.read(
            Content::Lists,
            memory.arena(constants.lists, constants.multi_draw_count, size_of::<SpanList>()),
        );
        did.read(Content::Spans, alloc.spans(memory, constants));
        if stage == Stage::Mesh && constants.features & HAS_TASKS != 0 {
            let tasks = &alloc.jobs[index / 2][0].chunks;
            tasks.iter().for_each(|chunk| {
                did.read(Content::Lists, memory.arena(chunk.result, 1, size_of::<SpanList>()))
            });
            tasks.iter().for_each(|chunk| did.read(Content::TaskChunks, self.bytes_of(chunk)));
        }
        alloc.jobs[index / 2][index % 2].clone()
    }

    fn bytes_of(&self, chunk: &Chunk) -> Range<u64> {
        assert_eq!(chunk.memory.start % CHUNK_ALIGN, 0, "a chunk is misaligned");
        self.memory.arena(chunk.memory.start, chunk.memory.len() as u32, 1)
    }

    fn launch(&mut self, program: ProgramId, launch: Launch, grid: Grid, did: &mut Did) {
        self.begin_work();
        let (memory, stage) = (self.memory, self.stage.expect("no stage is bound"));
        let program = &memory.scene.list().programs[program];
        assert_eq!(launch.arena, memory.addresses.arena);
        let job = if memory.is_table(launch.window) {
            self.job_at(launch.window, grid)
        } else {
            let offset = (launch.window - launch.arena) as u32;
            assert_eq!(grid, Grid::Indirect(offset));
            self.job_in_arena(offset, stage, did)
        };
        let (bytes, content, result, result_bytes) = match stage {
            Stage::Task => {
                (program.task_bytes(), Content::TaskChunks, Content::Lists, size_of::<SpanList>())
            }
            Stage::Mesh => (
                program.group_bytes(job.primitives.cull != 0),
                Content::MeshChunks,
                Content::Draws,
                DRAW,
            ),
        };
        assert_eq!((job.group_bytes, job.views), (bytes, program.views));
        job.chunks.iter().for_each(|chunk| did.write(content, self.bytes_of(chunk)));
        job.chunks
            .iter()
            .for_each(|chunk| did.write(result, memory.arena(chunk.result, 1, result_bytes)));
        did.ran = job.chunks.iter().flat_map(|chunk| chunk.groups.clone()).collect();
        did.primitives = job.primitives;
        for chunk in job.chunks.into_iter().filter(|_| stage == Stage::Mesh) {
            assert!(
                chunk.len() <= program.max_chunk_groups,
                "16 bits cannot name a chunk's groups"
            );
            assert!(self.made.insert(chunk.result, chunk).is_none(), "two chunks have one draw");
        }
    }

    /// The chunks that have run, of so many draws from `offset` on.
    fn chunks_at(&self, offset: u32, draws: u32) -> impl Iterator<Item = &Chunk> + Clone {
        self.made.range(offset..offset + draws * DRAW as u32).map(|(_, chunk)| chunk)
    }

    fn tally(&self, constants: Constants, grid: Grid, did: &mut Did) {
        let (memory, multi_draws) = (self.memory, constants.multi_draw_count);
        assert!(
            matches!(grid, Grid::Direct([x, y, 1]) if x <= MAX_DISPATCH && x * y >= multi_draws)
        );
        memory.add_to_totals(did);
        if constants.pieces != 0 {
            did.read(Content::DrawCounts, memory.arena(constants.draw_counts, multi_draws, 4));
        }
        for (index, multi_draw) in
            memory.array::<MultiDraw>(constants.multi_draws, multi_draws).into_iter().enumerate()
        {
            let draws = if constants.pieces == 0 {
                multi_draw.draw_room
            } else {
                self.alloc.draw_counts[index]
            };
            did.read(Content::Draws, memory.arena(multi_draw.draws, draws, DRAW));
            let all = self.chunks_at(multi_draw.draws, draws).flat_map(|chunk| &chunk.groups);
            let [groups, primitives] = all.fold([0, 0], |[groups, primitives], more| {
                let (count, program) =
                    (more.groups.len() as u64, memory.scene.program_of(more.draw));
                [groups + count, primitives + count * u64::from(program.max_primitives)]
            });
            did.tally(multi_draw.mesh_counter, groups * u64::from(multi_draw.mesh_weight));
            did.tally(
                multi_draw.primitive_counter,
                primitives * u64::from(multi_draw.primitive_weight),
            );
        }
    }

    fn draw(&self, ChunkDraws { offset, stride, mut draws, count }: ChunkDraws, did: &mut Did) {
        let memory = self.memory;
        assert_eq!(stride as usize, DRAW);
        if let Some(count) = count {
            did.access(Mode::Read, Content::DrawCounts, memory.arena(count, 1, 4), INDIRECT);
            draws = draws
                .min(self.alloc.draw_counts[(count - self.constants.draw_counts) as usize / 4]);
        }
        did.access(Mode::Read, Content::Draws, memory.arena(offset, draws, DRAW), INDIRECT);
        let chunks = self.chunks_at(offset, draws);
        did.drawn.extend(chunks.clone().flat_map(|chunk| chunk.groups.clone()));
        let Some(first) = did.drawn.first() else { return };
        let is_late = memory.scene.program_of(first.draw).fragment_reads_arena;
        for &by in &[INDICES, MESH_READ, FRAGMENT_READ][..2 + usize::from(is_late)] {
            chunks.clone().for_each(|chunk| {
                did.access(Mode::Read, Content::MeshChunks, self.bytes_of(chunk), by)
            });
        }
    }

    fn sum(&mut self, sum: QuerySum, grid: Grid, did: &mut Did) {
        assert_eq!(grid, Grid::Direct([sum.queries.div_ceil(QUERY_INVOCATIONS), 1, 1]));
        let all = |start: u64, each: u64| start..start + u64::from(sum.queries) * each;
        let shadow = all(sum.shadow, u64::from(sum.values) * 8);
        did.read(Content::Fetched, all(sum.fetched, u64::from(sum.fetched_stride) * 8));
        did.read(Content::Counters, shadow.clone());
        if sum.target == 0 {
            return did.write(Content::Counters, shadow);
        }
        let results = all(sum.target, sum.target_stride);
        did.access(Mode::Fresh, Content::Results, results.clone(), COMPUTE_WRITE);
        self.owed.access(Mode::Read, Content::Results, results, TRANSFER_READ);
    }
}
