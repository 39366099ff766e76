//! Synchronisation that names the task and mesh stages, in both generations of the API.

use std::thread;

use meshemu_tests::*;
use vk::{AccessFlags as Access, PipelineStageFlags as Stage};

use crate::scene::*;

cases! {
    On::ALL =>
        barriers,
        barriers_of_the_second_generation,
        events,
        events_of_the_second_generation,
        semaphores,
        a_mesh_shader_samples_the_last_pass,
        waits_before_the_signal,
        fences_signal_after_the_last_round,
        idle_waits,
        the_host_sees_an_event_after_the_last_round,
        batches_of_one_submit_keep_their_order;
    On::MODERN => sparse_binds_keep_their_turn;
}

const SHADERS: Stage =
    Stage::from_raw(Stage::TASK_SHADER_EXT.as_raw() | Stage::MESH_SHADER_EXT.as_raw());

/// A draw whose salt and grid are written on the device.
struct Fed<'a> {
    scene: Scene<'a>,
    salt: Buffer,
    grid: Buffer,
    set: Set,
}

impl<'a> Fed<'a> {
    fn new(gpu: &'a Gpu, canvas: &'a Canvas) -> Self {
        let (salt, grid) = (gpu.device_buffer(&[0u32]), gpu.device_buffer(&[0u32, 1, 1]));
        let stages = STAGES | vk::ShaderStageFlags::COMPUTE;
        let set = gpu.set_for(stages, &[Bind::Storage(&salt), Bind::Storage(&grid)]);
        unsafe { gpu.device_wait_idle() }.unwrap();
        Self { scene: Scene::new(gpu, canvas).with_set("SALTED", set.layout), salt, grid, set }
    }

    fn fill(&self, commands: Commands, salt: u32, tasks: u32) {
        for (buffer, value) in [(self.salt, salt), (self.grid, tasks)] {
            unsafe { commands.gpu.cmd_fill_buffer(commands.handle, buffer.handle, 0, 4, value) };
        }
    }

    fn draw(&self, commands: Commands, load: vk::AttachmentLoadOp) {
        order_attachments(commands);
        commands.begin_with(self.scene.canvas, load, Default::default());
        self.scene.bind_set(commands, self.set.handle, &[]);
        self.scene.draw_from(commands, Way::IndirectTask, 0, &self.grid);
        commands.end(self.scene.canvas);
    }
}

/// A transfer, a dispatch and a mesh shader in turn write what a draw reads, each once the last
/// draw has read it. At the end a transfer reads what the mesh shader wrote.
fn chain(gpu: &Gpu, order: Order) {
    let (canvas, aside) = (gpu.canvas(SIDE, SIDE), gpu.canvas(1, 1));
    let fed = Fed::new(gpu, &canvas);
    let feed = |salt, tasks| {
        format!(
            "layout(set = 0, binding = 0) writeonly buffer Salt {{ uint salt; }};
            layout(set = 0, binding = 1) writeonly buffer Grid {{ uint tasks; }};
            void main() {{ salt = {salt}; tasks = {tasks}; }}"
        )
    };
    let compute = gpu.compute(feed(2, 3), &[fed.set], 0);
    let mesh = format!("layout(points, max_vertices = 1, max_primitives = 1) out;{}", feed(3, 26));
    let mesh = gpu.pipeline(&aside).mesh(mesh).fragment("void main() {}").set(fed.set);
    let mesh = mesh.with(|pipeline| pipeline.blend[0] = Default::default()).build();
    let result = gpu.buffer(&[0u32]);
    let reads =
        (Stage::DRAW_INDIRECT | SHADERS, Access::INDIRECT_COMMAND_READ | Access::SHADER_READ);
    let have_read = (reads.0, Access::empty());
    gpu.run(|commands| {
        fed.fill(commands, 1, 25);
        order(commands, (Stage::TRANSFER, Access::TRANSFER_WRITE), reads);
        fed.draw(commands, vk::AttachmentLoadOp::CLEAR);

        order(commands, have_read, (Stage::COMPUTE_SHADER, Access::SHADER_WRITE));
        commands.bind(&compute);
        commands.dispatch(1, 1, 1);
        order(commands, (Stage::COMPUTE_SHADER, Access::SHADER_WRITE), reads);
        fed.draw(commands, vk::AttachmentLoadOp::LOAD);

        let mesh_writes = (Stage::MESH_SHADER_EXT, Access::SHADER_WRITE);
        order(commands, have_read, mesh_writes);
        commands.pass(&aside, || {
            commands.bind(&mesh);
            commands.draw_mesh(1, 1, 1);
        });
        order(commands, mesh_writes, (reads.0 | Stage::TRANSFER, reads.1 | Access::TRANSFER_READ));
        let region = [vk::BufferCopy::default().size(4)];
        unsafe { gpu.cmd_copy_buffer(commands.handle, fed.salt.handle, result.handle, &region) };
        fed.draw(commands, vk::AttachmentLoadOp::LOAD);
    });
    fed.scene
        .expect(&[(1, 25), (2, 3), (3, 26)].map(|(s, tasks)| Way::Direct.draw(s, tasks * FAN)));
    assert_eq!(result.read::<u32>(), [3]);
}

fn barriers() {
    overflowing(Gpu::builder(), |gpu| {
        chain(gpu, &|commands, from, to| commands.barrier(from.0, from.1, to.0, to.1));
    });
}

fn barriers_of_the_second_generation() {
    use vk::PipelineStageFlags2 as Stage;
    // The second time, the stages are named only as a part of another.
    let widen = |mask: Stage, wide| match mask.intersects(stage2(SHADERS)) {
        true => mask & !stage2(SHADERS) | wide,
        false => mask,
    };
    overflowing(Gpu::builder(), |gpu| {
        for wide in [None, Some(Stage::PRE_RASTERIZATION_SHADERS)] {
            chain(gpu, &|commands, from, to| {
                let mut barriers = barrier2(from, to);
                if let (Some(wide), [barrier]) = (wide, &mut barriers) {
                    barrier.src_stage_mask = widen(barrier.src_stage_mask, wide);
                    barrier.dst_stage_mask = widen(barrier.dst_stage_mask, wide);
                }
                let info = vk::DependencyInfo::default().memory_barriers(&barriers);
                unsafe { gpu.cmd_pipeline_barrier2(commands.handle, &info) };
            });
        }
    });
}

fn events() {
    overflowing(Gpu::builder(), |gpu| {
        chain(gpu, &|commands, from, to| unsafe {
            let (handle, event) = (commands.handle, event(gpu));
            let barrier =
                vk::MemoryBarrier::default().src_access_mask(from.1).dst_access_mask(to.1);
            gpu.cmd_set_event(handle, event, from.0);
            gpu.cmd_wait_events(handle, &[event], from.0, to.0, &[barrier], &[], &[]);
            gpu.cmd_reset_event(handle, event, to.0);
        });
    });
}

fn events_of_the_second_generation() {
    overflowing(Gpu::builder(), |gpu| {
        chain(gpu, &|commands, from, to| unsafe {
            let (barriers, event) = (barrier2(from, to), event(gpu));
            let info = vk::DependencyInfo::default().memory_barriers(&barriers);
            gpu.cmd_set_event2(commands.handle, event, &info);
            gpu.cmd_wait_events2(commands.handle, &[event], &[info]);
            gpu.cmd_reset_event2(commands.handle, event, stage2(to.0));
        });
    });
}

/// Binary and timeline semaphores, through both submit commands, alone order a write, the draw
/// that reads it, and the next write.
fn semaphores() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let fed = Fed::new(gpu, &canvas);
        let [binary, counted] =
            [[gpu.semaphore(), gpu.semaphore()], [timeline(gpu), timeline(gpu)]];
        let mut drawn = Vec::new();
        for step in 1..=4 {
            let [written, read] = if step > 2 { counted } else { binary }.map(|one| [(one, step)]);
            let submit = Submit { second: step % 2 == 0, ..Default::default() };
            let load = if step == 1 { vk::AttachmentLoadOp::CLEAR } else { Default::default() };
            let buffers = &[gpu.record(|commands| fed.fill(commands, step as u32, 25))];
            Submit { waits: &drawn, buffers, signals: &written, ..submit }.to(gpu, gpu.queue());
            let buffers = &[gpu.record(|commands| fed.draw(commands, load))];
            let stage = Some(Stage::DRAW_INDIRECT | SHADERS);
            Submit { waits: &written, stage, buffers, signals: &read, ..submit }
                .to(gpu, gpu.queue());
            drawn = read.to_vec();
        }
        fed.scene.expect(&[1, 2, 3, 4].map(|seed| Way::Direct.draw(seed, 25 * FAN)));
    });
}

fn a_mesh_shader_samples_the_last_pass() {
    overflowing(Gpu::builder(), |gpu| {
        let [first, second] = [(); 2].map(|()| gpu.canvas(SIDE, SIDE));
        let scene = Scene::new(gpu, &first);
        let mesh = "
            layout(local_size_x = 3) in;
            layout(triangles, max_vertices = 3, max_primitives = 1) out;
            layout(set = 0, binding = 0) uniform sampler2D picture;
            layout(location = 0) out vec4 color[];
            void main() {
                uint k = gl_LocalInvocationIndex;
                SetMeshOutputsEXT(3, 1);
                gl_MeshVerticesEXT[k].gl_Position = CELL(gl_WorkGroupID.x + gl_WorkGroupID.y * CANVAS.x, k);
                color[k] = texelFetch(picture, ivec2(gl_WorkGroupID), 0);
                gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
            }";
        let set = gpu.set(&[Bind::Sampled(&first.color)]);
        let copy = gpu.pipeline(&second).mesh(mesh).fragment(COLOR_FRAGMENT).set(set).build();
        gpu.run(|commands| {
            scene.pass(commands, &mixed(1));
            let (output, written) =
                (Stage::COLOR_ATTACHMENT_OUTPUT, Access::COLOR_ATTACHMENT_WRITE);
            commands.barrier(output, written, Stage::MESH_SHADER_EXT, Access::SHADER_READ);
            commands.pass(&second, || {
                commands.bind(&copy);
                commands.draw_mesh(SIDE, SIDE, 1);
            });
            commands.barrier(Stage::MESH_SHADER_EXT, Access::empty(), output, Access::empty());
            commands.barrier(output, written, output, written);
            scene.pass(commands, &mixed(2));
        });
        Picture::of(&first, &mixed(1)).expect(gpu, &second.color);
    });
}

/// Gives `test` frames that overflow and copy their picture out, and a check of each.
fn with_frames(test: impl FnOnce(&Gpu, [vk::CommandBuffer; 4], &dyn Fn(usize))) {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let copies = [(); 4].map(|()| copy_buffer(gpu, &canvas));
        let frames = std::array::from_fn(|frame| {
            gpu.record(|commands| {
                scene.pass(commands, &mixed(frame as u32));
                copy_out(commands, &canvas, &copies[frame]);
            })
        });
        test(gpu, frames, &|frame| {
            Picture::of(&canvas, &mixed(frame as u32)).expect_copy(&canvas, &copies[frame]);
        });
    });
}

/// The signal comes from the submitting thread, so a submit that waited would never return.
fn waits_before_the_signal() {
    with_frames(|gpu, frames, check| {
        let (gate, done) = (timeline(gpu), timeline(gpu));
        for (value, frame) in (1..).zip(frames) {
            let (waits, signals) = (&[(gate, value)], &[(done, value)]);
            Submit { waits, signals, second: value > 2, ..Submit::of(&[frame]) }
                .to(gpu, gpu.queue());
        }
        for value in 1..=4 {
            assert_eq!(unsafe { gpu.get_semaphore_counter_value(done) }, Ok(value - 1));
            signal(gpu, gate, value);
            wait(gpu, done, value);
            check(value as usize - 1);
        }
    });
}

fn fences_signal_after_the_last_round() {
    with_frames(|gpu, frames, check| unsafe {
        let (gate, [early, late, empty, never]) = (timeline(gpu), [(); 4].map(|()| gpu.fence()));
        Submit { fence: early, ..Submit::of(&frames[..1]) }.to(gpu, gpu.queue());
        Submit { waits: &[(gate, 1)], fence: late, ..Submit::of(&frames[1..2]) }
            .to(gpu, gpu.queue());
        Submit::of(&frames[2..3]).to(gpu, gpu.queue());
        gpu.queue_submit(gpu.queue(), &[], empty).unwrap();

        gpu.wait_for_fences(&[late, never, early], false, u64::MAX).unwrap();
        check(0);
        assert_eq!(gpu.get_fence_status(late), Ok(false));
        for timeout in [0, 20_000_000] {
            assert_eq!(
                gpu.wait_for_fences(&[early, late], true, timeout),
                Err(vk::Result::TIMEOUT)
            );
            assert_eq!(
                gpu.wait_for_fences(&[empty, late], false, timeout),
                Err(vk::Result::TIMEOUT)
            );
        }
        signal(gpu, gate, 1);
        gpu.wait_for_fences(&[empty], true, u64::MAX).unwrap();
        (1..3).for_each(check);

        gpu.wait_for_fences(&[late], true, u64::MAX).unwrap();
        gpu.reset_fences(&[early, late]).unwrap();
        Submit { fence: early, second: true, ..Submit::of(&frames[3..]) }.to(gpu, gpu.queue());
        gpu.wait_for_fences(&[early], true, u64::MAX - 1).unwrap();
        check(3);
    });
}

fn idle_waits() {
    with_frames(|gpu, frames, check| unsafe {
        Submit::of(&frames[..2]).to(gpu, gpu.queue());
        gpu.queue_wait_idle(gpu.queue()).unwrap();
        (0..2).for_each(check);

        let gate = timeline(gpu);
        Submit { waits: &[(gate, 1)], ..Submit::of(&frames[2..]) }.to(gpu, gpu.queue());
        thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(std::time::Duration::from_millis(50));
                signal(gpu, gate, 1);
            });
            gpu.device_wait_idle().unwrap();
        });
        (2..4).for_each(check);
    });
}

fn the_host_sees_an_event_after_the_last_round() {
    with_frames(|gpu, frames, check| unsafe {
        let event = event(gpu);
        let set = gpu.record(|c| gpu.cmd_set_event(c.handle, event, Stage::ALL_COMMANDS));
        Submit::of(&[frames[0], set]).to(gpu, gpu.queue());
        while !gpu.get_event_status(event).unwrap() {
            thread::yield_now();
        }
        check(0);
    });
}

fn batches_of_one_submit_keep_their_order() {
    with_frames(|gpu, frames, check| unsafe {
        let (links, fence) = ([(); 2].map(|()| [gpu.semaphore()]), gpu.fence());
        let (batch, stages) = (vk::SubmitInfo::default(), [Stage::ALL_COMMANDS]);
        let after = |link| batch.wait_semaphores(link).wait_dst_stage_mask(&stages);
        let batches = [
            batch.command_buffers(&frames[..1]).signal_semaphores(&links[0]),
            batch,
            after(&links[0]).signal_semaphores(&links[1]),
            after(&links[1]).command_buffers(&frames[1..]),
            batch,
        ];
        gpu.queue_submit(gpu.queue(), &batches, fence).unwrap();
        gpu.wait_for_fences(&[fence], true, u64::MAX).unwrap();
        (0..4).for_each(check);
    });
}

fn sparse_binds_keep_their_turn() {
    with_frames(|gpu, frames, check| unsafe {
        let (drawn, bound, fence) = (gpu.semaphore(), gpu.semaphore(), gpu.fence());
        Submit { signals: &[(drawn, 0)], ..Submit::of(&frames[..2]) }.to(gpu, gpu.queue());
        let (waits, signals) = ([drawn], [bound]);
        let info =
            vk::BindSparseInfo::default().wait_semaphores(&waits).signal_semaphores(&signals);
        gpu.queue_bind_sparse(gpu.queue(), &[info], fence).unwrap();
        Submit { waits: &[(bound, 0)], ..Submit::of(&frames[2..]) }.to(gpu, gpu.queue());
        gpu.wait_for_fences(&[fence], true, u64::MAX).unwrap();
        (0..2).for_each(check);
        gpu.queue_wait_idle(gpu.queue()).unwrap();
        (2..4).for_each(check);
    });
}
