//! Devices, and the way from a device-level entry point to the runtime.

use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use ash::vk;
use bumpalo::Bump;
use meshemu_runtime::api::{Command, Next};
use meshemu_runtime::{CommandBuffer, Device, Need};

use crate::dispatch::Registry;
use crate::generated;
use crate::guard::{Outcome, guard, report};
use crate::instance::INSTANCES;
use crate::loader::{self, erase, typed};

type Callbacks = *const vk::AllocationCallbacks<'static>;

static DEVICES: Registry<Entry> = Registry::new();

struct Entry {
    get_proc_addr: vk::PFN_vkGetDeviceProcAddr,
    destroy: vk::PFN_vkDestroyDevice,
    role: Role,
}

enum Role {
    /// The application gets the next layer's functions. Only debug labels and names still come through here.
    Absent(Box<Next>),
    Present(Arc<Device>),
}

pub unsafe extern "system" fn create(
    physical: vk::PhysicalDevice,
    info: *const vk::DeviceCreateInfo,
    callbacks: Callbacks,
    out: *mut vk::Device,
) -> vk::Result {
    guard("vkCreateDevice", || {
        let failed = vk::Result::ERROR_INITIALIZATION_FAILED;
        let instance = INSTANCES.get(physical).ok_or(failed)?;
        let mut info = *info;
        let link = loader::take_link::<vk::PFN_vkGetDeviceProcAddr>(
            info.p_next,
            vk::StructureType::LOADER_DEVICE_CREATE_INFO,
        );
        let (link, set_loader_data) =
            link.zip(loader::set_device_loader_data(info.p_next)).ok_or(failed)?;
        let create =
            (link.get_instance_proc_addr)(instance.next.handle(), c"vkCreateDevice".as_ptr());
        let create: vk::PFN_vkCreateDevice = typed(create).ok_or(failed)?;

        let bump = Bump::new();
        let support =
            (!instance.settings.disable).then(|| instance.support(physical)).transpose()?;
        let enabled = support
            .as_ref()
            .map(|support| support.enable(&mut info, &bump))
            .transpose()?
            .unwrap_or_default();
        create(physical, &info, callbacks, out).result()?;

        let handle = *out;
        let find = |name: &CStr| (link.lookup)(handle, name.as_ptr());
        let destroy: vk::PFN_vkDestroyDevice = typed(find(c"vkDestroyDevice")).ok_or(failed)?;
        let role =
            match support.filter(|_| enabled.has(Need::Shaders) || enabled.has(Need::MeshDraw)) {
                None => Role::Absent(Box::new(Next::load(find))),
                Some(support) => {
                    let (settings, labels) = (&instance.settings, instance.debug_utils.is_some());
                    let device = Device::new(
                        &instance.next,
                        physical,
                        handle,
                        find,
                        set_loader_data,
                        &support,
                        enabled,
                        settings,
                        labels,
                    );
                    Role::Present(device.inspect_err(|_| destroy(handle, callbacks))?)
                }
            };
        DEVICES.insert(handle, Entry { get_proc_addr: link.lookup, destroy, role });
        Ok(())
    })
}

unsafe extern "system" fn destroy(handle: vk::Device, callbacks: Callbacks) {
    guard("vkDestroyDevice", || {
        let Some(entry) = DEVICES.remove(handle) else { return };
        if let Role::Present(device) = &entry.role {
            device.close();
        }
        let destroy = entry.destroy;
        drop(entry);
        destroy(handle, callbacks);
    });
}

pub unsafe extern "system" fn get_proc_addr(
    handle: vk::Device,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    guard("vkGetDeviceProcAddr", || {
        let text = CStr::from_ptr(name).to_bytes();
        match text {
            b"vkGetDeviceProcAddr" => return erase(get_proc_addr as _),
            b"vkDestroyDevice" => return erase(destroy as _),
            _ => {}
        }
        let entry = DEVICES.get(handle)?;
        let next = (entry.get_proc_addr)(handle, name);
        match (&entry.role, generated::find(text)) {
            (Role::Present(device), Some((need, own)))
                if device.needs(need) && (next.is_some() || need == Need::MeshDraw) =>
            {
                erase(own)
            }
            _ => next,
        }
    })
}

/// For an entry point that only devices with a runtime hand out.
pub unsafe fn call<T: Outcome>(
    name: &str,
    handle: impl vk::Handle + Copy,
    body: impl FnOnce(&Device) -> T,
) -> T::Raw {
    guard(name, || match DEVICES.get(handle).as_deref() {
        Some(Entry { role: Role::Present(device), .. }) => body(device),
        _ => panic!("the handle belongs to no device of the layer's"),
    })
}

pub unsafe fn call_or_pass<T: Outcome + Default>(
    need: Need,
    handle: impl vk::Handle + Copy,
    own: impl FnOnce(&Device) -> T,
    pass: impl FnOnce(&Next) -> T,
) -> T::Raw {
    guard("a command", || match DEVICES.get(handle).as_deref().map(|entry| &entry.role) {
        Some(Role::Present(device)) if device.needs(need) => own(device),
        Some(Role::Present(device)) => pass(device.next()),
        Some(Role::Absent(next)) => pass(next),
        None => T::default(),
    })
}

thread_local! {
    /// The buffer that this thread last recorded into, and the generation in which it was looked up.
    static RECENT: Cell<(vk::CommandBuffer, u64, *const CommandBuffer)> = const { Cell::new((vk::CommandBuffer::null(), 0, std::ptr::null())) };
}

pub unsafe fn record(handle: vk::CommandBuffer, command: Command) {
    let (recent, generation, buffer) = RECENT.get();
    if recent == handle && generation == CommandBuffer::generation() {
        return capture(&*buffer, command);
    }
    let pass = |next: &Next| command.replay(next, handle);
    let own = |device: &Device| match device.command_buffer(handle) {
        Some(buffer) => {
            RECENT.set((handle, CommandBuffer::generation(), buffer));
            capture(buffer, command);
        }
        None => pass(device.next()),
    };
    call_or_pass(Need::Tracking, handle, own, pass);
}

#[inline]
unsafe fn capture(buffer: &CommandBuffer, command: Command) {
    if let Err(panic) = catch_unwind(AssertUnwindSafe(|| buffer.record(command))) {
        report("a command", &*panic);
        buffer.fail(vk::Result::ERROR_UNKNOWN);
    }
}
