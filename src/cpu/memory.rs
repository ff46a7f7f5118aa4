//! Hiding the wait for memory: prefetching and huge pages.

use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::{Pod, Zeroable};

use super::pages::Pages;

/// Starts to bring the cache line of `value` in, without waiting for it.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, which changes nothing and cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(address.cast(), _MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit ARM processor has the instruction, which changes nothing and cannot fault.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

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
