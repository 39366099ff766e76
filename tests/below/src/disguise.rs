//! Makes the driver pass for another GPU.

use std::ffi::{CStr, c_char};

use ash::vk;

use crate::control;
use crate::distances::next;
use crate::loader::erase;

/// In disguise, it seems to have these. Its queues do take calls from several threads at once.
pub const ADDED: [&CStr; 3] =
    [c"VK_KHR_internally_synchronized_queues", c"VK_EXT_present_timing", c"VK_EXT_hdr_metadata"];

#[derive(Clone, Copy, Debug)]
pub struct Disguise {
    pub hidden_extension: &'static CStr,
    pub driver: Option<vk::DriverId>,
    pub properties: fn(&mut vk::PhysicalDeviceProperties),
}

impl Disguise {
    pub const SLIGHT: Self = Self { hidden_extension: c"", driver: None, properties: |_| {} };
}

fn disguise() -> Disguise {
    control().disguise.expect("a disguise")
}

/// Whether a device with these extensions must be refused.
pub fn is_demanded(info: &vk::DeviceCreateInfo) -> bool {
    let name = |at| unsafe { CStr::from_ptr(*info.pp_enabled_extension_names.add(at as usize)) };
    let demands = |hidden| (0..info.enabled_extension_count).any(|at| name(at) == hidden);
    control().disguise.is_some_and(|disguise| demands(disguise.hidden_extension))
}

unsafe extern "system" fn properties(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceProperties,
) {
    *out = unsafe { next().get_physical_device_properties(physical) };
    (disguise().properties)(out);
}

unsafe extern "system" fn properties2(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceProperties2,
) {
    unsafe { next().get_physical_device_properties2(physical, out) };
    (disguise().properties)(&mut out.properties);
    let Some(driver) = disguise().driver else { return };
    let mut link = out.p_next.cast::<vk::BaseOutStructure>();
    while let Some(&vk::BaseOutStructure { s_type, p_next, .. }) = unsafe { link.as_ref() } {
        if s_type == vk::StructureType::PHYSICAL_DEVICE_DRIVER_PROPERTIES {
            unsafe { (*link.cast::<vk::PhysicalDeviceDriverProperties>()).driver_id = driver };
        }
        link = p_next;
    }
}

unsafe extern "system" fn extensions(
    physical: vk::PhysicalDevice,
    _: *const c_char,
    count: &mut u32,
    out: *mut vk::ExtensionProperties,
) -> vk::Result {
    let mut all = unsafe { next().enumerate_device_extension_properties(physical) }.unwrap();
    all.retain(|one| one.extension_name_as_c_str() != Ok(disguise().hidden_extension));
    let budget = control().budget.map(|_| ash::ext::memory_budget::NAME);
    let listed = |name| vk::ExtensionProperties::default().extension_name(name).unwrap();
    all.extend(ADDED.into_iter().chain(budget).map(listed));
    if !out.is_null() {
        assert!(*count as usize >= all.len());
        unsafe { out.copy_from(all.as_ptr(), all.len()) };
    }
    *count = all.len() as u32;
    vk::Result::SUCCESS
}

pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    match name.to_bytes() {
        _ if control().disguise.is_none() => None,
        b"vkGetPhysicalDeviceProperties" => erase(properties as _),
        b"vkGetPhysicalDeviceProperties2" => erase(properties2 as _),
        b"vkEnumerateDeviceExtensionProperties" => erase(extensions as _),
        _ => None,
    }
}
