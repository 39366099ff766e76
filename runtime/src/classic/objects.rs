//! Shader objects. They are rewritten together when they first meet in a draw.

use std::sync::{Arc, Weak};

use ash::prelude::VkResult;
use ash::vk;
use meshemu_rewrite::barycentric::Assembly;
use parking_lot::Mutex;

use super::{Concern, Depends, KINDS, Stages};
use crate::Device;
use crate::gpu::Owned;
use crate::objects::shader_object::ShaderObject;

/// The application's shader for each of [`KINDS`].
pub type Bound = [Option<Arc<ShaderObject>>; 5];
/// The driver's.
pub type Handles = [vk::ShaderEXT; 5];

/// The combinations in which a shader was the one of most concern.
#[derive(Default)]
pub struct Adaptations(Mutex<Vec<Adaptation>>);

struct Adaptation {
    shaders: [Option<Weak<ShaderObject>>; 5],
    assembly: Assembly,
    made: [Option<Owned<vk::ShaderEXT>>; 5],
}

impl Device {
    /// What the driver must have bound for a draw with `bound`. It lives as long as those do.
    pub(super) unsafe fn shaders_for(
        &self,
        bound: &Bound,
        topology: vk::PrimitiveTopology,
        last_provokes: bool,
    ) -> VkResult<Handles> {
        let owner = bound.iter().flatten().max_by_key(|shader| shader.concern);
        // With no vertex shader it is a mesh draw, which is linked from the application's shaders.
        let Some(owner) = owner.filter(|owner| owner.concern > Concern::None && bound[0].is_some())
        else {
            return Ok(bound
                .each_ref()
                .map(|shader| shader.as_ref().map(|shader| shader.handle).unwrap_or_default()));
        };
        let stages: Stages =
            bound.each_ref().map(|shader| shader.as_ref().map(|shader| &shader.stage));
        let assembly =
            Depends::new(&stages, owner.concern).assembly(&self.order, topology, last_provokes);
        let is_it = |known: &Adaptation| {
            let addresses = known.shaders.iter().map(|shader| shader.as_ref().map(Weak::as_ptr));
            known.assembly == assembly
                && addresses.eq(bound.iter().map(|shader| shader.as_ref().map(Arc::as_ptr)))
        };
        let mut known = owner.adaptations.0.lock();
        let place = match known.iter().position(is_it) {
            Some(place) => place,
            None => {
                known.retain(|other| {
                    other.shaders.iter().flatten().all(|shader| shader.strong_count() > 0)
                });
                let shaders = bound.each_ref().map(|shader| shader.as_ref().map(Arc::downgrade));
                known.push(Adaptation {
                    shaders,
                    assembly,
                    made: self.make_shaders(bound, owner, &stages, assembly)?,
                });
                known.len() - 1
            }
        };
        Ok(known[place]
            .made
            .each_ref()
            .map(|shader| shader.as_ref().map(|shader| shader.handle).unwrap_or_default()))
    }

    /// Every stage is made again: the application's may be linked, or name another as its next.
    unsafe fn make_shaders(
        &self,
        bound: &Bound,
        owner: &ShaderObject,
        stages: &Stages,
        assembly: Assembly,
    ) -> VkResult<[Option<Owned<vk::ShaderEXT>>; 5]> {
        let rewritten = self.adapt(stages, assembly, false)?;
        let mut made: [_; 5] = Default::default();
        let mut next = vk::ShaderStageFlags::empty();
        for place in (0..KINDS.len()).rev() {
            let words = rewritten.words[place].as_deref();
            if bound[place].is_some() || words.is_some() {
                let like = bound[place].as_deref().unwrap_or(owner);
                made[place] = Some(like.generate(self, KINDS[place], next, words, rewritten.id)?);
                next = KINDS[place];
            }
        }
        Ok(made)
    }
}
