//! The memory that is left in this process's control group, and in each group above it.
//!
//! `sysinfo` counts either the cached files, which give way, or else only the innermost group's
//! private pages. A limit on an outer group is also used up by its other groups.

use std::fs;
use std::path::Path;

use procfs::process::{MountInfo, Process};

/// The names that one version of control groups gives to its files and counters.
struct Version {
    limit: &'static str,
    usage: &'static str,
    cached_files: [&'static str; 2],
}

const V1: Version = Version {
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    cached_files: ["total_active_file", "total_inactive_file"],
};
const V2: Version = Version {
    limit: "memory.max",
    usage: "memory.current",
    cached_files: ["active_file", "inactive_file"],
};

/// The bytes that `process` can still take, if any of its groups has a limit.
pub fn room(process: &Process) -> Option<u64> {
    let (groups, mounts) = (process.cgroups().ok()?, process.mountinfo().ok()?);
    let in_mount = |mount: &MountInfo| {
        let (version, controller) = match mount.fs_type.as_str() {
            "cgroup2" => (&V2, None),
            "cgroup" if mount.super_options.contains_key("memory") => (&V1, Some("memory")),
            _ => return None,
        };
        let group = groups.0.iter().find(|group| match controller {
            Some(wanted) => group.controllers.iter().any(|name| name == wanted),
            None => group.hierarchy == 0,
        })?;
        let inner = Path::new(&group.pathname).strip_prefix(&mount.root).ok()?;
        version.least_room(&mount.mount_point, inner)
    };
    mounts.iter().filter_map(in_mount).min()
}

impl Version {
    fn least_room(&self, top: &Path, inner: &Path) -> Option<u64> {
        inner.ancestors().filter_map(|group| self.room(&top.join(group))).min()
    }

    fn room(&self, group: &Path) -> Option<u64> {
        let read = |name| fs::read_to_string(group.join(name)).ok();
        let number = |name| read(name)?.trim().parse::<u64>().ok();
        let (limit, usage) = (number(self.limit)?, number(self.usage)?);
        let counters = read("memory.stat").unwrap_or_default();
        let cached = counters
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter(|(name, _)| self.cached_files.contains(name))
            .filter_map(|(_, bytes)| bytes.parse::<u64>().ok());
        Some(limit.saturating_sub(usage.saturating_sub(cached.sum())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outer_limit_counts_all_that_is_under_it_but_cached_files() {
        for version in [V1, V2] {
            let top = tempfile::tempdir().unwrap();
            let make = |group: &str, limit: &str, usage: &str| {
                let (group, [active, inactive]) = (top.path().join(group), version.cached_files);
                fs::create_dir_all(&group).unwrap();
                fs::write(group.join(version.limit), format!("{limit}\n")).unwrap();
                fs::write(group.join(version.usage), format!("{usage}\n")).unwrap();
                let counters = format!("shmem 7\n{active} 20\n{inactive} 30\n");
                fs::write(group.join("memory.stat"), counters).unwrap();
            };
            let room = || version.least_room(top.path(), Path::new("pod/engine"));
            make("pod/engine", "max", "100");
            assert_eq!(room(), None);
            make("pod", "1000", "900");
            assert_eq!(room(), Some(150));
            make("pod/engine", "120", "100");
            assert_eq!(room(), Some(70));
        }
    }
}
