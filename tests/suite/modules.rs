//! The ways in which SPIR-V reaches a pipeline, sound or not.

use std::process::Command;

use meshemu_tests::ash::{ext, khr};
use meshemu_tests::vk::ShaderStageFlags as Stage;
use meshemu_tests::*;

cases! {
    On::SHADER => constants_size_workgroups_and_arrays, several_entry_points_in_a_module, debug_information;
    On::ALL | On::FORCED => inline_code;
    On::EMULATED => stray_traces_of_mesh_shading_do_not_reach_the_driver;
    On::LAYER => a_module_that_cannot_be_rewritten_fails_its_pipeline;
    On::SWIFTSHADER => several_entry_points_in_a_module, inline_code;
}

const CONSTANTS: &str = "
    layout(constant_id = 1) const uint COUNT = 1;
    layout(constant_id = 2) const bool DOUBLED = false;
    layout(constant_id = 3) const float SCALE = 1.0;
    const uint LENGTH = COUNT * 2 + 1;
    struct Payload { uint values[LENGTH]; uint last; };
    taskPayloadSharedEXT Payload payload;
    layout(local_size_x_id = 0) in;
    ";

const TASK: &str = "
    shared uint squares[LENGTH];
    void main() {
        for (uint n = gl_LocalInvocationIndex; n < LENGTH; n += gl_WorkGroupSize.x)
            squares[n] = n * n;
        barrier();
        for (uint n = gl_LocalInvocationIndex; n < LENGTH; n += gl_WorkGroupSize.x)
            payload.values[n] = squares[LENGTH - 1 - n];
        payload.last = gl_WorkGroupSize.x;
        EmitMeshTasksEXT(LENGTH, 1, 1);
    }";

const MESH: &str = "
    layout(triangles, max_vertices = 3, max_primitives = 1) out;
    layout(location = 0) out vec4 color[];
    void main() {
        SetMeshOutputsEXT(3, 1);
        uint value = uint(payload.values[gl_WorkGroupID.x] * SCALE) * (DOUBLED ? 2 : 1);
        for (uint k = gl_LocalInvocationIndex; k < 3; k += gl_WorkGroupSize.x) {
            gl_MeshVerticesEXT[k].gl_Position = CELL(gl_WorkGroupID.x, k);
            color[k] = RGBA(value | payload.last << 16 | gl_WorkGroupSize.x << 24);
        }
        gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
    }";

/// Draws the shaders above under two sets of constants, after `prepare` has had each of them.
fn expect_specialised(gpu: &Gpu, prepare: impl Fn(&Canvas, [Shader; 3]) -> [Shader; 3]) {
    let canvas = gpu.canvas(12, 1);
    let sources = [
        [CONSTANTS, TASK].concat().into(),
        [CONSTANTS, MESH].concat().into(),
        COLOR_FRAGMENT.into(),
    ];
    let [task, mesh, fragment] = prepare(&canvas, sources);
    let pipelines = [(5u32, 4u32, 2u32, true), (2, 64, 7, false)].map(
        |values @ (count, task_size, mesh_size, doubled)| {
            let specialise = |shader: &Shader, size: u32| {
                shader
                    .clone()
                    .constant(3, 3f32)
                    .constant(0, size)
                    .constant(1, count)
                    .constant(2, u32::from(doubled))
                    .constant(9, 0u64)
            };
            let builder = gpu
                .pipeline(&canvas)
                .task(specialise(&task, task_size))
                .mesh(specialise(&mesh, mesh_size));
            (builder.fragment(fragment.clone()).build(), values)
        },
    );
    for (pipeline, (count, task_size, mesh_size, doubled)) in pipelines {
        gpu.render_mesh(&canvas, &pipeline, [1, 1, 1]).expect_cells(|cell| {
            match (count * 2).checked_sub(cell) {
                Some(n) => (n * n * 3) << u32::from(doubled) | task_size << 16 | mesh_size << 24,
                None => 0,
            }
        });
    }
}

/// For Vulkan 1.3 glslang emits `LocalSizeId`, and before it the `WorkgroupSize` built-in.
fn constants_size_workgroups_and_arrays() {
    for minor in [3, 1] {
        expect_specialised(&Gpu::builder().api(minor).build(), |_, shaders| shaders);
    }
}

fn debug_information() {
    expect_specialised(&Gpu::new(), |_, shaders| shaders.map(|shader| shader.argument("-gVS")));
}

fn inline_code() {
    let features = vk::PhysicalDeviceGraphicsPipelineLibraryFeaturesEXT::default()
        .graphics_pipeline_library(true);
    let builder = Gpu::builder()
        .extension(khr::pipeline_library::NAME)
        .extension(ext::graphics_pipeline_library::NAME);
    expect_specialised(&builder.feature(features).build(), |_, shaders| {
        shaders.map(Shader::inline)
    });
}

/// One module holds two mesh shaders, and a vertex and a fragment shader that share a name with one.
fn several_entry_points_in_a_module() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(3, 1);
    let vertex = "layout(location = 0) out vec4 color; void main() { gl_Position = CELL(2, gl_VertexIndex); color = RGBA(3); }";
    let other = cell_mesh("", "1", "2")
        .argument("-e")
        .argument("other")
        .argument("--source-entrypoint")
        .argument("main");
    let parts = [
        (Stage::MESH_EXT, cell_mesh("", "0", "1")),
        (Stage::VERTEX, vertex.into()),
        (Stage::MESH_EXT, other),
        (Stage::FRAGMENT, COLOR_FRAGMENT.into()),
    ];
    let linked = scratch().join("linked.spv");
    let mut link = Command::new("spirv-link");
    for (index, (stage, shader)) in parts.iter().enumerate() {
        let path = scratch().join(format!("part{index}.spv"));
        std::fs::write(
            &path,
            bytemuck::cast_slice(&shader.compile(*stage, gpu.api, canvas.area.extent)),
        )
        .unwrap();
        link.arg(path);
    }
    assert!(
        link.args(["--target-env", "vulkan1.3", "-o"]).arg(&linked).status().unwrap().success()
    );
    let module =
        Shader::words(ash::util::read_spv(&mut std::fs::File::open(linked).unwrap()).unwrap());

    let builder = gpu.pipeline(&canvas).fragment(module.clone());
    let meshes =
        ["main", "other"].map(|name| builder.clone().mesh(module.clone().entry(name)).build());
    let classic = builder.vertex(module).build();
    let pixels = gpu.render(&canvas, |commands| {
        for pipeline in &meshes {
            commands.bind(pipeline);
            commands.draw_mesh(1, 1, 1);
        }
        commands.bind(&classic);
        commands.draw(3);
    });
    pixels.expect_cells(|cell| cell + 1);
}

fn a_module_that_cannot_be_rewritten_fails_its_pipeline() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(1, 1);
    let words = cell_mesh("", "0", "1").compile(Stage::MESH_EXT, gpu.api, canvas.area.extent);
    let mut unknown = words.clone();
    unknown.insert(words.len() - 2, 1 << 16 | 0xfff0);
    let shaders = [
        (Shader::words(&words[..words.len() - 4]), "main", "truncated"),
        (Shader::words(unknown), "main", "65520"),
        (Shader::words(words).entry("absent"), "absent", "entry point"),
    ];
    for (shader, name, cause) in shaders {
        let before = layer_log().len();
        assert!(
            gpu.pipeline(&canvas).mesh(shader).fragment(COLOR_FRAGMENT).build_with(|_| {}).is_err()
        );
        let log = layer_log().split_off(before);
        assert!(
            ["mesh", name, cause].iter().all(|word| log.to_lowercase().contains(word)),
            "no {name} or {cause} in: {log}"
        );
    }
    crate::loader::draw_a_pixel(&gpu);
}

/// Compilers declare the older extension beside the newer one, and mark inputs as per primitive
/// with no capability. Validation below the layer would refuse either.
fn stray_traces_of_mesh_shading_do_not_reach_the_driver() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(1, 1);
    let older = |stage, shader: Shader| {
        let text = gpu.disassemble(&canvas, stage, shader);
        let at =
            text.lines().position(|line| !line.contains("OpCapability") && line.contains("Op"));
        let mut lines: Vec<_> = text.lines().collect();
        lines.insert(at.unwrap(), "OpExtension \"SPV_NV_mesh_shader\"");
        Shader::assembly(lines.join("\n"))
    };
    let task = "layout(local_size_x = 1) in; void main() { EmitMeshTasksEXT(1, 1, 1); }";
    let vertex = "layout(location = 0) out vec4 color;
        void main() { gl_Position = CELL(0, gl_VertexIndex); color = RGBA(7 + gl_VertexIndex * 99); }";
    let marked = "#version 460
        #extension GL_EXT_spirv_intrinsics : require
        layout(location = 0) spirv_decorate(5271) in vec4 color;
        layout(location = 0) out vec4 result;
        void main() { result = color; }";
    for fragment in [marked.into(), older(Stage::FRAGMENT, marked.into())] {
        let pipeline = (gpu.pipeline(&canvas).task(older(Stage::TASK_EXT, task.into())))
            .mesh(older(Stage::MESH_EXT, cell_mesh("", "0", "7 + corner * 99")))
            .fragment(fragment.clone());
        gpu.render_mesh(&canvas, &pipeline.build(), [1, 1, 1]).expect_cells(|_| 7);
        let classic = gpu.pipeline(&canvas).vertex(older(Stage::VERTEX, vertex.into()));
        let classic = classic.fragment(fragment).build();
        let picture = gpu.render(&canvas, |c| {
            c.bind(&classic);
            unsafe { gpu.cmd_draw(c.handle, 3, 1, 0, 0) };
        });
        picture.expect_cells(|_| 7);
    }
}
