//! The forms that outputs take. `interfaces` covers their types and locations at random.

use meshemu_tests::*;

cases! {
    On::SHADER => blocks_with_member_locations, every_varying_is_used;
    On::SHADER => each_component_has_its_own_writer;
    On::SHADER => the_most_vertices_and_primitives, counts_vary_and_may_never_be_set;
    On::POLARIS => sixteen_bit_outputs;
    On::REWRITTEN => whole_arrays_are_stored_and_passed_by_pointer, an_output_can_be_read_back, an_unwritten_input_reads_zero;
}

/// A mesh shader whose invocation `k` writes corner `k` of the triangle on cell `group`, and then
/// runs `body`.
fn triangle(declarations: &str, body: &str) -> String {
    format!(
        "{declarations}
        layout(local_size_x = 3) in;
        layout(triangles, max_vertices = 3, max_primitives = 1) out;
        void main() {{
            uint k = gl_LocalInvocationIndex, group = gl_WorkGroupID.x;
            SetMeshOutputsEXT(3, 1);
            gl_MeshVerticesEXT[k].gl_Position = CELL(group, k);
            gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
            {body}
        }}"
    )
}

/// A fragment shader that writes `RGBA(value)`.
pub fn showing(declarations: &str, value: &str) -> String {
    format!(
        "{declarations}\nlayout(location = 0) out vec4 result; void main() {{ result = RGBA({value}); }}"
    )
}

#[track_caller]
fn expect_groups(
    gpu: &Gpu,
    mesh: impl Into<Shader>,
    fragment: String,
    expected: impl Fn(u32) -> u32,
) {
    let canvas = gpu.canvas(4, 1);
    let pipeline = gpu.pipeline(&canvas).mesh(mesh).fragment(fragment).build();
    gpu.render_mesh(&canvas, &pipeline, [4, 1, 1]).expect_cells(expected);
}

fn blocks_with_member_locations() {
    let blocks = "
        struct Pair { uvec2 low; float high[2]; };
        WAY Vertex {
            layout(location = 7) flat Pair pair;
            layout(location = 2, component = 3) flat uint last;
            layout(location = 2, component = 1) flat uvec2 middle;
        } vertex ARRAY;
        layout(location = 3) perprimitiveEXT WAY Primitive { FLAT mat2x3 matrix; FLAT int number; } primitive ARRAY;";
    let body = "
        vertex[k].pair = Pair(uvec2(1, group), float[](3, 4 + k));
        vertex[k].last = 5;
        vertex[k].middle = uvec2(6, 7);
        primitive[0].matrix = mat2x3(0, 0, 8, 0, 9, 0);
        primitive[0].number = -int(group);";
    let digits = "vertex.pair.low.x | vertex.pair.low.y << 4 | uint(vertex.pair.high[1]) << 8 | vertex.last << 12 \
        | vertex.middle.y << 16 | uint(primitive.matrix[0].z) << 20 | uint(primitive.matrix[1].y) << 24 | uint(-primitive.number) << 28";
    let side =
        |way, array, flat| blocks.replace("WAY", way).replace("ARRAY", array).replace("FLAT", flat);
    let (mesh, fragment) =
        (triangle(&side("out", "[]", ""), body), showing(&side("in", "", "flat"), digits));
    expect_groups(&Gpu::new(), mesh, fragment, |group| 0x0987_5401 | group << 4 | group << 28);
}

/// No location is spare for the layer, and the last is per primitive.
fn every_varying_is_used() {
    let gpu = Gpu::new();
    let components = gpu
        .mesh_properties
        .max_mesh_output_components
        .min(gpu.properties.limits.max_fragment_input_components);
    // Position counts against the limit.
    let count = components / 4 - 2;
    let declarations = |way, array| {
        format!(
            "layout(location = 0) flat {way} uvec4 words{array}[{count}];
            layout(location = {count}) perprimitiveEXT flat {way} uvec4 last{array};"
        )
    };
    let body = format!(
        "for (uint n = 0; n < {count}; n++) words[k][n] = n * 4 + uvec4(0, 1, 2, 3) + group + k; last[0] = uvec4(group);"
    );
    let digest = format!(
        "{}
        uint digest() {{
            uint hash = last.x + last.w;
            for (int n = 0; n < {count} * 4; n++)
                hash = hash * 31 + words[n / 4][n % 4];
            return hash;
        }}",
        declarations("in", "")
    );
    expect_groups(
        &gpu,
        triangle(&declarations("out", "[]"), &body),
        showing(&digest, "digest()"),
        |group| {
            (0..count * 4).fold(group * 2, |hash, n| hash.wrapping_mul(31).wrapping_add(n + group))
        },
    );
}

/// Only compiled, and for Vega: neither lavapipe, NVIDIA nor Polaris has 16-bit varyings.
fn sixteen_bit_outputs() {
    let gpu = Gpu::builder()
        .env("RADV_FORCE_FAMILY", "vega10")
        .feature(vk::PhysicalDevice16BitStorageFeatures::default().storage_input_output16(true))
        .feature(vk::PhysicalDeviceShaderFloat16Int8Features::default().shader_float16(true))
        .build();
    let declarations = |way, array| {
        format!(
            "#extension GL_EXT_shader_explicit_arithmetic_types : require
            layout(location = 0) {way} f16vec3 halves{array};
            layout(location = 1) flat {way} i16vec2 shorts{array};
            layout(location = 2) perprimitiveEXT flat {way} uint16_t big{array};"
        )
    };
    let body = "halves[k] = f16vec3(0, 0, 3 * k); shorts[k] = i16vec2(1, -int(group)); big[0] = uint16_t(0xfff0 + group);";
    let value = "uint(round(float(halves.z))) | uint(-int(shorts.y)) << 8 | uint(big) << 16";
    expect_groups(
        &gpu,
        triangle(&declarations("out", "[]"), body),
        showing(&declarations("in", ""), value),
        |group| 3 | group << 8 | (0xfff0 + group) << 16,
    );
}

/// GLSL cannot say either, and only a lenient validator accepts the pointers.
fn whole_arrays_are_stored_and_passed_by_pointer() {
    let fragment = showing(
        "layout(location = 0) flat in uint first; layout(location = 1) flat in uint second;",
        "first + second",
    );
    expect_groups(
        &Gpu::new(),
        Shader::assembly(include_str!("shaders/whole_arrays.spvasm")),
        fragment,
        |_| 0x0507,
    );
}

/// A store to one component must not write back its neighbours.
fn each_component_has_its_own_writer() {
    let body = "
        for (uint corner = 0; corner < 3; corner++)
            bytes[corner][k] = group + k * 16;
        for (uint corner = 0; corner < 3 && k == 1; corner++)
            bytes[corner].w = 0xff;";
    let mesh = triangle("layout(location = 0) flat out uvec4 bytes[];", body);
    let fragment = showing(
        "layout(location = 0) flat in uvec4 bytes;",
        "bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24",
    );
    expect_groups(&Gpu::new(), mesh, fragment, |group| 0xff20_1000 + group * 0x01_0101);
}

/// Reading an output is invalid, but glslang compiles `gl_Position.y *= -1` so.
fn an_output_can_be_read_back() {
    let body = "
        gl_MeshVerticesEXT[k].gl_Position.x *= -1;
        number[k] = group + 1;
        number[k] *= 10;
        barrier();
        other[k] = number[(k + 1) % 3] + gl_PrimitiveTriangleIndicesEXT[0].z;";
    let mesh = triangle(
        "layout(location = 0) flat out uint number[]; layout(location = 1) flat out uint other[];",
        body,
    );
    expect_groups(
        &Gpu::new(),
        mesh,
        showing("layout(location = 1) flat in uint other;", "other"),
        |cell| (4 - cell) * 10 + 2,
    );
}

fn an_unwritten_input_reads_zero() {
    let mesh = triangle("layout(location = 1) flat out uint written[];", "written[k] = group + 1;");
    let inputs = "
        layout(location = 0) in vec3 missing;
        layout(location = 1) flat in uint written;
        layout(location = 5) perprimitiveEXT flat in uvec2 absent;";
    let value = "written + floatBitsToUint(missing.x) + floatBitsToUint(missing.z) + absent.y";
    expect_groups(&Gpu::new(), mesh, showing(inputs, value), |group| group + 1);
}

fn the_most_vertices_and_primitives() {
    // Vertices lie on a grid of 16 x 16, two pixels apart, and the primitives run backwards.
    let mesh = "
        layout(local_size_x = 96) in;
        layout(triangles, max_vertices = 256, max_primitives = 256) out;
        layout(location = 0) flat out uint vertex[];
        layout(location = 1) perprimitiveEXT flat out uint primitive[];
        void main() {
            SetMeshOutputsEXT(256, 256);
            for (uint i = gl_LocalInvocationIndex; i < 256; i += 96) {
                uint v = 255 - i;
                gl_MeshVerticesEXT[i].gl_Position = AT(i % 16 * 2 + gl_WorkGroupID.x * 32, i / 16 * 2);
                vertex[i] = i;
                primitive[i] = i;
                gl_PrimitiveTriangleIndicesEXT[i] = v % 16 > 0 && v > 16 ? uvec3(v, v - 1, v - 16) : uvec3(v);
            }
        }";
    let inputs = "layout(location = 0) flat in uint vertex; layout(location = 1) perprimitiveEXT flat in uint primitive;";
    let gpu = Gpu::new();
    let canvas = gpu.canvas(64, 32);
    let pipeline = gpu
        .pipeline(&canvas)
        .mesh(mesh)
        .fragment(showing(inputs, "vertex | primitive << 8"))
        .build();
    let pixels: Pixels<u32> = gpu.render_mesh(&canvas, &pipeline, [2, 1, 1]);
    // Only the pixel next to each triangle's right angle is off its edges.
    let inside = Pixels {
        width: 32,
        height: 16,
        data: (0..512).map(|n| pixels.at(n % 32 * 2 + 1, n / 32 * 2 + 1)).collect(),
    };
    inside.expect(|x, y| {
        let vertex = (y + 1) * 16 + x % 16 + 1;
        if x % 16 < 15 && y < 15 { vertex | (255 - vertex) << 8 } else { 0 }
    });
}

fn counts_vary_and_may_never_be_set() {
    let mesh = "
        layout(local_size_x = 8) in;
        layout(points, max_vertices = 8, max_primitives = 8) out;
        layout(location = 0) out vec4 color[];
        void main() {
            uint i = gl_LocalInvocationIndex, row = gl_WorkGroupID.x, count = row % 9;
            if (row % 4 == 2)
                return;
            SetMeshOutputsEXT(count, count);
            if (i >= count)
                return;
            gl_MeshVerticesEXT[i].gl_Position = AT(i + 0.5, row + 0.5);
            gl_MeshVerticesEXT[i].gl_PointSize = 1;
            color[i] = RGBA(count);
            gl_PrimitivePointIndicesEXT[i] = count - 1 - i;
        }";
    let gpu = Gpu::new();
    let canvas = gpu.canvas(8, 600);
    let pipeline = gpu.pipeline(&canvas).mesh(mesh).fragment(COLOR_FRAGMENT).build();
    gpu.render_mesh(&canvas, &pipeline, [600, 1, 1])
        .expect(|x, row| if row % 4 != 2 && x < row % 9 { row % 9 } else { 0 });
}
