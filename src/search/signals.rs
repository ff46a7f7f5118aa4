//! The flags and counters that the threads of one search share with its caller.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use super::Limits;
use crate::os::{self, Instant, lock};

/// The shared state of one search. Another thread can use it to stop the search or to follow it.
#[derive(Debug)]
pub struct Signals {
    started: Instant,
    infinite: bool,
    pondering: AtomicBool,
    halted: AtomicBool,
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
    /// Whether the caller has asked to stop. Halting only ends the threads' work; this also
    /// releases a best move that is being held back.
    stopped: Mutex<bool>,
    released: Condvar,
}

impl Signals {
    /// Starts the clock of a search.
    pub fn new(limits: &Limits) -> Self {
        Self {
            started: Instant::now(),
            infinite: limits.infinite,
            pondering: AtomicBool::new(limits.ponder),
            halted: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(0),
            stopped: Mutex::new(false),
            released: Condvar::new(),
        }
    }

    /// Ends the search. It gives its best move now, even if it was infinite or pondering.
    pub fn stop(&self) {
        self.halt();
        *lock(&self.stopped) = true;
        self.released.notify_all();
    }

    /// The opponent has played the expected move. Time limits now apply, and count from the start
    /// of the pondering.
    pub fn ponder_hit(&self) {
        let _waiter = lock(&self.stopped);
        self.pondering.store(false, Relaxed);
        self.released.notify_all();
    }

    /// Sleeps while the best move must be held back: until `stop` in an infinite search, or until
    /// the ponder hit.
    pub(crate) fn wait_for_release(&self) {
        let held = |stopped: &mut bool| !*stopped && (self.infinite || self.is_pondering());
        os::sleep_while(&self.released, &self.stopped, held);
    }

    /// Sleeps until the search has lasted for `time`, or is stopped.
    pub(crate) fn wait_until(&self, time: Duration) {
        let left = time.saturating_sub(self.elapsed());
        os::sleep_while_at_most(left, &self.released, &self.stopped, |stopped| !*stopped);
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the search is on the opponent's time.
    pub(crate) fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }

    /// Whether [`Signals::stop`] has been called.
    pub(crate) fn is_stopped(&self) -> bool {
        *lock(&self.stopped)
    }

    /// Tells every thread to return.
    pub(crate) fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    /// Whether the threads should return. A host that shares the only thread gets its turn first.
    pub(crate) fn is_halted(&self) -> bool {
        if os::yield_to_host() {
            self.stop();
        }
        self.halted.load(Relaxed)
    }

    /// Adds a thread's latest nodes to the total.
    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Counts positions that were found in the tablebases.
    pub(super) fn add_tablebase_hits(&self, hits: u64) {
        self.tablebase_hits.fetch_add(hits, Relaxed);
    }

    /// The tablebase hits of all threads.
    pub(super) fn tablebase_hits(&self) -> u64 {
        self.tablebase_hits.load(Relaxed)
    }

    /// The nodes that all threads have searched. While they run, it lags a little.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}
