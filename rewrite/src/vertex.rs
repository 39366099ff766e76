//! The vertex shader, which pulls each vertex from the slot that its index names.
//!
//! Its outputs are copies of the fragment shader's inputs, so the two always match.

use crate::abi::{ARENA_SHIFT, INDEX_KIND_SHIFT, INDEX_SLOT_SHIFT, SLOT_ALIGN, SLOT_PRIMITIVES};
use crate::error::Result;
use crate::ir::*;
use crate::memory::{self, Offset, Region, Sharing, from_words};
use crate::passes::fragment::Fragment;
use crate::passes::{built_ins, cull, outputs, without_mesh};
use crate::slot::{Output, Slot};
use crate::vertex_work::Replay;
use crate::{Options, PrivateCorners, Topology};

/// Far enough to the side that no point or line is wide enough to reach the viewport. It is not in
/// z, because depth clamping turns that clipping off.
const CULLED: [f32; 4] = [1e6, 0.0, 0.0, 1.0];
/// For [`Options::clipping_loses_views`]: the viewport's corner, where that driver draws nothing for
/// a collapsed primitive or a point of size 1.
const COLLAPSED: [f32; 4] = [-1.0, -1.0, 0.0, 1.0];

/// The corners that the built-in outputs need private.
pub fn private_corners(slot: &Slot) -> PrivateCorners {
    let has = |built_in| slot.built_in(built_in).is_some();
    let culls = slot.views > 1 && has(BuiltIn::CullPrimitiveEXT);
    if culls || has(BuiltIn::Layer) || has(BuiltIn::ViewportIndex) {
        PrivateCorners::All
    } else {
        PrivateCorners::None
    }
}

pub fn has_leading_instance(options: &Options) -> bool {
    options.clipping_loses_views && options.view_mask != 0
}

pub fn generate(
    version: u32,
    slot: &Slot,
    replay: Option<Replay>,
    fragment: Option<&Fragment>,
    options: &Options,
) -> Result<Module> {
    let (m, call) = replay.map(|replay| (replay.module, replay.call)).unzip();
    let mut m = m.unwrap_or_else(|| Module::new(version));
    memory::enable(&mut m);
    let main = m.add_procedure(|b| {
        let corner = Corner::new(b, slot, options)?;
        call.iter().try_for_each(|call| call.run(b, &corner, options))?;
        write_built_ins(b, &corner, options);
        fragment.map_or(Ok(()), |fragment| write_varyings(b, &corner, fragment))
    })?;
    let modes = m.entries.pop().map_or(Vec::new(), |replayed| replayed.modes);
    m.entries.push(Entry { modes, ..Entry::main(ExecutionModel::Vertex, main) });
    without_mesh::declare_built_ins(&mut m);
    Ok(m)
}

/// What an index stands for. The vertex and the primitive are in range, whatever the slot holds.
pub struct Corner<'a> {
    pub slot: &'a Slot,
    pub arena: Id,
    pub region: Region,
    pub view: Id,
    pub vertex: Id,
    /// Meaningless for a shared vertex.
    pub primitive: Id,
    /// It belongs to the [`crate::MeshInterface::leading_instance`].
    is_leading: Option<Id>,
}

impl<'a> Corner<'a> {
    fn new(b: &mut Builder, slot: &'a Slot, options: &Options) -> Result<Self> {
        let (uint, uvec2) = (b.uint(), b.uvec(2));
        let mut instance = built_ins::read(b, BuiltIn::InstanceIndex, uint)?;
        let is_leading = has_leading_instance(options).then(|| {
            let odd = b.binary_u32(Op::BitwiseAnd, instance, 1);
            instance = b.binary(Op::IAdd, instance, odd);
            b.compare_u32(Op::INotEqual, odd, 0)
        });
        let low = b.binary_u32(Op::ShiftLeftLogical, instance, ARENA_SHIFT);
        let high = b.binary_u32(Op::ShiftRightArithmetic, instance, 32 - ARENA_SHIFT);
        let arena = b.construct(uvec2, &[low, high]);

        let index = built_ins::read(b, BuiltIn::VertexIndex, uint)?;
        let units = b.binary_u32(Op::ShiftRightLogical, index, INDEX_SLOT_SHIFT);
        let offset = b.binary_u32(Op::IMul, units, SLOT_ALIGN);
        let address = memory::advance(b, arena, offset);
        let region = Region { address, align: SLOT_ALIGN, sharing: Sharing::ReadOnly };

        let element = b.binary_u32(Op::BitwiseAnd, index, (1 << INDEX_KIND_SHIFT) - 1);
        let kind = b.binary_u32(Op::ShiftRightLogical, index, INDEX_KIND_SHIFT);
        let kind =
            b.binary_u32(Op::BitwiseAnd, kind, (1 << (INDEX_SLOT_SHIFT - INDEX_KIND_SHIFT)) - 1);
        let primitive = b.min_u32(element, slot.max_primitives.saturating_sub(1));
        let is_private = b.compare_u32(Op::INotEqual, kind, 0);
        let look_up = |b: &mut Builder| {
            let offset = Offset::at(SLOT_PRIMITIVES).indexed(b, primitive, 4);
            let (word, corner) = (region.word(b, offset), b.binary_u32(Op::ISub, kind, 1));
            outputs::corner_of(b, word, corner)
        };
        let vertex = b.if_else(is_private, look_up, |_| element);
        let vertex = b.min_u32(vertex, slot.max_vertices.saturating_sub(1));

        let mut view = b.u32(0);
        if slot.views > 1 {
            b.add_capability(Capability::MultiView);
            let (index, one) = (built_ins::read(b, BuiltIn::ViewIndex, uint)?, b.u32(1));
            let bit = b.binary(Op::ShiftLeftLogical, one, index);
            let below = b.binary(Op::ISub, bit, one);
            let earlier = b.binary_u32(Op::BitwiseAnd, below, options.view_mask);
            view = b.op(Op::BitCount, uint, &[earlier]);
        }
        Ok(Self { slot, arena, region, view, vertex, primitive, is_leading })
    }

    /// The words of one instance of `output`.
    pub fn load(&self, b: &mut Builder, output: &Output, instance: u32) -> Vec<Id> {
        if let Some(variable) = output.computed {
            let word = |n| {
                let pointer = b.access_at(variable, &[instance * output.words + n]);
                b.load(pointer)
            };
            return (0..output.words).map(word).collect();
        }
        let element = if output.per_primitive { self.primitive } else { self.vertex };
        let plane = instance * output.planes.map_or(0, |planes| planes.stride);
        let offset = self.slot.offset(b, output, self.view, element).plus(plane);
        self.region.load(b, offset, output.words)
    }

    fn built_in(&self, b: &mut Builder, built_in: BuiltIn) -> Option<Vec<Id>> {
        self.slot.built_in(built_in).map(|output| self.load(b, output, 0))
    }
}

fn write_built_ins(b: &mut Builder, corner: &Corner, options: &Options) {
    let slot = corner.slot;
    let write = |b: &mut Builder, built_in, ty, words: &[Id]| {
        let variable = b.add_built_in(StorageClass::Output, built_in, ty);
        let value = from_words(b, ty, words);
        b.store(variable, value);
    };
    let (float, vec4, int) = (b.float(), b.vec(4), b.int());

    let cull = (slot.views > 1).then(|| corner.built_in(b, BuiltIn::CullPrimitiveEXT)).flatten();
    let is_culled = cull.map(|cull| b.compare_u32(Op::INotEqual, cull[0], 0));
    let is_hidden = is_culled
        .into_iter()
        .chain(corner.is_leading)
        .reduce(|x, y| b.compare(Op::LogicalOr, x, y));
    // `words`, or `hidden` if the corner is hidden or they are never written.
    let shown = |b: &mut Builder, words: Option<Vec<Id>>, hidden: &[f32]| -> Vec<Id> {
        let hidden: Vec<Id> = hidden.iter().map(|value| b.u32(value.to_bits())).collect();
        match (words, is_hidden) {
            (Some(words), Some(is_hidden)) => {
                hidden.into_iter().zip(words).map(|(x, y)| b.select(is_hidden, x, y)).collect()
            }
            (words, _) => words.unwrap_or(hidden),
        }
    };
    let mut position = corner.built_in(b, BuiltIn::Position);
    if let Some((position, projected)) = position.as_mut().zip(slot.projection(b, corner.vertex)) {
        cull::hold_to_tested(b, corner.region, projected, position);
    }
    let position =
        shown(b, position, if options.clipping_loses_views { &COLLAPSED } else { &CULLED });
    write(b, BuiltIn::Position, vec4, &position);
    if slot.topology == Topology::Points || options.point_mode {
        let size = corner.built_in(b, BuiltIn::PointSize);
        let size = shown(b, size, &[1.0]);
        write(b, BuiltIn::PointSize, float, &size);
    }
    for built_in in [BuiltIn::Layer, BuiltIn::ViewportIndex] {
        if let Some(words) = corner.built_in(b, built_in) {
            write(b, built_in, int, &words);
        }
    }
    for (built_in, capability) in [
        (BuiltIn::ClipDistance, Capability::ClipDistance),
        (BuiltIn::CullDistance, Capability::CullDistance),
    ] {
        let Some(output) = slot.built_in(built_in) else { continue };
        b.add_capability(capability);
        let ty = b.array(float, output.instances);
        let variable = b.add_built_in(StorageClass::Output, built_in, ty);
        for instance in 0..output.instances {
            let words = Some(corner.load(b, output, instance));
            let words = shown(b, words, &[0.0]);
            let (pointer, value) =
                (b.access_at(variable, &[instance]), from_words(b, float, &words));
            b.store(pointer, value);
        }
    }
}

fn write_varyings(b: &mut Builder, corner: &Corner, fragment: &Fragment) -> Result<()> {
    let mut cells: Map<u32, Id> = Map::default();
    for output in corner.slot.stored() {
        for (&first, instance) in output.cells.iter().zip(0..) {
            if (first..first + output.words).any(|cell| fragment.cells.contains(&cell)) {
                cells.extend((first..).zip(corner.load(b, output, instance)));
            }
        }
    }
    let (from, zero) = (&fragment.module, b.u32(0));
    for input in &fragment.inputs {
        input.declare_widths(from, b)?;
        let ty = b.import_type(from, input.ty)?;
        let variable = b.add_variable(StorageClass::Output, ty, None);
        b.import_interface(from, input.variable.into(), variable.into());
        b.names.extend(from.names.get(&input.variable).map(|name| (variable, name.clone())));
        for leaf in &input.leaves.list {
            for (first, instance) in input.cells(from, leaf).into_iter().zip(0..) {
                let word = |cell| cells.get(&cell).copied().unwrap_or(zero);
                let words: Vec<Id> = (first..first + leaf.words).map(word).collect();
                let pointer = b.access_at(variable, &leaf.instance(instance).0);
                let value = from_words(b, b.pointee(pointer), &words);
                b.store(pointer, value);
            }
        }
    }
    if let Some(carrier) = &fragment.carrier
        && let Some(id) = corner.built_in(b, BuiltIn::PrimitiveId)
    {
        carrier.write(b, id[0]);
    }
    fragment.barycentrics.as_ref().map_or(Ok(()), |carried| carried.write(b, corner))
}
