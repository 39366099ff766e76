//! Chooses how a classic pipeline's per-vertex values reach its fragment shader. A mesh pipeline needs no
//! route, since its fragment shader reads them from the slot.
//!
//! The choice is one pure function of the [`Demands`] that were counted in the shaders beforehand, so each
//! pipeline is rewritten once. It takes the cheapest route that is right for the pipeline and fits the
//! device's limits. With 31 free locations on a device that has no vendor's route:
//!
//! | The fragment shader reads                | Route          | Because                        |
//! |------------------------------------------|----------------|--------------------------------|
//! | Weights and 10 per-vertex `vec4`s        | `General`      | 1 + 3 × 10 locations fit       |
//! | Weights and 11 per-vertex `vec4`s        | `Memory`       | 1 + 33 do not, but 1 + 2 do    |
//! | Weights and ordinary inputs everywhere   | `MemoryForAll` | Not even the weights would fit |

use std::fmt;

use super::geometry::check_inputs;
use super::instancing::Strips;
use super::memory::ADDRESS_WORDS;
use super::producer::too_few_locations;
use crate::classic::assembly::Assembly;
use crate::error::Result;
use crate::varyings::stages::Limits;

/// The ways in which the corners' values can reach a fragment shader, cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    /// A point has one vertex, whose values are flat varyings as they are.
    Points,
    /// AMD's explicit vertex parameters, with no geometry shader.
    Explicit,
    /// NVIDIA's passthrough geometry shader, which adds flat varyings to shared vertices.
    Passthrough,
    /// An ordinary geometry shader sends every corner's values as flat varyings.
    General,
    /// The values go through memory, and the general route carries their addresses.
    Memory,
    /// Ordinary inputs go through memory too, and the fragment shader interpolates them itself.
    MemoryForAll,
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Points => "flat varyings",
            Self::Explicit => "VK_AMD_shader_explicit_vertex_parameter",
            Self::Passthrough => "VK_NV_geometry_shader_passthrough",
            Self::General => "a geometry shader",
            Self::Memory => "a geometry shader, with per-vertex inputs in memory",
            Self::MemoryForAll => "a geometry shader, with all inputs in memory",
        })
    }
}

/// The routes that a device has besides the general one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Routes {
    /// [`Route::Explicit`] or [`Route::Passthrough`], if it drew a test picture rightly when the device was
    /// created.
    pub vendor: Option<Route>,
    /// A fragment shader sees what an earlier stage of its own draw stored.
    pub memory: bool,
}

/// What the choice must know of a pipeline's shaders. The *producer* is the last stage before the
/// fragment shader. Room is counted as if the producer had lost the outputs that are only read per
/// vertex, since every route sends those in varyings of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demands {
    /// The producer is no geometry shader, and the primitives are points.
    pub plain_points: bool,
    /// The producer is a vertex shader, and the primitives are triangles without adjacency.
    pub plain_triangles: bool,
    /// The producer writes a layer, a viewport, a shading rate or transform feedback.
    pub last_stage_outputs: bool,
    /// How many kinds of weights the fragment shader reads. Each takes a location.
    pub weights: u32,
    /// How many components a geometry shader sends for each kind.
    pub weight_components: u32,
    /// The fragment shader calls `interpolateAt` on weights.
    pub interpolates_weights: bool,
    /// The fragment shader has weights that are qualified `sample`.
    pub sample_weights: bool,
    /// How many 32-bit words the fragment shader reads of each corner.
    pub words: u32,
    /// The locations that are free both in the producer's outputs and in the fragment shader's inputs.
    pub free_after_producer: u32,
    /// The same for a geometry shader's outputs, if it passes on what the producer writes.
    pub free_after_geometry: u32,
    /// The input components of a generated geometry shader, gaps included. Zero if there is none.
    pub geometry_inputs: u32,
    /// The same when an address takes the place of the per-vertex values.
    pub geometry_inputs_with_address: u32,
    /// The components that each vertex of the geometry shader keeps, before the route adds any.
    pub kept_components: u32,
    pub strips: Strips,
}

pub fn choose(
    demands: &Demands,
    assembly: &Assembly,
    routes: Routes,
    limits: &Limits,
) -> Result<Route> {
    if demands.plain_points {
        return Ok(Route::Points);
    }
    if let Some(vendor) = routes.vendor.filter(|&vendor| demands.allow(vendor, assembly, limits)) {
        return Ok(vendor);
    }
    let Err(excess) = demands.fit_general(demands.words, demands.geometry_inputs, limits) else {
        return Ok(Route::General);
    };
    if !routes.memory {
        return Err(excess);
    }
    let addresses_fit = demands.words > 0
        && demands.free_after_producer > 0
        && demands.fit_general(ADDRESS_WORDS, demands.geometry_inputs_with_address, limits).is_ok();
    Ok(if addresses_fit { Route::Memory } else { Route::MemoryForAll })
}

impl Demands {
    /// Whether a vendor's route is right for the pipeline, and has room.
    fn allow(&self, vendor: Route, assembly: &Assembly, limits: &Limits) -> bool {
        // Both find the corners' order from a flat varying. In a triangle that is drawn as lines or
        // points, that need not come from the provoking vertex.
        if !self.plain_triangles || assembly.outlines || self.interpolates_weights {
            return false;
        }
        match vendor {
            // AMD's built-ins for a sample's weights are not said to turn sample shading on.
            Route::Explicit => {
                let needed = 1 + (1 + self.words).div_ceil(4);
                !self.sample_weights && needed <= self.free_after_producer
            }
            Route::Passthrough => {
                let flat = 2 * self.words + u32::from(self.weights > 0);
                let passed = self.weights + self.words.div_ceil(4);
                let needed = passed + flat.div_ceil(4);
                !self.last_stage_outputs
                    && assembly.rotation == [0, 0]
                    && needed <= self.free_after_producer.min(self.free_after_geometry)
                    && self.geometry_inputs + 4 * passed <= limits.geometry_inputs()
            }
            Route::Points | Route::General | Route::Memory | Route::MemoryForAll => false,
        }
    }

    /// Names the limit that a geometry shader exceeds if it takes in so many components, and sends
    /// so many `words` for each corner.
    fn fit_general(&self, words: u32, geometry_inputs: u32, limits: &Limits) -> Result<()> {
        let flat = self.strips.corners * words;
        let (needed, free) = (self.weights + flat.div_ceil(4), self.free_after_geometry);
        if needed > free {
            return Err(too_few_locations(needed as usize, free as usize));
        }
        check_inputs(geometry_inputs, limits)?;
        let weights = self.weights * self.weight_components;
        self.strips.divide(self.kept_components + weights + flat, limits).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn triangles(words: u32, free: u32) -> Demands {
        Demands {
            plain_triangles: true,
            weights: 1,
            weight_components: 2,
            words,
            free_after_producer: free,
            free_after_geometry: free,
            kept_components: 4,
            strips: Strips { corners: 3, max_vertices: 3, invocations: 1 },
            ..Demands::default()
        }
    }

    fn route(demands: Demands, vendor: Option<Route>, assembly: Assembly) -> Route {
        choose(&demands, &assembly, Routes { vendor, memory: true }, &Limits::default()).unwrap()
    }

    #[test]
    fn memory_serves_only_what_varyings_cannot_hold() {
        let general = |demands| route(demands, None, Assembly::default());
        assert_eq!(general(triangles(40, 31)), Route::General);
        assert_eq!(general(triangles(41, 31)), Route::Memory);
        assert_eq!(general(triangles(41, 2)), Route::MemoryForAll);
        assert_eq!(general(triangles(0, 0)), Route::MemoryForAll);
        assert_eq!(general(Demands { geometry_inputs: 129, ..triangles(4, 31) }), Route::Memory);
    }

    #[test]
    fn without_memory_the_refusal_names_the_limit() {
        let (assembly, routes, limits) = Default::default();
        let refusal = choose(&triangles(44, 31), &assembly, routes, &limits).unwrap_err();
        assert_eq!(refusal, too_few_locations(34, 31));
    }

    #[test]
    fn a_vendors_route_is_taken_only_where_it_is_right() {
        use Route::*;
        let (plain, filled) = (triangles(8, 31), Assembly::default());
        for (demands, assembly, expected) in [
            (plain, filled, [Explicit, Passthrough]),
            (triangles(100, 31), filled, [Explicit, Memory]),
            (Demands { geometry_inputs: 120, ..plain }, filled, [Explicit, General]),
            (Demands { sample_weights: true, ..plain }, filled, [General, Passthrough]),
            (Demands { last_stage_outputs: true, ..plain }, filled, [Explicit, General]),
            (plain, Assembly { rotation: [0, 1], ..filled }, [Explicit, General]),
            (plain, Assembly { outlines: true, ..filled }, [General; 2]),
            (Demands { interpolates_weights: true, ..plain }, filled, [General; 2]),
            (Demands { plain_triangles: false, ..plain }, filled, [General; 2]),
            (Demands { plain_points: true, ..triangles(100, 0) }, filled, [Points; 2]),
        ] {
            let found = [Explicit, Passthrough].map(|own| route(demands, Some(own), assembly));
            assert_eq!(found, expected, "{demands:?} {assembly:?}");
        }
    }
}
