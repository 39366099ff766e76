// Written by scripts/generate from vk.xml. Do not edit.

pub(super) const COUNT: usize = 268;

pub(super) static NAMES: [&[&CStr]; COUNT] = [
    &[c"vkCmdBindPipeline"],
    &[c"vkCmdSetAttachmentFeedbackLoopEnableEXT"],
    &[c"vkCmdSetViewport"],
    &[c"vkCmdSetScissor"],
    &[c"vkCmdSetLineWidth"],
    &[c"vkCmdSetDepthBias"],
    &[c"vkCmdSetBlendConstants"],
    &[c"vkCmdSetDepthBounds"],
    &[c"vkCmdSetStencilCompareMask"],
    &[c"vkCmdSetStencilWriteMask"],
    &[c"vkCmdSetStencilReference"],
    &[c"vkCmdBindDescriptorSets"],
    &[c"vkCmdBindIndexBuffer"],
    &[c"vkCmdBindVertexBuffers"],
    &[c"vkCmdDraw"],
    &[c"vkCmdDrawIndexed"],
    &[c"vkCmdDrawMultiEXT"],
    &[c"vkCmdDrawMultiIndexedEXT"],
    &[c"vkCmdDrawIndirect"],
    &[c"vkCmdDrawIndexedIndirect"],
    &[c"vkCmdDispatch"],
    &[c"vkCmdDispatchIndirect"],
    &[c"vkCmdCopyBuffer"],
    &[c"vkCmdCopyImage"],
    &[c"vkCmdBlitImage"],
    &[c"vkCmdCopyBufferToImage"],
    &[c"vkCmdCopyImageToBuffer"],
    &[c"vkCmdCopyMemoryIndirectNV"],
    &[c"vkCmdCopyMemoryIndirectKHR"],
    &[c"vkCmdCopyMemoryToImageIndirectNV"],
    &[c"vkCmdCopyMemoryToImageIndirectKHR"],
    &[c"vkCmdUpdateBuffer"],
    &[c"vkCmdFillBuffer"],
    &[c"vkCmdClearColorImage"],
    &[c"vkCmdClearDepthStencilImage"],
    &[c"vkCmdClearAttachments"],
    &[c"vkCmdResolveImage"],
    &[c"vkCmdSetEvent"],
    &[c"vkCmdResetEvent"],
    &[c"vkCmdWaitEvents"],
    &[c"vkCmdPipelineBarrier"],
    &[c"vkCmdBeginQuery"],
    &[c"vkCmdEndQuery"],
    &[c"vkCmdBeginConditionalRenderingEXT"],
    &[c"vkCmdEndConditionalRenderingEXT"],
    &[c"vkCmdResetQueryPool"],
    &[c"vkCmdWriteTimestamp"],
    &[c"vkCmdCopyQueryPoolResults"],
    &[c"vkCmdPushConstants"],
    &[c"vkCmdBeginRenderPass"],
    &[c"vkCmdNextSubpass"],
    &[c"vkCmdEndRenderPass"],
    &[c"vkCmdExecuteCommands"],
    &[c"vkCmdDebugMarkerBeginEXT"],
    &[c"vkCmdDebugMarkerEndEXT"],
    &[c"vkCmdDebugMarkerInsertEXT"],
    &[c"vkCmdExecuteGeneratedCommandsEXT"],
    &[c"vkCmdPreprocessGeneratedCommandsEXT"],
    &[c"vkCmdPushDescriptorSetKHR", c"vkCmdPushDescriptorSet"],
    &[c"vkCmdSetDeviceMaskKHR", c"vkCmdSetDeviceMask"],
    &[c"vkCmdDispatchBaseKHR", c"vkCmdDispatchBase"],
    &[c"vkCmdPushDescriptorSetWithTemplateKHR", c"vkCmdPushDescriptorSetWithTemplate"],
    &[c"vkCmdSetViewportWScalingNV"],
    &[c"vkCmdSetDiscardRectangleEXT"],
    &[c"vkCmdSetDiscardRectangleEnableEXT"],
    &[c"vkCmdSetDiscardRectangleModeEXT"],
    &[c"vkCmdSetSampleLocationsEXT"],
    &[c"vkCmdBeginDebugUtilsLabelEXT"],
    &[c"vkCmdEndDebugUtilsLabelEXT"],
    &[c"vkCmdInsertDebugUtilsLabelEXT"],
    &[c"vkCmdWriteBufferMarkerAMD"],
    &[c"vkCmdBeginRenderPass2KHR", c"vkCmdBeginRenderPass2"],
    &[c"vkCmdNextSubpass2KHR", c"vkCmdNextSubpass2"],
    &[c"vkCmdEndRenderPass2KHR", c"vkCmdEndRenderPass2"],
    &[c"vkCmdDrawIndirectCountAMD", c"vkCmdDrawIndirectCountKHR", c"vkCmdDrawIndirectCount"],
    &[c"vkCmdDrawIndexedIndirectCountAMD", c"vkCmdDrawIndexedIndirectCountKHR", c"vkCmdDrawIndexedIndirectCount"],
    &[c"vkCmdSetCheckpointNV"],
    &[c"vkCmdBindTransformFeedbackBuffersEXT"],
    &[c"vkCmdBeginTransformFeedbackEXT"],
    &[c"vkCmdEndTransformFeedbackEXT"],
    &[c"vkCmdBeginQueryIndexedEXT"],
    &[c"vkCmdEndQueryIndexedEXT"],
    &[c"vkCmdDrawIndirectByteCountEXT"],
    &[c"vkCmdSetExclusiveScissorNV"],
    &[c"vkCmdSetExclusiveScissorEnableNV"],
    &[c"vkCmdBindShadingRateImageNV"],
    &[c"vkCmdSetViewportShadingRatePaletteNV"],
    &[c"vkCmdSetCoarseSampleOrderNV"],
    &[c"vkCmdDrawMeshTasksEXT"],
    &[c"vkCmdDrawMeshTasksIndirectEXT"],
    &[c"vkCmdDrawMeshTasksIndirectCountEXT"],
    &[c"vkCmdBindInvocationMaskHUAWEI"],
    &[c"vkCmdCopyAccelerationStructureNV"],
    &[c"vkCmdCopyAccelerationStructureKHR"],
    &[c"vkCmdCopyAccelerationStructureToMemoryKHR"],
    &[c"vkCmdCopyMemoryToAccelerationStructureKHR"],
    &[c"vkCmdWriteAccelerationStructuresPropertiesKHR"],
    &[c"vkCmdWriteAccelerationStructuresPropertiesNV"],
    &[c"vkCmdBuildAccelerationStructureNV"],
    &[c"vkCmdTraceRaysKHR"],
    &[c"vkCmdTraceRaysNV"],
    &[c"vkCmdTraceRaysIndirectKHR"],
    &[c"vkCmdTraceRaysIndirect2KHR"],
    &[c"vkCmdSetRayTracingPipelineStackSizeKHR"],
    &[c"vkCmdSetLineStippleEXT", c"vkCmdSetLineStippleKHR", c"vkCmdSetLineStipple"],
    &[c"vkCmdBuildAccelerationStructuresKHR"],
    &[c"vkCmdBuildAccelerationStructuresIndirectKHR"],
    &[c"vkCmdSetCullModeEXT", c"vkCmdSetCullMode"],
    &[c"vkCmdSetFrontFaceEXT", c"vkCmdSetFrontFace"],
    &[c"vkCmdSetPrimitiveTopologyEXT", c"vkCmdSetPrimitiveTopology"],
    &[c"vkCmdSetViewportWithCountEXT", c"vkCmdSetViewportWithCount"],
    &[c"vkCmdSetScissorWithCountEXT", c"vkCmdSetScissorWithCount"],
    &[c"vkCmdBindIndexBuffer2KHR", c"vkCmdBindIndexBuffer2"],
    &[c"vkCmdBindVertexBuffers2EXT", c"vkCmdBindVertexBuffers2"],
    &[c"vkCmdSetDepthTestEnableEXT", c"vkCmdSetDepthTestEnable"],
    &[c"vkCmdSetDepthWriteEnableEXT", c"vkCmdSetDepthWriteEnable"],
    &[c"vkCmdSetDepthCompareOpEXT", c"vkCmdSetDepthCompareOp"],
    &[c"vkCmdSetDepthBoundsTestEnableEXT", c"vkCmdSetDepthBoundsTestEnable"],
    &[c"vkCmdSetStencilTestEnableEXT", c"vkCmdSetStencilTestEnable"],
    &[c"vkCmdSetStencilOpEXT", c"vkCmdSetStencilOp"],
    &[c"vkCmdSetPatchControlPointsEXT"],
    &[c"vkCmdSetRasterizerDiscardEnableEXT", c"vkCmdSetRasterizerDiscardEnable"],
    &[c"vkCmdSetDepthBiasEnableEXT", c"vkCmdSetDepthBiasEnable"],
    &[c"vkCmdSetLogicOpEXT"],
    &[c"vkCmdSetPrimitiveRestartEnableEXT", c"vkCmdSetPrimitiveRestartEnable"],
    &[c"vkCmdSetTessellationDomainOriginEXT"],
    &[c"vkCmdSetDepthClampEnableEXT"],
    &[c"vkCmdSetPolygonModeEXT"],
    &[c"vkCmdSetRasterizationSamplesEXT"],
    &[c"vkCmdSetSampleMaskEXT"],
    &[c"vkCmdSetAlphaToCoverageEnableEXT"],
    &[c"vkCmdSetAlphaToOneEnableEXT"],
    &[c"vkCmdSetLogicOpEnableEXT"],
    &[c"vkCmdSetColorBlendEnableEXT"],
    &[c"vkCmdSetColorBlendEquationEXT"],
    &[c"vkCmdSetColorWriteMaskEXT"],
    &[c"vkCmdSetRasterizationStreamEXT"],
    &[c"vkCmdSetConservativeRasterizationModeEXT"],
    &[c"vkCmdSetExtraPrimitiveOverestimationSizeEXT"],
    &[c"vkCmdSetDepthClipEnableEXT"],
    &[c"vkCmdSetSampleLocationsEnableEXT"],
    &[c"vkCmdSetColorBlendAdvancedEXT"],
    &[c"vkCmdSetProvokingVertexModeEXT"],
    &[c"vkCmdSetLineRasterizationModeEXT"],
    &[c"vkCmdSetLineStippleEnableEXT"],
    &[c"vkCmdSetDepthClipNegativeOneToOneEXT"],
    &[c"vkCmdSetViewportWScalingEnableNV"],
    &[c"vkCmdSetViewportSwizzleNV"],
    &[c"vkCmdSetCoverageToColorEnableNV"],
    &[c"vkCmdSetCoverageToColorLocationNV"],
    &[c"vkCmdSetCoverageModulationModeNV"],
    &[c"vkCmdSetCoverageModulationTableEnableNV"],
    &[c"vkCmdSetCoverageModulationTableNV"],
    &[c"vkCmdSetShadingRateImageEnableNV"],
    &[c"vkCmdSetCoverageReductionModeNV"],
    &[c"vkCmdSetRepresentativeFragmentTestEnableNV"],
    &[c"vkCmdCopyBuffer2KHR", c"vkCmdCopyBuffer2"],
    &[c"vkCmdCopyImage2KHR", c"vkCmdCopyImage2"],
    &[c"vkCmdBlitImage2KHR", c"vkCmdBlitImage2"],
    &[c"vkCmdCopyBufferToImage2KHR", c"vkCmdCopyBufferToImage2"],
    &[c"vkCmdCopyImageToBuffer2KHR", c"vkCmdCopyImageToBuffer2"],
    &[c"vkCmdResolveImage2KHR", c"vkCmdResolveImage2"],
    &[c"vkCmdSetFragmentShadingRateKHR"],
    &[c"vkCmdSetFragmentShadingRateEnumNV"],
    &[c"vkCmdSetVertexInputEXT"],
    &[c"vkCmdSetColorWriteEnableEXT"],
    &[c"vkCmdSetEvent2KHR", c"vkCmdSetEvent2"],
    &[c"vkCmdResetEvent2KHR", c"vkCmdResetEvent2"],
    &[c"vkCmdWaitEvents2KHR", c"vkCmdWaitEvents2"],
    &[c"vkCmdPipelineBarrier2KHR", c"vkCmdPipelineBarrier2"],
    &[c"vkCmdWriteTimestamp2KHR", c"vkCmdWriteTimestamp2"],
    &[c"vkCmdWriteBufferMarker2AMD"],
    &[c"vkCmdDecompressMemoryNV"],
    &[c"vkCmdDecompressMemoryIndirectCountNV"],
    &[c"vkCmdDecompressMemoryEXT"],
    &[c"vkCmdDecompressMemoryIndirectCountEXT"],
    &[c"vkCmdBindDescriptorBuffersEXT"],
    &[c"vkCmdSetDescriptorBufferOffsetsEXT"],
    &[c"vkCmdBindDescriptorBufferEmbeddedSamplersEXT"],
    &[c"vkCmdBeginRenderingKHR", c"vkCmdBeginRendering"],
    &[c"vkCmdEndRenderingKHR", c"vkCmdEndRendering"],
    &[c"vkCmdBuildMicromapsEXT"],
    &[c"vkCmdCopyMicromapEXT"],
    &[c"vkCmdCopyMicromapToMemoryEXT"],
    &[c"vkCmdCopyMemoryToMicromapEXT"],
    &[c"vkCmdWriteMicromapsPropertiesEXT"],
    &[c"vkCmdSetDepthBias2EXT"],
    &[c"vkCmdBindShadersEXT"],
    &[c"vkCmdBindDescriptorSets2KHR", c"vkCmdBindDescriptorSets2"],
    &[c"vkCmdPushConstants2KHR", c"vkCmdPushConstants2"],
    &[c"vkCmdPushDescriptorSet2KHR", c"vkCmdPushDescriptorSet2"],
    &[c"vkCmdPushDescriptorSetWithTemplate2KHR", c"vkCmdPushDescriptorSetWithTemplate2"],
    &[c"vkCmdSetDescriptorBufferOffsets2EXT"],
    &[c"vkCmdBindDescriptorBufferEmbeddedSamplers2EXT"],
    &[c"vkCmdSetRenderingAttachmentLocationsKHR", c"vkCmdSetRenderingAttachmentLocations"],
    &[c"vkCmdSetRenderingInputAttachmentIndicesKHR", c"vkCmdSetRenderingInputAttachmentIndices"],
    &[c"vkCmdSetDepthClampRangeEXT"],
    &[c"vkCmdSetComputeOccupancyPriorityNV"],
    &[c"vkCreateShaderModule"],
    &[c"vkDestroyShaderModule"],
    &[c"vkCreateGraphicsPipelines"],
    &[c"vkCreateComputePipelines"],
    &[c"vkDestroyPipeline"],
    &[c"vkCreateShadersEXT"],
    &[c"vkDestroyShaderEXT"],
    &[c"vkGetShaderBinaryDataEXT"],
    &[c"vkGetShaderModuleIdentifierEXT"],
    &[c"vkGetShaderModuleCreateInfoIdentifierEXT"],
    &[c"vkCreatePipelineLayout"],
    &[c"vkDestroyPipelineLayout"],
    &[c"vkCreateRenderPass"],
    &[c"vkCreateRenderPass2KHR", c"vkCreateRenderPass2"],
    &[c"vkDestroyRenderPass"],
    &[c"vkCreateDescriptorSetLayout"],
    &[c"vkDestroyDescriptorSetLayout"],
    &[c"vkCreateCommandPool"],
    &[c"vkDestroyCommandPool"],
    &[c"vkResetCommandPool"],
    &[c"vkAllocateCommandBuffers"],
    &[c"vkFreeCommandBuffers"],
    &[c"vkBeginCommandBuffer"],
    &[c"vkEndCommandBuffer"],
    &[c"vkResetCommandBuffer"],
    &[c"vkGetDescriptorSetLayoutSupportKHR", c"vkGetDescriptorSetLayoutSupport"],
    &[c"vkCreateDescriptorUpdateTemplateKHR", c"vkCreateDescriptorUpdateTemplate"],
    &[c"vkDestroyDescriptorUpdateTemplateKHR", c"vkDestroyDescriptorUpdateTemplate"],
    &[c"vkCreateBuffer"],
    &[c"vkGetDeviceBufferMemoryRequirementsKHR", c"vkGetDeviceBufferMemoryRequirements"],
    &[c"vkAllocateMemory"],
    &[c"vkCreateFramebuffer"],
    &[c"vkDestroyFramebuffer"],
    &[c"vkCreateQueryPool"],
    &[c"vkDestroyQueryPool"],
    &[c"vkResetQueryPoolEXT", c"vkResetQueryPool"],
    &[c"vkGetQueryPoolResults"],
    &[c"vkCreateIndirectCommandsLayoutEXT"],
    &[c"vkQueueSubmit"],
    &[c"vkQueueSubmit2KHR", c"vkQueueSubmit2"],
    &[c"vkQueueBindSparse"],
    &[c"vkQueuePresentKHR"],
    &[c"vkQueueWaitIdle"],
    &[c"vkDeviceWaitIdle"],
    &[c"vkQueueBeginDebugUtilsLabelEXT"],
    &[c"vkQueueEndDebugUtilsLabelEXT"],
    &[c"vkQueueInsertDebugUtilsLabelEXT"],
    &[c"vkCreateSemaphore"],
    &[c"vkDestroySemaphore"],
    &[c"vkWaitSemaphoresKHR", c"vkWaitSemaphores"],
    &[c"vkGetSemaphoreCounterValueKHR", c"vkGetSemaphoreCounterValue"],
    &[c"vkWaitForFences"],
    &[c"vkGetFenceStatus"],
    &[c"vkResetFences"],
    &[c"vkAcquireNextImageKHR"],
    &[c"vkAcquireNextImage2KHR"],
    &[c"vkDestroySwapchainKHR"],
    &[c"vkWaitForPresentKHR"],
    &[c"vkSetDebugUtilsObjectNameEXT"],
    &[c"vkDestroyFence"],
    &[c"vkGetFenceFdKHR"],
    &[c"vkGetFenceWin32HandleKHR"],
    &[c"vkGetSemaphoreFdKHR"],
    &[c"vkGetSemaphoreWin32HandleKHR"],
    &[c"vkCreateSwapchainKHR"],
    &[c"vkGetSwapchainStatusKHR"],
    &[c"vkReleaseSwapchainImagesEXT", c"vkReleaseSwapchainImagesKHR"],
    &[c"vkWaitForPresent2KHR"],
    &[c"vkGetPastPresentationTimingGOOGLE"],
    &[c"vkGetRefreshCycleDurationGOOGLE"],
];

impl Next {
    #[inline] pub unsafe fn cmd_bind_pipeline(&self, command_buffer: vk::CommandBuffer, pipeline_bind_point: vk::PipelineBindPoint, pipeline: vk::Pipeline) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineBindPoint, vk::Pipeline)>(self.get(0))(command_buffer, pipeline_bind_point, pipeline)
    }
    #[inline] pub unsafe fn cmd_set_attachment_feedback_loop_enable_ext(&self, command_buffer: vk::CommandBuffer, aspect_mask: vk::ImageAspectFlags) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::ImageAspectFlags)>(self.get(1))(command_buffer, aspect_mask)
    }
    #[inline] pub unsafe fn cmd_set_viewport(&self, command_buffer: vk::CommandBuffer, first_viewport: u32, viewport_count: u32, p_viewports: *const vk::Viewport) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Viewport)>(self.get(2))(command_buffer, first_viewport, viewport_count, p_viewports)
    }
    #[inline] pub unsafe fn cmd_set_scissor(&self, command_buffer: vk::CommandBuffer, first_scissor: u32, scissor_count: u32, p_scissors: *const vk::Rect2D) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Rect2D)>(self.get(3))(command_buffer, first_scissor, scissor_count, p_scissors)
    }
    #[inline] pub unsafe fn cmd_set_line_width(&self, command_buffer: vk::CommandBuffer, line_width: f32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, f32)>(self.get(4))(command_buffer, line_width)
    }
    #[inline] pub unsafe fn cmd_set_depth_bias(&self, command_buffer: vk::CommandBuffer, depth_bias_constant_factor: f32, depth_bias_clamp: f32, depth_bias_slope_factor: f32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, f32, f32, f32)>(self.get(5))(command_buffer, depth_bias_constant_factor, depth_bias_clamp, depth_bias_slope_factor)
    }
    #[inline] pub unsafe fn cmd_set_blend_constants(&self, command_buffer: vk::CommandBuffer, blend_constants: *const [f32; 4]) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const [f32; 4])>(self.get(6))(command_buffer, blend_constants)
    }
    #[inline] pub unsafe fn cmd_set_depth_bounds(&self, command_buffer: vk::CommandBuffer, min_depth_bounds: f32, max_depth_bounds: f32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, f32, f32)>(self.get(7))(command_buffer, min_depth_bounds, max_depth_bounds)
    }
    #[inline] pub unsafe fn cmd_set_stencil_compare_mask(&self, command_buffer: vk::CommandBuffer, face_mask: vk::StencilFaceFlags, compare_mask: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::StencilFaceFlags, u32)>(self.get(8))(command_buffer, face_mask, compare_mask)
    }
    #[inline] pub unsafe fn cmd_set_stencil_write_mask(&self, command_buffer: vk::CommandBuffer, face_mask: vk::StencilFaceFlags, write_mask: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::StencilFaceFlags, u32)>(self.get(9))(command_buffer, face_mask, write_mask)
    }
    #[inline] pub unsafe fn cmd_set_stencil_reference(&self, command_buffer: vk::CommandBuffer, face_mask: vk::StencilFaceFlags, reference: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::StencilFaceFlags, u32)>(self.get(10))(command_buffer, face_mask, reference)
    }
    #[inline] pub unsafe fn cmd_bind_descriptor_sets(&self, command_buffer: vk::CommandBuffer, pipeline_bind_point: vk::PipelineBindPoint, layout: vk::PipelineLayout, first_set: u32, descriptor_set_count: u32, p_descriptor_sets: *const vk::DescriptorSet, dynamic_offset_count: u32, p_dynamic_offsets: *const u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineBindPoint, vk::PipelineLayout, u32, u32, *const vk::DescriptorSet, u32, *const u32)>(self.get(11))(command_buffer, pipeline_bind_point, layout, first_set, descriptor_set_count, p_descriptor_sets, dynamic_offset_count, p_dynamic_offsets)
    }
    #[inline] pub unsafe fn cmd_bind_index_buffer(&self, command_buffer: vk::CommandBuffer, buffer: vk::Buffer, offset: vk::DeviceSize, index_type: vk::IndexType) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, vk::IndexType)>(self.get(12))(command_buffer, buffer, offset, index_type)
    }
    #[inline] pub unsafe fn cmd_bind_vertex_buffers(&self, command_buffer: vk::CommandBuffer, first_binding: u32, binding_count: u32, p_buffers: *const vk::Buffer, p_offsets: *const vk::DeviceSize) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Buffer, *const vk::DeviceSize)>(self.get(13))(command_buffer, first_binding, binding_count, p_buffers, p_offsets)
    }
    #[inline] pub unsafe fn cmd_draw(&self, command_buffer: vk::CommandBuffer, vertex_count: u32, instance_count: u32, first_vertex: u32, first_instance: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, u32, u32)>(self.get(14))(command_buffer, vertex_count, instance_count, first_vertex, first_instance)
    }
    #[inline] pub unsafe fn cmd_draw_indexed(&self, command_buffer: vk::CommandBuffer, index_count: u32, instance_count: u32, first_index: u32, vertex_offset: i32, first_instance: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, u32, i32, u32)>(self.get(15))(command_buffer, index_count, instance_count, first_index, vertex_offset, first_instance)
    }
    #[inline] pub unsafe fn cmd_draw_multi_ext(&self, command_buffer: vk::CommandBuffer, draw_count: u32, p_vertex_info: *const vk::MultiDrawInfoEXT, instance_count: u32, first_instance: u32, stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::MultiDrawInfoEXT, u32, u32, u32)>(self.get(16))(command_buffer, draw_count, p_vertex_info, instance_count, first_instance, stride)
    }
    #[inline] pub unsafe fn cmd_draw_multi_indexed_ext(&self, command_buffer: vk::CommandBuffer, draw_count: u32, p_index_info: *const vk::MultiDrawIndexedInfoEXT, instance_count: u32, first_instance: u32, stride: u32, p_vertex_offset: *const i32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::MultiDrawIndexedInfoEXT, u32, u32, u32, *const i32)>(self.get(17))(command_buffer, draw_count, p_index_info, instance_count, first_instance, stride, p_vertex_offset)
    }
    #[inline] pub unsafe fn cmd_draw_indirect(&self, command_buffer: vk::CommandBuffer, buffer: vk::Buffer, offset: vk::DeviceSize, draw_count: u32, stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, u32, u32)>(self.get(18))(command_buffer, buffer, offset, draw_count, stride)
    }
    #[inline] pub unsafe fn cmd_draw_indexed_indirect(&self, command_buffer: vk::CommandBuffer, buffer: vk::Buffer, offset: vk::DeviceSize, draw_count: u32, stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, u32, u32)>(self.get(19))(command_buffer, buffer, offset, draw_count, stride)
    }
    #[inline] pub unsafe fn cmd_dispatch(&self, command_buffer: vk::CommandBuffer, group_count_x: u32, group_count_y: u32, group_count_z: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, u32)>(self.get(20))(command_buffer, group_count_x, group_count_y, group_count_z)
    }
    #[inline] pub unsafe fn cmd_dispatch_indirect(&self, command_buffer: vk::CommandBuffer, buffer: vk::Buffer, offset: vk::DeviceSize) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize)>(self.get(21))(command_buffer, buffer, offset)
    }
    #[inline] pub unsafe fn cmd_copy_buffer(&self, command_buffer: vk::CommandBuffer, src_buffer: vk::Buffer, dst_buffer: vk::Buffer, region_count: u32, p_regions: *const vk::BufferCopy) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::Buffer, u32, *const vk::BufferCopy)>(self.get(22))(command_buffer, src_buffer, dst_buffer, region_count, p_regions)
    }
    #[inline] pub unsafe fn cmd_copy_image(&self, command_buffer: vk::CommandBuffer, src_image: vk::Image, src_image_layout: vk::ImageLayout, dst_image: vk::Image, dst_image_layout: vk::ImageLayout, region_count: u32, p_regions: *const vk::ImageCopy) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Image, vk::ImageLayout, vk::Image, vk::ImageLayout, u32, *const vk::ImageCopy)>(self.get(23))(command_buffer, src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions)
    }
    #[inline] pub unsafe fn cmd_blit_image(&self, command_buffer: vk::CommandBuffer, src_image: vk::Image, src_image_layout: vk::ImageLayout, dst_image: vk::Image, dst_image_layout: vk::ImageLayout, region_count: u32, p_regions: *const vk::ImageBlit, filter: vk::Filter) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Image, vk::ImageLayout, vk::Image, vk::ImageLayout, u32, *const vk::ImageBlit, vk::Filter)>(self.get(24))(command_buffer, src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions, filter)
    }
    #[inline] pub unsafe fn cmd_copy_buffer_to_image(&self, command_buffer: vk::CommandBuffer, src_buffer: vk::Buffer, dst_image: vk::Image, dst_image_layout: vk::ImageLayout, region_count: u32, p_regions: *const vk::BufferImageCopy) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::Image, vk::ImageLayout, u32, *const vk::BufferImageCopy)>(self.get(25))(command_buffer, src_buffer, dst_image, dst_image_layout, region_count, p_regions)
    }
    #[inline] pub unsafe fn cmd_copy_image_to_buffer(&self, command_buffer: vk::CommandBuffer, src_image: vk::Image, src_image_layout: vk::ImageLayout, dst_buffer: vk::Buffer, region_count: u32, p_regions: *const vk::BufferImageCopy) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Image, vk::ImageLayout, vk::Buffer, u32, *const vk::BufferImageCopy)>(self.get(26))(command_buffer, src_image, src_image_layout, dst_buffer, region_count, p_regions)
    }
    #[inline] pub unsafe fn cmd_copy_memory_indirect_nv(&self, command_buffer: vk::CommandBuffer, copy_buffer_address: vk::DeviceAddress, copy_count: u32, stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::DeviceAddress, u32, u32)>(self.get(27))(command_buffer, copy_buffer_address, copy_count, stride)
    }
    #[inline] pub unsafe fn cmd_copy_memory_indirect_khr(&self, command_buffer: vk::CommandBuffer, p_copy_memory_indirect_info: *const types::CopyMemoryIndirectInfoKHR) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const types::CopyMemoryIndirectInfoKHR)>(self.get(28))(command_buffer, p_copy_memory_indirect_info)
    }
    #[inline] pub unsafe fn cmd_copy_memory_to_image_indirect_nv(&self, command_buffer: vk::CommandBuffer, copy_buffer_address: vk::DeviceAddress, copy_count: u32, stride: u32, dst_image: vk::Image, dst_image_layout: vk::ImageLayout, p_image_subresources: *const vk::ImageSubresourceLayers) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::DeviceAddress, u32, u32, vk::Image, vk::ImageLayout, *const vk::ImageSubresourceLayers)>(self.get(29))(command_buffer, copy_buffer_address, copy_count, stride, dst_image, dst_image_layout, p_image_subresources)
    }
    #[inline] pub unsafe fn cmd_copy_memory_to_image_indirect_khr(&self, command_buffer: vk::CommandBuffer, p_copy_memory_to_image_indirect_info: *const types::CopyMemoryToImageIndirectInfoKHR) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const types::CopyMemoryToImageIndirectInfoKHR)>(self.get(30))(command_buffer, p_copy_memory_to_image_indirect_info)
    }
    #[inline] pub unsafe fn cmd_update_buffer(&self, command_buffer: vk::CommandBuffer, dst_buffer: vk::Buffer, dst_offset: vk::DeviceSize, data_size: vk::DeviceSize, p_data: *const c_void) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, vk::DeviceSize, *const c_void)>(self.get(31))(command_buffer, dst_buffer, dst_offset, data_size, p_data)
    }
    #[inline] pub unsafe fn cmd_fill_buffer(&self, command_buffer: vk::CommandBuffer, dst_buffer: vk::Buffer, dst_offset: vk::DeviceSize, size: vk::DeviceSize, data: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, vk::DeviceSize, u32)>(self.get(32))(command_buffer, dst_buffer, dst_offset, size, data)
    }
    #[inline] pub unsafe fn cmd_clear_color_image(&self, command_buffer: vk::CommandBuffer, image: vk::Image, image_layout: vk::ImageLayout, p_color: *const vk::ClearColorValue, range_count: u32, p_ranges: *const vk::ImageSubresourceRange) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Image, vk::ImageLayout, *const vk::ClearColorValue, u32, *const vk::ImageSubresourceRange)>(self.get(33))(command_buffer, image, image_layout, p_color, range_count, p_ranges)
    }
    #[inline] pub unsafe fn cmd_clear_depth_stencil_image(&self, command_buffer: vk::CommandBuffer, image: vk::Image, image_layout: vk::ImageLayout, p_depth_stencil: *const vk::ClearDepthStencilValue, range_count: u32, p_ranges: *const vk::ImageSubresourceRange) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Image, vk::ImageLayout, *const vk::ClearDepthStencilValue, u32, *const vk::ImageSubresourceRange)>(self.get(34))(command_buffer, image, image_layout, p_depth_stencil, range_count, p_ranges)
    }
    #[inline] pub unsafe fn cmd_clear_attachments(&self, command_buffer: vk::CommandBuffer, attachment_count: u32, p_attachments: *const vk::ClearAttachment, rect_count: u32, p_rects: *const vk::ClearRect) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::ClearAttachment, u32, *const vk::ClearRect)>(self.get(35))(command_buffer, attachment_count, p_attachments, rect_count, p_rects)
    }
    #[inline] pub unsafe fn cmd_resolve_image(&self, command_buffer: vk::CommandBuffer, src_image: vk::Image, src_image_layout: vk::ImageLayout, dst_image: vk::Image, dst_image_layout: vk::ImageLayout, region_count: u32, p_regions: *const vk::ImageResolve) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Image, vk::ImageLayout, vk::Image, vk::ImageLayout, u32, *const vk::ImageResolve)>(self.get(36))(command_buffer, src_image, src_image_layout, dst_image, dst_image_layout, region_count, p_regions)
    }
    #[inline] pub unsafe fn cmd_set_event(&self, command_buffer: vk::CommandBuffer, event: vk::Event, stage_mask: vk::PipelineStageFlags) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Event, vk::PipelineStageFlags)>(self.get(37))(command_buffer, event, stage_mask)
    }
    #[inline] pub unsafe fn cmd_reset_event(&self, command_buffer: vk::CommandBuffer, event: vk::Event, stage_mask: vk::PipelineStageFlags) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Event, vk::PipelineStageFlags)>(self.get(38))(command_buffer, event, stage_mask)
    }
    #[inline] pub unsafe fn cmd_wait_events(&self, command_buffer: vk::CommandBuffer, event_count: u32, p_events: *const vk::Event, src_stage_mask: vk::PipelineStageFlags, dst_stage_mask: vk::PipelineStageFlags, memory_barrier_count: u32, p_memory_barriers: *const vk::MemoryBarrier<'static>, buffer_memory_barrier_count: u32, p_buffer_memory_barriers: *const vk::BufferMemoryBarrier<'static>, image_memory_barrier_count: u32, p_image_memory_barriers: *const vk::ImageMemoryBarrier<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::Event, vk::PipelineStageFlags, vk::PipelineStageFlags, u32, *const vk::MemoryBarrier<'static>, u32, *const vk::BufferMemoryBarrier<'static>, u32, *const vk::ImageMemoryBarrier<'static>)>(self.get(39))(command_buffer, event_count, p_events, src_stage_mask, dst_stage_mask, memory_barrier_count, p_memory_barriers, buffer_memory_barrier_count, p_buffer_memory_barriers, image_memory_barrier_count, p_image_memory_barriers)
    }
    #[inline] pub unsafe fn cmd_pipeline_barrier(&self, command_buffer: vk::CommandBuffer, src_stage_mask: vk::PipelineStageFlags, dst_stage_mask: vk::PipelineStageFlags, dependency_flags: vk::DependencyFlags, memory_barrier_count: u32, p_memory_barriers: *const vk::MemoryBarrier<'static>, buffer_memory_barrier_count: u32, p_buffer_memory_barriers: *const vk::BufferMemoryBarrier<'static>, image_memory_barrier_count: u32, p_image_memory_barriers: *const vk::ImageMemoryBarrier<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineStageFlags, vk::PipelineStageFlags, vk::DependencyFlags, u32, *const vk::MemoryBarrier<'static>, u32, *const vk::BufferMemoryBarrier<'static>, u32, *const vk::ImageMemoryBarrier<'static>)>(self.get(40))(command_buffer, src_stage_mask, dst_stage_mask, dependency_flags, memory_barrier_count, p_memory_barriers, buffer_memory_barrier_count, p_buffer_memory_barriers, image_memory_barrier_count, p_image_memory_barriers)
    }
    #[inline] pub unsafe fn cmd_begin_query(&self, command_buffer: vk::CommandBuffer, query_pool: vk::QueryPool, query: u32, flags: vk::QueryControlFlags) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::QueryPool, u32, vk::QueryControlFlags)>(self.get(41))(command_buffer, query_pool, query, flags)
    }
    #[inline] pub unsafe fn cmd_end_query(&self, command_buffer: vk::CommandBuffer, query_pool: vk::QueryPool, query: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::QueryPool, u32)>(self.get(42))(command_buffer, query_pool, query)
    }
    #[inline] pub unsafe fn cmd_begin_conditional_rendering_ext(&self, command_buffer: vk::CommandBuffer, p_conditional_rendering_begin: *const vk::ConditionalRenderingBeginInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::ConditionalRenderingBeginInfoEXT<'static>)>(self.get(43))(command_buffer, p_conditional_rendering_begin)
    }
    #[inline] pub unsafe fn cmd_end_conditional_rendering_ext(&self, command_buffer: vk::CommandBuffer) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer)>(self.get(44))(command_buffer)
    }
    #[inline] pub unsafe fn cmd_reset_query_pool(&self, command_buffer: vk::CommandBuffer, query_pool: vk::QueryPool, first_query: u32, query_count: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::QueryPool, u32, u32)>(self.get(45))(command_buffer, query_pool, first_query, query_count)
    }
    #[inline] pub unsafe fn cmd_write_timestamp(&self, command_buffer: vk::CommandBuffer, pipeline_stage: vk::PipelineStageFlags, query_pool: vk::QueryPool, query: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineStageFlags, vk::QueryPool, u32)>(self.get(46))(command_buffer, pipeline_stage, query_pool, query)
    }
    #[inline] pub unsafe fn cmd_copy_query_pool_results(&self, command_buffer: vk::CommandBuffer, query_pool: vk::QueryPool, first_query: u32, query_count: u32, dst_buffer: vk::Buffer, dst_offset: vk::DeviceSize, stride: vk::DeviceSize, flags: vk::QueryResultFlags) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::QueryPool, u32, u32, vk::Buffer, vk::DeviceSize, vk::DeviceSize, vk::QueryResultFlags)>(self.get(47))(command_buffer, query_pool, first_query, query_count, dst_buffer, dst_offset, stride, flags)
    }
    #[inline] pub unsafe fn cmd_push_constants(&self, command_buffer: vk::CommandBuffer, layout: vk::PipelineLayout, stage_flags: vk::ShaderStageFlags, offset: u32, size: u32, p_values: *const c_void) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineLayout, vk::ShaderStageFlags, u32, u32, *const c_void)>(self.get(48))(command_buffer, layout, stage_flags, offset, size, p_values)
    }
    #[inline] pub unsafe fn cmd_begin_render_pass(&self, command_buffer: vk::CommandBuffer, p_render_pass_begin: *const vk::RenderPassBeginInfo<'static>, contents: vk::SubpassContents) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::RenderPassBeginInfo<'static>, vk::SubpassContents)>(self.get(49))(command_buffer, p_render_pass_begin, contents)
    }
    #[inline] pub unsafe fn cmd_next_subpass(&self, command_buffer: vk::CommandBuffer, contents: vk::SubpassContents) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::SubpassContents)>(self.get(50))(command_buffer, contents)
    }
    #[inline] pub unsafe fn cmd_end_render_pass(&self, command_buffer: vk::CommandBuffer) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer)>(self.get(51))(command_buffer)
    }
    #[inline] pub unsafe fn cmd_execute_commands(&self, command_buffer: vk::CommandBuffer, command_buffer_count: u32, p_command_buffers: *const vk::CommandBuffer) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::CommandBuffer)>(self.get(52))(command_buffer, command_buffer_count, p_command_buffers)
    }
    #[inline] pub unsafe fn cmd_debug_marker_begin_ext(&self, command_buffer: vk::CommandBuffer, p_marker_info: *const vk::DebugMarkerMarkerInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::DebugMarkerMarkerInfoEXT<'static>)>(self.get(53))(command_buffer, p_marker_info)
    }
    #[inline] pub unsafe fn cmd_debug_marker_end_ext(&self, command_buffer: vk::CommandBuffer) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer)>(self.get(54))(command_buffer)
    }
    #[inline] pub unsafe fn cmd_debug_marker_insert_ext(&self, command_buffer: vk::CommandBuffer, p_marker_info: *const vk::DebugMarkerMarkerInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::DebugMarkerMarkerInfoEXT<'static>)>(self.get(55))(command_buffer, p_marker_info)
    }
    #[inline] pub unsafe fn cmd_execute_generated_commands_ext(&self, command_buffer: vk::CommandBuffer, is_preprocessed: vk::Bool32, p_generated_commands_info: *const types::GeneratedCommandsInfoEXT) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32, *const types::GeneratedCommandsInfoEXT)>(self.get(56))(command_buffer, is_preprocessed, p_generated_commands_info)
    }
    #[inline] pub unsafe fn cmd_preprocess_generated_commands_ext(&self, command_buffer: vk::CommandBuffer, p_generated_commands_info: *const types::GeneratedCommandsInfoEXT, state_command_buffer: vk::CommandBuffer) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const types::GeneratedCommandsInfoEXT, vk::CommandBuffer)>(self.get(57))(command_buffer, p_generated_commands_info, state_command_buffer)
    }
    #[inline] pub unsafe fn cmd_push_descriptor_set(&self, command_buffer: vk::CommandBuffer, pipeline_bind_point: vk::PipelineBindPoint, layout: vk::PipelineLayout, set: u32, descriptor_write_count: u32, p_descriptor_writes: *const vk::WriteDescriptorSet<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineBindPoint, vk::PipelineLayout, u32, u32, *const vk::WriteDescriptorSet<'static>)>(self.get(58))(command_buffer, pipeline_bind_point, layout, set, descriptor_write_count, p_descriptor_writes)
    }
    #[inline] pub unsafe fn cmd_set_device_mask(&self, command_buffer: vk::CommandBuffer, device_mask: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32)>(self.get(59))(command_buffer, device_mask)
    }
    #[inline] pub unsafe fn cmd_dispatch_base(&self, command_buffer: vk::CommandBuffer, base_group_x: u32, base_group_y: u32, base_group_z: u32, group_count_x: u32, group_count_y: u32, group_count_z: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, u32, u32, u32, u32)>(self.get(60))(command_buffer, base_group_x, base_group_y, base_group_z, group_count_x, group_count_y, group_count_z)
    }
    #[inline] pub unsafe fn cmd_push_descriptor_set_with_template(&self, command_buffer: vk::CommandBuffer, descriptor_update_template: vk::DescriptorUpdateTemplate, layout: vk::PipelineLayout, set: u32, p_data: *const c_void) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::DescriptorUpdateTemplate, vk::PipelineLayout, u32, *const c_void)>(self.get(61))(command_buffer, descriptor_update_template, layout, set, p_data)
    }
    #[inline] pub unsafe fn cmd_set_viewport_w_scaling_nv(&self, command_buffer: vk::CommandBuffer, first_viewport: u32, viewport_count: u32, p_viewport_w_scalings: *const vk::ViewportWScalingNV) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::ViewportWScalingNV)>(self.get(62))(command_buffer, first_viewport, viewport_count, p_viewport_w_scalings)
    }
    #[inline] pub unsafe fn cmd_set_discard_rectangle_ext(&self, command_buffer: vk::CommandBuffer, first_discard_rectangle: u32, discard_rectangle_count: u32, p_discard_rectangles: *const vk::Rect2D) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Rect2D)>(self.get(63))(command_buffer, first_discard_rectangle, discard_rectangle_count, p_discard_rectangles)
    }
    #[inline] pub unsafe fn cmd_set_discard_rectangle_enable_ext(&self, command_buffer: vk::CommandBuffer, discard_rectangle_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(64))(command_buffer, discard_rectangle_enable)
    }
    #[inline] pub unsafe fn cmd_set_discard_rectangle_mode_ext(&self, command_buffer: vk::CommandBuffer, discard_rectangle_mode: vk::DiscardRectangleModeEXT) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::DiscardRectangleModeEXT)>(self.get(65))(command_buffer, discard_rectangle_mode)
    }
    #[inline] pub unsafe fn cmd_set_sample_locations_ext(&self, command_buffer: vk::CommandBuffer, p_sample_locations_info: *const vk::SampleLocationsInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::SampleLocationsInfoEXT<'static>)>(self.get(66))(command_buffer, p_sample_locations_info)
    }
    #[inline] pub unsafe fn cmd_begin_debug_utils_label_ext(&self, command_buffer: vk::CommandBuffer, p_label_info: *const vk::DebugUtilsLabelEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::DebugUtilsLabelEXT<'static>)>(self.get(67))(command_buffer, p_label_info)
    }
    #[inline] pub unsafe fn cmd_end_debug_utils_label_ext(&self, command_buffer: vk::CommandBuffer) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer)>(self.get(68))(command_buffer)
    }
    #[inline] pub unsafe fn cmd_insert_debug_utils_label_ext(&self, command_buffer: vk::CommandBuffer, p_label_info: *const vk::DebugUtilsLabelEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::DebugUtilsLabelEXT<'static>)>(self.get(69))(command_buffer, p_label_info)
    }
    #[inline] pub unsafe fn cmd_write_buffer_marker_amd(&self, command_buffer: vk::CommandBuffer, pipeline_stage: vk::PipelineStageFlags, dst_buffer: vk::Buffer, dst_offset: vk::DeviceSize, marker: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineStageFlags, vk::Buffer, vk::DeviceSize, u32)>(self.get(70))(command_buffer, pipeline_stage, dst_buffer, dst_offset, marker)
    }
    #[inline] pub unsafe fn cmd_begin_render_pass2(&self, command_buffer: vk::CommandBuffer, p_render_pass_begin: *const vk::RenderPassBeginInfo<'static>, p_subpass_begin_info: *const vk::SubpassBeginInfo<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::RenderPassBeginInfo<'static>, *const vk::SubpassBeginInfo<'static>)>(self.get(71))(command_buffer, p_render_pass_begin, p_subpass_begin_info)
    }
    #[inline] pub unsafe fn cmd_next_subpass2(&self, command_buffer: vk::CommandBuffer, p_subpass_begin_info: *const vk::SubpassBeginInfo<'static>, p_subpass_end_info: *const vk::SubpassEndInfo<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::SubpassBeginInfo<'static>, *const vk::SubpassEndInfo<'static>)>(self.get(72))(command_buffer, p_subpass_begin_info, p_subpass_end_info)
    }
    #[inline] pub unsafe fn cmd_end_render_pass2(&self, command_buffer: vk::CommandBuffer, p_subpass_end_info: *const vk::SubpassEndInfo<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::SubpassEndInfo<'static>)>(self.get(73))(command_buffer, p_subpass_end_info)
    }
    #[inline] pub unsafe fn cmd_draw_indirect_count(&self, command_buffer: vk::CommandBuffer, buffer: vk::Buffer, offset: vk::DeviceSize, count_buffer: vk::Buffer, count_buffer_offset: vk::DeviceSize, max_draw_count: u32, stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, vk::Buffer, vk::DeviceSize, u32, u32)>(self.get(74))(command_buffer, buffer, offset, count_buffer, count_buffer_offset, max_draw_count, stride)
    }
    #[inline] pub unsafe fn cmd_draw_indexed_indirect_count(&self, command_buffer: vk::CommandBuffer, buffer: vk::Buffer, offset: vk::DeviceSize, count_buffer: vk::Buffer, count_buffer_offset: vk::DeviceSize, max_draw_count: u32, stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, vk::Buffer, vk::DeviceSize, u32, u32)>(self.get(75))(command_buffer, buffer, offset, count_buffer, count_buffer_offset, max_draw_count, stride)
    }
    #[inline] pub unsafe fn cmd_set_checkpoint_nv(&self, command_buffer: vk::CommandBuffer, p_checkpoint_marker: *const c_void) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const c_void)>(self.get(76))(command_buffer, p_checkpoint_marker)
    }
    #[inline] pub unsafe fn cmd_bind_transform_feedback_buffers_ext(&self, command_buffer: vk::CommandBuffer, first_binding: u32, binding_count: u32, p_buffers: *const vk::Buffer, p_offsets: *const vk::DeviceSize, p_sizes: *const vk::DeviceSize) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Buffer, *const vk::DeviceSize, *const vk::DeviceSize)>(self.get(77))(command_buffer, first_binding, binding_count, p_buffers, p_offsets, p_sizes)
    }
    #[inline] pub unsafe fn cmd_begin_transform_feedback_ext(&self, command_buffer: vk::CommandBuffer, first_counter_buffer: u32, counter_buffer_count: u32, p_counter_buffers: *const vk::Buffer, p_counter_buffer_offsets: *const vk::DeviceSize) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Buffer, *const vk::DeviceSize)>(self.get(78))(command_buffer, first_counter_buffer, counter_buffer_count, p_counter_buffers, p_counter_buffer_offsets)
    }
    #[inline] pub unsafe fn cmd_end_transform_feedback_ext(&self, command_buffer: vk::CommandBuffer, first_counter_buffer: u32, counter_buffer_count: u32, p_counter_buffers: *const vk::Buffer, p_counter_buffer_offsets: *const vk::DeviceSize) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Buffer, *const vk::DeviceSize)>(self.get(79))(command_buffer, first_counter_buffer, counter_buffer_count, p_counter_buffers, p_counter_buffer_offsets)
    }
    #[inline] pub unsafe fn cmd_begin_query_indexed_ext(&self, command_buffer: vk::CommandBuffer, query_pool: vk::QueryPool, query: u32, flags: vk::QueryControlFlags, index: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::QueryPool, u32, vk::QueryControlFlags, u32)>(self.get(80))(command_buffer, query_pool, query, flags, index)
    }
    #[inline] pub unsafe fn cmd_end_query_indexed_ext(&self, command_buffer: vk::CommandBuffer, query_pool: vk::QueryPool, query: u32, index: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::QueryPool, u32, u32)>(self.get(81))(command_buffer, query_pool, query, index)
    }
    #[inline] pub unsafe fn cmd_draw_indirect_byte_count_ext(&self, command_buffer: vk::CommandBuffer, instance_count: u32, first_instance: u32, counter_buffer: vk::Buffer, counter_buffer_offset: vk::DeviceSize, counter_offset: u32, vertex_stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, vk::Buffer, vk::DeviceSize, u32, u32)>(self.get(82))(command_buffer, instance_count, first_instance, counter_buffer, counter_buffer_offset, counter_offset, vertex_stride)
    }
    #[inline] pub unsafe fn cmd_set_exclusive_scissor_nv(&self, command_buffer: vk::CommandBuffer, first_exclusive_scissor: u32, exclusive_scissor_count: u32, p_exclusive_scissors: *const vk::Rect2D) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Rect2D)>(self.get(83))(command_buffer, first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissors)
    }
    #[inline] pub unsafe fn cmd_set_exclusive_scissor_enable_nv(&self, command_buffer: vk::CommandBuffer, first_exclusive_scissor: u32, exclusive_scissor_count: u32, p_exclusive_scissor_enables: *const vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Bool32)>(self.get(84))(command_buffer, first_exclusive_scissor, exclusive_scissor_count, p_exclusive_scissor_enables)
    }
    #[inline] pub unsafe fn cmd_bind_shading_rate_image_nv(&self, command_buffer: vk::CommandBuffer, image_view: vk::ImageView, image_layout: vk::ImageLayout) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::ImageView, vk::ImageLayout)>(self.get(85))(command_buffer, image_view, image_layout)
    }
    #[inline] pub unsafe fn cmd_set_viewport_shading_rate_palette_nv(&self, command_buffer: vk::CommandBuffer, first_viewport: u32, viewport_count: u32, p_shading_rate_palettes: *const vk::ShadingRatePaletteNV<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::ShadingRatePaletteNV<'static>)>(self.get(86))(command_buffer, first_viewport, viewport_count, p_shading_rate_palettes)
    }
    #[inline] pub unsafe fn cmd_set_coarse_sample_order_nv(&self, command_buffer: vk::CommandBuffer, sample_order_type: vk::CoarseSampleOrderTypeNV, custom_sample_order_count: u32, p_custom_sample_orders: *const vk::CoarseSampleOrderCustomNV<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::CoarseSampleOrderTypeNV, u32, *const vk::CoarseSampleOrderCustomNV<'static>)>(self.get(87))(command_buffer, sample_order_type, custom_sample_order_count, p_custom_sample_orders)
    }
    #[inline] pub unsafe fn cmd_draw_mesh_tasks_ext(&self, command_buffer: vk::CommandBuffer, group_count_x: u32, group_count_y: u32, group_count_z: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, u32)>(self.get(88))(command_buffer, group_count_x, group_count_y, group_count_z)
    }
    #[inline] pub unsafe fn cmd_draw_mesh_tasks_indirect_ext(&self, command_buffer: vk::CommandBuffer, buffer: vk::Buffer, offset: vk::DeviceSize, draw_count: u32, stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, u32, u32)>(self.get(89))(command_buffer, buffer, offset, draw_count, stride)
    }
    #[inline] pub unsafe fn cmd_draw_mesh_tasks_indirect_count_ext(&self, command_buffer: vk::CommandBuffer, buffer: vk::Buffer, offset: vk::DeviceSize, count_buffer: vk::Buffer, count_buffer_offset: vk::DeviceSize, max_draw_count: u32, stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, vk::Buffer, vk::DeviceSize, u32, u32)>(self.get(90))(command_buffer, buffer, offset, count_buffer, count_buffer_offset, max_draw_count, stride)
    }
    #[inline] pub unsafe fn cmd_bind_invocation_mask_huawei(&self, command_buffer: vk::CommandBuffer, image_view: vk::ImageView, image_layout: vk::ImageLayout) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::ImageView, vk::ImageLayout)>(self.get(91))(command_buffer, image_view, image_layout)
    }
    #[inline] pub unsafe fn cmd_copy_acceleration_structure_nv(&self, command_buffer: vk::CommandBuffer, dst: vk::AccelerationStructureNV, src: vk::AccelerationStructureNV, mode: vk::CopyAccelerationStructureModeKHR) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::AccelerationStructureNV, vk::AccelerationStructureNV, vk::CopyAccelerationStructureModeKHR)>(self.get(92))(command_buffer, dst, src, mode)
    }
    #[inline] pub unsafe fn cmd_copy_acceleration_structure_khr(&self, command_buffer: vk::CommandBuffer, p_info: *const vk::CopyAccelerationStructureInfoKHR<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CopyAccelerationStructureInfoKHR<'static>)>(self.get(93))(command_buffer, p_info)
    }
    #[inline] pub unsafe fn cmd_copy_acceleration_structure_to_memory_khr(&self, command_buffer: vk::CommandBuffer, p_info: *const vk::CopyAccelerationStructureToMemoryInfoKHR<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CopyAccelerationStructureToMemoryInfoKHR<'static>)>(self.get(94))(command_buffer, p_info)
    }
    #[inline] pub unsafe fn cmd_copy_memory_to_acceleration_structure_khr(&self, command_buffer: vk::CommandBuffer, p_info: *const vk::CopyMemoryToAccelerationStructureInfoKHR<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CopyMemoryToAccelerationStructureInfoKHR<'static>)>(self.get(95))(command_buffer, p_info)
    }
    #[inline] pub unsafe fn cmd_write_acceleration_structures_properties_khr(&self, command_buffer: vk::CommandBuffer, acceleration_structure_count: u32, p_acceleration_structures: *const vk::AccelerationStructureKHR, query_type: vk::QueryType, query_pool: vk::QueryPool, first_query: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::AccelerationStructureKHR, vk::QueryType, vk::QueryPool, u32)>(self.get(96))(command_buffer, acceleration_structure_count, p_acceleration_structures, query_type, query_pool, first_query)
    }
    #[inline] pub unsafe fn cmd_write_acceleration_structures_properties_nv(&self, command_buffer: vk::CommandBuffer, acceleration_structure_count: u32, p_acceleration_structures: *const vk::AccelerationStructureNV, query_type: vk::QueryType, query_pool: vk::QueryPool, first_query: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::AccelerationStructureNV, vk::QueryType, vk::QueryPool, u32)>(self.get(97))(command_buffer, acceleration_structure_count, p_acceleration_structures, query_type, query_pool, first_query)
    }
    #[inline] pub unsafe fn cmd_build_acceleration_structure_nv(&self, command_buffer: vk::CommandBuffer, p_info: *const vk::AccelerationStructureInfoNV<'static>, instance_data: vk::Buffer, instance_offset: vk::DeviceSize, update: vk::Bool32, dst: vk::AccelerationStructureNV, src: vk::AccelerationStructureNV, scratch: vk::Buffer, scratch_offset: vk::DeviceSize) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::AccelerationStructureInfoNV<'static>, vk::Buffer, vk::DeviceSize, vk::Bool32, vk::AccelerationStructureNV, vk::AccelerationStructureNV, vk::Buffer, vk::DeviceSize)>(self.get(98))(command_buffer, p_info, instance_data, instance_offset, update, dst, src, scratch, scratch_offset)
    }
    #[inline] pub unsafe fn cmd_trace_rays_khr(&self, command_buffer: vk::CommandBuffer, p_raygen_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_miss_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_hit_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_callable_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, width: u32, height: u32, depth: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::StridedDeviceAddressRegionKHR, *const vk::StridedDeviceAddressRegionKHR, *const vk::StridedDeviceAddressRegionKHR, *const vk::StridedDeviceAddressRegionKHR, u32, u32, u32)>(self.get(99))(command_buffer, p_raygen_shader_binding_table, p_miss_shader_binding_table, p_hit_shader_binding_table, p_callable_shader_binding_table, width, height, depth)
    }
    #[inline] pub unsafe fn cmd_trace_rays_nv(&self, command_buffer: vk::CommandBuffer, raygen_shader_binding_table_buffer: vk::Buffer, raygen_shader_binding_offset: vk::DeviceSize, miss_shader_binding_table_buffer: vk::Buffer, miss_shader_binding_offset: vk::DeviceSize, miss_shader_binding_stride: vk::DeviceSize, hit_shader_binding_table_buffer: vk::Buffer, hit_shader_binding_offset: vk::DeviceSize, hit_shader_binding_stride: vk::DeviceSize, callable_shader_binding_table_buffer: vk::Buffer, callable_shader_binding_offset: vk::DeviceSize, callable_shader_binding_stride: vk::DeviceSize, width: u32, height: u32, depth: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, vk::Buffer, vk::DeviceSize, vk::DeviceSize, vk::Buffer, vk::DeviceSize, vk::DeviceSize, vk::Buffer, vk::DeviceSize, vk::DeviceSize, u32, u32, u32)>(self.get(100))(command_buffer, raygen_shader_binding_table_buffer, raygen_shader_binding_offset, miss_shader_binding_table_buffer, miss_shader_binding_offset, miss_shader_binding_stride, hit_shader_binding_table_buffer, hit_shader_binding_offset, hit_shader_binding_stride, callable_shader_binding_table_buffer, callable_shader_binding_offset, callable_shader_binding_stride, width, height, depth)
    }
    #[inline] pub unsafe fn cmd_trace_rays_indirect_khr(&self, command_buffer: vk::CommandBuffer, p_raygen_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_miss_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_hit_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, p_callable_shader_binding_table: *const vk::StridedDeviceAddressRegionKHR, indirect_device_address: vk::DeviceAddress) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::StridedDeviceAddressRegionKHR, *const vk::StridedDeviceAddressRegionKHR, *const vk::StridedDeviceAddressRegionKHR, *const vk::StridedDeviceAddressRegionKHR, vk::DeviceAddress)>(self.get(101))(command_buffer, p_raygen_shader_binding_table, p_miss_shader_binding_table, p_hit_shader_binding_table, p_callable_shader_binding_table, indirect_device_address)
    }
    #[inline] pub unsafe fn cmd_trace_rays_indirect2_khr(&self, command_buffer: vk::CommandBuffer, indirect_device_address: vk::DeviceAddress) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::DeviceAddress)>(self.get(102))(command_buffer, indirect_device_address)
    }
    #[inline] pub unsafe fn cmd_set_ray_tracing_pipeline_stack_size_khr(&self, command_buffer: vk::CommandBuffer, pipeline_stack_size: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32)>(self.get(103))(command_buffer, pipeline_stack_size)
    }
    #[inline] pub unsafe fn cmd_set_line_stipple(&self, command_buffer: vk::CommandBuffer, line_stipple_factor: u32, line_stipple_pattern: u16) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u16)>(self.get(104))(command_buffer, line_stipple_factor, line_stipple_pattern)
    }
    #[inline] pub unsafe fn cmd_build_acceleration_structures_khr(&self, command_buffer: vk::CommandBuffer, info_count: u32, p_infos: *const vk::AccelerationStructureBuildGeometryInfoKHR<'static>, pp_build_range_infos: *const *const vk::AccelerationStructureBuildRangeInfoKHR) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::AccelerationStructureBuildGeometryInfoKHR<'static>, *const *const vk::AccelerationStructureBuildRangeInfoKHR)>(self.get(105))(command_buffer, info_count, p_infos, pp_build_range_infos)
    }
    #[inline] pub unsafe fn cmd_build_acceleration_structures_indirect_khr(&self, command_buffer: vk::CommandBuffer, info_count: u32, p_infos: *const vk::AccelerationStructureBuildGeometryInfoKHR<'static>, p_indirect_device_addresses: *const vk::DeviceAddress, p_indirect_strides: *const u32, pp_max_primitive_counts: *const *const u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::AccelerationStructureBuildGeometryInfoKHR<'static>, *const vk::DeviceAddress, *const u32, *const *const u32)>(self.get(106))(command_buffer, info_count, p_infos, p_indirect_device_addresses, p_indirect_strides, pp_max_primitive_counts)
    }
    #[inline] pub unsafe fn cmd_set_cull_mode(&self, command_buffer: vk::CommandBuffer, cull_mode: vk::CullModeFlags) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::CullModeFlags)>(self.get(107))(command_buffer, cull_mode)
    }
    #[inline] pub unsafe fn cmd_set_front_face(&self, command_buffer: vk::CommandBuffer, front_face: vk::FrontFace) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::FrontFace)>(self.get(108))(command_buffer, front_face)
    }
    #[inline] pub unsafe fn cmd_set_primitive_topology(&self, command_buffer: vk::CommandBuffer, primitive_topology: vk::PrimitiveTopology) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PrimitiveTopology)>(self.get(109))(command_buffer, primitive_topology)
    }
    #[inline] pub unsafe fn cmd_set_viewport_with_count(&self, command_buffer: vk::CommandBuffer, viewport_count: u32, p_viewports: *const vk::Viewport) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::Viewport)>(self.get(110))(command_buffer, viewport_count, p_viewports)
    }
    #[inline] pub unsafe fn cmd_set_scissor_with_count(&self, command_buffer: vk::CommandBuffer, scissor_count: u32, p_scissors: *const vk::Rect2D) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::Rect2D)>(self.get(111))(command_buffer, scissor_count, p_scissors)
    }
    #[inline] pub unsafe fn cmd_bind_index_buffer2(&self, command_buffer: vk::CommandBuffer, buffer: vk::Buffer, offset: vk::DeviceSize, size: vk::DeviceSize, index_type: vk::IndexType) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Buffer, vk::DeviceSize, vk::DeviceSize, vk::IndexType)>(self.get(112))(command_buffer, buffer, offset, size, index_type)
    }
    #[inline] pub unsafe fn cmd_bind_vertex_buffers2(&self, command_buffer: vk::CommandBuffer, first_binding: u32, binding_count: u32, p_buffers: *const vk::Buffer, p_offsets: *const vk::DeviceSize, p_sizes: *const vk::DeviceSize, p_strides: *const vk::DeviceSize) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Buffer, *const vk::DeviceSize, *const vk::DeviceSize, *const vk::DeviceSize)>(self.get(113))(command_buffer, first_binding, binding_count, p_buffers, p_offsets, p_sizes, p_strides)
    }
    #[inline] pub unsafe fn cmd_set_depth_test_enable(&self, command_buffer: vk::CommandBuffer, depth_test_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(114))(command_buffer, depth_test_enable)
    }
    #[inline] pub unsafe fn cmd_set_depth_write_enable(&self, command_buffer: vk::CommandBuffer, depth_write_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(115))(command_buffer, depth_write_enable)
    }
    #[inline] pub unsafe fn cmd_set_depth_compare_op(&self, command_buffer: vk::CommandBuffer, depth_compare_op: vk::CompareOp) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::CompareOp)>(self.get(116))(command_buffer, depth_compare_op)
    }
    #[inline] pub unsafe fn cmd_set_depth_bounds_test_enable(&self, command_buffer: vk::CommandBuffer, depth_bounds_test_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(117))(command_buffer, depth_bounds_test_enable)
    }
    #[inline] pub unsafe fn cmd_set_stencil_test_enable(&self, command_buffer: vk::CommandBuffer, stencil_test_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(118))(command_buffer, stencil_test_enable)
    }
    #[inline] pub unsafe fn cmd_set_stencil_op(&self, command_buffer: vk::CommandBuffer, face_mask: vk::StencilFaceFlags, fail_op: vk::StencilOp, pass_op: vk::StencilOp, depth_fail_op: vk::StencilOp, compare_op: vk::CompareOp) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::StencilFaceFlags, vk::StencilOp, vk::StencilOp, vk::StencilOp, vk::CompareOp)>(self.get(119))(command_buffer, face_mask, fail_op, pass_op, depth_fail_op, compare_op)
    }
    #[inline] pub unsafe fn cmd_set_patch_control_points_ext(&self, command_buffer: vk::CommandBuffer, patch_control_points: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32)>(self.get(120))(command_buffer, patch_control_points)
    }
    #[inline] pub unsafe fn cmd_set_rasterizer_discard_enable(&self, command_buffer: vk::CommandBuffer, rasterizer_discard_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(121))(command_buffer, rasterizer_discard_enable)
    }
    #[inline] pub unsafe fn cmd_set_depth_bias_enable(&self, command_buffer: vk::CommandBuffer, depth_bias_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(122))(command_buffer, depth_bias_enable)
    }
    #[inline] pub unsafe fn cmd_set_logic_op_ext(&self, command_buffer: vk::CommandBuffer, logic_op: vk::LogicOp) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::LogicOp)>(self.get(123))(command_buffer, logic_op)
    }
    #[inline] pub unsafe fn cmd_set_primitive_restart_enable(&self, command_buffer: vk::CommandBuffer, primitive_restart_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(124))(command_buffer, primitive_restart_enable)
    }
    #[inline] pub unsafe fn cmd_set_tessellation_domain_origin_ext(&self, command_buffer: vk::CommandBuffer, domain_origin: vk::TessellationDomainOrigin) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::TessellationDomainOrigin)>(self.get(125))(command_buffer, domain_origin)
    }
    #[inline] pub unsafe fn cmd_set_depth_clamp_enable_ext(&self, command_buffer: vk::CommandBuffer, depth_clamp_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(126))(command_buffer, depth_clamp_enable)
    }
    #[inline] pub unsafe fn cmd_set_polygon_mode_ext(&self, command_buffer: vk::CommandBuffer, polygon_mode: vk::PolygonMode) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PolygonMode)>(self.get(127))(command_buffer, polygon_mode)
    }
    #[inline] pub unsafe fn cmd_set_rasterization_samples_ext(&self, command_buffer: vk::CommandBuffer, rasterization_samples: vk::SampleCountFlags) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::SampleCountFlags)>(self.get(128))(command_buffer, rasterization_samples)
    }
    #[inline] pub unsafe fn cmd_set_sample_mask_ext(&self, command_buffer: vk::CommandBuffer, samples: vk::SampleCountFlags, p_sample_mask: *const vk::SampleMask) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::SampleCountFlags, *const vk::SampleMask)>(self.get(129))(command_buffer, samples, p_sample_mask)
    }
    #[inline] pub unsafe fn cmd_set_alpha_to_coverage_enable_ext(&self, command_buffer: vk::CommandBuffer, alpha_to_coverage_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(130))(command_buffer, alpha_to_coverage_enable)
    }
    #[inline] pub unsafe fn cmd_set_alpha_to_one_enable_ext(&self, command_buffer: vk::CommandBuffer, alpha_to_one_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(131))(command_buffer, alpha_to_one_enable)
    }
    #[inline] pub unsafe fn cmd_set_logic_op_enable_ext(&self, command_buffer: vk::CommandBuffer, logic_op_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(132))(command_buffer, logic_op_enable)
    }
    #[inline] pub unsafe fn cmd_set_color_blend_enable_ext(&self, command_buffer: vk::CommandBuffer, first_attachment: u32, attachment_count: u32, p_color_blend_enables: *const vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::Bool32)>(self.get(133))(command_buffer, first_attachment, attachment_count, p_color_blend_enables)
    }
    #[inline] pub unsafe fn cmd_set_color_blend_equation_ext(&self, command_buffer: vk::CommandBuffer, first_attachment: u32, attachment_count: u32, p_color_blend_equations: *const vk::ColorBlendEquationEXT) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::ColorBlendEquationEXT)>(self.get(134))(command_buffer, first_attachment, attachment_count, p_color_blend_equations)
    }
    #[inline] pub unsafe fn cmd_set_color_write_mask_ext(&self, command_buffer: vk::CommandBuffer, first_attachment: u32, attachment_count: u32, p_color_write_masks: *const vk::ColorComponentFlags) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::ColorComponentFlags)>(self.get(135))(command_buffer, first_attachment, attachment_count, p_color_write_masks)
    }
    #[inline] pub unsafe fn cmd_set_rasterization_stream_ext(&self, command_buffer: vk::CommandBuffer, rasterization_stream: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32)>(self.get(136))(command_buffer, rasterization_stream)
    }
    #[inline] pub unsafe fn cmd_set_conservative_rasterization_mode_ext(&self, command_buffer: vk::CommandBuffer, conservative_rasterization_mode: vk::ConservativeRasterizationModeEXT) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::ConservativeRasterizationModeEXT)>(self.get(137))(command_buffer, conservative_rasterization_mode)
    }
    #[inline] pub unsafe fn cmd_set_extra_primitive_overestimation_size_ext(&self, command_buffer: vk::CommandBuffer, extra_primitive_overestimation_size: f32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, f32)>(self.get(138))(command_buffer, extra_primitive_overestimation_size)
    }
    #[inline] pub unsafe fn cmd_set_depth_clip_enable_ext(&self, command_buffer: vk::CommandBuffer, depth_clip_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(139))(command_buffer, depth_clip_enable)
    }
    #[inline] pub unsafe fn cmd_set_sample_locations_enable_ext(&self, command_buffer: vk::CommandBuffer, sample_locations_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(140))(command_buffer, sample_locations_enable)
    }
    #[inline] pub unsafe fn cmd_set_color_blend_advanced_ext(&self, command_buffer: vk::CommandBuffer, first_attachment: u32, attachment_count: u32, p_color_blend_advanced: *const vk::ColorBlendAdvancedEXT) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::ColorBlendAdvancedEXT)>(self.get(141))(command_buffer, first_attachment, attachment_count, p_color_blend_advanced)
    }
    #[inline] pub unsafe fn cmd_set_provoking_vertex_mode_ext(&self, command_buffer: vk::CommandBuffer, provoking_vertex_mode: vk::ProvokingVertexModeEXT) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::ProvokingVertexModeEXT)>(self.get(142))(command_buffer, provoking_vertex_mode)
    }
    #[inline] pub unsafe fn cmd_set_line_rasterization_mode_ext(&self, command_buffer: vk::CommandBuffer, line_rasterization_mode: vk::LineRasterizationModeKHR) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::LineRasterizationModeKHR)>(self.get(143))(command_buffer, line_rasterization_mode)
    }
    #[inline] pub unsafe fn cmd_set_line_stipple_enable_ext(&self, command_buffer: vk::CommandBuffer, stippled_line_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(144))(command_buffer, stippled_line_enable)
    }
    #[inline] pub unsafe fn cmd_set_depth_clip_negative_one_to_one_ext(&self, command_buffer: vk::CommandBuffer, negative_one_to_one: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(145))(command_buffer, negative_one_to_one)
    }
    #[inline] pub unsafe fn cmd_set_viewport_w_scaling_enable_nv(&self, command_buffer: vk::CommandBuffer, viewport_w_scaling_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(146))(command_buffer, viewport_w_scaling_enable)
    }
    #[inline] pub unsafe fn cmd_set_viewport_swizzle_nv(&self, command_buffer: vk::CommandBuffer, first_viewport: u32, viewport_count: u32, p_viewport_swizzles: *const vk::ViewportSwizzleNV) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, u32, *const vk::ViewportSwizzleNV)>(self.get(147))(command_buffer, first_viewport, viewport_count, p_viewport_swizzles)
    }
    #[inline] pub unsafe fn cmd_set_coverage_to_color_enable_nv(&self, command_buffer: vk::CommandBuffer, coverage_to_color_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(148))(command_buffer, coverage_to_color_enable)
    }
    #[inline] pub unsafe fn cmd_set_coverage_to_color_location_nv(&self, command_buffer: vk::CommandBuffer, coverage_to_color_location: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32)>(self.get(149))(command_buffer, coverage_to_color_location)
    }
    #[inline] pub unsafe fn cmd_set_coverage_modulation_mode_nv(&self, command_buffer: vk::CommandBuffer, coverage_modulation_mode: vk::CoverageModulationModeNV) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::CoverageModulationModeNV)>(self.get(150))(command_buffer, coverage_modulation_mode)
    }
    #[inline] pub unsafe fn cmd_set_coverage_modulation_table_enable_nv(&self, command_buffer: vk::CommandBuffer, coverage_modulation_table_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(151))(command_buffer, coverage_modulation_table_enable)
    }
    #[inline] pub unsafe fn cmd_set_coverage_modulation_table_nv(&self, command_buffer: vk::CommandBuffer, coverage_modulation_table_count: u32, p_coverage_modulation_table: *const f32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const f32)>(self.get(152))(command_buffer, coverage_modulation_table_count, p_coverage_modulation_table)
    }
    #[inline] pub unsafe fn cmd_set_shading_rate_image_enable_nv(&self, command_buffer: vk::CommandBuffer, shading_rate_image_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(153))(command_buffer, shading_rate_image_enable)
    }
    #[inline] pub unsafe fn cmd_set_coverage_reduction_mode_nv(&self, command_buffer: vk::CommandBuffer, coverage_reduction_mode: vk::CoverageReductionModeNV) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::CoverageReductionModeNV)>(self.get(154))(command_buffer, coverage_reduction_mode)
    }
    #[inline] pub unsafe fn cmd_set_representative_fragment_test_enable_nv(&self, command_buffer: vk::CommandBuffer, representative_fragment_test_enable: vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Bool32)>(self.get(155))(command_buffer, representative_fragment_test_enable)
    }
    #[inline] pub unsafe fn cmd_copy_buffer2(&self, command_buffer: vk::CommandBuffer, p_copy_buffer_info: *const vk::CopyBufferInfo2<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CopyBufferInfo2<'static>)>(self.get(156))(command_buffer, p_copy_buffer_info)
    }
    #[inline] pub unsafe fn cmd_copy_image2(&self, command_buffer: vk::CommandBuffer, p_copy_image_info: *const vk::CopyImageInfo2<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CopyImageInfo2<'static>)>(self.get(157))(command_buffer, p_copy_image_info)
    }
    #[inline] pub unsafe fn cmd_blit_image2(&self, command_buffer: vk::CommandBuffer, p_blit_image_info: *const vk::BlitImageInfo2<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::BlitImageInfo2<'static>)>(self.get(158))(command_buffer, p_blit_image_info)
    }
    #[inline] pub unsafe fn cmd_copy_buffer_to_image2(&self, command_buffer: vk::CommandBuffer, p_copy_buffer_to_image_info: *const vk::CopyBufferToImageInfo2<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CopyBufferToImageInfo2<'static>)>(self.get(159))(command_buffer, p_copy_buffer_to_image_info)
    }
    #[inline] pub unsafe fn cmd_copy_image_to_buffer2(&self, command_buffer: vk::CommandBuffer, p_copy_image_to_buffer_info: *const vk::CopyImageToBufferInfo2<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CopyImageToBufferInfo2<'static>)>(self.get(160))(command_buffer, p_copy_image_to_buffer_info)
    }
    #[inline] pub unsafe fn cmd_resolve_image2(&self, command_buffer: vk::CommandBuffer, p_resolve_image_info: *const vk::ResolveImageInfo2<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::ResolveImageInfo2<'static>)>(self.get(161))(command_buffer, p_resolve_image_info)
    }
    #[inline] pub unsafe fn cmd_set_fragment_shading_rate_khr(&self, command_buffer: vk::CommandBuffer, p_fragment_size: *const vk::Extent2D, combiner_ops: *const [vk::FragmentShadingRateCombinerOpKHR; 2]) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::Extent2D, *const [vk::FragmentShadingRateCombinerOpKHR; 2])>(self.get(162))(command_buffer, p_fragment_size, combiner_ops)
    }
    #[inline] pub unsafe fn cmd_set_fragment_shading_rate_enum_nv(&self, command_buffer: vk::CommandBuffer, shading_rate: vk::FragmentShadingRateNV, combiner_ops: *const [vk::FragmentShadingRateCombinerOpKHR; 2]) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::FragmentShadingRateNV, *const [vk::FragmentShadingRateCombinerOpKHR; 2])>(self.get(163))(command_buffer, shading_rate, combiner_ops)
    }
    #[inline] pub unsafe fn cmd_set_vertex_input_ext(&self, command_buffer: vk::CommandBuffer, vertex_binding_description_count: u32, p_vertex_binding_descriptions: *const vk::VertexInputBindingDescription2EXT<'static>, vertex_attribute_description_count: u32, p_vertex_attribute_descriptions: *const vk::VertexInputAttributeDescription2EXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::VertexInputBindingDescription2EXT<'static>, u32, *const vk::VertexInputAttributeDescription2EXT<'static>)>(self.get(164))(command_buffer, vertex_binding_description_count, p_vertex_binding_descriptions, vertex_attribute_description_count, p_vertex_attribute_descriptions)
    }
    #[inline] pub unsafe fn cmd_set_color_write_enable_ext(&self, command_buffer: vk::CommandBuffer, attachment_count: u32, p_color_write_enables: *const vk::Bool32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::Bool32)>(self.get(165))(command_buffer, attachment_count, p_color_write_enables)
    }
    #[inline] pub unsafe fn cmd_set_event2(&self, command_buffer: vk::CommandBuffer, event: vk::Event, p_dependency_info: *const vk::DependencyInfo<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Event, *const vk::DependencyInfo<'static>)>(self.get(166))(command_buffer, event, p_dependency_info)
    }
    #[inline] pub unsafe fn cmd_reset_event2(&self, command_buffer: vk::CommandBuffer, event: vk::Event, stage_mask: vk::PipelineStageFlags2) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::Event, vk::PipelineStageFlags2)>(self.get(167))(command_buffer, event, stage_mask)
    }
    #[inline] pub unsafe fn cmd_wait_events2(&self, command_buffer: vk::CommandBuffer, event_count: u32, p_events: *const vk::Event, p_dependency_infos: *const vk::DependencyInfo<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::Event, *const vk::DependencyInfo<'static>)>(self.get(168))(command_buffer, event_count, p_events, p_dependency_infos)
    }
    #[inline] pub unsafe fn cmd_pipeline_barrier2(&self, command_buffer: vk::CommandBuffer, p_dependency_info: *const vk::DependencyInfo<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::DependencyInfo<'static>)>(self.get(169))(command_buffer, p_dependency_info)
    }
    #[inline] pub unsafe fn cmd_write_timestamp2(&self, command_buffer: vk::CommandBuffer, stage: vk::PipelineStageFlags2, query_pool: vk::QueryPool, query: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineStageFlags2, vk::QueryPool, u32)>(self.get(170))(command_buffer, stage, query_pool, query)
    }
    #[inline] pub unsafe fn cmd_write_buffer_marker2_amd(&self, command_buffer: vk::CommandBuffer, stage: vk::PipelineStageFlags2, dst_buffer: vk::Buffer, dst_offset: vk::DeviceSize, marker: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineStageFlags2, vk::Buffer, vk::DeviceSize, u32)>(self.get(171))(command_buffer, stage, dst_buffer, dst_offset, marker)
    }
    #[inline] pub unsafe fn cmd_decompress_memory_nv(&self, command_buffer: vk::CommandBuffer, decompress_region_count: u32, p_decompress_memory_regions: *const vk::DecompressMemoryRegionNV) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::DecompressMemoryRegionNV)>(self.get(172))(command_buffer, decompress_region_count, p_decompress_memory_regions)
    }
    #[inline] pub unsafe fn cmd_decompress_memory_indirect_count_nv(&self, command_buffer: vk::CommandBuffer, indirect_commands_address: vk::DeviceAddress, indirect_commands_count_address: vk::DeviceAddress, stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::DeviceAddress, vk::DeviceAddress, u32)>(self.get(173))(command_buffer, indirect_commands_address, indirect_commands_count_address, stride)
    }
    #[inline] pub unsafe fn cmd_decompress_memory_ext(&self, command_buffer: vk::CommandBuffer, p_decompress_memory_info_ext: *const types::DecompressMemoryInfoEXT) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const types::DecompressMemoryInfoEXT)>(self.get(174))(command_buffer, p_decompress_memory_info_ext)
    }
    #[inline] pub unsafe fn cmd_decompress_memory_indirect_count_ext(&self, command_buffer: vk::CommandBuffer, decompression_method: vk::MemoryDecompressionMethodFlagsNV, indirect_commands_address: vk::DeviceAddress, indirect_commands_count_address: vk::DeviceAddress, max_decompression_count: u32, stride: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::MemoryDecompressionMethodFlagsNV, vk::DeviceAddress, vk::DeviceAddress, u32, u32)>(self.get(175))(command_buffer, decompression_method, indirect_commands_address, indirect_commands_count_address, max_decompression_count, stride)
    }
    #[inline] pub unsafe fn cmd_bind_descriptor_buffers_ext(&self, command_buffer: vk::CommandBuffer, buffer_count: u32, p_binding_infos: *const vk::DescriptorBufferBindingInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::DescriptorBufferBindingInfoEXT<'static>)>(self.get(176))(command_buffer, buffer_count, p_binding_infos)
    }
    #[inline] pub unsafe fn cmd_set_descriptor_buffer_offsets_ext(&self, command_buffer: vk::CommandBuffer, pipeline_bind_point: vk::PipelineBindPoint, layout: vk::PipelineLayout, first_set: u32, set_count: u32, p_buffer_indices: *const u32, p_offsets: *const vk::DeviceSize) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineBindPoint, vk::PipelineLayout, u32, u32, *const u32, *const vk::DeviceSize)>(self.get(177))(command_buffer, pipeline_bind_point, layout, first_set, set_count, p_buffer_indices, p_offsets)
    }
    #[inline] pub unsafe fn cmd_bind_descriptor_buffer_embedded_samplers_ext(&self, command_buffer: vk::CommandBuffer, pipeline_bind_point: vk::PipelineBindPoint, layout: vk::PipelineLayout, set: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::PipelineBindPoint, vk::PipelineLayout, u32)>(self.get(178))(command_buffer, pipeline_bind_point, layout, set)
    }
    #[inline] pub unsafe fn cmd_begin_rendering(&self, command_buffer: vk::CommandBuffer, p_rendering_info: *const vk::RenderingInfo<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::RenderingInfo<'static>)>(self.get(179))(command_buffer, p_rendering_info)
    }
    #[inline] pub unsafe fn cmd_end_rendering(&self, command_buffer: vk::CommandBuffer) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer)>(self.get(180))(command_buffer)
    }
    #[inline] pub unsafe fn cmd_build_micromaps_ext(&self, command_buffer: vk::CommandBuffer, info_count: u32, p_infos: *const vk::MicromapBuildInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::MicromapBuildInfoEXT<'static>)>(self.get(181))(command_buffer, info_count, p_infos)
    }
    #[inline] pub unsafe fn cmd_copy_micromap_ext(&self, command_buffer: vk::CommandBuffer, p_info: *const vk::CopyMicromapInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CopyMicromapInfoEXT<'static>)>(self.get(182))(command_buffer, p_info)
    }
    #[inline] pub unsafe fn cmd_copy_micromap_to_memory_ext(&self, command_buffer: vk::CommandBuffer, p_info: *const vk::CopyMicromapToMemoryInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CopyMicromapToMemoryInfoEXT<'static>)>(self.get(183))(command_buffer, p_info)
    }
    #[inline] pub unsafe fn cmd_copy_memory_to_micromap_ext(&self, command_buffer: vk::CommandBuffer, p_info: *const vk::CopyMemoryToMicromapInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CopyMemoryToMicromapInfoEXT<'static>)>(self.get(184))(command_buffer, p_info)
    }
    #[inline] pub unsafe fn cmd_write_micromaps_properties_ext(&self, command_buffer: vk::CommandBuffer, micromap_count: u32, p_micromaps: *const vk::MicromapEXT, query_type: vk::QueryType, query_pool: vk::QueryPool, first_query: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::MicromapEXT, vk::QueryType, vk::QueryPool, u32)>(self.get(185))(command_buffer, micromap_count, p_micromaps, query_type, query_pool, first_query)
    }
    #[inline] pub unsafe fn cmd_set_depth_bias2_ext(&self, command_buffer: vk::CommandBuffer, p_depth_bias_info: *const vk::DepthBiasInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::DepthBiasInfoEXT<'static>)>(self.get(186))(command_buffer, p_depth_bias_info)
    }
    #[inline] pub unsafe fn cmd_bind_shaders_ext(&self, command_buffer: vk::CommandBuffer, stage_count: u32, p_stages: *const vk::ShaderStageFlags, p_shaders: *const vk::ShaderEXT) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const vk::ShaderStageFlags, *const vk::ShaderEXT)>(self.get(187))(command_buffer, stage_count, p_stages, p_shaders)
    }
    #[inline] pub unsafe fn cmd_bind_descriptor_sets2(&self, command_buffer: vk::CommandBuffer, p_bind_descriptor_sets_info: *const vk::BindDescriptorSetsInfoKHR<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::BindDescriptorSetsInfoKHR<'static>)>(self.get(188))(command_buffer, p_bind_descriptor_sets_info)
    }
    #[inline] pub unsafe fn cmd_push_constants2(&self, command_buffer: vk::CommandBuffer, p_push_constants_info: *const vk::PushConstantsInfoKHR<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::PushConstantsInfoKHR<'static>)>(self.get(189))(command_buffer, p_push_constants_info)
    }
    #[inline] pub unsafe fn cmd_push_descriptor_set2(&self, command_buffer: vk::CommandBuffer, p_push_descriptor_set_info: *const vk::PushDescriptorSetInfoKHR<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::PushDescriptorSetInfoKHR<'static>)>(self.get(190))(command_buffer, p_push_descriptor_set_info)
    }
    #[inline] pub unsafe fn cmd_push_descriptor_set_with_template2(&self, command_buffer: vk::CommandBuffer, p_push_descriptor_set_with_template_info: *const vk::PushDescriptorSetWithTemplateInfoKHR<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::PushDescriptorSetWithTemplateInfoKHR<'static>)>(self.get(191))(command_buffer, p_push_descriptor_set_with_template_info)
    }
    #[inline] pub unsafe fn cmd_set_descriptor_buffer_offsets2_ext(&self, command_buffer: vk::CommandBuffer, p_set_descriptor_buffer_offsets_info: *const vk::SetDescriptorBufferOffsetsInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::SetDescriptorBufferOffsetsInfoEXT<'static>)>(self.get(192))(command_buffer, p_set_descriptor_buffer_offsets_info)
    }
    #[inline] pub unsafe fn cmd_bind_descriptor_buffer_embedded_samplers2_ext(&self, command_buffer: vk::CommandBuffer, p_bind_descriptor_buffer_embedded_samplers_info: *const vk::BindDescriptorBufferEmbeddedSamplersInfoEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::BindDescriptorBufferEmbeddedSamplersInfoEXT<'static>)>(self.get(193))(command_buffer, p_bind_descriptor_buffer_embedded_samplers_info)
    }
    #[inline] pub unsafe fn cmd_set_rendering_attachment_locations(&self, command_buffer: vk::CommandBuffer, p_location_info: *const vk::RenderingAttachmentLocationInfoKHR<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::RenderingAttachmentLocationInfoKHR<'static>)>(self.get(194))(command_buffer, p_location_info)
    }
    #[inline] pub unsafe fn cmd_set_rendering_input_attachment_indices(&self, command_buffer: vk::CommandBuffer, p_input_attachment_index_info: *const vk::RenderingInputAttachmentIndexInfoKHR<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::RenderingInputAttachmentIndexInfoKHR<'static>)>(self.get(195))(command_buffer, p_input_attachment_index_info)
    }
    #[inline] pub unsafe fn cmd_set_depth_clamp_range_ext(&self, command_buffer: vk::CommandBuffer, depth_clamp_mode: u32, p_depth_clamp_range: *const types::DepthClampRangeEXT) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, u32, *const types::DepthClampRangeEXT)>(self.get(196))(command_buffer, depth_clamp_mode, p_depth_clamp_range)
    }
    #[inline] pub unsafe fn cmd_set_compute_occupancy_priority_nv(&self, command_buffer: vk::CommandBuffer, p_parameters: *const types::ComputeOccupancyPriorityParametersNV) {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const types::ComputeOccupancyPriorityParametersNV)>(self.get(197))(command_buffer, p_parameters)
    }
    #[inline] pub unsafe fn create_shader_module(&self, device: vk::Device, p_create_info: *const vk::ShaderModuleCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_shader_module: *mut vk::ShaderModule) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::ShaderModuleCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::ShaderModule) -> vk::Result>(self.get(198))(device, p_create_info, p_allocator, p_shader_module)
    }
    #[inline] pub unsafe fn destroy_shader_module(&self, device: vk::Device, shader_module: vk::ShaderModule, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::ShaderModule, *const vk::AllocationCallbacks<'static>)>(self.get(199))(device, shader_module, p_allocator)
    }
    #[inline] pub unsafe fn create_graphics_pipelines(&self, device: vk::Device, pipeline_cache: vk::PipelineCache, create_info_count: u32, p_create_infos: *const vk::GraphicsPipelineCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_pipelines: *mut vk::Pipeline) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::PipelineCache, u32, *const vk::GraphicsPipelineCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::Pipeline) -> vk::Result>(self.get(200))(device, pipeline_cache, create_info_count, p_create_infos, p_allocator, p_pipelines)
    }
    #[inline] pub unsafe fn create_compute_pipelines(&self, device: vk::Device, pipeline_cache: vk::PipelineCache, create_info_count: u32, p_create_infos: *const vk::ComputePipelineCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_pipelines: *mut vk::Pipeline) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::PipelineCache, u32, *const vk::ComputePipelineCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::Pipeline) -> vk::Result>(self.get(201))(device, pipeline_cache, create_info_count, p_create_infos, p_allocator, p_pipelines)
    }
    #[inline] pub unsafe fn destroy_pipeline(&self, device: vk::Device, pipeline: vk::Pipeline, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::Pipeline, *const vk::AllocationCallbacks<'static>)>(self.get(202))(device, pipeline, p_allocator)
    }
    #[inline] pub unsafe fn create_shaders_ext(&self, device: vk::Device, create_info_count: u32, p_create_infos: *const vk::ShaderCreateInfoEXT<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_shaders: *mut vk::ShaderEXT) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, u32, *const vk::ShaderCreateInfoEXT<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::ShaderEXT) -> vk::Result>(self.get(203))(device, create_info_count, p_create_infos, p_allocator, p_shaders)
    }
    #[inline] pub unsafe fn destroy_shader_ext(&self, device: vk::Device, shader: vk::ShaderEXT, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::ShaderEXT, *const vk::AllocationCallbacks<'static>)>(self.get(204))(device, shader, p_allocator)
    }
    #[inline] pub unsafe fn get_shader_binary_data_ext(&self, device: vk::Device, shader: vk::ShaderEXT, p_data_size: *mut usize, p_data: *mut c_void) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::ShaderEXT, *mut usize, *mut c_void) -> vk::Result>(self.get(205))(device, shader, p_data_size, p_data)
    }
    #[inline] pub unsafe fn get_shader_module_identifier_ext(&self, device: vk::Device, shader_module: vk::ShaderModule, p_identifier: *mut vk::ShaderModuleIdentifierEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::ShaderModule, *mut vk::ShaderModuleIdentifierEXT<'static>)>(self.get(206))(device, shader_module, p_identifier)
    }
    #[inline] pub unsafe fn get_shader_module_create_info_identifier_ext(&self, device: vk::Device, p_create_info: *const vk::ShaderModuleCreateInfo<'static>, p_identifier: *mut vk::ShaderModuleIdentifierEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::ShaderModuleCreateInfo<'static>, *mut vk::ShaderModuleIdentifierEXT<'static>)>(self.get(207))(device, p_create_info, p_identifier)
    }
    #[inline] pub unsafe fn create_pipeline_layout(&self, device: vk::Device, p_create_info: *const vk::PipelineLayoutCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_pipeline_layout: *mut vk::PipelineLayout) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::PipelineLayoutCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::PipelineLayout) -> vk::Result>(self.get(208))(device, p_create_info, p_allocator, p_pipeline_layout)
    }
    #[inline] pub unsafe fn destroy_pipeline_layout(&self, device: vk::Device, pipeline_layout: vk::PipelineLayout, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::PipelineLayout, *const vk::AllocationCallbacks<'static>)>(self.get(209))(device, pipeline_layout, p_allocator)
    }
    #[inline] pub unsafe fn create_render_pass(&self, device: vk::Device, p_create_info: *const vk::RenderPassCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_render_pass: *mut vk::RenderPass) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::RenderPassCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::RenderPass) -> vk::Result>(self.get(210))(device, p_create_info, p_allocator, p_render_pass)
    }
    #[inline] pub unsafe fn create_render_pass2(&self, device: vk::Device, p_create_info: *const vk::RenderPassCreateInfo2<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_render_pass: *mut vk::RenderPass) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::RenderPassCreateInfo2<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::RenderPass) -> vk::Result>(self.get(211))(device, p_create_info, p_allocator, p_render_pass)
    }
    #[inline] pub unsafe fn destroy_render_pass(&self, device: vk::Device, render_pass: vk::RenderPass, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::RenderPass, *const vk::AllocationCallbacks<'static>)>(self.get(212))(device, render_pass, p_allocator)
    }
    #[inline] pub unsafe fn create_descriptor_set_layout(&self, device: vk::Device, p_create_info: *const vk::DescriptorSetLayoutCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_set_layout: *mut vk::DescriptorSetLayout) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::DescriptorSetLayoutCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::DescriptorSetLayout) -> vk::Result>(self.get(213))(device, p_create_info, p_allocator, p_set_layout)
    }
    #[inline] pub unsafe fn destroy_descriptor_set_layout(&self, device: vk::Device, descriptor_set_layout: vk::DescriptorSetLayout, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::DescriptorSetLayout, *const vk::AllocationCallbacks<'static>)>(self.get(214))(device, descriptor_set_layout, p_allocator)
    }
    #[inline] pub unsafe fn create_command_pool(&self, device: vk::Device, p_create_info: *const vk::CommandPoolCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_command_pool: *mut vk::CommandPool) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::CommandPoolCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::CommandPool) -> vk::Result>(self.get(215))(device, p_create_info, p_allocator, p_command_pool)
    }
    #[inline] pub unsafe fn destroy_command_pool(&self, device: vk::Device, command_pool: vk::CommandPool, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::CommandPool, *const vk::AllocationCallbacks<'static>)>(self.get(216))(device, command_pool, p_allocator)
    }
    #[inline] pub unsafe fn reset_command_pool(&self, device: vk::Device, command_pool: vk::CommandPool, flags: vk::CommandPoolResetFlags) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::CommandPool, vk::CommandPoolResetFlags) -> vk::Result>(self.get(217))(device, command_pool, flags)
    }
    #[inline] pub unsafe fn allocate_command_buffers(&self, device: vk::Device, p_allocate_info: *const vk::CommandBufferAllocateInfo<'static>, p_command_buffers: *mut vk::CommandBuffer) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::CommandBufferAllocateInfo<'static>, *mut vk::CommandBuffer) -> vk::Result>(self.get(218))(device, p_allocate_info, p_command_buffers)
    }
    #[inline] pub unsafe fn free_command_buffers(&self, device: vk::Device, command_pool: vk::CommandPool, command_buffer_count: u32, p_command_buffers: *const vk::CommandBuffer) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::CommandPool, u32, *const vk::CommandBuffer)>(self.get(219))(device, command_pool, command_buffer_count, p_command_buffers)
    }
    #[inline] pub unsafe fn begin_command_buffer(&self, command_buffer: vk::CommandBuffer, p_begin_info: *const vk::CommandBufferBeginInfo<'static>) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, *const vk::CommandBufferBeginInfo<'static>) -> vk::Result>(self.get(220))(command_buffer, p_begin_info)
    }
    #[inline] pub unsafe fn end_command_buffer(&self, command_buffer: vk::CommandBuffer) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer) -> vk::Result>(self.get(221))(command_buffer)
    }
    #[inline] pub unsafe fn reset_command_buffer(&self, command_buffer: vk::CommandBuffer, flags: vk::CommandBufferResetFlags) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::CommandBuffer, vk::CommandBufferResetFlags) -> vk::Result>(self.get(222))(command_buffer, flags)
    }
    #[inline] pub unsafe fn get_descriptor_set_layout_support(&self, device: vk::Device, p_create_info: *const vk::DescriptorSetLayoutCreateInfo<'static>, p_support: *mut vk::DescriptorSetLayoutSupport<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::DescriptorSetLayoutCreateInfo<'static>, *mut vk::DescriptorSetLayoutSupport<'static>)>(self.get(223))(device, p_create_info, p_support)
    }
    #[inline] pub unsafe fn create_descriptor_update_template(&self, device: vk::Device, p_create_info: *const vk::DescriptorUpdateTemplateCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_descriptor_update_template: *mut vk::DescriptorUpdateTemplate) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::DescriptorUpdateTemplateCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::DescriptorUpdateTemplate) -> vk::Result>(self.get(224))(device, p_create_info, p_allocator, p_descriptor_update_template)
    }
    #[inline] pub unsafe fn destroy_descriptor_update_template(&self, device: vk::Device, descriptor_update_template: vk::DescriptorUpdateTemplate, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::DescriptorUpdateTemplate, *const vk::AllocationCallbacks<'static>)>(self.get(225))(device, descriptor_update_template, p_allocator)
    }
    #[inline] pub unsafe fn create_buffer(&self, device: vk::Device, p_create_info: *const vk::BufferCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_buffer: *mut vk::Buffer) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::BufferCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::Buffer) -> vk::Result>(self.get(226))(device, p_create_info, p_allocator, p_buffer)
    }
    #[inline] pub unsafe fn get_device_buffer_memory_requirements(&self, device: vk::Device, p_info: *const vk::DeviceBufferMemoryRequirements<'static>, p_memory_requirements: *mut vk::MemoryRequirements2<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::DeviceBufferMemoryRequirements<'static>, *mut vk::MemoryRequirements2<'static>)>(self.get(227))(device, p_info, p_memory_requirements)
    }
    #[inline] pub unsafe fn allocate_memory(&self, device: vk::Device, p_allocate_info: *const vk::MemoryAllocateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_memory: *mut vk::DeviceMemory) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::MemoryAllocateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::DeviceMemory) -> vk::Result>(self.get(228))(device, p_allocate_info, p_allocator, p_memory)
    }
    #[inline] pub unsafe fn create_framebuffer(&self, device: vk::Device, p_create_info: *const vk::FramebufferCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_framebuffer: *mut vk::Framebuffer) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::FramebufferCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::Framebuffer) -> vk::Result>(self.get(229))(device, p_create_info, p_allocator, p_framebuffer)
    }
    #[inline] pub unsafe fn destroy_framebuffer(&self, device: vk::Device, framebuffer: vk::Framebuffer, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::Framebuffer, *const vk::AllocationCallbacks<'static>)>(self.get(230))(device, framebuffer, p_allocator)
    }
    #[inline] pub unsafe fn create_query_pool(&self, device: vk::Device, p_create_info: *const vk::QueryPoolCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_query_pool: *mut vk::QueryPool) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::QueryPoolCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::QueryPool) -> vk::Result>(self.get(231))(device, p_create_info, p_allocator, p_query_pool)
    }
    #[inline] pub unsafe fn destroy_query_pool(&self, device: vk::Device, query_pool: vk::QueryPool, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::QueryPool, *const vk::AllocationCallbacks<'static>)>(self.get(232))(device, query_pool, p_allocator)
    }
    #[inline] pub unsafe fn reset_query_pool(&self, device: vk::Device, query_pool: vk::QueryPool, first_query: u32, query_count: u32) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::QueryPool, u32, u32)>(self.get(233))(device, query_pool, first_query, query_count)
    }
    #[inline] pub unsafe fn get_query_pool_results(&self, device: vk::Device, query_pool: vk::QueryPool, first_query: u32, query_count: u32, data_size: usize, p_data: *mut c_void, stride: vk::DeviceSize, flags: vk::QueryResultFlags) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::QueryPool, u32, u32, usize, *mut c_void, vk::DeviceSize, vk::QueryResultFlags) -> vk::Result>(self.get(234))(device, query_pool, first_query, query_count, data_size, p_data, stride, flags)
    }
    #[inline] pub unsafe fn create_indirect_commands_layout_ext(&self, device: vk::Device, p_create_info: *const types::IndirectCommandsLayoutCreateInfoEXT, p_allocator: *const vk::AllocationCallbacks<'static>, p_indirect_commands_layout: *mut u64) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const types::IndirectCommandsLayoutCreateInfoEXT, *const vk::AllocationCallbacks<'static>, *mut u64) -> vk::Result>(self.get(235))(device, p_create_info, p_allocator, p_indirect_commands_layout)
    }
    #[inline] pub unsafe fn queue_submit(&self, queue: vk::Queue, submit_count: u32, p_submits: *const vk::SubmitInfo<'static>, fence: vk::Fence) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Queue, u32, *const vk::SubmitInfo<'static>, vk::Fence) -> vk::Result>(self.get(236))(queue, submit_count, p_submits, fence)
    }
    #[inline] pub unsafe fn queue_submit2(&self, queue: vk::Queue, submit_count: u32, p_submits: *const vk::SubmitInfo2<'static>, fence: vk::Fence) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Queue, u32, *const vk::SubmitInfo2<'static>, vk::Fence) -> vk::Result>(self.get(237))(queue, submit_count, p_submits, fence)
    }
    #[inline] pub unsafe fn queue_bind_sparse(&self, queue: vk::Queue, bind_info_count: u32, p_bind_info: *const vk::BindSparseInfo<'static>, fence: vk::Fence) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Queue, u32, *const vk::BindSparseInfo<'static>, vk::Fence) -> vk::Result>(self.get(238))(queue, bind_info_count, p_bind_info, fence)
    }
    #[inline] pub unsafe fn queue_present_khr(&self, queue: vk::Queue, p_present_info: *const vk::PresentInfoKHR<'static>) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Queue, *const vk::PresentInfoKHR<'static>) -> vk::Result>(self.get(239))(queue, p_present_info)
    }
    #[inline] pub unsafe fn queue_wait_idle(&self, queue: vk::Queue) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Queue) -> vk::Result>(self.get(240))(queue)
    }
    #[inline] pub unsafe fn device_wait_idle(&self, device: vk::Device) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device) -> vk::Result>(self.get(241))(device)
    }
    #[inline] pub unsafe fn queue_begin_debug_utils_label_ext(&self, queue: vk::Queue, p_label_info: *const vk::DebugUtilsLabelEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Queue, *const vk::DebugUtilsLabelEXT<'static>)>(self.get(242))(queue, p_label_info)
    }
    #[inline] pub unsafe fn queue_end_debug_utils_label_ext(&self, queue: vk::Queue) {
        transmute::<Function, unsafe extern "system" fn(vk::Queue)>(self.get(243))(queue)
    }
    #[inline] pub unsafe fn queue_insert_debug_utils_label_ext(&self, queue: vk::Queue, p_label_info: *const vk::DebugUtilsLabelEXT<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Queue, *const vk::DebugUtilsLabelEXT<'static>)>(self.get(244))(queue, p_label_info)
    }
    #[inline] pub unsafe fn create_semaphore(&self, device: vk::Device, p_create_info: *const vk::SemaphoreCreateInfo<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_semaphore: *mut vk::Semaphore) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::SemaphoreCreateInfo<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::Semaphore) -> vk::Result>(self.get(245))(device, p_create_info, p_allocator, p_semaphore)
    }
    #[inline] pub unsafe fn destroy_semaphore(&self, device: vk::Device, semaphore: vk::Semaphore, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::Semaphore, *const vk::AllocationCallbacks<'static>)>(self.get(246))(device, semaphore, p_allocator)
    }
    #[inline] pub unsafe fn wait_semaphores(&self, device: vk::Device, p_wait_info: *const vk::SemaphoreWaitInfo<'static>, timeout: u64) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::SemaphoreWaitInfo<'static>, u64) -> vk::Result>(self.get(247))(device, p_wait_info, timeout)
    }
    #[inline] pub unsafe fn get_semaphore_counter_value(&self, device: vk::Device, semaphore: vk::Semaphore, p_value: *mut u64) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::Semaphore, *mut u64) -> vk::Result>(self.get(248))(device, semaphore, p_value)
    }
    #[inline] pub unsafe fn wait_for_fences(&self, device: vk::Device, fence_count: u32, p_fences: *const vk::Fence, wait_all: vk::Bool32, timeout: u64) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, u32, *const vk::Fence, vk::Bool32, u64) -> vk::Result>(self.get(249))(device, fence_count, p_fences, wait_all, timeout)
    }
    #[inline] pub unsafe fn get_fence_status(&self, device: vk::Device, fence: vk::Fence) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::Fence) -> vk::Result>(self.get(250))(device, fence)
    }
    #[inline] pub unsafe fn reset_fences(&self, device: vk::Device, fence_count: u32, p_fences: *const vk::Fence) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, u32, *const vk::Fence) -> vk::Result>(self.get(251))(device, fence_count, p_fences)
    }
    #[inline] pub unsafe fn acquire_next_image_khr(&self, device: vk::Device, swapchain: vk::SwapchainKHR, timeout: u64, semaphore: vk::Semaphore, fence: vk::Fence, p_image_index: *mut u32) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::SwapchainKHR, u64, vk::Semaphore, vk::Fence, *mut u32) -> vk::Result>(self.get(252))(device, swapchain, timeout, semaphore, fence, p_image_index)
    }
    #[inline] pub unsafe fn acquire_next_image2_khr(&self, device: vk::Device, p_acquire_info: *const vk::AcquireNextImageInfoKHR<'static>, p_image_index: *mut u32) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::AcquireNextImageInfoKHR<'static>, *mut u32) -> vk::Result>(self.get(253))(device, p_acquire_info, p_image_index)
    }
    #[inline] pub unsafe fn destroy_swapchain_khr(&self, device: vk::Device, swapchain: vk::SwapchainKHR, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::SwapchainKHR, *const vk::AllocationCallbacks<'static>)>(self.get(254))(device, swapchain, p_allocator)
    }
    #[inline] pub unsafe fn wait_for_present_khr(&self, device: vk::Device, swapchain: vk::SwapchainKHR, present_id: u64, timeout: u64) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::SwapchainKHR, u64, u64) -> vk::Result>(self.get(255))(device, swapchain, present_id, timeout)
    }
    #[inline] pub unsafe fn set_debug_utils_object_name_ext(&self, device: vk::Device, p_name_info: *const vk::DebugUtilsObjectNameInfoEXT<'static>) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::DebugUtilsObjectNameInfoEXT<'static>) -> vk::Result>(self.get(256))(device, p_name_info)
    }
    #[inline] pub unsafe fn destroy_fence(&self, device: vk::Device, fence: vk::Fence, p_allocator: *const vk::AllocationCallbacks<'static>) {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::Fence, *const vk::AllocationCallbacks<'static>)>(self.get(257))(device, fence, p_allocator)
    }
    #[inline] pub unsafe fn get_fence_fd_khr(&self, device: vk::Device, p_get_fd_info: *const vk::FenceGetFdInfoKHR<'static>, p_fd: *mut i32) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::FenceGetFdInfoKHR<'static>, *mut i32) -> vk::Result>(self.get(258))(device, p_get_fd_info, p_fd)
    }
    #[inline] pub unsafe fn get_fence_win32_handle_khr(&self, device: vk::Device, p_get_win32_handle_info: *const vk::FenceGetWin32HandleInfoKHR<'static>, p_handle: *mut vk::HANDLE) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::FenceGetWin32HandleInfoKHR<'static>, *mut vk::HANDLE) -> vk::Result>(self.get(259))(device, p_get_win32_handle_info, p_handle)
    }
    #[inline] pub unsafe fn get_semaphore_fd_khr(&self, device: vk::Device, p_get_fd_info: *const vk::SemaphoreGetFdInfoKHR<'static>, p_fd: *mut i32) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::SemaphoreGetFdInfoKHR<'static>, *mut i32) -> vk::Result>(self.get(260))(device, p_get_fd_info, p_fd)
    }
    #[inline] pub unsafe fn get_semaphore_win32_handle_khr(&self, device: vk::Device, p_get_win32_handle_info: *const vk::SemaphoreGetWin32HandleInfoKHR<'static>, p_handle: *mut vk::HANDLE) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::SemaphoreGetWin32HandleInfoKHR<'static>, *mut vk::HANDLE) -> vk::Result>(self.get(261))(device, p_get_win32_handle_info, p_handle)
    }
    #[inline] pub unsafe fn create_swapchain_khr(&self, device: vk::Device, p_create_info: *const vk::SwapchainCreateInfoKHR<'static>, p_allocator: *const vk::AllocationCallbacks<'static>, p_swapchain: *mut vk::SwapchainKHR) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::SwapchainCreateInfoKHR<'static>, *const vk::AllocationCallbacks<'static>, *mut vk::SwapchainKHR) -> vk::Result>(self.get(262))(device, p_create_info, p_allocator, p_swapchain)
    }
    #[inline] pub unsafe fn get_swapchain_status_khr(&self, device: vk::Device, swapchain: vk::SwapchainKHR) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::SwapchainKHR) -> vk::Result>(self.get(263))(device, swapchain)
    }
    #[inline] pub unsafe fn release_swapchain_images_khr(&self, device: vk::Device, p_release_info: *const vk::ReleaseSwapchainImagesInfoEXT<'static>) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, *const vk::ReleaseSwapchainImagesInfoEXT<'static>) -> vk::Result>(self.get(264))(device, p_release_info)
    }
    #[inline] pub unsafe fn wait_for_present2_khr(&self, device: vk::Device, swapchain: vk::SwapchainKHR, p_present_wait2_info: *const types::PresentWait2InfoKHR) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::SwapchainKHR, *const types::PresentWait2InfoKHR) -> vk::Result>(self.get(265))(device, swapchain, p_present_wait2_info)
    }
    #[inline] pub unsafe fn get_past_presentation_timing_google(&self, device: vk::Device, swapchain: vk::SwapchainKHR, p_presentation_timing_count: *mut u32, p_presentation_timings: *mut vk::PastPresentationTimingGOOGLE) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::SwapchainKHR, *mut u32, *mut vk::PastPresentationTimingGOOGLE) -> vk::Result>(self.get(266))(device, swapchain, p_presentation_timing_count, p_presentation_timings)
    }
    #[inline] pub unsafe fn get_refresh_cycle_duration_google(&self, device: vk::Device, swapchain: vk::SwapchainKHR, p_display_timing_properties: *mut vk::RefreshCycleDurationGOOGLE) -> vk::Result {
        transmute::<Function, unsafe extern "system" fn(vk::Device, vk::SwapchainKHR, *mut vk::RefreshCycleDurationGOOGLE) -> vk::Result>(self.get(267))(device, swapchain, p_display_timing_properties)
    }
}
