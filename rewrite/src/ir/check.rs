//! The rules that passes rely on: types and constants are finite and well formed, every id that is
//! used is defined where it can be seen, branches and calls fit, and nothing recurses.

use super::*;
use crate::error::{malformed, unsupported};

impl Module {
    pub(super) fn check(&self) -> Result<()> {
        self.check_globals()?;
        let functions: Map<Id, &Function> = self.functions.iter().map(|f| (f.id(), f)).collect();
        // For each local id, its function.
        let mut owners = vec![0; self.slots.len()];
        for function in &self.functions {
            self.check_function(function, &functions, &mut owners)?;
        }
        for entry in &self.entries {
            let plain = |f: &&Function| f.params.is_empty() && self.ty(f.def.ty) == Type::Void;
            if !functions.get(&entry.function).is_some_and(plain) {
                return Err(malformed!("the entry point {:?} has no fit function", entry.name));
            }
            let is_variable = |id| self.global(id).is_some_and(Inst::is_variable);
            if let Some(id) = entry.interface.iter().find(|&&id| !is_variable(id)) {
                return Err(malformed!("%{id} is in an interface, but is no global variable"));
            }
        }
        self.callees_first().map(drop)
    }

    fn check_globals(&self) -> Result<()> {
        // The depth and the number of members of each type so far.
        let mut sizes: Map<Id, (u32, u32)> = Map::default();
        for (place, inst) in self.globals.iter().enumerate() {
            if inst.op == Op::TypeForwardPointer {
                let pointer = self.global(inst.arg(0)).map(|inst| inst.op);
                if !matches!(pointer, Some(Op::TypePointer | Op::TypeUntypedPointerKHR)) {
                    return Err(malformed!("the pointer type %{} is never defined", inst.arg(0)));
                }
                sizes.insert(inst.arg(0), (1, 1));
                continue;
            }
            let earlier = |id| (1..=place as u32).contains(&self.slot(id).global);
            if let Some(id) = inst.ids().find(|&id| !earlier(id) && !sizes.contains_key(&id)) {
                return Err(malformed!("%{} uses %{id} before its definition", inst.id));
            }
            if !self.is_well_formed(inst) {
                return Err(malformed!("the Op{:?} %{} is ill formed", inst.op, inst.id));
            }
            if inst.op.is_type() {
                let opaque = matches!(inst.op, Op::TypePointer | Op::TypeFunction);
                let parts = inst.ids().filter(|_| !opaque).filter_map(|id| sizes.get(&id));
                let (depth, members) =
                    parts.fold((0, 0), |(d, n), part| (part.0.max(d), n + u64::from(part.1)));
                let depth = Cause::limit("type nesting", u64::from(depth) + 1, MAX_TYPE_DEPTH)?;
                let members = Cause::limit("a type's member count", members + 1, MAX_TYPE_MEMBERS)?;
                sizes.insert(inst.id, (depth, members));
            }
        }
        Ok(())
    }

    fn is_well_formed(&self, inst: &Inst) -> bool {
        let (a, b) = (inst.arg(0), inst.arg(1));
        let is_type = |id| self.global(id).is_some_and(|inst| inst.op.is_type());
        let is_data = |id| is_type(id) && self.ty(id) != Type::Void;
        match inst.op {
            Op::TypeInt => matches!(a, 8 | 16 | 32 | 64) && b <= 1,
            Op::TypeFloat => matches!(a, 8 | 16 | 32 | 64),
            Op::TypeVector => self.ty(a).width().is_some() && (2..=4).contains(&b),
            Op::TypeMatrix => matches!(self.ty(a), Type::Vector { .. }) && (2..=4).contains(&b),
            Op::TypeArray => is_data(a) && self.is_integer(b),
            Op::TypeRuntimeArray | Op::TypeStruct => inst.ids().all(is_data),
            Op::TypePointer | Op::TypeFunction => inst.ids().all(is_type),
            Op::Constant | Op::SpecConstant => match self.ty(inst.ty) {
                Type::Int { width, .. } | Type::Float { width } => {
                    inst.args.len() as u32 == width.div_ceil(32)
                }
                _ => false,
            },
            Op::ConstantTrue | Op::ConstantFalse | Op::SpecConstantTrue | Op::SpecConstantFalse => {
                self.ty(inst.ty) == Type::Bool
            }
            // Types that this module does not know, such as cooperative matrices, have no parts.
            Op::ConstantComposite | Op::SpecConstantComposite => {
                self.ty(inst.ty) == Type::Other
                    || self.arity(inst.ty).is_none_or(|n| n as usize == inst.args.len())
                        && inst.ids().zip(0..).all(|(id, i)| {
                            self.type_of(id) != 0 && self.type_of(id) == self.part(inst.ty, i)
                        })
            }
            Op::Variable => {
                self.class_of(inst.id).is_some_and(|class| class as u32 == a)
                    && inst.ids().all(|id| self.type_of(id) == self.pointee(inst.id))
            }
            _ => true,
        }
    }

    fn is_integer(&self, value: Id) -> bool {
        matches!(self.ty(self.type_of(value)), Type::Int { .. })
    }

    fn check_function(
        &self,
        function: &Function,
        functions: &Map<Id, &Function>,
        owners: &mut [Id],
    ) -> Result<()> {
        let labels: Set<Id> = function.blocks.iter().map(|block| block.label).collect();
        for id in function.insts().map(|inst| inst.id).chain(labels.iter().copied()) {
            owners[id as usize] = function.id();
        }
        let signature = std::iter::once(&function.def).chain(&function.params).map(|inst| inst.ty);
        let declared = self.global(function.def.arg(1)).filter(|ty| ty.op == Op::TypeFunction);
        if !declared.is_some_and(|ty| ty.ids().eq(signature)) {
            return Err(malformed!("the function %{} does not have its type", function.id()));
        }
        for inst in function.insts() {
            let visible = |id: Id| {
                id != 0 && owners.get(id as usize) == Some(&function.id())
                    || self.global(id).is_some()
                    || functions.contains_key(&id)
                    || self.imports.iter().any(|import| import.0 == id)
            };
            if let Some(id) = inst.ids().find(|&id| !visible(id)) {
                return Err(malformed!("Op{:?} uses %{id}, which is not defined", inst.op));
            }
            if inst.op == Op::ExtInstWithForwardRefsKHR {
                return Err(unsupported!("Op{:?}", inst.op));
            }
            if !flow::targets(inst).all(|id| labels.contains(&id)) || !self.fits(inst, functions) {
                return Err(malformed!("the operands of an Op{:?} do not fit it", inst.op));
            }
        }
        Ok(())
    }

    /// Checks the instructions that passes take apart.
    fn fits(&self, inst: &Inst, functions: &Map<Id, &Function>) -> bool {
        let (a, b) = (inst.arg(0), inst.arg(1));
        let untyped =
            |id| self.global(self.type_of(id)).is_some_and(|t| t.op == Op::TypeUntypedPointerKHR);
        match inst.op {
            Op::Variable => self.is_well_formed(inst),
            Op::Load => self.pointee(a) == inst.ty || untyped(a),
            Op::Store => self.type_of(b) != 0 && (self.pointee(a) != 0 || untyped(a)),
            Op::AccessChain | Op::InBoundsAccessChain => {
                self.pointee(a) != 0
                    && self.pointee(inst.id) != 0
                    && inst.args_from(1).all(|id| self.is_integer(id))
            }
            Op::FunctionCall => functions.get(&a).is_some_and(|callee| {
                callee.def.ty == inst.ty && callee.params.len() + 1 == inst.args.len()
            }),
            Op::SetMeshOutputsEXT | Op::EmitMeshTasksEXT => inst
                .ids()
                .take(3)
                .all(|id| matches!(self.ty(self.type_of(id)), Type::Int { width: 32, .. })),
            _ => true,
        }
    }
}
