//! What planning needs to know of a render pass instance, of either kind.

use std::sync::Arc;

use ash::vk::{self, RenderingFlags};

use crate::api::array;
use crate::objects::render_pass::{RenderPass, is_read_only};

#[derive(Clone)]
pub enum Pass {
    Object(Arc<RenderPass>, &'static vk::RenderPassBeginInfo<'static>),
    Dynamic(&'static vk::RenderingInfo<'static>),
}

/// The colour attachments, then depth and stencil if they are there.
pub unsafe fn attachments_of<'a>(
    info: &vk::RenderingInfo<'a>,
) -> impl Iterator<Item = &'a vk::RenderingAttachmentInfo<'a>> {
    let colors = array(info.p_color_attachments, info.color_attachment_count);
    colors.iter().chain(info.p_depth_attachment.as_ref()).chain(info.p_stencil_attachment.as_ref())
}

impl Pass {
    pub fn view_mask(&self, subpass: u32) -> u32 {
        match self {
            Self::Object(pass, _) => pass.subpasses[subpass as usize].view_mask,
            Self::Dynamic(info) => info.view_mask,
        }
    }

    /// A dependency keeps this subpass's mesh work behind earlier subpasses.
    pub fn is_fenced(&self, subpass: u32) -> bool {
        matches!(self, Self::Object(pass, _) if pass.subpasses[subpass as usize].fenced)
    }

    /// A task or mesh shader that samples an attachment must wait for the pass's own transition.
    pub fn transitions_for_sampling(&self, subpass: u32) -> bool {
        matches!(self, Self::Object(pass, _) if pass.samples_after_transition(subpass, |attachment| attachment.initial))
    }

    pub fn external_dependency(&self) -> (vk::PipelineStageFlags, vk::AccessFlags) {
        match self {
            Self::Object(pass, _) => pass.external,
            Self::Dynamic(_) => Default::default(),
        }
    }

    /// The pass can end with everything stored, and be taken up again if more has to be drawn.
    pub unsafe fn can_go_on_after_its_end(&self, uses_images: bool) -> bool {
        match self {
            Self::Object(pass, _) => {
                matches!(&pass.subpasses[..], [only] if only.resolves.is_empty())
                    && pass.can_begin_from_its_end()
                    && !pass
                        .attachments
                        .iter()
                        .any(|attachment| attachment.stores_none && attachment.is_written())
                    && !(uses_images
                        && pass.samples_after_transition(0, |attachment| attachment.last))
            }
            Self::Dynamic(info) => {
                info.flags.contains(RenderingFlags::SUSPENDING)
                    || attachments_of(info)
                        .filter(|attachment| attachment.image_view != vk::ImageView::null())
                        .all(|attachment| {
                            attachment.resolve_mode == vk::ResolveModeFlags::NONE
                                && (attachment.store_op != vk::AttachmentStoreOp::NONE
                                    || is_read_only(attachment.image_layout))
                        })
            }
        }
    }
}
