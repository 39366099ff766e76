//! Graphics pipeline libraries. The generated vertex shader depends on the fragment shader, so a
//! library with a mesh shader stays a description until it is linked.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, GraphicsPipelineLibraryFlagsEXT as Subsets, ShaderStageFlags as Kind};
use bumpalo::Bump;
use meshemu_rewrite::Topology;

use super::Callbacks;
use super::description::{
    Description, Flags, PipelineInfo, flags_of, libraries_of, narrow, set_flags, subsets_of,
};
use super::pipeline::{Generated, set_vertex_input};
use crate::Device;
use crate::api::Chain;
use crate::gpu::Owned;

pub struct Part {
    pub description: Arc<Description>,
    /// A library of the driver's that holds just this part, and that the application links by name.
    handle: Option<vk::Pipeline>,
}

/// The state of one create info, first, and then that of the libraries which it links.
pub struct Library {
    pub parts: Vec<Part>,
    is_whole_handle: bool,
}

impl Library {
    /// `handle` is the driver's library of the same state, or null.
    pub unsafe fn new(device: &Device, info: &PipelineInfo, handle: vk::Pipeline) -> Self {
        let mut parts =
            vec![Part { description: Arc::new(Description::new(device, info)), handle: None }];
        for (handle, library) in
            libraries_of(info).iter().filter_map(|&h| Some((h, device.objects.libraries.get(h)?)))
        {
            let handle = library.is_whole_handle.then_some(handle);
            parts.extend(
                library
                    .parts
                    .iter()
                    .map(|part| Part { description: part.description.clone(), handle }),
            );
        }
        let is_whole_handle = handle != vk::Pipeline::null()
            && libraries_of(info).is_empty()
            && !subsets_of(info).contains(Subsets::VERTEX_INPUT_INTERFACE);
        Self { parts, is_whole_handle }
    }

    pub fn own(&self) -> &Description {
        &self.parts[0].description
    }

    pub fn is_mesh(&self) -> bool {
        self.parts.iter().any(|part| part.description.stage(Kind::MESH_EXT).is_some())
    }
}

/// Makes `info` a library of these subsets, or with `None`, a whole pipeline.
pub unsafe fn set_subsets(info: &mut PipelineInfo, bump: &Bump, subsets: Option<Subsets>) {
    let mut chain = Chain::new(bump, info.p_next);
    chain.remove(vk::StructureType::GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
    if let Some(subsets) = subsets {
        chain.push(vk::GraphicsPipelineLibraryCreateInfoEXT::default().flags(subsets));
    }
    info.p_next = chain.head();
}

/// The flags on which a pipeline and its libraries must agree.
fn shared_flags(flags: Flags) -> Flags {
    flags
        & (Flags::DESCRIPTOR_BUFFER_EXT
            | Flags::CAPTURE_INTERNAL_REPRESENTATIONS
            | Flags::NO_PROTECTED_ACCESS_EXT
            | Flags::PROTECTED_ACCESS_ONLY_EXT
            | Flags::RETAIN_LINK_TIME_OPTIMIZATION_INFO_EXT)
}

/// One library of a pipeline that the layer links.
pub enum Remade {
    Kept(vk::Pipeline),
    New(PipelineInfo, Subsets),
}

impl Device {
    unsafe fn vertex_input_library(
        &self,
        topology: Topology,
        flags: Flags,
        callbacks: Callbacks,
    ) -> VkResult<vk::Pipeline> {
        let bump = Bump::new();
        let subsets = vk::GraphicsPipelineLibraryCreateInfoEXT::default()
            .flags(Subsets::VERTEX_INPUT_INTERFACE);
        let mut info = PipelineInfo { p_next: (&raw const subsets).cast(), ..Default::default() }
            .flags(narrow(shared_flags(flags) | Flags::LIBRARY));
        set_vertex_input(&mut info, &bump, topology);
        self.graphics_pipeline(vk::PipelineCache::null(), &info, callbacks)
    }

    /// The handle is a real one, so that the calls that take any object need no interception.
    pub(super) unsafe fn create_described_library(
        &self,
        library: Library,
        callbacks: Callbacks,
    ) -> VkResult<vk::Pipeline> {
        for stage in &library.own().stages {
            stage.code()?;
        }
        let handle =
            self.vertex_input_library(Topology::Triangles, library.own().flags(), callbacks)?;
        self.objects.libraries.insert(handle, library);
        Ok(handle)
    }

    /// The create info that links a mesh pipeline, and the libraries made for it.
    pub(super) unsafe fn prepare_link(
        &self,
        cache: vk::PipelineCache,
        bump: &Bump,
        whole: &Library,
        generated: &Generated,
    ) -> VkResult<(PipelineInfo, Vec<Owned<vk::Pipeline>>)> {
        let flags = whole.own().flags();
        let mut input = PipelineInfo::default().flags(narrow(shared_flags(flags)));
        set_vertex_input(&mut input, bump, generated.topology);
        let remade = |Part { description: part, handle }: &Part| {
            let changed = generated.changes(part);
            let new = || Remade::New(generated.fill(bump, part), part.subsets);
            handle.filter(|_| !changed).map_or_else(new, Remade::Kept)
        };
        let parts =
            whole.parts.iter().filter(|part| !part.description.subsets.is_empty()).map(remade);
        let input = Remade::New(input, Subsets::VERTEX_INPUT_INTERFACE);
        self.relink(cache, bump, whole, flags, generated.id, [input].into_iter().chain(parts))
    }

    /// The create info that links `parts` in the place of `whole`'s, and the libraries made for it.
    pub(crate) unsafe fn relink(
        &self,
        cache: vk::PipelineCache,
        bump: &Bump,
        whole: &Library,
        flags: Flags,
        id: u64,
        parts: impl Iterator<Item = Remade>,
    ) -> VkResult<(PipelineInfo, Vec<Owned<vk::Pipeline>>)> {
        let mut library_flags = Flags::LIBRARY | flags & Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED;
        if flags.contains(Flags::LINK_TIME_OPTIMIZATION_EXT) {
            library_flags |= Flags::RETAIN_LINK_TIME_OPTIMIZATION_INFO_EXT;
        }
        let (mut handles, mut made) = (Vec::new(), Vec::new());
        for part in parts {
            handles.push(match part {
                Remade::Kept(handle) => handle,
                Remade::New(mut info, subsets) => {
                    set_subsets(&mut info, bump, Some(subsets));
                    let own_flags = flags_of(info.flags, info.p_next)
                        & !(Flags::LINK_TIME_OPTIMIZATION_EXT
                            | Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED);
                    set_flags(&mut info, bump, own_flags | library_flags);
                    let handle = self.graphics_pipeline(cache, &info, std::ptr::null())?;
                    made.push(self.gpu.own(handle, format_args!("library {id:016x}")));
                    handle
                }
            });
        }

        let own = &whole.own().info;
        let mut chain = Chain::new(bump, std::ptr::null());
        chain.push(
            vk::PipelineLibraryCreateInfoKHR::default().libraries(bump.alloc_slice_copy(&handles)),
        );
        if flags.as_raw() > u32::MAX.into() {
            chain.push(vk::PipelineCreateFlags2CreateInfoKHR::default().flags(flags));
        }
        let layout = whole
            .parts
            .iter()
            .map(|part| part.description.info.layout)
            .find(|&l| l != vk::PipelineLayout::null());
        let info = PipelineInfo { p_next: chain.head(), ..Default::default() }
            .flags(narrow(flags))
            .layout(layout.unwrap_or_default())
            .render_pass(own.render_pass)
            .subpass(own.subpass);
        Ok((info, made))
    }
}
