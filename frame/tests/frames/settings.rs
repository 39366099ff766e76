//! One command of each sort that sets state.

use meshemu_frame::{Classes, Families, Role, Setting};

const fn plain(kind: u16, class: Classes, parts: u128) -> Setting {
    let none = Families::empty();
    Setting {
        kind,
        class,
        role: Role::Plain,
        family: none,
        ends: none,
        parts,
        shape: 0,
        whole: false,
    }
}

const PIPELINE: Setting = Setting { whole: true, ..plain(0, Classes::GRAPHICS, 15) };
pub const MESH_PIPELINE: Setting = Setting { role: Role::MeshPipeline, ..PIPELINE };
pub const CLASSIC_PIPELINE: Setting = Setting { role: Role::ClassicPipeline, ..PIPELINE };
pub const COMPUTE_PIPELINE: Setting = Setting { whole: true, ..plain(1, Classes::COMPUTE, 1) };
pub const VIEWPORT: Setting = plain(2, Classes::GRAPHICS, 1);
pub const TOPOLOGY: Setting = plain(3, Classes::ASSEMBLY, 1);
pub const INDEX_BUFFER: Setting = plain(4, Classes::ASSEMBLY, 1);
pub const LOCATIONS: Setting = plain(5, Classes::RENDERING, 1);
pub const DESCRIPTOR_BUFFERS: Setting =
    Setting { ends: Families::BUFFER_OFFSETS, ..plain(6, Classes::OTHER, 1) };

pub const fn shaders(stages: u128) -> Setting {
    let class = Classes::GRAPHICS.union(Classes::ASSEMBLY);
    Setting { role: Role::GraphicsShader, ..plain(PIPELINE.kind, class, stages) }
}

pub const fn sets(for_compute: bool, sets: u128) -> Setting {
    if for_compute { plain(7, Classes::COMPUTE, sets) } else { plain(8, Classes::GRAPHICS, sets) }
}

pub const fn offsets(for_compute: bool, parts: u128) -> Setting {
    Setting { family: Families::BUFFER_OFFSETS, ..sets(for_compute, parts) }
}

pub const fn push_descriptors(for_compute: bool, shape: u64) -> Setting {
    Setting { shape, ..sets(for_compute, 1) }
}

pub const fn push_constants(words: u128) -> Setting {
    Setting { role: Role::PushConstants, ..plain(9, Classes::PUSH, words) }
}
