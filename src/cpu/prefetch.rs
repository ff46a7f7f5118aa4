//! Hiding the wait for memory.

use bytemuck::{Pod, cast_slice};

use super::Block;

const LINE: usize = size_of::<Block>();

/// WebAssembly has no instruction to prefetch, so a load stands in. That waits for the memory, and
/// saves time only where several come close together.
pub const PREFETCH_WAITS: bool = cfg!(target_arch = "wasm32");

/// Starts to bring the cache line of `value` in, without waiting for it.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    if PREFETCH_WAITS && size_of::<T>() > 0 {
        // SAFETY: the byte is part of `value`, and such a build has no other thread to write it.
        unsafe { address.cast::<std::mem::MaybeUninit<u8>>().read_volatile() };
    }
    hint(address.cast());
}

/// Starts to bring in so many cache lines from item `index` on. They need not lie within `items`,
/// and where [`PREFETCH_WAITS`] this does nothing.
#[inline(always)]
pub fn prefetch_lines<T>(items: &[T], index: usize, lines: usize) {
    for line in 0..lines {
        hint(items.as_ptr().wrapping_add(index).cast::<Block>().wrapping_add(line));
    }
}

/// Calls [`prefetch`] for so many cache lines from item `index` on, if `items` has them all.
#[inline(always)]
pub fn preload_lines<T: Pod>(items: &[T], index: usize, lines: usize) {
    let bytes = cast_slice::<T, u8>(items).get(index * size_of::<T>()..);
    if let Some(bytes) = bytes.and_then(|bytes| bytes.get(..lines * LINE)) {
        (0..lines).for_each(|line| prefetch(&bytes[line * LINE]));
    }
}

#[inline(always)]
fn hint(address: *const Block) {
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
