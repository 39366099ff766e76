//! Classic pipelines whose values do not fit in varyings, and go through memory.

use meshemu_tests::vk::ShaderStageFlags as Stage;

use super::*;

cases! {
    // NVIDIA's driver 580 fails these two with its own barycentrics. The cause is not known.
    On::EMULATED | On::FORCED => every_location_per_vertex, in_several_views;
    On::EMULATED | On::FORCED | On::GPU_NATIVE => many_ordinary_varyings;
    On::BARE => more_values_than_the_ring_holds;
}

const SIDE: u32 = 64;
const VALUE: &str = "#define VALUE(n, i) (uvec4(0, 1, 2, 3) + 4 * (i) + 1000 * (n))\n";

/// Writes vertex `n`, whose triangle covers a pixel of its own.
fn writer(count: u32, main: &str) -> String {
    format!(
        "{VALUE}layout(location = 0) out uvec4 v[{count}];
        void write(uint n) {{
            for (uint i = 0; i < {count}; i++) v[i] = VALUE(n, i);
            gl_Position = CELL(n / 3 % {}, n % 3);
        }}
        {main}",
        SIDE * SIDE
    )
}

const VERTEX: &str = "void main() { write(gl_VertexIndex); }";

/// Gives the number of the triangle's last vertex, if one of its values is right at each corner.
fn reader(count: u32) -> Shader {
    fragment(&format!(
        "{VALUE}layout(location = 0) pervertexEXT in uvec4 v[][{count}];
        layout(location = 0) out vec4 color;
        void main() {{
            uint first = v[0][0].x / 1000;
            bool right = abs(dot(gl_BaryCoordEXT, vec3(1)) - 1) < 0.001;
            uint i = first / 3 % {count};
            for (uint n = 0; n < 3; n++) right = right && v[n][i] == VALUE(first + n, i);
            color = RGBA(right ? first + 2 : 0u);
        }}"
    ))
}

fn expect_triangles(gpu: &Gpu, canvas: &Canvas, pipeline: &Pipeline, first: u32, count: u32) {
    let pixels: Pixels<u32> = gpu.render(canvas, |c| {
        c.bind(pipeline);
        unsafe { gpu.cmd_draw(c.handle, 3 * count, 1, 3 * first, 0) };
    });
    pixels.expect_cells(|i| 3 * (first + count - SIDE * SIDE + i) + 2);
}

fn every_location_per_vertex() {
    let gpu = builder().without_mesh().build();
    let canvas = gpu.canvas(SIDE, SIDE);
    // Position, PointSize and the distances take the other two.
    let count = gpu.properties.limits.max_vertex_output_components / 4 - 2;
    let start = || gpu.pipeline(&canvas).fragment(reader(count));
    let geometry = "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        void main() { for (int n = 0; n < 3; n++) { write(3 * gl_PrimitiveIDIn + n); EmitVertex(); } }";
    let pipelines = [
        start().vertex(writer(count, VERTEX)).build(),
        start().vertex("void main() {}").stage(Stage::GEOMETRY, writer(count, geometry)).build(),
    ];
    for pipeline in &pipelines {
        expect_triangles(&gpu, &canvas, pipeline, 0, SIDE * SIDE);
    }
}

/// More than a geometry shader takes in, on most drivers.
fn many_ordinary_varyings() {
    let gpu = builder().without_mesh().build();
    let canvas = gpu.canvas(SIDE, SIDE);
    let main = "layout(location = 0) flat in uvec4 v[28]; layout(location = 0) out vec4 color;
        void main() {
            uint first = v[0].x / 1000;
            bool right = gl_BaryCoordEXT.x > 0;
            for (uint i = 0; i < 28; i++) right = right && v[i] == VALUE(first, i);
            color = RGBA(right ? first + 2 : 0u);
        }";
    let pipeline = gpu.pipeline(&canvas).vertex(writer(28, VERTEX));
    let pipeline = pipeline.fragment(fragment(&[VALUE, main].concat())).build();
    expect_triangles(&gpu, &canvas, &pipeline, 0, SIDE * SIDE);
}

fn in_several_views() {
    let features = vk::PhysicalDeviceMultiviewFeatures::default().multiview(true);
    let gpu = builder().without_mesh().feature(features).build();
    let options = CanvasOptions { layers: 2, view_mask: 0b11, ..Default::default() };
    let canvas = gpu.canvas_with(2, 2, options);
    let main = "void main() { write(gl_VertexIndex + 30 * gl_ViewIndex); gl_Position = CELL(0, gl_VertexIndex); }";
    let vertex = format!("#extension GL_EXT_multiview : require\n{}", writer(12, main));
    let pipeline = gpu.pipeline(&canvas).vertex(vertex).fragment(reader(12)).build();
    let pixels: Pixels<u32> = gpu.render(&canvas, |c| {
        c.bind(&pipeline);
        c.draw(3);
    });
    assert_eq!([pixels.at(0, 0), pixels.at(0, 2)], [2, 32]);
}

/// Lavapipe shades a pass's vertices before its fragments, so there each pass must fit by itself.
fn more_values_than_the_ring_holds() {
    let gpu = builder().without_mesh().build();
    let canvas = gpu.canvas(SIDE, SIDE);
    let pipeline = gpu.pipeline(&canvas).vertex(writer(12, VERTEX)).fragment(reader(12)).build();
    let count = SIDE * SIDE * if on_gpu() { 64 } else { 6 };
    for pass in 0..3 {
        expect_triangles(&gpu, &canvas, &pipeline, pass * count, count);
    }
}
