//! Plays a queue's submissions, segment by segment.

use ash::prelude::VkResult;
use ash::vk;
use meshemu_frame::Cut;

use super::chains::Place;
use super::feed::{Feed, Queue};
use super::live;
use super::submission::{Info, Sender, Shipment, Submission};
use crate::record::Recording;

/// Which of some submissions' segments to give to the driver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stretch {
    All,
    /// Those before the first read, which the application's thread sends while the worker wakes.
    Head,
    Tail,
}

pub struct Executor<'a> {
    feed: Feed<'a>,
    submissions: &'a [Submission],
    stretch: Stretch,
}

impl<'a> Executor<'a> {
    pub fn new(queue: &'a Queue, submissions: &'a [Submission], stretch: Stretch) -> Self {
        let send = submissions.first().map_or(vk::SubmitInfo::send as Sender, |first| first.send);
        Self { feed: Feed::new(queue, send, stretch == Stretch::Tail), submissions, stretch }
    }

    pub unsafe fn run(mut self, fence: vk::Fence) -> VkResult<()> {
        let schedule = &self.feed.queue.schedule;
        // Vulkan's other errors promise that nothing has run.
        unsafe { self.play_all(fence) }
            .map_err(|error| if self.feed.started { schedule.lose(error) } else { error })
    }

    /// The application was told that this succeeded, so a failure loses the device. The signals are
    /// still tried, so that nothing waits for them for ever.
    pub unsafe fn run_deferred(mut self, fence: vk::Fence) -> VkResult<()> {
        let schedule = &self.feed.queue.schedule;
        let reading = self
            .submissions
            .iter()
            .filter(|one| one.has_readback() && self.stretch == Stretch::All);
        let semaphores = &self.feed.queue.semaphores;
        let ready = reading
            .map(|one| &one.shipment.waits)
            .try_for_each(|waits| unsafe { semaphores.await_signals(waits) });
        let Err(error) =
            schedule.health().and(ready).and_then(|()| unsafe { self.play_all(fence) })
        else {
            return Ok(());
        };
        let _ = schedule.lose(error);
        let rest = self.submissions.iter().map(|Submission { shipment, .. }| Shipment {
            waits: if self.feed.started { Vec::new() } else { shipment.waits.clone() },
            signals: shipment.signals.clone(),
            ..Default::default()
        });
        self.feed.closed = rest.collect();
        if unsafe { self.feed.flush(fence) }.is_err() {
            schedule.abandon();
        }
        Err(error)
    }

    unsafe fn play_all(&mut self, fence: vk::Fence) -> VkResult<()> {
        for Submission { shipment, recordings, .. } in self.submissions {
            let place = Place { first: true, last: false };
            self.feed.open =
                Shipment { buffers: Vec::new(), signals: Vec::new(), place, ..shipment.clone() };
            for (&handle, recording) in shipment.buffers.iter().zip(recordings) {
                let Some(recording) = recording else {
                    self.feed.open.buffers.push(handle);
                    continue;
                };
                unsafe { self.play(recording) }?;
                if self.stretch == Stretch::Head && recording.has_readback() {
                    return Ok(());
                }
            }
            (self.feed.open.signals, self.feed.open.place.last) = (shipment.signals.clone(), true);
            self.feed.close();
        }
        unsafe { self.feed.flush(fence) }
    }

    unsafe fn play(&mut self, recording: &Recording) -> VkResult<()> {
        let (prepared, mut fitted) = (&recording.prepared, 0);
        for segment in &recording.segments {
            if self.stretch != Stretch::Tail {
                unsafe { self.feed.add(segment) }?;
            }
            let Cut::Read(batch) = segment.cut else { continue };
            match self.stretch {
                Stretch::All => {}
                Stretch::Head => break,
                Stretch::Tail => {
                    self.stretch = Stretch::All;
                    self.feed.next_part();
                }
            }
            let status = unsafe { self.feed.read(prepared.arena.as_deref()) }?;
            prepared.note_readback(batch, &status);
            if status.calls_left != 0 {
                let size = prepared.arena.as_ref().map_or(0, |arena| arena.size);
                self.feed.queue.arena().want(prepared.frame.wants(batch, &status).max(2 * size));
                return unsafe { live::take_over(&mut self.feed, prepared, fitted, status) };
            }
            fitted += 1;
        }
        Ok(())
    }
}
