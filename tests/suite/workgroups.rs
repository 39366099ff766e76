//! What task and mesh shaders can do as compute shaders do.

use meshemu_tests::ash::khr;
use meshemu_tests::vk::{BufferUsageFlags, ImageUsageFlags};
use meshemu_tests::*;

cases! {
    On::SHADER => built_ins_under_a_task_shader, built_ins_in_both_stages, the_deepest_workgroup, the_largest_workgroup;
    On::SHADER => subgroup_operations, all_shared_memory;
    On::REWRITTEN | On::GPU_NATIVE => zero_initialised_shared_memory;
    On::SHADER => images_and_atomics, buffer_addresses;
    On::MODERN => explicitly_laid_out_shared_memory;
    On::LAYER | On::GPU_NATIVE => an_empty_shader_counts_its_invocations;
    On::SWIFTSHADER => built_ins_in_both_stages, images_and_atomics;
}

/// Runs `body` in every invocation of a task shader, and then of a mesh shader that draws nothing.
/// Calls `check` with what each left in `results`, a buffer of `words` zeroes.
fn in_both_stages(
    gpu: &Gpu,
    declarations: &str,
    body: &str,
    grid: [u32; 3],
    words: usize,
    check: impl Fn(Vec<u32>),
) {
    let canvas = gpu.canvas(1, 1);
    let results = gpu.buffer(&vec![0u32; words]);
    let builder = gpu.pipeline(&canvas).set(gpu.set(&[Bind::Storage(&results)]));
    let common =
        format!("{declarations}\nlayout(binding = 0) buffer Results {{ uint results[]; }};");
    let task = format!("{common} void main() {{ {body} EmitMeshTasksEXT(0, 0, 0); }}");
    let mesh = format!("{common} {NO_OUTPUTS} void main() {{ {body} }}");
    let idle = format!("layout(local_size_x = 1) in; {NO_OUTPUTS} void main() {{}}");
    for pipeline in [builder.clone().task(task).mesh(idle).build(), builder.mesh(mesh).build()] {
        gpu.render_mesh::<u32>(&canvas, &pipeline, grid);
        check(results.read());
        results.write(0, &vec![0u32; words]);
    }
}

const NO_OUTPUTS: &str = "layout(triangles, max_vertices = 3, max_primitives = 1) out;";

/// Every invocation adds its identity to its own word, so each must run exactly once.
fn expect_identities(gpu: &Gpu, [x, y, z]: [u32; 3], grid: [u32; 3]) {
    let declarations = format!(
        "layout(local_size_x = {x}, local_size_y = {y}, local_size_z = {z}) in;
        uint flatten(uvec3 id, uvec3 size) {{ return id.x + size.x * (id.y + size.y * id.z); }}"
    );
    let body = "
        uvec3 size = gl_WorkGroupSize, global = gl_WorkGroupID * size + gl_LocalInvocationID;
        bool agree = global == gl_GlobalInvocationID && flatten(gl_LocalInvocationID, size) == gl_LocalInvocationIndex;
        uint word = flatten(gl_WorkGroupID, gl_NumWorkGroups) * size.x * size.y * size.z + gl_LocalInvocationIndex;
        atomicAdd(results[word], agree ? 1 + flatten(global, size * gl_NumWorkGroups) : 0);";
    let split = |n: u32, [w, h, _]: [u32; 3]| [n % w, n / w % h, n / w / h];
    let (invocations, groups) = (x * y * z, grid.iter().product::<u32>());
    let expected: Vec<_> = (0..invocations * groups)
        .map(|word| {
            let (group, local) =
                (split(word / invocations, grid), split(word % invocations, [x, y, z]));
            let [a, b, c] =
                [group[0] * x + local[0], group[1] * y + local[1], group[2] * z + local[2]];
            1 + a + x * grid[0] * (b + y * grid[1] * c)
        })
        .collect();
    in_both_stages(gpu, &declarations, body, grid, expected.len(), |results| {
        assert_eq!(results, expected)
    });
}

fn built_ins_in_both_stages() {
    expect_identities(&Gpu::new(), [4, 3, 2], [3, 5, 2]);
}

/// Compute shaders may allow only 64 in z.
fn the_deepest_workgroup() {
    expect_identities(&Gpu::new(), [1, 1, 128], [2, 1, 3]);
}

fn the_largest_workgroup() {
    let gpu = Gpu::new();
    let limits = gpu.mesh_properties;
    let most = limits.max_mesh_work_group_invocations.min(limits.max_task_work_group_invocations);
    assert!(most >= 960 || !target().emulates(), "console emulators need 960 invocations");
    expect_identities(&gpu, [128, most / 128, 1], [2, 1, 1]);
}

/// Under a task shader, they describe the grid that its task group emitted.
fn built_ins_under_a_task_shader() {
    let payload = "taskPayloadSharedEXT uint row;";
    let task = "layout(local_size_x = 1) in; void main() { row = gl_WorkGroupID.x; EmitMeshTasksEXT(row + 1, 2, 3); }";
    let cell = "row * 32 + gl_WorkGroupID.x + 4 * (gl_WorkGroupID.y + 2 * gl_WorkGroupID.z)";
    let value = "gl_NumWorkGroups.x | gl_NumWorkGroups.y << 4 | gl_NumWorkGroups.z << 8 \
        | (gl_GlobalInvocationID.x - corner) << 12 | gl_GlobalInvocationID.y << 16 | gl_GlobalInvocationID.z << 20";
    let gpu = Gpu::new();
    let canvas = gpu.canvas(32, 4);
    let pipeline = gpu
        .pipeline(&canvas)
        .task([payload, task].concat())
        .mesh(cell_mesh(payload, cell, value))
        .fragment(COLOR_FRAGMENT)
        .build();
    gpu.render_mesh(&canvas, &pipeline, [4, 1, 1]).expect(|cell, row| {
        let [x, y, z] = [cell % 4, cell / 4 % 2, cell / 8];
        if x <= row && z < 3 { (row + 1) | 0x320 | (x * 3) << 12 | y << 16 | z << 20 } else { 0 }
    });
}

fn subgroup_operations() {
    let declarations = "
        #extension GL_KHR_shader_subgroup_ballot : require
        #extension GL_KHR_shader_subgroup_arithmetic : require
        layout(local_size_x = 128) in;";
    let body = "
        uint i = gl_LocalInvocationIndex;
        uint sum = subgroupAdd(i), thirds = subgroupBallotBitCount(subgroupBallot(i % 3 == 0));
        if (subgroupElect()) {
            atomicAdd(results[0], sum);
            atomicAdd(results[1], thirds);
            atomicAdd(results[2], gl_SubgroupID + 1 == gl_NumSubgroups ? 1 : 0);
        }";
    in_both_stages(&Gpu::new(), declarations, body, [3, 1, 1], 3, |results| {
        assert_eq!(results, [3 * 8128, 3 * 43, 3])
    });
}

fn all_shared_memory() {
    let gpu = Gpu::new();
    let words = gpu
        .mesh_properties
        .max_mesh_shared_memory_size
        .min(gpu.mesh_properties.max_task_shared_memory_size)
        / 4;
    let body = "
        for (uint n = gl_LocalInvocationIndex; n < WORDS; n += 64)
            words[n] = n * n + gl_WorkGroupID.x;
        barrier();
        for (uint n = gl_LocalInvocationIndex; n < WORDS; n += 64)
            atomicAdd(results[gl_WorkGroupID.x], words[WORDS - 1 - n] * n);";
    let declarations =
        format!("#define WORDS {words}\nlayout(local_size_x = 64) in; shared uint words[WORDS];");
    let sum = |group: u32| {
        (0..words)
            .fold(0u32, |sum, n| sum.wrapping_add((n * n + group).wrapping_mul(words - 1 - n)))
    };
    in_both_stages(&gpu, &declarations, body, [3, 1, 1], 3, |results| {
        assert_eq!(results, [0, 1, 2].map(sum))
    });
}

fn zero_initialised_shared_memory() {
    let features = vk::PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures::default()
        .shader_zero_initialize_workgroup_memory(true);
    let declarations = "#extension GL_EXT_null_initializer : require\nlayout(local_size_x = 16) in; shared uint words[16] = {};";
    let body = "
        atomicAdd(words[gl_LocalInvocationIndex / 2], 1);
        barrier();
        atomicAdd(results[0], words[gl_LocalInvocationIndex]);";
    in_both_stages(
        &Gpu::builder().feature(features).build(),
        declarations,
        body,
        [50, 1, 1],
        1,
        |results| assert_eq!(results, [800]),
    );
}

/// The blocks alias each other, and must not alias the payload.
fn explicitly_laid_out_shared_memory() {
    let features = vk::PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR::default()
        .workgroup_memory_explicit_layout(true);
    let gpu = Gpu::builder()
        .extension(khr::workgroup_memory_explicit_layout::NAME)
        .feature(features)
        .build();
    let payload = "taskPayloadSharedEXT uint payload[8];";
    let task = format!(
        "#extension GL_EXT_shared_memory_block : require
        layout(local_size_x = 8) in;
        shared Words {{ uint words[8]; }};
        shared Pairs {{ uvec2 pairs[4]; }};
        {payload}
        void main() {{
            uint i = gl_LocalInvocationIndex;
            payload[i] = 0x100;
            words[i] = i * 3;
            barrier();
            payload[i] += pairs[3 - i / 2][i % 2];
            EmitMeshTasksEXT(8, 1, 1);
        }}"
    );
    let canvas = gpu.canvas(8, 1);
    let mesh = cell_mesh(payload, "gl_WorkGroupID.x", "payload[gl_WorkGroupID.x]");
    let pipeline = gpu.pipeline(&canvas).task(task).mesh(mesh).fragment(COLOR_FRAGMENT).build();
    gpu.render_mesh(&canvas, &pipeline, [1, 1, 1])
        .expect_cells(|i| 0x100 + (6 - i / 2 * 2 + i % 2) * 3);
}

/// A side effect happens once, although its result reaches a vertex.
fn images_and_atomics() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(4, 1);
    let texture = gpu.image(vk::Format::R8G8B8A8_UNORM, [4, 1, 1], 1, ImageUsageFlags::SAMPLED);
    let counts = gpu.image(vk::Format::R32_UINT, [4, 1, 1], 1, ImageUsageFlags::STORAGE);
    gpu.upload(&texture, &[10u32, 20, 30, 40]);
    gpu.upload(&counts, &[0x100u32, 0x200, 0x300, 0x400]);
    let declarations = "
        layout(binding = 0) uniform sampler2D colors;
        layout(binding = 1, r32ui) uniform uimage2D counts;
        uint value(int x) {
            uint before = imageAtomicAdd(counts, ivec2(x, 0), 1);
            return (before & ~255u) + packUnorm4x8(textureLod(colors, vec2((x + 0.5) / 4, 0.5), 0));
        }";
    let set = gpu.set(&[Bind::Sampled(&texture), Bind::StorageImage(&counts)]);
    let mesh = cell_mesh(declarations, "gl_WorkGroupID.x", "value(int(gl_WorkGroupID.x))");
    let pipeline = gpu.pipeline(&canvas).set(set).mesh(mesh).fragment(COLOR_FRAGMENT).build();
    gpu.render_mesh(&canvas, &pipeline, [4, 1, 1]).expect_cells(|x| (x + 1) * 0x10a);
    gpu.read(&counts).expect_cells(|x| (x + 1) * 0x100 + 3);
}

/// An address travels from a push constant through the payload.
fn buffer_addresses() {
    let gpu = Gpu::builder()
        .feature(
            vk::PhysicalDeviceBufferDeviceAddressFeatures::default().buffer_device_address(true),
        )
        .build();
    let canvas = gpu.canvas(3, 1);
    let values = gpu.buffer_for(
        BufferUsageFlags::SHADER_DEVICE_ADDRESS | BufferUsageFlags::STORAGE_BUFFER,
        &[5u32, 6, 7],
    );
    let common = "
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference, buffer_reference_align = 4) readonly buffer Values { uint values[]; };
        struct Payload { uint first; Values table; };
        taskPayloadSharedEXT Payload payload;";
    let task = "
        layout(local_size_x = 1) in;
        layout(push_constant) uniform Push { Values pushed; };
        void main() {
            payload.first = pushed.values[0];
            payload.table = pushed;
            EmitMeshTasksEXT(3, 1, 1);
        }";
    let mesh = cell_mesh(
        common,
        "gl_WorkGroupID.x",
        "payload.first * payload.table.values[gl_WorkGroupID.x]",
    );
    let pipeline = gpu
        .pipeline(&canvas)
        .push_bytes(8)
        .task([common, task].concat())
        .mesh(mesh)
        .fragment(COLOR_FRAGMENT)
        .build();
    let pixels = gpu.render(&canvas, |commands| {
        commands.bind(&pipeline);
        commands.push(&pipeline, 0, &[gpu.address(&values)]);
        commands.draw_mesh(1, 1, 1);
    });
    pixels.expect_cells(|x| 5 * (5 + x));
}

fn an_empty_shader_counts_its_invocations() {
    let features = vk::PhysicalDeviceMeshShaderFeaturesEXT::default()
        .mesh_shader(true)
        .mesh_shader_queries(true);
    let gpu = Gpu::builder().feature(features).build();
    let canvas = gpu.canvas(2, 2);
    let mesh = "
        layout(local_size_z = 128) in;
        layout(points, max_vertices = 0, max_primitives = 0) out;
        void main() {}";
    let pipeline =
        gpu.pipeline(&canvas).mesh(mesh).fragment(crate::outputs::showing("", "1")).build();
    use vk::QueryPipelineStatisticFlags as Count;
    let pool = gpu.query_pool(
        vk::QueryType::PIPELINE_STATISTICS,
        1,
        Count::COMPUTE_SHADER_INVOCATIONS | Count::MESH_SHADER_INVOCATIONS_EXT,
    );
    gpu.run(|commands| unsafe {
        gpu.cmd_reset_query_pool(commands.handle, pool, 0, 1);
        gpu.cmd_begin_query(commands.handle, pool, 0, Default::default());
        commands.bind(&pipeline);
        commands.pass(&canvas, || commands.draw_mesh(5, 1, 1));
        gpu.cmd_end_query(commands.handle, pool, 0);
    });
    assert_eq!(gpu.query_results(pool, 1), [[0, 5 * 128]]);
    gpu.read(&canvas.color).expect(|_, _| CLEAR);
}
