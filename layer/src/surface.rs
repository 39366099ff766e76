//! Tells the runtime which surfaces are Wayland's.

use ash::vk;
use meshemu_runtime::Callbacks;

use crate::guard::guard;
use crate::instances::INSTANCES;

pub unsafe extern "system" fn create_wayland(
    handle: vk::Instance,
    info: *const vk::WaylandSurfaceCreateInfoKHR,
    callbacks: Callbacks,
    out: *mut vk::SurfaceKHR,
) -> vk::Result {
    guard("vkCreateWaylandSurfaceKHR", || {
        let instance =
            unsafe { INSTANCES.get(handle) }.ok_or(vk::Result::ERROR_INITIALIZATION_FAILED)?;
        unsafe { (instance.wayland.create_wayland_surface_khr)(handle, info, callbacks, out) }
            .result()?;
        instance.surfaces.add_wayland(unsafe { *out });
        Ok(())
    })
}

pub unsafe extern "system" fn destroy(
    handle: vk::Instance,
    surface: vk::SurfaceKHR,
    callbacks: Callbacks,
) {
    guard("vkDestroySurfaceKHR", || {
        if let Some(instance) = unsafe { INSTANCES.get(handle) } {
            instance.surfaces.remove(surface);
            unsafe { (instance.surface.destroy_surface_khr)(handle, surface, callbacks) };
        }
    });
}
