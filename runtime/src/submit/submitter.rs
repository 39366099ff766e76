//! Collects a queue's segments into [`DriverSubmit`]s, gives those to the driver, and waits for readbacks.

use std::time::{Duration, Instant};

use ash::prelude::VkResult;
use ash::vk;
use meshemu_planner::SegmentEnd;
use parking_lot::MutexGuard;

use super::chains::SubmitPosition;
use super::queue::{Queue, Readbacks, Retired};
use super::submission::{DriverSubmit, SemaphoreOperation, Sender};
use super::uses::SemaphoreValue;
use crate::record::{Resources, Segment};

/// How long a wait polls before it sleeps, given how long the last one took.
///
/// Waking up takes longer than a small pass hides, and the GPU is idle meanwhile. That adds up only
/// where readbacks follow each other closely, so only there is a core spent on long polls.
fn poll_time(last_wait: Duration) -> Duration {
    const SHORT: Duration = Duration::from_micros(150);
    const LONG: Duration = Duration::from_millis(1);
    if last_wait < LONG { LONG } else { SHORT }
}

/// After a wait that has slept, this many readbacks are announced.
///
/// Where little work follows a readback, as in an occlusion culler's second pass, the GPU would stand idle
/// while the worker wakes up. So the pass before it signals too: the worker sleeps only until then, and
/// polls for the readback itself. Signals take the GPU time, so readbacks that nobody sleeps for get none.
const ANNOUNCED_READBACKS: u32 = 16;

/// The submits of one call, on their way to the driver.
pub struct Submitter<'a> {
    queue: &'a Queue,
    readbacks: MutexGuard<'a, Readbacks>,
    send: Sender,
    closed: Vec<DriverSubmit>,
    open: DriverSubmit,
    /// The driver has had a submission's first part, and with it the waits.
    pub has_started: bool,
    has_waited: bool,
}

impl<'a> Submitter<'a> {
    pub fn new(queue: &'a Queue, send: Sender) -> Self {
        Self {
            queue,
            readbacks: queue.readbacks.lock(),
            send,
            closed: Vec::new(),
            open: DriverSubmit::default(),
            has_started: false,
            has_waited: false,
        }
    }

    /// Opens a submission's first part.
    pub fn begin(&mut self, whole: &DriverSubmit) {
        let place = SubmitPosition { first: true, last: false };
        self.open = DriverSubmit { waits: whole.waits.clone(), place, ..whole.empty_part() };
    }

    /// Opens a later part of a submission that another submitter has started.
    pub fn resume(&mut self, whole: &DriverSubmit) {
        (self.open, self.has_started) = (whole.empty_part(), true);
    }

    /// Closes a submission's last part.
    pub fn end(&mut self, whole: &DriverSubmit) {
        (self.open.signals, self.open.place.last) = (whole.signals.clone(), true);
        self.close();
    }

    /// Gives the driver no more of a submission than keeps others from waiting for it for ever.
    pub unsafe fn abort(&mut self, whole: &DriverSubmit, fence: vk::Fence) -> VkResult<()> {
        let waits = if self.has_started { Vec::new() } else { whole.waits.clone() };
        let signals = whole.signals.clone();
        self.closed = vec![DriverSubmit { waits, signals, ..Default::default() }];
        unsafe { self.flush(fence) }
    }

    fn close(&mut self) {
        let next = self.open.empty_part();
        self.closed.push(std::mem::replace(&mut self.open, next));
    }

    pub unsafe fn flush(&mut self, fence: vk::Fence) -> VkResult<()> {
        let _in_driver = self.queue.schedule.enter_driver();
        unsafe { self.queue.driver.submit(self.send, &self.closed, fence) }?;
        for submit in self.closed.drain(..) {
            self.queue.timelines.note_submitted(&submit.signals);
            self.has_started |= submit.place.first;
        }
        Ok(())
    }

    /// Closes the open part, with the next signal of the queue's own timeline.
    fn signal(&mut self) -> VkResult<()> {
        let semaphore = self.queue.driver.readback_timeline()?;
        self.readbacks.signalled += 1;
        self.open.signals.push(SemaphoreOperation {
            semaphore,
            value: self.readbacks.signalled,
            stage_mask: vk::PipelineStageFlags2::ALL_COMMANDS,
        });
        self.close();
        Ok(())
    }

    /// A [`Self::signal`] for [`Self::await_signal`] to wait for.
    fn signal_readback(&mut self) -> VkResult<()> {
        self.signal()?;
        self.readbacks.awaited = self.readbacks.signalled;
        Ok(())
    }

    /// Adds one of the application's buffers as it is.
    pub fn add_buffer(&mut self, buffer: vk::CommandBuffer) {
        self.open.buffers.push(buffer);
    }

    pub unsafe fn add(&mut self, segment: &Segment) -> VkResult<()> {
        self.queue.driver.count(segment.counts);
        self.add_buffer(segment.buffer);
        match segment.end {
            SegmentEnd::End => Ok(()),
            SegmentEnd::Signal => self.signal_readback(),
            SegmentEnd::Read(_) if self.readbacks.to_announce != 0 => {
                self.readbacks.to_announce -= 1;
                self.signal()?;
                unsafe { self.flush(vk::Fence::null()) }
            }
            SegmentEnd::Long | SegmentEnd::Read(_) => {
                self.close();
                unsafe { self.flush(vk::Fence::null()) }
            }
        }
    }

    /// Waits until the GPU has finished all that the queue has been given.
    pub unsafe fn drain(&mut self) -> VkResult<()> {
        self.signal_readback()?;
        unsafe { self.flush(vk::Fence::null()) }?;
        unsafe { self.await_signal() }
    }

    /// Polls until the queue's own timeline has reached `value`, or else sleeps.
    unsafe fn await_value(&mut self, value: u64) -> VkResult<()> {
        let Queue { driver, schedule, .. } = self.queue;
        let signal = SemaphoreValue { semaphore: driver.readback_timeline()?, value };
        if !driver.is_cpu() {
            let (start, poll) = (Instant::now(), poll_time(self.readbacks.last_wait));
            while start.elapsed() < poll {
                if unsafe { driver.counter(signal.semaphore) }? >= value {
                    return Ok(());
                }
                std::hint::spin_loop();
            }
            self.readbacks.to_announce = ANNOUNCED_READBACKS;
        }
        schedule.wait_in_slices(u64::MAX, |slice| unsafe { driver.wait(signal, slice) })
    }

    /// Waits for the last readback's signal, which must have been flushed.
    pub unsafe fn await_signal(&mut self) -> VkResult<()> {
        let (start, awaited) = (Instant::now(), self.readbacks.awaited);
        if !self.queue.driver.is_cpu() {
            // The value before it is its announcement, or else one that has been reached.
            unsafe { self.await_value(awaited - 1) }?;
        }
        unsafe { self.await_value(awaited) }?;
        self.readbacks.last_wait = start.elapsed();
        // A submission's waits all go with its first part, so its later readbacks have no new causes.
        if !std::mem::replace(&mut self.has_waited, self.has_started) {
            self.queue.schedule.await_causes();
        }
        Ok(())
    }

    /// Keeps resources whose segments have all been added, until a later signal shows that they are done.
    pub fn retire(&mut self, resources: Resources) {
        let until = self.readbacks.signalled + 1;
        self.readbacks.retired.push_back(Retired { resources, until });
    }

    /// Call after [`Self::await_signal`], which shows how far the GPU has come.
    pub unsafe fn fresh_resources(&mut self) -> VkResult<Resources> {
        let Readbacks { retired, awaited, .. } = &mut *self.readbacks;
        let done = retired.iter().take_while(|retired| retired.until <= *awaited).count();
        let newest = retired.drain(..done).next_back();
        let mut resources = newest.map(|retired| retired.resources).unwrap_or_default();
        unsafe { resources.clear() }?;
        Ok(resources)
    }
}
