//! Reads a flattened list: feeds its draws to the plan, and finds where each batch may run and
//! which queries it interrupts.

use std::ops::Range;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, QueryPipelineStatisticFlags as Statistics};

use super::batches::{Request, Work};
use super::{Pass, Plan};
use crate::api::Command;
use crate::capture::{Arguments, List, MeshDraw};
use crate::objects::Table;
use crate::objects::query::QueryPool;
use crate::objects::render_pass::RenderPass;

/// What is active at a draw, beyond its own state.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub subpass: u32,
    pub views: u32,
    pub predicate: Option<vk::ConditionalRenderingBeginInfoEXT<'static>>,
    /// Indices of the active statistics query and primitives query.
    pub statistics: Option<usize>,
    pub primitives: Option<usize>,
}

impl Context {
    /// A query would notice triangles culled in compute.
    pub fn counts_primitives(&self) -> bool {
        self.statistics.is_some() || self.primitives.is_some()
    }
}

pub struct Query {
    pub pool: Arc<QueryPool>,
    pub index: u32,
    pub flags: vk::QueryControlFlags,
    pub commands: Range<usize>,
    pub inside_pass: bool,
    /// The consecutive queries that it takes: one a view.
    pub count: u32,
    /// The layer may interrupt it, so the driver counts it in pieces, which the shadow adds up.
    pub pieced: bool,
}

#[derive(Clone, Copy)]
pub struct Placement {
    /// The position of its pass's begin.
    pub pass: usize,
    /// Its first round runs before the pass. Otherwise it splits the pass at its first draw.
    pub hoisted: bool,
    /// The pass goes out with the first round, before the host has read whether all fitted.
    pub speculative: bool,
}

#[derive(Default)]
pub struct Survey {
    pub plan: Plan,
    /// One for each of the plan's batches.
    pub placements: Vec<Placement>,
    pub contexts: Vec<Context>,
    /// In the order of their begins.
    pub queries: Vec<Query>,
    pub draws: u64,
    /// The positions of commands for which the layer runs kernels.
    kernel_commands: Vec<usize>,
}

/// The pass that the survey is in.
struct Inside {
    pass: Pass,
    begin: usize,
    first_batch: usize,
    fenced: bool,
    uses_images: bool,
    /// The position of the last command that could not be recorded a second time.
    last_action: usize,
}

/// Labels do nothing, but must stay balanced.
pub fn is_label(command: &Command) -> bool {
    matches!(
        command,
        Command::BeginDebugUtilsLabelEXT { .. }
            | Command::EndDebugUtilsLabelEXT {}
            | Command::InsertDebugUtilsLabelEXT { .. }
            | Command::DebugMarkerBeginEXT { .. }
            | Command::DebugMarkerEndEXT {}
            | Command::DebugMarkerInsertEXT { .. }
    )
}

impl Pass {
    /// The pass that a command begins.
    pub unsafe fn begun_by(
        command: &Command,
        objects: &Table<vk::RenderPass, RenderPass>,
    ) -> VkResult<Option<Self>> {
        Ok(match *command {
            Command::BeginRenderPass { p_render_pass_begin: begin, .. } => {
                Some(Self::Object(objects.require((*begin).render_pass)?, &*begin))
            }
            Command::BeginRendering { p_rendering_info } => Some(Self::Dynamic(&*p_rendering_info)),
            _ => None,
        })
    }
}

impl Survey {
    pub fn clear(&mut self, capacity: u64) {
        self.plan.restart(capacity);
        self.placements.clear();
        self.contexts.clear();
        self.queries.clear();
        self.kernel_commands.clear();
        self.draws = 0;
    }

    pub unsafe fn read(
        &mut self,
        list: &List,
        commands: &[Command],
        passes: &Table<vk::RenderPass, RenderPass>,
        capacity: u64,
    ) -> VkResult<()> {
        self.clear(capacity);
        let mut inside: Option<Inside> = None;
        let mut context = Context::default();
        let mut context_changed = true;
        let mut last: Option<&MeshDraw> = None;
        // Since the last draw: a command that its indexed draw must not be merged across.
        let mut interrupted = false;
        for (at, command) in commands.iter().enumerate() {
            match *command {
                Command::Mesh(draw) => {
                    let inside = inside.as_mut().ok_or_else(|| {
                        tracing::error!("a mesh draw is outside any render pass");
                        vk::Result::ERROR_UNKNOWN
                    })?;
                    let counted = self.contexts.last().is_some_and(Context::counts_primitives);
                    let joins_run = last
                        .is_some_and(|last| std::ptr::eq(last.setup, (*draw).setup))
                        && counted == context.counts_primitives();
                    if std::mem::take(&mut context_changed) {
                        self.contexts.push(context);
                    }
                    self.add_draw(inside, at, &*draw, joins_run, !interrupted);
                    (last, interrupted) = (Some(&*draw), false);
                    continue;
                }
                Command::PushConstants { .. } => {
                    interrupted |=
                        last.is_some_and(|last| last.setup.program.interface.fragment_reads_push);
                    continue;
                }
                _ if command.state().is_some()
                    || is_label(command)
                    || matches!(command, Command::BindMeshPipeline(_)) =>
                {
                    interrupted = true;
                    continue;
                }
                Command::BeginRenderPass { .. } | Command::BeginRendering { .. } => {
                    let first_batch = self.placements.len();
                    inside = Pass::begun_by(command, passes)?.map(|pass| Inside {
                        pass,
                        begin: at,
                        first_batch,
                        fenced: false,
                        uses_images: false,
                        last_action: at,
                    });
                    context.subpass = 0;
                }
                Command::NextSubpass { .. } => {
                    context.subpass += 1;
                    self.fence(
                        inside.as_mut().filter(|inside| inside.pass.is_fenced(context.subpass)),
                    );
                }
                Command::MeshDependency => self.fence(inside.as_mut()),
                Command::EndRenderPass {} | Command::EndRendering {} => {
                    inside.take().iter().for_each(|pass| self.end_pass(pass))
                }
                Command::BeginConditionalRenderingEXT { p_conditional_rendering_begin: begin } => {
                    context.predicate = Some(*begin)
                }
                Command::EndConditionalRenderingEXT {} => context.predicate = None,
                Command::BeginQuery { query_pool, query, flags } => {
                    if let Some(pool) = list.query_pool(query_pool) {
                        match pool.kind {
                            vk::QueryType::PIPELINE_STATISTICS => {
                                context.statistics = Some(self.queries.len())
                            }
                            vk::QueryType::MESH_PRIMITIVES_GENERATED_EXT => {
                                context.primitives = Some(self.queries.len())
                            }
                            _ => {}
                        }
                        let (inside_pass, count) =
                            (inside.is_some(), if inside.is_some() { context.views } else { 1 });
                        let (pool, commands) = (pool.clone(), at..commands.len());
                        self.queries.push(Query {
                            pool,
                            index: query,
                            flags,
                            commands,
                            inside_pass,
                            count,
                            pieced: false,
                        });
                    }
                }
                Command::EndQuery { query_pool, query }
                    if list.query_pool(query_pool).is_some() =>
                {
                    if let Some(index) = self
                        .queries
                        .iter()
                        .rposition(|q| q.pool.handle == query_pool && q.index == query)
                    {
                        self.queries[index].commands.end = at;
                        context.statistics.take_if(|active| *active == index);
                        context.primitives.take_if(|active| *active == index);
                        self.kernel_commands.push(at);
                    }
                }
                Command::CopyQueryPoolResults { .. } => self.kernel_commands.push(at),
                _ => {}
            }
            (interrupted, context_changed) = (true, true);
            if let Some(inside) = &mut inside {
                inside.last_action = at;
                context.views = inside.pass.view_mask(context.subpass).count_ones().max(1);
            }
        }
        self.find_pieced();
        Ok(())
    }

    fn fence(&mut self, inside: Option<&mut Inside>) {
        if let Some(inside) = inside {
            inside.fenced = true;
            self.plan.close();
        }
    }

    fn add_draw(
        &mut self,
        inside: &mut Inside,
        at: usize,
        draw: &MeshDraw,
        joins_run: bool,
        joins_call: bool,
    ) {
        let (context, program) = (self.contexts.len() - 1, draw.setup.program);
        let Context { subpass, predicate, .. } = self.contexts[context];
        if program.interface.uses_images {
            inside.uses_images = true;
            // The open batch runs before the pass, or in the layouts of its own first subpass.
            let open =
                self.plan.batches.last().filter(|_| self.placements.len() > inside.first_batch);
            let rests_in = open
                .filter(|_| inside.fenced)
                .map(|batch| self.contexts[self.plan.pieces[batch.pieces.start].context].subpass);
            if rests_in != Some(subpass) && inside.pass.transitions_for_sampling(subpass) {
                self.fence(Some(inside));
            }
        }
        let work = match draw.arguments {
            Arguments::Direct(grid) => Work::Groups(grid.iter().product()),
            Arguments::Indirect { max_draws, .. } => Work::Draws(max_draws),
        };
        self.plan.add(&Request {
            at,
            context,
            cost: program.cost,
            work,
            predicated: predicate.is_some(),
            joins_run,
            joins_call,
        });
        for batch in self.placements.len()..self.plan.batches.len() {
            let hoisted = batch == inside.first_batch && !inside.fenced;
            self.placements.push(Placement { pass: inside.begin, hoisted, speculative: false });
        }
        self.draws += 1;
    }

    unsafe fn end_pass(&mut self, inside: &Inside) {
        self.plan.close();
        if let Some(placement) = self.placements[inside.first_batch..].last_mut()
            && let Some(batch) = self.plan.batches.last()
        {
            placement.speculative = batch.readback
                && inside.last_action < self.plan.position(batch.calls.start)
                && inside.pass.can_go_on_after_its_end(inside.uses_images);
        }
    }

    fn find_pieced(&mut self) {
        let Self { plan, placements, queries, kernel_commands, .. } = self;
        for query in queries.iter_mut().filter(|query| !query.pool.is_stamped()) {
            // Outside a pass, such a query would count the layer's dispatches.
            let sees_compute = !query.inside_pass
                && query.pool.statistics.contains(Statistics::COMPUTE_SHADER_INVOCATIONS);
            let Range { start, end } = query.commands;
            let first =
                plan.batches.partition_point(|batch| plan.pieces[batch.pieces.end - 1].at < start);
            let within = plan.batches[first..].iter().zip(&placements[first..]);
            let mut within =
                within.take_while(|(batch, _)| plan.pieces[batch.pieces.start].at < end);
            let kernels = &kernel_commands[kernel_commands.partition_point(|&at| at < start)..];
            query.pieced = within
                .any(|(batch, placement)| sees_compute || batch.readback || !placement.hoisted)
                || sees_compute && kernels.first().is_some_and(|&at| at < end);
        }
    }
}
