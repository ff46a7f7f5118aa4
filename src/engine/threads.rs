//! Lazy SMP: every thread searches the same root, and they share the TT and some corrections.

use std::io;
use std::sync::{Arc, Mutex};

use crate::os::{self, Need, OnExit, Placement, Pool, lock};
use crate::search::{Ballot, STACK_MEBIBYTES, SharedCorrections, Task, Worker};

/// A worker's histories and accumulators, and the part of its stack that is used.
const WORKER_MEBIBYTES: usize = 8;
/// The address space that the C library may set aside for a thread's allocations.
const ARENA_MEBIBYTES: usize = 64;

/// A pool of threads, each with its own worker.
pub struct Threads {
    pool: Pool,
    /// Each is locked only by its own thread. Threads beyond the last worker stay idle.
    workers: Vec<Mutex<Worker>>,
    /// One set for each NUMA node, since sharing memory across nodes is slow.
    corrections: Vec<Arc<SharedCorrections>>,
}

impl Threads {
    /// Starts `count` threads, which is not 0.
    pub fn new(count: usize) -> io::Result<Self> {
        let pool = Pool::new(count, STACK_MEBIBYTES << 20)?;
        let placement = Placement::new(count);
        let corrections = Vec::from_iter(placement.threads_by_node().map(SharedCorrections::new));
        // Each thread makes its own worker, since the system places memory near the core that first
        // touches it.
        let workers = pool.broadcast(|thread| {
            let node = placement.bind(thread);
            Worker::sharing(Arc::clone(&corrections[node])).map(Mutex::new)
        });
        Ok(Self { workers: workers.into_iter().collect::<io::Result<_>>()?, pool, corrections })
    }

    /// Changes to `count` fresh workers, or keeps the present ones if the machine cannot give more.
    pub fn resize(&mut self, count: usize) -> io::Result<()> {
        let count = count.clamp(1, Pool::most_threads());
        if count == self.workers.len() {
            return Ok(());
        }
        match os::ensure_room(self.need(count)).and_then(|()| Self::new(count)) {
            Ok(threads) => *self = threads,
            // There is no room for a second pool, but fewer threads can run in the present one.
            Err(_) if count < self.workers.len() => self.workers.truncate(count),
            Err(refusal) => return Err(refusal),
        }
        self.clear();
        Ok(())
    }

    /// The memory for a pool of `count` threads, which is started while this one still runs.
    fn need(&self, count: usize) -> Need {
        Need {
            resident: count.saturating_sub(self.workers.len()) * WORKER_MEBIBYTES,
            writable: count * (STACK_MEBIBYTES + WORKER_MEBIBYTES),
            mapped: count * (STACK_MEBIBYTES + WORKER_MEBIBYTES + ARENA_MEBIBYTES),
        }
    }

    /// Makes every worker forget what it has learnt.
    pub fn clear(&self) {
        self.corrections.iter().for_each(|shared| shared.clear());
        self.pool.broadcast(|thread| self.workers.get(thread).map(|worker| lock(worker).clear()));
    }

    /// Runs `job` on one of these threads, so that an [`os::for_each`] in it uses them all.
    pub fn install<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        self.pool.install(job)
    }

    /// Runs `lead` on the main thread while the helper threads search `task` and vote. Returns when
    /// all are done.
    pub fn search<T: Send>(
        &self,
        task: &Task,
        lead: impl FnMut(&mut Worker, &Ballot) -> T + Send,
    ) -> T {
        let (lead, ballot) = (Mutex::new(lead), Ballot::new(self.workers.len()));
        let mut results = self.pool.broadcast(|thread| {
            let mut worker = lock(self.workers.get(thread)?);
            if thread == 0 {
                let _halter = OnExit(|| task.signals.halt());
                return Some(lock(&lead)(&mut worker, &ballot));
            }
            worker.help(task, ballot.helper(thread));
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
