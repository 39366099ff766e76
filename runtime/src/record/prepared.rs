//! A list made ready to emit for one queue: its frame, its arena and its tables.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use meshemu_frame::abi::Status;
use meshemu_frame::{Frame, Places};
use meshemu_rewrite::abi::RECORD_ALIGN;

use super::context::Context;
use super::describe::{Source, describe};
use super::list::List;
use crate::gpu::memory::{Arena, QueueArena, Upload};
use crate::gpu::{Gpu, Owned, unknown};

#[derive(Default)]
pub struct Prepared {
    pub frame: Frame,
    pub(super) source: Source,
    /// `None` if there is no mesh draw.
    pub arena: Option<Arc<Arena>>,
    /// The scratch memory, and then the tables.
    pub(super) upload: Upload,
    pub(super) stint_pools: Vec<Owned<vk::QueryPool>>,
}

impl Prepared {
    /// Lets go of everything but memory that the next use will need again.
    pub(super) fn clear(&mut self) {
        self.frame.clear();
        self.source.clear();
        self.arena = None;
        self.stint_pools.clear();
    }

    /// How many query pools had shadows when it was prepared.
    pub(super) fn shadowed_pools(&self) -> usize {
        self.frame.list.pools.iter().filter(|pool| pool.shadow != 0).count()
    }

    pub fn note_readback(&self, batch: usize, status: &Status) {
        let small = self.frame.was_small(batch, status);
        self.frame
            .programs_of(batch)
            .for_each(|program| self.source.programs[program].note_readback(small));
    }

    /// It may have padded a batch that has since proved large.
    pub(super) fn expects_too_little(&self) -> bool {
        let mut programs = self.frame.list.programs.iter().zip(&self.source.programs);
        programs.any(|(then, now)| then.runs_small && !now.runs_small())
    }

    /// It must be clear, and the GPU done with its last use.
    pub(super) unsafe fn prepare(
        &mut self,
        context: &Context,
        list: &Arc<List>,
        arenas: &QueueArena,
    ) -> VkResult<()> {
        let frame = &mut self.frame;
        unsafe { describe(&context.objects, list, &mut frame.list, &mut self.source) }?;
        frame.survey().map_err(unknown)?;
        let (least, mut places) = (frame.least_arena(), Places::default());
        let needs = frame.plan(&context.options, arenas.limit().max(least));
        if needs != 0 {
            let wanted = if frame.has_readback() { arenas.wanted() } else { 0 };
            let arena = self.arena.insert(arenas.reserve(needs.max(wanted), least)?);
            if arena.size < needs {
                // Memory is short: more rounds in what there is.
                frame.plan(&context.options, arena.size);
            }
            (places.arena, places.arena_bytes, places.arena_offset) =
                (arena.address(), arena.size, arena.start);
            (places.status, places.totals) = (arena.status.address(), context.totals.address()?);
        }
        self.prepare_queries(&context.gpu)?;

        let scratch = self.frame.scratch_bytes().next_multiple_of(RECORD_ALIGN as usize);
        let (memory, address) = match scratch + self.frame.table_bytes() {
            0 => Default::default(),
            bytes => unsafe { self.upload.restart(&context.gpu, bytes) }?,
        };
        (places.scratch, places.tables) = (address, address + scratch as u64);
        self.frame.place(places, &mut memory[scratch..]);
        Ok(())
    }

    fn prepare_queries(&mut self, gpu: &Arc<Gpu>) -> VkResult<()> {
        let stints: Vec<_> = self.frame.interrupted_pools().collect();
        for pool in stints {
            self.frame.list.pools[pool].shadow = self.source.pool(pool).add_shadow(gpu)?.address();
        }
        for pool in self.frame.stint_pools() {
            let like = &self.frame.list.pools[pool.like];
            let info = vk::QueryPoolCreateInfo::default()
                .query_type(like.kind)
                .pipeline_statistics(like.driver_statistics())
                .query_count(pool.count);
            // SAFETY: the driver has made a pool like it for the application.
            self.stint_pools
                .push(unsafe { gpu.own(gpu.create_query_pool(&info, None)?, "query stints") });
        }
        Ok(())
    }
}
