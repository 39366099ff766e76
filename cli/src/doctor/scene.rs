//! Renders the test picture with nothing but Vulkan 1.1 and mesh shaders, as any program might.

use std::io::Cursor;
use std::slice;

use anyhow::{Context, Result};
use ash::vk;

use crate::device::Device;
use crate::survey::Vulkan;

pub const SIDE: u32 = 64;
const EXTENT: vk::Extent2D = vk::Extent2D { width: SIDE, height: SIDE };
const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
const PIXELS: usize = (SIDE * SIDE) as usize;
/// The buffer holds the indirect draw's arguments, and from here the picture.
const PICTURE_OFFSET: u64 = 256;

const STAGES: [(vk::ShaderStageFlags, &[u8]); 3] = [
    (vk::ShaderStageFlags::TASK_EXT, include_bytes!("generated/test.task.spv")),
    (vk::ShaderStageFlags::MESH_EXT, include_bytes!("generated/test.mesh.spv")),
    (vk::ShaderStageFlags::FRAGMENT, include_bytes!("generated/test.frag.spv")),
];

/// A device, and the objects to destroy. Its methods are unsafe as Vulkan's commands are: the
/// handles passed to them must be its own.
struct Gpu<'a> {
    vulkan: &'a Vulkan,
    physical: vk::PhysicalDevice,
    device: &'a ash::Device,
    family: u32,
    cleanup: Vec<Cleanup>,
}

type Cleanup = Box<dyn FnOnce(&ash::Device)>;
type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks>);

pub fn render(device: &Device) -> Result<Vec<[u8; 4]>> {
    let Device { vulkan, physical, handle: ref device, enabled } = *device;
    let mut gpu = Gpu { vulkan, physical, device, family: enabled.family, cleanup: Vec::new() };
    // SAFETY: every handle is made here, and lives until `gpu` has gone idle and is dropped.
    unsafe {
        let pass = gpu.render_pass()?;
        let (layout, pipeline) = gpu.pipeline(pass).context("cannot create a mesh pipeline")?;
        let (image, framebuffer) = gpu.target(pass)?;
        let (buffer, mapped) = gpu.host_buffer()?;
        mapped.cast::<[u32; 3]>().write([2, 1, 1]);
        let commands = gpu.command_buffer()?;

        let mesh = ash::ext::mesh_shader::Device::new(&vulkan.instance, device);
        let clear = [vk::ClearValue::default()];
        let begin = vk::RenderPassBeginInfo::default()
            .render_pass(pass)
            .framebuffer(framebuffer)
            .render_area(EXTENT.into())
            .clear_values(&clear);
        let start_at_row = |row: u32| {
            let task = vk::ShaderStageFlags::TASK_EXT;
            device.cmd_push_constants(commands, layout, task, 0, &row.to_ne_bytes());
        };
        device.begin_command_buffer(commands, &Default::default())?;
        device.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
        device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
        start_at_row(0);
        mesh.cmd_draw_mesh_tasks(commands, 2, 1, 1);
        start_at_row(2);
        mesh.cmd_draw_mesh_tasks_indirect(commands, buffer, 0, 1, 12);
        device.cmd_end_render_pass(commands);
        gpu.read_back(commands, image, buffer);
        device.end_command_buffer(commands)?;

        let queue = device.get_device_queue(gpu.family, 0);
        let submit = vk::SubmitInfo::default().command_buffers(slice::from_ref(&commands));
        device.queue_submit(queue, &[submit], vk::Fence::null()).context("cannot submit")?;
        device.queue_wait_idle(queue).context("the GPU did not finish")?;
        Ok(slice::from_raw_parts(mapped.add(PICTURE_OFFSET as usize).cast(), PIXELS).to_vec())
    }
}

impl Gpu<'_> {
    unsafe fn own<T: Copy + 'static>(&mut self, handle: T, destroy: Destroy<T>) -> T {
        self.cleanup.push(Box::new(move |device| unsafe { destroy(device, handle, None) }));
        handle
    }

    unsafe fn render_pass(&mut self) -> Result<vk::RenderPass> {
        let attachments = [vk::AttachmentDescription::default()
            .format(FORMAT)
            .samples(vk::SampleCountFlags::TYPE_1)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .stencil_load_op(vk::AttachmentLoadOp::DONT_CARE)
            .final_layout(vk::ImageLayout::TRANSFER_SRC_OPTIMAL)];
        let colours =
            [vk::AttachmentReference::default().layout(vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL)];
        let subpasses = [vk::SubpassDescription::default().color_attachments(&colours)];
        let dependencies = [vk::SubpassDependency::default()
            .dst_subpass(vk::SUBPASS_EXTERNAL)
            .src_stage_mask(vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT)
            .src_access_mask(vk::AccessFlags::COLOR_ATTACHMENT_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags::TRANSFER)
            .dst_access_mask(vk::AccessFlags::TRANSFER_READ)];
        let info = vk::RenderPassCreateInfo::default()
            .attachments(&attachments)
            .subpasses(&subpasses)
            .dependencies(&dependencies);
        unsafe {
            let pass = self.device.create_render_pass(&info, None)?;
            Ok(self.own(pass, ash::Device::destroy_render_pass))
        }
    }

    unsafe fn pipeline(
        &mut self,
        pass: vk::RenderPass,
    ) -> Result<(vk::PipelineLayout, vk::Pipeline)> {
        let mut stages = Vec::new();
        for (stage, bytes) in STAGES {
            let words = ash::util::read_spv(&mut Cursor::new(bytes))?;
            let info = vk::ShaderModuleCreateInfo::default().code(&words);
            let module = unsafe { self.device.create_shader_module(&info, None)? };
            unsafe { self.own(module, ash::Device::destroy_shader_module) };
            let info = vk::PipelineShaderStageCreateInfo::default();
            stages.push(info.stage(stage).module(module).name(c"main"));
        }
        let ranges =
            [vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::TASK_EXT).size(4)];
        let info = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&ranges);
        let layout = unsafe { self.device.create_pipeline_layout(&info, None)? };
        unsafe { self.own(layout, ash::Device::destroy_pipeline_layout) };

        let viewports = [vk::Viewport::default().width(SIDE as f32).height(SIDE as f32)];
        let scissors = [EXTENT.into()];
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewports(&viewports)
            .scissors(&scissors);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let writes = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&writes);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .color_blend_state(&blend)
            .layout(layout)
            .render_pass(pass);
        unsafe {
            let made = self.device.create_graphics_pipelines(Default::default(), &[info], None);
            let pipeline = made.map_err(|(_, error)| error)?[0];
            Ok((layout, self.own(pipeline, ash::Device::destroy_pipeline)))
        }
    }

    unsafe fn allocate(
        &mut self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        let memory =
            unsafe { self.vulkan.instance.get_physical_device_memory_properties(self.physical) };
        let suits = |&(index, kind): &(u32, &vk::MemoryType)| {
            needs.memory_type_bits >> index & 1 == 1 && kind.property_flags.contains(flags)
        };
        let found = (0..).zip(memory.memory_types_as_slice()).find(suits);
        let (index, _) = found.context("the GPU has no suitable memory")?;
        let info =
            vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        unsafe {
            let memory = self.device.allocate_memory(&info, None)?;
            Ok(self.own(memory, ash::Device::free_memory))
        }
    }

    unsafe fn target(&mut self, pass: vk::RenderPass) -> Result<(vk::Image, vk::Framebuffer)> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(FORMAT)
            .extent(EXTENT.into())
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC);
        let whole = vk::ImageSubresourceRange::default()
            .aspect_mask(vk::ImageAspectFlags::COLOR)
            .level_count(1)
            .layer_count(1);
        unsafe {
            let image = self.device.create_image(&info, None)?;
            self.own(image, ash::Device::destroy_image);
            let needs = self.device.get_image_memory_requirements(image);
            let memory = self.allocate(needs, vk::MemoryPropertyFlags::empty())?;
            self.device.bind_image_memory(image, memory, 0)?;
            let info = vk::ImageViewCreateInfo::default()
                .image(image)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(FORMAT)
                .subresource_range(whole);
            let view = self.device.create_image_view(&info, None)?;
            let views = [self.own(view, ash::Device::destroy_image_view)];
            let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
            let info = info.width(SIDE).height(SIDE).layers(1);
            let framebuffer = self.device.create_framebuffer(&info, None)?;
            Ok((image, self.own(framebuffer, ash::Device::destroy_framebuffer)))
        }
    }

    unsafe fn host_buffer(&mut self) -> Result<(vk::Buffer, *mut u8)> {
        let info = vk::BufferCreateInfo::default()
            .size(PICTURE_OFFSET + 4 * PIXELS as u64)
            .usage(vk::BufferUsageFlags::INDIRECT_BUFFER | vk::BufferUsageFlags::TRANSFER_DST);
        let host = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        unsafe {
            let buffer = self.device.create_buffer(&info, None)?;
            self.own(buffer, ash::Device::destroy_buffer);
            let memory = self.allocate(self.device.get_buffer_memory_requirements(buffer), host)?;
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            let mapped = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?;
            Ok((buffer, mapped.cast()))
        }
    }

    unsafe fn command_buffer(&mut self) -> Result<vk::CommandBuffer> {
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.family);
        unsafe {
            let pool = self.device.create_command_pool(&info, None)?;
            self.own(pool, ash::Device::destroy_command_pool);
            let info =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            Ok(self.device.allocate_command_buffers(&info)?[0])
        }
    }

    unsafe fn read_back(&self, commands: vk::CommandBuffer, image: vk::Image, to: vk::Buffer) {
        let colour = vk::ImageSubresourceLayers::default()
            .aspect_mask(vk::ImageAspectFlags::COLOR)
            .layer_count(1);
        let region = vk::BufferImageCopy::default()
            .buffer_offset(PICTURE_OFFSET)
            .image_subresource(colour)
            .image_extent(EXTENT.into());
        let visible = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::TRANSFER_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ)];
        let (copy, host) = (vk::PipelineStageFlags::TRANSFER, vk::PipelineStageFlags::HOST);
        let (device, layout) = (&self.device, vk::ImageLayout::TRANSFER_SRC_OPTIMAL);
        unsafe {
            device.cmd_copy_image_to_buffer(commands, image, layout, to, &[region]);
            device.cmd_pipeline_barrier(
                commands,
                copy,
                host,
                Default::default(),
                &visible,
                &[],
                &[],
            );
        }
    }
}

impl Drop for Gpu<'_> {
    fn drop(&mut self) {
        // SAFETY: once the device is idle or lost, nothing uses its objects.
        unsafe {
            self.device.device_wait_idle().ok();
            self.cleanup.drain(..).rev().for_each(|destroy| destroy(self.device));
        }
    }
}
