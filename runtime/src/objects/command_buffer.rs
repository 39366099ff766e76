//! Command pools and buffers. With mesh shaders, the driver gets a buffer's commands only when it ends.

use std::cell::UnsafeCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use ash::prelude::VkResult;
use ash::vk::{self, CommandBufferUsageFlags as Usage};
use parking_lot::Mutex;

use super::Callbacks;
use super::query::MESH_STATISTICS;
use crate::api::{Command, array, find};
use crate::capture::{Capture, List};
use crate::classic::Tracker;
use crate::emit::{Recording, Recordings};
use crate::{Device, Support};

static FREED: AtomicU64 = AtomicU64::new(0);

/// A pool whose buffers are captured.
pub struct CommandPool {
    family: u32,
    buffers: Mutex<rustc_hash::FxHashSet<vk::CommandBuffer>>,
}

pub struct CommandBuffer {
    device: *const Device,
    handle: vk::CommandBuffer,
    family: u32,
    secondary: bool,
    /// Written only under the application's synchronisation of the buffer, and never while it is pending.
    capture: UnsafeCell<Capture>,
    tracker: UnsafeCell<Tracker>,
    recordings: Mutex<Recordings>,
    /// Its end failed, which may have left the driver's buffer recording.
    unended: AtomicBool,
}

impl CommandBuffer {
    /// Changes before any handle can come to mean another buffer.
    #[inline]
    pub fn generation() -> u64 {
        FREED.load(Ordering::Acquire)
    }

    pub(crate) fn next_generation() {
        FREED.fetch_add(1, Ordering::Release);
    }

    #[inline]
    pub unsafe fn record(&self, command: Command) {
        let device = &*self.device;
        let send = |command: Command| match device.gpu.enabled.mesh {
            true => (*self.capture.get()).add(device, command),
            false => command.replay(device.next(), self.handle),
        };
        if device.gpu.enabled.classic.tracks()
            && let Err(error) = (*self.tracker.get()).see(device, &command, send)
        {
            return self.fail(error);
        }
        send(command);
    }

    /// Makes `vkEndCommandBuffer` fail.
    pub unsafe fn fail(&self, error: vk::Result) {
        (*self.capture.get()).fail(error);
    }

    pub(crate) unsafe fn list(&self) -> &Arc<List> {
        (*self.capture.get()).list()
    }

    unsafe fn reset(&self, release: bool) {
        self.unended.store(false, Ordering::Relaxed);
        self.recordings.lock().clear(release);
        (*self.capture.get()).clear(release);
        *self.tracker.get() = Tracker::default();
    }

    /// What to submit on a queue, if not just the handle.
    pub(crate) unsafe fn recording(
        &self,
        queue: usize,
        unchain: bool,
    ) -> VkResult<Option<Arc<Recording>>> {
        self.recordings.lock().for_submission(&*self.device, self.list(), queue, unchain)
    }

    unsafe fn end(&self, device: &Device) -> VkResult<()> {
        let list = self.list();
        let emitted = list.outcome().and_then(|()| {
            if list.needs_emitter() && !self.secondary {
                return self.recordings.lock().end(device, list, self.handle, self.family);
            }
            // A secondary buffer that needs the emitter stays empty: its primary inlines it.
            if !list.needs_emitter() {
                list.commands.iter().for_each(|command| command.replay(device.next(), self.handle));
            }
            device.gpu.end_command_buffer(self.handle)
        });
        self.unended.store(emitted.is_err(), Ordering::Relaxed);
        emitted.inspect_err(|error| tracing::error!("cannot record a command buffer: {error:?}"))
    }
}

impl Device {
    /// `None` for a buffer that is not captured. The reference is good until the buffer is freed.
    pub unsafe fn command_buffer<'a>(
        &self,
        handle: vk::CommandBuffer,
    ) -> Option<&'a CommandBuffer> {
        self.objects.command_buffers.borrow(handle)
    }

    pub unsafe fn create_command_pool(
        &self,
        info: *const vk::CommandPoolCreateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::CommandPool,
    ) -> VkResult<()> {
        self.next().create_command_pool(self.gpu.handle(), info, callbacks, out).result()?;
        let family = (*info).queue_family_index;
        if self.gpu.support.families.get(family as usize).is_some_and(Support::captures) {
            self.objects
                .command_pools
                .insert(*out, CommandPool { family, buffers: Mutex::default() });
        }
        Ok(())
    }

    pub unsafe fn destroy_command_pool(&self, handle: vk::CommandPool, callbacks: Callbacks) {
        let buffers = self
            .objects
            .command_pools
            .remove(handle)
            .map(|pool| std::mem::take(&mut *pool.buffers.lock()));
        let _kept_until_after: Vec<_> =
            buffers.into_iter().flatten().map(|b| self.objects.command_buffers.remove(b)).collect();
        CommandBuffer::next_generation();
        self.gpu.destroy_command_pool(handle, callbacks.as_ref());
    }

    pub unsafe fn reset_command_pool(
        &self,
        handle: vk::CommandPool,
        flags: vk::CommandPoolResetFlags,
    ) -> VkResult<()> {
        self.gpu.reset_command_pool(handle, flags)?;
        if let Some(pool) = self.objects.command_pools.get(handle) {
            let (handles, release) =
                (pool.buffers.lock(), flags.contains(vk::CommandPoolResetFlags::RELEASE_RESOURCES));
            // Primaries first: they hold on to their secondaries' lists.
            for secondary in [false, true] {
                let buffers = handles.iter().filter_map(|&buffer| self.command_buffer(buffer));
                buffers
                    .filter(|buffer| buffer.secondary == secondary)
                    .for_each(|buffer| buffer.reset(release));
            }
        }
        Ok(())
    }

    pub unsafe fn allocate_command_buffers(
        &self,
        info: *const vk::CommandBufferAllocateInfo<'static>,
        out: *mut vk::CommandBuffer,
    ) -> VkResult<()> {
        self.next().allocate_command_buffers(self.gpu.handle(), info, out).result()?;
        let Some(pool) = self.objects.command_pools.get((*info).command_pool) else {
            return Ok(());
        };
        for &handle in array(out, (*info).command_buffer_count) {
            pool.buffers.lock().insert(handle);
            let buffer = CommandBuffer {
                device: self,
                handle,
                family: pool.family,
                secondary: (*info).level == vk::CommandBufferLevel::SECONDARY,
                capture: UnsafeCell::default(),
                tracker: UnsafeCell::default(),
                recordings: Mutex::default(),
                unended: AtomicBool::default(),
            };
            self.objects.command_buffers.insert(handle, buffer);
        }
        Ok(())
    }

    pub unsafe fn free_command_buffers(
        &self,
        handle: vk::CommandPool,
        count: u32,
        first: *const vk::CommandBuffer,
    ) {
        let mut _kept_until_after = Vec::new();
        if let Some(pool) = self.objects.command_pools.get(handle) {
            for buffer in array(first, count) {
                pool.buffers.lock().remove(buffer);
                _kept_until_after.push(self.objects.command_buffers.remove(*buffer));
            }
        }
        CommandBuffer::next_generation();
        self.next().free_command_buffers(self.gpu.handle(), handle, count, first);
    }

    pub unsafe fn begin_command_buffer(
        &self,
        handle: vk::CommandBuffer,
        info: *const vk::CommandBufferBeginInfo<'static>,
    ) -> VkResult<()> {
        let Some(buffer) = self.command_buffer(handle) else {
            return self.gpu.begin_command_buffer(handle, &*info);
        };
        let mut info = *info;
        let mut view_mask = 0;
        let mut inherited;
        if buffer.secondary {
            inherited = *info.p_inheritance_info;
            inherited.pipeline_statistics &= !MESH_STATISTICS;
            info.p_inheritance_info = &inherited;
            let rendering = find::<vk::CommandBufferInheritanceRenderingInfo>(inherited.p_next);
            view_mask = rendering
                .filter(|_| info.flags.contains(Usage::RENDER_PASS_CONTINUE))
                .map_or(0, |r| r.view_mask);
        }
        if buffer.unended.load(Ordering::Relaxed) {
            // To the application the buffer is invalid, and may begin again (00049).
            self.gpu.reset_command_buffer(handle, vk::CommandBufferResetFlags::empty())?;
        }
        self.gpu.begin_command_buffer(handle, &info)?;
        buffer.reset(false);
        (*buffer.capture.get()).begin(info.flags, view_mask);
        Ok(())
    }

    pub unsafe fn end_command_buffer(&self, handle: vk::CommandBuffer) -> VkResult<()> {
        self.command_buffer(handle)
            .map_or_else(|| self.gpu.end_command_buffer(handle), |buffer| buffer.end(self))
    }

    pub unsafe fn reset_command_buffer(
        &self,
        handle: vk::CommandBuffer,
        flags: vk::CommandBufferResetFlags,
    ) -> VkResult<()> {
        self.gpu.reset_command_buffer(handle, flags)?;
        if let Some(buffer) = self.command_buffer(handle) {
            buffer.reset(flags.contains(vk::CommandBufferResetFlags::RELEASE_RESOURCES));
        }
        Ok(())
    }
}
