//! Records a surveyed list into the driver's command buffers.
//!
//! The one emitter runs when a buffer ends, again at submission if that recording does not serve,
//! and on a queue's worker when a round has overflowed. It knows of these only through [`Segments`].

mod batch;
mod out;
mod pass;
mod prepared;
mod queries;
mod recording;
mod resources;
mod state;
mod tables;

use ash::prelude::VkResult;
use ash::vk;

pub use out::{Cut, Segment, Segments};
pub use prepared::Prepared;
pub use recording::{Recording, Recordings};
pub use resources::Resources;

use crate::Device;
use crate::api::Command;
use crate::kernels::tables::Status;
use crate::objects::variant::Edge;
use crate::plan::{Pass, is_label};
use out::Out;
use pass::OpenPass;
use queries::Scopes;
use state::State;

/// What an emitter keeps between runs, so that it allocates nothing when warm.
#[derive(Default)]
pub struct Scratch {
    state: State,
    scopes: Scopes,
    bump: bumpalo::Bump,
}

struct Emitter<'a> {
    device: &'a Device,
    prepared: &'a Prepared,
    commands: &'a [Command],
    out: Out<'a>,
    state: &'a mut State,
    scopes: &'a mut Scopes,
    bump: &'a bumpalo::Bump,
    /// The position of the next command.
    at: usize,
    pass: Option<OpenPass>,
    /// The batches that have had their first round.
    opened: usize,
    next_call: usize,
    /// What the open batch's last round left to do.
    status: Status,
    /// That round's status has not been read, though its pass is being recorded.
    speculating: bool,
    /// Commands before this position have been recorded once already.
    repeating_until: usize,
}

impl Prepared {
    /// Records everything, and leaves the last segment to `segments` to end.
    pub unsafe fn emit(
        &self,
        device: &Device,
        segments: &mut dyn Segments,
        scratch: &mut Scratch,
    ) -> VkResult<()> {
        scratch.state.clear();
        scratch.scopes.clear();
        scratch.bump.reset();
        let mut emitter = Emitter {
            device,
            prepared: self,
            commands: self.commands(),
            out: Out::new(device, segments),
            state: &mut scratch.state,
            scopes: &mut scratch.scopes,
            bump: &scratch.bump,
            at: 0,
            pass: None,
            opened: 0,
            next_call: 0,
            status: Status::default(),
            speculating: false,
            repeating_until: 0,
        };
        emitter.out.counts.draws = self.survey.draws;
        emitter.reset_pieces();
        while emitter.at < emitter.commands.len() {
            emitter.step()?;
        }
        emitter.out.cut(Cut::End).map(|_| ())
    }
}

impl Emitter<'_> {
    unsafe fn step(&mut self) -> VkResult<()> {
        let command = &self.commands[self.at];
        match *command {
            Command::Mesh(_) => self.draw_calls()?,
            Command::MeshDependency => {}
            Command::BeginRenderPass { .. } | Command::BeginRendering { .. } => {
                self.begin_pass(
                    Pass::begun_by(command, &self.device.objects.render_passes)?
                        .ok_or(vk::Result::ERROR_UNKNOWN)?,
                )?;
            }
            Command::NextSubpass { .. } => self.next_subpass(),
            Command::EndRenderPass {} | Command::EndRendering {} => {
                self.end_part(true)?;
                if self.rewind_after_overflow()? {
                    return Ok(());
                }
                if self.pass.take().is_some_and(|open| open.borrows_condition) {
                    self.move_condition(false)?;
                }
                self.resume(false);
            }
            Command::BeginQuery { .. }
            | Command::EndQuery { .. }
            | Command::ResetQueryPool { .. }
            | Command::CopyQueryPoolResults { .. }
            | Command::BeginConditionalRenderingEXT { .. }
            | Command::EndConditionalRenderingEXT {} => self.scope_command(command)?,
            _ if self.state.write(&mut self.out, self.commands, self.at) => {}
            _ if self.at < self.repeating_until && is_label(command) => {}
            _ => {
                if command.draws() || command.dispatches() {
                    self.state.prepare_action(&mut self.out, self.commands, command.draws());
                }
                self.out.push(command);
            }
        }
        self.at += 1;
        Ok(())
    }

    /// The first call that the last round did not finish.
    fn unfinished(&self) -> Option<usize> {
        let batch = self.prepared.survey.plan.batches[..self.opened].last()?;
        (self.status.calls_left != 0).then(|| batch.calls.end - self.status.calls_left as usize)
    }

    /// Draws the calls that start at this command, splitting the pass for each round that they need.
    unsafe fn draw_calls(&mut self) -> VkResult<()> {
        let plan = &self.prepared.survey.plan;
        while self.next_call < plan.calls.len() && plan.position(self.next_call) == self.at {
            let call = self.next_call;
            if plan.batches.get(self.opened).is_some_and(|batch| batch.calls.start == call) {
                self.split(Self::first_round)?;
            }
            self.draw(call);
            while self.unfinished() == Some(call) {
                self.split(Self::next_round)?;
                self.draw(call);
            }
            self.next_call += 1;
        }
        Ok(())
    }

    unsafe fn split(&mut self, round: unsafe fn(&mut Self) -> VkResult<()>) -> VkResult<()> {
        let subpass = self.end_part(false)?;
        round(self)?;
        self.begin_part(Edge::Subpass(subpass))
    }

    /// Reads the status of a pass that went out unchecked. If something did not fit, goes back to
    /// the first unfinished call, and takes the pass up again.
    unsafe fn rewind_after_overflow(&mut self) -> VkResult<bool> {
        if !std::mem::take(&mut self.speculating) {
            return Ok(false);
        }
        self.read_status()?;
        let Some(call) = self.unfinished() else { return Ok(false) };
        self.repeating_until = self.at;
        (self.next_call, self.at) = (call, self.prepared.survey.plan.position(call));
        self.state.rewind(&self.commands[..self.at]);
        self.out.full_barrier();
        self.next_round()?;
        self.begin_part(Edge::Stored)?;
        Ok(true)
    }
}
