//! Queues with no driver, which run what they are given as soon as Vulkan lets them, and hold it
//! against Vulkan's rules for semaphores.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use ash::prelude::VkResult;
use ash::vk::{self, Handle};
use meshemu_planner::abi::Status;
use meshemu_planner::{Counts, SegmentEnd};
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::record::Segment;
use crate::submit::driver::DriverQueue;
use crate::submit::executor::{Overflow, Recordings};
use crate::submit::schedule::on_worker;
use crate::submit::submission::{DriverSubmit, SemaphoreOperation, Sender};
use crate::submit::submitter::Submitter;
use crate::submit::uses::SemaphoreValue;

/// Longer than any test takes, unless it has deadlocked.
pub const PATIENCE: Duration = Duration::from_secs(20);

/// The handles of the queues' own timelines start here.
const READBACK_TIMELINES: u64 = 1 << 40;

struct Batch {
    waits: Vec<SemaphoreOperation>,
    buffers: Vec<vk::CommandBuffer>,
    signals: Vec<SemaphoreOperation>,
    fence: vk::Fence,
}

#[derive(Default)]
pub struct QueueState {
    pending: VecDeque<Batch>,
    /// The raw handles of the command buffers that it has been given, and of those that have run.
    pub given: Vec<u64>,
    pub ran: Vec<u64>,
    /// How many of the calls to it came from a worker.
    pub worker_calls: usize,
    /// A thread has waited for a semaphore, rather than polled it.
    pub has_slept: bool,
}

/// A binary semaphore has the value 0 in its operations, and is used once.
#[derive(Default)]
pub struct State {
    pub queues: Vec<QueueState>,
    /// Those that have been signalled.
    pub values: HashMap<vk::Semaphore, u64>,
    /// For each fence that has been signalled, how many buffers its queue had run by then.
    pub fences: HashMap<vk::Fence, usize>,
    /// Nothing runs.
    pub is_paused: bool,
    /// The submissions to let through before one fails.
    pub submits_before_failure: Option<u32>,
    pub broken_rules: Vec<String>,
    /// Recordings that are made now get buffers with this many [`GENERATION`]s added.
    pub generation: u64,
    pub is_crowded: bool,
}

impl State {
    /// Moves whole batches on for as long as their waits are over. Gives the semaphores' values, and
    /// for each queue how many batches have moved.
    fn reach(&self) -> (HashMap<vk::Semaphore, u64>, Vec<usize>) {
        let (mut values, mut done) = (self.values.clone(), vec![0; self.queues.len()]);
        loop {
            let is_over = |wait: &SemaphoreOperation| {
                values.get(&wait.semaphore).is_some_and(|&value| value >= wait.value)
            };
            let next = self.queues.iter().zip(&mut done).find_map(|(queue, done)| {
                Some((
                    queue.pending.get(*done).filter(|next| next.waits.iter().all(is_over))?,
                    done,
                ))
            });
            let Some((batch, count)) = next else { return (values, done) };
            values.extend(batch.signals.iter().map(|signal| (signal.semaphore, signal.value)));
            *count += 1;
        }
    }

    fn run(&mut self) {
        if self.is_paused {
            return;
        }
        let done;
        (self.values, done) = self.reach();
        for (queue, done) in self.queues.iter_mut().zip(done) {
            for batch in queue.pending.drain(..done) {
                queue.ran.extend(batch.buffers.iter().map(|buffer| buffer.as_raw()));
                self.fences.insert(batch.fence, queue.ran.len());
            }
        }
    }
}

#[derive(Default)]
pub struct FakeGpu {
    state: Mutex<State>,
    changed: Condvar,
}

impl FakeGpu {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// Changes it, as the host does, and then runs what can run.
    pub fn change(&self, change: impl FnOnce(&mut State)) {
        let state = &mut *self.state.lock();
        change(state);
        state.run();
        self.changed.notify_all();
    }

    /// Says whether it came to hold in time.
    pub fn wait_until(&self, timeout: Duration, holds: impl Fn(&State) -> bool) -> bool {
        let mut state = self.state.lock();
        self.changed.wait_while_for(&mut state, |state| !holds(state), timeout);
        holds(&state)
    }
}

pub struct FakeQueue {
    pub gpu: Arc<FakeGpu>,
    pub index: usize,
}

impl DriverQueue for FakeQueue {
    unsafe fn submit(&self, _: Sender, all: &[DriverSubmit], fence: vk::Fence) -> VkResult<()> {
        let calls_left = self.gpu.state().submits_before_failure;
        self.gpu.state().submits_before_failure = calls_left.and_then(|left| left.checked_sub(1));
        if calls_left == Some(0) {
            return Err(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY);
        }
        self.gpu.change(|state| {
            state.queues[self.index].worker_calls += usize::from(on_worker());
            for DriverSubmit { waits, buffers, signals, .. } in all.iter().cloned() {
                let reached: HashSet<_> = state.reach().0.into_keys().collect();
                for wait in waits.iter().filter(|wait| wait.value == 0) {
                    if !reached.contains(&wait.semaphore) {
                        state.broken_rules.push(format!("03238 for {:?}", wait.semaphore));
                    }
                }
                let queue = &mut state.queues[self.index];
                queue.given.extend(buffers.iter().map(|buffer| buffer.as_raw()));
                queue.pending.push_back(Batch {
                    waits,
                    buffers,
                    signals,
                    fence: Default::default(),
                });
            }
            let (waits, buffers, signals) = Default::default();
            state.queues[self.index].pending.push_back(Batch { waits, buffers, signals, fence });
        });
        Ok(())
    }

    fn readback_timeline(&self) -> VkResult<vk::Semaphore> {
        Ok(Handle::from_raw(READBACK_TIMELINES + self.index as u64))
    }

    unsafe fn counter(&self, semaphore: vk::Semaphore) -> VkResult<u64> {
        Ok(self.gpu.state().values.get(&semaphore).copied().unwrap_or(0))
    }

    unsafe fn wait(&self, until: SemaphoreValue, timeout: u64) -> VkResult<()> {
        self.gpu.change(|state| state.queues[self.index].has_slept = true);
        let is_over = |state: &State| state.values.get(&until.semaphore) >= Some(&until.value);
        let is_over = self.gpu.wait_until(Duration::from_nanos(timeout), is_over);
        if is_over { Ok(()) } else { Err(vk::Result::TIMEOUT) }
    }

    fn is_cpu(&self) -> bool {
        self.index != 0
    }

    fn count(&self, _: Counts) {}
}

/// What a segment's number gains with each renewal that changes something.
pub const GENERATION: u64 = 1_000_000;
/// What the segment that is recorded after an overflow adds to its buffer's number.
pub const TAKEN_OVER: u64 = 99;

/// One of the application's command buffers. Its segments are numbered on from its own number.
#[derive(Clone, Copy, Debug, Default)]
pub struct Buffer {
    /// A multiple of 100.
    pub number: u64,
    /// `None` if the driver gets it as it is.
    pub readbacks: Option<usize>,
    /// The readback that does not fit.
    pub overflow: Option<usize>,
}

impl Buffer {
    fn segments(self, generation: u64) -> Option<Vec<Segment>> {
        let rounds = (0..self.readbacks?)
            .flat_map(|batch| [SegmentEnd::Signal, SegmentEnd::Read(batch.into())]);
        let numbers = self.number + generation * GENERATION + 1..;
        Some(numbers.zip(rounds.chain([SegmentEnd::End])).map(segment).collect())
    }

    /// The numbers of what the driver should run for it.
    pub fn expected(self) -> Vec<u64> {
        let own = |count: usize| (1..=count as u64).map(move |segment| self.number + segment);
        match (self.readbacks, self.overflow) {
            (None, _) => vec![self.number],
            (Some(all), None) => own(2 * all + 1).collect(),
            (_, Some(at)) => own(2 * at + 2).chain([self.number + TAKEN_OVER]).collect(),
        }
    }
}

fn segment((number, end): (u64, SegmentEnd)) -> Segment {
    Segment { buffer: Handle::from_raw(number), end, counts: Counts::default() }
}

pub struct FakeRecordings {
    pub gpu: Arc<FakeGpu>,
    pub queue: usize,
    pub buffers: Vec<Buffer>,
    pub segments: Vec<Option<Vec<Segment>>>,
    /// The buffer of each status that has been read.
    pub reads: std::cell::RefCell<Vec<usize>>,
}

impl Recordings for FakeRecordings {
    unsafe fn renew(&mut self, first: usize) -> VkResult<()> {
        let generation = self.gpu.state().generation;
        self.segments.truncate(first);
        self.segments.extend(self.buffers[first..].iter().map(|one| one.segments(generation)));
        Ok(())
    }

    fn segments(&self, buffer: usize) -> Option<&[Segment]> {
        self.segments[buffer].as_deref()
    }

    fn status(&self, buffer: usize) -> Status {
        let batch = self.reads.borrow().iter().filter(|&&read| read == buffer).count();
        self.reads.borrow_mut().push(buffer);
        let writer = self.segments(buffer).unwrap()[2 * batch].buffer.as_raw();
        let state = &mut *self.gpu.state();
        if !state.queues[self.queue].ran.contains(&writer) {
            state.broken_rules.push(format!("the status was read before {writer} had run"));
        }
        let multi_draws_left = (self.buffers[buffer].overflow == Some(batch)).into();
        Status { multi_draws_left, ..Default::default() }
    }

    unsafe fn take_over(
        &self,
        buffer: usize,
        overflow: Overflow,
        submitter: &mut Submitter,
    ) -> VkResult<()> {
        let Buffer { number, overflow: expected, .. } = self.buffers[buffer];
        assert_eq!(Some(overflow.fitted), expected);
        unsafe { submitter.add(&segment((number + TAKEN_OVER, SegmentEnd::End))) }
    }

    fn is_crowded(&self, first: usize) -> bool {
        self.gpu.state().is_crowded && self.segments[first..].iter().any(Option::is_some)
    }

    unsafe fn free_arenas(&self) {
        let state = &mut *self.gpu.state();
        if state.queues[self.queue].given != state.queues[self.queue].ran {
            state.broken_rules.push("an arena was freed while the GPU might use it".into());
        }
        (state.is_crowded, state.generation) = (false, state.generation + 1);
    }
}
