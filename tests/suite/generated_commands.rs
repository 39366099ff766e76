//! Device-generated commands keep working for classic and compute stages, and commands that the
//! layer cannot capture are not offered.

use std::ffi::{CStr, c_void};
use std::ptr::{self, null};

use ash::khr;
use meshemu_tests::*;
use vk::{BufferUsageFlags as Usage, ShaderStageFlags as Stage, TaggedStructure};

use crate::scene::*;

cases! {
    On::MODERN => classic_draws_between_mesh_draws, dispatches_feed_a_mesh_draw;
    On::FORCED => mesh_stages_are_not_offered;
    On::FORCED | On::MESA_ONLY => other_mesh_draws_are_hidden;
}

const NAME: &CStr = c"VK_EXT_device_generated_commands";

/// A structure of the extension, which ash does not know, by the last digits of its type.
#[repr(C)]
struct Tagged<const TYPE: i32, T> {
    s_type: vk::StructureType,
    p_next: *const c_void,
    fields: T,
}

impl<const TYPE: i32, T> Tagged<TYPE, T> {
    fn new(p_next: *const c_void, fields: T) -> Self {
        Self { s_type: Self::STRUCTURE_TYPE, p_next, fields }
    }

    fn address(&self) -> *const c_void {
        ptr::from_ref(self).cast()
    }
}

unsafe impl<const TYPE: i32, T> TaggedStructure for Tagged<TYPE, T> {
    const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1_000_572_000 + TYPE);
}
unsafe impl vk::ExtendsDeviceCreateInfo for Features {}
unsafe impl vk::ExtendsPhysicalDeviceProperties2 for Properties {}

type Features = Tagged<0, [vk::Bool32; 2]>;
type Properties = Tagged<1, [u32; 12]>;
type PipelineInfo = Tagged<13, vk::Pipeline>;

#[repr(C)]
struct Token(u32, *const vk::PushConstantRange, u32);
#[repr(C)]
struct LayoutInfo(u32, Stage, u32, vk::PipelineLayout, u32, *const Tagged<7, Token>);
#[repr(C)]
struct RequirementsInfo(u64, u64, u32, u32);
#[repr(C)]
struct CommandsInfo(Stage, u64, u64, [u64; 2], [u64; 2], u32, u64, u32);

const PUSH_CONSTANT: u32 = 1;
const DRAW: u32 = 6;
const DISPATCH: u32 = 9;

/// Calls a device function that takes these types.
macro_rules! call {
    ($gpu:expr, $name:literal ($($value:expr => $kind:ty),*) -> $result:ty) => {{
        let function = $gpu.instance.get_device_proc_addr($gpu.handle(), $name.as_ptr());
        let function = function.unwrap() as *const ();
        std::mem::transmute::<*const (), unsafe extern "system" fn($($kind),*) -> $result>(function)($($value),*)
    }};
}

fn builder() -> GpuBuilder {
    Gpu::builder()
        .extension(NAME)
        .extension(khr::maintenance5::NAME)
        .feature(Features::new(null(), [vk::TRUE, vk::FALSE]))
        .feature(vk::PhysicalDeviceMaintenance5FeaturesKHR::default().maintenance5(true))
        .feature(features_1_2().buffer_device_address(true))
}

/// Sequences that each push one word and then draw or dispatch with the next four.
struct Generated<'a> {
    gpu: &'a Gpu,
    pipeline: PipelineInfo,
    stages: Stage,
    layout: u64,
    stream: Buffer,
    scratch: [u64; 2],
}

impl<'a> Generated<'a> {
    fn new(gpu: &'a Gpu, pipeline: &Pipeline, action: u32, sequences: &[[u32; 5]]) -> Self {
        let stages = if action == DRAW { Stage::VERTEX | Stage::FRAGMENT } else { Stage::COMPUTE };
        let range = vk::PushConstantRange::default().stage_flags(pipeline.push_stages).size(4);
        let tokens = [Token(PUSH_CONSTANT, &range, 0), Token(action, null(), 4)];
        let tokens = tokens.map(|token| Tagged::new(null(), token));
        let info = LayoutInfo(0, stages, 20, pipeline.layout, 2, tokens.as_ptr());
        let (info, mut layout) = (Tagged::<6, _>::new(null(), info), 0);
        let pipeline = PipelineInfo::new(null(), pipeline.handle);
        let mut needs = vk::MemoryRequirements2::default();
        unsafe {
            let result = call!(gpu, c"vkCreateIndirectCommandsLayoutEXT"(
                gpu.handle() => vk::Device, info.address() => *const c_void, 0 => usize, &mut layout => *mut u64
            ) -> vk::Result);
            result.result().unwrap();
            let info = RequirementsInfo(0, layout, sequences.len() as u32, 1);
            let info = Tagged::<2, _>::new(pipeline.address(), info);
            call!(gpu, c"vkGetGeneratedCommandsMemoryRequirementsEXT"(
                gpu.handle() => vk::Device, info.address() => *const c_void, &mut needs => *mut vk::MemoryRequirements2
            ) -> ());
        }
        let stream =
            gpu.buffer_for(Usage::INDIRECT_BUFFER | Usage::SHADER_DEVICE_ADDRESS, sequences);
        let scratch = preprocess_range(gpu, needs.memory_requirements);
        Self { gpu, pipeline, stages, layout, stream, scratch }
    }

    fn execute(&self, commands: Commands) {
        let (stream, count) =
            ([self.gpu.address(&self.stream), self.stream.size], self.stream.size / 20);
        let info =
            CommandsInfo(self.stages, 0, self.layout, stream, self.scratch, count as u32, 0, 1);
        let pipeline = PipelineInfo::new(null(), self.pipeline.fields);
        let info = Tagged::<4, _>::new(pipeline.address(), info);
        unsafe {
            call!(self.gpu, c"vkCmdExecuteGeneratedCommandsEXT"(
                commands.handle => vk::CommandBuffer, vk::FALSE => vk::Bool32, info.address() => *const c_void
            ) -> ())
        }
    }
}

impl Drop for Generated<'_> {
    fn drop(&mut self) {
        unsafe {
            call!(self.gpu, c"vkDestroyIndirectCommandsLayoutEXT"(
                self.gpu.handle() => vk::Device, self.layout => u64, 0 => usize
            ) -> ())
        }
    }
}

fn preprocess_range(gpu: &Gpu, needs: vk::MemoryRequirements) -> [u64; 2] {
    if needs.size == 0 {
        return [0; 2];
    }
    let usage = 1 << 31 | u64::from(Usage::SHADER_DEVICE_ADDRESS.as_raw());
    let mut usage = vk::BufferUsageFlags2CreateInfoKHR::default()
        .usage(vk::BufferUsageFlags2KHR::from_raw(usage));
    let info = vk::BufferCreateInfo::default().size(needs.size).push_next(&mut usage);
    unsafe {
        let buffer = gpu.create_buffer(&info, None).unwrap();
        let mut own = gpu.get_buffer_memory_requirements(buffer);
        own.memory_type_bits &= needs.memory_type_bits;
        let memory = gpu.allocate(own, vk::MemoryPropertyFlags::DEVICE_LOCAL, true);
        gpu.bind_buffer_memory(gpu.own(buffer), memory, 0).unwrap();
        let info = vk::BufferDeviceAddressInfo::default().buffer(buffer);
        [gpu.get_buffer_device_address(&info), needs.size]
    }
}

/// The generated draws must run once, in their place, however often the pass is split.
fn classic_draws_between_mesh_draws() {
    overflowing(builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let scene = Scene::new(gpu, &canvas);
        let layout = gpu.pipeline_layout(&[], Stage::VERTEX, PUSH_BYTES);
        let classic =
            scene.describe(Way::Classic, Stage::ALL).layout(layout, Stage::VERTEX).build();
        let generated = Generated::new(gpu, &classic, DRAW, &[7, 8].map(|s| [s, 6 * 200, 1, 0, 0]));
        let [before, after] = [1, 2].map(|seed| Way::Indirect.draw(seed, MANY));
        gpu.render::<u32>(&canvas, |commands| {
            scene.record(commands, &[before]);
            commands.bind(&classic);
            commands.push(&classic, 0, &[0u32; 5]);
            generated.execute(commands);
            scene.record(commands, &[after]);
        });
        scene.expect(&[before, Way::Classic.draw(7, 200), Way::Classic.draw(8, 200), after]);
    });
}

/// The compute pipeline is bound once, before the layer's own dispatches.
fn dispatches_feed_a_mesh_draw() {
    overflowing(builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let (scene, grid) = (Scene::new(gpu, &canvas), gpu.buffer(&[0u32, 1, 1]));
        let add = "
            layout(set = 0, binding = 0) buffer Grid { uint groups; };
            layout(push_constant) uniform Push { uint term; };
            void main() { atomicAdd(groups, term); }";
        let add = gpu.compute(add, &[gpu.set_for(Stage::COMPUTE, &[Bind::Storage(&grid)])], 4);
        let generated = Generated::new(gpu, &add, DISPATCH, &[[100, 2, 2, 1, 0], [50, 4, 1, 1, 0]]);
        gpu.run(|commands| {
            commands.bind(&add);
            scene.pass(commands, &mixed(1));
            commands.push(&add, 0, &[0u32]);
            generated.execute(commands);
            commands.full_barrier();
            commands.pass(&canvas, || scene.draw_from(commands, Way::Indirect, 3, &grid));
        });
        scene.expect(&[Way::Direct.draw(3, 600)]);
    });
}

fn mesh_stages_are_not_offered() {
    let gpu = Gpu::new();
    let mut properties = Properties::new(null(), [0; 12]);
    let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut properties);
    unsafe { gpu.instance.get_physical_device_properties2(gpu.physical, &mut all) };
    let stages = properties.fields[7..10].iter().map(|&mask| Stage::from_raw(mask));
    assert!(Stage::from_raw(properties.fields[7]).contains(Stage::VERTEX | Stage::COMPUTE));
    assert!(stages.into_iter().all(|mask| !mask.intersects(Stage::TASK_EXT | Stage::MESH_EXT)));
}

/// KhronosGroup/Vulkan-ValidationLayers#12255. The first extension has mesh draws of its own, and
/// the second binds in a way that the layer does not mirror.
fn other_mesh_draws_are_hidden() {
    let names = [c"VK_KHR_device_address_commands", c"VK_EXT_descriptor_heap"];
    let offered = || {
        let gpu = Gpu::new();
        names.map(|name| gpu.offers(name))
    };
    assert_eq!(apart(On::NATIVE, &[], offered), [true; 2]);
    assert_eq!(offered(), [false; 2]);
    for name in names {
        let error = Gpu::builder().extension(name).try_build().err();
        assert_eq!(error, Some(vk::Result::ERROR_EXTENSION_NOT_PRESENT));
    }
}
