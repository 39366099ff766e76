//! The commands of a scene's frame.

use meshemu_tests::meshlets::Meshlet;
use meshemu_tests::vk::{AccessFlags as Access, PipelineStageFlags as Stage};
use meshemu_tests::{Buffer, Canvas, Commands, Gpu, Pipeline, Pixels, Set, vk};

use crate::scenes::{Between, Shape};

/// A scene that is ready to record.
#[derive(Clone)]
pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    pub canvas: &'a Canvas,
    pub shape: Shape,
    pub pipelines: Vec<Pipeline>,
    /// Those of [`Shape::Materials`].
    pub sets: Vec<Set>,
    pub meshlets: Vec<Meshlet>,
    pub meshlet_buffer: Buffer,
    /// The meshlets that one workgroup of the first stage takes.
    pub per_group: u32,
    /// Indirect arguments, or indices.
    pub arguments: Buffer,
}

impl Frame<'_> {
    /// Draws the frame once.
    pub fn picture(&self) -> Pixels {
        self.gpu.run(|commands| {
            commands.full_barrier();
            self.record(commands, || {});
        });
        self.gpu.read(&self.canvas.color)
    }

    /// Calls `mark` just before and just after each pass begins.
    pub fn record(&self, commands: Commands, mut mark: impl FnMut()) {
        commands.bind(&self.pipelines[0]);
        for pass in 0..self.shape.passes() {
            if let Shape::Passes(_, between) | Shape::TaskPasses { between, .. } = self.shape {
                self.lead_up_to(commands, pass, between);
            }
            let load =
                if pass == 0 { vk::AttachmentLoadOp::CLEAR } else { vk::AttachmentLoadOp::LOAD };
            mark();
            commands.begin_with(self.canvas, load, vk::RenderingFlags::empty());
            mark();
            self.draw(commands, pass);
            commands.end(self.canvas);
        }
    }

    fn meshlets_a_draw(&self) -> u32 {
        self.shape.meshlets_a_draw(self.meshlets.len() as u32)
    }

    fn first_meshlet(&self, draw: u32) -> u32 {
        draw * self.meshlets_a_draw() % self.meshlets.len() as u32
    }

    fn grid(&self) -> [u32; 3] {
        [self.meshlets_a_draw() / self.per_group, 1, 1]
    }

    fn lead_up_to(&self, commands: Commands, pass: u32, between: Between) {
        let (output, written) = (Stage::COLOR_ATTACHMENT_OUTPUT, Access::COLOR_ATTACHMENT_WRITE);
        let drawn = written | Access::COLOR_ATTACHMENT_READ;
        let rewrite = |buffer: &Buffer, bytes: &[u8], reader: Stage, read: Access| {
            let (transfer, transferred) = (Stage::TRANSFER, Access::TRANSFER_WRITE);
            commands.barrier(output | reader, written, output | transfer, drawn | transferred);
            unsafe { self.gpu.cmd_update_buffer(commands.handle, buffer.handle, 0, bytes) };
            commands.barrier(transfer, transferred, reader, read);
        };
        match between {
            Between::Attachment | Between::Everything if pass == 0 => {}
            Between::Attachment => commands.barrier(output, written, output, drawn),
            Between::Everything => commands.full_barrier(),
            Between::Upload => {
                let share = &self.meshlets[self.first_meshlet(pass) as usize..];
                let bytes = bytemuck::cast_slice(&share[..self.meshlets_a_draw() as usize]);
                rewrite(&self.meshlet_buffer, bytes, Stage::MESH_SHADER_EXT, Access::SHADER_READ);
            }
            Between::Arguments => {
                let (reader, read) = (Stage::DRAW_INDIRECT, Access::INDIRECT_COMMAND_READ);
                rewrite(&self.arguments, bytemuck::bytes_of(&self.grid()), reader, read);
            }
        }
    }

    fn draw(&self, commands: Commands, pass: u32) {
        let pipeline = &self.pipelines[0];
        let start_at = |draw| commands.push(pipeline, 0, &[self.first_meshlet(draw)]);
        let [groups, ..] = self.grid();
        match self.shape {
            Shape::Whole | Shape::Draws(_) => (0..self.shape.draws()).for_each(|draw| {
                start_at(draw);
                commands.draw_mesh(groups, 1, 1);
            }),
            Shape::Materials { draws, streak } => {
                start_at(0);
                for (draw, set) in (0..draws).zip(self.sets.chunks(1).cycle()) {
                    if draw > 0 && draw % streak == 0 {
                        let material = (draw / streak) as usize % self.pipelines.len();
                        commands.bind_pipeline(&self.pipelines[material]);
                    }
                    commands.bind_sets(pipeline, 0, set, &[]);
                    commands.draw_mesh(groups, 1, 1);
                }
            }
            Shape::Passes(_, between) => {
                start_at(if between == Between::Upload { 0 } else { pass });
                commands.draw_mesh(groups, 1, 1);
            }
            Shape::TaskPasses { .. } => {
                start_at(pass);
                commands.draw_mesh_indirect(&self.arguments, 0, 1, 12);
            }
            Shape::Indexed(count) => unsafe {
                let (gpu, indices) = (self.gpu, self.arguments.handle);
                gpu.cmd_bind_index_buffer(commands.handle, indices, 0, vk::IndexType::UINT32);
                gpu.cmd_draw_indexed(commands.handle, count, 1, 0, 0, 0);
            },
        }
    }
}
