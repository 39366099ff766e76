//! Keeps what unchanged secondary buffers record, so that a new primary need not plan them again.
//!
//! A secondary's mesh work runs ahead of its pass, so the driver cannot execute the secondary itself,
//! and each primary records all of its draws. Where a primary has a section that was seen before, it is
//! cut there, and that section is one recording for all primaries:
//!
//! ```text
//! frame 1    upload; begin pass; execute S; end pass; copy     planned whole; the section's key is kept
//! frame 2    [upload] [begin pass; S's draws; end pass] [copy]     the middle is recorded, and kept
//! frame 3    [upload] [the same recording]              [copy]
//! ```
//!
//! A secondary that is recorded anew each frame never gets past the first line.

mod key;

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use meshemu_api::Command;
use meshemu_manifest::Optimization;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use self::key::Key;
use super::capture::cacheable::CacheableSection;
use super::capture::context::Context;
use super::capture::list::{Captured, CommandList};
use super::capture::recorder::{Capture, Views};
use super::emit::recording::{Recording, Recordings, Stale};
use crate::objects::Serial;

/// The sections that a secondary keeps: enough for the images of a swapchain, or the faces of a cube.
const SECTIONS_A_SECONDARY: usize = 8;

/// A section as a list of its own, for simultaneous use.
pub struct CachedSection {
    pub list: Arc<CommandList>,
    recordings: Mutex<Recordings>,
}

impl CachedSection {
    unsafe fn new(context: &Context, section: &CacheableSection) -> VkResult<Self> {
        let mut capture = Capture::default();
        capture.begin(vk::CommandBufferUsageFlags::SIMULTANEOUS_USE, Views::OutsidePass);
        let ends = section.labels.iter().map(|_| Command::EndDebugUtilsLabelEXT {});
        let commands = section.labels.iter().chain(section.entries).filter_map(Captured::command);
        commands.chain(ends).try_for_each(|command| unsafe { capture.add(context, &command) })?;
        Ok(Self { list: Arc::new(capture.list), recordings: Mutex::new(Recordings::reused()) })
    }

    /// The caller must keep the recording for as long as the GPU may use it, since this lets go of it
    /// once it is stale.
    pub unsafe fn recording(&self, context: &Context, queue: usize) -> VkResult<Arc<Recording>> {
        unsafe { self.recordings.lock().for_queue(context, &self.list, queue, Stale::Drop) }
    }
}

struct SeenSection {
    key: Key,
    /// The shared section, which is made when the same commands are seen a second time.
    cached: Option<Arc<CachedSection>>,
}

#[derive(Default)]
struct Secondary {
    /// The sections in which no other secondary has more mesh draws. The most recent comes last.
    sections: Vec<SeenSection>,
    /// The other secondaries that may have a cached section which executes this one.
    owners: Vec<Serial>,
}

#[derive(Default)]
pub struct SectionCache(Mutex<FxHashMap<Serial, Secondary>>);

impl SectionCache {
    /// What can run in the place of a section, unless it is new.
    pub unsafe fn get(
        &self,
        context: &Context,
        section: &CacheableSection,
    ) -> Option<Arc<CachedSection>> {
        if !context.gpu.settings.optimize.selects(Optimization::CacheSecondaries, true) {
            return None;
        }
        let key = unsafe { Key::of(&context.objects, section) }?;
        let owner = section.secondaries.iter().max_by_key(|secondary| secondary.mesh_draws)?.serial;
        let secondaries = &mut *self.0.lock();
        let sections = &mut secondaries.entry(owner).or_default().sections;
        let Some(place) = sections.iter().position(|seen| seen.key == key) else {
            if sections.len() == SECTIONS_A_SECONDARY {
                sections.remove(0);
            }
            sections.push(SeenSection { key, cached: None });
            return None;
        };
        sections[place..].rotate_left(1);
        let cached = match &mut sections.last_mut()?.cached {
            Some(cached) => return Some(cached.clone()),
            none => none.insert(Arc::new(unsafe { CachedSection::new(context, section) }.ok()?)),
        }
        .clone();
        tracing::debug!("caching a repeated section of {} mesh draws", cached.list.mesh_draws);
        for other in section.secondaries.iter().filter(|secondary| secondary.serial != owner) {
            let mut own = secondaries.remove(&other.serial).unwrap_or_default();
            own.owners.retain(|known| *known != owner && secondaries.contains_key(known));
            own.owners.push(owner);
            secondaries.insert(other.serial, own);
        }
        Some(cached)
    }

    /// Drops the sections that execute a secondary, which is being reset or freed.
    pub fn forget(&self, secondary: &CommandList) {
        let secondaries = &mut *self.0.lock();
        for owner in secondaries.remove(&secondary.serial).into_iter().flat_map(|own| own.owners) {
            if let Some(owner) = secondaries.get_mut(&owner) {
                owner.sections.retain(|seen| !seen.key.executes(secondary.serial));
            }
        }
    }
}
