//! How a GFX8 shader reaches memory, from its disassembly.

#[derive(Default)]
pub struct Loads {
    pub scalar: u32,
    pub vector: u32,
    /// How often a wave waits for a vector load that it issued after its last such wait, if it runs
    /// each instruction once.
    pub trips: u32,
}

impl Loads {
    pub fn of(assembly: &str) -> Self {
        let mut loads = Self::default();
        // For each vector access in flight, oldest first: the trip that it is, if it is a load.
        let mut flying: Vec<u32> = Vec::new();
        for line in assembly.lines() {
            let name = line.split_whitespace().next().unwrap_or("");
            if name.starts_with("s_load") || name.starts_with("s_buffer_load") {
                loads.scalar += 1;
            } else if ["buffer_", "tbuffer_", "flat_", "image_"].iter().any(|p| name.starts_with(p))
            {
                let is_load =
                    ["_load", "_sample", "_gather"].iter().any(|part| name.contains(part));
                loads.vector += u32::from(is_load);
                flying.push(if is_load { loads.trips + 1 } else { 0 });
            } else if let Some((_, rest)) = line.split_once("vmcnt(") {
                let left: usize = rest.split(')').next().unwrap().parse().unwrap();
                let landed = flying.drain(..flying.len().saturating_sub(left));
                loads.trips = landed.fold(loads.trips, u32::max);
            }
        }
        loads
    }
}
