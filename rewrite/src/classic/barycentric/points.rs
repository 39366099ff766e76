//! The route for points, which changes only the fragment shader. A point's three corners are all its
//! one vertex, so its values are flat inputs and its weights are constant:
//!
//! ```glsl
//! pervertexEXT in vec2 v[];           // Becomes: flat in vec2 v;
//! v[i].y * gl_BaryCoordEXT.x          // Becomes: v.y * vec3(1, 0, 0).x
//! ```
//!
//! A geometry shader would not do. It could keep the points' sizes only with
//! `shaderTessellationAndGeometryPointSize`, which the layer cannot always enable.

use crate::barycentric::fragment::{Reads, only_loads, unit_weights};
use crate::error::{Result, malformed};
use crate::ir::*;
use crate::varyings::interface::{is_interpolation, leaves};
use crate::varyings::locations::Varying;

/// Rewrites the fragment shader `m`.
pub fn connect(m: &mut Module, reads: &Reads) -> Result<()> {
    let paths = m.localize(&reads.weight_variables())?;
    m.rewrite(|b, inst| {
        if is_interpolation(b, &inst) && paths.get(inst.arg(2)).is_some() {
            let anywhere = b.load(inst.arg(2));
            b.define(inst.id, anywhere);
        } else {
            b.push(inst);
        }
        Ok(())
    })?;
    for weights in &reads.weights {
        weights.compute(m, |b| {
            let first = b.u32(0);
            unit_weights(b, first, 3)
        })?;
    }

    let declare = |input: &Varying| {
        let flat = m.add_variable(StorageClass::Input, input.ty, None);
        m.copy_decorations(input.variable, flat);
        m.decorate(flat, Decoration::Flat, &[]);
        (input.variable, flat)
    };
    let flat: Map<Id, Id> = reads.per_vertex.iter().map(declare).collect();
    let roots: Vec<Id> = reads.per_vertex.iter().map(|input| input.variable).collect();
    m.lower_leaves(&roots, |b, path, access| {
        only_loads(access)?;
        let within = path.indices.get(1..).ok_or_else(|| malformed!("an input is no array"))?;
        let pointer = b.access(flat[&path.root], within);
        Ok(b.load(pointer))
    })?;
    for target in m.decorated(Decoration::PerVertexKHR) {
        m.undecorate(target, Decoration::PerVertexKHR);
    }
    // The components of a location must be interpolated alike, and over a point they are all constant.
    let is_shared = |cell: &u32| reads.cells.iter().any(|own| own / 4 == cell / 4);
    for other in leaves(&reads.others.varyings) {
        if other.varying.all_cells(m, other.leaf).iter().any(is_shared) {
            m.decorate(other.varying.variable, Decoration::Flat, &[]);
        }
    }
    m.prune();
    Ok(())
}
