//! One of the device's queues, and whether a call on it must wait for deferred jobs.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ash::prelude::VkResult;
use ash::vk;
use parking_lot::Mutex;

use super::driver::DriverQueue;
use super::schedule::{Job, SIGNAL_POLL, Schedule};
use super::timelines::Timelines;
use super::uses::{JobUses, SemaphoreValue};
use crate::record::Resources;

pub struct Queue {
    /// Its index among the device's queues.
    pub index: usize,
    /// Held through each of the application's calls on it, which may come from several threads at
    /// once (`VK_KHR_internally_synchronized_queues`).
    pub turn: Mutex<()>,
    pub readbacks: Mutex<Readbacks>,
    pub driver: Box<dyn DriverQueue>,
    pub schedule: Arc<Schedule>,
    pub timelines: Arc<Timelines>,
}

/// What a queue keeps from one readback to the next.
#[derive(Default)]
pub struct Readbacks {
    /// The last value that a submission signals on the queue's own timeline.
    pub signalled: u64,
    /// The value that the last readback signals.
    pub awaited: u64,
    /// How many more readbacks get a signal at the end of the pass before them.
    pub to_announce: u32,
    /// How long the last readback took to come.
    pub last_wait: Duration,
    pub retired: VecDeque<Retired>,
}

/// What the rounds after an overflow were recorded with.
pub struct Retired {
    pub resources: Resources,
    /// They are free once the queue's timeline has reached this.
    pub until: u64,
}

impl Queue {
    pub fn new(
        index: usize,
        driver: impl DriverQueue + 'static,
        schedule: &Arc<Schedule>,
        timelines: &Arc<Timelines>,
    ) -> Arc<Self> {
        Arc::new(Self {
            index,
            turn: Mutex::default(),
            readbacks: Mutex::default(),
            driver: Box::new(driver),
            schedule: schedule.clone(),
            timelines: timelines.clone(),
        })
    }

    /// The wait is for a timeline value that has been neither submitted nor reached.
    pub unsafe fn is_early(&self, wait: SemaphoreValue) -> bool {
        self.timelines.is_early(wait, |semaphore| unsafe { self.driver.counter(semaphore) })
    }

    /// The timeline waits that only a deferred job has promised to satisfy so far. To the application
    /// their signals are submitted, so it may go on to wait for a binary semaphore that depends on
    /// them. The driver allows that only once it has those signals itself (03238).
    unsafe fn promised_waits(&self, uses: &JobUses) -> Vec<SemaphoreValue> {
        let is_promised =
            |&wait: &SemaphoreValue| self.schedule.promises(wait) && unsafe { self.is_early(wait) };
        uses.waits.iter().copied().filter(is_promised).collect()
    }

    /// A call with these uses may not go to the driver yet.
    pub unsafe fn holds_back(&self, uses: &JobUses) -> bool {
        self.schedule.holds_back(self.index, uses)
            || !unsafe { self.promised_waits(uses) }.is_empty()
    }

    /// A job for this queue's worker. Its semaphores must exist until it is done.
    pub unsafe fn job(
        self: &Arc<Self>,
        uses: JobUses,
        action: impl FnOnce(&Self) -> VkResult<()> + Send + 'static,
    ) -> Job {
        let (queue, promised) = (self.clone(), unsafe { self.promised_waits(&uses) });
        Job::new(uses, move || {
            for wait in promised {
                // A job that fails still tries its signals, so only an abandoned device ends this early.
                let _ = queue.schedule.wait_in_slices(u64::MAX, |_| {
                    if !unsafe { queue.is_early(wait) } {
                        return Ok(());
                    }
                    queue.schedule.await_a_job(SIGNAL_POLL);
                    Err(vk::Result::TIMEOUT)
                });
            }
            action(&queue)
        })
    }

    /// Waits until these waits' signals have been submitted or reached. Work with a readback would
    /// hold the worker up for as long anyway, and the layers below then never see the layer wait on
    /// the host for work whose signal nobody has submitted.
    pub unsafe fn await_signals(&self, waits: &[SemaphoreValue]) -> VkResult<()> {
        for &wait in waits {
            self.schedule.wait_in_slices(u64::MAX, |_| match unsafe { self.is_early(wait) } {
                true => unsafe { self.driver.wait(wait, SIGNAL_POLL) },
                false => Ok(()),
            })?;
        }
        self.schedule.await_causes();
        Ok(())
    }
}
