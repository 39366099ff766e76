//! Which repairs a device gets, whether it gets barycentrics, and what the driver must enable for them.

use std::ffi::{CStr, c_void};

use ash::{khr, nv, vk};
use bumpalo::Bump;
use meshemu_manifest::{Barycentrics, Repair, Settings};
use meshemu_rewrite::LayerOutputs;
use meshemu_rewrite::repair::Distances;

use meshemu_api::{Chain, array, find, output};

use super::features::edit_core_features;
use super::physical::Physical;

const EXTENSIONS: [&CStr; 2] =
    [khr::fragment_shader_barycentric::NAME, nv::fragment_shader_barycentric::NAME];

/// The least that Vulkan allows with the features, and what the repair carries.
const DISTANCES: u32 = 8;

type BarycentricFeatures = vk::PhysicalDeviceFragmentShaderBarycentricFeaturesKHR<'static>;

/// What the layer offers of a physical device.
#[derive(Clone, Default)]
pub struct Offer {
    pub barycentrics: bool,
    /// The distances that the driver lacks and the layer offers.
    lacking: Distances,
    /// The setting lists a repair of distances.
    forced: bool,
    emulate: bool,
    defer_emits: bool,
    driver: vk::PhysicalDeviceFeatures,
    /// Why barycentrics are withheld.
    warning: Option<&'static str>,
}

/// What the layer does on a device.
#[derive(Clone, Debug, Default)]
pub struct Adapting {
    pub barycentrics: bool,
    pub strip: Distances,
    pub emulate: bool,
    pub defer_emits: bool,
    pub geometry_point_size: bool,
    pub last_may_provoke: bool,
    pub shader_objects: bool,
    pub layer_outputs: LayerOutputs,
    /// The family and flags of a graphics queue.
    pub queue: Option<(u32, vk::DeviceQueueCreateFlags)>,
}

impl Adapting {
    pub fn any(&self) -> bool {
        self.barycentrics || self.strip.any() || self.defer_emits
    }

    /// What a draw runs may depend on the commands before it.
    pub fn tracks(&self) -> bool {
        self.barycentrics || self.any() && self.shader_objects
    }
}

impl Offer {
    pub unsafe fn new(instance: &ash::Instance, physical: &Physical, settings: &Settings) -> Self {
        let driver = unsafe { instance.get_physical_device_features(physical.handle) };
        let emulate = settings.repair.selects(Repair::ClipCullEmulate, true);
        let repairs = emulate || settings.repair.selects(Repair::ClipCullStrip, false);
        let mut offer = Self {
            lacking: Distances {
                clip: repairs && driver.shader_clip_distance == vk::FALSE,
                cull: repairs && driver.shader_cull_distance == vk::FALSE,
            },
            forced: [Repair::ClipCullEmulate, Repair::ClipCullStrip]
                .into_iter()
                .any(|repair| settings.repair.forced(repair) == Some(true)),
            emulate,
            defer_emits: settings.repair.selects(Repair::DeferGeometryEmits, false),
            driver,
            ..Self::default()
        };

        // Mesh pipelines can have the layer's barycentrics only if they are the layer's too.
        let is_native = physical.has(EXTENSIONS[0]) || physical.has(ash::ext::mesh_shader::NAME);
        offer.barycentrics = physical.api >= vk::API_VERSION_1_1
            && match settings.barycentrics {
                Barycentrics::Auto => settings.force || !is_native,
                Barycentrics::On => true,
                Barycentrics::Off => false,
            };
        if !offer.barycentrics {
            return offer;
        }
        let mut multiview = vk::PhysicalDeviceMultiviewFeatures::default();
        unsafe {
            instance.get_physical_device_features2(
                physical.handle,
                &mut vk::PhysicalDeviceFeatures2::default().push_next(&mut multiview),
            )
        };
        if driver.geometry_shader & multiview.multiview_geometry_shader == vk::FALSE {
            offer.barycentrics = false;
            offer.warning = Some(
                "cannot emulate barycentrics: the driver lacks geometryShader or multiviewGeometryShader",
            );
        }
        offer
    }

    pub fn any(&self) -> bool {
        self.barycentrics || self.lacking.any() || self.forced || self.defer_emits
    }

    pub fn log(&self, gpu: &str) {
        self.warning.iter().for_each(|warning| tracing::warn!(?gpu, "{warning}"));
        if self.barycentrics {
            tracing::info!(?gpu, "offering emulated barycentrics");
        }
        if self.lacking.any() {
            tracing::info!(
                ?gpu,
                self.lacking.clip,
                self.lacking.cull,
                "offering the distances that the driver lacks"
            );
        }
    }

    /// Amends the driver's answer to `vkGetPhysicalDeviceFeatures`, with its chain if it has one.
    pub unsafe fn amend_features(
        &self,
        core: &mut vk::PhysicalDeviceFeatures,
        chain: *const c_void,
    ) {
        core.shader_clip_distance |= vk::Bool32::from(self.lacking.clip);
        core.shader_cull_distance |= vk::Bool32::from(self.lacking.cull);
        if let Some(features) =
            unsafe { output::<BarycentricFeatures>(chain) }.filter(|_| self.barycentrics)
        {
            features.fragment_shader_barycentric = vk::TRUE;
        }
    }

    pub unsafe fn amend_properties(
        &self,
        limits: &mut vk::PhysicalDeviceLimits,
        chain: *const c_void,
    ) {
        for (limit, offered) in [
            (&mut limits.max_clip_distances, self.lacking.clip),
            (&mut limits.max_cull_distances, self.lacking.cull),
            (&mut limits.max_combined_clip_and_cull_distances, self.lacking.any()),
        ] {
            *limit = if offered { DISTANCES } else { *limit };
        }
        let properties =
            unsafe { output::<vk::PhysicalDeviceFragmentShaderBarycentricPropertiesKHR>(chain) };
        if let Some(properties) = properties.filter(|_| self.barycentrics) {
            properties.tri_strip_vertex_order_independent_of_provoking_vertex = vk::FALSE;
        }
    }

    /// Edits `info`, whose new parts live in `bump`.
    pub unsafe fn enable(
        &self,
        info: &mut vk::DeviceCreateInfo,
        bump: &Bump,
        families: &[vk::QueueFamilyProperties],
    ) -> Adapting {
        if !self.any() {
            return Adapting::default();
        }
        let barycentrics = self.barycentrics
            && unsafe { find::<BarycentricFeatures>(info.p_next) }
                .is_some_and(|wanted| wanted.fragment_shader_barycentric != 0);
        let mut chain = unsafe { Chain::new(bump, info.p_next) };
        if self.barycentrics {
            chain.remove(
                vk::StructureType::PHYSICAL_DEVICE_FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR,
            );
            let mut names =
                unsafe { array(info.pp_enabled_extension_names, info.enabled_extension_count) }
                    .to_vec();
            names.retain(|&name| !EXTENSIONS.contains(&unsafe { CStr::from_ptr(name) }));
            info.enabled_extension_count = names.len() as u32;
            info.pp_enabled_extension_names = bump.alloc_slice_copy(&names).as_ptr();
        }

        let (mut strip, mut geometry_point_size) = Default::default();
        unsafe {
            edit_core_features(info, &mut chain, bump, |core| {
                let take = |feature: &mut vk::Bool32, lacking| {
                    lacking && std::mem::take(feature) != 0 || self.forced
                };
                strip = Distances {
                    clip: take(&mut core.shader_clip_distance, self.lacking.clip),
                    cull: take(&mut core.shader_cull_distance, self.lacking.cull),
                };
                if barycentrics {
                    core.geometry_shader = vk::TRUE;
                    core.shader_tessellation_and_geometry_point_size =
                        self.driver.shader_tessellation_and_geometry_point_size;
                    core.multi_viewport = self.driver.multi_viewport;
                }
                geometry_point_size = core.shader_tessellation_and_geometry_point_size != 0;
            })
        };
        if barycentrics {
            chain.edit(|features: &mut vk::PhysicalDeviceVulkan11Features| {
                features.multiview_geometry_shader = features.multiview
            });
            chain.edit(|features: &mut vk::PhysicalDeviceMultiviewFeatures| {
                features.multiview_geometry_shader = features.multiview
            });
        }
        info.p_next = chain.head();

        let draws = |queues: &&vk::DeviceQueueCreateInfo| {
            families
                .get(queues.queue_family_index as usize)
                .is_some_and(|family| family.queue_flags.contains(vk::QueueFlags::GRAPHICS))
        };
        let queues = unsafe { array(info.p_queue_create_infos, info.queue_create_info_count) }
            .iter()
            .find(draws);
        let provoking =
            unsafe { find::<vk::PhysicalDeviceProvokingVertexFeaturesEXT>(info.p_next) };
        let objects = unsafe { find::<vk::PhysicalDeviceShaderObjectFeaturesEXT>(info.p_next) };
        Adapting {
            layer_outputs: LayerOutputs::default(),
            barycentrics,
            strip,
            emulate: self.emulate,
            defer_emits: self.defer_emits,
            geometry_point_size,
            last_may_provoke: provoking.is_some_and(|features| features.provoking_vertex_last != 0),
            shader_objects: objects.is_some_and(|features| features.shader_object != 0),
            queue: queues.map(|queues| (queues.queue_family_index, queues.flags)),
        }
    }
}
