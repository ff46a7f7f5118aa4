//! A pool of threads.

use std::io;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Threads that wait for work.
pub struct Pool(ThreadPool);

impl Pool {
    /// The most threads that a pool can have.
    pub fn most_threads() -> usize {
        rayon::max_num_threads()
    }

    /// Starts `count` threads, which is not 0.
    pub fn new(count: usize, stack_bytes: usize) -> io::Result<Self> {
        ThreadPoolBuilder::new()
            .num_threads(count)
            .stack_size(stack_bytes)
            .thread_name(|index| format!("search {index}"))
            .build()
            .map(Self)
            .map_err(io::Error::other)
    }

    /// Runs `job` on every thread at once, with that thread's number.
    pub fn broadcast<T: Send>(&self, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        self.0.broadcast(|thread| job(thread.index()))
    }

    /// Runs `job` on one of the threads, so that a [`for_each`] in it uses them all.
    pub fn install<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        self.0.install(job)
    }
}

/// Does a little work on each of very many items, on the threads of the current pool.
pub fn for_each<T: Sync>(items: &[T], work: impl Fn(&T) + Send + Sync) {
    items.par_iter().with_min_len(1 << 16).for_each(work);
}
