//! Cuts a copy of the mesh shader down to its slice. Every block stays: a branch that nothing
//! needs gets a constant condition, which the driver folds.

use super::graph::{Graph, cases};
use super::header::load_words;
use super::owners::Owners;
use super::slice::Slice;
use crate::error::Result;
use crate::ir::*;
use crate::memory::from_words;

pub struct Cut<'a> {
    pub graph: &'a Graph<'a>,
    pub slice: &'a Slice,
    pub owners: &'a Owners,
    /// The private variables that will hold the vertex's round, and the words of each capture.
    pub round: Id,
    pub captures: &'a [Id],
}

impl Cut<'_> {
    /// `m` has the functions of the graph's module.
    pub fn apply(&self, m: &mut Module) -> Result<()> {
        let graph = self.graph;
        let void = m.void();
        let mut functions = std::mem::take(&mut m.functions);
        for function in &mut functions {
            function.params.retain(|param| self.is_live(param.id));
            function.variables.retain(|variable| self.is_live(variable.id));
            let returns = graph.returns.get(&function.id());
            if !returns.is_some_and(|nodes| nodes.iter().any(|&node| self.slice.live[node])) {
                function.def.ty = void;
                m.set_type_of(function.id(), void);
            }
            m.update_function_type(function);
        }
        m.functions = functions;

        let in_block = |inst: &Inst| !matches!(inst.op, Op::FunctionParameter | Op::Variable);
        let nodes = graph.nodes.iter().enumerate();
        let mut nodes = nodes.filter(|(_, node)| in_block(node.inst) && !node.is_result);
        let latches: Map<usize, _> =
            (self.owners.strided.iter()).map(|&l| (graph.loops[l].latch, graph.loops[l])).collect();
        let params: Map<Id, &[Inst]> =
            graph.m.functions.iter().map(|f| (f.id(), &f.params[..])).collect();
        // The phis that become other instructions, which must come after those that stay.
        let mut late = Vec::new();
        m.rewrite(|b, mut inst| {
            let Some((node, place)) = nodes.next() else { return Ok(()) };
            let live = self.slice.live[node];
            if inst.op != Op::Phi {
                late.drain(..).try_for_each(|(node, phi)| self.redefine(b, node, phi))?;
            }
            let is_replaced = self.slice.captured.contains_key(&inst.id)
                || self.slice.counters.contains_key(&inst.id);
            match inst.op {
                _ if inst.is_terminator() && latches.contains_key(&place.piece) => {
                    let around = latches[&place.piece];
                    let [header, merge] =
                        [around.header, around.merge].map(|p| graph.pieces[p].label);
                    let again = b.boolean(false);
                    b.effect(Op::BranchConditional, &[again, header, merge]);
                }
                Op::BranchConditional | Op::Switch if !live => {
                    let target = self.slice.shortcuts[place.piece].map(|to| graph.pieces[to].label);
                    inst.args[0] = Arg::Id(condition_for(b, &inst, target.unwrap_or(inst.arg(1))));
                    b.push(inst);
                }
                Op::ReturnValue if !live => b.leave(),
                Op::SelectionMerge | Op::LoopMerge => b.push(inst),
                _ if inst.is_terminator() => b.push(inst),
                Op::FunctionCall => {
                    let passed = inst.args_from(1).zip(params[&inst.arg(0)]);
                    let passed = passed.filter(|(_, param)| self.is_live(param.id));
                    let passed: Vec<Id> = passed.map(|(argument, _)| argument).collect();
                    let result = live.then(|| b.call(inst.arg(0), &passed));
                    match result.filter(|&result| b.type_of(result) == inst.ty) {
                        _ if !self.is_live(inst.id) => {}
                        _ if is_replaced => self.redefine(b, node, inst)?,
                        Some(result) => b.define(inst.id, result),
                        None => b.push(Inst::new(Op::Undef, inst.ty, inst.id, [])),
                    }
                }
                _ if !live => {}
                Op::Phi if is_replaced => late.push((node, inst)),
                _ if is_replaced => self.redefine(b, node, inst)?,
                Op::Phi => {
                    // What comes by an edge that is never taken may be gone.
                    for value in inst.args.iter_mut().step_by(2) {
                        if b.global(value.word()).is_none() && !self.is_live(value.word()) {
                            *value = Arg::Id(b.intern(Op::Undef, inst.ty, []));
                        }
                    }
                    b.push(inst);
                }
                _ => b.push(inst),
            }
            Ok(())
        })
    }

    fn is_live(&self, id: Id) -> bool {
        self.graph.definition(id).is_some_and(|node| self.slice.live[node])
    }

    /// Defines the result of `inst`, which is a capture or a counter.
    fn redefine(&self, b: &mut Builder, node: usize, inst: Inst) -> Result<()> {
        let value = if let Some(&place) = self.slice.captured.get(&inst.id) {
            let words = load_words(b, self.captures[place])?;
            from_words(b, inst.ty, &words)
        } else {
            let graph = self.graph;
            let first = match inst.op {
                Op::Phi => {
                    let mut incoming = graph.incoming(node);
                    let outer = graph.piece_of(node).outer;
                    incoming.find(|&(_, from)| graph.pieces[from].outer != outer).map_or(0, |v| v.0)
                }
                _ => b.load(inst.arg(0)),
            };
            let round = b.load(self.round);
            let steps = b.binary_u32(Op::IMul, round, self.slice.counters[&inst.id]);
            b.binary(Op::IAdd, first, steps)
        };
        b.define(inst.id, value);
        Ok(())
    }
}

/// A constant that makes `branch` go to `target`.
fn condition_for(b: &mut Builder, branch: &Inst, target: Id) -> Id {
    if branch.op == Op::BranchConditional {
        return b.boolean(branch.arg(1) == target);
    }
    let cases: Vec<_> = cases(b, branch).collect();
    let taken: Set<u64> = cases.iter().map(|&(value, _)| value).collect();
    let value = cases.iter().find(|&&(_, label)| label == target).map(|&(value, _)| value);
    let value = value.or_else(|| (0..).find(|value| !taken.contains(value))).unwrap_or(0);
    let ty = b.type_of(branch.arg(0));
    b.constant(ty, value)
}
