//! The three draw commands, their grids, and the order of what they draw.

use meshemu_tests::vk::{AccessFlags as Access, PipelineStageFlags as Stage};
use meshemu_tests::*;

cases! {
    On::ALL => empty_grids_draw_nothing, indirect_draws_heed_offset_and_stride, the_gpu_writes_arguments_and_count;
    On::ALL => resubmission_reads_the_arguments_again, ten_thousand_draws_in_a_pass, every_kind_of_pass;
    On::ALL | On::UNOPTIMIZED => overlapping_primitives_keep_their_order, a_grid_taller_than_65535;
    On::LAYER => barriers_do_not_grow_with_draws;
    On::BARE | On::SLOW => each_axis_at_its_limit;
    On::SWIFTSHADER =>
        indirect_draws_heed_offset_and_stride,
        every_kind_of_pass,
        overlapping_primitives_keep_their_order,
        resubmission_reads_the_arguments_again;
}

fn with_counts() -> Gpu {
    Gpu::builder()
        .feature(vk::PhysicalDeviceVulkan12Features::default().draw_indirect_count(true))
        .build()
}

/// Group x of draw d paints the cell (x, d) with the draw's width. With `task`, task groups do.
fn rows(gpu: &Gpu, canvas: &Canvas, task: bool) -> Pipeline {
    let builder = gpu.pipeline(canvas).fragment(COLOR_FRAGMENT);
    let (cell, value) = ("gl_DrawID * CANVAS.x + gl_WorkGroupID.x", "gl_NumWorkGroups.x");
    if !task {
        return builder.mesh(cell_mesh("", cell, value)).build();
    }
    let payload = "taskPayloadSharedEXT uvec2 paint;";
    let task = format!(
        "{payload} layout(local_size_x = 1) in; void main() {{ paint = uvec2({cell}, {value}); EmitMeshTasksEXT(1, 1, 1); }}"
    );
    builder.task(task).mesh(cell_mesh(payload, "paint.x", "paint.y")).build()
}

#[track_caller]
fn expect_rows(pixels: &Pixels<u32>, widths: &[u32]) {
    pixels.expect(|x, y| widths.get(y as usize).copied().filter(|&width| x < width).unwrap_or(0));
}

fn empty_grids_draw_nothing() {
    let gpu = with_counts();
    let canvas = gpu.canvas(8, 4);
    let arguments = gpu.buffer(&[0u32, 1, 1, 5, 0, 1, 5, 1, 0, 2, 1, 1]);
    for task in [false, true] {
        let pipeline = rows(&gpu, &canvas, task);
        let pixels = gpu.render(&canvas, |commands| {
            commands.bind(&pipeline);
            commands.draw_mesh(0, 1, 1);
            commands.draw_mesh(4, 0, 1);
            commands.draw_mesh(4, 1, 0);
            commands.draw_mesh_indirect(&arguments, 36, 0, 12);
            commands.draw_mesh_indirect_count((&arguments, 36), (&arguments, 0), 1, 12);
            commands.draw_mesh_indirect_count((&arguments, 36), (&arguments, 4), 0, 12);
            commands.draw_mesh_indirect(&arguments, 0, 4, 12);
        });
        expect_rows(&pixels, &[0, 0, 0, 2]);
    }
}

fn indirect_draws_heed_offset_and_stride() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(8, 4);
    let arguments = gpu.buffer_for(
        vk::BufferUsageFlags::INDIRECT_BUFFER,
        &[9u32, 3, 1, 1, 9, 9, 8, 1, 1, 9, 9, 5, 1, 1],
    );
    for task in [false, true] {
        let pipeline = rows(&gpu, &canvas, task);
        for (draws, stride, widths) in [(1, 0, &[3][..]), (3, 20, &[3, 8, 5]), (2, 40, &[3, 5])] {
            let pixels = gpu.render(&canvas, |commands| {
                commands.bind(&pipeline);
                commands.draw_mesh_indirect(&arguments, 4, draws, stride);
            });
            expect_rows(&pixels, widths);
        }
    }
}

fn the_gpu_writes_arguments_and_count() {
    let gpu = with_counts();
    let canvas = gpu.canvas(8, 6);
    let arguments = gpu.device_buffer(&[0u32; 32]);
    let write = "
        layout(local_size_x = 6) in;
        layout(binding = 0) buffer Arguments { uvec4 count; uvec4 draws[]; };
        layout(push_constant) uniform Wanted { uint wanted; };
        void main() {
            count.z = wanted;
            draws[gl_LocalInvocationIndex] = uvec4(7 - gl_LocalInvocationIndex, 1, 1, 99);
        }";
    let write = gpu.compute(
        write,
        &[gpu.set_for(vk::ShaderStageFlags::COMPUTE, &[Bind::Storage(&arguments)])],
        4,
    );
    for task in [false, true] {
        let pipeline = rows(&gpu, &canvas, task);
        for count in [2, 0, 1000] {
            gpu.run(|commands| {
                commands.bind(&write);
                commands.push(&write, 0, &[count as u32]);
                commands.dispatch(1, 1, 1);
                commands.barrier(
                    Stage::COMPUTE_SHADER,
                    Access::SHADER_WRITE,
                    Stage::DRAW_INDIRECT,
                    Access::INDIRECT_COMMAND_READ,
                );
                commands.bind(&pipeline);
                commands.pass(&canvas, || {
                    commands.draw_mesh_indirect_count((&arguments, 16), (&arguments, 8), 5, 16)
                });
            });
            expect_rows(&gpu.read(&canvas.color), &[7, 6, 5, 4, 3][..count.min(5)]);
        }
    }
}

fn resubmission_reads_the_arguments_again() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(8, 2);
    let arguments = gpu.buffer(&[0u32; 6]);
    for task in [false, true] {
        let pipeline = rows(&gpu, &canvas, task);
        let buffer = gpu.record(|commands| {
            commands.bind(&pipeline);
            commands.pass(&canvas, || commands.draw_mesh_indirect(&arguments, 0, 2, 12));
        });
        for widths in [[2, 3], [8, 0], [0, 0], [1, 7]] {
            arguments.write(0, &widths.map(|width| [width, 1, 1]));
            gpu.submit(&[buffer]);
            expect_rows(&gpu.read(&canvas.color), &widths);
        }
    }
}

fn every_kind_of_pass() {
    let gpu = Gpu::new();
    for (render_pass, depth, samples) in [(true, false, 1), (true, true, 4), (false, true, 4)] {
        let canvas = gpu.canvas_with(
            4,
            1,
            CanvasOptions { render_pass, depth, samples, ..Default::default() },
        );
        let mesh = "
            layout(local_size_x = 4) in;
            layout(triangles, max_vertices = 4, max_primitives = 2) out;
            layout(push_constant) uniform Column { uint x; };
            layout(location = 0) out vec4 color[];
            void main() {
                uint k = gl_LocalInvocationIndex;
                SetMeshOutputsEXT(4, 2);
                gl_MeshVerticesEXT[k].gl_Position = AT(x + k % 2, k / 2);
                color[k] = RGBA(x + 1);
                if (k < 2)
                    gl_PrimitiveTriangleIndicesEXT[k] = uvec3(0, 1, 2) + k;
            }";
        let pipeline =
            gpu.pipeline(&canvas).push_bytes(4).mesh(mesh).fragment(COLOR_FRAGMENT).build();
        gpu.run(|commands| {
            commands.bind(&pipeline);
            for (x, load) in [(0u32, vk::AttachmentLoadOp::CLEAR), (2, vk::AttachmentLoadOp::LOAD)]
            {
                commands.push(&pipeline, 0, &[x]);
                commands.begin_with(&canvas, load, Default::default());
                commands.draw_mesh(1, 1, 1);
                commands.end(&canvas);
                commands.full_barrier();
            }
        });
        gpu.read(&canvas.color).expect_cells(|x| [1u32, 0, 3, 0][x as usize]);
    }
}

/// Item n paints the cells n and n + 1 with its number, so cell n shows that n came after n - 1.
/// Items count through draws, task groups, mesh groups and primitives, in the specification's order.
fn overlapping_primitives_keep_their_order() {
    const MESH: &str = "
        layout(local_size_x = 16) in;
        layout(triangles, max_vertices = 48, max_primitives = 16) out;
        layout(location = 0) out vec4 color[];
        void main() {
            uint i = gl_LocalInvocationIndex, item = (FIRST + GROUP) * 8 + i / 2;
            SetMeshOutputsEXT(48, 16);
            for (uint k = 0; k < 3; k++) {
                gl_MeshVerticesEXT[45 - i * 3 + k].gl_Position = CELL(item + i % 2, k);
                color[45 - i * 3 + k] = RGBA(item + 1);
            }
            gl_PrimitiveTriangleIndicesEXT[i] = uvec3(45, 46, 47) - i * 3;
        }";
    const COMMON: &str = "
        layout(push_constant) uniform Draw { uint first; };
        #define GROUP (gl_WorkGroupID.x + gl_NumWorkGroups.x * (gl_WorkGroupID.y + gl_NumWorkGroups.y * gl_WorkGroupID.z))
        ";
    const PAYLOAD: &str = "taskPayloadSharedEXT uint inherited;";
    const TASK: &str = "
        layout(local_size_x = 1) in;
        void main() {
            inherited = first + (gl_DrawID * 12 + GROUP) * 30;
            EmitMeshTasksEXT(5, 3, 2);
        }";
    let gpu = Gpu::new();
    let canvas = gpu.canvas(128, 160);
    let builder = gpu.pipeline(&canvas).push_bytes(4).fragment(COLOR_FRAGMENT);
    let plain = builder
        .clone()
        .mesh(Shader::from([COMMON, MESH].concat()).define("FIRST", "first + gl_DrawID * 360"))
        .build();
    let tasked = (builder.task([COMMON, PAYLOAD, TASK].concat()))
        .mesh(Shader::from([COMMON, PAYLOAD, MESH].concat()).define("FIRST", "inherited"))
        .build();
    let arguments = gpu.buffer(&[[10u32, 6, 6], [6, 10, 6], [3, 2, 2], [2, 2, 3]]);
    let pixels = gpu.render(&canvas, |commands| {
        // Each draw has 360 mesh groups.
        let start = |pipeline, draw: u32| {
            commands.bind(pipeline);
            commands.push(pipeline, 0, &[draw * 360]);
        };
        start(&plain, 0);
        commands.draw_mesh(9, 8, 5);
        start(&tasked, 1);
        commands.draw_mesh_indirect(&arguments, 24, 2, 12);
        start(&plain, 3);
        commands.draw_mesh_indirect(&arguments, 0, 2, 12);
        start(&tasked, 5);
        commands.draw_mesh(2, 3, 2);
        start(&plain, 6);
        commands.draw_mesh(1, 360, 1);
    });
    let items = 7 * 360 * 8;
    pixels.expect_cells(|cell| if cell <= items { items.min(cell + 1) } else { 0 });
}

/// Draw n paints cell n. Neighbours alternate between two pipelines, and direct and indirect draws.
fn many_draws(gpu: &Gpu, draws: u32) {
    let canvas = gpu.canvas(100, 100);
    let builder = gpu.pipeline(&canvas).push_bytes(4).fragment(COLOR_FRAGMENT);
    let mesh = |value| cell_mesh("layout(push_constant) uniform Draw { uint n; };", "n", value);
    let pipelines =
        [builder.clone().mesh(mesh("n + 1")).build(), builder.mesh(mesh("n + 100000")).build()];
    let arguments = gpu.buffer(&[1u32; 3]);
    let pixels = gpu.render(&canvas, |commands| {
        for n in 0..draws {
            let pipeline = &pipelines[(n / 50 % 2) as usize];
            commands.bind(pipeline);
            commands.push(pipeline, 0, &[n]);
            if n % 7 == 0 {
                commands.draw_mesh_indirect(&arguments, 0, 1, 0)
            } else {
                commands.draw_mesh(1, 1, 1)
            }
        }
    });
    pixels.expect_cells(|n| if n < draws { n + [1, 100_000][(n / 50 % 2) as usize] } else { 0 });
}

fn ten_thousand_draws_in_a_pass() {
    many_draws(&Gpu::new(), 10_000);
}

fn barriers_do_not_grow_with_draws() {
    let barriers = [1, 69, 400].map(|draws| {
        apart(target(), &[], || {
            let gpu = Gpu::builder().stats().build();
            many_draws(&gpu, draws);
            let stats = gpu.finish().unwrap();
            let draws = u64::from(draws);
            assert_eq!(
                (stats.draws, stats.batches, stats.mesh_groups, stats.primitives),
                (draws, 1, draws, draws)
            );
            stats.barriers
        })
    });
    assert!(barriers[0] > 0 && barriers == [barriers[0]; 3], "{barriers:?}");
}

fn a_grid_taller_than_65535() {
    let gpu = Gpu::new();
    let groups = gpu.mesh_properties.max_mesh_work_group_count[1].min(68_734);
    assert!(groups == 68_734 || !target().emulates());
    let canvas = gpu.canvas(256, 270);
    let mesh = cell_mesh("", "gl_WorkGroupID.y", "gl_NumWorkGroups.y + gl_WorkGroupID.y");
    let pipeline = gpu.pipeline(&canvas).mesh(mesh).fragment(COLOR_FRAGMENT).build();
    gpu.render_mesh(&canvas, &pipeline, [1, groups, 1])
        .expect_cells(|cell| if cell < groups { groups + cell } else { 0 });
}

fn each_axis_at_its_limit() {
    time_limit(600);
    let gpu = Gpu::new();
    let canvas = gpu.canvas(2048, 2048);
    let group = "gl_WorkGroupID.x + gl_WorkGroupID.y + gl_WorkGroupID.z";
    let builder = gpu.pipeline(&canvas).fragment(COLOR_FRAGMENT);
    let payload = "taskPayloadSharedEXT uint group;";
    let task = format!(
        "{payload} layout(local_size_x = 1) in; void main() {{ group = {group}; EmitMeshTasksEXT(1, 1, 1); }}"
    );
    let plain = builder.clone().mesh(cell_mesh("", group, &format!("{group} + 1"))).build();
    let tasked = builder.task(task).mesh(cell_mesh(payload, "group", "group + 1")).build();
    let limits = gpu.mesh_properties;
    for (pipeline, limits) in
        [(plain, limits.max_mesh_work_group_count), (tasked, limits.max_task_work_group_count)]
    {
        for (axis, limit) in limits.into_iter().enumerate() {
            let mut grid = [1; 3];
            grid[axis] = limit;
            gpu.render_mesh(&canvas, &pipeline, grid)
                .expect_cells(|cell| if cell < limit { cell + 1 } else { 0 });
        }
    }
}
