//! An instance and a device, as an application that knows nothing of the layer would create them.

use std::any::Any;
use std::ffi::{CStr, OsStr, c_char};
use std::sync::{LazyLock, Mutex};
use std::{env, fs, ptr};

use ash::prelude::VkResult;
use ash::{ext, khr, vk};

use crate::{On, on_gpu, scratch, set_env, target};

/// The Vulkan loader.
pub fn entry() -> &'static ash::Entry {
    // SAFETY: the symbol has this type in every loader, and the library is never unloaded.
    static ENTRY: LazyLock<ash::Entry> = LazyLock::new(|| unsafe {
        let library = Box::leak(Box::new(
            libloading::Library::new("libvulkan.so.1").expect("a Vulkan loader"),
        ));
        let get_instance_proc_addr = *library.get(b"vkGetInstanceProcAddr").unwrap();
        ash::Entry::from_static_fn(ash::StaticFn { get_instance_proc_addr })
    });
    &ENTRY
}

#[derive(Clone, Copy, Debug)]
pub struct Queue {
    pub handle: vk::Queue,
    pub family: u32,
    pub flags: vk::QueueFlags,
}

type Callbacks = Option<&'static vk::AllocationCallbacks<'static>>;

/// A device, which owns what is made through it and dereferences to [`ash::Device`].
pub struct Gpu {
    pub instance: ash::Instance,
    pub physical: vk::PhysicalDevice,
    pub device: ash::Device,
    pub mesh: ext::mesh_shader::Device,
    /// The first is a graphics queue.
    pub queues: Vec<Queue>,
    /// The lesser of the application's version and the device's.
    pub api: u32,
    pub properties: vk::PhysicalDeviceProperties,
    pub mesh_properties: vk::PhysicalDeviceMeshShaderPropertiesEXT<'static>,
    /// What the device offers; all zero without the extension.
    pub mesh_features: vk::PhysicalDeviceMeshShaderFeaturesEXT<'static>,
    /// The stages that descriptor sets are visible to by default.
    pub(crate) stages: vk::ShaderStageFlags,
    pub(crate) extensions: Vec<&'static CStr>,
    pub(crate) owned: Mutex<Vec<(vk::ObjectType, u64)>>,
    callbacks: [Callbacks; 2],
}

// SAFETY: the only raw pointers are the null `p_next` of the two mesh structures, and the callbacks' user data.
unsafe impl Sync for Gpu {}

impl std::ops::Deref for Gpu {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.device
    }
}

impl Gpu {
    /// Vulkan 1.3 with task and mesh shaders, draw parameters, dynamic rendering, synchronization2,
    /// maintenance4 and every 1.0 feature of the device but robust buffer access.
    #[expect(clippy::new_without_default)]
    pub fn new() -> Self {
        Self::builder().build()
    }

    pub fn builder() -> GpuBuilder {
        GpuBuilder {
            api: vk::API_VERSION_1_3,
            mesh: true,
            all_queues: false,
            queue_flags: Default::default(),
            engine: c"",
            layers: Vec::new(),
            layer_settings: Vec::new(),
            instance_extensions: Vec::new(),
            extensions: Vec::new(),
            features: Vec::new(),
            core: |_| {},
            callbacks: [None; 2],
        }
    }

    pub fn queue(&self) -> vk::Queue {
        self.queues[0].handle
    }

    pub fn is_software(&self) -> bool {
        self.properties.device_type == vk::PhysicalDeviceType::CPU
    }

    /// Whether the device offers an extension.
    pub fn offers(&self, extension: &CStr) -> bool {
        offers(&self.instance, self.physical, extension)
    }

    /// One structure of the device's features.
    pub fn features<T: vk::ExtendsPhysicalDeviceFeatures2 + Default>(&self) -> T {
        let mut features = T::default();
        let mut all = vk::PhysicalDeviceFeatures2::default().push_next(&mut features);
        unsafe { self.instance.get_physical_device_features2(self.physical, &mut all) };
        features
    }

    /// One structure of the device's properties.
    pub fn properties<T: vk::ExtendsPhysicalDeviceProperties2 + Default>(&self) -> T {
        let mut properties = T::default();
        let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut properties);
        unsafe { self.instance.get_physical_device_properties2(self.physical, &mut all) };
        properties
    }

    /// Whether the driver can only compile: see [`On::POLARIS`].
    pub(crate) fn compiles_only(&self) -> bool {
        target() == On::POLARIS
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        if !self.compiles_only() {
            // A test may have lost the device on purpose.
            let _ = unsafe { self.device_wait_idle() };
        }
        self.destroy_owned();
        unsafe {
            self.destroy_device(self.callbacks[1]);
            self.instance.destroy_instance(self.callbacks[0]);
        }
    }
}

fn offers(instance: &ash::Instance, physical: vk::PhysicalDevice, extension: &CStr) -> bool {
    let all = unsafe { instance.enumerate_device_extension_properties(physical) }.unwrap();
    all.iter().any(|offered| offered.extension_name_as_c_str() == Ok(extension))
}

pub struct GpuBuilder {
    api: u32,
    mesh: bool,
    all_queues: bool,
    queue_flags: vk::DeviceQueueCreateFlags,
    engine: &'static CStr,
    layers: Vec<*const c_char>,
    layer_settings: Vec<vk::LayerSettingEXT<'static>>,
    instance_extensions: Vec<*const c_char>,
    extensions: Vec<&'static CStr>,
    features: Vec<(vk::StructureType, Box<dyn Any>)>,
    core: fn(&mut vk::PhysicalDeviceFeatures),
    callbacks: [Callbacks; 2],
}

impl GpuBuilder {
    /// Asks for Vulkan 1.`minor`. Below 1.3, canvases use render pass objects.
    pub fn api(mut self, minor: u32) -> Self {
        self.api = vk::make_api_version(0, 1, minor, 0);
        self
    }

    /// Leaves `VK_EXT_mesh_shader` off.
    pub fn without_mesh(mut self) -> Self {
        self.mesh = false;
        self
    }

    /// Creates up to two queues of every family.
    pub fn all_queues(mut self) -> Self {
        self.all_queues = true;
        self
    }

    pub fn queue_flags(mut self, flags: vk::DeviceQueueCreateFlags) -> Self {
        self.queue_flags = flags;
        self
    }

    pub fn engine(mut self, name: &'static CStr) -> Self {
        self.engine = name;
        self
    }

    pub fn callbacks(mut self, instance: Callbacks, device: Callbacks) -> Self {
        self.callbacks = [instance, device];
        self
    }

    pub fn layer(mut self, name: &'static CStr) -> Self {
        self.layers.push(name.as_ptr());
        self
    }

    pub fn layer_settings(mut self, settings: Vec<vk::LayerSettingEXT<'static>>) -> Self {
        self.layer_settings = settings;
        self
    }

    pub fn instance_extension(mut self, name: &'static CStr) -> Self {
        self.instance_extensions.push(name.as_ptr());
        self
    }

    pub fn extension(mut self, name: &'static CStr) -> Self {
        self.extensions.push(name);
        self
    }

    /// Chains a feature structure, in place of the default one of its type.
    pub fn feature<T: vk::ExtendsDeviceCreateInfo + vk::TaggedStructure + 'static>(
        mut self,
        features: T,
    ) -> Self {
        if !self.has(T::STRUCTURE_TYPE) {
            self.features.push((T::STRUCTURE_TYPE, Box::new(features)));
        }
        self
    }

    /// Edits the 1.0 features to enable.
    pub fn core(mut self, edit: fn(&mut vk::PhysicalDeviceFeatures)) -> Self {
        self.core = edit;
        self
    }

    /// Sets a variable, such as `MESHEMU_ARENA_MIB`, for the rest of the process.
    pub fn env(self, name: &str, value: impl AsRef<OsStr>) -> Self {
        set_env(name, value);
        self
    }

    /// Turns on the statistics that [`Gpu::finish`] returns.
    pub fn stats(self) -> Self {
        self.env("MESHEMU_STATS", scratch().join(format!("stats{}.json", std::process::id())))
    }

    fn has(&self, structure: vk::StructureType) -> bool {
        self.features.iter().any(|(other, _)| *other == structure)
    }

    pub fn build(self) -> Gpu {
        self.try_build().expect("vkCreateDevice")
    }

    /// Returns the error of `vkCreateInstance` or `vkCreateDevice`.
    pub fn try_build(mut self) -> VkResult<Gpu> {
        let application =
            vk::ApplicationInfo::default().api_version(self.api).engine_name(self.engine);
        let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&self.layer_settings);
        let mut info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_layer_names(&self.layers)
            .enabled_extension_names(&self.instance_extensions);
        if !self.layer_settings.is_empty() {
            info = info.push_next(&mut settings);
        }
        let instance = unsafe { entry().create_instance(&info, self.callbacks[0]) }?;
        assert_layers_loaded();
        let (physical, properties) = choose_device(&instance, self.mesh && !on_gpu());
        let api = self.api.min(properties.api_version);
        self = self.with_defaults(api);

        let mut families: Vec<_> = (0..)
            .zip(unsafe { instance.get_physical_device_queue_family_properties(physical) })
            .collect();
        families.sort_by_key(|(_, family)| !family.queue_flags.contains(vk::QueueFlags::GRAPHICS));
        families.truncate(if self.all_queues { usize::MAX } else { 1 });
        let most = if self.all_queues { 2 } else { 1 };
        let queue_infos: Vec<_> = (families.iter())
            .map(|(index, family)| {
                let priorities = &[1.0, 1.0][..family.queue_count.min(most) as usize];
                vk::DeviceQueueCreateInfo::default()
                    .flags(self.queue_flags)
                    .queue_family_index(*index)
                    .queue_priorities(priorities)
            })
            .collect();

        let mut core =
            unsafe { instance.get_physical_device_features(physical) }.robust_buffer_access(false);
        (self.core)(&mut core);
        let extensions: Vec<_> = self.extensions.iter().map(|name| name.as_ptr()).collect();
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queue_infos)
            .enabled_extension_names(&extensions)
            .enabled_features(&core);
        for (_, features) in &mut self.features {
            let head = ptr::from_mut(features.as_mut()).cast::<vk::BaseOutStructure>();
            // SAFETY: `feature` takes only structures that extend `DeviceCreateInfo`.
            unsafe { (*head).p_next = info.p_next.cast_mut().cast() };
            info.p_next = head.cast();
        }
        let device = unsafe { instance.create_device(physical, &info, self.callbacks[1]) }
            .inspect_err(|_| unsafe { instance.destroy_instance(self.callbacks[0]) })?;

        let mut queues = Vec::new();
        for (info, &(family, properties)) in queue_infos.iter().zip(&families) {
            let place =
                vk::DeviceQueueInfo2::default().flags(info.flags).queue_family_index(family);
            queues.extend((0..info.queue_count).map(|index| Queue {
                handle: match info.flags.is_empty() {
                    true => unsafe { device.get_device_queue(family, index) },
                    false => unsafe { device.get_device_queue2(&place.queue_index(index)) },
                },
                family,
                flags: properties.queue_flags,
            }));
        }
        use vk::ShaderStageFlags as Stage;
        let mut gpu = Gpu {
            mesh: ext::mesh_shader::Device::new(&instance, &device),
            instance,
            physical,
            device,
            queues,
            api,
            properties,
            mesh_properties: Default::default(),
            mesh_features: Default::default(),
            stages: Stage::FRAGMENT
                | if self.mesh { Stage::TASK_EXT | Stage::MESH_EXT } else { Stage::ALL_GRAPHICS },
            extensions: self.extensions,
            owned: Mutex::default(),
            callbacks: self.callbacks,
        };
        if gpu.offers(ext::mesh_shader::NAME) {
            gpu.mesh_properties = gpu.properties();
            gpu.mesh_features = gpu.features();
        }
        Ok(gpu)
    }

    fn with_defaults(mut self, api: u32) -> Self {
        if self.mesh {
            self = self.extension(ext::mesh_shader::NAME).feature(
                vk::PhysicalDeviceMeshShaderFeaturesEXT::default()
                    .task_shader(true)
                    .mesh_shader(true),
            );
        }
        // SwiftShader has no draw parameters.
        if !self.has(vk::StructureType::PHYSICAL_DEVICE_VULKAN_1_1_FEATURES)
            && target() != On::SWIFTSHADER
        {
            self = self.feature(
                vk::PhysicalDeviceShaderDrawParametersFeatures::default()
                    .shader_draw_parameters(true),
            );
        }
        if api < vk::API_VERSION_1_2 {
            self = self.extension(khr::spirv_1_4::NAME).extension(khr::shader_float_controls::NAME);
        }
        if api >= vk::API_VERSION_1_3
            && !self.has(vk::StructureType::PHYSICAL_DEVICE_VULKAN_1_3_FEATURES)
        {
            self = self
                .feature(
                    vk::PhysicalDeviceDynamicRenderingFeatures::default().dynamic_rendering(true),
                )
                .feature(
                    vk::PhysicalDeviceSynchronization2Features::default().synchronization2(true),
                )
                .feature(vk::PhysicalDeviceMaintenance4Features::default().maintenance4(true));
        }
        self
    }
}

/// The loader skips a layer that fails to load, and a test would then pass without it.
fn assert_layers_loaded() {
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    let set = |variable, value| env::var(variable).is_ok_and(|found| found.contains(value));
    if set("VK_INSTANCE_LAYERS", "KHRONOS_validation") {
        assert!(maps.contains("libVkLayer_khronos_validation"), "validation did not load");
    }
    if set("MESHEMU_ENABLE", "1") && !set("MESHEMU_DISABLE", "1") {
        assert!(maps.contains("libVkLayer_meshemu"), "the layer did not load");
    }
}

/// The discrete GPU, or the next best thing; with `mesh`, among those that offer mesh shaders.
fn choose_device(
    instance: &ash::Instance,
    mesh: bool,
) -> (vk::PhysicalDevice, vk::PhysicalDeviceProperties) {
    use vk::PhysicalDeviceType as Type;
    let (physical, properties) = (unsafe { instance.enumerate_physical_devices() }
        .unwrap()
        .into_iter())
    .map(|physical| (physical, unsafe { instance.get_physical_device_properties(physical) }))
    .min_by_key(|(physical, found)| {
        let lacking = mesh && !offers(instance, *physical, ext::mesh_shader::NAME);
        (lacking, found.device_type == Type::CPU, found.device_type != Type::DISCRETE_GPU)
    })
    .expect("a Vulkan device");
    assert!(
        !on_gpu() || properties.device_type != Type::CPU,
        "MESHEMU_TEST_GPU is set, but there is no GPU"
    );
    (physical, properties)
}
