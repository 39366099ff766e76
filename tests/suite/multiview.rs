//! Mesh shaders in a pass with several views.

use meshemu_tests::*;

use crate::outputs::showing;

/// Lavapipe's own mesh shaders have no multiview.
const ON: On = On::REWRITTEN.union(On::FORCED).union(On::GPU_NATIVE);

cases! {
    ON => outputs_depend_on_the_view, only_the_fragment_shader_reads_the_view,
        a_primitive_is_culled_in_one_view, clipped_primitives_keep_their_view;
}

const EXTENSION: &str = "#extension GL_EXT_multiview : require\n";

/// Draws three mesh groups, by a task shader too, into views 0, 1 and 3, in both kinds of pass.
/// `expected` takes the cell and the view.
fn expect_views(mesh: &Shader, fragment: &str, expected: impl Fn(u32, u32) -> u32) {
    let features = vk::PhysicalDeviceMeshShaderFeaturesEXT::default()
        .task_shader(true)
        .mesh_shader(true)
        .multiview_mesh_shader(true);
    let gpu = Gpu::builder()
        .feature(features)
        .feature(vk::PhysicalDeviceMultiviewFeatures::default().multiview(true))
        .build();
    assert!(gpu.mesh_properties.max_mesh_multiview_view_count >= 4);
    for render_pass in [false, true] {
        let canvas = gpu.canvas_with(
            8,
            2,
            CanvasOptions { layers: 4, view_mask: 0b1011, render_pass, ..Default::default() },
        );
        let builder = gpu.pipeline(&canvas).mesh(mesh.clone()).fragment(fragment);
        let task = "layout(local_size_x = 1) in; void main() { EmitMeshTasksEXT(3, 1, 1); }";
        for (pipeline, groups) in [(builder.build(), 3), (builder.task(task).build(), 1)] {
            gpu.upload(&canvas.color, &[9u32; 64]);
            gpu.render_mesh(&canvas, &pipeline, [groups, 1, 1])
                .expect_cells(|n| if n / 16 == 2 { 9 } else { expected(n % 16, n / 16) });
        }
    }
}

fn outputs_depend_on_the_view() {
    let mesh = cell_mesh(
        EXTENSION,
        "gl_WorkGroupID.x + gl_ViewIndex",
        "0x100 + gl_WorkGroupID.x * 16 + gl_ViewIndex",
    );
    expect_views(&mesh, COLOR_FRAGMENT, |cell, view| {
        if (view..view + 3).contains(&cell) { 0x100 + (cell - view) * 16 + view } else { 0 }
    });
}

fn only_the_fragment_shader_reads_the_view() {
    let mesh = cell_mesh("", "gl_WorkGroupID.x", "0x100 + gl_WorkGroupID.x * 16");
    let fragment = showing(
        &format!("{EXTENSION}layout(location = 0) in vec4 color;"),
        "packUnorm4x8(color) + gl_ViewIndex",
    );
    expect_views(
        &mesh,
        &fragment,
        |cell, view| if cell < 3 { 0x100 + cell * 16 + view } else { 0 },
    );
}

fn a_primitive_is_culled_in_one_view() {
    let mesh = "
        layout(local_size_x = 6) in;
        layout(triangles, max_vertices = 6, max_primitives = 2) out;
        layout(location = 0) perprimitiveEXT flat out uint number[];
        void main() {
            uint i = gl_LocalInvocationIndex, first = gl_WorkGroupID.x * 2;
            SetMeshOutputsEXT(6, 2);
            gl_MeshVerticesEXT[i].gl_Position = CELL(first + i / 3, i % 3);
            if (i < 2) {
                gl_PrimitiveTriangleIndicesEXT[i] = uvec3(0, 1, 2) + i * 3;
                gl_MeshPrimitivesEXT[i].gl_CullPrimitiveEXT = first + i == gl_ViewIndex;
                number[i] = 0x100 + gl_ViewIndex;
            }
        }";
    let fragment = showing("layout(location = 0) perprimitiveEXT flat in uint number;", "number");
    expect_views(&[EXTENSION, mesh].concat().into(), &fragment, |cell, view| {
        if cell < 6 && cell != view { 0x100 + view } else { 0 }
    });
}

/// Left to itself, lavapipe 22.3 draws these into one layer.
fn clipped_primitives_keep_their_view() {
    let mesh = "
        layout(local_size_x = 3) in;
        layout(triangles, max_vertices = 3, max_primitives = 1) out;
        void main() {
            uint i = gl_LocalInvocationIndex;
            SetMeshOutputsEXT(3, 1);
            gl_MeshVerticesEXT[i].gl_Position = AT(gl_WorkGroupID.x + 2 + (i & 1) * 40, i / 2 * 40);
            gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
        }";
    let fragment = showing(EXTENSION, "0x100 + gl_ViewIndex");
    expect_views(&mesh.into(), &fragment, |cell, view| if cell % 8 < 2 { 0 } else { 0x100 + view });
}
