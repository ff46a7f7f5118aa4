//! Large files inside the program, which are read once.

#![allow(unsafe_code)]

use rustix::mm::{Advice, madvise};

/// Drops the whole pages of `file` from the process's memory.
///
/// # Safety
///
/// `file` must come from `include_bytes!`, so that its pages can be read again from the program.
pub unsafe fn release_embedded(file: &'static [u8]) {
    let page = procfs::page_size() as usize;
    let pages = file.get(file.as_ptr().addr().wrapping_neg() % page..).unwrap_or_default();
    let (start, bytes) = (pages.as_ptr().cast_mut().cast(), pages.len() / page * page);
    // SAFETY: the range lies within `file`, whose bytes come back unchanged when they are read.
    let _ = unsafe { madvise(start, bytes, Advice::LinuxDontNeed) };
}
