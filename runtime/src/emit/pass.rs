//! Begins and ends a pass in as many parts as its rounds need.

use ash::prelude::VkResult;
use ash::vk::{self, RenderingFlags};

use super::Emitter;
use super::state::Classes;
use crate::api::Command;
use crate::objects::render_pass::is_read_only;
use crate::objects::variant::{Edge, Part};
use crate::plan::{Pass, attachments_of};

/// Secondaries are inlined.
const INLINE: vk::SubpassContents = vk::SubpassContents::INLINE;

pub struct OpenPass {
    pub pass: Pass,
    begin: usize,
    subpass: u32,
    /// A condition that was begun around the pass is active only inside its parts.
    pub borrows_condition: bool,
}

impl Emitter<'_> {
    pub(super) unsafe fn begin_pass(&mut self, pass: Pass) -> VkResult<()> {
        let borrows_condition = self.device.gpu.support.condition_skips_clears
            && pass.view_mask(0) != 0
            && self.move_condition(true)?;
        self.pass = Some(OpenPass { pass, begin: self.at, subpass: 0, borrows_condition });
        let next = self.prepared.survey.placements.get(self.opened);
        if next.is_some_and(|placement| placement.pass == self.at && placement.hoisted) {
            self.first_round()?;
        }
        self.begin_part(Edge::Whole)
    }

    pub(super) unsafe fn next_subpass(&mut self) {
        self.pass.iter_mut().for_each(|open| open.subpass += 1);
        self.out.push(&Command::NextSubpass { contents: INLINE });
        self.state.forget_own();
    }

    /// Where the part that is about to begin will stop.
    fn stop(&self, open: &OpenPass) -> Edge {
        let survey = &self.prepared.survey;
        let next_batch =
            survey.placements.get(self.opened).filter(|placement| placement.pass == open.begin);
        match self.unfinished().or(next_batch.map(|_| survey.plan.batches[self.opened].calls.start))
        {
            Some(call) => Edge::Subpass(
                survey.contexts[survey.plan.pieces[survey.plan.calls[call].start].context].subpass,
            ),
            None if self.speculating => Edge::Stored,
            None => Edge::Whole,
        }
    }

    pub(super) unsafe fn begin_part(&mut self, from: Edge) -> VkResult<()> {
        self.resume(false);
        let open = self.pass.as_ref().ok_or(vk::Result::ERROR_UNKNOWN)?;
        let part = Part { from, to: self.stop(open) };
        match &open.pass {
            _ if self.out.is_muted() => {}
            Pass::Object(pass, original) => {
                let mut begin = original.render_pass(pass.variant(part)?);
                self.out.segments.resources().divert_resolves(
                    self.device,
                    self.bump,
                    pass,
                    part,
                    original,
                    &mut begin,
                )?;
                self.out.push(&Command::BeginRenderPass {
                    p_render_pass_begin: &begin,
                    contents: INLINE,
                });
                (0..open.subpass)
                    .for_each(|_| self.out.push(&Command::NextSubpass { contents: INLINE }));
            }
            Pass::Dynamic(info) => self.out.push(&Command::BeginRendering {
                p_rendering_info: &rendering(self.bump, info, part),
            }),
        }
        if from != Edge::Whole {
            self.state.disturb(if open.pass.view_mask(open.subpass) == 0 {
                Classes::RENDERING
            } else {
                Classes::all()
            });
        }
        self.state.forget_own();
        self.resume(true);
        Ok(())
    }

    /// `last` is the application's own end. Gives the subpass that the part stopped in.
    pub(super) unsafe fn end_part(&mut self, last: bool) -> VkResult<u32> {
        self.pause_inside();
        let open = self.pass.as_ref().ok_or(vk::Result::ERROR_UNKNOWN)?;
        let (subpass, mut goes_on) = (open.subpass, !last);
        match &open.pass {
            Pass::Object(pass, _) => {
                (subpass as usize + 1..pass.subpasses.len())
                    .for_each(|_| self.out.push(&Command::NextSubpass { contents: INLINE }));
                self.out.push(&Command::EndRenderPass {});
            }
            Pass::Dynamic(info) => {
                self.out.push(&Command::EndRendering {});
                goes_on |= info.flags.contains(RenderingFlags::SUSPENDING);
                if last {
                    self.state.end_rendering();
                }
            }
        }
        if goes_on {
            self.out.full_barrier();
        }
        self.add_up_pieces()?;
        Ok(subpass)
    }
}

/// A part of a dynamic pass. Suspending and resuming become a split like any other, since no work
/// may come between them (06015).
unsafe fn rendering(
    bump: &bumpalo::Bump,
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
    let attachments = attachments_of(info).map(|&attachment| {
        let (load_op, store_op) = part.operations(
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
            next = next.add(count as usize);
        }
    }
    copy
}
