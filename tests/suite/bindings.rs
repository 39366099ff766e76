//! The application's descriptors, push constants and other state, during mesh draws and after.

use meshemu_tests::vk::{DynamicState, ShaderStageFlags as Stage};
use meshemu_tests::*;

cases! {
    On::ALL | On::UNOPTIMIZED | On::FORCED => every_descriptor_set, dynamic_offsets_change_between_draws;
    On::ALL | On::UNOPTIMIZED | On::FORCED => every_push_constant_byte, each_stage_has_its_own_range;
    On::ALL | On::FORCED => classic_state_outlives_a_mesh_draw, compute_state_outlives_a_mesh_draw;
    On::SWIFTSHADER =>
        every_descriptor_set,
        dynamic_offsets_change_between_draws,
        every_push_constant_byte,
        classic_state_outlives_a_mesh_draw;
}

fn every_descriptor_set() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(1, 1);
    let count = gpu.properties.limits.max_bound_descriptor_sets.min(32);
    let mut builder = gpu.pipeline(&canvas);
    // Set n holds the bit n, and goes to the task, mesh or fragment stage in turn.
    let mut declarations = [const { String::new() }; 3];
    let mut sums = ["0u"; 3].map(String::from);
    for set in 0..count {
        let stage = set as usize % 3;
        let buffer = gpu.buffer(&[1u32 << set]);
        builder = builder.set(gpu.set_for(
            [Stage::TASK_EXT, Stage::MESH_EXT, Stage::FRAGMENT][stage],
            &[Bind::Storage(&buffer)],
        ));
        declarations[stage] += &format!(
            "layout(set = {set}, binding = 0) readonly buffer Set{set} {{ uint bit{set}; }};\n"
        );
        sums[stage] += &format!(" + bit{set}");
    }
    let pipeline = summing(
        builder,
        declarations.each_ref().map(String::as_str),
        sums.each_ref().map(String::as_str),
        "0",
    );
    gpu.render_mesh(&canvas, &pipeline.build(), [1, 1, 1])
        .expect_cells(|_| u32::MAX >> (32 - count));
}

/// Paints `cell` with the sum of an expression from each of the task, mesh and fragment stages.
fn summing<'a>(
    builder: PipelineBuilder<'a>,
    declarations: [&str; 3],
    terms: [&str; 3],
    cell: &str,
) -> PipelineBuilder<'a> {
    let payload = "taskPayloadSharedEXT uint sum;";
    let [task, mesh, fragment] = declarations;
    builder
        .task(format!("{task} {payload} layout(local_size_x = 1) in; void main() {{ sum = {}; EmitMeshTasksEXT(1, 1, 1); }}", terms[0]))
        .mesh(cell_mesh(&format!("{mesh} {payload}"), cell, &format!("sum + {}", terms[1])))
        .fragment(format!(
            "{fragment}
            layout(location = 0) in vec4 color;
            layout(location = 0) out vec4 result;
            void main() {{ result = RGBA(packUnorm4x8(color) + {}); }}",
            terms[2]
        ))
}

fn dynamic_offsets_change_between_draws() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(4, 1);
    // The word at byte 256 n is n.
    let numbers = gpu.buffer(&(0..1024u32).map(|word| word / 64).collect::<Vec<_>>());
    let sets = [
        gpu.set(&[
            Bind::UniformDynamic(&numbers, 16),
            Bind::Storage(&numbers),
            Bind::StorageDynamic(&numbers, 16),
        ]),
        gpu.set(&[Bind::UniformDynamic(&numbers, 16)]),
    ];
    let declarations = "
        layout(set = 0, binding = 0) uniform A { uint a; };
        layout(set = 0, binding = 2) readonly buffer B { uint b; };
        layout(set = 1, binding = 0) uniform C { uint c; };";
    let builder = gpu.pipeline(&canvas).set(sets[0]).set(sets[1]);
    let pipeline = summing(builder, [declarations; 3], ["a", "(b << 8)", "(a << 16)"], "c").build();
    let pixels = gpu.render(&canvas, |commands| {
        commands.bind_pipeline(&pipeline);
        for (first, sets, offsets) in
            [(0, &sets[..], &[1, 2, 0][..]), (1, &sets[1..], &[1]), (0, &sets[..], &[5, 9, 3])]
        {
            commands.bind_sets(
                &pipeline,
                first,
                sets,
                &offsets.iter().map(|n| n * 256).collect::<Vec<_>>(),
            );
            commands.draw_mesh(1, 1, 1);
        }
    });
    pixels.expect_cells(|cell| [0x01_02_01u32, 0x01_02_01, 0, 0x05_09_05][cell as usize]);
}

/// Between draws only one word changes, and the others must stay.
fn every_push_constant_byte() {
    let gpu = Gpu::new();
    let count = gpu.properties.limits.max_push_constants_size / 4;
    let canvas = gpu.canvas(count, 1);
    let declarations = format!(
        "layout(push_constant) uniform Words {{ uint words[{count}]; }};
        uint digest(uint hash) {{
            for (int i = 0; i < {count}; i++)
                hash = hash * 31 + words[i];
            return hash;
        }}"
    );
    let builder = gpu.pipeline(&canvas).push_bytes(count * 4);
    let pipeline =
        summing(builder, [&declarations; 3], ["digest(1)", "digest(2)", "digest(3)"], "words[0]")
            .build();
    let mut random = fastrand::Rng::with_seed(0);
    let mut words: Vec<_> = (0..count).map(|_| random.u32(..)).collect();
    let mut expected = Vec::new();
    let pixels = gpu.render(&canvas, |commands| {
        commands.bind(&pipeline);
        commands.push(&pipeline, 0, &words);
        for draw in 0..count {
            for (index, word) in [(draw, random.u32(..)), (0, draw)] {
                words[index as usize] = word;
                commands.push(&pipeline, index * 4, &[word]);
            }
            commands.draw_mesh(1, 1, 1);
            let digest = |seed: u32| {
                words.iter().fold(seed, |hash, word| hash.wrapping_mul(31).wrapping_add(*word))
            };
            expected.push(digest(1).wrapping_add(digest(2)).wrapping_add(digest(3)));
        }
    });
    pixels.expect_cells(|cell| expected[cell as usize]);
}

fn each_stage_has_its_own_range() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(1, 1);
    let ranges = [(Stage::TASK_EXT, 124), (Stage::MESH_EXT, 0), (Stage::FRAGMENT, 64)]
        .map(|(stage_flags, offset)| vk::PushConstantRange { stage_flags, offset, size: 4 });
    let info = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&ranges);
    let layout = gpu.own(unsafe { gpu.create_pipeline_layout(&info, None) }.unwrap());
    let declarations = ranges.map(|range| {
        format!(
            "layout(push_constant) uniform Own {{ layout(offset = {}) uint own; }};",
            range.offset
        )
    });
    let builder = gpu.pipeline(&canvas).layout(layout, Stage::empty());
    let pipeline =
        summing(builder, declarations.each_ref().map(String::as_str), ["own"; 3], "0").build();
    let pixels = gpu.render(&canvas, |commands| {
        commands.bind(&pipeline);
        for (range, value) in ranges.iter().zip([0x11u32, 0x2200, 0x33_0000]) {
            unsafe {
                gpu.cmd_push_constants(
                    commands.handle,
                    layout,
                    range.stage_flags,
                    range.offset,
                    &value.to_ne_bytes(),
                )
            };
        }
        commands.draw_mesh(1, 1, 1);
    });
    pixels.expect_cells(|_| 0x33_22_11u32);
}

/// Classic draws before and after the mesh draws use state that is set once, at the start.
fn classic_state_outlives_a_mesh_draw() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(8, 1);
    let stages = Stage::VERTEX | Stage::MESH_EXT | Stage::FRAGMENT;
    let set = gpu.set_for(stages, &[Bind::Uniform(&gpu.buffer(&[0x100u32; 4]))]);
    let declarations = "layout(binding = 0) uniform Set { uint bound; }; layout(push_constant) uniform Push { uint pushed; };";
    let builder = gpu
        .pipeline(&canvas)
        .set(set)
        .layout(gpu.pipeline_layout(&[set.layout], stages, 4), stages)
        .fragment(COLOR_FRAGMENT);
    let mesh = builder
        .clone()
        .mesh(cell_mesh(declarations, "gl_WorkGroupID.x", "bound + pushed + 0x80"))
        .build();
    let vertex = format!(
        "{declarations}
        layout(location = 0) in uint corner;
        layout(location = 0) out vec4 color;
        void main() {{
            gl_Position = CELL(gl_InstanceIndex, corner);
            color = RGBA(bound + pushed + gl_InstanceIndex);
        }}"
    );
    let classic = builder.vertex(vertex).with(|classic| {
        classic.vertex_bindings = vec![vk::VertexInputBindingDescription::default().stride(4)];
        classic.vertex_attributes =
            vec![vk::VertexInputAttributeDescription::default().format(vk::Format::R32_UINT)];
        classic.dynamic =
            vec![DynamicState::PRIMITIVE_TOPOLOGY, DynamicState::PRIMITIVE_RESTART_ENABLE];
    });
    let classic = classic.build();
    let corners = gpu.buffer(&[9u32, 2, 1, 0]);
    // Only a strip that restarts makes a triangle of these.
    let indices = gpu.buffer(&[7u16, 7, 0, 0xffff, 2, 2, 1, 0]);
    let pixels = gpu.render(&canvas, |commands| unsafe {
        let draw_classic = |cell| {
            commands.bind_pipeline(&classic);
            // Binding a mesh pipeline leaves the input assembly state as it was.
            gpu.cmd_draw_indexed(commands.handle, 6, 1, 0, 0, cell);
        };
        commands.bind(&classic);
        commands.push(&classic, 0, &[0x1_0000u32]);
        gpu.cmd_bind_vertex_buffers(commands.handle, 0, &[corners.handle], &[4]);
        gpu.cmd_bind_index_buffer(commands.handle, indices.handle, 4, vk::IndexType::UINT16);
        gpu.cmd_set_primitive_topology(commands.handle, vk::PrimitiveTopology::TRIANGLE_STRIP);
        gpu.cmd_set_primitive_restart_enable(commands.handle, true);
        draw_classic(3);
        draw_classic(6);
        commands.bind_pipeline(&mesh);
        commands.draw_mesh(5, 1, 1);
        draw_classic(2);
        draw_classic(0);
        commands.bind_pipeline(&mesh);
        commands.draw_mesh(1, 1, 1);
        draw_classic(7);
    });
    pixels.expect_cells(|cell| match cell {
        2 | 6 | 7 => 0x1_0100 + cell,
        5 => 0,
        _ => 0x1_0180,
    });
}

fn compute_state_outlives_a_mesh_draw() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(1, 1);
    let (total, other) = (gpu.buffer(&[0u32; 128]), gpu.buffer(&[5u32]));
    let declarations = "layout(binding = 0) buffer Total { uint total; }; layout(push_constant) uniform Push { uint pushed; };";
    let set = gpu.set_for(Stage::COMPUTE, &[Bind::StorageDynamic(&total, 4)]);
    let add = gpu.compute(
        format!("{declarations} layout(local_size_x = 1) in; void main() {{ total += pushed; }}"),
        &[set],
        4,
    );
    let mesh =
        cell_mesh("layout(binding = 0) readonly buffer Value { uint value; };", "0", "value");
    let pipeline = gpu
        .pipeline(&canvas)
        .set(gpu.set(&[Bind::Storage(&other)]))
        .mesh(mesh)
        .fragment(COLOR_FRAGMENT)
        .build();
    gpu.run(|commands| {
        commands.bind(&pipeline);
        commands.bind_pipeline(&add);
        commands.bind_sets(&add, 0, &[set], &[256]);
        commands.push(&add, 0, &[21u32]);
        for _ in 0..2 {
            commands.pass(&canvas, || commands.draw_mesh(1, 1, 1));
            commands.dispatch(1, 1, 1);
            commands.full_barrier();
        }
    });
    assert_eq!(
        (total.read::<u32>()[64], total.read::<u32>()[0], other.read::<u32>()[0]),
        (42, 0, 5)
    );
    gpu.read(&canvas.color).expect_cells(|_| 5u32);
}
