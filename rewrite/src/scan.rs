//! A look at a module's preamble, cheap enough for every module that an application creates.

use rspirv::spirv::{Capability, ExecutionModel, Op};

use crate::error::malformed;
use crate::ir::words::{Stream, string};
use crate::{Error, Stage};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryPoint {
    pub name: String,
    pub stage: Stage,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scan {
    /// The module declares `MeshShadingEXT` or its extension, so it needs [`crate::without_mesh`].
    pub mesh_capability: bool,
    pub capabilities: Vec<u32>,
    pub entry_points: Vec<EntryPoint>,
}

pub(crate) const MESH_EXTENSION: &str = "SPV_EXT_mesh_shader";

/// Reads `words` up to the last entry point. Unknown opcodes are no error.
pub fn scan(words: &[u32]) -> Result<Scan, Error> {
    let mut scan = Scan::default();
    for instruction in Stream::new(words)? {
        let (opcode, operands) = instruction?;
        match (Op::from_u32(opcode), operands) {
            (Some(Op::Capability), &[capability]) => {
                scan.mesh_capability |= capability == Capability::MeshShadingEXT as u32;
                scan.capabilities.push(capability);
            }
            (Some(Op::Extension), name) => {
                scan.mesh_capability |= string(name)?.0 == MESH_EXTENSION;
            }
            (Some(Op::EntryPoint), [model, _, name @ ..]) => {
                let stage = ExecutionModel::from_u32(*model).map_or(Stage::Other, Stage::of);
                scan.entry_points.push(EntryPoint { name: string(name)?.0, stage });
            }
            (Some(op @ (Op::Capability | Op::EntryPoint)), _) => {
                return Err(malformed!("Op{op:?} has the wrong length").into());
            }
            (Some(_), _) if !scan.entry_points.is_empty() => break,
            _ => {}
        }
    }
    Ok(scan)
}
