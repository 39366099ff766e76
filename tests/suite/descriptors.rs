//! Each way to bind a descriptor reaches the task and mesh stages, in every round.

use std::ptr;

use ash::{ext, khr};
use meshemu_tests::*;
use vk::{DescriptorSetLayoutCreateFlags as LayoutFlags, DescriptorType as Type};

use crate::scene::*;

cases! {
    On::ALL | On::FORCED => dynamic_offsets, pushed, pushed_by_template;
    On::MODERN => updated_after_binding, descriptor_buffers, commands_that_take_structures;
}

const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;
const STRIDE: u64 = 256;
const WAYS: [Way; 6] =
    [Way::Direct, Way::Direct, Way::Indirect, Way::Classic, Way::IndirectTask, Way::Indirect];

/// The salt n, every [`STRIDE`] bytes.
fn salts() -> Vec<u32> {
    (0..WAYS.len() as u32 * 64).map(|word| word / 64).collect()
}

fn salt_range(salts: &Buffer, salt: u64) -> [vk::DescriptorBufferInfo; 1] {
    [vk::DescriptorBufferInfo { buffer: salts.handle, offset: salt * STRIDE, range: 4 }]
}

fn write(range: &[vk::DescriptorBufferInfo]) -> [vk::WriteDescriptorSet<'_>; 1] {
    [vk::WriteDescriptorSet::default().descriptor_type(Type::STORAGE_BUFFER).buffer_info(range)]
}

/// Draws that differ only in the salt that `bind` gives each.
fn salted_pass(scene: &Scene, bind: impl Fn(Commands, u64)) -> vk::CommandBuffer {
    scene.gpu.record(|commands| {
        commands.full_barrier();
        commands.pass(scene.canvas, || {
            for (salt, way) in (0..).zip(WAYS) {
                bind(commands, salt);
                scene.record(commands, &[way.draw(10, MANY)]);
            }
        })
    })
}

fn check(scene: &Scene, buffer: vk::CommandBuffer) {
    scene.gpu.submit(&[buffer]);
    scene.expect(&(10..).zip(WAYS).map(|(seed, way)| way.draw(seed, MANY)).collect::<Vec<_>>());
}

fn dynamic_offsets() {
    overflowing(Gpu::builder(), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let set = gpu.set_for(STAGES, &[Bind::StorageDynamic(&gpu.buffer(&salts()), 4)]);
        let scene = Scene::new(gpu, &canvas).with_set("SALTED", set.layout);
        let bind = |c: Commands, salt| scene.bind_set(c, set.handle, &[(salt * STRIDE) as u32]);
        check(&scene, salted_pass(&scene, bind));
    });
}

fn pushing(
    builder: GpuBuilder,
    test: impl FnOnce(&Scene, &khr::push_descriptor::Device, vk::DescriptorSetLayout, &Buffer),
) {
    overflowing(builder.extension(khr::push_descriptor::NAME), |gpu| {
        let canvas = gpu.canvas(SIDE, SIDE);
        let flags = LayoutFlags::PUSH_DESCRIPTOR_KHR;
        let layout = gpu.set_layout(STAGES, &[Type::STORAGE_BUFFER], flags);
        let scene = Scene::new(gpu, &canvas).with_set("SALTED", layout);
        let device = khr::push_descriptor::Device::new(&gpu.instance, gpu);
        test(&scene, &device, layout, &gpu.buffer(&salts()));
    });
}

/// The pointers that the descriptor's type ignores are not valid.
fn pushed() {
    pushing(Gpu::builder(), |scene, device, _, salts| {
        let bind = |commands: Commands, salt| unsafe {
            let range = salt_range(salts, salt);
            let mut writes = write(&range);
            writes[0].p_image_info = ptr::dangling();
            writes[0].p_texel_buffer_view = ptr::dangling();
            device.cmd_push_descriptor_set(commands.handle, GRAPHICS, scene.layout, 0, &writes);
        };
        check(scene, salted_pass(scene, bind));
    });
}

/// A template that finds its descriptor 24 bytes into the data.
fn template(scene: &Scene) -> vk::DescriptorUpdateTemplate {
    let entry = vk::DescriptorUpdateTemplateEntry::default().descriptor_type(Type::STORAGE_BUFFER);
    let entries = [entry.descriptor_count(1).offset(24).stride(4096)];
    let info = vk::DescriptorUpdateTemplateCreateInfo::default()
        .descriptor_update_entries(&entries)
        .template_type(vk::DescriptorUpdateTemplateType::PUSH_DESCRIPTORS_KHR)
        .pipeline_bind_point(GRAPHICS)
        .pipeline_layout(scene.layout);
    scene.gpu.own(unsafe { scene.gpu.create_descriptor_update_template(&info, None) }.unwrap())
}

/// The data, the template and the layouts are all gone by the time of the submission.
fn pushed_by_template() {
    pushing(Gpu::builder(), |scene, device, set_layout, salts| {
        let template = template(scene);
        let buffer = salted_pass(scene, |commands, salt| unsafe {
            let data = [Default::default(), salt_range(salts, salt)];
            let (handle, data) = (commands.handle, data.as_ptr().cast());
            device.cmd_push_descriptor_set_with_template(handle, template, scene.layout, 0, data);
        });
        scene.gpu.destroy(template);
        scene.gpu.destroy(scene.layout);
        scene.gpu.destroy(set_layout);
        check(scene, buffer);
    });
}

/// Maintenance6 names stages in place of a bind point.
fn commands_that_take_structures() {
    let features = vk::PhysicalDeviceMaintenance6FeaturesKHR::default().maintenance6(true);
    let builder = Gpu::builder().extension(khr::maintenance6::NAME).feature(features);
    pushing(builder, |scene, _, _, salts| unsafe {
        let Scene { gpu, canvas, layout, .. } = *scene;
        let (six, template) = (khr::maintenance6::Device::new(&gpu.instance, gpu), template(scene));
        let stages = vk::ShaderStageFlags::MESH_EXT;
        let push = |commands: Commands, salt| {
            let data = [Default::default(), salt_range(salts, salt)];
            let writes = write(&data[1]);
            if salt % 2 == 0 {
                let info = vk::PushDescriptorSetInfoKHR::default().layout(layout);
                let info = info.stage_flags(stages).descriptor_writes(&writes);
                return (six.fp().cmd_push_descriptor_set2_khr)(commands.handle, &info);
            }
            let mut info = vk::PushDescriptorSetWithTemplateInfoKHR::default().layout(layout);
            (info.descriptor_update_template, info.p_data) = (template, data.as_ptr().cast());
            (six.fp().cmd_push_descriptor_set_with_template2_khr)(commands.handle, &info);
        };
        check(scene, salted_pass(scene, push));

        let set = gpu.set_for(STAGES, &[Bind::StorageDynamic(salts, 4)]);
        let scene = Scene::new(gpu, canvas).with_set("SALTED", set.layout);
        gpu.run(|commands| {
            let (sets, offsets) = ([set.handle], [3 * STRIDE as u32]);
            let bind = vk::BindDescriptorSetsInfoKHR::default().layout(scene.layout);
            let bind = bind.stage_flags(stages).descriptor_sets(&sets).dynamic_offsets(&offsets);
            let push = vk::PushConstantsInfoKHR::default().layout(scene.layout).stage_flags(STAGES);
            let push = push.values(bytemuck::cast_slice(&[4, MANY, FAN, 0, 1]));
            commands.full_barrier();
            (six.fp().cmd_bind_descriptor_sets2_khr)(commands.handle, &bind);
            (six.fp().cmd_push_constants2_khr)(commands.handle, &push);
            commands.bind(scene.pipeline(Way::UnboundedTask));
            commands.pass(canvas, || commands.draw_mesh(MANY / FAN, 1, 1));
        });
        scene.expect(&[Way::Direct.draw(7, MANY)]);
    });
}

fn updated_after_binding() {
    let features = features_1_2().descriptor_binding_storage_buffer_update_after_bind(true);
    overflowing(Gpu::builder().feature(features), |gpu| unsafe {
        let (canvas, salts) = (gpu.canvas(SIDE, SIDE), gpu.buffer(&salts()));
        let binding = vk::DescriptorSetLayoutBinding::default().descriptor_count(1);
        let bindings = [binding.descriptor_type(Type::STORAGE_BUFFER).stage_flags(STAGES)];
        let mut flags = vk::DescriptorSetLayoutBindingFlagsCreateInfo::default()
            .binding_flags(&[vk::DescriptorBindingFlags::UPDATE_AFTER_BIND]);
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let info = info.flags(LayoutFlags::UPDATE_AFTER_BIND_POOL).push_next(&mut flags);
        let layout = gpu.own(gpu.create_descriptor_set_layout(&info, None).unwrap());
        let layouts = WAYS.map(|_| layout);
        let sizes = [vk::DescriptorPoolSize { ty: Type::STORAGE_BUFFER, descriptor_count: 6 }];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(6).pool_sizes(&sizes);
        let info = info.flags(vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND);
        let pool = gpu.own(gpu.create_descriptor_pool(&info, None).unwrap());
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
        let sets = gpu.allocate_descriptor_sets(&info.set_layouts(&layouts)).unwrap();

        let scene = Scene::new(gpu, &canvas).with_set("SALTED", layout);
        let buffer = salted_pass(&scene, |c, salt| scene.bind_set(c, sets[salt as usize], &[]));
        let update = |step: u64| {
            for (salt, &set) in (0..).zip(&sets) {
                let range = salt_range(&salts, salt * step);
                gpu.update_descriptor_sets(&[write(&range)[0].dst_set(set)], &[]);
            }
        };
        update(0);
        gpu.submit(&[buffer]);
        scene.expect(&WAYS.map(|way| way.draw(10, MANY)));
        update(1);
        check(&scene, buffer);
    });
}

/// The draws alternate between two buffers, which are bound anew inside the pass.
fn descriptor_buffers() {
    use vk::BufferUsageFlags as Usage;
    let builder = Gpu::builder()
        .extension(ext::descriptor_buffer::NAME)
        .feature(vk::PhysicalDeviceDescriptorBufferFeaturesEXT::default().descriptor_buffer(true))
        .feature(features_1_2().buffer_device_address(true));
    overflowing(builder, |gpu| unsafe {
        let device = ext::descriptor_buffer::Device::new(&gpu.instance, gpu);
        let sizes: vk::PhysicalDeviceDescriptorBufferPropertiesEXT = gpu.properties();
        let flags = LayoutFlags::DESCRIPTOR_BUFFER_EXT;
        let layout = gpu.set_layout(STAGES, &[Type::STORAGE_BUFFER], flags);
        let stride = (device.get_descriptor_set_layout_size(layout))
            .next_multiple_of(sizes.descriptor_buffer_offset_alignment);
        let place = device.get_descriptor_set_layout_binding_offset(layout, 0);
        let salts = gpu.buffer_for(Usage::STORAGE_BUFFER | Usage::SHADER_DEVICE_ADDRESS, &salts());
        let usage = Usage::RESOURCE_DESCRIPTOR_BUFFER_EXT | Usage::SHADER_DEVICE_ADDRESS;
        let tables = [(); 2].map(|()| gpu.buffer_for(usage, &vec![0u8; stride as usize * 3]));
        for salt in 0..WAYS.len() as u64 {
            let address = gpu.address(&salts) + salt * STRIDE;
            let range = vk::DescriptorAddressInfoEXT::default().address(address).range(4);
            let info = vk::DescriptorGetInfoEXT::default().ty(Type::STORAGE_BUFFER);
            let info = info.data(vk::DescriptorDataEXT { p_storage_buffer: &range });
            let mut bytes = vec![0; sizes.storage_buffer_descriptor_size];
            device.get_descriptor(&info, &mut bytes);
            tables[salt as usize % 2].write((salt / 2 * stride + place) as usize, &bytes);
        }

        let canvas = gpu.canvas(SIDE, SIDE);
        let mut scene = Scene::new(gpu, &canvas).with_set("SALTED", layout);
        scene.builder.flags = vk::PipelineCreateFlags::DESCRIPTOR_BUFFER_EXT;
        let bind = |Commands { handle, .. }: Commands, salt| {
            let table = vk::DescriptorBufferBindingInfoEXT::default().usage(usage);
            let table = table.address(gpu.address(&tables[salt as usize % 2]));
            device.cmd_bind_descriptor_buffers(handle, &[table]);
            let offsets = [salt / 2 * stride];
            device.cmd_set_descriptor_buffer_offsets(
                handle,
                GRAPHICS,
                scene.layout,
                0,
                &[0],
                &offsets,
            );
        };
        check(&scene, salted_pass(&scene, bind));
    });
}
