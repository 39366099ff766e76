//! A command buffer's recordings: a cache of what the emitter gives when every readback fits.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;

use super::{Cut, Prepared, Resources, Scratch, Segment, Segments};
use crate::Device;
use crate::capture::List;
use crate::diagnostics::Counts;
use crate::kernels::tables::Status;

#[derive(Default)]
pub struct Recording {
    pub segments: Vec<Segment>,
    // Dropped before what its command buffers use.
    resources: Resources,
    pub prepared: Prepared,
    queue: usize,
    shadowed_pools: usize,
}

// SAFETY: its pointers lead into the list that it holds, and a shared recording no longer changes.
unsafe impl Send for Recording {}
unsafe impl Sync for Recording {}

impl Recording {
    pub fn has_readback(&self) -> bool {
        self.prepared.survey.plan.has_readback()
    }

    fn is_current(&self, device: &Device, list: &List) -> bool {
        let outgrown = || self.prepared.arena().size < device.queues.get(self.queue).arena.wanted();
        self.shadowed_pools == list.shadowed_pools() && !(self.has_readback() && outgrown())
    }
}

/// Keeps segments for later.
struct Keeper<'a> {
    device: &'a Device,
    family: u32,
    simultaneous: bool,
    target: vk::CommandBuffer,
    segments: &'a mut Vec<Segment>,
    resources: &'a mut Resources,
}

impl Segments for Keeper<'_> {
    fn target(&self) -> Option<vk::CommandBuffer> {
        Some(self.target)
    }

    unsafe fn cut(&mut self, cut: Cut, counts: Counts) -> VkResult<Status> {
        self.device.gpu.end_command_buffer(self.target)?;
        self.segments.push(Segment { buffer: self.target, cut, counts });
        if cut != Cut::End {
            self.target = self.resources.begin(&self.device.gpu, self.family, self.simultaneous)?;
        }
        Ok(Status::default())
    }

    fn resources(&mut self) -> &mut Resources {
        self.resources
    }
}

#[derive(Default)]
pub struct Recordings {
    made: Vec<Arc<Recording>>,
    /// An emptied one, whose memory the next can use.
    spare: Option<Arc<Recording>>,
    scratch: Option<Scratch>,
    /// The queue that the buffer last went to, which is the best guess for the next.
    last_queue: Option<usize>,
}

impl Recordings {
    /// The buffer is not pending.
    pub unsafe fn clear(&mut self, release: bool) {
        while let Some(mut recording) = self.made.pop() {
            if let Some(own) = Arc::get_mut(&mut recording)
                && own.resources.clear().is_ok()
            {
                own.segments.clear();
                own.prepared.clear();
                self.spare = Some(recording);
            }
        }
        if release {
            (self.spare, self.scratch) = (None, None);
        }
    }

    /// `first` is a buffer that has begun, for the first segment.
    unsafe fn record(
        &mut self,
        device: &Device,
        list: &Arc<List>,
        queue: usize,
        first: Option<vk::CommandBuffer>,
    ) -> VkResult<&Arc<Recording>> {
        let mut shared = self.spare.take().unwrap_or_default();
        let recording = Arc::get_mut(&mut shared).ok_or(vk::Result::ERROR_UNKNOWN)?;
        let Recording { prepared, segments, resources, .. } = recording;
        let (family, simultaneous) = (device.queues.get(queue).family, list.simultaneous);
        prepared.prepare(device, list, &device.queues.get(queue).arena)?;
        (recording.queue, recording.shadowed_pools) = (queue, list.shadowed_pools());
        let target =
            first.map_or_else(|| resources.begin(&device.gpu, family, simultaneous), Ok)?;
        let mut keeper = Keeper { device, family, simultaneous, target, segments, resources };
        prepared.emit(device, &mut keeper, self.scratch.get_or_insert_default())?;
        self.made.push(shared);
        Ok(&self.made[self.made.len() - 1])
    }

    /// Records into the application's own buffer, for the queue that it will probably go to.
    pub unsafe fn end(
        &mut self,
        device: &Device,
        list: &Arc<List>,
        handle: vk::CommandBuffer,
        family: u32,
    ) -> VkResult<()> {
        match self.last_queue.or_else(|| device.queues.likely(family)) {
            Some(queue) => self.record(device, list, queue, Some(handle)).map(|_| ()),
            None => device.gpu.end_command_buffer(handle),
        }
    }

    /// `None` if the application's handle holds the commands as they are. `unchain` asks for real
    /// ends and begins in place of suspending and resuming, to match a buffer that was emitted.
    pub unsafe fn for_submission(
        &mut self,
        device: &Device,
        list: &Arc<List>,
        queue: usize,
        unchain: bool,
    ) -> VkResult<Option<Arc<Recording>>> {
        self.last_queue = Some(queue);
        if !(list.needs_emitter() || unchain && list.chains) {
            return Ok(None);
        }
        if let Some(recording) = self
            .made
            .iter()
            .find(|recording| recording.queue == queue && recording.is_current(device, list))
        {
            return Ok(Some(recording.clone()));
        }
        if !list.simultaneous {
            self.made.retain(|recording| recording.is_current(device, list));
        }
        self.record(device, list, queue, None).cloned().map(Some)
    }
}
