//! A round of a batch: `alloc | tasks | alloc | meshes | pack`, and then the indexed draws.

use ash::prelude::VkResult;
use ash::vk::{AccessFlags as Access, PipelineStageFlags as Stages};
use meshemu_rewrite::abi::{BLOCK_SHIFT, Launch, Window};

use super::out::Grid;
use super::state::Classes;
use super::tables::{BatchTables, fold};
use super::{Cut, Emitter};
use crate::api::Command;
use crate::kernels::Kernel;
use crate::kernels::tables::{
    self, ARGUMENT_BYTES, PACK_TILE, PHASE_CONTINUE, PHASE_EXPAND, PHASE_GROUPS, PHASE_ITEMS,
};
use crate::plan::Batch;

/// A submission holds at most this many of a pass's rounds, so that no watchdog fires.
const ROUNDS_A_SUBMISSION: u64 = 16;

const COMPUTE_WRITES: (Stages, Access) = (Stages::COMPUTE_SHADER, Access::SHADER_WRITE);

impl<'a> Emitter<'a> {
    fn open_batch(&self) -> (&'a Batch, &'a BatchTables) {
        (
            &self.prepared.survey.plan.batches[self.opened - 1],
            &self.prepared.tables.batches[self.opened - 1],
        )
    }

    pub(super) unsafe fn first_round(&mut self) -> VkResult<()> {
        let placement = self.prepared.survey.placements[self.opened];
        self.opened += 1;
        self.speculating = placement.speculative;
        if !placement.hoisted && self.out.counts.rounds >= ROUNDS_A_SUBMISSION {
            self.cut(Cut::Long)?;
        }
        self.out.counts.batches += 1;
        self.round(PHASE_EXPAND | PHASE_ITEMS)
    }

    pub(super) unsafe fn next_round(&mut self) -> VkResult<()> {
        self.round(PHASE_CONTINUE | if self.status.groups_left == 0 { PHASE_ITEMS } else { 0 })
    }

    unsafe fn cut(&mut self, cut: Cut) -> VkResult<tables::Status> {
        self.pause()?;
        self.state.disturb(Classes::all());
        self.out.cut(cut)
    }

    pub(super) unsafe fn read_status(&mut self) -> VkResult<()> {
        self.out.counts.readbacks += 1;
        self.status = self.cut(Cut::Read)?;
        Ok(())
    }

    /// The stages at which the application's barriers stand for task, mesh and indirect work, and at
    /// which the pass reads the arena. Both ends of a round chain through them.
    fn chained_stages(&self) -> Stages {
        let mut stages = Stages::DRAW_INDIRECT | Stages::VERTEX_INPUT | Stages::VERTEX_SHADER;
        if self.device.gpu.enabled.classic.barycentrics {
            stages |= Stages::FRAGMENT_SHADER;
        }
        if self.device.gpu.enabled.conditional_rendering {
            stages | Stages::CONDITIONAL_RENDERING_EXT
        } else {
            stages
        }
    }

    fn shader_access(&self) -> Access {
        let reads = if self.device.gpu.enabled.unusual_reads {
            Access::MEMORY_READ
        } else {
            Access::SHADER_READ | Access::UNIFORM_READ
        };
        reads | Access::SHADER_WRITE
    }

    unsafe fn round(&mut self, phases: u32) -> VkResult<()> {
        let (batch, tables) = self.open_batch();
        let arena = self.prepared.arena();
        self.pause()?;
        self.state.disturb(Classes::COMPUTE | Classes::PUSH);
        self.out.counts.rounds += 1;
        self.out.counts.peak_arena_bytes = arena.size;
        self.out.begin_label(format_args!("batch of {} draws", batch.pieces.len()));

        let (mut stages, mut written) =
            self.pass.as_ref().map(|open| open.pass.external_dependency()).unwrap_or_default();
        if !batch.on_device {
            let size = u64::from((tables.groups >> BLOCK_SHIFT) + 1) * 4;
            self.out.push(&Command::FillBuffer {
                dst_buffer: arena.buffer.handle(),
                dst_offset: arena.start,
                size,
                data: 0,
            });
            (stages, written) = (stages | Stages::TRANSFER, written | Access::TRANSFER_WRITE);
        }
        // Not from all commands, which would wait for the last pass's pixels.
        let before = (
            stages | self.chained_stages() | Stages::COMPUTE_SHADER,
            written | Access::SHADER_WRITE,
        );
        self.out.barrier(before, (Stages::COMPUTE_SHADER, self.shader_access()));

        let next_stage = (
            Stages::COMPUTE_SHADER | Stages::DRAW_INDIRECT,
            self.shader_access() | Access::INDIRECT_COMMAND_READ,
        );
        let alloc = |phases| tables::Batch { phases, ..tables.constants };
        if batch.on_device {
            let mut phases = phases;
            if batch.has_tasks && phases & PHASE_ITEMS != 0 {
                self.out.run(
                    Kernel::Alloc,
                    &alloc(std::mem::take(&mut phases)),
                    Grid::Direct([1; 3]),
                )?;
                self.out.barrier(COMPUTE_WRITES, next_stage);
                self.run_stage(false);
                self.out.barrier(COMPUTE_WRITES, next_stage);
            }
            self.out.run(Kernel::Alloc, &alloc(phases | PHASE_GROUPS), Grid::Direct([1; 3]))?;
            if batch.readback {
                self.out.barrier(
                    COMPUTE_WRITES,
                    (next_stage.0 | Stages::HOST, next_stage.1 | Access::HOST_READ),
                );
                self.cut(Cut::Signal)?;
            } else {
                self.out.barrier(COMPUTE_WRITES, next_stage);
            }
        }
        self.run_stage(true);
        self.out.barrier(
            COMPUTE_WRITES,
            (Stages::COMPUTE_SHADER, Access::SHADER_READ | Access::SHADER_WRITE),
        );
        let grid = match batch.on_device {
            true => {
                Grid::Indirect(arena.buffer.handle(), tables.constants.round - arena.buffer.address)
            }
            false => {
                Grid::Direct(fold(batch.calls.len() as u32 + tables.groups.div_ceil(PACK_TILE), 1))
            }
        };
        self.out.run(Kernel::Pack, &tables.constants, grid)?;

        // The transfer is the next batch's clearing of the sums.
        let mut stages = self.chained_stages() | Stages::TRANSFER;
        let mut used = Access::INDIRECT_COMMAND_READ
            | Access::INDEX_READ
            | Access::SHADER_READ
            | Access::TRANSFER_WRITE;
        if tables.counts {
            (stages, used) =
                (stages | Stages::COMPUTE_SHADER | Stages::HOST, used | Access::HOST_READ);
        }
        self.out.barrier(COMPUTE_WRITES, (stages, used));
        self.out.end_label();

        self.status = Default::default();
        if batch.readback && !self.speculating { self.read_status() } else { Ok(()) }
    }

    /// One dispatch for each run that has the stage.
    unsafe fn run_stage(&mut self, mesh: bool) {
        let (batch, tables) = self.open_batch();
        let (prepared, arena) = (self.prepared, self.prepared.arena());
        let (mut bound_pipeline, mut bound_sets) = (None, None);
        self.out.begin_label(if mesh { "mesh shaders" } else { "task shaders" });
        for (index, run) in batch.runs.clone().enumerate() {
            let pieces = &prepared.survey.plan.runs[run];
            let setup = prepared.draw(pieces.start).setup;
            let program = setup.program;
            let Some(pipeline) = (if mesh { Some(&program.mesh) } else { program.task.as_ref() })
            else {
                continue;
            };
            let (first, last) =
                (pieces.start - batch.pieces.start, pieces.end - batch.pieces.start - 1);
            self.out.begin_label(format_args!("draws {first} to {last} of {program}"));
            if bound_pipeline.replace(pipeline.handle) != Some(pipeline.handle) {
                self.out.bind_compute(pipeline.handle);
            }
            if bound_sets.replace(setup.bindings.as_ptr()) != Some(setup.bindings.as_ptr()) {
                setup.bindings.iter().for_each(|command| self.out.push(command));
                if program.layout.descriptor_buffer {
                    self.state.disturb(Classes::OTHER);
                }
            }
            let (window, grid) = if batch.on_device {
                let offset = u64::from(tables.constants.windows)
                    + ((index * 2 + usize::from(mesh)) * size_of::<Window>()) as u64;
                (
                    arena.address() + offset,
                    Grid::Indirect(arena.buffer.handle(), arena.start + offset),
                )
            } else {
                let (window, grid) = prepared.tables.windows[run];
                (window, Grid::Direct(grid))
            };
            self.out.push_constants(
                program.layout.own.handle,
                &Launch { window, arena: arena.address() },
            );
            self.out.dispatch(grid);
            self.out.end_label();
        }
        self.out.end_label();
    }

    /// What the last round admitted of a call.
    pub(super) unsafe fn draw(&mut self, call: usize) {
        let (batch, tables) = self.open_batch();
        let arena = self.prepared.arena();
        let pieces = &self.prepared.survey.plan.calls[call];
        let program = self.prepared.draw(pieces.start).setup.program;
        self.state.prepare_mesh(&mut self.out, self.commands, program, arena.buffer.handle());
        let offset = arena.start
            + u64::from(
                tables.constants.arguments + (call - batch.calls.start) as u32 * ARGUMENT_BYTES,
            );
        let (first, last) =
            (pieces.start - batch.pieces.start, pieces.end - batch.pieces.start - 1);
        self.out.labelled(format_args!("draws {first} to {last} of {program}"), |out| {
            out.push(&Command::DrawIndexedIndirect {
                buffer: arena.buffer.handle(),
                offset,
                draw_count: 1,
                stride: ARGUMENT_BYTES,
            });
        });
    }
}
