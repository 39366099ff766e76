//! Streams as text.

use ash::vk::{AccessFlags as Access, PipelineStageFlags as Stages};
use meshemu_planner::abi::*;
use meshemu_planner::{Grid, Kernel, Op, Part, Scope, SinkCommand};

use crate::record::{Event, Sent, Stream};
use crate::scene::{Groups, Scene};

/// Its stages, and whether it has reads and writes.
fn scope(scope: Scope) -> String {
    let names = [
        (Stages::DRAW_INDIRECT, "indirect"),
        (Stages::CONDITIONAL_RENDERING_EXT, "predicate"),
        (Stages::VERTEX_INPUT, "index"),
        (Stages::VERTEX_SHADER, "vertex"),
        (Stages::FRAGMENT_SHADER, "fragment"),
        (Stages::COLOR_ATTACHMENT_OUTPUT, "color"),
        (Stages::COMPUTE_SHADER, "compute"),
        (Stages::TRANSFER, "transfer"),
    ];
    let mut stages: Vec<_> =
        names.iter().filter(|name| scope.stages.contains(name.0)).map(|name| name.1).collect();
    if scope.stages.contains(Stages::ALL_COMMANDS) {
        stages = vec!["all"];
    }
    stages.extend(scope.stages.contains(Stages::HOST).then_some("host"));
    let writes = Access::SHADER_WRITE
        | Access::TRANSFER_WRITE
        | Access::COLOR_ATTACHMENT_WRITE
        | Access::MEMORY_WRITE;
    let has = |access, letter| if scope.access.intersects(access) { letter } else { "" };
    format!("{}:{}{}", stages.join("+"), has(!writes, "r"), has(writes, "w"))
}

fn groups(chunks: &[Groups]) -> usize {
    chunks.iter().map(|chunk| chunk.groups.len()).sum()
}

/// The name of an enum's variant, in lower case.
pub fn variant(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .collect::<String>()
        .to_lowercase()
}

fn kernel(kernel: Kernel, constants: &[u8]) -> String {
    if matches!(kernel, Kernel::Tally | Kernel::Query) {
        return variant(kernel);
    }
    let phases = bytemuck::pod_read_unaligned::<Constants>(constants).phases;
    let names = [
        (PHASE_CONTINUE, " more"),
        (PHASE_DRAWS, " draws"),
        (PHASE_TASKS, " tasks"),
        (PHASE_MESHES, " meshes"),
    ];
    names.iter().filter(|name| phases & name.0 != 0).fold("alloc".into(), |all, name| all + name.1)
}

/// An event in a word or a few, unless it only concerns state or a label.
pub fn brief(scene: &Scene, event: &Event) -> Option<String> {
    Some(match event.sent {
        Sent::BeginLabel(_) | Sent::EndLabel => return None,
        Sent::Kernel(which, ref constants, _) => kernel(which, constants),
        Sent::SegmentEnd(end) => format!("<{}>", variant(end)),
        Sent::SinkCommand(command) => match command {
            SinkCommand::Replay(at) => match scene.list().ops[at] {
                Op::Set(_) | Op::Label => return None,
                op => format!("[{}]", variant(op)),
            },
            SinkCommand::BindStage { .. }
            | SinkCommand::Bind(_)
            | SinkCommand::BindObjects(_)
            | SinkCommand::BindIndices => return None,
            SinkCommand::Barrier(_) => "|".into(),
            SinkCommand::MergedBarrier(..) => "[barrier|]".into(),
            SinkCommand::BeginPart { part: Part::WHOLE, .. } => "begin".into(),
            SinkCommand::BeginPart { part, .. } => {
                format!("begin {:?}..{:?}", part.from, part.to).to_lowercase()
            }
            SinkCommand::EndPart { .. } => "end".into(),
            SinkCommand::Launch { .. } => format!("run {}", groups(&event.did.ran)),
            SinkCommand::DrawChunks(_) => format!("draw {}", groups(&event.did.drawn)),
            _ => variant(command),
        },
    })
}

/// `|` is a barrier of the layer's, `[]` a command of the application's, and `<>` a segment's end.
/// Numbers count workgroups.
pub fn outline(scene: &Scene, stream: &Stream) -> String {
    let events: Vec<_> = stream.events.iter().filter_map(|event| brief(scene, event)).collect();
    events.join(", ").replace(", |, ", " | ").replacen("|, ", "| ", 1)
}

pub fn line(scene: &Scene, event: &Event) -> String {
    match event.sent {
        Sent::BeginLabel(ref text) => format!("{text} {{"),
        Sent::EndLabel => "}".into(),
        Sent::SinkCommand(SinkCommand::Replay(at)) => {
            format!("replay {at}: {}", variant(scene.list().ops[at]))
        }
        Sent::SinkCommand(SinkCommand::Barrier(barrier)) => {
            format!("barrier {} -> {}", scope(barrier.from), scope(barrier.to))
        }
        Sent::SinkCommand(SinkCommand::MergedBarrier(at, barrier)) => {
            format!("barrier {at} and {} -> {}", scope(barrier.from), scope(barrier.to))
        }
        Sent::Kernel(which, ref constants, Grid::Direct(grid)) => {
            format!("{} {grid:?}", kernel(which, constants))
        }
        Sent::SinkCommand(command) => brief(scene, event).unwrap_or_else(|| format!("{command:?}")),
        _ => brief(scene, event).unwrap_or_default(),
    }
}

/// The commands and the events, to look up those that a fault names.
pub fn numbered(scene: &Scene, stream: &Stream) -> String {
    let op = |(at, op)| format!("command {at}: {op:?} {:?}\n", scene.links.get(&at));
    let event = |(index, event)| format!("event {index}: {}\n", line(scene, event));
    scene
        .list()
        .ops
        .iter_enumerated()
        .map(op)
        .chain(stream.events.iter().enumerate().map(event))
        .collect()
}
