//! Secondary command buffers, semaphores and submissions that do not wait.

use meshemu_tests::*;

/// Records a secondary command buffer that continues a pass on `canvas`, or else stands alone.
pub fn secondary(
    gpu: &Gpu,
    canvas: Option<&Canvas>,
    inheritance: vk::CommandBufferInheritanceInfo,
    record: impl FnOnce(Commands),
) -> vk::CommandBuffer {
    secondary_with(gpu, canvas, inheritance, Default::default(), record)
}

/// [`secondary`], for a pass that is begun with these flags.
pub fn secondary_with(
    gpu: &Gpu,
    canvas: Option<&Canvas>,
    inheritance: vk::CommandBufferInheritanceInfo,
    pass_flags: vk::RenderingFlags,
    record: impl FnOnce(Commands),
) -> vk::CommandBuffer {
    let formats = [canvas.map_or(vk::Format::UNDEFINED, |canvas| canvas.options.format)];
    let mut rendering = vk::CommandBufferInheritanceRenderingInfo::default()
        .flags(pass_flags & !vk::RenderingFlags::CONTENTS_SECONDARY_COMMAND_BUFFERS)
        .color_attachment_formats(&formats)
        .rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let mut flags = vk::CommandBufferUsageFlags::SIMULTANEOUS_USE;
    let mut inheritance = inheritance;
    if let Some(canvas) = canvas {
        flags |= vk::CommandBufferUsageFlags::RENDER_PASS_CONTINUE;
        inheritance = inheritance.render_pass(canvas.render_pass);
        if canvas.render_pass == vk::RenderPass::null() {
            inheritance = inheritance.push_next(&mut rendering);
        }
    }
    let handle = gpu.command_buffer(gpu.command_pool(), vk::CommandBufferLevel::SECONDARY);
    let begin = vk::CommandBufferBeginInfo::default().flags(flags).inheritance_info(&inheritance);
    gpu.record_into(handle, &begin, record);
    handle
}

/// A pass that clears the canvas and runs secondary command buffers.
pub fn pass_of(commands: Commands, canvas: &Canvas, secondaries: &[vk::CommandBuffer]) {
    let contents = vk::RenderingFlags::CONTENTS_SECONDARY_COMMAND_BUFFERS;
    commands.begin_with(canvas, vk::AttachmentLoadOp::CLEAR, contents);
    unsafe { commands.gpu.cmd_execute_commands(commands.handle, secondaries) };
    commands.end(canvas);
}

/// Copies the canvas to a buffer that the host may read, once all earlier work is done.
pub fn copy_out(commands: Commands, canvas: &Canvas, buffer: &Buffer) {
    use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
    let (image, general) = (canvas.color, vk::ImageLayout::GENERAL);
    commands.full_barrier();
    let (gpu, regions) = (commands.gpu, [image.whole_copy()]);
    unsafe {
        gpu.cmd_copy_image_to_buffer(
            commands.handle,
            image.handle,
            general,
            buffer.handle,
            &regions,
        )
    };
    commands.barrier(Stage::TRANSFER, Access::TRANSFER_WRITE, Stage::HOST, Access::HOST_READ);
    commands.full_barrier();
}

/// A buffer for [`copy_out`].
pub fn copy_buffer(gpu: &Gpu, canvas: &Canvas) -> Buffer {
    gpu.buffer(&vec![0u32; (canvas.color.width * canvas.color.height) as usize])
}

pub fn timeline(gpu: &Gpu) -> vk::Semaphore {
    let mut kind =
        vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
    let info = vk::SemaphoreCreateInfo::default().push_next(&mut kind);
    gpu.own(unsafe { gpu.create_semaphore(&info, None) }.unwrap())
}

pub fn signal(gpu: &Gpu, semaphore: vk::Semaphore, value: u64) {
    let info = vk::SemaphoreSignalInfo::default().semaphore(semaphore).value(value);
    unsafe { gpu.signal_semaphore(&info) }.unwrap();
}

pub fn wait(gpu: &Gpu, semaphore: vk::Semaphore, value: u64) {
    let (semaphores, values) = ([semaphore], [value]);
    let info = vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values);
    unsafe { gpu.wait_semaphores(&info, u64::MAX) }.unwrap();
}

/// One submission. Each semaphore comes with its value, which a binary one ignores.
#[derive(Clone, Copy, Default)]
pub struct Submit<'a> {
    pub waits: &'a [(vk::Semaphore, u64)],
    /// The stage that waits, if not all of them.
    pub stage: Option<vk::PipelineStageFlags>,
    pub buffers: &'a [vk::CommandBuffer],
    pub signals: &'a [(vk::Semaphore, u64)],
    pub fence: vk::Fence,
    /// Uses `vkQueueSubmit2`.
    pub second: bool,
}

impl<'a> Submit<'a> {
    pub fn of(buffers: &'a [vk::CommandBuffer]) -> Self {
        Self { buffers, ..Default::default() }
    }

    pub fn to(self, gpu: &Gpu, queue: vk::Queue) {
        let stage = self.stage.unwrap_or(vk::PipelineStageFlags::ALL_COMMANDS);
        if self.second {
            let describe = |list: &[(vk::Semaphore, u64)], stage: vk::PipelineStageFlags| {
                let stage = vk::PipelineStageFlags2::from_raw(stage.as_raw().into());
                let info = vk::SemaphoreSubmitInfo::default().stage_mask(stage);
                Vec::from_iter(list.iter().map(|&(one, value)| info.semaphore(one).value(value)))
            };
            let waits = describe(self.waits, stage);
            let signals = describe(self.signals, vk::PipelineStageFlags::ALL_COMMANDS);
            let buffer = |&handle| vk::CommandBufferSubmitInfo::default().command_buffer(handle);
            let buffers: Vec<_> = self.buffers.iter().map(buffer).collect();
            let info = vk::SubmitInfo2::default()
                .wait_semaphore_infos(&waits)
                .command_buffer_infos(&buffers)
                .signal_semaphore_infos(&signals);
            return unsafe { gpu.queue_submit2(queue, &[info], self.fence) }.unwrap();
        }
        let (waits, wait_values): (Vec<_>, Vec<_>) = self.waits.iter().copied().unzip();
        let (signals, signal_values): (Vec<_>, Vec<_>) = self.signals.iter().copied().unzip();
        let stages = vec![stage; waits.len()];
        let mut values = vk::TimelineSemaphoreSubmitInfo::default()
            .wait_semaphore_values(&wait_values)
            .signal_semaphore_values(&signal_values);
        let info = vk::SubmitInfo::default()
            .wait_semaphores(&waits)
            .wait_dst_stage_mask(&stages)
            .command_buffers(self.buffers)
            .signal_semaphores(&signals)
            .push_next(&mut values);
        unsafe { gpu.queue_submit(queue, &[info], self.fence) }.unwrap();
    }
}
