//! Binding threads to NUMA nodes, on machines where some memory is nearer to some cores.

use super::system::{Node, nodes};

/// So many threads fit in one node of any such machine, so the system is not asked.
const FEW_THREADS: usize = 8;

/// Which node each thread of a pool runs on.
pub struct Placement {
    /// There are none if the threads are left unbound.
    nodes: Vec<Node>,
    node_of_thread: Vec<usize>,
}

impl Placement {
    /// Places a pool of so many threads. They are bound only if no node can hold them all, since
    /// several small engines on one machine would otherwise crowd into the same node.
    pub fn new(threads: usize) -> Self {
        let mut nodes = if threads > FEW_THREADS { nodes() } else { Vec::new() };
        if nodes.len() < 2 || nodes.iter().any(|node| node.size() >= threads) {
            nodes.clear();
        }
        let sizes = Vec::from_iter(nodes.iter().map(Node::size));
        Self { nodes, node_of_thread: spread(threads, &sizes) }
    }

    /// How many threads each node has. Unbound threads count as one node.
    pub fn threads_by_node(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len().max(1))
            .map(|node| self.node_of_thread.iter().filter(|&&own| own == node).count())
    }

    /// Binds the calling thread, which is number `thread` of the pool, and returns its node.
    pub fn bind(&self, thread: usize) -> usize {
        let node = self.node_of_thread[thread];
        if let Some(processors) = self.nodes.get(node) {
            processors.bind();
        }
        node
    }
}

/// The node of each thread, so that the nodes get threads in proportion to their `sizes`.
fn spread(threads: usize, sizes: &[usize]) -> Vec<usize> {
    let by_processor = sizes.iter().enumerate().flat_map(|(node, &size)| vec![node; size]);
    let by_processor = Vec::from_iter(by_processor);
    let node = |thread| by_processor.get(thread * by_processor.len() / threads).copied();
    (0..threads).map(|thread| node(thread).unwrap_or(0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_get_threads_in_proportion_to_their_processors() {
        assert_eq!(spread(6, &[4, 4]), [0, 0, 0, 1, 1, 1]);
        assert_eq!(spread(6, &[1, 2]), [0, 0, 1, 1, 1, 1]);
        assert_eq!(spread(3, &[]), [0, 0, 0]);
    }

    #[test]
    fn every_thread_is_placed_on_this_machine() {
        for threads in [1, FEW_THREADS + 1, 1024] {
            let placement = Placement::new(threads);
            assert_eq!(placement.threads_by_node().sum::<usize>(), threads);
            assert!(placement.bind(threads - 1) < placement.threads_by_node().count());
        }
    }
}
