//! VK_KHR_fragment_shader_barycentric for a driver that has none.
//!
//! The weights become ordinary varyings, so the rasteriser clips them and interpolates them in
//! every form. In a classic pipeline the corners' values take a [`Route`]; in a mesh pipeline the
//! fragment shader reads them from the slot.

mod amd;
pub(crate) mod by_hand;
pub(crate) mod classic;
mod flat;
mod fragment;
pub(crate) mod mesh;
mod nvidia;
mod passthrough;
mod producer;
mod ring;
mod shares;
mod summary;
mod tags;

use std::fmt;

pub use ring::Ring;

use crate::ir::{Capability, Entry, Module};
use crate::stages::interface::empty_fragment;
use crate::{Error, Scan, Source, Stage};

const EXTENSIONS: [&str; 2] =
    ["SPV_KHR_fragment_shader_barycentric", "SPV_NV_fragment_shader_barycentric"];

/// What the primitives of a topology are to a geometry shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Primitive {
    Point,
    Line,
    LineWithAdjacency,
    #[default]
    Triangle,
    TriangleWithAdjacency,
}

/// How a classic pipeline's corners reach its fragment shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Route {
    /// An ordinary geometry shader. The others refuse many pipelines, which must then take this.
    #[default]
    General,
    /// NVIDIA's passthrough geometry shader. Its triangles must not be rotated.
    Passthrough,
    /// AMD's explicit vertex parameters. Triangles must be filled.
    Explicit,
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::General => "a geometry shader",
            Self::Passthrough => "VK_NV_geometry_shader_passthrough",
            Self::Explicit => "VK_AMD_shader_explicit_vertex_parameter",
        })
    }
}

/// How the device makes primitives of a draw's vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Assembly {
    /// Ignored with a tessellation or geometry stage, as is `rotation`.
    pub primitive: Primitive,
    /// Which of a geometry shader's three corners is the specification's vertex 0, in even and in
    /// odd triangles. Drivers may rotate them.
    pub rotation: [u8; 2],
    /// The provoking vertex is the last. It matters only with a geometry stage, or on
    /// [`Route::Explicit`].
    pub last_provokes: bool,
    pub route: Route,
}

/// Whether the driver must not see the module as it is.
pub fn is_declared(scan: &Scan) -> bool {
    scan.capabilities.contains(&(Capability::FragmentBarycentricKHR as u32))
}

/// Whether a fragment shader reads a weight or a per-vertex input.
pub fn is_used(fragment: Source) -> Result<bool, Error> {
    let reads = Module::load(fragment, Stage::Fragment).and_then(|mut m| fragment::take(&mut m));
    Ok(reads.map_err(|cause| cause.within(Stage::Fragment, fragment.entry))?.is_some())
}

/// The module with empty fragment shaders in place of those that use barycentrics. Entry points
/// keep their names and specialisation constants.
pub fn without_barycentrics(words: &[u32]) -> Result<Vec<u32>, Error> {
    let mut m = Module::parse(words)?;
    let variables = fragment::unlist(&mut m)?;
    let empty = empty_fragment(&mut m)?;
    for entry in &mut m.entries {
        if entry.interface.iter().any(|id| variables.contains(id)) {
            *entry = Entry { name: entry.name.clone(), ..empty.clone() };
        }
    }
    remove_declarations(&mut m);
    Ok(m.finish()?)
}

/// Returns whether there were any.
fn remove_declarations(m: &mut Module) -> bool {
    let before = m.capabilities.len() + m.extensions.len();
    m.remove_capability(Capability::FragmentBarycentricKHR);
    EXTENSIONS.into_iter().for_each(|name| m.remove_extension(name));
    m.capabilities.len() + m.extensions.len() < before
}
