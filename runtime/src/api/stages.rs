//! What the task and mesh stages become on a device that has neither.

use ash::vk::{PipelineStageFlags, PipelineStageFlags2 as Stages, ShaderStageFlags as Shaders};

pub const MESH_SHADERS: Shaders =
    Shaders::from_raw(Shaders::TASK_EXT.as_raw() | Shaders::MESH_EXT.as_raw());
const MESH_STAGES: u64 = Stages::TASK_SHADER_EXT.as_raw() | Stages::MESH_SHADER_EXT.as_raw();

/// For push constants, which task and mesh shaders read from the draw record.
pub fn without_mesh(stages: Shaders) -> Shaders {
    if stages == Shaders::ALL { stages } else { stages & !MESH_SHADERS }
}

/// For descriptors: tasks and meshes run as compute, and a mesh's vertices may be a vertex shader's.
pub fn descriptor_users(stages: Shaders) -> Shaders {
    let mut users = without_mesh(stages);
    if stages.intersects(MESH_SHADERS) {
        users |= Shaders::COMPUTE;
    }
    if stages.contains(Shaders::MESH_EXT) {
        users |= Shaders::VERTEX;
    }
    users
}

/// For synchronisation. Compute is illegal inside a pass, so the application synchronises with the
/// vertex shader, and each batch's own barriers chain that to compute.
pub fn map2(stages: Stages) -> Stages {
    let rest = Stages::from_raw(stages.as_raw() & !MESH_STAGES);
    if rest == stages { stages } else { rest | Stages::VERTEX_SHADER }
}

pub fn widen(stages: PipelineStageFlags) -> Stages {
    Stages::from_raw(stages.as_raw().into())
}

pub fn map(stages: PipelineStageFlags) -> PipelineStageFlags {
    PipelineStageFlags::from_raw(map2(widen(stages)).as_raw() as u32)
}

/// A dependency with this unmapped destination orders work that a batch would hoist.
pub fn reaches_mesh(destination: Stages) -> bool {
    destination.intersects(
        Stages::from_raw(MESH_STAGES)
            | Stages::TOP_OF_PIPE
            | Stages::DRAW_INDIRECT
            | Stages::CONDITIONAL_RENDERING_EXT
            | Stages::PRE_RASTERIZATION_SHADERS
            | Stages::ALL_GRAPHICS
            | Stages::ALL_COMMANDS,
    )
}
