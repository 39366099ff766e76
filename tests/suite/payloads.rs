//! What a task shader hands to its mesh groups, and how it emits them.

use meshemu_tests::vk::ShaderStageFlags as Stage;
use meshemu_tests::*;

cases! {
    On::SHADER => a_scalar, an_array, a_struct_stored_whole, the_largest_payload, atomics_on_the_payload;
    On::SHADER => an_emit_in_each_arm;
    // NVIDIA's own mesh shaders fail these two.
    On::REWRITTEN => small_and_wide_types, an_emit_in_a_callee;
    On::NATIVE | On::MESA_ONLY => small_and_wide_types, an_emit_in_a_callee;
    On::REWRITTEN => an_emit_that_names_no_payload, several_payload_variables;
    On::SWIFTSHADER => a_struct_stored_whole, atomics_on_the_payload;
}

/// A task shader of 32 invocations `i` that runs `body` as task group `group`, then emits two mesh
/// groups.
fn task(declarations: &str, body: &str) -> String {
    format!(
        "{declarations}
        layout(local_size_x = 32) in;
        void main() {{
            uint i = gl_LocalInvocationIndex, group = gl_WorkGroupID.x;
            {body}
            EmitMeshTasksEXT(2, 1, 1);
        }}"
    )
}

const CANVAS: (u32, u32) = (2, 5);

/// Five task groups each fill the row that `row` names with `value`. `expected` takes the mesh
/// group and the task group.
#[track_caller]
fn expect_rows(
    gpu: &Gpu,
    task: impl Into<Shader>,
    mesh: impl Into<Shader>,
    expected: impl Fn(u32, u32) -> u32,
) {
    let canvas = gpu.canvas(CANVAS.0, CANVAS.1);
    let pipeline = gpu.pipeline(&canvas).task(task).mesh(mesh).fragment(COLOR_FRAGMENT).build();
    gpu.render_mesh(&canvas, &pipeline, [CANVAS.1, 1, 1]).expect(expected);
}

/// Paints the mesh group's cell of `row`.
fn mesh(declarations: &str, row: &str, value: &str) -> Shader {
    cell_mesh(
        &format!("{declarations}\n#define X gl_WorkGroupID.x"),
        &format!("({row}) * 2 + X"),
        value,
    )
}

const SCALAR: &str = "taskPayloadSharedEXT uint payload;";

fn scalar_shaders() -> (String, Shader) {
    (
        task(SCALAR, "if (i == 17) payload = group * 256 + 7;"),
        mesh(SCALAR, "payload / 256", "payload + X"),
    )
}

fn scalar_value(x: u32, group: u32) -> u32 {
    group * 256 + 7 + x
}

fn a_scalar() {
    let (task, mesh) = scalar_shaders();
    expect_rows(&Gpu::new(), task, mesh, scalar_value);
}

fn an_array() {
    let payload = "taskPayloadSharedEXT uint payload[32];";
    let mesh = mesh(payload, "payload[0]", "payload[30 + X]");
    expect_rows(&Gpu::new(), task(payload, "payload[i] = i * 256 + group;"), mesh, |x, group| {
        (30 + x) * 256 + group
    });
}

fn a_struct_stored_whole() {
    let payload = "
        struct Inner { bool odd; vec3 direction; };
        struct Payload { uint row; Inner inner[2]; mat3x2 matrix; bvec2 flags; };
        taskPayloadSharedEXT Payload payload;";
    let body = "
        Inner inner = Inner(group % 2 == 1, vec3(1, 2, 3));
        if (i == 0)
            payload = Payload(group, Inner[](inner, Inner(!inner.odd, vec3(4, 5, 6))), mat3x2(0, 0, 0, 0, 7, 8), bvec2(false, true));";
    let digest = "
        uint digest(Payload whole, uint x) {
            return uint(whole.inner[x].odd) | uint(whole.inner[x].direction.z) << 8 | uint(whole.matrix[2][x]) << 16 | uint(whole.flags[x]) << 24;
        }";
    let mesh = mesh(&[payload, digest].concat(), "payload.row", "digest(payload, X)");
    expect_rows(&Gpu::new(), task(payload, body), mesh, |x, group| {
        ((group + x) % 2) | (3 + 3 * x) << 8 | (7 + x) << 16 | x << 24
    });
}

fn small_and_wide_types() {
    let gpu = Gpu::builder()
        .feature(vk::PhysicalDeviceShaderFloat16Int8Features::default().shader_int8(true))
        .build();
    let payload = "
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        struct Payload { uint8_t bytes[33]; int16_t shorts[3]; uint64_t wide; double real; };
        taskPayloadSharedEXT Payload payload;";
    let body = "
        payload.bytes[i + 1] = uint8_t(200 + i);
        if (i < 3)
            payload.shorts[i] = int16_t(-int(i));
        if (i == 5) {
            payload.bytes[0] = uint8_t(group);
            payload.wide = uint64_t(group + 1) << 40;
            payload.real = 16777217.0lf;
        }";
    let value = "uint(payload.bytes[31 + X]) | uint(-int(payload.shorts[1 + X])) << 8 | uint(payload.wide >> 24) \
        | (uint(payload.real) & 1) << 24";
    expect_rows(
        &gpu,
        task(payload, body),
        mesh(payload, "uint(payload.bytes[0])", value),
        |x, group| (230 + x) | (1 + x) << 8 | (group + 1) << 16 | 1 << 24,
    );
}

/// With as much shared memory beside it as the limits allow.
fn the_largest_payload() {
    let gpu = Gpu::new();
    let limits = gpu.mesh_properties;
    let words = limits.max_task_payload_size / 4;
    let shared = limits
        .max_task_shared_memory_size
        .min(limits.max_task_payload_and_shared_memory_size - words * 4)
        / 4;
    let payload = format!(
        "taskPayloadSharedEXT uint payload[{words}];
        uint digest(uint hash) {{
            for (uint n = 0; n < {words}; n++)
                hash = hash * 31 + payload[n];
            return hash;
        }}"
    );
    let body = format!(
        "for (uint n = i; n < {shared}; n += 32)
            staged[n] = n;
        barrier();
        for (uint n = i; n < {words}; n += 32)
            payload[n] = group + n * staged[{shared} - 1 - n % {shared}];"
    );
    let task = task(&format!("{payload} shared uint staged[{shared}];"), &body);
    expect_rows(&gpu, task, mesh(&payload, "payload[0]", "digest(X)"), |x, group| {
        (0..words).fold(x, |hash, n| {
            hash.wrapping_mul(31).wrapping_add(group + n * (shared - 1 - n % shared))
        })
    });
}

fn atomics_on_the_payload() {
    let payload = "struct Payload { uint row; uint sum; }; taskPayloadSharedEXT Payload payload;";
    let body = "if (i == 0) payload = Payload(group, group); barrier(); atomicAdd(payload.sum, i);";
    expect_rows(
        &Gpu::new(),
        task(payload, body),
        mesh(payload, "payload.row", "payload.sum"),
        |_, group| 496 + group,
    );
}

fn an_emit_in_each_arm() {
    let task = "
        layout(local_size_x = 4, local_size_y = 3, local_size_z = 2) in;
        void main() {
            if (gl_LocalInvocationID == uvec3(3, 2, 1))
                payload = gl_WorkGroupID.x;
            if (gl_WorkGroupID.x % 2 == 0)
                EmitMeshTasksEXT(2, 1, 1);
            else
                EmitMeshTasksEXT(1, 3, 2);
        }";
    let mesh = mesh(
        SCALAR,
        "payload",
        "gl_NumWorkGroups.x | gl_NumWorkGroups.y << 8 | gl_NumWorkGroups.z << 16",
    );
    expect_rows(&Gpu::new(), [SCALAR, task].concat(), mesh, |x, group| {
        [[0x01_0102; 2], [0x02_0301, 0]][group as usize % 2][x as usize]
    });
}

/// The emit ends the shader, so nothing after the call may run.
fn an_emit_in_a_callee() {
    let callees = "
        void emit(uint count) { EmitMeshTasksEXT(count, 1, 1); }
        uint perhaps(uint group) {
            for (uint n = 0; n < 3; n++)
                if (n == group)
                    emit(n);
            return group;
        }";
    let body = "if (i == 0) payload = group; uint late = perhaps(group); if (i == 0) payload = late + 0x100;";
    expect_rows(
        &Gpu::new(),
        task(&[SCALAR, callees].concat(), body),
        mesh(SCALAR, "payload % 256", "payload + 1"),
        |x, group| match group {
            3.. => group + 0x101,
            _ if x < group => group + 1,
            _ => 0,
        },
    );
}

/// The scalar test with both shaders' text edited.
fn expect_edited(edit: impl Fn(&str) -> String) {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(CANVAS.0, CANVAS.1);
    let (task, mesh) = scalar_shaders();
    let texts = [
        gpu.disassemble(&canvas, Stage::TASK_EXT, task),
        gpu.disassemble(&canvas, Stage::MESH_EXT, mesh),
    ];
    let [task, mesh] = texts.each_ref().map(|text| edit(text));
    assert_ne!(task, texts[0]);
    expect_rows(&gpu, Shader::assembly(task), Shader::assembly(mesh), scalar_value);
}

fn an_emit_that_names_no_payload() {
    expect_edited(|text| text.replace("%uint_1 %uint_1 %payload\n", "%uint_1 %uint_1\n"));
}

/// Other entry points' payloads lie before and after this one's.
fn several_payload_variables() {
    expect_edited(|text| {
        let line = text.lines().find(|line| line.starts_with("%payload = OpVariable")).unwrap();
        text.replace(
            line,
            &[&line.replace("%payload", "%before"), line, &line.replace("%payload", "%after")]
                .join("\n"),
        )
    });
}
