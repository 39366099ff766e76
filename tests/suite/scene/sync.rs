//! Barriers and events.

use meshemu_tests::*;
use vk::{AccessFlags as Access, PipelineStageFlags as Stage};

pub type Scope = (Stage, Access);

/// Orders what has been recorded ahead of what is recorded next.
pub type Order<'a> = &'a dyn Fn(Commands, Scope, Scope);

pub fn stage2(stage: Stage) -> vk::PipelineStageFlags2 {
    vk::PipelineStageFlags2::from_raw(stage.as_raw().into())
}

pub fn barrier2(from: Scope, to: Scope) -> [vk::MemoryBarrier2<'static>; 1] {
    let access = |access: Access| vk::AccessFlags2::from_raw(access.as_raw().into());
    [vk::MemoryBarrier2::default()
        .src_stage_mask(stage2(from.0))
        .src_access_mask(access(from.1))
        .dst_stage_mask(stage2(to.0))
        .dst_access_mask(access(to.1))]
}

pub fn event(gpu: &Gpu) -> vk::Event {
    gpu.own(unsafe { gpu.create_event(&Default::default(), None) }.unwrap())
}

/// Orders passes that draw on the same colour attachment, and nothing else.
pub fn order_attachments(commands: Commands) {
    let (output, written) = (Stage::COLOR_ATTACHMENT_OUTPUT, Access::COLOR_ATTACHMENT_WRITE);
    commands.barrier(output, written, output, written | Access::COLOR_ATTACHMENT_READ);
}
