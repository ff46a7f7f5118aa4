//! A typed view of memory in huge pages.

#![allow(unsafe_code)]

use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::{Pod, Zeroable};

use super::machine::Pages;

/// A zeroed slice that starts on a huge page, so that random reads rarely miss the address cache.
pub struct HugeSlice<T> {
    items: NonNull<[T]>,
    _pages: Pages,
}

// SAFETY: the slice owns its items, as a `Box` would.
unsafe impl<T: Send> Send for HugeSlice<T> {}
// SAFETY: a shared slice gives only shared access to its items.
unsafe impl<T: Sync> Sync for HugeSlice<T> {}

impl<T: Zeroable> HugeSlice<T> {
    /// Maps `len` zeroed items, or says why the system would not.
    pub fn new(len: usize) -> io::Result<Self> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(io::ErrorKind::OutOfMemory)?;
        let mut pages = Pages::new(bytes)?;
        Ok(Self { items: NonNull::slice_from_raw_parts(pages.start().cast(), len), _pages: pages })
    }
}

impl<T: Pod> HugeSlice<T> {
    /// The same memory as items of another type. Its length must be a whole number of them.
    pub fn cast<U: Pod>(mut self) -> HugeSlice<U> {
        let items = NonNull::from(bytemuck::cast_slice_mut(&mut self));
        HugeSlice { items, _pages: self._pages }
    }
}

impl<T: PartialEq> PartialEq for HugeSlice<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for HugeSlice<T> {}

impl<T> Deref for HugeSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the items are valid as zeroes, and lie aligned in pages that live as long as `self`.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for HugeSlice<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` rules out any other reference.
        unsafe { self.items.as_mut() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_slice_is_zeroed_aligned_and_writable() {
        let mut slice = HugeSlice::<u32>::new(1000).unwrap();
        assert_eq!(*slice, [0; 1000]);
        let page = if crate::os::IS_NATIVE { 2 << 20 } else { 4096 };
        assert_eq!(slice.as_ptr().addr() % page, 0);
        slice[999] = 7;
        assert_eq!(slice.last(), Some(&7));
        assert!(HugeSlice::<u32>::new(0).unwrap().is_empty());
    }

    #[test]
    fn an_impossible_slice_is_an_error() {
        assert!(HugeSlice::<u32>::new(usize::MAX).is_err());
        assert!(HugeSlice::<u8>::new(usize::MAX / 4).is_err());
    }
}
