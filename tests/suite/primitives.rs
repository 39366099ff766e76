//! Per-primitive outputs, on two triangles that share an edge.

use meshemu_tests::vk::ShaderStageFlags as Stage;
use meshemu_tests::*;

use crate::classic::{Objects, with_objects};
use crate::outputs::showing;
use crate::rasterization::{provoke_last, with_provoking_vertex};

cases! {
    On::SHADER => each_triangle_has_its_own_value, flat_vertex_values_keep_their_provoking_vertex;
    On::SHADER => primitive_ids_arrive, each_triangle_has_its_own_layer, each_triangle_has_its_own_viewport;
    On::SHADER => lines_and_points_have_their_own_values;
    On::REWRITTEN => an_input_without_its_decoration, primitive_ids_without_their_decoration;
    On::SWIFTSHADER => each_triangle_has_its_own_value, lines_and_points_have_their_own_values;
    On::LAYER | On::SWIFTSHADER => a_classic_pipeline_shares_a_reader_of_primitive_ids;
    On::FORCED => classic_shader_objects_share_a_reader_of_primitive_ids,
        classic_draws_that_cannot_have_primitive_ids_are_skipped,
        execution_sets_get_no_reader_that_cannot_have_primitive_ids;
}

/// Covers a canvas of 2 x 1 with the triangles 0, 1, 2 on the left and 0, 3, 2 on the right, whose
/// first and last corners are shared. Invocation `i` runs `primitive` for each.
fn pair(declarations: &str, primitive: &str) -> String {
    format!(
        "{declarations}
        layout(local_size_x = 4) in;
        layout(triangles, max_vertices = 4, max_primitives = 2) out;
        layout(location = 0) flat out uint vertex[];
        void main() {{
            uint i = gl_LocalInvocationIndex;
            SetMeshOutputsEXT(4, 2);
            gl_MeshVerticesEXT[i].gl_Position = AT(uvec4(0, 0, 2, 2)[i], uvec4(0, 1, 1, 0)[i]);
            vertex[i] = 0x10 + i;
            if (i < 2) {{
                gl_PrimitiveTriangleIndicesEXT[i] = uvec3(0, 1 + i * 2, 2);
                {primitive}
            }}
        }}"
    )
}

#[track_caller]
fn expect_pair(gpu: &Gpu, mesh: impl Into<Shader>, fragment: &str, expected: [u32; 2]) {
    let canvas = gpu.canvas(2, 1);
    let pipeline = gpu.pipeline(&canvas).mesh(mesh).fragment(fragment).build();
    gpu.render_mesh(&canvas, &pipeline, [1, 1, 1]).expect_cells(|cell| expected[cell as usize]);
}

fn colored() -> String {
    pair(
        "layout(location = 1) perprimitiveEXT out vec4 color[];",
        "color[i] = RGBA(0x8000 << i * 8);",
    )
}

fn each_triangle_has_its_own_value() {
    let fragment =
        showing("layout(location = 1) perprimitiveEXT in vec4 color;", "packUnorm4x8(color)");
    expect_pair(&Gpu::new(), colored(), &fragment, [0x8000, 0x80_0000]);
}

/// HLSL compilers cannot tell that a fragment input is per primitive.
fn an_input_without_its_decoration() {
    let fragment = showing("layout(location = 1) in vec4 color;", "packUnorm4x8(color)");
    expect_pair(&Gpu::new(), colored(), &fragment, [0x8000, 0x80_0000]);
}

fn flat_vertex_values_keep_their_provoking_vertex() {
    let gpu = with_provoking_vertex();
    let canvas = gpu.canvas(2, 1);
    let inputs = "layout(location = 0) flat in uint vertex; layout(location = 1) perprimitiveEXT in vec4 color;";
    let builder = gpu
        .pipeline(&canvas)
        .mesh(colored())
        .fragment(showing(inputs, "vertex | packUnorm4x8(color)"));
    for (pipeline, vertex) in
        [(builder.build(), 0x10u32), (builder.with(provoke_last).build(), 0x12)]
    {
        gpu.render_mesh(&canvas, &pipeline, [1, 1, 1])
            .expect_cells(|cell| vertex | 0x8000 << (cell * 8));
    }
}

const IDS: &str = "gl_MeshPrimitivesEXT[i].gl_PrimitiveID = i == 0 ? 7 : 3;";

fn primitive_ids_arrive() {
    expect_pair(&Gpu::new(), pair("", IDS), &showing("", "gl_PrimitiveID"), [7, 3]);
}

fn primitive_ids_without_their_decoration() {
    let gpu = Gpu::new();
    let text = gpu.disassemble(&gpu.canvas(2, 1), Stage::MESH_EXT, pair("", IDS));
    let lines: Vec<_> = text.lines().filter(|line| !line.ends_with(" PerPrimitiveEXT")).collect();
    assert!(lines.len() < text.lines().count());
    expect_pair(&gpu, Shader::assembly(lines.join("\n")), &showing("", "gl_PrimitiveID"), [7, 3]);
}

const TRIANGLES: &str =
    "void main() { gl_Position = CELL(gl_VertexIndex / 3, gl_VertexIndex % 3); }";

fn without_geometry() -> GpuBuilder {
    Gpu::builder().core(|core| (core.geometry_shader, core.tessellation_shader) = (0, 0))
}

/// Shows `PrimitiveId` plus 1, with no capability that allows it but that of mesh shading.
fn id_reader(gpu: &Gpu, canvas: &Canvas) -> Shader {
    let text = gpu.disassemble(canvas, Stage::FRAGMENT, showing("", "gl_PrimitiveID + 1"));
    assert!(text.contains("OpCapability Geometry"));
    let mesh = "OpCapability MeshShadingEXT\nOpExtension \"SPV_EXT_mesh_shader\"";
    Shader::assembly(text.replace("OpCapability Geometry", mesh))
}

/// SwiftShader has no `geometryShader`, without which the driver cannot give the ID.
fn a_classic_pipeline_shares_a_reader_of_primitive_ids() {
    let gpu = without_geometry().build();
    let canvas = gpu.canvas(2, 1);
    let builder = gpu.pipeline(&canvas).fragment(id_reader(&gpu, &canvas));
    let mesh = builder.clone().mesh(pair("", IDS)).build();
    gpu.render_mesh(&canvas, &mesh, [1, 1, 1]).expect_cells(|cell| [8, 4][cell as usize]);

    let classic = builder.vertex(TRIANGLES).build_with(|_| {});
    if target() == On::SWIFTSHADER {
        assert!(
            classic.is_err() && layer_log().contains("lacks geometryShader"),
            "{}",
            layer_log()
        );
        return;
    }
    let pixels = gpu.render(&canvas, |commands| {
        commands.bind(&classic.unwrap());
        commands.draw(6);
    });
    pixels.expect_cells(|cell| cell + 1);
}

/// The application binds nothing to the geometry stage, whose feature it has not enabled.
fn classic_shader_objects_share_a_reader_of_primitive_ids() {
    draw_with_a_shared_reader([1, 2]);
}

fn classic_draws_that_cannot_have_primitive_ids_are_skipped() {
    crate::scene::below().hides_geometry = true;
    draw_with_a_shared_reader([0, 0]);
    assert_eq!(layer_log().matches("cannot read PrimitiveId").count(), 1, "{}", layer_log());
}

/// The layer cannot skip the classic draws for which an execution set binds a shader.
fn execution_sets_get_no_reader_that_cannot_have_primitive_ids() {
    crate::scene::below().hides_geometry = true;
    let gpu = with_objects(generated::enable(without_geometry())).build();
    let canvas = gpu.canvas(1, 1);
    let api = ash::ext::shader_object::Device::new(&gpu.instance, &gpu);
    let create = |shader: Shader| {
        let words = shader.compile(Stage::FRAGMENT, gpu.api, canvas.area.extent);
        let info = (vk::ShaderCreateInfoEXT::default().stage(Stage::FRAGMENT).name(c"main"))
            .flags(vk::ShaderCreateFlagsEXT::from_raw(1 << 7))
            .code_type(vk::ShaderCodeTypeEXT::SPIRV)
            .code(bytemuck::cast_slice(&words));
        let made = unsafe { api.create_shaders(&[info], None) };
        made.map(|made| unsafe { api.destroy_shader(made[0], None) }).map_err(|(_, error)| error)
    };
    assert_eq!(create(showing("", "1").into()), Ok(()));
    assert_eq!(create(id_reader(&gpu, &canvas)), Err(vk::Result::ERROR_INITIALIZATION_FAILED));
    assert_eq!(layer_log().matches("an execution set").count(), 1, "{}", layer_log());
}

/// Mesh and classic draws take turns with one fragment shader object. The latter must give `classic`.
fn draw_with_a_shared_reader(classic: [u32; 2]) {
    let gpu = with_objects(without_geometry()).build();
    let canvas = gpu.canvas(2, 1);
    let mut objects = Objects::new(&gpu, &canvas);
    let fragment = objects.create(Stage::FRAGMENT, Stage::empty(), id_reader(&gpu, &canvas));
    let mesh = objects.create(Stage::MESH_EXT, Stage::FRAGMENT, pair("", IDS));
    let vertex = objects.create(Stage::VERTEX, Stage::FRAGMENT, TRIANGLES);
    for (stage, shader, expected) in
        [(Stage::MESH_EXT, mesh, [8, 4]), (Stage::VERTEX, vertex, classic)].repeat(2)
    {
        let pixels = gpu.render(&canvas, |commands| {
            objects.reset(commands, &[Stage::VERTEX, Stage::TASK_EXT, Stage::MESH_EXT]);
            objects.bind(commands, &[(stage, shader), (Stage::FRAGMENT, fragment)]);
            if stage == Stage::VERTEX { commands.draw(6) } else { commands.draw_mesh(1, 1, 1) }
        });
        pixels.expect_cells(|cell| expected[cell as usize]);
    }
}

fn each_triangle_has_its_own_layer() {
    let gpu = Gpu::new();
    let layers = gpu.mesh_properties.max_mesh_output_layers.min(64);
    let canvas = gpu.canvas_with(2, 1, CanvasOptions { layers, ..Default::default() });
    let mesh =
        pair("", &format!("gl_MeshPrimitivesEXT[i].gl_Layer = i == 0 ? {} : 1;", layers - 1));
    let pipeline = gpu.pipeline(&canvas).mesh(mesh).fragment(showing("", "gl_Layer + 100")).build();
    let pixels = gpu.render_mesh(&canvas, &pipeline, [1, 1, 1]);
    pixels.expect(|x, layer| if layer == [layers - 1, 1][x as usize] { layer + 100 } else { 0 });
}

fn each_triangle_has_its_own_viewport() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(2, 3);
    // Viewport n is row n, so the pair is placed as if the canvas had one row.
    let mesh = pair(
        "#undef CANVAS\n#define CANVAS uvec2(2, 1)",
        "gl_MeshPrimitivesEXT[i].gl_ViewportIndex = 2 - int(i);",
    );
    let builder =
        gpu.pipeline(&canvas).mesh(mesh).fragment(showing("", "gl_ViewportIndex + 100")).with(
            |builder| {
                builder.viewports =
                    (0..3).map(|row| canvas.viewport().y(row as f32).height(1.0)).collect();
                builder.scissors = vec![canvas.area; 3];
            },
        );
    gpu.render_mesh(&canvas, &builder.build(), [1, 1, 1])
        .expect(|x, y| if x + y == 2 { y + 100 } else { 0 });
}

fn lines_and_points_have_their_own_values() {
    // Both lines start at vertex 0, in the middle. Both points are vertex 1, and they add up.
    let mesh = "
        layout(local_size_x = 3) in;
        layout(TOPOLOGY, max_vertices = 3, max_primitives = 2) out;
        layout(location = 0) perprimitiveEXT out vec4 color[];
        void main() {
            uint i = gl_LocalInvocationIndex;
            SetMeshOutputsEXT(3, 2);
            gl_MeshVerticesEXT[i].gl_Position = AT(vec3(4.5, 0.5, 8.5)[i], 0.5);
            gl_MeshVerticesEXT[i].gl_PointSize = 1;
            if (i < 2) {
                INDICES;
                color[i] = RGBA(1 << i * 8);
            }
        }";
    let gpu = Gpu::new();
    let canvas = gpu.canvas(9, 1);
    let fragment = COLOR_FRAGMENT.replace(" in ", " perprimitiveEXT in ");
    let [lines, points] = [
        ("lines", "gl_PrimitiveLineIndicesEXT[i] = uvec2(0, i + 1)"),
        ("points", "gl_PrimitivePointIndicesEXT[i] = 1"),
    ]
    .map(|(topology, indices)| {
        let mesh = mesh.replace("TOPOLOGY", topology).replace("INDICES", indices);
        gpu.pipeline(&canvas).mesh(mesh).fragment(&fragment).blend(vk::BlendFactor::ONE).build()
    });
    let pixels: Pixels<u32> = gpu.render_mesh(&canvas, &lines, [1, 1, 1]);
    assert_eq!((&pixels.data[1..4], &pixels.data[5..8]), (&[1; 3][..], &[0x100; 3][..]));
    gpu.render_mesh(&canvas, &points, [1, 1, 1])
        .expect_cells(|cell| if cell == 0 { 0x101u32 } else { 0 });
}
