//! Names for the layer's objects and labels, as RenderDoc shows them.

use std::ffi::CString;
use std::fmt::{self, Display};

use ash::vk::{self, Handle};

use crate::Device;
use crate::gpu::Gpu;
use crate::objects::program::Program;

impl Gpu {
    pub fn name(&self, handle: impl Handle, name: impl Display) {
        if !self.debug_utils {
            return;
        }
        if let Ok(name) = CString::new(format!("meshemu {name}")) {
            let info =
                vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle).object_name(&name);
            // SAFETY: the object is the layer's, and alive. A name that fails is not missed.
            let _ = unsafe {
                self.next.set_debug_utils_object_name_ext(self.handle(), (&raw const info).cast())
            };
        }
    }
}

/// The application's name for the pipeline, if it gave one, and the id that logs and dumps use.
impl Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &*self.name.lock() {
            Some(name) => write!(out, "pipeline {name:?} ({:016x})", self.id),
            None => write!(out, "pipeline {:016x}", self.id),
        }
    }
}

impl Device {
    /// A mesh pipeline's name goes to its compute pipelines too, and into its draws' labels.
    pub unsafe fn set_debug_utils_object_name_ext(
        &self,
        info: *const vk::DebugUtilsObjectNameInfoEXT<'static>,
    ) -> vk::Result {
        let named = &*info;
        if named.object_type == vk::ObjectType::PIPELINE
            && let Some(program) =
                self.objects.programs.get(vk::Pipeline::from_raw(named.object_handle))
        {
            let name = named.object_name_as_c_str().filter(|name| !name.is_empty());
            *program.name.lock() = name.map(|name| name.to_string_lossy().into_owned());
            if let Some(task) = &program.task {
                self.gpu.name(task.handle, format_args!("task stage of {program}"));
            }
            self.gpu.name(program.mesh.handle, format_args!("mesh stage of {program}"));
        }
        self.next().set_debug_utils_object_name_ext(self.gpu.handle(), info)
    }
}
