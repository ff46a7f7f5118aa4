//! `bench`: searches a fixed set of positions, and counts the nodes and the time.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use crate::chess::Position;
pub use crate::engine::bench::{DEPTH, tier};
use crate::engine::{Engine, Limits, Signals, bench};

/// The work of a whole bench.
#[derive(Clone, Copy, Debug, Default)]
pub struct Total {
    pub nodes: u64,
    pub elapsed: Duration,
}

/// A bench. It has an engine of its own, so that no option changes the count and the caller's TT is
/// left alone.
pub struct Bench {
    engine: Engine,
}

impl Bench {
    /// Fails only if the engine cannot start.
    pub fn new() -> io::Result<Self> {
        Ok(Self { engine: Engine::new()? })
    }

    /// Searches each position to `depth`, and reports its nodes.
    ///
    /// `watch` gets the signals of each search before it starts. If the caller stops a search
    /// through them, the bench ends and returns `None`.
    pub fn run(
        mut self,
        depth: u32,
        mut watch: impl FnMut(Arc<Signals>),
        mut report: impl FnMut(&Position, u64),
    ) -> Option<Total> {
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        let mut total = Total::default();
        for game in bench::games() {
            let signals = Arc::new(Signals::new(&limits));
            watch(Arc::clone(&signals));
            self.engine.search(&game, &limits, &signals, |_| {});
            if signals.is_stopped() {
                return None;
            }
            total.nodes += signals.nodes();
            total.elapsed += signals.elapsed();
            report(game.position(), signals.nodes());
        }
        Some(total)
    }
}
