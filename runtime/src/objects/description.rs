//! A deep copy of a graphics pipeline's create info, without the pointers that Vulkan ignores.

use std::ptr::null;
use std::sync::Arc;

use ash::vk::{self, DynamicState as Dynamic, GraphicsPipelineLibraryFlagsEXT as Subsets};
use bumpalo::Bump;

use super::layout::Layout;
use super::raster::Raster;
use super::render_pass::RenderPass;
use super::stage::{Stage, StageInfo};
use crate::Device;
use crate::api::copy::{self, Detach};
use crate::api::{Chain, array, find};
use crate::classic::Concern;

pub type PipelineInfo = vk::GraphicsPipelineCreateInfo<'static>;
pub type Flags = vk::PipelineCreateFlags2KHR;

/// Not allowed in a mesh pipeline (07065 to 07067), but a program may share one list among
/// all its pipelines. The layer's indexed draws need this state to be static.
const VERTEX_INPUT_STATES: [Dynamic; 4] = [
    Dynamic::PRIMITIVE_TOPOLOGY,
    Dynamic::PRIMITIVE_RESTART_ENABLE,
    Dynamic::VERTEX_INPUT_BINDING_STRIDE,
    Dynamic::VERTEX_INPUT_EXT,
];

pub unsafe fn flags_of(narrow: vk::PipelineCreateFlags, chain: *const std::ffi::c_void) -> Flags {
    find::<vk::PipelineCreateFlags2CreateInfoKHR>(chain)
        .map_or(Flags::from_raw(narrow.as_raw().into()), |wide| wide.flags)
}

pub fn narrow(flags: Flags) -> vk::PipelineCreateFlags {
    vk::PipelineCreateFlags::from_raw(flags.as_raw() as u32)
}

pub unsafe fn set_flags(info: &mut PipelineInfo, bump: &Bump, flags: Flags) {
    let mut chain = Chain::new(bump, info.p_next);
    match chain.edit::<vk::PipelineCreateFlags2CreateInfoKHR>() {
        Some(wide) => wide.flags = flags,
        None => info.flags = narrow(flags),
    }
    info.p_next = chain.head();
}

pub unsafe fn libraries_of<'a>(info: &PipelineInfo) -> &'a [vk::Pipeline] {
    find::<vk::PipelineLibraryCreateInfoKHR>(info.p_next)
        .map_or(&[], |list| array(list.p_libraries, list.library_count))
}

/// The state that the create info holds itself, rather than through libraries.
pub unsafe fn subsets_of(info: &PipelineInfo) -> Subsets {
    match find::<vk::GraphicsPipelineLibraryCreateInfoEXT>(info.p_next) {
        Some(library) => library.flags,
        None if flags_of(info.flags, info.p_next).contains(Flags::LIBRARY) => Subsets::empty(),
        None if !libraries_of(info).is_empty() => Subsets::empty(),
        None => Subsets::from_raw(0b1111),
    }
}

pub unsafe fn stages_of<'a>(info: &PipelineInfo) -> &'a [StageInfo] {
    let has_stages =
        subsets_of(info).intersects(Subsets::PRE_RASTERIZATION_SHADERS | Subsets::FRAGMENT_SHADER);
    if has_stages { array(info.p_stages, info.stage_count) } else { &[] }
}

/// The state of a pipeline that the layer rewrites, or of a library that one may link.
pub struct Description {
    /// Has no stages and no libraries.
    pub info: PipelineInfo,
    pub subsets: Subsets,
    pub stages: Vec<Stage>,
    pub layout: Option<Arc<Layout>>,
    pub view_mask: u32,
    /// Rasterisation is off, whatever the dynamic state.
    pub discards: bool,
    pub concern: Concern,
    /// A mesh pipeline ignores it, so it is apart from `info` and `subsets`.
    pub vertex_input: Option<VertexInput>,
    _pass: Option<Arc<RenderPass>>,
    _bump: Bump,
}

/// Either state is null if it is all dynamic.
pub struct VertexInput {
    pub state: *const vk::PipelineVertexInputStateCreateInfo<'static>,
    pub assembly: *const vk::PipelineInputAssemblyStateCreateInfo<'static>,
    /// All the dynamic state, that of vertex input included.
    pub dynamic: *const vk::PipelineDynamicStateCreateInfo<'static>,
    pub dynamic_topology: bool,
}

// SAFETY: its pointers lead into its own allocator, and it does not change once made.
unsafe impl Send for Description {}
unsafe impl Sync for Description {}

unsafe fn is_dynamic(info: &PipelineInfo, state: Dynamic) -> bool {
    let dynamic = info.p_dynamic_state.as_ref();
    dynamic.is_some_and(|dynamic| {
        array(dynamic.p_dynamic_states, dynamic.dynamic_state_count).contains(&state)
    })
}

/// A copy to edit, in the place of a structure that is `used`; null in the place of one that is not.
unsafe fn keep<'a, T: Copy>(bump: &Bump, pointer: &mut *const T, used: bool) -> Option<&'a mut T> {
    if !used || pointer.is_null() {
        *pointer = null();
        return None;
    }
    let copy: *mut T = bump.alloc(**pointer);
    *pointer = copy;
    copy.as_mut()
}

impl Description {
    pub unsafe fn new(device: &Device, original: &PipelineInfo) -> Self {
        let bump = Bump::new();
        let subsets = subsets_of(original) & !Subsets::VERTEX_INPUT_INTERFACE;
        let shapes = subsets.contains(Subsets::PRE_RASTERIZATION_SHADERS);
        let shades = subsets.contains(Subsets::FRAGMENT_SHADER);
        let blends = subsets.contains(Subsets::FRAGMENT_OUTPUT_INTERFACE);
        let dynamic = |state| is_dynamic(original, state);
        let mut info = PipelineInfo {
            stage_count: 0,
            p_stages: null(),
            base_pipeline_handle: vk::Pipeline::null(),
            base_pipeline_index: -1,
            ..*original
        };

        let pass = device.objects.render_passes.get(info.render_pass);
        let mut chain = Chain::new(&bump, info.p_next);
        chain.remove(vk::StructureType::PIPELINE_LIBRARY_CREATE_INFO_KHR);
        if pass.is_some() {
            chain.remove(vk::StructureType::PIPELINE_RENDERING_CREATE_INFO);
        }
        let (view_mask, has_color, has_depth) =
            match (&pass, chain.edit::<vk::PipelineRenderingCreateInfo>()) {
                (Some(pass), _) => {
                    let subpass = &pass.subpasses[info.subpass as usize];
                    (subpass.view_mask, subpass.has_color, subpass.has_depth)
                }
                (None, Some(rendering)) => {
                    if !blends {
                        *rendering = rendering.color_attachment_formats(&[]);
                    }
                    let formats =
                        [rendering.depth_attachment_format, rendering.stencil_attachment_format];
                    (
                        rendering.view_mask,
                        rendering.color_attachment_count != 0,
                        !blends || formats != [vk::Format::UNDEFINED; 2],
                    )
                }
                (None, None) => (0, false, !blends),
            };
        info.p_next = chain.head();

        let discards = keep(&bump, &mut info.p_rasterization_state, shapes).is_some_and(|raster| {
            raster.rasterizer_discard_enable != 0 && !dynamic(Dynamic::RASTERIZER_DISCARD_ENABLE)
        });
        if let Some(state) = keep(&bump, &mut info.p_viewport_state, shapes && !discards) {
            if dynamic(Dynamic::VIEWPORT) || dynamic(Dynamic::VIEWPORT_WITH_COUNT) {
                state.p_viewports = null();
            }
            if dynamic(Dynamic::SCISSOR) || dynamic(Dynamic::SCISSOR_WITH_COUNT) {
                state.p_scissors = null();
            }
        }
        if let Some(state) =
            keep(&bump, &mut info.p_multisample_state, (shades || blends) && !discards)
            && dynamic(Dynamic::SAMPLE_MASK_EXT)
        {
            state.p_sample_mask = null();
        }
        keep(&bump, &mut info.p_depth_stencil_state, shades && has_depth && !discards);
        if let Some(state) =
            keep(&bump, &mut info.p_color_blend_state, blends && has_color && !discards)
            && [
                Dynamic::COLOR_BLEND_ENABLE_EXT,
                Dynamic::COLOR_BLEND_EQUATION_EXT,
                Dynamic::COLOR_WRITE_MASK_EXT,
            ]
            .into_iter()
            .all(dynamic)
        {
            state.p_attachments = null();
        }
        if let Some(state) = keep(&bump, &mut info.p_dynamic_state, true) {
            let mut states = array(state.p_dynamic_states, state.dynamic_state_count).to_vec();
            states.retain(|state| !VERTEX_INPUT_STATES.contains(state));
            state.dynamic_state_count = states.len() as u32;
            state.p_dynamic_states = bump.alloc_slice_copy(&states).as_ptr();
        }
        let has = |kind| stages_of(original).iter().any(|stage| stage.stage == kind);
        let feeds = device.gpu.enabled.classic.any()
            && subsets_of(original).contains(Subsets::VERTEX_INPUT_INTERFACE)
            && (!shapes || has(vk::ShaderStageFlags::VERTEX));
        keep(&bump, &mut info.p_vertex_input_state, feeds && !dynamic(Dynamic::VERTEX_INPUT_EXT));
        keep(&bump, &mut info.p_input_assembly_state, feeds);
        keep(
            &bump,
            &mut info.p_tessellation_state,
            has(vk::ShaderStageFlags::TESSELLATION_CONTROL),
        );
        info.detach(&bump);
        let vertex_input = feeds.then(|| VertexInput {
            state: std::mem::replace(&mut info.p_vertex_input_state, null()),
            assembly: std::mem::replace(&mut info.p_input_assembly_state, null()),
            dynamic: copy::deep(&bump, original.p_dynamic_state, 1),
            dynamic_topology: dynamic(Dynamic::PRIMITIVE_TOPOLOGY),
        });
        set_flags(&mut info, &bump, flags_of(original.flags, original.p_next) & !Flags::DERIVATIVE);

        let stages: Vec<_> =
            stages_of(original).iter().map(|stage| Stage::read(device, stage)).collect();
        let concern = stages.iter().map(|stage| device.concern(stage)).max().unwrap_or_default();
        let layout = device.objects.layouts.get(info.layout);
        info.layout = layout.as_ref().map(|layout| layout.own.handle).unwrap_or_default();
        Self {
            info,
            subsets,
            stages,
            layout,
            view_mask,
            discards,
            concern,
            vertex_input,
            _pass: pass,
            _bump: bump,
        }
    }

    pub fn stage(&self, kind: vk::ShaderStageFlags) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.kind == kind)
    }

    pub fn with_stages(&self, bump: &Bump, stages: &[StageInfo]) -> PipelineInfo {
        let p_stages =
            if stages.is_empty() { null() } else { bump.alloc_slice_copy(stages).as_ptr() };
        PipelineInfo { stage_count: stages.len() as u32, p_stages, ..self.info }
    }

    pub unsafe fn flags(&self) -> Flags {
        flags_of(self.info.flags, self.info.p_next)
    }

    /// The static state that this part of a pipeline holds.
    pub unsafe fn raster(&self) -> Raster {
        let fixed = |state| !is_dynamic(&self.info, state);
        let raster = |state| self.info.p_rasterization_state.as_ref().filter(|_| fixed(state));
        let provoking = self.info.p_rasterization_state.as_ref().and_then(|raster| {
            find::<vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT>(raster.p_next)
        });
        let blends = self.subsets.contains(Subsets::FRAGMENT_OUTPUT_INTERFACE);
        let multisample = self
            .info
            .p_multisample_state
            .as_ref()
            .filter(|_| blends && fixed(Dynamic::RASTERIZATION_SAMPLES_EXT));
        let shapes = self.subsets.contains(Subsets::PRE_RASTERIZATION_SHADERS);
        Raster {
            polygon_mode: raster(Dynamic::POLYGON_MODE_EXT).map(|raster| raster.polygon_mode),
            provoking_vertex: (shapes && fixed(Dynamic::PROVOKING_VERTEX_MODE_EXT))
                .then(|| provoking.map(|state| state.provoking_vertex_mode).unwrap_or_default()),
            cull_mode: raster(Dynamic::CULL_MODE).map(|raster| raster.cull_mode),
            front_face: raster(Dynamic::FRONT_FACE).map(|raster| raster.front_face),
            viewport: self
                .info
                .p_viewport_state
                .as_ref()
                .and_then(|state| state.p_viewports.as_ref().copied()),
            samples: multisample.map(|state| state.rasterization_samples),
        }
    }
}
