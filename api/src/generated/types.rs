// Written by scripts/generate from vk.xml. Do not edit.

use std::ffi::c_void;

use ash::vk;

#[repr(C)] #[derive(Clone, Copy)]
pub struct ImageCreateFlags2CreateInfoKHR { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub flags: u64 }
unsafe impl vk::TaggedStructure for ImageCreateFlags2CreateInfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000668001); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct ImageUsageFlags2CreateInfoKHR { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub usage: u64 }
unsafe impl vk::TaggedStructure for ImageUsageFlags2CreateInfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000668002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct StridedDeviceAddressRangeKHR { pub address: vk::DeviceAddress, pub size: vk::DeviceSize, pub stride: vk::DeviceSize }
#[repr(C)] #[derive(Clone, Copy)]
pub struct CopyMemoryIndirectInfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub src_copy_flags: u32, pub dst_copy_flags: u32, pub copy_count: u32, pub copy_address_range: StridedDeviceAddressRangeKHR }
unsafe impl vk::TaggedStructure for CopyMemoryIndirectInfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000549002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct CopyMemoryToImageIndirectInfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub src_copy_flags: u32, pub copy_count: u32, pub copy_address_range: StridedDeviceAddressRangeKHR, pub dst_image: vk::Image, pub dst_image_layout: vk::ImageLayout, pub p_image_subresources: *const vk::ImageSubresourceLayers }
unsafe impl vk::TaggedStructure for CopyMemoryToImageIndirectInfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000549003); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PresentId2KHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub swapchain_count: u32, pub p_present_ids: *const u64 }
unsafe impl vk::TaggedStructure for PresentId2KHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000479001); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PresentTimingsInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub swapchain_count: u32, pub p_timing_infos: *const PresentTimingInfoEXT }
unsafe impl vk::TaggedStructure for PresentTimingsInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000208003); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PresentTimingInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub flags: u32, pub target_time: u64, pub time_domain_id: u64, pub present_stage_queries: u32, pub target_time_domain_present_stage: u32 }
unsafe impl vk::TaggedStructure for PresentTimingInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000208004); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct AccelerationStructureGeometryLinearSweptSpheresDataNV { pub s_type: vk::StructureType, pub p_next: *const c_void, pub vertex_format: vk::Format, pub vertex_data: vk::DeviceOrHostAddressConstKHR, pub vertex_stride: vk::DeviceSize, pub radius_format: vk::Format, pub radius_data: vk::DeviceOrHostAddressConstKHR, pub radius_stride: vk::DeviceSize, pub index_type: vk::IndexType, pub index_data: vk::DeviceOrHostAddressConstKHR, pub index_stride: vk::DeviceSize, pub indexing_mode: u32, pub end_caps_mode: u32 }
unsafe impl vk::TaggedStructure for AccelerationStructureGeometryLinearSweptSpheresDataNV { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000429009); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct AccelerationStructureGeometrySpheresDataNV { pub s_type: vk::StructureType, pub p_next: *const c_void, pub vertex_format: vk::Format, pub vertex_data: vk::DeviceOrHostAddressConstKHR, pub vertex_stride: vk::DeviceSize, pub radius_format: vk::Format, pub radius_data: vk::DeviceOrHostAddressConstKHR, pub radius_stride: vk::DeviceSize, pub index_type: vk::IndexType, pub index_data: vk::DeviceOrHostAddressConstKHR, pub index_stride: vk::DeviceSize }
unsafe impl vk::TaggedStructure for AccelerationStructureGeometrySpheresDataNV { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000429010); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct GeneratedCommandsPipelineInfoEXT { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub pipeline: vk::Pipeline }
unsafe impl vk::TaggedStructure for GeneratedCommandsPipelineInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000572013); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct GeneratedCommandsShaderInfoEXT { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub shader_count: u32, pub p_shaders: *const vk::ShaderEXT }
unsafe impl vk::TaggedStructure for GeneratedCommandsShaderInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000572014); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct GeneratedCommandsInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub shader_stages: vk::ShaderStageFlags, pub indirect_execution_set: u64, pub indirect_commands_layout: u64, pub indirect_address: vk::DeviceAddress, pub indirect_address_size: vk::DeviceSize, pub preprocess_address: vk::DeviceAddress, pub preprocess_size: vk::DeviceSize, pub max_sequence_count: u32, pub sequence_count_address: vk::DeviceAddress, pub max_draw_count: u32 }
unsafe impl vk::TaggedStructure for GeneratedCommandsInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000572004); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PipelineViewportDepthClampControlCreateInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub depth_clamp_mode: u32, pub p_depth_clamp_range: *const DepthClampRangeEXT }
unsafe impl vk::TaggedStructure for PipelineViewportDepthClampControlCreateInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000582001); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct MemoryBarrierAccessFlags3KHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub src_access_mask3: u64, pub dst_access_mask3: u64 }
unsafe impl vk::TaggedStructure for MemoryBarrierAccessFlags3KHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000574002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct RenderingEndInfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void }
unsafe impl vk::TaggedStructure for RenderingEndInfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000619003); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct AccelerationStructureGeometryMicromapDataKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub usage_counts_count: u32, pub p_usage_counts: *const MicromapUsageKHR, pub pp_usage_counts: *const *const MicromapUsageKHR, pub data: vk::DeviceAddress, pub triangle_array: vk::DeviceAddress, pub triangle_array_stride: vk::DeviceSize }
unsafe impl vk::TaggedStructure for AccelerationStructureGeometryMicromapDataKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000623002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct MicromapUsageKHR { pub count: u32, pub subdivision_level: u32, pub format: vk::OpacityMicromapFormatEXT }
#[repr(C)] #[derive(Clone, Copy)]
pub struct AccelerationStructureTrianglesOpacityMicromapKHR { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub index_type: vk::IndexType, pub index_buffer: vk::DeviceAddress, pub index_stride: vk::DeviceSize, pub base_triangle: u32, pub micromap: vk::AccelerationStructureKHR }
unsafe impl vk::TaggedStructure for AccelerationStructureTrianglesOpacityMicromapKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000623003); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct AttachmentFeedbackLoopInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub feedback_loop_enable: vk::Bool32 }
unsafe impl vk::TaggedStructure for AttachmentFeedbackLoopInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000527001); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct RenderingAttachmentFlagsInfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub flags: u32 }
unsafe impl vk::TaggedStructure for RenderingAttachmentFlagsInfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000630002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct ResolveImageModeInfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub flags: u32, pub resolve_mode: vk::ResolveModeFlags, pub stencil_resolve_mode: vk::ResolveModeFlags }
unsafe impl vk::TaggedStructure for ResolveImageModeInfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000630004); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DecompressMemoryRegionEXT { pub src_address: vk::DeviceAddress, pub dst_address: vk::DeviceAddress, pub compressed_size: vk::DeviceSize, pub decompressed_size: vk::DeviceSize }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DecompressMemoryInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub decompression_method: vk::MemoryDecompressionMethodFlagsNV, pub region_count: u32, pub p_regions: *const DecompressMemoryRegionEXT }
unsafe impl vk::TaggedStructure for DecompressMemoryInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000550002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DispatchParametersARM { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub work_group_batch_size: u32, pub max_queued_work_group_batches: u32, pub max_warps_per_shader_core: u32 }
unsafe impl vk::TaggedStructure for DispatchParametersARM { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000417003); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DepthClampRangeEXT { pub min_depth_clamp: f32, pub max_depth_clamp: f32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PipelineFragmentDensityMapLayeredCreateInfoVALVE { pub s_type: vk::StructureType, pub p_next: *const c_void, pub max_fragment_density_map_layers: u32 }
unsafe impl vk::TaggedStructure for PipelineFragmentDensityMapLayeredCreateInfoVALVE { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000611002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct SetPresentConfigNV { pub s_type: vk::StructureType, pub p_next: *const c_void, pub num_frames_per_batch: u32, pub present_config_feedback: u32 }
unsafe impl vk::TaggedStructure for SetPresentConfigNV { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000613000); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct ThrottleHintSubmitInfoSEC { pub s_type: vk::StructureType, pub p_next: *const c_void, pub throttle_hint: u32 }
unsafe impl vk::TaggedStructure for ThrottleHintSubmitInfoSEC { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000674001); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct ExternalFormatOHOS { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub external_format: u64 }
unsafe impl vk::TaggedStructure for ExternalFormatOHOS { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000452005); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct ComputeOccupancyPriorityParametersNV { pub s_type: vk::StructureType, pub p_next: *const c_void, pub occupancy_priority: f32, pub occupancy_throttling: f32 }
unsafe impl vk::TaggedStructure for ComputeOccupancyPriorityParametersNV { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000645000); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct HostAddressRangeConstEXT { pub address: *const c_void, pub size: usize }
#[repr(C)] #[derive(Clone, Copy)]
pub struct BindHeapInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub heap_range: DeviceAddressRangeKHR, pub reserved_range_offset: vk::DeviceSize, pub reserved_range_size: vk::DeviceSize }
unsafe impl vk::TaggedStructure for BindHeapInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000135003); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PushDataInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub offset: u32, pub data: HostAddressRangeConstEXT }
unsafe impl vk::TaggedStructure for PushDataInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000135004); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DescriptorMappingSourceConstantOffsetEXT { pub heap_offset: u32, pub heap_array_stride: u32, pub p_embedded_sampler: *const vk::SamplerCreateInfo<'static>, pub sampler_heap_offset: u32, pub sampler_heap_array_stride: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DescriptorMappingSourcePushIndexEXT { pub heap_offset: u32, pub push_offset: u32, pub heap_index_stride: u32, pub heap_array_stride: u32, pub p_embedded_sampler: *const vk::SamplerCreateInfo<'static>, pub use_combined_image_sampler_index: vk::Bool32, pub sampler_heap_offset: u32, pub sampler_push_offset: u32, pub sampler_heap_index_stride: u32, pub sampler_heap_array_stride: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DescriptorMappingSourceIndirectIndexEXT { pub heap_offset: u32, pub push_offset: u32, pub address_offset: u32, pub heap_index_stride: u32, pub heap_array_stride: u32, pub p_embedded_sampler: *const vk::SamplerCreateInfo<'static>, pub use_combined_image_sampler_index: vk::Bool32, pub sampler_heap_offset: u32, pub sampler_push_offset: u32, pub sampler_address_offset: u32, pub sampler_heap_index_stride: u32, pub sampler_heap_array_stride: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DescriptorMappingSourceIndirectIndexArrayEXT { pub heap_offset: u32, pub push_offset: u32, pub address_offset: u32, pub heap_index_stride: u32, pub p_embedded_sampler: *const vk::SamplerCreateInfo<'static>, pub use_combined_image_sampler_index: vk::Bool32, pub sampler_heap_offset: u32, pub sampler_push_offset: u32, pub sampler_address_offset: u32, pub sampler_heap_index_stride: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DescriptorMappingSourceHeapDataEXT { pub heap_offset: u32, pub push_offset: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DescriptorMappingSourceShaderRecordIndexEXT { pub heap_offset: u32, pub shader_record_offset: u32, pub heap_index_stride: u32, pub heap_array_stride: u32, pub p_embedded_sampler: *const vk::SamplerCreateInfo<'static>, pub use_combined_image_sampler_index: vk::Bool32, pub sampler_heap_offset: u32, pub sampler_shader_record_offset: u32, pub sampler_heap_index_stride: u32, pub sampler_heap_array_stride: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DescriptorMappingSourceIndirectAddressEXT { pub push_offset: u32, pub address_offset: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub union DescriptorMappingSourceDataEXT { pub constant_offset: DescriptorMappingSourceConstantOffsetEXT, pub push_index: DescriptorMappingSourcePushIndexEXT, pub indirect_index: DescriptorMappingSourceIndirectIndexEXT, pub indirect_index_array: DescriptorMappingSourceIndirectIndexArrayEXT, pub heap_data: DescriptorMappingSourceHeapDataEXT, pub push_data_offset: u32, pub push_address_offset: u32, pub indirect_address: DescriptorMappingSourceIndirectAddressEXT, pub shader_record_index: DescriptorMappingSourceShaderRecordIndexEXT, pub shader_record_data_offset: u32, pub shader_record_address_offset: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DescriptorSetAndBindingMappingEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub descriptor_set: u32, pub first_binding: u32, pub binding_count: u32, pub resource_mask: u32, pub source: u32, pub source_data: DescriptorMappingSourceDataEXT }
unsafe impl vk::TaggedStructure for DescriptorSetAndBindingMappingEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000135005); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct ShaderDescriptorSetAndBindingMappingInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub mapping_count: u32, pub p_mappings: *const DescriptorSetAndBindingMappingEXT }
unsafe impl vk::TaggedStructure for ShaderDescriptorSetAndBindingMappingInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000135006); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct SamplerCustomBorderColorIndexCreateInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub index: u32 }
unsafe impl vk::TaggedStructure for SamplerCustomBorderColorIndexCreateInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000135011); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DeviceAddressRangeKHR { pub address: vk::DeviceAddress, pub size: vk::DeviceSize }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DeviceMemoryCopyKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub src_range: DeviceAddressRangeKHR, pub src_flags: u32, pub dst_range: DeviceAddressRangeKHR, pub dst_flags: u32 }
unsafe impl vk::TaggedStructure for DeviceMemoryCopyKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318000); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct CopyDeviceMemoryInfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub region_count: u32, pub p_regions: *const DeviceMemoryCopyKHR }
unsafe impl vk::TaggedStructure for CopyDeviceMemoryInfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318001); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DeviceMemoryImageCopyKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub address_range: DeviceAddressRangeKHR, pub address_flags: u32, pub address_row_length: u32, pub address_image_height: u32, pub image_subresource: vk::ImageSubresourceLayers, pub image_layout: vk::ImageLayout, pub image_offset: vk::Offset3D, pub image_extent: vk::Extent3D }
unsafe impl vk::TaggedStructure for DeviceMemoryImageCopyKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct CopyDeviceMemoryImageInfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub image: vk::Image, pub region_count: u32, pub p_regions: *const DeviceMemoryImageCopyKHR }
unsafe impl vk::TaggedStructure for CopyDeviceMemoryImageInfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318003); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct MemoryRangeBarriersInfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub memory_range_barrier_count: u32, pub p_memory_range_barriers: *const MemoryRangeBarrierKHR }
unsafe impl vk::TaggedStructure for MemoryRangeBarriersInfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318004); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct MemoryRangeBarrierKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub src_stage_mask: vk::PipelineStageFlags2, pub src_access_mask: vk::AccessFlags2, pub dst_stage_mask: vk::PipelineStageFlags2, pub dst_access_mask: vk::AccessFlags2, pub src_queue_family_index: u32, pub dst_queue_family_index: u32, pub address_range: DeviceAddressRangeKHR, pub address_flags: u32 }
unsafe impl vk::TaggedStructure for MemoryRangeBarrierKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318005); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct ConditionalRenderingBeginInfo2EXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub address_range: DeviceAddressRangeKHR, pub address_flags: u32, pub flags: vk::ConditionalRenderingFlagsEXT }
unsafe impl vk::TaggedStructure for ConditionalRenderingBeginInfo2EXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318012); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct BindIndexBuffer3InfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub address_range: DeviceAddressRangeKHR, pub address_flags: u32, pub index_type: vk::IndexType }
unsafe impl vk::TaggedStructure for BindIndexBuffer3InfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318007); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct BindVertexBuffer3InfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub set_stride: vk::Bool32, pub address_range: StridedDeviceAddressRangeKHR, pub address_flags: u32 }
unsafe impl vk::TaggedStructure for BindVertexBuffer3InfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318008); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DrawIndirect2InfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub address_range: StridedDeviceAddressRangeKHR, pub address_flags: u32, pub draw_count: u32 }
unsafe impl vk::TaggedStructure for DrawIndirect2InfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318009); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DrawIndirectCount2InfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub address_range: StridedDeviceAddressRangeKHR, pub address_flags: u32, pub count_address_range: DeviceAddressRangeKHR, pub count_address_flags: u32, pub max_draw_count: u32 }
unsafe impl vk::TaggedStructure for DrawIndirectCount2InfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318010); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct DispatchIndirect2InfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub address_range: DeviceAddressRangeKHR, pub address_flags: u32 }
unsafe impl vk::TaggedStructure for DispatchIndirect2InfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318011); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct BindTransformFeedbackBuffer2InfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub address_range: DeviceAddressRangeKHR, pub address_flags: u32 }
unsafe impl vk::TaggedStructure for BindTransformFeedbackBuffer2InfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318013); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct MemoryMarkerInfoAMD { pub s_type: vk::StructureType, pub p_next: *const c_void, pub stage: vk::PipelineStageFlags2, pub dst_range: DeviceAddressRangeKHR, pub dst_flags: u32, pub marker: u32 }
unsafe impl vk::TaggedStructure for MemoryMarkerInfoAMD { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000318014); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PresentWait2InfoKHR { pub s_type: vk::StructureType, pub p_next: *const c_void, pub present_id: u64, pub timeout: u64 }
unsafe impl vk::TaggedStructure for PresentWait2InfoKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000480002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct SwapchainTimingPropertiesEXT { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub refresh_duration: u64, pub refresh_interval: u64 }
unsafe impl vk::TaggedStructure for SwapchainTimingPropertiesEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000208001); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct SwapchainTimeDomainPropertiesEXT { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub time_domain_count: u32, pub p_time_domains: *mut vk::TimeDomainKHR, pub p_time_domain_ids: *mut u64 }
unsafe impl vk::TaggedStructure for SwapchainTimeDomainPropertiesEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000208002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PhysicalDeviceComputeShaderDerivativesPropertiesKHR { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub mesh_and_task_shader_derivatives: vk::Bool32 }
unsafe impl vk::TaggedStructure for PhysicalDeviceComputeShaderDerivativesPropertiesKHR { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000511000); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PhysicalDeviceVulkan14Features { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub global_priority_query: vk::Bool32, pub shader_subgroup_rotate: vk::Bool32, pub shader_subgroup_rotate_clustered: vk::Bool32, pub shader_float_controls2: vk::Bool32, pub shader_expect_assume: vk::Bool32, pub rectangular_lines: vk::Bool32, pub bresenham_lines: vk::Bool32, pub smooth_lines: vk::Bool32, pub stippled_rectangular_lines: vk::Bool32, pub stippled_bresenham_lines: vk::Bool32, pub stippled_smooth_lines: vk::Bool32, pub vertex_attribute_instance_rate_divisor: vk::Bool32, pub vertex_attribute_instance_rate_zero_divisor: vk::Bool32, pub index_type_uint8: vk::Bool32, pub dynamic_rendering_local_read: vk::Bool32, pub maintenance5: vk::Bool32, pub maintenance6: vk::Bool32, pub pipeline_protected_access: vk::Bool32, pub pipeline_robustness: vk::Bool32, pub host_image_copy: vk::Bool32, pub push_descriptor: vk::Bool32 }
unsafe impl vk::TaggedStructure for PhysicalDeviceVulkan14Features { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(55); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PhysicalDeviceDeviceGeneratedCommandsPropertiesEXT { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub max_indirect_pipeline_count: u32, pub max_indirect_shader_object_count: u32, pub max_indirect_sequence_count: u32, pub max_indirect_commands_token_count: u32, pub max_indirect_commands_token_offset: u32, pub max_indirect_commands_indirect_stride: u32, pub supported_indirect_commands_input_modes: u32, pub supported_indirect_commands_shader_stages: vk::ShaderStageFlags, pub supported_indirect_commands_shader_stages_pipeline_binding: vk::ShaderStageFlags, pub supported_indirect_commands_shader_stages_shader_binding: vk::ShaderStageFlags, pub device_generated_commands_transform_feedback: vk::Bool32, pub device_generated_commands_multi_draw_indirect_count: vk::Bool32 }
unsafe impl vk::TaggedStructure for PhysicalDeviceDeviceGeneratedCommandsPropertiesEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000572001); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct GeneratedCommandsMemoryRequirementsInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub indirect_execution_set: u64, pub indirect_commands_layout: u64, pub max_sequence_count: u32, pub max_draw_count: u32 }
unsafe impl vk::TaggedStructure for GeneratedCommandsMemoryRequirementsInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000572002); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsLayoutCreateInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub flags: u32, pub shader_stages: vk::ShaderStageFlags, pub indirect_stride: u32, pub pipeline_layout: vk::PipelineLayout, pub token_count: u32, pub p_tokens: *const IndirectCommandsLayoutTokenEXT }
unsafe impl vk::TaggedStructure for IndirectCommandsLayoutCreateInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000572006); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsLayoutTokenEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub ty: u32, pub data: IndirectCommandsTokenDataEXT, pub offset: u32 }
unsafe impl vk::TaggedStructure for IndirectCommandsLayoutTokenEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000572007); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsVertexBufferTokenEXT { pub vertex_binding_unit: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsIndexBufferTokenEXT { pub mode: u32 }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsPushConstantTokenEXT { pub update_range: vk::PushConstantRange }
#[repr(C)] #[derive(Clone, Copy)]
pub struct IndirectCommandsExecutionSetTokenEXT { pub ty: u32, pub shader_stages: vk::ShaderStageFlags }
#[repr(C)] #[derive(Clone, Copy)]
pub union IndirectCommandsTokenDataEXT { pub p_push_constant: *const IndirectCommandsPushConstantTokenEXT, pub p_vertex_buffer: *const IndirectCommandsVertexBufferTokenEXT, pub p_index_buffer: *const IndirectCommandsIndexBufferTokenEXT, pub p_execution_set: *const IndirectCommandsExecutionSetTokenEXT }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PhysicalDeviceDescriptorHeapFeaturesEXT { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub descriptor_heap: vk::Bool32, pub descriptor_heap_capture_replay: vk::Bool32 }
unsafe impl vk::TaggedStructure for PhysicalDeviceDescriptorHeapFeaturesEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000135009); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct PhysicalDeviceDescriptorHeapPropertiesEXT { pub s_type: vk::StructureType, pub p_next: *mut c_void, pub sampler_heap_alignment: vk::DeviceSize, pub resource_heap_alignment: vk::DeviceSize, pub max_sampler_heap_size: vk::DeviceSize, pub max_resource_heap_size: vk::DeviceSize, pub min_sampler_heap_reserved_range: vk::DeviceSize, pub min_sampler_heap_reserved_range_with_embedded: vk::DeviceSize, pub min_resource_heap_reserved_range: vk::DeviceSize, pub sampler_descriptor_size: vk::DeviceSize, pub image_descriptor_size: vk::DeviceSize, pub buffer_descriptor_size: vk::DeviceSize, pub sampler_descriptor_alignment: vk::DeviceSize, pub image_descriptor_alignment: vk::DeviceSize, pub buffer_descriptor_alignment: vk::DeviceSize, pub max_push_data_size: vk::DeviceSize, pub image_capture_replay_opaque_data_size: usize, pub max_descriptor_heap_embedded_samplers: u32, pub sampler_ycbcr_conversion_count: u32, pub sparse_descriptor_heaps: vk::Bool32, pub protected_descriptor_heaps: vk::Bool32 }
unsafe impl vk::TaggedStructure for PhysicalDeviceDescriptorHeapPropertiesEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000135008); }
#[repr(C)] #[derive(Clone, Copy)]
pub struct CommandBufferInheritanceDescriptorHeapInfoEXT { pub s_type: vk::StructureType, pub p_next: *const c_void, pub p_sampler_heap_bind_info: *const BindHeapInfoEXT, pub p_resource_heap_bind_info: *const BindHeapInfoEXT }
unsafe impl vk::TaggedStructure for CommandBufferInheritanceDescriptorHeapInfoEXT { const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw(1000135010); }
