//! Groups draws into runs, calls and batches, so that each batch fits the arena.

use std::ops::Range;

use meshemu_rewrite::abi::Span;

use super::layout::{CALL_BYTES, PIECE_BYTES, RUN_BYTES, table_limit, usable};

const SPAN_BYTES: u64 = size_of::<Span>() as u64;

/// The arena bytes that a program's workgroups take, at worst.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub slot_bytes: u32,
    /// A mesh group's slot, entry and indices.
    pub group_bytes: u32,
    pub task: Option<TaskCost>,
}

#[derive(Clone, Copy, Debug)]
pub struct TaskCost {
    pub payload_bytes: u32,
    pub emit_bound: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Work {
    Groups(u32),
    /// Up to this many draws, whose arguments only the GPU knows.
    Draws(u32),
}

/// A draw, as far as planning goes.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// The position of its command.
    pub at: usize,
    /// The survey's note of what was active.
    pub context: usize,
    pub cost: Cost,
    pub work: Work,
    pub predicated: bool,
    /// It may share a dispatch with the draw before it.
    pub joins_run: bool,
    /// It may also share an indexed draw.
    pub joins_call: bool,
}

/// A draw, or the part of its groups or indirect draws that fits a batch.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub at: usize,
    pub context: usize,
    pub skip: u32,
    pub take: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub pieces: Range<usize>,
    pub runs: Range<usize>,
    pub calls: Range<usize>,
    pub has_tasks: bool,
    /// `alloc` has to run; otherwise the host knows where everything goes.
    pub on_device: bool,
    /// Only the GPU knows whether everything fits.
    pub readback: bool,
    /// The most draws that its commands can make.
    pub spans: u64,
    /// The bytes of its tables, and of the items and mesh groups that have a bound.
    pub table_bytes: u64,
    pub item_bytes: u64,
    pub group_bytes: u64,
}

#[derive(Default)]
pub struct Plan {
    pub batches: Vec<Batch>,
    pub pieces: Vec<Piece>,
    /// Ranges of `pieces`.
    pub runs: Vec<Range<usize>>,
    pub calls: Vec<Range<usize>>,
    pub(super) capacity: u64,
    /// The last batch takes more draws.
    open: bool,
}

impl Plan {
    /// Starts again, for an arena of at most `capacity`, which is at least `least_arena` of any draw.
    pub fn restart(&mut self, capacity: u64) {
        self.batches.clear();
        self.pieces.clear();
        self.runs.clear();
        self.calls.clear();
        (self.capacity, self.open) = (capacity, false);
    }

    /// Later draws may not run before what has been drawn so far.
    pub fn close(&mut self) {
        self.open = false;
    }

    /// The position of a call's first command, where its indexed draw goes.
    pub fn position(&self, call: usize) -> usize {
        self.pieces[self.calls[call].start].at
    }

    pub fn add(&mut self, request: &Request) {
        let (Work::Groups(total) | Work::Draws(total)) = request.work;
        let mut skip = 0;
        while skip < total {
            let fresh = !self.open;
            if fresh {
                let [pieces, runs, calls] =
                    [self.pieces.len(), self.runs.len(), self.calls.len()].map(|n| n..n);
                self.batches.push(Batch { pieces, runs, calls, ..Default::default() });
            }
            let taken = self.admit(request, skip, total - skip, fresh);
            assert!(taken != 0 || !fresh, "an empty batch has room for a group");
            skip += taken;
            self.open = skip == total;
        }
    }

    /// Puts as much of a draw in the last batch as fits, and says how much that is.
    fn admit(&mut self, request: &Request, skip: u32, left: u32, fresh: bool) -> u32 {
        let Self { batches, pieces, runs, calls, capacity, .. } = self;
        let Some(batch) = batches.last_mut() else { return 0 };
        let new_run = fresh || !request.joins_run;
        let new_call = new_run || !request.joins_call;
        let tables = batch.table_bytes
            + PIECE_BYTES
            + u64::from(new_run) * RUN_BYTES
            + u64::from(new_call) * CALL_BYTES;
        // A span takes its own bytes, and is counted again as an item.
        let span_room = table_limit(*capacity).saturating_sub(tables) / (2 * SPAN_BYTES);

        // The bytes of item and mesh groups for each group of a direct draw, if they have a bound that fits.
        let group = u64::from(request.cost.group_bytes);
        let bound = match (request.work, request.cost.task) {
            (Work::Draws(_), _) => None,
            (Work::Groups(_), None) => Some((0, group)),
            (Work::Groups(_), Some(task)) => task.emit_bound.map(|emits| {
                (u64::from(task.payload_bytes) + SPAN_BYTES, u64::from(emits) * group)
            }),
        };
        let alone = usable(*capacity) - PIECE_BYTES - RUN_BYTES - CALL_BYTES - 2 * SPAN_BYTES;
        let bound = bound.filter(|(item, groups)| item + groups <= alone);

        let room = match (request.work, bound) {
            (Work::Draws(_), _) => span_room,
            _ if span_room == 0 => 0,
            (_, Some((item, groups))) if !batch.readback => {
                usable(*capacity)
                    .saturating_sub(tables + 2 * SPAN_BYTES + batch.item_bytes + batch.group_bytes)
                    / (item + groups)
            }
            _ => u64::MAX,
        };
        let take = room.min(left.into());
        if take == 0 {
            return 0;
        }

        let spans = if matches!(request.work, Work::Draws(_)) { take } else { 1 };
        let (item, groups) = bound.unwrap_or_default();
        batch.spans += spans;
        batch.table_bytes = tables + spans * 2 * SPAN_BYTES;
        batch.item_bytes += take * item;
        batch.group_bytes += take * groups;
        batch.has_tasks |= request.cost.task.is_some();
        batch.readback |= bound.is_none();
        batch.on_device |= batch.has_tasks || batch.readback || request.predicated;

        pieces.push(Piece { at: request.at, context: request.context, skip, take: take as u32 });
        for (groups, new) in [(&mut *runs, new_run), (&mut *calls, new_call)] {
            match groups.last_mut() {
                Some(last) if !new => last.end = pieces.len(),
                _ => groups.push(pieces.len() - 1..pieces.len()),
            }
        }
        (batch.pieces.end, batch.runs.end, batch.calls.end) =
            (pieces.len(), runs.len(), calls.len());
        take as u32
    }
}
