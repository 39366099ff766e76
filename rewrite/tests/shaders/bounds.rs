//! How many mesh groups a task group can emit. A bound that is too low would lose geometry.

use meshemu_rewrite::{Options, Source, link_task};

use crate::support::*;

fn bound(body: &str) -> Option<u32> {
    let words = glsl(
        "task",
        &format!(
            "#extension GL_KHR_shader_subgroup_ballot : require
            #extension GL_KHR_shader_subgroup_arithmetic : require
            layout(local_size_x = 32) in;
            layout(push_constant) uniform Push {{ uint n; bool c; uvec4 mask; }};
            struct Payload {{ uint count; uint list[32]; }};
            taskPayloadSharedEXT Payload p;
            shared uint s;
            uint twice(uint x) {{ return 2 * x; }}
            void grow(inout uint x) {{ x = n; }}
            void add() {{ atomicAdd(s, 1); }}
            void main() {{ uint k; {body}; EmitMeshTasksEXT(k, 1, 1); }}"
        ),
    );
    keep_as_seed(&words);
    let source = Source { words: &words, entry: "main", constants: &[] };
    let (words, interface) = link_task(source, &Options::default()).unwrap();
    validate(&words);
    interface.emit_bound
}

#[test]
fn what_is_bounded() {
    for (body, expected) in [
        ("k = 7", 7),
        ("k = 1; if (c) EmitMeshTasksEXT(2, 3, 4)", 24),
        ("k = min(n, 9)", 9),
        ("k = n; k = min(k, 9)", 9),
        ("k = clamp(n, 2, 11)", 11),
        ("k = c ? 3 : 5", 5),
        ("k = 3; if (c) k = 6", 6),
        ("k = ((n & 15) + 3) / 4 + n % 3", 6),
        ("uvec3 v = uvec3(4, n, 1); k = twice(4)", 8),
        ("uvec4 b = subgroupBallot(c); k = subgroupBallotBitCount(b)", 32),
        ("k = subgroupBallotBitCount(mask)", 128),
        ("k = subgroupAdd(c ? 2u : 0u)", 64),
        ("s = 0; barrier(); if (c) atomicAdd(s, 1); barrier(); k = s", 32),
        ("s = 1; add(); k = s", 33),
        ("p.count = 0; p.list[atomicAdd(p.count, 2)] = n; k = p.count", 64),
    ] {
        assert_eq!(bound(body), Some(expected), "{body}");
    }
}

#[test]
fn what_is_not() {
    for body in [
        "k = n",
        "k = 1; if (c) k = n",
        "k = 0; for (uint i = 0; i < n; i++) k++",
        "k = 1; grow(k)",
        "k = min(n, 4) - 1",
        "k = uint(min(int(n), 4))",
        "k = (n & 0xffff) * 0x10002",
        "k = s",
        "s = 0; for (uint i = 0; i < n; i++) atomicAdd(s, 1); k = s",
        "s = 0; do { add(); } while (c); k = s",
        "s = 0; add(); add(); k = s",
        "s = 0; s += 1; k = s",
        "s = 0; atomicOr(s, n); k = s",
        "p.list[0] = 1; p.list[n] = n; k = p.list[0]",
        "p.count = 1; Payload q; q.count = n; p = q; k = p.count",
    ] {
        assert_eq!(bound(body), None, "{body}");
    }
}
