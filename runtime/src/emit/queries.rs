//! Queries and conditional rendering, neither of which can stay active across a split, a cut or
//! the layer's dispatches.
//!
//! A query that may be interrupted runs as pieces in a pool of the layer's, and each piece is added
//! to the shadow. The application's own query then counts nothing, and only gives availability.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{
    self, AccessFlags as Access, PipelineStageFlags as Stages, QueryResultFlags as ResultFlags,
};

use super::out::Grid;
use super::state::Classes;
use super::{Emitter, Prepared};
use crate::api::Command;
use crate::gpu::{Gpu, Owned};
use crate::kernels::tables::QueryCopy;
use crate::kernels::{Kernel, QUERY_INVOCATIONS};
use crate::objects::query::QueryPool;
use crate::plan::Query;

/// The queries whose results go through the scratch memory at once.
const QUERIES_AT_ONCE: u32 = 1024;

struct PiecePool {
    own: Owned<vk::QueryPool>,
    count: u32,
}

/// The pools of a recording's pieces.
#[derive(Default)]
pub struct Pieces {
    pools: Vec<PiecePool>,
    /// For each of the survey's queries that is pieced, a pool and its first query there.
    places: Vec<Option<(usize, u32)>>,
    /// The address of memory for the driver's results.
    pub scratch: u64,
}

impl Pieces {
    pub fn clear(&mut self) {
        self.pools.clear();
        self.places.clear();
    }

    pub unsafe fn prepare(&mut self, gpu: &Arc<Gpu>, queries: &[Query]) -> VkResult<()> {
        let mut kinds: Vec<vk::QueryPoolCreateInfo> = Vec::new();
        for query in queries {
            let mut place = None;
            if query.pieced {
                query.pool.add_shadow(gpu)?;
                let kind = (query.pool.kind, query.pool.driver_statistics());
                let pool = kinds
                    .iter()
                    .position(|info| (info.query_type, info.pipeline_statistics) == kind)
                    .unwrap_or_else(|| {
                        kinds.push(
                            vk::QueryPoolCreateInfo::default()
                                .query_type(kind.0)
                                .pipeline_statistics(kind.1),
                        );
                        kinds.len() - 1
                    });
                place = Some((pool, kinds[pool].query_count));
                kinds[pool].query_count += query.count;
            }
            self.places.push(place);
        }
        for info in kinds {
            self.pools.push(PiecePool {
                own: gpu.own(gpu.create_query_pool(&info, None)?, "query pieces"),
                count: info.query_count,
            });
        }
        Ok(())
    }

    fn place(&self, query: usize) -> Option<(vk::QueryPool, u32)> {
        self.places[query].map(|(pool, first)| (self.pools[pool].own.handle, first))
    }
}

impl Prepared {
    fn shadowed(&self, pool: vk::QueryPool) -> Option<&QueryPool> {
        self.list().query_pool(pool).map(Arc::as_ref).filter(|pool| pool.shadow().is_some())
    }

    /// Room for any pool's results: one that has no shadow yet may get one from another thread.
    pub(super) fn query_scratch_bytes(&self) -> usize {
        self.list()
            .query_pools()
            .map(|pool| (pool.count.min(QUERIES_AT_ONCE) * pool.source_stride()) as usize * 8)
            .max()
            .unwrap_or(0)
    }
}

/// What the application has begun and not ended.
#[derive(Default)]
pub struct Scopes {
    /// How many of the survey's queries have begun.
    begun: usize,
    /// Pieced queries, by their index in the survey.
    active: Vec<usize>,
    /// Those whose last piece is not yet in the shadow.
    unadded: Vec<usize>,
    /// Those that the application has ended, but which are not yet available.
    ended: Vec<usize>,
    /// The position of the begin of conditional rendering, and whether that is inside a pass.
    conditional: Option<(usize, bool)>,
    /// For what was begun outside a pass, and inside one.
    paused: [bool; 2],
}

impl Scopes {
    pub fn clear(&mut self) {
        [&mut self.active, &mut self.unadded, &mut self.ended].into_iter().for_each(Vec::clear);
        (self.begun, self.conditional, self.paused) = Default::default();
    }
}

impl Emitter<'_> {
    pub(super) unsafe fn reset_pieces(&mut self) {
        for pool in &self.prepared.pieces.pools {
            self.out.push(&Command::ResetQueryPool {
                query_pool: pool.own.handle,
                first_query: 0,
                query_count: pool.count,
            });
        }
    }

    unsafe fn begin_piece(&mut self, index: usize) {
        if let Some((query_pool, query)) = self.prepared.pieces.place(index) {
            self.out.push(&Command::BeginQuery {
                query_pool,
                query,
                flags: self.prepared.survey.queries[index].flags,
            });
        }
    }

    unsafe fn end_piece(&mut self, index: usize) {
        if let Some((query_pool, query)) = self.prepared.pieces.place(index) {
            self.out.push(&Command::EndQuery { query_pool, query });
            self.scopes.unadded.push(index);
        }
    }

    /// Stops or restarts what was begun inside a pass, or outside.
    unsafe fn set_paused(&mut self, inside_pass: bool, paused: bool) {
        if std::mem::replace(&mut self.scopes.paused[usize::from(inside_pass)], paused) == paused {
            return;
        }
        for at in 0..self.scopes.active.len() {
            let index = self.scopes.active[at];
            match self.prepared.survey.queries[index].inside_pass == inside_pass {
                true if paused => self.end_piece(index),
                true => self.begin_piece(index),
                false => {}
            }
        }
        if let Some((at, _)) =
            self.scopes.conditional.filter(|conditional| conditional.1 == inside_pass)
        {
            self.out.push(if paused {
                &Command::EndConditionalRenderingEXT {}
            } else {
                &self.commands[at]
            });
        }
    }

    pub(super) unsafe fn pause_inside(&mut self) {
        self.set_paused(true, true);
    }

    pub(super) unsafe fn resume(&mut self, inside_pass: bool) {
        self.set_paused(inside_pass, false);
    }

    /// Outside a pass: leaves nothing active, every piece added and every ended query available.
    pub(super) unsafe fn pause(&mut self) -> VkResult<()> {
        self.set_paused(false, true);
        while let Some(index) = self.scopes.unadded.pop() {
            let query = &self.prepared.survey.queries[index];
            let Some((query_pool, first_query)) = self.prepared.pieces.place(index) else {
                continue;
            };
            self.add_results(
                &query.pool,
                (query_pool, first_query),
                query.index,
                query.count,
                (0, 0),
                ResultFlags::WAIT,
            )?;
            self.out.push(&Command::ResetQueryPool {
                query_pool,
                first_query,
                query_count: query.count,
            });
        }
        while let Some(index) = self.scopes.ended.pop() {
            let Query { pool, index, count, .. } = &self.prepared.survey.queries[index];
            for query in *index..index + count {
                if pool.is_stamped() {
                    self.stamp(pool.handle, query);
                    continue;
                }
                self.out.push(&Command::BeginQuery {
                    query_pool: pool.handle,
                    query,
                    flags: Default::default(),
                });
                self.out.push(&Command::EndQuery { query_pool: pool.handle, query });
            }
        }
        Ok(())
    }

    unsafe fn stamp(&mut self, query_pool: vk::QueryPool, query: u32) {
        let pipeline_stage = Stages::BOTTOM_OF_PIPE;
        self.out.push(&Command::WriteTimestamp { pipeline_stage, query_pool, query });
    }

    /// Between passes: takes an active condition as begun inside a pass, or outside, from now on.
    /// Says whether there is one.
    pub(super) unsafe fn move_condition(&mut self, inside_pass: bool) -> VkResult<bool> {
        let Some((at, _)) = self.scopes.conditional else { return Ok(false) };
        self.pause()?;
        self.pause_inside();
        self.scopes.conditional = Some((at, inside_pass));
        Ok(true)
    }

    /// After a pass, which can neither copy nor reset queries.
    pub(super) unsafe fn add_up_pieces(&mut self) -> VkResult<()> {
        if self.scopes.unadded.is_empty() && self.scopes.ended.is_empty() {
            Ok(())
        } else {
            self.pause()
        }
    }

    /// Adds the driver's results at `source` to the shadow of `pool`, and writes the sums to the
    /// address and stride of `target`, or with address 0, back to the shadow.
    unsafe fn add_results(
        &mut self,
        pool: &QueryPool,
        source: (vk::QueryPool, u32),
        first: u32,
        count: u32,
        target: (u64, u64),
        flags: ResultFlags,
    ) -> VkResult<()> {
        let scratch = self.prepared.pieces.scratch;
        let (dst_buffer, dst_offset) = self.prepared.upload.locate(scratch);
        self.state.disturb(Classes::COMPUTE | Classes::PUSH);
        for done in (0..count).step_by(QUERIES_AT_ONCE as usize) {
            let queries = QUERIES_AT_ONCE.min(count - done);
            self.out.push(&Command::CopyQueryPoolResults {
                query_pool: source.0,
                first_query: source.1 + done,
                query_count: queries,
                dst_buffer,
                dst_offset,
                stride: u64::from(pool.source_stride()) * 8,
                flags: pool.source_flags(flags),
            });
            self.out.barrier(
                (
                    Stages::TRANSFER | Stages::COMPUTE_SHADER,
                    Access::TRANSFER_WRITE | Access::SHADER_WRITE,
                ),
                (Stages::COMPUTE_SHADER, Access::SHADER_READ | Access::SHADER_WRITE),
            );
            let copy = QueryCopy {
                source: scratch,
                shadow: pool.shadow().map_or(0, |shadow| shadow.address)
                    + pool.offset(first + done),
                target: target.0 + u64::from(done) * target.1,
                target_stride: target.1,
                queries,
                values: pool.values,
                driver_values: pool.driver_values,
                source_stride: pool.source_stride(),
                flags: flags.as_raw(),
                reserved: 0,
            };
            self.out.run(
                Kernel::Query,
                &copy,
                Grid::Direct([queries.div_ceil(QUERY_INVOCATIONS), 1, 1]),
            )?;
            // The application takes this for a transfer, and its barriers chain from there.
            self.out.barrier(
                (
                    Stages::COMPUTE_SHADER | Stages::TRANSFER,
                    Access::SHADER_WRITE | Access::TRANSFER_WRITE,
                ),
                (Stages::ALL_COMMANDS | Stages::HOST, Access::MEMORY_READ | Access::MEMORY_WRITE),
            );
        }
        Ok(())
    }

    pub(super) unsafe fn scope_command(&mut self, command: &Command) -> VkResult<()> {
        let prepared = self.prepared;
        let queries = &prepared.survey.queries;
        let is_stamped =
            |pool| prepared.list().query_pool(pool).is_some_and(|pool| pool.is_stamped());
        match *command {
            Command::BeginConditionalRenderingEXT { .. } => {
                self.scopes.conditional = Some((self.at, self.pass.is_some()))
            }
            Command::EndConditionalRenderingEXT {} => self.scopes.conditional = None,
            Command::BeginQuery { query_pool, .. }
                if prepared.list().query_pool(query_pool).is_some() =>
            {
                let index = self.scopes.begun;
                self.scopes.begun += 1;
                if queries[index].pieced {
                    self.scopes.active.push(index);
                    self.begin_piece(index);
                }
                if queries[index].pieced || is_stamped(query_pool) {
                    return Ok(());
                }
            }
            Command::EndQuery { query_pool, query } if is_stamped(query_pool) => {
                // Lavapipe 22.3 makes only one view's timestamp available inside a multiview pass.
                if self.pass.is_some()
                    && let Some(index) = (queries[..self.scopes.begun].iter())
                        .rposition(|query| query.commands.end == self.at)
                        .filter(|&index| queries[index].count > 1)
                {
                    self.scopes.ended.push(index);
                    return Ok(());
                }
                self.stamp(query_pool, query);
                return Ok(());
            }
            Command::EndQuery { .. } => {
                if let Some(at) = self
                    .scopes
                    .active
                    .iter()
                    .position(|&index| queries[index].commands.end == self.at)
                {
                    let index = self.scopes.active.remove(at);
                    self.end_piece(index);
                    self.scopes.ended.push(index);
                    if self.pass.is_none() {
                        self.pause()?;
                        self.resume(false);
                    }
                    return Ok(());
                }
            }
            Command::ResetQueryPool { query_pool, first_query, query_count } => {
                if let Some(pool) = prepared.shadowed(query_pool) {
                    self.clear_shadow(pool, first_query, query_count);
                }
            }
            Command::CopyQueryPoolResults {
                query_pool,
                first_query,
                query_count,
                dst_buffer,
                dst_offset,
                stride,
                flags,
            } => {
                if let Some(pool) = prepared.shadowed(query_pool) {
                    let target = (self.device.gpu.address_of(dst_buffer) + dst_offset, stride);
                    self.pause()?;
                    self.add_results(
                        pool,
                        (query_pool, first_query),
                        first_query,
                        query_count,
                        target,
                        flags,
                    )?;
                    self.resume(false);
                    return Ok(());
                }
            }
            _ => {}
        }
        self.out.push(command);
        Ok(())
    }

    unsafe fn clear_shadow(&mut self, pool: &QueryPool, first: u32, count: u32) {
        let Some(shadow) = pool.shadow().filter(|_| count != 0) else { return };
        let users = Stages::COMPUTE_SHADER | Stages::TRANSFER;
        self.out.barrier(
            (users, Access::SHADER_WRITE | Access::TRANSFER_WRITE),
            (Stages::TRANSFER, Access::TRANSFER_WRITE),
        );
        self.out.push(&Command::FillBuffer {
            dst_buffer: shadow.handle(),
            dst_offset: pool.offset(first),
            size: pool.offset(count),
            data: 0,
        });
        self.out.barrier(
            (Stages::TRANSFER, Access::TRANSFER_WRITE),
            (
                Stages::COMPUTE_SHADER | Stages::HOST,
                Access::SHADER_READ | Access::SHADER_WRITE | Access::HOST_READ,
            ),
        );
    }
}
