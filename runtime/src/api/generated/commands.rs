// Written by scripts/generate from vk.xml. Do not edit.

/// A command with its arguments.
#[derive(Clone, Copy)]
pub enum Command {
    /// Any of the three mesh draws, with the state that it needs.
    Mesh(*const crate::capture::MeshDraw),
    /// Unlike its replacement, a mesh pipeline leaves vertex input alone.
    BindMeshPipeline(vk::Pipeline),
    /// The command before this one orders later task, mesh or indirect work.
    MeshDependency,
    BindPipeline { pipeline_bind_point: vk::PipelineBindPoint, pipeline: vk::Pipeline },
    SetAttachmentFeedbackLoopEnableEXT { aspect_mask: vk::ImageAspectFlags },
    SetViewport { first_viewport: u32, viewport_count: u32, p_viewports: *const vk::Viewport },
    SetScissor { first_scissor: u32, scissor_count: u32, p_scissors: *const vk::Rect2D },
    SetLineWidth { line_width: f32 },
    SetDepthBias { depth_bias_constant_factor: f32, depth_bias_clamp: f32, depth_bias_slope_factor: f32 },
    SetBlendConstants { blend_constants: *const [f32; 4] },
    SetDepthBounds { min_depth_bounds: f32, max_depth_bounds: f32 },
    SetStencilCompareMask { face_mask: vk::StencilFaceFlags, compare_mask: u32 },
    SetStencilWriteMask { face_mask: vk::StencilFaceFlags, write_mask: u32 },
    SetStencilReference { face_mask: vk::StencilFaceFlags, reference: u32 },
    BindDescriptorSets { pipeline_bind_point: vk::PipelineBindPoint, layout: vk::PipelineLayout, first_set: u32, descriptor_set_count: u32, p_descriptor_sets: *const vk::DescriptorSet, dynamic_offset_count: u32, p_dynamic_offsets: *const u32 },
    BindIndexBuffer { buffer: vk::Buffer, offset: vk::DeviceSize, index_type: vk::IndexType },
    BindVertexBuffers { first_binding: u32, binding_count: u32, p_buffers: *const vk::Buffer, p_offsets: *const vk::DeviceSize },
    Draw { vertex_count: u32, instance_count: u32, first_vertex: u32, first_instance: u32 },
    DrawIndexed { index_count: u32, instance_count: u32, first_index: u32, vertex_offset: i32, first_instance: u32 },
    DrawMultiEXT { draw_count: u32, p_vertex_info: *const vk::MultiDrawInfoEXT, instance_count: u32, first_instance: u32, stride: u32 },
    DrawMultiIndexedEXT { draw_count: u32, p_index_info: *const vk::MultiDrawIndexedInfoEXT, instance_count: u32, first_instance: u32, stride: u32, p_vertex_offset: *const i32 },
    DrawIndirect { buffer: vk::Buffer, offset: vk::DeviceSize, draw_count: u32, stride: u32 },
    DrawIndexedIndirect { buffer: vk::Buffer, offset: vk::DeviceSize, draw_count: u32, stride: u32 },
    Dispatch { group_count_x: u32, group_count_y: u32, group_count_z: u32 },
    DispatchIndirect { buffer: vk::Buffer, offset: vk::DeviceSize },
    CopyBuffer { src_buffer: vk::Buffer, dst_buffer: vk::Buffer, region_count: u32, p_regions: *const vk::BufferCopy },
    CopyImage { src_image: vk::Image, src_image_layout: vk::ImageLayout, dst_image: vk::Image, dst_image_layout: vk::ImageLayout, region_count: u32, p_regions: *const vk::ImageCopy },
    BlitImage { src_image: vk::Image, src_image_layout: vk::ImageLayout, dst_image: vk::Image, dst_image_layout: vk::ImageLayout, region_count: u32, p_regions: *const vk::ImageBlit, filter: vk::Filter },
    CopyBufferToImage { src_buffer: vk::Buffer, dst_image: vk::Image, dst_image_layout: vk::ImageLayout, region_count: u32, p_regions: *const vk::BufferImageCopy },
    CopyImageToBuffer { src_image: vk::Image, src_image_layout: vk::ImageLayout, dst_buffer: vk::Buffer, region_count: u32, p_regions: *const vk::BufferImageCopy },
    CopyMemoryIndirectNV { copy_buffer_address: vk::DeviceAddress, copy_count: u32, stride: u32 },
    CopyMemoryIndirectKHR { p_copy_memory_indirect_info: *const types::CopyMemoryIndirectInfoKHR },
    CopyMemoryToImageIndirectNV { copy_buffer_address: vk::DeviceAddress, copy_count: u32, stride: u32, dst_image: vk::Image, dst_image_layout: vk::ImageLayout, p_image_subresources: *const vk::ImageSubresourceLayers },
    CopyMemoryToImageIndirectKHR { p_copy_memory_to_image_indirect_info: *const types::CopyMemoryToImageIndirectInfoKHR },
    UpdateBuffer { dst_buffer: vk::Buffer, dst_offset: vk::DeviceSize, data_size: vk::DeviceSize, p_data: *const c_void },
    FillBuffer { dst_buffer: vk::Buffer, dst_offset: vk::DeviceSize, size: vk::DeviceSize, data: u32 },
    ClearColorImage { image: vk::Image, image_layout: vk::ImageLayout, p_color: *const vk::ClearColorValue, range_count: u32, p_ranges: *const vk::ImageSubresourceRange },
    ClearDepthStencilImage { image: vk::Image, image_layout: vk::ImageLayout, p_depth_stencil: *const vk::ClearDepthStencilValue, range_count: u32, p_ranges: *const vk::ImageSubresourceRange },
    ClearAttachments { attachment_count: u32, p_attachments: *const vk::ClearAttachment, rect_count: u32, p_rects: *const vk::ClearRect },
    ResolveImage { src_image: vk::Image, src_image_layout: vk::ImageLayout, dst_image: vk::Image, dst_image_layout: vk::ImageLayout, region_count: u32, p_regions: *const vk::ImageResolve },
    SetEvent { event: vk::Event, stage_mask: vk::PipelineStageFlags },
    ResetEvent { event: vk::Event, stage_mask: vk::PipelineStageFlags },
    WaitEvents { event_count: u32, p_events: *const vk::Event, src_stage_mask: vk::PipelineStageFlags, dst_stage_mask: vk::PipelineStageFlags, memory_barrier_count: u32, p_memory_barriers: *const vk::MemoryBarrier<'static>, buffer_memory_barrier_count: u32, p_buffer_memory_barriers: *const vk::BufferMemoryBarrier<'static>, image_memory_barrier_count: u32, p_image_memory_barriers: *const vk::ImageMemoryBarrier<'static> },
    PipelineBarrier { src_stage_mask: vk::PipelineStageFlags, dst_stage_mask: vk::PipelineStageFlags, dependency_flags: vk::DependencyFlags, memory_barrier_count: u32, p_memory_barriers: *const vk::MemoryBarrier<'static>, buffer_memory_barrier_count: u32, p_buffer_memory_barriers: *const vk::BufferMemoryBarrier<'static>, image_memory_barrier_count: u32, p_image_memory_barriers: *const vk::ImageMemoryBarrier<'static> },
    BeginQuery { query_pool: vk::QueryPool, query: u32, flags: vk::QueryControlFlags },
    EndQuery { query_pool: vk::QueryPool, query: u32 },
    BeginConditionalRenderingEXT { p_conditional_rendering_begin: *const vk::ConditionalRenderingBeginInfoEXT<'static> },
    EndConditionalRenderingEXT {  },
    ResetQueryPool { query_pool: vk::QueryPool, first_query: u32, query_count: u32 },
    WriteTimestamp { pipeline_stage: vk::PipelineStageFlags, query_pool: vk::QueryPool, query: u32 },
    CopyQueryPoolResults { query_pool: vk::QueryPool, first_query: u32, query_count: u32, dst_buffer: vk::Buffer, dst_offset: vk::DeviceSize, stride: vk::DeviceSize, flags: vk::QueryResultFlags },
    PushConstants { layout: vk::PipelineLayout, stage_flags: vk::ShaderStageFlags, offset: u32, size: u32, p_values: *const c_void },
    BeginRenderPass { p_render_pass_begin: *const vk::RenderPassBeginInfo<'static>, contents: vk::SubpassContents },
    NextSubpass { contents: vk::SubpassContents },
    EndRenderPass {  },
    ExecuteCommands { command_buffer_count: u32, p_command_buffers: *const vk::CommandBuffer },
    DebugMarkerBeginEXT { p_marker_info: *const vk::DebugMarkerMarkerInfoEXT<'static> },
    DebugMarkerEndEXT {  },
    DebugMarkerInsertEXT { p_marker_info: *const vk::DebugMarkerMarkerInfoEXT<'static> },
    ExecuteGeneratedCommandsEXT { is_preprocessed: vk::Bool32, p_generated_commands_info: *const types::GeneratedCommandsInfoEXT },
    PreprocessGeneratedCommandsEXT { p_generated_commands_info: *const types::GeneratedCommandsInfoEXT, state_command_buffer: vk::CommandBuffer },
    PushDescriptorSet { pipeline_bind_point: vk::PipelineBindPoint, layout: vk::PipelineLayout, set: u32, descriptor_write_count: u32, p_descriptor_writes: *const vk::WriteDescriptorSet<'static> },
    SetDeviceMask { device_mask: u32 },
    DispatchBase { base_group_x: u32, base_group_y: u32, base_group_z: u32, group_count_x: u32, group_count_y: u32, group_count_z: u32 },
    PushDescriptorSetWithTemplate { descriptor_update_template: vk::DescriptorUpdateTemplate, layout: vk::PipelineLayout, set: u32, p_data: *const c_void },
    SetViewportWScalingNV { first_viewport: u32, viewport_count: u32, p_viewport_w_scalings: *const vk::ViewportWScalingNV },
    SetDiscardRectangleEXT { first_discard_rectangle: u32, discard_rectangle_count: u32, p_discard_rectangles: *const vk::Rect2D },
    SetDiscardRectangleEnableEXT { discard_rectangle_enable: vk::Bool32 },
    SetDiscardRectangleModeEXT { discard_rectangle_mode: vk::DiscardRectangleModeEXT },
    SetSampleLocationsEXT { p_sample_locations_info: *const vk::SampleLocationsInfoEXT<'static> },
    BeginDebugUtilsLabelEXT { p_label_info: *const vk::DebugUtilsLabelEXT<'static> },
    EndDebugUtilsLabelEXT {  },
    InsertDebugUtilsLabelEXT { p_label_info: *const vk::DebugUtilsLabelEXT<'static> },
    WriteBufferMarkerAMD { pipeline_stage: vk::PipelineStageFlags, dst_buffer: vk::Buffer, dst_offset: vk::DeviceSize, marker: u32 },
    BeginRenderPass2 { p_render_pass_begin: *const vk::RenderPassBeginInfo<'static>, p_subpass_begin_info: *const vk::SubpassBeginInfo<'static> },
    NextSubpass2 { p_subpass_begin_info: *const vk::SubpassBeginInfo<'static>, p_subpass_end_info: *const vk::SubpassEndInfo<'static> },
    EndRenderPass2 { p_subpass_end_info: *const vk::SubpassEndInfo<'static> },
    DrawIndirectCount { buffer: vk::Buffer, offset: vk::DeviceSize, count_buffer: vk::Buffer, count_buffer_offset: vk::DeviceSize, max_draw_count: u32, stride: u32 },
    DrawIndexedIndirectCount { buffer: vk::Buffer, offset: vk::DeviceSize, count_buffer: vk::Buffer, count_buffer_offset: vk::DeviceSize, max_draw_count: u32, stride: u32 },
    SetCheckpointNV { p_checkpoint_marker: *const c_void },
    BindTransformFeedbackBuffersEXT { first_binding: u32, binding_count: u32, p_buffers: *const vk::Buffer, p_offsets: *const vk::DeviceSize, p_sizes: *const vk::DeviceSize },
    BeginTransformFeedbackEXT { first_counter_buffer: u32, counter_buffer_count: u32, p_counter_buffers: *const vk::Buffer, p_counter_buffer_offsets: *const vk::DeviceSize },
    EndTransformFeedbackEXT { first_counter_buffer: u32, counter_buffer_count: u32, p_counter_buffers: *const vk::Buffer, p_counter_buffer_offsets: *const vk::DeviceSize },
    BeginQueryIndexedEXT { query_pool: vk::QueryPool, query: u32, flags: vk::QueryControlFlags, index: u32 },
    EndQueryIndexedEXT { query_pool: vk::QueryPool, query: u32, index: u32 },
    DrawIndirectByteCountEXT { instance_count: u32, first_instance: u32, counter_buffer: vk::Buffer, counter_buffer_offset: vk::DeviceSize, counter_offset: u32, vertex_stride: u32 },
    SetExclusiveScissorNV { first_exclusive_scissor: u32, exclusive_scissor_count: u32, p_exclusive_scissors: *const vk::Rect2D },
    SetExclusiveScissorEnableNV { first_exclusive_scissor: u32, exclusive_scissor_count: u32, p_exclusive_scissor_enables: *const vk::Bool32 },
    BindShadingRateImageNV { image_view: vk::ImageView, image_layout: vk::ImageLayout },
    SetViewportShadingRatePaletteNV { first_viewport: u32, viewport_count: u32, p_shading_rate_palettes: *const vk::ShadingRatePaletteNV<'static> },
    SetCoarseSampleOrderNV { sample_order_type: vk::CoarseSampleOrderTypeNV, custom_sample_order_count: u32, p_custom_sample_orders: *const vk::CoarseSampleOrderCustomNV<'static> },
    DrawMeshTasksEXT { group_count_x: u32, group_count_y: u32, group_count_z: u32 },
    DrawMeshTasksIndirectEXT { buffer: vk::Buffer, offset: vk::DeviceSize, draw_count: u32, stride: u32 },
    DrawMeshTasksIndirectCountEXT { buffer: vk::Buffer, offset: vk::DeviceSize, count_buffer: vk::Buffer, count_buffer_offset: vk::DeviceSize, max_draw_count: u32, stride: u32 },
    BindInvocationMaskHUAWEI { image_view: vk::ImageView, image_layout: vk::ImageLayout },
    CopyAccelerationStructureNV { dst: vk::AccelerationStructureNV, src: vk::AccelerationStructureNV, mode: vk::CopyAccelerationStructureModeKHR },
    CopyAccelerationStructureKHR { p_info: *const vk::CopyAccelerationStructureInfoKHR<'static> },
    CopyAccelerationStructureToMemoryKHR { p_info: *const vk::CopyAccelerationStructureToMemoryInfoKHR<'static> },
    CopyMemoryToAccelerationStructureKHR { p_info: *const vk::CopyMemoryToAccelerationStructureInfoKHR<'static> },
    WriteAccelerationStructuresPropertiesKHR { acceleration_structure_count: u32, p_acceleration_structures: *const vk::AccelerationStructureKHR, query_type: vk::QueryType, query_pool: vk::QueryPool, first_query: u32 },
    WriteAccelerationStructuresPropertiesNV { acceleration_structure_count: u32, p_acceleration_structures: *const vk::AccelerationStructureNV, query_type: vk::QueryType, query_pool: vk::QueryPool, first_query: u32 },
    BuildAccelerationStructureNV { p_info: *const vk::AccelerationStructureInfoNV<'static>, instance_data: vk::Buffer, instance_offset: vk::DeviceSize, update: vk::Bool32, dst: vk::AccelerationStructureNV, src: vk::AccelerationStructureNV, scratch: vk::Buffer, scratch_offset: vk::DeviceSize },
    TraceRaysKHR { p_raygen_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_miss_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_hit_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_callable_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, width: u32, height: u32, depth: u32 },
    TraceRaysNV { raygen_shader_binding_table_buffer: vk::Buffer, raygen_shader_binding_offset: vk::DeviceSize, miss_shader_binding_table_buffer: vk::Buffer, miss_shader_binding_offset: vk::DeviceSize, miss_shader_binding_stride: vk::DeviceSize, hit_shader_binding_table_buffer: vk::Buffer, hit_shader_binding_offset: vk::DeviceSize, hit_shader_binding_stride: vk::DeviceSize, callable_shader_binding_table_buffer: vk::Buffer, callable_shader_binding_offset: vk::DeviceSize, callable_shader_binding_stride: vk::DeviceSize, width: u32, height: u32, depth: u32 },
    TraceRaysIndirectKHR { p_raygen_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_miss_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_hit_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_callable_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, indirect_device_address: vk::DeviceAddress },
    TraceRaysIndirect2KHR { indirect_device_address: vk::DeviceAddress },
    SetRayTracingPipelineStackSizeKHR { pipeline_stack_size: u32 },
    SetLineStipple { line_stipple_factor: u32, line_stipple_pattern: u16 },
    BuildAccelerationStructuresKHR { info_count: u32, p_infos: *const vk::AccelerationStructureBuildGeometryInfoKHR<'static>, pp_build_range_infos: *const *const vk::AccelerationStructureBuildRangeInfoKHR },
    BuildAccelerationStructuresIndirectKHR { info_count: u32, p_infos: *const vk::AccelerationStructureBuildGeometryInfoKHR<'static>, p_indirect_device_addresses: *const vk::DeviceAddress, p_indirect_strides: *const u32, pp_max_primitive_counts: *const *const u32 },
    SetCullMode { cull_mode: vk::CullModeFlags },
    SetFrontFace { front_face: vk::FrontFace },
    SetPrimitiveTopology { primitive_topology: vk::PrimitiveTopology },
    SetViewportWithCount { viewport_count: u32, p_viewports: *const vk::Viewport },
    SetScissorWithCount { scissor_count: u32, p_scissors: *const vk::Rect2D },
    BindIndexBuffer2 { buffer: vk::Buffer, offset: vk::DeviceSize, size: vk::DeviceSize, index_type: vk::IndexType },
    BindVertexBuffers2 { first_binding: u32, binding_count: u32, p_buffers: *const vk::Buffer, p_offsets: *const vk::DeviceSize, p_sizes: *const vk::DeviceSize, p_strides: *const vk::DeviceSize },
    SetDepthTestEnable { depth_test_enable: vk::Bool32 },
    SetDepthWriteEnable { depth_write_enable: vk::Bool32 },
    SetDepthCompareOp { depth_compare_op: vk::CompareOp },
    SetDepthBoundsTestEnable { depth_bounds_test_enable: vk::Bool32 },
    SetStencilTestEnable { stencil_test_enable: vk::Bool32 },
    SetStencilOp { face_mask: vk::StencilFaceFlags, fail_op: vk::StencilOp, pass_op: vk::StencilOp, depth_fail_op: vk::StencilOp, compare_op: vk::CompareOp },
    SetPatchControlPointsEXT { patch_control_points: u32 },
    SetRasterizerDiscardEnable { rasterizer_discard_enable: vk::Bool32 },
    SetDepthBiasEnable { depth_bias_enable: vk::Bool32 },
    SetLogicOpEXT { logic_op: vk::LogicOp },
    SetPrimitiveRestartEnable { primitive_restart_enable: vk::Bool32 },
    SetTessellationDomainOriginEXT { domain_origin: vk::TessellationDomainOrigin },
    SetDepthClampEnableEXT { depth_clamp_enable: vk::Bool32 },
    SetPolygonModeEXT { polygon_mode: vk::PolygonMode },
    SetRasterizationSamplesEXT { rasterization_samples: vk::SampleCountFlags },
    SetSampleMaskEXT { samples: vk::SampleCountFlags, p_sample_mask: *const vk::SampleMask },
    SetAlphaToCoverageEnableEXT { alpha_to_coverage_enable: vk::Bool32 },
    SetAlphaToOneEnableEXT { alpha_to_one_enable: vk::Bool32 },
    SetLogicOpEnableEXT { logic_op_enable: vk::Bool32 },
    SetColorBlendEnableEXT { first_attachment: u32, attachment_count: u32, p_color_blend_enables: *const vk::Bool32 },
    SetColorBlendEquationEXT { first_attachment: u32, attachment_count: u32, p_color_blend_equations: *const vk::ColorBlendEquationEXT },
    SetColorWriteMaskEXT { first_attachment: u32, attachment_count: u32, p_color_write_masks: *const vk::ColorComponentFlags },
    SetRasterizationStreamEXT { rasterization_stream: u32 },
    SetConservativeRasterizationModeEXT { conservative_rasterization_mode: vk::ConservativeRasterizationModeEXT },
    SetExtraPrimitiveOverestimationSizeEXT { extra_primitive_overestimation_size: f32 },
    SetDepthClipEnableEXT { depth_clip_enable: vk::Bool32 },
    SetSampleLocationsEnableEXT { sample_locations_enable: vk::Bool32 },
    SetColorBlendAdvancedEXT { first_attachment: u32, attachment_count: u32, p_color_blend_advanced: *const vk::ColorBlendAdvancedEXT },
    SetProvokingVertexModeEXT { provoking_vertex_mode: vk::ProvokingVertexModeEXT },
    SetLineRasterizationModeEXT { line_rasterization_mode: vk::LineRasterizationModeKHR },
    SetLineStippleEnableEXT { stippled_line_enable: vk::Bool32 },
    SetDepthClipNegativeOneToOneEXT { negative_one_to_one: vk::Bool32 },
    SetViewportWScalingEnableNV { viewport_w_scaling_enable: vk::Bool32 },
    SetViewportSwizzleNV { first_viewport: u32, viewport_count: u32, p_viewport_swizzles: *const vk::ViewportSwizzleNV },
    SetCoverageToColorEnableNV { coverage_to_color_enable: vk::Bool32 },
    SetCoverageToColorLocationNV { coverage_to_color_location: u32 },
    SetCoverageModulationModeNV { coverage_modulation_mode: vk::CoverageModulationModeNV },
    SetCoverageModulationTableEnableNV { coverage_modulation_table_enable: vk::Bool32 },
    SetCoverageModulationTableNV { coverage_modulation_table_count: u32, p_coverage_modulation_table: *const f32 },
    SetShadingRateImageEnableNV { shading_rate_image_enable: vk::Bool32 },
    SetCoverageReductionModeNV { coverage_reduction_mode: vk::CoverageReductionModeNV },
    SetRepresentativeFragmentTestEnableNV { representative_fragment_test_enable: vk::Bool32 },
    CopyBuffer2 { p_copy_buffer_info: *const vk::CopyBufferInfo2<'static> },
    CopyImage2 { p_copy_image_info: *const vk::CopyImageInfo2<'static> },
    BlitImage2 { p_blit_image_info: *const vk::BlitImageInfo2<'static> },
    CopyBufferToImage2 { p_copy_buffer_to_image_info: *const vk::CopyBufferToImageInfo2<'static> },
    CopyImageToBuffer2 { p_copy_image_to_buffer_info: *const vk::CopyImageToBufferInfo2<'static> },
    ResolveImage2 { p_resolve_image_info: *const vk::ResolveImageInfo2<'static> },
    SetFragmentShadingRateKHR { p_fragment_size: *const vk::Extent2D, combiner_ops: *const [vk::FragmentShadingRateCombinerOpKHR; 2] },
    SetFragmentShadingRateEnumNV { shading_rate: vk::FragmentShadingRateNV, combiner_ops: *const [vk::FragmentShadingRateCombinerOpKHR; 2] },
    SetVertexInputEXT { vertex_binding_description_count: u32, p_vertex_binding_descriptions: *const vk::VertexInputBindingDescription2EXT<'static>, vertex_attribute_description_count: u32, p_vertex_attribute_descriptions: *const vk::VertexInputAttributeDescription2EXT<'static> },
    SetColorWriteEnableEXT { attachment_count: u32, p_color_write_enables: *const vk::Bool32 },
    SetEvent2 { event: vk::Event, p_dependency_info: *const vk::DependencyInfo<'static> },
    ResetEvent2 { event: vk::Event, stage_mask: vk::PipelineStageFlags2 },
    WaitEvents2 { event_count: u32, p_events: *const vk::Event, p_dependency_infos: *const vk::DependencyInfo<'static> },
    PipelineBarrier2 { p_dependency_info: *const vk::DependencyInfo<'static> },
    WriteTimestamp2 { stage: vk::PipelineStageFlags2, query_pool: vk::QueryPool, query: u32 },
    WriteBufferMarker2AMD { stage: vk::PipelineStageFlags2, dst_buffer: vk::Buffer, dst_offset: vk::DeviceSize, marker: u32 },
    DecompressMemoryNV { decompress_region_count: u32, p_decompress_memory_regions: *const vk::DecompressMemoryRegionNV },
    DecompressMemoryIndirectCountNV { indirect_commands_address: vk::DeviceAddress, indirect_commands_count_address: vk::DeviceAddress, stride: u32 },
    DecompressMemoryEXT { p_decompress_memory_info_ext: *const types::DecompressMemoryInfoEXT },
    DecompressMemoryIndirectCountEXT { decompression_method: vk::MemoryDecompressionMethodFlagsNV, indirect_commands_address: vk::DeviceAddress, indirect_commands_count_address: vk::DeviceAddress, max_decompression_count: u32, stride: u32 },
    BindDescriptorBuffersEXT { buffer_count: u32, p_binding_infos: *const vk::DescriptorBufferBindingInfoEXT<'static> },
    SetDescriptorBufferOffsetsEXT { pipeline_bind_point: vk::PipelineBindPoint, layout: vk::PipelineLayout, first_set: u32, set_count: u32, p_buffer_indices: *const u32, p_offsets: *const vk::DeviceSize },
    BindDescriptorBufferEmbeddedSamplersEXT { pipeline_bind_point: vk::PipelineBindPoint, layout: vk::PipelineLayout, set: u32 },
    BeginRendering { p_rendering_info: *const vk::RenderingInfo<'static> },
    EndRendering {  },
    BuildMicromapsEXT { info_count: u32, p_infos: *const vk::MicromapBuildInfoEXT<'static> },
    CopyMicromapEXT { p_info: *const vk::CopyMicromapInfoEXT<'static> },
    CopyMicromapToMemoryEXT { p_info: *const vk::CopyMicromapToMemoryInfoEXT<'static> },
    CopyMemoryToMicromapEXT { p_info: *const vk::CopyMemoryToMicromapInfoEXT<'static> },
    WriteMicromapsPropertiesEXT { micromap_count: u32, p_micromaps: *const vk::MicromapEXT, query_type: vk::QueryType, query_pool: vk::QueryPool, first_query: u32 },
    SetDepthBias2EXT { p_depth_bias_info: *const vk::DepthBiasInfoEXT<'static> },
    BindShadersEXT { stage_count: u32, p_stages: *const vk::ShaderStageFlags, p_shaders: *const vk::ShaderEXT },
    BindDescriptorSets2 { p_bind_descriptor_sets_info: *const vk::BindDescriptorSetsInfoKHR<'static> },
    PushConstants2 { p_push_constants_info: *const vk::PushConstantsInfoKHR<'static> },
    PushDescriptorSet2 { p_push_descriptor_set_info: *const vk::PushDescriptorSetInfoKHR<'static> },
    PushDescriptorSetWithTemplate2 { p_push_descriptor_set_with_template_info: *const vk::PushDescriptorSetWithTemplateInfoKHR<'static> },
    SetDescriptorBufferOffsets2EXT { p_set_descriptor_buffer_offsets_info: *const vk::SetDescriptorBufferOffsetsInfoEXT<'static> },
    BindDescriptorBufferEmbeddedSamplers2EXT { p_bind_descriptor_buffer_embedded_samplers_info: *const vk::BindDescriptorBufferEmbeddedSamplersInfoEXT<'static> },
    SetRenderingAttachmentLocations { p_location_info: *const vk::RenderingAttachmentLocationInfoKHR<'static> },
    SetRenderingInputAttachmentIndices { p_input_attachment_index_info: *const vk::RenderingInputAttachmentIndexInfoKHR<'static> },
    SetDepthClampRangeEXT { depth_clamp_mode: u32, p_depth_clamp_range: *const types::DepthClampRangeEXT },
    SetComputeOccupancyPriorityNV { p_parameters: *const types::ComputeOccupancyPriorityParametersNV },
}

impl Command {
    /// Copies what the arguments point to.
    pub(crate) unsafe fn detach(&mut self, bump: &Bump) {
        match self {
            Self::SetViewport { first_viewport, viewport_count, p_viewports } => { *p_viewports = copy::flat(bump, *p_viewports, ((*viewport_count)) as usize); }
            Self::SetScissor { first_scissor, scissor_count, p_scissors } => { *p_scissors = copy::flat(bump, *p_scissors, ((*scissor_count)) as usize); }
            Self::SetBlendConstants { blend_constants } => { *blend_constants = copy::flat(bump, *blend_constants, (1) as usize); }
            Self::BindDescriptorSets { pipeline_bind_point, layout, first_set, descriptor_set_count, p_descriptor_sets, dynamic_offset_count, p_dynamic_offsets } => { *p_descriptor_sets = copy::flat(bump, *p_descriptor_sets, ((*descriptor_set_count)) as usize); *p_dynamic_offsets = copy::flat(bump, *p_dynamic_offsets, ((*dynamic_offset_count)) as usize); }
            Self::BindVertexBuffers { first_binding, binding_count, p_buffers, p_offsets } => { *p_buffers = copy::flat(bump, *p_buffers, ((*binding_count)) as usize); *p_offsets = copy::flat(bump, *p_offsets, ((*binding_count)) as usize); }
            Self::DrawMultiEXT { .. } => copy::irregular(bump, self),
            Self::DrawMultiIndexedEXT { .. } => copy::irregular(bump, self),
            Self::CopyBuffer { src_buffer, dst_buffer, region_count, p_regions } => { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
            Self::CopyImage { src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions } => { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
            Self::BlitImage { src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions, filter } => { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
            Self::CopyBufferToImage { src_buffer, dst_image, dst_image_layout, region_count, p_regions } => { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
            Self::CopyImageToBuffer { src_image, src_image_layout, dst_buffer, region_count, p_regions } => { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
            Self::CopyMemoryIndirectKHR { p_copy_memory_indirect_info } => { *p_copy_memory_indirect_info = copy::deep(bump, *p_copy_memory_indirect_info, (1) as usize); }
            Self::CopyMemoryToImageIndirectNV { copy_buffer_address, copy_count, stride, dst_image, dst_image_layout, p_image_subresources } => { *p_image_subresources = copy::flat(bump, *p_image_subresources, ((*copy_count)) as usize); }
            Self::CopyMemoryToImageIndirectKHR { p_copy_memory_to_image_indirect_info } => { *p_copy_memory_to_image_indirect_info = copy::deep(bump, *p_copy_memory_to_image_indirect_info, (1) as usize); }
            Self::UpdateBuffer { dst_buffer, dst_offset, data_size, p_data } => { *p_data = copy::bytes(bump, *p_data, ((*data_size)) as usize); }
            Self::ClearColorImage { image, image_layout, p_color, range_count, p_ranges } => { *p_color = copy::flat(bump, *p_color, (1) as usize); *p_ranges = copy::flat(bump, *p_ranges, ((*range_count)) as usize); }
            Self::ClearDepthStencilImage { image, image_layout, p_depth_stencil, range_count, p_ranges } => { *p_depth_stencil = copy::flat(bump, *p_depth_stencil, (1) as usize); *p_ranges = copy::flat(bump, *p_ranges, ((*range_count)) as usize); }
            Self::ClearAttachments { attachment_count, p_attachments, rect_count, p_rects } => { *p_attachments = copy::flat(bump, *p_attachments, ((*attachment_count)) as usize); *p_rects = copy::flat(bump, *p_rects, ((*rect_count)) as usize); }
            Self::ResolveImage { src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions } => { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
            Self::WaitEvents { event_count, p_events, src_stage_mask, dst_stage_mask, memory_barrier_count, p_memory_barriers, buffer_memory_barrier_count, p_buffer_memory_barriers, image_memory_barrier_count, p_image_memory_barriers } => { *p_events = copy::flat(bump, *p_events, ((*event_count)) as usize); *p_memory_barriers = copy::deep(bump, *p_memory_barriers, ((*memory_barrier_count)) as usize); *p_buffer_memory_barriers = copy::deep(bump, *p_buffer_memory_barriers, ((*buffer_memory_barrier_count)) as usize); *p_image_memory_barriers = copy::deep(bump, *p_image_memory_barriers, ((*image_memory_barrier_count)) as usize); }
            Self::PipelineBarrier { src_stage_mask, dst_stage_mask, dependency_flags, memory_barrier_count, p_memory_barriers, buffer_memory_barrier_count, p_buffer_memory_barriers, image_memory_barrier_count, p_image_memory_barriers } => { *p_memory_barriers = copy::deep(bump, *p_memory_barriers, ((*memory_barrier_count)) as usize); *p_buffer_memory_barriers = copy::deep(bump, *p_buffer_memory_barriers, ((*buffer_memory_barrier_count)) as usize); *p_image_memory_barriers = copy::deep(bump, *p_image_memory_barriers, ((*image_memory_barrier_count)) as usize); }
            Self::BeginConditionalRenderingEXT { p_conditional_rendering_begin } => { *p_conditional_rendering_begin = copy::deep(bump, *p_conditional_rendering_begin, (1) as usize); }
            Self::PushConstants { layout, stage_flags, offset, size, p_values } => { *p_values = copy::bytes(bump, *p_values, ((*size)) as usize); }
            Self::BeginRenderPass { p_render_pass_begin, contents } => { *p_render_pass_begin = copy::deep(bump, *p_render_pass_begin, (1) as usize); }
            Self::ExecuteCommands { command_buffer_count, p_command_buffers } => { *p_command_buffers = copy::flat(bump, *p_command_buffers, ((*command_buffer_count)) as usize); }
            Self::DebugMarkerBeginEXT { p_marker_info } => { *p_marker_info = copy::deep(bump, *p_marker_info, (1) as usize); }
            Self::DebugMarkerInsertEXT { p_marker_info } => { *p_marker_info = copy::deep(bump, *p_marker_info, (1) as usize); }
            Self::ExecuteGeneratedCommandsEXT { is_preprocessed, p_generated_commands_info } => { *p_generated_commands_info = copy::deep(bump, *p_generated_commands_info, (1) as usize); }
            Self::PreprocessGeneratedCommandsEXT { p_generated_commands_info, state_command_buffer } => { *p_generated_commands_info = copy::deep(bump, *p_generated_commands_info, (1) as usize); }
            Self::PushDescriptorSet { pipeline_bind_point, layout, set, descriptor_write_count, p_descriptor_writes } => { *p_descriptor_writes = copy::deep(bump, *p_descriptor_writes, ((*descriptor_write_count)) as usize); }
            Self::SetViewportWScalingNV { first_viewport, viewport_count, p_viewport_w_scalings } => { *p_viewport_w_scalings = copy::flat(bump, *p_viewport_w_scalings, ((*viewport_count)) as usize); }
            Self::SetDiscardRectangleEXT { first_discard_rectangle, discard_rectangle_count, p_discard_rectangles } => { *p_discard_rectangles = copy::flat(bump, *p_discard_rectangles, ((*discard_rectangle_count)) as usize); }
            Self::SetSampleLocationsEXT { p_sample_locations_info } => { *p_sample_locations_info = copy::deep(bump, *p_sample_locations_info, (1) as usize); }
            Self::BeginDebugUtilsLabelEXT { p_label_info } => { *p_label_info = copy::deep(bump, *p_label_info, (1) as usize); }
            Self::InsertDebugUtilsLabelEXT { p_label_info } => { *p_label_info = copy::deep(bump, *p_label_info, (1) as usize); }
            Self::BeginRenderPass2 { p_render_pass_begin, p_subpass_begin_info } => { *p_render_pass_begin = copy::deep(bump, *p_render_pass_begin, (1) as usize); *p_subpass_begin_info = copy::deep(bump, *p_subpass_begin_info, (1) as usize); }
            Self::NextSubpass2 { p_subpass_begin_info, p_subpass_end_info } => { *p_subpass_begin_info = copy::deep(bump, *p_subpass_begin_info, (1) as usize); *p_subpass_end_info = copy::deep(bump, *p_subpass_end_info, (1) as usize); }
            Self::EndRenderPass2 { p_subpass_end_info } => { *p_subpass_end_info = copy::deep(bump, *p_subpass_end_info, (1) as usize); }
            Self::BindTransformFeedbackBuffersEXT { first_binding, binding_count, p_buffers, p_offsets, p_sizes } => { *p_buffers = copy::flat(bump, *p_buffers, ((*binding_count)) as usize); *p_offsets = copy::flat(bump, *p_offsets, ((*binding_count)) as usize); *p_sizes = copy::flat(bump, *p_sizes, ((*binding_count)) as usize); }
            Self::BeginTransformFeedbackEXT { first_counter_buffer, counter_buffer_count, p_counter_buffers, p_counter_buffer_offsets } => { *p_counter_buffers = copy::flat(bump, *p_counter_buffers, ((*counter_buffer_count)) as usize); *p_counter_buffer_offsets = copy::flat(bump, *p_counter_buffer_offsets, ((*counter_buffer_count)) as usize); }
            Self::EndTransformFeedbackEXT { first_counter_buffer, counter_buffer_count, p_counter_buffers, p_counter_buffer_offsets } => { *p_counter_buffers = copy::flat(bump, *p_counter_buffers, ((*counter_buffer_count)) as usize); *p_counter_buffer_offsets = copy::flat(bump, *p_counter_buffer_offsets, ((*counter_buffer_count)) as usize); }
            Self::SetExclusiveScissorNV { first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissors } => { *p_exclusive_scissors = copy::flat(bump, *p_exclusive_scissors, ((*exclusive_scissor_count)) as usize); }
            Self::SetExclusiveScissorEnableNV { first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissor_enables } => { *p_exclusive_scissor_enables = copy::flat(bump, *p_exclusive_scissor_enables, ((*exclusive_scissor_count)) as usize); }
            Self::SetViewportShadingRatePaletteNV { first_viewport, viewport_count, p_shading_rate_palettes } => { *p_shading_rate_palettes = copy::deep(bump, *p_shading_rate_palettes, ((*viewport_count)) as usize); }
            Self::SetCoarseSampleOrderNV { sample_order_type, custom_sample_order_count, p_custom_sample_orders } => { *p_custom_sample_orders = copy::deep(bump, *p_custom_sample_orders, ((*custom_sample_order_count)) as usize); }
            Self::CopyAccelerationStructureKHR { p_info } => { *p_info = copy::deep(bump, *p_info, (1) as usize); }
            Self::CopyAccelerationStructureToMemoryKHR { p_info } => { *p_info = copy::deep(bump, *p_info, (1) as usize); }
            Self::CopyMemoryToAccelerationStructureKHR { p_info } => { *p_info = copy::deep(bump, *p_info, (1) as usize); }
            Self::WriteAccelerationStructuresPropertiesKHR { acceleration_structure_count, p_acceleration_structures, query_type, query_pool, first_query } => { *p_acceleration_structures = copy::flat(bump, *p_acceleration_structures, ((*acceleration_structure_count)) as usize); }
            Self::WriteAccelerationStructuresPropertiesNV { acceleration_structure_count, p_acceleration_structures, query_type, query_pool, first_query } => { *p_acceleration_structures = copy::flat(bump, *p_acceleration_structures, ((*acceleration_structure_count)) as usize); }
            Self::BuildAccelerationStructureNV { p_info, instance_data, instance_offset, update, dst, src, scratch, scratch_offset } => { *p_info = copy::deep(bump, *p_info, (1) as usize); }
            Self::TraceRaysKHR { p_raygen_shader_binding_table, p_miss_shader_binding_table, p_hit_shader_binding_table, p_callable_shader_binding_table, width, height, depth } => { *p_raygen_shader_binding_table = copy::flat(bump, *p_raygen_shader_binding_table, (1) as usize); *p_miss_shader_binding_table = copy::flat(bump, *p_miss_shader_binding_table, (1) as usize); *p_hit_shader_binding_table = copy::flat(bump, *p_hit_shader_binding_table, (1) as usize); *p_callable_shader_binding_table = copy::flat(bump, *p_callable_shader_binding_table, (1) as usize); }
            Self::TraceRaysIndirectKHR { p_raygen_shader_binding_table, p_miss_shader_binding_table, p_hit_shader_binding_table, p_callable_shader_binding_table, indirect_device_address } => { *p_raygen_shader_binding_table = copy::flat(bump, *p_raygen_shader_binding_table, (1) as usize); *p_miss_shader_binding_table = copy::flat(bump, *p_miss_shader_binding_table, (1) as usize); *p_hit_shader_binding_table = copy::flat(bump, *p_hit_shader_binding_table, (1) as usize); *p_callable_shader_binding_table = copy::flat(bump, *p_callable_shader_binding_table, (1) as usize); }
            Self::BuildAccelerationStructuresKHR { .. } => copy::irregular(bump, self),
            Self::BuildAccelerationStructuresIndirectKHR { .. } => copy::irregular(bump, self),
            Self::SetViewportWithCount { viewport_count, p_viewports } => { *p_viewports = copy::flat(bump, *p_viewports, ((*viewport_count)) as usize); }
            Self::SetScissorWithCount { scissor_count, p_scissors } => { *p_scissors = copy::flat(bump, *p_scissors, ((*scissor_count)) as usize); }
            Self::BindVertexBuffers2 { first_binding, binding_count, p_buffers, p_offsets, p_sizes, p_strides } => { *p_buffers = copy::flat(bump, *p_buffers, ((*binding_count)) as usize); *p_offsets = copy::flat(bump, *p_offsets, ((*binding_count)) as usize); *p_sizes = copy::flat(bump, *p_sizes, ((*binding_count)) as usize); *p_strides = copy::flat(bump, *p_strides, ((*binding_count)) as usize); }
            Self::SetSampleMaskEXT { samples, p_sample_mask } => { *p_sample_mask = copy::flat(bump, *p_sample_mask, (((*samples).as_raw() + 31) / 32) as usize); }
            Self::SetColorBlendEnableEXT { first_attachment, attachment_count, p_color_blend_enables } => { *p_color_blend_enables = copy::flat(bump, *p_color_blend_enables, ((*attachment_count)) as usize); }
            Self::SetColorBlendEquationEXT { first_attachment, attachment_count, p_color_blend_equations } => { *p_color_blend_equations = copy::flat(bump, *p_color_blend_equations, ((*attachment_count)) as usize); }
            Self::SetColorWriteMaskEXT { first_attachment, attachment_count, p_color_write_masks } => { *p_color_write_masks = copy::flat(bump, *p_color_write_masks, ((*attachment_count)) as usize); }
            Self::SetColorBlendAdvancedEXT { first_attachment, attachment_count, p_color_blend_advanced } => { *p_color_blend_advanced = copy::flat(bump, *p_color_blend_advanced, ((*attachment_count)) as usize); }
            Self::SetViewportSwizzleNV { first_viewport, viewport_count, p_viewport_swizzles } => { *p_viewport_swizzles = copy::flat(bump, *p_viewport_swizzles, ((*viewport_count)) as usize); }
            Self::SetCoverageModulationTableNV { coverage_modulation_table_count, p_coverage_modulation_table } => { *p_coverage_modulation_table = copy::flat(bump, *p_coverage_modulation_table, ((*coverage_modulation_table_count)) as usize); }
            Self::CopyBuffer2 { p_copy_buffer_info } => { *p_copy_buffer_info = copy::deep(bump, *p_copy_buffer_info, (1) as usize); }
            Self::CopyImage2 { p_copy_image_info } => { *p_copy_image_info = copy::deep(bump, *p_copy_image_info, (1) as usize); }
            Self::BlitImage2 { p_blit_image_info } => { *p_blit_image_info = copy::deep(bump, *p_blit_image_info, (1) as usize); }
            Self::CopyBufferToImage2 { p_copy_buffer_to_image_info } => { *p_copy_buffer_to_image_info = copy::deep(bump, *p_copy_buffer_to_image_info, (1) as usize); }
            Self::CopyImageToBuffer2 { p_copy_image_to_buffer_info } => { *p_copy_image_to_buffer_info = copy::deep(bump, *p_copy_image_to_buffer_info, (1) as usize); }
            Self::ResolveImage2 { p_resolve_image_info } => { *p_resolve_image_info = copy::deep(bump, *p_resolve_image_info, (1) as usize); }
            Self::SetFragmentShadingRateKHR { p_fragment_size, combiner_ops } => { *p_fragment_size = copy::flat(bump, *p_fragment_size, (1) as usize); *combiner_ops = copy::flat(bump, *combiner_ops, (1) as usize); }
            Self::SetFragmentShadingRateEnumNV { shading_rate, combiner_ops } => { *combiner_ops = copy::flat(bump, *combiner_ops, (1) as usize); }
            Self::SetVertexInputEXT { vertex_binding_description_count, p_vertex_binding_descriptions, vertex_attribute_description_count, p_vertex_attribute_descriptions } => { *p_vertex_binding_descriptions = copy::deep(bump, *p_vertex_binding_descriptions, ((*vertex_binding_description_count)) as usize); *p_vertex_attribute_descriptions = copy::deep(bump, *p_vertex_attribute_descriptions, ((*vertex_attribute_description_count)) as usize); }
            Self::SetColorWriteEnableEXT { attachment_count, p_color_write_enables } => { *p_color_write_enables = copy::flat(bump, *p_color_write_enables, ((*attachment_count)) as usize); }
            Self::SetEvent2 { event, p_dependency_info } => { *p_dependency_info = copy::deep(bump, *p_dependency_info, (1) as usize); }
            Self::WaitEvents2 { event_count, p_events, p_dependency_infos } => { *p_events = copy::flat(bump, *p_events, ((*event_count)) as usize); *p_dependency_infos = copy::deep(bump, *p_dependency_infos, ((*event_count)) as usize); }
            Self::PipelineBarrier2 { p_dependency_info } => { *p_dependency_info = copy::deep(bump, *p_dependency_info, (1) as usize); }
            Self::DecompressMemoryNV { decompress_region_count, p_decompress_memory_regions } => { *p_decompress_memory_regions = copy::flat(bump, *p_decompress_memory_regions, ((*decompress_region_count)) as usize); }
            Self::DecompressMemoryEXT { p_decompress_memory_info_ext } => { *p_decompress_memory_info_ext = copy::deep(bump, *p_decompress_memory_info_ext, (1) as usize); }
            Self::BindDescriptorBuffersEXT { buffer_count, p_binding_infos } => { *p_binding_infos = copy::deep(bump, *p_binding_infos, ((*buffer_count)) as usize); }
            Self::SetDescriptorBufferOffsetsEXT { pipeline_bind_point, layout, first_set, set_count, p_buffer_indices, p_offsets } => { *p_buffer_indices = copy::flat(bump, *p_buffer_indices, ((*set_count)) as usize); *p_offsets = copy::flat(bump, *p_offsets, ((*set_count)) as usize); }
            Self::BeginRendering { p_rendering_info } => { *p_rendering_info = copy::deep(bump, *p_rendering_info, (1) as usize); }
            Self::BuildMicromapsEXT { info_count, p_infos } => { *p_infos = copy::deep(bump, *p_infos, ((*info_count)) as usize); }
            Self::CopyMicromapEXT { p_info } => { *p_info = copy::deep(bump, *p_info, (1) as usize); }
            Self::CopyMicromapToMemoryEXT { p_info } => { *p_info = copy::deep(bump, *p_info, (1) as usize); }
            Self::CopyMemoryToMicromapEXT { p_info } => { *p_info = copy::deep(bump, *p_info, (1) as usize); }
            Self::WriteMicromapsPropertiesEXT { micromap_count, p_micromaps, query_type, query_pool, first_query } => { *p_micromaps = copy::flat(bump, *p_micromaps, ((*micromap_count)) as usize); }
            Self::SetDepthBias2EXT { p_depth_bias_info } => { *p_depth_bias_info = copy::deep(bump, *p_depth_bias_info, (1) as usize); }
            Self::BindShadersEXT { stage_count, p_stages, p_shaders } => { *p_stages = copy::flat(bump, *p_stages, ((*stage_count)) as usize); *p_shaders = copy::flat(bump, *p_shaders, ((*stage_count)) as usize); }
            Self::BindDescriptorSets2 { p_bind_descriptor_sets_info } => { *p_bind_descriptor_sets_info = copy::deep(bump, *p_bind_descriptor_sets_info, (1) as usize); }
            Self::PushConstants2 { p_push_constants_info } => { *p_push_constants_info = copy::deep(bump, *p_push_constants_info, (1) as usize); }
            Self::PushDescriptorSet2 { p_push_descriptor_set_info } => { *p_push_descriptor_set_info = copy::deep(bump, *p_push_descriptor_set_info, (1) as usize); }
            Self::PushDescriptorSetWithTemplate2 { p_push_descriptor_set_with_template_info } => { *p_push_descriptor_set_with_template_info = copy::deep(bump, *p_push_descriptor_set_with_template_info, (1) as usize); }
            Self::SetDescriptorBufferOffsets2EXT { p_set_descriptor_buffer_offsets_info } => { *p_set_descriptor_buffer_offsets_info = copy::deep(bump, *p_set_descriptor_buffer_offsets_info, (1) as usize); }
            Self::BindDescriptorBufferEmbeddedSamplers2EXT { p_bind_descriptor_buffer_embedded_samplers_info } => { *p_bind_descriptor_buffer_embedded_samplers_info = copy::deep(bump, *p_bind_descriptor_buffer_embedded_samplers_info, (1) as usize); }
            Self::SetRenderingAttachmentLocations { p_location_info } => { *p_location_info = copy::deep(bump, *p_location_info, (1) as usize); }
            Self::SetRenderingInputAttachmentIndices { p_input_attachment_index_info } => { *p_input_attachment_index_info = copy::deep(bump, *p_input_attachment_index_info, (1) as usize); }
            Self::SetDepthClampRangeEXT { depth_clamp_mode, p_depth_clamp_range } => { *p_depth_clamp_range = copy::flat(bump, *p_depth_clamp_range, (1) as usize); }
            Self::SetComputeOccupancyPriorityNV { p_parameters } => { *p_parameters = copy::deep(bump, *p_parameters, (1) as usize); }
            _ => {}
        }
    }

    /// Records the command in the next layer. The layer's own commands do nothing.
    pub unsafe fn replay(&self, next: &Next, target: vk::CommandBuffer) {
        match *self {
            Self::BindPipeline { pipeline_bind_point, pipeline } => next.cmd_bind_pipeline(target, pipeline_bind_point, pipeline),
            Self::SetAttachmentFeedbackLoopEnableEXT { aspect_mask } => next.cmd_set_attachment_feedback_loop_enable_ext(target, aspect_mask),
            Self::SetViewport { first_viewport, viewport_count, p_viewports } => next.cmd_set_viewport(target, first_viewport, viewport_count, p_viewports),
            Self::SetScissor { first_scissor, scissor_count, p_scissors } => next.cmd_set_scissor(target, first_scissor, scissor_count, p_scissors),
            Self::SetLineWidth { line_width } => next.cmd_set_line_width(target, line_width),
            Self::SetDepthBias { depth_bias_constant_factor, depth_bias_clamp, depth_bias_slope_factor } => next.cmd_set_depth_bias(target, depth_bias_constant_factor, depth_bias_clamp, depth_bias_slope_factor),
            Self::SetBlendConstants { blend_constants } => next.cmd_set_blend_constants(target, blend_constants),
            Self::SetDepthBounds { min_depth_bounds, max_depth_bounds } => next.cmd_set_depth_bounds(target, min_depth_bounds, max_depth_bounds),
            Self::SetStencilCompareMask { face_mask, compare_mask } => next.cmd_set_stencil_compare_mask(target, face_mask, compare_mask),
            Self::SetStencilWriteMask { face_mask, write_mask } => next.cmd_set_stencil_write_mask(target, face_mask, write_mask),
            Self::SetStencilReference { face_mask, reference } => next.cmd_set_stencil_reference(target, face_mask, reference),
            Self::BindDescriptorSets { pipeline_bind_point, layout, first_set, descriptor_set_count, p_descriptor_sets, dynamic_offset_count, p_dynamic_offsets } => next.cmd_bind_descriptor_sets(target, pipeline_bind_point, layout, first_set, descriptor_set_count, p_descriptor_sets, dynamic_offset_count, p_dynamic_offsets),
            Self::BindIndexBuffer { buffer, offset, index_type } => next.cmd_bind_index_buffer(target, buffer, offset, index_type),
            Self::BindVertexBuffers { first_binding, binding_count, p_buffers, p_offsets } => next.cmd_bind_vertex_buffers(target, first_binding, binding_count, p_buffers, p_offsets),
            Self::Draw { vertex_count, instance_count, first_vertex, first_instance } => next.cmd_draw(target, vertex_count, instance_count, first_vertex, first_instance),
            Self::DrawIndexed { index_count, instance_count, first_index, vertex_offset, first_instance } => next.cmd_draw_indexed(target, index_count, instance_count, first_index, vertex_offset, first_instance),
            Self::DrawMultiEXT { draw_count, p_vertex_info, instance_count, first_instance, stride } => next.cmd_draw_multi_ext(target, draw_count, p_vertex_info, instance_count, first_instance, stride),
            Self::DrawMultiIndexedEXT { draw_count, p_index_info, instance_count, first_instance, stride, p_vertex_offset } => next.cmd_draw_multi_indexed_ext(target, draw_count, p_index_info, instance_count, first_instance, stride, p_vertex_offset),
            Self::DrawIndirect { buffer, offset, draw_count, stride } => next.cmd_draw_indirect(target, buffer, offset, draw_count, stride),
            Self::DrawIndexedIndirect { buffer, offset, draw_count, stride } => next.cmd_draw_indexed_indirect(target, buffer, offset, draw_count, stride),
            Self::Dispatch { group_count_x, group_count_y, group_count_z } => next.cmd_dispatch(target, group_count_x, group_count_y, group_count_z),
            Self::DispatchIndirect { buffer, offset } => next.cmd_dispatch_indirect(target, buffer, offset),
            Self::CopyBuffer { src_buffer, dst_buffer, region_count, p_regions } => next.cmd_copy_buffer(target, src_buffer, dst_buffer, region_count, p_regions),
            Self::CopyImage { src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions } => next.cmd_copy_image(target, src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions),
            Self::BlitImage { src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions, filter } => next.cmd_blit_image(target, src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions, filter),
            Self::CopyBufferToImage { src_buffer, dst_image, dst_image_layout, region_count, p_regions } => next.cmd_copy_buffer_to_image(target, src_buffer, dst_image, dst_image_layout, region_count, p_regions),
            Self::CopyImageToBuffer { src_image, src_image_layout, dst_buffer, region_count, p_regions } => next.cmd_copy_image_to_buffer(target, src_image, src_image_layout, dst_buffer, region_count, p_regions),
            Self::CopyMemoryIndirectNV { copy_buffer_address, copy_count, stride } => next.cmd_copy_memory_indirect_nv(target, copy_buffer_address, copy_count, stride),
            Self::CopyMemoryIndirectKHR { p_copy_memory_indirect_info } => next.cmd_copy_memory_indirect_khr(target, p_copy_memory_indirect_info),
            Self::CopyMemoryToImageIndirectNV { copy_buffer_address, copy_count, stride, dst_image, dst_image_layout, p_image_subresources } => next.cmd_copy_memory_to_image_indirect_nv(target, copy_buffer_address, copy_count, stride, dst_image, dst_image_layout, p_image_subresources),
            Self::CopyMemoryToImageIndirectKHR { p_copy_memory_to_image_indirect_info } => next.cmd_copy_memory_to_image_indirect_khr(target, p_copy_memory_to_image_indirect_info),
            Self::UpdateBuffer { dst_buffer, dst_offset, data_size, p_data } => next.cmd_update_buffer(target, dst_buffer, dst_offset, data_size, p_data),
            Self::FillBuffer { dst_buffer, dst_offset, size, data } => next.cmd_fill_buffer(target, dst_buffer, dst_offset, size, data),
            Self::ClearColorImage { image, image_layout, p_color, range_count, p_ranges } => next.cmd_clear_color_image(target, image, image_layout, p_color, range_count, p_ranges),
            Self::ClearDepthStencilImage { image, image_layout, p_depth_stencil, range_count, p_ranges } => next.cmd_clear_depth_stencil_image(target, image, image_layout, p_depth_stencil, range_count, p_ranges),
            Self::ClearAttachments { attachment_count, p_attachments, rect_count, p_rects } => next.cmd_clear_attachments(target, attachment_count, p_attachments, rect_count, p_rects),
            Self::ResolveImage { src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions } => next.cmd_resolve_image(target, src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions),
            Self::SetEvent { event, stage_mask } => next.cmd_set_event(target, event, stage_mask),
            Self::ResetEvent { event, stage_mask } => next.cmd_reset_event(target, event, stage_mask),
            Self::WaitEvents { event_count, p_events, src_stage_mask, dst_stage_mask, memory_barrier_count, p_memory_barriers, buffer_memory_barrier_count, p_buffer_memory_barriers, image_memory_barrier_count, p_image_memory_barriers } => next.cmd_wait_events(target, event_count, p_events, src_stage_mask, dst_stage_mask, memory_barrier_count, p_memory_barriers, buffer_memory_barrier_count, p_buffer_memory_barriers, image_memory_barrier_count, p_image_memory_barriers),
            Self::PipelineBarrier { src_stage_mask, dst_stage_mask, dependency_flags, memory_barrier_count, p_memory_barriers, buffer_memory_barrier_count, p_buffer_memory_barriers, image_memory_barrier_count, p_image_memory_barriers } => next.cmd_pipeline_barrier(target, src_stage_mask, dst_stage_mask, dependency_flags, memory_barrier_count, p_memory_barriers, buffer_memory_barrier_count, p_buffer_memory_barriers, image_memory_barrier_count, p_image_memory_barriers),
            Self::BeginQuery { query_pool, query, flags } => next.cmd_begin_query(target, query_pool, query, flags),
            Self::EndQuery { query_pool, query } => next.cmd_end_query(target, query_pool, query),
            Self::BeginConditionalRenderingEXT { p_conditional_rendering_begin } => next.cmd_begin_conditional_rendering_ext(target, p_conditional_rendering_begin),
            Self::EndConditionalRenderingEXT {  } => next.cmd_end_conditional_rendering_ext(target),
            Self::ResetQueryPool { query_pool, first_query, query_count } => next.cmd_reset_query_pool(target, query_pool, first_query, query_count),
            Self::WriteTimestamp { pipeline_stage, query_pool, query } => next.cmd_write_timestamp(target, pipeline_stage, query_pool, query),
            Self::CopyQueryPoolResults { query_pool, first_query, query_count, dst_buffer, dst_offset, stride, flags } => next.cmd_copy_query_pool_results(target, query_pool, first_query, query_count, dst_buffer, dst_offset, stride, flags),
            Self::PushConstants { layout, stage_flags, offset, size, p_values } => next.cmd_push_constants(target, layout, stage_flags, offset, size, p_values),
            Self::BeginRenderPass { p_render_pass_begin, contents } => next.cmd_begin_render_pass(target, p_render_pass_begin, contents),
            Self::NextSubpass { contents } => next.cmd_next_subpass(target, contents),
            Self::EndRenderPass {  } => next.cmd_end_render_pass(target),
            Self::ExecuteCommands { command_buffer_count, p_command_buffers } => next.cmd_execute_commands(target, command_buffer_count, p_command_buffers),
            Self::DebugMarkerBeginEXT { p_marker_info } => next.cmd_debug_marker_begin_ext(target, p_marker_info),
            Self::DebugMarkerEndEXT {  } => next.cmd_debug_marker_end_ext(target),
            Self::DebugMarkerInsertEXT { p_marker_info } => next.cmd_debug_marker_insert_ext(target, p_marker_info),
            Self::ExecuteGeneratedCommandsEXT { is_preprocessed, p_generated_commands_info } => next.cmd_execute_generated_commands_ext(target, is_preprocessed, p_generated_commands_info),
            Self::PreprocessGeneratedCommandsEXT { p_generated_commands_info, state_command_buffer } => next.cmd_preprocess_generated_commands_ext(target, p_generated_commands_info, state_command_buffer),
            Self::PushDescriptorSet { pipeline_bind_point, layout, set, descriptor_write_count, p_descriptor_writes } => next.cmd_push_descriptor_set(target, pipeline_bind_point, layout, set, descriptor_write_count, p_descriptor_writes),
            Self::SetDeviceMask { device_mask } => next.cmd_set_device_mask(target, device_mask),
            Self::DispatchBase { base_group_x, base_group_y, base_group_z, group_count_x, group_count_y, group_count_z } => next.cmd_dispatch_base(target, base_group_x, base_group_y, base_group_z, group_count_x, group_count_y, group_count_z),
            Self::PushDescriptorSetWithTemplate { descriptor_update_template, layout, set, p_data } => next.cmd_push_descriptor_set_with_template(target, descriptor_update_template, layout, set, p_data),
            Self::SetViewportWScalingNV { first_viewport, viewport_count, p_viewport_w_scalings } => next.cmd_set_viewport_w_scaling_nv(target, first_viewport, viewport_count, p_viewport_w_scalings),
            Self::SetDiscardRectangleEXT { first_discard_rectangle, discard_rectangle_count, p_discard_rectangles } => next.cmd_set_discard_rectangle_ext(target, first_discard_rectangle, discard_rectangle_count, p_discard_rectangles),
            Self::SetDiscardRectangleEnableEXT { discard_rectangle_enable } => next.cmd_set_discard_rectangle_enable_ext(target, discard_rectangle_enable),
            Self::SetDiscardRectangleModeEXT { discard_rectangle_mode } => next.cmd_set_discard_rectangle_mode_ext(target, discard_rectangle_mode),
            Self::SetSampleLocationsEXT { p_sample_locations_info } => next.cmd_set_sample_locations_ext(target, p_sample_locations_info),
            Self::BeginDebugUtilsLabelEXT { p_label_info } => next.cmd_begin_debug_utils_label_ext(target, p_label_info),
            Self::EndDebugUtilsLabelEXT {  } => next.cmd_end_debug_utils_label_ext(target),
            Self::InsertDebugUtilsLabelEXT { p_label_info } => next.cmd_insert_debug_utils_label_ext(target, p_label_info),
            Self::WriteBufferMarkerAMD { pipeline_stage, dst_buffer, dst_offset, marker } => next.cmd_write_buffer_marker_amd(target, pipeline_stage, dst_buffer, dst_offset, marker),
            Self::BeginRenderPass2 { p_render_pass_begin, p_subpass_begin_info } => next.cmd_begin_render_pass2(target, p_render_pass_begin, p_subpass_begin_info),
            Self::NextSubpass2 { p_subpass_begin_info, p_subpass_end_info } => next.cmd_next_subpass2(target, p_subpass_begin_info, p_subpass_end_info),
            Self::EndRenderPass2 { p_subpass_end_info } => next.cmd_end_render_pass2(target, p_subpass_end_info),
            Self::DrawIndirectCount { buffer, offset, count_buffer, count_buffer_offset, max_draw_count, stride } => next.cmd_draw_indirect_count(target, buffer, offset, count_buffer, count_buffer_offset, max_draw_count, stride),
            Self::DrawIndexedIndirectCount { buffer, offset, count_buffer, count_buffer_offset, max_draw_count, stride } => next.cmd_draw_indexed_indirect_count(target, buffer, offset, count_buffer, count_buffer_offset, max_draw_count, stride),
            Self::SetCheckpointNV { p_checkpoint_marker } => next.cmd_set_checkpoint_nv(target, p_checkpoint_marker),
            Self::BindTransformFeedbackBuffersEXT { first_binding, binding_count, p_buffers, p_offsets, p_sizes } => next.cmd_bind_transform_feedback_buffers_ext(target, first_binding, binding_count, p_buffers, p_offsets, p_sizes),
            Self::BeginTransformFeedbackEXT { first_counter_buffer, counter_buffer_count, p_counter_buffers, p_counter_buffer_offsets } => next.cmd_begin_transform_feedback_ext(target, first_counter_buffer, counter_buffer_count, p_counter_buffers, p_counter_buffer_offsets),
            Self::EndTransformFeedbackEXT { first_counter_buffer, counter_buffer_count, p_counter_buffers, p_counter_buffer_offsets } => next.cmd_end_transform_feedback_ext(target, first_counter_buffer, counter_buffer_count, p_counter_buffers, p_counter_buffer_offsets),
            Self::BeginQueryIndexedEXT { query_pool, query, flags, index } => next.cmd_begin_query_indexed_ext(target, query_pool, query, flags, index),
            Self::EndQueryIndexedEXT { query_pool, query, index } => next.cmd_end_query_indexed_ext(target, query_pool, query, index),
            Self::DrawIndirectByteCountEXT { instance_count, first_instance, counter_buffer, counter_buffer_offset, counter_offset, vertex_stride } => next.cmd_draw_indirect_byte_count_ext(target, instance_count, first_instance, counter_buffer, counter_buffer_offset, counter_offset, vertex_stride),
            Self::SetExclusiveScissorNV { first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissors } => next.cmd_set_exclusive_scissor_nv(target, first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissors),
            Self::SetExclusiveScissorEnableNV { first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissor_enables } => next.cmd_set_exclusive_scissor_enable_nv(target, first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissor_enables),
            Self::BindShadingRateImageNV { image_view, image_layout } => next.cmd_bind_shading_rate_image_nv(target, image_view, image_layout),
            Self::SetViewportShadingRatePaletteNV { first_viewport, viewport_count, p_shading_rate_palettes } => next.cmd_set_viewport_shading_rate_palette_nv(target, first_viewport, viewport_count, p_shading_rate_palettes),
            Self::SetCoarseSampleOrderNV { sample_order_type, custom_sample_order_count, p_custom_sample_orders } => next.cmd_set_coarse_sample_order_nv(target, sample_order_type, custom_sample_order_count, p_custom_sample_orders),
            Self::DrawMeshTasksEXT { group_count_x, group_count_y, group_count_z } => next.cmd_draw_mesh_tasks_ext(target, group_count_x, group_count_y, group_count_z),
            Self::DrawMeshTasksIndirectEXT { buffer, offset, draw_count, stride } => next.cmd_draw_mesh_tasks_indirect_ext(target, buffer, offset, draw_count, stride),
            Self::DrawMeshTasksIndirectCountEXT { buffer, offset, count_buffer, count_buffer_offset, max_draw_count, stride } => next.cmd_draw_mesh_tasks_indirect_count_ext(target, buffer, offset, count_buffer, count_buffer_offset, max_draw_count, stride),
            Self::BindInvocationMaskHUAWEI { image_view, image_layout } => next.cmd_bind_invocation_mask_huawei(target, image_view, image_layout),
            Self::CopyAccelerationStructureNV { dst, src, mode } => next.cmd_copy_acceleration_structure_nv(target, dst, src, mode),
            Self::CopyAccelerationStructureKHR { p_info } => next.cmd_copy_acceleration_structure_khr(target, p_info),
            Self::CopyAccelerationStructureToMemoryKHR { p_info } => next.cmd_copy_acceleration_structure_to_memory_khr(target, p_info),
            Self::CopyMemoryToAccelerationStructureKHR { p_info } => next.cmd_copy_memory_to_acceleration_structure_khr(target, p_info),
            Self::WriteAccelerationStructuresPropertiesKHR { acceleration_structure_count, p_acceleration_structures, query_type, query_pool, first_query } => next.cmd_write_acceleration_structures_properties_khr(target, acceleration_structure_count, p_acceleration_structures, query_type, query_pool, first_query),
            Self::WriteAccelerationStructuresPropertiesNV { acceleration_structure_count, p_acceleration_structures, query_type, query_pool, first_query } => next.cmd_write_acceleration_structures_properties_nv(target, acceleration_structure_count, p_acceleration_structures, query_type, query_pool, first_query),
            Self::BuildAccelerationStructureNV { p_info, instance_data, instance_offset, update, dst, src, scratch, scratch_offset } => next.cmd_build_acceleration_structure_nv(target, p_info, instance_data, instance_offset, update, dst, src, scratch, scratch_offset),
            Self::TraceRaysKHR { p_raygen_shader_binding_table, p_miss_shader_binding_table, p_hit_shader_binding_table, p_callable_shader_binding_table, width, height, depth } => next.cmd_trace_rays_khr(target, p_raygen_shader_binding_table, p_miss_shader_binding_table, p_hit_shader_binding_table, p_callable_shader_binding_table, width, height, depth),
            Self::TraceRaysNV { raygen_shader_binding_table_buffer, raygen_shader_binding_offset, miss_shader_binding_table_buffer, miss_shader_binding_offset, miss_shader_binding_stride, hit_shader_binding_table_buffer, hit_shader_binding_offset, hit_shader_binding_stride, callable_shader_binding_table_buffer, callable_shader_binding_offset, callable_shader_binding_stride, width, height, depth } => next.cmd_trace_rays_nv(target, raygen_shader_binding_table_buffer, raygen_shader_binding_offset, miss_shader_binding_table_buffer, miss_shader_binding_offset, miss_shader_binding_stride, hit_shader_binding_table_buffer, hit_shader_binding_offset, hit_shader_binding_stride, callable_shader_binding_table_buffer, callable_shader_binding_offset, callable_shader_binding_stride, width, height, depth),
            Self::TraceRaysIndirectKHR { p_raygen_shader_binding_table, p_miss_shader_binding_table, p_hit_shader_binding_table, p_callable_shader_binding_table, indirect_device_address } => next.cmd_trace_rays_indirect_khr(target, p_raygen_shader_binding_table, p_miss_shader_binding_table, p_hit_shader_binding_table, p_callable_shader_binding_table, indirect_device_address),
            Self::TraceRaysIndirect2KHR { indirect_device_address } => next.cmd_trace_rays_indirect2_khr(target, indirect_device_address),
            Self::SetRayTracingPipelineStackSizeKHR { pipeline_stack_size } => next.cmd_set_ray_tracing_pipeline_stack_size_khr(target, pipeline_stack_size),
            Self::SetLineStipple { line_stipple_factor, line_stipple_pattern } => next.cmd_set_line_stipple(target, line_stipple_factor, line_stipple_pattern),
            Self::BuildAccelerationStructuresKHR { info_count, p_infos, pp_build_range_infos } => next.cmd_build_acceleration_structures_khr(target, info_count, p_infos, pp_build_range_infos),
            Self::BuildAccelerationStructuresIndirectKHR { info_count, p_infos, p_indirect_device_addresses, p_indirect_strides, pp_max_primitive_counts } => next.cmd_build_acceleration_structures_indirect_khr(target, info_count, p_infos, p_indirect_device_addresses, p_indirect_strides, pp_max_primitive_counts),
            Self::SetCullMode { cull_mode } => next.cmd_set_cull_mode(target, cull_mode),
            Self::SetFrontFace { front_face } => next.cmd_set_front_face(target, front_face),
            Self::SetPrimitiveTopology { primitive_topology } => next.cmd_set_primitive_topology(target, primitive_topology),
            Self::SetViewportWithCount { viewport_count, p_viewports } => next.cmd_set_viewport_with_count(target, viewport_count, p_viewports),
            Self::SetScissorWithCount { scissor_count, p_scissors } => next.cmd_set_scissor_with_count(target, scissor_count, p_scissors),
            Self::BindIndexBuffer2 { buffer, offset, size, index_type } => next.cmd_bind_index_buffer2(target, buffer, offset, size, index_type),
            Self::BindVertexBuffers2 { first_binding, binding_count, p_buffers, p_offsets, p_sizes, p_strides } => next.cmd_bind_vertex_buffers2(target, first_binding, binding_count, p_buffers, p_offsets, p_sizes, p_strides),
            Self::SetDepthTestEnable { depth_test_enable } => next.cmd_set_depth_test_enable(target, depth_test_enable),
            Self::SetDepthWriteEnable { depth_write_enable } => next.cmd_set_depth_write_enable(target, depth_write_enable),
            Self::SetDepthCompareOp { depth_compare_op } => next.cmd_set_depth_compare_op(target, depth_compare_op),
            Self::SetDepthBoundsTestEnable { depth_bounds_test_enable } => next.cmd_set_depth_bounds_test_enable(target, depth_bounds_test_enable),
            Self::SetStencilTestEnable { stencil_test_enable } => next.cmd_set_stencil_test_enable(target, stencil_test_enable),
            Self::SetStencilOp { face_mask, fail_op, pass_op, depth_fail_op, compare_op } => next.cmd_set_stencil_op(target, face_mask, fail_op, pass_op, depth_fail_op, compare_op),
            Self::SetPatchControlPointsEXT { patch_control_points } => next.cmd_set_patch_control_points_ext(target, patch_control_points),
            Self::SetRasterizerDiscardEnable { rasterizer_discard_enable } => next.cmd_set_rasterizer_discard_enable(target, rasterizer_discard_enable),
            Self::SetDepthBiasEnable { depth_bias_enable } => next.cmd_set_depth_bias_enable(target, depth_bias_enable),
            Self::SetLogicOpEXT { logic_op } => next.cmd_set_logic_op_ext(target, logic_op),
            Self::SetPrimitiveRestartEnable { primitive_restart_enable } => next.cmd_set_primitive_restart_enable(target, primitive_restart_enable),
            Self::SetTessellationDomainOriginEXT { domain_origin } => next.cmd_set_tessellation_domain_origin_ext(target, domain_origin),
            Self::SetDepthClampEnableEXT { depth_clamp_enable } => next.cmd_set_depth_clamp_enable_ext(target, depth_clamp_enable),
            Self::SetPolygonModeEXT { polygon_mode } => next.cmd_set_polygon_mode_ext(target, polygon_mode),
            Self::SetRasterizationSamplesEXT { rasterization_samples } => next.cmd_set_rasterization_samples_ext(target, rasterization_samples),
            Self::SetSampleMaskEXT { samples, p_sample_mask } => next.cmd_set_sample_mask_ext(target, samples, p_sample_mask),
            Self::SetAlphaToCoverageEnableEXT { alpha_to_coverage_enable } => next.cmd_set_alpha_to_coverage_enable_ext(target, alpha_to_coverage_enable),
            Self::SetAlphaToOneEnableEXT { alpha_to_one_enable } => next.cmd_set_alpha_to_one_enable_ext(target, alpha_to_one_enable),
            Self::SetLogicOpEnableEXT { logic_op_enable } => next.cmd_set_logic_op_enable_ext(target, logic_op_enable),
            Self::SetColorBlendEnableEXT { first_attachment, attachment_count, p_color_blend_enables } => next.cmd_set_color_blend_enable_ext(target, first_attachment, attachment_count, p_color_blend_enables),
            Self::SetColorBlendEquationEXT { first_attachment, attachment_count, p_color_blend_equations } => next.cmd_set_color_blend_equation_ext(target, first_attachment, attachment_count, p_color_blend_equations),
            Self::SetColorWriteMaskEXT { first_attachment, attachment_count, p_color_write_masks } => next.cmd_set_color_write_mask_ext(target, first_attachment, attachment_count, p_color_write_masks),
            Self::SetRasterizationStreamEXT { rasterization_stream } => next.cmd_set_rasterization_stream_ext(target, rasterization_stream),
            Self::SetConservativeRasterizationModeEXT { conservative_rasterization_mode } => next.cmd_set_conservative_rasterization_mode_ext(target, conservative_rasterization_mode),
            Self::SetExtraPrimitiveOverestimationSizeEXT { extra_primitive_overestimation_size } => next.cmd_set_extra_primitive_overestimation_size_ext(target, extra_primitive_overestimation_size),
            Self::SetDepthClipEnableEXT { depth_clip_enable } => next.cmd_set_depth_clip_enable_ext(target, depth_clip_enable),
            Self::SetSampleLocationsEnableEXT { sample_locations_enable } => next.cmd_set_sample_locations_enable_ext(target, sample_locations_enable),
            Self::SetColorBlendAdvancedEXT { first_attachment, attachment_count, p_color_blend_advanced } => next.cmd_set_color_blend_advanced_ext(target, first_attachment, attachment_count, p_color_blend_advanced),
            Self::SetProvokingVertexModeEXT { provoking_vertex_mode } => next.cmd_set_provoking_vertex_mode_ext(target, provoking_vertex_mode),
            Self::SetLineRasterizationModeEXT { line_rasterization_mode } => next.cmd_set_line_rasterization_mode_ext(target, line_rasterization_mode),
            Self::SetLineStippleEnableEXT { stippled_line_enable } => next.cmd_set_line_stipple_enable_ext(target, stippled_line_enable),
            Self::SetDepthClipNegativeOneToOneEXT { negative_one_to_one } => next.cmd_set_depth_clip_negative_one_to_one_ext(target, negative_one_to_one),
            Self::SetViewportWScalingEnableNV { viewport_w_scaling_enable } => next.cmd_set_viewport_w_scaling_enable_nv(target, viewport_w_scaling_enable),
            Self::SetViewportSwizzleNV { first_viewport, viewport_count, p_viewport_swizzles } => next.cmd_set_viewport_swizzle_nv(target, first_viewport, viewport_count, p_viewport_swizzles),
            Self::SetCoverageToColorEnableNV { coverage_to_color_enable } => next.cmd_set_coverage_to_color_enable_nv(target, coverage_to_color_enable),
            Self::SetCoverageToColorLocationNV { coverage_to_color_location } => next.cmd_set_coverage_to_color_location_nv(target, coverage_to_color_location),
            Self::SetCoverageModulationModeNV { coverage_modulation_mode } => next.cmd_set_coverage_modulation_mode_nv(target, coverage_modulation_mode),
            Self::SetCoverageModulationTableEnableNV { coverage_modulation_table_enable } => next.cmd_set_coverage_modulation_table_enable_nv(target, coverage_modulation_table_enable),
            Self::SetCoverageModulationTableNV { coverage_modulation_table_count, p_coverage_modulation_table } => next.cmd_set_coverage_modulation_table_nv(target, coverage_modulation_table_count, p_coverage_modulation_table),
            Self::SetShadingRateImageEnableNV { shading_rate_image_enable } => next.cmd_set_shading_rate_image_enable_nv(target, shading_rate_image_enable),
            Self::SetCoverageReductionModeNV { coverage_reduction_mode } => next.cmd_set_coverage_reduction_mode_nv(target, coverage_reduction_mode),
            Self::SetRepresentativeFragmentTestEnableNV { representative_fragment_test_enable } => next.cmd_set_representative_fragment_test_enable_nv(target, representative_fragment_test_enable),
            Self::CopyBuffer2 { p_copy_buffer_info } => next.cmd_copy_buffer2(target, p_copy_buffer_info),
            Self::CopyImage2 { p_copy_image_info } => next.cmd_copy_image2(target, p_copy_image_info),
            Self::BlitImage2 { p_blit_image_info } => next.cmd_blit_image2(target, p_blit_image_info),
            Self::CopyBufferToImage2 { p_copy_buffer_to_image_info } => next.cmd_copy_buffer_to_image2(target, p_copy_buffer_to_image_info),
            Self::CopyImageToBuffer2 { p_copy_image_to_buffer_info } => next.cmd_copy_image_to_buffer2(target, p_copy_image_to_buffer_info),
            Self::ResolveImage2 { p_resolve_image_info } => next.cmd_resolve_image2(target, p_resolve_image_info),
            Self::SetFragmentShadingRateKHR { p_fragment_size, combiner_ops } => next.cmd_set_fragment_shading_rate_khr(target, p_fragment_size, combiner_ops),
            Self::SetFragmentShadingRateEnumNV { shading_rate, combiner_ops } => next.cmd_set_fragment_shading_rate_enum_nv(target, shading_rate, combiner_ops),
            Self::SetVertexInputEXT { vertex_binding_description_count, p_vertex_binding_descriptions, vertex_attribute_description_count, p_vertex_attribute_descriptions } => next.cmd_set_vertex_input_ext(target, vertex_binding_description_count, p_vertex_binding_descriptions, vertex_attribute_description_count, p_vertex_attribute_descriptions),
            Self::SetColorWriteEnableEXT { attachment_count, p_color_write_enables } => next.cmd_set_color_write_enable_ext(target, attachment_count, p_color_write_enables),
            Self::SetEvent2 { event, p_dependency_info } => next.cmd_set_event2(target, event, p_dependency_info),
            Self::ResetEvent2 { event, stage_mask } => next.cmd_reset_event2(target, event, stage_mask),
            Self::WaitEvents2 { event_count, p_events, p_dependency_infos } => next.cmd_wait_events2(target, event_count, p_events, p_dependency_infos),
            Self::PipelineBarrier2 { p_dependency_info } => next.cmd_pipeline_barrier2(target, p_dependency_info),
            Self::WriteTimestamp2 { stage, query_pool, query } => next.cmd_write_timestamp2(target, stage, query_pool, query),
            Self::WriteBufferMarker2AMD { stage, dst_buffer, dst_offset, marker } => next.cmd_write_buffer_marker2_amd(target, stage, dst_buffer, dst_offset, marker),
            Self::DecompressMemoryNV { decompress_region_count, p_decompress_memory_regions } => next.cmd_decompress_memory_nv(target, decompress_region_count, p_decompress_memory_regions),
            Self::DecompressMemoryIndirectCountNV { indirect_commands_address, indirect_commands_count_address, stride } => next.cmd_decompress_memory_indirect_count_nv(target, indirect_commands_address, indirect_commands_count_address, stride),
            Self::DecompressMemoryEXT { p_decompress_memory_info_ext } => next.cmd_decompress_memory_ext(target, p_decompress_memory_info_ext),
            Self::DecompressMemoryIndirectCountEXT { decompression_method, indirect_commands_address, indirect_commands_count_address, max_decompression_count, stride } => next.cmd_decompress_memory_indirect_count_ext(target, decompression_method, indirect_commands_address, indirect_commands_count_address, max_decompression_count, stride),
            Self::BindDescriptorBuffersEXT { buffer_count, p_binding_infos } => next.cmd_bind_descriptor_buffers_ext(target, buffer_count, p_binding_infos),
            Self::SetDescriptorBufferOffsetsEXT { pipeline_bind_point, layout, first_set, set_count, p_buffer_indices, p_offsets } => next.cmd_set_descriptor_buffer_offsets_ext(target, pipeline_bind_point, layout, first_set, set_count, p_buffer_indices, p_offsets),
            Self::BindDescriptorBufferEmbeddedSamplersEXT { pipeline_bind_point, layout, set } => next.cmd_bind_descriptor_buffer_embedded_samplers_ext(target, pipeline_bind_point, layout, set),
            Self::BeginRendering { p_rendering_info } => next.cmd_begin_rendering(target, p_rendering_info),
            Self::EndRendering {  } => next.cmd_end_rendering(target),
            Self::BuildMicromapsEXT { info_count, p_infos } => next.cmd_build_micromaps_ext(target, info_count, p_infos),
            Self::CopyMicromapEXT { p_info } => next.cmd_copy_micromap_ext(target, p_info),
            Self::CopyMicromapToMemoryEXT { p_info } => next.cmd_copy_micromap_to_memory_ext(target, p_info),
            Self::CopyMemoryToMicromapEXT { p_info } => next.cmd_copy_memory_to_micromap_ext(target, p_info),
            Self::WriteMicromapsPropertiesEXT { micromap_count, p_micromaps, query_type, query_pool, first_query } => next.cmd_write_micromaps_properties_ext(target, micromap_count, p_micromaps, query_type, query_pool, first_query),
            Self::SetDepthBias2EXT { p_depth_bias_info } => next.cmd_set_depth_bias2_ext(target, p_depth_bias_info),
            Self::BindShadersEXT { stage_count, p_stages, p_shaders } => next.cmd_bind_shaders_ext(target, stage_count, p_stages, p_shaders),
            Self::BindDescriptorSets2 { p_bind_descriptor_sets_info } => next.cmd_bind_descriptor_sets2(target, p_bind_descriptor_sets_info),
            Self::PushConstants2 { p_push_constants_info } => next.cmd_push_constants2(target, p_push_constants_info),
            Self::PushDescriptorSet2 { p_push_descriptor_set_info } => next.cmd_push_descriptor_set2(target, p_push_descriptor_set_info),
            Self::PushDescriptorSetWithTemplate2 { p_push_descriptor_set_with_template_info } => next.cmd_push_descriptor_set_with_template2(target, p_push_descriptor_set_with_template_info),
            Self::SetDescriptorBufferOffsets2EXT { p_set_descriptor_buffer_offsets_info } => next.cmd_set_descriptor_buffer_offsets2_ext(target, p_set_descriptor_buffer_offsets_info),
            Self::BindDescriptorBufferEmbeddedSamplers2EXT { p_bind_descriptor_buffer_embedded_samplers_info } => next.cmd_bind_descriptor_buffer_embedded_samplers2_ext(target, p_bind_descriptor_buffer_embedded_samplers_info),
            Self::SetRenderingAttachmentLocations { p_location_info } => next.cmd_set_rendering_attachment_locations(target, p_location_info),
            Self::SetRenderingInputAttachmentIndices { p_input_attachment_index_info } => next.cmd_set_rendering_input_attachment_indices(target, p_input_attachment_index_info),
            Self::SetDepthClampRangeEXT { depth_clamp_mode, p_depth_clamp_range } => next.cmd_set_depth_clamp_range_ext(target, depth_clamp_mode, p_depth_clamp_range),
            Self::SetComputeOccupancyPriorityNV { p_parameters } => next.cmd_set_compute_occupancy_priority_nv(target, p_parameters),
            _ => {}
        }
    }

    /// For a command that sets state: a number for its kind, and the parts that it writes.
    pub(crate) fn state(&self) -> Option<(usize, u128)> {
        Some(match *self {
            Self::BindPipeline { pipeline_bind_point, pipeline } => (0, 1),
            Self::SetAttachmentFeedbackLoopEnableEXT { aspect_mask } => (1, 1),
            Self::SetViewport { first_viewport, viewport_count, p_viewports } => (2, bit_range(first_viewport, viewport_count)),
            Self::SetScissor { first_scissor, scissor_count, p_scissors } => (3, bit_range(first_scissor, scissor_count)),
            Self::SetLineWidth { line_width } => (4, 1),
            Self::SetDepthBias { depth_bias_constant_factor, depth_bias_clamp, depth_bias_slope_factor } => (5, 1),
            Self::SetBlendConstants { blend_constants } => (6, 1),
            Self::SetDepthBounds { min_depth_bounds, max_depth_bounds } => (7, 1),
            Self::SetStencilCompareMask { face_mask, compare_mask } => (8, face_mask.as_raw().into()),
            Self::SetStencilWriteMask { face_mask, write_mask } => (9, face_mask.as_raw().into()),
            Self::SetStencilReference { face_mask, reference } => (10, face_mask.as_raw().into()),
            Self::BindDescriptorSets { pipeline_bind_point, layout, first_set, descriptor_set_count, p_descriptor_sets, dynamic_offset_count, p_dynamic_offsets } => (11, 1),
            Self::BindIndexBuffer { buffer, offset, index_type } => (12, 1),
            Self::BindVertexBuffers { first_binding, binding_count, p_buffers, p_offsets } => (13, bit_range(first_binding, binding_count)),
            Self::PushConstants { layout, stage_flags, offset, size, p_values } => (14, 1),
            Self::PushDescriptorSet { pipeline_bind_point, layout, set, descriptor_write_count, p_descriptor_writes } => (15, 1),
            Self::SetDeviceMask { device_mask } => (16, 1),
            Self::PushDescriptorSetWithTemplate { descriptor_update_template, layout, set, p_data } => (17, 1),
            Self::SetViewportWScalingNV { first_viewport, viewport_count, p_viewport_w_scalings } => (18, bit_range(first_viewport, viewport_count)),
            Self::SetDiscardRectangleEXT { first_discard_rectangle, discard_rectangle_count, p_discard_rectangles } => (19, bit_range(first_discard_rectangle, discard_rectangle_count)),
            Self::SetDiscardRectangleEnableEXT { discard_rectangle_enable } => (20, 1),
            Self::SetDiscardRectangleModeEXT { discard_rectangle_mode } => (21, 1),
            Self::SetSampleLocationsEXT { p_sample_locations_info } => (22, 1),
            Self::BindTransformFeedbackBuffersEXT { first_binding, binding_count, p_buffers, p_offsets, p_sizes } => (23, bit_range(first_binding, binding_count)),
            Self::SetExclusiveScissorNV { first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissors } => (24, bit_range(first_exclusive_scissor, exclusive_scissor_count)),
            Self::SetExclusiveScissorEnableNV { first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissor_enables } => (25, bit_range(first_exclusive_scissor, exclusive_scissor_count)),
            Self::BindShadingRateImageNV { image_view, image_layout } => (26, 1),
            Self::SetViewportShadingRatePaletteNV { first_viewport, viewport_count, p_shading_rate_palettes } => (27, bit_range(first_viewport, viewport_count)),
            Self::SetCoarseSampleOrderNV { sample_order_type, custom_sample_order_count, p_custom_sample_orders } => (28, 1),
            Self::BindInvocationMaskHUAWEI { image_view, image_layout } => (29, 1),
            Self::SetRayTracingPipelineStackSizeKHR { pipeline_stack_size } => (30, 1),
            Self::SetLineStipple { line_stipple_factor, line_stipple_pattern } => (31, 1),
            Self::SetCullMode { cull_mode } => (32, 1),
            Self::SetFrontFace { front_face } => (33, 1),
            Self::SetPrimitiveTopology { primitive_topology } => (34, 1),
            Self::SetViewportWithCount { viewport_count, p_viewports } => (35, 1),
            Self::SetScissorWithCount { scissor_count, p_scissors } => (36, 1),
            Self::BindIndexBuffer2 { buffer, offset, size, index_type } => (37, 1),
            Self::BindVertexBuffers2 { first_binding, binding_count, p_buffers, p_offsets, p_sizes, p_strides } => (38, bit_range(first_binding, binding_count)),
            Self::SetDepthTestEnable { depth_test_enable } => (39, 1),
            Self::SetDepthWriteEnable { depth_write_enable } => (40, 1),
            Self::SetDepthCompareOp { depth_compare_op } => (41, 1),
            Self::SetDepthBoundsTestEnable { depth_bounds_test_enable } => (42, 1),
            Self::SetStencilTestEnable { stencil_test_enable } => (43, 1),
            Self::SetStencilOp { face_mask, fail_op, pass_op, depth_fail_op, compare_op } => (44, face_mask.as_raw().into()),
            Self::SetPatchControlPointsEXT { patch_control_points } => (45, 1),
            Self::SetRasterizerDiscardEnable { rasterizer_discard_enable } => (46, 1),
            Self::SetDepthBiasEnable { depth_bias_enable } => (47, 1),
            Self::SetLogicOpEXT { logic_op } => (48, 1),
            Self::SetPrimitiveRestartEnable { primitive_restart_enable } => (49, 1),
            Self::SetTessellationDomainOriginEXT { domain_origin } => (50, 1),
            Self::SetDepthClampEnableEXT { depth_clamp_enable } => (51, 1),
            Self::SetPolygonModeEXT { polygon_mode } => (52, 1),
            Self::SetRasterizationSamplesEXT { rasterization_samples } => (53, 1),
            Self::SetSampleMaskEXT { samples, p_sample_mask } => (54, 1),
            Self::SetAlphaToCoverageEnableEXT { alpha_to_coverage_enable } => (55, 1),
            Self::SetAlphaToOneEnableEXT { alpha_to_one_enable } => (56, 1),
            Self::SetLogicOpEnableEXT { logic_op_enable } => (57, 1),
            Self::SetColorBlendEnableEXT { first_attachment, attachment_count, p_color_blend_enables } => (58, bit_range(first_attachment, attachment_count)),
            Self::SetColorBlendEquationEXT { first_attachment, attachment_count, p_color_blend_equations } => (59, bit_range(first_attachment, attachment_count)),
            Self::SetColorWriteMaskEXT { first_attachment, attachment_count, p_color_write_masks } => (60, bit_range(first_attachment, attachment_count)),
            Self::SetRasterizationStreamEXT { rasterization_stream } => (61, 1),
            Self::SetConservativeRasterizationModeEXT { conservative_rasterization_mode } => (62, 1),
            Self::SetExtraPrimitiveOverestimationSizeEXT { extra_primitive_overestimation_size } => (63, 1),
            Self::SetDepthClipEnableEXT { depth_clip_enable } => (64, 1),
            Self::SetSampleLocationsEnableEXT { sample_locations_enable } => (65, 1),
            Self::SetColorBlendAdvancedEXT { first_attachment, attachment_count, p_color_blend_advanced } => (66, bit_range(first_attachment, attachment_count)),
            Self::SetProvokingVertexModeEXT { provoking_vertex_mode } => (67, 1),
            Self::SetLineRasterizationModeEXT { line_rasterization_mode } => (68, 1),
            Self::SetLineStippleEnableEXT { stippled_line_enable } => (69, 1),
            Self::SetDepthClipNegativeOneToOneEXT { negative_one_to_one } => (70, 1),
            Self::SetViewportWScalingEnableNV { viewport_w_scaling_enable } => (71, 1),
            Self::SetViewportSwizzleNV { first_viewport, viewport_count, p_viewport_swizzles } => (72, bit_range(first_viewport, viewport_count)),
            Self::SetCoverageToColorEnableNV { coverage_to_color_enable } => (73, 1),
            Self::SetCoverageToColorLocationNV { coverage_to_color_location } => (74, 1),
            Self::SetCoverageModulationModeNV { coverage_modulation_mode } => (75, 1),
            Self::SetCoverageModulationTableEnableNV { coverage_modulation_table_enable } => (76, 1),
            Self::SetCoverageModulationTableNV { coverage_modulation_table_count, p_coverage_modulation_table } => (77, 1),
            Self::SetShadingRateImageEnableNV { shading_rate_image_enable } => (78, 1),
            Self::SetCoverageReductionModeNV { coverage_reduction_mode } => (79, 1),
            Self::SetRepresentativeFragmentTestEnableNV { representative_fragment_test_enable } => (80, 1),
            Self::SetFragmentShadingRateKHR { p_fragment_size, combiner_ops } => (81, 1),
            Self::SetFragmentShadingRateEnumNV { shading_rate, combiner_ops } => (82, 1),
            Self::SetVertexInputEXT { vertex_binding_description_count, p_vertex_binding_descriptions, vertex_attribute_description_count, p_vertex_attribute_descriptions } => (83, 1),
            Self::SetColorWriteEnableEXT { attachment_count, p_color_write_enables } => (84, 1),
            Self::BindDescriptorBuffersEXT { buffer_count, p_binding_infos } => (85, 1),
            Self::SetDescriptorBufferOffsetsEXT { pipeline_bind_point, layout, first_set, set_count, p_buffer_indices, p_offsets } => (86, 1),
            Self::BindDescriptorBufferEmbeddedSamplersEXT { pipeline_bind_point, layout, set } => (87, 1),
            Self::SetDepthBias2EXT { p_depth_bias_info } => (88, 1),
            Self::BindShadersEXT { stage_count, p_stages, p_shaders } => (89, 1),
            Self::BindDescriptorSets2 { p_bind_descriptor_sets_info } => (90, 1),
            Self::PushConstants2 { p_push_constants_info } => (91, 1),
            Self::PushDescriptorSet2 { p_push_descriptor_set_info } => (92, 1),
            Self::PushDescriptorSetWithTemplate2 { p_push_descriptor_set_with_template_info } => (93, 1),
            Self::SetDescriptorBufferOffsets2EXT { p_set_descriptor_buffer_offsets_info } => (94, 1),
            Self::BindDescriptorBufferEmbeddedSamplers2EXT { p_bind_descriptor_buffer_embedded_samplers_info } => (95, 1),
            Self::SetRenderingAttachmentLocations { p_location_info } => (96, 1),
            Self::SetRenderingInputAttachmentIndices { p_input_attachment_index_info } => (97, 1),
            Self::SetDepthClampRangeEXT { depth_clamp_mode, p_depth_clamp_range } => (98, 1),
            Self::SetComputeOccupancyPriorityNV { p_parameters } => (99, 1),
            _ => return None,
        })
    }

    pub(crate) const STATE_KINDS: usize = 100;

    /// The command reads graphics state.
    pub(crate) fn draws(&self) -> bool { matches!(self, Self::Draw { .. } | Self::DrawIndexed { .. } | Self::DrawMultiEXT { .. } | Self::DrawMultiIndexedEXT { .. } | Self::DrawIndirect { .. } | Self::DrawIndexedIndirect { .. } | Self::ExecuteGeneratedCommandsEXT { .. } | Self::DrawIndirectCount { .. } | Self::DrawIndexedIndirectCount { .. } | Self::BeginTransformFeedbackEXT { .. } | Self::DrawIndirectByteCountEXT { .. } | Self::DrawMeshTasksEXT { .. } | Self::DrawMeshTasksIndirectEXT { .. } | Self::DrawMeshTasksIndirectCountEXT { .. }) }
    /// The command reads compute or ray tracing state.
    pub(crate) fn dispatches(&self) -> bool { matches!(self, Self::Dispatch { .. } | Self::DispatchIndirect { .. } | Self::DispatchBase { .. } | Self::TraceRaysKHR { .. } | Self::TraceRaysNV { .. } | Self::TraceRaysIndirectKHR { .. } | Self::TraceRaysIndirect2KHR { .. }) }
}
