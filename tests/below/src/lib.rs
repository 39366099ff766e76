//! A layer that tests put below meshemu. It fails the calls that they choose, counts what is alive,
//! notes names and labels, and shows the driver's first queue as two. It serves one instance and one device at a time.

mod additions;
mod budget;
mod disguise;
mod distances;
mod draws;
mod faults;
mod float16;
mod geometry;
mod handles;
mod labels;
mod loader;
mod memory;
mod multiview;
mod passes;
mod queues;
mod rotation;
mod submissions;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use ash::vk;

pub use disguise::{ADDED, Disguise};
pub use memory::Heaps;
pub use submissions::Submitted;

/// What a test and the layer tell each other.
#[derive(Clone, Debug)]
pub struct Control {
    /// The allocating calls to let through before one fails. It is `None` once one has.
    pub calls_before_failure: Option<u32>,
    /// The call that failed.
    pub failed: &'static str,
    /// Larger allocations of device memory fail.
    pub largest_allocation: u64,
    /// The bytes of device memory that a driver in disguise says the process may have.
    pub budget: Option<u64>,
    /// The driver seems to have system memory too, once a test has put this here.
    pub heaps: Option<Heaps>,
    /// The submissions and waits to let through before the device is lost.
    pub calls_before_loss: Option<u32>,
    pub lost: bool,
    /// The driver seems to have no clip or cull distances.
    pub hides_distances: bool,
    pub disguise: Option<Disguise>,
    /// The driver seems to have no `geometryShader`.
    pub hides_geometry: bool,
    /// The driver seems to have no `multiviewGeometryShader`.
    pub hides_multiview_geometry: bool,
    /// Every pipeline culls clockwise triangles.
    pub culls: bool,
    /// Geometry shaders get fans and odd triangles of strips rotated.
    pub rotates: bool,
    /// Equal pipeline layouts and equal shader modules get one handle, where Vulkan allows that.
    pub shares_handles: bool,
    /// The call that made each living object, its parent and its size, by its handle.
    pub alive: BTreeMap<u64, (&'static str, u64, u64)>,
    /// The most device memory that has been alive at once.
    pub peak_memory: u64,
    /// The debug name last given to each handle.
    pub names: BTreeMap<u64, String>,
    /// Each label that was begun, after those that enclose it.
    pub labels: Vec<Vec<String>>,
    pub open_labels: Vec<String>,
    /// How many indexed indirect draws have been recorded.
    pub indirect_draws: u32,
    /// The same for `vkCmdBindPipeline`.
    pub pipeline_binds: u32,
    /// The load and store operations of the first colour attachment in each dynamic pass recorded,
    /// once a test has put a list here.
    pub passes: Option<Vec<(vk::AttachmentLoadOp, vk::AttachmentStoreOp)>>,
    /// The same for the depth attachment, while `passes` is on.
    pub depths: Vec<(vk::AttachmentLoadOp, vk::AttachmentStoreOp)>,
    /// What has reached the queue through `vkQueueSubmit`, once a test has put a list here.
    pub submitted: Option<Vec<Submitted>>,
    /// The threads on which the driver has been asked to present.
    pub presenters: Vec<String>,
    /// How many of those there were when HDR metadata was last set.
    pub presents_before_metadata: usize,
}

impl Control {
    pub const NEW: Self = Self {
        calls_before_failure: None,
        failed: "",
        largest_allocation: u64::MAX,
        budget: None,
        heaps: None,
        calls_before_loss: None,
        lost: false,
        hides_distances: false,
        disguise: None,
        hides_geometry: false,
        hides_multiview_geometry: false,
        culls: false,
        rotates: false,
        shares_handles: false,
        alive: BTreeMap::new(),
        peak_memory: 0,
        names: BTreeMap::new(),
        labels: Vec::new(),
        indirect_draws: 0,
        pipeline_binds: 0,
        passes: None,
        depths: Vec::new(),
        submitted: None,
        presenters: Vec::new(),
        presents_before_metadata: 0,
        open_labels: Vec::new(),
    };

    /// The device memory that is alive.
    pub fn memory(&self) -> u64 {
        self.alive.values().map(|&(_, _, size)| size).sum()
    }
}

/// A test finds this by name in the loaded library, which the same compiler has built.
#[unsafe(no_mangle)]
static MESHEMU_TEST_CONTROL: Mutex<Control> = Mutex::new(Control::NEW);

fn control() -> MutexGuard<'static, Control> {
    MESHEMU_TEST_CONTROL.lock().unwrap()
}

/// The next layer's function of this name.
macro_rules! next {
    ($name:literal as $pointer:ty) => {
        std::mem::transmute::<ash::vk::PFN_vkVoidFunction, $pointer>($crate::loader::next($name))
    };
}
use next;
