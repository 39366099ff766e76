//! Which repairs a device gets, whether it gets barycentrics, and what the driver must enable for them.
//!
//! An [`Offer`] is made once for each GPU, and amends what it reports. [`Offer::enable`] then takes the
//! emulated features out of a device's create info, and puts in what the rewritten shaders use. An
//! application that enables `fragmentShaderBarycentric` on a GTX 1060 gives the driver
//! `geometryShader`, `VK_NV_geometry_shader_passthrough` and `bufferDeviceAddress` instead.

use std::ffi::{CStr, c_void};

use ash::{amd, ext, khr, nv, vk};
use bumpalo::Bump;
use meshemu_api::types::PhysicalDeviceVulkan14Features as Vulkan14Features;
use meshemu_api::{Chain, array, find, output};
use meshemu_manifest::{Barycentrics, Repair, Settings};
use meshemu_rewrite::LayerOutputs;
use meshemu_rewrite::classic::Route;
use meshemu_rewrite::classic::repair::Distances;
use meshemu_rewrite::float16::Controls;

use super::features::{edit_core_features, enable_addresses};
use super::physical::Physical;
use super::trial_marks::TrialMarks;

const EXTENSIONS: [&CStr; 2] =
    [khr::fragment_shader_barycentric::NAME, nv::fragment_shader_barycentric::NAME];

/// A route that a vendor's extension opens.
#[derive(Clone, Copy)]
struct VendorRoute {
    route: Route,
    extension: &'static CStr,
}

/// The best comes first.
const VENDOR_ROUTES: [VendorRoute; 2] = [
    VendorRoute { route: Route::Explicit, extension: amd::shader_explicit_vertex_parameter::NAME },
    VendorRoute { route: Route::Passthrough, extension: nv::geometry_shader_passthrough::NAME },
];

/// The drivers on which per-vertex values may go through memory. That takes two things which Vulkan
/// does not promise: a fragment shader's volatile load sees what an earlier stage of its draw stored, and
/// no shader runs more than once for each vertex of each primitive, as it would for each tile on a tiler.
/// `docs/contributing.md` says how each was checked.
const MEMORY_DRIVERS: [vk::DriverId; 5] = [
    vk::DriverId::INTEL_OPEN_SOURCE_MESA,
    vk::DriverId::MESA_RADV,
    vk::DriverId::MESA_NVK,
    vk::DriverId::MESA_LLVMPIPE,
    vk::DriverId::NVIDIA_PROPRIETARY,
];

/// The least that Vulkan allows with the features, and what the repair carries.
const DISTANCES: u32 = 8;

type BarycentricFeatures = vk::PhysicalDeviceFragmentShaderBarycentricFeaturesKHR<'static>;

/// Why a GPU has no barycentrics, neither the driver's nor the layer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Withheld {
    #[error("MESHEMU_BARYCENTRICS is off")]
    Off,
    #[error("emulating them needs Vulkan 1.1")]
    OldVulkan,
    #[error("the driver lacks geometryShader")]
    NoGeometry,
    #[error(
        "the driver's mesh shaders cannot feed emulated ones; MESHEMU_BARYCENTRICS=on emulates both"
    )]
    NativeMesh,
    #[error(
        "this driver drew the layer's trial of them wrongly; MESHEMU_BARYCENTRICS=on tries again"
    )]
    FailedTrial,
    #[error("the layer does not serve this GPU")]
    Unserved,
}

/// What the layer offers of a physical device.
#[derive(Clone, Default)]
pub struct Offer {
    pub barycentrics: bool,
    /// The distances that the driver lacks and the layer offers.
    lacking: Distances,
    /// `MESHEMU_REPAIR` names a repair of clip or cull distances.
    forced: bool,
    emulate: bool,
    defer_emits: bool,
    driver: vk::PhysicalDeviceFeatures,
    multiview_geometry: bool,
    /// The driver has `shaderDemoteToHelperInvocation`.
    demote: bool,
    values_in_memory: bool,
    vendor_routes: Vec<VendorRoute>,
    trial_marks: TrialMarks,
    pub withheld: Option<Withheld>,
}

/// What the layer does on a device.
#[derive(Clone, Debug, Default)]
pub struct Adapting {
    pub barycentrics: bool,
    pub strip: Distances,
    pub emulate: bool,
    pub defer_emits: bool,
    /// The driver's float controls, if 16-bit floats are widened. That is done a module at a time, and
    /// so is no reason to rewrite a pipeline.
    pub widen_float16: Option<Controls>,
    /// These five say that the driver has the feature enabled.
    pub geometry: bool,
    pub geometry_point_size: bool,
    pub multiview_geometry: bool,
    pub sample_interpolation: bool,
    pub demote: bool,
    /// Per-vertex values that do not fit in varyings can go through memory.
    pub values_in_memory: bool,
    /// The vendors' routes to try out, best first.
    pub vendor_routes: Vec<Route>,
    pub trial_marks: TrialMarks,
    /// Polygons may be drawn as lines or points.
    pub may_outline: bool,
    /// A fragment may cover several pixels.
    pub coarse_shading: bool,
    pub last_may_provoke: bool,
    pub shader_objects: bool,
    pub layer_outputs: LayerOutputs,
    /// The graphics queues on whose first the trials run, if the device has any.
    pub trial_queues: Option<QueueGroup>,
    /// How many graphics queues the device has in all families.
    pub graphics_queues: u32,
}

/// The queues of one `VkDeviceQueueCreateInfo`.
#[derive(Clone, Copy, Debug)]
pub struct QueueGroup {
    pub family: u32,
    pub flags: vk::DeviceQueueCreateFlags,
}

impl Adapting {
    /// Has what the application asks for in `info` that bears on rewritten pipelines.
    unsafe fn requested(info: &vk::DeviceCreateInfo, physical: &Physical) -> Self {
        let draws = |queues: &&vk::DeviceQueueCreateInfo| {
            (physical.families)
                .get(queues.queue_family_index as usize)
                .is_some_and(|family| family.queue_flags.contains(vk::QueueFlags::GRAPHICS))
        };
        let all = unsafe { array(info.p_queue_create_infos, info.queue_create_info_count) };
        let provoking =
            unsafe { find::<vk::PhysicalDeviceProvokingVertexFeaturesEXT>(info.p_next) };
        let objects = unsafe { find::<vk::PhysicalDeviceShaderObjectFeaturesEXT>(info.p_next) };
        let rates =
            unsafe { find::<vk::PhysicalDeviceFragmentShadingRateFeaturesKHR>(info.p_next) };
        Self {
            coarse_shading: rates.is_some_and(|own| {
                own.pipeline_fragment_shading_rate
                    | own.primitive_fragment_shading_rate
                    | own.attachment_fragment_shading_rate
                    != 0
            }),
            last_may_provoke: provoking.is_some_and(|features| features.provoking_vertex_last != 0),
            shader_objects: objects.is_some_and(|features| features.shader_object != 0),
            trial_queues: all
                .iter()
                .find(draws)
                .map(|own| QueueGroup { family: own.queue_family_index, flags: own.flags }),
            graphics_queues: all.iter().filter(draws).map(|queues| queues.queue_count).sum(),
            ..Self::default()
        }
    }

    /// A classic pipeline's stages may have to be rewritten together.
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
        let properties = unsafe { instance.get_physical_device_properties(physical.handle) };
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
            trial_marks: TrialMarks::new(&settings.cache, &properties),
            ..Self::default()
        };
        if emulate && physical.api >= vk::API_VERSION_1_1 {
            offer.demote = unsafe { has_demote(instance, physical) };
        }

        let is_native = physical.has(EXTENSIONS[0]);
        let withheld = match settings.barycentrics {
            Barycentrics::Auto if is_native && !settings.force => return offer,
            Barycentrics::Off => Withheld::Off,
            _ if physical.api < vk::API_VERSION_1_1 => Withheld::OldVulkan,
            _ if driver.geometry_shader == vk::FALSE => Withheld::NoGeometry,
            // Mesh pipelines can have the layer's barycentrics only if they are the layer's too.
            Barycentrics::Auto if physical.has(ext::mesh_shader::NAME) && !settings.force => {
                Withheld::NativeMesh
            }
            Barycentrics::Auto if offer.trial_marks.has_failed() => Withheld::FailedTrial,
            setting => {
                unsafe { offer.add_barycentrics(instance, physical, setting) };
                return offer;
            }
        };
        offer.withheld = (!is_native).then_some(withheld);
        offer
    }

    /// For a GPU that the layer leaves alone.
    pub fn nothing(physical: &Physical) -> Self {
        let withheld = (!physical.has(EXTENSIONS[0])).then_some(Withheld::Unserved);
        Self { withheld, ..Self::default() }
    }

    unsafe fn add_barycentrics(
        &mut self,
        instance: &ash::Instance,
        physical: &Physical,
        setting: Barycentrics,
    ) {
        let mut multiview = vk::PhysicalDeviceMultiviewFeatures::default();
        let mut addresses = vk::PhysicalDeviceBufferDeviceAddressFeatures::default();
        let mut features = vk::PhysicalDeviceFeatures2::default().push_next(&mut multiview);
        if physical.api >= vk::API_VERSION_1_2 || physical.has(khr::buffer_device_address::NAME) {
            features = features.push_next(&mut addresses);
        }
        unsafe { instance.get_physical_device_features2(physical.handle, &mut features) };
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        if physical.api >= vk::API_VERSION_1_2 || physical.has(khr::driver_properties::NAME) {
            let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
            unsafe { instance.get_physical_device_properties2(physical.handle, &mut properties) };
        }
        self.barycentrics = true;
        self.multiview_geometry = multiview.multiview_geometry_shader != 0;
        self.values_in_memory = MEMORY_DRIVERS.contains(&driver.driver_id)
            && addresses.buffer_device_address & self.driver.vertex_pipeline_stores_and_atomics
                != 0;
        // The passthrough route tells a triangle's vertices apart by their places in a subgroup of 32.
        let subgroups = &physical.subgroups;
        let has_subgroups = subgroups.subgroup_size == 32
            && subgroups.supported_stages.contains(vk::ShaderStageFlags::VERTEX);
        self.vendor_routes.extend(VENDOR_ROUTES.into_iter().filter(|own| {
            setting != Barycentrics::General
                && physical.has(own.extension)
                && (own.route != Route::Passthrough || has_subgroups)
        }));
    }

    pub fn any(&self) -> bool {
        self.barycentrics || self.lacking.any() || self.forced || self.defer_emits
    }

    pub fn log(&self, gpu: &str) {
        match self.withheld {
            Some(why @ (Withheld::NoGeometry | Withheld::FailedTrial)) => {
                tracing::warn!(?gpu, "no barycentrics: {why}")
            }
            Some(why) => tracing::info!(?gpu, "no barycentrics: {why}"),
            None => {}
        }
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
        physical: &Physical,
    ) -> Adapting {
        if !self.any() {
            return Adapting::default();
        }
        let barycentrics = self.barycentrics
            && unsafe { find::<BarycentricFeatures>(info.p_next) }
                .is_some_and(|wanted| wanted.fragment_shader_barycentric != 0);
        let names = unsafe { array(info.pp_enabled_extension_names, info.enabled_extension_count) };
        let mut names: Vec<_> = names.iter().map(|&name| unsafe { CStr::from_ptr(name) }).collect();
        let mut adapting = Adapting {
            barycentrics,
            emulate: self.emulate,
            defer_emits: self.defer_emits,
            multiview_geometry: self.multiview_geometry,
            // The older extension for addresses excludes the newer (04748).
            values_in_memory: barycentrics
                && self.values_in_memory
                && !names.contains(&ext::buffer_device_address::NAME),
            trial_marks: self.trial_marks.clone(),
            ..unsafe { Adapting::requested(info, physical) }
        };

        let mut chain = unsafe { Chain::new(bump, info.p_next) };
        let mut needed = Vec::new();
        let maintenance5 = unsafe { enables_maintenance5(info) };
        let edit = |core: &mut _| self.enable_core(core, maintenance5, &mut adapting);
        unsafe { edit_core_features(info, &mut chain, bump, edit) };
        if self.barycentrics {
            chain.remove(
                vk::StructureType::PHYSICAL_DEVICE_FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR,
            );
            names.retain(|name| !EXTENSIONS.contains(name));
        }
        if barycentrics {
            // A passthrough shader cannot carry the repair of distances.
            let serves =
                |own: &&VendorRoute| own.route != Route::Passthrough || !adapting.strip.any();
            let routes = self.vendor_routes.iter().filter(serves);
            (adapting.vendor_routes, needed) = routes.map(|own| (own.route, own.extension)).unzip();
        }
        if barycentrics && self.multiview_geometry {
            chain.edit(|features: &mut vk::PhysicalDeviceVulkan11Features| {
                features.multiview_geometry_shader = features.multiview
            });
            chain.edit(|features: &mut vk::PhysicalDeviceMultiviewFeatures| {
                features.multiview_geometry_shader = features.multiview
            });
        }
        if adapting.values_in_memory {
            enable_addresses(&mut chain, physical.memory_model_device_scope);
            let is_core = physical.api >= vk::API_VERSION_1_2;
            needed.extend((!is_core).then_some(khr::buffer_device_address::NAME));
        }
        adapting.demote = self.demote && adapting.strip.any();
        if adapting.demote {
            enable_demote(&mut chain);
            let is_core = physical.api >= vk::API_VERSION_1_3;
            needed.extend((!is_core).then_some(ext::shader_demote_to_helper_invocation::NAME));
        }

        needed.retain(|name| !names.contains(name));
        names.extend(needed);
        info.p_next = chain.head();
        info.enabled_extension_count = names.len() as u32;
        info.pp_enabled_extension_names =
            bump.alloc_slice_fill_iter(names.iter().map(|name| name.as_ptr())).as_ptr();
        adapting
    }

    /// Edits the Vulkan 1.0 features, and notes in `adapting` what they come to.
    fn enable_core(
        &self,
        core: &mut vk::PhysicalDeviceFeatures,
        maintenance5: bool,
        adapting: &mut Adapting,
    ) {
        let take = |feature: &mut vk::Bool32, lacking| {
            lacking && std::mem::take(feature) != 0 || self.forced
        };
        adapting.strip = Distances {
            clip: take(&mut core.shader_clip_distance, self.lacking.clip),
            cull: take(&mut core.shader_cull_distance, self.lacking.cull),
        };
        if adapting.strip.clip && self.emulate {
            core.sample_rate_shading = self.driver.sample_rate_shading;
        }
        if adapting.barycentrics {
            // With this feature an added geometry shader keeps the size of triangles that are drawn as
            // points, which only `maintenance5` can promise. Without that, the feature would oblige the
            // application's own geometry and tessellation shaders to write a size (07723, 08776).
            if maintenance5 || core.geometry_shader | core.tessellation_shader == vk::FALSE {
                core.shader_tessellation_and_geometry_point_size =
                    self.driver.shader_tessellation_and_geometry_point_size;
            }
            core.geometry_shader = vk::TRUE;
            core.multi_viewport = self.driver.multi_viewport;
        }
        core.vertex_pipeline_stores_and_atomics |= vk::Bool32::from(adapting.values_in_memory);
        adapting.geometry = core.geometry_shader != 0;
        adapting.may_outline = core.fill_mode_non_solid != 0;
        adapting.sample_interpolation = core.sample_rate_shading != 0;
        adapting.geometry_point_size = core.shader_tessellation_and_geometry_point_size != 0;
    }
}

unsafe fn enables_maintenance5(info: &vk::DeviceCreateInfo) -> bool {
    let own = unsafe { find::<vk::PhysicalDeviceMaintenance5FeaturesKHR>(info.p_next) };
    let core = unsafe { find::<Vulkan14Features>(info.p_next) };
    own.is_some_and(|own| own.maintenance5 != 0) || core.is_some_and(|core| core.maintenance5 != 0)
}

unsafe fn has_demote(instance: &ash::Instance, physical: &Physical) -> bool {
    let mut demote = vk::PhysicalDeviceShaderDemoteToHelperInvocationFeatures::default();
    if physical.api >= vk::API_VERSION_1_3
        || physical.has(ext::shader_demote_to_helper_invocation::NAME)
    {
        let mut features = vk::PhysicalDeviceFeatures2::default().push_next(&mut demote);
        unsafe { instance.get_physical_device_features2(physical.handle, &mut features) };
    }
    demote.shader_demote_to_helper_invocation != 0
}

fn enable_demote(chain: &mut Chain) {
    // The two kinds of feature structure must not be mixed (06532).
    let has_1_3 = chain.edit(|features: &mut vk::PhysicalDeviceVulkan13Features| {
        features.shader_demote_to_helper_invocation = vk::TRUE
    });
    if !has_1_3 {
        chain.edit_or_push(|own: &mut vk::PhysicalDeviceShaderDemoteToHelperInvocationFeatures| {
            own.shader_demote_to_helper_invocation = vk::TRUE
        });
    }
}
