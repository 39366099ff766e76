//! Follows what the dynamic descriptors of each set cover, so that a draw record can have their addresses.
//!
//! Such a descriptor cannot be updated after it is bound (03011), so what it holds when a draw is
//! recorded is what the draw reads. Sets with no dynamic descriptor are not kept.
//!
//! ```text
//! write     binding 1 of set A: buffer B at 4096, 64 bytes        A[0] = { address of B + 4096, 64 }
//! bind A with the offset 256; draw                                record: { address of B + 4352, 64 }
//! ```

use std::ffi::c_void;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use bumpalo::Bump;
use meshemu_api::array;
use meshemu_rewrite::bindings::BufferRange;
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use super::layouts::Layouts;
use super::memory::Memory;
use super::table::Table;
use super::templates::Templates;
use crate::gpu::{Callbacks, Gpu};
use crate::pipelines::{DynamicBinding, is_dynamic};

struct Set {
    bindings: Box<[DynamicBinding]>,
    /// What each dynamic descriptor covers, in the order of the set's dynamic offsets.
    ranges: Mutex<Vec<BufferRange>>,
}

impl Set {
    /// Where a descriptor's range is, if it is dynamic. An update that goes past the end of a binding
    /// goes on in the next, which has the same type, so its ranges are consecutive.
    fn place(&self, binding: u32, element: u32) -> Option<usize> {
        let binding = self.bindings.iter().find(|own| own.number == binding)?;
        Some(binding.first as usize + element as usize)
    }

    fn write(&self, binding: u32, element: u32, new: impl Iterator<Item = BufferRange>) {
        if let Some(first) = self.place(binding, element) {
            self.ranges.lock().iter_mut().skip(first).zip(new).for_each(|(old, new)| *old = new);
        }
    }
}

pub struct DescriptorSets {
    gpu: Arc<Gpu>,
    layouts: Arc<Layouts>,
    memory: Arc<Memory>,
    templates: Arc<Templates>,
    sets: Table<vk::DescriptorSet, Set>,
    /// The pools that hold any of `sets`.
    pools: Table<vk::DescriptorPool, Mutex<FxHashSet<vk::DescriptorSet>>>,
}

impl DescriptorSets {
    pub(super) fn new(
        gpu: &Arc<Gpu>,
        layouts: &Arc<Layouts>,
        memory: &Arc<Memory>,
        templates: &Arc<Templates>,
    ) -> Self {
        Self {
            gpu: gpu.clone(),
            layouts: layouts.clone(),
            memory: memory.clone(),
            templates: templates.clone(),
            sets: Table::default(),
            pools: Table::default(),
        }
    }

    /// What a set's dynamic descriptor of this index covers at the offset 0. It is empty if the
    /// descriptor has not been written, and then no shader may read it.
    #[inline]
    pub(crate) fn range(&self, set: vk::DescriptorSet, index: u32) -> BufferRange {
        let range = self.sets.with(set, |set| set.ranges.lock().get(index as usize).copied());
        range.flatten().unwrap_or_default()
    }

    pub unsafe fn allocate_descriptor_sets(
        &self,
        info: *const vk::DescriptorSetAllocateInfo<'static>,
        out: *mut vk::DescriptorSet,
    ) -> VkResult<()> {
        unsafe { self.gpu.next.allocate_descriptor_sets(self.gpu.handle(), info, out) }.result()?;
        let info = unsafe { &*info };
        let (count, pool) = (info.descriptor_set_count, info.descriptor_pool);
        let (handles, layouts) = unsafe { (array(out, count), array(info.p_set_layouts, count)) };
        for (&handle, &layout) in handles.iter().zip(layouts) {
            let Some(layout) = self.layouts.with_dynamic_descriptors(layout) else { continue };
            let ranges = vec![BufferRange::default(); layout.shape.dynamic_offsets as usize];
            self.sets
                .insert(handle, Set { bindings: layout.dynamic.clone(), ranges: ranges.into() });
            // The application synchronises the pool, so no other thread adds it meanwhile.
            match self.pools.get(pool) {
                Some(sets) => _ = sets.lock().insert(handle),
                None => self.pools.insert(pool, Mutex::new(FxHashSet::from_iter([handle]))),
            }
        }
        Ok(())
    }

    pub unsafe fn free_descriptor_sets(
        &self,
        pool: vk::DescriptorPool,
        count: u32,
        first: *const vk::DescriptorSet,
    ) -> vk::Result {
        if let Some(sets) = self.pools.get(pool) {
            let handles = unsafe { array(first, count) }.iter();
            handles
                .filter(|set| sets.lock().remove(set))
                .for_each(|&set| _ = self.sets.remove(set));
        }
        unsafe { self.gpu.next.free_descriptor_sets(self.gpu.handle(), pool, count, first) }
    }

    fn forget_pool(&self, pool: vk::DescriptorPool) {
        if let Some(sets) = self.pools.remove(pool) {
            sets.lock().drain().for_each(|set| _ = self.sets.remove(set));
        }
    }

    pub unsafe fn reset_descriptor_pool(
        &self,
        pool: vk::DescriptorPool,
        flags: vk::DescriptorPoolResetFlags,
    ) -> vk::Result {
        self.forget_pool(pool);
        unsafe { self.gpu.next.reset_descriptor_pool(self.gpu.handle(), pool, flags) }
    }

    pub unsafe fn destroy_descriptor_pool(&self, pool: vk::DescriptorPool, callbacks: Callbacks) {
        self.forget_pool(pool);
        unsafe { self.gpu.next.destroy_descriptor_pool(self.gpu.handle(), pool, callbacks) };
    }

    /// The write must be of dynamic descriptors.
    unsafe fn note_write(&self, set: vk::DescriptorSet, write: &vk::WriteDescriptorSet) {
        let Some(set) = self.sets.get(set) else { return };
        let buffers = unsafe { array(write.p_buffer_info, write.descriptor_count) };
        let ranges = buffers.iter().map(|buffer| unsafe { self.memory.range_of(buffer) });
        set.write(write.dst_binding, write.dst_array_element, ranges);
    }

    fn note_copy(&self, copy: &vk::CopyDescriptorSet) -> Option<()> {
        let (source, target) = (self.sets.get(copy.src_set)?, self.sets.get(copy.dst_set)?);
        let first = source.place(copy.src_binding, copy.src_array_element)?;
        // The two may be one set, whose lock cannot be taken twice.
        let ranges =
            source.ranges.lock().get(first..)?.get(..copy.descriptor_count as usize)?.to_vec();
        target.write(copy.dst_binding, copy.dst_array_element, ranges.into_iter());
        Some(())
    }

    pub unsafe fn update_descriptor_sets(
        &self,
        write_count: u32,
        writes: *const vk::WriteDescriptorSet<'static>,
        copy_count: u32,
        copies: *const vk::CopyDescriptorSet<'static>,
    ) {
        let (device, next) = (self.gpu.handle(), &self.gpu.next);
        unsafe { next.update_descriptor_sets(device, write_count, writes, copy_count, copies) };
        if self.layouts.has_dynamic_descriptors() {
            let writes = unsafe { array(writes, write_count) }.iter();
            for write in writes.filter(|write| is_dynamic(write.descriptor_type)) {
                unsafe { self.note_write(write.dst_set, write) };
            }
            unsafe { array(copies, copy_count) }.iter().for_each(|copy| _ = self.note_copy(copy));
        }
    }

    pub unsafe fn update_descriptor_set_with_template(
        &self,
        set: vk::DescriptorSet,
        template: vk::DescriptorUpdateTemplate,
        data: *const c_void,
    ) {
        let (device, next) = (self.gpu.handle(), &self.gpu.next);
        unsafe { next.update_descriptor_set_with_template(device, set, template, data) };
        if self.layouts.has_dynamic_descriptors()
            && let Some(template) = self.templates.dynamic.get(template)
        {
            let bump = Bump::new();
            for write in unsafe { template.writes(&bump, data) } {
                unsafe { self.note_write(set, write) };
            }
        }
    }
}
