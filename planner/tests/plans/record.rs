//! The sink that records.

use std::convert::Infallible;
use std::fmt::Display;

use meshemu_planner::abi::{Constants, Status};
use meshemu_planner::*;

use crate::device::{Did, Gpu};
use crate::scene::Scene;

#[derive(Clone, Debug, PartialEq)]
pub enum Sent {
    SinkCommand(SinkCommand),
    Kernel(Kernel, Vec<u8>, Grid),
    BeginLabel(String),
    EndLabel,
    SegmentEnd(SegmentEnd),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub sent: Sent,
    pub did: Did,
}

#[derive(Clone, Default, PartialEq)]
pub struct Stream {
    pub events: Vec<Event>,
    pub counts: Counts,
    /// What the plan needs, and what its readbacks asked for.
    pub needs: u64,
    pub wants: u64,
}

impl Stream {
    pub fn commands(&self) -> impl Iterator<Item = SinkCommand> {
        self.events.iter().filter_map(|event| match event.sent {
            Sent::SinkCommand(command) => Some(command),
            _ => None,
        })
    }

    pub fn barriers(&self) -> impl Iterator<Item = Barrier> {
        self.commands().filter_map(|command| match command {
            SinkCommand::Barrier(barrier) | SinkCommand::MergedBarrier(_, barrier) => Some(barrier),
            _ => None,
        })
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter_map(|event| match &event.sent {
            Sent::BeginLabel(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// The phases of each dispatch of `alloc`.
    pub fn allocs(&self) -> impl Iterator<Item = u32> {
        self.events.iter().filter_map(|event| match &event.sent {
            Sent::Kernel(Kernel::Alloc | Kernel::AllocSequences, constants, _) => {
                Some(bytemuck::pod_read_unaligned::<Constants>(constants).phases)
            }
            _ => None,
        })
    }

    pub fn parts(&self) -> usize {
        self.commands().filter(|command| matches!(command, SinkCommand::BeginPart { .. })).count()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Device {
    pub options: Options,
    pub capacity: u64,
    /// The arena is this large already, unless the plan needs more.
    pub arena: u64,
    pub has_totals: bool,
}

impl Device {
    pub const USUAL: Self = Self {
        options: Options {
            conditional_rendering: false,
            unusual_reads: false,
            condition_skips_clears: false,
            join_passes: true,
            chunking: Chunking::USUAL,
        },
        capacity: 256 << 20,
        arena: 0,
        has_totals: false,
    };

    pub const fn limited_to(self, capacity: u64) -> Self {
        Self { capacity, ..self }
    }

    fn addresses(&self, needs: u64) -> Addresses {
        Addresses {
            arena: 1 << 40,
            arena_bytes: needs.max(self.arena),
            status: 2 << 40,
            totals: if self.has_totals { 3 << 40 } else { 0 },
            fetched: 4 << 40,
            tables: 5 << 40,
        }
    }

    /// Takes the scene through the stages ahead of emitting, as the runtime does. Gives what it needs.
    pub fn prepare(&self, scene: &mut Scene, tables: &mut Vec<u8>) -> u64 {
        scene.frame.survey().unwrap();
        assert!(self.capacity >= scene.frame.least_arena());
        let needs = scene.frame.plan(&self.options, self.capacity);
        assert!(needs <= self.capacity, "the plan needs more than the capacity");
        for pool in scene.frame.interrupted_pools().collect::<Vec<_>>() {
            scene.add_shadow(pool);
        }
        tables.resize(scene.frame.table_bytes(), 0xdb);
        scene.frame.write_tables(self.addresses(needs), tables);
        needs
    }

    pub fn record(&self, scene: &mut Scene) -> Stream {
        self.record_with(scene, &mut Scratch::default())
    }

    pub fn record_with(&self, scene: &mut Scene, scratch: &mut Scratch) -> Stream {
        let mut tables = Vec::new();
        let needs = self.prepare(scene, &mut tables);
        let addresses = self.addresses(needs);
        let stream = Stream { needs, ..Default::default() };
        let (gpu, workload) = (Gpu::new(scene, addresses, &tables), Workload::default());
        let mut recorder = Recorder { frame: &scene.frame, gpu, stream, workload };
        let Ok(()) = scene.frame.emit(&mut recorder, scratch);
        assert_eq!(scene.frame.has_readback(), recorder.stream.counts.readbacks != 0);
        recorder.stream
    }
}

struct Recorder<'a> {
    frame: &'a Planner,
    gpu: Gpu<'a>,
    stream: Stream,
    workload: Workload,
}

impl Recorder<'_> {
    fn push(&mut self, sent: Sent, did: Did) {
        self.stream.events.push(Event { sent, did });
    }
}

impl Sink for Recorder<'_> {
    type Error = Infallible;

    fn send(&mut self, command: SinkCommand) {
        let did = self.gpu.command(command);
        self.push(Sent::SinkCommand(command), did);
    }

    fn kernel(&mut self, kernel: Kernel, constants: &[u8], grid: Grid) {
        let did = self.gpu.kernel(kernel, constants, grid);
        self.push(Sent::Kernel(kernel, constants.to_vec(), grid), did);
    }

    fn begin_label(&mut self, text: &dyn Display, program: Option<ProgramId>) {
        let name = program.map(|program| format!(" of program {program}")).unwrap_or_default();
        self.push(Sent::BeginLabel(format!("{text}{name}")), Did::default());
    }

    fn end_label(&mut self) {
        self.push(Sent::EndLabel, Did::default());
    }

    fn end_segment(&mut self, end: SegmentEnd, counts: Counts) -> Result<Status, Infallible> {
        let did = self.gpu.end_segment(end);
        self.push(Sent::SegmentEnd(end), did);
        self.stream.counts += counts;
        let SegmentEnd::Read(batch) = end else { return Ok(Status::default()) };
        self.workload.add(&self.gpu.status());
        self.stream.wants = self.stream.wants.max(self.frame.wants(batch, &self.workload));
        Ok(self.gpu.status())
    }
}
