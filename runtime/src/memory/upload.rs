//! A recording's immutable tables and draw records.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use bytemuck::Pod;
use meshemu_rewrite::abi::RECORD_ALIGN;

use super::{Buffer, Location};
use crate::gpu::Gpu;

#[derive(Default)]
pub struct Upload {
    buffer: Option<Buffer>,
    used: u64,
}

/// Room for a number of `T`, which the host only writes: the memory may be uncached.
#[derive(Clone, Copy)]
pub struct Table<T> {
    first: *mut T,
    count: usize,
    pub address: u64,
}

impl<T: Pod> Table<T> {
    pub fn set(&self, index: usize, value: T) {
        assert!(index < self.count);
        // SAFETY: in bounds, of memory that the GPU does not use yet.
        unsafe { self.first.add(index).write(value) }
    }
}

impl Upload {
    pub const ALIGN: usize = RECORD_ALIGN as usize;

    /// Forgets the contents, and makes room for `bytes`, the padding of each table included.
    pub fn restart(&mut self, gpu: &Arc<Gpu>, bytes: usize) -> VkResult<()> {
        self.used = 0;
        if self.buffer.as_ref().map_or(0, |buffer| buffer.size) < bytes as u64 {
            self.buffer = None;
            let size = bytes.next_power_of_two().max(4096) as u64;
            self.buffer = Some(Buffer::new(gpu, size, Location::CpuToGpu, "draw records")?);
        }
        Ok(())
    }

    fn buffer(&self) -> &Buffer {
        self.buffer.as_ref().expect("room was made")
    }

    pub fn table<T: Pod>(&mut self, count: usize) -> Table<T> {
        let offset = self.used;
        self.used += (count * size_of::<T>()).next_multiple_of(Self::ALIGN) as u64;
        let buffer = self.buffer();
        assert!(self.used <= buffer.size);
        Table {
            first: buffer.mapped::<T>().wrapping_byte_add(offset as usize),
            count,
            address: buffer.address + offset,
        }
    }

    pub fn push<T: Pod>(&mut self, values: &[T]) -> u64 {
        let table = self.table::<T>(values.len());
        // SAFETY: the table has this length.
        unsafe { table.first.copy_from_nonoverlapping(values.as_ptr(), values.len()) };
        table.address
    }

    /// The buffer and offset of an address that this gave out.
    pub fn locate(&self, address: u64) -> (vk::Buffer, u64) {
        (self.buffer().handle(), address - self.buffer().address)
    }
}
