//! Linux's limits on memory, and its NUMA nodes.

mod cgroup;
mod embedded;
mod numa;

use procfs::process::Process;
use rustix::process::{Resource, getrlimit};

pub use self::embedded::release_embedded;
pub use self::numa::{Node, nodes};

/// The bytes that are left in the container, under `ulimit -d` and under `ulimit -v`.
pub fn room_under_limits() -> [Option<u64>; 3] {
    let Ok(process) = Process::myself() else { return [None; 3] };
    let pages = process.statm().ok();
    let room = |resource, used: Option<u64>| {
        Some(getrlimit(resource).current?.saturating_sub(used? * procfs::page_size()))
    };
    [
        cgroup::room(&process),
        room(Resource::Data, pages.map(|pages| pages.data)),
        room(Resource::As, pages.map(|pages| pages.size)),
    ]
}
