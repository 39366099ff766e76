//! Which vertex work moves to the vertex shader, and where the compute shader culls. Each shader is
//! tried as glslang writes it, and after `spirv-opt -O`.

use meshemu_rewrite::Program;
use meshemu_rewrite::ir::{Capability, Module, VERSION_1_5};

use crate::support::*;

const DECLARATIONS: &str = "
    #extension GL_KHR_shader_subgroup_ballot : require
    #extension GL_EXT_buffer_reference : require
    #extension GL_EXT_nonuniform_qualifier : require
    #extension GL_EXT_shader_realtime_clock : require
    struct Meshlet { vec4 sphere; uint first, count; };
    layout(binding = 0) readonly buffer Meshlets { Meshlet meshlets[]; };
    layout(binding = 1) buffer Points { vec4 points[]; };
    layout(binding = 2) buffer Counters { uint counters[]; };
    layout(binding = 3) uniform Camera { mat4 matrix; };
    layout(binding = 4) uniform sampler2D maps[4];
    layout(binding = 5, r32f) uniform image2D heights;
    layout(binding = 6) restrict buffer Own { uint own[]; };
    layout(binding = 7) coherent buffer Live { vec4 live[]; };
    layout(buffer_reference) buffer Far { vec4 at[]; };
    layout(push_constant) uniform Push { uint base; float scale; Far far; };
    struct Payload { uint meshlets[32]; vec4 tint; };
    taskPayloadSharedEXT Payload payload;
    layout(location = 0) out vec4 color[];
    shared vec4 staged[64];
    #define P(i) gl_MeshVerticesEXT[i].gl_Position
    #define EACH for (uint i = I; i < 64; i += 32)
    vec4 put(uint i, vec4 p) { P(i) = matrix * p; return p; }
    void fetch(uint i, out Meshlet m) { m.sphere = points[i]; m.first = i; m.count = base; }
    bool isVisible(vec4 sphere) {
        for (int k = 0; k < 4; k++) if (dot(matrix[k], sphere) < 0) return false;
        return true;
    }";
const FRAGMENT: &str =
    "layout(location = 0) in vec4 c; layout(location = 0) out vec4 o; void main() { o = c; }";
const MESHLET: &str = "Meshlet m = meshlets[payload.meshlets[gl_WorkGroupID.x] + base];
    if (!isVisible(m.sphere)) { SetMeshOutputsEXT(0, 0); return; }
    SetMeshOutputsEXT(m.count, 1);
    for (uint i = I; i < m.count; i += 32) color[i] = put(i, sin(points[m.first + i]));
    gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);";

fn pipelines(body: &str) -> [Pipeline; 2] {
    let counts = if body.contains("SetMesh") { "" } else { "SetMeshOutputsEXT(64, 1);" };
    let words = mesh(&format!("{DECLARATIONS}\nvoid main() {{ {counts}\n{body} }}"));
    let pipeline = Pipeline::new(words).fragment(FRAGMENT).with(|o| o.move_vertex_work = true);
    [Pipeline { mesh: optimize(&pipeline.mesh), ..pipeline.clone() }, pipeline]
}

fn task(body: &str) -> Vec<u32> {
    let text = format!(
        "layout(local_size_x = 1) in; layout(binding = 1) buffer A {{ vec4 a; }};
        layout(binding = 2) buffer B {{ uint b; }};
        void main() {{ {body} EmitMeshTasksEXT(1, 1, 1); }}"
    );
    glsl("task", &text)
}

#[track_caller]
fn expect_moved(pipeline: &Pipeline, case: &str) -> Program {
    let program = pipeline.link();
    let mesh = &program.interface.mesh;
    assert_eq!((mesh.vertex_work_moved, mesh.vertex_work_stays), (true, None), "{case}");
    program
}

#[track_caller]
fn expect_staying(pipeline: &Pipeline, reason: &str, case: &str) {
    let mesh = pipeline.link().interface.mesh;
    assert!(!mesh.vertex_work_moved && mesh.vertex_bytes > 0, "{case}");
    assert!(mesh.vertex_work_stays.unwrap().contains(reason), "{case}: {mesh:?}");
}

#[test]
fn independent_vertices_move() {
    for body in [
        MESHLET,
        "if (I < base) P(I) = points[gl_GlobalInvocationID.x] * scale + payload.tint;",
        "if (I >= base) return; P(gl_LocalInvocationID.x) = vec4(gl_NumWorkGroups, gl_DrawID);",
        "for (int k = 0; k < 2; k++) { int i = int(I) + 32 * k; if (i >= base) break; P(i) = far.at[i]; }",
        "uint i = I, j = base; do { P(i) = points[j]; i += 32; j += 7; } while (i < 64);",
        "EACH P(i) = textureLod(maps[1], vec2(i), 0); EACH color[i] = imageLoad(heights, ivec2(i));",
        "EACH P(i) = texelFetch(maps[nonuniformEXT(i & 3)], ivec2(0), 0);",
        "EACH { Meshlet m; fetch(i, m); vec4 p; p.xy = m.sphere.zw; p.z = 0; p.w = m.count; P(i) = p; }",
        "EACH { vec4 p = vec4(0); for (uint k = 0; k < base; k++) p += points[i + k]; P(i) = p; }",
        "EACH switch (base) { case 0: continue; case 1: P(i) = vec4(1); break; default: P(i) = points[i]; }",
        "uint lane = I, size = 32; for (uint k = 0; k < 2; k++) P(lane + k * size) = points[k];",
        "P(2 * I) = points[I]; P(2 * I + 1) = -points[I];",
        "P(I) = points[I]; P(I + 32) = points[I + 32];",
        "uint n = subgroupBallotBitCount(subgroupBallot(I < base)); if (n == 0) return;
            SetMeshOutputsEXT(64, n); EACH { P(i) = points[i]; staged[i] = vec4(i); } barrier();
            gl_PrimitiveTriangleIndicesEXT[I] = uvec3(staged[I ^ 1]);",
        "atomicAdd(counters[0], 1); EACH P(i) = matrix[i & 3] * scale;",
        "atomicAdd(own[0], 1); EACH P(i) = points[i];",
    ] {
        for pipeline in pipelines(body) {
            assert_eq!(expect_moved(&pipeline, body).interface.mesh.vertex_bytes, 0);
        }
    }
}

#[test]
fn anything_unproven_stays() {
    for (reason, body) in [
        ("shared memory", "staged[I] = points[I]; barrier(); P(I) = staged[I ^ 1];"),
        ("shared memory", "staged[I] = points[I]; barrier(); if (staged[0].x > 0) P(I) = vec4(1);"),
        ("special", "P(I) = subgroupBroadcastFirst(points[I]);"),
        ("special", "P(I) = vec4(atomicAdd(own[0], 1));"),
        ("special", "P(I) = vec4(clockRealtime2x32EXT(), 0, 1);"),
        ("built-in", "P(I) = vec4(gl_SubgroupInvocationID);"),
        ("may change", "P(I) = points[I]; points[I] += 1;"),
        ("may change", "P(I) = points[I]; counters[I] = 1;"),
        ("may change", "P(I) = vec4(own[I]); own[I] = 1;"),
        ("may change", "P(I) = far.at[I]; far.at[I] = vec4(0);"),
        (
            "may change",
            "P(I) = imageLoad(heights, ivec2(I)); imageStore(heights, ivec2(I), vec4(0));",
        ),
        ("may change", "P(I) = live[I];"),
        ("uniform", "P(I) = textureLod(maps[base], vec2(0), 0);"),
        ("another iteration", "vec4 p = vec4(0); EACH { p += points[i]; P(i) = p; }"),
        ("another iteration", "vec4 p = vec4(0); EACH { if (i < base) p = points[i]; P(i) = p; }"),
        ("another iteration", "vec4 p; EACH { p = points[i]; P(i) = p; } color[I] = p;"),
        ("one output", "P(I) = vec4(0); EACH { if (points[i].x > 0) break; P(i) = vec4(1); }"),
        ("who writes", "P(counters[I]) = vec4(1);"),
        ("who writes", "P(I + 1) = vec4(I);"),
        ("who writes", "P(I) = vec4(1); color[31 - I] = vec4(I);"),
        ("who writes", "if (I == 0) P(3) = vec4(1);"),
        ("who writes", "for (uint i = I; i < 64; i += 16) P(i) = vec4(I);"),
        (
            "who writes",
            "for (uint i = I; i < 64;) { P(i) = vec4(i); if (points[i].x > 0) i += 32; }",
        ),
        ("read back", "P(I) = points[I]; P(I).y *= -1;"),
    ] {
        pipelines(body).iter().for_each(|pipeline| expect_staying(pipeline, reason, body));
    }
}

#[test]
fn heavy_work_is_not_repeated() {
    let heavy = "p = sin(p * matrix);".repeat(60);
    let body = format!("vec4 p = points[I]; {heavy} P(2 * I) = p; {heavy} P(2 * I + 1) = p;");
    pipelines(&body).iter().for_each(|pipeline| expect_staying(pipeline, "repeat", "a pair"));
}

#[test]
fn descriptor_indices_become_non_uniform_where_the_device_allows() {
    for pipeline in pipelines("P(I) = textureLod(maps[base], vec2(I), 0);") {
        expect_staying(&pipeline.clone().with(|o| o.non_uniform_arrays = !2), "uniform", "others");
        let vertex = expect_moved(&pipeline.with(|o| o.non_uniform_arrays = 2), "images").vertex;
        assert!(has_capability(&vertex, Capability::SampledImageArrayNonUniformIndexing));
        // The pointer, and the image that is loaded through it.
        let marks = disassemble(&vertex).lines().filter(|l| l.ends_with(" NonUniform")).count();
        assert_eq!(marks, 2);
    }
}

#[test]
fn the_other_stages_have_a_say() {
    let [_, pipeline] = pipelines("EACH { P(i) = points[i]; color[i] = vec4(i); }");
    expect_moved(&pipeline.clone().task(task("b = 1;")), "a task writes elsewhere");
    expect_staying(&pipeline.clone().task(task("a = vec4(1);")), "may change", "a task writes");
    let writes = "layout(binding = 1) buffer A { vec4 a; }; void main() { a = gl_FragCoord; }";
    expect_staying(&pipeline.clone().fragment(writes), "may change", "a fragment writes");
    let per_vertex = "#extension GL_EXT_fragment_shader_barycentric : require
        layout(location = 0) pervertexEXT in vec4 c[]; layout(location = 0) out vec4 o;
        void main() { o = c[1]; }";
    expect_staying(&pipeline.fragment(per_vertex), "per vertex", "barycentrics");
}

#[test]
fn each_stage_is_left_with_its_own_work() {
    let live_code = |words: Vec<u32>| {
        // Beside this extension, which SPIR-V 1.5 includes, `spirv-opt` keeps dead code.
        let mut module = Module::parse(&words).unwrap();
        module.version = VERSION_1_5;
        module.remove_extension("SPV_KHR_physical_storage_buffer");
        disassemble(&optimize(&module.assemble().unwrap()))
    };
    for pipeline in pipelines(MESHLET) {
        let program = expect_moved(&pipeline.task(task("")), "a meshlet");
        let [compute, vertex] = [program.mesh, program.vertex].map(live_code);
        assert!(compute.contains("OpDot") && !compute.contains(" Sin "), "{compute}");
        assert!(vertex.contains(" Sin ") && !vertex.contains("OpDot"), "{vertex}");
        // The header has the meshlet's first vertex and count, so its buffer is not read again.
        assert!(!vertex.contains("Binding 0"), "{vertex}");
        assert!(program.interface.mesh.slot_bytes <= 768);
    }
}

#[test]
fn culling_applies_to_plain_triangles() {
    let link = |body: &str, moves: bool, subgroups: bool| {
        let [_, pipeline] = pipelines(body);
        let pipeline = pipeline.with(|o| {
            (o.cull, o.move_vertex_work, o.subgroup_operations) = (true, moves, subgroups);
        });
        let program = pipeline.link();
        assert!(!disassemble(&program.mesh).contains("OpTypePointer Workgroup"));
        (program.interface.mesh.culls, program.interface.mesh.vertex_bytes)
    };
    assert_eq!(link(MESHLET, true, true), (true, 8));
    assert_eq!(link(MESHLET, false, true), (true, 32));
    assert_eq!(link(MESHLET, true, false), (false, 0));
    assert_eq!(link("P(I) = vec4(1); P(I).x = I;", true, true), (false, 0));
    assert_eq!(link("P(I) = vec4(1); P(I).x = I;", false, true), (true, 16));
    let marks = "P(I) = vec4(1); gl_MeshPrimitivesEXT[I].gl_CullPrimitiveEXT = I < base;";
    assert!(!link(marks, true, false).0);
    let culls_with = |store| link(&format!("P(I) = vec4(I); {store};"), true, true).0;
    assert!(culls_with("gl_MeshPrimitivesEXT[I].gl_CullPrimitiveEXT = I < base"));
    assert!(!culls_with("gl_MeshPrimitivesEXT[I].gl_ViewportIndex = 1"));
    assert!(!culls_with("gl_MeshVerticesEXT[I].gl_ClipDistance[0] = scale"));
}
