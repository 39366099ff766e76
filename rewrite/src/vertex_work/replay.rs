//! Makes the cut-down mesh shader a function that a vertex shader can call.

use super::cut::Cut;
use super::descriptors;
use super::descriptors::is_storage;
use super::graph::Graph;
use super::header::{Field, Header};
use super::owners::Owners;
use super::slice::Slice;
use crate::Options;
use crate::corner::Corner;
use crate::error::{Result, malformed};
use crate::ir::pointers::{Access, Path};
use crate::ir::*;
use crate::memory::{self, Offset, from_words, to_words};
use crate::passes::built_ins::{self, Replaced};
use crate::passes::launch::{self, Size};
use crate::passes::payload::Payloads;
use crate::passes::{outputs, push_constants, without_mesh};
use crate::slot::Slot;

/// The vertex shader so far. Its private variables are the function's inputs and outputs.
pub struct Replay {
    pub module: Module,
    pub call: Call,
    /// For each of the slot's outputs that it computes, the variable with that output's words.
    pub(super) outputs: Vec<Option<Id>>,
}

pub struct Call {
    header: Header,
    function: Id,
    size: Size,
    each: u32,
    vertex: Id,
    round: Id,
    captures: Vec<Id>,
    record: Id,
    payload: Id,
    /// The variables of the built-ins that are in the header.
    inputs: Vec<(BuiltIn, Id)>,
    replaced: Replaced,
}

impl Replay {
    pub(super) fn new(
        graph: &Graph,
        slice: &Slice,
        owners: &Owners,
        header: &Header,
        wanted: &[bool],
        slot: &Slot,
    ) -> Result<Self> {
        let mut m = graph.m.clone();
        let uint = m.uint();
        let round = m.add_private("meshemu.round", uint);
        let capture = |place| {
            let ty = m.uvec(header.capture_words(place));
            m.add_private("meshemu.capture", ty)
        };
        let captures: Vec<Id> = (0..slice.captures.len()).map(capture).collect();
        Cut { graph, slice, owners, round, captures: &captures }.apply(&mut m)?;
        let is_invariant = !m.decorated(Decoration::Invariant).is_empty();
        become_vertex_shader(&mut m, captures.iter().copied().chain([round]).collect());
        if is_invariant {
            outputs::forbid_contraction(&mut m);
        }

        let uvec2 = m.uvec(2);
        let storage = |(output, &wanted): (&crate::slot::Output, &bool)| {
            wanted.then(|| {
                let ty = m.array(uint, output.instances * output.words);
                let zero = m.null(ty);
                m.add_variable(StorageClass::Private, ty, Some(zero))
            })
        };
        let outputs: Vec<Option<Id>> = slot.outputs.iter().zip(wanted).map(storage).collect();
        let vertex = m.add_private("meshemu.vertex", uint);
        let checked = (slot.max_vertices > owners.alone_below).then_some(vertex);
        m.lower_leaves(&m.variables(StorageClass::Output), |b, path, access| match access {
            Access::Store(value) => store(b, slot, &outputs, checked, path, value).map(|()| 0),
            _ => Err(malformed!("an output is read")),
        })?;

        let with_built_in = |id| Some((m.built_in(id)?, id));
        let inputs: Vec<_> =
            m.variables(StorageClass::Input).into_iter().filter_map(with_built_in).collect();
        let replaced = built_ins::replace(&mut m, &Vec::from_iter(inputs.iter().map(|i| i.0)))?;
        let call = Call {
            header: header.clone(),
            function: m.entries[0].function,
            size: owners.size,
            each: owners.each,
            vertex,
            round,
            captures,
            record: m.add_private("meshemu.record", uvec2),
            payload: m.add_private("meshemu.payload", uvec2),
            inputs,
            replaced,
        };
        Ok(Self { module: m, call, outputs })
    }

    /// Makes it read its payload and its push constants as the compute shader does.
    pub fn connect(&mut self, has_task: bool, options: &Options) -> Result<()> {
        let Self { module: m, call, .. } = self;
        Payloads::new(m)?.read_from_arena(m, has_task.then_some(call.payload))?;
        push_constants::run(m, call.record, options.max_push_bytes).map(drop)
    }
}

/// Drops what is no longer used, but for the variables `kept`, and what a vertex shader may not
/// declare.
fn become_vertex_shader(m: &mut Module, kept: Vec<Id>) {
    use ExecutionMode::*;
    let entry = &mut m.entries[0];
    (entry.model, entry.interface) = (ExecutionModel::Vertex, kept);
    let of_floats = [
        DenormPreserve,
        DenormFlushToZero,
        SignedZeroInfNanPreserve,
        RoundingModeRTE,
        RoundingModeRTZ,
        FPFastMathDefault,
    ];
    entry.modes.retain(|mode| of_floats.iter().any(|&kind| kind as u32 == mode.mode));
    for kind in [Decoration::Uniform, Decoration::UniformId] {
        m.decorated(kind).into_iter().for_each(|target| m.undecorate(target, kind));
    }
    m.prune();
    m.forget_interfaces();

    // VUID 06341.
    let resources = m.globals().iter().filter(|inst| inst.is_variable() && is_storage(m, inst.id));
    for variable in resources.map(|inst| inst.id).collect::<Vec<_>>() {
        m.decorate(variable, Decoration::NonWritable, &[]);
    }
    descriptors::mark_non_uniform(m);
    without_mesh::remove_declarations(m);
    m.capabilities.retain(|&capability| {
        let name = Capability::from_u32(capability).map(|name| format!("{name:?}"));
        let of_workgroups = ["Group", "Subgroup", "Workgroup", "Compute", "Cooperative", "Quad"];
        let foreign = of_workgroups.iter().chain(&["FragmentShadingRate", "DrawParameters"]);
        !name.is_some_and(|name| foreign.into_iter().any(|prefix| name.starts_with(prefix)))
    });
}

/// Stores to a leaf of an output, if that is of the vertex in the variable `vertex`.
fn store(
    b: &mut Builder,
    slot: &Slot,
    outputs: &[Option<Id>],
    vertex: Option<Id>,
    path: &Path,
    value: Id,
) -> Result<()> {
    let (varying, first) = &slot.variables[&path.root];
    let hit = varying.leaves.find(b, varying.ty, &path.indices[1..])?;
    let Some(variable) = outputs[first + hit.leaf] else { return Ok(()) };
    let leaf = &varying.leaves.list[hit.leaf];
    let words = to_words(b, value)?;
    let (mut offset, mut stride) = (Offset::at(0), leaf.words);
    for ((length, _), &index) in leaf.arrays().rev().zip(hit.elements.iter().rev()) {
        offset = offset.clamped(b, index, length, stride);
        stride *= length;
    }
    if let Some(index) = hit.component {
        offset = offset.clamped(b, index, b.components(leaf.ty).1, words.len() as u32);
    }
    let write = |b: &mut Builder| {
        for (&word, n) in words.iter().zip(0..) {
            let index = offset.plus(n).value(b);
            let pointer = b.access(variable, &[index]);
            b.store(pointer, word);
        }
    };
    match vertex {
        Some(vertex) => {
            let (index, vertex) = (b.unsigned(path.indices[0]), b.load(vertex));
            let is_own = b.compare(Op::IEqual, index, vertex);
            b.if_then(is_own, write);
        }
        None => write(b),
    }
    Ok(())
}

impl Call {
    /// Computes the outputs of `corner`'s vertex.
    pub fn run(&self, b: &mut Builder, corner: &Corner, options: &Options) -> Result<()> {
        let header = self.header.read(b, corner.region, corner.slot.header);
        let variables = self.captures.iter().zip(0..).map(|(&id, n)| (id, Field::Capture(n)));
        for (variable, field) in variables.chain([(self.record, Field::Record)]) {
            let Some(words) = header.get(&field) else { continue };
            let value = b.construct(b.pointee(variable), words);
            b.store(variable, value);
        }
        if let Some(offset) = header.get(&Field::Payload) {
            let address = memory::advance(b, corner.arena, offset[0]);
            b.store(self.payload, address);
        }

        let invocations = self.size.invocations();
        let turn = b.binary_u32(Op::UDiv, corner.vertex, self.each);
        let invocation = b.binary_u32(Op::UMod, turn, invocations);
        let round = b.binary_u32(Op::UDiv, turn, invocations);
        b.store(self.vertex, corner.vertex);
        b.store(self.round, round);

        self.replaced.fill(b, |b, built_in| {
            let [width, height, _] = self.size.0.map(|axis| b.u32(axis));
            let local = |b: &mut Builder| launch::unflatten(b, invocation, width, height);
            let mut inputs = self.inputs.iter().filter(|input| input.0 == built_in);
            let of_group = inputs.find_map(|input| header.get(&Field::Input(input.1)));
            let of_group = of_group.map(|words| {
                let ty = b.uvec(words.len() as u32);
                from_words(b, ty, words)
            });
            Ok(match (built_in, of_group) {
                (BuiltIn::LocalInvocationIndex, _) => Some(invocation),
                (BuiltIn::LocalInvocationId, _) => Some(local(b)),
                (BuiltIn::GlobalInvocationId, Some(first)) => {
                    let local = local(b);
                    Some(b.binary(Op::IAdd, first, local))
                }
                (BuiltIn::ViewIndex, _) if options.view_mask == 0 => Some(b.u32(0)),
                // The vertex shader's own `ViewIndex` is the right one.
                (_, of_group) => of_group,
            })
        })?;
        b.call(self.function, &[]);
        Ok(())
    }
}
