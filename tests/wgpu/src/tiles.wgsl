// Tiles of 8 x 4 pixels. A task group keeps two thirds of a row, and a mesh group draws one tile.
enable wgpu_mesh_shader;

const COLUMNS = 8u;
const ROWS = 6u;

struct Payload {
    row: u32,
    columns: array<u32, COLUMNS>,
}

struct Vertex {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) tile: vec2<u32>,
}

struct Primitive {
    @builtin(triangle_indices) corners: vec3<u32>,
    @builtin(cull_primitive) culled: bool,
    @per_primitive @location(1) blue: f32,
}

struct Shade {
    @per_primitive @location(1) blue: f32,
}

struct Tile {
    @builtin(vertices) vertices: array<Vertex, 4>,
    @builtin(primitives) primitives: array<Primitive, 2>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) primitive_count: u32,
}

@group(0) @binding(0) var<uniform> first_row: u32;
var<task_payload> payload: Payload;
var<workgroup> kept: atomic<u32>;
var<workgroup> tile: Tile;

@task @payload(payload) @workgroup_size(COLUMNS)
fn choose_tiles(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(local_invocation_index) column: u32,
) -> @builtin(mesh_task_size) vec3<u32> {
    let row = first_row + group.x;
    if column == 0u {
        payload.row = row;
    }
    if (row + column) % 3u != 0u {
        payload.columns[atomicAdd(&kept, 1u)] = column;
    }
    workgroupBarrier();
    return vec3(atomicLoad(&kept), 1u, 1u);
}

@mesh(tile) @payload(payload) @workgroup_size(4)
fn draw_tile(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) k: u32) {
    let place = vec2(payload.columns[group.x], payload.row);
    let corner = vec2<f32>(place + vec2(k & 1u, k >> 1u)) / vec2(f32(COLUMNS), f32(ROWS));
    tile.vertices[k] = Vertex(vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.5, 1.0), place);
    if k == 0u {
        tile.vertex_count = 4u;
        tile.primitive_count = 2u;
        tile.primitives[0] = Primitive(vec3(0u, 1u, 3u), false, 0.2);
        tile.primitives[1] = Primitive(vec3(0u, 3u, 2u), place.x == 5u, 1.0);
    }
}

@fragment
fn shade(vertex: Vertex, primitive: Shade) -> @location(0) vec4<f32> {
    return vec4(vec2<f32>(vertex.tile) * 30.0 / 255.0, primitive.blue, 1.0);
}
