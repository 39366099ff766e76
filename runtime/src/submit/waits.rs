//! The calls by which the host looks at submitted work, some of which may still be deferred.

use std::ops::Range;

use ash::prelude::VkResult;
use ash::vk;

use super::Queues;
use super::schedule::{Names, deadline, time_left};
use crate::Device;
use crate::api::{array, find};
use crate::objects::Callbacks;

/// How long a wait for any of several fences stays with the submitted ones while others are deferred.
const POLL_NANOSECONDS: u64 = 200_000;

impl Queues {
    /// Says whether a deferred job has one of these queries, or with `wait`, waits until none has.
    pub fn settle_queries(
        &self,
        pool: vk::QueryPool,
        queries: Range<u32>,
        wait: bool,
    ) -> VkResult<bool> {
        let has_query = |names: &Names| {
            names
                .queries
                .iter()
                .flat_map(|list| &list.queries)
                .any(|(own, query)| *own == pool && queries.contains(query))
        };
        let deferred = if wait {
            !self.schedule.settle(None, None, has_query)
        } else {
            self.schedule.is_pending(has_query)
        };
        self.schedule.health().map(|()| deferred)
    }
}

impl Device {
    /// Waits until the driver has had every job so far that names this object.
    pub fn settle(&self, handle: impl vk::Handle + Copy) {
        self.queues.schedule.settle(None, None, |names| names.has(handle));
    }

    /// The driver's answer to a wait, or the loss of the device.
    fn conclude(&self, result: VkResult<()>) -> VkResult<()> {
        self.queues.schedule.await_driver_calls();
        self.queues.schedule.health().and(result)
    }

    pub unsafe fn queue_wait_idle(&self, queue: vk::Queue) -> VkResult<()> {
        self.queues.schedule.settle(Some(self.queues.index(queue)?), None, |_| true);
        self.conclude(self.gpu.queue_wait_idle(queue))
    }

    pub unsafe fn device_wait_idle(&self) -> VkResult<()> {
        self.queues.schedule.settle(None, None, |_| true);
        self.conclude(self.gpu.device_wait_idle())
    }

    pub unsafe fn wait_for_fences(
        &self,
        count: u32,
        first: *const vk::Fence,
        all: vk::Bool32,
        timeout: u64,
    ) -> VkResult<()> {
        let (schedule, fences) = (&self.queues.schedule, array(first, count));
        let names_one = |names: &Names| fences.iter().any(|&fence| names.has(fence));
        self.conclude(schedule.wait_in_slices(timeout, |slice| {
            let until = deadline(slice);
            while all == vk::FALSE && schedule.is_pending(names_one) {
                let submitted: Vec<_> = fences
                    .iter()
                    .copied()
                    .filter(|&fence| !schedule.is_pending(|names| names.has(fence)))
                    .collect();
                let poll = time_left(until).min(POLL_NANOSECONDS);
                let result = match submitted.is_empty() {
                    true if schedule.settle(None, deadline(poll), names_one) => break,
                    true => Err(vk::Result::TIMEOUT),
                    false => self.gpu.wait_for_fences(&submitted, false, poll),
                };
                if result != Err(vk::Result::TIMEOUT) || time_left(until) == 0 {
                    return result;
                }
            }
            if !schedule.settle(None, until, names_one) {
                return Err(vk::Result::TIMEOUT);
            }
            self.gpu.wait_for_fences(fences, all != vk::FALSE, time_left(until))
        }))
    }

    pub unsafe fn get_fence_status(&self, fence: vk::Fence) -> VkResult<()> {
        self.queues.schedule.health()?;
        if self.queues.schedule.is_pending(|names| names.has(fence)) {
            return Err(vk::Result::NOT_READY);
        }
        self.next()
            .get_fence_status(self.gpu.handle(), fence)
            .result()
            .inspect(|()| self.queues.schedule.await_driver_calls())
    }

    pub unsafe fn reset_fences(&self, count: u32, first: *const vk::Fence) -> vk::Result {
        array(first, count).iter().for_each(|&fence| self.settle(fence));
        self.next().reset_fences(self.gpu.handle(), count, first)
    }

    pub unsafe fn create_semaphore(
        &self,
        info: *const vk::SemaphoreCreateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::Semaphore,
    ) -> VkResult<()> {
        self.next().create_semaphore(self.gpu.handle(), info, callbacks, out).result()?;
        if find::<vk::SemaphoreTypeCreateInfo>((*info).p_next)
            .is_some_and(|kind| kind.semaphore_type == vk::SemaphoreType::TIMELINE)
        {
            self.objects.timelines.insert(*out, ());
        }
        Ok(())
    }

    pub unsafe fn destroy_semaphore(&self, semaphore: vk::Semaphore, callbacks: Callbacks) {
        self.settle(semaphore);
        self.objects.timelines.remove(semaphore);
        self.gpu.destroy_semaphore(semaphore, callbacks.as_ref());
    }

    pub unsafe fn wait_semaphores(
        &self,
        info: *const vk::SemaphoreWaitInfo<'static>,
        timeout: u64,
    ) -> VkResult<()> {
        self.conclude(
            self.queues
                .schedule
                .wait_in_slices(timeout, |slice| self.gpu.wait_semaphores(&*info, slice)),
        )
    }

    pub unsafe fn get_semaphore_counter_value(
        &self,
        semaphore: vk::Semaphore,
        value: *mut u64,
    ) -> VkResult<()> {
        self.conclude(
            self.next().get_semaphore_counter_value(self.gpu.handle(), semaphore, value).result(),
        )
    }
}
