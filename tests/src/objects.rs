//! Ownership of raw handles, and the smallest objects.

use ash::vk::{self, Handle, ObjectType};

use crate::Gpu;

impl Gpu {
    /// Has the device destroy `handle` at its own end, latest first.
    pub fn own<H: Handle + Copy>(&self, handle: H) -> H {
        self.owned.lock().unwrap().push((H::TYPE, handle.as_raw()));
        handle
    }

    /// Destroys an owned object now.
    pub fn destroy<H: Handle>(&self, handle: H) {
        let object = (H::TYPE, handle.as_raw());
        let mut owned = self.owned.lock().unwrap();
        let index = owned.iter().rposition(|other| *other == object).expect("an owned object");
        self.destroy_raw(owned.remove(index));
    }

    pub(crate) fn destroy_owned(&self) {
        self.owned.lock().unwrap().drain(..).rev().for_each(|object| self.destroy_raw(object));
    }

    fn destroy_raw(&self, (kind, raw): (ObjectType, u64)) {
        macro_rules! by_kind {
            ($($kind:ident => $destroy:ident,)*) => {
                match kind {
                    $(ObjectType::$kind => unsafe { self.$destroy(Handle::from_raw(raw), None) },)*
                    _ => panic!("cannot own a {kind:?}"),
                }
            };
        }
        by_kind! {
            BUFFER => destroy_buffer,
            BUFFER_VIEW => destroy_buffer_view,
            COMMAND_POOL => destroy_command_pool,
            DESCRIPTOR_POOL => destroy_descriptor_pool,
            DESCRIPTOR_SET_LAYOUT => destroy_descriptor_set_layout,
            DESCRIPTOR_UPDATE_TEMPLATE => destroy_descriptor_update_template,
            DEVICE_MEMORY => free_memory,
            EVENT => destroy_event,
            FENCE => destroy_fence,
            FRAMEBUFFER => destroy_framebuffer,
            IMAGE => destroy_image,
            IMAGE_VIEW => destroy_image_view,
            PIPELINE => destroy_pipeline,
            PIPELINE_CACHE => destroy_pipeline_cache,
            PIPELINE_LAYOUT => destroy_pipeline_layout,
            QUERY_POOL => destroy_query_pool,
            RENDER_PASS => destroy_render_pass,
            SAMPLER => destroy_sampler,
            SEMAPHORE => destroy_semaphore,
            SHADER_MODULE => destroy_shader_module,
        }
    }

    pub fn fence(&self) -> vk::Fence {
        self.own(unsafe { self.create_fence(&Default::default(), None) }.unwrap())
    }

    pub fn semaphore(&self) -> vk::Semaphore {
        self.own(unsafe { self.create_semaphore(&Default::default(), None) }.unwrap())
    }

    /// A sampler that takes the nearest texel.
    pub fn sampler(&self) -> vk::Sampler {
        self.own(unsafe { self.create_sampler(&Default::default(), None) }.unwrap())
    }

    pub fn query_pool(
        &self,
        kind: vk::QueryType,
        count: u32,
        statistics: vk::QueryPipelineStatisticFlags,
    ) -> vk::QueryPool {
        let info = vk::QueryPoolCreateInfo::default()
            .query_type(kind)
            .query_count(count)
            .pipeline_statistics(statistics);
        self.own(unsafe { self.create_query_pool(&info, None) }.unwrap())
    }

    /// Waits for a pool's first `count` queries, each of `N` values.
    pub fn query_results<const N: usize>(
        &self,
        pool: vk::QueryPool,
        count: usize,
    ) -> Vec<[u64; N]> {
        let mut results = vec![[0; N]; count];
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
        unsafe { self.get_query_pool_results(pool, 0, &mut results, flags) }.unwrap();
        results
    }
}
