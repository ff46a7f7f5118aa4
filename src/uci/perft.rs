//! `go perft`: a count of the move paths from a position, which `stop` can end.

use crate::chess::{self, Position};

/// A count this deep is quick in any position, so it runs without a look at `stop`.
const UNINTERRUPTED_DEPTH: u32 = 3;

/// The number of paths of `depth` moves, or `None` once `stopped` says so.
pub fn count(position: &Position, depth: u32, stopped: &impl Fn() -> bool) -> Option<u64> {
    if depth <= UNINTERRUPTED_DEPTH {
        return Some(chess::perft(position, depth));
    }
    let after = |mv| if stopped() { None } else { count(&position.play(mv), depth - 1, stopped) };
    position.legal_moves().into_iter().map(after).sum()
}
