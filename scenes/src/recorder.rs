//! Recording and submitting.

use ash::vk::{
    self, AccessFlags as Access, BufferUsageFlags as Usage, PipelineStageFlags as Stage,
};
use bytemuck::Pod;

use crate::error::{Attempt, Result};
use crate::gpu::Gpu;
use crate::objects::Objects;

/// A command buffer that is being recorded.
#[derive(Clone, Copy)]
pub struct Commands<'a> {
    pub device: &'a ash::Device,
    pub handle: vk::CommandBuffer,
}

impl Commands<'_> {
    /// A global memory barrier, outside a pass.
    pub fn barrier(self, from: Stage, written: Access, to: Stage, used: Access) {
        let memory = [vk::MemoryBarrier::default().src_access_mask(written).dst_access_mask(used)];
        let flags = Default::default();
        // SAFETY: the buffer is being recorded.
        unsafe { self.device.cmd_pipeline_barrier(self.handle, from, to, flags, &memory, &[], &[]) }
    }

    pub fn full_barrier(self) {
        let any = Access::MEMORY_READ | Access::MEMORY_WRITE;
        self.barrier(Stage::ALL_COMMANDS, Access::MEMORY_WRITE, Stage::ALL_COMMANDS, any);
    }
}

/// One command buffer, which is reused as a game's would be.
pub struct Recorder<'a> {
    gpu: &'a Gpu<'a>,
    pool: vk::CommandPool,
    buffer: vk::CommandBuffer,
    fence: vk::Fence,
    _objects: Objects<'a>,
}

impl<'a> Recorder<'a> {
    pub fn new(gpu: &'a Gpu) -> Result<Self> {
        let (device, mut objects) = (gpu.device, Objects::new(gpu));
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.enabled.family);
        // SAFETY: each object is new, and the family is the device's.
        unsafe {
            let made = device.create_command_pool(&info, None);
            let pool = objects.own(made, ash::Device::destroy_command_pool, "create a pool")?;
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool);
            let made = device.allocate_command_buffers(&info.command_buffer_count(1));
            let buffer = made.to("allocate a command buffer")?[0];
            let made = device.create_fence(&Default::default(), None);
            let fence = objects.own(made, ash::Device::destroy_fence, "create a fence")?;
            Ok(Self { gpu, pool, buffer, fence, _objects: objects })
        }
    }

    /// Before each recording but the first. A submission must have been waited for.
    pub fn reset(&self) -> Result<()> {
        // SAFETY: by the contract above, neither is in use.
        unsafe {
            self.gpu.device.reset_fences(&[self.fence]).to("reset a fence")?;
            self.gpu.device.reset_command_pool(self.pool, Default::default()).to("reset a pool")
        }
    }

    pub fn record(&self, record: impl FnOnce(Commands)) -> Result<()> {
        let (device, once) = (self.gpu.device, vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        let info = vk::CommandBufferBeginInfo::default().flags(once);
        // SAFETY: the buffer is new or has been reset.
        unsafe { device.begin_command_buffer(self.buffer, &info) }.to("begin a command buffer")?;
        record(Commands { device, handle: self.buffer });
        // SAFETY: the buffer is being recorded.
        unsafe { device.end_command_buffer(self.buffer) }.to("end a command buffer")
    }

    /// Submits what was recorded, calls `meanwhile`, and waits.
    pub fn submit<T>(&self, meanwhile: impl FnOnce() -> T) -> Result<T> {
        let (device, buffers) = (self.gpu.device, [self.buffer]);
        let info = vk::SubmitInfo::default().command_buffers(&buffers);
        // SAFETY: a `Gpu` has its queue to itself, and the fence is new or has been reset.
        unsafe { device.queue_submit(self.gpu.queue, &[info], self.fence) }.to("submit")?;
        let outcome = meanwhile();
        // SAFETY: the fence has been submitted.
        let waited = unsafe { device.wait_for_fences(&[self.fence], true, u64::MAX) };
        if waited.is_err() {
            // SAFETY: a `Gpu` has all of the device's queues to itself.
            unsafe { device.device_wait_idle() }.ok();
        }
        waited.to("finish a frame").map(|()| outcome)
    }
}

/// Runs commands after all earlier work. Later work and the host can then read what they wrote.
pub fn run(gpu: &Gpu, record: impl FnOnce(Commands)) -> Result<()> {
    let recorder = Recorder::new(gpu)?;
    recorder.record(|commands| {
        commands.full_barrier();
        record(commands);
        let (all, any) = (Stage::ALL_COMMANDS, Access::MEMORY_READ | Access::MEMORY_WRITE);
        commands.barrier(all, Access::MEMORY_WRITE, all | Stage::HOST, any | Access::HOST_READ);
    })?;
    recorder.submit(|| {})
}

/// A buffer in the device's own memory that holds `data`, for any use that the scenes have.
pub fn upload<T: Pod>(gpu: &Gpu, owner: &mut Objects, data: &[T]) -> Result<vk::Buffer> {
    let bytes: &[u8] = bytemuck::cast_slice(data);
    let usage = Usage::TRANSFER_DST
        | Usage::UNIFORM_BUFFER
        | Usage::STORAGE_BUFFER
        | Usage::INDEX_BUFFER
        | Usage::INDIRECT_BUFFER;
    let local = vk::MemoryPropertyFlags::DEVICE_LOCAL;
    let (buffer, _) = owner.buffer(gpu, bytes.len(), usage, local)?;
    let mut temporary = Objects::new(gpu);
    let (staging, mapped) = temporary.staging(gpu, bytes.len())?;
    // SAFETY: that many bytes are mapped.
    unsafe { mapped.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    let region = [vk::BufferCopy::default().size(bytes.len().max(4) as u64)];
    // SAFETY: both buffers have that size, and outlive the submission.
    run(gpu, |commands| unsafe {
        commands.device.cmd_copy_buffer(commands.handle, staging, buffer, &region)
    })?;
    Ok(buffer)
}
