//! Every life that a command buffer may have, with overflows in it.

use std::thread;

use meshemu_tests::*;
use vk::{AttachmentLoadOp as Load, CommandBufferUsageFlags as Use, RenderingFlags};

use crate::scene::*;

cases! {
    On::ALL =>
        secondaries_continue_a_pass,
        secondaries_hold_whole_passes,
        simultaneous_use,
        suspends_within_a_buffer,
        suspends_across_buffers,
        suspends_across_secondaries,
        records_on_many_threads,
        resets_of_every_kind,
        objects_die_early,
        objects_die_as_the_fence_signals;
    On::MODERN => nested_secondaries;
}

fn primary(gpu: &Gpu, flags: Use, record: impl FnOnce(Commands)) -> vk::CommandBuffer {
    let handle = gpu.command_buffer(gpu.command_pool(), vk::CommandBufferLevel::PRIMARY);
    gpu.record_into(handle, &vk::CommandBufferBeginInfo::default().flags(flags), record);
    handle
}

fn continuing(scene: &Scene, draws: &[Draw]) -> vk::CommandBuffer {
    secondary(scene.gpu, Some(scene.canvas), Default::default(), |c| scene.record(c, draws))
}

fn secondaries_continue_a_pass() {
    overflowing(Gpu::builder(), |gpu| {
        for render_pass in [false, true] {
            let options = CanvasOptions { render_pass, ..Default::default() };
            let canvas = gpu.canvas_with(SIDE, SIDE, options);
            let scene = Scene::new(gpu, &canvas);
            let parts = [mixed(1), vec![Way::Classic.draw(99, 300)], vec![], mixed(2)];
            let buffers = parts.each_ref().map(|draws| continuing(&scene, draws));
            let order = [1, 0, 1, 2, 3, 0];
            gpu.run(|commands| pass_of(commands, &canvas, &order.map(|index| buffers[index])));
            scene.expect(&order.map(|index| &parts[index][..]).concat());
        }
    });
}

fn secondaries_hold_whole_passes() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let more = secondary(gpu, None, Default::default(), |commands| {
            commands.full_barrier();
            commands.begin_with(&canvas, Load::LOAD, RenderingFlags::empty());
            scene.record(commands, &mixed(2));
            commands.end(&canvas);
        });
        gpu.run(|commands| {
            scene.pass(commands, &mixed(1));
            unsafe { gpu.cmd_execute_commands(commands.handle, &[more, more]) };
        });
        scene.expect(&[mixed(1), mixed(2), mixed(2)].concat());
    });
}

fn nested_secondaries() {
    let features = vk::PhysicalDeviceNestedCommandBufferFeaturesEXT::default()
        .nested_command_buffer(true)
        .nested_command_buffer_rendering(true)
        .nested_command_buffer_simultaneous_use(true);
    let builder = Gpu::builder().extension(ash::ext::nested_command_buffer::NAME).feature(features);
    overflowing(builder, |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let inner = continuing(&scene, &mixed(2));
        let classic = [Way::Classic.draw(99, 300)];
        let outer = secondary(gpu, Some(&canvas), Default::default(), |commands| {
            unsafe { gpu.cmd_execute_commands(commands.handle, &[inner]) };
            scene.record(commands, &classic);
        });
        gpu.run(|commands| {
            let both = RenderingFlags::CONTENTS_INLINE_EXT
                | RenderingFlags::CONTENTS_SECONDARY_COMMAND_BUFFERS;
            commands.begin_with(&canvas, Load::CLEAR, both);
            scene.record(commands, &mixed(1));
            unsafe { gpu.cmd_execute_commands(commands.handle, &[outer]) };
            scene.record(commands, &mixed(3));
            commands.end(&canvas);
        });
        scene.expect(&[mixed(1), mixed(2), classic.into(), mixed(3)].concat());
    });
}

/// A gate holds every submission back until the buffer is pending five times.
fn simultaneous_use() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        scene.check(&[]);
        let buffer = primary(gpu, Use::SIMULTANEOUS_USE, |commands| {
            commands.full_barrier();
            commands.begin_with(&canvas, Load::LOAD, RenderingFlags::empty());
            scene.record(commands, &mixed(1));
            commands.end(&canvas);
        });
        let gate = timeline(gpu);
        Submit { waits: &[(gate, 1)], ..Submit::of(&[buffer; 3]) }.to(gpu, gpu.queue());
        (0..2).for_each(|_| Submit::of(&[buffer]).to(gpu, gpu.queue()));
        signal(gpu, gate, 1);
        scene.expect(&mixed(1).repeat(5));
    });
}

/// The pieces of one pass. The first has only classic draws, and one has none.
fn pieces() -> [(RenderingFlags, Vec<Draw>); 5] {
    let middle = RenderingFlags::RESUMING | RenderingFlags::SUSPENDING;
    [
        (RenderingFlags::SUSPENDING, vec![Way::Classic.draw(99, 300)]),
        (middle, mixed(1)),
        (middle, vec![]),
        (middle, mixed(2)),
        (RenderingFlags::RESUMING, vec![Way::Classic.draw(98, 300)]),
    ]
}

fn piece(scene: &Scene, commands: Commands, (flags, draws): &(RenderingFlags, Vec<Draw>)) {
    if !flags.contains(RenderingFlags::RESUMING) {
        commands.full_barrier();
    }
    commands.begin_with(scene.canvas, Load::CLEAR, *flags);
    scene.record(commands, draws);
    commands.end(scene.canvas);
}

fn suspended(test: impl FnOnce(&Scene)) {
    overflowing(Gpu::builder(), |gpu| {
        let options = CanvasOptions { depth: true, ..Default::default() };
        let canvas = gpu.canvas_with(SIDE, SIDE, options);
        let scene = Scene::new(gpu, &canvas);
        test(&scene);
        scene.expect(&pieces().map(|(_, draws)| draws).concat());
    });
}

fn suspends_within_a_buffer() {
    suspended(|scene| scene.gpu.run(|c| pieces().iter().for_each(|one| piece(scene, c, one))));
}

/// The same buffers make two different chains.
fn suspends_across_buffers() {
    suspended(|scene| {
        let gpu = scene.gpu;
        let buffers = pieces().map(|one| gpu.record(|commands| piece(scene, commands, &one)));
        let short = [0, 3, 4];
        gpu.submit(&short.map(|index| buffers[index]));
        scene.expect(&short.map(|index| pieces()[index].1.clone()).concat());
        gpu.submit(&buffers);
    });
}

fn suspends_across_secondaries() {
    suspended(|scene| {
        let gpu = scene.gpu;
        let buffers =
            pieces().map(|one| secondary(gpu, None, Default::default(), |c| piece(scene, c, &one)));
        gpu.run(|commands| unsafe { gpu.cmd_execute_commands(commands.handle, &buffers) });
    });
}

/// Each thread also builds a pipeline of its own, and submits while the others record.
fn records_on_many_threads() {
    overflowing(Gpu::builder(), |gpu| {
        let canvases: Vec<_> = (0..4).map(|_| gpu.canvas(SIDE, SIDE)).collect();
        let shared = Scene::new(gpu, &canvases[0]);
        let queue = std::sync::Mutex::new(gpu.queue());
        let work = |seed: u32, canvas: &Canvas| {
            let own = Scene::new(gpu, canvas);
            let (copy, fence) = (copy_buffer(gpu, canvas), gpu.fence());
            let buffer = gpu.command_buffer(gpu.command_pool(), vk::CommandBufferLevel::PRIMARY);
            for frame in seed * 10..seed * 10 + 6 {
                let last = [Way::Direct.draw(frame + 1000, 50)];
                gpu.record_into(buffer, &Default::default(), |commands| {
                    commands.pass(canvas, || {
                        shared.record(commands, &mixed(frame));
                        own.record(commands, &last);
                    });
                    copy_out(commands, canvas, &copy);
                });
                Submit { fence, ..Submit::of(&[buffer]) }.to(gpu, *queue.lock().unwrap());
                unsafe { gpu.wait_for_fences(&[fence], true, u64::MAX) }.unwrap();
                unsafe { gpu.reset_fences(&[fence]) }.unwrap();
                Picture::of(canvas, &[&mixed(frame)[..], &last].concat())
                    .expect_copy(canvas, &copy);
            }
        };
        thread::scope(|scope| {
            for (seed, canvas) in (0..).zip(&canvases) {
                scope.spawn(move || work(seed, canvas));
            }
        });
    });
}

/// Nothing of an earlier recording may show in a later one.
fn resets_of_every_kind() {
    overflowing(Gpu::builder(), |gpu| unsafe {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let pool = gpu.command_pool();
        let allocate = || gpu.command_buffer(pool, vk::CommandBufferLevel::PRIMARY);
        let mut buffer = allocate();
        for step in 0..14 {
            let draws = if step % 3 == 2 { vec![Way::Classic.draw(step, 50)] } else { mixed(step) };
            gpu.record_into(buffer, &Default::default(), |commands| {
                commands.full_barrier();
                scene.pass(commands, &draws);
            });
            gpu.submit(&[buffer]);
            scene.expect(&draws);
            match step % 7 {
                0 => {}
                1 => gpu.reset_command_buffer(buffer, Default::default()).unwrap(),
                2 => gpu.reset_command_pool(pool, Default::default()).unwrap(),
                3 => {
                    let release = vk::CommandPoolResetFlags::RELEASE_RESOURCES;
                    gpu.reset_command_pool(pool, release).unwrap();
                    gpu.trim_command_pool(pool, Default::default());
                }
                4 => {
                    gpu.free_command_buffers(pool, &[vk::CommandBuffer::null(), buffer]);
                    buffer = allocate();
                }
                // Abandoned in the middle of a pass, or never submitted.
                abandon => {
                    gpu.begin_command_buffer(buffer, &Default::default()).unwrap();
                    let commands = Commands { gpu, handle: buffer };
                    commands.begin(&canvas);
                    scene.record(commands, &mixed(99));
                    if abandon == 6 {
                        commands.end(&canvas);
                        gpu.end_command_buffer(buffer).unwrap();
                    }
                    gpu.reset_command_pool(pool, Default::default()).unwrap();
                }
            }
        }
    });
}

/// Set layouts, pipeline layouts, caches and the render pass that a pipeline was made for may all
/// go before the submission, at which the layer may record again.
fn objects_die_early() {
    overflowing(Gpu::builder(), |gpu| {
        let options = CanvasOptions { render_pass: true, ..Default::default() };
        let [model, canvas] = [(); 2].map(|()| gpu.canvas_with(SIDE, SIDE, options));
        let set = gpu.set(&[Bind::Storage(&gpu.buffer(&[100u32]))]);
        let mut scene = Scene::new(gpu, &model).with_set("SALTED", set.layout);
        gpu.destroy(set.layout);
        let cache = unsafe { gpu.create_pipeline_cache(&Default::default(), None) }.unwrap();
        scene.builder.cache = gpu.own(cache);
        let draws = [Way::Indirect.draw(1, MANY), Way::IndirectTask.draw(2, MANY)];
        draws.iter().for_each(|draw| _ = scene.pipeline(draw.way));
        gpu.destroy(cache);
        gpu.destroy(model.framebuffer);
        gpu.destroy(model.render_pass);
        let buffer = gpu.record(|commands| {
            commands.full_barrier();
            scene.bind_set(commands, set.handle, &[]);
            commands.pass(&canvas, || scene.record(commands, &draws));
        });
        gpu.destroy(scene.layout);
        for _ in 0..2 {
            gpu.submit(&[buffer]);
            let salted = draws.map(|draw| Draw { seed: draw.seed + 100, ..draw });
            Picture::of(&canvas, &salted).expect(gpu, &canvas.color);
        }
    });
}

/// The layer must be done with everything by the time that the application may think so.
fn objects_die_as_the_fence_signals() {
    overflowing(Gpu::builder(), |gpu| {
        for seed in 0..4 {
            let options = CanvasOptions { render_pass: true, ..Default::default() };
            let canvas = gpu.canvas_with(SIDE, SIDE, options);
            let scene = Scene::new(gpu, &canvas);
            let (copy, arguments) = (copy_buffer(gpu, &canvas), gpu.buffer(&[MANY, 1, 1]));
            let (pool, fence, done) = (gpu.command_pool(), gpu.fence(), timeline(gpu));
            let buffer = gpu.command_buffer(pool, vk::CommandBufferLevel::PRIMARY);
            gpu.record_into(buffer, &Default::default(), |commands| {
                commands
                    .pass(&canvas, || scene.draw_from(commands, Way::Indirect, seed, &arguments));
                copy_out(commands, &canvas, &copy);
            });
            if seed % 2 == 0 {
                Submit { fence, ..Submit::of(&[buffer]) }.to(gpu, gpu.queue());
                while !unsafe { gpu.get_fence_status(fence) }.unwrap() {
                    thread::yield_now();
                }
            } else {
                Submit { signals: &[(done, 1)], ..Submit::of(&[buffer]) }.to(gpu, gpu.queue());
                wait(gpu, done, 1);
            }
            gpu.destroy(fence);
            gpu.destroy(done);
            gpu.destroy(scene.pipeline(Way::Indirect).handle);
            gpu.destroy(canvas.framebuffer);
            gpu.destroy(canvas.render_pass);
            gpu.destroy_with_memory(arguments);
            gpu.destroy(pool);
            Picture::of(&canvas, &[Way::Direct.draw(seed, MANY)]).expect_copy(&canvas, &copy);
        }
    });
}
