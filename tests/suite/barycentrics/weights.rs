//! The weights of a triangle in perspective that the view volume clips at the side and the front.

use meshemu_tests::vk::ShaderStageFlags as Stage;

use super::*;
use crate::classic::*;

cases! {
    EVERYWHERE | On::UNOPTIMIZED | On::POLARIS => in_perspective, at_samples_and_centroids;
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
