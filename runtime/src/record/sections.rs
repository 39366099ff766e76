//! An ended command buffer, as the sections that a submission plays one after another.
//!
//! Most buffers are one section. A primary that repeats a pass of unchanged secondaries is three: its own
//! commands before that pass, the cached pass, and its own commands after it. The application's handle holds
//! the first.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;

use super::cache::CachedSection;
use super::capture::context::Context;
use super::capture::list::CommandList;
use super::emit::recording::{Recording, Recordings, Stale};

#[derive(Default)]
struct OwnCommands {
    list: Arc<CommandList>,
    recordings: Recordings,
}

enum Section {
    /// Its place in [`Sections::own`].
    Own(usize),
    Cached {
        cached: Arc<CachedSection>,
        /// The section's recordings that the GPU may be running for this buffer.
        submitted: Vec<Arc<Recording>>,
    },
}

#[derive(Default)]
pub struct Sections {
    order: Vec<Section>,
    /// The buffer's own sections. Those past `own_count` are only kept for their memory.
    own: Vec<OwnCommands>,
    own_count: usize,
    /// The queue that the buffer last went to, which is the best guess for the next.
    last_queue: Option<usize>,
}

impl Sections {
    /// One for each section.
    pub fn lists(&self) -> impl Iterator<Item = &Arc<CommandList>> {
        self.order.iter().map(|section| match section {
            &Section::Own(index) => &self.own[index].list,
            Section::Cached { cached, .. } => &cached.list,
        })
    }

    /// Takes the commands of `open`, and leaves a list there that the caller must clear.
    pub fn push_own(&mut self, open: &mut CommandList) -> &Arc<CommandList> {
        let index = self.own_count;
        self.own.resize_with(self.own.len().max(index + 1), Default::default);
        self.own_count += 1;
        self.order.push(Section::Own(index));
        open.follows_cut = index != 0;
        let list = &mut self.own[index].list;
        match Arc::get_mut(list) {
            Some(list) => std::mem::swap(list, open),
            None => *list = Arc::new(std::mem::take(open)),
        }
        list
    }

    pub fn push_cached(&mut self, cached: Arc<CachedSection>) {
        self.order.push(Section::Cached { cached, submitted: Vec::new() });
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The buffer is not pending. Unless `release` frees the memory, each list's goes back to where
    /// [`Self::push_own`] found it, so that the next commands of the same kind fit it.
    pub unsafe fn clear(&mut self, open: &mut CommandList, release: bool) {
        self.order.clear();
        let used = std::mem::take(&mut self.own_count);
        if release {
            return self.own.clear();
        }
        for OwnCommands { list, recordings } in self.own[..used].iter_mut().rev() {
            unsafe { recordings.clear() };
            if let Some(list) = Arc::get_mut(list) {
                list.clear();
                std::mem::swap(list, open);
            }
        }
    }

    /// Records a primary's sections for the queue that it will probably go to, and ends `handle`.
    pub unsafe fn record(
        &mut self,
        context: &Context,
        handle: vk::CommandBuffer,
        family: u32,
    ) -> VkResult<()> {
        let Some(queue) = self.last_queue.or_else(|| context.arenas.likely(family)) else {
            return unsafe { context.gpu.end_command_buffer(handle) };
        };
        let OwnCommands { list, recordings } = &mut self.own[0];
        if list.needs_plan() {
            let _pinned = context.arenas.pin();
            unsafe { recordings.record(context, list, queue, Some(handle)) }?;
        } else {
            unsafe { list.replay_and_end(&context.gpu, handle) }?;
        }
        (1..self.order.len()).try_for_each(|section| {
            unsafe { self.recording(context, section, queue, false) }.map(drop)
        })
    }

    /// `None` if the application's handle holds the section's commands as they are. `unchain` asks for
    /// real ends and begins in place of suspending and resuming, to match a buffer that was emitted.
    pub unsafe fn recording(
        &mut self,
        context: &Context,
        section: usize,
        queue: usize,
        unchain: bool,
    ) -> VkResult<Option<Arc<Recording>>> {
        self.last_queue = Some(queue);
        let _pinned = context.arenas.pin();
        // Only a buffer for simultaneous use can be pending while it is submitted.
        let may_be_pending = self.own[0].list.simultaneous;
        match &mut self.order[section] {
            &mut Section::Own(index) => {
                let OwnCommands { list, recordings } = &mut self.own[index];
                if !(list.needs_plan() || unchain && list.has_chained_pass) {
                    return Ok(None);
                }
                let stale = if may_be_pending { Stale::Keep } else { Stale::Drop };
                unsafe { recordings.for_queue(context, list, queue, stale) }.map(Some)
            }
            Section::Cached { cached, submitted } => {
                if !may_be_pending {
                    submitted.clear();
                }
                // The cache makes a new recording whenever the advice on culling changes. A buffer that
                // can never let go of one goes back to those that it has.
                if let Some(kept) = Recording::find(submitted, context, &cached.list, queue, true) {
                    return Ok(Some(kept));
                }
                let recording = unsafe { cached.recording(context, queue) }?;
                submitted.push(recording.clone());
                Ok(Some(recording))
            }
        }
    }
}
