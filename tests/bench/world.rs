//! A scene's geometry, shaders and descriptors on one device.

use glam::{Mat4, Vec3, vec3};
use meshemu_tests::meshlets::{self, Meshlet, Model};
use meshemu_tests::vk::{DescriptorType, ShaderStageFlags as Stage};
use meshemu_tests::{Bind, Buffer, Canvas, Gpu, Set, Shader, vk};

use crate::frame::Frame;
use crate::scenes::{ALL, Kind, MATERIAL_MESHLETS, MATERIALS, SETS, Scene, Shape, Style};

pub const PLAIN_FRAGMENT: &str = include_str!("shaders/shade.frag");

/// `body`, after the declarations that all of a scene's shaders share.
pub fn shader(gpu: &Gpu, style: Style, body: &str) -> Shader {
    let (vertex_work, varyings) = match style.kind {
        Kind::Skinned => (include_str!("shaders/skinned.glsl"), 8),
        _ => (include_str!("shaders/rigid.glsl"), 2),
    };
    let extensions = "#extension GL_KHR_shader_subgroup_ballot : require\n";
    Shader::from(
        [extensions, meshlets::GLSL, include_str!("shaders/draw.glsl"), vertex_work, body].concat(),
    )
    .define("VARYINGS", varyings)
    .define("TINTED", u32::from(style.kind == Kind::Tinted))
    .define("SOFTWARE", u32::from(gpu.is_software()))
    .define("TASK", u32::from(style.task))
    .define("LANES", style.invocations)
    .define("PRIMITIVES", style.primitives)
    .define("RETURNS", u32::from(style.returns))
    .define("SUBGROUP_SIZE", subgroup_size(gpu))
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

    /// The meshlets as the scene has them, and a bit for each that is visible.
    fn choose(&self, scene: &Scene) -> (Vec<Meshlet>, Vec<u32>) {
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
        (meshlets, visibility)
    }

    fn set(&self, stages: Stage, meshlets: &Buffer, visibility: &[u32]) -> Set {
        let visibility = self.gpu.device_buffer(visibility);
        let mut binds: Vec<_> =
            self.buffers.iter().chain([&visibility]).map(Bind::Storage).collect();
        binds[0] = Bind::Storage(meshlets);
        binds[4] = Bind::Uniform(&self.buffers[4]);
        self.gpu.set_for(stages, &binds)
    }

    /// Copies of `model`, each of which has the next few meshlets as its first.
    fn material_sets(&self, model: Set) -> Vec<Set> {
        // A multiple of every device's alignment for descriptors.
        const STRIDE: usize = 16;
        let gpu = self.gpu;
        let shares = self.meshlets.chunks(MATERIAL_MESHLETS as usize).cycle().take(SETS as usize);
        let padded: Vec<_> =
            shares.flat_map(|few| few.iter().copied().cycle().take(STRIDE)).collect();
        let buffer = gpu.device_buffer(&padded).handle;

        let sizes = [(DescriptorType::STORAGE_BUFFER, 7), (DescriptorType::UNIFORM_BUFFER, 1)]
            .map(|(ty, each)| vk::DescriptorPoolSize { ty, descriptor_count: each * SETS });
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(SETS).pool_sizes(&sizes);
        let pool = gpu.own(unsafe { gpu.create_descriptor_pool(&info, None) }.unwrap());
        let layouts = vec![model.layout; SETS as usize];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        let handles = unsafe { gpu.allocate_descriptor_sets(&info) }.unwrap();
        let range = (STRIDE * size_of::<Meshlet>()) as u64;
        for (index, &handle) in (0..).zip(&handles) {
            let share = [vk::DescriptorBufferInfo { buffer, offset: index * range, range }];
            let write = vk::WriteDescriptorSet::default()
                .dst_set(handle)
                .descriptor_type(DescriptorType::STORAGE_BUFFER)
                .buffer_info(&share);
            let copies = [1, 2, 3, 4, 5, 6, 7].map(|binding| {
                let copy = vk::CopyDescriptorSet::default().descriptor_count(1);
                copy.src_set(model.handle).src_binding(binding).dst_set(handle).dst_binding(binding)
            });
            unsafe { gpu.update_descriptor_sets(&[write], &copies) };
        }
        handles.into_iter().map(|handle| Set { handle, ..model }).collect()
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
            .set(self.set(Stage::VERTEX, &self.buffers[0], &self.choose(&ALL).1))
            .vertex(shader(self.gpu, ALL.style(), include_str!("shaders/classic.vert")))
            .fragment(shader(self.gpu, ALL.style(), fragment))
            .with(|pipeline| pipeline.raster.cull_mode = vk::CullModeFlags::BACK);
        Frame {
            gpu: self.gpu,
            canvas: &self.canvas,
            shape: Shape::Indexed(indices.len() as u32),
            pipelines: vec![pipeline.build()],
            sets: Vec::new(),
            meshlets: Vec::new(),
            meshlet_buffer: self.buffers[0],
            per_group: 1,
            arguments: self.gpu.device_buffer(&indices),
        }
    }

    pub fn prepare(&self, scene: &Scene) -> Frame<'_> {
        self.prepare_with(scene, scene.style(), PLAIN_FRAGMENT)
    }

    pub fn prepare_with(&self, scene: &Scene, style: Style, fragment: &str) -> Frame<'_> {
        let gpu = self.gpu;
        let (meshlets, visibility) = self.choose(scene);
        let meshlet_buffer = gpu.device_buffer(&meshlets);
        let set = self.set(Stage::TASK_EXT | Stage::MESH_EXT, &meshlet_buffer, &visibility);
        let task = if style.task { Stage::TASK_EXT } else { Stage::empty() };
        let stages = task | Stage::MESH_EXT | Stage::FRAGMENT;
        let mut builder = (gpu.pipeline(&self.canvas).set(set))
            .layout(gpu.pipeline_layout(&[set.layout], stages, 4), stages)
            .fragment(shader(gpu, style, fragment))
            .with(|pipeline| pipeline.raster.cull_mode = vk::CullModeFlags::BACK);
        if style.task {
            builder = builder.task(shader(gpu, style, include_str!("shaders/cull.task")));
        }
        let mesh = match style.kind {
            Kind::Recompiled => {
                concat!(include_str!("shaders/guest.glsl"), include_str!("shaders/recompiled.mesh"))
            }
            _ => include_str!("shaders/meshlet.mesh"),
        };
        let mesh = shader(gpu, style, mesh);
        let (pipelines, sets) = match scene.shape {
            Shape::Materials { .. } => {
                let tinted =
                    |material| mesh.clone().constant(0, material as f32 / MATERIALS as f32);
                let build = |material| builder.clone().mesh(tinted(material)).build();
                ((0..MATERIALS).map(build).collect(), self.material_sets(set))
            }
            _ => (vec![builder.mesh(mesh).build()], Vec::new()),
        };
        let per_group = if style.task { subgroup_size(gpu) } else { 1 };
        let groups = scene.shape.meshlets_a_draw(meshlets.len() as u32) / per_group;
        Frame {
            gpu,
            canvas: &self.canvas,
            shape: scene.shape,
            pipelines,
            sets,
            meshlets,
            meshlet_buffer,
            per_group,
            arguments: gpu.device_buffer(&[groups, 1, 1]),
        }
    }
}
