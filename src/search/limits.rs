//! What a search is asked to do.

use std::time::Duration;

use crate::chess::Move;

/// When a search ends. Limits combine, and the first one reached wins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration to search.
    pub depth: Option<u32>,
    /// The nodes to search, over all threads. The first iteration may take up to 4,096 regardless,
    /// so that even the smallest limit gives a sensible move.
    pub nodes: Option<u64>,
    /// The time to search.
    pub move_time: Option<Duration>,
    /// Stop on finding a mate in this many moves or fewer.
    pub mate: Option<u32>,
    /// The clock of the side to move. The search decides how much of it to use.
    pub clock: Option<Clock>,
    /// The only moves to try at the root; all if empty.
    pub search_moves: Vec<Move>,
    /// Do not give the best move until [`Signals::stop`](super::Signals::stop) is called.
    pub infinite: bool,
    /// Think on the opponent's time. Until the ponder hit, time limits do not apply and the best
    /// move is held back.
    pub ponder: bool,
}

/// One side's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time gained after each move.
    pub increment: Duration,
    /// The moves to make before more time is added, if it ever is.
    pub moves_to_go: Option<u32>,
}
