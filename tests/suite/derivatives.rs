//! Derivatives in task and mesh shaders.

use std::ffi::{CStr, c_void};
use std::ptr;

use meshemu_tests::*;

cases! {
    On::FORCED | On::FORCED_BARE => neighbours_are_those_of_the_declared_workgroup;
}

const NAME: &CStr = c"VK_KHR_compute_shader_derivatives";

/// `VkPhysicalDeviceComputeShaderDerivativesPropertiesKHR`, which ash does not know.
#[repr(C)]
struct Properties(vk::StructureType, *mut c_void, vk::Bool32);

fn is_offered(gpu: &Gpu) -> bool {
    let mut own = Properties(vk::StructureType::from_raw(1_000_511_000), ptr::null_mut(), 0);
    let p_next = (&raw mut own).cast();
    let mut all = vk::PhysicalDeviceProperties2 { p_next, ..Default::default() };
    unsafe { gpu.instance.get_physical_device_properties2(gpu.physical, &mut all) };
    own.2 == vk::TRUE
}

/// The last invocations take the differences of the square of their number. The last two sizes are
/// deeper than a compute shader's may be.
fn neighbours_are_those_of_the_declared_workgroup() {
    let features = vk::PhysicalDeviceComputeShaderDerivativesFeaturesNV::default()
        .compute_derivative_group_quads(true)
        .compute_derivative_group_linear(true);
    let gpu = Gpu::builder().extension(NAME).feature(features).build();
    assert!(is_offered(&gpu));
    let canvas = gpu.canvas(4, 1);
    for (groups, size @ [x, y, z]) in [
        ("linear", [8, 1, 1]),
        ("quads", [4, 2, 1]),
        ("linear", [1, 1, 128]),
        ("quads", [2, 2, 66]),
    ] {
        // glslang 16.6 crashes on its own extension for these in a mesh shader.
        let (capability, mode) = if groups == "quads" { (5288, 5289) } else { (5350, 5290) };
        let head = format!(
            "#extension GL_EXT_spirv_intrinsics : require
            layout(local_size_x = {x}, local_size_y = {y}, local_size_z = {z}) in;
            spirv_execution_mode(extensions = [\"SPV_KHR_compute_shader_derivatives\"],
                capabilities = [{capability}], {mode});
            spirv_instruction(capabilities = [51], id = 210) float fineX(float value);
            spirv_instruction(capabilities = [51], id = 211) float fineY(float value);
            taskPayloadSharedEXT uint passed[4];
            #define I gl_LocalInvocationIndex
            #define LAST {} - 1 - I",
            x * y * z
        );
        let task = format!(
            "{head}
            void main() {{
                uint across = uint(fineX(float(I * I)));
                if (LAST < 4) passed[LAST] = across;
                EmitMeshTasksEXT(1, 1, 1);
            }}"
        );
        let mesh = format!(
            "{head}
            layout(triangles, max_vertices = 12, max_primitives = 4) out;
            layout(location = 0) out vec4 color[];
            void main() {{
                uint down = uint(fineY(float(I * I))), cell = LAST;
                SetMeshOutputsEXT(12, 4);
                if (cell >= 4) return;
                for (uint k = 0; k < 3; k++) {{
                    gl_MeshVerticesEXT[3 * cell + k].gl_Position = CELL(cell, k);
                    color[3 * cell + k] = RGBA(passed[cell] | down << 16);
                }}
                gl_PrimitiveTriangleIndicesEXT[cell] = 3 * cell + uvec3(0, 1, 2);
            }}"
        );
        println!("{groups} {size:?}");
        let pipeline = gpu.pipeline(&canvas).task(task).mesh(mesh).fragment(COLOR_FRAGMENT).build();
        gpu.render_mesh(&canvas, &pipeline, [1, 1, 1]).expect_cells(|cell| {
            let (own, row) = (x * y * z - 1 - cell, if groups == "quads" { x } else { 2 });
            let difference = |step: u32| (own | step).pow(2) - (own & !step).pow(2);
            difference(1) | difference(row) << 16
        });
    }
}
