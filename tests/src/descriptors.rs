//! Descriptor sets, made and written in one call.

use ash::vk::{self, DescriptorType as Type};

use crate::{Buffer, Gpu, Image};

/// One binding's resource.
#[derive(Clone, Copy)]
pub enum Bind<'a> {
    Storage(&'a Buffer),
    Uniform(&'a Buffer),
    /// This many bytes, from a dynamic offset.
    StorageDynamic(&'a Buffer, u64),
    /// This many bytes, from a dynamic offset.
    UniformDynamic(&'a Buffer, u64),
    /// With a sampler that takes the nearest texel.
    Sampled(&'a Image),
    StorageImage(&'a Image),
    Input(&'a Image),
}

impl Bind<'_> {
    fn describe(self, gpu: &Gpu) -> (Type, vk::DescriptorBufferInfo, vk::DescriptorImageInfo) {
        let buffer = |kind, buffer: &Buffer, range| {
            (
                kind,
                vk::DescriptorBufferInfo { buffer: buffer.handle, offset: 0, range },
                Default::default(),
            )
        };
        let image = |kind, image: &Image, sampler| {
            let info = vk::DescriptorImageInfo {
                sampler,
                image_view: image.view,
                image_layout: vk::ImageLayout::GENERAL,
            };
            (kind, Default::default(), info)
        };
        match self {
            Self::Storage(resource) => buffer(Type::STORAGE_BUFFER, resource, vk::WHOLE_SIZE),
            Self::Uniform(resource) => buffer(Type::UNIFORM_BUFFER, resource, vk::WHOLE_SIZE),
            Self::StorageDynamic(resource, range) => {
                buffer(Type::STORAGE_BUFFER_DYNAMIC, resource, range)
            }
            Self::UniformDynamic(resource, range) => {
                buffer(Type::UNIFORM_BUFFER_DYNAMIC, resource, range)
            }
            Self::Sampled(resource) => image(Type::COMBINED_IMAGE_SAMPLER, resource, gpu.sampler()),
            Self::StorageImage(resource) => {
                image(Type::STORAGE_IMAGE, resource, vk::Sampler::null())
            }
            Self::Input(resource) => image(Type::INPUT_ATTACHMENT, resource, vk::Sampler::null()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Set {
    pub handle: vk::DescriptorSet,
    pub layout: vk::DescriptorSetLayout,
}

impl Gpu {
    /// A set whose binding n is `binds[n]`, for the task, mesh and fragment stages; on a device
    /// without mesh shaders, for the classic ones.
    pub fn set(&self, binds: &[Bind]) -> Set {
        self.set_for(self.stages, binds)
    }

    pub fn set_for(&self, stages: vk::ShaderStageFlags, binds: &[Bind]) -> Set {
        let described: Vec<_> = binds.iter().map(|bind| bind.describe(self)).collect();
        let types: Vec<_> = described.iter().map(|(kind, ..)| *kind).collect();
        let layout = self.set_layout(stages, &types, Default::default());
        if self.compiles_only() {
            return Set { handle: vk::DescriptorSet::null(), layout };
        }
        let sizes: Vec<_> =
            types.iter().map(|&ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 }).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = self.own(unsafe { self.create_descriptor_pool(&info, None) }.unwrap());
        let layouts = [layout];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        let handle = unsafe { self.allocate_descriptor_sets(&info) }.unwrap()[0];
        for (binding, (kind, buffer, image)) in (0..).zip(described) {
            let (buffer, image) = ([buffer], [image]);
            let write = vk::WriteDescriptorSet::default()
                .dst_set(handle)
                .dst_binding(binding)
                .descriptor_type(kind)
                .buffer_info(&buffer)
                .image_info(&image);
            unsafe { self.update_descriptor_sets(&[write], &[]) };
        }
        Set { handle, layout }
    }

    /// A layout whose binding n is one descriptor of `types[n]`.
    pub fn set_layout(
        &self,
        stages: vk::ShaderStageFlags,
        types: &[Type],
        flags: vk::DescriptorSetLayoutCreateFlags,
    ) -> vk::DescriptorSetLayout {
        let bindings: Vec<_> = (0..)
            .zip(types)
            .map(|(binding, &kind)| {
                vk::DescriptorSetLayoutBinding::default()
                    .binding(binding)
                    .descriptor_type(kind)
                    .descriptor_count(1)
                    .stage_flags(if kind == Type::INPUT_ATTACHMENT {
                        vk::ShaderStageFlags::FRAGMENT
                    } else {
                        stages
                    })
            })
            .collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().flags(flags).bindings(&bindings);
        self.own(unsafe { self.create_descriptor_set_layout(&info, None) }.unwrap())
    }

    /// A layout with one range of push constants, unless `push_bytes` is 0.
    pub fn pipeline_layout(
        &self,
        sets: &[vk::DescriptorSetLayout],
        push_stages: vk::ShaderStageFlags,
        push_bytes: u32,
    ) -> vk::PipelineLayout {
        let ranges =
            [vk::PushConstantRange { stage_flags: push_stages, offset: 0, size: push_bytes }];
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(sets)
            .push_constant_ranges(&ranges[..usize::from(push_bytes > 0)]);
        self.own(unsafe { self.create_pipeline_layout(&info, None) }.unwrap())
    }
}
