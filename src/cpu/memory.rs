//! Hiding the wait for memory: prefetching and huge pages.

use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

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
    _map: MmapMut,
}

// SAFETY: the slice owns its items, as a `Box` would.
unsafe impl<T: Send> Send for HugeSlice<T> {}
// SAFETY: a shared slice gives only shared access to its items.
unsafe impl<T: Sync> Sync for HugeSlice<T> {}

impl<T: Zeroable> HugeSlice<T> {
    /// Maps `len` zeroed items, or says why the system would not.
    pub fn new(len: usize) -> io::Result<Self> {
        // The spare page leaves room to align the start.
        let mapped = len
            .checked_mul(size_of::<T>())
            .and_then(|bytes| bytes.checked_next_multiple_of(HUGE_PAGE)?.checked_add(HUGE_PAGE))
            .ok_or(io::ErrorKind::OutOfMemory)?;
        let mut map = MmapMut::map_anon(mapped)?;
        // Only advice: where it is refused, ordinary pages serve.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let first = NonNull::from(&mut map[start..]).cast();
        Ok(Self { items: NonNull::slice_from_raw_parts(first, len), _map: map })
    }
}

impl<T: Pod> HugeSlice<T> {
    /// The same memory as items of another type. Its length must be a whole number of them.
    pub fn cast<U: Pod>(mut self) -> HugeSlice<U> {
        let items = NonNull::from(bytemuck::cast_slice_mut(&mut self));
        HugeSlice { items, _map: self._map }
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
        // SAFETY: the items are valid as zeroes, and lie aligned in a map that lives as long as `self`.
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
