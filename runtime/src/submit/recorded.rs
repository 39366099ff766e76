//! The recordings of a submission's command buffers.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use meshemu_planner::abi::Status;

use super::executor::{Overflow, Recordings};
use super::overflow;
use super::submitter::Submitter;
use crate::gpu::memory::Arena;
use crate::record::{CommandBuffer, CommandBuffers, CommandList, Context, Recording, Segment};

pub struct Recorded {
    context: Arc<Context>,
    queue: usize,
    buffers: Vec<Submitted>,
}

#[derive(Default)]
struct Submitted {
    /// `None` for a buffer of a queue family that is not captured.
    section: Option<Section>,
    recording: Option<Arc<Recording>>,
}

struct Section {
    buffer: Arc<CommandBuffer>,
    index: usize,
    list: Arc<CommandList>,
}

impl Recorded {
    /// Each section is played as a command buffer of its own, so this repeats a handle for each of its
    /// sections. There are no recordings until it is renewed.
    pub fn new(
        context: &Arc<Context>,
        known: &CommandBuffers,
        queue: usize,
        handles: &mut Vec<vk::CommandBuffer>,
    ) -> Self {
        let mut buffers = Vec::with_capacity(handles.len());
        for handle in std::mem::take(handles) {
            if let Some(buffer) = known.share(handle) {
                buffer.for_each_list(|index, list| {
                    let section = Section { buffer: buffer.clone(), index, list: list.clone() };
                    buffers.push(Submitted { section: Some(section), recording: None });
                });
            }
            buffers.resize_with(buffers.len().max(handles.len() + 1), Submitted::default);
            handles.resize(buffers.len(), handle);
        }
        Self { context: context.clone(), queue, buffers }
    }

    pub fn lists(&self) -> impl Iterator<Item = &Arc<CommandList>> {
        self.buffers.iter().filter_map(|one| Some(&one.section.as_ref()?.list))
    }

    fn recording(&self, buffer: usize) -> Option<&Recording> {
        self.buffers[buffer].recording.as_deref()
    }

    fn arena(&self, buffer: usize) -> Option<&Arena> {
        self.recording(buffer)?.prepared.arena.as_deref()
    }
}

impl Recordings for Recorded {
    unsafe fn renew(&mut self, first: usize) -> VkResult<()> {
        // A pass that is suspended in one buffer and resumed in the next must end and begin in both,
        // or in neither.
        let unchain = self.lists().any(|list| list.has_chained_pass && list.needs_plan());
        for Submitted { section, recording } in &mut self.buffers[first..] {
            let Some(Section { buffer, index, .. }) = section else { continue };
            *recording = unsafe { buffer.recording(*index, self.queue, unchain) }?;
            if recording.is_some() {
                self.context.arenas.note_use(self.queue);
            }
        }
        Ok(())
    }

    fn segments(&self, buffer: usize) -> Option<&[Segment]> {
        self.recording(buffer).map(|recording| &recording.segments[..])
    }

    fn status(&self, buffer: usize) -> Status {
        self.arena(buffer).map(Arena::read_status).unwrap_or_default()
    }

    unsafe fn take_over(
        &self,
        buffer: usize,
        overflow: Overflow,
        submitter: &mut Submitter,
    ) -> VkResult<()> {
        let prepared = &self.recording(buffer).expect("only a recording has readbacks").prepared;
        unsafe { overflow::take_over(&self.context, self.queue, prepared, overflow, submitter) }
    }

    fn is_crowded(&self, first: usize) -> bool {
        (first..self.buffers.len()).any(|buffer| self.arena(buffer).is_some())
            && self.context.arenas.get(self.queue).is_crowded()
    }

    unsafe fn free_arenas(&self) {
        unsafe { self.context.arenas.free(self.queue) }
    }
}
