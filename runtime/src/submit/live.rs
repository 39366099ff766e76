//! After an overflow, the worker runs the emitter itself, and submits each segment as it is cut.

use ash::prelude::VkResult;
use ash::vk;

use meshemu_frame::abi::Status;
use meshemu_frame::{Counts, Cut};

use super::feed::Feed;
use crate::record::{Prepared, Resources, Scratch, Segment, Segments, emit};

/// Resources are swapped after this many segments, so that any number of rounds takes flat memory.
const SEGMENTS_A_POOL: usize = 32;

struct Live<'a, 'b> {
    feed: &'a mut Feed<'b>,
    prepared: &'a Prepared,
    resources: Resources,
    /// `None` until the emitter has caught up with what the recording already submitted.
    target: Option<vk::CommandBuffer>,
    /// The reads still to pass before that, and the status of the one after them.
    fitted: usize,
    overflow: Status,
}

/// Runs the rest of a command buffer, whose readback number `fitted` gave `overflow`.
pub unsafe fn take_over(
    feed: &mut Feed,
    prepared: &Prepared,
    fitted: usize,
    overflow: Status,
) -> VkResult<()> {
    let context = &feed.queue.context;
    let mut live = Live {
        resources: unsafe { feed.fresh_resources() }?,
        feed,
        prepared,
        target: None,
        fitted,
        overflow,
    };
    let result = unsafe { emit(context, prepared, &mut live, &mut Scratch::default()) };
    live.feed.retire(live.resources);
    result
}

impl Segments for Live<'_, '_> {
    fn target(&self) -> Option<vk::CommandBuffer> {
        self.target
    }

    unsafe fn cut(&mut self, cut: Cut, counts: Counts) -> VkResult<Status> {
        let (queue, is_read) = (self.feed.queue, matches!(cut, Cut::Read(_)));
        let gpu = &queue.context.gpu;
        let mut status = Status::default();
        match self.target {
            None if !is_read => return Ok(status),
            None if self.fitted > 0 => {
                self.fitted -= 1;
                return Ok(status);
            }
            None => status = self.overflow,
            Some(buffer) => {
                unsafe { gpu.end_command_buffer(buffer) }?;
                unsafe { self.feed.add(&Segment { buffer, cut, counts }) }?;
                match cut {
                    Cut::End => return Ok(status),
                    Cut::Read(_) => {
                        status = unsafe { self.feed.read(self.prepared.arena.as_deref()) }?
                    }
                    Cut::Long | Cut::Signal => {}
                }
            }
        }
        if is_read && self.resources.begun() >= SEGMENTS_A_POOL {
            let full =
                std::mem::replace(&mut self.resources, unsafe { self.feed.fresh_resources() }?);
            self.feed.retire(full);
        }
        self.target = Some(unsafe { self.resources.begin(gpu, queue.arena().family, false) }?);
        Ok(status)
    }

    fn resources(&mut self) -> &mut Resources {
        &mut self.resources
    }
}
