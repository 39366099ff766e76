//! Recording and submitting.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ash::vk::{self, AccessFlags as Access, Handle, PipelineStageFlags as Stage};
use bytemuck::Pod;

use crate::{Buffer, Canvas, Gpu, On, Pipeline, Pixels, Set, target};

/// A graphics pipeline has been bound, so the next submission is a frame: see [`On::FAKE_GPU`].
static HAS_BOUND: AtomicBool = AtomicBool::new(false);

/// A command buffer that is being recorded.
#[derive(Clone, Copy)]
pub struct Commands<'a> {
    pub gpu: &'a Gpu,
    pub handle: vk::CommandBuffer,
}

impl Gpu {
    /// A pool of the first queue's family, whose buffers can be reset.
    pub fn command_pool(&self) -> vk::CommandPool {
        if self.compiles_only() {
            let built =
                self.owned.lock().unwrap().iter().any(|(kind, _)| *kind == vk::Pipeline::TYPE);
            assert!(
                built,
                "a test on a driver that only compiles must build a pipeline before it records"
            );
            std::process::exit(0);
        }
        let info = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER)
            .queue_family_index(self.queues[0].family);
        self.own(unsafe { self.create_command_pool(&info, None) }.unwrap())
    }

    pub fn command_buffer(
        &self,
        pool: vk::CommandPool,
        level: vk::CommandBufferLevel,
    ) -> vk::CommandBuffer {
        let info = vk::CommandBufferAllocateInfo::default()
            .command_pool(pool)
            .level(level)
            .command_buffer_count(1);
        unsafe { self.allocate_command_buffers(&info) }.unwrap()[0]
    }

    /// Begins, records and ends an existing command buffer.
    pub fn record_into(
        &self,
        handle: vk::CommandBuffer,
        begin: &vk::CommandBufferBeginInfo,
        record: impl FnOnce(Commands),
    ) {
        unsafe { self.begin_command_buffer(handle, begin) }.unwrap();
        record(Commands { gpu: self, handle });
        unsafe { self.end_command_buffer(handle) }.unwrap();
    }

    /// A primary command buffer, from a pool of its own, that can be submitted many times.
    pub fn record(&self, record: impl FnOnce(Commands)) -> vk::CommandBuffer {
        let handle = self.command_buffer(self.command_pool(), vk::CommandBufferLevel::PRIMARY);
        self.record_into(handle, &Default::default(), record);
        handle
    }

    /// Submits to the first queue, and waits.
    pub fn submit(&self, buffers: &[vk::CommandBuffer]) {
        let fence = self.fence();
        unsafe {
            self.queue_submit(
                self.queue(),
                &[vk::SubmitInfo::default().command_buffers(buffers)],
                fence,
            )
        }
        .unwrap();
        unsafe { self.wait_for_fences(&[fence], true, u64::MAX) }.unwrap();
        self.destroy(fence);
        if target() == On::FAKE_GPU && HAS_BOUND.load(Relaxed) {
            std::process::exit(0);
        }
    }

    /// Records, submits and waits. The host can then read what was written.
    pub fn run(&self, record: impl FnOnce(Commands)) {
        let pool = self.command_pool();
        let handle = self.command_buffer(pool, vk::CommandBufferLevel::PRIMARY);
        let begin = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        self.record_into(handle, &begin, |commands| {
            record(commands);
            commands.barrier(
                Stage::ALL_COMMANDS,
                Access::MEMORY_WRITE,
                Stage::HOST,
                Access::HOST_READ,
            );
        });
        self.submit(&[handle]);
        self.destroy(pool);
    }

    /// Runs one pass that clears the canvas and draws, and returns its colours.
    pub fn render<T: Pod>(&self, canvas: &Canvas, draw: impl FnOnce(Commands)) -> Pixels<T> {
        self.run(|commands| commands.pass(canvas, || draw(commands)));
        self.read(&canvas.color)
    }

    /// [`render`](Self::render) with one direct draw.
    pub fn render_mesh<T: Pod>(
        &self,
        canvas: &Canvas,
        pipeline: &Pipeline,
        [x, y, z]: [u32; 3],
    ) -> Pixels<T> {
        self.render(canvas, |commands| {
            commands.bind(pipeline);
            commands.draw_mesh(x, y, z);
        })
    }
}

impl Commands<'_> {
    /// Binds a pipeline, and the sets that it was built with.
    pub fn bind(&self, pipeline: &Pipeline) {
        self.bind_pipeline(pipeline);
        if !pipeline.sets.is_empty() {
            self.bind_sets(pipeline, 0, &pipeline.sets, &[]);
        }
    }

    pub fn bind_pipeline(&self, pipeline: &Pipeline) {
        HAS_BOUND.fetch_or(pipeline.bind_point == vk::PipelineBindPoint::GRAPHICS, Relaxed);
        unsafe { self.gpu.cmd_bind_pipeline(self.handle, pipeline.bind_point, pipeline.handle) }
    }

    pub fn bind_sets(
        &self,
        pipeline: &Pipeline,
        first: u32,
        sets: &[Set],
        dynamic_offsets: &[u32],
    ) {
        let sets: Vec<_> = sets.iter().map(|set| set.handle).collect();
        let Pipeline { bind_point, layout, .. } = *pipeline;
        unsafe {
            self.gpu.cmd_bind_descriptor_sets(
                self.handle,
                bind_point,
                layout,
                first,
                &sets,
                dynamic_offsets,
            )
        }
    }

    /// Pushes constants from the byte `offset`.
    pub fn push<T: Pod>(&self, pipeline: &Pipeline, offset: u32, data: &[T]) {
        let bytes = bytemuck::cast_slice(data);
        unsafe {
            self.gpu.cmd_push_constants(
                self.handle,
                pipeline.layout,
                pipeline.push_stages,
                offset,
                bytes,
            )
        }
    }

    pub fn draw_mesh(&self, x: u32, y: u32, z: u32) {
        unsafe { self.gpu.mesh.cmd_draw_mesh_tasks(self.handle, x, y, z) }
    }

    pub fn draw_mesh_indirect(&self, arguments: &Buffer, offset: u64, draws: u32, stride: u32) {
        unsafe {
            self.gpu.mesh.cmd_draw_mesh_tasks_indirect(
                self.handle,
                arguments.handle,
                offset,
                draws,
                stride,
            )
        }
    }

    /// Each buffer comes with its offset. Needs the `drawIndirectCount` feature.
    pub fn draw_mesh_indirect_count(
        &self,
        arguments: (&Buffer, u64),
        count: (&Buffer, u64),
        most: u32,
        stride: u32,
    ) {
        let ((arguments, offset), (count, count_offset)) = (arguments, count);
        let (mesh, handle) = (&self.gpu.mesh, self.handle);
        unsafe {
            mesh.cmd_draw_mesh_tasks_indirect_count(
                handle,
                arguments.handle,
                offset,
                count.handle,
                count_offset,
                most,
                stride,
            )
        }
    }

    pub fn draw(&self, vertices: u32) {
        unsafe { self.gpu.cmd_draw(self.handle, vertices, 1, 0, 0) }
    }

    pub fn dispatch(&self, x: u32, y: u32, z: u32) {
        unsafe { self.gpu.cmd_dispatch(self.handle, x, y, z) }
    }

    /// A global memory barrier.
    pub fn barrier(&self, from: Stage, written: Access, to: Stage, used: Access) {
        let barrier = vk::MemoryBarrier::default().src_access_mask(written).dst_access_mask(used);
        unsafe {
            self.gpu.cmd_pipeline_barrier(
                self.handle,
                from,
                to,
                Default::default(),
                &[barrier],
                &[],
                &[],
            )
        }
    }

    /// Everything before comes before everything after.
    pub fn full_barrier(&self) {
        let any = Access::MEMORY_READ | Access::MEMORY_WRITE;
        self.barrier(Stage::ALL_COMMANDS, Access::MEMORY_WRITE, Stage::ALL_COMMANDS, any);
    }
}
