//! What deferring needs to know of the application's semaphores.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, ExternalSemaphoreHandleTypeFlags as Handles};
use meshemu_api::find;

use super::names::Names;
use super::schedule::{SLICE, Schedule, deadline};
use super::submission::Operation;
use crate::gpu::{Callbacks, Gpu};
use crate::objects::Table;

pub struct Semaphores {
    gpu: Arc<Gpu>,
    schedule: Arc<Schedule>,
    timelines: Table<vk::Semaphore, ()>,
    /// Those whose payload another device or process may hold too.
    shared: Table<vk::Semaphore, ()>,
}

impl Semaphores {
    pub(super) fn new(gpu: &Arc<Gpu>, schedule: &Arc<Schedule>) -> Self {
        Self {
            gpu: gpu.clone(),
            schedule: schedule.clone(),
            timelines: Table::default(),
            shared: Table::default(),
        }
    }

    pub(super) fn names(&self, waits: &[Operation], signals: &[Operation]) -> Names {
        let name = |op: &Operation| {
            (op.semaphore, if self.timelines.has(op.semaphore) { op.value } else { 0 })
        };
        Names {
            waits: waits.iter().map(name).collect(),
            signals: signals.iter().map(name).collect(),
            ..Default::default()
        }
    }

    /// Others may wait for a shared binary semaphore as soon as the call that signals it returns, so
    /// the driver must have that signal by then. They may not while it depends on a timeline value
    /// that nobody has submitted (03238), and then this gives up after a while.
    pub(super) unsafe fn hand_over_shared(&self) {
        let is_shared =
            |&(semaphore, value): &(vk::Semaphore, u64)| value == 0 && self.shared.has(semaphore);
        let is_unreached = |&(semaphore, value): &(vk::Semaphore, u64)| {
            value != 0
                && !unsafe { self.gpu.get_semaphore_counter_value(semaphore) }
                    .is_ok_and(|now| now >= value)
        };
        while !self
            .schedule
            .settle(None, deadline(SLICE), |names| names.signals.iter().any(is_shared))
            && !self.schedule.is_pending(|names| names.waits.iter().any(is_unreached))
        {}
    }

    /// Ahead of an export or an import. A sync file copies the payload, so its signal must have been
    /// submitted; the other handles refer to it, and may come before all that it waits for.
    pub fn share(&self, semaphore: vk::Semaphore, handle: Handles) {
        match handle {
            Handles::SYNC_FD => self.schedule.settle_object(semaphore),
            _ => self.shared.insert(semaphore, ()),
        }
    }

    pub unsafe fn create_semaphore(
        &self,
        info: *const vk::SemaphoreCreateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::Semaphore,
    ) -> VkResult<()> {
        let (info, out) = unsafe { (&*info, &mut *out) };
        *out = unsafe { self.gpu.create_semaphore(info, callbacks.as_ref()) }?;
        let kind = unsafe { find::<vk::SemaphoreTypeCreateInfo>(info.p_next) };
        if kind.is_some_and(|kind| kind.semaphore_type == vk::SemaphoreType::TIMELINE) {
            self.timelines.insert(*out, ());
        }
        Ok(())
    }

    pub unsafe fn signal_semaphore(
        &self,
        info: *const vk::SemaphoreSignalInfo<'static>,
    ) -> VkResult<()> {
        let _in_driver = self.schedule.enter_driver();
        unsafe { self.gpu.signal_semaphore(&*info) }
    }

    pub unsafe fn destroy_semaphore(&self, semaphore: vk::Semaphore, callbacks: Callbacks) {
        self.schedule.settle_object(semaphore);
        self.timelines.remove(semaphore);
        self.shared.remove(semaphore);
        unsafe { self.gpu.destroy_semaphore(semaphore, callbacks.as_ref()) };
    }
}
