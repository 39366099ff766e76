//! Query pools. A result is the driver's value plus the layer's shadow counter, which holds what
//! mesh shaders counted and the pieces of a query that the layer had to interrupt.

use std::ffi::c_void;
use std::sync::{Arc, OnceLock};

use ash::prelude::VkResult;
use ash::vk::{self, QueryPipelineStatisticFlags as Statistics, QueryResultFlags as ResultFlags};

use super::Callbacks;
use crate::Device;
use crate::gpu::Gpu;
use crate::kernels::get_or_create;
use crate::memory::Buffer;

pub const MESH_STATISTICS: Statistics = Statistics::from_raw(
    Statistics::TASK_SHADER_INVOCATIONS_EXT.as_raw()
        | Statistics::MESH_SHADER_INVOCATIONS_EXT.as_raw(),
);

/// A pool of a type that may be active during a mesh draw.
pub struct QueryPool {
    pub handle: vk::QueryPool,
    pub kind: vk::QueryType,
    pub statistics: Statistics,
    pub count: u32,
    /// The values of one query, of which the driver counts the first few.
    pub values: u32,
    pub driver_values: u32,
    shadow: OnceLock<Buffer>,
}

impl QueryPool {
    /// The driver counts nothing, and its query is a timestamp that only gives availability.
    pub fn is_stamped(&self) -> bool {
        self.driver_values == 0
    }

    pub fn driver_statistics(&self) -> Statistics {
        self.statistics & !MESH_STATISTICS
    }

    /// The values that the driver writes for a query, with its availability.
    pub fn source_stride(&self) -> u32 {
        self.driver_values.max(1) + 1
    }

    /// What to ask the driver for, to answer a request with these flags.
    pub fn source_flags(&self, flags: ResultFlags) -> ResultFlags {
        let passed = if self.is_stamped() {
            ResultFlags::WAIT
        } else {
            ResultFlags::WAIT | ResultFlags::PARTIAL
        };
        flags & passed | ResultFlags::TYPE_64 | ResultFlags::WITH_AVAILABILITY
    }

    pub fn shadow(&self) -> Option<&Buffer> {
        self.shadow.get()
    }

    pub fn add_shadow(&self, gpu: &Arc<Gpu>) -> VkResult<&Buffer> {
        get_or_create(&self.shadow, || {
            Buffer::counters(gpu, self.offset(self.count) as usize, "query counters")
        })
    }

    /// Of a query's counters in the shadow.
    pub fn offset(&self, query: u32) -> u64 {
        u64::from(query) * u64::from(self.values) * 8
    }

    fn address(&self, query: u32, value: u32) -> u64 {
        self.shadow().map_or(0, |shadow| shadow.address + self.offset(query) + u64::from(value) * 8)
    }

    /// The address of a statistic's counter, or 0 if the pool has no such statistic.
    pub fn counter(&self, query: u32, statistic: Statistics) -> u64 {
        let before = (self.statistics.as_raw() & (statistic.as_raw() - 1)).count_ones();
        if self.statistics.contains(statistic) { self.address(query, before) } else { 0 }
    }

    pub fn primitive_counter(&self, query: u32) -> u64 {
        if self.kind == vk::QueryType::MESH_PRIMITIVES_GENERATED_EXT {
            self.address(query, 0)
        } else {
            0
        }
    }
}

impl Device {
    pub unsafe fn create_query_pool(
        &self,
        info: *const vk::QueryPoolCreateInfo<'static>,
        callbacks: Callbacks,
        out: *mut vk::QueryPool,
    ) -> VkResult<()> {
        let mut info = *info;
        let (kind, statistics) = (info.query_type, info.pipeline_statistics);
        let (values, driver_values, statistics) = match kind {
            vk::QueryType::OCCLUSION => (1, 1, Statistics::empty()),
            vk::QueryType::MESH_PRIMITIVES_GENERATED_EXT => (1, 0, Statistics::empty()),
            vk::QueryType::PIPELINE_STATISTICS if !statistics.is_empty() => {
                info.pipeline_statistics &= !MESH_STATISTICS;
                (
                    statistics.as_raw().count_ones(),
                    info.pipeline_statistics.as_raw().count_ones(),
                    statistics,
                )
            }
            _ => {
                return self
                    .next()
                    .create_query_pool(self.gpu.handle(), &info, callbacks, out)
                    .result();
            }
        };
        let (handle, count, shadow) = (vk::QueryPool::null(), info.query_count, OnceLock::new());
        let pool = QueryPool { handle, kind, statistics, count, values, driver_values, shadow };
        if pool.is_stamped() {
            info.query_type = vk::QueryType::TIMESTAMP;
        }
        if values > driver_values {
            pool.add_shadow(&self.gpu)?;
        }
        *out = self.gpu.create_query_pool(&info, callbacks.as_ref())?;
        self.objects.query_pools.insert(*out, QueryPool { handle: *out, ..pool });
        Ok(())
    }

    pub unsafe fn destroy_query_pool(&self, pool: vk::QueryPool, callbacks: Callbacks) {
        self.objects.query_pools.remove(pool);
        self.gpu.destroy_query_pool(pool, callbacks.as_ref());
    }

    pub unsafe fn reset_query_pool(&self, handle: vk::QueryPool, first: u32, count: u32) {
        self.next().reset_query_pool(self.gpu.handle(), handle, first, count);
        if let Some(pool) = self.objects.query_pools.get(handle)
            && let Some(shadow) = pool.shadow()
        {
            shadow
                .mapped::<u8>()
                .add(pool.offset(first) as usize)
                .write_bytes(0, pool.offset(count) as usize);
        }
    }

    pub unsafe fn get_query_pool_results(
        &self,
        handle: vk::QueryPool,
        first: u32,
        count: u32,
        size: usize,
        data: *mut c_void,
        stride: u64,
        flags: ResultFlags,
    ) -> VkResult<()> {
        let deferred = self.queues.settle_queries(
            handle,
            first..first + count,
            flags.contains(ResultFlags::WAIT),
        )?;
        if deferred && count > 1 {
            // The others may be available, and must then be written.
            let mut result = Ok(());
            for index in 0..count {
                let offset = index as usize * stride as usize;
                let (size, data) = (size - offset, data.byte_add(offset));
                match self.get_query_pool_results(
                    handle,
                    first + index,
                    1,
                    size,
                    data,
                    stride,
                    flags,
                ) {
                    Err(vk::Result::NOT_READY) => result = Err(vk::Result::NOT_READY),
                    other => other?,
                }
            }
            return result;
        }
        let pool = self.objects.query_pools.get(handle);
        let get = |size, data, stride, flags| {
            self.next().get_query_pool_results(
                self.gpu.handle(),
                handle,
                first,
                count,
                size,
                data,
                stride,
                flags,
            )
        };
        let Some((pool, shadow)) = pool.as_ref().and_then(|pool| Some((pool, pool.shadow()?)))
        else {
            // The driver has not heard of queries whose submission is still deferred.
            return match deferred
                && !flags.intersects(ResultFlags::WITH_AVAILABILITY | ResultFlags::PARTIAL)
            {
                true => Err(vk::Result::NOT_READY),
                false => get(size, data, stride, flags).result(),
            };
        };

        let source_stride = pool.source_stride() as usize;
        let mut source = vec![0u64; count as usize * source_stride];
        if !deferred {
            let bytes = size_of_val(source.as_slice());
            let result = get(
                bytes,
                source.as_mut_ptr().cast(),
                source_stride as u64 * 8,
                pool.source_flags(flags),
            );
            if result.as_raw() < 0 {
                return Err(result);
            }
        }
        let mut result = Ok(());
        for (index, source) in source.chunks(source_stride).enumerate() {
            let target = data.byte_add(index * stride as usize);
            let write = |at: usize, value: u64| match flags.contains(ResultFlags::TYPE_64) {
                true => target.cast::<u64>().add(at).write_unaligned(value),
                false => target.cast::<u32>().add(at).write_unaligned(value as u32),
            };
            let available = source[source_stride - 1];
            if available != 0 || flags.contains(ResultFlags::PARTIAL) {
                let counters =
                    shadow.mapped::<u64>().byte_add(pool.offset(first + index as u32) as usize);
                for at in 0..pool.values as usize {
                    let counted = source[..pool.driver_values as usize].get(at).unwrap_or(&0);
                    write(at, counters.add(at).read_volatile().wrapping_add(*counted));
                }
            }
            if flags.contains(ResultFlags::WITH_AVAILABILITY) {
                write(pool.values as usize, available);
            }
            if available == 0 {
                result = Err(vk::Result::NOT_READY);
            }
        }
        result
    }
}
