//! The settings that an application passes through `VK_EXT_layer_settings`.

use std::ffi::{CStr, c_char, c_void};

use ash::vk::{self, LayerSettingTypeEXT as Type};
use meshemu_manifest::LAYER_NAME;
use meshemu_runtime::api::{array, members};

unsafe fn text(string: *const c_char) -> String {
    CStr::from_ptr(string).to_string_lossy().into_owned()
}

unsafe fn join<T: Copy>(setting: &vk::LayerSettingEXT, show: impl Fn(T) -> String) -> String {
    array(setting.p_values.cast::<T>(), setting.value_count)
        .iter()
        .map(|&value| show(value))
        .collect::<Vec<_>>()
        .join(",")
}

/// Each setting's key, and its values as the environment would spell them.
pub unsafe fn from_application(chain: *const c_void) -> Vec<(String, String)> {
    let lists = members(chain)
        .filter(|&member| (*member).s_type == vk::StructureType::LAYER_SETTINGS_CREATE_INFO_EXT);
    let lists = lists.map(|member| &*member.cast::<vk::LayerSettingsCreateInfoEXT>());
    let settings = lists.flat_map(|list| array(list.p_settings, list.setting_count));
    let value = |setting: &vk::LayerSettingEXT| match setting.ty {
        Type::BOOL32 => join(setting, |value: u32| u32::from(value != 0).to_string()),
        Type::INT32 => join(setting, |value: i32| value.to_string()),
        Type::INT64 => join(setting, |value: i64| value.to_string()),
        Type::UINT32 => join(setting, |value: u32| value.to_string()),
        Type::UINT64 => join(setting, |value: u64| value.to_string()),
        Type::FLOAT32 => join(setting, |value: f32| value.to_string()),
        Type::FLOAT64 => join(setting, |value: f64| value.to_string()),
        Type::STRING => join(setting, |value| text(value)),
        _ => String::new(),
    };
    let own = settings.filter(|setting| text(setting.p_layer_name) == LAYER_NAME);
    own.map(|setting| (text(setting.p_setting_name), value(setting))).collect()
}
