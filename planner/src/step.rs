//! The steps of a plan, and what each reads and writes. Every barrier of the layer's has its reason here.
//!
//! No step is a barrier. [`AccessRules`] gives each step's accesses, and `barriers.rs` puts a barrier between
//! two that conflict. An indirect draw with a task shader gets five:
//!
//! ```text
//! BeginRound
//!   1  indirect, vertex input, vertex, compute -> compute
//! Alloc(draws, tasks)
//!   2  compute -> indirect, compute
//! Shaders(Task)
//!   3  indirect, compute -> compute
//! Alloc(meshes)
//!   4  compute -> indirect, compute, host
//! SegmentEnd(Signal), Shaders(Mesh)
//!   5  compute -> indirect, vertex input, vertex
//! Expect(Draws), BeginPart, Draw
//! ```
//!
//! | | Area | Why |
//! |---|---|---|
//! | 1 | `Arena` | `alloc` overwrites what the last batch's draws read, in this buffer or an earlier one |
//! | 1 | `Application` | The application has ordered its writes ahead of indirect or mesh work, not compute. This barrier chains to its own, or is merged into it |
//! | 2 | `Arena` | `alloc` has written the dispatch's indirect arguments, and the spans that it runs |
//! | 3 | `Arena` | The task shaders have written the grids that `alloc` divides into chunks |
//! | 4 | `Arena`, `Status` | The same as 2, and the host reads whether everything has fitted |
//! | 5 | `Arena` | The mesh shaders have written the draws, their indices and their vertices |
//! | 5 | `Application` | The application's later barriers from mesh work chain to this one |
//!
//! An `alloc` of several workgroups is several dispatches, each of which reads the `Arena` that the last has
//! written. A split pass adds barriers for `Pass`. Vulkan orders the draws within a pass, but not the end of
//! one part before the next, which loads the attachments that it stored. Queries add barriers for `Counters`
//! and `Fetched`, whose reasons are in the arms of [`AccessRules::as_destination`].

use std::ops::Range;

use ash::vk::{AccessFlags as Access, PipelineStageFlags as Stages};

use crate::abi::{PHASE_MESHES, QuerySum, STEP_WRITE_WINDOWS};
use crate::barriers::Accesses;
use crate::barriers::Area::*;
use crate::ids::{BatchId, MultiDrawId, PassId, Position};
use crate::plan::{Batch, Plan};
use crate::properties::Options;
use crate::sink::{Part, SegmentEnd, SinkCommand, Stage};
use crate::sync::Scope;

#[derive(Clone, Debug)]
pub enum Step {
    /// The application's commands, but for its mesh draws.
    Replay(Range<Position>),
    /// Goes back into a pass that has ended, to the state at the start of these commands. Their labels
    /// have been recorded already.
    Rewind(Range<Position>),
    BeginPart {
        pass: PassId,
        part: Part,
        subpass: u32,
    },
    NextSubpass,
    /// `last` is the application's own end. With `continues`, another part or a resumed pass follows.
    EndPart {
        pass: PassId,
        subpass: u32,
        last: bool,
        continues: bool,
    },
    /// The application's barrier at `merged_barrier` has been held back, to take the round's first one.
    BeginRound {
        batch: BatchId,
        first: bool,
        merged_barrier: Option<Position>,
    },
    Dispatch {
        batch: BatchId,
        work: Work,
    },
    EndRound,
    /// Draws as much of a multi-draw as the last round found room for.
    Draw {
        batch: BatchId,
        multi_draw: MultiDrawId,
    },
    /// Records nothing, but gets the barrier for accesses that cannot have one just ahead of them: those
    /// inside a pass, on the host, or in the application's later commands.
    Expect(Consumer),
    /// A command for a query or a condition.
    Send(SinkCommand),
    SumQueries(QuerySum),
    SegmentEnd(SegmentEnd),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// The `alloc` kernel, whose `PHASE_` bits say what it is to find room for, and whose `STEP_` bits how
    /// much of that this dispatch does.
    Alloc {
        phases: u32,
        steps: u32,
    },
    Shaders(Stage),
    /// Adds what the chunks have drawn to the counters of queries, and to the totals.
    Tally,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consumer {
    /// A batch's draws, in all of its passes.
    Draws(BatchId),
    /// The next part of a pass, whose own dependencies were written for a pass in one piece.
    Part,
    /// The host and the layer's kernels, which read a query's counters.
    Counters,
    /// Whatever the application does with query results. It takes their copy for a transfer.
    QueryResults,
    /// The next command buffer, which takes the arena to be as [`AccessRules::inherited`] says.
    NextBuffer,
}

const INDIRECT: Scope = Scope::new(Stages::DRAW_INDIRECT, Access::INDIRECT_COMMAND_READ);
const INDICES: Scope = Scope::new(Stages::VERTEX_INPUT, Access::INDEX_READ);
const VERTEX: Scope = Scope::new(Stages::VERTEX_SHADER, Access::SHADER_READ);
const FRAGMENT: Scope = Scope::new(Stages::FRAGMENT_SHADER, Access::SHADER_READ);
const COMPUTE: Scope = Scope::new(Stages::COMPUTE_SHADER, Access::SHADER_WRITE);
const TRANSFER: Scope = Scope::new(Stages::TRANSFER, Access::TRANSFER_WRITE);
const HOST: Scope = Scope::new(Stages::HOST, Access::HOST_READ);
const ANY_READ: Scope = Scope::new(Stages::ALL_COMMANDS, Access::MEMORY_READ);
const ANY_WRITE: Scope = Scope::new(Stages::ALL_COMMANDS, Access::MEMORY_WRITE);

/// Says what steps read and write.
pub struct AccessRules<'a> {
    plan: &'a Plan,
    has_totals: bool,
    /// The stage and the accesses with which a compute shader reads.
    shader: Scope,
    /// The stages that stand for task, mesh and indirect work in the application's barriers. Both
    /// ends of a round chain through them.
    chained: Scope,
}

impl<'a> AccessRules<'a> {
    pub fn new(plan: &'a Plan, options: &Options, has_totals: bool) -> Self {
        let reads = match options.unusual_reads {
            true => Access::MEMORY_READ,
            false => Access::SHADER_READ | Access::UNIFORM_READ,
        };
        let mut chained = (INDIRECT | INDICES | VERTEX).execution();
        if options.conditional_rendering {
            chained.stages |= Stages::CONDITIONAL_RENDERING_EXT;
        }
        Self { plan, has_totals, shader: Scope::new(Stages::COMPUTE_SHADER, reads), chained }
    }

    /// What earlier command buffers may have left unordered. Their pixels are not among it, so no
    /// batch waits for those.
    pub fn inherited(&self) -> Accesses {
        Accesses::default()
            .write(&[Arena], COMPUTE)
            .read(&[Arena], self.chained)
            .write(&[Counters], COMPUTE)
    }

    /// The step's accesses as the destination of a barrier: they wait for the earlier ones that conflict.
    pub fn as_destination(&self, step: &Step) -> Accesses {
        let none = Accesses::default();
        match *step {
            Step::Dispatch { batch, work } => self.work(&self.plan.batches[batch], work),
            Step::Expect(Consumer::Draws(batch)) => {
                let batch = &self.plan.batches[batch];
                // Nothing really writes here. It puts the chained stages behind the round's compute work,
                // so that a later barrier from the task or mesh stage waits for that work.
                let accesses = self.draws(batch).write(&[Application], self.chained);
                let accesses = accesses.read(&[Totals], HOST);
                if batch.is_queried { accesses.and(&self.counters()) } else { accesses }
            }
            // A part loads the attachments that the last one stored.
            Step::Expect(Consumer::Part) => none.read(&[Pass], ANY_READ).write(&[Pass], ANY_WRITE),
            // A transfer has cleared a shadow, which kernels will add to and the host may read.
            Step::Expect(Consumer::Counters) => self.counters(),
            // Compute has written results that the application's barriers take a transfer to have written.
            Step::Expect(Consumer::QueryResults) => {
                none.read(&[Counters], ANY_READ | HOST).write(&[Counters, Fetched], ANY_WRITE)
            }
            // The next buffer does not wait for fragment shaders, so one that reads the arena must end here.
            Step::Expect(Consumer::NextBuffer) => {
                let late = self.plan.batches.iter().any(|batch| batch.fragment_reads_arena);
                none.read(&[Totals], HOST)
                    .write(&[ArenaInFragment], if late { COMPUTE } else { Scope::NONE })
            }
            // A reset must not overtake the kernels that add to the shadow.
            Step::Send(SinkCommand::ClearShadow { .. }) => none.write(&[Counters], TRANSFER),
            // A transfer fetches the driver's results, and then a kernel adds the shadow to them.
            Step::Send(SinkCommand::FetchQueries { .. }) => none.write(&[Fetched], TRANSFER),
            Step::SumQueries(_) => {
                none.read(&[Fetched, Counters], self.shader).write(&[Counters], COMPUTE)
            }
            // The host reads the status once the queue has signalled.
            Step::SegmentEnd(SegmentEnd::Signal) => none.read(&[Status], HOST),
            _ => none,
        }
    }

    /// The step's accesses as the source of a barrier: later steps may have to wait for them.
    pub fn as_source(&self, step: &Step) -> Accesses {
        let none = Accesses::default();
        match *step {
            // Atomics need no order among themselves, so nothing but the host awaits the totals.
            Step::Dispatch { work: Work::Alloc { .. } | Work::Tally, .. } if self.has_totals => {
                self.as_destination(step).write(&[Totals], COMPUTE)
            }
            Step::Dispatch { .. } | Step::Send(_) | Step::SumQueries(_) => {
                self.as_destination(step)
            }
            // Nothing really writes here. It stands for the writes that the application has ordered ahead of
            // the chained stages, or by dependencies that the batch has moved over, so that compute waits too.
            Step::BeginRound { batch, .. } => {
                none.write(&[Application], self.chained | self.plan.batches[batch].passed_over)
            }
            Step::Draw { batch, .. } => self.draws(&self.plan.batches[batch]),
            // Vulkan orders the draws within a pass, but not those of two parts.
            Step::EndPart { continues: true, .. } | Step::Rewind(_) => {
                none.write(&[Pass], ANY_WRITE)
            }
            _ => none,
        }
    }

    fn counters(&self) -> Accesses {
        Accesses::default().read(&[Counters], self.shader | HOST).write(&[Counters], COMPUTE)
    }

    fn draws(&self, batch: &Batch) -> Accesses {
        let late = if batch.fragment_reads_arena { FRAGMENT } else { Scope::NONE };
        Accesses::default()
            .read(&[Arena], INDIRECT | INDICES | VERTEX)
            .read(&[ArenaInFragment], late)
    }

    /// The accesses of a round's dispatches. `alloc` and the shaders both read and write the arena, so
    /// each waits for the one before it.
    fn work(&self, batch: &Batch, work: Work) -> Accesses {
        let update =
            |accesses: Accesses, areas| accesses.read(areas, self.shader).write(areas, COMPUTE);
        let mut accesses = Accesses::default();
        match work {
            Work::Alloc { phases, steps }
                if batch.readback
                    && phases & PHASE_MESHES != 0
                    && steps & STEP_WRITE_WINDOWS != 0 =>
            {
                accesses = accesses.write(&[Status], COMPUTE)
            }
            // The dispatch is indirect, and `alloc` has written its arguments.
            Work::Shaders(_) if batch.needs_alloc => accesses = accesses.read(&[Arena], INDIRECT),
            _ => {}
        }
        if batch.is_queried && !matches!(work, Work::Shaders(_)) {
            accesses = update(accesses, &[Counters]);
        }
        match work {
            Work::Tally => accesses.read(&[Arena], self.shader),
            _ => {
                update(accesses, &[Arena, ArenaInFragment, Application]).read(&[Pass], self.shader)
            }
        }
    }
}
