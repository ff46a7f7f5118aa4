//! Threads, pages and limits, as the operating system gives them.

mod files;
#[cfg(windows)]
mod large_pages;
mod memory;
mod output;
mod pages;
mod placement;
mod pool;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "other.rs")]
mod system;
mod waiting;

pub use self::files::{copy_owner_and_permissions, try_lock_folder};
pub use self::memory::ensure_room;
pub use self::output::exit_when_output_closes;
pub use self::pages::Pages;
pub use self::placement::Placement;
pub use self::pool::{Pool, for_each};
pub use self::system::release_embedded;
pub use self::waiting::{sleep_while, sleep_while_at_most};
