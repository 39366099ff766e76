//! An upper bound on the mesh groups that a task group emits. With one, the runtime can reserve
//! memory for a direct draw without reading anything back.
//!
//! A bound holds for every component of a 32-bit integer value, read as unsigned.

use crate::abi::MAX_GROUPS;
use crate::error::Result;
use crate::ir::pointers::{Path, Paths};
use crate::ir::*;

const MAX_DEPTH: u32 = 64;
/// How many operands and writes one analysis may look at.
const FUEL: u32 = 100_000;
const MAX_SUBGROUP: u32 = 128;

pub fn emit_bound(m: &Module, invocations: u32) -> Result<Option<u32>> {
    let mut analysis = Analysis::new(m, invocations)?;
    let mut product = |emit: &Inst| {
        let axes = [0, 1, 2].map(|i| analysis.bound(emit.arg(i)));
        if axes.contains(&Some(0)) {
            return Some(0);
        }
        axes.into_iter().try_fold(1u32, |product, axis| product.checked_mul(axis?))
    };
    let mut emits = m.insts().filter(|inst| inst.op == Op::EmitMeshTasksEXT);
    Ok(emits.try_fold(0, |most, emit| Some(product(emit)?.max(most))).filter(|&n| n <= MAX_GROUPS))
}

struct Analysis<'a> {
    m: &'a Module,
    invocations: u32,
    definitions: Map<Id, &'a Inst>,
    /// The arguments of each parameter, and the returned values of each function.
    incoming: Map<Id, Vec<Id>>,
    paths: Paths,
    /// For each variable, what may write it, and whether an invocation runs that at most once.
    writes: Map<Id, Vec<(&'a Inst, bool)>>,
    /// Variables and pointer parameters that may be written in ways not in `writes`.
    opaque: Set<Id>,
    /// For a load that follows a store in its block, the value stored.
    forwarded: Map<Id, Id>,
    known: Map<Id, Option<u32>>,
    depth: u32,
    fuel: u32,
}

impl<'a> Analysis<'a> {
    fn new(m: &'a Module, invocations: u32) -> Result<Self> {
        use StorageClass::{Function, Private, TaskPayloadWorkgroupEXT, Workgroup};
        let all = || m.globals().iter().chain(m.insts());
        let owned = |inst: &&Inst| {
            matches!(inst.op, Op::Variable | Op::FunctionParameter)
                && matches!(
                    m.class_of(inst.id),
                    Some(Function | Private | Workgroup | TaskPayloadWorkgroupEXT)
                )
                // Blocks of shared memory alias each other.
                && !m.is_decorated(m.pointee(inst.id), Decoration::Block)
        };
        let roots: Vec<Id> = all().filter(owned).map(|inst| inst.id).collect();
        let mut analysis = Self {
            m,
            invocations,
            definitions: all().map(|inst| (inst.id, inst)).collect(),
            incoming: Map::default(),
            paths: Paths::new(m, &roots)?,
            writes: Map::default(),
            opaque: Set::default(),
            forwarded: Map::default(),
            known: Map::default(),
            depth: 0,
            fuel: FUEL,
        };
        analysis.survey()?;
        Ok(analysis)
    }

    fn survey(&mut self) -> Result<()> {
        let m = self.m;
        let params: Map<Id, &[Inst]> =
            m.functions.iter().map(|f| (f.id(), &f.params[..])).collect();
        // Whether each function that is called runs at most once.
        let mut called: Map<Id, bool> = Map::default();
        // Pointer arguments, with their parameters, callers first.
        let mut passed = Vec::new();
        for function in m.callees_first()?.into_iter().rev().map(|place| &m.functions[place]) {
            let nesting = function.nesting();
            let function_once = called.get(&function.id()) != Some(&false);
            for block in &function.blocks {
                let once = function_once && nesting.get(&block.label).is_some_and(|n| !n.in_loop);
                self.forward(block);
                for inst in &block.insts {
                    match inst.op {
                        Op::FunctionCall => {
                            called
                                .entry(inst.arg(0))
                                .and_modify(|once| *once = false)
                                .or_insert(once);
                            for (arg, param) in inst.args_from(1).zip(params[&inst.arg(0)]) {
                                self.incoming.entry(param.id).or_default().push(arg);
                                passed
                                    .extend(self.paths.get(arg).map(|path| (path.root, param.id)));
                            }
                        }
                        Op::ReturnValue if self.paths.get(inst.arg(0)).is_none() => {
                            self.incoming.entry(function.id()).or_default().push(inst.arg(0));
                        }
                        _ => self.note_use(inst, once),
                    }
                }
            }
        }
        for (root, param) in passed.into_iter().rev() {
            let followed = self.paths.get(param).is_some() && !self.opaque.contains(&param);
            if !followed || self.writes.contains_key(&param) {
                self.opaque.insert(root);
            }
        }
        Ok(())
    }

    fn note_use(&mut self, inst: &'a Inst, once: bool) {
        if matches!(inst.op, Op::Load | Op::AtomicLoad | Op::EmitMeshTasksEXT)
            || self.paths.get(inst.id).is_some()
        {
            return;
        }
        for (place, id) in inst.ids().enumerate() {
            match self.paths.get(id) {
                Some(path)
                    if place == 0 && (inst.op == Op::Store || pointers::is_atomic(inst.op)) =>
                {
                    self.writes.entry(path.root).or_default().push((inst, once));
                }
                Some(path) => drop(self.opaque.insert(path.root)),
                None => {}
            }
        }
    }

    fn forward(&mut self, block: &Block) {
        let mut stored: Map<Id, Id> = Map::default();
        for inst in &block.insts {
            let local = |id| {
                self.m.class_of(id) == Some(StorageClass::Function)
                    && self.definitions.get(&id).is_some_and(|def| def.op == Op::Variable)
            };
            match inst.op {
                Op::Store if local(inst.arg(0)) => drop(stored.insert(inst.arg(0), inst.arg(1))),
                Op::Load => self.forwarded.extend(stored.get(&inst.arg(0)).map(|&v| (inst.id, v))),
                _ if inst.is_access_chain() => {}
                _ => inst.ids().filter_map(|id| self.paths.get(id)).for_each(|path| {
                    stored.remove(&path.root);
                }),
            }
        }
    }

    fn bound(&mut self, id: Id) -> Option<u32> {
        self.fuel = self.fuel.checked_sub(1)?;
        if let Some(&known) = self.known.get(&id) {
            return known;
        }
        let scalar = self.m.components(self.m.type_of(id)).0;
        if self.depth == MAX_DEPTH || !matches!(self.m.ty(scalar), Type::Int { width: 32, .. }) {
            return None;
        }
        // A value that depends on itself has no bound.
        self.known.insert(id, None);
        self.depth += 1;
        let bound = self.m.value_u32(id).or_else(|| self.derive(self.definitions.get(&id)?));
        self.depth -= 1;
        self.known.insert(id, bound);
        bound
    }

    fn incoming(&mut self, id: Id) -> Option<Vec<Id>> {
        let values = self.incoming.get(&id)?;
        self.fuel = self.fuel.checked_sub(values.len() as u32)?;
        Some(values.clone())
    }

    fn greatest(&mut self, ids: impl IntoIterator<Item = Id>) -> Option<u32> {
        ids.into_iter().try_fold(0, |most, id| Some(self.bound(id)?.max(most)))
    }

    fn least(&mut self, ids: impl IntoIterator<Item = Id>) -> Option<u32> {
        ids.into_iter().filter_map(|id| self.bound(id)).min()
    }

    fn derive(&mut self, inst: &Inst) -> Option<u32> {
        let (a, b, c) = (inst.arg(0), inst.arg(1), inst.arg(2));
        let lanes = self.invocations.min(MAX_SUBGROUP);
        match inst.op {
            Op::Undef | Op::ConstantNull => Some(0),
            Op::CopyObject | Op::Bitcast => self.bound(a),
            Op::ConstantComposite | Op::CompositeConstruct => self.greatest(inst.ids()),
            Op::CompositeExtract => match self.origin(a)? {
                from @ Inst { op: Op::ConstantComposite | Op::CompositeConstruct, .. }
                    if self.m.arity(from.ty) == Some(from.args.len() as u32) =>
                {
                    self.bound(from.arg(b as usize))
                }
                _ => self.bound(a),
            },
            Op::Select => self.greatest([b, c]),
            Op::Phi => self.greatest(inst.ids().step_by(2)),
            Op::FunctionParameter => self.incoming(inst.id).and_then(|args| self.greatest(args)),
            Op::FunctionCall => self.incoming(a).and_then(|values| self.greatest(values)),
            Op::IAdd => self.bound(a)?.checked_add(self.bound(b)?),
            Op::IMul => self.bound(a)?.checked_mul(self.bound(b)?),
            Op::BitwiseAnd => self.least([a, b]),
            Op::UMod => Some(self.bound(b)?.saturating_sub(1)),
            Op::UDiv => self.bound(a)?.checked_div(self.m.value_u32(b).unwrap_or(1)),
            Op::ShiftRightLogical => {
                self.bound(a).unwrap_or(u32::MAX).checked_shr(self.m.value_u32(b).unwrap_or(0))
            }
            Op::ShiftLeftLogical => self.bound(a)?.checked_mul(1u32.checked_shl(self.bound(b)?)?),
            Op::BitCount => self.m.ty(self.m.components(self.m.type_of(a)).0).width(),
            Op::GroupNonUniformBallotBitCount => match self.origin(c).map(|def| def.op) {
                Some(Op::GroupNonUniformBallot) => Some(lanes),
                _ => Some(MAX_SUBGROUP),
            },
            Op::GroupNonUniformIAdd => self.bound(c)?.checked_mul(lanes),
            Op::GroupNonUniformUMax => self.bound(c),
            Op::GroupNonUniformBroadcast | Op::GroupNonUniformBroadcastFirst => self.bound(b),
            Op::Load | Op::AtomicLoad => match self.forwarded_value(inst) {
                Some(value) => self.bound(value),
                None => self.contents(&self.paths.get(a)?.clone(), 0),
            },
            _ => match self.m.glsl_op(inst)? {
                GlslStd450Op::UMin => self.least(inst.args_from(2)),
                GlslStd450Op::UMax => self.greatest(inst.args_from(2)),
                GlslStd450Op::UClamp => self.greatest(inst.args_from(3)),
                GlslStd450Op::SClamp => self.greatest(inst.args_from(3)).filter(|&n| n < 1 << 31),
                _ => None,
            },
        }
    }

    fn forwarded_value(&self, load: &Inst) -> Option<Id> {
        self.forwarded.get(&load.id).copied().filter(|_| !self.opaque.contains(&load.arg(0)))
    }

    /// The instruction that computed `id`, seen through a variable with one store.
    fn origin(&self, id: Id) -> Option<&'a Inst> {
        let def = *self.definitions.get(&id)?;
        let only_store = || match self.writes.get(&def.arg(0))?[..] {
            [(store, _)] if store.op == Op::Store && store.arg(0) == def.arg(0) => {
                let variable = self.definitions.get(&def.arg(0))?;
                let plain = variable.op == Op::Variable && variable.args.len() == 1;
                (plain && !self.opaque.contains(&variable.id)).then(|| store.arg(1))
            }
            _ => None,
        };
        match def.op {
            Op::Load => {
                self.definitions.get(&self.forwarded_value(def).or_else(only_store)?).copied()
            }
            _ => Some(def),
        }
    }

    /// The most that is ever in the memory at `path`: the greatest store, plus every addition.
    fn contents(&mut self, path: &Path, calls: u32) -> Option<u32> {
        let root = *self.definitions.get(&path.root)?;
        let writes = self.writes.get(&path.root).cloned().unwrap_or_default();
        self.fuel = self.fuel.checked_sub(1 + writes.len() as u32)?;
        if self.opaque.contains(&path.root) || calls + self.depth >= MAX_DEPTH {
            return None;
        }
        if root.op == Op::FunctionParameter {
            let args = self.incoming(root.id).filter(|_| writes.is_empty())?;
            return args.into_iter().try_fold(0, |most, arg| {
                let mut whole = self.paths.get(arg)?.clone();
                whole.indices.extend_from_slice(&path.indices);
                Some(self.contents(&whole, calls + 1)?.max(most))
            });
        }
        let mut stored = root.ids().collect::<Vec<_>>();
        let mut added = 0u32;
        for (write, once) in writes {
            let apart = |(&a, &b): (&Id, &Id)| {
                self.m.value(a).zip(self.m.value(b)).is_some_and(|(a, b)| a != b)
            };
            if self.paths.get(write.arg(0))?.indices.iter().zip(&path.indices).any(apart) {
                continue;
            }
            match write.op {
                Op::Store => stored.push(write.arg(1)),
                Op::AtomicStore | Op::AtomicExchange | Op::AtomicUMax => stored.push(write.arg(3)),
                Op::AtomicIAdd if once => added = added.checked_add(self.bound(write.arg(3))?)?,
                Op::AtomicIIncrement if once => added = added.checked_add(1)?,
                _ => return None,
            }
        }
        // What was never set could hold anything.
        stored.first()?;
        self.greatest(stored)?.checked_add(added.checked_mul(self.invocations)?)
    }
}
