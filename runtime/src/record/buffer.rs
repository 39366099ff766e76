//! A command buffer. With mesh shaders, the driver gets its commands only when it ends.
//!
//! Mesh work moves ahead of its pass, and a readback cuts the buffer in two, so nothing can be recorded
//! until all the commands are known. `vkEndCommandBuffer` then replays them as they are if there is no
//! mesh draw, and has them planned otherwise. On a device that only rewrites classic pipelines, each
//! command goes to the driver at once, after the binds of any rewritten shaders that it needs.

use std::cell::UnsafeCell;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, CommandBufferUsageFlags as Usage};
use meshemu_api::{Command, find};
use meshemu_planner::QueryPool;
use parking_lot::Mutex;

use super::cache::SectionCache;
use super::capture::cacheable::SectionFinder;
use super::capture::context::Context;
use super::capture::list::{Captured, CommandList};
use super::capture::recorder::{Capture, Views};
use super::capture::refused::{BoundShaders, DrawKind, Refusals, is_refusal};
use super::capture::tracker::{Seen, Tracker};
use super::emit::recording::Recording;
use super::sections::Sections;
use crate::objects::Serial;

/// State that the application synchronises, as Vulkan demands of a buffer and its pool. A lock
/// would cost more than capturing a command does.
#[derive(Default)]
struct External<T>(UnsafeCell<T>);

// SAFETY: the only way in is `get`, whose callers promise to be alone.
unsafe impl<T: Send> Sync for External<T> {}

impl<T> External<T> {
    /// No other thread may be in a call on this buffer, and the caller must have no other borrow.
    #[expect(clippy::mut_from_ref, reason = "the caller is alone")]
    #[inline]
    unsafe fn get(&self) -> &mut T {
        unsafe { &mut *self.0.get() }
    }
}

pub struct CommandBuffer {
    context: Arc<Context>,
    refusals: Arc<Refusals>,
    cache: Arc<SectionCache>,
    handle: vk::CommandBuffer,
    family: u32,
    pub(super) secondary: bool,
    open: External<Open>,
    /// The commands that have been captured, and their recordings. Submissions read only this.
    sections: Mutex<Sections>,
}

#[derive(Default)]
struct Open {
    capture: Capture,
    tracker: Tracker,
    bound: BoundShaders,
    finder: SectionFinder,
    /// Its end failed, which may have left the driver's buffer recording.
    unended: bool,
}

impl CommandBuffer {
    pub(super) fn new(
        context: &Arc<Context>,
        refusals: &Arc<Refusals>,
        cache: &Arc<SectionCache>,
        handle: vk::CommandBuffer,
        family: u32,
        secondary: bool,
    ) -> Self {
        Self {
            context: context.clone(),
            refusals: refusals.clone(),
            cache: cache.clone(),
            handle,
            family,
            secondary,
            open: External::default(),
            sections: Mutex::default(),
        }
    }

    /// A command is large, and copying one that has just been written stalls the CPU. So it is passed by
    /// reference until the list takes it.
    #[inline]
    pub unsafe fn record(&self, command: &Command) {
        let (objects, open) = (&*self.context.objects, unsafe { self.open.get() });
        let view_mask = open.capture.views().dynamic_mask();
        let draw = unsafe { DrawKind::of(command) };
        let is_skipped = match draw {
            Some(kind) => self.refusals.skips(objects, &open.bound, kind, view_mask),
            None => !unsafe { open.bound.note(command) },
        };
        if is_skipped {
            return;
        }
        let entries = open.capture.list.entries.len();
        match (unsafe { self.pass_on(open, command, draw.is_some()) }, draw) {
            (Ok(()), None) if !self.secondary && open.capture.list.entries.len() > entries => unsafe {
                self.cut_if_cached(open)
            },
            (Ok(()), _) => {}
            (Err(error), Some(kind)) if is_refusal(error) => {
                self.refusals.add(objects, &open.bound, kind, view_mask)
            }
            (Err(error), _) => open.capture.fail(error),
        }
    }

    /// Gives a command to the list, or on a device without mesh shaders to the driver, after any
    /// that bind the shaders which it needs.
    #[inline]
    unsafe fn pass_on(&self, open: &mut Open, command: &Command, is_draw: bool) -> VkResult<()> {
        let (context, Open { capture, tracker, bound, .. }) = (&*self.context, open);
        let view_mask = capture.views().dynamic_mask();
        let mut send = |command: &Command| match context.gpu.enabled.mesh {
            true => unsafe { capture.add(context, command) },
            false => {
                unsafe { context.gpu.next.replay(self.handle, command) };
                Ok(())
            }
        };
        if context.gpu.enabled.classic.tracks() {
            let mut sent = Ok(());
            let bind = |command| sent = sent.and(send(&command));
            match unsafe { tracker.see(&context.objects, command, bind) } {
                // Beginning transform feedback needs the shaders too, but cannot be left out.
                Err(error) if !is_draw && is_refusal(error) => {
                    self.refusals.add(&context.objects, bound, DrawKind::Classic, view_mask)
                }
                Ok(Seen::Done) => return sent,
                seen => seen.and(sent)?,
            }
        }
        send(command)
    }

    /// If the newest entry ends a section that the cache has, puts that in its place. The commands
    /// before it become a section, and capture goes on with an empty list and no state.
    #[inline]
    unsafe fn cut_if_cached(&self, Open { capture, finder, .. }: &mut Open) {
        let Some(section) = finder.follow(&capture.list) else { return };
        let Some(cached) = (unsafe { self.cache.get(&self.context, &section) }) else { return };
        let labels = section.labels.to_vec();
        let (entries, secondaries) = (section.entries.len(), section.secondaries.len());
        capture.list.retract(entries, secondaries);
        // Vulkan lets a label span command buffers, but Mesa 22.3, lavapipe included, then crashes. So each
        // section ends its labels and the next begins them again, until support for that version goes.
        let end = Captured::Command(Command::EndDebugUtilsLabelEXT {});
        capture.list.entries.extend(labels.iter().map(|_| end));

        let (sections, simultaneous) = (&mut *self.sections.lock(), capture.list.simultaneous);
        if sections.is_empty() || !capture.list.entries.is_empty() {
            sections.push_own(&mut capture.list);
        }
        sections.push_cached(cached);
        capture.clear();
        capture.list.simultaneous = simultaneous;
        // The labels' text lies in a section's list, which outlasts this one's entries.
        capture.list.entries.extend(labels);
    }

    /// Makes `vkEndCommandBuffer` fail.
    pub unsafe fn fail(&self, error: vk::Result) {
        unsafe { self.open.get() }.capture.fail(error);
    }

    /// Visits the commands that it had when it last ended: a list for each section, with that one's index.
    pub(crate) fn for_each_list(&self, mut visit: impl FnMut(usize, &Arc<CommandList>)) {
        self.sections.lock().lists().enumerate().for_each(|(index, list)| visit(index, list));
    }

    /// The driver cannot take the handle as it is.
    pub(crate) fn needs_plan(&self) -> bool {
        self.sections.lock().lists().any(|list| list.needs_plan())
    }

    /// What to submit on a queue for a section, if not just the handle. `unchain` asks for real ends and
    /// begins of passes in place of suspending and resuming them.
    pub(crate) unsafe fn recording(
        &self,
        section: usize,
        queue: usize,
        unchain: bool,
    ) -> VkResult<Option<Arc<Recording>>> {
        unsafe { self.sections.lock().recording(&self.context, section, queue, unchain) }
    }

    /// From now on, no primary can execute the commands that it has.
    pub(super) fn withdraw(&self) {
        if self.secondary
            && let Some(list) = self.context.secondaries.remove(self.handle)
        {
            self.cache.forget(&list);
        }
    }

    /// The buffer must not be pending. `release` also gives back the memory that it would reuse.
    pub(super) unsafe fn reset(&self, release: bool) {
        let open = unsafe { self.open.get() };
        self.withdraw();
        open.capture.clear();
        unsafe { self.sections.lock().clear(&mut open.capture.list, release) };
        if release {
            open.capture = Capture::default();
        }
        open.tracker.reset(release);
        (open.bound, open.finder, open.unended) = Default::default();
    }

    pub(super) unsafe fn begin(
        &self,
        mut info: vk::CommandBufferBeginInfo<'static>,
    ) -> VkResult<()> {
        let (gpu, mut views) = (&self.context.gpu, Views::OutsidePass);
        let mut heaps = None;
        let mut inherited;
        if self.secondary {
            inherited = unsafe { *info.p_inheritance_info };
            inherited.pipeline_statistics &= !QueryPool::MESH_STATISTICS;
            info.p_inheritance_info = &inherited;
            heaps = unsafe { find(inherited.p_next) };
            let rendering =
                unsafe { find::<vk::CommandBufferInheritanceRenderingInfo>(inherited.p_next) };
            if info.flags.contains(Usage::RENDER_PASS_CONTINUE) {
                views = match inherited.render_pass == vk::RenderPass::null() {
                    true => Views::Mask(rendering.map_or(0, |rendering| rendering.view_mask)),
                    false => Views::Subpass(inherited.render_pass, inherited.subpass),
                };
            }
        }
        if unsafe { self.open.get() }.unended {
            // To the application the buffer is invalid, and may begin again (00049).
            unsafe { gpu.reset_command_buffer(self.handle, vk::CommandBufferResetFlags::empty()) }?;
        }
        unsafe { gpu.begin_command_buffer(self.handle, &info) }?;
        unsafe { self.reset(false) };
        let Open { capture, tracker, .. } = unsafe { self.open.get() };
        tracker.begin(info.flags, self.secondary);
        capture.begin(info.flags, views);
        heaps.map_or(Ok(()), |heaps| unsafe { capture.inherit(&self.context, heaps) })
    }

    pub(super) unsafe fn end(&self) -> VkResult<()> {
        match unsafe { self.open.get() }.tracker.closing_barrier() {
            Ok(barrier) => barrier.into_iter().for_each(|barrier| unsafe { self.record(&barrier) }),
            Err(error) => unsafe { self.fail(error) },
        }
        let (context, open) = (&*self.context, unsafe { self.open.get() });
        let (sections, list) = (&mut *self.sections.lock(), &mut open.capture.list);
        // A primary is never cut after an error, so only its last list can have one.
        let error = list.error.map_or(Ok(()), Err);
        let emitted = if self.secondary {
            list.serial = Serial::next();
            let list = sections.push_own(list);
            context.secondaries.insert(self.handle, list.clone());
            error.and_then(|()| match list.needs_plan() {
                // The driver's buffer stays empty, since the commands are recorded with their pass.
                true => unsafe { context.gpu.end_command_buffer(self.handle) },
                false => unsafe { list.replay_and_end(&context.gpu, self.handle) },
            })
        } else {
            if sections.is_empty() || !list.entries.is_empty() {
                sections.push_own(list);
            }
            error.and_then(|()| unsafe { sections.record(context, self.handle, self.family) })
        };
        open.capture.clear();
        open.unended = emitted.is_err();
        emitted.inspect_err(|error| tracing::error!("cannot record a command buffer: {error:?}"))
    }
}
