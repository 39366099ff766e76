//! One compute workgroup runs a chunk of groups and becomes one draw. No size of chunk changes the picture.

use fastrand::Rng;
use meshemu_tests::*;

use crate::scene::*;
use crate::vertex_work::{TABLES, tables};

cases! {
    On::EMULATED => the_setting_decides_how_many_draws_there_are;
    On::EMULATED | On::MESA_ONLY =>
        each_kind_of_gpu_draws_every_way,
        draws_need_no_count_or_multi_draw,
        many_small_task_draws_take_one_draw_each,
        lavapipe_gives_a_chunk_to_each_group_that_may_loop;
    On::LAYER | On::FORCED | On::SWIFTSHADER => ragged_groups_keep_their_order;
    On::EMULATED | On::FORCED | On::GPU_NATIVE => each_group_starts_with_fresh_variables;
    On::LAYER | On::FORCED => a_draw_count_limits_no_later_draw;
    On::SHADER | On::FORCED => each_draw_keeps_its_own_descriptor, each_draw_keeps_its_own_push_constant;
    On::BARE => long_loops_run_to_their_end;
}

fn the_setting_decides_how_many_draws_there_are() {
    // Enough groups that no GPU spreads them more thinly. Each declares 4 primitives.
    for (setting, expected) in [("1", 16384), ("8", 8192), ("28", 2341)] {
        drop(below());
        let gpu = device(Gpu::builder()).env("MESHEMU_CUT_PRIMITIVES", setting).build();
        let canvas = gpu.canvas(SIDE * 2, SIDE * 2);
        let mut scene = Scene::new(&gpu, &canvas);
        scene.defines.push(("OUTPUTS", "4"));
        scene.check(&[Way::Direct.draw(1, 16384)]);
        assert_eq!(std::mem::take(&mut below().indirect_draws), expected, "{setting}");
    }
}

/// Every way to draw, at the layer's own settings: overflowing a small arena, and in a large one.
fn draw_every_way(disguise: Disguise, groups: u32) {
    below().disguise = Some(disguise);
    set_env("MESHEMU_CUT_PRIMITIVES", "auto");
    let ways = Way::ALL
        .into_iter()
        .filter(|&way| way != Way::Counted || disguise.hidden_extension.is_empty());
    let draws =
        |groups| (0..).zip(ways.clone()).map(move |(seed, way)| way.draw(seed, groups + seed));
    let gpu = device(Gpu::builder()).build();
    let canvas = gpu.canvas(SIDE, SIDE);
    let mut scene = Scene::new(&gpu, &canvas);
    scene.defines.push(("OUTPUTS", "4"));
    scene.check(&Vec::from_iter(draws(groups)));
    drop(scene);
    drop(gpu);
    overflowing(Gpu::builder(), |gpu| {
        Scene::new(gpu, &gpu.canvas(32, 32)).check(&Vec::from_iter(draws(MANY)))
    });
}

fn each_kind_of_gpu_draws_every_way() {
    let tiler: fn(&mut _) = |gpu| as_gpu(gpu, 0x5143);
    for properties in [NVIDIA.properties, |gpu| as_gpu(gpu, 0x1002), tiler] {
        apart(target(), &[], || draw_every_way(Disguise { properties, ..NVIDIA }, 2500));
    }
}

fn draws_need_no_count_or_multi_draw() {
    let no_count = Disguise { hidden_extension: ash::khr::draw_indirect_count::NAME, ..NVIDIA };
    let single = |gpu: &mut vk::PhysicalDeviceProperties| {
        as_gpu(gpu, 0x10de);
        gpu.limits.max_draw_indirect_count = 1;
    };
    for disguise in [no_count, Disguise { properties: single, ..no_count }] {
        apart(target(), &[], || draw_every_way(disguise, 2500));
    }
}

/// A classic draw between keeps them from sharing a multi-draw. The layer below tallies only draws with no count.
fn many_small_task_draws_take_one_draw_each() {
    below().disguise = Some(Disguise { properties: |gpu| as_gpu(gpu, 0x5143), ..NVIDIA });
    let gpu = device(Gpu::builder()).env("MESHEMU_CUT_PRIMITIVES", "auto").build();
    let pair = |seed| [Way::BoundedTask.draw(seed, 1 + seed % FAN), Way::Classic.draw(seed, 1)];
    let draws: Vec<_> = (0..100).flat_map(pair).collect();
    Scene::new(&gpu, &gpu.canvas(SIDE, SIDE)).check(&draws);
    assert_eq!(below().indirect_draws, 100);
}

/// The layer's counted draws come before its own plain ones, and before the application's.
fn a_draw_count_limits_no_later_draw() {
    let gpu = device(Gpu::builder()).core(|core| core.multi_draw_indirect = vk::TRUE).build();
    let canvas = gpu.canvas(SIDE, SIDE);
    let scene = Scene::new(&gpu, &canvas);
    let draws = [Way::Indirect.draw(1, 1), Way::Direct.draw(2, 300), Way::Indirect.draw(3, 1)];
    let classic = Way::Classic.draw(4, 5);
    let squares = gpu.buffer(&Vec::from_iter((0..5u32).flat_map(|n| [6, 1, 6 * n, 0])));
    gpu.render::<u32>(&canvas, |commands| {
        for draw in draws {
            scene.record(commands, &[draw]);
            commands.end(&canvas);
            commands.full_barrier();
            commands.begin_with(&canvas, vk::AttachmentLoadOp::LOAD, Default::default());
        }
        scene.record(commands, &[draws[0], Way::Classic.draw(4, 0)]);
        unsafe { gpu.cmd_draw_indirect(commands.handle, squares.handle, 0, 5, 16) };
    });
    scene.expect(&[&draws[..], &[draws[0], classic]].concat());
}

/// The index is the same throughout each draw, and so is not marked as non-uniform. Lavapipe 22.3 lacks
/// that feature, so there the draws must stay apart.
fn each_draw_keeps_its_own_descriptor() {
    const DRAWS: u32 = 4096;
    drop(below());
    let gpu = Gpu::new();
    let canvas = gpu.canvas(64, DRAWS / 64);
    let fragment = format!(
        "{TABLES} layout(location = 0) in vec4 number; layout(location = 0) out vec4 color;
        void main() {{ uint n = packUnorm4x8(number); color = RGBA(tables[n].values[0]); }}"
    );
    let pipeline = (gpu.pipeline(&canvas).set(tables(&gpu, vk::ShaderStageFlags::FRAGMENT)))
        .push_bytes(4)
        .mesh(cell_mesh("layout(push_constant) uniform Push { uint n; };", "n", "n % 4"))
        .fragment(fragment)
        .build();
    let pixels = gpu.render(&canvas, |commands| {
        commands.bind(&pipeline);
        for draw in 0..DRAWS {
            commands.push(&pipeline, 0, &[draw]);
            commands.draw_mesh(1, 1, 1);
        }
    });
    pixels.expect_cells(|cell| 10 + cell % 4);
    if target() == On::EMULATED && !on_gpu() {
        assert_eq!(below().indirect_draws, DRAWS);
    }
}

/// The draws of one command share their push constants, and each chooses its own element.
fn each_draw_keeps_its_own_push_constant() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(6, 1);
    let fragment = "layout(push_constant) uniform Push { uvec2 pairs[2][3]; };
        layout(location = 0) in vec4 number; layout(location = 0) out vec4 color;
        uint sum(uvec2 pair) { return pair.x + pair.y; }
        void main() { uint n = packUnorm4x8(number); color = RGBA(sum(pairs[n / 3][n % 3]) + pairs[1][0].x); }";
    let mesh = cell_mesh("", "gl_DrawID", "gl_DrawID");
    let pipeline = gpu.pipeline(&canvas).push_bytes(48).mesh(mesh).fragment(fragment).build();
    let arguments = gpu.buffer(&[[1u32; 3]; 6]);
    let pixels = gpu.render(&canvas, |commands| {
        commands.bind(&pipeline);
        commands.push(&pipeline, 0, &Vec::from_iter(0..12u32));
        commands.draw_mesh_indirect(&arguments, 0, 6, 12);
    });
    pixels.expect_cells(|cell| 4 * cell + 1 + 6);
}

/// Primitive p of group g paints the cell `cell(g, p)` with a number that grows in drawing order.
const RAGGED: &str = "
    layout(local_size_x = LANES) in;
    layout(TOPOLOGY, max_vertices = CORNERS * MOST, max_primitives = MOST) out;
    layout(binding = 0) readonly buffer Counts { uint counts[]; };
    layout(location = 0) flat out uint paint[];
    void main() {
        uint group = gl_WorkGroupID.x, count = counts[group];
        SetMeshOutputsEXT(CORNERS * count, count);
        for (uint p = gl_LocalInvocationIndex; p < count; p += LANES) {
            uint cell = (group * 7 + p * 5) % 1024;
            vec2 centre = vec2(cell % 32, cell / 32) + 0.5;
            for (uint k = 0; k < CORNERS; k++) {
                vec2 at = centre + OFFSET;
                gl_MeshVerticesEXT[CORNERS * p + k].gl_Position = vec4(at / 16 - 1, 0.5, 1);
                if (CORNERS == 1) gl_MeshVerticesEXT[p].gl_PointSize = 1;
                paint[CORNERS * p + k] = group * 256 + p + 1;
            }
            INDICES;
            if (MARKS) gl_MeshPrimitivesEXT[p].gl_CullPrimitiveEXT = (group + p) % 3 == 0;
        }
    }";
const PAINT: &str = "
    layout(location = 0) flat in uint paint;
    layout(location = 0) out vec4 result;
    void main() { result = RGBA(paint); }";

/// Groups with odd, even and no primitives share the words of a chunk's indices.
fn ragged_groups_keep_their_order() {
    let topologies = [
        ("points", "vec2(0)", "gl_PrimitivePointIndicesEXT[p] = p"),
        ("lines", "vec2(k - 0.5, 0)", "gl_PrimitiveLineIndicesEXT[p] = 2 * p + uvec2(0, 1)"),
        (
            "triangles",
            "vec2(k == 1, k == 2) - 0.3",
            "gl_PrimitiveTriangleIndicesEXT[p] = 3 * p + uvec3(0, 1, 2)",
        ),
    ];
    let gpu = Gpu::new();
    let canvas = gpu.canvas(32, 32);
    for seed in seeds(6) {
        let mut random = Rng::with_seed(seed);
        let (corners, marks) = (seed as usize % 3 + 1, seed / 3 % 2 == 1);
        let (topology, offset, indices) = topologies[corners - 1];
        let (most, lanes) = (random.u32(1..=85), [1, 5, 32, 64, 96][random.usize(..5)]);
        let count = |_| [0, 1, most, random.u32(..=most)][random.usize(..4)];
        let counts: Vec<u32> = (0..90).map(count).collect();
        let mut expected = [u32::from_le_bytes(CLEAR); 1024];
        for (group, &count) in (0..).zip(&counts) {
            for p in (0..count).filter(|p| !marks || (group + p) % 3 != 0) {
                expected[(group * 7 + p * 5) as usize % 1024] = group * 256 + p + 1;
            }
        }
        println!("{topology}: {most} at most, {lanes} invocations, marks: {marks}");
        let mesh = Shader::from(RAGGED).define("TOPOLOGY", topology).define("CORNERS", corners);
        let mesh = mesh.define("OFFSET", format!("({offset})")).define("INDICES", indices);
        let mesh = mesh.define("MOST", most).define("LANES", lanes).define("MARKS", marks);
        let set = gpu.set(&[Bind::Storage(&gpu.buffer(&counts))]);
        let pipeline = gpu.pipeline(&canvas).set(set).mesh(mesh).fragment(PAINT).build();
        gpu.render_mesh(&canvas, &pipeline, [90, 1, 1])
            .expect_cells(|cell| expected[cell as usize]);
    }
}

fn each_group_starts_with_fresh_variables() {
    let zeroing = vk::PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures::default()
        .shader_zero_initialize_workgroup_memory(true);
    let gpu = Gpu::builder().api(3).feature(zeroing).build();
    let canvas = gpu.canvas(128, 64);
    let mesh = "#extension GL_EXT_null_initializer : require
        layout(local_size_x = 3) in;
        layout(triangles, max_vertices = 3, max_primitives = 1) out;
        layout(location = 0) flat out uint paint[];
        struct Sums { uint one; uvec2 rows[2][3]; };
        shared Sums sums = {};
        uint own[2] = {};
        void main() {
            uint i = gl_LocalInvocationIndex, group = gl_WorkGroupID.x;
            own[group % 2] += 1;
            atomicAdd(sums.one, 1);
            sums.rows[1][i].y += 10;
            barrier();
            SetMeshOutputsEXT(3, 1);
            gl_MeshVerticesEXT[i].gl_Position = CELL(group, i);
            paint[i] = group << 8 | (own[0] + own[1] + sums.one + sums.rows[1][2].y);
            gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
        }";
    let pipeline = gpu.pipeline(&canvas).mesh(mesh).fragment(PAINT).build();
    gpu.render_mesh(&canvas, &pipeline, [8192, 1, 1]).expect_cells(|cell| cell << 8 | 14);
}

/// The scene's shader has no loop, but the layer needs one for the indices of 256 primitives.
fn lavapipe_gives_a_chunk_to_each_group_that_may_loop() {
    for (outputs, expected) in [("4", 16), ("256", 160)] {
        drop(below());
        let gpu = device(Gpu::builder()).env("MESHEMU_CUT_PRIMITIVES", "auto").build();
        let canvas = gpu.canvas(SIDE, SIDE);
        let mut scene = Scene::new(&gpu, &canvas);
        scene.defines.push(("OUTPUTS", outputs));
        scene.check(&[Way::Direct.draw(1, 160)]);
        assert_eq!(std::mem::take(&mut below().indirect_draws), expected, "{outputs}");
    }
}

/// Lavapipe allows an invocation 65,535 iterations in all, which the groups of a chunk would share.
fn long_loops_run_to_their_end() {
    let gpu = Gpu::builder().env("MESHEMU_OPTIMIZE", "off").build();
    let canvas = gpu.canvas(8, 8);
    let count = "layout(binding = 0) readonly buffer In { uint steps; };
        uint count() { uint x = 1; for (uint i = 0; i < steps; i++) x = x * 3 + i; return x; }";
    let set = gpu.set(&[Bind::Storage(&gpu.buffer(&[50_000u32]))]);
    let mesh = cell_mesh(count, "gl_WorkGroupID.x", "count()");
    let pipeline = gpu.pipeline(&canvas).set(set).mesh(mesh).fragment(COLOR_FRAGMENT).build();
    let expected = (0..50_000).fold(1u32, |x, i| x.wrapping_mul(3).wrapping_add(i));
    gpu.render_mesh(&canvas, &pipeline, [64, 1, 1]).expect_cells(|_| expected);
}
