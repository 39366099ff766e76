//! A swapchain, with several frames in flight and overflows among them.

mod wayland;
mod window;

use ash::khr;
use meshemu_tests::*;
use vk::{AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stage};

use crate::scene::*;
use wayland::Wayland;
use wayland_client::Proxy;
use window::Window;

cases! {
    On::ALL | On::MESA_ONLY => a_thousand_frames;
    On::LAYER | On::MESA_ONLY => wayland_commits_inside_the_call;
}

const IN_FLIGHT: usize = 3;

fn draws(frame: u32) -> [Draw; 1] {
    [Way::Indirect.draw(frame, if frame % 16 < 2 { 300 } else { 5 })]
}

/// Copies the canvas's bytes to a swapchain image.
fn show(Commands { gpu, handle }: Commands, canvas: &Canvas, image: vk::Image) {
    let barrier = vk::ImageMemoryBarrier::default().image(image);
    let barrier = barrier.subresource_range(canvas.color.range());
    let before = barrier.new_layout(Layout::GENERAL).dst_access_mask(Access::TRANSFER_WRITE);
    let after = barrier.old_layout(Layout::GENERAL).new_layout(Layout::PRESENT_SRC_KHR);
    let after = after.src_access_mask(Access::TRANSFER_WRITE);
    let whole = canvas.color.whole_copy();
    let region = vk::ImageCopy::default()
        .src_subresource(whole.image_subresource)
        .dst_subresource(whole.image_subresource)
        .extent(whole.image_extent);
    let (stage, flags, general) = (Stage::TRANSFER, Default::default(), Layout::GENERAL);
    unsafe {
        gpu.cmd_pipeline_barrier(handle, stage, stage, flags, &[], &[], &[before]);
        gpu.cmd_copy_image(handle, canvas.color.handle, general, image, general, &[region]);
        gpu.cmd_pipeline_barrier(handle, stage, Stage::ALL_COMMANDS, flags, &[], &[], &[after]);
    }
}

fn a_thousand_frames() {
    let window = Window::new(SIDE as u16);
    let builder = Gpu::builder()
        .instance_extension(khr::surface::NAME)
        .instance_extension(khr::xcb_surface::NAME)
        .extension(khr::swapchain::NAME);
    overflowing(builder, |gpu| unsafe {
        let info = vk::XcbSurfaceCreateInfoKHR::default().connection(window.connection);
        let surface = khr::xcb_surface::Instance::new(entry(), &gpu.instance)
            .create_xcb_surface(&info.window(window.id), None)
            .unwrap();
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        // The last of these ends on a frame that overflows.
        for frames in [0..500, 500..994, 994..1009] {
            let last = Picture::of(&canvas, &draws(frames.end - 1)).colors;
            present(&scene, surface, vk::PresentModeKHR::FIFO, frames, |_| {});
            let shown = Pixels { width: SIDE, height: SIDE, data: window.pixels() };
            shown.expect_cells(|cell| last[cell as usize] & 0xff_ffff);
        }
        khr::surface::Instance::new(entry(), &gpu.instance).destroy_surface(surface, None);
    });
}

fn wayland_commits_inside_the_call() {
    drop(below());
    let wayland = Wayland::new();
    let builder = Gpu::builder()
        .instance_extension(khr::surface::NAME)
        .instance_extension(khr::wayland_surface::NAME)
        .extension(khr::swapchain::NAME);
    overflowing(builder, |gpu| unsafe {
        let info = vk::WaylandSurfaceCreateInfoKHR::default()
            .display(wayland.connection.backend().display_ptr().cast())
            .surface(wayland.surface.id().as_ptr().cast());
        let surface = khr::wayland_surface::Instance::new(entry(), &gpu.instance)
            .create_wayland_surface(&info, None)
            .unwrap();
        let canvas = gpu.canvas(SIDE, SIDE);
        let own = std::fs::read_to_string("/proc/thread-self/comm").unwrap();
        // A surface that is not shown gets no frame callbacks, which the other modes wait for.
        present(&Scene::new(gpu, &canvas), surface, vk::PresentModeKHR::MAILBOX, 0..40, |frame| {
            assert_eq!(std::mem::take(&mut below().presenters), [own.as_str()], "frame {frame}");
        });
        wayland.connection.roundtrip().unwrap();
        khr::surface::Instance::new(entry(), &gpu.instance).destroy_surface(surface, None);
    });
}

/// Presents frames on a swapchain of their own, and checks a copy of each.
fn present(
    scene: &Scene,
    surface: vk::SurfaceKHR,
    mode: vk::PresentModeKHR,
    frames: std::ops::Range<u32>,
    after: impl Fn(u32),
) {
    let Scene { gpu, canvas, .. } = *scene;
    let device = khr::swapchain::Device::new(&gpu.instance, gpu);
    let info = vk::SwapchainCreateInfoKHR::default()
        .surface(surface)
        .min_image_count(4)
        .image_format(vk::Format::B8G8R8A8_UNORM)
        .image_extent(canvas.area.extent)
        .image_array_layers(1)
        .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
        .pre_transform(vk::SurfaceTransformFlagsKHR::IDENTITY)
        .composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE)
        .present_mode(mode);
    let swapchain = unsafe { device.create_swapchain(&info, None) }.unwrap();
    let images = unsafe { device.get_swapchain_images(swapchain) }.unwrap();
    let drawn: Vec<_> = images.iter().map(|_| gpu.semaphore()).collect();
    let (pool, gate) = (gpu.command_pool(), timeline(gpu));
    let slots = [(); IN_FLIGHT].map(|()| {
        let buffer = gpu.command_buffer(pool, vk::CommandBufferLevel::PRIMARY);
        (buffer, gpu.fence(), gpu.semaphore(), copy_buffer(gpu, canvas))
    });
    for frame in frames.start..frames.end + IN_FLIGHT as u32 {
        let (buffer, fence, acquired, copy) = slots[frame as usize % IN_FLIGHT];
        if let Some(old) = frame.checked_sub(IN_FLIGHT as u32).filter(|old| frames.contains(old)) {
            unsafe { gpu.wait_for_fences(&[fence], true, u64::MAX) }.unwrap();
            unsafe { gpu.reset_fences(&[fence]) }.unwrap();
            Picture::of(canvas, &draws(old)).expect_copy(canvas, &copy);
        }
        if frame >= frames.end {
            continue;
        }
        let (index, _) =
            unsafe { device.acquire_next_image(swapchain, u64::MAX, acquired, vk::Fence::null()) }
                .unwrap();
        gpu.record_into(buffer, &Default::default(), |commands| {
            commands.full_barrier();
            scene.pass(commands, &draws(frame));
            copy_out(commands, canvas, &copy);
            show(commands, canvas, images[index as usize]);
        });
        // Some frames cannot start until their submission has returned.
        let gated = frame % 5 == 0;
        let (value, drawn) = (u64::from(frame) + 1, [drawn[index as usize]]);
        let waits = [(acquired, 0), (gate, value)];
        let (waits, signals) = (&waits[..if gated { 2 } else { 1 }], &[(drawn[0], 0)]);
        Submit { waits, signals, fence, ..Submit::of(&[buffer]) }.to(gpu, gpu.queue());
        signal(gpu, gate, value);

        let (swapchains, indices, mut results) = ([swapchain], [index], [vk::Result::NOT_READY]);
        let info = vk::PresentInfoKHR::default().wait_semaphores(&drawn).swapchains(&swapchains);
        let mut info = info.image_indices(&indices);
        if frame % 7 == 0 {
            info = info.results(&mut results);
        }
        unsafe { device.queue_present(gpu.queue(), &info) }.unwrap();
        assert!(frame % 7 != 0 || results == [vk::Result::SUCCESS]);
        after(frame);
    }
    unsafe { gpu.queue_wait_idle(gpu.queue()) }.unwrap();
    unsafe { device.destroy_swapchain(swapchain, None) };
}
