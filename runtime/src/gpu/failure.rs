//! The one way to `VK_ERROR_UNKNOWN`, which tells the application nothing.

use std::any::Any;
use std::fmt::Display;

use ash::vk;

#[cold]
pub fn unknown(cause: impl Display) -> vk::Result {
    tracing::error!("{cause}");
    vk::Result::ERROR_UNKNOWN
}

#[cold]
pub fn panicked(call: &str, panic: &(dyn Any + Send)) -> vk::Result {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    let message = owned.or_else(|| panic.downcast_ref::<&str>().copied());
    unknown(format_args!("internal error in {call}: {}", message.unwrap_or("no message")))
}
