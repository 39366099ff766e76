//! Decides how a batch's groups are divided into chunks, and whether its rounds need a readback.
//!
//! The host divides direct draws with no task shader itself. With [`Chunking::USUAL`] and 124
//! primitives a group, 16 groups make 16 chunks, 6,400 groups make chunks of 7, and from 16,384
//! groups on a chunk has 16. `alloc` follows the same rule for the rest, in the room for draws that
//! is set aside here.

use meshemu_rewrite::abi::CHUNK_ALIGN;

use super::alloc;
use super::batch::{Batch, MultiDraw};
use super::layout::{CHUNK_BYTES, LIST_BYTES};
use crate::properties::Chunking;

/// Emit bounds are often loose, so a batch reserves at most this much on their word. Past it, a
/// readback costs next to nothing if the work is real, and saves the memory if it is not.
const TRUSTED_BYTES: u64 = 32 << 20;

/// A round ends at the first multi-draw that runs out of draws, so each should have enough for this many
/// groups. That is two or three draws, unless the driver needs short chunks.
const LEAST_GROUPS: u32 = 512;

/// `room` is what the arena has for the batch.
pub fn divide(batch: &mut Batch, multi_draws: &mut [MultiDraw], chunking: &Chunking, room: u64) {
    if batch.needs_alloc {
        batch.alloc_workgroups = alloc::workgroups(batch, chunking);
        reserve(batch, multi_draws, chunking, room);
    } else {
        divide_on_host(batch, multi_draws, chunking, room);
    }
}

fn mesh_bytes(multi_draw: &MultiDraw) -> u64 {
    multi_draw.mesh_groups.unwrap_or(0) * u64::from(multi_draw.group_bytes)
        + u64::from(multi_draw.chunks) * CHUNK_BYTES
}

fn divide_on_host(
    batch: &mut Batch,
    multi_draws: &mut [MultiDraw],
    chunking: &Chunking,
    room: u64,
) {
    let groups_of = |multi_draw: &MultiDraw| multi_draw.mesh_groups.unwrap_or(0) as u32;
    let all: u32 = multi_draws.iter().map(groups_of).sum();
    // The batch was filled for chunks of the usual size, so smaller ones may not fit.
    let mut spread = all.div_ceil(chunking.workgroups);
    loop {
        for multi_draw in multi_draws.iter_mut() {
            let for_draws = groups_of(multi_draw).div_ceil(chunking.most_draws);
            multi_draw.chunk_groups =
                spread.min(multi_draw.usual_groups).max(for_draws).min(multi_draw.most_groups);
            multi_draw.chunks = groups_of(multi_draw).div_ceil(multi_draw.chunk_groups);
        }
        batch.mesh_bytes = multi_draws.iter().map(mesh_bytes).sum();
        if batch.known_bytes() <= room || spread >= chunking.most_groups {
            return;
        }
        spread *= 2;
    }
}

/// Sets room aside for the worst case, or asks for a readback if that is unknown or too large.
fn reserve(batch: &mut Batch, multi_draws: &mut [MultiDraw], chunking: &Chunking, room: u64) {
    let (mut tasks, mut meshes, mut is_certain) = (0, 0, true);
    // Many multi-draws keep the GPU busy with few chunks each.
    let share = (2 * u64::from(chunking.workgroups)).div_ceil(multi_draws.len() as u64);
    for multi_draw in multi_draws {
        let groups = multi_draw.mesh_groups.unwrap_or(u32::MAX.into());
        if multi_draw.chunks == 0 {
            // Each list but one may add a chunk that is part full.
            let usual = groups.div_ceil(multi_draw.usual_groups.into())
                + multi_draw.task_groups.saturating_sub(1);
            let wanted = groups.min(usual.max(share));
            multi_draw.chunks = wanted.clamp(1, chunking.most_draws.into()) as u32;
        }
        // `alloc` gives task chunks half of the draws, and each of them may leave a mesh chunk part full.
        let draws = u64::from(multi_draw.chunks);
        let task_chunks =
            (draws / 2).max(multi_draw.task_groups.div_ceil(chunking.most_tasks().into()));
        let lists = task_chunks.min(multi_draw.task_groups).max(1);
        is_certain &=
            groups <= draws || groups.div_ceil(multi_draw.most_groups.into()) + lists - 1 <= draws;
        tasks += multi_draw.task_groups * u64::from(multi_draw.task_bytes)
            + lists * (LIST_BYTES + u64::from(CHUNK_ALIGN));
        meshes += mesh_bytes(multi_draw);
        let longest = match multi_draw.task_bytes {
            0 => multi_draw.most_groups,
            _ => multi_draw.most_groups.min(chunking.most_tasks()),
        };
        let least_draws = draws.min(LEAST_GROUPS.div_ceil(longest).into());
        batch.least_draw_bytes += least_draws * u64::from(multi_draw.draw_stride);
    }
    let tasks = if batch.has_tasks() { tasks + 2 * u64::from(CHUNK_ALIGN) } else { 0 };
    let most = room.min(batch.known_bytes() + TRUSTED_BYTES);
    batch.readback |= !is_certain || batch.table_bytes + tasks + meshes > most;
    if !batch.readback {
        (batch.task_bytes, batch.mesh_bytes) = (tasks, meshes);
    }
}
