//! C arrays and bit masks.

use ash::vk;

/// A C array, whose pointer may be null or garbage if it is empty.
pub unsafe fn array<'a, T>(first: *const T, count: u32) -> &'a [T] {
    if count == 0 || first.is_null() {
        &[]
    } else {
        unsafe { std::slice::from_raw_parts(first, count as usize) }
    }
}

/// [`array`], for one that the caller may write and nothing else refers to.
pub unsafe fn array_mut<'a, T>(first: *const T, count: u32) -> &'a mut [T] {
    if count == 0 || first.is_null() {
        &mut []
    } else {
        unsafe { std::slice::from_raw_parts_mut(first.cast_mut(), count as usize) }
    }
}

/// `count` bits from `first`, or all of them where that range does not fit.
pub fn bit_range(first: u32, count: u32) -> u128 {
    if first.saturating_add(count) < u128::BITS { ((1 << count) - 1) << first } else { u128::MAX }
}

/// The positions of the set bits, from the lowest.
pub fn bits(mask: u32) -> impl Iterator<Item = usize> {
    (0..(u32::BITS - mask.leading_zeros()) as usize).filter(move |bit| mask >> bit & 1 != 0)
}

/// Vulkan's two-call idiom, from the side that answers.
pub unsafe fn enumerate<T: Copy>(items: &[T], count: &mut u32, target: *mut T) -> vk::Result {
    let room = if target.is_null() { items.len() } else { items.len().min(*count as usize) };
    if !target.is_null() {
        unsafe { target.copy_from_nonoverlapping(items.as_ptr(), room) };
    }
    *count = room as u32;
    if room < items.len() { vk::Result::INCOMPLETE } else { vk::Result::SUCCESS }
}
