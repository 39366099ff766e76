//! Turns the application's `VkDeviceCreateInfo` into the driver's.

use std::ffi::CStr;

use ash::prelude::VkResult;
use ash::{ext, khr, nv, vk};
use bumpalo::Bump;

use meshemu_api::{Chain, array, find};

use meshemu_rewrite::LayerOutputs;

use super::advertise::mesh_features;
use super::chunk_sizes::MultiDrawSupport;
use super::features::{
    edit_core_features, enable_addresses, enable_non_uniform_indexing, gather_1_2_features,
};
use super::handles::enable_unique_handles;
use super::heaps;
use super::offer::Adapting;
use super::support::Support;

/// What makes the layer intercept a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Shader binaries are the layer's, as they must be on all devices of a GPU if they are on one.
    Binaries,
    /// It rewrites shaders.
    Shaders,
    /// It follows what each draw binds.
    Tracking,
    /// It captures command buffers and runs mesh shaders.
    Mesh,
    /// It follows dynamic descriptors, whose buffers task and mesh shaders may read by address.
    DynamicBuffers,
    /// The call belongs to the extension that it offers.
    MeshDraw,
}

/// One of the queues that the application asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EnabledQueue {
    pub family: u32,
    pub index_in_family: u32,
    pub flags: vk::DeviceQueueCreateFlags,
}

/// What the application turned on, as far as it concerns the layer.
#[derive(Clone, Debug, Default)]
pub struct Enabled {
    mesh_extension: bool,
    binaries: bool,
    pub(crate) mesh: bool,
    dynamic_buffers: bool,
    pub(crate) multiview: bool,
    /// `geometryShader` is enabled only so that fragment shaders can read `PrimitiveId`.
    pub(crate) has_idle_geometry: bool,
    pub(crate) classic: Adapting,
    pub(crate) conditional_rendering: bool,
    pub(crate) ray_tracing: bool,
    pub(crate) module_identifiers: bool,
    /// Shaders can read memory in ways that only `MEMORY_READ` names in a first-generation barrier.
    pub(crate) unusual_reads: bool,
    /// `VK_EXT_fragment_density_map` is enabled.
    pub(crate) density_maps: bool,
    /// The views of a multiview pass may have viewports of their own.
    pub(crate) per_view_viewports: bool,
    /// Bit n: the nth `shader…ArrayNonUniformIndexing` feature is enabled.
    pub(crate) non_uniform_arrays: u32,
    pub(crate) queues: Vec<EnabledQueue>,
}

impl Enabled {
    /// A fragment shader that owes `PrimitiveId` to mesh shading cannot have it in a classic draw.
    pub(crate) fn lacks_geometry(&self) -> bool {
        self.mesh && !self.classic.geometry
    }

    pub fn has(&self, need: Need) -> bool {
        match need {
            Need::Binaries => self.binaries || self.has(Need::Shaders),
            Need::Shaders => {
                self.mesh || self.classic.any() || self.classic.widen_float16.is_some()
            }
            Need::Tracking => self.mesh || self.classic.tracks(),
            Need::Mesh => self.mesh,
            Need::DynamicBuffers => self.dynamic_buffers,
            Need::MeshDraw => self.mesh_extension,
        }
    }
}

unsafe fn non_uniform_arrays(info: &vk::DeviceCreateInfo) -> u32 {
    macro_rules! in_structure {
        ($structure:ty) => {
            unsafe { find::<$structure>(info.p_next) }.map(|features| {
                [
                    features.shader_uniform_buffer_array_non_uniform_indexing,
                    features.shader_sampled_image_array_non_uniform_indexing,
                    features.shader_storage_buffer_array_non_uniform_indexing,
                    features.shader_storage_image_array_non_uniform_indexing,
                    features.shader_input_attachment_array_non_uniform_indexing,
                    features.shader_uniform_texel_buffer_array_non_uniform_indexing,
                    features.shader_storage_texel_buffer_array_non_uniform_indexing,
                ]
            })
        };
    }
    let features = in_structure!(vk::PhysicalDeviceVulkan12Features)
        .or(in_structure!(vk::PhysicalDeviceDescriptorIndexingFeatures));
    features.into_iter().flatten().rfold(0, |bits, on| bits << 1 | u32::from(on != vk::FALSE))
}

/// The application counts on what a read by address lacks: defined results out of bounds and from null
/// descriptors, or ranges of 4 GiB and more.
unsafe fn needs_buffer_descriptors(info: &vk::DeviceCreateInfo, extensions: &[&CStr]) -> bool {
    let core = unsafe { find::<vk::PhysicalDeviceFeatures2>(info.p_next) }
        .map(|all| &all.features)
        .or(unsafe { info.p_enabled_features.as_ref() });
    let second = unsafe { find::<vk::PhysicalDeviceRobustness2FeaturesEXT>(info.p_next) };
    core.is_some_and(|core| core.robust_buffer_access != vk::FALSE)
        || second.is_some_and(|second| second.null_descriptor != vk::FALSE)
        || extensions.contains(&c"VK_EXT_shader_64bit_indexing")
}

/// Edits `info`, whose new parts live in `bump`.
pub unsafe fn enable(
    support: &Support,
    info: &mut vk::DeviceCreateInfo,
    bump: &Bump,
) -> VkResult<Enabled> {
    let mut classic = unsafe { support.classic.enable(info, bump, &support.physical) };
    classic.widen_float16 = support.widening().and_then(|own| unsafe { own.enable(info, bump) });
    let objects = unsafe { find::<vk::PhysicalDeviceShaderObjectFeaturesEXT>(info.p_next) };
    let binaries =
        objects.is_some_and(|features| features.shader_object != 0) && support.rewrites();
    let mut enabled = Enabled { classic, binaries, ..Enabled::default() };
    if support.emulates_mesh() {
        unsafe { enable_mesh(support, info, bump, &mut enabled) }?;
    }
    if enabled.has(Need::Binaries) {
        unsafe { enable_unique_handles(&support.physical, info, bump) };
    }
    Ok(enabled)
}

/// Takes mesh shaders out of `info`, and if they were asked for, puts in what emulates them.
unsafe fn enable_mesh(
    support: &Support,
    info: &mut vk::DeviceCreateInfo,
    bump: &Bump,
    enabled: &mut Enabled,
) -> VkResult<()> {
    let names = unsafe { array(info.pp_enabled_extension_names, info.enabled_extension_count) };
    let mut extensions: Vec<&CStr> =
        names.iter().map(|&name| unsafe { CStr::from_ptr(name) }).collect();
    let any = |names: &[&CStr]| names.iter().any(|name| extensions.contains(name));
    enabled.mesh_extension = any(&[ext::mesh_shader::NAME]);
    enabled.conditional_rendering = any(&[ext::conditional_rendering::NAME]);
    let heaps = support.physical.heaps.filter(|_| any(&[heaps::NAME]));
    enabled.unusual_reads =
        any(&[ext::descriptor_buffer::NAME, heaps::NAME, khr::acceleration_structure::NAME]);
    enabled.ray_tracing = any(&[khr::ray_tracing_pipeline::NAME, nv::ray_tracing::NAME]);
    enabled.density_maps = any(&[ext::fragment_density_map::NAME]);
    enabled.per_view_viewports = any(&[ash::qcom::multiview_per_view_viewports::NAME]);
    enabled.module_identifiers = any(&[ext::shader_module_identifier::NAME])
        && unsafe { find::<vk::PhysicalDeviceShaderModuleIdentifierFeaturesEXT>(info.p_next) }
            .is_some_and(|features| features.shader_module_identifier != 0);
    if let Some(wanted) = unsafe { find::<vk::PhysicalDeviceMeshShaderFeaturesEXT>(info.p_next) } {
        check_features(support, wanted)?;
        enabled.mesh = wanted.task_shader | wanted.mesh_shader | wanted.mesh_shader_queries != 0;
        enabled.multiview = wanted.multiview_mesh_shader != 0;
    }

    let mut chain = unsafe { Chain::new(bump, info.p_next) };
    chain.remove(vk::StructureType::PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT);
    extensions.retain(|&name| name != ext::mesh_shader::NAME);
    if enabled.mesh {
        unsafe { check_request(support, info, &extensions) }?;
        enabled.dynamic_buffers = support.addresses_dynamic_buffers
            && !unsafe { needs_buffer_descriptors(info, &extensions) };
        let layer_outputs = support.physical.layer_outputs;
        enabled.classic.layer_outputs = layer_outputs;
        if ![LayerOutputs::Extension, LayerOutputs::NONE].contains(&layer_outputs) {
            gather_1_2_features(&mut chain, &extensions);
        }
        unsafe { add_features(support, info, &mut chain, bump) };
        // A fragment shader may owe `PrimitiveId` to mesh shading, and be used in a classic pipeline.
        enabled.classic.geometry = support.physical.geometry_shader;
        unsafe {
            edit_core_features(info, &mut chain, bump, |core| {
                enabled.has_idle_geometry = enabled.classic.geometry && core.geometry_shader == 0;
                core.geometry_shader |= vk::Bool32::from(enabled.has_idle_geometry);
            })
        };
        if enabled.conditional_rendering {
            // The layer's barriers name this stage, which takes the feature (04092). A driver that
            // has the extension must support the feature, but an application need not enable it.
            chain.edit_or_push(
                |features: &mut vk::PhysicalDeviceConditionalRenderingFeaturesEXT| {
                    features.conditional_rendering = vk::TRUE
                },
            );
        }
        let indexing = support.physical.descriptor_indexing;
        indexing.inspect(|driver| enable_non_uniform_indexing(&mut chain, driver));
        heaps.inspect(|heaps| unsafe { heaps.enable_indexing(info, &mut chain, bump) });
        let before_1_2 = [khr::buffer_device_address::NAME, khr::timeline_semaphore::NAME]
            .into_iter()
            .chain(indexing.map(|_| ext::descriptor_indexing::NAME))
            .filter(|_| support.physical.api < vk::API_VERSION_1_2);
        let layers = (layer_outputs == LayerOutputs::Extension)
            .then_some(ext::shader_viewport_index_layer::NAME);
        let counts = (support.physical.multi_draw == MultiDrawSupport::Counted)
            .then_some(khr::draw_indirect_count::NAME);
        for needed in before_1_2.chain(layers).chain(counts) {
            if !extensions.contains(&needed) {
                extensions.push(needed);
            }
        }
        for family in unsafe { array(info.p_queue_create_infos, info.queue_create_info_count) } {
            enabled.queues.extend((0..family.queue_count).map(|index_in_family| EnabledQueue {
                family: family.queue_family_index,
                index_in_family,
                flags: family.flags,
            }));
        }
    }
    info.p_next = chain.head();
    enabled.non_uniform_arrays = unsafe { non_uniform_arrays(info) };
    info.enabled_extension_count = extensions.len() as u32;
    info.pp_enabled_extension_names =
        bump.alloc_slice_fill_iter(extensions.iter().map(|n| n.as_ptr())).as_ptr();
    Ok(())
}

fn check_features(
    support: &Support,
    wanted: &vk::PhysicalDeviceMeshShaderFeaturesEXT,
) -> VkResult<()> {
    let offered = mesh_features(support);
    let features = [
        ("multiviewMeshShader", wanted.multiview_mesh_shader, offered.multiview_mesh_shader),
        ("meshShaderQueries", wanted.mesh_shader_queries, offered.mesh_shader_queries),
        (
            "primitiveFragmentShadingRateMeshShader",
            wanted.primitive_fragment_shading_rate_mesh_shader,
            offered.primitive_fragment_shading_rate_mesh_shader,
        ),
    ];
    if let Some((name, ..)) = features.iter().find(|(_, wanted, offered)| wanted > offered) {
        tracing::error!("the program enables {name}, which the layer does not offer");
        return Err(vk::Result::ERROR_FEATURE_NOT_PRESENT);
    }
    Ok(())
}

unsafe fn check_request(
    support: &Support,
    info: &vk::DeviceCreateInfo,
    extensions: &[&CStr],
) -> VkResult<()> {
    for &name in extensions.iter().filter(|name| support.physical.has(name)) {
        if let Some(why) = support.hides(name) {
            tracing::error!("the program enables {name:?}, which the layer hides because {why}");
            return Err(vk::Result::ERROR_EXTENSION_NOT_PRESENT);
        }
    }
    if unsafe { find::<vk::DeviceGroupDeviceCreateInfo>(info.p_next) }
        .is_some_and(|group| group.physical_device_count > 1)
    {
        tracing::error!("mesh shaders cannot be emulated on a group of several GPUs");
        return Err(vk::Result::ERROR_FEATURE_NOT_PRESENT);
    }
    Ok(())
}

unsafe fn add_features(
    support: &Support,
    info: &mut vk::DeviceCreateInfo,
    chain: &mut Chain,
    bump: &Bump,
) {
    let multi_draw = support.physical.multi_draw;
    unsafe {
        edit_core_features(info, chain, bump, |core| {
            core.draw_indirect_first_instance = vk::TRUE;
            core.full_draw_index_uint32 = vk::TRUE;
            core.shader_int16 |= vk::Bool32::from(support.physical.short_stores);
            core.multi_draw_indirect |= vk::Bool32::from(multi_draw != MultiDrawSupport::None);
        })
    };

    enable_addresses(chain, support.physical.memory_model_device_scope);
    // The two kinds of feature structure must not be mixed (02830).
    let has_1_2 = chain.edit(|features: &mut vk::PhysicalDeviceVulkan12Features| {
        features.timeline_semaphore = vk::TRUE;
        // Beside this structure, their extensions need these features (02831, 02835).
        features.draw_indirect_count |= vk::Bool32::from(multi_draw == MultiDrawSupport::Counted);
        let meshemu_rewrite::WritableOutputs { layer, viewport_index } =
            support.physical.layer_outputs.writable();
        features.shader_output_layer |= vk::Bool32::from(layer);
        features.shader_output_viewport_index |= vk::Bool32::from(viewport_index);
    });
    if !has_1_2 {
        chain.edit_or_push(|features: &mut vk::PhysicalDeviceTimelineSemaphoreFeatures| {
            features.timeline_semaphore = vk::TRUE
        });
    }

    if support.physical.short_stores
        && !chain.edit(|features: &mut vk::PhysicalDeviceVulkan11Features| {
            features.storage_buffer16_bit_access = vk::TRUE
        })
    {
        chain.edit_or_push(|features: &mut vk::PhysicalDevice16BitStorageFeatures| {
            features.storage_buffer16_bit_access = vk::TRUE
        });
    }
}
