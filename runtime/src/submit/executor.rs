//! Gives a queue's submissions to the driver, segment by segment.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ash::prelude::VkResult;
use ash::vk;

use super::live;
use super::submission::{Batch, Info, Operation, Send, Submission};
use crate::Device;
use crate::emit::{Cut, Recording, Resources, Segment};
use crate::gpu::Owned;
use crate::kernels::tables::Status;
use crate::memory::Arena;

/// How long a read polls before it sleeps. Waking up takes longer than a small pass hides.
const POLL: Duration = Duration::from_micros(150);

/// Which of some submissions' segments to give to the driver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stretch {
    All,
    /// Those before the first read, which the application's thread sends while the worker wakes.
    Head,
    Tail,
}

/// What a queue keeps between submissions.
#[derive(Default)]
pub struct Executor {
    /// Counts the queue's readbacks.
    timeline: Option<Owned<vk::Semaphore>>,
    signalled: u64,
    /// What overflows were recorded with, each free once the timeline has reached its value.
    retired: VecDeque<(u64, Resources)>,
}

/// The batches of one call, on their way to the driver.
pub struct Feed<'a> {
    pub device: &'a Device,
    pub queue: usize,
    executor: &'a mut Executor,
    send: Send,
    closed: Vec<Batch>,
    open: Batch,
    stretch: Stretch,
    /// The driver has had the first batch.
    started: bool,
}

impl Executor {
    fn feed<'a>(
        &'a mut self,
        device: &'a Device,
        queue: usize,
        submissions: &[Submission],
        stretch: Stretch,
    ) -> Feed<'a> {
        let send = submissions
            .first()
            .map_or(<vk::SubmitInfo as Info>::send as Send, |submission| submission.send);
        Feed {
            device,
            queue,
            executor: self,
            send,
            closed: Vec::new(),
            open: Batch::default(),
            stretch,
            started: stretch == Stretch::Tail,
        }
    }

    pub unsafe fn run(
        &mut self,
        device: &Device,
        queue: usize,
        submissions: &[Submission],
        stretch: Stretch,
        fence: vk::Fence,
    ) -> VkResult<()> {
        let mut feed = self.feed(device, queue, submissions, stretch);
        // Vulkan's other errors promise that nothing has run.
        feed.run(submissions, fence)
            .map_err(|error| if feed.started { device.queues.schedule.lose(error) } else { error })
    }

    /// The application was told that this succeeded, so a failure loses the device. The signals are
    /// still tried, so that nothing waits for them for ever.
    pub unsafe fn run_deferred(
        &mut self,
        device: &Device,
        queue: usize,
        submissions: &[Submission],
        stretch: Stretch,
        fence: vk::Fence,
    ) -> VkResult<()> {
        let schedule = &device.queues.schedule;
        let mut feed = self.feed(device, queue, submissions, stretch);
        schedule.health().and_then(|()| feed.run(submissions, fence)).inspect_err(|&error| {
            let _ = schedule.lose(error);
            let rest = submissions.iter().map(|Submission { batch, .. }| Batch {
                waits: if feed.started { Vec::new() } else { batch.waits.clone() },
                signals: batch.signals.clone(),
                ..Default::default()
            });
            feed.closed = rest.collect();
            if feed.flush(fence).is_err() {
                schedule.abandon();
            }
        })
    }
}

impl Feed<'_> {
    unsafe fn run(&mut self, submissions: &[Submission], fence: vk::Fence) -> VkResult<()> {
        for Submission { batch, recordings, .. } in submissions {
            self.open =
                Batch { waits: batch.waits.clone(), flags: batch.flags, ..Default::default() };
            for (&handle, recording) in batch.buffers.iter().zip(recordings) {
                match recording {
                    Some(recording) => self.play(recording)?,
                    None => self.open.buffers.push(handle),
                }
                if self.stretch == Stretch::Head
                    && recording.as_ref().is_some_and(|r| r.has_readback())
                {
                    return Ok(());
                }
            }
            (self.open.signals, self.open.chain) = (batch.signals.clone(), batch.chain);
            self.close();
        }
        self.flush(fence)
    }

    unsafe fn play(&mut self, recording: &Recording) -> VkResult<()> {
        let prepared = &recording.prepared;
        let mut readbacks =
            prepared.survey.plan.batches.iter().filter(|batch| batch.readback).enumerate();
        for segment in &recording.segments {
            if self.stretch != Stretch::Tail {
                self.add(segment)?;
            }
            if segment.cut == Cut::Read {
                match self.stretch {
                    Stretch::All => {}
                    Stretch::Head => break,
                    Stretch::Tail => {
                        self.stretch = Stretch::All;
                        self.open = Batch { flags: self.open.flags, ..Default::default() };
                    }
                }
                let status = self.read(prepared.arena())?;
                if let Some((fitted, batch)) = readbacks.next().filter(|_| status.calls_left != 0) {
                    self.device
                        .queues
                        .get(self.queue)
                        .arena
                        .want(batch.wants(&status).max(2 * prepared.arena().size));
                    return live::take_over(self, prepared, fitted, status);
                }
            }
        }
        Ok(())
    }

    fn close(&mut self) {
        let flags = self.open.flags;
        self.closed.push(std::mem::replace(&mut self.open, Batch { flags, ..Default::default() }));
    }

    unsafe fn flush(&mut self, fence: vk::Fence) -> VkResult<()> {
        let _in_driver = self.device.queues.schedule.enter_driver();
        (self.send)(
            &self.device.gpu,
            self.device.queues.get(self.queue).handle,
            &self.closed,
            fence,
        )?;
        self.closed.clear();
        self.started = true;
        Ok(())
    }

    unsafe fn timeline(&mut self) -> VkResult<vk::Semaphore> {
        let gpu = &self.device.gpu;
        Ok(match &mut self.executor.timeline {
            Some(timeline) => timeline.handle,
            none => {
                let mut kind = vk::SemaphoreTypeCreateInfo::default()
                    .semaphore_type(vk::SemaphoreType::TIMELINE);
                let handle = gpu.create_semaphore(
                    &vk::SemaphoreCreateInfo::default().push_next(&mut kind),
                    None,
                )?;
                none.insert(gpu.own(handle, "readbacks")).handle
            }
        })
    }

    pub unsafe fn add(&mut self, segment: &Segment) -> VkResult<()> {
        self.device.totals.add(&self.device.gpu, segment.counts);
        self.open.buffers.push(segment.buffer);
        match segment.cut {
            Cut::End => {}
            Cut::Signal => {
                let signal = Operation::default()
                    .semaphore(self.timeline()?)
                    .stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS);
                self.executor.signalled += 1;
                self.open.signals.push(signal.value(self.executor.signalled));
                self.close();
            }
            Cut::Long | Cut::Read => {
                self.close();
                self.flush(vk::Fence::null())?;
            }
        }
        Ok(())
    }

    /// Waits for the last signal.
    pub unsafe fn read(&mut self, arena: &Arena) -> VkResult<Status> {
        let (semaphores, values) = ([self.timeline()?], [self.executor.signalled]);
        let (gpu, start) = (&self.device.gpu, Instant::now());
        while !gpu.support.is_cpu && start.elapsed() < POLL {
            if gpu.get_semaphore_counter_value(semaphores[0])? >= values[0] {
                return Ok(arena.read_status());
            }
            std::hint::spin_loop();
        }
        let info = vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values);
        self.device
            .queues
            .schedule
            .wait_in_slices(u64::MAX, |slice| self.device.gpu.wait_semaphores(&info, slice))?;
        Ok(arena.read_status())
    }

    /// Keeps resources whose segments have all been added, until a later signal shows that they are done.
    pub fn retire(&mut self, resources: Resources) {
        self.executor.retired.push_back((self.executor.signalled + 1, resources));
    }

    /// Call after a read, which shows how far the GPU has come.
    pub unsafe fn fresh_resources(&mut self) -> VkResult<Resources> {
        let Executor { retired, signalled, .. } = self.executor;
        let done = retired.iter().take_while(|(value, _)| value <= signalled).count();
        let mut resources =
            retired.drain(..done).next_back().map(|(_, resources)| resources).unwrap_or_default();
        resources.clear()?;
        Ok(resources)
    }
}
