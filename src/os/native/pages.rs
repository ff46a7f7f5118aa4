//! Zeroed memory from the system, in huge pages where it gives them.

use std::io;
use std::ptr::NonNull;

use memmap2::MmapMut;

#[cfg(windows)]
use super::large_pages::LargePages;

const HUGE_PAGE: usize = 2 << 20;

/// The owner of some memory, which stays where it is until this is dropped.
pub enum Pages {
    Mapped(MmapMut),
    #[cfg(windows)]
    Large(LargePages),
}

impl Pages {
    /// At least so many bytes, or why the system would not give them.
    pub fn new(bytes: usize) -> io::Result<Self> {
        #[cfg(windows)]
        if let Some(pages) = LargePages::new(bytes) {
            return Ok(Self::Large(pages));
        }
        // The spare page leaves room to align the start.
        let mapped = bytes
            .checked_next_multiple_of(HUGE_PAGE)
            .and_then(|bytes| bytes.checked_add(HUGE_PAGE))
            .ok_or(io::ErrorKind::OutOfMemory)?;
        let map = MmapMut::map_anon(mapped)?;
        // Only advice: where it is refused, ordinary pages serve.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(map))
    }

    /// The first byte, which begins a huge page.
    pub fn start(&mut self) -> NonNull<u8> {
        match self {
            Self::Mapped(map) => {
                let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
                NonNull::from(&mut map[start..]).cast()
            }
            #[cfg(windows)]
            Self::Large(pages) => pages.start(),
        }
    }
}
