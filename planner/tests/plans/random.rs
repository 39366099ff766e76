//! Seeded frames that are valid, and otherwise arbitrary.

use ash::vk::{QueryPipelineStatisticFlags as Statistics, QueryType};
use fastrand::Rng;
use index_vec::IndexVec;
use meshemu_planner::*;

use crate::record::Device;
use crate::scene::*;
use crate::state_writes::*;

/// A pool's use since its last reset.
#[derive(Clone, Copy, Default)]
struct Usage {
    used: u32,
    /// The query, and whether it was begun inside a pass.
    active: Option<(u32, bool)>,
}

struct Generator {
    random: Rng,
    scene: Scene,
    options: Options,
    pools: IndexVec<PoolId, Usage>,
    /// Whether it was begun inside a pass.
    condition: Option<bool>,
    /// One command in this many is of these sorts, so that some frames are calm and some busy.
    rarity: Rarity,
}

struct Rarity {
    writes: u32,
    links: u32,
    queries: u32,
    indirect: u32,
}

pub fn frame(seed: u64) -> (Scene, Device) {
    let mut random = Rng::with_seed(seed);
    // The seeds go through every combination of the flags.
    let flag = |bit: u32| seed >> bit & 1 != 0;
    let options = Options {
        conditional_rendering: flag(0),
        unusual_reads: flag(1),
        condition_skips_clears: flag(2),
        join_passes: flag(3) || flag(4),
        chunking: Chunking {
            workgroups: [1, 32, 1024][random.usize(..3)],
            usual_primitives: [1, 2048, u32::MAX][random.usize(..3)],
            usual_groups: [4, 64][random.usize(..2)],
            most_draws: [32, 256, 16384][random.usize(..3)],
            most_groups: [32, 1024][random.usize(..2)],
            has_draw_count: random.bool(),
            most_pieces_alone: if seed.is_multiple_of(7) { 2 } else { 1024 },
            ..Chunking::USUAL
        },
    };
    let [writes, links, queries, indirect] = [(); 4].map(|()| [1, 2, 5, 100][random.usize(..4)]);
    let rarity = Rarity { writes, links, queries, indirect: indirect + 1 };
    let mut generator = Generator {
        random,
        scene: Scene::default(),
        options,
        pools: IndexVec::new(),
        condition: None,
        rarity,
    };
    generator.objects();
    generator.commands();
    let Generator { mut random, scene, .. } = generator;
    let capacity = scene
        .frame
        .least_arena()
        .max([1 << 16, 3 << 16, 1 << 20, 5 << 20, 1 << 28, 1 << 30][random.usize(..6)]);
    let arena = [0, capacity, capacity, random.u64(..capacity >> 8) << 8][random.usize(..4)];
    (scene, Device { options, capacity, arena, has_totals: flag(5) })
}

impl Generator {
    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// Mostly small, and now and then 0.
    fn amount(&mut self, bits: u32) -> u32 {
        let most = 1 << self.random.u32(..=bits);
        if self.one_in(25) { 0 } else { self.random.u32(1..=most) }
    }

    fn program(&mut self) -> Program {
        let emit_bound = (!self.one_in(self.rarity.indirect)).then(|| self.amount(5));
        let task = Task { invocations: 32, group_bytes: 32 + 16 * self.amount(10), emit_bound };
        let slot_bytes = 16 * self.amount(10);
        Program {
            task: self.one_in(3).then_some(task),
            invocations: self.random.u32(1..=128),
            corners: self.random.u32(1..=3),
            max_primitives: self.amount(8).max(1),
            slot_bytes,
            culling_slot_bytes: slot_bytes + 16 * self.amount(7),
            may_loop: false,
            max_chunk_groups: self.pick(&[63, 1023]),
            views: self.pick(&[1, 1, 2]),
            leading_instance: self.one_in(10),
            record_bytes: 4 * self.random.u32(1..=32),
            reads_images: self.one_in(3),
            writes: self.one_in(3 * self.rarity.writes),
            fragment_writes: self.one_in(3 * self.rarity.writes),
            fragment_reads_push: self.one_in(2),
            fragment_reads_arena: self.one_in(4),
            is_objects: self.one_in(3),
            layout: self.random.u64(..2),
            binds_globally: self.one_in(5),
        }
    }

    fn objects(&mut self) {
        for index in 0..self.random.usize(1..5) {
            let program = self.program();
            self.scene.program(program);
            for _ in 0..self.random.u32(..3) {
                let slots =
                    [Binding::BUFFERS, 0, 1].into_iter().skip(usize::from(!program.binds_globally));
                let bindings: Vec<_> =
                    slots.map(|target| Binding { target, value: self.random.u64(1..3) }).collect();
                self.scene.setup(ProgramId::new(index), &bindings);
            }
        }
        let compute = Statistics::COMPUTE_SHADER_INVOCATIONS;
        self.scene.pool(QueryType::OCCLUSION, Statistics::empty());
        self.scene.pool(QueryType::MESH_PRIMITIVES_GENERATED_EXT, Statistics::empty());
        for statistics in [
            Statistics::CLIPPING_PRIMITIVES,
            compute,
            compute | QueryPool::MESH_STATISTICS,
            Statistics::MESH_SHADER_INVOCATIONS_EXT,
        ] {
            self.scene.pool(QueryType::PIPELINE_STATISTICS, statistics);
        }
        self.pools.resize(self.scene.list().pools.len(), Usage::default());
    }

    fn written(&mut self) -> Written {
        if self.one_in(self.rarity.writes) {
            Written::Memory
        } else {
            self.pick(&[Written::Nothing, Written::Images])
        }
    }

    fn link(&mut self) -> Link {
        let mut link = Link::default();
        if self.one_in(3) {
            link.writes = self.written();
        }
        let predicate = if self.options.conditional_rendering { PREDICATE } else { INDIRECT };
        for _ in 0..self.pick(&[1, 1, 2]) {
            let from = self.pick(&[
                UPLOAD,
                COMPUTE_WRITE,
                FRAGMENT_WRITE,
                COLOR,
                MESH_WRITE,
                INDIRECT,
                predicate,
                ANY_WRITE,
                COMPUTE_READ,
            ]);
            let to = self.pick(&[
                MESH_READ,
                MESH_READ | MESH_WRITE,
                INDIRECT,
                predicate,
                ANY_READ | ANY_WRITE,
                UPLOAD,
                COMPUTE_READ,
                FRAGMENT_READ,
                COLOR,
            ]);
            link = link.and(from, to);
        }
        link
    }

    fn some_link(&mut self) -> Option<Link> {
        self.one_in(self.rarity.links).then(|| self.link())
    }

    fn state_write(&mut self) -> StateWrite {
        let (for_compute, parts) = (self.random.bool(), self.random.u128(1..8));
        let pushed = push_descriptors(for_compute, parts as u64 % 3 + 1);
        self.pick(&[
            COMPUTE_PIPELINE,
            VIEWPORT,
            TOPOLOGY,
            INDEX_BUFFER,
            DESCRIPTOR_BUFFERS,
            sets(for_compute, parts),
            offsets(for_compute, parts),
            pushed,
            push_constants(parts),
            push_constants(parts),
        ])
    }

    fn draw(&mut self) {
        let list = self.scene.list();
        let (last, setups) = (list.draws.last().map(|draw| draw.setup), list.setups.len());
        let setup = last
            .filter(|_| self.random.bool())
            .unwrap_or_else(|| SetupId::new(self.random.usize(..setups)));
        let has_task =
            self.scene.list().programs[self.scene.list().setups[setup].program].task.is_some();
        let mut found = Found {
            draws: self.amount(2),
            groups: self.amount(if has_task { 3 } else { 6 }),
            emits: self.amount(4),
        };
        if !self.one_in(self.rarity.indirect) {
            let grid = [found.groups, self.pick(&[1, 1, 3]), 1];
            self.scene.mesh(setup, Arguments::Direct(grid), found);
            return;
        }
        if self.one_in(12) {
            // More draws than a small arena has spans for.
            found = Found { draws: self.random.u32(80..200), groups: 1, emits: 1 };
        }
        let max_draws = self.pick(&[found.draws, found.draws, 2, 1 << 20]);
        self.scene.indirect(setup, max_draws, found);
    }

    /// Begins or ends a query or a condition. `views` is 0 outside a pass.
    fn scope(&mut self, views: u32) {
        let (inside, pool) = (views != 0, PoolId::new(self.random.usize(..self.pools.len())));
        if self.options.conditional_rendering && self.one_in(3) {
            if self.condition.is_none() {
                self.condition = Some(inside);
                self.scene.begin_condition(self.random.bool(), self.random.u8(..4) == 0);
            } else if self.condition.take_if(|begun| *begun == inside).is_some() {
                self.scene.op(Op::EndCondition);
            }
            return;
        }
        let kind = |pool: PoolId| self.scene.list().pools[pool].kind;
        let alike = self
            .pools
            .indices()
            .find(|&other| kind(other) == kind(pool) && self.pools[other].active.is_some());
        let used = self.pools[pool].used;
        if let Some(pool) = alike {
            self.end_query(pool, inside);
        } else if inside || used == 0 || self.one_in(3) {
            self.scene.begin_query(pool, used);
            self.pools[pool] = Usage { used: used + views.max(1), active: Some((used, inside)) };
        } else if self.random.bool() {
            self.scene.copy_queries(pool, used);
        } else {
            self.scene.reset_queries(pool, std::mem::take(&mut self.pools[pool].used));
        }
    }

    fn end_query(&mut self, pool: PoolId, inside: bool) {
        if let Some((query, _)) = self.pools[pool].active.take_if(|active| active.1 == inside) {
            self.scene.end_query(pool, query);
        }
    }

    fn end_scopes(&mut self, inside: bool) {
        self.pools.indices().for_each(|pool| self.end_query(pool, inside));
        if self.condition.take_if(|begun| *begun == inside).is_some() {
            self.scene.op(Op::EndCondition);
        }
    }

    /// One command or none. `views` is 0 outside a pass.
    fn command(&mut self, views: u32, is_dynamic: bool) {
        let (inside, writes, state) = (views != 0, self.written(), self.state_write());
        let either = |reading, writing| if writes == Written::Nothing { reading } else { writing };
        match self.random.u32(..16) {
            0..=2 => _ = self.scene.set(state),
            3 => _ = self.scene.op(Op::Label),
            4..=6 if self.one_in(self.rarity.queries) => self.scope(views),
            7 if inside => _ = self.scene.classic(self.random.bool(), writes),
            7 => _ = self.scene.action(Reads::Compute, either(COMPUTE_READ, COMPUTE_WRITE), writes),
            8 if is_dynamic => _ = self.scene.set(LOCATIONS),
            8 if !inside => {
                _ = self.scene.action(Reads::Nothing, either(TRANSFER_READ, UPLOAD), writes)
            }
            9.. if inside && !self.one_in(10) => self.draw(),
            9.. => match self.some_link() {
                Some(link) if self.one_in(4) => _ = self.scene.wait(link),
                Some(link) => _ = self.scene.barrier(link),
                None => {}
            },
            _ => {}
        }
    }

    fn pass(&mut self) {
        let (is_dynamic, view_mask) = (self.random.bool(), self.pick(&[0, 0, 0, 1, 5]));
        let subpasses = if is_dynamic { 1 } else { self.pick(&[1, 1, 2, 3]) };
        let pass = Pass {
            writes: self.written().max(Written::Images),
            is_dynamic,
            suspends: is_dynamic && self.one_in(8),
            can_reopen: subpasses == 1 && !self.one_in(4),
            leaves_sampled_layout: !is_dynamic && self.one_in(3),
            ..Default::default()
        };
        for index in 0..subpasses {
            let subpass = Subpass {
                view_mask,
                entry: None,
                enters_sampled_layout: !is_dynamic && self.one_in(4),
            };
            let entry = self.some_link().filter(|_| !is_dynamic);
            match index {
                0 => self.scene.begin_with(pass.clone(), subpass, entry),
                _ => self.scene.next_subpass(subpass, entry),
            };
            (0..self.amount(4))
                .for_each(|_| self.command(view_mask.count_ones().max(1), is_dynamic));
            self.end_scopes(true);
        }
        match self.some_link().filter(|_| !is_dynamic) {
            Some(exit) => self.scene.end_with(exit),
            None => self.scene.end(),
        };
    }

    fn commands(&mut self) {
        for _ in 0..self.random.u32(1..9) {
            (0..self.amount(4)).for_each(|_| self.command(0, false));
            self.pass();
        }
        (0..self.amount(3)).for_each(|_| self.command(0, false));
        self.end_scopes(false);
    }
}
