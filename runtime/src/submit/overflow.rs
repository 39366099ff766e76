//! After an overflow, the worker runs the emitter itself, and submits each segment as it ends.
//!
//! The emitter starts from the top of the buffer. Up to the readback that overflowed it is given the
//! answers that the recording assumed, and records nothing, since the driver has had all that. From
//! there on it records, and gets the GPU's real answers, which also tell how large an arena to want.

use ash::prelude::VkResult;
use ash::vk;
use meshemu_planner::abi::Status;
use meshemu_planner::{Counts, SegmentEnd, Workload};

use super::executor::Overflow;
use super::submitter::Submitter;
use crate::gpu::memory::{Arena, QueueArena};
use crate::record::{Context, Prepared, Resources, Scratch, Segment, Segments, emit};

/// Resources are swapped after this many segments, so that any number of rounds takes flat memory.
const SEGMENTS_A_POOL: usize = 32;

struct OverflowSegments<'a, 'b> {
    context: &'a Context,
    arenas: &'a QueueArena,
    prepared: &'a Prepared,
    submitter: &'a mut Submitter<'b>,
    resources: Resources,
    /// `None` until the emitter has caught up with what the recording already submitted.
    target: Option<vk::CommandBuffer>,
    /// The readback that did not fit. Its `fitted` counts down as the emitter passes the earlier ones.
    overflow: Overflow,
    /// That of the open batch.
    workload: Workload,
}

/// Runs the rest of a command buffer on this queue.
pub unsafe fn take_over(
    context: &Context,
    queue: usize,
    prepared: &Prepared,
    overflow: Overflow,
    submitter: &mut Submitter,
) -> VkResult<()> {
    let mut segments = OverflowSegments {
        context,
        arenas: context.arenas.get(queue),
        prepared,
        resources: unsafe { submitter.fresh_resources() }?,
        submitter,
        target: None,
        overflow,
        workload: Workload::default(),
    };
    let result = unsafe { emit(context, prepared, &mut segments, &mut Scratch::default()) };
    segments.submitter.retire(segments.resources);
    result
}

impl Segments for OverflowSegments<'_, '_> {
    fn target(&self) -> Option<vk::CommandBuffer> {
        self.target
    }

    unsafe fn end_segment(&mut self, end: SegmentEnd, counts: Counts) -> VkResult<Status> {
        let (gpu, is_read) = (&self.context.gpu, matches!(end, SegmentEnd::Read(_)));
        let mut status = Status::default();
        match self.target {
            None if !is_read => return Ok(status),
            None if self.overflow.fitted > 0 => {
                self.overflow.fitted -= 1;
                return Ok(status);
            }
            None => status = self.overflow.status,
            Some(buffer) => {
                unsafe { gpu.end_command_buffer(buffer) }?;
                unsafe { self.submitter.add(&Segment { buffer, end, counts }) }?;
                if end == SegmentEnd::End {
                    return Ok(status);
                }
                if is_read {
                    unsafe { self.submitter.await_signal() }?;
                    status = self.prepared.arena.as_deref().map_or(status, Arena::read_status);
                }
            }
        }
        if let SegmentEnd::Read(batch) = end {
            self.workload.add(&status);
            self.arenas.want(self.prepared.planner.wants(batch, &self.workload));
            if self.resources.begun() >= SEGMENTS_A_POOL {
                let fresh = unsafe { self.submitter.fresh_resources() }?;
                self.submitter.retire(std::mem::replace(&mut self.resources, fresh));
            }
        }
        self.target = Some(unsafe { self.resources.begin(gpu, self.arenas.family, false) }?);
        Ok(status)
    }

    fn resources(&mut self) -> &mut Resources {
        &mut self.resources
    }
}
