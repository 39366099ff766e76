/* Gets a device with mesh shaders, using the copy of meshemu beside this program only if the GPU
 * needs it. Ship libVkLayer_meshemu.so (or VkLayer_meshemu.dll) and its manifest with the program.
 *
 *     cc bundled.c -o bundled -lvulkan
 *
 * A copy that the user has installed wins over that one. To pin yours, add an ending to the
 * layer's "name" in its manifest, and give the same here:
 *
 *     cc bundled.c -o bundled -lvulkan -DPINNED='"_my_emulator"'
 */
#define _GNU_SOURCE
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#ifndef PINNED
#define PINNED ""
#endif
#define LAYER "VK_LAYER_MESHEMU_mesh_shader" PINNED

/* Adds this program's folder to the loader's search, keeping the user's own folders. Call it
 * before any thread starts. */
#ifdef _WIN32
#include <windows.h>

static bool search_beside_program(void) {
    static wchar_t list[32768];
    DWORD length = GetModuleFileNameW(NULL, list, 16384);
    if (length == 0 || length == 16384) return false;
    wchar_t *end = wcsrchr(list, L'\\');
    *end = GetEnvironmentVariableW(L"VK_ADD_LAYER_PATH", end + 1, 16384) ? L';' : 0;
    return SetEnvironmentVariableW(L"VK_ADD_LAYER_PATH", list);
}
#else
static bool search_beside_program(void) {
    char *folder = realpath("/proc/self/exe", NULL), *list;
    if (!folder) return false;
    *strrchr(folder, '/') = 0;
    const char *users = getenv("VK_ADD_LAYER_PATH");
    int length = asprintf(&list, "%s%s%s", folder, users ? ":" : "", users ? users : "");
    free(folder);
    if (length < 0) return false;
    bool done = setenv("VK_ADD_LAYER_PATH", list, 1) == 0;
    free(list);
    return done;
}
#endif

static bool layer_is_found(void) {
    uint32_t count = 0;
    vkEnumerateInstanceLayerProperties(&count, NULL);
    VkLayerProperties *layers = calloc(count, sizeof *layers);
    bool found = false;
    if (layers && vkEnumerateInstanceLayerProperties(&count, layers) >= 0)
        while (count--) found |= strcmp(layers[count].layerName, LAYER) == 0;
    free(layers);
    return found;
}

static bool has_mesh_shaders(VkPhysicalDevice gpu) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(gpu, NULL, &count, NULL);
    VkExtensionProperties *all = calloc(count, sizeof *all);
    bool found = false;
    if (all && vkEnumerateDeviceExtensionProperties(gpu, NULL, &count, all) >= 0)
        while (count--) found |= strcmp(all[count].extensionName, "VK_EXT_mesh_shader") == 0;
    free(all);
    return found;
}

/* Returns an instance whose first GPU has mesh shaders, or none. */
static VkInstance start(bool with_layer, VkPhysicalDevice *gpu) {
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_2},
        .enabledLayerCount = with_layer,
        .ppEnabledLayerNames = (const char *[]){LAYER},
    };
    VkInstance instance;
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS) return VK_NULL_HANDLE;
    uint32_t count = 1;
    if (vkEnumeratePhysicalDevices(instance, &count, gpu) >= 0 && count && has_mesh_shaders(*gpu))
        return instance;
    vkDestroyInstance(instance, NULL);
    return VK_NULL_HANDLE;
}

int main(void) {
    bool searched = search_beside_program();
    VkPhysicalDevice gpu;
    bool found = searched && layer_is_found();
    /* Without the pinned copy, the mesh shaders that we find may be an installed copy's. */
    VkInstance instance = found && *PINNED ? VK_NULL_HANDLE : start(false, &gpu);
    bool bundled = !instance && found;
    if (bundled) instance = start(true, &gpu);
    if (!instance) {
        puts("no mesh shaders");
        return 1;
    }

    /* From here on nothing differs between native and emulated mesh shaders. */
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &(VkPhysicalDeviceMeshShaderFeaturesEXT){
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT,
            .taskShader = VK_TRUE,
            .meshShader = VK_TRUE},
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){
            .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
            .queueCount = 1,
            .pQueuePriorities = (float[]){1}},
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = (const char *[]){"VK_EXT_mesh_shader"},
    };
    VkDevice device = VK_NULL_HANDLE;
    bool ready = vkCreateDevice(gpu, &info, NULL, &device) == VK_SUCCESS &&
                 vkGetDeviceProcAddr(device, "vkCmdDrawMeshTasksEXT");
    const char *source = !bundled ? "the driver" : *PINNED ? "the driver or our meshemu" : "meshemu";
    if (ready) printf("mesh shaders from %s\n", source);
    else puts("no device");
    vkDestroyDevice(device, NULL);
    vkDestroyInstance(instance, NULL);
    return !ready;
}
