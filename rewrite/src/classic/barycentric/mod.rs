//! Barycentrics in a classic pipeline.
//!
//! A fragment shader that uses the extension reads weights, and values at each corner of its
//! primitive. A driver without the extension gives it only interpolated and flat inputs. So the
//! earlier stages are rewritten to send the same information by one of several [`Route`]s.
//! [`demands`] measures the shaders, [`route::choose`] picks a route from those numbers, and [`run`]
//! rewrites the shaders once for it. On the general route:
//!
//! ```glsl
//! // The application's fragment shader
//! pervertexEXT in float v[];
//! color = v[1] * gl_BaryCoordEXT.y;
//!
//! // A new geometry shader, for each corner i     // The fragment shader
//! weights = vec2(i == 1, i == 2);                 in vec2 weights;
//! corners = bits(v[0], v[1], v[2]);               flat in uvec3 corners;
//! EmitVertex();                                   color = float(corners.y) * weights.x;
//! ```

mod amd;
mod demands;
mod flat;
mod geometry;
mod instancing;
mod markers;
mod memory;
mod nvidia;
mod points;
mod producer;
mod route;
mod strips;

pub use memory::MemoryUse;
pub use route::{Route, Routes};

use super::assembly::Assembly;
use crate::barycentric::fragment::{self, Reads};
use crate::barycentric::{by_hand, remove_declarations};
use crate::error::unsupported;
use crate::varyings::stages::{Limits, Shader};
use crate::{Error, Stage};

/// How a pipeline was given its barycentrics.
#[derive(Clone, Copy, Debug)]
pub struct Routed {
    pub route: Route,
    /// What each draw must provide, on the routes through memory.
    pub memory: Option<MemoryUse>,
}

/// Rewrites `shaders`, which are in pipeline order. Gives `None` if the fragment shader reads no
/// barycentrics.
pub fn run(
    shaders: &mut Vec<Shader>,
    routes: Routes,
    assembly: &Assembly,
    limits: &Limits,
) -> Result<Option<Routed>, Error> {
    for shader in shaders.iter_mut() {
        shader.changed |= remove_declarations(&mut shader.module);
    }
    let Some(mut consumer) = shaders.pop_if(|shader| shader.stage == Stage::Fragment) else {
        return Ok(None);
    };
    let reads = fragment::take(&mut consumer.module).map_err(|cause| consumer.blame(cause))?;
    let routed = reads.map(|reads| {
        let has_producers = shaders.first().is_some_and(|first| first.stage == Stage::Vertex)
            && shaders.last().is_some_and(|last| last.stage != Stage::TessellationControl);
        if !has_producers {
            return Err(unsupported!("barycentrics with no vertex or evaluation shader").into());
        }
        let demands = demands::measure(shaders, &mut consumer, &reads, assembly, limits)?;
        let route = route::choose(&demands, assembly, routes, limits)?;
        let memory = rewrite(shaders, &mut consumer, reads, route, assembly, limits)?;
        Ok::<_, Error>(Routed { route, memory })
    });
    shaders.push(consumer);
    routed.transpose()
}

/// `shaders` are the stages before the fragment shader `consumer`.
fn rewrite(
    shaders: &mut Vec<Shader>,
    consumer: &mut Shader,
    reads: Reads,
    route: Route,
    assembly: &Assembly,
    limits: &Limits,
) -> Result<Option<MemoryUse>, Error> {
    consumer.changed = true;
    let (fragment, last_provokes) = (&mut consumer.module, assembly.last_provokes);
    match route {
        Route::Points => consumer.edit(|m| points::connect(m, &reads))?,
        Route::Explicit => {
            shaders[0].edit(|m| amd::connect(m, fragment, &reads, last_provokes, limits))?;
        }
        Route::Passthrough => {
            let connect = |m: &mut _| nvidia::connect(m, fragment, &reads, last_provokes, limits);
            let geometry = shaders[0].edit(connect)?;
            shaders.push(Shader::generated(geometry));
        }
        Route::General => strips::connect(shaders, consumer, &reads, assembly, limits)?,
        Route::Memory | Route::MemoryForAll => {
            if route == Route::MemoryForAll {
                consumer.edit(by_hand::run)?;
            }
            // Afterwards the only per-vertex input is an address, which takes the general route.
            let records = memory::connect(shaders, consumer, limits)?;
            if let Some(reads) = consumer.edit(fragment::take)? {
                strips::connect(shaders, consumer, &reads, assembly, limits)?;
            }
            return records.map(|records| records.usage(shaders, assembly, limits)).transpose();
        }
    }
    Ok(None)
}
