// Written by scripts/generate from vk.xml. Do not edit.

use std::ffi::c_void;

use ash::vk;
use bumpalo::Bump;

use super::commands::Command;
use super::types;
use crate::copy::{self, Detach};
use crate::members::members;

#[inline]
pub unsafe fn command(command: &mut Command, bump: &Bump) {
    match command {
        Command::SetViewport { first_viewport, viewport_count, p_viewports } => unsafe { *p_viewports = copy::flat(bump, *p_viewports, ((*viewport_count)) as usize); }
        Command::SetScissor { first_scissor, scissor_count, p_scissors } => unsafe { *p_scissors = copy::flat(bump, *p_scissors, ((*scissor_count)) as usize); }
        Command::SetBlendConstants { blend_constants } => unsafe { *blend_constants = copy::flat(bump, *blend_constants, (1) as usize); }
        Command::BindDescriptorSets { pipeline_bind_point, layout, first_set, descriptor_set_count, p_descriptor_sets, dynamic_offset_count, p_dynamic_offsets } => unsafe { *p_descriptor_sets = copy::flat(bump, *p_descriptor_sets, ((*descriptor_set_count)) as usize); *p_dynamic_offsets = copy::flat(bump, *p_dynamic_offsets, ((*dynamic_offset_count)) as usize); }
        Command::BindVertexBuffers { first_binding, binding_count, p_buffers, p_offsets } => unsafe { *p_buffers = copy::flat(bump, *p_buffers, ((*binding_count)) as usize); *p_offsets = copy::flat(bump, *p_offsets, ((*binding_count)) as usize); }
        Command::CopyBuffer { src_buffer, dst_buffer, region_count, p_regions } => unsafe { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
        Command::CopyImage { src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions } => unsafe { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
        Command::BlitImage { src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions, filter } => unsafe { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
        Command::CopyBufferToImage { src_buffer, dst_image, dst_image_layout, region_count, p_regions } => unsafe { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
        Command::CopyImageToBuffer { src_image, src_image_layout, dst_buffer, region_count, p_regions } => unsafe { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
        Command::CopyMemoryIndirectKHR { p_copy_memory_indirect_info } => unsafe { *p_copy_memory_indirect_info = copy::deep(bump, *p_copy_memory_indirect_info, (1) as usize); }
        Command::CopyMemoryToImageIndirectNV { copy_buffer_address, copy_count, stride, dst_image, dst_image_layout, p_image_subresources } => unsafe { *p_image_subresources = copy::flat(bump, *p_image_subresources, ((*copy_count)) as usize); }
        Command::CopyMemoryToImageIndirectKHR { p_copy_memory_to_image_indirect_info } => unsafe { *p_copy_memory_to_image_indirect_info = copy::deep(bump, *p_copy_memory_to_image_indirect_info, (1) as usize); }
        Command::UpdateBuffer { dst_buffer, dst_offset, data_size, p_data } => unsafe { *p_data = copy::bytes(bump, *p_data, ((*data_size)) as usize); }
        Command::ClearColorImage { image, image_layout, p_color, range_count, p_ranges } => unsafe { *p_color = copy::flat(bump, *p_color, (1) as usize); *p_ranges = copy::flat(bump, *p_ranges, ((*range_count)) as usize); }
        Command::ClearDepthStencilImage { image, image_layout, p_depth_stencil, range_count, p_ranges } => unsafe { *p_depth_stencil = copy::flat(bump, *p_depth_stencil, (1) as usize); *p_ranges = copy::flat(bump, *p_ranges, ((*range_count)) as usize); }
        Command::ClearAttachments { attachment_count, p_attachments, rect_count, p_rects } => unsafe { *p_attachments = copy::flat(bump, *p_attachments, ((*attachment_count)) as usize); *p_rects = copy::flat(bump, *p_rects, ((*rect_count)) as usize); }
        Command::ResolveImage { src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions } => unsafe { *p_regions = copy::flat(bump, *p_regions, ((*region_count)) as usize); }
        Command::WaitEvents { event_count, p_events, src_stage_mask, dst_stage_mask, memory_barrier_count, p_memory_barriers, buffer_memory_barrier_count, p_buffer_memory_barriers, image_memory_barrier_count, p_image_memory_barriers } => unsafe { *p_events = copy::flat(bump, *p_events, ((*event_count)) as usize); *p_memory_barriers = copy::deep(bump, *p_memory_barriers, ((*memory_barrier_count)) as usize); *p_buffer_memory_barriers = copy::deep(bump, *p_buffer_memory_barriers, ((*buffer_memory_barrier_count)) as usize); *p_image_memory_barriers = copy::deep(bump, *p_image_memory_barriers, ((*image_memory_barrier_count)) as usize); }
        Command::PipelineBarrier { src_stage_mask, dst_stage_mask, dependency_flags, memory_barrier_count, p_memory_barriers, buffer_memory_barrier_count, p_buffer_memory_barriers, image_memory_barrier_count, p_image_memory_barriers } => unsafe { *p_memory_barriers = copy::deep(bump, *p_memory_barriers, ((*memory_barrier_count)) as usize); *p_buffer_memory_barriers = copy::deep(bump, *p_buffer_memory_barriers, ((*buffer_memory_barrier_count)) as usize); *p_image_memory_barriers = copy::deep(bump, *p_image_memory_barriers, ((*image_memory_barrier_count)) as usize); }
        Command::BeginConditionalRenderingEXT { p_conditional_rendering_begin } => unsafe { *p_conditional_rendering_begin = copy::deep(bump, *p_conditional_rendering_begin, (1) as usize); }
        Command::PushConstants { layout, stage_flags, offset, size, p_values } => unsafe { *p_values = copy::bytes(bump, *p_values, ((*size)) as usize); }
        Command::BeginRenderPass { p_render_pass_begin, contents } => unsafe { *p_render_pass_begin = copy::deep(bump, *p_render_pass_begin, (1) as usize); }
        Command::ExecuteCommands { command_buffer_count, p_command_buffers } => unsafe { *p_command_buffers = copy::flat(bump, *p_command_buffers, ((*command_buffer_count)) as usize); }
        Command::DebugMarkerBeginEXT { p_marker_info } => unsafe { *p_marker_info = copy::deep(bump, *p_marker_info, (1) as usize); }
        Command::DebugMarkerInsertEXT { p_marker_info } => unsafe { *p_marker_info = copy::deep(bump, *p_marker_info, (1) as usize); }
        Command::ExecuteGeneratedCommandsEXT { is_preprocessed, p_generated_commands_info } => unsafe { *p_generated_commands_info = copy::deep(bump, *p_generated_commands_info, (1) as usize); }
        Command::PreprocessGeneratedCommandsEXT { p_generated_commands_info, state_command_buffer } => unsafe { *p_generated_commands_info = copy::deep(bump, *p_generated_commands_info, (1) as usize); }
        Command::PushDescriptorSet { pipeline_bind_point, layout, set, descriptor_write_count, p_descriptor_writes } => unsafe { *p_descriptor_writes = copy::deep(bump, *p_descriptor_writes, ((*descriptor_write_count)) as usize); }
        Command::SetViewportWScalingNV { first_viewport, viewport_count, p_viewport_w_scalings } => unsafe { *p_viewport_w_scalings = copy::flat(bump, *p_viewport_w_scalings, ((*viewport_count)) as usize); }
        Command::SetDiscardRectangleEXT { first_discard_rectangle, discard_rectangle_count, p_discard_rectangles } => unsafe { *p_discard_rectangles = copy::flat(bump, *p_discard_rectangles, ((*discard_rectangle_count)) as usize); }
        Command::SetSampleLocationsEXT { p_sample_locations_info } => unsafe { *p_sample_locations_info = copy::deep(bump, *p_sample_locations_info, (1) as usize); }
        Command::BeginDebugUtilsLabelEXT { p_label_info } => unsafe { *p_label_info = copy::deep(bump, *p_label_info, (1) as usize); }
        Command::InsertDebugUtilsLabelEXT { p_label_info } => unsafe { *p_label_info = copy::deep(bump, *p_label_info, (1) as usize); }
        Command::BeginRenderPass2 { p_render_pass_begin, p_subpass_begin_info } => unsafe { *p_render_pass_begin = copy::deep(bump, *p_render_pass_begin, (1) as usize); *p_subpass_begin_info = copy::deep(bump, *p_subpass_begin_info, (1) as usize); }
        Command::NextSubpass2 { p_subpass_begin_info, p_subpass_end_info } => unsafe { *p_subpass_begin_info = copy::deep(bump, *p_subpass_begin_info, (1) as usize); *p_subpass_end_info = copy::deep(bump, *p_subpass_end_info, (1) as usize); }
        Command::EndRenderPass2 { p_subpass_end_info } => unsafe { *p_subpass_end_info = copy::deep(bump, *p_subpass_end_info, (1) as usize); }
        Command::BindTransformFeedbackBuffersEXT { first_binding, binding_count, p_buffers, p_offsets, p_sizes } => unsafe { *p_buffers = copy::flat(bump, *p_buffers, ((*binding_count)) as usize); *p_offsets = copy::flat(bump, *p_offsets, ((*binding_count)) as usize); *p_sizes = copy::flat(bump, *p_sizes, ((*binding_count)) as usize); }
        Command::BeginTransformFeedbackEXT { first_counter_buffer, counter_buffer_count, p_counter_buffers, p_counter_buffer_offsets } => unsafe { *p_counter_buffers = copy::flat(bump, *p_counter_buffers, ((*counter_buffer_count)) as usize); *p_counter_buffer_offsets = copy::flat(bump, *p_counter_buffer_offsets, ((*counter_buffer_count)) as usize); }
        Command::EndTransformFeedbackEXT { first_counter_buffer, counter_buffer_count, p_counter_buffers, p_counter_buffer_offsets } => unsafe { *p_counter_buffers = copy::flat(bump, *p_counter_buffers, ((*counter_buffer_count)) as usize); *p_counter_buffer_offsets = copy::flat(bump, *p_counter_buffer_offsets, ((*counter_buffer_count)) as usize); }
        Command::SetExclusiveScissorNV { first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissors } => unsafe { *p_exclusive_scissors = copy::flat(bump, *p_exclusive_scissors, ((*exclusive_scissor_count)) as usize); }
        Command::SetExclusiveScissorEnableNV { first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissor_enables } => unsafe { *p_exclusive_scissor_enables = copy::flat(bump, *p_exclusive_scissor_enables, ((*exclusive_scissor_count)) as usize); }
        Command::SetViewportShadingRatePaletteNV { first_viewport, viewport_count, p_shading_rate_palettes } => unsafe { *p_shading_rate_palettes = copy::deep(bump, *p_shading_rate_palettes, ((*viewport_count)) as usize); }
        Command::SetCoarseSampleOrderNV { sample_order_type, custom_sample_order_count, p_custom_sample_orders } => unsafe { *p_custom_sample_orders = copy::deep(bump, *p_custom_sample_orders, ((*custom_sample_order_count)) as usize); }
        Command::CopyAccelerationStructureKHR { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::CopyAccelerationStructureToMemoryKHR { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::CopyMemoryToAccelerationStructureKHR { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::WriteAccelerationStructuresPropertiesKHR { acceleration_structure_count, p_acceleration_structures, query_type, query_pool, first_query } => unsafe { *p_acceleration_structures = copy::flat(bump, *p_acceleration_structures, ((*acceleration_structure_count)) as usize); }
        Command::WriteAccelerationStructuresPropertiesNV { acceleration_structure_count, p_acceleration_structures, query_type, query_pool, first_query } => unsafe { *p_acceleration_structures = copy::flat(bump, *p_acceleration_structures, ((*acceleration_structure_count)) as usize); }
        Command::BuildAccelerationStructureNV { p_info, instance_data, instance_offset, update, dst, src, scratch, scratch_offset } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::TraceRaysKHR { p_raygen_shader_binding_table, p_miss_shader_binding_table, p_hit_shader_binding_table, p_callable_shader_binding_table, width, height, depth } => unsafe { *p_raygen_shader_binding_table = copy::flat(bump, *p_raygen_shader_binding_table, (1) as usize); *p_miss_shader_binding_table = copy::flat(bump, *p_miss_shader_binding_table, (1) as usize); *p_hit_shader_binding_table = copy::flat(bump, *p_hit_shader_binding_table, (1) as usize); *p_callable_shader_binding_table = copy::flat(bump, *p_callable_shader_binding_table, (1) as usize); }
        Command::TraceRaysIndirectKHR { p_raygen_shader_binding_table, p_miss_shader_binding_table, p_hit_shader_binding_table, p_callable_shader_binding_table, indirect_device_address } => unsafe { *p_raygen_shader_binding_table = copy::flat(bump, *p_raygen_shader_binding_table, (1) as usize); *p_miss_shader_binding_table = copy::flat(bump, *p_miss_shader_binding_table, (1) as usize); *p_hit_shader_binding_table = copy::flat(bump, *p_hit_shader_binding_table, (1) as usize); *p_callable_shader_binding_table = copy::flat(bump, *p_callable_shader_binding_table, (1) as usize); }
        Command::SetViewportWithCount { viewport_count, p_viewports } => unsafe { *p_viewports = copy::flat(bump, *p_viewports, ((*viewport_count)) as usize); }
        Command::SetScissorWithCount { scissor_count, p_scissors } => unsafe { *p_scissors = copy::flat(bump, *p_scissors, ((*scissor_count)) as usize); }
        Command::BindVertexBuffers2 { first_binding, binding_count, p_buffers, p_offsets, p_sizes, p_strides } => unsafe { *p_buffers = copy::flat(bump, *p_buffers, ((*binding_count)) as usize); *p_offsets = copy::flat(bump, *p_offsets, ((*binding_count)) as usize); *p_sizes = copy::flat(bump, *p_sizes, ((*binding_count)) as usize); *p_strides = copy::flat(bump, *p_strides, ((*binding_count)) as usize); }
        Command::SetSampleMaskEXT { samples, p_sample_mask } => unsafe { *p_sample_mask = copy::flat(bump, *p_sample_mask, (((*samples).as_raw() + 31) / 32) as usize); }
        Command::SetColorBlendEnableEXT { first_attachment, attachment_count, p_color_blend_enables } => unsafe { *p_color_blend_enables = copy::flat(bump, *p_color_blend_enables, ((*attachment_count)) as usize); }
        Command::SetColorBlendEquationEXT { first_attachment, attachment_count, p_color_blend_equations } => unsafe { *p_color_blend_equations = copy::flat(bump, *p_color_blend_equations, ((*attachment_count)) as usize); }
        Command::SetColorWriteMaskEXT { first_attachment, attachment_count, p_color_write_masks } => unsafe { *p_color_write_masks = copy::flat(bump, *p_color_write_masks, ((*attachment_count)) as usize); }
        Command::SetColorBlendAdvancedEXT { first_attachment, attachment_count, p_color_blend_advanced } => unsafe { *p_color_blend_advanced = copy::flat(bump, *p_color_blend_advanced, ((*attachment_count)) as usize); }
        Command::SetViewportSwizzleNV { first_viewport, viewport_count, p_viewport_swizzles } => unsafe { *p_viewport_swizzles = copy::flat(bump, *p_viewport_swizzles, ((*viewport_count)) as usize); }
        Command::SetCoverageModulationTableNV { coverage_modulation_table_count, p_coverage_modulation_table } => unsafe { *p_coverage_modulation_table = copy::flat(bump, *p_coverage_modulation_table, ((*coverage_modulation_table_count)) as usize); }
        Command::CopyBuffer2 { p_copy_buffer_info } => unsafe { *p_copy_buffer_info = copy::deep(bump, *p_copy_buffer_info, (1) as usize); }
        Command::CopyImage2 { p_copy_image_info } => unsafe { *p_copy_image_info = copy::deep(bump, *p_copy_image_info, (1) as usize); }
        Command::BlitImage2 { p_blit_image_info } => unsafe { *p_blit_image_info = copy::deep(bump, *p_blit_image_info, (1) as usize); }
        Command::CopyBufferToImage2 { p_copy_buffer_to_image_info } => unsafe { *p_copy_buffer_to_image_info = copy::deep(bump, *p_copy_buffer_to_image_info, (1) as usize); }
        Command::CopyImageToBuffer2 { p_copy_image_to_buffer_info } => unsafe { *p_copy_image_to_buffer_info = copy::deep(bump, *p_copy_image_to_buffer_info, (1) as usize); }
        Command::ResolveImage2 { p_resolve_image_info } => unsafe { *p_resolve_image_info = copy::deep(bump, *p_resolve_image_info, (1) as usize); }
        Command::SetFragmentShadingRateKHR { p_fragment_size, combiner_ops } => unsafe { *p_fragment_size = copy::flat(bump, *p_fragment_size, (1) as usize); *combiner_ops = copy::flat(bump, *combiner_ops, (1) as usize); }
        Command::SetFragmentShadingRateEnumNV { shading_rate, combiner_ops } => unsafe { *combiner_ops = copy::flat(bump, *combiner_ops, (1) as usize); }
        Command::SetVertexInputEXT { vertex_binding_description_count, p_vertex_binding_descriptions, vertex_attribute_description_count, p_vertex_attribute_descriptions } => unsafe { *p_vertex_binding_descriptions = copy::deep(bump, *p_vertex_binding_descriptions, ((*vertex_binding_description_count)) as usize); *p_vertex_attribute_descriptions = copy::deep(bump, *p_vertex_attribute_descriptions, ((*vertex_attribute_description_count)) as usize); }
        Command::SetColorWriteEnableEXT { attachment_count, p_color_write_enables } => unsafe { *p_color_write_enables = copy::flat(bump, *p_color_write_enables, ((*attachment_count)) as usize); }
        Command::SetEvent2 { event, p_dependency_info } => unsafe { *p_dependency_info = copy::deep(bump, *p_dependency_info, (1) as usize); }
        Command::WaitEvents2 { event_count, p_events, p_dependency_infos } => unsafe { *p_events = copy::flat(bump, *p_events, ((*event_count)) as usize); *p_dependency_infos = copy::deep(bump, *p_dependency_infos, ((*event_count)) as usize); }
        Command::PipelineBarrier2 { p_dependency_info } => unsafe { *p_dependency_info = copy::deep(bump, *p_dependency_info, (1) as usize); }
        Command::DecompressMemoryNV { decompress_region_count, p_decompress_memory_regions } => unsafe { *p_decompress_memory_regions = copy::flat(bump, *p_decompress_memory_regions, ((*decompress_region_count)) as usize); }
        Command::DecompressMemoryEXT { p_decompress_memory_info_ext } => unsafe { *p_decompress_memory_info_ext = copy::deep(bump, *p_decompress_memory_info_ext, (1) as usize); }
        Command::BindDescriptorBuffersEXT { buffer_count, p_binding_infos } => unsafe { *p_binding_infos = copy::deep(bump, *p_binding_infos, ((*buffer_count)) as usize); }
        Command::SetDescriptorBufferOffsetsEXT { pipeline_bind_point, layout, first_set, set_count, p_buffer_indices, p_offsets } => unsafe { *p_buffer_indices = copy::flat(bump, *p_buffer_indices, ((*set_count)) as usize); *p_offsets = copy::flat(bump, *p_offsets, ((*set_count)) as usize); }
        Command::BeginRendering { p_rendering_info } => unsafe { *p_rendering_info = copy::deep(bump, *p_rendering_info, (1) as usize); }
        Command::EndRendering2KHR { p_rendering_end_info } => unsafe { *p_rendering_end_info = copy::deep(bump, *p_rendering_end_info, (1) as usize); }
        Command::BuildMicromapsEXT { info_count, p_infos } => unsafe { *p_infos = copy::deep(bump, *p_infos, ((*info_count)) as usize); }
        Command::CopyMicromapEXT { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::CopyMicromapToMemoryEXT { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::CopyMemoryToMicromapEXT { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::WriteMicromapsPropertiesEXT { micromap_count, p_micromaps, query_type, query_pool, first_query } => unsafe { *p_micromaps = copy::flat(bump, *p_micromaps, ((*micromap_count)) as usize); }
        Command::SetDepthBias2EXT { p_depth_bias_info } => unsafe { *p_depth_bias_info = copy::deep(bump, *p_depth_bias_info, (1) as usize); }
        Command::BindShadersEXT { stage_count, p_stages, p_shaders } => unsafe { *p_stages = copy::flat(bump, *p_stages, ((*stage_count)) as usize); *p_shaders = copy::flat(bump, *p_shaders, ((*stage_count)) as usize); }
        Command::BindDescriptorSets2 { p_bind_descriptor_sets_info } => unsafe { *p_bind_descriptor_sets_info = copy::deep(bump, *p_bind_descriptor_sets_info, (1) as usize); }
        Command::PushConstants2 { p_push_constants_info } => unsafe { *p_push_constants_info = copy::deep(bump, *p_push_constants_info, (1) as usize); }
        Command::PushDescriptorSet2 { p_push_descriptor_set_info } => unsafe { *p_push_descriptor_set_info = copy::deep(bump, *p_push_descriptor_set_info, (1) as usize); }
        Command::PushDescriptorSetWithTemplate2 { p_push_descriptor_set_with_template_info } => unsafe { *p_push_descriptor_set_with_template_info = copy::deep(bump, *p_push_descriptor_set_with_template_info, (1) as usize); }
        Command::SetDescriptorBufferOffsets2EXT { p_set_descriptor_buffer_offsets_info } => unsafe { *p_set_descriptor_buffer_offsets_info = copy::deep(bump, *p_set_descriptor_buffer_offsets_info, (1) as usize); }
        Command::BindDescriptorBufferEmbeddedSamplers2EXT { p_bind_descriptor_buffer_embedded_samplers_info } => unsafe { *p_bind_descriptor_buffer_embedded_samplers_info = copy::deep(bump, *p_bind_descriptor_buffer_embedded_samplers_info, (1) as usize); }
        Command::SetRenderingAttachmentLocations { p_location_info } => unsafe { *p_location_info = copy::deep(bump, *p_location_info, (1) as usize); }
        Command::SetRenderingInputAttachmentIndices { p_input_attachment_index_info } => unsafe { *p_input_attachment_index_info = copy::deep(bump, *p_input_attachment_index_info, (1) as usize); }
        Command::SetDepthClampRangeEXT { depth_clamp_mode, p_depth_clamp_range } => unsafe { *p_depth_clamp_range = copy::flat(bump, *p_depth_clamp_range, (1) as usize); }
        Command::SetComputeOccupancyPriorityNV { p_parameters } => unsafe { *p_parameters = copy::deep(bump, *p_parameters, (1) as usize); }
        Command::BindSamplerHeapEXT { p_bind_info } => unsafe { *p_bind_info = copy::deep(bump, *p_bind_info, (1) as usize); }
        Command::BindResourceHeapEXT { p_bind_info } => unsafe { *p_bind_info = copy::deep(bump, *p_bind_info, (1) as usize); }
        Command::PushDataEXT { p_push_data_info } => unsafe { *p_push_data_info = copy::deep(bump, *p_push_data_info, (1) as usize); }
        Command::CopyMemoryKHR { p_copy_memory_info } => unsafe { *p_copy_memory_info = copy::deep(bump, *p_copy_memory_info, (1) as usize); }
        Command::CopyMemoryToImageKHR { p_copy_memory_info } => unsafe { *p_copy_memory_info = copy::deep(bump, *p_copy_memory_info, (1) as usize); }
        Command::CopyImageToMemoryKHR { p_copy_memory_info } => unsafe { *p_copy_memory_info = copy::deep(bump, *p_copy_memory_info, (1) as usize); }
        Command::UpdateMemoryKHR { p_dst_range, dst_flags, data_size, p_data } => unsafe { *p_dst_range = copy::flat(bump, *p_dst_range, (1) as usize); *p_data = copy::bytes(bump, *p_data, ((*data_size)) as usize); }
        Command::FillMemoryKHR { p_dst_range, dst_flags, data } => unsafe { *p_dst_range = copy::flat(bump, *p_dst_range, (1) as usize); }
        Command::CopyQueryPoolResultsToMemoryKHR { query_pool, first_query, query_count, p_dst_range, dst_flags, query_result_flags } => unsafe { *p_dst_range = copy::flat(bump, *p_dst_range, (1) as usize); }
        Command::BeginConditionalRendering2EXT { p_conditional_rendering_begin } => unsafe { *p_conditional_rendering_begin = copy::deep(bump, *p_conditional_rendering_begin, (1) as usize); }
        Command::BindTransformFeedbackBuffers2EXT { first_binding, binding_count, p_binding_infos } => unsafe { *p_binding_infos = copy::deep(bump, *p_binding_infos, ((*binding_count)) as usize); }
        Command::BeginTransformFeedback2EXT { first_counter_range, counter_range_count, p_counter_infos } => unsafe { *p_counter_infos = copy::deep(bump, *p_counter_infos, ((*counter_range_count)) as usize); }
        Command::EndTransformFeedback2EXT { first_counter_range, counter_range_count, p_counter_infos } => unsafe { *p_counter_infos = copy::deep(bump, *p_counter_infos, ((*counter_range_count)) as usize); }
        Command::DrawIndirectByteCount2EXT { instance_count, first_instance, p_counter_info, counter_offset, vertex_stride } => unsafe { *p_counter_info = copy::deep(bump, *p_counter_info, (1) as usize); }
        Command::WriteMarkerToMemoryAMD { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::BindIndexBuffer3KHR { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::BindVertexBuffers3KHR { first_binding, binding_count, p_binding_infos } => unsafe { *p_binding_infos = copy::deep(bump, *p_binding_infos, ((*binding_count)) as usize); }
        Command::DrawIndirect2KHR { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::DrawIndexedIndirect2KHR { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::DrawIndirectCount2KHR { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::DrawIndexedIndirectCount2KHR { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::DrawMeshTasksIndirect2EXT { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::DrawMeshTasksIndirectCount2EXT { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::DispatchIndirect2KHR { p_info } => unsafe { *p_info = copy::deep(bump, *p_info, (1) as usize); }
        Command::SetDispatchParametersARM { p_dispatch_parameters } => unsafe { *p_dispatch_parameters = copy::deep(bump, *p_dispatch_parameters, (1) as usize); }
        _ => {}
    }
}

impl Detach for vk::BufferUsageFlags2CreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::MemoryBarrier<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::BufferMemoryBarrier<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::ImageMemoryBarrier<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::ImageCreateFlags2CreateInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::ImageUsageFlags2CreateInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SparseBufferMemoryBindInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_binds = copy::flat(bump, self.p_binds, ((self.bind_count)) as usize); } }
}
impl Detach for vk::SparseImageOpaqueMemoryBindInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_binds = copy::flat(bump, self.p_binds, ((self.bind_count)) as usize); } }
}
impl Detach for vk::SparseImageMemoryBindInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_binds = copy::flat(bump, self.p_binds, ((self.bind_count)) as usize); } }
}
impl Detach for vk::BindSparseInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_wait_semaphores = copy::flat(bump, self.p_wait_semaphores, ((self.wait_semaphore_count)) as usize); self.p_buffer_binds = copy::deep(bump, self.p_buffer_binds, ((self.buffer_bind_count)) as usize); self.p_image_opaque_binds = copy::deep(bump, self.p_image_opaque_binds, ((self.image_opaque_bind_count)) as usize); self.p_image_binds = copy::deep(bump, self.p_image_binds, ((self.image_bind_count)) as usize); self.p_signal_semaphores = copy::flat(bump, self.p_signal_semaphores, ((self.signal_semaphore_count)) as usize); } }
}
impl Detach for types::CopyMemoryIndirectInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::CopyMemoryToImageIndirectInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_image_subresources = copy::flat(bump, self.p_image_subresources, ((self.copy_count)) as usize); } }
}
impl Detach for vk::ShaderModuleCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_code = copy::flat(bump, self.p_code, ((self.code_size) / 4) as usize); } }
}
impl Detach for vk::SpecializationInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_map_entries = copy::flat(bump, self.p_map_entries, ((self.map_entry_count)) as usize); self.p_data = copy::bytes(bump, self.p_data, ((self.data_size)) as usize); } }
}
impl Detach for vk::PipelineShaderStageCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_name = copy::text(bump, self.p_name); self.p_specialization_info = copy::deep(bump, self.p_specialization_info, (1) as usize); } }
}
impl Detach for vk::PipelineCreateFlags2CreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineVertexInputStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_vertex_binding_descriptions = copy::flat(bump, self.p_vertex_binding_descriptions, ((self.vertex_binding_description_count)) as usize); self.p_vertex_attribute_descriptions = copy::flat(bump, self.p_vertex_attribute_descriptions, ((self.vertex_attribute_description_count)) as usize); } }
}
impl Detach for vk::PipelineInputAssemblyStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineTessellationStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineViewportStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_viewports = copy::flat(bump, self.p_viewports, ((self.viewport_count)) as usize); self.p_scissors = copy::flat(bump, self.p_scissors, ((self.scissor_count)) as usize); } }
}
impl Detach for vk::PipelineRasterizationStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineMultisampleStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_sample_mask = copy::flat(bump, self.p_sample_mask, (((self.rasterization_samples).as_raw() + 31) / 32) as usize); } }
}
impl Detach for vk::PipelineColorBlendStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_attachments = copy::flat(bump, self.p_attachments, ((self.attachment_count)) as usize); } }
}
impl Detach for vk::PipelineDynamicStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_dynamic_states = copy::flat(bump, self.p_dynamic_states, ((self.dynamic_state_count)) as usize); } }
}
impl Detach for vk::PipelineDepthStencilStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::GraphicsPipelineCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_stages = copy::deep(bump, self.p_stages, ((self.stage_count)) as usize); self.p_vertex_input_state = copy::deep(bump, self.p_vertex_input_state, (1) as usize); self.p_input_assembly_state = copy::deep(bump, self.p_input_assembly_state, (1) as usize); self.p_tessellation_state = copy::deep(bump, self.p_tessellation_state, (1) as usize); self.p_viewport_state = copy::deep(bump, self.p_viewport_state, (1) as usize); self.p_rasterization_state = copy::deep(bump, self.p_rasterization_state, (1) as usize); self.p_multisample_state = copy::deep(bump, self.p_multisample_state, (1) as usize); self.p_depth_stencil_state = copy::deep(bump, self.p_depth_stencil_state, (1) as usize); self.p_color_blend_state = copy::deep(bump, self.p_color_blend_state, (1) as usize); self.p_dynamic_state = copy::deep(bump, self.p_dynamic_state, (1) as usize); } }
}
impl Detach for vk::PipelineLayoutCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_set_layouts = copy::flat(bump, self.p_set_layouts, ((self.set_layout_count)) as usize); self.p_push_constant_ranges = copy::flat(bump, self.p_push_constant_ranges, ((self.push_constant_range_count)) as usize); } }
}
impl Detach for vk::SamplerCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::RenderPassBeginInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_clear_values = copy::flat(bump, self.p_clear_values, ((self.clear_value_count)) as usize); } }
}
impl Detach for vk::SubpassDescription<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_input_attachments = copy::flat(bump, self.p_input_attachments, ((self.input_attachment_count)) as usize); self.p_color_attachments = copy::flat(bump, self.p_color_attachments, ((self.color_attachment_count)) as usize); self.p_resolve_attachments = copy::flat(bump, self.p_resolve_attachments, ((self.color_attachment_count)) as usize); self.p_depth_stencil_attachment = copy::flat(bump, self.p_depth_stencil_attachment, (1) as usize); self.p_preserve_attachments = copy::flat(bump, self.p_preserve_attachments, ((self.preserve_attachment_count)) as usize); } }
}
impl Detach for vk::RenderPassCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_attachments = copy::flat(bump, self.p_attachments, ((self.attachment_count)) as usize); self.p_subpasses = copy::deep(bump, self.p_subpasses, ((self.subpass_count)) as usize); self.p_dependencies = copy::flat(bump, self.p_dependencies, ((self.dependency_count)) as usize); } }
}
impl Detach for vk::FramebufferCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_attachments = copy::flat(bump, self.p_attachments, ((self.attachment_count)) as usize); } }
}
impl Detach for vk::SubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_wait_semaphores = copy::flat(bump, self.p_wait_semaphores, ((self.wait_semaphore_count)) as usize); self.p_wait_dst_stage_mask = copy::flat(bump, self.p_wait_dst_stage_mask, ((self.wait_semaphore_count)) as usize); self.p_command_buffers = copy::flat(bump, self.p_command_buffers, ((self.command_buffer_count)) as usize); self.p_signal_semaphores = copy::flat(bump, self.p_signal_semaphores, ((self.signal_semaphore_count)) as usize); } }
}
impl Detach for vk::DisplayPresentInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PresentInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_wait_semaphores = copy::flat(bump, self.p_wait_semaphores, ((self.wait_semaphore_count)) as usize); self.p_swapchains = copy::flat(bump, self.p_swapchains, ((self.swapchain_count)) as usize); self.p_image_indices = copy::flat(bump, self.p_image_indices, ((self.swapchain_count)) as usize); self.p_results = std::ptr::null_mut(); } }
}
impl Detach for vk::ValidationFeaturesEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_enabled_validation_features = copy::flat(bump, self.p_enabled_validation_features, ((self.enabled_validation_feature_count)) as usize); self.p_disabled_validation_features = copy::flat(bump, self.p_disabled_validation_features, ((self.disabled_validation_feature_count)) as usize); } }
}
impl Detach for vk::PipelineRasterizationStateRasterizationOrderAMD<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::DebugMarkerMarkerInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_marker_name = copy::text(bump, self.p_marker_name); } }
}
impl Detach for vk::Win32KeyedMutexAcquireReleaseInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_acquire_syncs = copy::flat(bump, self.p_acquire_syncs, ((self.acquire_count)) as usize); self.p_acquire_keys = copy::flat(bump, self.p_acquire_keys, ((self.acquire_count)) as usize); self.p_acquire_timeout_milliseconds = copy::flat(bump, self.p_acquire_timeout_milliseconds, ((self.acquire_count)) as usize); self.p_release_syncs = copy::flat(bump, self.p_release_syncs, ((self.release_count)) as usize); self.p_release_keys = copy::flat(bump, self.p_release_keys, ((self.release_count)) as usize); } }
}
impl Detach for vk::PresentRegionsKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.swapchain_count)) as usize); } }
}
impl Detach for vk::PresentRegionKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_rectangles = copy::flat(bump, self.p_rectangles, ((self.rectangle_count)) as usize); } }
}
impl Detach for vk::Win32KeyedMutexAcquireReleaseInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_acquire_syncs = copy::flat(bump, self.p_acquire_syncs, ((self.acquire_count)) as usize); self.p_acquire_keys = copy::flat(bump, self.p_acquire_keys, ((self.acquire_count)) as usize); self.p_acquire_timeouts = copy::flat(bump, self.p_acquire_timeouts, ((self.acquire_count)) as usize); self.p_release_syncs = copy::flat(bump, self.p_release_syncs, ((self.release_count)) as usize); self.p_release_keys = copy::flat(bump, self.p_release_keys, ((self.release_count)) as usize); } }
}
impl Detach for vk::D3D12FenceSubmitInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_wait_semaphore_values = copy::flat(bump, self.p_wait_semaphore_values, ((self.wait_semaphore_values_count)) as usize); self.p_signal_semaphore_values = copy::flat(bump, self.p_signal_semaphore_values, ((self.signal_semaphore_values_count)) as usize); } }
}
impl Detach for vk::RenderPassMultiviewCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_view_masks = copy::flat(bump, self.p_view_masks, ((self.subpass_count)) as usize); self.p_view_offsets = copy::flat(bump, self.p_view_offsets, ((self.dependency_count)) as usize); self.p_correlation_masks = copy::flat(bump, self.p_correlation_masks, ((self.correlation_mask_count)) as usize); } }
}
impl Detach for vk::DeviceGroupRenderPassBeginInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_device_render_areas = copy::flat(bump, self.p_device_render_areas, ((self.device_render_area_count)) as usize); } }
}
impl Detach for vk::DeviceGroupSubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_wait_semaphore_device_indices = copy::flat(bump, self.p_wait_semaphore_device_indices, ((self.wait_semaphore_count)) as usize); self.p_command_buffer_device_masks = copy::flat(bump, self.p_command_buffer_device_masks, ((self.command_buffer_count)) as usize); self.p_signal_semaphore_device_indices = copy::flat(bump, self.p_signal_semaphore_device_indices, ((self.signal_semaphore_count)) as usize); } }
}
impl Detach for vk::DeviceGroupBindSparseInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::DeviceGroupPresentInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_device_masks = copy::flat(bump, self.p_device_masks, ((self.swapchain_count)) as usize); } }
}
impl Detach for vk::PresentIdKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_present_ids = copy::flat(bump, self.p_present_ids, ((self.swapchain_count)) as usize); } }
}
impl Detach for types::PresentId2KHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_present_ids = copy::flat(bump, self.p_present_ids, ((self.swapchain_count)) as usize); } }
}
impl Detach for types::PresentTimingsInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_timing_infos = copy::deep(bump, self.p_timing_infos, ((self.swapchain_count)) as usize); } }
}
impl Detach for types::PresentTimingInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PresentTimesInfoGOOGLE<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_times = copy::flat(bump, self.p_times, ((self.swapchain_count)) as usize); } }
}
impl Detach for vk::PipelineViewportWScalingStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_viewport_w_scalings = copy::flat(bump, self.p_viewport_w_scalings, ((self.viewport_count)) as usize); } }
}
impl Detach for vk::PipelineViewportSwizzleStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_viewport_swizzles = copy::flat(bump, self.p_viewport_swizzles, ((self.viewport_count)) as usize); } }
}
impl Detach for vk::PipelineDiscardRectangleStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_discard_rectangles = copy::flat(bump, self.p_discard_rectangles, ((self.discard_rectangle_count)) as usize); } }
}
impl Detach for vk::RenderPassInputAttachmentAspectCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_aspect_references = copy::flat(bump, self.p_aspect_references, ((self.aspect_reference_count)) as usize); } }
}
impl Detach for vk::PipelineTessellationDomainOriginStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SamplerYcbcrConversionInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::ConditionalRenderingBeginInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::ProtectedSubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineCoverageToColorStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SampleLocationsInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_sample_locations = copy::flat(bump, self.p_sample_locations, ((self.sample_locations_count)) as usize); } }
}
impl Detach for vk::AttachmentSampleLocationsEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.sample_locations_info.detach(bump); } }
}
impl Detach for vk::SubpassSampleLocationsEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.sample_locations_info.detach(bump); } }
}
impl Detach for vk::RenderPassSampleLocationsBeginInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_attachment_initial_sample_locations = copy::deep(bump, self.p_attachment_initial_sample_locations, ((self.attachment_initial_sample_locations_count)) as usize); self.p_post_subpass_sample_locations = copy::deep(bump, self.p_post_subpass_sample_locations, ((self.post_subpass_sample_locations_count)) as usize); } }
}
impl Detach for vk::PipelineSampleLocationsStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.sample_locations_info.detach(bump); } }
}
impl Detach for vk::SamplerReductionModeCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineColorBlendAdvancedStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::WriteDescriptorSetInlineUniformBlock<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_data = copy::bytes(bump, self.p_data, ((self.data_size)) as usize); } }
}
impl Detach for vk::PipelineCoverageModulationStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_coverage_modulation_table = copy::flat(bump, self.p_coverage_modulation_table, ((self.coverage_modulation_table_count)) as usize); } }
}
impl Detach for vk::ShaderModuleValidationCacheCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::DebugUtilsObjectNameInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_object_name = copy::text(bump, self.p_object_name); } }
}
impl Detach for vk::DebugUtilsLabelEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_label_name = copy::text(bump, self.p_label_name); } }
}
impl Detach for vk::DebugUtilsMessengerCallbackDataEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_message_id_name = copy::text(bump, self.p_message_id_name); self.p_message = copy::text(bump, self.p_message); self.p_queue_labels = copy::deep(bump, self.p_queue_labels, ((self.queue_label_count)) as usize); self.p_cmd_buf_labels = copy::deep(bump, self.p_cmd_buf_labels, ((self.cmd_buf_label_count)) as usize); self.p_objects = copy::deep(bump, self.p_objects, ((self.object_count)) as usize); } }
}
impl Detach for vk::PipelineRasterizationConservativeStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AttachmentDescription2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AttachmentReference2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SubpassDescription2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_input_attachments = copy::deep(bump, self.p_input_attachments, ((self.input_attachment_count)) as usize); self.p_color_attachments = copy::deep(bump, self.p_color_attachments, ((self.color_attachment_count)) as usize); self.p_resolve_attachments = copy::deep(bump, self.p_resolve_attachments, ((self.color_attachment_count)) as usize); self.p_depth_stencil_attachment = copy::deep(bump, self.p_depth_stencil_attachment, (1) as usize); self.p_preserve_attachments = copy::flat(bump, self.p_preserve_attachments, ((self.preserve_attachment_count)) as usize); } }
}
impl Detach for vk::SubpassDependency2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::RenderPassCreateInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_attachments = copy::deep(bump, self.p_attachments, ((self.attachment_count)) as usize); self.p_subpasses = copy::deep(bump, self.p_subpasses, ((self.subpass_count)) as usize); self.p_dependencies = copy::deep(bump, self.p_dependencies, ((self.dependency_count)) as usize); self.p_correlated_view_masks = copy::flat(bump, self.p_correlated_view_masks, ((self.correlated_view_mask_count)) as usize); } }
}
impl Detach for vk::SubpassBeginInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SubpassEndInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::TimelineSemaphoreSubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_wait_semaphore_values = copy::flat(bump, self.p_wait_semaphore_values, ((self.wait_semaphore_value_count)) as usize); self.p_signal_semaphore_values = copy::flat(bump, self.p_signal_semaphore_values, ((self.signal_semaphore_value_count)) as usize); } }
}
impl Detach for vk::PipelineVertexInputDivisorStateCreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_vertex_binding_divisors = copy::flat(bump, self.p_vertex_binding_divisors, ((self.vertex_binding_divisor_count)) as usize); } }
}
impl Detach for vk::ExternalFormatANDROID<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SubpassDescriptionDepthStencilResolve<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_depth_stencil_resolve_attachment = copy::deep(bump, self.p_depth_stencil_resolve_attachment, (1) as usize); } }
}
impl Detach for vk::PipelineRasterizationStateStreamCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineRepresentativeFragmentTestStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineViewportExclusiveScissorStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_exclusive_scissors = copy::flat(bump, self.p_exclusive_scissors, ((self.exclusive_scissor_count)) as usize); } }
}
impl Detach for vk::ShadingRatePaletteNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_shading_rate_palette_entries = copy::flat(bump, self.p_shading_rate_palette_entries, ((self.shading_rate_palette_entry_count)) as usize); } }
}
impl Detach for vk::PipelineViewportShadingRateImageStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_shading_rate_palettes = copy::deep(bump, self.p_shading_rate_palettes, ((self.viewport_count)) as usize); } }
}
impl Detach for vk::CoarseSampleOrderCustomNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_sample_locations = copy::flat(bump, self.p_sample_locations, ((self.sample_location_count)) as usize); } }
}
impl Detach for vk::PipelineViewportCoarseSampleOrderStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_custom_sample_orders = copy::deep(bump, self.p_custom_sample_orders, ((self.custom_sample_order_count)) as usize); } }
}
impl Detach for vk::GeometryTrianglesNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::GeometryAABBNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::GeometryDataNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.triangles.detach(bump); self.aabbs.detach(bump); } }
}
impl Detach for vk::GeometryNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.geometry.detach(bump); } }
}
impl Detach for vk::AccelerationStructureInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_geometries = copy::deep(bump, self.p_geometries, ((self.geometry_count)) as usize); } }
}
impl Detach for vk::WriteDescriptorSetAccelerationStructureKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_acceleration_structures = copy::flat(bump, self.p_acceleration_structures, ((self.acceleration_structure_count)) as usize); } }
}
impl Detach for vk::WriteDescriptorSetAccelerationStructureNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_acceleration_structures = copy::flat(bump, self.p_acceleration_structures, ((self.acceleration_structure_count)) as usize); } }
}
impl Detach for vk::RenderPassFragmentDensityMapCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineRasterizationDepthClipStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::FramebufferAttachmentsCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_attachment_image_infos = copy::deep(bump, self.p_attachment_image_infos, ((self.attachment_image_info_count)) as usize); } }
}
impl Detach for vk::FramebufferAttachmentImageInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_view_formats = copy::flat(bump, self.p_view_formats, ((self.view_format_count)) as usize); } }
}
impl Detach for vk::RenderPassAttachmentBeginInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_attachments = copy::flat(bump, self.p_attachments, ((self.attachment_count)) as usize); } }
}
impl Detach for vk::PresentFrameTokenGGP<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineCoverageReductionStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AttachmentReferenceStencilLayout<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AttachmentDescriptionStencilLayout<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineRasterizationLineStateCreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineCompilerControlCreateInfoAMD<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SamplerCustomBorderColorCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SamplerBorderColorComponentMappingCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AccelerationStructureGeometryTrianglesDataKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AccelerationStructureGeometryAabbsDataKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AccelerationStructureGeometryInstancesDataKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::AccelerationStructureGeometryLinearSweptSpheresDataNV {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::AccelerationStructureGeometrySpheresDataNV {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AccelerationStructureBuildGeometryInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_geometries = copy::deep(bump, self.p_geometries, ((self.geometry_count)) as usize); self.pp_geometries = copy::pointers(bump, self.pp_geometries, ((self.geometry_count)) as usize); } }
}
impl Detach for vk::CopyAccelerationStructureInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::CopyAccelerationStructureToMemoryInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::CopyMemoryToAccelerationStructureInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineLibraryCreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_libraries = copy::flat(bump, self.p_libraries, ((self.library_count)) as usize); } }
}
impl Detach for vk::RenderPassTransformBeginInfoQCOM<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::CopyCommandTransformInfoQCOM<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::BufferCopy2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::ImageCopy2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::ImageBlit2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::BufferImageCopy2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::ImageResolve2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::CopyBufferInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); } }
}
impl Detach for vk::CopyImageInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); } }
}
impl Detach for vk::BlitImageInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); } }
}
impl Detach for vk::CopyBufferToImageInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); } }
}
impl Detach for vk::CopyImageToBufferInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); } }
}
impl Detach for vk::ResolveImageInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); } }
}
impl Detach for vk::FragmentShadingRateAttachmentInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_fragment_shading_rate_attachment = copy::deep(bump, self.p_fragment_shading_rate_attachment, (1) as usize); } }
}
impl Detach for vk::PipelineFragmentShadingRateStateCreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineFragmentShadingRateEnumStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::GeneratedCommandsPipelineInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::GeneratedCommandsShaderInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_shaders = copy::flat(bump, self.p_shaders, ((self.shader_count)) as usize); } }
}
impl Detach for types::GeneratedCommandsInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineViewportDepthClipControlCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::PipelineViewportDepthClampControlCreateInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_depth_clamp_range = copy::flat(bump, self.p_depth_clamp_range, (1) as usize); } }
}
impl Detach for vk::VertexInputBindingDescription2EXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::VertexInputAttributeDescription2EXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineColorWriteCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_color_write_enables = copy::flat(bump, self.p_color_write_enables, ((self.attachment_count)) as usize); } }
}
impl Detach for vk::MemoryBarrier2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::ImageMemoryBarrier2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::BufferMemoryBarrier2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::MemoryBarrierAccessFlags3KHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::DependencyInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_memory_barriers = copy::deep(bump, self.p_memory_barriers, ((self.memory_barrier_count)) as usize); self.p_buffer_memory_barriers = copy::deep(bump, self.p_buffer_memory_barriers, ((self.buffer_memory_barrier_count)) as usize); self.p_image_memory_barriers = copy::deep(bump, self.p_image_memory_barriers, ((self.image_memory_barrier_count)) as usize); } }
}
impl Detach for vk::SemaphoreSubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::CommandBufferSubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SubmitInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_wait_semaphore_infos = copy::deep(bump, self.p_wait_semaphore_infos, ((self.wait_semaphore_info_count)) as usize); self.p_command_buffer_infos = copy::deep(bump, self.p_command_buffer_infos, ((self.command_buffer_info_count)) as usize); self.p_signal_semaphore_infos = copy::deep(bump, self.p_signal_semaphore_infos, ((self.signal_semaphore_info_count)) as usize); } }
}
impl Detach for vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::DescriptorBufferBindingInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::DescriptorBufferBindingPushDescriptorBufferHandleEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::OpaqueCaptureDescriptorDataCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AccelerationStructureGeometryMotionTrianglesDataNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineRenderingCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_color_attachment_formats = copy::flat(bump, self.p_color_attachment_formats, ((self.color_attachment_count)) as usize); } }
}
impl Detach for vk::RenderingInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_color_attachments = copy::deep(bump, self.p_color_attachments, ((self.color_attachment_count)) as usize); self.p_depth_attachment = copy::deep(bump, self.p_depth_attachment, (1) as usize); self.p_stencil_attachment = copy::deep(bump, self.p_stencil_attachment, (1) as usize); } }
}
impl Detach for types::RenderingEndInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::RenderingAttachmentInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::RenderingFragmentShadingRateAttachmentInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::RenderingFragmentDensityMapAttachmentInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AttachmentSampleCountInfoAMD<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_color_attachment_samples = copy::flat(bump, self.p_color_attachment_samples, ((self.color_attachment_count)) as usize); } }
}
impl Detach for vk::MultiviewPerViewAttributesInfoNVX<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::GraphicsPipelineLibraryCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineShaderStageModuleIdentifierCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_identifier = copy::flat(bump, self.p_identifier, ((self.identifier_size)) as usize); } }
}
impl Detach for vk::RenderPassCreationControlEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::MicromapBuildInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_usage_counts = copy::flat(bump, self.p_usage_counts, ((self.usage_counts_count)) as usize); self.pp_usage_counts = copy::flat_pointers(bump, self.pp_usage_counts, ((self.usage_counts_count)) as usize); } }
}
impl Detach for types::AccelerationStructureGeometryMicromapDataKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_usage_counts = copy::flat(bump, self.p_usage_counts, ((self.usage_counts_count)) as usize); self.pp_usage_counts = copy::flat_pointers(bump, self.pp_usage_counts, ((self.usage_counts_count)) as usize); } }
}
impl Detach for vk::CopyMicromapInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::CopyMicromapToMemoryInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::CopyMemoryToMicromapInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::AccelerationStructureTrianglesOpacityMicromapKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AccelerationStructureTrianglesOpacityMicromapEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_usage_counts = copy::flat(bump, self.p_usage_counts, ((self.usage_counts_count)) as usize); self.pp_usage_counts = copy::flat_pointers(bump, self.pp_usage_counts, ((self.usage_counts_count)) as usize); } }
}
impl Detach for vk::AccelerationStructureTrianglesDisplacementMicromapNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_usage_counts = copy::flat(bump, self.p_usage_counts, ((self.usage_counts_count)) as usize); self.pp_usage_counts = copy::flat_pointers(bump, self.pp_usage_counts, ((self.usage_counts_count)) as usize); } }
}
impl Detach for vk::ExternalMemoryAcquireUnmodifiedEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::PipelineRobustnessCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::AmigoProfilingSubmitInfoSEC<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::AttachmentFeedbackLoopInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::RenderingAttachmentFlagsInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::ResolveImageModeInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::DeviceAddressBindingCallbackDataEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::DepthBiasInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::DepthBiasRepresentationInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::DecompressMemoryInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_regions = copy::flat(bump, self.p_regions, ((self.region_count)) as usize); } }
}
impl Detach for vk::FrameBoundaryEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_images = copy::flat(bump, self.p_images, ((self.image_count)) as usize); self.p_buffers = copy::flat(bump, self.p_buffers, ((self.buffer_count)) as usize); self.p_tag = copy::bytes(bump, self.p_tag, ((self.tag_size)) as usize); } }
}
impl Detach for vk::SwapchainPresentFenceInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_fences = copy::flat(bump, self.p_fences, ((self.swapchain_count)) as usize); } }
}
impl Detach for vk::SwapchainPresentModeInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_present_modes = copy::flat(bump, self.p_present_modes, ((self.swapchain_count)) as usize); } }
}
impl Detach for vk::MultiviewPerViewRenderAreasRenderPassBeginInfoQCOM<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_per_view_render_areas = copy::flat(bump, self.p_per_view_render_areas, ((self.per_view_render_area_count)) as usize); } }
}
impl Detach for vk::ShaderCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_code = copy::bytes(bump, self.p_code, ((self.code_size)) as usize); self.p_name = copy::text(bump, self.p_name); self.p_set_layouts = copy::flat(bump, self.p_set_layouts, ((self.set_layout_count)) as usize); self.p_push_constant_ranges = copy::flat(bump, self.p_push_constant_ranges, ((self.push_constant_range_count)) as usize); self.p_specialization_info = copy::deep(bump, self.p_specialization_info, (1) as usize); } }
}
impl Detach for vk::BindDescriptorSetsInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_descriptor_sets = copy::flat(bump, self.p_descriptor_sets, ((self.descriptor_set_count)) as usize); self.p_dynamic_offsets = copy::flat(bump, self.p_dynamic_offsets, ((self.dynamic_offset_count)) as usize); } }
}
impl Detach for vk::PushConstantsInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_values = copy::bytes(bump, self.p_values, ((self.size)) as usize); } }
}
impl Detach for vk::PushDescriptorSetInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_descriptor_writes = copy::deep(bump, self.p_descriptor_writes, ((self.descriptor_write_count)) as usize); } }
}
impl Detach for vk::PushDescriptorSetWithTemplateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SetDescriptorBufferOffsetsInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_buffer_indices = copy::flat(bump, self.p_buffer_indices, ((self.set_count)) as usize); self.p_offsets = copy::flat(bump, self.p_offsets, ((self.set_count)) as usize); } }
}
impl Detach for vk::BindDescriptorBufferEmbeddedSamplersInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SamplerCubicWeightsCreateInfoQCOM<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::BlitImageCubicWeightsInfoQCOM<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::SamplerBlockMatchWindowCreateInfoQCOM<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::OutOfBandQueueTypeInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::LatencySubmissionPresentIdNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::DispatchParametersARM {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for vk::RenderingAttachmentLocationInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_color_attachment_locations = copy::flat(bump, self.p_color_attachment_locations, ((self.color_attachment_count)) as usize); } }
}
impl Detach for vk::RenderingInputAttachmentIndexInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_color_attachment_input_indices = copy::flat(bump, self.p_color_attachment_input_indices, ((self.color_attachment_count)) as usize); self.p_depth_input_attachment_index = copy::flat(bump, self.p_depth_input_attachment_index, (1) as usize); self.p_stencil_input_attachment_index = copy::flat(bump, self.p_stencil_input_attachment_index, (1) as usize); } }
}
impl Detach for types::PipelineFragmentDensityMapLayeredCreateInfoVALVE {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::SetPresentConfigNV {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::ThrottleHintSubmitInfoSEC {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::ExternalFormatOHOS {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::ComputeOccupancyPriorityParametersNV {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::HostAddressRangeConstEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.address = copy::bytes(bump, self.address, ((self.size)) as usize); } }
}
impl Detach for types::BindHeapInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::PushDataInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.data.detach(bump); } }
}
impl Detach for types::DescriptorMappingSourceConstantOffsetEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_embedded_sampler = copy::deep(bump, self.p_embedded_sampler, (1) as usize); } }
}
impl Detach for types::DescriptorMappingSourcePushIndexEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_embedded_sampler = copy::deep(bump, self.p_embedded_sampler, (1) as usize); } }
}
impl Detach for types::DescriptorMappingSourceIndirectIndexEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_embedded_sampler = copy::deep(bump, self.p_embedded_sampler, (1) as usize); } }
}
impl Detach for types::DescriptorMappingSourceIndirectIndexArrayEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_embedded_sampler = copy::deep(bump, self.p_embedded_sampler, (1) as usize); } }
}
impl Detach for types::DescriptorMappingSourceShaderRecordIndexEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_embedded_sampler = copy::deep(bump, self.p_embedded_sampler, (1) as usize); } }
}
impl Detach for types::DescriptorSetAndBindingMappingEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::ShaderDescriptorSetAndBindingMappingInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_mappings = copy::deep(bump, self.p_mappings, ((self.mapping_count)) as usize); } }
}
impl Detach for types::SamplerCustomBorderColorIndexCreateInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::DeviceMemoryCopyKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::CopyDeviceMemoryInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); } }
}
impl Detach for types::DeviceMemoryImageCopyKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::CopyDeviceMemoryImageInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); } }
}
impl Detach for types::MemoryRangeBarriersInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; self.p_memory_range_barriers = copy::deep(bump, self.p_memory_range_barriers, ((self.memory_range_barrier_count)) as usize); } }
}
impl Detach for types::MemoryRangeBarrierKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::ConditionalRenderingBeginInfo2EXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::BindIndexBuffer3InfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::BindVertexBuffer3InfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::DrawIndirect2InfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::DrawIndirectCount2InfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::DispatchIndirect2InfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::BindTransformFeedbackBuffer2InfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}
impl Detach for types::MemoryMarkerInfoAMD {
    unsafe fn detach(&mut self, bump: &Bump) { unsafe { self.p_next = chain(bump, self.p_next.cast()) as _; } }
}

/// Leaves out members that the driver writes to, and those of hidden extensions.
#[inline]
pub unsafe fn chain(bump: &Bump, head: *const c_void) -> *const c_void {
    let copy = |(tag, first): (vk::StructureType, _)| unsafe { member(bump, tag.as_raw(), first) };
    unsafe { members(head) }.find_map(copy).unwrap_or(std::ptr::null())
}

/// A deep copy of a chain member and what follows it; `None` if its type is not known.
unsafe fn member(bump: &Bump, tag: i32, member: *mut c_void) -> Option<*const c_void> {
    Some(match tag {
        1000470006 => unsafe { copy::deep::<vk::BufferUsageFlags2CreateInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000668001 => unsafe { copy::deep::<types::ImageCreateFlags2CreateInfoKHR>(bump, member.cast(), 1) }.cast(),
        1000668002 => unsafe { copy::deep::<types::ImageUsageFlags2CreateInfoKHR>(bump, member.cast(), 1) }.cast(),
        16 => unsafe { copy::deep::<vk::ShaderModuleCreateInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000470005 => unsafe { copy::deep::<vk::PipelineCreateFlags2CreateInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        28 => unsafe { copy::deep::<vk::GraphicsPipelineCreateInfo<'static>>(bump, member.cast(), 1) }.cast(),
        30 => unsafe { copy::deep::<vk::PipelineLayoutCreateInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000003000 => unsafe { copy::deep::<vk::DisplayPresentInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000247000 => unsafe { copy::deep::<vk::ValidationFeaturesEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000018000 => unsafe { copy::deep::<vk::PipelineRasterizationStateRasterizationOrderAMD<'static>>(bump, member.cast(), 1) }.cast(),
        1000058000 => unsafe { copy::deep::<vk::Win32KeyedMutexAcquireReleaseInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000084000 => unsafe { copy::deep::<vk::PresentRegionsKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000075000 => unsafe { copy::deep::<vk::Win32KeyedMutexAcquireReleaseInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000078002 => unsafe { copy::deep::<vk::D3D12FenceSubmitInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000053000 => unsafe { copy::deep::<vk::RenderPassMultiviewCreateInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000060003 => unsafe { copy::deep::<vk::DeviceGroupRenderPassBeginInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000060005 => unsafe { copy::deep::<vk::DeviceGroupSubmitInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000060006 => unsafe { copy::deep::<vk::DeviceGroupBindSparseInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000060011 => unsafe { copy::deep::<vk::DeviceGroupPresentInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000294000 => unsafe { copy::deep::<vk::PresentIdKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000479001 => unsafe { copy::deep::<types::PresentId2KHR>(bump, member.cast(), 1) }.cast(),
        1000208003 => unsafe { copy::deep::<types::PresentTimingsInfoEXT>(bump, member.cast(), 1) }.cast(),
        1000092000 => unsafe { copy::deep::<vk::PresentTimesInfoGOOGLE<'static>>(bump, member.cast(), 1) }.cast(),
        1000087000 => unsafe { copy::deep::<vk::PipelineViewportWScalingStateCreateInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000098000 => unsafe { copy::deep::<vk::PipelineViewportSwizzleStateCreateInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000099001 => unsafe { copy::deep::<vk::PipelineDiscardRectangleStateCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000117001 => unsafe { copy::deep::<vk::RenderPassInputAttachmentAspectCreateInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000117003 => unsafe { copy::deep::<vk::PipelineTessellationDomainOriginStateCreateInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000156001 => unsafe { copy::deep::<vk::SamplerYcbcrConversionInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000145000 => unsafe { copy::deep::<vk::ProtectedSubmitInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000149000 => unsafe { copy::deep::<vk::PipelineCoverageToColorStateCreateInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000143000 => unsafe { copy::deep::<vk::SampleLocationsInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000143001 => unsafe { copy::deep::<vk::RenderPassSampleLocationsBeginInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000143002 => unsafe { copy::deep::<vk::PipelineSampleLocationsStateCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000130001 => unsafe { copy::deep::<vk::SamplerReductionModeCreateInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000148002 => unsafe { copy::deep::<vk::PipelineColorBlendAdvancedStateCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000138002 => unsafe { copy::deep::<vk::WriteDescriptorSetInlineUniformBlock<'static>>(bump, member.cast(), 1) }.cast(),
        1000152000 => unsafe { copy::deep::<vk::PipelineCoverageModulationStateCreateInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000160001 => unsafe { copy::deep::<vk::ShaderModuleValidationCacheCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000128000 => unsafe { copy::deep::<vk::DebugUtilsObjectNameInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000101001 => unsafe { copy::deep::<vk::PipelineRasterizationConservativeStateCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000207003 => unsafe { copy::deep::<vk::TimelineSemaphoreSubmitInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000190001 => unsafe { copy::deep::<vk::PipelineVertexInputDivisorStateCreateInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000129005 => unsafe { copy::deep::<vk::ExternalFormatANDROID<'static>>(bump, member.cast(), 1) }.cast(),
        1000199001 => unsafe { copy::deep::<vk::SubpassDescriptionDepthStencilResolve<'static>>(bump, member.cast(), 1) }.cast(),
        1000028002 => unsafe { copy::deep::<vk::PipelineRasterizationStateStreamCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000166001 => unsafe { copy::deep::<vk::PipelineRepresentativeFragmentTestStateCreateInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000205000 => unsafe { copy::deep::<vk::PipelineViewportExclusiveScissorStateCreateInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000164000 => unsafe { copy::deep::<vk::PipelineViewportShadingRateImageStateCreateInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000164005 => unsafe { copy::deep::<vk::PipelineViewportCoarseSampleOrderStateCreateInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000150007 => unsafe { copy::deep::<vk::WriteDescriptorSetAccelerationStructureKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000165007 => unsafe { copy::deep::<vk::WriteDescriptorSetAccelerationStructureNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000218002 => unsafe { copy::deep::<vk::RenderPassFragmentDensityMapCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000102001 => unsafe { copy::deep::<vk::PipelineRasterizationDepthClipStateCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000108001 => unsafe { copy::deep::<vk::FramebufferAttachmentsCreateInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000108003 => unsafe { copy::deep::<vk::RenderPassAttachmentBeginInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000191000 => unsafe { copy::deep::<vk::PresentFrameTokenGGP<'static>>(bump, member.cast(), 1) }.cast(),
        1000250001 => unsafe { copy::deep::<vk::PipelineCoverageReductionStateCreateInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000241001 => unsafe { copy::deep::<vk::AttachmentReferenceStencilLayout<'static>>(bump, member.cast(), 1) }.cast(),
        1000241002 => unsafe { copy::deep::<vk::AttachmentDescriptionStencilLayout<'static>>(bump, member.cast(), 1) }.cast(),
        1000225001 => unsafe { copy::deep::<vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000259001 => unsafe { copy::deep::<vk::PipelineRasterizationLineStateCreateInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000183000 => unsafe { copy::deep::<vk::PipelineCompilerControlCreateInfoAMD<'static>>(bump, member.cast(), 1) }.cast(),
        1000287000 => unsafe { copy::deep::<vk::SamplerCustomBorderColorCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000411001 => unsafe { copy::deep::<vk::SamplerBorderColorComponentMappingCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000429009 => unsafe { copy::deep::<types::AccelerationStructureGeometryLinearSweptSpheresDataNV>(bump, member.cast(), 1) }.cast(),
        1000429010 => unsafe { copy::deep::<types::AccelerationStructureGeometrySpheresDataNV>(bump, member.cast(), 1) }.cast(),
        1000290000 => unsafe { copy::deep::<vk::PipelineLibraryCreateInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000282001 => unsafe { copy::deep::<vk::RenderPassTransformBeginInfoQCOM<'static>>(bump, member.cast(), 1) }.cast(),
        1000333000 => unsafe { copy::deep::<vk::CopyCommandTransformInfoQCOM<'static>>(bump, member.cast(), 1) }.cast(),
        1000226000 => unsafe { copy::deep::<vk::FragmentShadingRateAttachmentInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000226001 => unsafe { copy::deep::<vk::PipelineFragmentShadingRateStateCreateInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000326002 => unsafe { copy::deep::<vk::PipelineFragmentShadingRateEnumStateCreateInfoNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000572013 => unsafe { copy::deep::<types::GeneratedCommandsPipelineInfoEXT>(bump, member.cast(), 1) }.cast(),
        1000572014 => unsafe { copy::deep::<types::GeneratedCommandsShaderInfoEXT>(bump, member.cast(), 1) }.cast(),
        1000355001 => unsafe { copy::deep::<vk::PipelineViewportDepthClipControlCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000582001 => unsafe { copy::deep::<types::PipelineViewportDepthClampControlCreateInfoEXT>(bump, member.cast(), 1) }.cast(),
        1000381001 => unsafe { copy::deep::<vk::PipelineColorWriteCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000314000 => unsafe { copy::deep::<vk::MemoryBarrier2<'static>>(bump, member.cast(), 1) }.cast(),
        1000574002 => unsafe { copy::deep::<types::MemoryBarrierAccessFlags3KHR>(bump, member.cast(), 1) }.cast(),
        1000254001 => unsafe { copy::deep::<vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000316012 => unsafe { copy::deep::<vk::DescriptorBufferBindingPushDescriptorBufferHandleEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000316010 => unsafe { copy::deep::<vk::OpaqueCaptureDescriptorDataCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000327000 => unsafe { copy::deep::<vk::AccelerationStructureGeometryMotionTrianglesDataNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000044002 => unsafe { copy::deep::<vk::PipelineRenderingCreateInfo<'static>>(bump, member.cast(), 1) }.cast(),
        1000044006 => unsafe { copy::deep::<vk::RenderingFragmentShadingRateAttachmentInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000044007 => unsafe { copy::deep::<vk::RenderingFragmentDensityMapAttachmentInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000044008 => unsafe { copy::deep::<vk::AttachmentSampleCountInfoAMD<'static>>(bump, member.cast(), 1) }.cast(),
        1000044009 => unsafe { copy::deep::<vk::MultiviewPerViewAttributesInfoNVX<'static>>(bump, member.cast(), 1) }.cast(),
        1000320002 => unsafe { copy::deep::<vk::GraphicsPipelineLibraryCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000462002 => unsafe { copy::deep::<vk::PipelineShaderStageModuleIdentifierCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000458001 => unsafe { copy::deep::<vk::RenderPassCreationControlEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000623002 => unsafe { copy::deep::<types::AccelerationStructureGeometryMicromapDataKHR>(bump, member.cast(), 1) }.cast(),
        1000623003 => unsafe { copy::deep::<types::AccelerationStructureTrianglesOpacityMicromapKHR>(bump, member.cast(), 1) }.cast(),
        1000396009 => unsafe { copy::deep::<vk::AccelerationStructureTrianglesOpacityMicromapEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000397002 => unsafe { copy::deep::<vk::AccelerationStructureTrianglesDisplacementMicromapNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000453000 => unsafe { copy::deep::<vk::ExternalMemoryAcquireUnmodifiedEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000068000 => unsafe { copy::deep::<vk::PipelineRobustnessCreateInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000485001 => unsafe { copy::deep::<vk::AmigoProfilingSubmitInfoSEC<'static>>(bump, member.cast(), 1) }.cast(),
        1000527001 => unsafe { copy::deep::<types::AttachmentFeedbackLoopInfoEXT>(bump, member.cast(), 1) }.cast(),
        1000630002 => unsafe { copy::deep::<types::RenderingAttachmentFlagsInfoKHR>(bump, member.cast(), 1) }.cast(),
        1000630004 => unsafe { copy::deep::<types::ResolveImageModeInfoKHR>(bump, member.cast(), 1) }.cast(),
        1000354001 => unsafe { copy::deep::<vk::DeviceAddressBindingCallbackDataEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000283002 => unsafe { copy::deep::<vk::DepthBiasRepresentationInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000375001 => unsafe { copy::deep::<vk::FrameBoundaryEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000275001 => unsafe { copy::deep::<vk::SwapchainPresentFenceInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000275003 => unsafe { copy::deep::<vk::SwapchainPresentModeInfoEXT<'static>>(bump, member.cast(), 1) }.cast(),
        1000510001 => unsafe { copy::deep::<vk::MultiviewPerViewRenderAreasRenderPassBeginInfoQCOM<'static>>(bump, member.cast(), 1) }.cast(),
        1000519000 => unsafe { copy::deep::<vk::SamplerCubicWeightsCreateInfoQCOM<'static>>(bump, member.cast(), 1) }.cast(),
        1000519002 => unsafe { copy::deep::<vk::BlitImageCubicWeightsInfoQCOM<'static>>(bump, member.cast(), 1) }.cast(),
        1000518002 => unsafe { copy::deep::<vk::SamplerBlockMatchWindowCreateInfoQCOM<'static>>(bump, member.cast(), 1) }.cast(),
        1000505005 => unsafe { copy::deep::<vk::LatencySubmissionPresentIdNV<'static>>(bump, member.cast(), 1) }.cast(),
        1000232001 => unsafe { copy::deep::<vk::RenderingAttachmentLocationInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000232002 => unsafe { copy::deep::<vk::RenderingInputAttachmentIndexInfoKHR<'static>>(bump, member.cast(), 1) }.cast(),
        1000611002 => unsafe { copy::deep::<types::PipelineFragmentDensityMapLayeredCreateInfoVALVE>(bump, member.cast(), 1) }.cast(),
        1000613000 => unsafe { copy::deep::<types::SetPresentConfigNV>(bump, member.cast(), 1) }.cast(),
        1000674001 => unsafe { copy::deep::<types::ThrottleHintSubmitInfoSEC>(bump, member.cast(), 1) }.cast(),
        1000452005 => unsafe { copy::deep::<types::ExternalFormatOHOS>(bump, member.cast(), 1) }.cast(),
        1000135006 => unsafe { copy::deep::<types::ShaderDescriptorSetAndBindingMappingInfoEXT>(bump, member.cast(), 1) }.cast(),
        1000135011 => unsafe { copy::deep::<types::SamplerCustomBorderColorIndexCreateInfoEXT>(bump, member.cast(), 1) }.cast(),
        1000318004 => unsafe { copy::deep::<types::MemoryRangeBarriersInfoKHR>(bump, member.cast(), 1) }.cast(),
        _ => return None,
    })
}
