//! Whether the layer serves a physical device, and what it then advertises.

use std::ffi::{CStr, c_void};

use ash::prelude::VkResult;
use ash::vk::{self, TaggedStructure};
use meshemu_manifest::Settings;
use meshemu_rewrite::abi;

use crate::api::stages::MESH_SHADERS;
use crate::api::{output, registry};
use crate::classic::Offer;

/// The newest Vulkan whose commands capture knows.
const NEWEST_API: u32 = vk::make_api_version(0, 1, 4, 0xfff);
const MAX_OUTPUT_BYTES: u32 = 65536;
const MAX_VIEWS: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The driver has mesh shaders, and the layer steps aside.
    Native,
    Emulated,
    Unserved(Unserved),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unserved {
    #[error("the program asks for Vulkan 1.0, and mesh shaders need 1.1")]
    OldProgram,
    #[error("the driver has only Vulkan 1.0, and mesh shaders need 1.1")]
    OldDriver,
    #[error("the driver lacks {}", .0.join(", "))]
    Lacks(Vec<&'static str>),
}

/// What the layer knows of a physical device.
#[derive(Clone)]
pub struct Support {
    pub name: String,
    pub mesh: Verdict,
    /// The lesser of the program's and the driver's Vulkan versions.
    pub(crate) api: u32,
    pub(crate) limits: vk::PhysicalDeviceLimits,
    pub(crate) is_cpu: bool,
    /// See [`meshemu_rewrite::Options::clipping_loses_views`].
    pub(crate) clipping_loses_views: bool,
    /// A false condition makes the driver skip a multiview pass's clearing.
    pub(crate) condition_skips_clears: bool,
    pub(crate) families: Vec<vk::QueueFamilyProperties>,
    pub(crate) subgroups: vk::PhysicalDeviceSubgroupProperties<'static>,
    pub(crate) memory_model_device_scope: bool,
    pub(crate) classic: Offer,
    max_views: u32,
    extensions: Vec<vk::ExtensionProperties>,
}

fn name_of(extension: &vk::ExtensionProperties) -> &CStr {
    extension.extension_name_as_c_str().unwrap_or_default()
}

impl Support {
    /// `api` and `engine` are what the program stated for its instance.
    pub unsafe fn probe(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        api: u32,
        engine: &CStr,
        settings: &Settings,
    ) -> VkResult<Self> {
        let properties = instance.get_physical_device_properties(physical);
        // Lavapipe 22.3 has the faults that go by this.
        let old_lavapipe = properties.vendor_id == vk::VendorId::MESA.as_raw() as u32
            && vk::api_version_major(properties.driver_version) < 26;
        let mut support = Self {
            name: properties
                .device_name_as_c_str()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            mesh: Verdict::Native,
            api: api.min(properties.api_version),
            limits: properties.limits,
            is_cpu: properties.device_type == vk::PhysicalDeviceType::CPU,
            clipping_loses_views: old_lavapipe,
            condition_skips_clears: old_lavapipe,
            families: instance.get_physical_device_queue_family_properties(physical),
            subgroups: Default::default(),
            memory_model_device_scope: false,
            classic: Offer::default(),
            max_views: 1,
            extensions: instance.enumerate_device_extension_properties(physical)?,
        };
        let lacking = if properties.api_version < vk::API_VERSION_1_1 {
            Err(Unserved::OldDriver)
        } else if api < vk::API_VERSION_1_1 {
            Err(Unserved::OldProgram)
        } else {
            support.examine(instance, physical)
        };
        // The driver's own mesh pipelines can have neither repairs nor the layer's barycentrics.
        let has_mesh = support.has(ash::ext::mesh_shader::NAME);
        if !has_mesh || !matches!(lacking, Err(Unserved::Lacks(_))) {
            support.classic = Offer::new(instance, physical, &support, engine, settings);
        }
        if settings.force || !has_mesh || support.classic.any() {
            support.mesh = lacking.map_or_else(Verdict::Unserved, |()| Verdict::Emulated);
        }
        Ok(support)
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
        let mut features = vk::PhysicalDeviceFeatures2::default();
        if in_1_2(ash::khr::buffer_device_address::NAME) {
            features = features.push_next(&mut addresses);
        }
        if in_1_2(ash::khr::timeline_semaphore::NAME) {
            features = features.push_next(&mut timelines);
        }
        if in_1_2(ash::khr::vulkan_memory_model::NAME) {
            features = features.push_next(&mut memory_model);
        }
        instance.get_physical_device_features2(physical, &mut features);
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
            (
                "VK_EXT_shader_viewport_index_layer",
                self.has(ash::ext::shader_viewport_index_layer::NAME),
            ),
            ("graphics queues that also compute", graphics().next().is_some() && computes),
        ];

        let mut multiview = vk::PhysicalDeviceMultiviewProperties::default();
        let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
        let mut properties = vk::PhysicalDeviceProperties2::default()
            .push_next(&mut subgroups)
            .push_next(&mut multiview);
        instance.get_physical_device_properties2(physical, &mut properties);
        self.subgroups =
            vk::PhysicalDeviceSubgroupProperties { p_next: std::ptr::null_mut(), ..subgroups };
        self.max_views = multiview.max_multiview_view_count.clamp(1, MAX_VIEWS);
        self.memory_model_device_scope = memory_model.vulkan_memory_model_device_scope != 0;

        let lacking: Vec<_> = needs.iter().filter(|need| !need.1).map(|need| need.0).collect();
        if lacking.is_empty() { Ok(()) } else { Err(Unserved::Lacks(lacking)) }
    }

    pub(crate) fn has(&self, extension: &CStr) -> bool {
        self.extensions.iter().any(|known| name_of(known) == extension)
    }

    pub(crate) fn emulates_mesh(&self) -> bool {
        self.mesh == Verdict::Emulated
    }

    /// Command buffers of such a family go through capture.
    pub(crate) fn captures(family: &vk::QueueFamilyProperties) -> bool {
        family.queue_flags.intersects(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
    }

    /// Why the layer does not offer one of the driver's extensions.
    pub(crate) fn hides(&self, extension: &CStr) -> Option<&'static str> {
        if !self.emulates_mesh() && !self.classic.any() {
            return None;
        }
        let Ok(at) = registry::EXTENSIONS.binary_search_by_key(&extension, |known| known.0) else {
            return Some("it is newer than the layer");
        };
        let own = vk::QueueFlags::VIDEO_DECODE_KHR
            | vk::QueueFlags::VIDEO_ENCODE_KHR
            | vk::QueueFlags::OPTICAL_FLOW_NV;
        if registry::OWN_QUEUE
            .iter()
            .any(|prefix| extension.to_bytes().starts_with(prefix.as_bytes()))
            && self
                .families
                .iter()
                .any(|family| Self::captures(family) && family.queue_flags.intersects(own))
        {
            return Some("its commands share a queue family with captured ones");
        }
        registry::EXTENSIONS[at].1
    }

    pub fn log(&self) {
        let gpu = &self.name;
        match &self.mesh {
            Verdict::Native => tracing::info!(?gpu, "the driver has mesh shaders; stepping aside"),
            Verdict::Emulated => tracing::info!(?gpu, "offering emulated mesh shaders"),
            Verdict::Unserved(why) => tracing::warn!(?gpu, "cannot emulate mesh shaders: {why}"),
        }
        self.classic.log(gpu);
        for extension in self.extensions.iter().map(name_of) {
            if let Some(why) = self.hides(extension) {
                tracing::info!(?gpu, "hiding {}: {why}", extension.to_string_lossy());
            }
        }
    }

    /// The device extensions that the application sees.
    pub fn extensions(&self) -> Vec<vk::ExtensionProperties> {
        let mut offered = self.extensions.clone();
        offered.retain(|extension| self.hides(name_of(extension)).is_none());
        use ash::{ext::mesh_shader, khr::fragment_shader_barycentric as barycentric};
        for (emulated, name, version) in [
            (self.emulates_mesh(), mesh_shader::NAME, mesh_shader::SPEC_VERSION),
            (self.classic.barycentrics, barycentric::NAME, barycentric::SPEC_VERSION),
        ] {
            if emulated && !self.has(name) {
                offered.extend(
                    vk::ExtensionProperties::default().spec_version(version).extension_name(name),
                );
            }
        }
        offered
    }

    pub(crate) fn mesh_features(&self) -> vk::PhysicalDeviceMeshShaderFeaturesEXT<'static> {
        vk::PhysicalDeviceMeshShaderFeaturesEXT::default()
            .task_shader(true)
            .mesh_shader(true)
            .multiview_mesh_shader(self.max_views > 1)
            // A timestamp stands behind each mesh query, for its availability.
            .mesh_shader_queries(self.limits.timestamp_compute_and_graphics != 0)
    }

    /// Amends the driver's answer to `vkGetPhysicalDeviceFeatures`, with its chain if it has one.
    pub unsafe fn amend_features(
        &self,
        core: &mut vk::PhysicalDeviceFeatures,
        chain: *const c_void,
    ) {
        self.classic.amend_features(core, chain);
        if self.emulates_mesh()
            && let Some(mesh) = output::<vk::PhysicalDeviceMeshShaderFeaturesEXT>(chain)
        {
            *mesh = vk::PhysicalDeviceMeshShaderFeaturesEXT {
                p_next: mesh.p_next,
                ..self.mesh_features()
            };
        }
    }

    /// Amends the driver's answer to `vkGetPhysicalDeviceProperties`, with its chain if it has one.
    pub unsafe fn amend_properties(
        &self,
        core: &mut vk::PhysicalDeviceProperties,
        chain: *const c_void,
    ) {
        self.classic.amend_properties(&mut core.limits, chain);
        if !self.emulates_mesh() {
            return;
        }
        core.api_version = core.api_version.min(NEWEST_API);
        if let Some(mesh) = output::<vk::PhysicalDeviceMeshShaderPropertiesEXT>(chain) {
            *mesh = vk::PhysicalDeviceMeshShaderPropertiesEXT {
                p_next: mesh.p_next,
                ..self.mesh_properties()
            };
        }
        let subgroup_stages = [
            output::<vk::PhysicalDeviceSubgroupProperties>(chain).map(|p| &mut p.supported_stages),
            output::<vk::PhysicalDeviceVulkan11Properties>(chain)
                .map(|p| &mut p.subgroup_supported_stages),
            output::<vk::PhysicalDeviceSubgroupSizeControlProperties>(chain)
                .map(|p| &mut p.required_subgroup_size_stages),
            output::<vk::PhysicalDeviceVulkan13Properties>(chain)
                .map(|p| &mut p.required_subgroup_size_stages),
        ];
        for stages in subgroup_stages.into_iter().flatten() {
            *stages &= !MESH_SHADERS;
            if stages.contains(vk::ShaderStageFlags::COMPUTE) {
                *stages |= MESH_SHADERS;
            }
        }
        if let Some(objects) = output::<vk::PhysicalDeviceShaderObjectPropertiesEXT>(chain) {
            // The layer's shader binaries are not the driver's.
            objects
                .shader_binary_uuid
                .iter_mut()
                .zip(b"meshemu")
                .for_each(|(byte, mark)| *byte ^= mark);
        }
        if let Some(generated) = output::<GeneratedCommandsProperties>(chain) {
            generated.stages.iter_mut().for_each(|stages| *stages &= !MESH_SHADERS);
        }
    }

    pub(crate) fn varying_components(&self) -> u32 {
        self.limits.max_vertex_output_components.min(self.limits.max_fragment_input_components)
    }

    fn mesh_properties(&self) -> vk::PhysicalDeviceMeshShaderPropertiesEXT<'static> {
        let invocations = self.limits.max_compute_work_group_invocations;
        let shared = self.limits.max_compute_shared_memory_size;
        let preferred = self.subgroups.subgroup_size.clamp(32, 128);
        vk::PhysicalDeviceMeshShaderPropertiesEXT {
            max_task_work_group_total_count: abi::MAX_GROUPS,
            max_task_work_group_count: [abi::MAX_GROUPS; 3],
            max_task_work_group_invocations: invocations,
            max_task_work_group_size: [invocations; 3],
            max_task_payload_size: abi::MAX_PAYLOAD,
            max_task_shared_memory_size: shared,
            max_task_payload_and_shared_memory_size: shared,
            max_mesh_work_group_total_count: abi::MAX_GROUPS,
            max_mesh_work_group_count: [abi::MAX_GROUPS; 3],
            max_mesh_work_group_invocations: invocations,
            max_mesh_work_group_size: [invocations; 3],
            max_mesh_shared_memory_size: shared,
            max_mesh_payload_and_shared_memory_size: shared + abi::MAX_PAYLOAD,
            max_mesh_output_memory_size: MAX_OUTPUT_BYTES,
            max_mesh_payload_and_output_memory_size: MAX_OUTPUT_BYTES + abi::MAX_PAYLOAD,
            max_mesh_output_components: self.varying_components(),
            max_mesh_output_vertices: abi::MAX_OUTPUTS,
            max_mesh_output_primitives: abi::MAX_OUTPUTS,
            max_mesh_output_layers: self.limits.max_framebuffer_layers,
            max_mesh_multiview_view_count: self.max_views,
            mesh_output_per_vertex_granularity: 1,
            mesh_output_per_primitive_granularity: 1,
            max_preferred_task_work_group_invocations: preferred,
            max_preferred_mesh_work_group_invocations: preferred,
            prefers_local_invocation_vertex_output: vk::TRUE,
            prefers_local_invocation_primitive_output: vk::TRUE,
            prefers_compact_vertex_output: vk::FALSE,
            prefers_compact_primitive_output: vk::TRUE,
            ..Default::default()
        }
    }
}

/// The start of `VkPhysicalDeviceDeviceGeneratedCommandsPropertiesEXT`, which ash lacks.
#[repr(C)]
struct GeneratedCommandsProperties {
    header: vk::BaseOutStructure<'static>,
    limits_and_modes: [u32; 7],
    stages: [vk::ShaderStageFlags; 3],
}

// SAFETY: the structure opens with the header of this type.
unsafe impl TaggedStructure for GeneratedCommandsProperties {
    const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1_000_572_001);
}
