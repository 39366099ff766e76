//! The executor and the schedule, on fake queues.

mod fake;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ash::prelude::VkResult;
use ash::vk::{self, Handle};

use super::executor::{self, Submission};
use super::queue::Queue;
use super::schedule::Schedule;
use super::submission::{DriverSubmit, Info, SemaphoreOperation};
use super::timelines::Timelines;
use fake::*;

const QUEUES: usize = 3;

/// Semaphores with a handle up to this are timelines.
const TIMELINES: u64 = 9;

/// A semaphore's raw handle, and its value.
type Operation = (u64, u64);

#[derive(Clone, Debug, Default)]
struct Submit {
    waits: Vec<Operation>,
    buffers: Vec<Buffer>,
    signals: Vec<Operation>,
}

fn plain(number: u64) -> Buffer {
    Buffer { number, ..Default::default() }
}

fn reading(number: u64, readbacks: usize) -> Buffer {
    Buffer { readbacks: Some(readbacks), ..plain(number) }
}

fn of(buffers: &[Buffer]) -> Submit {
    Submit { buffers: buffers.to_vec(), ..Default::default() }
}

struct Device {
    gpu: Arc<FakeGpu>,
    schedule: Arc<Schedule>,
    queues: Vec<Arc<Queue>>,
}

impl Device {
    /// Its GPU is paused.
    fn new() -> Self {
        let (gpu, schedule) = (Arc::<FakeGpu>::default(), Arc::new(Schedule::new(QUEUES)));
        gpu.state().queues.resize_with(QUEUES, Default::default);
        gpu.state().is_paused = true;
        let timelines = Arc::<Timelines>::default();
        (1..=TIMELINES).for_each(|raw| timelines.add(Handle::from_raw(raw)));
        let queue =
            |index| Queue::new(index, FakeQueue { gpu: gpu.clone(), index }, &schedule, &timelines);
        let queues = (0..QUEUES).map(queue).collect();
        Self { gpu, schedule, queues }
    }

    /// One call of `vkQueueSubmit`, with the fence of this raw handle.
    fn try_submit(&self, queue: usize, all: &[Submit], fence: u64) -> VkResult<()> {
        let operations = |all: &[Operation]| {
            let operation = |&(raw, value): &Operation| SemaphoreOperation {
                semaphore: Handle::from_raw(raw),
                value,
                ..Default::default()
            };
            all.iter().map(operation).collect::<Vec<_>>()
        };
        let own = &self.queues[queue];
        let submission = |Submit { waits, buffers, signals }: &Submit| {
            let (waits, signals) = (operations(waits), operations(signals));
            let uses = own.timelines.uses(&waits, &signals);
            let handles = buffers.iter().map(|buffer| Handle::from_raw(buffer.number)).collect();
            let (gpu, buffers) = (self.gpu.clone(), buffers.clone());
            Submission {
                submit: DriverSubmit { waits, buffers: handles, signals, ..Default::default() },
                uses,
                recordings: Box::new(FakeRecordings {
                    gpu,
                    queue,
                    buffers,
                    segments: Vec::new(),
                    reads: Default::default(),
                }),
            }
        };
        let (submissions, fence) = (all.iter().map(submission).collect(), Handle::from_raw(fence));
        // SAFETY: the fakes take any handle, and never call the sender.
        unsafe { executor::submit(own, vk::SubmitInfo::send, submissions, fence) }
    }

    fn submit(&self, queue: usize, submit: Submit) {
        self.try_submit(queue, &[submit], 0).unwrap();
    }

    fn resume(&self) {
        self.gpu.change(|state| state.is_paused = false);
    }

    fn signal(&self, (semaphore, value): Operation) {
        self.gpu.change(|state| _ = state.values.insert(Handle::from_raw(semaphore), value));
    }

    fn given(&self, queue: usize) -> Vec<u64> {
        self.gpu.state().queues[queue].given.clone()
    }

    /// Lets everything run, and gives what each queue ran.
    #[track_caller]
    fn finish(&self) -> Vec<Vec<u64>> {
        self.resume();
        assert!(self.schedule.settle(None, Some(Instant::now() + PATIENCE), |_| true), "deadlock");
        let state = self.gpu.state();
        assert_eq!(state.broken_rules, [""; 0]);
        state.queues.iter().for_each(|queue| assert_eq!(queue.ran, queue.given));
        state.queues.iter().map(|queue| queue.ran.clone()).collect()
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.schedule.stop();
    }
}

#[test]
fn work_with_no_readback_needs_no_worker() {
    let device = Device::new();
    device.try_submit(0, &[of(&[plain(100), reading(200, 0)]), of(&[plain(300)])], 1).unwrap();
    assert!(device.schedule.is_idle());
    assert_eq!(device.given(0), [100, 201, 300]);
}

#[test]
fn the_caller_sends_what_comes_before_the_first_readback() {
    let device = Device::new();
    device.submit(0, of(&[plain(100), reading(200, 2), plain(300)]));
    device.submit(0, of(&[plain(400)]));
    device.submit(1, of(&[plain(500)]));
    assert_eq!([device.given(0), device.given(1)], [vec![100, 201, 202], vec![500]]);
    assert_eq!(device.gpu.state().queues[0].worker_calls, 0);
    assert_eq!(device.finish()[0], [100, 201, 202, 203, 204, 205, 300, 400]);
}

#[test]
fn readbacks_are_announced_only_for_a_while_after_the_worker_has_slept() {
    let device = Device::new();
    device.submit(0, of(&[reading(100, 40)]));
    assert!(device.gpu.wait_until(PATIENCE, |state| state.queues[0].has_slept));
    device.finish();
    let readbacks = device.queues[0].readbacks.lock();
    assert_eq!((readbacks.signalled, readbacks.awaited), (40 + 16, 40 + 16));
}

#[test]
fn a_wait_for_a_lower_value_stays_behind_the_deferred_signal() {
    let device = Device::new();
    device.submit(0, Submit { signals: vec![(1, 5)], ..of(&[reading(100, 1)]) });
    device.submit(1, Submit { waits: vec![(1, 3)], signals: vec![(20, 0)], ..of(&[plain(200)]) });
    device.submit(2, Submit { waits: vec![(20, 0)], ..of(&[plain(300)]) });
    assert_eq!([device.given(1), device.given(2)], [[0; 0]; 2]);
    assert_eq!(device.finish(), [vec![101, 102, 103], vec![200], vec![300]]);
}

/// The job with the higher signal is itself waiting for the one that waits.
#[test]
fn the_host_can_end_a_wait_for_a_lower_value() {
    let device = Device::new();
    device.resume();
    device
        .submit(0, Submit { waits: vec![(2, 1)], signals: vec![(1, 5)], ..of(&[reading(100, 1)]) });
    device.submit(1, Submit { waits: vec![(1, 3)], signals: vec![(2, 1)], ..of(&[plain(200)]) });
    device.signal((1, 3));
    assert_eq!(device.finish()[..2], [vec![101, 102, 103], vec![200]]);
}

#[test]
fn a_readback_waits_on_the_worker_for_a_signal_that_is_not_submitted() {
    let device = Device::new();
    device.resume();
    device.submit(0, Submit { waits: vec![(1, 1)], ..of(&[reading(100, 1)]) });
    assert!(device.schedule.is_stuck(|wait| wait.value == 1));
    let is_sent = |gpu: &State| !gpu.queues[0].given.is_empty();
    assert!(!device.gpu.wait_until(Duration::from_millis(5), is_sent));
    device.submit(1, Submit { signals: vec![(1, 1)], ..of(&[]) });
    assert_eq!(device.finish()[0], [101, 102, 103]);
}

/// The arena grows while they wait their turn.
#[test]
fn buffers_after_an_overflow_are_renewed() {
    let device = Device::new();
    device.submit(0, of(&[Buffer { overflow: Some(0), ..reading(100, 1) }, reading(200, 0)]));
    device.submit(0, of(&[reading(300, 0)]));
    device.gpu.state().generation = 1;
    assert_eq!(device.finish()[0], [101, 102, 199, GENERATION + 201, GENERATION + 301]);
}

#[test]
fn crowded_arenas_are_freed_once_the_queue_has_drained() {
    let device = Device::new();
    device.submit(0, of(&[reading(100, 0)]));
    device.gpu.state().is_crowded = true;
    device.submit(0, of(&[reading(200, 0)]));
    assert!(device.gpu.wait_until(PATIENCE, |gpu| gpu.queues[0].worker_calls > 0));
    assert_eq!(device.finish()[0], [101, GENERATION + 201]);
}

#[test]
fn a_failure_before_anything_is_sent_is_only_an_error() {
    let device = Device::new();
    device.gpu.state().submits_before_failure = Some(0);
    let failed = device.try_submit(0, &[of(&[reading(100, 1)])], 1);
    assert_eq!(failed, Err(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY));
    assert_eq!((device.schedule.health(), device.finish().concat()), (Ok(()), vec![]));
}

#[test]
fn a_failure_on_the_worker_loses_the_device_and_leaves_nothing_waiting() {
    for submits in 1..4 {
        let device = Device::new();
        device.gpu.state().submits_before_failure = Some(submits);
        let first = Submit { signals: vec![(20, 0)], ..of(&[reading(100, 3)]) };
        let second = Submit { waits: vec![(20, 0)], signals: vec![(1, 1)], ..of(&[plain(200)]) };
        device.try_submit(0, &[first], 1).unwrap();
        device.try_submit(1, &[second], 2).unwrap();
        assert!(device.finish()[1].is_empty());
        assert_eq!(device.schedule.health(), Err(vk::Result::ERROR_DEVICE_LOST));
        let state = device.gpu.state();
        assert!([1, 2].iter().all(|&raw| state.fences.contains_key(&Handle::from_raw(raw))));
        assert_eq!(state.values[&Handle::from_raw(1)], 1);
    }
}

#[test]
fn a_present_waits_for_its_own_queue_and_for_no_unrelated_job() {
    let device = Device::new();
    device.submit(1, Submit { waits: vec![(1, 1)], ..of(&[reading(200, 1)]) });
    device.submit(0, of(&[reading(100, 1)]));
    std::thread::scope(|scope| {
        scope.spawn(|| device.resume());
        device.schedule.settle_for_present(0, |_| false);
        assert_eq!([device.given(0), device.given(1)], [vec![101, 102, 103], vec![]]);
    });
    device.signal((1, 1));
    device.finish();
}

/// Valid calls on all queues, of which each waits for some earlier signals.
struct RandomProgram {
    random: fastrand::Rng,
    next_number: u64,
    /// The value that each queue has last signalled on its own timeline.
    counters: [u64; QUEUES],
    unused_binaries: Vec<u64>,
}

impl RandomProgram {
    fn buffer(&mut self) -> Buffer {
        self.next_number += 100;
        let readbacks = self.random.bool().then(|| self.random.usize(..3));
        let overflow = Some(self.random.usize(..4)).filter(|&at| Some(at) < readbacks);
        Buffer { number: self.next_number, readbacks, overflow }
    }

    fn submit(&mut self, queue: usize) -> Submit {
        let mut submit = of(&Vec::from_iter((0..self.random.u8(..3)).map(|_| self.buffer())));
        let other = self.random.usize(..QUEUES);
        if self.random.bool() && self.counters[other] != 0 {
            // An odd value is never signalled itself.
            submit.waits.push((other as u64 + 1, self.counters[other] - self.random.u64(..2)));
        }
        if self.random.bool() {
            submit.waits.extend(self.unused_binaries.pop().map(|binary| (binary, 0)));
        }
        if self.random.bool() {
            self.counters[queue] += 2;
            submit.signals.push((queue as u64 + 1, self.counters[queue]));
        }
        if self.random.bool() {
            self.next_number += 100;
            self.unused_binaries.push(self.next_number);
            submit.signals.push((self.next_number, 0));
        }
        submit
    }
}

#[test]
fn random_programs_run_in_order_and_break_no_rule() {
    for seed in 0..200 {
        let (random, device) = (fastrand::Rng::with_seed(seed), Device::new());
        let (counters, unused_binaries) = Default::default();
        let mut program = RandomProgram { random, next_number: 0, counters, unused_binaries };
        let (mut expected, mut fences) = (vec![Vec::new(); QUEUES], Vec::new());
        for fence in 1..=20 {
            let queue = program.random.usize(..QUEUES);
            let all = Vec::from_iter((0..program.random.u8(..3)).map(|_| program.submit(queue)));
            let buffers = all.iter().flat_map(|submit| &submit.buffers);
            expected[queue].extend(buffers.flat_map(|buffer| buffer.expected()));
            fences.push((Handle::from_raw(fence), expected[queue].len()));
            device.try_submit(queue, &all, fence).unwrap();
            let (is_paused, is_crowded) =
                (program.random.u8(..4) != 0, program.random.u8(..8) == 0);
            device.gpu.change(|gpu| (gpu.is_paused, gpu.is_crowded) = (is_paused, is_crowded));
        }
        let mut ran = device.finish();
        ran.iter_mut().flatten().for_each(|number| *number %= GENERATION);
        assert_eq!(ran, expected, "seed {seed}");
        for (fence, buffers) in fences {
            assert_eq!(device.gpu.state().fences.get(&fence), Some(&buffers), "seed {seed}");
        }
    }
}
