//! A command buffer's captured commands, and the objects that replaying them needs.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use bumpalo::Bump;

use crate::Device;
use crate::api::Command;
use crate::objects::layout::Layout;
use crate::objects::query::QueryPool;

#[derive(Default)]
pub struct List {
    pub commands: Vec<Command>,
    /// Holds all that the commands point to.
    pub(super) bump: Bump,
    pub(super) error: Option<vk::Result>,
    /// Sorted by handle.
    layouts: Vec<(vk::PipelineLayout, Arc<Layout>)>,
    /// In the order of their execution.
    secondaries: Vec<Arc<List>>,
    pub simultaneous: bool,

    // The rest covers the secondaries too.
    query_pools: Vec<Arc<QueryPool>>,
    /// The queries that the commands make available.
    pub queries: Vec<(vk::QueryPool, u32)>,
    /// The bytes of the largest mesh group or payload; 0 if there is no mesh draw.
    pub largest_group: u32,
    /// Some pass is suspended or resumed.
    pub chains: bool,
}

// SAFETY: the pointers lead into the list's own allocator, and a shared list no longer changes.
unsafe impl Send for List {}
unsafe impl Sync for List {}

impl List {
    pub(super) fn clear(&mut self) {
        self.commands.clear();
        self.bump.reset();
        self.layouts.clear();
        self.secondaries.clear();
        self.query_pools.clear();
        self.queries.clear();
        (self.error, self.largest_group, self.chains) = (None, 0, false);
    }

    pub fn outcome(&self) -> VkResult<()> {
        self.error.map_or(Ok(()), Err)
    }

    pub fn has_mesh(&self) -> bool {
        self.largest_group != 0
    }

    /// How many of its query pools have shadows. Shadows only ever appear.
    pub fn shadowed_pools(&self) -> usize {
        self.query_pools.iter().filter(|pool| pool.shadow().is_some()).count()
    }

    /// The commands cannot go to the driver as they are.
    pub fn needs_emitter(&self) -> bool {
        self.has_mesh() || self.shadowed_pools() != 0
    }

    pub fn has_secondaries(&self) -> bool {
        !self.secondaries.is_empty()
    }

    /// Appends the commands, with those of the secondaries in place of their execution.
    pub fn flatten(&self, out: &mut Vec<Command>) {
        let mut secondaries = self.secondaries.iter();
        for command in &self.commands {
            match *command {
                Command::ExecuteCommands { command_buffer_count, .. } => {
                    secondaries
                        .by_ref()
                        .take(command_buffer_count as usize)
                        .for_each(|list| list.flatten(out));
                }
                command => out.push(command),
            }
        }
    }

    pub(super) fn include(&mut self, secondary: &Arc<Self>) {
        secondary
            .query_pools
            .iter()
            .for_each(|pool| self.add_query_pool(pool.handle, || Some(pool.clone())));
        self.queries.extend(&secondary.queries);
        self.largest_group = self.largest_group.max(secondary.largest_group);
        self.chains |= secondary.chains;
        self.error = self.error.or(secondary.error);
        self.secondaries.push(secondary.clone());
    }

    /// The application may destroy a layout while the list can still be replayed.
    #[inline]
    pub(super) fn hold_layout(
        &mut self,
        device: &Device,
        handle: vk::PipelineLayout,
    ) -> VkResult<&Layout> {
        let at = match self.layouts.binary_search_by_key(&handle, |held| held.0) {
            Ok(at) => at,
            Err(at) => {
                self.layouts.insert(at, (handle, device.objects.layouts.require(handle)?));
                at
            }
        };
        Ok(&self.layouts[at].1)
    }

    pub(super) fn hold_query_pool(&mut self, device: &Device, handle: vk::QueryPool) {
        self.add_query_pool(handle, || device.objects.query_pools.get(handle));
    }

    fn add_query_pool(
        &mut self,
        handle: vk::QueryPool,
        find: impl FnOnce() -> Option<Arc<QueryPool>>,
    ) {
        if let Err(at) = self.query_pools.binary_search_by_key(&handle, |pool| pool.handle)
            && let Some(pool) = find()
        {
            self.query_pools.insert(at, pool);
        }
    }

    pub fn query_pools(&self) -> impl Iterator<Item = &QueryPool> {
        self.query_pools.iter().map(Arc::as_ref)
    }

    /// A pool that the commands end, reset or copy queries of, if its type concerns the layer.
    pub fn query_pool(&self, handle: vk::QueryPool) -> Option<&Arc<QueryPool>> {
        self.query_pools
            .binary_search_by_key(&handle, |pool| pool.handle)
            .ok()
            .map(|at| &self.query_pools[at])
    }
}
