//! The NUMA nodes that Linux lists in `/sys`.

use std::fs;
use std::path::Path;

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// The processors of one node that this process may use.
pub struct Node(CpuSet);

impl Node {
    /// The number of processors.
    pub fn size(&self) -> usize {
        self.0.count() as usize
    }

    /// Keeps the calling thread on this node. If that is refused, the thread runs anywhere.
    pub fn bind(&self) {
        let _ = sched_setaffinity(None, &self.0);
    }
}

/// The nodes on which this process may run.
pub fn nodes() -> Vec<Node> {
    let folder = Path::new("/sys/devices/system/node");
    sched_getaffinity(None).map_or(Vec::new(), |allowed| nodes_in(folder, &allowed))
}

/// A node's folder has a link `cpuN` for each of its processors.
fn nodes_in(folder: &Path, allowed: &CpuSet) -> Vec<Node> {
    let node = |entry: fs::DirEntry| {
        let mut set = CpuSet::new();
        (0..CpuSet::MAX_CPU)
            .filter(|&cpu| allowed.is_set(cpu) && entry.path().join(format!("cpu{cpu}")).exists())
            .for_each(|cpu| set.set(cpu));
        Node(set)
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(node).filter(|node| node.size() > 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_has_only_the_processors_that_are_allowed() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["node0/cpu0", "node0/cpu1", "node1/cpu2", "node1/cpu10", "node2/cpu3", "power"]
        {
            fs::create_dir_all(folder.path().join(name)).unwrap();
        }
        let mut allowed = CpuSet::new();
        [1, 2, 10].into_iter().for_each(|cpu| allowed.set(cpu));
        let mut sizes = Vec::from_iter(nodes_in(folder.path(), &allowed).iter().map(Node::size));
        sizes.sort();
        assert_eq!(sizes, [1, 2]);
    }

    #[test]
    fn a_refused_binding_leaves_the_thread_as_it_was() {
        let before = sched_getaffinity(None).unwrap();
        Node(CpuSet::new()).bind();
        assert_eq!(sched_getaffinity(None).unwrap(), before);
    }
}
