//! The vertex shader that computes its own vertex, against the general path.

use std::fs;

use meshemu_tests::*;

cases! {
    On::EMULATED | On::BARE => moved_work_draws_the_same;
    On::EMULATED => a_buffer_that_the_shader_changes_is_read_in_time;
}

/// Each mesh group draws up to 20 cells of its own, with three vertices each.
const HEAD: &str = "
    layout(local_size_x = WIDTH, local_size_y = HEIGHT) in;
    layout(triangles, max_vertices = 60, max_primitives = 20) out;
    layout(binding = 0) buffer Words { uint words[]; };
    layout(push_constant) uniform Push { uint first; uint salt; };
    struct Payload { uint counts[4]; uint salts[60]; };
    taskPayloadSharedEXT Payload payload;
    layout(location = 0) out vec4 color[];
    #define I gl_LocalInvocationIndex
    #define SIZE (WIDTH * HEIGHT)
    #define GROUP (gl_WorkGroupID.x + gl_NumWorkGroups.x * gl_WorkGroupID.y)
    #define EACH for (uint i = I; i < count; i += SIZE)
    void place(uint i) { gl_MeshVerticesEXT[i].gl_Position = CELL(first + GROUP * 20 + i / 3, i % 3); }
    void put(uint i, uint value) { place(i); color[i] = RGBA(value | 1); }
    uint find(uint from) {
        for (uint k = from; k < from + 9; k++) if ((words[k] & 3) == 0) return words[k];
        return salt;
    }
    void main() {
        uint count = 3 * payload.counts[GROUP];
        if (count == 0) { SetMeshOutputsEXT(0, 0); return; }
        SetMeshOutputsEXT(count, count / 3);
        for (uint i = I; i < count / 3; i += SIZE)
            gl_PrimitiveTriangleIndicesEXT[i] = 3 * i + uvec3(0, 1, 2);";

const TASK: &str = "
    layout(local_size_x = 1) in;
    layout(push_constant) uniform Push { uint first; uint salt; };
    struct Payload { uint counts[4]; uint salts[60]; };
    taskPayloadSharedEXT Payload payload;
    void main() {
        payload.counts = uint[](20, 0, 7, 13);
        for (uint i = 0; i < 60; i++) payload.salts[i] = i * salt;
        EmitMeshTasksEXT(2, 2, 1);
    }";

/// The workgroup's width and height, and how it writes its vertices.
const SHAPES: &[(u32, u32, &str)] = &[
    (64, 1, "if (I >= count) return; put(I, words[words[GROUP] % 64 + I] + payload.salts[I]);"),
    (7, 1, "EACH put(i, find(i + GROUP) ^ gl_GlobalInvocationID.x << 9 ^ gl_DrawID);"),
    (1, 1, "uint j = words[first] % 8; EACH { put(i, words[j]); j += 2; }"),
    (
        4,
        3,
        "EACH place(i); EACH for (int k = 0; k < 4; k++) color[i][k] = RGBA(words[i + gl_GlobalInvocationID.y])[3 - k];",
    ),
    (
        20,
        1,
        "if (3 * I < count) { put(3 * I, words[I]); put(3 * I + 1, salt); put(3 * I + 2, I); }",
    ),
    (
        16,
        1,
        "EACH { uint v = salt; switch (words[i] % 3) { case 0: v += i; case 1: v *= 77; } put(i, v); }",
    ),
    (
        32,
        1,
        "for (int k = 0; ; k++) { uint i = I + 32 * k; if (i >= count) break; put(i, salt * k); }",
    ),
];

/// Two draws with each body. Returns the pictures, and the buffer afterwards.
fn draw(shapes: &[(u32, u32, &str)]) -> (Vec<Pixels<u32>>, Vec<u32>) {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(20, 8);
    let mut random = fastrand::Rng::with_seed(1);
    let words = gpu.buffer(&[(); 256].map(|()| random.u32(..)));
    let set = gpu.set(&[Bind::Storage(&words)]);
    let picture = |&(width, height, body): &(u32, u32, &str)| {
        let mesh = Shader::from(format!("{HEAD}\n{body} }}"));
        let pipeline = (gpu.pipeline(&canvas).set(set).push_bytes(8).task(TASK))
            .mesh(mesh.define("WIDTH", width).define("HEIGHT", height))
            .fragment(COLOR_FRAGMENT)
            .build();
        gpu.render(&canvas, |c| {
            c.bind(&pipeline);
            for push in [[0u32, 0x1234_5678], [80, 0x0fed_cba9]] {
                c.push(&pipeline, 0, &push);
                c.draw_mesh(1, 1, 1);
            }
        })
    };
    (shapes.iter().map(picture).collect(), words.read())
}

/// Draws on both paths, and returns in how many pipelines the work moved.
fn compare(shapes: &[(u32, u32, &str)]) -> usize {
    let log = scratch().join("moves.log");
    let settings = [
        ("MESHEMU_OPTIMIZE", "move-vertex-work"),
        ("MESHEMU_LOG", "debug"),
        ("MESHEMU_LOG_FILE", log.to_str().unwrap()),
    ];
    let general = apart(target(), &[("MESHEMU_OPTIMIZE", "off")], || draw(shapes));
    let moved = apart(target(), &settings, || draw(shapes));
    for ((general, moved), shape) in general.0.iter().zip(&moved.0).zip(shapes) {
        println!("{shape:?}");
        assert!(general.data.iter().filter(|&&pixel| pixel != 0).count() == 80);
        moved.expect_same(general);
    }
    assert_eq!(general.1, moved.1);
    fs::read_to_string(log).unwrap().matches("vertex_work_moved: true").count()
}

fn moved_work_draws_the_same() {
    assert_eq!(compare(SHAPES), SHAPES.len());
}

fn a_buffer_that_the_shader_changes_is_read_in_time() {
    let body = "if (I < count) put(I, words[first + GROUP]); barrier(); words[first + GROUP] = 0;";
    assert_eq!(compare(&[(64, 1, body)]), 0);
}
