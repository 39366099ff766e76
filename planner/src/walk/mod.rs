//! Turns a plan into steps: goes through the commands, puts each round in its place, and splits passes
//! where rounds need that.
//!
//! The steps up to a readback are the same every time, and those after it depend on its status. So the walk
//! hands its steps to the emitter at each readback, and goes on with the status that it gets back. While a
//! buffer is recorded, that status says that all has fitted. For a pass with one indirect draw:
//!
//! ```text
//! round; begin the pass; draw; end it with all stored; Read
//!   all has fitted:    End
//!   some is left:      Rewind to the draw; round; Read; begin the pass again; draw; end it; End
//! ```
//!
//! Here the pass goes out ahead of the read, so the GPU has work while the host waits. A pass that could
//! not begin again, such as one with a resolve, comes after the read, and is split at the unfinished draw.

mod queries;

use queries::StepWriter;
pub use queries::{Pending, QUERIES_A_FETCH};

use crate::abi::{PHASE_CONTINUE, PHASE_DRAWS, PHASE_MESHES, PHASE_TASKS, Status};
use crate::ids::{BatchId, MultiDrawId, PassId, Position};
use crate::list::{List, Op};
use crate::plan::{Batch, Plan, Planned, alloc};
use crate::properties::Options;
use crate::sink::{Part, PartBoundary, SegmentEnd, Stage};
use crate::step::{Consumer, Step, Work};
use crate::survey::Survey;
use crate::tables::Addresses;

/// A submission holds at most this many of a pass's rounds, so that no watchdog fires.
const ROUNDS_A_SUBMISSION: u32 = 16;

#[derive(Clone, Copy)]
struct Inside {
    pass: PassId,
    subpass: u32,
    /// A condition that was begun around the pass is active only inside its parts, because lavapipe would
    /// skip the pass's clears: see [`Options::condition_skips_clears`].
    borrows_condition: bool,
}

/// Where the walk goes after a command.
#[derive(PartialEq)]
enum Then {
    NextCommand,
    /// It has gone back to a draw that the last round did not finish.
    Rewound,
}

pub struct Walk<'a, Play> {
    list: &'a List,
    survey: &'a Survey,
    plan: &'a Plan,
    options: &'a Options,
    has_totals: bool,
    steps: StepWriter<'a>,
    /// Emits the steps so far, and gives the status if they end in a read.
    play: Play,
    /// The position of the next command, and of the first that no step covers yet.
    at: Position,
    replayed: Position,
    inside: Option<Inside>,
    /// The first batch that has not had a round. The one before it is the open batch.
    unopened: BatchId,
    next_multi_draw: MultiDrawId,
    rounds_in_segment: u32,
    /// What the open batch's last round left to do.
    status: Status,
    /// That round's status has not been read, though its pass is being recorded.
    speculating: bool,
}

impl<'a, E, Play: FnMut(&[Step]) -> Result<Status, E>> Walk<'a, Play> {
    pub fn new(
        Planned { list, survey, plan }: Planned<'a>,
        options: &'a Options,
        addresses: &Addresses,
        pending: &'a mut Pending,
        play: Play,
    ) -> Self {
        Self {
            list,
            survey,
            plan,
            options,
            has_totals: addresses.totals != 0,
            steps: StepWriter { list, survey, plan, fetched: addresses.fetched, pending },
            play,
            at: Position::new(0),
            replayed: Position::new(0),
            inside: None,
            unopened: BatchId::new(0),
            next_multi_draw: MultiDrawId::new(0),
            rounds_in_segment: 0,
            status: Status::default(),
            speculating: false,
        }
    }

    /// Walks the whole list.
    pub fn finish(mut self) -> Result<(), E> {
        self.steps.start();
        while let Some(op) = self.list.ops.get(self.at) {
            let is_plain = match op {
                Op::Set(_) | Op::Label | Op::Action { .. } | Op::WaitEvents(_) => true,
                Op::Barrier(_) => {
                    self.next_batch().is_none_or(|next| next.merged_barrier != Some(self.at))
                }
                Op::Draw(_) => !self.multi_draw_starts_here(),
                _ => false,
            };
            if is_plain {
                self.at += 1;
                continue;
            }
            self.catch_up();
            if self.command(op)? == Then::NextCommand {
                self.at += 1;
            }
            self.replayed = self.at;
        }
        self.catch_up();
        self.steps.push(Step::Expect(Consumer::NextBuffer));
        self.emit_through(SegmentEnd::End).map(|_| ())
    }

    fn catch_up(&mut self) {
        if self.replayed < self.at {
            self.steps.push(Step::Replay(self.replayed..self.at));
        }
    }

    fn emit_through(&mut self, end: SegmentEnd) -> Result<Status, E> {
        self.steps.push(Step::SegmentEnd(end));
        let status = (self.play)(&self.steps.pending.steps);
        self.steps.pending.steps.clear();
        status
    }

    fn command(&mut self, op: &Op) -> Result<Then, E> {
        match (op, self.inside) {
            (Op::Draw(_), Some(inside)) => self.draw_multi_draws(inside)?,
            (&Op::BeginPass(pass), _) => self.begin_pass(pass)?,
            (Op::NextSubpass, Some(inside)) => {
                self.inside = Some(Inside { subpass: inside.subpass + 1, ..inside });
                // A borrowed condition has to end in the subpass in which it began.
                self.steps.pause_inside();
                self.steps.push(Step::NextSubpass);
                self.steps.resume(true);
            }
            (Op::EndPass, Some(inside)) => return self.end_pass(inside),
            // It is held back, for the next round's first barrier to be merged into it.
            (Op::Barrier(_), _) => {}
            _ => {
                let next_round =
                    self.unfinished().map(|multi_draw| self.plan.multi_draws[multi_draw].at);
                self.steps.command(self.at, self.inside.is_some(), next_round)
            }
        }
        Ok(Then::NextCommand)
    }

    fn next_batch(&self) -> Option<&'a Batch> {
        self.plan.batches.get(self.unopened)
    }

    fn multi_draw_starts_here(&self) -> bool {
        self.plan
            .multi_draws
            .get(self.next_multi_draw)
            .is_some_and(|multi_draw| multi_draw.at == self.at)
    }

    /// The first multi-draw that the last round did not finish.
    fn unfinished(&self) -> Option<MultiDrawId> {
        let batch = self.plan.batches[..self.unopened].last()?;
        (self.status.multi_draws_left != 0)
            .then(|| batch.multi_draws.end - self.status.multi_draws_left as usize)
    }

    /// The subpass of a multi-draw, if it is in this pass.
    fn subpass_of(&self, multi_draw: MultiDrawId, pass: PassId) -> Option<u32> {
        let context = self
            .survey
            .context(self.plan.pieces[self.plan.multi_draws[multi_draw].pieces.start].site);
        (context.pass == pass).then_some(context.subpass)
    }

    fn begin_pass(&mut self, pass: PassId) -> Result<(), E> {
        let borrows_condition = self.options.condition_skips_clears
            && self.list.subpass(pass, 0).view_mask != 0
            && self.steps.move_condition(true);
        let inside = Inside { pass, subpass: 0, borrows_condition };
        self.inside = Some(inside);
        if self.next_batch().is_some_and(|next| next.hoisted && next.position == self.at) {
            self.first_round()?;
        }
        self.begin_part(inside, PartBoundary::Whole);
        Ok(())
    }

    fn begin_part(&mut self, Inside { pass, subpass, .. }: Inside, from: PartBoundary) {
        let next_round = self.unfinished().or(self.next_batch().map(|next| next.multi_draws.start));
        let to = match next_round.and_then(|multi_draw| self.subpass_of(multi_draw, pass)) {
            Some(subpass) => PartBoundary::Subpass(subpass),
            None if self.speculating => PartBoundary::Stored,
            None => PartBoundary::Whole,
        };
        self.steps.resume(false);
        self.steps.push(Step::BeginPart { pass, part: Part { from, to }, subpass });
        self.steps.resume(true);
    }

    fn end_part(&mut self, Inside { pass, subpass, .. }: Inside, last: bool) {
        let suspends = last && self.list.passes[pass].suspends;
        self.steps.pause_inside();
        self.steps.push(Step::EndPart { pass, subpass, last, continues: suspends || !last });
        if suspends {
            self.steps.push(Step::Expect(Consumer::Part));
        }
        self.steps.add_up_partials();
    }

    fn end_pass(&mut self, inside: Inside) -> Result<Then, E> {
        self.end_part(inside, true);
        if std::mem::take(&mut self.speculating) {
            self.read_status()?;
            if let Some(multi_draw) = self.unfinished()
                && self.subpass_of(multi_draw, inside.pass).is_some()
            {
                let again = self.plan.multi_draws[multi_draw].at..self.at;
                (self.next_multi_draw, self.at) = (multi_draw, again.start);
                self.steps.push(Step::Rewind(again));
                self.next_round()?;
                self.begin_part(inside, PartBoundary::Stored);
                return Ok(Then::Rewound);
            }
        }
        self.inside = None;
        if inside.borrows_condition {
            self.steps.move_condition(false);
        }
        self.steps.resume(false);
        Ok(Then::NextCommand)
    }

    /// Draws the multi-draws that start at this command, splitting the pass for each round that they need.
    fn draw_multi_draws(&mut self, inside: Inside) -> Result<(), E> {
        while self.multi_draw_starts_here() {
            let multi_draw = self.next_multi_draw;
            if self.next_batch().is_some_and(|next| next.multi_draws.start == multi_draw) {
                self.split(inside, Self::first_round)?;
            }
            let draw = Step::Draw { batch: self.unopened - 1, multi_draw };
            self.steps.push(draw.clone());
            while self.unfinished() == Some(multi_draw) {
                self.split(inside, Self::next_round)?;
                self.steps.push(draw.clone());
            }
            self.next_multi_draw += 1;
        }
        Ok(())
    }

    fn split(&mut self, inside: Inside, round: fn(&mut Self) -> Result<(), E>) -> Result<(), E> {
        self.end_part(inside, false);
        round(self)?;
        self.begin_part(inside, PartBoundary::Subpass(inside.subpass));
        Ok(())
    }

    fn first_round(&mut self) -> Result<(), E> {
        let batch = &self.plan.batches[self.unopened];
        self.unopened += 1;
        self.speculating = batch.speculative;
        if !batch.hoisted && self.rounds_in_segment >= ROUNDS_A_SUBMISSION {
            self.steps.pause();
            self.steps.push(Step::SegmentEnd(SegmentEnd::Long));
            self.rounds_in_segment = 0;
        }
        self.round(PHASE_DRAWS | PHASE_TASKS)
    }

    fn next_round(&mut self) -> Result<(), E> {
        self.round(match self.status.phase {
            PHASE_DRAWS => PHASE_CONTINUE | PHASE_DRAWS | PHASE_TASKS,
            PHASE_TASKS => PHASE_CONTINUE | PHASE_TASKS,
            _ => PHASE_CONTINUE,
        })
    }

    fn read_status(&mut self) -> Result<(), E> {
        self.steps.pause();
        self.rounds_in_segment = 0;
        self.status = self.emit_through(SegmentEnd::Read(self.unopened - 1))?;
        Ok(())
    }

    /// `alloc | tasks | alloc | meshes | tally`, without the stages that have nothing to do.
    fn round(&mut self, mut phases: u32) -> Result<(), E> {
        let index = self.unopened - 1;
        let batch = &self.plan.batches[index];
        let dispatch = |work| Step::Dispatch { batch: index, work };
        let allocate = |writer: &mut StepWriter, phases| {
            for steps in alloc::dispatches(batch, phases) {
                writer.push(dispatch(Work::Alloc { phases, steps }));
            }
        };
        let first = phases & PHASE_CONTINUE == 0;
        let steps = &mut self.steps;
        steps.pause();
        steps.push(Step::BeginRound {
            batch: index,
            first,
            merged_barrier: batch.merged_barrier.filter(|_| first),
        });
        if batch.needs_alloc {
            if batch.has_tasks() && phases & PHASE_TASKS != 0 {
                allocate(steps, std::mem::take(&mut phases));
                steps.push(dispatch(Work::Shaders(Stage::Task)));
            }
            allocate(steps, phases | PHASE_MESHES);
            if batch.readback {
                steps.push(Step::SegmentEnd(SegmentEnd::Signal));
            }
        }
        steps.push(dispatch(Work::Shaders(Stage::Mesh)));
        if batch.is_queried {
            steps.push(dispatch(Work::Tally));
        }
        steps.push(Step::Expect(Consumer::Draws(index)));
        if !(first && batch.hoisted) {
            steps.push(Step::Expect(Consumer::Part));
        }
        // The totals alone need no barrier of their own ahead of the draws.
        if !batch.is_queried && self.has_totals {
            steps.push(dispatch(Work::Tally));
        }
        steps.push(Step::EndRound);

        self.rounds_in_segment += 1;
        self.status = Status::default();
        if batch.readback && !self.speculating { self.read_status() } else { Ok(()) }
    }
}
