//! Which modules write memory that other shaders can read.

use meshemu_rewrite::writes_memory;

use crate::support::*;

const DECLARATIONS: &str = "
    #extension GL_EXT_buffer_reference : require
    #extension GL_KHR_memory_scope_semantics : require
    layout(binding = 0) buffer Data { uint word; float number; };
    layout(binding = 1, r32ui) uniform uimage2D image;
    layout(buffer_reference) buffer Far { uint word; };
    layout(push_constant) uniform Push { Far far; };
    layout(location = 0) out float color;
    uint own;
    void set(Far to) { to.word = 1; }";

fn writes(body: &str, flags: &[&str]) -> bool {
    let module = glsl_with("frag", flags, &format!("{DECLARATIONS}\nvoid main() {{ {body} }}"));
    assert_eq!(writes_memory(&module), writes_memory(&optimize(&module)), "{body}");
    writes_memory(&module)
}

#[test]
fn each_kind_of_store_is_found() {
    for body in [
        "word = 1;",
        "atomicAdd(word, 1);",
        "atomicStore(word, 1u, gl_ScopeDevice, 0, 0);",
        "imageStore(image, ivec2(0), uvec4(1));",
        "imageAtomicMax(image, ivec2(0), 1);",
        "set(far);",
        "color = modf(gl_FragCoord.x, number);",
    ] {
        assert!(writes(body, &[]), "{body}");
        assert!(writes(body, &["--target-env", "spirv1.0"]), "{body} in SPIR-V 1.0");
    }
    assert!(writes_memory(&[1, 2, 3]), "a module that cannot be read");
}

#[test]
fn reads_and_own_variables_are_not() {
    let body = "own = word + far.word + imageLoad(image, ivec2(0)).x;
        color = own + atomicLoad(word, gl_ScopeDevice, 0, 0);";
    assert!(!writes(body, &[]));
    let outputs = "shared uint sum; void main() { atomicAdd(sum, 1); SetMeshOutputsEXT(1, 1);
        gl_MeshVerticesEXT[I].gl_Position = vec4(sum); }";
    assert!(!writes_memory(&mesh(outputs)));
}
