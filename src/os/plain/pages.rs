//! Zeroed memory from the allocator.

use std::io;
use std::ptr::NonNull;

const PAGE: usize = 4096;

/// The owner of some memory, which stays where it is until this is dropped.
pub struct Pages(Vec<u8>);

impl Pages {
    /// At least so many bytes, or an error if the allocator has none.
    pub fn new(bytes: usize) -> io::Result<Self> {
        // The spare page leaves room to align the start.
        let bytes = bytes.checked_add(PAGE).map(bytemuck::try_zeroed_vec).and_then(Result::ok);
        Ok(Self(bytes.ok_or(io::ErrorKind::OutOfMemory)?))
    }

    /// The first byte, which begins a page.
    pub fn start(&mut self) -> NonNull<u8> {
        let start = self.0.as_ptr().addr().wrapping_neg() % PAGE;
        NonNull::from(&mut self.0[start..]).cast()
    }
}
