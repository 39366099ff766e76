//! The compatible render passes in which the parts of a split pass run.
//!
//! Every part goes through all the subpasses, so every part runs every resolve. Where a resolve that
//! comes too early or again would destroy something, the variant sends it to a scratch attachment.

use ash::prelude::VkResult;
use ash::vk::{self, AttachmentLoadOp as Load, AttachmentStoreOp as Store, ImageLayout};
use bumpalo::Bump;
use meshemu_api::copy::Detach;
use meshemu_api::{Chain, array, array_mut, output};
use meshemu_frame::{Edge, Part};

use super::render_pass::{Attachment, Layouts, PassInfo, RenderPass};

fn finishes(part: Part, subpass: u32) -> bool {
    !matches!(part.from, Edge::Subpass(first) if subpass < first)
        && !matches!(part.to, Edge::Subpass(last) if subpass >= last)
}

fn layouts(part: Part, attachment: &Attachment) -> [Layouts; 2] {
    [(part.from, attachment.initial), (part.to, attachment.last)].map(|(edge, whole)| match edge {
        Edge::Whole => whole,
        Edge::Subpass(subpass) => attachment.resting(subpass),
        Edge::Stored => attachment.last,
    })
}

/// The operations of an attachment's aspect in this part.
pub fn operations(part: Part, load: Load, store: Store, written: bool) -> (Load, Store) {
    let keeps = part.to == Edge::Whole || store == Store::NONE && !written;
    (
        if part.from == Edge::Whole { load } else { Load::LOAD },
        if keeps { store } else { Store::STORE },
    )
}

/// The stencil aspect's part of a layout.
fn stencil_layout(layouts: Layouts) -> ImageLayout {
    layouts.stencil.unwrap_or(match layouts.main {
        ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL
        | ImageLayout::DEPTH_READ_ONLY_STENCIL_ATTACHMENT_OPTIMAL => {
            ImageLayout::STENCIL_ATTACHMENT_OPTIMAL
        }
        ImageLayout::DEPTH_STENCIL_READ_ONLY_OPTIMAL
        | ImageLayout::DEPTH_ATTACHMENT_STENCIL_READ_ONLY_OPTIMAL => {
            ImageLayout::STENCIL_READ_ONLY_OPTIMAL
        }
        ImageLayout::DEPTH_ATTACHMENT_OPTIMAL | ImageLayout::DEPTH_READ_ONLY_OPTIMAL => {
            ImageLayout::GENERAL
        }
        other => other,
    })
}

/// A deep copy of a create info of either generation, made into the variant for a part.
macro_rules! vary {
    ($pass:ident, $info:ident, $part:ident, $bump:ident, $scratch:ident) => {{
        let mut info = *$info;
        unsafe { info.detach(&$bump) };
        let mut descriptions = unsafe { array(info.p_attachments, info.attachment_count) }.to_vec();
        for (description, attachment) in descriptions.iter_mut().zip(&$pass.attachments) {
            [description.initial_layout, description.final_layout] =
                layouts($part, attachment).map(|layouts| layouts.main);
            if !attachment.uses.is_empty() {
                let written = attachment.is_written();
                (description.load_op, description.store_op) =
                    operations($part, description.load_op, description.store_op, written);
                (description.stencil_load_op, description.stencil_store_op) = operations(
                    $part,
                    description.stencil_load_op,
                    description.stencil_store_op,
                    written,
                );
            }
        }
        for &(subpass, target) in &$scratch {
            // SAFETY: the copy is deep, and the pass has this subpass.
            let resolves = unsafe {
                let subpass = &*info.p_subpasses.add(subpass as usize);
                array_mut(subpass.p_resolve_attachments, subpass.color_attachment_count)
            };
            for reference in resolves {
                if reference.attachment == target {
                    reference.attachment = descriptions.len() as u32;
                }
            }
            let mut description = descriptions[target as usize];
            (description.load_op, description.stencil_load_op) = (Load::DONT_CARE, Load::DONT_CARE);
            (description.store_op, description.stencil_store_op) =
                (Store::DONT_CARE, Store::DONT_CARE);
            (description.initial_layout, description.final_layout) =
                (ImageLayout::UNDEFINED, ImageLayout::GENERAL);
            descriptions.push(description);
        }
        let descriptions = $bump.alloc_slice_copy(&descriptions);
        (info.attachment_count, info.p_attachments) =
            (descriptions.len() as u32, descriptions.as_ptr());
        (info, descriptions)
    }};
}

/// The subpass and target of each resolve that goes to a scratch attachment in this part. These
/// attachments follow the application's, in this order.
pub fn diverted(pass: &RenderPass, part: Part) -> Vec<(u32, u32)> {
    let mut diverted = Vec::new();
    for (index, subpass) in (0..).zip(&pass.subpasses).filter(|&(index, _)| !finishes(part, index))
    {
        let uses = |attachment: u32| pass.attachments[attachment as usize].uses.iter();
        for &(source, target) in &subpass.resolves {
            let target_has_other_contents =
                uses(target).any(|u| u.subpass < index || u.subpass > index && u.writes);
            if target_has_other_contents || uses(source).any(|u| u.subpass > index && u.writes) {
                diverted.push((index, target));
            }
        }
    }
    diverted
}

pub unsafe fn variant(pass: &RenderPass, part: Part) -> VkResult<vk::RenderPass> {
    if part == Part::WHOLE {
        return Ok(pass.own.handle());
    }
    let mut variants = pass.variants.lock();
    if let Some((_, variant)) = variants.iter().find(|variant| variant.0 == part) {
        return Ok(variant.handle());
    }
    let (gpu, bump, scratch) = (pass.own.gpu(), Bump::new(), diverted(pass, part));
    let handle = match &*pass.info {
        PassInfo::First(info) => {
            let (info, _) = vary!(pass, info, part, bump, scratch);
            unsafe { gpu.create_render_pass(&info, None) }?
        }
        PassInfo::Second(info) => {
            let (info, descriptions) = vary!(pass, info, part, bump, scratch);
            unsafe { vary_second(pass, &bump, &info, descriptions, part, &scratch) };
            unsafe { gpu.create_render_pass2(&info, None) }?
        }
    };
    variants.push((part, unsafe { gpu.own(handle, format_args!("{part:?}")) }));
    Ok(handle)
}

/// Separate stencil layouts and depth resolves, which only the second generation has.
unsafe fn vary_second(
    pass: &RenderPass,
    bump: &Bump,
    info: &vk::RenderPassCreateInfo2,
    descriptions: &mut [vk::AttachmentDescription2],
    part: Part,
    scratch: &[(u32, u32)],
) {
    let (own, added) = descriptions.split_at_mut(pass.attachments.len());
    for (description, attachment) in own.iter_mut().zip(&pass.attachments) {
        let ends = layouts(part, attachment);
        if attachment.last.stencil.is_some() || ends.iter().any(|layouts| layouts.stencil.is_some())
        {
            let mut chain = unsafe { Chain::new(bump, description.p_next) };
            chain.edit_or_push(|stencil: &mut vk::AttachmentDescriptionStencilLayout| {
                [stencil.stencil_initial_layout, stencil.stencil_final_layout] =
                    ends.map(stencil_layout)
            });
            description.p_next = chain.head();
        }
    }
    for ((index, description), &(subpass, target)) in (own.len() as u32..).zip(added).zip(scratch) {
        description.p_next = std::ptr::null();
        let chain = unsafe { array(info.p_subpasses, info.subpass_count) }[subpass as usize].p_next;
        if let Some(resolve) = unsafe { output::<vk::SubpassDescriptionDepthStencilResolve>(chain) }
            && let Some(reference) =
                unsafe { resolve.p_depth_stencil_resolve_attachment.cast_mut().as_mut() }
            && reference.attachment == target
        {
            reference.attachment = index;
        }
    }
}
