//! A list on its way from planning to a sink.

use index_vec::IndexVec;

use crate::emit::Emitter;
use crate::ids::{BatchId, PartialPoolId, PoolId};
use crate::list::List;
use crate::plan::{
    PartialQueryPool, Plan, Planned, Workload, choose_culling, gather, least_arena, needed_arena,
};
use crate::properties::{Culling, CullingChoice, Options};
use crate::sink::Sink;
use crate::state::{Checkpoint, State};
use crate::step::{AccessRules, Step};
use crate::survey::{Error, Survey};
use crate::tables::{self, Addresses, Memory, Tables, Writer};
use crate::walk::{Pending, QUERIES_A_FETCH, Walk};

/// Fill the list, and then call [`Self::survey`], [`Self::plan`], [`Self::write_tables`] and [`Self::emit`]
/// in that order. A plan that is cleared and used again allocates nothing when warm.
#[derive(Default)]
pub struct Planner {
    pub list: List,
    survey: Survey,
    /// The options of the last plan.
    options: Options,
    plan: Plan,
    addresses: Addresses,
    tables: Tables,
}

/// What emitting keeps between command buffers, so that it allocates nothing when warm.
#[derive(Default)]
pub struct Scratch {
    state: State,
    checkpoint: Checkpoint,
    pending: Pending,
}

impl Planner {
    pub fn clear(&mut self) {
        self.list.clear();
        self.survey.clear();
        self.plan.clear();
    }

    pub fn survey(&mut self) -> Result<(), Error> {
        self.survey.read(&self.list)
    }

    /// The smallest capacity that [`Self::plan`] takes.
    pub fn least_arena(&self) -> u64 {
        let largest =
            self.list.programs.iter().map(|one| one.group_bytes(true).max(one.task_bytes()));
        least_arena(largest.max().unwrap_or(0))
    }

    /// Plans for an arena of at most `capacity`. Gives the smallest that will do, which is 0 if there
    /// is no mesh draw.
    pub fn plan(&mut self, options: &Options, capacity: u64) -> u64 {
        self.options = *options;
        gather(&mut self.plan, &self.list, &self.survey, options, capacity);
        needed_arena(&self.plan)
    }

    /// Lets `choose` turn culling on in the plan's dispatches.
    pub fn choose_culling<E>(
        &mut self,
        choose: impl FnMut(CullingChoice) -> Result<Culling, E>,
    ) -> Result<(), E> {
        choose_culling(&mut self.plan, &self.list, &self.survey, choose)
    }

    pub fn has_readback(&self) -> bool {
        self.plan.batches.iter().any(|batch| batch.readback)
    }

    /// An arena in which a batch with this workload would have taken one round, or 0 if it did.
    pub fn wants(&self, batch: BatchId, workload: &Workload) -> u64 {
        let batch = &self.plan.batches[batch];
        workload.wanted_arena(batch, self.plan.multi_draws_in(batch), self.addresses.arena_bytes)
    }

    /// The query pools that the plan needs of its own.
    pub fn partial_pools(&self) -> &IndexVec<PartialPoolId, PartialQueryPool> {
        &self.plan.partial_pools
    }

    /// The list's pools that must have a shadow before the tables are written.
    pub fn interrupted_pools(&self) -> impl Iterator<Item = PoolId> {
        let queries = self.survey.queries.iter().zip(&self.plan.partials);
        queries.filter(|(_, partial)| partial.is_some()).map(|(query, _)| query.pool)
    }

    /// The memory that [`Addresses::fetched`] must have, once the pools have their shadows.
    pub fn fetched_bytes(&self) -> usize {
        let pools = self.list.pools.iter().filter(|pool| pool.shadow != 0);
        let bytes = pools.map(|pool| pool.count.min(QUERIES_A_FETCH) * pool.fetched_stride() * 8);
        bytes.max().unwrap_or(0) as usize
    }

    /// The memory that [`Self::write_tables`] needs.
    pub fn table_bytes(&self) -> usize {
        tables::bytes(&self.list, &self.survey, &self.plan)
    }

    /// Writes the tables to `memory`, which it never reads.
    pub fn write_tables(&mut self, addresses: Addresses, memory: &mut [u8]) {
        self.addresses = addresses;
        let Self { list, survey, plan, options, tables: out, .. } = self;
        let (chunking, memory) = (&options.chunking, Memory::new(memory, addresses.tables));
        Writer { list, survey, plan, chunking, addresses: &addresses, memory, out }.write();
    }

    /// Records everything. The sink's last segment ends the buffer.
    pub fn emit<S: Sink>(&self, sink: &mut S, scratch: &mut Scratch) -> Result<(), S::Error> {
        let planned = Planned { list: &self.list, survey: &self.survey, plan: &self.plan };
        let rules = AccessRules::new(&self.plan, &self.options, self.addresses.totals != 0);
        let Scratch { state, checkpoint, pending } = scratch;
        let mut emitter = Emitter::new(planned, &self.tables, rules, state, checkpoint, sink);
        let play = |steps: &[Step]| emitter.play(steps);
        Walk::new(planned, &self.options, &self.addresses, pending, play).finish()
    }
}
