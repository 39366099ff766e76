//! The driver's command buffers that a frame is cut into.

use ash::prelude::VkResult;
use ash::vk;
use meshemu_frame::abi::Status;
use meshemu_frame::{Counts, Cut};

use super::resources::Resources;

/// A command buffer of the driver's, and what follows it.
#[derive(Clone, Copy)]
pub struct Segment {
    pub buffer: vk::CommandBuffer,
    pub cut: Cut,
    pub counts: Counts,
}

/// Keeps them for later when a buffer ends, or submits them at once after an overflow.
pub trait Segments {
    /// The buffer to record into; `None` while the commands are ones that have been submitted already.
    fn target(&self) -> Option<vk::CommandBuffer>;

    /// Ends the buffer, and begins another unless this is the end. Gives the status for [`Cut::Read`].
    unsafe fn cut(&mut self, cut: Cut, counts: Counts) -> VkResult<Status>;

    fn resources(&mut self) -> &mut Resources;
}
