// Written by scripts/generate from vk.xml. Do not edit.

#[repr(C)] #[derive(Clone, Copy)]
pub struct StridedDeviceAddressRangeKHR { pub address: vk::DeviceAddress, pub size: vk::DeviceSize, pub stride: vk::DeviceSize }
#[repr(C)] #[derive(Clone, Copy)]
pub struct CopyMemoryIndirectInfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub src_copy_flags: u32, pub dst_copy_flags: u32, pub copy_count: u32, pub copy_address_range: types::StridedDeviceAddressRangeKHR }
#[repr(C)] #[derive(Clone, Copy)]
pub struct CopyMemoryToImageIndirectInfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub src_copy_flags: u32, pub copy_count: u32, pub copy_address_range: types::StridedDeviceAddressRangeKHR, pub dst_image: vk::Image, pub dst_image_layout: vk::ImageLayout, pub p_image_subresources: *const vk::ImageSubresourceLayers }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PresentId2KHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub swapchain_count: u32, pub p_present_ids: *const u64 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct AccelerationStructureGeometryLinearSweptSpheresDataNV { pub s_type: vk::StructureType, pub p_next: *const c_void, pub vertex_format: vk::Format, pub vertex_data: vk::DeviceOrHostAddressConstKHR, pub vertex_stride: vk::DeviceSize, pub radius_format: vk::Format, pub radius_data: vk::DeviceOrHostAddressConstKHR, pub radius_stride: vk::DeviceSize, pub index_type: vk::IndexType, pub index_data: vk::DeviceOrHostAddressConstKHR, pub index_stride: vk::DeviceSize, pub indexing_mode: u32, pub end_caps_mode: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct AccelerationStructureGeometrySpheresDataNV { pub s_type: vk::StructureType, pub p_next: *const c_void, pub vertex_format: vk::Format, pub vertex_data: vk::DeviceOrHostAddressConstKHR, pub vertex_stride: vk::DeviceSize, pub radius_format: vk::Format, pub radius_data: vk::DeviceOrHostAddressConstKHR, pub radius_stride: vk::DeviceSize, pub index_type: vk::IndexType, pub index_data: vk::DeviceOrHostAddressConstKHR, pub index_stride: vk::DeviceSize }
#[repr(C)] #[derive(Clone, Copy)]
pub struct GeneratedCommandsPipelineInfoEXT { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub pipeline: vk::Pipeline }
#[repr(C)] #[derive(Clone, Copy)]
pub struct GeneratedCommandsShaderInfoEXT { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub shader_count: u32, pub p_shaders: *const vk::ShaderEXT }
#[repr(C)] #[derive(Clone, Copy)]
pub struct GeneratedCommandsInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub shader_stages: vk::ShaderStageFlags, pub indirect_execution_set: u64, pub indirect_commands_layout: u64, pub indirect_address: vk::DeviceAddress, pub indirect_address_size: vk::DeviceSize, pub preprocess_address: vk::DeviceAddress, pub preprocess_size: vk::DeviceSize, pub max_sequence_count: u32, pub sequence_count_address: vk::DeviceAddress, pub max_draw_count: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PipelineViewportDepthClampControlCreateInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub depth_clamp_mode: u32, pub p_depth_clamp_range: *const types::DepthClampRangeEXT }
#[repr(C)] #[derive(Clone, Copy)]
pub struct MemoryBarrierAccessFlags3KHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub src_access_mask3: u64, pub dst_access_mask3: u64 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct AttachmentFeedbackLoopInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub feedback_loop_enable: vk::Bool32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DecompressMemoryRegionEXT { pub src_address: vk::DeviceAddress, pub dst_address: vk::DeviceAddress, pub compressed_size: vk::DeviceSize, pub decompressed_size: vk::DeviceSize }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DecompressMemoryInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub decompression_method: vk::MemoryDecompressionMethodFlagsNV, pub region_count: u32, pub p_regions: *const types::DecompressMemoryRegionEXT }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DepthClampRangeEXT { pub min_depth_clamp: f32, pub max_depth_clamp: f32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PipelineFragmentDensityMapLayeredCreateInfoVALVE { pub s_type: vk::StructureType, pub p_next: *const c_void, pub max_fragment_density_map_layers: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct SetPresentConfigNV { pub s_type: vk::StructureType, pub p_next: *const c_void, pub num_frames_per_batch: u32, pub present_config_feedback: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct ExternalFormatOHOS { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub external_format: u64 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct ComputeOccupancyPriorityParametersNV { pub s_type: vk::StructureType, pub p_next: *const c_void, pub occupancy_priority: f32, pub occupancy_throttling: f32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PresentWait2InfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub present_id: u64, pub timeout: u64 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsLayoutCreateInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub flags: u32, pub shader_stages: vk::ShaderStageFlags, pub indirect_stride: u32, pub pipeline_layout: vk::PipelineLayout, pub token_count: u32, pub p_tokens: *const types::IndirectCommandsLayoutTokenEXT }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsLayoutTokenEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub ty: u32, pub data: types::IndirectCommandsTokenDataEXT, pub offset: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsVertexBufferTokenEXT { pub vertex_binding_unit: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsIndexBufferTokenEXT { pub mode: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsPushConstantTokenEXT { pub update_range: vk::PushConstantRange }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsExecutionSetTokenEXT { pub ty: u32, pub shader_stages: vk::ShaderStageFlags }
#[repr(C)] #[derive(Clone, Copy)]
pub union IndirectCommandsTokenDataEXT { pub p_push_constant: *const types::IndirectCommandsPushConstantTokenEXT, pub p_vertex_buffer: *const types::IndirectCommandsVertexBufferTokenEXT, pub p_index_buffer: *const types::IndirectCommandsIndexBufferTokenEXT, pub p_execution_set: *const types::IndirectCommandsExecutionSetTokenEXT }
