//! Submission. `vkQueueSubmit` never waits for the GPU: work with a readback goes to the queue's
//! worker, and so does whatever has to come after it.

mod executor;
mod live;
mod present;
mod schedule;
mod submission;
mod waits;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ash::prelude::VkResult;
use ash::vk;
use bumpalo::Bump;
use parking_lot::Mutex;

use crate::Device;
use crate::api::copy::{self, Detach};
use crate::api::{array, find};
use crate::gpu::Gpu;
use crate::memory::QueueArena;
use executor::{Executor, Stretch};
use schedule::{Job, Names, Schedule};
use submission::{Info, Submission};

pub struct Queue {
    handle: vk::Queue,
    pub family: u32,
    pub arena: QueueArena,
    executor: Mutex<Executor>,
}

pub struct Queues {
    all: Vec<Queue>,
    /// For each family, the queue that last took mesh work.
    recent: Vec<AtomicUsize>,
    schedule: Schedule,
    presents: present::Presents,
}

impl Queues {
    pub unsafe fn new(gpu: &Arc<Gpu>) -> VkResult<Self> {
        let mut all = Vec::new();
        for &(family, index, flags) in &gpu.enabled.queues {
            let info = vk::DeviceQueueInfo2::default()
                .queue_family_index(family)
                .queue_index(index)
                .flags(flags);
            let handle = if flags.is_empty() {
                gpu.get_device_queue(family, index)
            } else {
                gpu.get_device_queue2(&info)
            };
            gpu.make_dispatchable(handle)?;
            all.push(Queue {
                handle,
                family,
                arena: QueueArena::new(gpu),
                executor: Mutex::default(),
            });
        }
        let first_of = |family| {
            all.iter()
                .position(|queue| queue.family as usize == family)
                .unwrap_or(usize::MAX)
                .into()
        };
        let recent = (0..gpu.support.families.len()).map(first_of).collect();
        Ok(Self { schedule: Schedule::new(all.len()), recent, all, presents: Default::default() })
    }

    pub fn get(&self, index: usize) -> &Queue {
        &self.all[index]
    }

    /// `None` if the device has no queue of the family.
    pub fn likely(&self, family: u32) -> Option<usize> {
        Some(self.recent.get(family as usize)?.load(Relaxed))
            .filter(|&index| index < self.all.len())
    }

    fn index(&self, handle: vk::Queue) -> VkResult<usize> {
        self.all.iter().position(|queue| queue.handle == handle).ok_or(vk::Result::ERROR_UNKNOWN)
    }

    pub fn stop(&self) {
        self.schedule.stop();
    }
}

impl Device {
    pub unsafe fn queue_submit(
        &self,
        queue: vk::Queue,
        count: u32,
        infos: *const vk::SubmitInfo<'static>,
        fence: vk::Fence,
    ) -> VkResult<()> {
        self.submit(queue, array(infos, count), fence)
    }

    pub unsafe fn queue_submit2(
        &self,
        queue: vk::Queue,
        count: u32,
        infos: *const vk::SubmitInfo2<'static>,
        fence: vk::Fence,
    ) -> VkResult<()> {
        self.submit(queue, array(infos, count), fence)
    }

    unsafe fn submit<I: Info>(
        &self,
        handle: vk::Queue,
        infos: &[I],
        fence: vk::Fence,
    ) -> VkResult<()> {
        let (queues, index) = (&self.queues, self.queues.index(handle)?);
        queues.schedule.health()?;
        if queues.schedule.is_idle() && infos.iter().all(|info| info.is_plain(self)) {
            return I::submit(&self.gpu, handle, infos, fence);
        }
        let mut submissions: Vec<_> = infos
            .iter()
            .map(|info| Submission::read(self, index, info))
            .collect::<VkResult<_>>()?;
        if submissions.iter().any(Submission::has_recording) {
            queues.recent[queues.get(index).family as usize].store(index, Relaxed);
        }
        let is_held =
            |submission: &Submission| queues.schedule.holds_back(index, &submission.names(self));
        let run = |submissions, stretch| {
            queues.get(index).executor.lock().run(self, index, submissions, stretch, fence)
        };
        if !submissions.iter().any(|submission| submission.has_readback() || is_held(submission))
            && !queues.schedule.holds_back(index, &Names::default())
        {
            return run(&submissions, Stretch::All);
        }
        let sends_head =
            submissions.first().is_some_and(|first| first.has_readback() && !is_held(first));
        if sends_head {
            run(&submissions[..1], Stretch::Head)?;
        }

        // Each batch is a job of its own: another queue may wait for one, and be waited for by the next.
        let mut stretch = if sends_head { Stretch::Tail } else { Stretch::All };
        let mut job = |submission: Option<Submission>, fence| {
            let names = submission
                .as_ref()
                .map(|submission| submission.names(self))
                .unwrap_or_default()
                .with(fence);
            let stretch = std::mem::replace(&mut stretch, Stretch::All);
            Job::new(names, move |device| {
                let mut executor = device.queues.get(index).executor.lock();
                executor.run_deferred(device, index, submission.as_slice(), stretch, fence)
            })
        };
        let last = submissions.pop();
        let mut jobs: Vec<_> = submissions
            .into_iter()
            .map(|submission| job(Some(submission), vk::Fence::null()))
            .collect();
        jobs.push(job(last, fence));
        let deferred = queues.schedule.defer(self, index, jobs);
        deferred.map_err(|error| if sends_head { queues.schedule.lose(error) } else { error })
    }

    /// Makes a call on a queue now if nothing holds it back, or else on the worker, with copies.
    unsafe fn in_order<T: Detach + 'static>(
        &self,
        handle: vk::Queue,
        infos: &[T],
        names: Names,
        call: impl Fn(&Device, &[T]) -> VkResult<()> + 'static,
    ) -> VkResult<()> {
        let index = self.queues.index(handle)?;
        if !self.queues.schedule.holds_back(index, &names) {
            return call(self, infos);
        }
        self.defer_call(index, infos, names, move |device, infos| {
            let _in_driver = device.queues.schedule.enter_driver();
            call(device, infos)
        })
    }

    unsafe fn defer_call<T: Detach + 'static>(
        &self,
        queue: usize,
        infos: &[T],
        names: Names,
        call: impl Fn(&Device, &[T]) -> VkResult<()> + 'static,
    ) -> VkResult<()> {
        let bump = Bump::new();
        let copies = array(copy::deep(&bump, infos.as_ptr(), infos.len()), infos.len() as u32);
        let job = Job::new(names, move |device| {
            let _copies_live_here = &bump;
            call(device, copies)
        });
        self.queues.schedule.defer(self, queue, vec![job])
    }

    pub unsafe fn queue_bind_sparse(
        &self,
        queue: vk::Queue,
        count: u32,
        infos: *const vk::BindSparseInfo<'static>,
        fence: vk::Fence,
    ) -> VkResult<()> {
        let mut names = Names::default().with(fence);
        for info in array(infos, count) {
            let values =
                find::<vk::TimelineSemaphoreSubmitInfo>(info.p_next).copied().unwrap_or_default();
            let [waits, signals] = submission::semaphores(
                array(info.p_wait_semaphores, info.wait_semaphore_count),
                array(info.p_signal_semaphores, info.signal_semaphore_count),
                &values,
            );
            names.add_semaphores(self, &waits, &signals);
        }
        self.in_order(queue, array(infos, count), names, move |device, infos| {
            device.gpu.queue_bind_sparse(queue, infos, fence)
        })
    }

    unsafe fn label(
        &self,
        queue: vk::Queue,
        label: &[vk::DebugUtilsLabelEXT<'static>],
        call: impl Fn(&Device, *const vk::DebugUtilsLabelEXT<'static>) + 'static,
    ) {
        // A label that cannot be queued is not missed.
        let _ = self.in_order(queue, label, Names::default(), move |device, label| {
            call(device, label.as_ptr());
            Ok(())
        });
    }

    pub unsafe fn queue_begin_debug_utils_label_ext(
        &self,
        queue: vk::Queue,
        label: *const vk::DebugUtilsLabelEXT<'static>,
    ) {
        self.label(queue, &[*label], move |device, label| {
            device.next().queue_begin_debug_utils_label_ext(queue, label)
        });
    }

    pub unsafe fn queue_insert_debug_utils_label_ext(
        &self,
        queue: vk::Queue,
        label: *const vk::DebugUtilsLabelEXT<'static>,
    ) {
        self.label(queue, &[*label], move |device, label| {
            device.next().queue_insert_debug_utils_label_ext(queue, label)
        });
    }

    pub unsafe fn queue_end_debug_utils_label_ext(&self, queue: vk::Queue) {
        self.label(queue, &[], move |device, _| {
            device.next().queue_end_debug_utils_label_ext(queue)
        });
    }
}
