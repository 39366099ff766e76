//! Each queue's arenas: the current one, and those that recordings still hold.
//!
//! A queue that has less than it wants asks the driver again twice a second. Freeing the old arenas first
//! would drain the queue and have every buffer recorded again, so during a shortage that waits for a sign
//! that memory is back. With a cap of 256 MiB, of which the queue wants all and has 64:
//!
//! | The driver grants, beside the 64 | The queue |
//! |---|---|
//! | Neither 192 nor 96 | Keeps the 64 |
//! | 96 | Takes that |
//! | 192 | Gives that back, frees the 64 when the GPU is done with them, and asks for 256 |

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use ash::prelude::VkResult;
use ash::vk;
use parking_lot::{Mutex, RwLock, RwLockReadGuard};

use super::arena::Arena;
use super::buffer::Heap;
use super::sizing::{Choice, Demand, Placement, SMALLEST};
use crate::gpu::driver::Gpu;
use crate::gpu::physical::local_heap;

/// How long a queue makes do with less than it wants before it asks the driver again.
const RETRY_AFTER: Duration = Duration::from_millis(500);
/// The time between drains starts as that, and doubles with each one that gains nothing, up to this often.
const MOST_DOUBLINGS: u32 = 7;

pub struct QueueArena {
    gpu: Arc<Gpu>,
    pub family: u32,
    /// The most bytes that all of the queue's arenas may take together.
    cap: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    current: Option<Arc<Arena>>,
    outgrown: Vec<Weak<Arena>>,
    /// The most that a recording or a readback has asked for.
    wanted: u64,
    /// When memory was last found short, unless an arena has had all that was wanted since.
    short_at: Option<Instant>,
    /// A better arena waits for the old ones to be freed.
    is_crowded: bool,
    /// The arena that was given up for a better one during a shortage, until the next is allocated.
    given_up: Option<Placement>,
    vain_drains: Option<VainDrains>,
}

/// Drains in a row after which the arena was no better. A driver may grant two small arenas, and refuse
/// a large one.
#[derive(Clone, Copy)]
struct VainDrains {
    count: u32,
    last: Instant,
    /// The most that the driver's budget had to spare after any of them.
    spare: Option<u64>,
}

impl VainDrains {
    fn one_more(earlier: Option<Self>, spare: Option<u64>) -> Self {
        let (count, before) = earlier.map_or((0, None), |earlier| (earlier.count, earlier.spare));
        Self { count: count + 1, last: Instant::now(), spare: spare.max(before) }
    }

    /// Another would come too soon, and the budget shows no sign that memory has returned. A budget moves
    /// all the time, so the sign is a rise by a quarter of the arenas in use.
    fn deter(self, demand: &Demand) -> bool {
        let has_returned = demand.spare > self.spare.map(|spare| spare + demand.in_use / 4);
        let wait = RETRY_AFTER * (1 << self.count.min(MOST_DOUBLINGS));
        !has_returned && self.last.elapsed() < wait
    }
}

impl State {
    fn all(&self) -> impl Iterator<Item = Arc<Arena>> {
        self.outgrown.iter().filter_map(Weak::upgrade).chain(self.current.clone())
    }

    /// Some recording holds one of the arenas. If none does, the GPU is done with them.
    fn is_held(&self) -> bool {
        self.current.as_ref().is_some_and(|arena| Arc::strong_count(arena) > 1)
            || self.outgrown.iter().any(|arena| arena.strong_count() > 0)
    }

    fn is_satisfied_by(&self, arena: &Arena, cap: u64) -> bool {
        arena.heap == Heap::Best && arena.size >= self.wanted.min(cap)
    }

    /// It is worth looking for a better arena than this one, which is the current one.
    fn may_improve(&self, arena: &Arena, cap: u64) -> bool {
        !self.is_satisfied_by(arena, cap)
            && !self.is_crowded
            && self.short_at.is_none_or(|then| then.elapsed() >= RETRY_AFTER)
    }

    fn replace(&mut self, arena: Option<Arc<Arena>>) {
        let old = std::mem::replace(&mut self.current, arena);
        self.outgrown.retain(|arena| arena.strong_count() > 0);
        self.outgrown.extend(old.as_ref().map(Arc::downgrade));
    }
}

impl QueueArena {
    /// What to plan for. [`Self::reserve`] may give less.
    pub fn limit(&self) -> u64 {
        self.cap
    }

    pub fn want(&self, bytes: u64) {
        let state = &mut *self.state.lock();
        state.wanted = state.wanted.max(bytes);
    }

    /// The arena has been replaced or freed. A recording that was made for it must be made again
    /// before it is submitted, whether or not it has a readback.
    ///
    /// This replaces it if it can, so that buffers which are never recorded again get more memory too.
    pub fn is_stale(&self, arena: &Arc<Arena>) -> bool {
        let state = &mut *self.state.lock();
        let is_current = |state: &State| state.current.iter().any(|own| Arc::ptr_eq(own, arena));
        if is_current(state) && state.may_improve(arena, self.cap) {
            self.improve(state, SMALLEST);
        }
        !is_current(state)
    }

    /// [`Arenas::free`] would let a better arena be allocated.
    pub fn is_crowded(&self) -> bool {
        self.state.lock().is_crowded
    }

    /// An arena of `bytes`, or if that cannot be had now, the best of at least `least`. The caller
    /// holds [`Arenas::pin`] for as long as it records with it.
    pub fn reserve(&self, bytes: u64, least: u64) -> VkResult<Arc<Arena>> {
        let (state, least) = (&mut *self.state.lock(), least.max(SMALLEST));
        state.wanted = state.wanted.max(bytes);
        let usable = |state: &State| state.current.clone().filter(|arena| arena.size >= least);
        if usable(state).is_none_or(|arena| state.may_improve(&arena, self.cap)) {
            self.improve(state, least);
        }
        usable(state).ok_or_else(|| {
            tracing::warn!("cannot allocate an arena of {} KiB in any memory", least >> 10);
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY
        })
    }

    fn improve(&self, state: &mut State, least: u64) {
        let demand = self.demand(state, least);
        if let Choice::Allocate(placements) = demand.choose() {
            return self.allocate(state, placements);
        }
        if state.vain_drains.is_some_and(|drains| drains.deter(&demand)) {
            state.short_at = Some(Instant::now());
            return;
        }
        if state.short_at.is_some() {
            let trial = demand.beside();
            if trial != 0 && Arena::new(&self.gpu, trial, Heap::Best).is_err() {
                return self.allocate(state, demand.placements(trial / 2));
            }
            state.given_up = demand.current;
        }
        // Freeing may take a wait for the GPU, so a demand that creeps up should not need it again soon.
        let held = state.current.as_ref().filter(|arena| arena.heap == Heap::Best);
        state.wanted = state.wanted.max(held.map_or(0, |arena| arena.size + arena.size / 2));
        if state.is_held() {
            state.is_crowded = true;
        } else {
            state.replace(None);
            self.improve(state, least);
        }
    }

    fn demand(&self, state: &State, least: u64) -> Demand {
        let current = state.current.as_ref().filter(|arena| arena.size >= least);
        Demand {
            wanted: state.wanted,
            least,
            cap: self.cap,
            current: current.map(|arena| placement(arena)),
            in_use: state.all().map(|arena| arena.bytes()).sum(),
            spare: spare_memory(&self.gpu),
        }
    }

    fn allocate(&self, state: &mut State, placements: Vec<Placement>) {
        let new = |Placement { heap, size }| Arena::new(&self.gpu, size, heap).ok();
        if let Some(arena) = placements.into_iter().find_map(new) {
            tracing::debug!(heap = ?arena.heap, "the arena grew to {} KiB", arena.size >> 10);
            state.replace(Some(Arc::new(arena)));
        }
        let Some(arena) = state.current.clone() else { return };
        let is_short = !state.is_satisfied_by(&arena, self.cap);
        if is_short && state.short_at.is_none() {
            tracing::warn!(
                "device memory is short: large passes are slower while the arena has {} KiB{}",
                arena.size >> 10,
                if arena.heap == Heap::System { " of system memory" } else { "" }
            );
        }
        state.short_at = is_short.then(Instant::now);
        let is_vain = |old| is_short && !placement(&arena).is_better_than(old);
        let one_more = || VainDrains::one_more(state.vain_drains, spare_memory(&self.gpu));
        state.vain_drains = state.given_up.take().is_some_and(is_vain).then(one_more);
    }
}

fn placement(arena: &Arena) -> Placement {
    Placement { heap: arena.heap, size: arena.size }
}

/// What the process may still take of the GPU's own memory, if the driver says.
fn spare_memory(gpu: &Gpu) -> Option<u64> {
    if !gpu.physical.has(ash::ext::memory_budget::NAME) {
        return None;
    }
    let mut budget = vk::PhysicalDeviceMemoryBudgetPropertiesEXT::default();
    let mut properties = vk::PhysicalDeviceMemoryProperties2::default().push_next(&mut budget);
    // SAFETY: the device has the extension, and Vulkan 1.1.
    unsafe {
        gpu.instance.get_physical_device_memory_properties2(gpu.physical.handle, &mut properties)
    };
    let heap = local_heap(&properties.memory_properties)?;
    Some(budget.heap_budget[heap].saturating_sub(budget.heap_usage[heap]))
}

/// One for each of the device's queues, in the order in which they were asked for.
pub struct Arenas {
    queues: Vec<Arc<QueueArena>>,
    /// For each family, the queue that last took mesh work.
    recent: Vec<AtomicUsize>,
    /// Shared by the threads that are recording with an arena.
    recording: RwLock<()>,
}

impl Arenas {
    pub fn new(gpu: &Arc<Gpu>) -> Self {
        let cap = u64::from(gpu.physical.arena_mib(&gpu.settings)) << 20;
        let families = || gpu.enabled.queues.iter().map(|queue| queue.family);
        let queues = families().map(|family| {
            Arc::new(QueueArena { gpu: gpu.clone(), family, cap, state: Mutex::default() })
        });
        let first_of =
            |family| families().position(|own| own as usize == family).unwrap_or(usize::MAX).into();
        Self {
            queues: queues.collect(),
            recent: (0..gpu.physical.families.len()).map(first_of).collect(),
            recording: RwLock::default(),
        }
    }

    pub fn get(&self, queue: usize) -> &Arc<QueueArena> {
        &self.queues[queue]
    }

    /// No arena is freed while this is held.
    pub fn pin(&self) -> RwLockReadGuard<'_, ()> {
        self.recording.read()
    }

    /// Frees all of a queue's arenas, which makes every recording for it stale. The GPU must have
    /// finished the queue's work, and nothing may be submitted to it without a look at
    /// [`QueueArena::is_stale`].
    pub unsafe fn free(&self, queue: usize) {
        let _alone = self.recording.write();
        let state = &mut *self.queues[queue].state.lock();
        state.all().for_each(|arena| unsafe { arena.free() });
        (state.current, state.outgrown, state.is_crowded) = Default::default();
    }

    pub fn note_use(&self, queue: usize) {
        self.recent[self.queues[queue].family as usize].store(queue, Relaxed);
    }

    /// The queue that a new command buffer will probably go to; `None` if the family has none.
    pub fn likely(&self, family: u32) -> Option<usize> {
        Some(self.recent.get(family as usize)?.load(Relaxed))
            .filter(|&queue| queue < self.queues.len())
    }
}
