"""Every exception to what is generated mechanically, with its reason."""

# Extensions hidden on emulated devices, as is whatever depends on them or is newer than vk.xml.
HIDDEN = {
    "it draws in a way that the layer does not mirror": """
        NV_mesh_shader NV_device_generated_commands HUAWEI_cluster_culling_shader AMDX_shader_enqueue""",
    "it binds in a way that the layer does not mirror": """
        NV_per_stage_descriptor_set NV_push_constant_bank NV_inherited_viewport_scissor
        NV_command_buffer_inheritance QCOM_tile_memory_heap""",
    "a render pass that uses it cannot be split": """
        EXT_multisampled_render_to_single_sampled EXT_custom_resolve QCOM_tile_shading
        EXT_fragment_density_map_offset QCOM_fragment_density_map_offset QCOM_render_pass_shader_resolve
        ARM_render_pass_striped HUAWEI_subpass_shading ANDROID_external_format_resolve""",
    "its counters cannot be added up across a split": """
        KHR_performance_query INTEL_performance_query ARM_performance_counters_by_region
        AMD_gpa_interface ARM_shader_instrumentation""",
    "it excludes the buffer addresses that the layer uses (04748)": "EXT_buffer_device_address",
    "pipelines would arrive without their shaders": "KHR_pipeline_binary",
    "its queue calls must be ordered with deferred submissions, and no driver at hand can test that": """
        NV_external_compute_queue QCOM_queue_perf_hint""",
    "the size of its commands' arguments is not known, so they cannot be captured": """
        NVX_binary_import NV_cuda_kernel_launch ARM_tensors ARM_data_graph NV_cooperative_vector
        NV_cluster_acceleration_structure NV_partitioned_acceleration_structure AMDX_dense_geometry_format""",
}

# These run on queue families of their own, whose command buffers are not captured.
OWN_QUEUE = ("VK_KHR_video_", "VK_VALVE_video_", "VK_NV_optical_flow")

# Arguments that capture copies by hand.
COPIED_BY_HAND = {
    "vkCmdDrawMultiEXT": "the array has a stride",
    "vkCmdDrawMultiIndexedEXT": "the array has a stride",
    "vkCmdBuildAccelerationStructuresKHR": "the inner arrays are sized by another argument",
    "vkCmdBuildAccelerationStructuresIndirectKHR": "the inner arrays are sized by another argument",
    "VkWriteDescriptorSet": "the pointers that its type ignores may be garbage",
    "VkAccelerationStructureGeometryKHR": "it holds a union of structures with chains",
}

# Structures kept beyond the call that passed them, other than the arguments of commands.
KEPT = [
    "VkSubmitInfo",
    "VkSubmitInfo2",
    "VkBindSparseInfo",
    "VkPresentInfoKHR",
    "VkOutOfBandQueueTypeInfoNV",
    "VkGraphicsPipelineCreateInfo",
    "VkRenderPassCreateInfo",
    "VkRenderPassCreateInfo2",
    "VkFramebufferCreateInfo",
    "VkShaderCreateInfoEXT",
    "VkDebugUtilsMessengerCallbackDataEXT",
]

# Structures that the runtime reads or amends, and that no call above leads to.
AMENDED = [
    "VkCommandBufferInheritanceDescriptorHeapInfoEXT",
    "VkPhysicalDeviceDescriptorHeapFeaturesEXT",
    "VkPhysicalDeviceDescriptorHeapPropertiesEXT",
    "VkPhysicalDeviceComputeShaderDerivativesPropertiesKHR",
    "VkPhysicalDeviceDeviceGeneratedCommandsPropertiesEXT",
    "VkPhysicalDeviceVulkan14Features",
]

# With those that draw, the commands that decide which variant of a classic pipeline a draw needs.
TRACKED = (
    "vkCmdBindPipeline",
    "vkCmdBindShadersEXT",
    "vkCmdSetPrimitiveTopology",
    "vkCmdSetProvokingVertexModeEXT",
    "vkCmdExecuteCommands",
    # These decide whether a draw with such a variant comes out right, and how it is given memory.
    "vkCmdSetPrimitiveRestartEnable",
    "vkCmdBeginRendering",
    "vkCmdSetVertexInputEXT",
    "vkCmdBindVertexBuffers",
    "vkCmdBindVertexBuffers2",
    "vkCmdBindVertexBuffers3KHR",
)

# Calls that go to the method with their name: by what makes that necessary, and by the field of
# `runtime::Device` that has the method.
HOOKS = {
    ("Shaders", "objects.modules"): """
        CreateShaderModule DestroyShaderModule GetShaderModuleIdentifierEXT
        GetShaderModuleCreateInfoIdentifierEXT""",
    ("Shaders", "objects.pipelines"): """
        CreateGraphicsPipelines CreateComputePipelines CreateRayTracingPipelinesKHR
        CreateRayTracingPipelinesNV DestroyPipeline""",
    ("Binaries", "objects.shaders"): "CreateShadersEXT DestroyShaderEXT GetShaderBinaryDataEXT",
    ("Shaders", "objects.layouts"): """
        CreatePipelineLayout DestroyPipelineLayout CreateDescriptorSetLayout
        DestroyDescriptorSetLayout""",
    ("Shaders", "objects.passes"): "CreateRenderPass CreateRenderPass2 DestroyRenderPass",
    ("Tracking", "buffers"): """
        CreateCommandPool DestroyCommandPool ResetCommandPool AllocateCommandBuffers
        FreeCommandBuffers BeginCommandBuffer EndCommandBuffer ResetCommandBuffer""",
    ("Mesh", "objects.layouts"): "GetDescriptorSetLayoutSupport",
    ("Mesh", "objects.pipelines"): "SetDebugUtilsObjectNameEXT",
    ("Mesh", "objects.passes"): "CreateFramebuffer DestroyFramebuffer",
    ("Mesh", "objects.templates"): "CreateDescriptorUpdateTemplate DestroyDescriptorUpdateTemplate",
    ("Mesh", "objects.memory"): "CreateBuffer GetDeviceBufferMemoryRequirements AllocateMemory",
    ("DynamicBuffers", "objects.memory"): "DestroyBuffer",
    ("DynamicBuffers", "objects.descriptor_sets"): """
        AllocateDescriptorSets FreeDescriptorSets ResetDescriptorPool DestroyDescriptorPool
        UpdateDescriptorSets UpdateDescriptorSetWithTemplate""",
    ("Mesh", "objects.images"): "CreateImage DestroyImage CreateImageView DestroyImageView",
    ("Mesh", "objects.queries"): "CreateQueryPool DestroyQueryPool ResetQueryPool",
    ("Mesh", "objects.generated"): """
        CreateIndirectCommandsLayoutEXT DestroyIndirectCommandsLayoutEXT
        GetGeneratedCommandsMemoryRequirementsEXT""",
    ("Mesh", "queues"): """
        QueueSubmit QueueSubmit2 QueueBindSparse QueueBeginDebugUtilsLabelEXT
        QueueEndDebugUtilsLabelEXT QueueInsertDebugUtilsLabelEXT QueueNotifyOutOfBandNV""",
    ("Mesh", "presents"): """
        QueuePresentKHR AcquireNextImageKHR AcquireNextImage2KHR DestroySwapchainKHR
        CreateSwapchainKHR WaitForPresentKHR SetHdrMetadataEXT""",
    ("Mesh", "waits"): """
        QueueWaitIdle DeviceWaitIdle WaitSemaphores GetSemaphoreCounterValue WaitForFences
        GetFenceStatus ResetFences GetQueryPoolResults""",
    ("Mesh", "queues.semaphores"): "CreateSemaphore SignalSemaphore DestroySemaphore",
}

# Calls that only wait until no deferred submission names this object.
SETTLED = {
    "DestroyFence": "fence",
    "GetSwapchainStatusKHR": "swapchain",
    "ReleaseSwapchainImagesKHR": "(*p_release_info).swapchain",
    "WaitForPresent2KHR": "swapchain",
    "GetPastPresentationTimingGOOGLE": "swapchain",
    "GetRefreshCycleDurationGOOGLE": "swapchain",
    "GetSwapchainTimingPropertiesEXT": "swapchain",
    "GetSwapchainTimeDomainPropertiesEXT": "swapchain",
    "SetLatencySleepModeNV": "swapchain",
    "SetLocalDimmingAMD": "swap_chain",
    "GetSwapchainCounterEXT": "swapchain",
}

# Calls that share a payload with others: who must hear of it first, and the info's member.
SHARING = {
    "GetFenceFdKHR": ("waits", "fence"),
    "GetSemaphoreFdKHR": ("queues.semaphores", "semaphore"),
    "GetSemaphoreWin32HandleKHR": ("queues.semaphores", "semaphore"),
    "ImportSemaphoreFdKHR": ("queues.semaphores", "semaphore"),
    "ImportSemaphoreWin32HandleKHR": ("queues.semaphores", "semaphore"),
}
