//! Gathers the nodes that the stores to a vertex depend on, for their values or for being run.
//!
//! It does so twice. The first time shows which integers are the same for a whole mesh group. The
//! second time it stops at those: the compute shader *captures* them in the header, and so the
//! vertex shader skips the chain of loads that leads there.

use super::graph::{self, EXIT, Graph};
use super::locals::{Locals, is_local};
use super::owners::{self, Owners};
use super::rules::{Rules, pointer_read_by};
use super::{Obstacle, Proof, TOO_COMPLEX, require};
use crate::ir::*;

const CARRIED: Obstacle = Obstacle("a vertex depends on another iteration of its loop");
/// More would cost more memory traffic than they save.
const MAX_CAPTURES: usize = 8;
/// How many arithmetic instructions and loads a replay may spend on vertices that it drops.
const MAX_WASTE: usize = 96;

/// What a value may differ by.
const BY_GROUP: u8 = 1;
const BY_INVOCATION: u8 = 2;

/// An integer or address that a mesh group computes at most once, the same in all invocations.
#[derive(Clone, PartialEq)]
pub struct Capture {
    pub ty: Id,
    /// It is the part at `indices` of `value`.
    pub value: Id,
    pub indices: Vec<u32>,
}

#[derive(Default)]
pub struct Slice {
    /// By node.
    pub live: Vec<bool>,
    /// The global variables that it names.
    pub variables: Set<Id>,
    /// The step of each value that is a counter of a strided loop.
    pub counters: Map<Id, u32>,
    pub captures: Vec<Capture>,
    /// The values that are captures, each with its place in `captures`.
    pub captured: Map<Id, usize>,
    /// For each piece, the one after it on the shortest way to the end. A branch that is not live
    /// goes there.
    pub shortcuts: Vec<Option<usize>>,
}

impl Slice {
    pub fn new(locals: &Locals, owners: &Owners, rules: &Rules) -> Proof<Self> {
        let graph = locals.graph;
        let mut edges = graph.successors();
        for &place in &owners.strided {
            edges[graph.loops[place].latch] = vec![graph.loops[place].merge];
        }
        let backward = graph::reversed(&edges);
        let distances = graph::distances(&backward, [EXIT].into_iter());
        let nearest = |targets: &Vec<usize>| {
            targets.iter().copied().min_by_key(|&to| distances[to].unwrap_or(u32::MAX))
        };
        let deciders = deciders(graph, &edges, &backward)?;

        let slicer = Slicer { locals, owners, rules, edges: &edges, deciders: &deciders };
        let (_, needs) = slicer.run(&[])?;
        let (mut slice, _) = slicer.run(&spread(graph, needs))?;
        slice.shortcuts = edges.iter().map(nearest).collect();

        let works = |(node, live): &(&graph::Node, &bool)| {
            let is_load = node.inst.op == Op::Load && !is_local(graph.m, node.inst.arg(0));
            let computes =
                (Op::SampledImage as u32..=Op::BitCount as u32).contains(&(node.inst.op as u32));
            **live && (is_load || computes || node.inst.op == Op::ExtInst)
        };
        let work = graph.nodes.iter().zip(&slice.live).filter(works).count();
        let waste = work - work / owners.replayed.max(1);
        require(waste <= MAX_WASTE, "each vertex would repeat the work of several")?;
        Ok(slice)
    }
}

/// For each piece, those whose branches decide whether it runs.
fn deciders(
    graph: &Graph,
    edges: &[Vec<usize>],
    backward: &[Vec<usize>],
) -> Proof<Vec<Vec<usize>>> {
    let after = dominance::parents(backward, edges)?;
    let mut deciders = vec![Vec::new(); edges.len()];
    for (branch, targets) in edges.iter().enumerate() {
        for &target in targets.iter().filter(|_| targets.len() > 1 && graph.pieces[branch].reached)
        {
            let mut piece = target;
            while Some(piece) != after[branch] {
                graph.spend(1)?;
                deciders[piece].push(branch);
                piece = after[piece].ok_or(TOO_COMPLEX)?;
            }
        }
    }
    Ok(deciders)
}

/// What the first run learns.
struct Needs {
    /// By node, those that need it.
    users: Vec<Vec<usize>>,
    /// The nodes that differ by themselves.
    seeds: Vec<(usize, u8)>,
}

/// What each node may differ by.
fn spread(graph: &Graph, Needs { users, seeds: mut work }: Needs) -> Vec<u8> {
    let mut differs = vec![0; graph.nodes.len()];
    while let Some((node, by)) = work.pop() {
        if differs[node] & by == 0 {
            differs[node] |= by;
            work.extend(users[node].iter().map(|&user| (user, by)));
        }
    }
    differs
}

struct Slicer<'a> {
    locals: &'a Locals<'a>,
    owners: &'a Owners,
    rules: &'a Rules,
    /// With each strided loop ending after one iteration.
    edges: &'a [Vec<usize>],
    deciders: &'a [Vec<usize>],
}

impl Slicer<'_> {
    fn run(&self, differs: &[u8]) -> Proof<(Slice, Needs)> {
        let (graph, m) = (self.locals.graph, self.locals.graph.m);
        let mut slice = Slice { live: vec![false; graph.nodes.len()], ..Slice::default() };
        let mut needs = Needs { users: vec![Vec::new(); graph.nodes.len()], seeds: Vec::new() };
        let mut work: Vec<usize> = self.owners.stores.iter().map(|store| store.node).collect();
        while let Some(node) = work.pop() {
            if std::mem::replace(&mut slice.live[node], true) {
                continue;
            }
            let graph::Node { inst, piece, function, .. } = graph.nodes[node];
            let mut needed = Vec::from_iter(graph.calls.get(&m.functions[function].id()).copied());
            if !self.capture(node, differs, &mut slice)? {
                self.rules.check(m, inst)?;
                needed.extend(self.deciders[piece].iter().map(|&branch| self.last_of(branch)));
                for id in self.operands(node, &mut needed, &mut slice)? {
                    needed.extend(graph.definition(id));
                    if m.global(id).is_some_and(Inst::is_variable) {
                        self.rules.check_variable(m, id)?;
                        needs.seeds.extend(differs_by(m, id).map(|by| (node, by)));
                        slice.variables.insert(id);
                    }
                }
            }
            needs.seeds.extend(self.strided(node).map(|_| (node, BY_INVOCATION)));
            graph.spend(needed.len())?;
            for other in needed {
                let home = self.strided(other);
                require(home.is_none() || home == self.strided(node), CARRIED.0)?;
                needs.users[other].push(node);
                work.push(other);
            }
        }
        Ok((slice, needs))
    }

    fn last_of(&self, piece: usize) -> usize {
        self.locals.graph.pieces[piece].nodes.end - 1
    }

    /// The strided loop around `node`.
    fn strided(&self, node: usize) -> Option<usize> {
        self.locals.graph.piece_of(node).outer.filter(|outer| self.owners.strided.contains(outer))
    }

    /// The ids whose values `node` needs. Adds the other nodes that it needs to `needed`.
    fn operands(&self, node: usize, needed: &mut Vec<usize>, slice: &mut Slice) -> Proof<Vec<Id>> {
        let (locals, graph) = (self.locals, self.locals.graph);
        let graph::Node { inst, piece, is_result, .. } = graph.nodes[node];
        if self.strided(node).is_some()
            && let Some(counter) = owners::counter(locals, self.owners.size, inst.id)?
        {
            slice.counters.insert(inst.id, counter.step);
            needed.extend(counter.first_store);
            return Ok(vec![counter.first_store.map_or(counter.first.value, |_| inst.arg(0))]);
        }
        if let Some(pointer) = pointer_read_by(inst).filter(|&id| is_local(graph.m, id)) {
            for source in locals.sources(node, &locals.place(pointer)?)? {
                let Some(write) = source.node else { continue };
                require(!source.carried || self.strided(write).is_none(), CARRIED.0)?;
                needed.push(write);
            }
        }
        Ok(match inst.op {
            Op::FunctionCall if is_result => {
                let returns = graph.returns.get(&inst.arg(0)).into_iter().flatten();
                needed.extend(returns.filter(|&&node| graph.piece_of(node).reached));
                Vec::new()
            }
            Op::FunctionCall => Vec::new(),
            Op::FunctionParameter => Vec::from_iter(graph.arguments.get(&inst.id).copied()),
            Op::BranchConditional | Op::Switch => vec![inst.arg(0)],
            Op::Phi => {
                let mut strided = self.owners.strided.iter().map(|&place| graph.loops[place]);
                graph.spend(self.owners.strided.len())?;
                require(!strided.any(|l| l.header == piece || l.merge == piece), CARRIED.0)?;
                let incoming = graph.incoming(node).map(|(value, from)| {
                    let branch = (self.edges[from].len() > 1).then_some(from);
                    let branches = self.deciders[from].iter().copied().chain(branch);
                    needed.extend(branches.map(|branch| self.last_of(branch)));
                    value
                });
                incoming.collect()
            }
            _ => inst.ids().collect(),
        })
    }

    /// Makes `node` a capture if it can be one.
    fn capture(&self, node: usize, differs: &[u8], slice: &mut Slice) -> Proof<bool> {
        let (graph, m) = (self.locals.graph, self.locals.graph.m);
        let inst = graph.nodes[node].inst;
        let is_index = matches!(m.ty(inst.ty), Type::Int { width: 32, .. })
            || inst.op == Op::Load
                && m.class_of(inst.id) == Some(StorageClass::PhysicalStorageBuffer);
        let is_value = inst.op != Op::FunctionParameter && graph.definition(inst.id) == Some(node);
        if differs.is_empty() || !is_index || !is_value {
            return Ok(false);
        }
        let origin = self.locals.origin(inst.id.into())?;
        let is_uniform =
            |&made: &usize| differs[made] == BY_GROUP && graph.piece_of(made).depth == 0;
        if graph.definition(origin.value).filter(is_uniform).is_none() {
            return Ok(false);
        }
        let indices = self.locals.indices_of(m.type_of(origin.value), origin.offset)?;
        let ty = indices.iter().fold(m.type_of(origin.value), |ty, &index| m.part(ty, index));
        let capture = Capture { ty, value: origin.value, indices };
        let place = slice.captures.iter().position(|other| *other == capture);
        let place = place.unwrap_or(slice.captures.len());
        if place == MAX_CAPTURES || ty != inst.ty {
            return Ok(false);
        }
        slice.captures.extend((place == slice.captures.len()).then_some(capture));
        slice.captured.insert(inst.id, place);
        Ok(true)
    }
}

fn differs_by(m: &Module, variable: Id) -> Option<u8> {
    use BuiltIn::{DrawIndex, NumWorkgroups, WorkgroupId};
    match (m.class_of(variable)?, m.built_in(variable)) {
        (StorageClass::PushConstant | StorageClass::TaskPayloadWorkgroupEXT, _)
        | (StorageClass::Input, Some(WorkgroupId | NumWorkgroups | DrawIndex)) => Some(BY_GROUP),
        (StorageClass::Input, _) => Some(BY_INVOCATION),
        _ => None,
    }
}
