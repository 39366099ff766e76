//! `VK_EXT_descriptor_heap`. Task, mesh and fragment shaders each put what they read in one byte of a pixel.

mod sources;
mod world;

use std::ptr::{self, null};

use ash::{ext, khr};
use meshemu_api::types::ShaderDescriptorSetAndBindingMappingInfoEXT as Mappings;
use meshemu_tests::generated::{self, Generated, Shaders, Shape, Unknown, blank};
use meshemu_tests::*;
use sources::{Case, case, cases};
use vk::{GraphicsPipelineLibraryFlagsEXT as Part, ShaderStageFlags as Stage};
use world::*;

use crate::libraries::chain;

cases! {
    On::MODERN | On::MESA_ONLY =>
        each_source,
        heaps_and_sets_take_turns,
        inherited_by_a_secondary,
        from_libraries,
        shader_objects_and_their_binaries,
        generated_draws;
    On::FORCED | On::MESA_ONLY => draws_that_push_other_indices_share_a_dispatch, a_binding_with_no_mapping_is_named;
}

const DRAWS: u32 = 8;
const HEAPS: u64 = 1 << 36;
/// A draw of this many mesh groups does not fit in the smallest arena.
const MANY: u32 = 700;

const TASK: &str = "taskPayloadSharedEXT uint seen;
    void main() { seen = value(); EmitMeshTasksEXT(groups, 1, 1); }";
const MESH: &str = "taskPayloadSharedEXT uint seen;
    layout(local_size_x = 3) in;
    layout(triangles, max_vertices = 3, max_primitives = 256) out;
    layout(location = 0) flat out uint bytes[];
    void main() {
        uint corner = gl_LocalInvocationIndex;
        SetMeshOutputsEXT(3, uint(gl_WorkGroupID.x == groups - 1));
        gl_MeshVerticesEXT[corner].gl_Position = CELL(cell, corner);
        bytes[corner] = seen | value() << 8;
        if (gl_WorkGroupID.x == groups - 1) gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
    }";
const FRAGMENT: &str = "layout(location = 0) flat in uint bytes;
    layout(location = 0) out vec4 color;
    void main() { color = RGBA(bytes | value() << 16); }";

struct Rig<'a> {
    gpu: &'a Gpu,
    canvas: Canvas,
    world: World,
}

fn with_rig(builder: GpuBuilder, test: impl FnOnce(&Rig)) -> Option<Stats> {
    let untyped = Unknown::<1_000_387_000, 1>::new([vk::TRUE]);
    let builder = enable(builder).extension(c"VK_KHR_shader_untyped_pointers").feature(untyped);
    let gpu = builder.env("MESHEMU_ARENA_MIB", "1").stats().build();
    test(&Rig { gpu: &gpu, canvas: gpu.canvas(DRAWS, 1), world: World::new(&gpu, 0) });
    gpu.finish()
}

impl Rig<'_> {
    fn shaders(&self, case: &Case) -> [(Stage, Shader); 3] {
        let limits = &self.world.limits;
        let [image, buffer] = [limits.image_descriptor_size, limits.buffer_descriptor_size]
            .map(|size| STRIDE / size as u32);
        let head = "#extension GL_EXT_descriptor_heap : enable
            #extension GL_EXT_nonuniform_qualifier : enable
            layout(push_constant) uniform Pushed { uint cell, groups; };";
        [(Stage::TASK_EXT, TASK), (Stage::MESH_EXT, MESH), (Stage::FRAGMENT, FRAGMENT)].map(
            |(stage, main)| {
                let shader = Shader::from(format!("{head}\n{}\n{main}", case.code))
                    .define("IMAGE", IMAGES * image)
                    .define("IMAGE_STEP", image)
                    .define("BUFFER", STORAGE * buffer);
                (stage, shader)
            },
        )
    }

    /// A library of these parts, or with none a whole pipeline.
    fn try_build(&self, case: &Case, parts: Part) -> Result<Pipeline, vk::Result> {
        let holds = |stage: Stage| match stage {
            _ if parts.is_empty() => true,
            Stage::FRAGMENT => parts.contains(Part::FRAGMENT_SHADER),
            _ => parts.contains(Part::PRE_RASTERIZATION_SHADERS),
        };
        let shaders = self.shaders(case).into_iter().filter(|shader| holds(shader.0));
        let builder = self.gpu.pipeline(&self.canvas).layout(Default::default(), Stage::ALL);
        let builder = shaders.fold(builder, |builder, (stage, code)| builder.stage(stage, code));
        let mappings = Mappings { mapping_count: 1, p_mappings: &case.mapping, ..blank() };
        let mut flags = heap_flags(if parts.is_empty() { 0 } else { 0x800 });
        let mut library = vk::GraphicsPipelineLibraryCreateInfoEXT::default().flags(parts);
        builder.build_with(|info| {
            for index in 0..info.stage_count as usize {
                // SAFETY: the array is the builder's own.
                unsafe {
                    (*info.p_stages.add(index).cast_mut()).p_next = ptr::from_ref(&mappings).cast()
                };
            }
            chain(info, &mut flags);
            if !parts.is_empty() {
                chain(info, &mut library);
            }
        })
    }

    fn pipeline(&self, case: &Case) -> Pipeline {
        self.try_build(case, Part::empty()).unwrap_or_else(|error| panic!("{}: {error}", case.name))
    }

    fn words(&self, case: &Case, n: u32, groups: u32) -> [u32; 4] {
        let pushed = (case.push)(&self.world, n);
        [n, groups, pushed as u32, (pushed >> 32) as u32]
    }

    fn draw(&self, commands: Commands, case: &Case, n: u32, groups: u32) {
        self.world.push(commands, 0, &self.words(case, n, groups));
        commands.draw_mesh(1, 1, 1);
    }

    fn draw_all(&self, commands: Commands, case: &Case, groups: u32) {
        (0..DRAWS).for_each(|n| self.draw(commands, case, n, groups));
    }

    /// Binds the heaps ahead of the pass.
    fn check(&self, case: &Case, draw: impl FnOnce(Commands)) {
        self.gpu.run(|commands| {
            commands.full_barrier();
            self.world.bind(commands);
            commands.pass(&self.canvas, || draw(commands));
        });
        self.expect(case);
    }

    fn expect(&self, case: &Case) {
        println!("{}", case.name);
        self.gpu.read(&self.canvas.color).expect_cells(|n| thrice((case.value)(n)));
    }

    fn check_pipeline(&self, case: &Case, pipeline: &Pipeline, groups: u32) {
        self.check(case, |commands| {
            commands.bind(pipeline);
            self.draw_all(commands, case, groups);
        });
    }
}

fn thrice(value: u32) -> Rgba {
    (value * 0x01_0101).to_le_bytes()
}

fn heap_flags(more: u64) -> vk::PipelineCreateFlags2CreateInfoKHR<'static> {
    let flags = vk::PipelineCreateFlags2KHR::from_raw(HEAPS | more);
    vk::PipelineCreateFlags2CreateInfoKHR::default().flags(flags)
}

fn each_source() {
    let stats = with_rig(Gpu::builder(), |rig| {
        for case in cases() {
            let pipeline = rig.pipeline(&case);
            [1, MANY].into_iter().for_each(|groups| rig.check_pipeline(&case, &pipeline, groups));
        }
    });
    assert!(stats.is_none_or(|stats| crate::scene::overflowed(&stats)));
}

fn draws_that_push_other_indices_share_a_dispatch() {
    let dispatches = |draws| {
        apart(target(), &[], || {
            let stats = with_rig(Gpu::builder(), |rig| {
                let case = case("pair");
                let pipeline = rig.pipeline(&case);
                rig.gpu.render::<Rgba>(&rig.canvas, |commands| {
                    rig.world.bind(commands);
                    commands.bind(&pipeline);
                    (0..draws).for_each(|n| rig.draw(commands, &case, n, 1));
                });
            });
            stats.unwrap().dispatches
        })
    };
    assert_eq!(dispatches(2), dispatches(DRAWS));
}

fn a_binding_with_no_mapping_is_named() {
    with_rig(Gpu::builder(), |rig| {
        let mut case = case("uniform");
        case.mapping.descriptor_set += 1;
        assert!(rig.try_build(&case, Part::empty()).is_err());
    });
    assert!(layer_log().contains("binding 5 of set 2 has no mapping"), "{}", layer_log());
}

/// Each ends the other's state, and so does each dispatch of the layer's.
fn heaps_and_sets_take_turns() {
    with_rig(Gpu::builder(), |rig @ Rig { gpu, canvas, world }| {
        let (case, shifted) = (case("uniform"), World::new(gpu, 50));
        let by_heap = rig.pipeline(&case);
        let none = gpu.set(&[]);
        let number = gpu.buffer(&[200u32; 4]);
        let set = gpu.set(&[Bind::Uniform(&number); 6]);
        let builder = gpu.pipeline(canvas).set(none).set(none).set(set).push_bytes(8);
        let stages = rig.shaders(&case).into_iter();
        let by_set =
            stages.fold(builder, |builder, (stage, code)| builder.stage(stage, code)).build();
        for groups in [1, MANY] {
            let pixels = gpu.render(canvas, |commands| {
                for n in 0..DRAWS {
                    if n % 3 == 2 {
                        commands.bind(&by_set);
                        commands.push(&by_set, 0, &[n, groups]);
                        commands.draw_mesh(1, 1, 1);
                    } else {
                        commands.bind(&by_heap);
                        [world, &shifted][n as usize % 3].bind(commands);
                        rig.draw(commands, &case, n, groups);
                    }
                }
            });
            let value = |n| [(case.value)(n), (case.value)(n) + 50, 200][n as usize % 3];
            pixels.expect_cells(|n| thrice(value(n)));
        }
    });
}

fn inherited_by_a_secondary() {
    with_rig(Gpu::builder(), |rig @ Rig { gpu, canvas, world }| {
        for case in [case("pair"), case("heap data")] {
            let (pipeline, heaps) = (rig.pipeline(&case), world.inherited());
            let formats = [canvas.options.format];
            let mut rendering = vk::CommandBufferInheritanceRenderingInfo::default()
                .color_attachment_formats(&formats)
                .rasterization_samples(vk::SampleCountFlags::TYPE_1);
            let p_next = ptr::from_ref(&heaps).cast();
            let inherited = vk::CommandBufferInheritanceInfo { p_next, ..Default::default() }
                .push_next(&mut rendering);
            let begin = vk::CommandBufferBeginInfo::default()
                .flags(vk::CommandBufferUsageFlags::RENDER_PASS_CONTINUE)
                .inheritance_info(&inherited);
            let secondary =
                gpu.command_buffer(gpu.command_pool(), vk::CommandBufferLevel::SECONDARY);
            gpu.record_into(secondary, &begin, |commands| {
                commands.bind(&pipeline);
                rig.draw_all(commands, &case, MANY);
            });
            gpu.run(|commands| {
                commands.full_barrier();
                world.bind(commands);
                let flags = vk::RenderingFlags::CONTENTS_SECONDARY_COMMAND_BUFFERS;
                commands.begin_with(canvas, vk::AttachmentLoadOp::CLEAR, flags);
                unsafe { gpu.cmd_execute_commands(commands.handle, &[secondary]) };
                commands.end(canvas);
            });
            rig.expect(&case);
        }
    });
}

fn from_libraries() {
    let libraries = vk::PhysicalDeviceGraphicsPipelineLibraryFeaturesEXT::default();
    let builder = Gpu::builder()
        .extension(khr::pipeline_library::NAME)
        .extension(ext::graphics_pipeline_library::NAME)
        .feature(libraries.graphics_pipeline_library(true));
    with_rig(builder, |rig| {
        // Lavapipe frees a library's embedded samplers twice.
        let case = case("pair");
        let parts = [
            Part::PRE_RASTERIZATION_SHADERS,
            Part::FRAGMENT_SHADER,
            Part::FRAGMENT_OUTPUT_INTERFACE,
        ]
        .map(|part| rig.try_build(&case, part).unwrap());
        let handles = parts.each_ref().map(|part| part.handle);
        let mut libraries = vk::PipelineLibraryCreateInfoKHR::default().libraries(&handles);
        let mut flags = heap_flags(0);
        let info = vk::GraphicsPipelineCreateInfo::default().push_next(&mut libraries);
        let infos = [info.push_next(&mut flags)];
        let linked = unsafe { rig.gpu.create_graphics_pipelines(Default::default(), &infos, None) };
        let handle = rig.gpu.own(linked.unwrap()[0]);
        rig.check_pipeline(&case, &Pipeline { handle, ..parts[0].clone() }, MANY);
    });
}

/// A binary holds the mappings: they are not given again.
fn shader_objects_and_their_binaries() {
    use crate::shader_objects::{ALL, with_feature};
    with_rig(with_feature(Gpu::builder()), |rig @ Rig { gpu, canvas, .. }| {
        let device = ext::shader_object::Device::new(&gpu.instance, gpu);
        for case in [case("embedded"), case("buffer address")] {
            let mappings = Mappings { mapping_count: 1, p_mappings: &case.mapping, ..blank() };
            let create = |stage, bytes: &[u8], is_binary: bool| {
                let mut info = vk::ShaderCreateInfoEXT::default()
                    .flags(vk::ShaderCreateFlagsEXT::from_raw(1 << 10))
                    .stage(stage)
                    .next_stage(match stage {
                        Stage::TASK_EXT => Stage::MESH_EXT,
                        Stage::MESH_EXT => Stage::FRAGMENT,
                        _ => Stage::empty(),
                    })
                    .code_type(vk::ShaderCodeTypeEXT::from_raw((!is_binary).into()))
                    .name(c"main");
                (info.p_code, info.code_size) = (bytes.as_ptr().cast(), bytes.len());
                info.p_next = if is_binary { null() } else { ptr::from_ref(&mappings).cast() };
                (stage, unsafe { device.create_shaders(&[info], None) }.unwrap()[0])
            };
            let compiled = rig.shaders(&case).map(|(stage, shader)| {
                let words = shader.compile(stage, gpu.api, canvas.area.extent);
                create(stage, bytemuck::cast_slice(&words), false)
            });
            let restored = compiled.map(|(stage, shader)| {
                create(stage, &unsafe { device.get_shader_binary_data(shader) }.unwrap(), true)
            });
            for shaders in [compiled, restored] {
                let find = |stage| shaders.iter().find(|shader| shader.0 == stage);
                let bound = ALL.map(|stage| find(stage).map(|found| found.1).unwrap_or_default());
                rig.check(&case, |commands| {
                    crate::classic::set_default_state(&device, commands.handle, canvas);
                    unsafe { device.cmd_bind_shaders(commands.handle, &ALL, &bound) };
                    rig.draw_all(commands, &case, MANY);
                });
                shaders.iter().for_each(|shader| unsafe { device.destroy_shader(shader.1, None) });
            }
        }
    });
}

fn generated_draws() {
    with_rig(Gpu::builder(), |rig| {
        for case in [case("pair"), case("uniform address")] {
            let pipeline = rig.pipeline(&case);
            let shape = Shape {
                shaders: Shaders::Pipeline(pipeline.handle),
                stages: Stage::TASK_EXT | Stage::MESH_EXT | Stage::FRAGMENT,
                layout: vk::PipelineLayout::null(),
                push_stages: Stage::ALL,
                pushes: vec![
                    (generated::PUSH_DATA_SEQUENCE_INDEX, 0, 1),
                    (generated::PUSH_DATA, 2, 2),
                ],
                action: generated::DRAW_MESH,
                explicit: false,
                most: 0,
            };
            let sequence = |n| {
                let [.., low, high] = rig.words(&case, n, 0);
                [0, low, high, 1, 1, 1]
            };
            let draws =
                Generated::new(rig.gpu, shape, &(0..DRAWS).map(sequence).collect::<Vec<_>>());
            rig.check(&case, |commands| {
                commands.bind(&pipeline);
                rig.world.push(commands, 0, &[0, MANY, 0, 0]);
                draws.execute(commands);
            });
        }
    });
}
