//! How much more memory this process can have.
//!
//! A system may grant a mapping that it cannot back, and then kill the process that touches it. A
//! small allocation that fails ends the process too. So the engine asks before it takes much.

use std::{fs, io};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The mebibytes that are left over for everything else that the process allocates.
const RESERVE: u64 = 32;

/// The mebibytes that a change adds, in each of the ways that a system counts them.
pub struct Need {
    /// The memory that will be touched.
    pub resident: usize,
    /// The memory that is mapped for writing, which `ulimit -d` limits.
    pub writable: usize,
    /// The address space, which `ulimit -v` limits.
    pub mapped: usize,
}

/// Fails if the system cannot meet `need`, and names what is short.
pub fn ensure_room(need: Need) -> io::Result<()> {
    let rooms = [
        (need.resident, free_memory(), "free memory"),
        (need.resident, room_in_container(), "the container's memory"),
        (need.writable, room_under_ulimit("Max data size", "VmData:"), "the data segment"),
        (need.mapped, room_under_ulimit("Max address space", "VmSize:"), "address space"),
    ];
    for (wanted, room, kind) in rooms {
        let room = room.map_or(u64::MAX, |bytes| (bytes >> 20).saturating_sub(RESERVE));
        if wanted as u64 > room {
            let cause = format!("it needs {wanted} MiB more, and {room} MiB of {kind} are left");
            return Err(io::Error::new(io::ErrorKind::OutOfMemory, cause));
        }
    }
    Ok(())
}

/// In bytes. `sysinfo` reports a total of 0 on a system that it cannot ask.
fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    (system.total_memory() > 0).then(|| system.available_memory())
}

/// The bytes left in this process's control group. Cached files count as free, since they give way.
fn room_in_container() -> Option<u64> {
    let (mut system, process) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let only_this = ProcessesToUpdate::Some(&[process]);
    system.refresh_processes_specifics(
        only_this,
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let group = system.process(process)?.cgroup_limits()?;
    Some(group.total_memory.saturating_sub(group.rss))
}

/// The bytes left under one of Linux's resource limits, which `sysinfo` does not report.
fn room_under_ulimit(limit: &str, usage: &str) -> Option<u64> {
    let read = |file, label| number_after(&fs::read_to_string(file).ok()?, label);
    Some(read("/proc/self/limits", limit)?.saturating_sub(read("/proc/self/status", usage)? << 10))
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_number_after_a_label() {
        let text = "MemFree:   12 kB\nMemAvailable:   34 kB\nMax address space   unlimited   unlimited   bytes";
        assert_eq!(number_after(text, "MemAvailable:"), Some(34));
        assert_eq!(number_after(text, "Max address space"), None);
    }
}
