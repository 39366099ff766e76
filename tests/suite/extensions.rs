//! Extensions that spell commands anew, and those that the layer hides.

use meshemu_api::types::*;
use meshemu_tests::*;
use vk::{AccessFlags2 as Access, BufferUsageFlags as Usage, PipelineStageFlags2 as Stage};

use crate::scene::*;
use meshemu_tests::generated::{Unknown, addressed, blank, functions};

cases! {
    // The validation layer is older than these commands.
    On::FORCED_BARE | On::MESA_ONLY => commands_by_address;
    On::ALL | On::GPU_ONLY => latency_hints_follow_deferred_work;
On::MODERN | On::MESA_ONLY => the_second_end_of_rendering;
    On::FORCED | On::MESA_ONLY => hidden_ones_cannot_be_enabled, dxvk_is_left_alone;
}

fn range(gpu: &Gpu, buffer: &Buffer, offset: u64, stride: u64) -> StridedDeviceAddressRangeKHR {
    StridedDeviceAddressRangeKHR {
        address: gpu.address(buffer) + offset,
        size: buffer.size - offset,
        stride,
    }
}

fn word(gpu: &Gpu, buffer: &Buffer, index: u64) -> DeviceAddressRangeKHR {
    DeviceAddressRangeKHR { address: gpu.address(buffer) + index * 4, size: 4 }
}

/// Between two passes, the second's arguments are written and guarded by address alone.
fn commands_by_address() {
    let builder = Gpu::builder()
        .extension(c"VK_KHR_device_address_commands")
        .extension(ash::ext::conditional_rendering::NAME)
        .feature(Unknown::<1_000_318_006, 1>::new([vk::TRUE]))
        .feature(
            vk::PhysicalDeviceConditionalRenderingFeaturesEXT::default()
                .conditional_rendering(true),
        )
        .feature(all_mesh_features())
        .feature(features_1_2().buffer_device_address(true));
    overflowing(builder, |gpu| {
        let (canvas, next) = (gpu.canvas(SIDE, SIDE), functions(gpu));
        let scene = Scene::new(gpu, &canvas);
        let (grid, list) = (
            addressed(gpu, &[0, 1, 1]),
            addressed(gpu, &[2, FAN, 1, 1, 9, 5, 1, 1, 9, 7, 1, 1, 9]),
        );
        let usage =
            Usage::SHADER_DEVICE_ADDRESS | Usage::CONDITIONAL_RENDERING_EXT | Usage::TRANSFER_DST;
        let (predicate, result) = (gpu.buffer_for(usage, &[0u32]), gpu.buffer_for(usage, &[0u32]));
        let pool =
            gpu.query_pool(vk::QueryType::MESH_PRIMITIVES_GENERATED_EXT, 1, Default::default());
        let draws =
            [Way::Direct.draw(1, 3), Way::Indirect.draw(2, MANY), Way::Counted.draw(3, FAN + 5)];
        gpu.run(|commands| unsafe {
            let handle = commands.handle;
            gpu.cmd_reset_query_pool(handle, pool, 0, 1);
            scene.pass(commands, &draws[..1]);
            next.cmd_fill_memory_khr(handle, &word(gpu, &grid, 0), 0, MANY);
            let written = MemoryRangeBarrierKHR {
                src_stage_mask: Stage::ALL_COMMANDS,
                src_access_mask: Access::MEMORY_WRITE,
                dst_stage_mask: Stage::DRAW_INDIRECT | Stage::MESH_SHADER_EXT,
                dst_access_mask: Access::INDIRECT_COMMAND_READ,
                address_range: word(gpu, &grid, 0),
                ..blank()
            };
            let ranges = MemoryRangeBarriersInfoKHR {
                memory_range_barrier_count: 1,
                p_memory_range_barriers: &written,
                ..blank()
            };
            gpu.cmd_pipeline_barrier2(
                handle,
                &vk::DependencyInfo { p_next: (&raw const ranges).cast(), ..Default::default() },
            );

            commands.begin_with(&canvas, vk::AttachmentLoadOp::LOAD, Default::default());
            gpu.cmd_begin_query(handle, pool, 0, Default::default());
            scene.push(commands, 2, MANY);
            let one = DrawIndirect2InfoKHR {
                address_range: range(gpu, &grid, 0, 12),
                draw_count: 1,
                ..blank()
            };
            for flags in [vk::ConditionalRenderingFlagsEXT::INVERTED, Default::default()] {
                let begin = ConditionalRenderingBeginInfo2EXT {
                    address_range: word(gpu, &predicate, 0),
                    flags,
                    ..blank()
                };
                next.cmd_begin_conditional_rendering2_ext(handle, &begin);
                next.cmd_draw_mesh_tasks_indirect2_ext(handle, &one);
                next.cmd_end_conditional_rendering_ext(handle);
            }
            scene.push(commands, 3, FAN + 5);
            let counted = DrawIndirectCount2InfoKHR {
                address_range: range(gpu, &list, 4, 16),
                count_address_range: word(gpu, &list, 0),
                max_draw_count: 3,
                ..blank()
            };
            next.cmd_draw_mesh_tasks_indirect_count2_ext(handle, &counted);
            gpu.cmd_end_query(handle, pool, 0);
            commands.end(&canvas);
            let (target, flags) = (range(gpu, &result, 0, 4), vk::QueryResultFlags::WAIT);
            next.cmd_copy_query_pool_results_to_memory_khr(handle, pool, 0, 1, &target, 0, flags);
        });
        scene.expect(&draws);
        assert_eq!(result.read::<u32>(), [2 * (MANY + FAN + 5)]);
    });
}

fn the_second_end_of_rendering() {
    let builder = Gpu::builder()
        .extension(c"VK_KHR_maintenance10")
        .feature(Unknown::<1_000_630_000, 1>::new([vk::TRUE]));
    overflowing(builder, |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        gpu.run(|commands| {
            commands.begin(&canvas);
            scene.record(commands, &mixed(1));
            unsafe { functions(gpu).cmd_end_rendering2_khr(commands.handle, &blank()) };
        });
        scene.expect(&mixed(1));
    });
}

fn latency_hints_follow_deferred_work() {
    use ash::{khr, nv};
    let extensions = [khr::swapchain::NAME, khr::present_id::NAME, nv::low_latency2::NAME];
    let builder = extensions.into_iter().fold(Gpu::builder(), GpuBuilder::extension);
    overflowing(builder.instance_extension(khr::surface::NAME), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let buffers = [gpu.record(|commands| scene.pass(commands, &mixed(1)))];
        let mut frame = vk::LatencySubmissionPresentIdNV::default().present_id(1);
        let info = vk::SubmitInfo::default().command_buffers(&buffers).push_next(&mut frame);
        unsafe {
            gpu.queue_submit(gpu.queue(), &[info], vk::Fence::null()).unwrap();
            nv::low_latency2::Device::new(&gpu.instance, gpu)
                .queue_notify_out_of_band(gpu.queue(), &Default::default());
            gpu.queue_wait_idle(gpu.queue()).unwrap();
        }
        scene.expect(&mixed(1));
    });
}

fn hidden_ones_cannot_be_enabled() {
    let names = [
        c"VK_EXT_multisampled_render_to_single_sampled",
        c"VK_AMDX_shader_enqueue",
        c"VK_KHR_maintenance11",
    ];
    let offered = || {
        let gpu = Gpu::new();
        names.map(|name| gpu.offers(name))
    };
    assert_eq!(apart(On::NATIVE, &[], offered), [true; 3]);
    assert_eq!(offered(), [false, false, true]);
    for name in &names[..2] {
        let error = Gpu::builder().extension(name).try_build().err();
        assert_eq!(error, Some(vk::Result::ERROR_EXTENSION_NOT_PRESENT));
    }
}

fn dxvk_is_left_alone() {
    let offered = |engine| {
        let gpu = Gpu::builder().without_mesh().engine(engine).build();
        [ash::ext::mesh_shader::NAME, ash::khr::fragment_shader_barycentric::NAME]
            .map(|name| gpu.offers(name))
    };
    assert_eq!(apart(On::BARE, &[], || offered(c"DXVK")), [false; 2]);
    assert_eq!(apart(On::BARE, &[("MESHEMU_FORCE", "1")], || offered(c"DXVK")), [true; 2]);
    assert_eq!(apart(On::BARE, &[], || offered(c"vkd3d")), [true; 2]);
    assert_eq!(offered(c"vkd3d"), [true; 2]);
}
