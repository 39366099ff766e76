//! Proves that a vertex's number says which invocation writes it, and in which iteration.
//!
//! Each store's index must be `each * (invocation + invocations * round) + rest`, with the same
//! `each` for all stores and `rest < each`. The *round* is a constant, or it counts the iterations
//! of a *strided* loop: one that the vertex shader enters at its vertex's round, and runs once.

use super::graph::Graph;
use super::locals::{Locals, Scalar, Source, is_local};
use super::{Obstacle, Proof, require};
use crate::abi::MAX_OUTPUTS;
use crate::ir::*;
use crate::passes::launch::Size;
use crate::slot::Slot;

const UNKNOWN_OWNER: Obstacle = Obstacle("a vertex's index does not say who writes it");
const MAX_DEPTH: u32 = 32;

/// A store to outputs whose work is to move.
pub struct Store {
    pub node: usize,
    /// Their places in [`Slot::outputs`].
    outputs: Vec<usize>,
    index: Id,
    pub splits_position: bool,
}

pub fn stores(graph: &Graph, slot: &Slot, wanted: &[bool]) -> Proof<Vec<Store>> {
    let (m, mut stores) = (graph.m, Vec::new());
    for (node, inst) in graph.nodes.iter().map(|node| node.inst).enumerate() {
        let pointer = match inst.op {
            Op::Store | Op::CopyMemory | Op::AtomicStore => inst.arg(0),
            Op::ExtInst => inst.ids().last().unwrap_or(0),
            _ => continue,
        };
        if m.class_of(pointer) != Some(StorageClass::Output) {
            continue;
        }
        let path = graph.path(pointer)?.ok_or(UNKNOWN_OWNER)?;
        graph.spend(slot.outputs.len())?;
        let outputs: Vec<_> = slot.within(m, &path).filter(|&place| wanted[place]).collect();
        if !outputs.is_empty() {
            let index = *path.indices.first().ok_or(UNKNOWN_OWNER)?;
            let splits_position = slot.outputs[outputs[0]].built_in == Some(BuiltIn::Position)
                && m.arity(m.pointee(pointer)).is_none();
            stores.push(Store { node, outputs, index, splits_position });
        }
    }
    Ok(stores)
}

pub struct Owners {
    pub size: Size,
    pub stores: Vec<Store>,
    /// How many consecutive vertices an invocation writes.
    pub each: u32,
    /// The places of the strided loops in [`Graph::loops`].
    pub strided: Set<usize>,
    /// The most vertices that one replay computes, of which it keeps one.
    pub replayed: usize,
    /// One replay stores only to its own vertex, if that is below this number.
    pub alone_below: u32,
}

impl Owners {
    pub fn new(locals: &Locals, size: Size, mut stores: Vec<Store>) -> Proof<Self> {
        let graph = locals.graph;
        stores.retain(|store| graph.piece_of(store.node).reached);
        let evaluator = Evaluator { locals, size, counter: None };
        let index = |store: &Store| evaluator.sum(store.index.into(), 0)?.ok_or(UNKNOWN_OWNER);
        let sums = stores.iter().map(index).collect::<Proof<Vec<_>>>()?;

        let (Size([width, height, depth]), invocations) = (size, size.invocations());
        let strides = [(width, 1), (height, width), (depth, width * height)];
        let each = match strides.iter().position(|&(length, _)| length > 1) {
            Some(axis) => sums.first().map(|sum| sum.axes[axis]),
            None => sums.iter().map(|sum| sum.stride).find(|&stride| stride != 0),
        };
        let each = each.unwrap_or(1);
        require((1..=MAX_OUTPUTS).contains(&each), UNKNOWN_OWNER.0)?;

        let strided: Set<usize> = sums.iter().filter_map(|sum| sum.of_loop).collect();
        let mut homes = Map::default();
        for (store, sum) in stores.iter().zip(&sums) {
            let home = graph.piece_of(store.node).outer.filter(|outer| strided.contains(outer));
            let follows = |(&(length, stride), factor)| length == 1 || factor == each * stride;
            let in_turn = match home {
                Some(_) => sum.stride == each * invocations && sum.constant < each,
                None => (sum.constant / each).is_multiple_of(invocations),
            };
            let owned = strides.iter().zip(sum.axes).all(follows) && in_turn && home == sum.of_loop;
            require(owned, UNKNOWN_OWNER.0)?;
            // A replay cannot tell whether the loop would have come as far as its round.
            let agrees = |&output: &usize| *homes.entry(output).or_insert(home) == home;
            require(store.outputs.iter().all(agrees), "a loop and other code write one output")?;
        }
        for &place in &strided {
            require(graph.pieces[graph.loops[place].merge].reached, UNKNOWN_OWNER.0)?;
        }

        let constants: Set<u32> = sums.iter().map(|sum| sum.constant).collect();
        let alone_below = match each == 1 && constants.iter().all(|&constant| constant == 0) {
            true if sums.iter().all(|sum| sum.of_loop.is_some()) => u32::MAX,
            true => invocations,
            false => 0,
        };
        Ok(Self { size, stores, each, strided, replayed: constants.len(), alone_below })
    }
}

/// A 32-bit integer that an outermost loop advances by a constant in each iteration.
pub struct Counter {
    pub of_loop: usize,
    /// The store that sets it before the loop, unless it is a phi.
    pub first_store: Option<usize>,
    pub first: Scalar,
    pub step: u32,
}

/// The counter whose value at the start of the iteration is `value`.
pub fn counter(locals: &Locals, size: Size, value: Id) -> Proof<Option<Counter>> {
    Evaluator { locals, size, counter: None }.counter(value.into(), 0)
}

/// `axes · LocalInvocationId + constant + stride * iteration + own * counter`, wrapping.
#[derive(Clone, Copy, Default, PartialEq)]
struct Sum {
    axes: [u32; 3],
    constant: u32,
    stride: u32,
    of_loop: Option<usize>,
    /// Of the counter whose step is being worked out.
    own: u32,
}

impl Sum {
    fn as_constant(self) -> Option<u32> {
        (self == Self { constant: self.constant, ..Self::default() }).then_some(self.constant)
    }

    /// `self + factor * other`.
    fn plus(self, factor: u32, other: Self) -> Option<Self> {
        let add = |a: u32, b: u32| a.wrapping_add(factor.wrapping_mul(b));
        let one_loop = self.of_loop.zip(other.of_loop).is_none_or(|(a, b)| a == b);
        one_loop.then(|| Self {
            axes: [0, 1, 2].map(|axis| add(self.axes[axis], other.axes[axis])),
            constant: add(self.constant, other.constant),
            stride: add(self.stride, other.stride),
            of_loop: self.of_loop.or(other.of_loop),
            own: add(self.own, other.own),
        })
    }
}

#[derive(Clone, Copy)]
struct Evaluator<'a> {
    locals: &'a Locals<'a>,
    size: Size,
    /// The first and the next value of the counter whose step is being worked out.
    counter: Option<[Scalar; 2]>,
}

impl Evaluator<'_> {
    fn sum(self, scalar: Scalar, depth: u32) -> Proof<Option<Sum>> {
        let (graph, m) = (self.locals.graph, self.locals.graph.m);
        graph.spend(1)?;
        let scalar = self.locals.origin(scalar)?;
        let ty = m.ty(m.components(m.type_of(scalar.value)).0);
        if depth > MAX_DEPTH || !matches!(ty, Type::Int { width: 32, .. }) {
            return Ok(None);
        }
        let zero = Sum::default();
        let Some(node) = graph.definition(scalar.value) else {
            return Ok(m.value_u32(scalar.value).map(|constant| Sum { constant, ..zero }));
        };
        let inst = graph.nodes[node].inst;
        let operand = |n| self.sum(Scalar { value: inst.arg(n), ..scalar }, depth + 1);
        Ok(match inst.op {
            Op::Bitcast => operand(0)?,
            Op::IAdd | Op::ISub | Op::IMul | Op::ShiftLeftLogical => {
                operand(0)?.zip(operand(1)?).and_then(|(a, b)| match inst.op {
                    Op::IAdd => a.plus(1, b),
                    Op::ISub => a.plus(u32::MAX, b),
                    Op::IMul if b.as_constant().is_none() => zero.plus(a.as_constant()?, b),
                    Op::IMul => zero.plus(b.as_constant()?, a),
                    _ => zero.plus(1u32.checked_shl(b.as_constant()?)?, a),
                })
            }
            Op::Load if !is_local(m, inst.arg(0)) => {
                let Size([width, height, _]) = self.size;
                self.locals.loaded(inst, scalar.offset)?.and_then(|place| {
                    let axes = match m.built_in(place.root)? {
                        BuiltIn::LocalInvocationIndex => [1, width, width * height],
                        BuiltIn::LocalInvocationId => {
                            [0, 1, 2].map(|axis| (axis == place.range.start).into())
                        }
                        _ => return None,
                    };
                    Some(Sum { axes, ..zero })
                })
            }
            _ if self.counter.is_some() => {
                let values = self.recurrence(scalar)?.map(|(counter, next)| [counter.first, next]);
                (values == self.counter).then_some(Sum { own: 1, ..zero })
            }
            _ => match self.counter(scalar, depth)? {
                Some(Counter { of_loop, first, step, .. }) => {
                    let steps = Sum { stride: step, of_loop: Some(of_loop), ..zero };
                    let first = self.sum(first, depth + 1)?.filter(|sum| sum.of_loop.is_none());
                    first.and_then(|first| first.plus(1, steps))
                }
                None => None,
            },
        })
    }

    fn counter(self, scalar: Scalar, depth: u32) -> Proof<Option<Counter>> {
        let Some((counter, next)) = self.recurrence(scalar)? else { return Ok(None) };
        let next = Self { counter: Some([counter.first, next]), ..self }.sum(next, depth + 1)?;
        let step = next.filter(|sum| sum.own == 1).and_then(|s| Sum { own: 0, ..s }.as_constant());
        Ok(step.map(|step| Counter { step, ..counter }))
    }

    /// For a phi or a load that has one value in the first iteration, and in each other one what
    /// the iteration before left: a counter with no step yet, and that value.
    fn recurrence(self, scalar: Scalar) -> Proof<Option<(Counter, Scalar)>> {
        let (locals, graph, m) = (self.locals, self.locals.graph, self.locals.graph.m);
        let Some(node) = graph.definition(scalar.value) else { return Ok(None) };
        let (inst, piece) = (graph.nodes[node].inst, graph.nodes[node].piece);
        let is_word = matches!(m.ty(inst.ty), Type::Int { width: 32, .. });
        let Some(of_loop) = graph.pieces[piece].outer.filter(|_| is_word) else { return Ok(None) };
        let counter = |first, first_store| Counter { of_loop, first_store, first, step: 0 };
        let around = graph.loops[of_loop];
        if inst.op == Op::Phi && piece == around.header {
            let mut incoming: Vec<_> = graph.incoming(node).collect();
            incoming.sort_by_key(|&(_, from)| from == around.latch);
            let [(first, _), (next, _)] = incoming[..] else { return Ok(None) };
            return Ok(Some((counter(first.into(), None), next.into())));
        }
        let place = locals.loaded(inst, 0)?.filter(|_| is_local(m, inst.arg(0)));
        let Some(place) = place else { return Ok(None) };
        // An iteration that skipped the store would carry the first value too.
        let [
            Source { carried: false, node: Some(before) },
            Source { carried: true, node: Some(within) },
        ] = locals.sources(node, &place)?[..]
        else {
            return Ok(None);
        };
        let is_inside = |store| graph.piece_of(store).outer == Some(of_loop);
        let once = !is_inside(before) && is_inside(within) && graph.piece_of(within).depth == 1;
        let values = locals.stored(before, &place)?.zip(locals.stored(within, &place)?);
        Ok(values.filter(|_| once).map(|(first, next)| (counter(first, Some(before)), next)))
    }
}
