// Written by scripts/generate from vk.xml. Do not edit.

impl Detach for vk::BufferUsageFlags2CreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::MemoryBarrier<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::BufferMemoryBarrier<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::ImageMemoryBarrier<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::SparseBufferMemoryBindInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_binds = copy::flat(bump, self.p_binds, ((self.bind_count)) as usize); }
}
impl Detach for vk::SparseImageOpaqueMemoryBindInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_binds = copy::flat(bump, self.p_binds, ((self.bind_count)) as usize); }
}
impl Detach for vk::SparseImageMemoryBindInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_binds = copy::flat(bump, self.p_binds, ((self.bind_count)) as usize); }
}
impl Detach for vk::BindSparseInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_wait_semaphores = copy::flat(bump, self.p_wait_semaphores, ((self.wait_semaphore_count)) as usize); self.p_buffer_binds = copy::deep(bump, self.p_buffer_binds, ((self.buffer_bind_count)) as usize); self.p_image_opaque_binds = copy::deep(bump, self.p_image_opaque_binds, ((self.image_opaque_bind_count)) as usize); self.p_image_binds = copy::deep(bump, self.p_image_binds, ((self.image_bind_count)) as usize); self.p_signal_semaphores = copy::flat(bump, self.p_signal_semaphores, ((self.signal_semaphore_count)) as usize); }
}
impl Detach for types::CopyMemoryIndirectInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::CopyMemoryToImageIndirectInfoKHR {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_image_subresources = copy::flat(bump, self.p_image_subresources, ((self.copy_count)) as usize); }
}
impl Detach for vk::ShaderModuleCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_code = copy::flat(bump, self.p_code, ((self.code_size) / 4) as usize); }
}
impl Detach for vk::SpecializationInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_map_entries = copy::flat(bump, self.p_map_entries, ((self.map_entry_count)) as usize); self.p_data = copy::bytes(bump, self.p_data, ((self.data_size)) as usize); }
}
impl Detach for vk::PipelineShaderStageCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_name = copy::text(bump, self.p_name); self.p_specialization_info = copy::deep(bump, self.p_specialization_info, (1) as usize); }
}
impl Detach for vk::PipelineCreateFlags2CreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineVertexInputStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_vertex_binding_descriptions = copy::flat(bump, self.p_vertex_binding_descriptions, ((self.vertex_binding_description_count)) as usize); self.p_vertex_attribute_descriptions = copy::flat(bump, self.p_vertex_attribute_descriptions, ((self.vertex_attribute_description_count)) as usize); }
}
impl Detach for vk::PipelineInputAssemblyStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineTessellationStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineViewportStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_viewports = copy::flat(bump, self.p_viewports, ((self.viewport_count)) as usize); self.p_scissors = copy::flat(bump, self.p_scissors, ((self.scissor_count)) as usize); }
}
impl Detach for vk::PipelineRasterizationStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineMultisampleStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_sample_mask = copy::flat(bump, self.p_sample_mask, (((self.rasterization_samples).as_raw() + 31) / 32) as usize); }
}
impl Detach for vk::PipelineColorBlendStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_attachments = copy::flat(bump, self.p_attachments, ((self.attachment_count)) as usize); }
}
impl Detach for vk::PipelineDynamicStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_dynamic_states = copy::flat(bump, self.p_dynamic_states, ((self.dynamic_state_count)) as usize); }
}
impl Detach for vk::PipelineDepthStencilStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::GraphicsPipelineCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_stages = copy::deep(bump, self.p_stages, ((self.stage_count)) as usize); self.p_vertex_input_state = copy::deep(bump, self.p_vertex_input_state, (1) as usize); self.p_input_assembly_state = copy::deep(bump, self.p_input_assembly_state, (1) as usize); self.p_tessellation_state = copy::deep(bump, self.p_tessellation_state, (1) as usize); self.p_viewport_state = copy::deep(bump, self.p_viewport_state, (1) as usize); self.p_rasterization_state = copy::deep(bump, self.p_rasterization_state, (1) as usize); self.p_multisample_state = copy::deep(bump, self.p_multisample_state, (1) as usize); self.p_depth_stencil_state = copy::deep(bump, self.p_depth_stencil_state, (1) as usize); self.p_color_blend_state = copy::deep(bump, self.p_color_blend_state, (1) as usize); self.p_dynamic_state = copy::deep(bump, self.p_dynamic_state, (1) as usize); }
}
impl Detach for vk::PipelineLayoutCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_set_layouts = copy::flat(bump, self.p_set_layouts, ((self.set_layout_count)) as usize); self.p_push_constant_ranges = copy::flat(bump, self.p_push_constant_ranges, ((self.push_constant_range_count)) as usize); }
}
impl Detach for vk::RenderPassBeginInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_clear_values = copy::flat(bump, self.p_clear_values, ((self.clear_value_count)) as usize); }
}
impl Detach for vk::SubpassDescription<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_input_attachments = copy::flat(bump, self.p_input_attachments, ((self.input_attachment_count)) as usize); self.p_color_attachments = copy::flat(bump, self.p_color_attachments, ((self.color_attachment_count)) as usize); self.p_resolve_attachments = copy::flat(bump, self.p_resolve_attachments, ((self.color_attachment_count)) as usize); self.p_depth_stencil_attachment = copy::flat(bump, self.p_depth_stencil_attachment, (1) as usize); self.p_preserve_attachments = copy::flat(bump, self.p_preserve_attachments, ((self.preserve_attachment_count)) as usize); }
}
impl Detach for vk::RenderPassCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_attachments = copy::flat(bump, self.p_attachments, ((self.attachment_count)) as usize); self.p_subpasses = copy::deep(bump, self.p_subpasses, ((self.subpass_count)) as usize); self.p_dependencies = copy::flat(bump, self.p_dependencies, ((self.dependency_count)) as usize); }
}
impl Detach for vk::FramebufferCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_attachments = copy::flat(bump, self.p_attachments, ((self.attachment_count)) as usize); }
}
impl Detach for vk::SubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_wait_semaphores = copy::flat(bump, self.p_wait_semaphores, ((self.wait_semaphore_count)) as usize); self.p_wait_dst_stage_mask = copy::flat(bump, self.p_wait_dst_stage_mask, ((self.wait_semaphore_count)) as usize); self.p_command_buffers = copy::flat(bump, self.p_command_buffers, ((self.command_buffer_count)) as usize); self.p_signal_semaphores = copy::flat(bump, self.p_signal_semaphores, ((self.signal_semaphore_count)) as usize); }
}
impl Detach for vk::DisplayPresentInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PresentInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_wait_semaphores = copy::flat(bump, self.p_wait_semaphores, ((self.wait_semaphore_count)) as usize); self.p_swapchains = copy::flat(bump, self.p_swapchains, ((self.swapchain_count)) as usize); self.p_image_indices = copy::flat(bump, self.p_image_indices, ((self.swapchain_count)) as usize); self.p_results = std::ptr::null_mut(); }
}
impl Detach for vk::ValidationFeaturesEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_enabled_validation_features = copy::flat(bump, self.p_enabled_validation_features, ((self.enabled_validation_feature_count)) as usize); self.p_disabled_validation_features = copy::flat(bump, self.p_disabled_validation_features, ((self.disabled_validation_feature_count)) as usize); }
}
impl Detach for vk::PipelineRasterizationStateRasterizationOrderAMD<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::DebugMarkerMarkerInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_marker_name = copy::text(bump, self.p_marker_name); }
}
impl Detach for vk::Win32KeyedMutexAcquireReleaseInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_acquire_syncs = copy::flat(bump, self.p_acquire_syncs, ((self.acquire_count)) as usize); self.p_acquire_keys = copy::flat(bump, self.p_acquire_keys, ((self.acquire_count)) as usize); self.p_acquire_timeout_milliseconds = copy::flat(bump, self.p_acquire_timeout_milliseconds, ((self.acquire_count)) as usize); self.p_release_syncs = copy::flat(bump, self.p_release_syncs, ((self.release_count)) as usize); self.p_release_keys = copy::flat(bump, self.p_release_keys, ((self.release_count)) as usize); }
}
impl Detach for vk::PresentRegionsKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.swapchain_count)) as usize); }
}
impl Detach for vk::PresentRegionKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_rectangles = copy::flat(bump, self.p_rectangles, ((self.rectangle_count)) as usize); }
}
impl Detach for vk::Win32KeyedMutexAcquireReleaseInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_acquire_syncs = copy::flat(bump, self.p_acquire_syncs, ((self.acquire_count)) as usize); self.p_acquire_keys = copy::flat(bump, self.p_acquire_keys, ((self.acquire_count)) as usize); self.p_acquire_timeouts = copy::flat(bump, self.p_acquire_timeouts, ((self.acquire_count)) as usize); self.p_release_syncs = copy::flat(bump, self.p_release_syncs, ((self.release_count)) as usize); self.p_release_keys = copy::flat(bump, self.p_release_keys, ((self.release_count)) as usize); }
}
impl Detach for vk::D3D12FenceSubmitInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_wait_semaphore_values = copy::flat(bump, self.p_wait_semaphore_values, ((self.wait_semaphore_values_count)) as usize); self.p_signal_semaphore_values = copy::flat(bump, self.p_signal_semaphore_values, ((self.signal_semaphore_values_count)) as usize); }
}
impl Detach for vk::RenderPassMultiviewCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_view_masks = copy::flat(bump, self.p_view_masks, ((self.subpass_count)) as usize); self.p_view_offsets = copy::flat(bump, self.p_view_offsets, ((self.dependency_count)) as usize); self.p_correlation_masks = copy::flat(bump, self.p_correlation_masks, ((self.correlation_mask_count)) as usize); }
}
impl Detach for vk::DeviceGroupRenderPassBeginInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_device_render_areas = copy::flat(bump, self.p_device_render_areas, ((self.device_render_area_count)) as usize); }
}
impl Detach for vk::DeviceGroupSubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_wait_semaphore_device_indices = copy::flat(bump, self.p_wait_semaphore_device_indices, ((self.wait_semaphore_count)) as usize); self.p_command_buffer_device_masks = copy::flat(bump, self.p_command_buffer_device_masks, ((self.command_buffer_count)) as usize); self.p_signal_semaphore_device_indices = copy::flat(bump, self.p_signal_semaphore_device_indices, ((self.signal_semaphore_count)) as usize); }
}
impl Detach for vk::DeviceGroupBindSparseInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::DeviceGroupPresentInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_device_masks = copy::flat(bump, self.p_device_masks, ((self.swapchain_count)) as usize); }
}
impl Detach for vk::PresentIdKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_present_ids = copy::flat(bump, self.p_present_ids, ((self.swapchain_count)) as usize); }
}
impl Detach for types::PresentId2KHR {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_present_ids = copy::flat(bump, self.p_present_ids, ((self.swapchain_count)) as usize); }
}
impl Detach for vk::PresentTimesInfoGOOGLE<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_times = copy::flat(bump, self.p_times, ((self.swapchain_count)) as usize); }
}
impl Detach for vk::PipelineViewportWScalingStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_viewport_w_scalings = copy::flat(bump, self.p_viewport_w_scalings, ((self.viewport_count)) as usize); }
}
impl Detach for vk::PipelineViewportSwizzleStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_viewport_swizzles = copy::flat(bump, self.p_viewport_swizzles, ((self.viewport_count)) as usize); }
}
impl Detach for vk::PipelineDiscardRectangleStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_discard_rectangles = copy::flat(bump, self.p_discard_rectangles, ((self.discard_rectangle_count)) as usize); }
}
impl Detach for vk::RenderPassInputAttachmentAspectCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_aspect_references = copy::flat(bump, self.p_aspect_references, ((self.aspect_reference_count)) as usize); }
}
impl Detach for vk::PipelineTessellationDomainOriginStateCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::ConditionalRenderingBeginInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::ProtectedSubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineCoverageToColorStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::SampleLocationsInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_sample_locations = copy::flat(bump, self.p_sample_locations, ((self.sample_locations_count)) as usize); }
}
impl Detach for vk::AttachmentSampleLocationsEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.sample_locations_info.detach(bump); }
}
impl Detach for vk::SubpassSampleLocationsEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.sample_locations_info.detach(bump); }
}
impl Detach for vk::RenderPassSampleLocationsBeginInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_attachment_initial_sample_locations = copy::deep(bump, self.p_attachment_initial_sample_locations, ((self.attachment_initial_sample_locations_count)) as usize); self.p_post_subpass_sample_locations = copy::deep(bump, self.p_post_subpass_sample_locations, ((self.post_subpass_sample_locations_count)) as usize); }
}
impl Detach for vk::PipelineSampleLocationsStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.sample_locations_info.detach(bump); }
}
impl Detach for vk::PipelineColorBlendAdvancedStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::WriteDescriptorSetInlineUniformBlock<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_data = copy::bytes(bump, self.p_data, ((self.data_size)) as usize); }
}
impl Detach for vk::PipelineCoverageModulationStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_coverage_modulation_table = copy::flat(bump, self.p_coverage_modulation_table, ((self.coverage_modulation_table_count)) as usize); }
}
impl Detach for vk::ShaderModuleValidationCacheCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::DebugUtilsObjectNameInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_object_name = copy::text(bump, self.p_object_name); }
}
impl Detach for vk::DebugUtilsLabelEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_label_name = copy::text(bump, self.p_label_name); }
}
impl Detach for vk::PipelineRasterizationConservativeStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AttachmentDescription2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AttachmentReference2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::SubpassDescription2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_input_attachments = copy::deep(bump, self.p_input_attachments, ((self.input_attachment_count)) as usize); self.p_color_attachments = copy::deep(bump, self.p_color_attachments, ((self.color_attachment_count)) as usize); self.p_resolve_attachments = copy::deep(bump, self.p_resolve_attachments, ((self.color_attachment_count)) as usize); self.p_depth_stencil_attachment = copy::deep(bump, self.p_depth_stencil_attachment, (1) as usize); self.p_preserve_attachments = copy::flat(bump, self.p_preserve_attachments, ((self.preserve_attachment_count)) as usize); }
}
impl Detach for vk::SubpassDependency2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::RenderPassCreateInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_attachments = copy::deep(bump, self.p_attachments, ((self.attachment_count)) as usize); self.p_subpasses = copy::deep(bump, self.p_subpasses, ((self.subpass_count)) as usize); self.p_dependencies = copy::deep(bump, self.p_dependencies, ((self.dependency_count)) as usize); self.p_correlated_view_masks = copy::flat(bump, self.p_correlated_view_masks, ((self.correlated_view_mask_count)) as usize); }
}
impl Detach for vk::SubpassBeginInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::SubpassEndInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::TimelineSemaphoreSubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_wait_semaphore_values = copy::flat(bump, self.p_wait_semaphore_values, ((self.wait_semaphore_value_count)) as usize); self.p_signal_semaphore_values = copy::flat(bump, self.p_signal_semaphore_values, ((self.signal_semaphore_value_count)) as usize); }
}
impl Detach for vk::PipelineVertexInputDivisorStateCreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_vertex_binding_divisors = copy::flat(bump, self.p_vertex_binding_divisors, ((self.vertex_binding_divisor_count)) as usize); }
}
impl Detach for vk::ExternalFormatANDROID<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::SubpassDescriptionDepthStencilResolve<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_depth_stencil_resolve_attachment = copy::deep(bump, self.p_depth_stencil_resolve_attachment, (1) as usize); }
}
impl Detach for vk::PipelineRasterizationStateStreamCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineRepresentativeFragmentTestStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineViewportExclusiveScissorStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_exclusive_scissors = copy::flat(bump, self.p_exclusive_scissors, ((self.exclusive_scissor_count)) as usize); }
}
impl Detach for vk::ShadingRatePaletteNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_shading_rate_palette_entries = copy::flat(bump, self.p_shading_rate_palette_entries, ((self.shading_rate_palette_entry_count)) as usize); }
}
impl Detach for vk::PipelineViewportShadingRateImageStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_shading_rate_palettes = copy::deep(bump, self.p_shading_rate_palettes, ((self.viewport_count)) as usize); }
}
impl Detach for vk::CoarseSampleOrderCustomNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_sample_locations = copy::flat(bump, self.p_sample_locations, ((self.sample_location_count)) as usize); }
}
impl Detach for vk::PipelineViewportCoarseSampleOrderStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_custom_sample_orders = copy::deep(bump, self.p_custom_sample_orders, ((self.custom_sample_order_count)) as usize); }
}
impl Detach for vk::GeometryTrianglesNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::GeometryAABBNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::GeometryDataNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.triangles.detach(bump); self.aabbs.detach(bump); }
}
impl Detach for vk::GeometryNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.geometry.detach(bump); }
}
impl Detach for vk::AccelerationStructureInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_geometries = copy::deep(bump, self.p_geometries, ((self.geometry_count)) as usize); }
}
impl Detach for vk::WriteDescriptorSetAccelerationStructureKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_acceleration_structures = copy::flat(bump, self.p_acceleration_structures, ((self.acceleration_structure_count)) as usize); }
}
impl Detach for vk::WriteDescriptorSetAccelerationStructureNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_acceleration_structures = copy::flat(bump, self.p_acceleration_structures, ((self.acceleration_structure_count)) as usize); }
}
impl Detach for vk::RenderPassFragmentDensityMapCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineRasterizationDepthClipStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::FramebufferAttachmentsCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_attachment_image_infos = copy::deep(bump, self.p_attachment_image_infos, ((self.attachment_image_info_count)) as usize); }
}
impl Detach for vk::FramebufferAttachmentImageInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_view_formats = copy::flat(bump, self.p_view_formats, ((self.view_format_count)) as usize); }
}
impl Detach for vk::RenderPassAttachmentBeginInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_attachments = copy::flat(bump, self.p_attachments, ((self.attachment_count)) as usize); }
}
impl Detach for vk::PresentFrameTokenGGP<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineCoverageReductionStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AttachmentReferenceStencilLayout<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AttachmentDescriptionStencilLayout<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineRasterizationLineStateCreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineCompilerControlCreateInfoAMD<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AccelerationStructureGeometryTrianglesDataKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AccelerationStructureGeometryAabbsDataKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AccelerationStructureGeometryInstancesDataKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::AccelerationStructureGeometryLinearSweptSpheresDataNV {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::AccelerationStructureGeometrySpheresDataNV {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AccelerationStructureBuildGeometryInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_geometries = copy::deep(bump, self.p_geometries, ((self.geometry_count)) as usize); self.pp_geometries = copy::pointers(bump, self.pp_geometries, ((self.geometry_count)) as usize); }
}
impl Detach for vk::CopyAccelerationStructureInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::CopyAccelerationStructureToMemoryInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::CopyMemoryToAccelerationStructureInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineLibraryCreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_libraries = copy::flat(bump, self.p_libraries, ((self.library_count)) as usize); }
}
impl Detach for vk::RenderPassTransformBeginInfoQCOM<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::CopyCommandTransformInfoQCOM<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::BufferCopy2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::ImageCopy2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::ImageBlit2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::BufferImageCopy2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::ImageResolve2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::CopyBufferInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); }
}
impl Detach for vk::CopyImageInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); }
}
impl Detach for vk::BlitImageInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); }
}
impl Detach for vk::CopyBufferToImageInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); }
}
impl Detach for vk::CopyImageToBufferInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); }
}
impl Detach for vk::ResolveImageInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_regions = copy::deep(bump, self.p_regions, ((self.region_count)) as usize); }
}
impl Detach for vk::FragmentShadingRateAttachmentInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_fragment_shading_rate_attachment = copy::deep(bump, self.p_fragment_shading_rate_attachment, (1) as usize); }
}
impl Detach for vk::PipelineFragmentShadingRateStateCreateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineFragmentShadingRateEnumStateCreateInfoNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::GeneratedCommandsPipelineInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::GeneratedCommandsShaderInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_shaders = copy::flat(bump, self.p_shaders, ((self.shader_count)) as usize); }
}
impl Detach for types::GeneratedCommandsInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineViewportDepthClipControlCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::PipelineViewportDepthClampControlCreateInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_depth_clamp_range = copy::flat(bump, self.p_depth_clamp_range, (1) as usize); }
}
impl Detach for vk::VertexInputBindingDescription2EXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::VertexInputAttributeDescription2EXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineColorWriteCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_color_write_enables = copy::flat(bump, self.p_color_write_enables, ((self.attachment_count)) as usize); }
}
impl Detach for vk::MemoryBarrier2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::ImageMemoryBarrier2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::BufferMemoryBarrier2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::MemoryBarrierAccessFlags3KHR {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::DependencyInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_memory_barriers = copy::deep(bump, self.p_memory_barriers, ((self.memory_barrier_count)) as usize); self.p_buffer_memory_barriers = copy::deep(bump, self.p_buffer_memory_barriers, ((self.buffer_memory_barrier_count)) as usize); self.p_image_memory_barriers = copy::deep(bump, self.p_image_memory_barriers, ((self.image_memory_barrier_count)) as usize); }
}
impl Detach for vk::SemaphoreSubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::CommandBufferSubmitInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::SubmitInfo2<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_wait_semaphore_infos = copy::deep(bump, self.p_wait_semaphore_infos, ((self.wait_semaphore_info_count)) as usize); self.p_command_buffer_infos = copy::deep(bump, self.p_command_buffer_infos, ((self.command_buffer_info_count)) as usize); self.p_signal_semaphore_infos = copy::deep(bump, self.p_signal_semaphore_infos, ((self.signal_semaphore_info_count)) as usize); }
}
impl Detach for vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::DescriptorBufferBindingInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::DescriptorBufferBindingPushDescriptorBufferHandleEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AccelerationStructureGeometryMotionTrianglesDataNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineRenderingCreateInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_color_attachment_formats = copy::flat(bump, self.p_color_attachment_formats, ((self.color_attachment_count)) as usize); }
}
impl Detach for vk::RenderingInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_color_attachments = copy::deep(bump, self.p_color_attachments, ((self.color_attachment_count)) as usize); self.p_depth_attachment = copy::deep(bump, self.p_depth_attachment, (1) as usize); self.p_stencil_attachment = copy::deep(bump, self.p_stencil_attachment, (1) as usize); }
}
impl Detach for vk::RenderingAttachmentInfo<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::RenderingFragmentShadingRateAttachmentInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::RenderingFragmentDensityMapAttachmentInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AttachmentSampleCountInfoAMD<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_color_attachment_samples = copy::flat(bump, self.p_color_attachment_samples, ((self.color_attachment_count)) as usize); }
}
impl Detach for vk::MultiviewPerViewAttributesInfoNVX<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::GraphicsPipelineLibraryCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineShaderStageModuleIdentifierCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_identifier = copy::flat(bump, self.p_identifier, ((self.identifier_size)) as usize); }
}
impl Detach for vk::RenderPassCreationControlEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::MicromapBuildInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_usage_counts = copy::flat(bump, self.p_usage_counts, ((self.usage_counts_count)) as usize); self.pp_usage_counts = copy::flat_pointers(bump, self.pp_usage_counts, ((self.usage_counts_count)) as usize); }
}
impl Detach for vk::CopyMicromapInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::CopyMicromapToMemoryInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::CopyMemoryToMicromapInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AccelerationStructureTrianglesOpacityMicromapEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_usage_counts = copy::flat(bump, self.p_usage_counts, ((self.usage_counts_count)) as usize); self.pp_usage_counts = copy::flat_pointers(bump, self.pp_usage_counts, ((self.usage_counts_count)) as usize); }
}
impl Detach for vk::AccelerationStructureTrianglesDisplacementMicromapNV<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_usage_counts = copy::flat(bump, self.p_usage_counts, ((self.usage_counts_count)) as usize); self.pp_usage_counts = copy::flat_pointers(bump, self.pp_usage_counts, ((self.usage_counts_count)) as usize); }
}
impl Detach for vk::ExternalMemoryAcquireUnmodifiedEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::PipelineRobustnessCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::AmigoProfilingSubmitInfoSEC<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::AttachmentFeedbackLoopInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::DepthBiasInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::DepthBiasRepresentationInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::DecompressMemoryInfoEXT {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_regions = copy::flat(bump, self.p_regions, ((self.region_count)) as usize); }
}
impl Detach for vk::FrameBoundaryEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_images = copy::flat(bump, self.p_images, ((self.image_count)) as usize); self.p_buffers = copy::flat(bump, self.p_buffers, ((self.buffer_count)) as usize); self.p_tag = copy::bytes(bump, self.p_tag, ((self.tag_size)) as usize); }
}
impl Detach for vk::SwapchainPresentFenceInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_fences = copy::flat(bump, self.p_fences, ((self.swapchain_count)) as usize); }
}
impl Detach for vk::SwapchainPresentModeInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_present_modes = copy::flat(bump, self.p_present_modes, ((self.swapchain_count)) as usize); }
}
impl Detach for vk::MultiviewPerViewRenderAreasRenderPassBeginInfoQCOM<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_per_view_render_areas = copy::flat(bump, self.p_per_view_render_areas, ((self.per_view_render_area_count)) as usize); }
}
impl Detach for vk::ShaderCreateInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_code = copy::bytes(bump, self.p_code, ((self.code_size)) as usize); self.p_name = copy::text(bump, self.p_name); self.p_set_layouts = copy::flat(bump, self.p_set_layouts, ((self.set_layout_count)) as usize); self.p_push_constant_ranges = copy::flat(bump, self.p_push_constant_ranges, ((self.push_constant_range_count)) as usize); self.p_specialization_info = copy::deep(bump, self.p_specialization_info, (1) as usize); }
}
impl Detach for vk::BindDescriptorSetsInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_descriptor_sets = copy::flat(bump, self.p_descriptor_sets, ((self.descriptor_set_count)) as usize); self.p_dynamic_offsets = copy::flat(bump, self.p_dynamic_offsets, ((self.dynamic_offset_count)) as usize); }
}
impl Detach for vk::PushConstantsInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_values = copy::bytes(bump, self.p_values, ((self.size)) as usize); }
}
impl Detach for vk::PushDescriptorSetInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_descriptor_writes = copy::deep(bump, self.p_descriptor_writes, ((self.descriptor_write_count)) as usize); }
}
impl Detach for vk::PushDescriptorSetWithTemplateInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::SetDescriptorBufferOffsetsInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_buffer_indices = copy::flat(bump, self.p_buffer_indices, ((self.set_count)) as usize); self.p_offsets = copy::flat(bump, self.p_offsets, ((self.set_count)) as usize); }
}
impl Detach for vk::BindDescriptorBufferEmbeddedSamplersInfoEXT<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::BlitImageCubicWeightsInfoQCOM<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for vk::RenderingAttachmentLocationInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_color_attachment_locations = copy::flat(bump, self.p_color_attachment_locations, ((self.color_attachment_count)) as usize); }
}
impl Detach for vk::RenderingInputAttachmentIndexInfoKHR<'static> {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; self.p_color_attachment_input_indices = copy::flat(bump, self.p_color_attachment_input_indices, ((self.color_attachment_count)) as usize); self.p_depth_input_attachment_index = copy::flat(bump, self.p_depth_input_attachment_index, (1) as usize); self.p_stencil_input_attachment_index = copy::flat(bump, self.p_stencil_input_attachment_index, (1) as usize); }
}
impl Detach for types::PipelineFragmentDensityMapLayeredCreateInfoVALVE {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::SetPresentConfigNV {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::ExternalFormatOHOS {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}
impl Detach for types::ComputeOccupancyPriorityParametersNV {
    unsafe fn detach(&mut self, bump: &Bump) { self.p_next = copy::chain(bump, self.p_next.cast()) as _; }
}

/// A deep copy of a chain member and what follows it; `None` if its type is not known.
pub unsafe fn member(bump: &Bump, tag: i32, member: *const c_void) -> Option<*const c_void> {
    Some(match tag {
        1000470006 => copy::deep::<vk::BufferUsageFlags2CreateInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        16 => copy::deep::<vk::ShaderModuleCreateInfo<'static>>(bump, member.cast(), 1).cast(),
        1000470005 => copy::deep::<vk::PipelineCreateFlags2CreateInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        30 => copy::deep::<vk::PipelineLayoutCreateInfo<'static>>(bump, member.cast(), 1).cast(),
        1000003000 => copy::deep::<vk::DisplayPresentInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000247000 => copy::deep::<vk::ValidationFeaturesEXT<'static>>(bump, member.cast(), 1).cast(),
        1000018000 => copy::deep::<vk::PipelineRasterizationStateRasterizationOrderAMD<'static>>(bump, member.cast(), 1).cast(),
        1000058000 => copy::deep::<vk::Win32KeyedMutexAcquireReleaseInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000084000 => copy::deep::<vk::PresentRegionsKHR<'static>>(bump, member.cast(), 1).cast(),
        1000075000 => copy::deep::<vk::Win32KeyedMutexAcquireReleaseInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000078002 => copy::deep::<vk::D3D12FenceSubmitInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000053000 => copy::deep::<vk::RenderPassMultiviewCreateInfo<'static>>(bump, member.cast(), 1).cast(),
        1000060003 => copy::deep::<vk::DeviceGroupRenderPassBeginInfo<'static>>(bump, member.cast(), 1).cast(),
        1000060005 => copy::deep::<vk::DeviceGroupSubmitInfo<'static>>(bump, member.cast(), 1).cast(),
        1000060006 => copy::deep::<vk::DeviceGroupBindSparseInfo<'static>>(bump, member.cast(), 1).cast(),
        1000060011 => copy::deep::<vk::DeviceGroupPresentInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000294000 => copy::deep::<vk::PresentIdKHR<'static>>(bump, member.cast(), 1).cast(),
        1000479001 => copy::deep::<types::PresentId2KHR>(bump, member.cast(), 1).cast(),
        1000092000 => copy::deep::<vk::PresentTimesInfoGOOGLE<'static>>(bump, member.cast(), 1).cast(),
        1000087000 => copy::deep::<vk::PipelineViewportWScalingStateCreateInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000098000 => copy::deep::<vk::PipelineViewportSwizzleStateCreateInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000099001 => copy::deep::<vk::PipelineDiscardRectangleStateCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000117001 => copy::deep::<vk::RenderPassInputAttachmentAspectCreateInfo<'static>>(bump, member.cast(), 1).cast(),
        1000117003 => copy::deep::<vk::PipelineTessellationDomainOriginStateCreateInfo<'static>>(bump, member.cast(), 1).cast(),
        1000145000 => copy::deep::<vk::ProtectedSubmitInfo<'static>>(bump, member.cast(), 1).cast(),
        1000149000 => copy::deep::<vk::PipelineCoverageToColorStateCreateInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000143000 => copy::deep::<vk::SampleLocationsInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000143001 => copy::deep::<vk::RenderPassSampleLocationsBeginInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000143002 => copy::deep::<vk::PipelineSampleLocationsStateCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000148002 => copy::deep::<vk::PipelineColorBlendAdvancedStateCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000138002 => copy::deep::<vk::WriteDescriptorSetInlineUniformBlock<'static>>(bump, member.cast(), 1).cast(),
        1000152000 => copy::deep::<vk::PipelineCoverageModulationStateCreateInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000160001 => copy::deep::<vk::ShaderModuleValidationCacheCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000128000 => copy::deep::<vk::DebugUtilsObjectNameInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000101001 => copy::deep::<vk::PipelineRasterizationConservativeStateCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000207003 => copy::deep::<vk::TimelineSemaphoreSubmitInfo<'static>>(bump, member.cast(), 1).cast(),
        1000190001 => copy::deep::<vk::PipelineVertexInputDivisorStateCreateInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000129005 => copy::deep::<vk::ExternalFormatANDROID<'static>>(bump, member.cast(), 1).cast(),
        1000199001 => copy::deep::<vk::SubpassDescriptionDepthStencilResolve<'static>>(bump, member.cast(), 1).cast(),
        1000028002 => copy::deep::<vk::PipelineRasterizationStateStreamCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000166001 => copy::deep::<vk::PipelineRepresentativeFragmentTestStateCreateInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000205000 => copy::deep::<vk::PipelineViewportExclusiveScissorStateCreateInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000164000 => copy::deep::<vk::PipelineViewportShadingRateImageStateCreateInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000164005 => copy::deep::<vk::PipelineViewportCoarseSampleOrderStateCreateInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000150007 => copy::deep::<vk::WriteDescriptorSetAccelerationStructureKHR<'static>>(bump, member.cast(), 1).cast(),
        1000165007 => copy::deep::<vk::WriteDescriptorSetAccelerationStructureNV<'static>>(bump, member.cast(), 1).cast(),
        1000218002 => copy::deep::<vk::RenderPassFragmentDensityMapCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000102001 => copy::deep::<vk::PipelineRasterizationDepthClipStateCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000108001 => copy::deep::<vk::FramebufferAttachmentsCreateInfo<'static>>(bump, member.cast(), 1).cast(),
        1000108003 => copy::deep::<vk::RenderPassAttachmentBeginInfo<'static>>(bump, member.cast(), 1).cast(),
        1000191000 => copy::deep::<vk::PresentFrameTokenGGP<'static>>(bump, member.cast(), 1).cast(),
        1000250001 => copy::deep::<vk::PipelineCoverageReductionStateCreateInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000241001 => copy::deep::<vk::AttachmentReferenceStencilLayout<'static>>(bump, member.cast(), 1).cast(),
        1000241002 => copy::deep::<vk::AttachmentDescriptionStencilLayout<'static>>(bump, member.cast(), 1).cast(),
        1000225001 => copy::deep::<vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo<'static>>(bump, member.cast(), 1).cast(),
        1000259001 => copy::deep::<vk::PipelineRasterizationLineStateCreateInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000183000 => copy::deep::<vk::PipelineCompilerControlCreateInfoAMD<'static>>(bump, member.cast(), 1).cast(),
        1000429009 => copy::deep::<types::AccelerationStructureGeometryLinearSweptSpheresDataNV>(bump, member.cast(), 1).cast(),
        1000429010 => copy::deep::<types::AccelerationStructureGeometrySpheresDataNV>(bump, member.cast(), 1).cast(),
        1000290000 => copy::deep::<vk::PipelineLibraryCreateInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000282001 => copy::deep::<vk::RenderPassTransformBeginInfoQCOM<'static>>(bump, member.cast(), 1).cast(),
        1000333000 => copy::deep::<vk::CopyCommandTransformInfoQCOM<'static>>(bump, member.cast(), 1).cast(),
        1000226000 => copy::deep::<vk::FragmentShadingRateAttachmentInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000226001 => copy::deep::<vk::PipelineFragmentShadingRateStateCreateInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000326002 => copy::deep::<vk::PipelineFragmentShadingRateEnumStateCreateInfoNV<'static>>(bump, member.cast(), 1).cast(),
        1000572013 => copy::deep::<types::GeneratedCommandsPipelineInfoEXT>(bump, member.cast(), 1).cast(),
        1000572014 => copy::deep::<types::GeneratedCommandsShaderInfoEXT>(bump, member.cast(), 1).cast(),
        1000355001 => copy::deep::<vk::PipelineViewportDepthClipControlCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000582001 => copy::deep::<types::PipelineViewportDepthClampControlCreateInfoEXT>(bump, member.cast(), 1).cast(),
        1000381001 => copy::deep::<vk::PipelineColorWriteCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000314000 => copy::deep::<vk::MemoryBarrier2<'static>>(bump, member.cast(), 1).cast(),
        1000574002 => copy::deep::<types::MemoryBarrierAccessFlags3KHR>(bump, member.cast(), 1).cast(),
        1000254001 => copy::deep::<vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000316012 => copy::deep::<vk::DescriptorBufferBindingPushDescriptorBufferHandleEXT<'static>>(bump, member.cast(), 1).cast(),
        1000327000 => copy::deep::<vk::AccelerationStructureGeometryMotionTrianglesDataNV<'static>>(bump, member.cast(), 1).cast(),
        1000044002 => copy::deep::<vk::PipelineRenderingCreateInfo<'static>>(bump, member.cast(), 1).cast(),
        1000044006 => copy::deep::<vk::RenderingFragmentShadingRateAttachmentInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000044007 => copy::deep::<vk::RenderingFragmentDensityMapAttachmentInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000044008 => copy::deep::<vk::AttachmentSampleCountInfoAMD<'static>>(bump, member.cast(), 1).cast(),
        1000044009 => copy::deep::<vk::MultiviewPerViewAttributesInfoNVX<'static>>(bump, member.cast(), 1).cast(),
        1000320002 => copy::deep::<vk::GraphicsPipelineLibraryCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000462002 => copy::deep::<vk::PipelineShaderStageModuleIdentifierCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000458001 => copy::deep::<vk::RenderPassCreationControlEXT<'static>>(bump, member.cast(), 1).cast(),
        1000396009 => copy::deep::<vk::AccelerationStructureTrianglesOpacityMicromapEXT<'static>>(bump, member.cast(), 1).cast(),
        1000397002 => copy::deep::<vk::AccelerationStructureTrianglesDisplacementMicromapNV<'static>>(bump, member.cast(), 1).cast(),
        1000453000 => copy::deep::<vk::ExternalMemoryAcquireUnmodifiedEXT<'static>>(bump, member.cast(), 1).cast(),
        1000068000 => copy::deep::<vk::PipelineRobustnessCreateInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000485001 => copy::deep::<vk::AmigoProfilingSubmitInfoSEC<'static>>(bump, member.cast(), 1).cast(),
        1000527001 => copy::deep::<types::AttachmentFeedbackLoopInfoEXT>(bump, member.cast(), 1).cast(),
        1000283002 => copy::deep::<vk::DepthBiasRepresentationInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000375001 => copy::deep::<vk::FrameBoundaryEXT<'static>>(bump, member.cast(), 1).cast(),
        1000275001 => copy::deep::<vk::SwapchainPresentFenceInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000275003 => copy::deep::<vk::SwapchainPresentModeInfoEXT<'static>>(bump, member.cast(), 1).cast(),
        1000510001 => copy::deep::<vk::MultiviewPerViewRenderAreasRenderPassBeginInfoQCOM<'static>>(bump, member.cast(), 1).cast(),
        1000519002 => copy::deep::<vk::BlitImageCubicWeightsInfoQCOM<'static>>(bump, member.cast(), 1).cast(),
        1000232001 => copy::deep::<vk::RenderingAttachmentLocationInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000232002 => copy::deep::<vk::RenderingInputAttachmentIndexInfoKHR<'static>>(bump, member.cast(), 1).cast(),
        1000611002 => copy::deep::<types::PipelineFragmentDensityMapLayeredCreateInfoVALVE>(bump, member.cast(), 1).cast(),
        1000613000 => copy::deep::<types::SetPresentConfigNV>(bump, member.cast(), 1).cast(),
        1000452005 => copy::deep::<types::ExternalFormatOHOS>(bump, member.cast(), 1).cast(),
        _ => return None,
    })
}
