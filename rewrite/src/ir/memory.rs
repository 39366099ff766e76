//! Generates accesses to memory by device address.
//!
//! An address is a `uvec2` and data is 32-bit words, so that no optional feature is needed: no
//! 64-bit integers, no small storage and no scalar layout.

use super::*;
use crate::error::{Result, unsupported};

/// The widest access, in bytes.
const MAX_ALIGN: u32 = 16;

/// Declares what device addresses need.
pub fn enable(m: &mut Module) {
    m.addressing = AddressingModel::PhysicalStorageBuffer64;
    m.add_capability(Capability::PhysicalStorageBufferAddresses);
    if m.version < VERSION_1_5 {
        m.add_extension("SPV_KHR_physical_storage_buffer");
    }
}

/// The type of a pointer to `block` that an address can be cast to, whatever the block holds.
///
/// A module that can only store 8-bit or 16-bit numbers may apply no conversion to them but one of width.
/// spirv-val extends that to pointers which lead to them, unless those are declared forward.
pub fn block_pointer(m: &mut Module, block: Id) -> Id {
    let class = StorageClass::PhysicalStorageBuffer;
    m.intern_with(&[Op::TypeForwardPointer as u32, block], |m| {
        let pointer = m.fresh(0);
        m.push_global(Inst::new(
            Op::TypeForwardPointer,
            0,
            0,
            [Arg::Id(pointer), Arg::Lit(class as u32)],
        ));
        m.push_global(Inst::new(
            Op::TypePointer,
            0,
            pointer,
            [Arg::Lit(class as u32), Arg::Id(block)],
        ));
        pointer
    })
}

/// Whether a pointer of the type `ty` can be cast to its address and back, and loses nothing.
///
/// One into the middle of a structure may not. It knows from the member that it came through whether
/// a matrix is row-major, and how far apart the columns are. Nor may one to small numbers, unless it
/// is like a [`block_pointer`].
pub fn is_only_an_address(m: &Module, ty: Id) -> bool {
    let Type::Pointer { class: StorageClass::PhysicalStorageBuffer, pointee } = m.ty(ty) else {
        return false;
    };
    let announces = |inst: &Inst| inst.op == Op::TypeForwardPointer && inst.arg(0) == ty;
    match m.ty(pointee) {
        Type::Struct { .. } => {
            !holds_small_numbers(m, pointee) || m.globals().iter().any(announces)
        }
        other => matches!(other.width(), Some(32 | 64)),
    }
}

/// Whether the type `ty` is, holds or points to an 8-bit or 16-bit number.
pub fn holds_small_numbers(m: &Module, ty: Id) -> bool {
    let (mut seen, mut work) = (Set::default(), vec![ty]);
    while let Some(ty) = work.pop() {
        if matches!(m.ty(ty).width(), Some(8 | 16)) {
            return true;
        }
        let declaration = m.global(ty).filter(|inst| inst.op.is_type() && seen.insert(ty));
        work.extend(declaration.into_iter().flat_map(Inst::ids));
    }
    false
}

fn alignment_of(bytes: u32) -> u32 {
    1 << (bytes | MAX_ALIGN).trailing_zeros()
}

/// A number of bytes, part of which is known only when the shader runs.
#[derive(Clone, Copy, Debug)]
pub struct Offset {
    pub dynamic: Option<Id>,
    pub constant: u32,
    /// `dynamic` is a multiple of this.
    align: u32,
}

/// A place in memory.
pub struct RegionOffset {
    pub region: Region,
    pub offset: Offset,
}

pub struct ByteInWord {
    pub word: Offset,
    /// The byte's first bit in that word.
    pub shift: Id,
}

impl Offset {
    pub fn at(constant: u32) -> Self {
        Self { dynamic: None, constant, align: MAX_ALIGN }
    }

    pub fn plus(self, bytes: u32) -> Self {
        Self { constant: self.constant.saturating_add(bytes), ..self }
    }

    /// Adds `index * stride`, for a 32-bit unsigned or a constant `index`.
    pub fn indexed(self, b: &mut Builder, index: Id, stride: u32) -> Self {
        if let Some(index) = b.value_u32(index) {
            return self.plus(index.saturating_mul(stride));
        }
        let bytes = b.binary_u32(Op::IMul, index, stride);
        let dynamic = Some(self.dynamic.map_or(bytes, |sum| b.binary(Op::IAdd, sum, bytes)));
        Self { dynamic, align: self.align.min(alignment_of(stride)), ..self }
    }

    /// [`Offset::indexed`] with any integer, kept below `count`.
    pub fn clamped(self, b: &mut Builder, index: Id, count: u32, stride: u32) -> Self {
        let last = count.saturating_sub(1);
        if let Some(index) = b.value_u32(index) {
            return self.plus(index.min(last).saturating_mul(stride));
        }
        let index = b.unsigned(index);
        let index = b.min_u32(index, last);
        self.indexed(b, index, stride)
    }

    /// Keeps the offset at or below `limit`, which is at least its constant part.
    pub fn at_most(self, b: &mut Builder, limit: u32) -> Self {
        let room = (limit - self.constant) / self.align * self.align;
        Self { dynamic: self.dynamic.map(|bytes| b.min_u32(bytes, room)), ..self }
    }

    /// The offset if `condition` holds, or else 0.
    pub fn or_zero(self, b: &mut Builder, condition: Id) -> Self {
        let (value, zero) = (self.value(b), b.u32(0));
        Self {
            dynamic: Some(b.select(condition, value, zero)),
            constant: 0,
            align: self.alignment(),
        }
    }

    /// Where the byte at this offset lies.
    pub fn in_word(self, b: &mut Builder) -> ByteInWord {
        if self.align >= 4 {
            let word = Self { constant: self.constant & !3, ..self };
            return ByteInWord { word, shift: b.u32(self.constant % 4 * 8) };
        }
        let bytes = self.value(b);
        let byte = b.binary_u32(Op::BitwiseAnd, bytes, 3);
        let dynamic = Some(b.binary(Op::ISub, bytes, byte));
        ByteInWord {
            word: Self { dynamic, constant: 0, align: 4 },
            shift: b.binary_u32(Op::IMul, byte, 8),
        }
    }

    pub fn value(self, b: &mut Builder) -> Id {
        match self.dynamic {
            Some(bytes) => b.binary_u32(Op::IAdd, bytes, self.constant),
            None => b.u32(self.constant),
        }
    }

    pub fn alignment(self) -> u32 {
        self.align.min(alignment_of(self.constant))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// Nothing writes it while the shader runs, so a driver may use scalar loads.
    ReadOnly,
    /// One invocation writes each word.
    Exclusive,
    /// Invocations see each other's writes after a barrier.
    Workgroup,
    /// So do all the invocations on a queue, of any stage.
    Queue,
}

/// The scope of the whole device. The Vulkan memory model may be on without device scope.
pub fn widest_scope(m: &mut Module) -> Id {
    let vulkan = m.memory_model == MemoryModel::Vulkan;
    m.u32(if vulkan { Scope::QueueFamily } else { Scope::Device } as u32)
}

/// Memory from an address on.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub address: Id,
    /// The address is a multiple of this.
    pub align: u32,
    pub sharing: Sharing,
}

/// `address + bytes`.
pub fn advance(b: &mut Builder, address: Id, bytes: Id) -> Id {
    let uint = b.uint();
    let pair = b.intern_with(&[Op::IAddCarry as u32], |m| m.structure(&[uint, uint]));
    let (low, high) = (b.extract(address, 0), b.extract(address, 1));
    let sum = b.op(Op::IAddCarry, pair, &[low, bytes]);
    let (low, carry) = (b.extract(sum, 0), b.extract(sum, 1));
    let high = b.binary(Op::IAdd, high, carry);
    b.construct(b.type_of(address), &[low, high])
}

/// Consecutive words of memory, divided into equal accesses of one instruction each.
struct Accesses {
    pointers: Vec<Id>,
    /// The size of each access.
    bytes: u32,
}

/// The type of a pointer to an array of `element`, which has this many `bytes`.
fn block_of(m: &mut Module, element: Id, bytes: u32, decoration: Option<Decoration>) -> Id {
    let array = m.add_global(Op::TypeRuntimeArray, 0, [Arg::Id(element)]);
    m.decorate(array, Decoration::ArrayStride, &[bytes]);
    let block = m.structure(&[array]);
    m.decorate(block, Decoration::Block, &[]);
    m.decorate(Target::member(block, 0), Decoration::Offset, &[0]);
    decoration.into_iter().for_each(|kind| m.decorate(Target::member(block, 0), kind, &[]));
    m.pointer(StorageClass::PhysicalStorageBuffer, block)
}

impl Region {
    /// The widest accesses that the alignment allows for so many `words`.
    fn pointers(self, b: &mut Builder, offset: Offset, words: u32) -> Accesses {
        let bytes = offset.alignment().min(self.align).min(alignment_of(words * 4)).max(4);
        let decoration = match self.sharing {
            Sharing::ReadOnly => Some(Decoration::NonWritable),
            Sharing::Workgroup | Sharing::Queue if b.memory_model != MemoryModel::Vulkan => {
                Some(Decoration::Coherent)
            }
            _ => None,
        };
        let key = [Op::TypePointer as u32, bytes, decoration.map_or(0, |d| d as u32)];
        let ty = b.intern_with(&key, |m| {
            let element = m.uvec(bytes / 4);
            block_of(m, element, bytes, decoration)
        });
        let address = offset.dynamic.map_or(self.address, |bytes| advance(b, self.address, bytes));
        let block = b.bitcast(ty, address);
        let first = offset.constant / bytes;
        Accesses {
            pointers: (0..words * 4 / bytes).map(|i| b.access_at(block, &[0, first + i])).collect(),
            bytes,
        }
    }

    fn operands(self, b: &mut Builder, bytes: u32, share: MemoryAccess) -> Vec<Arg> {
        let is_shared = matches!(self.sharing, Sharing::Workgroup | Sharing::Queue);
        if is_shared && b.memory_model == MemoryModel::Vulkan {
            let mask = MemoryAccess::ALIGNED | MemoryAccess::NON_PRIVATE_POINTER | share;
            let scope = match self.sharing {
                Sharing::Queue => widest_scope(b),
                _ => b.u32(Scope::Workgroup as u32),
            };
            return vec![Arg::Lit(mask.bits()), Arg::Lit(bytes), Arg::Id(scope)];
        }
        vec![Arg::Lit(MemoryAccess::ALIGNED.bits()), Arg::Lit(bytes)]
    }

    /// Runs of words, as scalars or vectors of one size.
    fn load_runs(self, b: &mut Builder, offset: Offset, count: u32) -> Vec<Id> {
        let Accesses { pointers, bytes } = self.pointers(b, offset, count);
        let operands = self.operands(b, bytes, MemoryAccess::MAKE_POINTER_VISIBLE);
        let load = |pointer| {
            b.emit(Op::Load, b.pointee(pointer), ids(&[pointer]).chain(operands.iter().copied()))
        };
        pointers.into_iter().map(load).collect()
    }

    pub fn load(self, b: &mut Builder, offset: Offset, count: u32) -> Vec<Id> {
        let runs = self.load_runs(b, offset, count);
        let each = count / runs.len().max(1) as u32;
        (0..count).map(|i| b.extract(runs[(i / each) as usize], i % each)).collect()
    }

    pub fn word(self, b: &mut Builder, offset: Offset) -> Id {
        self.load(b, offset, 1)[0]
    }

    /// A leaf of type `ty`, as [`to_words`] has it.
    pub fn load_value(self, b: &mut Builder, offset: Offset, ty: Id) -> Result<Id> {
        let count = words_in(b, ty)?;
        if !is_plain(b, ty) {
            let words = self.load(b, offset, count);
            return Ok(from_words(b, ty, &words));
        }
        let (runs, uvec) = (self.load_runs(b, offset, count), b.uvec(count));
        let bits = b.construct(uvec, &runs);
        Ok(b.bitcast(ty, bits))
    }

    /// `run` gives each run's value, from its place and its number of words.
    fn store_runs(
        self,
        b: &mut Builder,
        offset: Offset,
        count: u32,
        run: impl Fn(&mut Builder, u32, u32) -> Id,
    ) {
        let Accesses { pointers, bytes } = self.pointers(b, offset, count);
        let operands = self.operands(b, bytes, MemoryAccess::MAKE_POINTER_AVAILABLE);
        for (pointer, place) in pointers.into_iter().zip(0..) {
            let value = run(b, place, bytes / 4);
            b.store_with(pointer, value, operands.iter().copied());
        }
    }

    pub fn store(self, b: &mut Builder, offset: Offset, words: &[Id]) {
        self.store_runs(b, offset, words.len() as u32, |b, place, each| {
            let ty = b.uvec(each);
            b.construct(ty, &words[(place * each) as usize..][..each as usize])
        });
    }

    /// Stores the low 16 bits of each word, as element `index` of an array of such tuples. Only this needs
    /// optional features: `storageBuffer16BitAccess`, and `shaderInt16` for the pointer's cast.
    pub fn store_shorts(self, b: &mut Builder, index: Id, words: &[Id]) {
        b.add_capability(Capability::StorageBuffer16BitAccess);
        b.add_capability(Capability::Int16);
        let (short, count) = (b.integer(16, false), words.len() as u32);
        let ty = b.intern_with(&[Op::TypeArray as u32, short, count], |m| {
            let length = m.u32(count);
            let tuple = m.add_global(Op::TypeArray, 0, ids(&[short, length]));
            m.decorate(tuple, Decoration::ArrayStride, &[2]);
            block_of(m, tuple, 2 * count, None)
        });
        let (block, zero) = (b.bitcast(ty, self.address), b.u32(0));
        let operands = self.operands(b, 2, MemoryAccess::MAKE_POINTER_AVAILABLE);
        for (&word, place) in words.iter().zip(0..) {
            let (place, value) = (b.u32(place), b.op(Op::UConvert, short, &[word]));
            let pointer = b.access(block, &[zero, index, place]);
            b.store_with(pointer, value, operands.iter().copied());
        }
    }

    pub fn store_value(self, b: &mut Builder, offset: Offset, value: Id) -> Result<()> {
        let count = words_in(b, b.type_of(value))?;
        if !is_plain(b, b.type_of(value)) {
            return to_words(b, value).map(|words| self.store(b, offset, &words));
        }
        let uvec = b.uvec(count);
        let bits = b.bitcast(uvec, value);
        self.store_runs(b, offset, count, |b, place, each| {
            if each == count {
                return bits;
            }
            let words: Vec<Id> = (0..each).map(|i| b.extract(bits, place * each + i)).collect();
            let ty = b.uvec(each);
            b.construct(ty, &words)
        });
        Ok(())
    }

    /// A relaxed read-modify-write of one word, atomic across the device. Returns the old word.
    pub fn atomic(self, b: &mut Builder, op: Op, offset: Offset, value: Id) -> Id {
        let pointer = self.pointers(b, offset, 1).pointers[0];
        let (scope, relaxed) = (widest_scope(b), b.u32(0));
        b.op(op, b.type_of(value), &[pointer, scope, relaxed, value])
    }
}

/// Its components are words as they are.
fn is_plain(m: &Module, ty: Id) -> bool {
    matches!(m.ty(m.components(ty).scalar), Type::Int { width: 32, .. } | Type::Float { width: 32 })
}

/// How many words hold a leaf: two for each 64-bit component, and one for any other.
pub fn words_in(m: &Module, ty: Id) -> Result<u32> {
    let Components { scalar, count } = m.components(ty);
    let encoded = m.global(scalar).is_some_and(|inst| inst.args.len() > 1);
    match m.ty(scalar) {
        Type::Pointer { class: StorageClass::PhysicalStorageBuffer, .. } => Ok(2),
        Type::Float { width } if encoded || width == 8 => {
            Err(unsupported!("passing the floating-point encoding of %{scalar} between stages"))
        }
        other => (other.width().map(|bits| bits.div_ceil(32) * count))
            .ok_or_else(|| unsupported!("passing a value of type %{ty} between stages")),
    }
}

struct Widening {
    /// It converts in both directions.
    op: Op,
    wide: Id,
}

/// The conversion between a small leaf and its 32-bit form. Storage
/// capabilities allow small types nothing but conversion, so vectors convert whole.
fn widening(b: &mut Builder, ty: Id) -> Option<Widening> {
    let Components { scalar, count } = b.components(ty);
    match b.ty(scalar) {
        Type::Float { width: ..32 } => Some(Widening { op: Op::FConvert, wide: b.vec(count) }),
        Type::Int { width: ..32, signed: true } => {
            Some(Widening { op: Op::SConvert, wide: b.uvec(count) })
        }
        Type::Int { width: ..32, .. } => Some(Widening { op: Op::UConvert, wide: b.uvec(count) }),
        _ => None,
    }
}

pub fn to_words(b: &mut Builder, value: Id) -> Result<Vec<Id>> {
    let total = words_in(b, b.type_of(value))?;
    let value = widening(b, b.type_of(value))
        .map_or(value, |Widening { op, wide }| b.op(op, wide, &[value]));
    let Components { scalar, count } = b.components(b.type_of(value));
    let each = total / count;
    let mut words = Vec::new();
    for i in 0..count {
        let component = b.extract(value, i);
        let bits = if b.ty(scalar) == Type::Bool {
            let (one, zero) = (b.u32(1), b.u32(0));
            b.select(component, one, zero)
        } else {
            let ty = b.uvec(each);
            b.bitcast(ty, component)
        };
        words.extend((0..each).map(|i| b.extract(bits, i)));
    }
    Ok(words)
}

/// `words` are [`words_in`] `ty`.
pub fn from_words(b: &mut Builder, ty: Id, words: &[Id]) -> Id {
    let narrowing = widening(b, ty);
    let wide = narrowing.as_ref().map_or(ty, |narrowing| narrowing.wide);
    let Components { scalar, count } = b.components(wide);
    let component = |words: &[Id]| {
        let ty = b.uvec(words.len() as u32);
        let bits = b.construct(ty, words);
        match b.ty(scalar) {
            Type::Bool => b.compare_u32(Op::INotEqual, bits, 0),
            _ => b.bitcast(scalar, bits),
        }
    };
    let components: Vec<Id> = words.chunks(words.len() / count as usize).map(component).collect();
    let value = b.construct(wide, &components);
    narrowing.map_or(value, |Widening { op, .. }| b.op(op, ty, &[value]))
}
