//! Draws `tiles.wgsl` with each of the three mesh draw calls, and writes the 64 x 24 RGBA texels to
//! the file that its argument names. Exits with 2 if the adapter has no mesh shaders.

use std::error::Error;
use std::process::ExitCode;

use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, Features};

const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 64, height: 24, depth_or_array_layers: 1 };
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: wgpu-client OUTPUT")?;
    let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
    options.flags = wgpu::InstanceFlags::empty();
    let instance = wgpu::Instance::new(options);
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    if !adapter.features().contains(Features::EXPERIMENTAL_MESH_SHADER) {
        eprintln!("{} has no mesh shaders", adapter.get_info().name);
        return Ok(ExitCode::from(2));
    }
    let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: Features::EXPERIMENTAL_MESH_SHADER | Features::MULTI_DRAW_INDIRECT_COUNT,
        required_limits: wgpu::Limits::default().using_recommended_minimum_mesh_shader_values(),
        // SAFETY: accepts that mesh shaders are experimental in wgpu.
        experimental_features: unsafe { wgpu::ExperimentalFeatures::enabled() },
        ..Default::default()
    }))?;

    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: SIZE,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let texels = buffer(
        &device,
        BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        &[0; (SIZE.width * SIZE.height) as usize],
    );
    let mut encoder = device.create_command_encoder(&Default::default());
    draw(&device, &mut encoder, &texture.create_view(&Default::default()));
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIZE.width * 4), ..Default::default() };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &texels, layout },
        SIZE,
    );
    queue.submit([encoder.finish()]);
    texels.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    std::fs::write(path, &*texels.get_mapped_range(..)?)?;
    Ok(ExitCode::SUCCESS)
}

fn buffer(device: &wgpu::Device, usage: BufferUsages, words: &[u32]) -> wgpu::Buffer {
    let contents: Vec<u8> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
    device.create_buffer_init(&BufferInitDescriptor { label: None, contents: &contents, usage })
}

fn draw(device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, view: &wgpu::TextureView) {
    let module = &device.create_shader_module(wgpu::include_wgsl!("tiles.wgsl"));
    let pipeline = device.create_mesh_pipeline(&wgpu::MeshPipelineDescriptor {
        label: Some("tiles"),
        layout: None,
        task: Some(wgpu::TaskState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
        }),
        mesh: wgpu::MeshState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview: None,
        cache: None,
    });
    let rows = [0, 2, 4].map(|first_row| {
        let uniform = buffer(device, BufferUsages::UNIFORM, &[first_row]);
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }],
        })
    });
    // Two draws' grids; the second word also serves as a count of one.
    let arguments = buffer(device, BufferUsages::INDIRECT, &[2, 1, 1, 2, 1, 1]);

    let attachment = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &rows[0], &[]);
    pass.draw_mesh_tasks(2, 1, 1);
    pass.set_bind_group(0, &rows[1], &[]);
    pass.draw_mesh_tasks_indirect(&arguments, 12);
    pass.set_bind_group(0, &rows[2], &[]);
    pass.multi_draw_mesh_tasks_indirect_count(&arguments, 0, &arguments, 4, 2);
}
