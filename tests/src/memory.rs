//! Buffers and images, each with memory of its own.

use ash::vk::{self, BufferUsageFlags as Usage, MemoryPropertyFlags as Memory};
use bytemuck::Pod;

use crate::{Gpu, Pixels};

/// Every use of a buffer that needs no feature.
const ANY_USE: Usage = Usage::from_raw(0x1ff);

#[derive(Clone, Copy, Debug, Default)]
pub struct Buffer {
    pub handle: vk::Buffer,
    pub memory: vk::DeviceMemory,
    pub size: u64,
    /// Where it is mapped, or 0.
    mapped: usize,
}

impl Buffer {
    fn bytes(&self) -> *mut [u8] {
        assert!(self.mapped != 0, "the buffer is not mapped");
        std::ptr::slice_from_raw_parts_mut(self.mapped as *mut u8, self.size as usize)
    }

    /// The whole contents, once the device's writes are done.
    pub fn read<T: Pod>(&self) -> Vec<T> {
        // SAFETY: the mapping lives as long as the device.
        unsafe { &*self.bytes() }
            .chunks_exact(size_of::<T>())
            .map(bytemuck::pod_read_unaligned)
            .collect()
    }

    /// Writes `data` from the byte `offset`.
    pub fn write<T: Pod>(&self, offset: usize, data: &[T]) {
        // SAFETY: the mapping lives as long as the device.
        (unsafe { &mut *self.bytes() })[offset..][..size_of_val(data)]
            .copy_from_slice(bytemuck::cast_slice(data));
    }
}

/// A 2D image that stays in the general layout, with a view of all its layers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Image {
    pub handle: vk::Image,
    pub view: vk::ImageView,
    pub format: vk::Format,
    pub aspect: vk::ImageAspectFlags,
    pub width: u32,
    pub height: u32,
    pub layers: u32,
}

impl Image {
    pub fn range(&self) -> vk::ImageSubresourceRange {
        vk::ImageSubresourceRange::default()
            .aspect_mask(self.aspect)
            .level_count(1)
            .layer_count(self.layers)
    }

    pub fn whole_copy(&self) -> vk::BufferImageCopy {
        let aspect = self.aspect & !vk::ImageAspectFlags::STENCIL;
        vk::BufferImageCopy::default()
            .image_subresource(
                vk::ImageSubresourceLayers::default().aspect_mask(aspect).layer_count(self.layers),
            )
            .image_extent(vk::Extent3D { width: self.width, height: self.height, depth: 1 })
    }
}

impl Gpu {
    /// A mapped buffer that holds `data`, for any use that needs no feature.
    pub fn buffer<T: Pod>(&self, data: &[T]) -> Buffer {
        self.buffer_for(ANY_USE, data)
    }

    /// A mapped buffer with exactly this usage.
    pub fn buffer_for<T: Pod>(&self, usage: Usage, data: &[T]) -> Buffer {
        if self.compiles_only() {
            return Buffer::default();
        }
        let mut buffer = self.allocate_buffer(
            usage,
            size_of_val(data),
            Memory::HOST_VISIBLE | Memory::HOST_COHERENT,
        );
        buffer.mapped =
            unsafe { self.map_memory(buffer.memory, 0, vk::WHOLE_SIZE, Default::default()) }
                .unwrap() as usize;
        buffer.write(0, data);
        buffer
    }

    /// An unmapped buffer in the device's own memory that holds `data`.
    pub fn device_buffer<T: Pod>(&self, data: &[T]) -> Buffer {
        if self.compiles_only() {
            return Buffer::default();
        }
        let staging = self.buffer(data);
        let buffer = self.allocate_buffer(ANY_USE, size_of_val(data), Memory::DEVICE_LOCAL);
        let region = vk::BufferCopy::default().size(buffer.size);
        self.run(|commands| unsafe {
            self.cmd_copy_buffer(commands.handle, staging.handle, buffer.handle, &[region])
        });
        self.destroy_with_memory(staging);
        buffer
    }

    pub fn destroy_with_memory(&self, buffer: Buffer) {
        self.destroy(buffer.handle);
        self.destroy(buffer.memory);
    }

    /// The address of a buffer with `SHADER_DEVICE_ADDRESS` usage, on Vulkan 1.2 or later.
    pub fn address(&self, buffer: &Buffer) -> u64 {
        if self.compiles_only() {
            return 0;
        }
        unsafe {
            self.get_buffer_device_address(
                &vk::BufferDeviceAddressInfo::default().buffer(buffer.handle),
            )
        }
    }

    fn allocate_buffer(&self, usage: Usage, size: usize, flags: Memory) -> Buffer {
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        let handle = unsafe { self.create_buffer(&info, None) }.unwrap();
        let needs = unsafe { self.get_buffer_memory_requirements(handle) };
        let memory = self.allocate(needs, flags, usage.contains(Usage::SHADER_DEVICE_ADDRESS));
        unsafe { self.bind_buffer_memory(handle, memory, 0) }.unwrap();
        Buffer { handle: self.own(handle), memory, size: size as u64, mapped: 0 }
    }

    /// Owned memory with at least `flags`; cached, if that is to be had.
    pub fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        flags: Memory,
        addressable: bool,
    ) -> vk::DeviceMemory {
        let types = unsafe { self.instance.get_physical_device_memory_properties(self.physical) };
        let (index, _) = (0..)
            .zip(types.memory_types_as_slice())
            .filter(|(index, found)| {
                needs.memory_type_bits >> index & 1 != 0 && found.property_flags.contains(flags)
            })
            .min_by_key(|(_, found)| !found.property_flags.contains(Memory::HOST_CACHED))
            .expect("a suitable memory type");
        let mut address =
            vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let mut info =
            vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        if addressable {
            info = info.push_next(&mut address);
        }
        self.own(unsafe { self.allocate_memory(&info, None) }.unwrap())
    }

    /// An image of `[width, height, layers]` with undefined contents, which can also be copied.
    pub fn image(
        &self,
        format: vk::Format,
        size: [u32; 3],
        samples: u32,
        mut usage: vk::ImageUsageFlags,
    ) -> Image {
        use vk::{Format, ImageAspectFlags as Aspect};
        let [width, height, layers] = size;
        let aspect = match format {
            Format::D16_UNORM | Format::D32_SFLOAT => Aspect::DEPTH,
            Format::D24_UNORM_S8_UINT | Format::D32_SFLOAT_S8_UINT => {
                Aspect::DEPTH | Aspect::STENCIL
            }
            _ => Aspect::COLOR,
        };
        let mut image = Image { format, aspect, width, height, layers, ..Default::default() };
        if self.compiles_only() {
            return image;
        }
        if !usage.contains(vk::ImageUsageFlags::TRANSIENT_ATTACHMENT) {
            usage |= vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST;
        }
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width, height, depth: 1 })
            .mip_levels(1)
            .array_layers(layers)
            .samples(vk::SampleCountFlags::from_raw(samples))
            .usage(usage);
        image.handle = unsafe { self.create_image(&info, None) }.unwrap();
        let memory = self.allocate(
            unsafe { self.get_image_memory_requirements(image.handle) },
            Memory::DEVICE_LOCAL,
            false,
        );
        unsafe { self.bind_image_memory(self.own(image.handle), memory, 0) }.unwrap();
        let info = vk::ImageViewCreateInfo::default()
            .image(image.handle)
            .view_type(if layers > 1 {
                vk::ImageViewType::TYPE_2D_ARRAY
            } else {
                vk::ImageViewType::TYPE_2D
            })
            .format(format)
            .subresource_range(image.range());
        image.view = self.own(unsafe { self.create_image_view(&info, None) }.unwrap());
        let barrier = vk::ImageMemoryBarrier::default()
            .image(image.handle)
            .new_layout(vk::ImageLayout::GENERAL)
            .subresource_range(image.range());
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        self.run(|commands| unsafe {
            self.cmd_pipeline_barrier(
                commands.handle,
                all,
                all,
                Default::default(),
                &[],
                &[],
                &[barrier],
            );
        });
        image
    }

    /// Fills an image with rows of texels, layer after layer.
    pub fn upload<T: Pod>(&self, image: &Image, texels: &[T]) {
        if self.compiles_only() {
            return;
        }
        let staging = self.buffer(texels);
        self.run(|commands| unsafe {
            let general = vk::ImageLayout::GENERAL;
            self.cmd_copy_buffer_to_image(
                commands.handle,
                staging.handle,
                image.handle,
                general,
                &[image.whole_copy()],
            );
        });
        self.destroy_with_memory(staging);
    }

    /// An image's texels, whose size is that of `T`, after all submitted work.
    pub fn read<T: Pod>(&self, image: &Image) -> Pixels<T> {
        let Image { width, height, layers, .. } = *image;
        let staging = self.buffer(&vec![T::zeroed(); (width * height * layers) as usize]);
        self.run(|commands| unsafe {
            commands.full_barrier();
            let general = vk::ImageLayout::GENERAL;
            self.cmd_copy_image_to_buffer(
                commands.handle,
                image.handle,
                general,
                staging.handle,
                &[image.whole_copy()],
            );
        });
        let data = staging.read();
        self.destroy_with_memory(staging);
        Pixels { width, height, data }
    }
}
