//! The NUMA nodes of Windows. Every call here has been there since Windows 7.

#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ptr::null_mut;

use windows_sys::Win32::System::Kernel::PROCESSOR_NUMBER;
use windows_sys::Win32::System::SystemInformation::GROUP_AFFINITY;
use windows_sys::Win32::System::Threading::{
    GetActiveProcessorCount, GetActiveProcessorGroupCount, GetCurrentProcess, GetCurrentThread,
    GetNumaProcessorNodeEx, GetProcessAffinityMask, SetThreadGroupAffinity,
};

/// The processors that one node has in one processor group. A thread is bound to a single group,
/// and Windows 10 runs an unbound process in only one.
pub struct Node(GROUP_AFFINITY);

impl Node {
    /// The number of processors.
    pub fn size(&self) -> usize {
        self.0.Mask.count_ones() as usize
    }

    /// Keeps the calling thread on this node. If that is refused, the thread runs anywhere.
    pub fn bind(&self) {
        // SAFETY: the affinity outlives the call, which takes null for the one that it replaces.
        unsafe { SetThreadGroupAffinity(GetCurrentThread(), &self.0, null_mut()) };
    }
}

/// The machine's nodes, or none if the user has chosen the processors.
pub fn nodes() -> Vec<Node> {
    if has_chosen_processors() {
        return Vec::new();
    }
    let mut masks = BTreeMap::<_, usize>::new();
    // SAFETY: the calls only read the machine's layout, and each pointer is to a live local.
    unsafe {
        for group in 0..GetActiveProcessorGroupCount() {
            for number in 0..GetActiveProcessorCount(group).min(usize::BITS) as u8 {
                let processor = PROCESSOR_NUMBER { Group: group, Number: number, Reserved: 0 };
                let mut node = 0;
                if GetNumaProcessorNodeEx(&processor, &mut node) != 0 {
                    *masks.entry((node, group)).or_default() |= 1 << number;
                }
            }
        }
    }
    let node = |((_, group), mask)| GROUP_AFFINITY { Mask: mask, Group: group, Reserved: [0; 3] };
    masks.into_iter().map(node).map(Node).collect()
}

fn has_chosen_processors() -> bool {
    let (mut allowed, mut all) = (0, 0);
    // SAFETY: each pointer is to a live local.
    unsafe { GetProcessAffinityMask(GetCurrentProcess(), &mut allowed, &mut all) };
    allowed != all
}

/// Windows refuses an allocation that passes a limit, so there is none to ask for.
pub fn room_under_limits() -> [Option<u64>; 3] {
    [None; 3]
}

/// The program's pages are left to the system.
///
/// # Safety
///
/// `_file` must come from `include_bytes!`, as on Linux.
pub unsafe fn release_embedded(_file: &'static [u8]) {}
