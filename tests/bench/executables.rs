//! What RADV's compiler makes of the shaders that the layer generates.

use std::ffi::CStr;
use std::fs::{self, File};
use std::path::Path;

use meshemu_tests::ash::{self, khr::pipeline_executable_properties as extension};
use meshemu_tests::vk::{DescriptorType, PipelineCreateFlags as Flags, ShaderStageFlags as Stage};
use meshemu_tests::{Gpu, Shader, vk};

/// The module `name` of the only pipeline that the layer has dumped in `dump`, if it has that.
pub fn dumped(dump: &Path, name: &str) -> Option<Vec<u32>> {
    let folder = fs::read_dir(dump).unwrap().next().unwrap().unwrap().path();
    let mut file = File::open(folder.join(format!("{name}.spv"))).ok()?;
    Some(ash::util::read_spv(&mut file).unwrap())
}

/// A device without the layer, and a layout that fits every scene's shaders.
pub struct Compiler {
    pub gpu: Gpu,
    layout: vk::PipelineLayout,
}

/// A pipeline's compute or vertex shader.
pub struct Executable {
    device: extension::Device,
    info: vk::PipelineExecutableInfoKHR<'static>,
}

const STAGES: Stage = Stage::ALL;
const CAPTURE: Flags = Flags::from_raw(
    Flags::CAPTURE_STATISTICS_KHR.as_raw() | Flags::CAPTURE_INTERNAL_REPRESENTATIONS_KHR.as_raw(),
);

impl Compiler {
    pub fn new() -> Self {
        let gpu = (Gpu::builder().without_mesh().extension(extension::NAME))
            .feature(
                vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR::default()
                    .pipeline_executable_info(true),
            )
            .feature(
                vk::PhysicalDeviceBufferDeviceAddressFeatures::default()
                    .buffer_device_address(true),
            )
            .build();
        let mut types = [DescriptorType::STORAGE_BUFFER; 11];
        types[4] = DescriptorType::UNIFORM_BUFFER;
        let set = gpu.set_layout(STAGES, &types, Default::default());
        Self { layout: gpu.pipeline_layout(&[set], STAGES, 128), gpu }
    }

    pub fn compute(&self, words: &[u32]) -> Executable {
        let gpu = &self.gpu;
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(Stage::COMPUTE)
            .module(gpu.shader_module(words))
            .name(c"main");
        let info = vk::ComputePipelineCreateInfo::default().flags(CAPTURE).layout(self.layout);
        let cache = vk::PipelineCache::null();
        let made = unsafe { gpu.create_compute_pipelines(cache, &[info.stage(stage)], None) };
        self.executable(gpu.own(made.unwrap()[0]), Stage::COMPUTE)
    }

    pub fn vertex(&self, words: &[u32], fragment: &[u32]) -> Executable {
        let canvas = self.gpu.canvas(1, 1);
        let pipeline = (self.gpu.pipeline(&canvas).layout(self.layout, STAGES))
            .vertex(Shader::words(words))
            .fragment(Shader::words(fragment))
            .with(|pipeline| pipeline.flags = CAPTURE);
        self.executable(pipeline.build().handle, Stage::VERTEX)
    }

    fn executable(&self, pipeline: vk::Pipeline, stage: Stage) -> Executable {
        let device = extension::Device::new(&self.gpu.instance, &self.gpu);
        let whole = vk::PipelineInfoKHR::default().pipeline(pipeline);
        let all = unsafe { device.get_pipeline_executable_properties(&whole) }.unwrap();
        let index = all.iter().position(|executable| executable.stages == stage).unwrap();
        let info = vk::PipelineExecutableInfoKHR::default().pipeline(pipeline);
        Executable { device, info: info.executable_index(index as u32) }
    }
}

impl Executable {
    pub fn statistic(&self, name: &CStr) -> u64 {
        let all = unsafe { self.device.get_pipeline_executable_statistics(&self.info) }.unwrap();
        // SAFETY: RADV reports each as a 64-bit number.
        unsafe { all.iter().find(|found| found.name_as_c_str() == Ok(name)).unwrap().value.u64 }
    }

    /// Registers of both kinds.
    pub fn spills(&self) -> u64 {
        self.statistic(c"Spilled VGPRs") + self.statistic(c"Spilled SGPRs")
    }

    pub fn assembly(&self) -> String {
        let (device, info) = (&self.device, &self.info);
        let mut all =
            unsafe { device.get_pipeline_executable_internal_representations(info) }.unwrap();
        let mut count = all.len() as u32;
        let wanted = all.iter_mut().find(|form| form.name_as_c_str() == Ok(c"Assembly")).unwrap();
        let mut text = vec![0u8; wanted.data_size];
        wanted.p_data = text.as_mut_ptr().cast();
        let fill = device.fp().get_pipeline_executable_internal_representations_khr;
        unsafe { fill(device.device(), info, &mut count, all.as_mut_ptr()) }.result().unwrap();
        CStr::from_bytes_until_nul(&text).unwrap().to_string_lossy().into_owned()
    }
}
