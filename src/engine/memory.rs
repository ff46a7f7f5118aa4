//! How much more memory this process can have.
//!
//! Linux grants a mapping that it cannot back, and kills the process that then touches it, so the
//! engine asks first. Windows refuses the allocation itself. On macOS nothing is checked.

use std::path::Path;
use std::{fs, io};

/// The mebibytes that are left over for all else that the process allocates.
const RESERVE: u64 = 32;

/// Refuses to fill `resident` more mebibytes of memory, or to map `mapped` more, if they are not there.
pub fn ensure_room(resident: usize, mapped: usize) -> io::Result<()> {
    let status = read("/proc/self/status");
    let bytes = |text: &str, label| Some(number_after(text, label)? << 10);
    let left = |limit: Option<u64>, used| Some(limit?.saturating_sub(bytes(&status, used)?));
    let address_limit = number_after(&read("/proc/self/limits"), "Max address space");
    let rooms = [
        (resident, bytes(&read("/proc/meminfo"), "MemAvailable:"), "free memory"),
        (resident, left(control_group_limit(), "VmRSS:"), "the container's memory"),
        (mapped, left(address_limit, "VmSize:"), "address space"),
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

/// The tightest limit on this process's control groups and those above them, in either version of the hierarchy.
fn control_group_limit() -> Option<u64> {
    let groups = read("/proc/self/cgroup");
    let folders = groups
        .lines()
        .filter_map(|line| line.split_once(":/"))
        .flat_map(|(_, path)| Path::new(path).ancestors());
    let root = Path::new("/sys/fs/cgroup");
    folders
        .flat_map(|folder| {
            [
                root.join(folder).join("memory.max"),
                root.join("memory").join(folder).join("memory.limit_in_bytes"),
            ]
        })
        .filter_map(|file| read(file).trim().parse().ok())
        .min()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap_or_default()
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
