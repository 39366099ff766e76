//! Decides how large a queue's next arena is, and in which memory.
//!
//! Recordings keep the arena that they were made for, and all of a queue's arenas together stay within
//! the cap. With frames in flight, a new arena must therefore fit beside the old ones, or wait until
//! those can be freed. With a cap of 256 MiB:
//!
//! | In use | Wanted | The driver's budget has | Choice |
//! |---|---|---|---|
//! | 16 | 100 | plenty | 100, beside the old one |
//! | 100 | 200 | plenty | Crowded: free the 100 when the GPU is done with them, and then take 200 |
//! | 16 | 200 | 60 more | Crowded, and then 76 |
//! | 76 | 200 | 10 more | Keep it: 86 would not be worth a new recording of every buffer |

use super::buffer::Heap;

const MIB: u64 = 1 << 20;
pub const SMALLEST: u64 = MIB;

/// The driver's budget is only an estimate, and an application may stay above it for good. An arena of this
/// size is taken all the same, since a smaller one costs a large pass hundreds of rounds.
const BEYOND_BUDGET: u64 = 16 * MIB;

/// An estimate: below this size, the rounds in device memory cost more than the bus to system memory.
const WORSE_THAN_SYSTEM: u64 = 4 * MIB;

fn whole(bytes: u64) -> u64 {
    bytes / SMALLEST * SMALLEST
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub heap: Heap,
    pub size: u64,
}

impl Placement {
    pub fn is_better_than(self, other: Self) -> bool {
        let rank = |Self { heap, size }| match heap {
            Heap::Best if size >= WORSE_THAN_SYSTEM => (2, size),
            Heap::System => (1, size),
            Heap::Best => (0, size),
        };
        rank(self) > rank(other)
    }
}

/// All that the choice depends on, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub wanted: u64,
    /// No smaller arena can run the recording that asks.
    pub least: u64,
    pub cap: u64,
    /// The queue's current arena, if it has at least `least`.
    pub current: Option<Placement>,
    /// What all of the queue's arenas take.
    pub in_use: u64,
    /// What the process may still take of the GPU's own memory, if the driver says.
    pub spare: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Try these in turn. If there is none, or the driver refuses them all, keep the current arena.
    Allocate(Vec<Placement>),
    /// A better arena can be had only once the old ones are freed.
    Crowded,
}

impl Demand {
    /// The size that would satisfy it.
    pub fn target(&self) -> u64 {
        self.wanted.next_multiple_of(SMALLEST).min(self.cap).max(self.least)
    }

    /// The most that the driver's budget allows, once `freed` bytes have been given back.
    fn budget(&self, freed: u64) -> u64 {
        whole(self.spare.map_or(u64::MAX, |spare| BEYOND_BUDGET.max(spare + freed)))
    }

    fn under_cap(&self) -> u64 {
        whole(self.cap.saturating_sub(self.in_use))
    }

    /// The largest arena that may be allocated in device memory while the old ones are alive.
    pub fn beside(&self) -> u64 {
        self.under_cap().min(self.budget(0))
    }

    pub fn choose(&self) -> Choice {
        let (beside, alone) = (self.beside(), self.target().min(self.budget(self.in_use)));
        let held = self.current.filter(|own| own.heap == Heap::Best).map(|own| own.size);
        let size = match held {
            // A budget moves all the time, and each new arena has every buffer recorded again.
            Some(held) if alone < self.target() && alone < held + held / 4 => 0,
            Some(_) if beside < alone => return Choice::Crowded,
            // Growth by a half at least keeps the outgrown arenas few.
            Some(held) => alone.max(whole(held + held / 2)).min(beside),
            None if self.current.is_some() && beside < self.least => return Choice::Crowded,
            None => alone.min(beside).max(self.least),
        };
        Choice::Allocate(self.placements(size))
    }

    /// What is worth trying, in order, with at most `size` of device memory.
    pub fn placements(&self, size: u64) -> Vec<Placement> {
        // Half of the cap is left for the arena in device memory that is to take its place.
        let in_system = self.target().min(whole(self.cap / 2).max(self.least));
        let room = self.under_cap().max(if self.current.is_some() { 0 } else { self.least });
        let mut all: Vec<_> = self.halves(Heap::Best, size).collect();
        let is_enough = |one: &Placement| one.heap == Heap::Best && one.size >= self.target();
        let large = all.partition_point(|one| one.size >= WORSE_THAN_SYSTEM || is_enough(one));
        all.splice(large..large, self.halves(Heap::System, in_system.min(room)));
        all.retain(|one| is_enough(one) || self.current.is_none_or(|own| one.is_better_than(own)));
        all
    }

    /// From `size` down to the least.
    fn halves(&self, heap: Heap, size: u64) -> impl Iterator<Item = Placement> {
        let half = |&size: &u64| {
            (size > self.least).then(|| (size / 2).next_multiple_of(SMALLEST / 8).max(self.least))
        };
        std::iter::successors(Some(size).filter(|&size| size >= self.least), half)
            .map(move |size| Placement { heap, size })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All in MiB, with a cap of 256 and one arena.
    fn demand(current: Option<(Heap, u64)>, wanted: u64, spare: Option<u64>) -> Demand {
        Demand {
            wanted: wanted * MIB,
            least: MIB,
            cap: 256 * MIB,
            current: current.map(|(heap, size)| Placement { heap, size: size * MIB }),
            in_use: current.map_or(0, |(_, size)| size * MIB),
            spare: spare.map(|spare| spare * MIB),
        }
    }

    fn first(demand: Demand) -> Result<Option<u64>, Choice> {
        match demand.choose() {
            Choice::Allocate(all) => Ok(all.first().map(|first| first.size / MIB)),
            crowded => Err(crowded),
        }
    }

    #[test]
    fn the_cap_and_the_budget_decide() {
        let holding = |size, wanted, spare| first(demand(Some((Heap::Best, size)), wanted, spare));
        assert_eq!(holding(16, 100, None), Ok(Some(100)));
        assert_eq!(holding(16, 17, None), Ok(Some(24)));
        assert_eq!(holding(100, 200, None), Err(Choice::Crowded));
        assert_eq!(holding(16, 200, Some(60)), Err(Choice::Crowded));
        assert_eq!(holding(76, 200, Some(10)), Ok(None));
        assert_eq!(first(demand(None, 200, Some(76))), Ok(Some(76)));
        assert_eq!(first(demand(None, 999, None)), Ok(Some(256)));
        assert_eq!(first(demand(None, 200, Some(0))), Ok(Some(16)));
    }

    #[test]
    fn system_memory_comes_before_a_tiny_arena() {
        let Choice::Allocate(all) = demand(None, 8, None).choose() else { panic!() };
        let all: Vec<_> = all.iter().map(|one| (one.heap, one.size / MIB)).collect();
        let of = |heap, sizes: &[u64]| sizes.iter().map(|&size| (heap, size)).collect::<Vec<_>>();
        let expected =
            [of(Heap::Best, &[8, 4]), of(Heap::System, &[8, 4, 2, 1]), of(Heap::Best, &[2, 1])];
        assert_eq!(all, expected.concat());

        let tries_system = |size| match demand(Some((Heap::Best, size)), 100, None).choose() {
            Choice::Allocate(all) => all.iter().any(|one| one.heap == Heap::System),
            Choice::Crowded => false,
        };
        assert_eq!([1, 16].map(tries_system), [true, false]);
    }

    #[test]
    fn system_memory_is_left_without_a_wait() {
        assert_eq!(first(demand(Some((Heap::System, 128)), 256, None)), Ok(Some(128)));
        assert_eq!(first(demand(Some((Heap::System, 2)), 2, None)), Ok(Some(2)));
    }

    #[test]
    fn arenas_stay_within_the_cap_and_reach_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let (size, heap) = (random.u64(1..=256), [Heap::Best, Heap::System][random.usize(..2)]);
            let spare = random.bool().then(|| random.u64(..400));
            let mut asked = demand(Some((heap, size)), random.u64(size + 1..400), spare);
            asked.in_use += random.u64(..=256 - size) * MIB;
            if asked.choose() == Choice::Crowded {
                let spare = asked.spare.map(|spare| spare + asked.in_use);
                asked = Demand { current: None, in_use: 0, spare, ..asked };
            }
            let Choice::Allocate(all) = asked.choose() else { panic!("{asked:?} stays crowded") };
            assert!(all.iter().all(|one| one.size + asked.in_use <= asked.cap), "{asked:?}");
            if spare.is_none() && heap == Heap::Best {
                assert!(all[0].size >= asked.target(), "{asked:?}");
            }
        }
    }
}
