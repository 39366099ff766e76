//! The weights of a triangle in perspective that the view volume clips at the side and the front.

use meshemu_tests::vk::ShaderStageFlags as Stage;

use super::*;
use crate::classic::*;

cases! {
    EVERYWHERE | On::UNOPTIMIZED | On::POLARIS => in_perspective, at_samples_and_centroids;
    EVERYWHERE => whatever_the_vertex_numbers, whatever_the_vertex_indices;
    On::EMULATED => with_vertices_computed_in_the_vertex_shader;
    On::EMULATED | On::GPU_ONLY => as_the_driver_has_them;
}

const SIZE: u32 = 32;
/// In pixels, with z and w. The corners lie on the subpixel grid, so snapping moves nothing.
const CORNERS: [[f32; 4]; 3] =
    [[2.0, 3.0, 0.5, 1.0], [40.0, 9.0, 0.9, 4.0], [7.0, 30.0, -0.25, 2.0]];

fn corner() -> String {
    let list =
        CORNERS.map(|[x, y, z, w]| format!("vec4(AT({x}, {y}).xy, {z}, 1) * {w}")).join(", ");
    format!("#define CORNER(n) vec4[]({list})[n]\n#define COLOR(n) mat3(1)[n]\n")
}

/// Each way to draw it. A corner's colour is its unit vector.
fn pipelines(gpu: &Gpu, canvas: &Canvas, fragment: &Shader) -> Vec<(&'static str, Pipeline)> {
    let vertex = corner()
        + "layout(location = 0) out vec3 color;
        void main() { gl_Position = CORNER(gl_VertexIndex); color = COLOR(gl_VertexIndex); }";
    let geometry = "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        layout(location = 0) in vec3 given[]; layout(location = 0) out vec3 color;
        void main() {
            for (int i = 0; i < 3; i++) { gl_Position = gl_in[i].gl_Position; color = given[i]; EmitVertex(); }
        }";
    let mesh = |extra: &str| {
        corner()
            + "layout(local_size_x = 3) in; layout(triangles, max_vertices = 256, max_primitives = 1) out;
            layout(location = 0) out vec3 color[];
            void main() {
                SetMeshOutputsEXT(256, 1);
                uint n = gl_LocalInvocationIndex;
                gl_MeshVerticesEXT[253 + n].gl_Position = CORNER(n);
                color[253 + n] = COLOR(n);
                gl_PrimitiveTriangleIndicesEXT[0] = uvec3(253, 254, 255);"
            + extra
            + "}"
    };
    let start = || gpu.pipeline(canvas).fragment(fragment.clone());
    let tessellated = (start().vertex(&vertex).stage(Stage::TESSELLATION_CONTROL, PASS_CONTROL))
        .stage(Stage::TESSELLATION_EVALUATION, PASS_EVALUATION)
        .with(|p| p.assembly.topology = vk::PrimitiveTopology::PATCH_LIST);
    vec![
        ("vertex", start().vertex(&vertex).build()),
        ("tessellation", tessellated.build()),
        ("geometry", start().vertex(&vertex).stage(Stage::GEOMETRY, geometry).build()),
        ("mesh", start().mesh(mesh("")).build()),
        ("mesh with a layer", start().mesh(mesh("gl_MeshPrimitivesEXT[0].gl_Layer = 0;")).build()),
    ]
}

fn draw<T: bytemuck::Pod>(
    gpu: &Gpu,
    canvas: &Canvas,
    (name, pipeline): &(&str, Pipeline),
) -> Pixels<T> {
    println!("{name}");
    gpu.render(canvas, |c| {
        c.bind(pipeline);
        if name.starts_with("mesh") { c.draw_mesh(1, 1, 1) } else { c.draw(3) }
    })
}

/// The weights on the screen, and those in perspective.
fn weights(x: f32, y: f32) -> [[f32; 3]; 2] {
    let area = |i: usize| {
        let [b, c] = [1, 2].map(|step| CORNERS[(i + step) % 3]);
        (b[0] - x) * (c[1] - y) - (c[0] - x) * (b[1] - y)
    };
    let scaled = |v: [f32; 3]| v.map(|part| part / v.iter().sum::<f32>());
    [scaled([0, 1, 2].map(area)), scaled([0, 1, 2].map(|i| area(i) / CORNERS[i][3]))]
}

/// Red is the first corner's weight in perspective and green the second's, blue is the third's on
/// the screen, and alpha the second's in perspective, `offset` to the right and up.
fn pictures(offset: f32) -> Vec<Pixels<[f32; 4]>> {
    let gpu = builder().build();
    let options = CanvasOptions { format: vk::Format::R32G32B32A32_SFLOAT, ..Default::default() };
    let canvas = gpu.canvas_with(SIZE, SIZE, options);
    let fragment = fragment(
        "layout(location = 0) pervertexEXT in vec3 color[]; layout(location = 0) out vec4 result;
        void main() {
            mat3 colors = mat3(color[0], color[1], color[2]);
            result = vec4((colors * gl_BaryCoordEXT).xy, (colors * gl_BaryCoordNoPerspEXT).z,
                (colors * MOVED).y);
        }",
    );
    let moved = format!("interpolateAtOffset(gl_BaryCoordEXT, vec2({offset}, -{offset}))");
    let fragment = fragment.define("MOVED", if offset == 0.0 { "gl_BaryCoordEXT" } else { &moved });
    pipelines(&gpu, &canvas, &fragment).iter().map(|each| draw(&gpu, &canvas, each)).collect()
}

/// Clipping makes new vertices, which are snapped; and lavapipe only approximates an offset.
fn near(a: [f32; 4], b: [f32; 4]) -> bool {
    a.iter().zip(b).zip([5e-4, 5e-4, 5e-4, 1.5e-3]).all(|((a, b), most)| (a - b).abs() < most)
}

fn in_perspective() {
    for (offset, pixels) in
        [0.0, 0.25].into_iter().flat_map(|by| std::iter::repeat(by).zip(pictures(by)))
    {
        let expected = |x, y| {
            let centre = [x, y].map(|pixel| pixel as f32 + 0.5);
            let [linear, perspective] = weights(centre[0], centre[1]);
            let depth: f32 = linear.iter().zip(CORNERS).map(|(weight, at)| weight * at[2]).sum();
            let moved = weights(centre[0] + offset, centre[1] - offset)[1];
            match linear.into_iter().fold(depth, f32::min) {
                ..-0.002 => [0.0; 4],
                0.002.. => [perspective[0], perspective[1], linear[2], moved[1]],
                _ => pixels.at(x, y),
            }
        };
        pixels.expect_by(expected, near);
    }
}

fn as_the_driver_has_them() {
    let both = || [0.0, 0.25].map(pictures).concat();
    let native = apart(On::NATIVE, &[], both);
    for (emulated, native) in both().iter().zip(native) {
        emulated.expect_by(|x, y| native.at(x, y), near);
    }
}

/// An ordinary varying of the same colours is interpolated in each form beside the weights.
fn at_samples_and_centroids() {
    let gpu = builder().build();
    let canvas = gpu.canvas_with(SIZE, SIZE, CanvasOptions { samples: 4, ..Default::default() });
    let fragment = fragment(
        "layout(location = 0) in vec3 color; layout(location = 0) out vec4 result;
        // The tessellator may start at any corner.
        vec3 sorted(vec3 v) { float low = min(v.x, min(v.y, v.z)), high = max(v.x, max(v.y, v.z)); return vec3(low, high, 0); }
        bool same(vec3 a, vec3 b) { return distance(sorted(a), sorted(b)) < 1e-4; }
        void main() {
            vec3 apart = vec3(interpolateAtSample(gl_BaryCoordEXT.x, 2), interpolateAtSample(gl_BaryCoordEXT, 2).yz);
            result = vec4(!same(interpolateAtCentroid(color), interpolateAtCentroid(gl_BaryCoordEXT)),
                !same(interpolateAtSample(color, 2), apart), 0, 1);
        }",
    );
    for pipeline in pipelines(&gpu, &canvas, &fragment) {
        let pixels: Pixels = draw(&gpu, &canvas, &pipeline);
        pixels.expect(|x, y| [0, 0, 0, pixels.at(x, y)[3]]);
        assert!(pixels.data.iter().filter(|texel| (1..255).contains(&texel[3])).count() > 20);
    }
}

/// Triangle t fills the corner of tile t, from vertices of random numbers and depths.
fn whatever_the_vertex_numbers() {
    let gpu = with_provoking_modes(builder()).build();
    let options = CanvasOptions { format: vk::Format::R32_SFLOAT, ..Default::default() };
    let (canvas, numbers) = (gpu.canvas_with(64, 64, options), gpu.buffer(&[0u32; 192]));
    let mesh = "layout(local_size_x = 64) in; layout(triangles, max_vertices = 256, max_primitives = 64) out;
        layout(binding = 0) readonly buffer Numbers { uint numbers[]; };
        layout(location = 0) out vec3 color[];
        void main() {
            SetMeshOutputsEXT(256, 64);
            uint t = gl_LocalInvocationIndex;
            uvec3 v = uvec3(numbers[3 * t], numbers[3 * t + 1], numbers[3 * t + 2]);
            for (int k = 0; k < 3; k++) {
                gl_MeshVerticesEXT[v[k]].gl_Position = AT(8 * (t % 8 + k % 2), 8 * (t / 8 + k / 2)) * (1 << v[k] % 3);
                color[v[k]] = mat3(1)[k];
            }
            gl_PrimitiveTriangleIndicesEXT[t] = v;
        }";
    let fragment = fragment(
        "layout(location = 0) in vec3 color; layout(location = 0) out float error;
        void main() { vec3 off = abs(color - gl_BaryCoordEXT); error = 1 + max(off.x, max(off.y, off.z)); }",
    );
    let start = gpu
        .pipeline(&canvas)
        .set(gpu.set(&[Bind::Storage(&numbers)]))
        .mesh(mesh)
        .fragment(fragment);
    let pipelines = [("mesh", start.build()), ("mesh, last", start.with(provoke_last).build())];
    for seed in seeds(8) {
        let mut shuffled: Vec<u32> = (0..256).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut shuffled);
        numbers.write(0, &shuffled[..192]);
        let errors: Pixels<f32> = draw(&gpu, &canvas, &pipelines[seed as usize % 2]);
        println!("seed {seed}: {}", errors.data.iter().copied().fold(1.0, f32::max) - 1.0);
        let expected = |x: u32, y: u32| if x % 8 + y % 8 < 7 { 1.0 } else { errors.at(x, y) };
        errors.expect_by(expected, |a, b| (a - b).abs() < 5e-5);
    }
}

/// As above, in a classic pipeline. In the wireframe, each triangle has one of its vertices twice.
fn whatever_the_vertex_indices() {
    const TILES: u32 = 64 * 64;
    let gpu = builder().without_mesh().core(|core| core.fill_mode_non_solid = vk::TRUE).build();
    let options = CanvasOptions { format: vk::Format::R32_SFLOAT, ..Default::default() };
    let (canvas, indices) =
        (gpu.canvas_with(256, 256, options), gpu.buffer(&[[0u32; 3]; TILES as _]));
    let vertex = "layout(location = 0) out vec3 color; layout(location = 1) out vec3 corners;
        void main() {
            uint k = gl_VertexIndex % 4, t = gl_VertexIndex / 4 % 4096;
            gl_Position = AT(4 * (t % 64) + 0.25 + 3.5 * (k % 2), 4 * (t / 64) + 0.25 + 3.5 * (k / 2));
            color = corners = mat3(1)[k];
        }";
    let fragment = fragment(
        "layout(location = 0) in vec3 color; layout(location = 1) pervertexEXT in vec3 corners[];
        layout(location = 0) out float error;
        void main() {
            error = 1 + distance(color, mat3(corners[0], corners[1], corners[2]) * gl_BaryCoordEXT);
        }",
    );
    let start = gpu.pipeline(&canvas).vertex(vertex).fragment(fragment);
    let pipelines =
        [start.build(), start.with(|p| p.raster.polygon_mode = vk::PolygonMode::LINE).build()];
    for seed in seeds(8) {
        let (mut random, is_wireframe) = (fastrand::Rng::with_seed(seed), seed % 4 == 3);
        let triangle = |t| {
            let mut corners = [0, 1, 2].map(|k| 4 * (TILES * random.u32(..16) + t) + k);
            if is_wireframe {
                corners[t as usize % 3] = corners[(t as usize + 1) % 3];
            }
            corners
        };
        indices.write(0, &(0..TILES).map(triangle).collect::<Vec<_>>());
        let errors: Pixels<f32> = gpu.render(&canvas, |c| unsafe {
            c.bind(&pipelines[usize::from(is_wireframe)]);
            gpu.cmd_bind_index_buffer(c.handle, indices.handle, 0, vk::IndexType::UINT32);
            gpu.cmd_draw_indexed(c.handle, 3 * TILES, 1, 0, 0, 0);
        });
        let drawn = errors.data.iter().filter(|&&error| error != 0.0).count();
        println!(
            "seed {seed}: {drawn} drawn, {}",
            errors.data.iter().copied().fold(1.0, f32::max) - 1.0
        );
        // A driver may drop a triangle that has no area.
        assert!(is_wireframe || drawn >= 6 * TILES as usize);
        errors.expect_by(|x, y| errors.at(x, y).ceil().min(1.0), |a, b| (a - b).abs() < 2e-4);
    }
}

fn with_vertices_computed_in_the_vertex_shader() {
    let gpu = builder()
        .env("MESHEMU_LOG", "debug")
        .env("MESHEMU_OPTIMIZE", "move-vertex-work,cull")
        .build();
    let canvas = gpu.canvas(8, 8);
    let mesh =
        "layout(local_size_x = 4) in; layout(triangles, max_vertices = 4, max_primitives = 2) out;
        void main() {
            SetMeshOutputsEXT(4, 2);
            uint n = gl_LocalInvocationIndex;
            gl_MeshVerticesEXT[n].gl_Position = AT(n % 2 * 8, n / 2 * 8);
            if (n < 2) gl_PrimitiveTriangleIndicesEXT[n] = uvec3(3 * n, 1, 2);
        }";
    let main = "layout(location = 0) out vec4 color; void main() { color = vec4(gl_BaryCoordEXT * 16 / 255, 0); }";
    let pipeline = gpu.pipeline(&canvas).mesh(mesh).fragment(fragment(main)).build();
    assert!(layer_log().contains("vertex_work_moved: true"), "{}", layer_log());
    draw::<Rgba>(&gpu, &canvas, &("mesh", pipeline)).expect(|x, y| {
        let [x, y] = [x, y].map(|pixel| 2 * pixel as u8 + 1);
        if x + y <= 16 { [16 - x - y, x, y, 0] } else { [x + y - 16, 16 - y, 16 - x, 0] }
    });
}
