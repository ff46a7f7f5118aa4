//! What differs between machines: threads, the clock, pages, free memory and NUMA.
//!
//! `native` has them from the operating system. `plain` has the same items for a build that asks
//! nothing of the system, and runs everything on its caller's thread.

mod host;
mod huge_slice;
#[cfg_attr(feature = "native", path = "native/mod.rs")]
#[cfg_attr(not(feature = "native"), path = "plain/mod.rs")]
mod machine;
#[cfg(feature = "cli")]
pub mod signals;
mod sync;

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use web_time::Instant;

pub use self::host::{host, share_thread, yield_to_host};
pub use self::huge_slice::HugeSlice;
pub use self::machine::*;
pub use self::sync::{OnExit, lock};

/// Whether this build has threads, books, tablebases and hash files.
pub const IS_NATIVE: bool = cfg!(feature = "native");

/// The mebibytes that a change adds, in each of the ways that a system counts them.
pub struct Need {
    /// The memory that will be touched.
    pub resident: usize,
    /// The memory that is mapped for writing, which `ulimit -d` limits.
    pub writable: usize,
    /// The address space, which `ulimit -v` limits.
    pub mapped: usize,
}

impl Need {
    /// The need of a table, all of which is touched.
    pub fn table(mebibytes: usize) -> Self {
        Self { resident: mebibytes, writable: mebibytes, mapped: mebibytes }
    }
}
