//! When the driver runs out of memory or loses the device, the application gets Vulkan's error or its
//! picture, and nothing leaks.

use std::panic::{AssertUnwindSafe, catch_unwind};

use meshemu_tests::*;

use crate::scene::*;

cases! {
    On::EMULATED => each_allocation_fails_in_turn, the_device_is_lost_at_each_call;
    On::LAYER => device_creation_fails_cleanly, a_refused_arena_means_more_rounds;
    On::BARE => memory_stays_flat;
    On::BARE | On::SLOW => each_allocation_fails_in_turn, the_device_is_lost_at_each_call;
    On::BARE | On::SLOW => memory_stays_flat_for_long;
}

fn builder() -> GpuBuilder {
    device(Gpu::builder().feature(all_mesh_features()))
        .env("MESHEMU_ARENA_MIB", "1")
        // NVIDIA's driver cannot be loaded and unloaded more than about 30 times in a process.
        .env("VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING", "1")
}

#[track_caller]
fn expect_no_leak() {
    let control = below().clone();
    assert!(control.alive.is_empty(), "leaked: {control:#?}");
}

/// Runs `program`, and returns the error that it unwrapped. Any other panic is passed on.
fn error_of(program: impl FnOnce()) -> Option<&'static str> {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let result = catch_unwind(AssertUnwindSafe(program));
    std::panic::set_hook(hook);
    let message = *result.err()?.downcast::<String>().unwrap();
    let errors = ["ERROR_OUT_OF_DEVICE_MEMORY", "ERROR_OUT_OF_HOST_MEMORY", "ERROR_DEVICE_LOST"];
    let error = errors.into_iter().find(|error| message.contains(error));
    Some(error.unwrap_or_else(|| panic!("after {} failed: {message}", below().failed)))
}

/// On a new device, and after `arm`: builds a pipeline, overflows a render pass object inside a
/// query, and does so again. Returns the error that this met, if the pictures were not right.
fn attempt(arm: impl FnOnce(&mut Control)) -> (Option<&'static str>, Control) {
    *below() = Control::NEW;
    let gpu = builder().build();
    let canvas = gpu.canvas_with(16, 16, CanvasOptions { render_pass: true, ..Default::default() });
    let (mut scene, copy) = (Scene::new(&gpu, &canvas), copy_buffer(&gpu, &canvas));
    let draws = [Way::Indirect.draw(1, 300)];
    let buffer = gpu.command_buffer(gpu.command_pool(), vk::CommandBufferLevel::PRIMARY);
    arm(&mut below());
    let error = error_of(|| {
        scene.layout = gpu.pipeline_layout(&[], STAGES, PUSH_BYTES);
        scene.pipeline(Way::Indirect);
        let kind = vk::QueryType::MESH_PRIMITIVES_GENERATED_EXT;
        let queries = gpu.query_pool(kind, 1, Default::default());
        gpu.record_into(buffer, &Default::default(), |commands| unsafe {
            gpu.cmd_reset_query_pool(commands.handle, queries, 0, 1);
            gpu.cmd_begin_query(commands.handle, queries, 0, Default::default());
            scene.pass(commands, &draws);
            gpu.cmd_end_query(commands.handle, queries, 0);
            copy_out(commands, &canvas, &copy);
        });
        for _ in 0..2 {
            copy.write(0, &[0u32; 256]);
            gpu.submit(&[buffer]);
            Picture::of(&canvas, &draws).expect_copy(&canvas, &copy);
            assert_eq!(gpu.query_results::<1>(queries, 1), [[600]]);
        }
    });
    let control = below().clone();
    (below().calls_before_failure, below().calls_before_loss) = (None, None);
    if error.is_some_and(|error| error != "ERROR_DEVICE_LOST") {
        // Running out of memory leaves the device, and the command buffer, fit for use.
        gpu.record_into(buffer, &Default::default(), |commands| scene.pass(commands, &draws));
        gpu.submit(&[buffer]);
        scene.expect(&draws);
    }
    drop(scene);
    drop(gpu);
    expect_no_leak();
    (error, control)
}

fn each_allocation_fails_in_turn() {
    time_limit(600);
    let mut failed = Vec::new();
    for calls in 0.. {
        let (error, control) = attempt(|control| control.calls_before_failure = Some(calls));
        if control.calls_before_failure.is_some() {
            assert_eq!(error, None);
            break;
        }
        println!("call {calls}, {}: {error:?}", control.failed);
        failed.push(control.failed);
    }
    // The application makes none of these calls itself.
    for call in ["vkAllocateMemory", "vkCreateComputePipelines"] {
        assert!(failed.contains(&call), "{failed:?}");
    }
}

fn the_device_is_lost_at_each_call() {
    time_limit(600);
    for calls in 0.. {
        let (error, control) = attempt(|control| control.calls_before_loss = Some(calls));
        println!("lost after {calls} calls: {error:?}");
        assert!(matches!(error, None | Some("ERROR_DEVICE_LOST")));
        if !control.lost {
            return assert!(calls > 4 && error.is_none());
        }
    }
}

fn device_creation_fails_cleanly() {
    for calls in 0.. {
        below().calls_before_failure = Some(calls);
        let error = builder().try_build().err();
        expect_no_leak();
        if below().calls_before_failure.is_some() {
            return assert!(calls > 0 && error.is_none());
        }
        assert!(matches!(error, None | Some(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)), "{error:?}");
    }
}

fn a_refused_arena_means_more_rounds() {
    below().largest_allocation = 5 << 20;
    let gpu = builder().env("MESHEMU_ARENA_MIB", "256").stats().build();
    let canvas = gpu.canvas(SIDE, SIDE);
    let scene = Scene::new(&gpu, &canvas);
    for way in [Way::Direct, Way::Indirect, Way::Indirect, Way::Direct] {
        scene.check(&[way.draw(1, 4000)]);
    }
    drop(scene);
    let stats = gpu.finish().unwrap();
    assert!(stats.rounds >= 4 * stats.draws && stats.peak_arena_bytes <= 5 << 20, "{stats:?}");
    expect_no_leak();
}

/// The driver's objects, their device memory, and the process's heap.
fn usage() -> [u64; 3] {
    let heap = unsafe { libc::mallinfo2() };
    let control = below();
    let device = control.memory();
    [control.alive.len() as u64, device, (heap.uordblks + heap.hblkhd) as u64]
}

/// Three frames are in flight and each is recorded anew, in one of three ways. Some overflow.
fn flat_over(frames: u32) {
    drop(below());
    let gpu = builder().build();
    let canvas = gpu.canvas_with(16, 16, CanvasOptions { render_pass: true, ..Default::default() });
    let scene = Scene::new(&gpu, &canvas);
    let primary = vk::CommandBufferLevel::PRIMARY;
    let mut slots = [(); 3].map(|()| {
        let pool = gpu.command_pool();
        (pool, gpu.command_buffer(pool, primary), gpu.fence(), gpu.buffer(&[0u32, 1, 1]))
    });
    let mut usages = Vec::new();
    for frame in 0..frames {
        let (pool, buffer, fence, arguments) = &mut slots[frame as usize % 3];
        if frame >= 3 {
            unsafe { gpu.wait_for_fences(&[*fence], true, u64::MAX) }.unwrap();
            unsafe { gpu.reset_fences(&[*fence]) }.unwrap();
        }
        match frame % 4 {
            0 => unsafe { gpu.reset_command_pool(*pool, Default::default()) }.unwrap(),
            1 => {
                unsafe { gpu.free_command_buffers(*pool, &[*buffer]) };
                *buffer = gpu.command_buffer(*pool, primary);
            }
            _ => {}
        }
        arguments.write(0, &[if frame % 10 == 0 { 300u32 } else { 3 }]);
        gpu.record_into(*buffer, &Default::default(), |commands| {
            commands.full_barrier();
            commands.pass(&canvas, || scene.draw_from(commands, Way::Indirect, frame, arguments));
        });
        Submit { fence: *fence, ..Submit::of(&[*buffer]) }.to(&gpu, gpu.queue());
        if (frame + 1).is_multiple_of(frames / 5) {
            scene.expect(&[Way::Direct.draw(frame, 3)]);
            usages.push(usage());
        }
    }
    // Pools may still grow by a little, when more happens to be in flight than before.
    let ([objects, device, heap], last) = (usages[0], usages[4]);
    let most = [objects + 12, device + (1 << 20), heap + (1 << 20)];
    assert!(last.iter().zip(most).all(|(&found, most)| found <= most), "{usages:?}");
}

fn memory_stays_flat() {
    flat_over(2000);
}

fn memory_stays_flat_for_long() {
    time_limit(600);
    flat_over(10_000);
}
