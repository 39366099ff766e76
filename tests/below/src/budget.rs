//! Gives the driver `VK_EXT_memory_budget`, with a budget that a test sets.

use std::ffi::CStr;

use ash::vk;

use crate::control;
use crate::distances::next;
use crate::loader::erase;

unsafe extern "system" fn properties(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceMemoryProperties2,
) {
    out.memory_properties = unsafe { next().get_physical_device_memory_properties(physical) };
    let chained = out.p_next.cast::<vk::PhysicalDeviceMemoryBudgetPropertiesEXT>();
    let Some(budget) = (unsafe { chained.as_mut() }) else { return };
    assert_eq!(budget.s_type, vk::StructureType::PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT);
    let control = control();
    budget.heap_budget[0] = control.budget.expect("a budget");
    budget.heap_usage[0] = control.memory();
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    match name.to_bytes() {
        _ if control().budget.is_none() => None,
        b"vkGetPhysicalDeviceMemoryProperties2" => erase(properties as _),
        _ => None,
    }
}
