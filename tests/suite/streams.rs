//! Random command streams give their computed pictures and counts at any arena size.

use meshemu_tests::*;
use vk::{AttachmentLoadOp as Load, RenderingFlags};

use crate::scene::*;

cases! {
    On::LAYER => small_arena, default_arena, most_streams_overflow;
    On::NATIVE => default_arena_on_the_driver;
    On::FORCED => small_arena_on_a_current_driver;
    On::LAYER | On::SLOW => many_streams;
}

/// Records one stream as it makes it up, and keeps the model in step.
struct Stream<'a> {
    random: fastrand::Rng,
    scenes: &'a [Scene<'a>; 2],
    pictures: [Picture; 2],
    set: Set,
    queries: vk::QueryPool,
    /// What each used query must count.
    samples: Vec<u64>,
}

const QUERIES: u32 = 64;

impl Stream<'_> {
    /// Some draws, each under its own salt and scissor. Returns their samples.
    fn draws(&mut self, commands: Commands, on: usize) -> u64 {
        let (scene, random, mut samples) = (&self.scenes[on], &mut self.random, 0);
        let (mut salt, mut rows) = (0, 0);
        for index in 0..random.u32(0..8) {
            if index == 0 || random.u32(0..3) == 0 {
                salt = random.u32(0..4);
                scene.bind_set(commands, self.set.handle, &[salt * 256]);
            }
            if index == 0 || random.u32(0..3) == 0 {
                rows = random.u32(SIDE / 2..=SIDE);
                let scissor = vk::Extent2D { width: SIDE, height: rows }.into();
                unsafe { scene.gpu.cmd_set_scissor(commands.handle, 0, &[scissor]) };
            }
            let most = random.choice([2, 40, MANY, 2 * MANY]).unwrap();
            let draw =
                random.choice(Way::ALL).unwrap().draw(random.u32(..1000), random.u32(..most));
            scene.record(commands, &[draw]);
            self.pictures[on].draw_where(&[Draw { seed: draw.seed + salt, ..draw }], |cell| {
                let inside = cell < (rows * SIDE) as usize;
                samples += u64::from(inside);
                inside
            });
        }
        samples
    }

    /// Draws, of which some may be inside an occlusion query.
    fn contents(&mut self, commands: Commands, on: usize) {
        let Commands { gpu, handle } = commands;
        self.draws(commands, on);
        let index = self.samples.len() as u32;
        if index < QUERIES && self.random.u32(0..4) == 0 {
            unsafe {
                gpu.cmd_begin_query(handle, self.queries, index, vk::QueryControlFlags::PRECISE)
            };
            let samples = self.draws(commands, on);
            self.samples.push(samples);
            unsafe { gpu.cmd_end_query(handle, self.queries, index) };
        }
    }

    fn piece(&mut self, commands: Commands, on: usize, load: Load, flags: RenderingFlags) {
        let Scene { gpu, canvas, .. } = self.scenes[on];
        // Validation takes a secondary's draws in a piece of a pass for draws between the pieces.
        let validated = !target().intersects(On::BARE | On::FORCED_BARE);
        if self.random.u32(0..4) != 0 || (validated && !flags.is_empty()) {
            commands.begin_with(canvas, load, flags);
            self.contents(commands, on);
        } else {
            let flags = flags | RenderingFlags::CONTENTS_SECONDARY_COMMAND_BUFFERS;
            let inner = secondary_with(gpu, Some(canvas), Default::default(), flags, |commands| {
                self.contents(commands, on)
            });
            commands.begin_with(canvas, load, flags);
            unsafe { gpu.cmd_execute_commands(commands.handle, &[inner]) };
        }
        commands.end(canvas);
    }

    /// Passes on either canvas. One on the first may be suspended, and resume in the next buffer.
    fn buffers(&mut self, gpu: &Gpu, pool: vk::CommandPool) -> Vec<vk::CommandBuffer> {
        let count = self.random.u32(1..4);
        let mut suspended = None;
        let mut record = |commands: Commands, last: bool| {
            let passes = self.random.u32(2..4);
            for pass in 1..=passes {
                let mut flags = RenderingFlags::empty();
                let (on, load) = if let Some(load) = suspended.take() {
                    flags |= RenderingFlags::RESUMING;
                    (0, load)
                } else {
                    let on = self.random.usize(0..2);
                    let load = if self.random.u32(0..5) == 0 { Load::CLEAR } else { Load::LOAD };
                    if load == Load::CLEAR {
                        self.pictures[on].colors.fill(0);
                    }
                    commands.full_barrier();
                    (on, load)
                };
                if on == 0 && !(last && pass == passes) && self.random.u32(0..3) == 0 {
                    flags |= RenderingFlags::SUSPENDING;
                    suspended = Some(load);
                }
                self.piece(commands, on, load, flags);
            }
        };
        (1..=count)
            .map(|number| {
                let buffer = gpu.command_buffer(pool, vk::CommandBufferLevel::PRIMARY);
                gpu.record_into(buffer, &Default::default(), |c| record(c, number == count));
                buffer
            })
            .collect()
    }
}

fn run(arena_mib: &str, seeds: std::ops::Range<u64>) -> Option<Stats> {
    let gpu = device(Gpu::builder()).env("MESHEMU_ARENA_MIB", arena_mib).stats().build();
    let canvases = [false, true].map(|render_pass| {
        gpu.canvas_with(SIDE, SIDE, CanvasOptions { render_pass, ..Default::default() })
    });
    let salts = gpu.buffer(&Vec::from_iter((0..256u32).map(|word| word / 64)));
    let set = gpu.set_for(STAGES, &[Bind::StorageDynamic(&salts, 4)]);
    let scenes = canvases.each_ref().map(|canvas| {
        let mut scene = Scene::new(&gpu, canvas).with_set("SALTED", set.layout);
        scene.builder.dynamic = vec![vk::DynamicState::SCISSOR];
        scene
    });
    let queries = gpu.query_pool(vk::QueryType::OCCLUSION, QUERIES, Default::default());
    for seed in seeds {
        println!("seed {seed}");
        unsafe { gpu.reset_query_pool(queries, 0, QUERIES) };
        for scene in &scenes {
            scene.recycle();
            scene.check(&[]);
        }
        let (random, pool) = (fastrand::Rng::with_seed(seed), gpu.command_pool());
        let pictures = canvases.each_ref().map(|canvas| Picture::of(canvas, &[]));
        let mut stream =
            Stream { random, scenes: &scenes, pictures, set, queries, samples: vec![] };
        for _ in 0..stream.random.u32(1..3) {
            let buffers = stream.buffers(&gpu, pool);
            Submit { second: stream.random.bool(), ..Submit::of(&buffers) }.to(&gpu, gpu.queue());
        }
        for (picture, canvas) in stream.pictures.iter().zip(&canvases) {
            picture.expect(&gpu, &canvas.color);
        }
        if !stream.samples.is_empty() {
            assert_eq!(
                gpu.query_results::<1>(queries, stream.samples.len()).concat(),
                stream.samples
            );
        }
        gpu.destroy(pool);
    }
    drop(scenes);
    gpu.finish()
}

const QUICK: u64 = 16;

fn small_arena() {
    run("1", seeds(QUICK));
}

fn default_arena() {
    run("256", seeds(QUICK));
}

fn default_arena_on_the_driver() {
    run("256", seeds(QUICK));
}

fn small_arena_on_a_current_driver() {
    run("1", 100..108);
}

/// The layer's totals are written for each device, so each stream gets its own.
fn most_streams_overflow() {
    let mut spare_rounds = vec![0];
    for seed in 0..8 {
        let stats = run("1", seed..seed + 1).unwrap();
        spare_rounds.push(stats.rounds - stats.batches);
    }
    let overflowed = spare_rounds.windows(2).filter(|pair| pair[1] > pair[0]).count();
    assert!(overflowed >= 6, "{spare_rounds:?}");
}

fn many_streams() {
    time_limit(1800);
    for arena in ["1", "3", "256"] {
        apart(target(), &[], || {
            time_limit(600);
            run(arena, 1000..1200)
        });
    }
}
