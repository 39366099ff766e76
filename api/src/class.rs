//! What a command does, as `scripts/generator/classes.py` lists it.

use ash::vk;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Sets `parts` of a kind of state that no other command sets.
    State {
        kind: u16,
        parts: u128,
        group: Group,
    },
    /// Reads graphics state, and writes what its shaders and its pass do.
    Draw,
    /// Reads compute or ray tracing state, and may write any memory.
    Dispatch,
    WritesMemory,
    WritesImage(vk::Image),
    /// Writes nothing that a shader can read, outside its pass's attachments.
    Quiet,
    Label,
    /// What it does depends on its arguments, or on the commands around it.
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Vertex input and tessellation, which a mesh draw does not use.
    Assembly,
    Graphics,
    /// Lasts until the end of a dynamic render pass.
    Rendering,
    Other,
}
