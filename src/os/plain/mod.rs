//! The plain form of what `native` has: one thread, which is the caller's, and the allocator's
//! memory.

mod pages;

use std::io;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

pub use self::pages::Pages;
use super::{Instant, Need, host, lock};

/// The caller's thread, as a pool of one.
pub struct Pool;

impl Pool {
    pub fn most_threads() -> usize {
        1
    }

    pub fn new(_count: usize, _stack_bytes: usize) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn broadcast<T>(&self, job: impl Fn(usize) -> T) -> Vec<T> {
        vec![job(0)]
    }

    pub fn install<T>(&self, job: impl FnOnce() -> T) -> T {
        job()
    }
}

pub fn for_each<T>(items: &[T], work: impl Fn(&T)) {
    items.iter().for_each(work);
}

/// One thread on one node.
pub struct Placement;

impl Placement {
    pub fn new(_threads: usize) -> Self {
        Self
    }

    pub fn threads_by_node(&self) -> impl Iterator<Item = usize> {
        std::iter::once(1)
    }

    pub fn bind(&self, _thread: usize) -> usize {
        0
    }
}

/// Only the allocator can tell, when it is asked for the memory.
pub fn ensure_room(_need: Need) -> io::Result<()> {
    Ok(())
}

/// Lends the thread to the host while `condition` holds. Without a host it returns at once, since
/// nothing could end the wait.
pub fn sleep_while<T>(changed: &Condvar, state: &Mutex<T>, condition: impl FnMut(&mut T) -> bool) {
    sleep_while_at_most(Duration::MAX, changed, state, condition);
}

/// As [`sleep_while`], but for no longer than `time`.
pub fn sleep_while_at_most<T>(
    time: Duration,
    _: &Condvar,
    state: &Mutex<T>,
    mut condition: impl FnMut(&mut T) -> bool,
) {
    let (Some(pause), started) = (host(), Instant::now()) else { return };
    while condition(&mut lock(state)) {
        let left = time.saturating_sub(started.elapsed());
        if left.is_zero() || pause(left) {
            return;
        }
    }
}

/// The program's pages are left to the host.
///
/// # Safety
///
/// `_file` must come from `include_bytes!`, as on Linux.
#[allow(unsafe_code)]
pub unsafe fn release_embedded(_file: &'static [u8]) {}
