//! `VK_EXT_device_generated_commands`, and other things that are newer than ash.

use std::ffi::{CStr, c_void};
use std::ptr::{self, null};

use ash::khr;
use ash::vk::{self, BufferUsageFlags as Usage, ShaderStageFlags as Stage, TaggedStructure};
use meshemu_api::Next;
use meshemu_api::types::*;

use crate::{Buffer, Commands, Gpu, GpuBuilder};

/// The most draws of a list.
pub const MOST_DRAWS: u32 = 30;
const NAME: &CStr = c"VK_EXT_device_generated_commands";

pub const PUSH_CONSTANT: u32 = 1;
pub const SEQUENCE_INDEX: u32 = 2;
pub const PUSH_DATA: u32 = 1_000_135_000;
pub const PUSH_DATA_SEQUENCE_INDEX: u32 = 1_000_135_001;
pub const DRAW: u32 = 6;
pub const DISPATCH: u32 = 9;
pub const DRAW_MESH: u32 = 1_000_328_000;
pub const DRAW_MESH_COUNT: u32 = 1_000_328_001;

/// It also needs buffer addresses.
pub fn enable(builder: GpuBuilder) -> GpuBuilder {
    builder
        .extension(NAME)
        .extension(khr::maintenance5::NAME)
        .feature(Unknown::<1_000_572_000, 2>::new([vk::TRUE, vk::FALSE]))
        .feature(vk::PhysicalDeviceMaintenance5FeaturesKHR::default().maintenance5(true))
}

/// The shaders that sequences run with.
#[derive(Clone)]
pub enum Shaders {
    Pipeline(vk::Pipeline),
    Objects(Vec<vk::ShaderEXT>),
}

impl Shaders {
    fn chained<T>(&self, call: impl FnOnce(*const c_void) -> T) -> T {
        match self {
            &Self::Pipeline(pipeline) => call(
                ptr::from_ref(&GeneratedCommandsPipelineInfoEXT { pipeline, ..blank() }).cast(),
            ),
            Self::Objects(all) => {
                let info = GeneratedCommandsShaderInfoEXT {
                    shader_count: all.len() as u32,
                    p_shaders: all.as_ptr(),
                    ..blank()
                };
                call(ptr::from_ref(&info).cast())
            }
        }
    }
}

/// A layout, and what its sequences run with.
#[derive(Clone)]
pub struct Shape {
    pub shaders: Shaders,
    pub stages: Stage,
    pub layout: vk::PipelineLayout,
    pub push_stages: Stage,
    /// Each token ahead of the action: its type, and its first push constant word and their count.
    pub pushes: Vec<(u32, u32, u32)>,
    pub action: u32,
    pub explicit: bool,
    /// Where not 0, this is the most sequences, and their count is in a buffer.
    pub most: u32,
}

pub struct Generated<'a> {
    gpu: &'a Gpu,
    next: Next,
    shape: Shape,
    info: GeneratedCommandsInfoEXT,
    pub stream: Buffer,
}

impl<'a> Generated<'a> {
    pub fn new<const WORDS: usize>(gpu: &'a Gpu, shape: Shape, sequences: &[[u32; WORDS]]) -> Self {
        let next = functions(gpu);
        let ranges: Vec<_> = (shape.pushes.iter())
            .map(|&(_, first, words)| IndirectCommandsPushConstantTokenEXT {
                update_range: vk::PushConstantRange {
                    stage_flags: shape.push_stages,
                    offset: first * 4,
                    size: words * 4,
                },
            })
            .collect();
        let (mut tokens, mut offset) = (Vec::new(), 0);
        for (&(ty, _, words), range) in shape.pushes.iter().zip(&ranges) {
            tokens.push(IndirectCommandsLayoutTokenEXT {
                ty,
                data: IndirectCommandsTokenDataEXT { p_push_constant: range },
                offset,
                ..blank()
            });
            offset += words * 4;
        }
        tokens.push(IndirectCommandsLayoutTokenEXT { ty: shape.action, offset, ..blank() });
        let info = IndirectCommandsLayoutCreateInfoEXT {
            flags: shape.explicit.into(),
            shader_stages: shape.stages,
            indirect_stride: WORDS as u32 * 4,
            pipeline_layout: shape.layout,
            token_count: tokens.len() as u32,
            p_tokens: tokens.as_ptr(),
            ..blank()
        };
        let (mut indirect_commands_layout, mut needs) = (0, vk::MemoryRequirements2::default());
        unsafe {
            next.create_indirect_commands_layout_ext(
                gpu.handle(),
                &info,
                null(),
                &mut indirect_commands_layout,
            )
        }
        .result()
        .unwrap();
        let max_sequence_count = shape.most.max(sequences.len() as u32);
        let max_draw_count = if shape.action == DRAW_MESH_COUNT { MOST_DRAWS } else { 1 };
        shape.shaders.chained(|p_next| {
            let info = GeneratedCommandsMemoryRequirementsInfoEXT {
                p_next,
                indirect_commands_layout,
                max_sequence_count,
                max_draw_count,
                ..blank()
            };
            unsafe {
                next.get_generated_commands_memory_requirements_ext(gpu.handle(), &info, &mut needs)
            };
        });
        let mut words = sequences.as_flattened().to_vec();
        words.resize(max_sequence_count as usize * WORDS, 1);
        let stream = addressed(gpu, &words);
        let count =
            (shape.most != 0).then(|| gpu.address(&addressed(gpu, &[sequences.len() as u32])));
        let [preprocess_address, preprocess_size] =
            preprocess_range(gpu, needs.memory_requirements);
        let info = GeneratedCommandsInfoEXT {
            shader_stages: shape.stages,
            indirect_commands_layout,
            indirect_address: gpu.address(&stream),
            indirect_address_size: stream.size,
            preprocess_address,
            preprocess_size,
            max_sequence_count,
            sequence_count_address: count.unwrap_or(0),
            max_draw_count,
            ..blank()
        };
        Self { gpu, next, shape, info, stream }
    }

    pub fn execute(&self, commands: Commands) {
        self.shape.shaders.chained(|p_next| unsafe {
            let info = GeneratedCommandsInfoEXT { p_next, ..self.info };
            self.next.cmd_execute_generated_commands_ext(
                commands.handle,
                self.shape.explicit.into(),
                &info,
            )
        })
    }

    pub fn preprocess(&self, commands: Commands, state: Commands) {
        self.shape.shaders.chained(|p_next| unsafe {
            let info = GeneratedCommandsInfoEXT { p_next, ..self.info };
            self.next.cmd_preprocess_generated_commands_ext(commands.handle, &info, state.handle)
        })
    }
}

impl Drop for Generated<'_> {
    fn drop(&mut self) {
        unsafe {
            self.next.destroy_indirect_commands_layout_ext(
                self.gpu.handle(),
                self.info.indirect_commands_layout,
                null(),
            )
        }
    }
}

/// The device's functions that ash does not know.
pub fn functions(gpu: &Gpu) -> Next {
    Next::load(|name| unsafe { gpu.instance.get_device_proc_addr(gpu.handle(), name.as_ptr()) })
}

/// A structure that is all zeros but for its type.
pub fn blank<T: TaggedStructure>() -> T {
    let mut structure = std::mem::MaybeUninit::<T>::zeroed();
    unsafe {
        structure.as_mut_ptr().cast::<vk::StructureType>().write(T::STRUCTURE_TYPE);
        structure.assume_init()
    }
}

/// Features or properties that ash does not know, as words.
#[repr(C)]
pub struct Unknown<const TYPE: i32, const WORDS: usize>(
    vk::StructureType,
    *const c_void,
    pub [u32; WORDS],
);

impl<const TYPE: i32, const WORDS: usize> Unknown<TYPE, WORDS> {
    pub fn new(words: [u32; WORDS]) -> Self {
        Self(Self::STRUCTURE_TYPE, null(), words)
    }
}

unsafe impl<const TYPE: i32, const WORDS: usize> TaggedStructure for Unknown<TYPE, WORDS> {
    const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(TYPE);
}
unsafe impl<const TYPE: i32, const WORDS: usize> vk::ExtendsDeviceCreateInfo
    for Unknown<TYPE, WORDS>
{
}
unsafe impl<const TYPE: i32, const WORDS: usize> vk::ExtendsPhysicalDeviceProperties2
    for Unknown<TYPE, WORDS>
{
}

pub fn addressed(gpu: &Gpu, words: &[u32]) -> Buffer {
    gpu.buffer_for(
        Usage::INDIRECT_BUFFER | Usage::TRANSFER_DST | Usage::SHADER_DEVICE_ADDRESS,
        words,
    )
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
