//! Points, whose size must not change because the device has barycentrics.

use meshemu_tests::vk::{PrimitiveTopology as Topology, ShaderStageFlags as Stage};

use super::*;

cases! {
    EVERYWHERE | On::POLARIS => later_stages_need_write_no_size, a_point_keeps_its_size_and_has_one_vertex;
    On::EMULATED | On::FORCED => triangles_drawn_as_points_keep_their_size;
}

fn without_later_sizes() -> GpuBuilder {
    builder().without_mesh().core(|core| core.shader_tessellation_and_geometry_point_size = 0)
}

fn draw(gpu: &Gpu, canvas: &Canvas, pipeline: &Pipeline, vertices: u32) -> Pixels {
    gpu.render(canvas, |c| {
        c.bind(pipeline);
        c.draw(vertices);
    })
}

/// Without the feature, such a shader must not write a size, and its points have the size 1.
fn later_stages_need_write_no_size() {
    let gpu = without_later_sizes().build();
    let canvas = gpu.canvas(3, 3);
    let place = "gl_Position = AT(1.5, 1.5);";
    let geometry = format!(
        "layout(points) in; layout(points, max_vertices = 1) out;
        void main() {{ {place} EmitVertex(); }}"
    );
    let control = "layout(vertices = 1) out;
        void main() { gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = 1; }";
    let evaluation = format!("layout(isolines, point_mode) in; void main() {{ {place} }}");
    for value in ["1", "gl_BaryCoordEXT.x"] {
        let main = format!(
            "layout(location = 0) out vec4 color; void main() {{ color = vec4({value}); }}"
        );
        let start = || gpu.pipeline(&canvas).vertex("void main() {}").fragment(fragment(&main));
        let emitted = (start().stage(Stage::GEOMETRY, &geometry))
            .with(|p| p.assembly.topology = Topology::POINT_LIST);
        let tessellated = (start().stage(Stage::TESSELLATION_CONTROL, control))
            .stage(Stage::TESSELLATION_EVALUATION, &evaluation)
            .with(|p| (p.assembly.topology, p.patch_points) = (Topology::PATCH_LIST, 1));
        for pipeline in [emitted.build(), tessellated.build()] {
            draw(&gpu, &canvas, &pipeline, 1)
                .expect(|x, y| if (x, y) == (1, 1) { WHITE } else { CLEAR });
        }
    }
}

/// Pixel x reads corner x, and the values fill every location.
fn a_point_keeps_its_size_and_has_one_vertex() {
    let gpu = without_later_sizes().build();
    let canvas = gpu.canvas(5, 3);
    let vertex = "layout(location = 0) out Block { float a; ivec2 b; } block;
        layout(location = 2) out vec4 many[27];
        void main() {
            gl_Position = AT(1.5, 1.5) * 3;
            gl_PointSize = 3;
            block.a = 10; block.b = ivec2(20, 30);
            for (int i = 0; i < 27; i++) many[i] = vec4(i);
        }";
    let main = "layout(location = 0) pervertexEXT in Block { float a; ivec2 b; } block[];
        layout(location = 2) pervertexEXT in vec4 many[][27];
        layout(location = 0) out vec4 color;
        void main() {
            int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
            vec3 weights = gl_BaryCoordEXT + interpolateAtOffset(gl_BaryCoordNoPerspEXT, vec2(0.25));
            color = vec4(block[x].a, block[x].b[y % 2], many[x][13 * y].w, 50 * weights[x]) / 255;
        }";
    let pipeline = gpu.pipeline(&canvas).vertex(vertex).fragment(fragment(main));
    let pipeline = pipeline.with(|p| p.assembly.topology = Topology::POINT_LIST).build();
    draw(&gpu, &canvas, &pipeline, 1).expect(|x, y| match x {
        0..3 => [10, 20 + 10 * (y as u8 % 2), 13 * y as u8, if x == 0 { 100 } else { 0 }],
        _ => CLEAR,
    });
}

/// Vulkan allows such a point the size 1 unless `maintenance5` says otherwise, so this compares with a
/// pipeline that has no barycentrics.
fn triangles_drawn_as_points_keep_their_size() {
    let gpu = match target() == On::FORCED || on_gpu() {
        true => (without_later_sizes().extension(khr::maintenance5::NAME))
            .feature(vk::PhysicalDeviceMaintenance5FeaturesKHR::default().maintenance5(true)),
        false => builder().without_mesh().core(|core| {
            (core.geometry_shader, core.tessellation_shader) = (0, 0);
            core.shader_tessellation_and_geometry_point_size = 0;
        }),
    };
    let gpu = gpu.build();
    let canvas = gpu.canvas(12, 12);
    let vertex = "void main() {
        gl_Position = AT(gl_VertexIndex == 1 ? 8.5 : 2.5, gl_VertexIndex == 2 ? 8.5 : 2.5);
        gl_PointSize = 3;
    }";
    let [plain, weighted] = ["1", "dot(gl_BaryCoordEXT, vec3(2))"].map(|value| {
        let main = format!(
            "layout(location = 0) out vec4 color; void main() {{ color = vec4({value}); }}"
        );
        let pipeline = gpu.pipeline(&canvas).vertex(vertex).fragment(fragment(&main));
        let pipeline = pipeline.with(|p| p.raster.polygon_mode = vk::PolygonMode::POINT).build();
        draw(&gpu, &canvas, &pipeline, 3)
    });
    assert_eq!(plain.at(2, 2), WHITE);
    assert_eq!(weighted.data, plain.data);
}
