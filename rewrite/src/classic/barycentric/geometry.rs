//! Generates a geometry shader that passes each line or triangle on, in the specification's vertex order.
//! The general route then rewrites it as it would the application's own.
//!
//! It becomes the last stage before rasterisation, so it takes over what only that stage may do:
//! choosing the layer, viewport and shading rate, and transform feedback. For a vertex shader that
//! writes `gl_Layer` and `v`, on a driver that rotates odd triangles by one corner:
//!
//! ```glsl
//! in int layer[];                     // The vertex shader's gl_Layer, now an ordinary output
//! for (i in 0..3) {
//!     int n = gl_PrimitiveIDIn % 2 == 1 ? (i + 1) % 3 : i;
//!     gl_Position = gl_in[n].gl_Position; gl_Layer = layer[n]; vOut = v[n];
//!     EmitVertex();
//! }
//! ```

use crate::barycentric::fragment::Reads;
use crate::classic::assembly::Assembly;
use crate::error::{Result, unsupported};
use crate::ir::*;
use crate::varyings::built_in_outputs::{self, BuiltInOutput};
use crate::varyings::emits::{Event, Written};
use crate::varyings::interface::{Side, free_locations};
use crate::varyings::locations::Varying;
use crate::varyings::stages::{Limits, Shader};
use crate::varyings::{blocks, built_ins};
use crate::{Cause, Error};

const FEEDBACK: [Decoration; 3] =
    [Decoration::Offset, Decoration::XfbBuffer, Decoration::XfbStride];

/// An output of the stage before, as the geometry shader takes it in and passes it on.
#[derive(Clone, Copy)]
struct Mirror {
    input: Id,
    output: Id,
}

/// `shaders` are the stages before it, and there is at least one.
pub fn generate(
    shaders: &mut [Shader],
    fragment: &Module,
    reads: &Reads,
    assembly: &Assembly,
    limits: &Limits,
) -> Result<Module, Error> {
    let assembly = assembly.entering_geometry(shaders);
    let producer = &mut shaders[shaders.len() - 1];
    let numbers = built_ins::is_read(fragment, BuiltIn::PrimitiveId);
    let m = follow(&mut producer.module, &mut producer.changed, reads, numbers, &assembly, limits);
    let m = m.map_err(|cause| producer.blame(cause))?;
    let extent = Side::of(&m, StorageClass::Input)?.extent();
    check_inputs(extent, limits).map_err(|cause| producer.blame(cause))?;
    Ok(m)
}

/// Refuses a geometry shader that takes in too many `components` for each vertex.
pub fn check_inputs(components: u32, limits: &Limits) -> Result<()> {
    let what = "with barycentrics, the number of components that enter the geometry stage";
    Cause::limit(what, components.into(), limits.geometry_inputs()).map(drop)
}

/// The geometry shader that follows `from`. `numbers` says that the fragment shader reads
/// `PrimitiveId`. Sets `changed` if `from` has had to give something up.
fn follow(
    from: &mut Module,
    changed: &mut bool,
    reads: &Reads,
    numbers: bool,
    assembly: &Assembly,
    limits: &Limits,
) -> Result<Module> {
    let (inputs, corners) = (assembly.primitive.vertices(), assembly.primitive.corners());
    let mut m = Module::new(from.version);
    m.add_capability(Capability::Geometry);
    let relays = relay(from, reads, limits)?;
    let outputs = Side::of(from, StorageClass::Output)?;
    let mut written = Written::new(from, &outputs)?;
    written.0.retain(|f| f.built_in != Some(BuiltIn::PointSize) || limits.geometry_point_size);

    let mut mirrors: Map<Id, Mirror> = Map::default();
    let mut listed = Vec::new();
    for output in &outputs.varyings {
        let relayed = relays.get(&output.variable).copied();
        if relayed.is_some() || is_needed(from, output, reads) {
            let pair = mirror(&mut m, from, output, inputs, relayed)?;
            mirrors.insert(output.variable, pair);
            listed.extend([pair.input, pair.output]);
        }
    }
    let built_ins = written.0.iter().filter_map(|field| field.built_in);
    built_ins.chain(relays.values().copied()).try_for_each(|built_in| allow(&mut m, built_in))?;

    let main = m.add_procedure(|b| {
        let (int, rotates) = (b.int(), assembly.rotation[0] != assembly.rotation[1]);
        let number = (numbers || rotates).then(|| built_ins::read(b, BuiltIn::PrimitiveId, int));
        let number = number.transpose()?;
        let number_out =
            numbers.then(|| b.add_built_in(StorageClass::Output, BuiltIn::PrimitiveId, int));
        for corner in 0..corners.len() {
            let [even, odd] = assembly.rotation.map(|turns| {
                let turns = if corners.len() == 3 { usize::from(turns) } else { 0 };
                b.u32(corners[(corner + turns) % corners.len()])
            });
            let vertex = number.filter(|_| even != odd).map_or(even, |number| {
                let parity = b.binary_u32(Op::BitwiseAnd, number, 1);
                let is_odd = b.compare_u32(Op::INotEqual, parity, 0);
                b.select(is_odd, odd, even)
            });
            for field in &written.0 {
                let Some(&Mirror { input, output }) = mirrors.get(&field.variable) else {
                    continue;
                };
                let chain: Vec<Id> = field.chain.iter().map(|&index| b.u32(index)).collect();
                let source = b.access(input, &[&[vertex], &chain[..]].concat());
                let (value, target) = (b.load(source), b.access(output, &chain));
                b.store(target, value);
            }
            if let Some((output, number)) = number_out.zip(number) {
                b.store(output, number);
            }
            Event { cuts: false, stream: 0 }.perform(b);
        }
        Ok(())
    })?;

    use ExecutionMode::{OutputLineStrip, OutputTriangleStrip, Xfb};
    let mut entry =
        EntryPoint { interface: listed, ..EntryPoint::main(ExecutionModel::Geometry, main) };
    entry.set_mode(assembly.primitive.input_mode(), &[]);
    entry.set_mode(if corners.len() == 3 { OutputTriangleStrip } else { OutputLineStrip }, &[]);
    entry.set_mode(ExecutionMode::OutputVertices, &[corners.len() as u32]);
    entry.set_mode(ExecutionMode::Invocations, &[1]);
    *changed |= !relays.is_empty();
    if from.entries[0].mode(Xfb).is_some() {
        entry.set_mode(Xfb, &[]);
        m.add_capability(Capability::TransformFeedback);
        from.entries[0].remove_mode(Xfb);
        for kind in FEEDBACK {
            let targets = outputs
                .varyings
                .iter()
                .flat_map(|output| targets(from, output.variable, output.ty));
            targets
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|target| from.undecorate(target, kind));
        }
        *changed = true;
    }
    m.entries.push(entry);
    Ok(m)
}

/// Whether a geometry shader has no input for `built_in`, which must then reach it as an ordinary
/// varying.
pub fn is_relayed(built_in: BuiltIn) -> bool {
    BuiltInOutput::of(built_in).is_some_and(|row| row.is_per_primitive() && row.is_rasterized())
}

/// Turns the outputs of `m` that are relayed into ordinary ones, and returns what each was.
fn relay(m: &mut Module, reads: &Reads, limits: &Limits) -> Result<Map<Id, BuiltIn>> {
    blocks::split(m, is_relayed)?;
    let outputs = Side::of(m, StorageClass::Output)?;
    let mut free = free_locations(&[&outputs, &reads.others], limits).into_iter();
    let mut relays = Map::default();
    for &Varying { variable, .. } in &outputs.varyings {
        let Some(built_in) = m.built_in(variable).filter(|&b| is_relayed(b)) else { continue };
        let location = free.next().ok_or_else(|| {
            unsupported!(
                "barycentrics would exceed the varying limits: {built_in:?} needs a location"
            )
        })?;
        m.undecorate(variable, Decoration::BuiltIn);
        m.decorate(variable, Decoration::Location, &[location]);
        m.names.remove(&variable);
        relays.insert(variable, built_in);
    }
    Ok(relays)
}

/// Whether the rasteriser, transform feedback or the fragment shader uses `output` of `m`.
pub fn is_needed(m: &Module, output: &Varying, reads: &Reads) -> bool {
    let is_read = |cell: &u32| reads.others.cells.contains(cell) || reads.cells.contains(cell);
    output.leaves.list.iter().any(|leaf| {
        output.is_built_in(m, leaf)
            || output.decoration(m, leaf, Decoration::Offset).is_some()
            || output.all_cells(m, leaf).iter().any(is_read)
    })
}

/// A variable, and the members of its type `ty` or of that type's elements.
fn targets(m: &Module, variable: Id, mut ty: Id) -> Vec<Target> {
    while let Type::Array { element, .. } = m.ty(ty) {
        ty = element;
    }
    let members = if m.is_decorated(ty, Decoration::Block) { m.arity(ty).unwrap_or(0) } else { 0 };
    (0..members).map(|member| Target::member(ty, member)).chain([variable.into()]).collect()
}

/// A variable like `output` of the stage before, with the decorations `copied`: an input for so many
/// `vertices`, or else an output.
pub fn copy_varying(
    m: &mut Module,
    from: &Module,
    output: &Varying,
    vertices: Option<u32>,
    copied: &[Decoration],
) -> Result<Id> {
    output.declare_widths(from, m)?;
    let ty = m.import_type(from, output.ty)?;
    let (class, whole) = match vertices {
        Some(vertices) => (StorageClass::Input, m.array(ty, vertices)),
        None => (StorageClass::Output, ty),
    };
    let variable = m.add_variable(class, whole, None);
    m.import_interface(from, output.variable.into(), variable.into());
    m.names.extend(from.names.get(&output.variable).map(|name| (variable, name.clone())));
    for (old, new) in
        targets(from, output.variable, output.ty).into_iter().zip(targets(m, variable, ty))
    {
        for &kind in copied {
            from.decoration(old, kind).into_iter().for_each(|word| m.decorate(new, kind, &[word]));
        }
    }
    Ok(variable)
}

/// Declares the variables that pass on `output` of the stage before. `relayed` is the built-in that
/// it stands for, if any.
fn mirror(
    m: &mut Module,
    from: &Module,
    output: &Varying,
    vertices: u32,
    relayed: Option<BuiltIn>,
) -> Result<Mirror> {
    let input = copy_varying(m, from, output, Some(vertices), &[Decoration::BuiltIn])?;
    let feedback =
        if from.entries[0].mode(ExecutionMode::Xfb).is_some() { &FEEDBACK[..] } else { &[] };
    let output = copy_varying(m, from, output, None, &[&[Decoration::BuiltIn], feedback].concat())?;
    if let Some(built_in) = relayed {
        m.undecorate(output, Decoration::Location);
        m.decorate(output, Decoration::BuiltIn, &[built_in as u32]);
    }
    Ok(Mirror { input, output })
}

/// Declares what a geometry shader needs to write `built_in`.
fn allow(m: &mut Module, built_in: BuiltIn) -> Result<()> {
    let needed = BuiltInOutput::of(built_in).and_then(|row| row.in_geometry);
    let needed = needed.ok_or_else(|| unsupported!("barycentrics with the output {built_in:?}"))?;
    built_in_outputs::declare(m, needed);
    Ok(())
}
