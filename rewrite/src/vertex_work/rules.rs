//! What a vertex shader may do in a mesh shader's place: it must get the same result although it
//! runs later, alone, beside other groups' vertices, and any number of times.

use super::descriptors::{is_storage, without_arrays};
use super::locals::is_local;
use super::{Neighbours, Proof, descriptors, require};
use crate::Options;
use crate::ir::pointers::Paths;
use crate::ir::*;

const SHARED: &str = "a vertex depends on shared memory";
const MAY_CHANGE: &str = "a vertex depends on memory that may change before the draw";
const OTHER_INPUT: &str = "a vertex depends on a built-in that vertex shaders cannot rebuild";
const IMPURE: &str = "a vertex depends on an atomic, subgroup, clock or other special operation";

/// What one stage may write.
#[derive(Default)]
struct Writes {
    /// Sets and bindings.
    bindings: Set<[Option<u32>; 2]>,
    /// Through device addresses.
    addresses: bool,
    /// Through a descriptor that cannot be told.
    any_binding: bool,
    /// Through something that is not `Restrict`.
    unrestricted: bool,
}

fn binding(m: &Module, variable: Id) -> [Option<u32>; 2] {
    [Decoration::DescriptorSet, Decoration::Binding].map(|kind| m.decoration(variable, kind))
}

/// Whether `pointer` has the decoration, and then each member of what it points to.
fn qualified(m: &Module, pointer: Id, kind: Decoration) -> (bool, impl Iterator<Item = bool>) {
    let ty = without_arrays(m, m.pointee(pointer));
    let members = if let Type::Struct { members } = m.ty(ty) { members } else { 0 };
    (m.is_decorated(pointer, kind), (0..members).map(move |i| m.is_decorated((ty, i), kind)))
}

fn is_restricted(m: &Module, variable: Id) -> bool {
    let (whole, members) = qualified(m, variable, Decoration::Restrict);
    whole || members.reduce(|all, member| all && member) == Some(true)
}

impl Writes {
    fn add(&mut self, m: &Module) -> Proof<()> {
        use StorageClass::{Image, PhysicalStorageBuffer, StorageBuffer, Uniform};
        let is_resource = |inst: &&Inst| inst.is_variable() && is_storage(m, inst.id);
        let roots: Vec<Id> = m.globals().iter().filter(is_resource).map(|inst| inst.id).collect();
        let paths = Paths::new(m, &roots)?;
        // The pointer that each image or texel came from.
        let mut images = Map::default();
        for inst in m.insts() {
            let operands = match inst.op {
                Op::Load | Op::ImageTexelPointer => {
                    images.extend(paths.get(inst.arg(0)).map(|path| (inst.id, path)));
                    0
                }
                Op::Store | Op::CopyMemory | Op::ImageWrite => 1,
                Op::AtomicLoad | Op::FunctionCall | Op::ReturnValue => 0,
                op if op != Op::ExtInst && is_pure(op) => 0,
                _ => usize::MAX,
            };
            for id in inst.ids().take(operands) {
                let class = m.class_of(id);
                if class == Some(PhysicalStorageBuffer) {
                    (self.addresses, self.unrestricted) = (true, true);
                } else if inst.op == Op::ImageWrite
                    || matches!(class, Some(StorageBuffer | Uniform | Image))
                {
                    let root = paths.get(id).or(images.get(&id).copied()).map(|path| path.root);
                    self.bindings.extend(root.map(|root| binding(m, root)));
                    self.any_binding |= root.is_none();
                    self.unrestricted |= root.is_none_or(|root| !is_restricted(m, root));
                }
            }
        }
        Ok(())
    }
}

/// Its result depends only on its operands and on what they point to.
fn is_pure(op: Op) -> bool {
    use Op::*;
    let within = |first: Op, last: Op| (first as u32..=last as u32).contains(&(op as u32));
    within(VectorExtractDynamic, SampledImage)
        || within(ImageFetch, ImageRead)
        || within(ImageQuerySizeLod, ImageQuerySize)
        || within(ImageQueryLevels, BitCount)
        || within(AccessChain, ArrayLength)
        || within(SDot, SUDotAccSat)
        || matches!(op, Undef | Load | Phi | CopyLogical | Image | ExpectKHR)
        || matches!(op, ImageSampleExplicitLod | ImageSampleDrefExplicitLod)
        || matches!(op, ImageSampleProjExplicitLod | ImageSampleProjDrefExplicitLod)
}

pub struct Rules {
    /// Of all three stages.
    writes: Writes,
    /// The mesh shader writes memory that any other storage variable may be bound to as well.
    aliases: bool,
    non_uniform_arrays: u32,
}

impl Rules {
    pub fn new(mesh: &Module, neighbours: Neighbours, options: &Options) -> Proof<Self> {
        require(!mesh.has_capability(Capability::UntypedPointersKHR), "pointers are untyped")?;
        let mut writes = Writes::default();
        writes.add(mesh)?;
        // Between stages, one buffer under two bindings is no new hazard: tasks have ended before
        // either reader starts, and fragments race with both.
        let aliases = writes.unrestricted;
        [neighbours.task, neighbours.fragment].iter().flatten().try_for_each(|m| writes.add(m))?;
        Ok(Self { writes, aliases, non_uniform_arrays: options.non_uniform_arrays })
    }

    /// For each instruction of the slice.
    pub fn check(&self, m: &Module, inst: &Inst) -> Proof<()> {
        use Op::*;
        let allowed = match inst.op {
            Store | CopyMemory | Variable | FunctionParameter | FunctionCall | ReturnValue => true,
            BranchConditional | Switch => true,
            ExtInst => m.glsl_op(inst).is_some(),
            op => is_pure(op),
        };
        require(allowed, IMPURE)?;
        let is_logical =
            m.class_of(inst.id).is_some_and(|c| c != StorageClass::PhysicalStorageBuffer);
        let chooses = matches!(inst.op, Phi | Select | FunctionCall | Load | Undef);
        require(!(is_logical && chooses), "a vertex depends on a variable pointer")?;

        if let Some(pointer) = pointer_read_by(inst) {
            let class = m.class_of(pointer);
            require(class != Some(StorageClass::Output), "a vertex depends on an output")?;
            let by_address = class == Some(StorageClass::PhysicalStorageBuffer);
            require(!(by_address && (self.writes.addresses || self.aliases)), MAY_CHANGE)?;
            let mask = inst.args_from(if inst.op == Load { 1 } else { 2 }).next().unwrap_or(0);
            let plain = MemoryAccess::ALIGNED | MemoryAccess::NONTEMPORAL;
            require(mask & !plain.bits() == 0 || is_local(m, pointer), MAY_CHANGE)?;
        }
        if matches!(inst.op, Load | CopyMemory) || inst.is_access_chain() {
            for kind in [Decoration::Coherent, Decoration::Volatile] {
                let (whole, mut members) =
                    qualified(m, pointer_read_by(inst).unwrap_or(inst.arg(0)), kind);
                require(!whole && !members.any(|member| member), MAY_CHANGE)?;
            }
        }
        if inst.op == ImageRead {
            use rspirv::spirv::ImageOperands as Texel;
            let shared = Texel::NON_PRIVATE_TEXEL | Texel::VOLATILE_TEXEL;
            require(inst.arg(2) & shared.bits() == 0, MAY_CHANGE)?;
        }
        let may_diverge = |needed| self.non_uniform_arrays >> descriptors::feature(needed) & 1 != 0;
        let reason = "a vertex depends on a descriptor whose index must be uniform";
        require(descriptors::needed_by(m, inst).is_none_or(may_diverge), reason)
    }

    /// For each global variable that the slice names.
    pub fn check_variable(&self, m: &Module, variable: Id) -> Proof<()> {
        use BuiltIn::*;
        use StorageClass::*;
        match m.class_of(variable) {
            Some(Private | Output | PushConstant | TaskPayloadWorkgroupEXT) => Ok(()),
            Some(Input) => {
                let rebuilt = |built_in| {
                    matches!(
                        built_in,
                        LocalInvocationIndex | LocalInvocationId | GlobalInvocationId
                    ) || matches!(built_in, WorkgroupId | NumWorkgroups | DrawIndex | ViewIndex)
                };
                require(m.built_in(variable).is_some_and(rebuilt), OTHER_INPUT)
            }
            Some(Uniform | UniformConstant | StorageBuffer) => {
                let aliased = m.is_decorated(variable, Decoration::Aliased)
                    && (self.writes.addresses || !self.writes.bindings.is_empty());
                let exposed = aliased
                    || self.writes.any_binding
                    || self.aliases && !is_restricted(m, variable);
                let written = self.writes.bindings.contains(&binding(m, variable));
                require(!(written || exposed && is_storage(m, variable)), MAY_CHANGE)
            }
            _ => require(false, SHARED),
        }
    }
}

pub fn pointer_read_by(inst: &Inst) -> Option<Id> {
    matches!(inst.op, Op::Load | Op::CopyMemory).then(|| inst.arg((inst.op != Op::Load).into()))
}
