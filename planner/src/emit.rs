//! Carries steps out on a sink: with the barriers that they need, and the application's state restored.
//!
//! Steps say what happens, and in which order. This adds all that follows from that, so that no other code
//! has to get it right. For a pass of one direct draw, after a push of constants:
//!
//! ```text
//! step                 commands
//! Replay(push)         replay it
//! BeginRound           begin a label
//! Dispatch(Shaders)    barrier; for each run: bind its pipeline and sets, and dispatch
//! Expect(Draws)        barrier
//! EndRound             end the label
//! BeginPart            begin the pass
//! Draw                 replay the push, which the dispatch has overwritten; bind indices; multi-draw
//! ```
//!
//! [`Emitter::barrier_before`] records every barrier of the layer's, and `step.rs` gives their reasons.

use std::fmt::{self, Display};

use ash::vk::PipelineStageFlags as Stages;
use meshemu_rewrite::abi::{Launch, Window};

use crate::abi::{Constants, QUERY_INVOCATIONS, Status};
use crate::barriers::Hazards;
use crate::ids::{BatchId, IdRange, MultiDrawId, Position};
use crate::list::{Binding, Classes, List, Op, Reads};
use crate::plan::{MultiDraw, Plan, Planned};
use crate::properties::Culling;
use crate::sink::{Counts, Grid, Kernel, PartBoundary, SegmentEnd, Sink, SinkCommand, Stage};
use crate::state::{Checkpoint, State};
use crate::step::{AccessRules, Step, Work};
use crate::survey::Survey;
use crate::tables::{HostWindow, Tables, fold};

pub struct Emitter<'a, S> {
    list: &'a List,
    survey: &'a Survey,
    plan: &'a Plan,
    tables: &'a Tables,
    rules: AccessRules<'a>,
    hazards: Hazards,
    state: &'a mut State,
    checkpoint: &'a mut Checkpoint,
    sink: &'a mut S,
    /// What the open segment holds so far.
    counts: Counts,
    /// The application's barrier that the next one of the layer's goes into.
    merged_barrier: Option<Position>,
    /// Commands before this position have been recorded once already.
    repeating_until: Position,
    /// The hazards know of the open batch's draws, and no barrier has come since.
    draws_are_noted: bool,
}

impl<'a, S: Sink> Emitter<'a, S> {
    pub fn new(
        Planned { list, survey, plan }: Planned<'a>,
        tables: &'a Tables,
        rules: AccessRules<'a>,
        state: &'a mut State,
        checkpoint: &'a mut Checkpoint,
        sink: &'a mut S,
    ) -> Self {
        let mut hazards = Hazards::default();
        hazards.note(&rules.inherited());
        state.clear();
        checkpoint.clear();
        Self {
            list,
            survey,
            plan,
            tables,
            rules,
            hazards,
            state,
            checkpoint,
            sink,
            counts: Counts { draws: survey.sites.len() as u64, ..Default::default() },
            merged_barrier: None,
            repeating_until: Position::new(0),
            draws_are_noted: false,
        }
    }

    /// Gives the status of the last segment.
    pub fn play(&mut self, steps: &[Step]) -> Result<Status, S::Error> {
        let mut status = Status::default();
        for (index, step) in steps.iter().enumerate() {
            match *step {
                Step::Replay(ref commands) => commands.iter().for_each(|at| self.replay(at)),
                Step::Draw { multi_draw, .. } => {
                    if !std::mem::replace(&mut self.draws_are_noted, true) {
                        self.hazards.note(&self.rules.as_source(step));
                    }
                    self.draw(multi_draw);
                }
                _ => {
                    self.barrier_before(&steps[index..]);
                    self.hazards.note(&self.rules.as_source(step));
                    self.step(step, &mut status)?;
                }
            }
        }
        Ok(status)
    }

    /// Records the barrier ahead of the first of these steps. A step that records no work shares it with the next.
    fn barrier_before(&mut self, steps: &[Step]) {
        let idle =
            |step: &&Step| matches!(step, Step::Expect(_) | Step::SegmentEnd(SegmentEnd::Signal));
        let sharing = &steps[..steps.len().min(steps.iter().take_while(idle).count() + 1)];
        let first = self.rules.as_destination(&steps[0]);
        let accesses =
            sharing[1..].iter().fold(first, |all, step| all.and(&self.rules.as_destination(step)));
        let Some(barrier) = self.hazards.barrier_before(&accesses) else { return };
        self.draws_are_noted = false;
        match self.merged_barrier.take() {
            Some(at) => self.sink.send(SinkCommand::MergedBarrier(at, barrier)),
            None => {
                // A barrier to the host alone serves only `MESHEMU_STATS`, which does not count it.
                self.counts.barriers += u64::from(barrier.to.stages != Stages::HOST);
                self.sink.send(SinkCommand::Barrier(barrier));
            }
        }
    }

    fn step(&mut self, step: &Step, status: &mut Status) -> Result<(), S::Error> {
        match *step {
            Step::Rewind(ref commands) => {
                self.repeating_until = commands.end;
                self.state.rewind(self.checkpoint, self.list, commands.start);
            }
            Step::BeginPart { pass, part, subpass } => {
                self.sink.send(SinkCommand::BeginPart { pass, part, subpass });
                if part.from != PartBoundary::Whole {
                    let has_views = self.list.subpass(pass, subpass).view_mask != 0;
                    self.state.disturb(if has_views { Classes::all() } else { Classes::RENDERING });
                }
                self.state.forget_layer_bindings();
            }
            Step::NextSubpass => {
                self.sink.send(SinkCommand::NextSubpass);
                self.state.forget_layer_bindings();
            }
            Step::EndPart { pass, subpass, last, .. } => {
                self.sink.send(SinkCommand::EndPart { pass, subpass });
                if last && self.list.passes[pass].is_dynamic {
                    self.state.end_rendering();
                }
            }
            Step::BeginRound { batch, first, merged_barrier } => {
                self.merged_barrier = merged_barrier;
                self.counts.batches += u64::from(first);
                self.counts.rounds += 1;
                self.counts.peak_arena_bytes = self.tables.batches[batch].end.into();
                let batch = &self.plan.batches[batch];
                let (draws, passes) = (batch.pieces.len(), batch.passes.len());
                match passes {
                    1 => self.sink.begin_label(&format_args!("batch of {draws} draws"), None),
                    _ => self.sink.begin_label(
                        &format_args!("batch of {draws} draws in the next {passes} passes"),
                        None,
                    ),
                }
            }
            Step::Dispatch { batch, work } => self.dispatch(batch, work),
            Step::EndRound => self.sink.end_label(),
            Step::Send(command) => self.sink.send(command),
            Step::SumQueries(sum) => {
                let grid = Grid::Direct([sum.queries.div_ceil(QUERY_INVOCATIONS), 1, 1]);
                self.counts.dispatches += 1;
                self.kernel(Kernel::Query, bytemuck::bytes_of(&sum), grid);
            }
            Step::SegmentEnd(end) => {
                self.counts.readbacks += u64::from(matches!(end, SegmentEnd::Read(_)));
                self.state.disturb(Classes::all());
                *status = self.sink.end_segment(end, std::mem::take(&mut self.counts))?;
            }
            Step::Replay(_) | Step::Draw { .. } | Step::Expect(_) => {}
        }
        Ok(())
    }

    #[inline]
    fn replay(&mut self, at: Position) {
        match &self.list.ops[at] {
            Op::Set(write) => return self.state.set(self.sink, at, write),
            Op::Draw(_) => return,
            Op::Label if at < self.repeating_until => return,
            Op::Action { reads: reads @ (Reads::Graphics | Reads::Compute), .. } => {
                self.state.prepare_action(self.sink, *reads == Reads::Graphics)
            }
            _ => {}
        }
        self.sink.send(SinkCommand::Replay(at));
    }

    fn kernel(&mut self, kernel: Kernel, constants: &[u8], grid: Grid) {
        self.state.disturb(Classes::COMPUTE | Classes::PUSH);
        self.sink.begin_label(&format_args!("{kernel:?}"), None);
        self.sink.kernel(kernel, constants, grid);
        self.sink.end_label();
    }

    fn dispatch(&mut self, index: BatchId, work: Work) {
        let (batch, mut constants) = (&self.plan.batches[index], self.tables.batches[index]);
        let (kernel, grid) = match work {
            Work::Shaders(stage) => return self.shaders(index, stage),
            Work::Alloc { phases, steps } => {
                (constants.phases, constants.steps) = (phases, steps);
                let kernel =
                    if batch.has_sequences() { Kernel::AllocSequences } else { Kernel::Alloc };
                (kernel, [batch.alloc_workgroups, 1, 1])
            }
            Work::Tally => (Kernel::Tally, fold(constants.multi_draw_count, 1)),
        };
        // The statistics leave out what is there only for themselves.
        self.counts.dispatches += u64::from(work != Work::Tally || batch.is_queried);
        self.kernel(kernel, bytemuck::bytes_of(&constants), Grid::Direct(grid));
    }

    /// One dispatch for each run that has the stage.
    fn shaders(&mut self, index: BatchId, stage: Stage) {
        let (list, plan) = (self.list, self.plan);
        let (batch, Constants { arena, windows, .. }) =
            (&plan.batches[index], self.tables.batches[index]);
        let (mut bound_pipeline, mut bound_layout) = (None, None);
        let mut bound = [0; Binding::BUFFERS as usize + 1];
        self.state.disturb(Classes::COMPUTE | Classes::PUSH);
        self.sink.begin_label(&["task shaders", "mesh shaders"][stage as usize], None);
        for &run in &plan.dispatches[batch.runs.clone()] {
            let setup = list.setup(plan.draw_of(self.survey, plan.runs[run].start));
            let (program, properties) = (setup.program, &list.programs[setup.program]);
            if stage == Stage::Task && properties.task.is_none() {
                continue;
            }
            self.sink.begin_label(&DrawNumbers(plan.multi_draws_of(run)), Some(program));
            let culling =
                plan.culling.get(run).filter(|_| stage == Stage::Mesh).copied().unwrap_or_default();
            let mut bind = |sink: &mut S, culls| {
                if bound_pipeline.replace((program, culls)) != Some((program, culls)) {
                    sink.send(SinkCommand::BindStage { program, stage, culls });
                }
            };
            bind(self.sink, culling != Culling::Off);
            if bound_layout.replace(properties.layout) != Some(properties.layout) {
                bound.fill(0);
            }
            for at in setup.bindings.iter() {
                let Binding { target, value } = list.bindings[at];
                if bound[usize::from(target)] != value {
                    if target == Binding::BUFFERS {
                        bound.fill(0);
                    }
                    bound[usize::from(target)] = value;
                    self.sink.send(SinkCommand::Bind(at));
                }
            }
            if properties.binds_globally {
                self.state.disturb(Classes::OTHER);
            }
            let (window, grid) = if batch.needs_alloc {
                let number = (run - batch.runs.start).index() * 2 + stage as usize;
                let offset = windows + (number * size_of::<Window>()) as u32;
                (arena + u64::from(offset), Grid::Indirect(offset))
            } else {
                let HostWindow { address, dispatch } = self.tables.windows[run];
                (address, Grid::Direct(dispatch))
            };
            let mut launch = Launch { window, arena, ..Default::default() };
            match culling {
                Culling::Off => {}
                Culling::On { score } => launch.score = score,
                // The probes take longest, so they start first.
                Culling::Probe { score } => {
                    (launch.score, launch.probing) = (score, 1);
                    self.counts.dispatches += 1;
                    self.sink.send(SinkCommand::Launch { program, launch, grid });
                    bind(self.sink, false);
                }
            }
            self.counts.dispatches += 1;
            self.sink.send(SinkCommand::Launch { program, launch, grid });
            self.sink.end_label();
        }
        self.sink.end_label();
    }

    #[inline]
    fn draw(&mut self, index: MultiDrawId) {
        let (multi_draw, draws) = (&self.plan.multi_draws[index], self.tables.draws[index]);
        let draw = self.plan.draw_of(self.survey, multi_draw.pieces.start);
        let program = self.list.setup(draw).program;
        let stream = self.list.draws[draw].sequences.filter(|_| self.list.is_streamed(draw));
        self.state
            .prepare_mesh(self.sink, self.list.programs[program].is_objects.then_some(program));
        self.sink.begin_label(&DrawNumbers([multi_draw].into_iter()), Some(program));
        self.sink.send(match stream {
            Some(sequences) => SinkCommand::DrawStream(sequences, draws),
            None => SinkCommand::DrawChunks(draws),
        });
        self.sink.end_label();
    }
}

/// For a debug label: the numbers, in their batch, of the draws that some multi-draws stand for. A dispatch
/// and the multi-draws that it serves show the same numbers.
struct DrawNumbers<I>(I);

impl<'a, I: Iterator<Item = &'a MultiDraw> + Clone> Display for DrawNumbers<I> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut multi_draws = self.0.clone().peekable();
        let mut separator = "draws ";
        while let Some(multi_draw) = multi_draws.next() {
            let mut end = multi_draw.number + multi_draw.pieces.len();
            while let Some(next) = multi_draws.next_if(|next| next.number == end) {
                end += next.pieces.len();
            }
            write!(out, "{separator}{} to {}", multi_draw.number, end - 1)?;
            separator = ", ";
        }
        Ok(())
    }
}
