//! After an overflow, the worker runs the emitter itself, and submits each segment as it is cut.

use ash::prelude::VkResult;
use ash::vk;

use super::executor::Feed;
use crate::diagnostics::Counts;
use crate::emit::{Cut, Prepared, Resources, Scratch, Segment, Segments};
use crate::kernels::tables::Status;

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
    let device = feed.device;
    let mut live =
        Live { resources: feed.fresh_resources()?, feed, prepared, target: None, fitted, overflow };
    let result = prepared.emit(device, &mut live, &mut Scratch::default());
    live.feed.retire(live.resources);
    result
}

impl Segments for Live<'_, '_> {
    fn target(&self) -> Option<vk::CommandBuffer> {
        self.target
    }

    unsafe fn cut(&mut self, cut: Cut, counts: Counts) -> VkResult<Status> {
        let device = self.feed.device;
        let mut status = Status::default();
        match self.target {
            None if cut != Cut::Read => return Ok(status),
            None if self.fitted > 0 => {
                self.fitted -= 1;
                return Ok(status);
            }
            None => status = self.overflow,
            Some(buffer) => {
                device.gpu.end_command_buffer(buffer)?;
                self.feed.add(&Segment { buffer, cut, counts })?;
                match cut {
                    Cut::End => return Ok(status),
                    Cut::Read => status = self.feed.read(self.prepared.arena())?,
                    Cut::Long | Cut::Signal => {}
                }
            }
        }
        if cut == Cut::Read && self.resources.begun() >= SEGMENTS_A_POOL {
            let full = std::mem::replace(&mut self.resources, self.feed.fresh_resources()?);
            self.feed.retire(full);
        }
        self.target = Some(self.resources.begin(
            &device.gpu,
            device.queues.get(self.feed.queue).family,
            false,
        )?);
        Ok(status)
    }

    fn resources(&mut self) -> &mut Resources {
        &mut self.resources
    }
}
