//! Systems such as macOS, which have neither NUMA nodes to bind to nor containers.

/// There is no node.
pub enum Node {}

impl Node {
    pub fn size(&self) -> usize {
        match *self {}
    }

    pub fn bind(&self) {
        match *self {}
    }
}

pub fn nodes() -> Vec<Node> {
    Vec::new()
}

pub fn room_under_limits() -> [Option<u64>; 3] {
    [None; 3]
}

/// The program's pages are left to the system.
///
/// # Safety
///
/// `_file` must come from `include_bytes!`, as on Linux.
#[allow(unsafe_code)]
pub unsafe fn release_embedded(_file: &'static [u8]) {}
