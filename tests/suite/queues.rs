//! Each queue has its own arena and its own order. Lavapipe's one queue is shown as two.

use std::thread;

use meshemu_tests::*;

use crate::scene::*;

cases! {
    On::ALL =>
        one_recording_on_two_queues,
        a_semaphore_waits_for_the_last_round,
        queues_run_side_by_side;
    On::ALL | On::GPU_ONLY => one_queue_waits_before_another_signals;
}

fn two_queues(test: impl FnOnce(&Gpu, [vk::Queue; 2])) {
    if !on_gpu() {
        drop(below());
    }
    overflowing(Gpu::builder().all_queues(), |gpu| {
        assert_eq!(gpu.queues[0].family, gpu.queues[1].family, "a second graphics queue");
        test(gpu, [0, 1].map(|index| gpu.queues[index].handle));
    });
}

/// A pass that adds to the canvas.
fn adding(scene: &Scene, seed: u32) -> vk::CommandBuffer {
    scene.gpu.record(|commands| {
        commands.full_barrier();
        commands.begin_with(scene.canvas, vk::AttachmentLoadOp::LOAD, Default::default());
        scene.record(commands, &mixed(seed));
        commands.end(scene.canvas);
    })
}

fn one_recording_on_two_queues() {
    two_queues(|gpu, queues| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        scene.check(&[]);
        let buffer = adding(&scene, 1);
        for queue in [1, 0, 1, 0].map(|index| queues[index]) {
            Submit::of(&[buffer]).to(gpu, queue);
            unsafe { gpu.queue_wait_idle(queue) }.unwrap();
        }
        scene.expect(&mixed(1).repeat(4));
    });
}

/// The first queue's signal is held back by its rounds, and the second must not get ahead of it,
/// although it has no mesh work of its own at first.
fn a_semaphore_waits_for_the_last_round() {
    two_queues(|gpu, queues| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let (scene, copy) = (Scene::new(gpu, &canvas), copy_buffer(gpu, &canvas));
        scene.check(&[]);
        let copying = gpu.record(|commands| copy_out(commands, &canvas, &copy));
        let steps = [adding(&scene, 1), copying, adding(&scene, 2), adding(&scene, 3)];
        for timed in [false, true] {
            scene.check(&[]);
            // Two queues may not wait for one binary semaphore at once.
            let (counted, binary) = (timeline(gpu), [(); 5].map(|()| gpu.semaphore()));
            let link = |step: usize| {
                vec![if timed { (counted, step as u64) } else { (binary[step], 0) }; step.min(1)]
            };
            for (step, buffer) in steps.into_iter().enumerate() {
                let (waits, signals) = (&link(step), &link(step + 1));
                let submit = Submit { waits, signals, second: step >= 2, ..Default::default() };
                Submit { buffers: &[buffer], ..submit }.to(gpu, queues[step % 2]);
            }
            unsafe { gpu.queue_wait_idle(queues[1]) }.unwrap();
            Picture::of(&canvas, &mixed(1)).expect_copy(&canvas, &copy);
            scene.expect(&[mixed(1), mixed(2), mixed(3)].concat());
        }
    });
}

fn queues_run_side_by_side() {
    two_queues(|gpu, queues| {
        let canvases = [(); 2].map(|()| gpu.canvas(SIDE, SIDE));
        let scenes = canvases.each_ref().map(|canvas| Scene::new(gpu, canvas));
        scenes.iter().for_each(|scene| scene.check(&[]));
        thread::scope(|scope| {
            for ((scene, queue), first) in scenes.iter().zip(queues).zip([0, 5]) {
                scope.spawn(move || {
                    (first..first + 5).for_each(|n| Submit::of(&[adding(scene, n)]).to(gpu, queue))
                });
            }
        });
        unsafe { gpu.device_wait_idle() }.unwrap();
        for (scene, first) in scenes.iter().zip([0, 5]) {
            scene.expect(&(first..first + 5).flat_map(mixed).collect::<Vec<_>>());
        }
    });
}

fn one_queue_waits_before_another_signals() {
    two_queues(|gpu, queues| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        scene.check(&[]);
        let order = timeline(gpu);
        for (queue, step) in [(1, 1), (1, 3), (0, 0), (0, 2)] {
            let (waits, signals) = (&[(order, step)], &[(order, step + 1)]);
            Submit { waits, signals, ..Submit::of(&[adding(&scene, step as u32)]) }
                .to(gpu, queues[queue]);
        }
        wait(gpu, order, 4);
        scene.expect(&(0..4).flat_map(mixed).collect::<Vec<_>>());
    });
}
