//! How long a link takes, and how its time and memory grow with the module.

#[allow(dead_code)]
#[path = "../tests/shaders/support.rs"]
mod support;

use std::time::Instant;

use meshemu_rewrite::Options;
use support::{Pipeline, glsl, mesh};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const SCENE: &str = "
    struct Meshlet { vec4 sphere; vec4 cone; uint vertices, triangles, first_vertex, first_triangle; };
    struct Vertex { vec4 position; vec4 normal; vec2 uv; };
    struct Payload { uint meshlets[32]; };
    layout(binding = 0) readonly buffer Meshlets { Meshlet meshlets[]; };
    layout(binding = 1) readonly buffer Vertices { Vertex vertices[]; };
    layout(binding = 2) readonly buffer Indices { uint indices[]; };
    layout(binding = 3) uniform Camera { mat4 projection; vec4 planes[6]; vec3 eye; };
    layout(push_constant) uniform Draw { mat4 model; vec4 tints[4]; };
    taskPayloadSharedEXT Payload payload;";

const TASK: &str = "
    layout(local_size_x = 32) in;
    shared uint kept;
    void main() {
        if (gl_LocalInvocationIndex == 0) kept = 0;
        barrier();
        Meshlet meshlet = meshlets[gl_GlobalInvocationID.x];
        vec4 centre = model * vec4(meshlet.sphere.xyz, 1);
        bool visible = dot(normalize(centre.xyz - eye), mat3(model) * meshlet.cone.xyz) < meshlet.cone.w;
        for (int i = 0; i < 6; i++) visible = visible && dot(planes[i], centre) > -meshlet.sphere.w;
        if (visible) payload.meshlets[atomicAdd(kept, 1)] = gl_GlobalInvocationID.x;
        barrier();
        EmitMeshTasksEXT(kept, 1, 1);
    }";

const OUTPUTS: &str = "
    layout(location = 0) out vec3 normals[];
    layout(location = 1) out vec2 uvs[];
    layout(location = 2) perprimitiveEXT out vec4 colors[];";

const MESHLET: &str = "
    Meshlet meshlet = meshlets[payload.meshlets[gl_WorkGroupID.x]];
    for (uint i = I; i < meshlet.vertices; i += 32) {
        Vertex vertex = vertices[indices[meshlet.first_vertex + i]];
        gl_MeshVerticesEXT[i].gl_Position = projection * (model * vertex.position);
        normals[i] = normalize(mat3(model) * vertex.normal.xyz);
        uvs[i] = vertex.uv;
    }
    for (uint i = I; i < meshlet.triangles; i += 32) {
        uint corners = indices[meshlet.first_triangle + i];
        gl_PrimitiveTriangleIndicesEXT[i] = uvec3(corners, corners >> 8, corners >> 16) & 255u;
        colors[i] = tints[corners >> 24];
    }";

const FRAGMENT: &str = "
    layout(location = 0) in vec3 normal;
    layout(location = 1) in vec2 uv;
    layout(location = 2) perprimitiveEXT in vec4 color;
    layout(binding = 4) uniform sampler2D albedo;
    layout(location = 0) out vec4 result;
    void main() { result = color * texture(albedo, uv) * max(normalize(normal).y, 0.1); }";

/// A mesh shader that does a meshlet's work so many times: in `main`, or each in its own function.
fn repeated(times: u32, in_functions: bool) -> Pipeline {
    let (mut functions, mut main) = (String::new(), String::new());
    for n in 0..times {
        if in_functions {
            functions += &format!("void part{n}() {{ {MESHLET} }}");
            main += &format!("part{n}();");
        } else {
            main += &format!("{{ {MESHLET} }}");
        }
    }
    let text =
        format!("{SCENE}{OUTPUTS}{functions} void main() {{ SetMeshOutputsEXT(64, 124); {main} }}");
    let options = Options { subgroup_operations: true, ..Options::default() };
    Pipeline { options, ..Pipeline::new(mesh(&text)) }.fragment(FRAGMENT)
}

/// The milliseconds of a link, and the most bytes in use during one. The time is from the best of
/// many runs of `batch` links: runs of one length are disturbed alike.
fn measure(pipeline: &Pipeline, batch: u32) -> (f64, f64) {
    pipeline.link();
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let time = |_| {
        let start = Instant::now();
        for _ in 0..batch {
            std::hint::black_box(pipeline.try_link()).unwrap();
        }
        start.elapsed().as_secs_f64() * 1e3 / f64::from(batch)
    };
    let least = (0..100).map(time).fold(f64::INFINITY, f64::min);
    (least, (HEAP.peak_usage() - before) as f64)
}

fn main() {
    let typical = repeated(1, false).task(glsl("task", &[SCENE, TASK].concat()));
    let (time, memory) = measure(&typical, 1);
    println!("task, mesh and fragment shader: {time:.2} ms, {:.0} KiB", memory / 1024.0);

    for (shape, in_functions) in [("one function", false), ("many functions", true)] {
        let [small, large] = [20, 220].map(|times| repeated(times, in_functions));
        let [(small_time, small_memory), (large_time, large_memory)] =
            [measure(&small, 10), measure(&large, 1)];
        println!(
            "{shape}: {} KiB in {small_time:.2} ms; {:.1}x the size takes {:.1}x the time and {:.1}x the memory",
            small.mesh.len() / 256,
            large.mesh.len() as f64 / small.mesh.len() as f64,
            large_time / small_time,
            large_memory / small_memory,
        );
    }
}
