//! Follows values through an invocation's own variables. A place in a variable or a value is
//! counted in scalars from its start.

use std::ops::Range;

use super::graph::Graph;
use super::{Obstacle, Proof};
use crate::ir::*;

const STRAY_POINTER: Obstacle = Obstacle("a pointer to a local variable cannot be followed");

/// Scalars of a variable.
#[derive(Clone, Debug)]
pub struct Place {
    pub root: Id,
    pub range: Range<u64>,
    /// All of the range is meant, not a part that a dynamic index chooses.
    pub exact: bool,
}

/// Something that a load may see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    /// It comes from an earlier iteration of the outermost loop around the load.
    pub carried: bool,
    /// The write, or a function's variable itself. `None` is a private variable's first value.
    pub node: Option<usize>,
}

/// One scalar of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar {
    pub value: Id,
    pub offset: u64,
}

impl From<Id> for Scalar {
    fn from(value: Id) -> Self {
        Self { value, offset: 0 }
    }
}

pub struct Locals<'g> {
    pub graph: &'g Graph<'g>,
    /// The scalars in each composite type.
    sizes: Map<Id, u64>,
    /// By variable, in the order of their nodes.
    writes: Map<Id, Vec<(usize, Place)>>,
}

pub fn is_local(m: &Module, pointer: Id) -> bool {
    matches!(m.class_of(pointer), Some(StorageClass::Function | StorageClass::Private))
}

impl<'g> Locals<'g> {
    pub fn new(graph: &'g Graph<'g>) -> Proof<Self> {
        let m = graph.m;
        let mut locals = Self { graph, sizes: Map::default(), writes: Map::default() };
        for inst in m.globals().iter().filter(|inst| m.arity(inst.id).is_some()) {
            let size = locals.offset_of(inst.id, m.arity(inst.id).unwrap_or(0))?;
            locals.sizes.insert(inst.id, size);
        }
        for (node, inst) in graph.nodes.iter().map(|node| node.inst).enumerate() {
            let (pointers, whole) = match inst.op {
                Op::Variable => (vec![inst.id], true),
                Op::Store | Op::CopyMemory => (vec![inst.arg(0)], true),
                Op::Load | Op::FunctionCall | Op::CopyObject => continue,
                _ if inst.is_access_chain() => continue,
                _ => {
                    (inst.ids().filter(|&id| is_local(m, id)).collect(), m.glsl_op(inst).is_some())
                }
            };
            for pointer in pointers.into_iter().filter(|&id| is_local(m, id)) {
                let mut place = locals.place(pointer)?;
                place.exact &= whole;
                locals.writes.entry(place.root).or_default().push((node, place));
            }
        }
        Ok(locals)
    }

    pub fn size(&self, ty: Id) -> u64 {
        self.sizes.get(&ty).copied().unwrap_or(1)
    }

    /// The scalars before part `index` of a composite type.
    fn offset_of(&self, ty: Id, index: u32) -> Proof<u64> {
        let m = self.graph.m;
        let offset = match m.ty(ty) {
            Type::Struct { members } => {
                self.graph.spend(index.min(members) as usize)?;
                (0..index.min(members)).map(|member| self.size(m.part(ty, member))).sum()
            }
            _ => self.size(m.part(ty, 0)).saturating_mul(index.into()),
        };
        Ok(offset.min(1 << 40))
    }

    /// The indices that reach the scalar at `offset` in a type.
    pub fn indices_of(&self, mut ty: Id, mut offset: u64) -> Proof<Vec<u32>> {
        let (m, mut indices) = (self.graph.m, Vec::new());
        while let Some(count) = m.arity(ty) {
            let mut index = 0;
            while index + 1 < count && offset >= self.size(m.part(ty, index)) {
                self.graph.spend(1)?;
                offset -= self.size(m.part(ty, index));
                index += 1;
            }
            indices.push(index);
            ty = m.part(ty, index);
        }
        Ok(indices)
    }

    pub fn place(&self, pointer: Id) -> Proof<Place> {
        let m = self.graph.m;
        let path = self.graph.path(pointer)?.ok_or(STRAY_POINTER)?;
        let (mut ty, mut start, mut exact) = (m.pointee(path.root), 0, true);
        for &index in &path.indices {
            let Some(index) = m.value_u32(index).filter(|&i| Some(i) < m.arity(ty)) else {
                exact = false;
                break;
            };
            start += self.offset_of(ty, index)?;
            ty = m.part(ty, index);
        }
        Ok(Place { root: path.root, range: start..start + self.size(ty), exact })
    }

    /// What `node` may see when it reads `place`, sorted.
    pub fn sources(&self, node: usize, place: &Place) -> Proof<Vec<Source>> {
        let graph = self.graph;
        let writes = self.writes.get(&place.root).map_or(&[][..], Vec::as_slice);
        let around = graph.piece_of(node).outer.map(|outer| graph.loops[outer]);
        let (mut found, mut seen) = (Vec::new(), Set::default());
        let mut work = vec![(graph.nodes[node].piece, node, place.range.clone(), false)];
        'walk: while let Some((piece, before, range, carried)) = work.pop() {
            graph.spend(1)?;
            let earlier = &writes[..writes.partition_point(|write| write.0 < before)];
            let start = graph.pieces[piece].nodes.start;
            for (write, written) in earlier.iter().rev().take_while(|write| write.0 >= start) {
                graph.spend(1)?;
                if written.range.start < range.end && range.start < written.range.end {
                    found.push(Source { carried, node: Some(*write) });
                    if written.exact {
                        let rest = [range.start..written.range.start, written.range.end..range.end];
                        let rest = rest.into_iter().filter(|range| !range.is_empty());
                        work.extend(rest.map(|range| (piece, *write, range, carried)));
                        continue 'walk;
                    }
                }
            }
            found.extend((piece == graph.entry).then_some(Source { carried, node: None }));
            for &from in &graph.pieces[piece].predecessors {
                graph.spend(1)?;
                let carried =
                    carried || around.is_some_and(|l| (l.latch, l.header) == (from, piece));
                if seen.insert((from, range.clone(), carried)) {
                    work.push((from, graph.pieces[from].nodes.end, range.clone(), carried));
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// The place of one scalar of what `load` reads, if that is fixed.
    pub fn loaded(&self, load: &Inst, offset: u64) -> Proof<Option<Place>> {
        if load.op != Op::Load || self.graph.path(load.arg(0))?.is_none() {
            return Ok(None);
        }
        let Place { root, range, exact } = self.place(load.arg(0))?;
        let start = range.start + offset;
        Ok(exact.then_some(Place { root, range: start..start + 1, exact }))
    }

    /// What the write at `node` puts in the one scalar of `place`, if it is a plain store.
    pub fn stored(&self, node: usize, place: &Place) -> Proof<Option<Scalar>> {
        let inst = self.graph.nodes[node].inst;
        if inst.op != Op::Store {
            return Ok(None);
        }
        let written = self.place(inst.arg(0))?;
        let offset = place.range.start.checked_sub(written.range.start).filter(|_| written.exact);
        Ok(offset.map(|offset| Scalar { value: inst.arg(1), offset }))
    }

    /// Where a scalar was made, before it was copied, stored, passed, or put in a composite.
    pub fn origin(&self, mut scalar: Scalar) -> Proof<Scalar> {
        while let Some(earlier) = self.copied_from(scalar)? {
            self.graph.spend(1)?;
            scalar = earlier;
        }
        Ok(scalar)
    }

    fn copied_from(&self, Scalar { value, mut offset }: Scalar) -> Proof<Option<Scalar>> {
        let (graph, m) = (self.graph, self.graph.m);
        let node = graph.definition(value);
        let Some(inst) = node.map(|node| graph.nodes[node].inst).or(m.global(value)) else {
            return Ok(None);
        };
        let value = match (inst.op, node) {
            (Op::CopyObject | Op::CopyLogical, _) => Some(inst.arg(0)),
            (Op::FunctionParameter, _) => graph.arguments.get(&value).copied(),
            (Op::FunctionCall, _) => match graph.returns.get(&inst.arg(0)).map(Vec::as_slice) {
                Some(&[only]) => Some(graph.nodes[only].inst.arg(0)),
                _ => None,
            },
            (Op::CompositeExtract, _) => {
                let mut ty = m.type_of(inst.arg(0));
                for index in inst.args_from(1) {
                    offset += self.offset_of(ty, index)?;
                    ty = m.part(ty, index);
                }
                m.arity(m.type_of(inst.arg(0))).map(|_| inst.arg(0))
            }
            (Op::CompositeConstruct | Op::ConstantComposite, _) if m.arity(inst.ty).is_some() => {
                graph.spend(inst.args.len())?;
                inst.ids().find(|&part| {
                    let after = offset.checked_sub(self.size(m.type_of(part)));
                    offset = after.unwrap_or(offset);
                    after.is_none()
                })
            }
            (Op::Load, Some(node)) if is_local(m, inst.arg(0)) => {
                let Some(place) = self.loaded(inst, offset)? else { return Ok(None) };
                let mut sources = self.sources(node, &place)?;
                sources.dedup_by_key(|source| source.node);
                return match sources[..] {
                    [Source { node: Some(only), .. }] => self.stored(only, &place),
                    _ => Ok(None),
                };
            }
            _ => None,
        };
        Ok(value.map(|value| Scalar { value, offset }))
    }
}
