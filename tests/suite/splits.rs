//! A pass that overflows is split, and its attachments end as if it had not been.

use meshemu_tests::*;
use vk::{AttachmentLoadOp as Load, AttachmentStoreOp as Store, ImageUsageFlags as Usage};

use crate::scene::*;

cases! {
    On::ALL =>
        loads_and_depth,
        multisampled_canvases,
        clears_only_the_render_area,
        clears_between_draws,
        discarded_attachments_last_the_pass,
        stencil_lasts_the_pass,
        resolves_depth;
    On::LAYER | On::GPU_NATIVE => multiview;
    On::LAYER => only_the_last_part_discards;
    On::FORCED | On::FORCED_BARE => what_is_not_written_is_not_stored;
    On::MODERN => untouched_attachments_stay;
}

/// Runs `test` with dynamic rendering and with a render pass object.
fn both_kinds(builder: GpuBuilder, options: CanvasOptions, test: impl Fn(Scene)) {
    overflowing(builder, |gpu| {
        for render_pass in [false, true] {
            let canvas = gpu.canvas_with(SIDE, SIDE, CanvasOptions { render_pass, ..options });
            test(Scene::new(gpu, &canvas));
        }
    });
}

fn clear_then_load(scene: Scene) {
    scene.check(&mixed(1));
    scene.gpu.run(|commands| {
        commands.full_barrier();
        commands.begin_with(scene.canvas, Load::LOAD, Default::default());
        scene.record(commands, &mixed(2));
        commands.end(scene.canvas);
    });
    scene.expect(&[mixed(1), mixed(2)].concat());
}

fn loads_and_depth() {
    both_kinds(
        Gpu::builder(),
        CanvasOptions { depth: true, ..Default::default() },
        clear_then_load,
    );
}

fn multisampled_canvases() {
    both_kinds(Gpu::builder(), CanvasOptions { samples: 4, ..Default::default() }, clear_then_load);
}

fn multiview() {
    let options = CanvasOptions { layers: 3, view_mask: 0b101, ..Default::default() };
    both_kinds(Gpu::builder().feature(all_mesh_features()), options, |mut scene| {
        let Scene { gpu, canvas, .. } = scene;
        scene.defines.push(("VIEW", "gl_ViewIndex"));
        gpu.upload(&canvas.color, &vec![7u32; (SIDE * SIDE * 3) as usize]);
        let draws = [mixed(1), vec![Way::IndirectTask.draw(50, MANY)]].concat();
        gpu.run(|commands| {
            commands.full_barrier();
            scene.pass(commands, &draws);
        });
        let view = |view: u32| {
            let draws = draws.iter().map(|draw| Draw { seed: draw.seed + view, ..*draw });
            Picture::of(canvas, &draws.collect::<Vec<_>>()).colors
        };
        let expected = [view(0), vec![7; (SIDE * SIDE) as usize], view(2)].concat();
        gpu.read::<u32>(&canvas.color).expect_cells(|cell| expected[cell as usize]);
    });
}

const PART: vk::Rect2D = vk::Rect2D {
    offset: vk::Offset2D { x: 8, y: 16 },
    extent: vk::Extent2D { width: 40, height: 32 },
};

fn in_part(cell: usize) -> bool {
    (8..48).contains(&(cell as u32 % SIDE)) && (16..48).contains(&(cell as u32 / SIDE))
}

fn clears_only_the_render_area() {
    both_kinds(Gpu::builder(), Default::default(), |mut scene| {
        let Scene { gpu, canvas, .. } = scene;
        scene.builder.scissors = vec![PART];
        gpu.upload(&canvas.color, &vec![7u32; (SIDE * SIDE) as usize]);
        gpu.run(|commands| {
            commands.full_barrier();
            let part = Canvas { area: PART, ..canvas.clone() };
            commands.pass(&part, || scene.record(commands, &mixed(1)));
        });
        let drawn = Picture::of(canvas, &mixed(1)).colors;
        let expected = |cell| if in_part(cell) { drawn[cell] } else { 7 };
        gpu.read::<u32>(&canvas.color).expect_cells(|cell| expected(cell as usize));
    });
}

fn clears_between_draws() {
    both_kinds(Gpu::builder(), Default::default(), |scene| {
        let Scene { gpu, canvas, .. } = scene;
        let clear = [vk::ClearAttachment::default().aspect_mask(vk::ImageAspectFlags::COLOR)];
        let area = [vk::ClearRect::default().rect(PART).layer_count(1)];
        let draws = [1, 2].map(|seed| [Way::Indirect.draw(seed, MANY)]);
        gpu.render::<u32>(canvas, |commands| {
            scene.record(commands, &draws[0]);
            unsafe { gpu.cmd_clear_attachments(commands.handle, &clear, &area) };
            scene.record(commands, &draws[1]);
        });
        let mut picture = Picture::of(canvas, &[]);
        picture.draw_where(&draws[0], |cell| !in_part(cell));
        picture.draw(&draws[1]);
        picture.expect(gpu, &canvas.color);
    });
}

fn attachment(image: &Image, load: Load, store: Store) -> vk::RenderingAttachmentInfo<'static> {
    let mut info = vk::RenderingAttachmentInfo::default();
    if image.aspect != vk::ImageAspectFlags::COLOR {
        info.clear_value.depth_stencil = vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 };
    }
    info.image_view(image.view).image_layout(vk::ImageLayout::GENERAL).load_op(load).store_op(store)
}

/// A multisampled attachment that is kept only as `target`.
fn resolved(
    image: &Image,
    mode: vk::ResolveModeFlags,
    target: &Image,
) -> vk::RenderingAttachmentInfo<'static> {
    (attachment(image, Load::CLEAR, Store::DONT_CARE).resolve_mode(mode))
        .resolve_image_view(target.view)
        .resolve_image_layout(vk::ImageLayout::GENERAL)
}

fn render(scene: &Scene, info: vk::RenderingInfo, draw: impl FnOnce(Commands)) {
    let Scene { gpu, canvas, .. } = scene;
    gpu.run(|commands| unsafe {
        commands.full_barrier();
        gpu.cmd_begin_rendering(commands.handle, &info.render_area(canvas.area).layer_count(1));
        draw(commands);
        gpu.cmd_end_rendering(commands.handle);
    });
}

const DEEP: CanvasOptions = CanvasOptions {
    format: vk::Format::R8G8B8A8_UNORM,
    depth: true,
    layers: 1,
    view_mask: 0,
    samples: 4,
    render_pass: false,
};

fn discarded_attachments_last_the_pass() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas_with(SIDE, SIDE, DEEP);
        let scene = Scene::new(gpu, &canvas);
        let transient = |format, usage| {
            gpu.image(format, [SIDE, SIDE, 1], 4, usage | Usage::TRANSIENT_ATTACHMENT)
        };
        let color = transient(DEEP.format, Usage::COLOR_ATTACHMENT);
        let depth = transient(vk::Format::D32_SFLOAT, Usage::DEPTH_STENCIL_ATTACHMENT);
        let colors = [resolved(&color, vk::ResolveModeFlags::AVERAGE, &canvas.color)];
        let depth = attachment(&depth, Load::CLEAR, Store::DONT_CARE);
        let info = vk::RenderingInfo::default().color_attachments(&colors).depth_attachment(&depth);
        render(&scene, info, |commands| scene.record(commands, &mixed(1)));
        scene.expect(&mixed(1));
    });
}

fn only_the_last_part_discards() {
    drop(below());
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let colors = [attachment(&canvas.color, Load::CLEAR, Store::DONT_CARE)];
        for way in [Way::Direct, Way::Indirect] {
            below().passes = Some(Vec::new());
            let info = vk::RenderingInfo::default().color_attachments(&colors);
            render(&scene, info, |commands| scene.record(commands, &[way.draw(1, MANY)]));
            let parts = below().passes.take().unwrap();
            let mut expected = vec![(Load::LOAD, Store::STORE); parts.len().max(3)];
            expected[0].0 = Load::CLEAR;
            expected.last_mut().unwrap().1 = Store::DONT_CARE;
            assert_eq!(parts, expected, "{way:?}");
        }
    });
}

/// Only a pass that may write its depth has that to carry across a split.
fn what_is_not_written_is_not_stored() {
    drop(below());
    overflowing(Gpu::builder().extension(ash::ext::load_store_op_none::NAME), |gpu| {
        let canvas = gpu.canvas_with(SIDE, SIDE, CanvasOptions { samples: 1, ..DEEP });
        for (load, writes) in [(Load::LOAD, false), (Load::NONE_EXT, false), (Load::NONE_EXT, true)]
        {
            let mut scene = Scene::new(gpu, &canvas);
            scene.builder.depth =
                scene.builder.depth.depth_test_enable(writes).depth_write_enable(writes);
            let colors = [attachment(&canvas.color, Load::CLEAR, Store::STORE)];
            let depth = attachment(&canvas.depth.unwrap(), load, Store::NONE);
            let info =
                vk::RenderingInfo::default().color_attachments(&colors).depth_attachment(&depth);
            below().passes = Some(Vec::new());
            render(&scene, info, |commands| scene.record(commands, &[Way::Direct.draw(1, MANY)]));
            let parts = std::mem::take(&mut below().depths);
            let mut expected =
                vec![
                    if writes { (Load::LOAD, Store::STORE) } else { (load, Store::NONE) };
                    parts.len().max(2)
                ];
            expected.last_mut().unwrap().1 = Store::NONE;
            assert_eq!(parts, expected);
        }
    });
}

fn resolves_depth() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas_with(SIDE, SIDE, DEEP);
        let scene = Scene::new(gpu, &canvas);
        let usage = Usage::DEPTH_STENCIL_ATTACHMENT;
        let target = gpu.image(vk::Format::D32_SFLOAT, [SIDE, SIDE, 1], 1, usage);
        let (color, depth) = (canvas.multisampled.unwrap(), canvas.depth.unwrap());
        let colors = [resolved(&color, vk::ResolveModeFlags::AVERAGE, &canvas.color)];
        let depth = resolved(&depth, vk::ResolveModeFlags::SAMPLE_ZERO, &target);
        let info = vk::RenderingInfo::default().color_attachments(&colors).depth_attachment(&depth);
        render(&scene, info, |commands| scene.record(commands, &mixed(1)));
        scene.expect(&mixed(1));
        let depths = Picture::of(&canvas, &mixed(1)).depths.unwrap();
        gpu.read::<f32>(&target).expect_cells(|cell| depths[cell as usize] as f32 / 256.0);
    });
}

/// Only the first square on each pixel passes.
fn stencil_lasts_the_pass() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let (formats, format) = ([canvas.options.format], vk::Format::D32_SFLOAT_S8_UINT);
        let mut scene = Scene::new(gpu, &canvas);
        let rendering = vk::PipelineRenderingCreateInfo::default();
        scene.rendering =
            Some(rendering.color_attachment_formats(&formats).stencil_attachment_format(format));
        let first = vk::StencilOpState::default()
            .compare_op(vk::CompareOp::EQUAL)
            .pass_op(vk::StencilOp::INCREMENT_AND_CLAMP)
            .compare_mask(255)
            .write_mask(255);
        scene.builder.depth =
            scene.builder.depth.stencil_test_enable(true).front(first).back(first);
        let stencil = gpu.image(format, [SIDE, SIDE, 1], 1, Usage::DEPTH_STENCIL_ATTACHMENT);
        let stencil = attachment(&stencil, Load::CLEAR, Store::DONT_CARE);
        let colors = [attachment(&canvas.color, Load::CLEAR, Store::STORE)];
        let info =
            vk::RenderingInfo::default().color_attachments(&colors).stencil_attachment(&stencil);
        render(&scene, info, |commands| scene.record(commands, &mixed(1)));
        let mut picture = Picture::of(&canvas, &[]);
        let mut covered = std::collections::HashSet::new();
        picture.draw_where(&mixed(1), |cell| covered.insert(cell));
        picture.expect(gpu, &canvas.color);
    });
}

/// Depth that is only read survives `STORE_OP_NONE` in every piece.
fn untouched_attachments_stay() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas_with(SIDE, SIDE, CanvasOptions { samples: 1, ..DEEP });
        let mut scene = Scene::new(gpu, &canvas);
        scene.builder.depth.depth_write_enable = vk::FALSE;
        let image = canvas.depth.unwrap();
        let open = |cell: usize| cell.is_multiple_of(3);
        let depths: Vec<_> = (0..SIDE * SIDE).map(|cell| f32::from(open(cell as usize))).collect();
        gpu.upload(&image, &depths);
        let colors = [attachment(&canvas.color, Load::CLEAR, Store::STORE)];
        let depth = attachment(&image, Load::LOAD, Store::NONE);
        let info = vk::RenderingInfo::default().color_attachments(&colors).depth_attachment(&depth);
        render(&scene, info, |commands| scene.record(commands, &mixed(1)));
        gpu.read::<f32>(&image).expect_cells(|cell| depths[cell as usize]);
        let mut picture = Picture { depths: None, ..Picture::of(&canvas, &[]) };
        picture.draw(&mixed(1));
        let drawn = gpu.read::<u32>(&canvas.color).data;
        assert!((0..drawn.len()).filter(|&c| open(c)).all(|c| drawn[c] == picture.colors[c]));
    });
}
