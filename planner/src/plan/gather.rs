//! Fills batches with draws, in order, for as long as their work may move there and fits.
//!
//! A pass joins the open batch if its draws may move there, since passes that share a batch share its
//! barriers. Otherwise it opens a batch just ahead of its begin. A batch that opens in the middle of a
//! pass splits that pass. With room for 1,000 groups:
//!
//! ```text
//! pass 1: draw 300          batch 0, ahead of pass 1: 300
//! pass 2: draw 200          batch 0 too: 200
//! pass 3: draw 1,400        batch 1, ahead of pass 3: 1,000
//!                           batch 2, which splits pass 3: 400
//! ```
//!
//! Only direct draws with no task shader are divided like that. Any other draw goes in whole, and takes
//! more rounds if the GPU finds that it does not fit.

use meshemu_rewrite::abi::DATA_ALIGN;

use super::batch::{Batch, MultiDraw, Piece, Plan};
use super::layout::*;
use super::{chunks, interruptions, runs};
use crate::abi::{Extra, HAS_COUNTS, HAS_LISTS, HAS_STREAMS, HAS_TASKS};
use crate::ids::{BatchId, IdRange, PassId, Position, SiteId};
use crate::list::{Arguments, List};
use crate::properties::{Chunking, Options};
use crate::survey::{PassSite, Survey};

/// Passes share a batch up to this size. Past it, a batch's barriers cost next to nothing beside
/// its work, and sharing would only take a larger arena.
const SHARED_BYTES: u64 = 32 << 20;

/// `alloc` goes through all of a batch's pieces in each round. With no bound on them, a pass that takes
/// many rounds would cost the square of its draws.
const MOST_PIECES: usize = 1 << 15;

/// Plans for an arena of at most `capacity`, which is at least the `least_arena` of every program.
pub fn gather(plan: &mut Plan, list: &List, survey: &Survey, options: &Options, capacity: u64) {
    plan.clear();
    plan.capacity = capacity;
    let chunking = &options.chunking;
    let mut gatherer = Gatherer { plan, list, survey, chunking, is_open: false };
    for (pass, pass_site) in survey.passes.iter_enumerated() {
        gatherer.add_pass(pass, pass_site, options.join_passes);
    }
    for batch in plan.batches.indices() {
        let Plan { batches, multi_draws, .. } = plan;
        let own = &mut multi_draws[batches[batch].multi_draws.clone()].raw;
        chunks::divide(&mut batches[batch], own, chunking, usable(capacity));
        runs::form_runs(plan, batch, list, survey);
        plan_first_round(plan, batch, list, survey);
    }
    interruptions::find(plan, list, survey);
}

/// What a draw command asks of a batch.
struct Demand {
    /// Its groups, or for an indirect command, the most draws.
    count: u32,
    /// The mesh groups that each of those becomes at most, if that is known.
    emits: Option<u32>,
    /// What each takes of the arena for certain. That is nothing where the GPU decides: such a draw
    /// always goes in whole, and gets a readback if the worst case does not fit.
    bytes: u64,
    /// The multi-draw that it would start.
    multi_draw: MultiDraw,
}

impl Demand {
    /// What it adds to the tables, with a multi-draw and a run of its own or without.
    fn table_bytes(&self, new_multi_draw: bool, new_run: bool) -> u64 {
        let multi_draw = MULTI_DRAW_BYTES + u64::from(LEAST_DRAWS * self.multi_draw.draw_stride);
        PIECE_BYTES + u64::from(new_multi_draw) * multi_draw + u64::from(new_run) * RUN_BYTES
    }
}

struct Gatherer<'a> {
    plan: &'a mut Plan,
    list: &'a List,
    survey: &'a Survey,
    chunking: &'a Chunking,
    /// The last batch takes more draws.
    is_open: bool,
}

impl Gatherer<'_> {
    #[inline]
    fn demand(&self, id: SiteId) -> Demand {
        let (list, site) = (self.list, &self.survey.sites[id]);
        let (program, sequences) = (list.program(site.draw), list.sequences(site.draw));
        let may_cull = runs::primitive_state(list, self.survey, id).cull != 0;
        let stream_bytes = sequences.map_or(0, |sequences| sequences.stream_words() * 4);
        let multi_draw = MultiDraw {
            at: site.at,
            mesh_groups: Some(0),
            group_bytes: program.group_bytes(may_cull),
            task_bytes: program.task_bytes(),
            usual_groups: self.chunking.usual(program),
            most_groups: self.chunking.most(program),
            chunks: sequences.map_or(0, |sequences| sequences.stream_room),
            draw_stride: stream_bytes.next_multiple_of(DATA_ALIGN) + DRAW_BYTES,
            ..Default::default()
        };
        let each = u64::from(multi_draw.group_bytes)
            + CHUNK_BYTES.div_ceil(multi_draw.usual_groups.into());
        let (count, emits, bytes) = match (list.draws[site.draw].arguments, program.task) {
            (Arguments::Direct(grid), None) => (grid.iter().product(), Some(1), each),
            (Arguments::Direct(grid), Some(task)) => (grid.iter().product(), task.emit_bound, 0),
            (Arguments::Indirect { max_draws, .. }, _) => (max_draws, None, 0),
        };
        Demand { count, emits, bytes, multi_draw }
    }

    fn open(&self) -> Option<&Batch> {
        self.plan.batches.last().filter(|_| self.is_open)
    }

    fn add_pass(&mut self, pass: PassId, pass_site: &PassSite, may_join: bool) {
        let sites = &self.survey.sites;
        let hoistable = |&site: &SiteId| sites[site].earliest <= pass_site.begin;
        let leading = pass_site.sites.iter().take_while(hoistable);
        // The leading draws join the open batch all or not at all: a batch of their own saves splitting the pass.
        self.is_open &= may_join && self.takes(leading);
        for site in pass_site.sites.iter() {
            let earliest = sites[site].earliest;
            self.is_open = self.open().is_some_and(|batch| earliest <= batch.position);
            let mut begin =
                (site == pass_site.sites.start && hoistable(&site)).then_some(pass_site.begin);
            let (mut skip, demand) = (0, self.demand(site));
            while skip < demand.count {
                let begin = begin.take();
                if !self.is_open {
                    self.start(pass, begin, sites[site].at);
                }
                skip += self.admit(pass, site, &demand, skip);
                self.is_open = skip == demand.count;
            }
        }
    }

    /// The open batch has room for all of these, and they may move there.
    fn takes(&self, mut sites: impl Iterator<Item = SiteId>) -> bool {
        let Some(batch) = self.open() else { return false };
        let (mut tables, mut bytes) = (batch.table_bytes, batch.known_bytes());
        let mut pieces = batch.pieces.len();
        sites.all(|site| {
            pieces += 1;
            let demand = self.demand(site);
            tables += demand.table_bytes(true, true);
            bytes += demand.table_bytes(true, true) + u64::from(demand.count) * demand.bytes;
            self.survey.sites[site].earliest <= batch.position
                && (pieces <= MOST_PIECES || !batch.needs_alloc)
                && tables <= self.plan.capacity / TABLE_SHARE
                && bytes <= usable(self.plan.capacity).min(SHARED_BYTES)
        })
    }

    fn start(&mut self, pass: PassId, begin: Option<Position>, draw: Position) {
        let plan = &mut *self.plan;
        let (piece, multi_draw) = (plan.pieces.next_idx(), plan.multi_draws.next_idx());
        plan.batches.push(Batch {
            position: begin.unwrap_or(draw),
            hoisted: begin.is_some(),
            merged_barrier: begin.and(self.survey.passes[pass].barrier),
            passes: pass..pass,
            pieces: piece..piece,
            multi_draws: multi_draw..multi_draw,
            ..Default::default()
        });
    }

    /// Puts as much of a draw in the last batch as fits, and says how much that is.
    fn admit(&mut self, pass: PassId, site: SiteId, demand: &Demand, skip: u32) -> u32 {
        let (list, survey) = (self.list, self.survey);
        let Plan { batches, pieces, multi_draws, capacity, .. } = &mut *self.plan;
        let Some(batch) = batches.last_mut() else { return 0 };
        let (draw, context) = (survey.sites[site].draw, survey.context(site));
        let last = pieces[batch.pieces.clone()].last();
        let new_multi_draw = last.is_none() || !survey.sites[site].joins_multi_draw;
        let key = |site| runs::key(list, survey, site);
        let new_run = new_multi_draw && last.is_none_or(|last| key(last.site) != key(site));
        let tables = batch.table_bytes + demand.table_bytes(new_multi_draw, new_run);
        // A multi-draw's last chunk may be part full.
        let mesh_bytes = batch.mesh_bytes + u64::from(new_multi_draw) * CHUNK_BYTES;
        let room = match demand.bytes {
            _ if tables > *capacity / TABLE_SHARE => 0,
            _ if batch.needs_alloc && batch.pieces.len() >= MOST_PIECES => 0,
            bytes @ 1.. if !batch.readback => {
                usable(*capacity).saturating_sub(tables + mesh_bytes) / bytes
            }
            _ => u64::MAX,
        };
        let take = room.min((demand.count - skip).into());
        if take == 0 {
            assert!(last.is_some(), "an empty batch has room for a group");
            return 0;
        }

        let mut is_one_draw = context.predicate.is_none() && list.sequences(draw).is_none();
        if let Arguments::Indirect { count, .. } = list.draws[draw].arguments {
            batch.more_draws += take - 1;
            is_one_draw &= take == 1 && count == 0;
        }
        batch.features |= if is_one_draw { 0 } else { HAS_COUNTS };
        if let Some(sequences) = list.sequences(draw) {
            batch.more_draws += take * u64::from(sequences.max_draws.saturating_sub(1));
            batch.extra_bytes =
                batch.extra_bytes.max(size_of::<Extra>() as u32 + sequences.record_words * 4);
            batch.features |= if sequences.max_draws != 0 { HAS_LISTS } else { 0 };
            batch.features |= if sequences.stream_room != 0 { HAS_STREAMS } else { 0 };
        }
        let program = list.program(draw);
        batch.table_bytes = tables;
        batch.mesh_bytes = mesh_bytes + take * demand.bytes;
        batch.largest_group = batch.largest_group.max(demand.multi_draw.group_bytes);
        batch.features |= program.task.map_or(0, |_| HAS_TASKS);
        batch.readback |= demand.emits.is_none();
        batch.needs_alloc |= batch.has_tasks() || batch.readback || context.predicate.is_some();
        batch.is_queried |= context.is_counted();
        batch.fragment_reads_arena |= program.fragment_reads_arena;

        if new_multi_draw {
            let (pieces, number) = (pieces.next_idx()..pieces.next_idx(), batch.pieces.len());
            multi_draws.push(MultiDraw { pieces, number, ..demand.multi_draw });
        }
        if let Some(multi_draw) = multi_draws.last_mut() {
            let groups = demand.emits.map(|emits| take * u64::from(emits));
            multi_draw.pieces.end += 1;
            multi_draw.mesh_groups =
                multi_draw.mesh_groups.zip(groups).map(|(sum, more)| sum + more);
            multi_draw.task_groups += program.task.and(demand.emits).map_or(0, |_| take);
        }
        pieces.push(Piece { site, skip, take: take as u32 });
        (batch.pieces.end, batch.multi_draws.end, batch.passes.end) =
            (pieces.next_idx(), multi_draws.next_idx(), pass + 1);
        take as u32
    }
}

/// Decides what a batch's first round waits for, and whether its pass may go out ahead of its readback.
fn plan_first_round(plan: &mut Plan, index: BatchId, list: &List, survey: &Survey) {
    let pass = plan.batches[index].passes.start;
    let is_last_in_pass = plan.batches.get(index + 1).is_none_or(|next| next.passes.start != pass);
    let batch = &mut plan.batches[index];
    let multi_draws = &plan.multi_draws[batch.multi_draws.clone()].raw;
    batch.passed_over = survey.passed_over(batch.position..multi_draws[multi_draws.len() - 1].at);
    let (properties, pass_site) = (&list.passes[pass], &survey.passes[pass]);
    // A dependency that the batch passes over may continue a chain from any stage of the
    // application's barrier. Two barriers in one command do not form a chain, so the layer's can join
    // that command only if there is no such dependency, or if it waits for all commands anyway.
    batch
        .merged_barrier
        .take_if(|_| !batch.passed_over.is_empty() && !pass_site.barrier_waits_for_all);
    // The member that waits for all commands may not be one that reaches mesh work, so the layer's
    // barrier takes the whole command's source too.
    if let Some(merged) = batch.merged_barrier.filter(|_| !batch.passed_over.is_empty()) {
        batch.passed_over |= survey.passed_over(merged..batch.position);
    }
    // After an overflow such a pass begins again, so all that follows its first draw must be repeatable.
    batch.speculative = batch.readback
        && is_last_in_pass
        && pass_site.last_action < multi_draws[0].at
        && properties.can_reopen
        && !(pass_site.reads_images && properties.leaves_sampled_layout);
}
