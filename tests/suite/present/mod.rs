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
    On::BARE | On::MESA_ONLY => timed_presents_are_made_in_the_call, metadata_follows_the_last_present;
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

fn with_window(builder: GpuBuilder, test: impl FnOnce(&Scene, &Window, vk::SurfaceKHR)) {
    let window = Window::new(SIDE as u16);
    let builder = builder
        .instance_extension(khr::surface::NAME)
        .instance_extension(khr::xcb_surface::NAME)
        .extension(khr::swapchain::NAME);
    overflowing(builder, |gpu| unsafe {
        let info = vk::XcbSurfaceCreateInfoKHR::default().connection(window.connection);
        let surface = khr::xcb_surface::Instance::new(entry(), &gpu.instance)
            .create_xcb_surface(&info.window(window.id), None)
            .unwrap();
        test(&Scene::new(gpu, &gpu.canvas(SIDE, SIDE)), &window, surface);
        khr::surface::Instance::new(entry(), &gpu.instance).destroy_surface(surface, None);
    });
}

fn on(surface: vk::SurfaceKHR) -> vk::SwapchainCreateInfoKHR<'static> {
    vk::SwapchainCreateInfoKHR::default().surface(surface).present_mode(vk::PresentModeKHR::FIFO)
}

fn expect_a_present_on_this_thread(frame: u32) {
    let own = std::fs::read_to_string("/proc/thread-self/comm").unwrap();
    assert_eq!(std::mem::take(&mut below().presenters), [own], "frame {frame}");
}

/// Lavapipe ignores the flag.
fn timed_presents_are_made_in_the_call() {
    below().disguise = Some(Disguise::SLIGHT);
    with_window(Gpu::builder(), |scene, _, surface| {
        assert!(scene.gpu.offers(c"VK_EXT_present_timing"));
        let info = on(surface).flags(vk::SwapchainCreateFlagsKHR::from_raw(1 << 9));
        present(scene, info, 0..40, |frame, _| expect_a_present_on_this_thread(frame));
    });
}

fn metadata_follows_the_last_present() {
    below().disguise = Some(Disguise::SLIGHT);
    with_window(Gpu::builder().extension(ash::ext::hdr_metadata::NAME), |scene, _, surface| {
        let device = ash::ext::hdr_metadata::Device::new(&scene.gpu.instance, scene.gpu);
        present(scene, on(surface), 0..40, |frame, swapchain| {
            unsafe { device.set_hdr_metadata(&[swapchain], &[Default::default()]) };
            assert_eq!(below().presents_before_metadata, frame as usize + 1);
        });
        assert!(below().presenters.iter().any(|thread| thread.starts_with("meshemu queue")));
    });
}

fn a_thousand_frames() {
    with_window(Gpu::builder(), |scene, window, surface| {
        // The last of these ends on a frame that overflows.
        for frames in [0..500, 500..994, 994..1009] {
            let last = Picture::of(scene.canvas, &draws(frames.end - 1)).colors;
            present(scene, on(surface), frames, |_, _| {});
            let shown = Pixels { width: SIDE, height: SIDE, data: window.pixels() };
            shown.expect_cells(|cell| last[cell as usize] & 0xff_ffff);
        }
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
        // A surface that is not shown gets no frame callbacks, which the other modes wait for.
        let info = on(surface).present_mode(vk::PresentModeKHR::MAILBOX);
        present(&Scene::new(gpu, &canvas), info, 0..40, |frame, _| {
            expect_a_present_on_this_thread(frame)
        });
        wayland.connection.roundtrip().unwrap();
        khr::surface::Instance::new(entry(), &gpu.instance).destroy_surface(surface, None);
    });
}

/// Presents frames on a swapchain of their own, and checks a copy of each.
fn present(
    scene: &Scene,
    info: vk::SwapchainCreateInfoKHR,
    frames: std::ops::Range<u32>,
    after: impl Fn(u32, vk::SwapchainKHR),
) {
    let Scene { gpu, canvas, .. } = *scene;
    let device = khr::swapchain::Device::new(&gpu.instance, gpu);
    let info = info
        .min_image_count(4)
        .image_format(vk::Format::B8G8R8A8_UNORM)
        .image_extent(canvas.area.extent)
        .image_array_layers(1)
        .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
        .pre_transform(vk::SurfaceTransformFlagsKHR::IDENTITY)
        .composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE);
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
        after(frame, swapchain);
    }
    unsafe { gpu.queue_wait_idle(gpu.queue()) }.unwrap();
    unsafe { device.destroy_swapchain(swapchain, None) };
}
