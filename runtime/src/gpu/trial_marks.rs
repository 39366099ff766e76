//! Remembers, in the cache folder, how a driver has done in the trial of barycentrics.
//!
//! An application asks what is offered before it creates a device, and a trial needs one. So the first
//! launch with a driver runs the trial on a device of the layer's own, and later launches read its marks.
//! They last until the driver or the layer changes. Where the folder cannot be written, they last until the
//! process ends, so each launch has its own trial.
//!
//! | Marks                | The trial                                 | The extension |
//! |----------------------|-------------------------------------------|---------------|
//! | None                 | Is due                                    |               |
//! | `tried`              | Has passed, or has come to no result      | Is offered    |
//! | `failed`             | Has failed, on that device or another one | Is withheld   |

use std::collections::BTreeSet;
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use ash::vk;
use meshemu_manifest::Storage;
use meshemu_manifest::cache::{FAILED_TRIAL, TRIED};
use parking_lot::Mutex;
use xxhash_rust::xxh3::Xxh3Default;

/// The marks that could not be written, each with its key.
static UNWRITTEN: Mutex<BTreeSet<(&str, u64)>> = Mutex::new(BTreeSet::new());

#[derive(Clone, Debug, Default)]
pub struct TrialMarks {
    /// `None` if the cache is off, or the user has no home.
    folder: Option<PathBuf>,
    /// A hash of the GPU, its driver and the layer's version.
    key: u64,
}

impl TrialMarks {
    pub fn new(cache: &Storage, gpu: &vk::PhysicalDeviceProperties) -> Self {
        let mut hasher = Xxh3Default::new();
        let driver = (gpu.vendor_id, gpu.device_id, gpu.driver_version, gpu.pipeline_cache_uuid);
        (driver, env!("CARGO_PKG_VERSION")).hash(&mut hasher);
        Self { folder: cache.folder(), key: hasher.finish() }
    }

    fn file(&self, mark: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(format!("{mark}{:016x}", self.key)))
    }

    fn has(&self, mark: &'static str) -> bool {
        self.file(mark).is_some_and(|file| file.exists())
            || UNWRITTEN.lock().contains(&(mark, self.key))
    }

    /// Says whether later launches will see it.
    fn leave(&self, mark: &'static str) -> bool {
        let is_written =
            self.folder.as_ref().is_some_and(|folder| fs::create_dir_all(folder).is_ok())
                && self
                    .file(mark)
                    .is_some_and(|file| fs::File::create_new(&file).is_ok() || file.exists());
        if !is_written {
            UNWRITTEN.lock().insert((mark, self.key));
        }
        is_written
    }

    pub fn is_tried(&self) -> bool {
        self.has(TRIED)
    }

    /// Call before a trial on the layer's own device, so that a driver which crashes in it does so only
    /// once, if the mark can be written.
    pub fn begin(&self) {
        self.leave(TRIED);
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.has(FAILED_TRIAL)
    }

    /// Says whether later launches will know.
    pub(crate) fn fail(&self) -> bool {
        self.leave(FAILED_TRIAL)
    }

    pub(crate) fn pass(&self) {
        // There is usually no such file.
        _ = self.file(FAILED_TRIAL).map(fs::remove_file);
        UNWRITTEN.lock().remove(&(FAILED_TRIAL, self.key));
    }
}
