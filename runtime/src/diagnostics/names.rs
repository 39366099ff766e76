//! Names for the layer's objects, as RenderDoc shows them.

use std::ffi::CString;
use std::fmt::Display;

use ash::vk;

use crate::gpu::Gpu;

impl Gpu {
    pub fn name(&self, handle: impl vk::Handle, name: impl Display) {
        if !self.debug_utils {
            return;
        }
        if let Ok(name) = CString::new(format!("meshemu {name}")) {
            let info =
                vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle).object_name(&name);
            // SAFETY: the layer has just created the object. A name that fails is not missed.
            let _ = unsafe {
                self.next.set_debug_utils_object_name_ext(self.handle(), (&raw const info).cast())
            };
        }
    }
}
