//! Begins and ends the parts of a pass.

use ash::prelude::VkResult;
use ash::vk::{self, RenderingFlags};
use bumpalo::Bump;
use meshemu_api::Command;
use meshemu_frame::{Edge, Part};

use super::out::Out;
use super::pass::{Pass, attachments_of};
use crate::objects::{Objects, is_read_only, variant};

/// Secondaries are inlined.
const INLINE: vk::SubpassContents = vk::SubpassContents::INLINE;
pub const NEXT_SUBPASS: Command = Command::NextSubpass { contents: INLINE };

/// Begins a part, and goes on to `subpass`.
pub unsafe fn begin(
    out: &mut Out,
    objects: &Objects,
    bump: &Bump,
    pass: &Pass,
    part: Part,
    subpass: u32,
) -> VkResult<()> {
    match pass {
        Pass::Object(pass, original) => {
            let mut begin = original.render_pass(unsafe { variant::variant(pass, part) }?);
            unsafe {
                out.segments
                    .resources()
                    .divert_resolves(objects, bump, pass, part, original, &mut begin)
            }?;
            unsafe {
                out.push(&Command::BeginRenderPass {
                    p_render_pass_begin: &begin,
                    contents: INLINE,
                })
            };
            (0..subpass).for_each(|_| unsafe { out.push(&NEXT_SUBPASS) });
        }
        Pass::Dynamic(info) => unsafe {
            out.push(&Command::BeginRendering { p_rendering_info: &rendering(bump, info, part) })
        },
    }
    Ok(())
}

/// Goes through the subpasses after `subpass`, and ends the part.
pub unsafe fn end(out: &mut Out, pass: &Pass, subpass: u32) {
    match pass {
        Pass::Object(pass, _) => {
            (subpass as usize + 1..pass.subpasses.len())
                .for_each(|_| unsafe { out.push(&NEXT_SUBPASS) });
            unsafe { out.push(&Command::EndRenderPass {}) };
        }
        Pass::Dynamic(_) => unsafe { out.push(&Command::EndRendering {}) },
    }
}

/// A part of a dynamic pass. Suspending and resuming become a split like any other, since no work
/// may come between them (06015).
unsafe fn rendering(
    bump: &Bump,
    info: &vk::RenderingInfo<'static>,
    mut part: Part,
) -> vk::RenderingInfo<'static> {
    if info.flags.contains(RenderingFlags::RESUMING) {
        part.from = Edge::Stored;
    }
    if info.flags.contains(RenderingFlags::SUSPENDING) {
        part.to = Edge::Stored;
    }
    let unused = RenderingFlags::SUSPENDING
        | RenderingFlags::RESUMING
        | RenderingFlags::CONTENTS_SECONDARY_COMMAND_BUFFERS
        | RenderingFlags::CONTENTS_INLINE_EXT;
    let mut copy = info.flags(info.flags & !unused);
    if part == Part::WHOLE {
        return copy;
    }
    let attachments = unsafe { attachments_of(info) }.map(|&attachment| {
        let (load_op, store_op) = variant::operations(
            part,
            attachment.load_op,
            attachment.store_op,
            !is_read_only(attachment.image_layout),
        );
        let resolve_mode = if part.to == Edge::Whole {
            attachment.resolve_mode
        } else {
            vk::ResolveModeFlags::NONE
        };
        vk::RenderingAttachmentInfo { load_op, store_op, resolve_mode, ..attachment }
    });
    let mut next =
        bumpalo::collections::Vec::from_iter_in(attachments, bump).into_bump_slice().as_ptr();
    for (pointer, count) in [
        (&mut copy.p_color_attachments, info.color_attachment_count),
        (&mut copy.p_depth_attachment, 1),
        (&mut copy.p_stencil_attachment, 1),
    ] {
        if !pointer.is_null() {
            *pointer = next;
            next = next.wrapping_add(count as usize);
        }
    }
    copy
}
