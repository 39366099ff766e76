//! `defer-geometry-emits`.

use meshemu_tests::ash::ext;
use meshemu_tests::vk::ShaderStageFlags as Stage;

use super::*;

cases! {
    On::LAYER | On::FORCED => strips_from_loops_and_callees, streams, random_emits_and_cuts;
    On::LAYER => emits_past_the_maximum_are_dropped, only_when_listed;
}

const DEFER: &str = "defer-geometry-emits";
const LOG: &str = "layout(binding = 0) buffer Log { uint log[]; };\n";

fn pipeline(gpu: &Gpu, canvas: &Canvas, log: &Buffer, geometry: Shader) -> Pipeline {
    (gpu.pipeline(canvas).set(gpu.set(&[Bind::Storage(log)])))
        .vertex("void main() { gl_PointSize = 1; }")
        .stage(Stage::GEOMETRY, geometry)
        .fragment(COLOR_FRAGMENT)
        .with(|p| p.assembly.topology = vk::PrimitiveTopology::POINT_LIST)
        .build()
}

/// The pixels and the buffer of `points`, and whether the layer handed the driver a new shader.
fn draw(geometry: Shader, points: u32) -> (Pixels, Vec<u32>, bool) {
    let gpu = Gpu::builder().without_mesh().env("MESHEMU_LOG", "debug").build();
    let (canvas, log) = (gpu.canvas(8, 4), gpu.buffer(&[0u32; 32]));
    let pipeline = pipeline(&gpu, &canvas, &log, geometry);
    let pixels = gpu.render(&canvas, |c| {
        c.bind(&pipeline);
        c.draw(points);
    });
    (pixels, log.read(), layer_log().contains("[Geometry]"))
}

/// Point n draws row n as quads of one pixel, each its own strip, and returns from within a callee
/// and a loop after 2n + 1 of them. The block has a `ClipDistance` that is never written.
fn quads() -> (Pixels, Vec<u32>, bool) {
    let geometry = "layout(points) in; layout(triangle_strip, max_vertices = 32) out;
        layout(constant_id = 0) const int N = 1;
        layout(location = 0) out vec4 color;
        layout(location = 1) out float unread[N];
        bool quad(int x, int y) {
            for (int k = 0; k < 4; k++) {
                gl_Position = AT(x + k / 2, y + k % 2);
                color = RGBA(1 + x + 256 * y);
                unread[k % N] = k;
                EmitVertex();
                log[8 * y + x] += k + x;
            }
            if (x == 2 * y) return true;
            EndPrimitive();
            return false;
        }
        void main() { for (int x = 0; ; x++) if (quad(x ^ 1, gl_PrimitiveIDIn) && x > 0 || x == 7) return; }";
    draw(Shader::from([LOG, geometry].concat()).constant(0, 3), 4)
}

fn strips_from_loops_and_callees() {
    let [native, repaired] = without_and_with(DEFER, quads);
    assert_eq!((native.2, repaired.2), (false, true));
    let drawn = |x: u32, y: u32| x <= 2 * y + 1;
    repaired.0.expect(|x, y| if drawn(x, y) { [1 + x as u8, y as u8, 0, 0] } else { CLEAR });
    repaired.0.expect_same(&native.0);
    let sums: Vec<u32> =
        (0..32).map(|i| u32::from(drawn(i % 8, i / 8)) * (6 + 4 * (i % 8))).collect();
    assert_eq!((native.1, repaired.1), (sums.clone(), sums));
}

fn only_when_listed() {
    assert!(!quads().2);
}

fn emits_past_the_maximum_are_dropped() {
    set_env("MESHEMU_REPAIR", DEFER);
    let geometry = "layout(points) in; layout(points, max_vertices = 3) out;
        layout(location = 0) out vec4 color;
        void main() {
            for (int x = 0; x < 8 + log[31]; x++) {
                gl_Position = AT(x + 0.5, 0.5); gl_PointSize = 1; color = vec4(1);
                EmitVertex();
                log[x] = 1;
            }
        }";
    let (pixels, log, changed) = draw([LOG, geometry].concat().into(), 1);
    pixels.expect_cells(|i| if i < 3 { WHITE } else { CLEAR });
    assert!(changed && log[..8] == [1; 8]);
}

fn streams() {
    let [native, repaired] = without_and_with(DEFER, || {
        let features = vk::PhysicalDeviceTransformFeedbackFeaturesEXT::default();
        let gpu = (Gpu::builder().without_mesh().extension(ext::transform_feedback::NAME))
            .feature(features.transform_feedback(true).geometry_streams(true))
            .build();
        let api = ext::transform_feedback::Device::new(&gpu.instance, &gpu);
        let (canvas, log) = (gpu.canvas(8, 1), gpu.buffer(&[0u32]));
        let geometry = "layout(points) in; layout(points, max_vertices = 8) out;
            layout(location = 0) out vec4 color;
            layout(location = 1, stream = 1, xfb_buffer = 0, xfb_offset = 0) out uint captured;
            void main() {
                for (int x = 0; x < 8; x++) {
                    if (x % 3 == 0) { captured = 10 + x; EmitStreamVertex(1); EndStreamPrimitive(1); continue; }
                    gl_Position = AT(x + 0.5, 0.5); gl_PointSize = 1; color = RGBA(x);
                    EmitStreamVertex(0);
                    atomicAdd(log[0], x);
                }
            }";
        let pipeline = pipeline(&gpu, &canvas, &log, [LOG, geometry].concat().into());
        let captured =
            gpu.buffer_for(vk::BufferUsageFlags::TRANSFORM_FEEDBACK_BUFFER_EXT, &[0u32; 4]);
        let pixels: Pixels<u32> = gpu.render(&canvas, |c| {
            c.bind(&pipeline);
            crate::classic::capture(&api, c, &captured, || c.draw(1));
        });
        [pixels.data, captured.read(), log.read()].concat()
    });
    assert_eq!(repaired, [0, 1, 2, 0, 4, 5, 0, 7, 10, 13, 16, 0, 19]);
    assert_eq!(native, repaired);
}

/// The buffer holds a script for each of four points: 0 returns, 1 cuts, and the rest emit.
fn random_emits_and_cuts() {
    let [native, repaired] = without_and_with(DEFER, || {
        let gpu = Gpu::builder().without_mesh().build();
        let (canvas, log) = (gpu.canvas(16, 16), gpu.buffer(&[0u32; 64]));
        let geometry = "layout(points) in; layout(triangle_strip, max_vertices = 16) out;
            layout(location = 0) out vec4 color;
            void main() {
                for (int i = 16 * gl_PrimitiveIDIn; i < 16 * gl_PrimitiveIDIn + 16; i++) {
                    uint step = log[i];
                    if (step == 0) return;
                    if (step == 1) EndPrimitive();
                    else { gl_Position = AT(step & 15, step >> 4 & 15); color = RGBA(step); EmitVertex(); }
                    log[i] = ~step;
                }
            }";
        let pipeline = pipeline(&gpu, &canvas, &log, [LOG, geometry].concat().into());
        let run = |seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            let step = |_| match random.u32(..24) {
                0 => 0,
                1..6 => 1,
                _ => random.u32(2..),
            };
            log.write(0, &(0..64).map(step).collect::<Vec<u32>>());
            let pixels: Pixels = gpu.render(&canvas, |c| {
                c.bind(&pipeline);
                c.draw(4);
            });
            (pixels, log.read::<u32>())
        };
        seeds(16).map(run).collect::<Vec<_>>()
    });
    for (native, repaired) in native.iter().zip(&repaired) {
        repaired.0.expect_same(&native.0);
        assert_eq!(repaired.1, native.1);
    }
    assert!(repaired.iter().any(|(pixels, _)| pixels.data.iter().any(|&texel| texel != CLEAR)));
}
