//! Maps the task and mesh stages out of synchronisation commands.

use ash::vk;

use crate::api::Command;
use crate::api::stages::{map, map2, reaches_mesh, widen};

/// The list's own copy of an array.
unsafe fn own<'a, T>(first: *const T, count: u32) -> &'a mut [T] {
    if first.is_null() {
        &mut []
    } else {
        std::slice::from_raw_parts_mut(first.cast_mut(), count as usize)
    }
}

unsafe fn map_dependencies(first: *const vk::DependencyInfo, count: u32) -> bool {
    let mut reaches = false;
    let mut map = |source: &mut vk::PipelineStageFlags2,
                   destination: &mut vk::PipelineStageFlags2| {
        reaches |= reaches_mesh(*destination);
        (*source, *destination) = (map2(*source), map2(*destination));
    };
    for info in own(first, count) {
        for barrier in own(info.p_memory_barriers, info.memory_barrier_count) {
            map(&mut barrier.src_stage_mask, &mut barrier.dst_stage_mask);
        }
        for barrier in own(info.p_buffer_memory_barriers, info.buffer_memory_barrier_count) {
            map(&mut barrier.src_stage_mask, &mut barrier.dst_stage_mask);
        }
        for barrier in own(info.p_image_memory_barriers, info.image_memory_barrier_count) {
            map(&mut barrier.src_stage_mask, &mut barrier.dst_stage_mask);
        }
    }
    reaches
}

/// Edits a detached command. True if it is a dependency that reaches task, mesh or indirect work.
#[inline]
pub unsafe fn map_stages(command: &mut Command) -> bool {
    match command {
        Command::PipelineBarrier { src_stage_mask, dst_stage_mask, .. }
        | Command::WaitEvents { src_stage_mask, dst_stage_mask, .. } => {
            let reaches = reaches_mesh(widen(*dst_stage_mask));
            (*src_stage_mask, *dst_stage_mask) = (map(*src_stage_mask), map(*dst_stage_mask));
            return reaches;
        }
        Command::PipelineBarrier2 { p_dependency_info } => {
            return map_dependencies(*p_dependency_info, 1);
        }
        Command::WaitEvents2 { event_count, p_dependency_infos, .. } => {
            return map_dependencies(*p_dependency_infos, *event_count);
        }
        Command::SetEvent2 { p_dependency_info, .. } => _ = map_dependencies(*p_dependency_info, 1),
        Command::SetEvent { stage_mask: stages, .. }
        | Command::ResetEvent { stage_mask: stages, .. }
        | Command::WriteTimestamp { pipeline_stage: stages, .. }
        | Command::WriteBufferMarkerAMD { pipeline_stage: stages, .. } => *stages = map(*stages),
        Command::ResetEvent2 { stage_mask: stages, .. }
        | Command::WriteTimestamp2 { stage: stages, .. }
        | Command::WriteBufferMarker2AMD { stage: stages, .. } => *stages = map2(*stages),
        _ => {}
    }
    false
}
