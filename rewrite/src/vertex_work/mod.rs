//! Computes vertices in the vertex shader, where that is proven to give the same values.
//!
//! The vertex shader *replays* the one invocation that writes its vertex, cut down to the *slice*:
//! what the vertex's outputs depend on. The compute shader only loses its stores to them, and so
//! its driver drops the work that led there.
//!
//! [`graph`] joins all functions into one flow graph, and [`locals`] finds which stores reach a
//! load. [`owners`] works out which invocation and loop iteration write a vertex. [`slice`] gathers
//! what the stores need, and [`rules`] says whether a vertex shader may do all of that. [`header`]
//! passes on what is the same for a whole mesh group. [`cut`] and [`replay`] write the new function.

mod cut;
mod descriptors;
mod graph;
mod header;
mod locals;
mod owners;
mod replay;
mod rules;
mod slice;

use graph::Graph;
pub use header::Header;
use locals::Locals;
use owners::Owners;
pub use replay::Replay;
use rules::Rules;
use slice::Slice;

use crate::ir::*;
use crate::passes::launch::Size;
use crate::slot::{Output, Slot};
use crate::{Cause, Options};

/// The most instructions in a shader once each call has a function of its own.
const MAX_INSTRUCTIONS: usize = 1 << 16;

/// Why the work stays in the compute shader.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle(pub &'static str);

const TOO_COMPLEX: Obstacle = Obstacle("the shader is too complex to analyse");

impl From<Cause> for Obstacle {
    fn from(_: Cause) -> Self {
        TOO_COMPLEX
    }
}

type Proof<T> = Result<T, Obstacle>;

fn require(condition: bool, otherwise: &'static str) -> Proof<()> {
    condition.then_some(()).ok_or(Obstacle(otherwise))
}

/// The stages around the mesh shader.
#[derive(Clone, Copy)]
pub struct Neighbours<'a> {
    pub task: Option<&'a Module>,
    pub fragment: Option<&'a Module>,
}

pub struct Moved {
    /// The mesh shader, which now also notes the values of the header.
    pub mesh: Module,
    pub header: Header,
    pub replay: Replay,
    /// No store writes only a part of a position.
    pub whole_positions: bool,
}

/// Moves the work for all per-vertex outputs that are `consumed`, or else changes nothing.
pub fn try_move(
    mesh: &Module,
    size: Size,
    slot: &mut Slot,
    neighbours: Neighbours,
    options: &Options,
    consumed: impl Fn(&Output) -> bool,
) -> Proof<Moved> {
    let per_vertex = |m: &Module| !m.decorated(Decoration::PerVertexKHR).is_empty();
    require(!neighbours.fragment.is_some_and(per_vertex), "a fragment input is per vertex")?;
    let of_vertices = || slot.outputs.iter().filter(|output| !output.per_primitive);
    require(!of_vertices().any(|output| output.loaded), "a vertex output is read back")?;
    require(!of_vertices().any(|output| output.zeroed), "a vertex output has an initialiser")?;
    let is_wanted =
        |output: &Output| !output.per_primitive && output.stores > 0 && consumed(output);
    let wanted: Vec<bool> = slot.outputs.iter().map(is_wanted).collect();
    require(wanted.contains(&true) && slot.max_vertices > 0, "no vertex output is written")?;

    let mut mesh = mesh.clone();
    unshare_functions(&mut mesh)?;
    let rules = Rules::new(&mesh, neighbours, options)?;
    let mut graph = Graph::new(&mesh)?;
    let stores = owners::stores(&graph, slot, &wanted)?;
    graph.assume_output(stores.iter().map(|store| store.node))?;
    let locals = Locals::new(&graph)?;
    let owners = Owners::new(&locals, size, stores)?;
    let slice = Slice::new(&locals, &owners, &rules)?;

    let mut header = Header::new(&mesh, &slice);
    let replay = Replay::new(&graph, &slice, &owners, &header, &wanted, slot)?;
    let whole_positions = owners.stores.iter().all(|store| !store.splits_position);
    header.note_captures(&mut mesh)?;
    for (output, variable) in slot.outputs.iter_mut().zip(&replay.outputs) {
        output.computed = *variable;
    }
    Ok(Moved { mesh, header, replay, whole_positions })
}

/// Copies functions until each is called from one place, which analyses can then take as given.
fn unshare_functions(m: &mut Module) -> Proof<()> {
    let functions = std::mem::take(&mut m.functions).into_iter();
    let originals: Map<Id, Function> = functions.map(|f| (f.id(), f)).collect();
    let mut work = vec![originals.get(&m.entries[0].function).ok_or(TOO_COMPLEX)?.clone()];
    let (mut called, mut size) = (Set::default(), work[0].insts().count());
    while let Some(mut function) = work.pop() {
        for call in function.insts_mut().filter(|inst| inst.op == Op::FunctionCall) {
            let callee = originals.get(&call.arg(0)).ok_or(TOO_COMPLEX)?;
            size += callee.insts().map(|inst| 1 + inst.args.len() / 8).sum::<usize>();
            require(size <= MAX_INSTRUCTIONS, TOO_COMPLEX.0)?;
            let copy = match called.insert(callee.id()) {
                true => callee.clone(),
                false => m.clone_function(callee, Map::default()),
            };
            call.args[0] = Arg::Id(copy.id());
            work.push(copy);
        }
        m.functions.push(function);
    }
    require(size <= MAX_INSTRUCTIONS, TOO_COMPLEX.0)
}
