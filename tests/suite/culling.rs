//! Culling in the compute shader never changes a pixel.

use fastrand::Rng;
use meshemu_tests::*;

cases! {
    On::EMULATED => culling_changes_no_pixel;
    On::BARE | On::FORCED_BARE => what_cannot_be_seen_is_dropped;
    On::SWIFTSHADER => culling_changes_no_pixel;
}

const SIDE: u32 = 32;
const GROUPS: u32 = 64;
/// An odd number, so that no word of the mask and no subgroup is full.
const TRIANGLES: u32 = 83;

/// Every triangle adds to each pixel that it covers, so none can hide behind another.
const MESH: &str = "
    layout(local_size_x = 40) in;
    layout(triangles, max_vertices = 3 * TRIANGLES, max_primitives = TRIANGLES) out;
    layout(binding = 0) readonly buffer Positions { vec4 positions[]; };
    layout(location = 0) perprimitiveEXT out vec4 color[];
    void main() {
        SetMeshOutputsEXT(3 * TRIANGLES, TRIANGLES);
        for (uint i = gl_LocalInvocationIndex; i < 3 * TRIANGLES; i += 40)
            gl_MeshVerticesEXT[i].gl_Position = positions[gl_WorkGroupID.x * 3 * TRIANGLES + i];
        for (uint i = gl_LocalInvocationIndex; i < TRIANGLES; i += 40) {
            gl_PrimitiveTriangleIndicesEXT[i] = 3 * i + uvec3(0, 1, 2);
            color[i] = RGBA(1 << i % 4 * 8);
            if (MARKS)
                gl_MeshPrimitivesEXT[i].gl_CullPrimitiveEXT = i % 5 == 0;
        }
    }";
const FRAGMENT: &str = "
    layout(location = 0) perprimitiveEXT in vec4 color;
    layout(location = 0) out vec4 result;
    void main() { result = color; }";

type Triangle = [[f32; 4]; 3];

fn clip([x, y]: [f32; 2], w: f32) -> [f32; 4] {
    [(x * 2.0 / SIDE as f32 - 1.0) * w, (y * 2.0 / SIDE as f32 - 1.0) * w, w / 2.0, w]
}

/// A triangle on the brink of one of the tests.
fn awkward(random: &mut Rng) -> Triangle {
    let kind = random.u32(..22);
    let mut around = |reach: f32| (random.f32() * 2.0 - 1.0) * reach;
    let centre = [(); 2].map(|()| (around(18.0) + 16.0).floor() + 0.5);
    let (tiny, along) = (2f32.powf(around(3.0) - 7.0), [around(4.0), around(4.0)]);
    let mut corners = [-1.0, around(1.0), 1.0].map(|t| {
        let point = [0, 1].map(|axis| match kind {
            // Specks on a pixel's centre, and triangles that just reach one.
            0..3 => centre[axis] + around(tiny),
            3..6 => centre[axis] + around(tiny) + around(0.8).max(0.0) * along[axis].signum(),
            // Edge on, through a centre.
            6..11 => centre[axis] + t * along[axis] + around(tiny),
            // Under a pixel, with an edge that just meets or misses a centre.
            16.. if t.abs() == 1.0 => centre[axis] + t * along[axis] / 5.0 + around(tiny),
            16.. => centre[axis] + around(1.1),
            _ => centre[axis] + around(2.0),
        });
        clip(point, 2f32.powf(around(4.0)))
    });
    let special = [0.0, -0.0, 1e-30, 1e30, f32::INFINITY, f32::NAN];
    match (kind, random.u32(..8)) {
        // Through the near or the far plane.
        (9..13, 0..4) => corners[0][2] *= [-1.0, 3.0][random.usize(..2)],
        (13, 0) => corners[0][3] *= -1.0,
        (13, 1) => corners = corners.map(|corner| corner.map(|value| -value)),
        (13, 2) => corners[1][random.usize(..4)] = special[random.usize(..6)],
        (13, 3) => corners[2][0] *= 1e4,
        _ => {}
    }
    corners
}

#[derive(Clone, Copy)]
struct State {
    faces: vk::CullModeFlags,
    front: vk::FrontFace,
    viewport: [f32; 4],
    samples: u32,
    marks: bool,
}

const PLAIN: State = State {
    faces: vk::CullModeFlags::BACK,
    front: vk::FrontFace::CLOCKWISE,
    viewport: [0.0, 0.0, SIDE as f32, SIDE as f32],
    samples: 1,
    marks: false,
};

/// The pictures of each scene in each state, and how many triangles the rasteriser was given.
fn draw(scenes: &[Vec<Triangle>], states: &[State]) -> (Vec<Pixels>, u64) {
    let gpu = Gpu::builder().stats().build();
    let positions = gpu.buffer(&scenes[0]);
    let set = gpu.set(&[Bind::Storage(&positions)]);
    let mut pictures = Vec::new();
    for &State { faces, front, viewport: [x, y, width, height], samples, marks } in states {
        let canvas = gpu.canvas_with(SIDE, SIDE, CanvasOptions { samples, ..Default::default() });
        let mesh = Shader::from(MESH).define("TRIANGLES", TRIANGLES).define("MARKS", marks);
        let pipeline = (gpu.pipeline(&canvas).set(set).mesh(mesh).fragment(FRAGMENT))
            .blend(vk::BlendFactor::ONE)
            .with(|pipeline| {
                (pipeline.raster.cull_mode, pipeline.raster.front_face) = (faces, front);
                pipeline.viewports =
                    vec![vk::Viewport { x, y, width, height, ..canvas.viewport() }];
            })
            .build();
        for scene in scenes {
            positions.write(0, scene);
            pictures.push(gpu.render_mesh(&canvas, &pipeline, [GROUPS, 1, 1]));
        }
    }
    (pictures, gpu.finish().unwrap().primitives)
}

/// Returns how many triangles were left with culling off, and on with each path for vertices.
fn compare(scenes: &[Vec<Triangle>], states: &[State]) -> [u64; 3] {
    let runs = ["off", "cull", "cull,move-vertex-work"]
        .map(|choice| apart(target(), &[("MESHEMU_OPTIMIZE", choice)], || draw(scenes, states)));
    for (place, expected) in runs[0].0.iter().enumerate() {
        println!("state {}, scene {}", place / scenes.len(), place % scenes.len());
        assert!(expected.data.iter().any(|&pixel| pixel != CLEAR));
        runs[1..].iter().for_each(|run| run.0[place].expect_same(expected));
    }
    runs.map(|run| run.1)
}

fn culling_changes_no_pixel() {
    let scene = |seed| {
        let mut random = Rng::with_seed(seed);
        (0..GROUPS * TRIANGLES).map(|_| awkward(&mut random)).collect()
    };
    let side = SIDE as f32;
    let states = [
        PLAIN,
        State { faces: vk::CullModeFlags::FRONT, viewport: [0.0, side, side, -side], ..PLAIN },
        State { faces: vk::CullModeFlags::NONE, viewport: [3.3, 2.6, 20.2, 24.9], ..PLAIN },
        State { front: vk::FrontFace::COUNTER_CLOCKWISE, samples: 4, marks: true, ..PLAIN },
    ];
    let [all, general, moved] = compare(&seeds(4).map(scene).collect::<Vec<_>>(), &states);
    assert!(general < all * 9 / 10 && moved == general, "{all}, {general}, {moved}");
}

fn what_cannot_be_seen_is_dropped() {
    let triangle = |n: u32| {
        let corners = match n % 8 {
            0 => [[4.0, 4.0], [9.0, 4.0], [4.0, 9.0]],
            1 => [[4.0, 4.0], [4.0, 9.0], [9.0, 4.0]],
            2 => [[40.0, 4.0], [49.0, 4.0], [40.0, 9.0]],
            3 => [[4.6, 4.0], [5.4, 4.0], [4.6, 9.0]],
            // Each box holds one centre. Only the first triangle does.
            4 => [[14.2, 4.2], [15.0, 4.2], [14.2, 5.0]],
            5 => [[16.2, 4.2], [16.7, 4.2], [16.2, 4.7]],
            6 => [[18.8, 4.8], [18.8, 4.3], [18.3, 4.8]],
            // This one misses the centre that is nearest to its box's middle, but covers another.
            _ => [[20.3, 4.3], [22.6, 4.3], [20.3, 6.0]],
        };
        corners.map(|corner| clip(corner, 1.0 + n as f32))
    };
    let all = GROUPS * TRIANGLES;
    let both_faces = State { faces: vk::CullModeFlags::NONE, ..PLAIN };
    let left = compare(&[(0..all).map(triangle).collect()], &[PLAIN, both_faces]);
    assert_eq!(left, [16, 3 + 4, 3 + 4].map(|eighths| u64::from(all / 8 * eighths)));
}
