//! Follows the graphics descriptor bindings, to mirror them to compute.

use ash::vk::{self, PipelineBindPoint as BindPoint};
use bumpalo::Bump;

use crate::api::{Command, array, bits};
use crate::objects::layout::Layout;

type Write = vk::WriteDescriptorSet<'static>;

/// What is bound as one set. Slices lead into the list.
#[derive(Clone, Copy, Default, PartialEq)]
enum Binding {
    #[default]
    None,
    Set(vk::DescriptorSet, &'static [u32]),
    /// The push descriptors, as of this many pushes.
    Pushed(u64),
    Buffer {
        index: u32,
        offset: u64,
        buffers: *const vk::DescriptorBufferBindingInfoEXT<'static>,
    },
    EmbeddedSamplers,
}

#[derive(Default)]
pub struct Bindings {
    sets: [Binding; 32],
    /// The sets as they were last mirrored.
    mirrored: [Binding; 32],
    buffers: &'static [vk::DescriptorBufferBindingInfoEXT<'static>],
    pushes: u64,
    /// The set, and the identity of the layout, that `writes` were pushed to.
    pushed_to: (u32, u64),
    /// Oldest first; later ones may cover earlier ones.
    writes: Vec<&'static Write>,
}

impl Bindings {
    pub fn clear(&mut self) {
        (self.sets, self.mirrored, self.buffers) = Default::default();
        self.writes.clear();
    }

    pub unsafe fn note_buffers(
        &mut self,
        first: *const vk::DescriptorBufferBindingInfoEXT<'static>,
        count: u32,
    ) {
        self.buffers = array(first, count);
    }

    fn bind(&mut self, set: u32, binding: Binding) {
        if let Some(slot) = self.sets.get_mut(set as usize) {
            *slot = binding;
        }
    }

    /// Takes a detached command for the graphics bind point.
    pub unsafe fn note(&mut self, layout: &Layout, command: &Command) {
        let shape = |set: u32| layout.sets.get(set as usize).copied().unwrap_or_default();
        match *command {
            Command::BindDescriptorSets {
                first_set,
                descriptor_set_count,
                p_descriptor_sets,
                dynamic_offset_count,
                p_dynamic_offsets,
                ..
            } => {
                let mut offsets = array(p_dynamic_offsets, dynamic_offset_count);
                for (set, &handle) in
                    (first_set..).zip(array(p_descriptor_sets, descriptor_set_count))
                {
                    if handle == vk::DescriptorSet::null() {
                        self.bind(set, Binding::None);
                    } else {
                        let own = offsets
                            .split_off(..shape(set).dynamic_offsets as usize)
                            .unwrap_or_default();
                        self.bind(set, Binding::Set(handle, own));
                    }
                }
            }
            Command::PushDescriptorSet {
                set, descriptor_write_count, p_descriptor_writes, ..
            } => {
                let target = (set, shape(set).identity);
                if std::mem::replace(&mut self.pushed_to, target) != target {
                    self.writes.clear();
                }
                self.writes.extend(array(p_descriptor_writes, descriptor_write_count));
                self.pushes += 1;
                self.bind(set, Binding::Pushed(self.pushes));
            }
            Command::SetDescriptorBufferOffsetsEXT {
                first_set,
                set_count,
                p_buffer_indices,
                p_offsets,
                ..
            } => {
                let places =
                    array(p_buffer_indices, set_count).iter().zip(array(p_offsets, set_count));
                for (set, (&index, &offset)) in (first_set..).zip(places) {
                    self.bind(
                        set,
                        Binding::Buffer { index, offset, buffers: self.buffers.as_ptr() },
                    );
                }
            }
            Command::BindDescriptorBufferEmbeddedSamplersEXT { set, .. } => {
                self.bind(set, Binding::EmbeddedSamplers)
            }
            _ => {}
        }
    }

    pub fn changed(&self, sets: u32) -> bool {
        bits(sets).any(|set| self.sets[set] != self.mirrored[set])
    }

    /// Drops the writes that a later one replaces exactly.
    fn compact(&mut self) {
        let place =
            |write: &Write| (write.dst_binding, write.dst_array_element, write.descriptor_count);
        let mut kept = self.writes.len();
        for index in (0..kept).rev() {
            let write = self.writes[index];
            if !self.writes[kept..].iter().any(|later| place(later) == place(write)) {
                kept -= 1;
                self.writes[kept] = write;
            }
        }
        self.writes.drain(..kept);
    }

    /// The commands that bind the same `sets` for compute.
    pub fn mirror<'a>(
        &mut self,
        bump: &'a Bump,
        layout: vk::PipelineLayout,
        sets: u32,
    ) -> &'a [Command] {
        self.compact();
        self.mirrored = self.sets;
        let pipeline_bind_point = BindPoint::COMPUTE;
        let mut commands =
            bumpalo::collections::Vec::with_capacity_in(sets.count_ones() as usize + 1, bump);
        if bits(sets).any(|set| matches!(self.sets[set], Binding::Buffer { .. }))
            || self.pushes_to_buffer(sets)
        {
            let (buffer_count, p_binding_infos) =
                (self.buffers.len() as u32, self.buffers.as_ptr());
            commands.push(Command::BindDescriptorBuffersEXT { buffer_count, p_binding_infos });
        }
        for (set, binding) in bits(sets).map(|set| (set as u32, self.sets[set])) {
            commands.push(match binding {
                Binding::Set(handle, offsets) => Command::BindDescriptorSets {
                    pipeline_bind_point,
                    layout,
                    first_set: set,
                    descriptor_set_count: 1,
                    p_descriptor_sets: bump.alloc(handle),
                    dynamic_offset_count: offsets.len() as u32,
                    p_dynamic_offsets: offsets.as_ptr(),
                },
                Binding::Pushed(_) if set == self.pushed_to.0 => Command::PushDescriptorSet {
                    pipeline_bind_point,
                    layout,
                    set,
                    descriptor_write_count: self.writes.len() as u32,
                    p_descriptor_writes: bump
                        .alloc_slice_fill_iter(self.writes.iter().map(|&&write| write))
                        .as_ptr(),
                },
                Binding::Buffer { index, offset, .. } => Command::SetDescriptorBufferOffsetsEXT {
                    pipeline_bind_point,
                    layout,
                    first_set: set,
                    set_count: 1,
                    p_buffer_indices: bump.alloc(index),
                    p_offsets: bump.alloc(offset),
                },
                Binding::EmbeddedSamplers => Command::BindDescriptorBufferEmbeddedSamplersEXT {
                    pipeline_bind_point,
                    layout,
                    set,
                },
                Binding::None | Binding::Pushed(_) => continue,
            });
        }
        commands.into_bump_slice()
    }

    /// Some drivers keep push descriptors in one of the application's descriptor buffers.
    fn pushes_to_buffer(&self, sets: u32) -> bool {
        self.buffers.iter().any(|buffer| !buffer.p_next.is_null())
            && bits(sets).any(|set| matches!(self.sets[set], Binding::Pushed(_)))
    }
}
