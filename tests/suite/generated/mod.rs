//! Device-generated commands, of classic, compute and mesh stages.

mod classic;
pub mod mesh;

use meshemu_tests::generated::*;
use meshemu_tests::*;
use vk::{BufferUsageFlags as Usage, ShaderStageFlags as Stage};

use crate::scene::*;

pub fn builder() -> GpuBuilder {
    enable(Gpu::builder()).feature(features_1_2().buffer_device_address(true))
}

/// Each sequence pushes one word.
fn shape_of(pipeline: &Pipeline, stages: Stage, action: u32) -> Shape {
    let (shaders, layout, push_stages) =
        (Shaders::Pipeline(pipeline.handle), pipeline.layout, pipeline.push_stages);
    Shape {
        shaders,
        stages,
        layout,
        push_stages,
        pushes: vec![(PUSH_CONSTANT, 0, 1)],
        action,
        explicit: false,
        most: 0,
    }
}

/// Each of the scene's sequences is a seed, a number of groups and a grid.
pub fn for_scene(shaders: Shaders, scene: &Scene, way: Way) -> Shape {
    let task = if way.has_task() { Stage::TASK_EXT } else { Stage::empty() };
    let (stages, pushes) = (task | Stage::MESH_EXT | Stage::FRAGMENT, vec![(PUSH_CONSTANT, 0, 2)]);
    Shape {
        shaders,
        stages,
        layout: scene.layout,
        push_stages: STAGES,
        pushes,
        action: DRAW_MESH,
        explicit: false,
        most: 0,
    }
}
