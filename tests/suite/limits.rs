//! Advertised limits at their values, where no test of a topic already reaches them.

use meshemu_tests::*;

use crate::scene::all_mesh_features;

cases! {
    On::LAYER | On::POLARIS | On::GPU_NATIVE =>
        each_axis_of_a_workgroup,
        the_most_outputs_beside_the_largest_payload,
        shared_memory_beside_the_largest_payload,
        the_most_layers,
        the_most_views;
    On::BARE | On::GPU_NATIVE | On::SLOW => each_axis_of_an_emitted_grid;
    On::SWIFTSHADER =>
        each_axis_of_a_workgroup,
        the_most_outputs_beside_the_largest_payload,
        shared_memory_beside_the_largest_payload,
        the_most_views;
}

/// Every invocation of both stages adds its coordinate and 1 to a sum.
fn each_axis_of_a_workgroup() {
    let gpu = Gpu::new();
    let (canvas, limits) = (gpu.canvas(1, 1), gpu.mesh_properties);
    let pipelines = [(0, "x"), (1, "y"), (2, "z")].map(|(axis, name)| {
        let sizes = [limits.max_task_work_group_size[axis], limits.max_mesh_work_group_size[axis]];
        // The compiler holds a literal size to limits of its own.
        let [task, mesh] = [(); 2].map(|()| {
            format!(
                "layout(local_size_{name}_id = 0) in;
                taskPayloadSharedEXT uint from_task;
                shared uint sum;
                void add_up() {{
                    if (gl_LocalInvocationIndex == 0) sum = 0;
                    barrier();
                    atomicAdd(sum, gl_LocalInvocationID.{name} + 1);
                    barrier();
                }}"
            )
        });
        let task = task + "void main() { add_up(); from_task = sum; EmitMeshTasksEXT(1, 1, 1); }";
        let mesh = mesh + &one_pixel("add_up();", "from_task + 3 * sum");
        let task = Shader::from(task).constant(0, sizes[0]);
        let mesh = Shader::from(mesh).constant(0, sizes[1]);
        let [tasks, meshes] = sizes.map(|size| size * (size + 1) / 2);
        (
            gpu.pipeline(&canvas).task(task).mesh(mesh).fragment(COLOR_FRAGMENT).build(),
            tasks + 3 * meshes,
        )
    });
    for (pipeline, sum) in pipelines {
        gpu.render_mesh(&canvas, &pipeline, [1; 3]).expect(|_, _| sum);
    }
}

/// The rest of a mesh shader that runs `prologue`, and then paints the first pixel.
fn one_pixel(prologue: &str, value: &str) -> String {
    format!(
        "\nlayout(triangles, max_vertices = 3, max_primitives = 1) out;
        layout(location = 0) out vec4 color[];
        void main() {{
            {prologue}
            SetMeshOutputsEXT(3, 1);
            uint k = gl_LocalInvocationIndex;
            if (k >= 3) return;
            gl_MeshVerticesEXT[k].gl_Position = CELL(0, k);
            color[k] = RGBA({value});
            gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
        }}"
    )
}

const PAYLOAD: &str = "
    layout(local_size_x = 32) in;
    struct Payload { uint words[PAYLOAD]; };
    taskPayloadSharedEXT Payload payload;\n";

/// Word n of its payload is 7n.
fn filling_task(words: u32) -> Shader {
    let main = "void main() {
        for (uint n = gl_LocalInvocationIndex; n < PAYLOAD; n += 32) payload.words[n] = 7 * n;
        EmitMeshTasksEXT(1, 1, 1);
    }";
    Shader::from(format!("{PAYLOAD}{main}")).define("PAYLOAD", words)
}

/// The most vertices and primitives, with as many outputs as the memory limits leave.
fn the_most_outputs_beside_the_largest_payload() {
    let gpu = Gpu::new();
    let (canvas, limits) = (gpu.canvas(32, 32), gpu.mesh_properties);
    let (vertices, primitives) =
        (limits.max_mesh_output_vertices, limits.max_mesh_output_primitives);
    let bytes = limits.max_mesh_output_memory_size;
    let words =
        limits.max_task_payload_size.min(limits.max_mesh_payload_and_output_memory_size - bytes)
            / 4;
    // The position and the point size take two locations.
    let locations = (bytes / 16 / vertices).min(limits.max_mesh_output_components / 4) - 2;
    let mesh = "
        layout(points, max_vertices = VERTICES, max_primitives = PRIMITIVES) out;
        layout(location = 0) flat out uvec4 values[][LOCATIONS];
        void main() {
            SetMeshOutputsEXT(VERTICES, PRIMITIVES);
            for (uint v = gl_LocalInvocationIndex; v < VERTICES; v += 32) {
                gl_MeshVerticesEXT[v].gl_Position = AT(float(v % 32) + 0.5, float(v / 32) + 0.5);
                gl_MeshVerticesEXT[v].gl_PointSize = 1;
                for (uint n = 0; n < LOCATIONS; n++) values[v][n] = uvec4(v, n, 1, payload.words[PAYLOAD - 1 - v]);
            }
            for (uint p = gl_LocalInvocationIndex; p < PRIMITIVES; p += 32) {
                gl_PrimitivePointIndicesEXT[p] = (VERTICES - 1 - p) % VERTICES;
            }
        }";
    let fragment = "
        layout(location = 0) flat in uvec4 values[LOCATIONS];
        layout(location = 0) out vec4 result;
        void main() {
            uint sum = 0;
            for (uint n = 0; n < LOCATIONS; n++) sum += values[n].x + values[n].y * n + values[n].z + values[n].w;
            result = RGBA(sum);
        }";
    let mesh = Shader::from(format!("{PAYLOAD}{mesh}"))
        .define("PAYLOAD", words)
        .define("VERTICES", vertices)
        .define("PRIMITIVES", primitives)
        .define("LOCATIONS", locations);
    let fragment = Shader::from(fragment).define("LOCATIONS", locations);
    let pipeline = gpu.pipeline(&canvas).task(filling_task(words)).mesh(mesh).fragment(fragment);
    gpu.render_mesh(&canvas, &pipeline.build(), [1; 3]).expect_cells(|v| {
        let drawn = v < vertices && vertices - v <= primitives;
        if drawn { (0..locations).map(|n| v + n * n + 1 + 7 * (words - 1 - v)).sum() } else { 0u32 }
    });
}

fn shared_memory_beside_the_largest_payload() {
    let gpu = Gpu::new();
    let (canvas, limits) = (gpu.canvas(1, 1), gpu.mesh_properties);
    let words = limits.max_task_payload_size / 4;
    let shared = limits.max_mesh_payload_and_shared_memory_size - words * 4;
    let shared = shared.min(limits.max_mesh_shared_memory_size) / 4;
    let prologue = "
        for (uint n = gl_LocalInvocationIndex; n < SHARED; n += 32) kept[n] = n + payload.words[n % PAYLOAD];
        barrier();
        uint sum = 0;
        for (uint n = 0; n < SHARED; n++) sum = sum * 3 + kept[n];";
    let mesh = format!("{PAYLOAD} shared uint kept[SHARED];{}", one_pixel(prologue, "sum"));
    let mesh = Shader::from(mesh).define("PAYLOAD", words).define("SHARED", shared);
    let pipeline = gpu.pipeline(&canvas).task(filling_task(words)).mesh(mesh);
    let sum = (0..shared).fold(0u32, |sum, n| sum.wrapping_mul(3).wrapping_add(n + n % words * 7));
    gpu.render_mesh(&canvas, &pipeline.fragment(COLOR_FRAGMENT).build(), [1; 3]).expect(|_, _| sum);
}

fn the_most_layers() {
    let features = vk::PhysicalDeviceVulkan12Features::default().shader_output_layer(true);
    let gpu = Gpu::builder().feature(features).build();
    let layers = gpu.mesh_properties.max_mesh_output_layers;
    let canvas = gpu.canvas_with(1, 1, CanvasOptions { layers, ..Default::default() });
    let mesh = one_pixel("", "gl_WorkGroupID.x + 1").replace(
        "gl_PrimitiveTriangle",
        "gl_MeshPrimitivesEXT[0].gl_Layer = int(gl_WorkGroupID.x); gl_PrimitiveTriangle",
    );
    let pipeline = gpu.pipeline(&canvas).mesh(format!("layout(local_size_x = 3) in;{mesh}"));
    let pipeline = pipeline.fragment(COLOR_FRAGMENT).build();
    gpu.render_mesh(&canvas, &pipeline, [layers, 1, 1]).expect_cells(|layer| layer + 1);
}

fn the_most_views() {
    let multiview = vk::PhysicalDeviceMultiviewFeatures::default().multiview(true);
    let gpu = Gpu::builder().feature(all_mesh_features()).feature(multiview).build();
    let layers = gpu.mesh_properties.max_mesh_multiview_view_count;
    let options =
        CanvasOptions { layers, view_mask: u32::MAX >> (32 - layers), ..Default::default() };
    // Lavapipe 22.3 draws every view of a clipped triangle into the first layer.
    let canvas = gpu.canvas_with(2, 2, options);
    let mesh = cell_mesh("#extension GL_EXT_multiview : require", "0", "gl_ViewIndex + 1");
    let pipeline = gpu.pipeline(&canvas).mesh(mesh).fragment(COLOR_FRAGMENT).build();
    gpu.render_mesh(&canvas, &pipeline, [1; 3])
        .expect_cells(|n| if n % 4 == 0 { n / 4 + 1 } else { 0 });
}

fn each_axis_of_an_emitted_grid() {
    time_limit(600);
    let gpu = Gpu::new();
    let canvas = gpu.canvas(2048, 2048);
    let task = "
        layout(push_constant) uniform Push { uvec3 grid; };
        void main() { EmitMeshTasksEXT(grid.x, grid.y, grid.z); }";
    let group = "gl_WorkGroupID.x + gl_WorkGroupID.y + gl_WorkGroupID.z";
    let pipeline =
        gpu.pipeline(&canvas).task(task).mesh(cell_mesh("", group, &format!("{group} + 1")));
    let pipeline = pipeline.fragment(COLOR_FRAGMENT).push_bytes(12).build();
    for (axis, limit) in gpu.mesh_properties.max_mesh_work_group_count.into_iter().enumerate() {
        let pixels = gpu.render(&canvas, |commands| {
            commands.bind(&pipeline);
            commands.push(&pipeline, 0, &[0, 1, 2].map(|n| if n == axis { limit } else { 1 }));
            commands.draw_mesh(1, 1, 1);
        });
        pixels.expect_cells(|cell| if cell < limit { cell + 1 } else { 0 });
    }
}
