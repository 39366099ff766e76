//! A list made ready to emit for one queue: its plan, its arena and its tables.

use std::sync::Arc;

use ash::prelude::VkResult;

use super::queries::Pieces;
use super::tables::Tables;
use crate::Device;
use crate::api::Command;
use crate::capture::{List, MeshDraw};
use crate::memory::{Arena, QueueArena, Upload};
use crate::plan::{Survey, least_arena};

#[derive(Default)]
pub struct Prepared {
    list: Option<Arc<List>>,
    /// The commands, if they are not simply the list's.
    flattened: Vec<Command>,
    pub survey: Survey,
    pub(super) arena: Option<Arc<Arena>>,
    pub(super) upload: Upload,
    pub(super) tables: Tables,
    pub(super) pieces: Pieces,
}

impl Prepared {
    /// Lets go of everything but memory that the next use will need again.
    pub(super) fn clear(&mut self) {
        (self.list, self.arena) = (None, None);
        self.flattened.clear();
        self.survey.clear(0);
        self.tables.batches.clear();
        self.pieces.clear();
    }

    pub(super) fn list(&self) -> &List {
        self.list.as_ref().expect("a list was prepared")
    }

    pub(super) fn commands(&self) -> &[Command] {
        if self.list().has_secondaries() { &self.flattened } else { &self.list().commands }
    }

    pub fn arena(&self) -> &Arena {
        self.arena.as_ref().expect("a plan with a batch has an arena")
    }

    /// The draw of one of the plan's pieces.
    pub(super) fn draw(&self, piece: usize) -> &MeshDraw {
        match self.commands()[self.survey.plan.pieces[piece].at] {
            // SAFETY: the draw is in a list that this holds.
            Command::Mesh(draw) => unsafe { &*draw },
            _ => unreachable!("a piece belongs to a mesh draw"),
        }
    }

    pub(super) unsafe fn prepare(
        &mut self,
        device: &Device,
        list: &Arc<List>,
        arenas: &QueueArena,
    ) -> VkResult<()> {
        self.list = Some(list.clone());
        if list.has_secondaries() {
            list.flatten(&mut self.flattened);
        }
        let commands = if list.has_secondaries() { &self.flattened } else { &list.commands };
        let least = least_arena(list.largest_group);
        let mut capacity = arenas.limit().max(least);
        loop {
            self.survey.read(list, commands, &device.objects.render_passes, capacity)?;
            let plan = &self.survey.plan;
            if plan.batches.is_empty() {
                break;
            }
            let wanted = if plan.has_readback() { arenas.wanted() } else { 0 };
            let arena =
                self.arena.insert(arenas.reserve(&device.gpu, plan.needs().max(wanted), least)?);
            if arena.size >= plan.needs() {
                break;
            }
            // Memory is short: more rounds in what there is.
            capacity = arena.size;
        }

        self.pieces.prepare(&device.gpu, &self.survey.queries)?;
        let bytes = self.table_bytes() + self.query_scratch_bytes();
        if bytes == 0 {
            return Ok(());
        }
        let (mut upload, mut tables) =
            (std::mem::take(&mut self.upload), std::mem::take(&mut self.tables));
        upload.restart(&device.gpu, bytes + Upload::ALIGN)?;
        self.pieces.scratch = upload.table::<u8>(self.query_scratch_bytes()).address;
        self.write_tables(device, &mut upload, &mut tables)?;
        (self.upload, self.tables) = (upload, tables);
        Ok(())
    }
}
