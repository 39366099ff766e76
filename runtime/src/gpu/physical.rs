//! What a physical device has, and what it lacks for emulated mesh shaders.

use std::ffi::CStr;

use ash::prelude::VkResult;
use ash::vk;
use meshemu_manifest::Settings;
use meshemu_planner::Chunking;
use meshemu_rewrite::LayerOutputs;

use super::chunk_sizes::{MultiDrawSupport, chunking};
use super::heaps::{self, Heaps};
use super::quirks::Quirks;

const MAX_VIEWS: u32 = 4;
/// The specification's least `maxMeshOutputComponents` and `maxTaskSharedMemorySize`.
const REQUIRED_COMPONENTS: u32 = 128;
const REQUIRED_SHARED_BYTES: u32 = 32768;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unserved {
    #[error(
        "DXVK draws no mesh shaders, and takes a slower path on a GPU that has them; MESHEMU_FORCE=1 overrides this"
    )]
    Dxvk,
    #[error("the program asks for Vulkan 1.0, and mesh shaders need 1.1")]
    OldApplication,
    #[error("the driver has only Vulkan 1.0, and mesh shaders need 1.1")]
    OldDriver,
    #[error("the driver lacks {}", .0.join(", "))]
    Lacks(Vec<&'static str>),
    #[error("the driver's {name} is {has}, and mesh shaders need {needed}")]
    Limit { name: &'static str, has: u32, needed: u32 },
    #[error(
        "the GPU shades every vertex between a draw's least and greatest index, and the layer's \
         indices lie far apart"
    )]
    ShadesIndexRange,
    #[error(
        "RenderDoc lies below the layer, and cannot capture its buffer addresses since the driver \
         lacks bufferDeviceAddressCaptureReplay"
    )]
    RenderDocBelow,
}

#[derive(Clone)]
pub struct Physical {
    pub handle: vk::PhysicalDevice,
    pub name: String,
    /// The lesser of the application's and the driver's Vulkan versions.
    pub api: u32,
    pub limits: vk::PhysicalDeviceLimits,
    pub driver: vk::DriverId,
    properties: vk::PhysicalDeviceProperties,
    pub is_cpu: bool,
    /// The bytes of a discrete GPU's own memory. Other GPUs share the system's, and have 0.
    own_memory: u64,
    pub quirks: Quirks,
    pub families: Vec<vk::QueueFamilyProperties>,
    pub subgroups: vk::PhysicalDeviceSubgroupProperties<'static>,
    pub geometry_shader: bool,
    /// `None` if the driver has neither Vulkan 1.2 nor the extension.
    pub descriptor_indexing: Option<vk::PhysicalDeviceDescriptorIndexingFeatures<'static>>,
    pub memory_model_device_scope: bool,
    /// `storageBuffer16BitAccess` and `shaderInt16`.
    pub short_stores: bool,
    pub primitive_shading_rates: bool,
    pub max_views: u32,
    pub multi_draw: MultiDrawSupport,
    pub layer_outputs: LayerOutputs,
    pub heaps: Option<Heaps>,
    pub extensions: Vec<vk::ExtensionProperties>,
    /// Why it cannot have emulated mesh shaders.
    pub unserved: Option<Unserved>,
}

pub fn name_of(extension: &vk::ExtensionProperties) -> &CStr {
    extension.extension_name_as_c_str().unwrap_or_default()
}

/// The heap of the first device-local memory type, which is the one that the allocator takes.
pub(super) fn local_heap(memory: &vk::PhysicalDeviceMemoryProperties) -> Option<usize> {
    let is_local = |kind: &&vk::MemoryType| {
        kind.property_flags.contains(vk::MemoryPropertyFlags::DEVICE_LOCAL)
    };
    Some(memory.memory_types_as_slice().iter().find(is_local)?.heap_index as usize)
}

/// A GPU with more memory is given larger frames. But a round of 512 MiB draws tens of millions of
/// triangles, beside which splitting the pass costs nothing.
fn automatic_arena_mib(own_memory: u64) -> u32 {
    ((own_memory >> 20) / 10).clamp(256, 512) as u32
}

impl Physical {
    /// `api` is what the application stated for its instance.
    pub unsafe fn probe(
        instance: &ash::Instance,
        handle: vk::PhysicalDevice,
        api: u32,
    ) -> VkResult<Self> {
        let properties = unsafe { instance.get_physical_device_properties(handle) };
        let name = properties.device_name_as_c_str().unwrap_or_default();
        let mut physical = Self {
            handle,
            name: name.to_string_lossy().into_owned(),
            api: api.min(properties.api_version),
            limits: properties.limits,
            is_cpu: properties.device_type == vk::PhysicalDeviceType::CPU,
            own_memory: match properties.device_type {
                vk::PhysicalDeviceType::DISCRETE_GPU => {
                    let memory = unsafe { instance.get_physical_device_memory_properties(handle) };
                    local_heap(&memory).map_or(0, |heap| memory.memory_heaps[heap].size)
                }
                _ => 0,
            },
            quirks: Quirks::default(),
            families: unsafe { instance.get_physical_device_queue_family_properties(handle) },
            subgroups: Default::default(),
            geometry_shader: false,
            descriptor_indexing: None,
            memory_model_device_scope: false,
            short_stores: false,
            primitive_shading_rates: false,
            max_views: 1,
            multi_draw: MultiDrawSupport::None,
            driver: Default::default(),
            properties,
            layer_outputs: LayerOutputs::NONE,
            heaps: None,
            extensions: unsafe { instance.enumerate_device_extension_properties(handle) }?,
            unserved: None,
        };
        physical.unserved = if properties.api_version < vk::API_VERSION_1_1 {
            Some(Unserved::OldDriver)
        } else if api < vk::API_VERSION_1_1 {
            Some(Unserved::OldApplication)
        } else {
            unsafe { physical.examine(instance, handle) }.err()
        };
        Ok(physical)
    }

    /// The most MiB that all of a queue's arenas may take together.
    pub fn arena_mib(&self, settings: &Settings) -> u32 {
        settings.arena_mib.unwrap_or(automatic_arena_mib(self.own_memory))
    }

    unsafe fn examine(
        &mut self,
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
    ) -> Result<(), Unserved> {
        let in_1_2 = |extension| self.api >= vk::API_VERSION_1_2 || self.has(extension);
        let mut addresses = vk::PhysicalDeviceBufferDeviceAddressFeatures::default();
        let mut timelines = vk::PhysicalDeviceTimelineSemaphoreFeatures::default();
        let mut memory_model = vk::PhysicalDeviceVulkanMemoryModelFeatures::default();
        let mut rates = vk::PhysicalDeviceFragmentShadingRateFeaturesKHR::default();
        let mut indexing = vk::PhysicalDeviceDescriptorIndexingFeatures::default();
        let mut storage = vk::PhysicalDevice16BitStorageFeatures::default();
        let mut features = vk::PhysicalDeviceFeatures2::default().push_next(&mut storage);
        let has_indexing = in_1_2(ash::ext::descriptor_indexing::NAME);
        if has_indexing {
            features = features.push_next(&mut indexing);
        }
        if self.has(ash::khr::fragment_shading_rate::NAME) {
            features = features.push_next(&mut rates);
        }
        if in_1_2(ash::khr::buffer_device_address::NAME) {
            features = features.push_next(&mut addresses);
        }
        if in_1_2(ash::khr::timeline_semaphore::NAME) {
            features = features.push_next(&mut timelines);
        }
        if in_1_2(ash::khr::vulkan_memory_model::NAME) {
            features = features.push_next(&mut memory_model);
        }
        unsafe { instance.get_physical_device_features2(physical, &mut features) };
        let core = features.features;

        let graphics = || {
            self.families
                .iter()
                .filter(|family| family.queue_flags.contains(vk::QueueFlags::GRAPHICS))
        };
        let computes =
            graphics().all(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE));
        let needs = [
            ("bufferDeviceAddress", addresses.buffer_device_address != 0),
            ("timelineSemaphore", timelines.timeline_semaphore != 0),
            ("drawIndirectFirstInstance", core.draw_indirect_first_instance != 0),
            ("fullDrawIndexUint32", core.full_draw_index_uint32 != 0),
            ("VK_KHR_spirv_1_4", in_1_2(ash::khr::spirv_1_4::NAME)),
            ("graphics queues that also compute", graphics().next().is_some() && computes),
        ];

        let mut multiview = vk::PhysicalDeviceMultiviewProperties::default();
        let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        let mut properties = vk::PhysicalDeviceProperties2::default()
            .push_next(&mut subgroups)
            .push_next(&mut multiview);
        if in_1_2(ash::khr::driver_properties::NAME) {
            properties = properties.push_next(&mut driver);
        }
        unsafe { instance.get_physical_device_properties2(physical, &mut properties) };
        self.properties = properties.properties;
        self.quirks = Quirks::of(driver.driver_id, &self.properties);
        self.subgroups =
            vk::PhysicalDeviceSubgroupProperties { p_next: std::ptr::null_mut(), ..subgroups };
        self.max_views = multiview.max_multiview_view_count.clamp(1, MAX_VIEWS);
        self.driver = driver.driver_id;
        if core.multi_draw_indirect == vk::FALSE {
            self.limits.max_draw_indirect_count = 1;
        }
        self.multi_draw = match self.has(ash::khr::draw_indirect_count::NAME) {
            _ if self.limits.max_draw_indirect_count <= 1 => MultiDrawSupport::None,
            false => MultiDrawSupport::Fixed,
            true => MultiDrawSupport::Counted,
        };
        self.layer_outputs = unsafe { self.find_layer_outputs(instance) };
        indexing.p_next = std::ptr::null_mut();
        self.heaps = self
            .has(heaps::NAME)
            .then(|| unsafe { Heaps::probe(instance, physical, core, indexing) });
        self.descriptor_indexing = has_indexing.then_some(indexing);
        self.geometry_shader = core.geometry_shader != 0;
        self.memory_model_device_scope = memory_model.vulkan_memory_model_device_scope != 0;
        self.short_stores = storage.storage_buffer16_bit_access & core.shader_int16 != 0;
        self.primitive_shading_rates = rates.primitive_fragment_shading_rate != 0;

        let lacking: Vec<_> = needs.iter().filter(|need| !need.1).map(|need| need.0).collect();
        if self.quirks.shades_index_range {
            return Err(Unserved::ShadesIndexRange);
        }
        // RenderDoc 1.36 may go on reporting buffer addresses that it cannot replay, and then fails a
        // device that has them. This can go with support for that version.
        if self.is_under_renderdoc() && addresses.buffer_device_address_capture_replay == vk::FALSE
        {
            return Err(Unserved::RenderDocBelow);
        }
        if lacking.is_empty() { check_limits(&self.limits) } else { Err(Unserved::Lacks(lacking)) }
    }

    unsafe fn find_layer_outputs(&self, instance: &ash::Instance) -> LayerOutputs {
        if self.has(ash::ext::shader_viewport_index_layer::NAME) {
            return LayerOutputs::Extension;
        }
        let mut core = vk::PhysicalDeviceVulkan12Features::default();
        if self.api >= vk::API_VERSION_1_2 {
            let mut features = vk::PhysicalDeviceFeatures2::default().push_next(&mut core);
            unsafe { instance.get_physical_device_features2(self.handle, &mut features) };
        }
        LayerOutputs::Core {
            layer: core.shader_output_layer != 0,
            viewport_index: core.shader_output_viewport_index != 0,
        }
    }

    /// `primitives` is the size of a chunk that `MESHEMU_CUT_PRIMITIVES` asks for.
    pub fn chunking(&self, primitives: Option<u32>) -> Chunking {
        chunking(self.driver, &self.properties, self.multi_draw, primitives)
    }

    /// RenderDoc marks the GPUs that it wraps with a UUID of its own.
    pub fn is_under_renderdoc(&self) -> bool {
        self.properties.pipeline_cache_uuid.starts_with(b"rdoc")
    }

    pub fn has(&self, extension: &CStr) -> bool {
        self.extensions.iter().any(|known| name_of(known) == extension)
    }

    /// Command buffers of such a family go through capture.
    pub fn captures(family: &vk::QueueFamilyProperties) -> bool {
        family.queue_flags.intersects(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
    }

    pub fn varying_components(&self) -> u32 {
        self.limits.max_vertex_output_components.min(self.limits.max_fragment_input_components)
    }

    /// Only what the fragment shader reads passes through the vertex shader.
    pub fn mesh_output_components(&self) -> u32 {
        self.varying_components().max(REQUIRED_COMPONENTS)
    }
}

/// Vulkan's own minima cover every other limit that mesh shaders take from the driver.
fn check_limits(limits: &vk::PhysicalDeviceLimits) -> Result<(), Unserved> {
    let read = limits.max_fragment_input_components.min(REQUIRED_COMPONENTS);
    let needs = [
        (
            "maxComputeSharedMemorySize",
            limits.max_compute_shared_memory_size,
            REQUIRED_SHARED_BYTES,
        ),
        ("maxVertexOutputComponents", limits.max_vertex_output_components, read),
    ];
    let short = needs.into_iter().find(|(_, has, needed)| has < needed);
    short.map_or(Ok(()), |(name, has, needed)| Err(Unserved::Limit { name, has, needed }))
}
