//! A mesh pipeline against a classic one that is given the same primitives.

use meshemu_tests::ash::ext;
use meshemu_tests::vk::{PolygonMode, PrimitiveTopology as Topology};
use meshemu_tests::*;

cases! {
    On::LAYER => no_fragment_shader_writes_no_colour;
    On::SHADER => points_have_their_size, lines_and_wide_lines, every_interpolation_mode, multisampled_interpolation;
    On::SHADER => clip_and_cull_distances, either_provoking_vertex, polygon_modes, face_culling;
    On::SHADER => no_fragment_shader;
    On::REWRITTEN | On::GPU_NATIVE => culled_primitives_leave_no_trace;
    On::SWIFTSHADER => clip_and_cull_distances;
}

/// Scattered vertices in perspective, a few beyond the view. The arithmetic is exact, so that every
/// stage gets the same numbers.
const VERTICES: &str = "
    vec4 noise(uint n) {
        n = (n + 1) * 0x9e3779b9u;
        n = (n ^ n >> 15) * 0x2c1b3c6du;
        return vec4(uvec4(n >> 4, n >> 11, n >> 18, n >> 25) & 127u) / 128.0;
    }
    vec4 position(uint v) {
        vec4 random = noise(v);
        return vec4(random.xy * 2.25 - 1.125, random.z, 1) * float(1u << v % 3);
    }
    uint corner(uint primitive, uint k) { return primitive / 8 * 10 + (primitive * 3 + k * 7) % 10; }
    ";

/// Three groups of ten vertices and eight primitives, which share them.
struct Scene {
    topology: Topology,
    /// The qualifiers of `color`.
    interpolation: &'static str,
    /// Statements that write members of `OUT` for vertex `v`.
    built_ins: &'static str,
    /// Whether primitive `p` is hidden: culled by the mesh shader, and left out of the classic draw.
    hidden: fn(u32) -> bool,
    fragment: bool,
    options: CanvasOptions,
}

impl Default for Scene {
    fn default() -> Self {
        let options = CanvasOptions::default();
        Self {
            topology: Topology::TRIANGLE_LIST,
            interpolation: "",
            built_ins: "",
            hidden: |_| false,
            fragment: true,
            options,
        }
    }
}

impl Scene {
    fn corners(&self) -> u32 {
        match self.topology {
            Topology::POINT_LIST => 1,
            Topology::LINE_LIST => 2,
            _ => 3,
        }
    }

    fn shaders(&self) -> [String; 3] {
        let Self { interpolation, built_ins, .. } = self;
        let corners = self.corners();
        let (layout, array, indices) = [
            ("points", "Point", "corner(p, 0) % 10"),
            ("lines", "Line", "uvec2(corner(p, 0), corner(p, 1)) % 10"),
            ("triangles", "Triangle", "uvec3(corner(p, 0), corner(p, 1), corner(p, 2)) % 10"),
        ][corners as usize - 1];
        let mask: u32 = (0..24).filter(|&p| (self.hidden)(p)).map(|p| 1 << p).sum();
        let cull = if mask == 0 {
            String::new()
        } else {
            format!("gl_MeshPrimitivesEXT[i].gl_CullPrimitiveEXT = ({mask} >> p & 1) != 0;")
        };
        let members: String = [("PointSize", ""), ("ClipDistance", "[3]"), ("CullDistance", "[2]")]
            .iter()
            .filter(|(name, _)| built_ins.contains(name))
            .map(|(name, length)| format!("float gl_{name}{length};"))
            .collect();
        let mesh = format!(
            "{VERTICES}
            #define OUT gl_MeshVerticesEXT[i]
            layout(local_size_x = 10) in;
            layout({layout}, max_vertices = 12, max_primitives = 9) out;
            out gl_MeshPerVertexEXT {{ vec4 gl_Position; {members} }} gl_MeshVerticesEXT[];
            layout(location = 0) {interpolation} out vec4 color[];
            void main() {{
                uint i = gl_LocalInvocationIndex, v = gl_WorkGroupID.x * 10 + i, p = gl_WorkGroupID.x * 8 + i;
                SetMeshOutputsEXT(10, 8);
                OUT.gl_Position = position(v);
                color[i] = noise(v + 100);
                {built_ins}
                if (i < 8) {{
                    gl_Primitive{array}IndicesEXT[i] = {indices};
                    {cull}
                }}
            }}"
        );
        let vertex = format!(
            "{VERTICES}
            out gl_PerVertex {{ vec4 gl_Position; {members} }};
            layout(location = 0) {interpolation} out vec4 color;
            void main() {{
                uint v = corner(gl_InstanceIndex, gl_VertexIndex);
                gl_Position = position(v);
                color = noise(v + 100);
                {}
            }}",
            built_ins.replace("OUT.", "")
        );
        [mesh, vertex, COLOR_FRAGMENT.replace(" in ", &format!(" {interpolation} in "))]
    }

    /// Compares the two pipelines under each state, and returns the pictures.
    fn compare(&self, gpu: &Gpu, states: &[&dyn Fn(&mut PipelineBuilder)]) -> Vec<Pixels> {
        let canvas = gpu.canvas_with(48, 48, self.options);
        let [mesh, vertex, fragment] = self.shaders();
        let pipelines = states.iter().map(|state| {
            let mut builder = gpu
                .pipeline(&canvas)
                .with(state)
                .with(|builder| builder.assembly.topology = self.topology);
            if self.fragment {
                builder = builder.fragment(&fragment);
            }
            (builder.clone().mesh(&mesh).build(), builder.vertex(&vertex).build())
        });
        let picture = |draw: &dyn Fn(Commands)| {
            let colors: Pixels = gpu.render(&canvas, draw);
            // The top bytes of a depth, since the last bits may differ between stages.
            let depths = |image| {
                let depths: Pixels<f32> = gpu.read(&image);
                let data =
                    depths.data.iter().map(|depth| [((1.0 - depth) * 255.0) as u8; 4]).collect();
                Pixels { width: depths.width, height: depths.height, data }
            };
            if self.fragment { colors } else { depths(canvas.depth.unwrap()) }
        };
        let compare = |(index, (mesh, classic)): (usize, (Pipeline, Pipeline))| {
            println!("{:?} with {:?}, state {index}", self.topology, self.interpolation);
            let expected = picture(&|commands| {
                commands.bind(&classic);
                for primitive in (0..24).filter(|&primitive| !(self.hidden)(primitive)) {
                    unsafe { gpu.cmd_draw(commands.handle, self.corners(), 1, 0, primitive) };
                }
            });
            assert!(
                expected.data.iter().filter(|&&texel| texel != CLEAR).count() > 5,
                "the scene is empty"
            );
            let found = picture(&|commands| {
                commands.bind(&mesh);
                commands.draw_mesh(3, 1, 1);
            });
            found.expect_near(1, |x, y| expected.at(x, y));
            found
        };
        pipelines.collect::<Vec<_>>().into_iter().enumerate().map(compare).collect()
    }

    fn picture(&self, gpu: &Gpu) -> Pixels {
        self.compare(gpu, &[&|_| {}]).remove(0)
    }
}

/// Pictures that should differ must, or their comparisons showed nothing.
#[track_caller]
fn assert_distinct(pictures: &[Pixels]) {
    for (index, picture) in pictures.iter().enumerate() {
        assert!(
            !pictures[..index].contains(picture),
            "picture {index} is the same as an earlier one"
        );
    }
}

const SIZED: &str = "OUT.gl_PointSize = float(1 + v % 3 * 2);";

fn points_have_their_size() {
    Scene { topology: Topology::POINT_LIST, built_ins: SIZED, ..Default::default() }
        .picture(&Gpu::new());
}

fn lines_and_wide_lines() {
    let scene = Scene { topology: Topology::LINE_LIST, ..Default::default() };
    assert_distinct(&scene.compare(&Gpu::new(), &[&|_| {}, &|wide| wide.raster.line_width = 3.0]));
}

fn every_interpolation_mode() {
    let gpu = Gpu::new();
    assert_distinct(
        &["noperspective", "smooth", "flat"]
            .map(|interpolation| Scene { interpolation, ..Default::default() }.picture(&gpu)),
    );
}

fn multisampled_interpolation() {
    let gpu = Gpu::new();
    let options = CanvasOptions { samples: 4, depth: true, ..Default::default() };
    assert_distinct(
        &["centroid", "sample", ""].map(|interpolation| {
            Scene { interpolation, options, ..Default::default() }.picture(&gpu)
        }),
    );
}

fn clip_and_cull_distances() {
    let gpu = Gpu::new();
    let clip = "for (int n = 0; n < 3; n++) OUT.gl_ClipDistance[n] = noise(v + 200)[n] - 0.25;";
    let cull = "OUT.gl_CullDistance[0] = 1.0; OUT.gl_CullDistance[1] = noise(v + 300).x - 0.7;";
    assert_distinct(
        &[clip, cull, ""].map(|built_ins| Scene { built_ins, ..Default::default() }.picture(&gpu)),
    );
}

pub fn with_provoking_vertex() -> Gpu {
    let features =
        vk::PhysicalDeviceProvokingVertexFeaturesEXT::default().provoking_vertex_last(true);
    Gpu::builder().extension(ext::provoking_vertex::NAME).feature(features).build()
}

pub fn provoke_last(builder: &mut PipelineBuilder) {
    let last = vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT::default()
        .provoking_vertex_mode(vk::ProvokingVertexModeEXT::LAST_VERTEX);
    builder.raster = builder.raster.push_next(Box::leak(Box::new(last)));
}

fn either_provoking_vertex() {
    let gpu = with_provoking_vertex();
    for topology in [Topology::TRIANGLE_LIST, Topology::LINE_LIST] {
        let scene = Scene { topology, interpolation: "flat", ..Default::default() };
        assert_distinct(&scene.compare(&gpu, &[&|_| {}, &provoke_last]));
    }
}

fn polygon_modes() {
    let [lines, points] = [PolygonMode::LINE, PolygonMode::POINT]
        .map(|mode| move |builder: &mut PipelineBuilder| builder.raster.polygon_mode = mode);
    assert_distinct(
        &Scene { built_ins: SIZED, ..Default::default() }.compare(&Gpu::new(), &[&lines, &points]),
    );
}

/// Compute may drop what faces away, so it must know the facing under every state.
fn face_culling() {
    use vk::{CullModeFlags as Cull, FrontFace as Face};
    let state = |cull, face, flipped| {
        move |builder: &mut PipelineBuilder| {
            builder.raster = builder.raster.cull_mode(cull).front_face(face);
            if flipped {
                builder.viewports[0] = builder.viewports[0].y(48.0).height(-48.0);
            }
        }
    };
    let pictures = Scene::default().compare(
        &Gpu::new(),
        &[
            &state(Cull::BACK, Face::COUNTER_CLOCKWISE, false),
            &state(Cull::FRONT, Face::COUNTER_CLOCKWISE, false),
            &state(Cull::BACK, Face::COUNTER_CLOCKWISE, true),
            &state(Cull::BACK, Face::CLOCKWISE, true),
        ],
    );
    assert_distinct(&pictures);
}

/// Degenerate indices would still draw points, lines and wireframe, and depth clamp turns off z
/// clipping.
fn culled_primitives_leave_no_trace() {
    let gpu = Gpu::new();
    let clamped = |builder: &mut PipelineBuilder| {
        builder.raster = builder.raster.depth_clamp_enable(true).polygon_mode(PolygonMode::LINE);
    };
    for topology in [Topology::TRIANGLE_LIST, Topology::LINE_LIST, Topology::POINT_LIST] {
        let scene = Scene {
            topology,
            built_ins: SIZED,
            hidden: |p| p % 3 == 1 || p / 8 == 1,
            ..Default::default()
        };
        scene.compare(&gpu, &[&|_| {}, &clamped]);
    }
}

/// The specification leaves the colours undefined, but the conformance tests expect them kept.
fn no_fragment_shader_writes_no_colour() {
    let gpu = Gpu::new();
    let canvas = gpu.canvas(8, 8);
    let pipeline = gpu.pipeline(&canvas).mesh(cell_mesh("", "gl_WorkGroupID.x", "1")).build();
    let before = gpu.render::<u32>(&canvas, |_| {});
    gpu.render(&canvas, |commands| {
        commands.bind(&pipeline);
        commands.draw_mesh(64, 1, 1);
    })
    .expect_same(&before);
}

fn no_fragment_shader() {
    let scene = Scene {
        fragment: false,
        options: CanvasOptions { depth: true, ..Default::default() },
        ..Default::default()
    };
    scene.compare(
        &Gpu::new(),
        &[&|builder| builder.blend[0].color_write_mask = vk::ColorComponentFlags::empty()],
    );
}
