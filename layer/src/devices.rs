//! The live devices, and the way from a device-level entry point to the runtime.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use ash::vk;
use meshemu_api::{Command, Next};
use meshemu_runtime::{CommandBuffer, CommandBuffers, Device, Need, panicked};

use crate::allocator::Allocator;
use crate::dispatch::Registry;
use crate::guard::{Outcome, guard_raw};
use crate::messages::deliver_waiting;

pub static DEVICES: Registry<KnownDevice> = Registry::new();

pub struct KnownDevice {
    pub get_proc_addr: vk::PFN_vkGetDeviceProcAddr,
    pub destroy: vk::PFN_vkDestroyDevice,
    pub role: Role,
    /// What the driver got in place of the application's callbacks.
    pub allocator: Option<Arc<Allocator>>,
}

pub enum Role {
    /// The application gets the next layer's functions. Only calls that were looked up through the
    /// instance still come through the layer.
    Absent(Box<Next>),
    Present(Device),
}

/// Runs `own` if the device of this handle has that need, and otherwise `pass`. An entry point that
/// was looked up through the instance is called for every device.
pub unsafe fn call<T: Outcome>(
    name: &str,
    need: Need,
    handle: impl vk::Handle + Copy,
    own: impl FnOnce(&Device) -> T,
    pass: impl FnOnce(&Next) -> T::Raw,
) -> T::Raw {
    guard_raw::<T>(name, || {
        match unsafe { DEVICES.get(handle) }.as_deref().map(|entry| &entry.role) {
            Some(Role::Present(device)) if device.needs(need) => {
                let outcome = own(device);
                deliver_waiting();
                outcome.into_raw()
            }
            Some(Role::Present(device)) => pass(device.next()),
            Some(Role::Absent(next)) => pass(next),
            None => panic!("the handle belongs to no device of the layer's"),
        }
    })
}

thread_local! {
    /// The buffer that this thread last recorded into, and the generation in which it was looked up.
    static RECENT: Cell<(vk::CommandBuffer, u64, *const CommandBuffer)> = const { Cell::new((vk::CommandBuffer::null(), 0, std::ptr::null())) };
}

pub unsafe fn record(handle: vk::CommandBuffer, command: Command) {
    let (recent, generation, buffer) = RECENT.get();
    if recent == handle && generation == CommandBuffers::generation() {
        return unsafe { capture(&*buffer, &command) };
    }
    let pass = |next: &Next| unsafe { next.replay(handle, &command) };
    let own = |device: &Device| match unsafe { device.buffers.get(handle) } {
        Some(buffer) => {
            RECENT.set((handle, CommandBuffers::generation(), buffer));
            unsafe { capture(buffer, &command) };
        }
        None => pass(device.next()),
    };
    unsafe { call("a command", Need::Tracking, handle, own, pass) };
}

#[inline]
unsafe fn capture(buffer: &CommandBuffer, command: &Command) {
    if let Err(panic) = catch_unwind(AssertUnwindSafe(|| unsafe { buffer.record(command) })) {
        unsafe { buffer.fail(panicked("a command", &*panic)) };
    }
}
