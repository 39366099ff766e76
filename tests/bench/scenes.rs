//! The scenes: a screen of meshlets, each of 64 vertices and 98 triangles of under a pixel.

use glam::{Mat4, Vec3, vec3};
use meshemu_tests::meshlets::{self, Meshlet, Model};
use meshemu_tests::vk::{AccessFlags as Access, PipelineStageFlags as Stage};
use meshemu_tests::{Bind, Buffer, Canvas, Commands, Gpu, Pipeline, Set, Shader, vk};

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// One direct draw of every meshlet.
    Whole,
    /// This many direct draws of 16 meshlets, which differ in a push constant.
    Draws(u32),
    /// This many passes, each one indirect draw of its share through a task shader.
    Passes(u32),
    /// One classic draw of this many indices.
    Indexed(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A position and two `vec4` outputs.
    Rigid,
    /// Four joints, two frames and eight `vec4` outputs.
    Skinned,
    /// `Rigid`, in the shape of a console recompiler's output.
    Recompiled,
}

#[derive(Clone, Copy)]
pub struct Scene {
    pub name: &'static str,
    pub shape: Shape,
    pub kind: Kind,
    /// The percentage of meshlets that pass the shaders' visibility test.
    pub visible: u32,
    /// The percentage whose triangles the rasteriser then finds to face away.
    pub facing_away: u32,
    /// The most that emulated time should be, over native, on a GPU. These scenes make the mean.
    pub goal: Option<f64>,
}

pub const ALL: Scene = Scene {
    name: "all",
    shape: Shape::Whole,
    kind: Kind::Rigid,
    visible: 100,
    facing_away: 0,
    goal: Some(1.05),
};

pub const SCENES: &[Scene] = &[
    ALL,
    Scene { name: "emit-25", visible: 25, goal: Some(1.07), ..ALL },
    Scene { name: "emit-3", visible: 3, goal: Some(0.55), ..ALL },
    Scene { name: "facing-away", facing_away: 50, goal: Some(1.06), ..ALL },
    Scene { name: "draws-69", shape: Shape::Draws(69), goal: Some(1.12), ..ALL },
    Scene { name: "draws-400", shape: Shape::Draws(400), goal: Some(1.08), ..ALL },
    Scene { name: "task-passes", shape: Shape::Passes(8), visible: 50, goal: Some(1.15), ..ALL },
    Scene { name: "skinned", kind: Kind::Skinned, goal: None, ..ALL },
    Scene { name: "recompiled", kind: Kind::Recompiled, goal: None, ..ALL },
];

pub fn meshlet_count(shrink: u32) -> u32 {
    32768 / (shrink * shrink)
}

impl Scene {
    /// How many the mesh shaders emit in a frame, before any culling.
    pub fn triangles(&self, shrink: u32) -> f64 {
        98.0 * f64::from(match self.shape {
            Shape::Draws(draws) => draws * 16,
            _ => meshlet_count(shrink) * self.visible / 100,
        })
    }

    pub fn has_task(&self) -> bool {
        matches!(self.shape, Shape::Passes(_))
    }

    /// `body`, after the declarations that all of the scene's shaders share.
    pub fn shader(&self, gpu: &Gpu, body: &str) -> Shader {
        let (vertex_work, varyings) = match self.kind {
            Kind::Skinned => (include_str!("shaders/skinned.glsl"), 8),
            _ => (include_str!("shaders/rigid.glsl"), 2),
        };
        let extensions = "#extension GL_KHR_shader_subgroup_ballot : require\n";
        Shader::from(
            [extensions, meshlets::GLSL, include_str!("shaders/draw.glsl"), vertex_work, body]
                .concat(),
        )
        .define("VARYINGS", varyings)
        .define("SOFTWARE", u32::from(gpu.is_software()))
        .define("TASK", u32::from(self.has_task()))
        .define("SUBGROUP_SIZE", subgroup_size(gpu))
    }
}

fn subgroup_size(gpu: &Gpu) -> u32 {
    gpu.properties::<vk::PhysicalDeviceSubgroupProperties>().subgroup_size
}

/// The geometry on one device, which all scenes share.
pub struct World<'a> {
    pub gpu: &'a Gpu,
    pub canvas: Canvas,
    meshlets: Vec<Meshlet>,
    /// Bindings 0 to 6.
    buffers: Vec<Buffer>,
    /// Where the same triangles start again, wound the other way.
    reversed: u32,
    meshlet_vertices: Vec<u32>,
    triangles: Vec<u32>,
}

impl<'a> World<'a> {
    /// 32,768 meshlets on 1920 x 1080 pixels, with each side divided by `shrink`.
    pub fn new(gpu: &'a Gpu, shrink: u32) -> Self {
        let mut model = Model::from_surface(256 / shrink, 128 / shrink, |u, v| {
            let ripple = vec3((u * 300.0).sin(), (v * 170.0).sin(), -3.0).normalize();
            (vec3(u * 2.0 - 1.0, v * 2.0 - 1.0, 0.5), ripple)
        });
        let reversed = model.triangles.len();
        model.triangles.extend_from_within(..);
        model.triangles[reversed..]
            .iter_mut()
            .for_each(|corners| *corners = corners.swap_bytes() >> 8);

        // Each vertex follows the four nearest of 16 x 16 joints, which sway by about a pixel.
        let skin: Vec<[[u8; 4]; 2]> = (model.vertices.iter())
            .map(|vertex| {
                let [x, y] = [vertex.u, vertex.v].map(|t| t * 14.999);
                let joint = y as u8 * 16 + x as u8;
                let [s, t] = [x.fract(), y.fract()];
                let [b, c, d] =
                    [s * (1.0 - t), (1.0 - s) * t, s * t].map(|weight| (weight * 255.0) as u8);
                [[joint, joint + 1, joint + 16, joint + 17], [255 - b - c - d, b, c, d]]
            })
            .collect();
        let joints: Vec<_> =
            (0..512).map(|n| Mat4::from_rotation_z((n as f32).sin() * 0.002)).collect();

        let mut buffers = model.upload(gpu, Mat4::IDENTITY, Vec3::Z * -100.0).to_vec();
        buffers.extend([gpu.device_buffer(&skin), gpu.device_buffer(&joints)]);
        let canvas = gpu.canvas(1920 / shrink, 1080 / shrink);
        let Model { meshlets, meshlet_vertices, triangles, .. } = model;
        Self {
            gpu,
            canvas,
            meshlets,
            buffers,
            reversed: reversed as u32,
            meshlet_vertices,
            triangles,
        }
    }

    /// The scene's resources, for these stages.
    pub fn set(&self, scene: &Scene, stages: vk::ShaderStageFlags) -> Set {
        let mut meshlets = self.meshlets.clone();
        let mut visibility = vec![0u32; meshlets.len() / 32];
        let mut ranks: Vec<_> = (0..meshlets.len() as u32).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut ranks);
        for (index, meshlet) in meshlets.iter_mut().enumerate() {
            let among = |percent| ranks[index] < ranks.len() as u32 * percent / 100;
            if among(scene.visible) {
                visibility[index / 32] |= 1 << (index % 32);
            } else {
                meshlet.cone[2] *= -1.0;
            }
            if among(scene.facing_away) {
                meshlet.first_triangle += self.reversed;
            }
        }
        let visibility = self.gpu.device_buffer(&visibility);
        let meshlets = self.gpu.device_buffer(&meshlets);
        let mut binds: Vec<_> =
            self.buffers.iter().chain([&visibility]).map(Bind::Storage).collect();
        binds[0] = Bind::Storage(&meshlets);
        binds[4] = Bind::Uniform(&self.buffers[4]);
        self.gpu.set_for(stages, &binds)
    }

    /// The triangles of the scene `all`, from a vertex shader.
    pub fn prepare_classic(&self, fragment: &str) -> Frame<'_> {
        let mut indices = Vec::new();
        for meshlet in &self.meshlets {
            let vertices = &self.meshlet_vertices[meshlet.first_vertex as usize..];
            let triangles = &self.triangles[meshlet.first_triangle as usize..];
            for corners in &triangles[..meshlet.triangle_count as usize] {
                indices.extend([0, 1, 2].map(|k| vertices[usize::from(corners.to_le_bytes()[k])]));
            }
        }
        let pipeline = (self.gpu.pipeline(&self.canvas).push_bytes(4))
            .set(self.set(&ALL, vk::ShaderStageFlags::VERTEX))
            .vertex(ALL.shader(self.gpu, include_str!("shaders/classic.vert")))
            .fragment(ALL.shader(self.gpu, fragment))
            .with(|pipeline| pipeline.raster.cull_mode = vk::CullModeFlags::BACK);
        Frame {
            canvas: &self.canvas,
            pipeline: pipeline.build(),
            shape: Shape::Indexed(indices.len() as u32),
            meshlets: 0,
            passes: 1,
            arguments: self.gpu.device_buffer(&indices),
        }
    }

    pub fn prepare(&self, scene: &Scene) -> Frame<'_> {
        self.prepare_with(scene, include_str!("shaders/shade.frag"))
    }

    pub fn prepare_with(&self, scene: &Scene, fragment: &str) -> Frame<'_> {
        let gpu = self.gpu;
        let mesh = match scene.kind {
            Kind::Recompiled => {
                concat!(include_str!("shaders/guest.glsl"), include_str!("shaders/recompiled.mesh"))
            }
            _ => include_str!("shaders/meshlet.mesh"),
        };
        let mut pipeline = (gpu.pipeline(&self.canvas).push_bytes(4))
            .set(self.set(scene, vk::ShaderStageFlags::TASK_EXT | vk::ShaderStageFlags::MESH_EXT))
            .mesh(scene.shader(gpu, mesh))
            .fragment(scene.shader(gpu, fragment))
            .with(|pipeline| pipeline.raster.cull_mode = vk::CullModeFlags::BACK);
        let meshlets = self.meshlets.len() as u32;
        let mut passes = 1;
        if let Shape::Passes(count) = scene.shape {
            pipeline = pipeline.task(scene.shader(gpu, include_str!("shaders/cull.task")));
            passes = count;
        }
        let arguments = gpu.device_buffer(&[meshlets / passes / subgroup_size(gpu), 1, 1]);
        Frame {
            canvas: &self.canvas,
            pipeline: pipeline.build(),
            shape: scene.shape,
            meshlets,
            passes,
            arguments,
        }
    }
}

/// A scene that is ready to record.
pub struct Frame<'a> {
    pub canvas: &'a Canvas,
    pub pipeline: Pipeline,
    pub passes: u32,
    shape: Shape,
    meshlets: u32,
    arguments: Buffer,
}

impl Frame<'_> {
    /// Calls `mark` just before and just after each pass begins.
    pub fn record(&self, commands: Commands, mut mark: impl FnMut()) {
        commands.bind(&self.pipeline);
        for pass in 0..self.passes {
            if pass > 0 {
                let (output, written) =
                    (Stage::COLOR_ATTACHMENT_OUTPUT, Access::COLOR_ATTACHMENT_WRITE);
                commands.barrier(output, written, output, written | Access::COLOR_ATTACHMENT_READ);
            }
            let load =
                if pass == 0 { vk::AttachmentLoadOp::CLEAR } else { vk::AttachmentLoadOp::LOAD };
            mark();
            commands.begin_with(self.canvas, load, vk::RenderingFlags::empty());
            mark();
            let start_at = |meshlet: u32| commands.push(&self.pipeline, 0, &[meshlet]);
            match self.shape {
                Shape::Whole => {
                    start_at(0);
                    commands.draw_mesh(self.meshlets, 1, 1);
                }
                Shape::Draws(draws) => (0..draws).for_each(|draw| {
                    start_at(draw * 16 % self.meshlets);
                    commands.draw_mesh(16, 1, 1);
                }),
                Shape::Indexed(count) => unsafe {
                    let (gpu, indices) = (commands.gpu, self.arguments.handle);
                    gpu.cmd_bind_index_buffer(commands.handle, indices, 0, vk::IndexType::UINT32);
                    gpu.cmd_draw_indexed(commands.handle, count, 1, 0, 0, 0);
                },
                Shape::Passes(_) => {
                    start_at(pass * self.meshlets / self.passes);
                    commands.draw_mesh_indirect(&self.arguments, 0, 1, 12);
                }
            }
            commands.end(self.canvas);
        }
    }
}
