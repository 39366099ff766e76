//! One batch of `vkQueueSubmit` or `vkQueueSubmit2`, in a form that serves both.

use std::ffi::c_void;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use bumpalo::Bump;

use super::schedule::Names;
use crate::Device;
use crate::api::{Chain, array, copy, find, stages};
use crate::capture::List;
use crate::emit::Recording;
use crate::gpu::Gpu;

pub type Operation = vk::SemaphoreSubmitInfo<'static>;

/// A batch as the driver will get it.
#[derive(Clone)]
pub struct Batch {
    pub waits: Vec<Operation>,
    pub buffers: Vec<vk::CommandBuffer>,
    pub signals: Vec<Operation>,
    pub flags: vk::SubmitFlags,
    pub chain: *const c_void,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            waits: vec![],
            buffers: vec![],
            signals: vec![],
            flags: Default::default(),
            chain: std::ptr::null(),
        }
    }
}

pub type Send = unsafe fn(&Gpu, vk::Queue, &[Batch], vk::Fence) -> VkResult<()>;

/// A submit info of either generation. The layer answers in the one that the application used.
pub trait Info: Sized {
    unsafe fn submit(gpu: &Gpu, queue: vk::Queue, infos: &[Self], fence: vk::Fence)
    -> VkResult<()>;
    unsafe fn send(
        gpu: &Gpu,
        queue: vk::Queue,
        batches: &[Batch],
        fence: vk::Fence,
    ) -> VkResult<()>;
    unsafe fn read(&self, bump: &Bump) -> Batch;
    unsafe fn buffers(&self) -> impl Iterator<Item = vk::CommandBuffer>;
    unsafe fn stage_masks(&self) -> impl Iterator<Item = vk::PipelineStageFlags2>;

    /// The driver can take it as it is.
    unsafe fn is_plain(&self, device: &Device) -> bool {
        self.stage_masks().all(|mask| stages::map2(mask) == mask)
            && self
                .buffers()
                .filter_map(|handle| device.command_buffer(handle))
                .all(|buffer| !buffer.list().needs_emitter())
    }
}

/// The waits and the signals of a first-generation batch.
pub unsafe fn semaphores(
    waits: &[vk::Semaphore],
    signals: &[vk::Semaphore],
    values: &vk::TimelineSemaphoreSubmitInfo,
) -> [Vec<Operation>; 2] {
    [
        (waits, array(values.p_wait_semaphore_values, values.wait_semaphore_value_count)),
        (signals, array(values.p_signal_semaphore_values, values.signal_semaphore_value_count)),
    ]
    .map(|(semaphores, values)| {
        let values = values.iter().chain(std::iter::repeat(&0));
        semaphores
            .iter()
            .zip(values)
            .map(|(&semaphore, &value)| Operation::default().semaphore(semaphore).value(value))
            .collect()
    })
}

impl Info for vk::SubmitInfo<'static> {
    unsafe fn submit(
        gpu: &Gpu,
        queue: vk::Queue,
        infos: &[Self],
        fence: vk::Fence,
    ) -> VkResult<()> {
        gpu.queue_submit(queue, infos, fence)
    }

    unsafe fn send(
        gpu: &Gpu,
        queue: vk::Queue,
        batches: &[Batch],
        fence: vk::Fence,
    ) -> VkResult<()> {
        let bump = Bump::new();
        let handles = |operations: &[Operation]| {
            &*bump.alloc_slice_fill_iter(operations.iter().map(|op| op.semaphore))
        };
        let values = |operations: &[Operation]| {
            &*bump.alloc_slice_fill_iter(operations.iter().map(|op| op.value))
        };
        let infos = bump.alloc_slice_fill_iter(batches.iter().map(|batch| {
            let masks = batch
                .waits
                .iter()
                .map(|wait| vk::PipelineStageFlags::from_raw(wait.stage_mask.as_raw() as u32));
            let timeline =
                vk::TimelineSemaphoreSubmitInfo { p_next: batch.chain, ..Default::default() }
                    .wait_semaphore_values(values(&batch.waits))
                    .signal_semaphore_values(values(&batch.signals));
            vk::SubmitInfo {
                p_next: std::ptr::from_ref(bump.alloc(timeline)).cast(),
                ..Default::default()
            }
            .wait_semaphores(handles(&batch.waits))
            .wait_dst_stage_mask(bump.alloc_slice_fill_iter(masks))
            .command_buffers(&batch.buffers)
            .signal_semaphores(handles(&batch.signals))
        }));
        gpu.queue_submit(queue, infos, fence)
    }

    unsafe fn read(&self, bump: &Bump) -> Batch {
        let [mut waits, signals] = semaphores(
            array(self.p_wait_semaphores, self.wait_semaphore_count),
            array(self.p_signal_semaphores, self.signal_semaphore_count),
            &find(self.p_next).copied().unwrap_or_default(),
        );
        waits.iter_mut().zip(self.stage_masks()).for_each(|(wait, mask)| wait.stage_mask = mask);
        let mut chain = Chain::new(bump, copy::chain(bump, self.p_next));
        chain.remove(vk::StructureType::TIMELINE_SEMAPHORE_SUBMIT_INFO);
        // It says nothing on a single GPU, and its counts would no longer match.
        chain.remove(vk::StructureType::DEVICE_GROUP_SUBMIT_INFO);
        Batch {
            waits,
            buffers: self.buffers().collect(),
            signals,
            chain: chain.head(),
            ..Default::default()
        }
    }

    unsafe fn buffers(&self) -> impl Iterator<Item = vk::CommandBuffer> {
        array(self.p_command_buffers, self.command_buffer_count).iter().copied()
    }

    unsafe fn stage_masks(&self) -> impl Iterator<Item = vk::PipelineStageFlags2> {
        array(self.p_wait_dst_stage_mask, self.wait_semaphore_count)
            .iter()
            .map(|&mask| stages::widen(mask))
    }
}

unsafe fn operations<'a>(info: &vk::SubmitInfo2<'static>) -> [&'a [Operation]; 2] {
    [
        array(info.p_wait_semaphore_infos, info.wait_semaphore_info_count),
        array(info.p_signal_semaphore_infos, info.signal_semaphore_info_count),
    ]
}

impl Info for vk::SubmitInfo2<'static> {
    unsafe fn submit(
        gpu: &Gpu,
        queue: vk::Queue,
        infos: &[Self],
        fence: vk::Fence,
    ) -> VkResult<()> {
        gpu.queue_submit2(queue, infos, fence)
    }

    unsafe fn send(
        gpu: &Gpu,
        queue: vk::Queue,
        batches: &[Batch],
        fence: vk::Fence,
    ) -> VkResult<()> {
        let bump = Bump::new();
        let infos = bump.alloc_slice_fill_iter(batches.iter().map(|batch| {
            let buffers = batch
                .buffers
                .iter()
                .map(|&buffer| vk::CommandBufferSubmitInfo::default().command_buffer(buffer));
            vk::SubmitInfo2 { p_next: batch.chain, flags: batch.flags, ..Default::default() }
                .wait_semaphore_infos(&batch.waits)
                .command_buffer_infos(bump.alloc_slice_fill_iter(buffers))
                .signal_semaphore_infos(&batch.signals)
        }));
        gpu.queue_submit2(queue, infos, fence)
    }

    unsafe fn read(&self, bump: &Bump) -> Batch {
        let [waits, signals] = operations(self).map(|all| {
            all.iter().map(|&op| Operation { p_next: std::ptr::null(), ..op }).collect()
        });
        Batch {
            waits,
            buffers: self.buffers().collect(),
            signals,
            flags: self.flags,
            chain: copy::chain(bump, self.p_next),
        }
    }

    unsafe fn buffers(&self) -> impl Iterator<Item = vk::CommandBuffer> {
        array(self.p_command_buffer_infos, self.command_buffer_info_count)
            .iter()
            .map(|info| info.command_buffer)
    }

    unsafe fn stage_masks(&self) -> impl Iterator<Item = vk::PipelineStageFlags2> {
        operations(self).into_iter().flatten().map(|operation| operation.stage_mask)
    }
}

pub struct Submission {
    pub batch: Batch,
    /// For each of the batch's buffers, what runs in its place.
    pub recordings: Vec<Option<Arc<Recording>>>,
    pub send: Send,
    /// Those of its lists that make queries available.
    queries: Vec<Arc<List>>,
    _bump: Bump,
}

impl Submission {
    pub unsafe fn read<I: Info>(device: &Device, queue: usize, info: &I) -> VkResult<Self> {
        let bump = Bump::new();
        let mut batch = info.read(&bump);
        for operation in batch.waits.iter_mut().chain(&mut batch.signals) {
            operation.stage_mask = stages::map2(operation.stage_mask);
        }
        let buffers = || batch.buffers.iter().map(|&handle| device.command_buffer(handle));
        let lists = || buffers().flatten().map(|buffer| buffer.list());
        let unchain = lists().any(|list| list.chains && list.needs_emitter());
        let recordings = buffers()
            .map(|buffer| buffer.map_or(Ok(None), |buffer| buffer.recording(queue, unchain)));
        let recordings = recordings.collect::<VkResult<_>>()?;
        let queries = lists().filter(|list| !list.queries.is_empty()).cloned().collect();
        Ok(Self { batch, recordings, send: I::send, queries, _bump: bump })
    }

    pub fn has_recording(&self) -> bool {
        self.recordings.iter().any(Option::is_some)
    }

    pub fn has_readback(&self) -> bool {
        self.recordings.iter().flatten().any(|recording| recording.has_readback())
    }

    pub fn names(&self, device: &Device) -> Names {
        let mut names = Names { queries: self.queries.clone(), ..Default::default() };
        names.add_semaphores(device, &self.batch.waits, &self.batch.signals);
        names
    }
}
