//! What the layer costs the application's threads.

use std::sync::Barrier;
use std::thread;
use std::time::Instant;

use meshemu_scenes::median;
use meshemu_tests::{COLOR_FRAGMENT, Canvas, Gpu, Pipeline, vk};

use crate::{allocations, emulated};

const DRAWS: u32 = 10_000;

const MESH: &str = "
    layout(local_size_x = 3) in;
    layout(triangles, max_vertices = 3, max_primitives = 1) out;
    layout(push_constant) uniform Draw { uint cell; };
    layout(location = 0) out vec4 color[];
    void main() {
        SetMeshOutputsEXT(3, 1);
        gl_MeshVerticesEXT[gl_LocalInvocationIndex].gl_Position = CELL(cell, gl_LocalInvocationIndex);
        color[gl_LocalInvocationIndex] = vec4(1);
        gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
    }";

const VERTEX: &str = "
    layout(push_constant) uniform Draw { uint cell; };
    layout(location = 0) out vec4 color;
    void main() {
        gl_Position = CELL(cell, gl_VertexIndex);
        color = vec4(1);
    }";

/// A pass of one-triangle draws, each after a push constant, in a command buffer that is reused.
struct Recorder<'a> {
    gpu: &'a Gpu,
    canvas: Canvas,
    pipeline: Pipeline,
    mesh: bool,
    pool: vk::CommandPool,
    buffer: vk::CommandBuffer,
    fence: vk::Fence,
}

impl<'a> Recorder<'a> {
    fn new(gpu: &'a Gpu, mesh: bool) -> Self {
        let canvas = gpu.canvas(64, 64);
        let pipeline = gpu.pipeline(&canvas).push_bytes(4).fragment(COLOR_FRAGMENT);
        let pipeline = if mesh { pipeline.mesh(MESH) } else { pipeline.vertex(VERTEX) }.build();
        let pool = gpu.command_pool();
        let buffer = gpu.command_buffer(pool, vk::CommandBufferLevel::PRIMARY);
        Self { gpu, canvas, pipeline, mesh, pool, buffer, fence: gpu.fence() }
    }

    fn record(&self, draws: u32) {
        self.gpu.record_into(self.buffer, &Default::default(), |commands| {
            commands.pass(&self.canvas, || {
                commands.bind(&self.pipeline);
                for draw in 0..draws {
                    commands.push(&self.pipeline, 0, &[draw % 4096]);
                    if self.mesh { commands.draw_mesh(1, 1, 1) } else { commands.draw(3) }
                }
            })
        });
    }

    fn reset(&self) {
        unsafe { self.gpu.reset_command_pool(self.pool, Default::default()) }.unwrap();
    }

    /// Nanoseconds to record, end and submit.
    fn frame(&self, draws: u32) -> f64 {
        let (gpu, buffers) = (self.gpu, [self.buffer]);
        let start = Instant::now();
        self.record(draws);
        unsafe {
            gpu.queue_submit(
                gpu.queue(),
                &[vk::SubmitInfo::default().command_buffers(&buffers)],
                self.fence,
            )
        }
        .unwrap();
        let time = start.elapsed();
        unsafe {
            gpu.wait_for_fences(&[self.fence], true, u64::MAX).and(gpu.reset_fences(&[self.fence]))
        }
        .unwrap();
        self.reset();
        time.as_nanos() as f64
    }
}

/// The median nanoseconds a draw of each recorder, taking turns.
fn per_draw<const N: usize>(recorders: [(&Recorder, u32); N], runs: usize) -> [f64; N] {
    let frames: Vec<_> = (0..runs + 2)
        .map(|_| recorders.map(|(recorder, draws)| recorder.frame(draws) / f64::from(draws)))
        .collect();
    std::array::from_fn(|index| median(frames[2..].iter().map(|times| times[index]).collect()))
}

/// How many times as many mesh draws `threads` threads record and end as one thread does.
fn speed_up(gpu: &Gpu, threads: usize, runs: usize) -> f64 {
    let recorders: Vec<_> = (0..threads).map(|_| Recorder::new(gpu, true)).collect();
    let slowest = |recorders: &[Recorder]| {
        let together = Barrier::new(recorders.len());
        let work = |recorder: &Recorder| {
            let times = (0..runs + 2).map(|_| {
                together.wait();
                let start = Instant::now();
                recorder.record(DRAWS);
                recorder.reset();
                start.elapsed().as_secs_f64()
            });
            median(times.collect())
        };
        thread::scope(|scope| {
            let running: Vec<_> =
                recorders.iter().map(|recorder| scope.spawn(|| work(recorder))).collect();
            running.into_iter().map(|thread| thread.join().unwrap()).fold(0.0, f64::max)
        })
    };
    threads as f64 * slowest(&recorders[..1]) / slowest(&recorders)
}

pub fn run(runs: usize) {
    let (layered, passing) = (emulated().build(), emulated().without_mesh().build());
    let native = Gpu::builder().try_build();
    let has_native = native.is_ok();
    let native = native.unwrap_or_else(|_| Gpu::builder().without_mesh().build());
    let mesh = Recorder::new(&layered, true);
    let classic = [&layered, &passing, &native].map(|gpu| Recorder::new(gpu, false));

    println!("CPU ns to record, end and submit, median of {runs} frames of {DRAWS} draws\n");
    println!("{:<42} {:>8} {:>8} {:>8}", "", "driver", "layer", "added");
    let row = |name, driver: f64, layer: f64| {
        println!("{name:<42} {driver:>8.1} {layer:>8.1} {:>8.1}", layer - driver)
    };
    let [layer, driver] =
        per_draw([(&mesh, DRAWS), (&Recorder::new(&native, has_native), DRAWS)], runs);
    row(
        if has_native {
            "a mesh draw and its push"
        } else {
            "a mesh draw and its push (driver: classic)"
        },
        driver,
        layer,
    );
    let [layer, passed, driver] =
        per_draw(classic.each_ref().map(|recorder| (recorder, DRAWS)), runs);
    row("a classic command", driver / 2.0, layer / 2.0);
    row("the same, on a device without mesh shaders", driver / 2.0, passed / 2.0);

    let [few, many] = per_draw([(&mesh, DRAWS / 10), (&mesh, DRAWS)], runs);
    println!("\nten times the mesh draws take {:.1} times as long", 10.0 * many / few);
    let threads = thread::available_parallelism().map_or(2, usize::from).min(8);
    print!(
        "{threads} threads record {:.1} times as fast as one",
        speed_up(&layered, threads, runs)
    );
    match has_native {
        true => println!(" (native: {:.1})", speed_up(&native, threads, runs)),
        false => println!(),
    }
    let fresh = Recorder::new(&layered, true);
    let [cold, _, warm] = [(); 3].map(|()| {
        let count = allocations::during(|| fresh.record(DRAWS));
        fresh.reset();
        count
    });
    println!("the layer's heap allocations to record and end: {cold} cold, {warm} warm");
}
