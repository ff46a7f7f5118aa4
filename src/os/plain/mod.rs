//! The plain form of what `native` has: one thread, which is the caller's, and the allocator's
//! memory.

mod pages;

use std::io;
use std::sync::{Condvar, MutexGuard};
use std::time::Duration;

pub use self::pages::Pages;
use super::Need;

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

/// Returns at once, since no other thread could end the wait.
pub fn sleep_while<T>(_: &Condvar, _: MutexGuard<T>, _: impl FnMut(&mut T) -> bool) {}

/// Returns at once, since the only thread must not be blocked.
pub fn sleep_while_at_most<T>(
    _: Duration,
    _: &Condvar,
    _: MutexGuard<T>,
    _: impl FnMut(&mut T) -> bool,
) {
}
