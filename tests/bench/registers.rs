//! What the generated compute shaders cost on an RX 580, beside ones written for it.

use std::fs::{self, File};

use meshemu_scenes::{Kind, Scene, compile, model};
use meshemu_tests::ash::{self, khr::pipeline_executable_properties as executables};
use meshemu_tests::vk::{DescriptorType, ShaderStageFlags as Stage};
use meshemu_tests::{Gpu, Shader, scratch, vk};

use crate::emulated;

macro_rules! scene_source {
    ($file:literal) => {
        include_str!(concat!("../../scenes/src/shaders/", $file))
    };
}

/// One stage of a scene, as `by_hand.comp` has it.
fn by_hand(scene: &Scene, stage: &str) -> Shader {
    let (vertex_work, varyings) = match scene.kind {
        Kind::Skinned => (scene_source!("skinned.glsl"), 8),
        _ => (scene_source!("rigid.glsl"), 2),
    };
    let (guest, number, invocations) = match (stage, scene.kind) {
        ("task", _) => ("", 0, 32),
        (_, Kind::Recompiled) => (scene_source!("guest.glsl"), 2, 64),
        _ => ("", 1, 32),
    };
    let ballots = "#extension GL_KHR_shader_subgroup_ballot : require\n";
    let body = include_str!("by_hand.comp");
    Shader::from(
        [ballots, model::GLSL, scene_source!("draw.glsl"), vertex_work, guest, body].concat(),
    )
    .define("VARYINGS", varyings)
    .define("TINTED", 0)
    .define("TASK", u32::from(scene.style().task))
    .define("STAGE", number)
    .define("INVOCATIONS", invocations)
}

/// VGPRs, bytes of LDS, and spilled registers of both kinds.
fn cost(gpu: &Gpu, words: &[u32]) -> String {
    let mut types = [DescriptorType::STORAGE_BUFFER; 11];
    types[4] = DescriptorType::UNIFORM_BUFFER;
    let layout = gpu.pipeline_layout(
        &[gpu.set_layout(Stage::COMPUTE, &types, Default::default())],
        Stage::COMPUTE,
        128,
    );
    let stage = vk::PipelineShaderStageCreateInfo::default()
        .stage(Stage::COMPUTE)
        .module(gpu.shader_module(words))
        .name(c"main");
    let info = vk::ComputePipelineCreateInfo::default()
        .flags(vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR)
        .stage(stage)
        .layout(layout);
    let pipeline = gpu.own(
        unsafe { gpu.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) }.unwrap()
            [0],
    );
    let executables = executables::Device::new(&gpu.instance, gpu);
    let info = vk::PipelineExecutableInfoKHR::default().pipeline(pipeline);
    let all = unsafe { executables.get_pipeline_executable_statistics(&info) }.unwrap();
    // SAFETY: RADV reports each of these as a 64-bit number.
    let get = |name| unsafe {
        all.iter().find(|found| found.name_as_c_str() == Ok(name)).unwrap().value.u64
    };
    format!(
        "{:>7} {:>6} {:>6}",
        get(c"VGPRs"),
        get(c"LDS size"),
        get(c"Spilled VGPRs") + get(c"Spilled SGPRs")
    )
}

pub fn run() {
    let dump = scratch().join("bench/dump");
    let layered = [
        emulated().env("MESHEMU_DUMP", &dump).build(),
        emulated().env("MESHEMU_OPTIMIZE", "off").build(),
    ];
    let gpu = (Gpu::builder().without_mesh().extension(executables::NAME))
        .feature(
            vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR::default()
                .pipeline_executable_info(true),
        )
        .feature(
            vk::PhysicalDeviceBufferDeviceAddressFeatures::default().buffer_device_address(true),
        )
        .build();
    println!(
        "{}, compiled only\n",
        gpu.properties.device_name_as_c_str().unwrap().to_string_lossy()
    );
    println!(
        "{:<18}{:>21} {:>21} {:>21}",
        "", "layer", "MESHEMU_OPTIMIZE=off", "written for compute"
    );
    println!("{:<17}{}", "stage", "   VGPRs    LDS spills".repeat(3));
    for (name, stage) in [
        ("all", "mesh"),
        ("task-passes", "task"),
        ("task-passes", "mesh"),
        ("skinned", "mesh"),
        ("recompiled", "mesh"),
    ] {
        let scene = Scene::named(name).unwrap();
        let [default, plain] = layered.each_ref().map(|layered| {
            compile(&layered.for_scenes(), scene).unwrap();
            let folder = fs::read_dir(&dump).unwrap().next().unwrap().unwrap().path();
            let words = ash::util::read_spv(
                &mut File::open(folder.join(format!("{stage}.comp.spv"))).unwrap(),
            )
            .unwrap();
            fs::remove_dir_all(&dump).unwrap();
            cost(&gpu, &words)
        });
        let words = by_hand(scene, stage).compile(Stage::COMPUTE, gpu.api, Default::default());
        println!("{:<18}{default} {plain} {}", format!("{name} {stage}"), cost(&gpu, &words));
    }
}
