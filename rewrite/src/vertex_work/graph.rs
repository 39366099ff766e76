//! One flow graph for a whole shader in which each function is called from one place.
//!
//! Its *nodes* are the instructions, in the module's order. A call is two nodes: the call itself,
//! and its result. Its *pieces* are the blocks, cut at calls.

use std::cell::Cell;
use std::ops::Range;

use super::{Proof, TOO_COMPLEX};
use crate::ir::dominance::Dominance;
use crate::ir::pointers::Path;
use crate::ir::*;

/// The steps that all analyses of one shader may take.
const FUEL: usize = 1 << 22;
/// The piece after the shader's end. It has no nodes.
pub const EXIT: usize = 0;

pub struct Node<'m> {
    pub inst: &'m Inst,
    pub piece: usize,
    /// The place of its function in the module.
    pub function: usize,
    /// It stands for the result of the call before it.
    pub is_result: bool,
}

#[derive(Default)]
pub struct Piece {
    pub label: Id,
    pub nodes: Range<usize>,
    pub successors: Vec<usize>,
    /// Only those that can be reached.
    pub predecessors: Vec<usize>,
    pub reached: bool,
    /// How many loops are around it, and the outermost of them.
    pub depth: u32,
    pub outer: Option<usize>,
}

/// All are pieces.
#[derive(Clone, Copy)]
pub struct Loop {
    pub header: usize,
    /// Where the back edge starts.
    pub latch: usize,
    pub merge: usize,
}

pub struct Graph<'m> {
    pub m: &'m Module,
    pub nodes: Vec<Node<'m>>,
    pub pieces: Vec<Piece>,
    pub loops: Vec<Loop>,
    pub entry: usize,
    /// The node that calls each function, and those that return from it, by the function's id.
    pub calls: Map<Id, usize>,
    pub returns: Map<Id, Vec<usize>>,
    /// What is passed for each parameter.
    pub arguments: Map<Id, Id>,
    /// The first and the last piece of each block.
    pub blocks: Map<Id, (usize, usize)>,
    definitions: Map<Id, usize>,
    fuel: Cell<usize>,
}

/// Where a branch goes if its condition is a constant.
fn fixed_target(m: &Module, inst: &Inst) -> Option<Id> {
    let value = m.value(inst.arg(0))?;
    match inst.op {
        Op::BranchConditional => Some(inst.arg(if value != 0 { 1 } else { 2 })),
        Op::Switch => {
            let case = cases(m, inst).find(|&(literal, _)| literal == value);
            Some(case.map_or(inst.arg(1), |(_, label)| label))
        }
        _ => None,
    }
}

/// The values and labels of an `OpSwitch`, with the values as [`Module::value`] gives them.
pub fn cases(m: &Module, switch: &Inst) -> impl Iterator<Item = (u64, Id)> {
    let width = m.ty(m.type_of(switch.arg(0))).width().unwrap_or(32);
    let words = width.div_ceil(32) as usize;
    switch.args.get(2..).unwrap_or_default().chunks_exact(words + 1).map(move |case| {
        let bits = case[..words].iter().rfold(0, |bits, arg| bits << 32 | u64::from(arg.word()));
        (bits & u64::MAX >> (64 - width), case[words].word())
    })
}

/// For each piece, the fewest `edges` that lead to it from one of `starts`.
pub fn distances(edges: &[Vec<usize>], starts: impl Iterator<Item = usize>) -> Vec<Option<u32>> {
    let mut found = vec![None; edges.len()];
    let mut work: std::collections::VecDeque<_> = starts.map(|start| (start, 0)).collect();
    while let Some((piece, distance)) = work.pop_front() {
        if found[piece].is_none() {
            found[piece] = Some(distance);
            work.extend(edges[piece].iter().map(|&next| (next, distance + 1)));
        }
    }
    found
}

pub fn reversed(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|&to| reversed[to].push(from));
    }
    reversed
}

impl<'m> Graph<'m> {
    /// Predecessors and loops come with [`Graph::assume_output`].
    pub fn new(m: &'m Module) -> Proof<Self> {
        let mut graph = Self {
            m,
            nodes: Vec::new(),
            pieces: vec![Piece::default()],
            loops: Vec::new(),
            entry: EXIT,
            calls: Map::default(),
            returns: Map::default(),
            arguments: Map::default(),
            blocks: Map::default(),
            definitions: Map::default(),
            fuel: Cell::new(FUEL),
        };
        m.functions.iter().zip(0..).for_each(|(function, place)| graph.add(function, place));
        let functions: Map<Id, &Function> = m.functions.iter().map(|f| (f.id(), f)).collect();
        let start = |id| graph.blocks[&functions[&id].blocks[0].label].0;
        graph.entry = start(m.entries[0].function);
        for piece in &mut graph.pieces[1..] {
            let Node { inst, function, .. } = graph.nodes[piece.nodes.end - 1];
            piece.successors = match inst.op {
                Op::FunctionCall => {
                    let params = functions[&inst.arg(0)].params.iter().map(|param| param.id);
                    graph.arguments.extend(params.zip(inst.args_from(1)));
                    vec![start(inst.arg(0))]
                }
                Op::Return | Op::ReturnValue => {
                    let call = graph.calls.get(&m.functions[function].id());
                    vec![call.map_or(EXIT, |&call| graph.nodes[call + 1].piece)]
                }
                _ => match fixed_target(m, inst) {
                    Some(label) => vec![graph.blocks[&label].0],
                    None => flow::targets(inst).map(|label| graph.blocks[&label].0).collect(),
                },
            };
            piece.successors.sort_unstable();
            piece.successors.dedup();
        }
        Ok(graph)
    }

    fn add(&mut self, function: &'m Function, place: usize) {
        let mut head = Some(function.params.iter().chain(&function.variables));
        for block in &function.blocks {
            let first = self.pieces.len();
            self.open(block.label);
            for inst in head.take().into_iter().flatten().chain(&block.insts) {
                let node = self.push(inst, place, false);
                if inst.op == Op::FunctionCall {
                    self.calls.insert(inst.arg(0), node);
                    self.open(block.label);
                    self.push(inst, place, true);
                } else if inst.op == Op::ReturnValue {
                    self.returns.entry(function.id()).or_default().push(node);
                }
            }
            self.blocks.insert(block.label, (first, self.pieces.len() - 1));
        }
    }

    fn open(&mut self, label: Id) {
        let nodes = self.nodes.len()..self.nodes.len();
        self.pieces.push(Piece { label, nodes, ..Piece::default() });
    }

    fn push(&mut self, inst: &'m Inst, function: usize, is_result: bool) -> usize {
        let (node, piece) = (self.nodes.len(), self.pieces.len() - 1);
        self.nodes.push(Node { inst, piece, function, is_result });
        self.pieces[piece].nodes.end += 1;
        self.definitions.extend((inst.id != 0).then_some((inst.id, node)));
        node
    }

    /// Finishes the graph, without the edges that are never taken when a vertex is drawn: those
    /// that do not lead to the end, and those by which an invocation, before it has output
    /// anything, gives up both the counts and the `stores`. So a vertex shader does not repeat the
    /// test that lets its whole mesh group go.
    pub fn assume_output(&mut self, stores: impl Iterator<Item = usize>) -> Proof<()> {
        let sets_counts = |node: &&Node| {
            node.inst.op == Op::SetMeshOutputsEXT
                && node.inst.ids().all(|count| self.m.value(count) != Some(0))
        };
        let counts: Vec<_> = self.nodes.iter().filter(sets_counts).map(|node| node.piece).collect();
        let outputs: Vec<_> = stores.map(|n| self.nodes[n].piece).chain(counts.clone()).collect();
        let mut forward = self.successors();
        let ends = distances(&reversed(&forward), [EXIT].into_iter());
        forward.iter_mut().for_each(|targets| targets.retain(|&to| ends[to].is_some()));
        let backward = reversed(&forward);
        let may_count = distances(&backward, counts.into_iter());
        let may_output = distances(&backward, outputs.iter().copied());
        let after_output = distances(&forward, outputs.into_iter());
        for (from, targets) in forward.iter_mut().enumerate() {
            if may_count[from].is_some() && after_output[from].is_none() {
                targets.retain(|&to| may_output[to].is_some());
            }
        }

        let reached = distances(&forward, [self.entry].into_iter());
        let backward = reversed(&forward);
        for (place, (successors, mut predecessors)) in forward.into_iter().zip(backward).enumerate()
        {
            predecessors.retain(|&from| reached[from].is_some());
            let piece = &mut self.pieces[place];
            (piece.successors, piece.predecessors) = (successors, predecessors);
            piece.reached = reached[place].is_some();
        }
        self.find_loops()
    }

    fn find_loops(&mut self) -> Proof<()> {
        let mut bodies = Vec::new();
        for function in &self.m.functions {
            let dominance = Dominance::new(function)?;
            for (place, block) in function.blocks.iter().enumerate() {
                let header = self.blocks[&block.label].0;
                let latches = (dominance.predecessors[place].iter())
                    .filter(|&&from| dominance.dominates(place, from))
                    .map(|&from| self.blocks[&function.blocks[from].label].1)
                    .filter(|latch| self.pieces[header].predecessors.contains(latch));
                let merge = block.merge().filter(|merge| merge.op == Op::LoopMerge);
                match (&latches.collect::<Vec<_>>()[..], merge) {
                    ([], _) => {}
                    (&[latch], Some(merge)) => {
                        let found = Loop { header, latch, merge: self.blocks[&merge.arg(0)].0 };
                        bodies.push((self.body(found)?, found));
                    }
                    _ => return Err(TOO_COMPLEX),
                }
            }
        }
        bodies.sort_by_key(|(body, _)| body.len());
        for (body, found) in bodies {
            for piece in body {
                self.pieces[piece].depth += 1;
                self.pieces[piece].outer = Some(self.loops.len());
            }
            self.loops.push(found);
        }
        Ok(())
    }

    /// The pieces from which the loop can go on to its next iteration.
    fn body(&self, Loop { header, latch, .. }: Loop) -> Proof<Set<usize>> {
        let (mut body, mut work) = (Set::from_iter([header]), vec![latch]);
        while let Some(piece) = work.pop() {
            self.spend(1)?;
            if body.insert(piece) {
                work.extend(&self.pieces[piece].predecessors);
            }
        }
        Ok(body)
    }

    pub fn successors(&self) -> Vec<Vec<usize>> {
        self.pieces.iter().map(|piece| piece.successors.clone()).collect()
    }

    pub fn spend(&self, steps: usize) -> Proof<()> {
        self.fuel.set(self.fuel.get().checked_sub(steps).ok_or(TOO_COMPLEX)?);
        Ok(())
    }

    pub fn piece_of(&self, node: usize) -> &Piece {
        &self.pieces[self.nodes[node].piece]
    }

    /// The node that defines a value that is not global.
    pub fn definition(&self, id: Id) -> Option<usize> {
        self.definitions.get(&id).copied()
    }

    /// The values that a phi can take, each with the piece that it comes from.
    pub fn incoming(&self, phi: usize) -> impl Iterator<Item = (Id, usize)> {
        let Node { inst, piece, .. } = self.nodes[phi];
        let pairs = inst.args.chunks_exact(2).map(|p| (p[0].word(), self.blocks[&p[1].word()].1));
        pairs.filter(move |&(_, from)| {
            let from = &self.pieces[from];
            from.reached && from.successors.binary_search(&piece).is_ok()
        })
    }

    /// The variable that `pointer` leads back to, through access chains, copies and parameters.
    pub fn path(&self, mut pointer: Id) -> Proof<Option<Path>> {
        let mut indices = smallvec::SmallVec::<[Id; 4]>::new();
        loop {
            let inst = self.definition(pointer).map(|node| self.nodes[node].inst);
            let Some(inst) = inst.or(self.m.global(pointer)) else { return Ok(None) };
            self.spend(1 + inst.args.len())?;
            pointer = match inst.op {
                Op::Variable => {
                    indices.reverse();
                    return Ok(Some(Path { root: pointer, indices }));
                }
                Op::FunctionParameter => self.arguments.get(&pointer).copied().unwrap_or(0),
                Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject => {
                    indices.extend(inst.args[1..].iter().rev().map(|arg| arg.word()));
                    inst.arg(0)
                }
                _ => return Ok(None),
            };
        }
    }
}
