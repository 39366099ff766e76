//! What the machine's loader and GPUs have.

use std::ffi::{CStr, c_void};
use std::path::Path;
use std::ptr;

use anyhow::{Context, Result, ensure};
use ash::vk;
use meshemu_manifest::{LAYER_NAME, Settings};
use meshemu_runtime::{Support, Unserved, Verdict};
use serde::{Deserialize, Serialize};

/// Enough to tell what the layer would do.
pub const API: u32 = vk::API_VERSION_1_2;

#[derive(Serialize, Deserialize)]
pub struct Survey {
    pub loader: String,
    pub gpus: Vec<Found>,
    /// `vkGetInstanceProcAddr` hands out the mesh draws.
    pub instance_has_mesh_draws: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Found {
    pub name: String,
    pub driver: String,
    pub vulkan: String,
    pub software: bool,
    pub discrete: bool,
    /// The cap on its arenas, under the current settings.
    pub arena_mib: u32,
    pub native: bool,
    /// The layer would emulate mesh shaders, under the current settings.
    pub emulated: bool,
    /// Why the layer cannot serve this GPU.
    pub obstacle: Option<String>,
    pub native_barycentrics: bool,
    pub emulated_barycentrics: bool,
    /// Why the GPU would have neither native nor emulated barycentrics.
    pub withheld: Option<String>,
    pub native_float16: bool,
    pub emulated_float16: bool,
    /// Why the GPU would have neither native nor emulated 16-bit floats.
    pub no_float16: Option<String>,
}

/// Loads the library as the loader does, which would not say why it failed.
pub fn negotiate(library: &Path) -> Result<()> {
    /// `VkNegotiateLayerInterface`, of vk_layer.h.
    #[repr(C)]
    struct Interface {
        kind: u32,
        next: *mut c_void,
        version: u32,
        functions: [Option<unsafe extern "system" fn()>; 3],
    }
    type Negotiate = unsafe extern "system" fn(*mut Interface) -> vk::Result;

    let mut interface =
        Interface { kind: 1, next: ptr::null_mut(), version: 2, functions: [None; 3] };
    // SAFETY: the library is our layer, and the loader's interface fixes this signature.
    let result = unsafe {
        let library = libloading::Library::new(library)?;
        library.get::<Negotiate>(b"vkNegotiateLoaderLayerInterfaceVersion")?(&mut interface)
    };
    let agreed = interface.version == 2 && interface.functions[..2].iter().all(Option::is_some);
    ensure!(result == vk::Result::SUCCESS && agreed, "it refused to negotiate ({result:?})");
    Ok(())
}

pub struct Vulkan {
    pub entry: ash::Entry,
    pub instance: ash::Instance,
    /// The version that it asked for.
    pub api: u32,
    /// The instance's GPUs, of which there is at least one.
    pub gpus: Vec<vk::PhysicalDevice>,
}

impl Vulkan {
    pub fn start(api: u32) -> Result<Self> {
        let application =
            vk::ApplicationInfo::default().application_name(c"meshemu").api_version(api);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        // SAFETY: the system's loader is trusted, and `entry` keeps it loaded.
        unsafe {
            let entry = ash::Entry::load().context("there is no Vulkan loader")?;
            let instance = entry.create_instance(&info, None).context("no Vulkan driver starts")?;
            let gpus = instance.enumerate_physical_devices().context("Vulkan finds no GPU")?;
            ensure!(!gpus.is_empty(), "Vulkan finds no GPU");
            Ok(Self { entry, instance, api, gpus })
        }
    }

    /// The loader answers this query with the layers that are active in the instance.
    pub fn has_layer(&self) -> Result<bool> {
        // SAFETY: the GPU is one of this instance's.
        let active = unsafe { self.instance.enumerate_device_layer_properties(self.gpus[0])? };
        let mut names = active.iter().filter_map(|layer| layer.layer_name_as_c_str().ok());
        Ok(names.any(|name| name.to_bytes().starts_with(LAYER_NAME.as_bytes())))
    }

    pub fn offers(&self, gpu: vk::PhysicalDevice, extension: &CStr) -> Result<bool> {
        // SAFETY: `gpu` is one of this instance's.
        let offered = unsafe { self.instance.enumerate_device_extension_properties(gpu)? };
        Ok(offered.iter().any(|found| found.extension_name_as_c_str() == Ok(extension)))
    }

    /// Whether the GPU with this index has no mesh shaders because RenderDoc lies below the layer.
    pub fn is_obstructed(&self, index: usize) -> Result<bool> {
        let gpu = *self.gpus.get(index).context("the GPU has gone")?;
        Ok(!self.offers(gpu, ash::ext::mesh_shader::NAME)?
            && self.support(gpu)?.physical.unserved == Some(Unserved::RenderDocBelow))
    }

    /// What the layer makes of a GPU that looks as it does from here.
    fn support(&self, gpu: vk::PhysicalDevice) -> Result<Support> {
        let settings = Settings::load(&[]).settings;
        // SAFETY: `gpu` is one of this instance's, which asked for this version.
        Ok(unsafe { Support::probe(&self.instance, gpu, self.api, c"", &settings)? })
    }

    /// Looks the mesh draws up as volk does: through the instance, among names that the loader
    /// has never heard of.
    fn has_mesh_draws(&self) -> bool {
        // SAFETY: the instance exists, and any name may be asked for.
        let has = |name: &CStr| unsafe {
            self.entry.get_instance_proc_addr(self.instance.handle(), name.as_ptr()).is_some()
        };
        has(c"vkCmdOfAFutureExtensionEXT");
        [c"vkCmdDrawMeshTasksEXT", c"vkCmdDrawMeshTasksIndirectEXT"].into_iter().all(has)
    }

    fn describe(&self, gpu: vk::PhysicalDevice) -> Result<Found> {
        // SAFETY: `gpu` is one of this instance's.
        let properties = unsafe { self.instance.get_physical_device_properties(gpu) };
        let mut driver = format!("version {:#x}", properties.driver_version);
        if properties.api_version >= vk::API_VERSION_1_2 {
            let mut named = vk::PhysicalDeviceDriverProperties::default();
            let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut named);
            // SAFETY: the structure is core in Vulkan 1.2.
            unsafe { self.instance.get_physical_device_properties2(gpu, &mut chain) };
            let (name, details) = (named.driver_name_as_c_str()?, named.driver_info_as_c_str()?);
            driver = format!("{} {}", name.to_string_lossy(), details.to_string_lossy());
        }
        let support = self.support(gpu)?;
        Ok(Found {
            name: properties.device_name_as_c_str()?.to_string_lossy().into_owned(),
            driver,
            vulkan: version(properties.api_version),
            software: properties.device_type == vk::PhysicalDeviceType::CPU,
            discrete: properties.device_type == vk::PhysicalDeviceType::DISCRETE_GPU,
            arena_mib: support.physical.arena_mib(&Settings::load(&[]).settings),
            native: self.offers(gpu, ash::ext::mesh_shader::NAME)?,
            emulated: support.mesh == Verdict::Emulated,
            native_barycentrics: self.offers(gpu, ash::khr::fragment_shader_barycentric::NAME)?,
            emulated_barycentrics: support.emulates_barycentrics() == Ok(true),
            withheld: support.emulates_barycentrics().err().map(|why| why.to_string()),
            native_float16: support.has_native_float16(),
            emulated_float16: support.widens_float16() == Ok(true),
            no_float16: support.widens_float16().err().map(|why| why.to_string()),
            obstacle: match support.mesh {
                Verdict::Unserved(why) => Some(why.to_string()),
                Verdict::Native | Verdict::Emulated => None,
            },
        })
    }
}

impl Drop for Vulkan {
    fn drop(&mut self) {
        // SAFETY: a device borrows its `Vulkan`, and is destroyed by now.
        unsafe { self.instance.destroy_instance(None) };
    }
}

pub fn survey() -> Result<Survey> {
    let vulkan = Vulkan::start(API)?;
    // SAFETY: the call has no preconditions.
    let loader = unsafe { vulkan.entry.try_enumerate_instance_version()? };
    let gpus = vulkan.gpus.iter().map(|&gpu| vulkan.describe(gpu)).collect::<Result<_>>()?;
    let loader = version(loader.unwrap_or(vk::API_VERSION_1_0));
    Ok(Survey { loader, gpus, instance_has_mesh_draws: vulkan.has_mesh_draws() })
}

fn version(packed: u32) -> String {
    let (major, minor) = (vk::api_version_major(packed), vk::api_version_minor(packed));
    format!("{major}.{minor}.{}", vk::api_version_patch(packed))
}
