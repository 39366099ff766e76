//! Render pass objects and framebuffers: what planning and splitting need to know of them.

use std::ffi::c_void;

use ash::prelude::VkResult;
use ash::vk::{self, AccessFlags2 as Access, ImageLayout, PipelineStageFlags2 as Stages};
use bumpalo::Bump;
use parking_lot::Mutex;

use super::Callbacks;
use super::variant::Part;
use crate::Device;
use crate::api::copy::Detach;
use crate::api::{array, find, stages};
use crate::gpu::Owned;

pub struct RenderPass {
    pub own: Owned<vk::RenderPass>,
    pub subpasses: Vec<Subpass>,
    pub attachments: Vec<Attachment>,
    /// The source of the external dependencies that reach task, mesh or indirect work.
    pub external: (vk::PipelineStageFlags, vk::AccessFlags),
    /// The accesses that wait for the first subpass's layout transitions; `None` if the implicit
    /// dependency covers them all.
    entry_access: Option<Access>,
    pub(super) info: PassInfo,
    pub(super) variants: Mutex<Vec<(Part, Owned<vk::RenderPass>)>>,
    _bump: Bump,
}

/// A deep copy of the create info that the driver got.
pub(super) enum PassInfo {
    First(vk::RenderPassCreateInfo<'static>),
    Second(vk::RenderPassCreateInfo2<'static>),
}

#[derive(Default)]
pub struct Subpass {
    pub view_mask: u32,
    pub has_color: bool,
    pub has_depth: bool,
    /// A dependency on an earlier subpass reaches task, mesh or indirect work.
    pub fenced: bool,
    /// Each resolve's source and target.
    pub resolves: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layouts {
    pub main: ImageLayout,
    pub stencil: Option<ImageLayout>,
}

pub struct Attachment {
    pub format: vk::Format,
    pub initial: Layouts,
    pub last: Layouts,
    /// Some aspect is not stored, which promises that it is not accessed if the pass only reads it.
    pub stores_none: bool,
    /// In the order of the subpasses.
    pub uses: Vec<Use>,
}

pub struct Use {
    pub subpass: u32,
    pub layouts: Layouts,
    pub writes: bool,
}

pub struct Framebuffer {
    /// Empty if it is imageless.
    pub views: Vec<vk::ImageView>,
    pub extent: vk::Extent2D,
    pub layers: u32,
}

pub fn is_read_only(layout: ImageLayout) -> bool {
    matches!(
        layout,
        ImageLayout::DEPTH_STENCIL_READ_ONLY_OPTIMAL
            | ImageLayout::DEPTH_READ_ONLY_OPTIMAL
            | ImageLayout::STENCIL_READ_ONLY_OPTIMAL
            | ImageLayout::READ_ONLY_OPTIMAL
    )
}

fn is_sampleable(layout: ImageLayout) -> bool {
    !matches!(
        layout,
        ImageLayout::COLOR_ATTACHMENT_OPTIMAL
            | ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL
            | ImageLayout::DEPTH_ATTACHMENT_OPTIMAL
            | ImageLayout::STENCIL_ATTACHMENT_OPTIMAL
            | ImageLayout::ATTACHMENT_OPTIMAL
    )
}

/// A later part of a split pass loads what the application's pass may only clear, and has the
/// same dependencies.
fn with_loads(access: Access) -> Access {
    let pairs = [
        (Access::COLOR_ATTACHMENT_WRITE, Access::COLOR_ATTACHMENT_READ),
        (Access::DEPTH_STENCIL_ATTACHMENT_WRITE, Access::DEPTH_STENCIL_ATTACHMENT_READ),
    ];
    pairs.iter().filter(|pair| access.contains(pair.0)).fold(access, |all, pair| all | pair.1)
}

impl Attachment {
    pub fn is_written(&self) -> bool {
        self.uses.iter().any(|usage| usage.writes)
    }

    /// The layout in which it rests while the pass is split in this subpass.
    pub fn resting(&self, subpass: u32) -> Layouts {
        let earlier = self.uses.iter().rev().find(|usage| usage.subpass <= subpass);
        earlier.or(self.uses.first()).map_or(self.last, |usage| usage.layouts)
    }
}

impl RenderPass {
    /// A shader may sample an attachment in `subpass`, in a layout other than the one that `outside` gives.
    pub fn samples_after_transition(
        &self,
        subpass: u32,
        outside: impl Fn(&Attachment) -> Layouts,
    ) -> bool {
        self.attachments.iter().any(|attachment| {
            let inside = attachment.resting(subpass);
            inside != outside(attachment)
                && (is_sampleable(inside.main) || inside.stencil.is_some_and(is_sampleable))
        })
    }

    /// The first subpass can begin again from the final layouts: its dependencies order the loads
    /// after whatever transitions that takes.
    pub fn can_begin_from_its_end(&self) -> bool {
        let Subpass { has_color, has_depth, .. } = self.subpasses[0];
        let needed = [
            (has_color, Access::COLOR_ATTACHMENT_WRITE),
            (has_depth, Access::DEPTH_STENCIL_ATTACHMENT_WRITE),
        ];
        self.attachments.iter().all(|attachment| attachment.resting(0) == attachment.last)
            || self.entry_access.is_none_or(|access| {
                access.contains(Access::MEMORY_READ | Access::MEMORY_WRITE)
                    || needed.iter().all(|&(used, write)| !used || access.contains(write))
            })
    }

    fn note_use(
        &mut self,
        subpass: usize,
        attachment: u32,
        main: ImageLayout,
        chain: *const c_void,
        output: bool,
    ) {
        // SAFETY: the chain is a reference's own, or null.
        let stencil = unsafe { find::<vk::AttachmentReferenceStencilLayout>(chain) }
            .map(|layout| layout.stencil_layout);
        let writes = output && !(is_read_only(main) && stencil.is_none_or(is_read_only));
        if let Some(attachment) = self.attachments.get_mut(attachment as usize) {
            attachment.uses.push(Use {
                subpass: subpass as u32,
                layouts: Layouts { main, stencil },
                writes,
            });
        }
    }

    fn note_resolve(&mut self, subpass: usize, source: u32, target: u32) {
        if source != vk::ATTACHMENT_UNUSED && target != vk::ATTACHMENT_UNUSED {
            self.subpasses[subpass].resolves.push((source, target));
        }
    }

    fn note_dependency(
        &mut self,
        subpasses: [u32; 2],
        source: Stages,
        access: vk::AccessFlags2,
        destination: Stages,
    ) {
        let [from, to] = subpasses;
        if !stages::reaches_mesh(destination) || from == to || to == vk::SUBPASS_EXTERNAL {
            return;
        }
        if from != vk::SUBPASS_EXTERNAL {
            self.subpasses[to as usize].fenced = true;
        } else if let (Ok(source), Ok(access)) =
            (stages::map2(source).as_raw().try_into(), access.as_raw().try_into())
        {
            self.external.0 |= vk::PipelineStageFlags::from_raw(source);
            self.external.1 |= vk::AccessFlags::from_raw(access);
        } else {
            self.external.0 |= vk::PipelineStageFlags::ALL_COMMANDS;
            self.external.1 |= vk::AccessFlags::MEMORY_WRITE;
        }
    }
}

/// Reads and maps what the two generations of create info share. `$chain` gives a structure's chain.
macro_rules! read_pass {
    ($device:ident, $original:ident, $generation:ident, $create:ident, $chain:expr, $reference_chain:expr, $dependency_chain:expr) => {{
        let bump = Bump::new();
        let mut info = *$original;
        info.detach(&bump);
        let (mut dependencies, mut entry_access) = (Vec::new(), None::<Access>);
        for index in 0..info.dependency_count as usize {
            let dependency = &mut *info.p_dependencies.cast_mut().add(index);
            let subpasses = [dependency.src_subpass, dependency.dst_subpass];
            let mut wide = crate::api::output::<vk::MemoryBarrier2>($dependency_chain(dependency));
            if dependency.src_subpass == vk::SUBPASS_EXTERNAL {
                let narrow = Access::from_raw(dependency.dst_access_mask.as_raw().into());
                let access = with_loads(wide.as_ref().map_or(narrow, |wide| wide.dst_access_mask));
                match &mut wide {
                    Some(wide) => wide.dst_access_mask = access,
                    None => {
                        dependency.dst_access_mask =
                            vk::AccessFlags::from_raw(access.as_raw() as u32)
                    }
                }
                if dependency.dst_subpass == 0 {
                    *entry_access.get_or_insert_default() |= access;
                }
            }
            match wide {
                Some(wide) => {
                    dependencies.push((
                        subpasses,
                        wide.src_stage_mask,
                        wide.src_access_mask,
                        wide.dst_stage_mask,
                    ));
                    wide.src_stage_mask = stages::map2(wide.src_stage_mask);
                    wide.dst_stage_mask = stages::map2(wide.dst_stage_mask);
                }
                None => dependencies.push((
                    subpasses,
                    stages::widen(dependency.src_stage_mask),
                    vk::AccessFlags2::from_raw(dependency.src_access_mask.as_raw().into()),
                    stages::widen(dependency.dst_stage_mask),
                )),
            }
            dependency.src_stage_mask = stages::map(dependency.src_stage_mask);
            dependency.dst_stage_mask = stages::map(dependency.dst_stage_mask);
        }
        // The original's chain and subpasses may ask for feedback, which the copy leaves out.
        let mut mapped = *$original;
        mapped.p_dependencies = info.p_dependencies;
        let own = $device.gpu.adopt($device.gpu.$create(&mapped, None)?);

        let attachments =
            array(info.p_attachments, info.attachment_count).iter().map(|description| {
                let stencil = find::<vk::AttachmentDescriptionStencilLayout>($chain(description));
                Attachment {
                    format: description.format,
                    initial: Layouts {
                        main: description.initial_layout,
                        stencil: stencil.map(|s| s.stencil_initial_layout),
                    },
                    last: Layouts {
                        main: description.final_layout,
                        stencil: stencil.map(|s| s.stencil_final_layout),
                    },
                    stores_none: [description.store_op, description.stencil_store_op]
                        .contains(&vk::AttachmentStoreOp::NONE),
                    uses: Vec::new(),
                }
            });
        let mut pass = RenderPass {
            own,
            subpasses: (0..info.subpass_count).map(|_| Subpass::default()).collect(),
            attachments: attachments.collect(),
            external: Default::default(),
            entry_access,
            info: PassInfo::$generation(info),
            variants: Mutex::default(),
            _bump: bump,
        };
        for (subpasses, source, access, destination) in dependencies {
            pass.note_dependency(subpasses, source, access, destination);
        }
        for (index, subpass) in array(info.p_subpasses, info.subpass_count).iter().enumerate() {
            let inputs = array(subpass.p_input_attachments, subpass.input_attachment_count);
            let colors = array(subpass.p_color_attachments, subpass.color_attachment_count);
            let resolves = array(subpass.p_resolve_attachments, subpass.color_attachment_count);
            let depth = array(subpass.p_depth_stencil_attachment, 1);
            for (references, output) in
                [(inputs, false), (colors, true), (resolves, true), (depth, true)]
            {
                for reference in references {
                    pass.note_use(
                        index,
                        reference.attachment,
                        reference.layout,
                        $reference_chain(reference),
                        output,
                    );
                }
            }
            colors
                .iter()
                .zip(resolves)
                .for_each(|(from, to)| pass.note_resolve(index, from.attachment, to.attachment));
            pass.subpasses[index].has_color =
                colors.iter().any(|color| color.attachment != vk::ATTACHMENT_UNUSED);
            pass.subpasses[index].has_depth =
                depth.iter().any(|depth| depth.attachment != vk::ATTACHMENT_UNUSED);
        }
        (pass, info)
    }};
}

fn no_chain<T>(_: &T) -> *const c_void {
    std::ptr::null()
}

/// The chain of a structure that has one.
unsafe fn chain_of<T: vk::TaggedStructure>(structure: &T) -> *const c_void {
    (*std::ptr::from_ref(structure).cast::<vk::BaseInStructure>()).p_next.cast()
}

impl Device {
    pub unsafe fn create_render_pass(
        &self,
        original: *const vk::RenderPassCreateInfo<'static>,
        _: Callbacks,
        out: *mut vk::RenderPass,
    ) -> VkResult<()> {
        let (mut pass, info) =
            read_pass!(self, original, First, create_render_pass, no_chain, no_chain, no_chain);
        if let Some(multiview) = find::<vk::RenderPassMultiviewCreateInfo>(info.p_next) {
            let masks = array(multiview.p_view_masks, multiview.subpass_count);
            pass.subpasses
                .iter_mut()
                .zip(masks)
                .for_each(|(subpass, &mask)| subpass.view_mask = mask);
        }
        *out = pass.own.handle;
        self.objects.render_passes.insert(*out, pass);
        Ok(())
    }

    pub unsafe fn create_render_pass2(
        &self,
        original: *const vk::RenderPassCreateInfo2<'static>,
        _: Callbacks,
        out: *mut vk::RenderPass,
    ) -> VkResult<()> {
        let (mut pass, info) =
            read_pass!(self, original, Second, create_render_pass2, chain_of, chain_of, chain_of);
        for (index, subpass) in array(info.p_subpasses, info.subpass_count).iter().enumerate() {
            pass.subpasses[index].view_mask = subpass.view_mask;
            let resolve = find::<vk::SubpassDescriptionDepthStencilResolve>(subpass.p_next);
            let target =
                resolve.and_then(|resolve| resolve.p_depth_stencil_resolve_attachment.as_ref());
            if let Some((source, target)) = subpass.p_depth_stencil_attachment.as_ref().zip(target)
            {
                pass.note_use(index, target.attachment, target.layout, target.p_next, true);
                pass.note_resolve(index, source.attachment, target.attachment);
            }
            let rate = find::<vk::FragmentShadingRateAttachmentInfoKHR>(subpass.p_next);
            if let Some(rate) =
                rate.and_then(|rate| rate.p_fragment_shading_rate_attachment.as_ref())
            {
                pass.note_use(index, rate.attachment, rate.layout, rate.p_next, false);
            }
        }
        pass.attachments
            .iter_mut()
            .for_each(|attachment| attachment.uses.sort_by_key(|usage| usage.subpass));
        *out = pass.own.handle;
        self.objects.render_passes.insert(*out, pass);
        Ok(())
    }

    pub unsafe fn destroy_render_pass(&self, pass: vk::RenderPass, _: Callbacks) {
        self.objects.render_passes.remove(pass);
    }

    pub unsafe fn create_framebuffer(
        &self,
        info: *const vk::FramebufferCreateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::Framebuffer,
    ) -> VkResult<()> {
        self.next().create_framebuffer(self.gpu.handle(), info, callbacks, out).result()?;
        let info = &*info;
        let count = if info.flags.contains(vk::FramebufferCreateFlags::IMAGELESS) {
            0
        } else {
            info.attachment_count
        };
        let (views, extent) = (
            array(info.p_attachments, count).to_vec(),
            vk::Extent2D { width: info.width, height: info.height },
        );
        self.objects.framebuffers.insert(*out, Framebuffer { views, extent, layers: info.layers });
        Ok(())
    }

    pub unsafe fn destroy_framebuffer(&self, framebuffer: vk::Framebuffer, callbacks: Callbacks) {
        self.objects.framebuffers.remove(framebuffer);
        self.gpu.destroy_framebuffer(framebuffer, callbacks.as_ref());
    }
}
