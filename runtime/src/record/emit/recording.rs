//! A command buffer's recordings: a cache of what its plan emits when every readback fits.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use meshemu_planner::abi::Status;
use meshemu_planner::{Counts, SegmentEnd};

use super::prepared::Prepared;
use super::resources::Resources;
use super::segments::{Segment, Segments};
use super::sink::{Scratch, emit};
use crate::gpu::Gpu;
use crate::record::capture::context::Context;
use crate::record::capture::list::CommandList;

/// A command buffer counts as reused once its recording has been asked for this often. One submission
/// may ask a few times.
const REUSED_AFTER: u32 = 4;
/// A buffer for simultaneous use keeps all its recordings. Past this many, culling is no reason for more.
const MOST_RECORDINGS: usize = 8;

#[derive(Default)]
pub struct Recording {
    pub segments: Vec<Segment>,
    // Dropped before what its command buffers use.
    resources: Resources,
    pub prepared: Prepared,
    queue: usize,
}

impl Recording {
    /// It is valid, and if it `follows_advice`, it culls as it should.
    fn is_current(&self, context: &Context, list: &CommandList, follows_advice: bool) -> bool {
        let arena = self.prepared.arena.as_ref();
        self.prepared.shadowed_pools() == list.shadowed_pools()
            && !arena.is_some_and(|arena| context.arenas.get(self.queue).is_stale(arena))
            && (!follows_advice || self.prepared.culls_as_advised(context))
    }

    /// One that is up to date for a queue, among those that a buffer has `kept` of a list.
    pub fn find(
        kept: &[Arc<Self>],
        context: &Context,
        list: &CommandList,
        queue: usize,
        is_reused: bool,
    ) -> Option<Arc<Self>> {
        let follows_advice = follows_advice(kept, is_reused);
        let mut for_queue = kept.iter().filter(|one| one.queue == queue);
        for_queue.find(|one| one.is_current(context, list, follows_advice)).cloned()
    }
}

/// New advice on culling is a reason for another recording, beside those that are `kept`.
fn follows_advice(kept: &[Arc<Recording>], is_reused: bool) -> bool {
    is_reused && kept.len() < MOST_RECORDINGS
}

/// Keeps segments for later.
struct SegmentStore<'a> {
    gpu: &'a Arc<Gpu>,
    family: u32,
    simultaneous: bool,
    target: vk::CommandBuffer,
    segments: &'a mut Vec<Segment>,
    resources: &'a mut Resources,
}

impl Segments for SegmentStore<'_> {
    fn target(&self) -> Option<vk::CommandBuffer> {
        Some(self.target)
    }

    unsafe fn end_segment(&mut self, end: SegmentEnd, counts: Counts) -> VkResult<Status> {
        unsafe { self.gpu.end_command_buffer(self.target) }?;
        self.segments.push(Segment { buffer: self.target, end, counts });
        if end != SegmentEnd::End {
            self.target =
                unsafe { self.resources.begin(self.gpu, self.family, self.simultaneous) }?;
        }
        Ok(Status::default())
    }

    fn resources(&mut self) -> &mut Resources {
        self.resources
    }
}

/// What becomes of the recordings that are out of date.
#[derive(Clone, Copy)]
pub enum Stale {
    Keep,
    /// The GPU must be done with any that nothing else holds.
    Drop,
}

#[derive(Default)]
pub struct Recordings {
    made: Vec<Arc<Recording>>,
    /// An emptied recording, whose memory the next can use.
    spare: Option<Arc<Recording>>,
    scratch: Scratch,
    /// How often a recording has been asked for since the buffer was reset.
    requests: u32,
}

impl Recordings {
    /// For commands that are known to be submitted again and again.
    pub fn reused() -> Self {
        Self { requests: REUSED_AFTER, ..Default::default() }
    }

    /// The buffer is not pending.
    pub unsafe fn clear(&mut self) {
        for mut shared in self.made.drain(..) {
            if let Some(recording) = Arc::get_mut(&mut shared)
                && unsafe { recording.resources.clear() }.is_ok()
            {
                recording.segments.clear();
                recording.prepared.clear();
                self.spare = Some(shared);
            }
        }
        self.requests = 0;
    }

    /// `first` is a buffer that has begun, for the first segment. The caller has pinned the arenas.
    pub unsafe fn record(
        &mut self,
        context: &Context,
        list: &Arc<CommandList>,
        queue: usize,
        first: Option<vk::CommandBuffer>,
    ) -> VkResult<Arc<Recording>> {
        let mut recording = self.spare.take().unwrap_or_default();
        let own = Arc::get_mut(&mut recording).expect("nothing else holds a spare");
        own.queue = queue;
        let Recording { prepared, segments, resources, .. } = own;
        let (gpu, arenas, simultaneous) =
            (&context.gpu, context.arenas.get(queue), list.simultaneous);
        unsafe { prepared.prepare(context, list, arenas, self.is_reused()) }?;
        let family = arenas.family;
        let target =
            first.map_or_else(|| unsafe { resources.begin(gpu, family, simultaneous) }, Ok)?;
        let mut store = SegmentStore { gpu, family, simultaneous, target, segments, resources };
        unsafe { emit(context, prepared, &mut store, &mut self.scratch) }?;

        self.made.push(recording.clone());
        Ok(recording)
    }

    /// A recording that is up to date, which is made if there is none. The caller has pinned the arenas.
    pub unsafe fn for_queue(
        &mut self,
        context: &Context,
        list: &Arc<CommandList>,
        queue: usize,
        stale: Stale,
    ) -> VkResult<Arc<Recording>> {
        self.requests = self.requests.saturating_add(1);
        let found = match stale {
            Stale::Keep => Recording::find(&self.made, context, list, queue, self.is_reused()),
            Stale::Drop => {
                let follows_advice = follows_advice(&self.made, self.is_reused());
                self.made.retain(|made| made.is_current(context, list, follows_advice));
                self.made.iter().find(|made| made.queue == queue).cloned()
            }
        };
        found.map_or_else(|| unsafe { self.record(context, list, queue, None) }, Ok)
    }

    fn is_reused(&self) -> bool {
        self.requests >= REUSED_AFTER
    }
}
