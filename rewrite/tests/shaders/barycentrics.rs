use meshemu_rewrite::barycentric::{is_used, without_barycentrics};
use meshemu_rewrite::classic::repair::Distances;
use meshemu_rewrite::classic::{Assembly, Plan, Primitive, Route, Routes};
use meshemu_rewrite::{PrivateCorners, Source, Stage, scan};

use crate::classic::{Classic, VERSIONS};
use crate::support::*;

const HEAD: &str = "#extension GL_EXT_fragment_shader_barycentric : require
    #extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n";
const MEMORY: Option<Routes> = Some(Routes { vendor: None, memory: true });
const WEIGHTS: &str = "layout(location = 0) out vec3 color;
    void main() {
        color = gl_BaryCoordEXT + interpolateAtSample(gl_BaryCoordNoPerspEXT, 1)
            + interpolateAtOffset(gl_BaryCoordEXT.y, vec2(0.25)) + gl_BaryCoordEXT[gl_SampleID];
    }";
const INPUTS: &str = "struct S { uint a; dvec3 b[2]; };
    layout(location = 0) pervertexEXT in S s[];
    layout(location = 5) pervertexEXT in Block { mat2 m; } block[];
    layout(location = 7) pervertexEXT in f16vec2 small[];
    layout(location = 8) in float plain;
    layout(location = 0) out vec3 color;
    void main() {
        int i = gl_PrimitiveID;
        S whole = s[2];
        color = vec3(s[i].b[i]) + block[1].m[i][i] + whole.a + plain + float(small[i].y);
        color *= gl_BaryCoordEXT + gl_BaryCoordEXT[i];
    }";

/// The outputs for `INPUTS`, with `each` after each name.
fn outputs(each: &str) -> String {
    format!(
        "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
        struct S {{ uint a; dvec3 b[2]; }};
        layout(location = 0) out S s{each};
        layout(location = 5) out Block {{ mat2 m; }} block{each};
        layout(location = 7) out f16vec2 small{each};
        layout(location = 8) out float plain{each};\n"
    )
}

fn writes(at: &str) -> String {
    format!(
        "s{at}.a = 1; s{at}.b[1] = dvec3(2); block{at}.m = mat2(3); plain{at} = 4;
        small{at} = f16vec2(vec2(plain{at}));"
    )
}

fn plan(primitive: Primitive) -> Plan {
    let assembly = Assembly { primitive, rotation: [1, 2], ..Assembly::default() };
    Plan { barycentrics: Some(Routes::default()), assembly, ..Plan::default() }
}

#[test]
fn generates_a_geometry_shader_for_every_primitive_but_points() {
    use Primitive::*;
    let vertex = format!("{}void main() {{ {} gl_Position = vec4(1); }}", outputs(""), writes(""));
    for (version, fragment) in VERSIONS.into_iter().flat_map(|v| [(v, WEIGHTS), (v, INPUTS)]) {
        let fragment = format!("{HEAD}{fragment}");
        let pipeline = Classic::new(version, &[("vert", &vertex), ("frag", &fragment)]);
        let outcome = pipeline.adapt(&plan(Point));
        assert_eq!(outcome.stages(), [Stage::Fragment]);
        assert!(!outcome.of(Stage::Fragment).contains("PerVertexKHR"));
        for primitive in [Line, LineWithAdjacency, Triangle, TriangleWithAdjacency] {
            let outcome = pipeline.adapt(&plan(primitive));
            assert_eq!(outcome.stages(), [Stage::Geometry, Stage::Fragment]);
            assert!(!outcome.of(Stage::Fragment).to_lowercase().contains("bary"));
            for name in ["meshemu_weights", "meshemu_corners"] {
                let [sent, read] = [Stage::Geometry, Stage::Fragment].map(|stage| {
                    outcome
                        .locations(stage, name)
                        .into_iter()
                        .collect::<std::collections::BTreeSet<_>>()
                });
                assert_eq!(sent, read);
            }
        }
    }
}

#[test]
fn the_generated_stage_takes_over_layer_viewport_distances_and_feedback() {
    let vertex = "#extension GL_ARB_shader_viewport_layer_array : require
        layout(location = 0, xfb_buffer = 1, xfb_offset = 4) out float captured;
        void main() { gl_Layer = 1; gl_ViewportIndex = 2; gl_ClipDistance[1] = captured = 3; }";
    let fragment = format!("{HEAD}{WEIGHTS}");
    for version in VERSIONS {
        let pipeline = Classic::new(version, &[("vert", vertex), ("frag", &fragment)]);
        let outcome = pipeline.adapt(&plan(Primitive::Triangle));
        for text in ["BuiltIn Layer", "BuiltIn ViewportIndex", "Xfb", "Offset 4"] {
            assert!(outcome.of(Stage::Geometry).contains(text), "{text}");
            assert!(!outcome.of(Stage::Vertex).contains(text), "{text}");
        }
        assert!(outcome.of(Stage::Geometry).contains("OpCapability ClipDistance"));
        let both = Plan { strip: Distances::BOTH, emulate: true, ..plan(Primitive::Line) };
        assert!(pipeline.adapt(&both).of(Stage::Fragment).contains("OpKill"));
    }
}

fn with_geometry(primitive: &str, max_vertices: u32) -> Classic {
    let geometry = format!(
        "{}layout(points) in; layout({primitive}, max_vertices = {max_vertices}) out;
        void main() {{ for (int i = 0; i < 5; i++) {{ {} EmitVertex(); }} EndPrimitive(); }}",
        outputs(""),
        writes("")
    );
    let fragment = format!("{HEAD}{INPUTS}");
    Classic::new(
        VERSIONS[1],
        &[("vert", "void main() {}"), ("geom", &geometry), ("frag", &fragment)],
    )
}

#[test]
fn a_geometry_shader_emits_each_primitive_by_itself() {
    for (primitive, vertices) in [("points", 5), ("line_strip", 8), ("triangle_strip", 9)] {
        let outcome = with_geometry(primitive, 5).adapt(&plan(Primitive::Point));
        assert!(outcome.of(Stage::Geometry).contains(&format!("OutputVertices {vertices}\n")));
    }
}

#[test]
fn refuses_what_would_exceed_the_limits() {
    let mut few = plan(Primitive::Point);
    few.limits.geometry_invocations = 2;
    let error = with_geometry("triangle_strip", 20).try_adapt(&few).unwrap_err();
    assert!(error.to_string().contains("shader invocations exceeds the limit of 2"), "{error}");

    let vertex =
        "layout(location = 0) out vec4 v[11]; void main() { v[gl_VertexIndex] = vec4(1); }";
    let fragment = format!(
        "{HEAD}layout(location = 0) pervertexEXT in vec4 v[][11]; layout(location = 0) out vec4 c;
        void main() {{ c = v[1][gl_Layer]; }}"
    );
    let pipeline = Classic::new(VERSIONS[0], &[("vert", vertex), ("frag", &fragment)]);
    let error = pipeline.try_adapt(&plan(Primitive::Triangle)).unwrap_err();
    assert!(error.to_string().contains("would exceed the varying limits"), "{error}");
}

#[test]
fn memory_takes_what_varyings_cannot() {
    let vertex = format!("{}void main() {{ {} gl_Position = vec4(1); }}", outputs(""), writes(""));
    let fragment = format!("{HEAD}{INPUTS}");
    let model =
        "#pragma use_vulkan_memory_model\n#extension GL_KHR_memory_scope_semantics : require\n";
    let mut plan = Plan { barycentrics: MEMORY, ..plan(Primitive::Triangle) };
    for (version, head) in [(VERSIONS[0], ""), (VERSIONS[1], model)] {
        let [vertex, fragment] = [&vertex, &fragment].map(|text| format!("{head}{text}"));
        let pipeline = Classic::new(version, &[("vert", &vertex), ("frag", &fragment)]);
        // The ordinary input lies at location 8, beyond what the last geometry stage can take in.
        for (outputs, inputs, route) in
            [(128, 128, Route::General), (64, 128, Route::Memory), (64, 24, Route::MemoryForAll)]
        {
            (plan.limits.outputs[3], plan.limits.inputs[3]) = (outputs, inputs);
            let outcome = pipeline.adapt(&plan);
            assert_eq!(outcome.route(), route);
            let loads = outcome.of(Stage::Fragment).lines().filter(|line| line.contains("Aligned"));
            let volatile: Vec<bool> = loads.map(|load| load.contains("Volatile")).collect();
            assert!(volatile.is_empty() == (route == Route::General) && !volatile.contains(&false));
        }
    }
}

/// The runtime sizes a draw's memory by this number, so it must never be too low.
#[test]
fn every_stage_that_multiplies_vertices_counts_towards_a_draws_memory() {
    let values = "layout(location = 0) out vec4 v[12];";
    let write = "for (int i = 0; i < 12; i++) v[i] = vec4(i);";
    let vertex = format!("{values} void main() {{ {write} }}");
    let evaluation = format!("layout(quads) in; {vertex}");
    let geometry = format!(
        "layout(triangles, invocations = 2) in; layout(triangle_strip, max_vertices = 5) out;
        {values} void main() {{ {write} EmitVertex(); }}"
    );
    let control = |level| {
        format!(
            "layout(vertices = 4) out;
            void main() {{ gl_TessLevelOuter[gl_InvocationID] = 1; gl_TessLevelInner[0] = {level}; }}"
        )
    };
    let (fixed, computed) = (control("2.5"), control("gl_PrimitiveID"));
    let fragment = format!(
        "{HEAD}layout(location = 0) pervertexEXT in vec4 v[][12]; layout(location = 0) out vec4 c;
        void main() {{ c = v[1][gl_Layer]; }}"
    );
    let empty = ("vert", "void main() {}");
    let tessellated = |control| vec![empty, ("tesc", control), ("tese", &*evaluation)];
    for (stages, records) in [
        (vec![("vert", &*vertex)], 6),
        (vec![empty, ("geom", &geometry)], 2 * 5),
        (tessellated(&*fixed), 2 * 5 * 5 * 3),
        (tessellated(&computed), 2 * 66 * 66 * 3),
        ([tessellated(&fixed), vec![("geom", &geometry)]].concat(), 2 * 5 * 5 * 2 * 5),
    ] {
        let pipeline = Classic::new(VERSIONS[1], &[&stages[..], &[("frag", &fragment)]].concat());
        let plan = Plan { barycentrics: MEMORY, ..plan(Primitive::TriangleWithAdjacency) };
        let memory = pipeline.adapt(&plan).barycentrics.unwrap().memory.unwrap();
        assert_eq!((memory.records_per_primitive, memory.record_bytes), (records, 12 * 16));
    }
}

/// The choice is made before any rewriting, so a route that it picks must then have room.
#[test]
fn the_chosen_route_always_fits() {
    let vertex = format!(
        "#extension GL_ARB_shader_viewport_layer_array : require
        {}void main() {{ {} gl_Position = vec4(1); EXTRA }}",
        outputs(""),
        writes("")
    );
    let fragment = format!("{HEAD}{INPUTS}");
    let from_vertex = ["", "gl_Layer = 1;"].map(|extra| {
        let vertex = vertex.replace("EXTRA", extra);
        Classic::new(VERSIONS[0], &[("vert", &vertex), ("frag", &fragment)])
    });
    let (mut random, mut taken) = (fastrand::Rng::with_seed(1), std::collections::HashSet::new());
    for pipeline in from_vertex.iter().chain([&with_geometry("triangle_strip", 12)]) {
        for _ in 0..60 {
            let vendor = [None, Some(Route::Explicit), Some(Route::Passthrough)][random.usize(..3)];
            let primitive =
                [Primitive::Triangle, Primitive::Triangle, Primitive::Line][random.usize(..3)];
            let mut plan =
                Plan { barycentrics: Some(Routes { vendor, memory: true }), ..Plan::default() };
            plan.assembly.primitive = primitive;
            let limits = &mut plan.limits;
            for limit in limits.inputs.iter_mut().chain(&mut limits.outputs) {
                *limit = 4 * random.u32(13..=32);
            }
            limits.geometry_invocations = random.u32(1..8);
            let adapted = pipeline.try_adapt(&plan).unwrap_or_else(|why| panic!("{why}: {plan:?}"));
            taken.insert(adapted.barycentrics.unwrap().route);
        }
    }
    assert!(taken.len() >= 4, "{taken:?}");
}

#[test]
fn sixteen_bit_varyings_make_room_too() {
    let storage = "#extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_EXT_fragment_shader_barycentric : require\n";
    let varyings = |way: &str, each: &str| {
        format!(
            "layout(location = 0) {way} f16vec4 halves{each}[29];
            layout(location = 29) {way} Block {{ flat i16vec2 shorts; float plain; }} block{each};\n"
        )
    };
    let writes = |at: &str| {
        format!(
            "for (int i = 0; i < 29; i++) halves{at}[i] = f16vec4(vec4(i));
            block{at}.shorts = i16vec2(ivec2(vec4(halves{at}[1]).xy)); block{at}.plain = float(halves{at}[3].y);"
        )
    };
    let vertex = format!(
        "{storage}{}void main() {{ {} gl_Position = vec4(1); }}",
        varyings("out", ""),
        writes("")
    );
    let fragment = format!(
        "{storage}{}layout(location = 0) out vec3 color;
        void main() {{
            color = gl_BaryCoordEXT * vec4(halves[gl_SampleID]).xyz + float(halves[28].w);
            color += block.plain + int(block.shorts.y);
        }}",
        varyings("in", "")
    );
    for version in VERSIONS {
        let mut pipeline = Classic::new(version, &[("vert", &vertex), ("frag", &fragment)]);
        // A storage capability allows all that they do.
        for words in &mut pipeline.modules {
            let text = disassemble(words).replace("OpCapability Float16", "");
            let version = words[1];
            *words = assemble(&text.replace("OpCapability Int16", ""));
            words[1] = version;
            validate(words);
        }
        assert!(pipeline.try_adapt(&plan(Primitive::Triangle)).is_err(), "they fit as they are");
        let outcome = pipeline.adapt(&Plan { barycentrics: MEMORY, ..plan(Primitive::Triangle) });
        assert_eq!(outcome.of(Stage::Vertex).matches(" Location ").count(), 2);
        assert!(outcome.texts.iter().all(|(_, text)| !text.contains("OpCapability Float16")));
    }
    let text = format!("{storage}{}void main() {{ {} }}", varyings("out", "[]"), writes("[I]"));
    let pipeline = Pipeline::new(mesh(&text)).fragment(&fragment);
    let program = pipeline.with(|options| options.barycentrics = true).link();
    assert!(!disassemble(&program.fragment.unwrap()).contains("%halves Location"));
}

/// Whether to interpolate by hand is decided before the link, which must then have room.
#[test]
fn a_mesh_pipeline_always_has_room() {
    // Each adds to the mesh shader's outputs and statements, and to the fragment shader's inputs and sum.
    let extras = [
        ["", "", "", "0"],
        ["", "gl_MeshPrimitivesEXT[I].gl_PrimitiveID = 1;", "", "gl_PrimitiveID"],
        [
            "layout(location = 0) out float corner[];",
            "corner[I] = 1;",
            "layout(location = 0) pervertexEXT in float corner[];",
            "corner[1]",
        ],
        [
            "layout(location = 0) out float a[];
            layout(location = 0, component = 1) perprimitiveEXT out float b[];",
            "a[I] = b[I] = 1;",
            "layout(location = 0) in float a;
            layout(location = 0, component = 1) perprimitiveEXT in float b;",
            "a + b",
        ],
    ];
    for [outputs, writes, inputs, sum] in extras {
        let mesh = mesh(&format!(
            "{outputs} layout(location = 1) out vec4 plain[][8];
            void main() {{ {writes} for (int i = 0; i < 8; i++) plain[I][i] = vec4(i); }}"
        ));
        let pipeline = Pipeline::new(mesh).fragment(&format!(
            "#extension GL_EXT_mesh_shader : require
            {HEAD}{inputs} layout(location = 1) in vec4 plain[8];
            layout(location = 0) out vec3 color;
            void main() {{
                color = gl_BaryCoordEXT + gl_BaryCoordNoPerspEXT + ({sum});
                for (int i = 0; i < 8; i++) color += plain[i].xyz;
            }}"
        ));
        // Built-ins may count as four of the device's locations.
        let (mut pipeline, mut by_hand) = (pipeline, Vec::new());
        for locations in 13..=17 {
            pipeline = pipeline.with(|options| {
                (options.barycentrics, options.max_varying_components) = (true, 4 * locations)
            });
            let fragment = disassemble(&pipeline.link().fragment.unwrap());
            by_hand.push(!fragment.contains("%plain Location"));
        }
        assert!(
            by_hand[0] && !by_hand[4] && by_hand.iter().rev().is_sorted(),
            "{sum}: {by_hand:?}"
        );
    }
}

fn by(route: Route, last_provokes: bool) -> Plan {
    let assembly = Assembly { last_provokes, ..Assembly::default() };
    let routes = Routes { vendor: Some(route), memory: false };
    Plan { barycentrics: Some(routes), assembly, ..Plan::default() }
}

#[test]
fn the_vendors_routes_serve_plain_triangles_and_leave_the_rest() {
    let vertex = format!("{}void main() {{ {} gl_Position = vec4(1); }}", outputs(""), writes(""));
    let [inputs, weights] = [INPUTS, WEIGHTS].map(|text| format!("{HEAD}{text}"));
    for version in VERSIONS {
        let pipeline = Classic::new(version, &[("vert", &vertex), ("frag", &inputs)]);
        let outcome = pipeline.adapt(&by(Route::Passthrough, false));
        let geometry = outcome.of(Stage::Geometry);
        assert!(geometry.contains("%plain PassthroughNV") && !geometry.contains("OpEmitVertex"));
        let outcome = pipeline.adapt(&by(Route::Explicit, false));
        assert_eq!(outcome.stages(), [Stage::Vertex, Stage::Fragment]);
    }
    let interpolates = Classic::new(VERSIONS[0], &[("vert", &vertex), ("frag", &weights)]);
    for pipeline in [interpolates, with_geometry("triangle_strip", 3)] {
        for route in [Route::Passthrough, Route::Explicit] {
            assert_eq!(pipeline.adapt(&by(route, false)).route(), Route::General);
        }
    }
}

/// Stands in for AMD's hardware: puts constants in the place of the fragment shader's inputs, and
/// lets `spirv-opt` fold it. Corner n has the value 1 + n, and the bits of 2 + n as its index.
/// The corners' weights are 5, 2 and 1 eighths. The hardware's vertex n is the corner n + `rotation`.
fn on_a_stand_in(text: &str, rotation: usize, provoking: usize) -> String {
    let corner = |vertex: usize| (vertex + rotation) % 3;
    let mut constants =
        format!("%flat = OpConstant %uint {}\n", (2.0 + provoking as f32).to_bits());
    for vertex in 0..3 {
        let (index, value) = (2 + corner(vertex), 1 + corner(vertex));
        let weight = [0.625, 0.25, 0.125][corner(vertex)];
        constants += &format!(
            "%index{vertex} = OpConstant %float {index}\n%value{vertex} = OpConstant %float {value}
            %vertex_uint_{vertex} = OpConstantComposite %v2float %index{vertex} %value{vertex}
            %weight{vertex} = OpConstant %float {weight}\n"
        );
    }
    constants += "%pair = OpConstantComposite %v2float %weight1 %weight2\n";
    let mut lines = Vec::new();
    for line in text.lines() {
        lines.push(match line.split(' ').collect::<Vec<_>>()[..] {
            [_, _, "OpFunction", ..] => std::mem::take(&mut constants) + line,
            [id, _, _, ty, _, "InterpolateAtVertexAMD", _, vertex] => {
                format!("{id} = OpCopyObject {ty} %vertex_{}", &vertex[1..])
            }
            [id, _, "OpLoad", "%v2float", _] => format!("{id} = OpCopyObject %v2float %pair"),
            [id, _, "OpLoad", _, "%meshemu_provoking"] => {
                format!("{id} = OpCopyObject %uint %flat")
            }
            _ => line.into(),
        });
    }
    disassemble(&optimize(&assemble(&lines.join("\n"))))
}

#[test]
fn explicit_vertices_are_put_in_order_under_every_rotation() {
    let vertex = "layout(location = 0) out float v; void main() { v = gl_VertexIndex; }";
    let fragment = format!(
        "{HEAD}layout(location = 0) pervertexEXT in float v[];
        layout(location = 0) out float values; layout(location = 1) out float weights;
        void main() {{
            values = 100 * v[0] + 10 * v[1] + v[2];
            weights = 800 * gl_BaryCoordEXT.x + 80 * gl_BaryCoordEXT.y + 8 * gl_BaryCoordEXT.z;
        }}"
    );
    let pipeline = Classic::new("spirv1.4", &[("vert", vertex), ("frag", &fragment)]);
    for (last_provokes, provoking) in [(false, 0), (true, 2)] {
        let outcome = pipeline.adapt(&by(Route::Explicit, last_provokes));
        for rotation in 0..3 {
            let folded = on_a_stand_in(outcome.of(Stage::Fragment), rotation, provoking);
            for store in ["OpStore %values %float_123\n", "OpStore %weights %float_521\n"] {
                assert!(folded.contains(store), "rotation {rotation}: {folded}");
            }
        }
    }
}

#[test]
fn a_shader_that_only_declares_them_is_served_as_it_is() {
    let unused = "layout(location = 0) pervertexEXT in float v[]; void main() {}";
    for (text, used) in [(unused, false), (WEIGHTS, true)] {
        let words = glsl("frag", &format!("{HEAD}{text}"));
        assert_eq!(is_used(Source { words: &words, entry: "main", constants: &[] }), Ok(used));
        let rest = without_barycentrics(&words).unwrap();
        validate(&rest);
        assert!(!meshemu_rewrite::barycentric::is_declared(&scan(&rest).unwrap()));
        assert_eq!(scan(&rest).unwrap().entry_points[0].stage, Stage::Fragment);
    }
}

#[test]
fn mesh_triangles_share_two_corners() {
    let layer = "gl_MeshPrimitivesEXT[I].gl_Layer = 1;";
    for (extra, corners) in [("", PrivateCorners::Provoking), (layer, PrivateCorners::All)] {
        let text = format!("{}void main() {{ {} {extra} }}", outputs("[]"), writes("[I]"));
        for fragment in [WEIGHTS, INPUTS] {
            let pipeline = Pipeline::new(mesh(&text)).fragment(&format!("{HEAD}{fragment}"));
            let program = pipeline.with(|options| options.barycentrics = true).link();
            let corners = if fragment == WEIGHTS { PrivateCorners::All } else { corners };
            assert_eq!(program.interface.mesh.private_corners, corners);
            assert!(!disassemble(&program.fragment.unwrap()).to_lowercase().contains("bary"));
        }
    }
}
