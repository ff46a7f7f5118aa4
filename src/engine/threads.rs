//! Lazy SMP: every thread searches the same root, and they meet only in the table.

use std::io;
use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::memory;
use crate::search::{STACK_MEBIBYTES, Task, Worker};
use crate::sync::{OnExit, lock};

/// A worker's histories and accumulators, and the part of its stack that is used.
const WORKER_MEBIBYTES: usize = 8;
/// The address space that the C library may set aside for a thread's allocations.
const ARENA_MEBIBYTES: usize = 64;

/// A pool of threads, each with its own worker.
pub struct Threads {
    pool: ThreadPool,
    /// Each is locked by its own thread alone.
    workers: Vec<Mutex<Worker>>,
}

impl Threads {
    /// Starts `count` threads, which is not 0.
    pub fn new(count: usize) -> io::Result<Self> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(count)
            .stack_size(STACK_MEBIBYTES << 20)
            .thread_name(|index| format!("search {index}"))
            .build()
            .map_err(io::Error::other)?;
        // Memory lies nearest to the core that first touches it.
        let workers = pool.broadcast(|_| Mutex::new(Worker::new()));
        Ok(Self { pool, workers })
    }

    /// Changes to `count` fresh threads, or keeps the present ones if the machine cannot give them.
    pub fn resize(&mut self, count: usize) -> io::Result<()> {
        let count = count.clamp(1, rayon::max_num_threads());
        if count != self.workers.len() {
            let added = count.saturating_sub(self.workers.len());
            memory::ensure_room(
                added * WORKER_MEBIBYTES,
                count * (STACK_MEBIBYTES + WORKER_MEBIBYTES + ARENA_MEBIBYTES),
            )?;
            *self = Self::new(count)?;
            self.clear();
        }
        Ok(())
    }

    /// Makes every worker forget what it has learnt.
    pub fn clear(&self) {
        self.pool.broadcast(|thread| lock(&self.workers[thread.index()]).clear());
    }

    /// Runs `job` on one of these threads, so that its parallel iterators use them all.
    pub fn install<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        self.pool.install(job)
    }

    /// Runs `lead` on thread 0 while the others help with `task`, and returns when all are done.
    pub fn search<T: Send>(&self, task: &Task, lead: impl FnMut(&mut Worker) -> T + Send) -> T {
        let lead = Mutex::new(lead);
        let mut results = self.pool.broadcast(|thread| {
            let mut worker = lock(&self.workers[thread.index()]);
            if thread.index() == 0 {
                let _halter = OnExit(|| task.signals.halt());
                return Some(lock(&lead)(&mut worker));
            }
            worker.search_silently(task);
            None
        });
        results.swap_remove(0).expect("thread 0 leads")
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::{Game, Position};
    use crate::engine::{Engine, Limits, Setting, Signals};

    #[test]
    #[should_panic = "the caller's own"]
    fn a_panic_in_the_report_ends_the_helpers_and_reaches_the_caller() {
        let (mut engine, limits) = (Engine::new().unwrap(), Limits::default());
        engine.set(Setting::Threads(2)).unwrap();
        let game = Game::new(Position::start());
        engine.search(&game, &limits, &Signals::new(&limits), |_| panic!("the caller's own"));
    }
}
