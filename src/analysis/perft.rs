//! `go perft`: a count of the move paths from a position, which `stop` can end.

use crate::chess::{self, Move, Position};

/// A count to this depth is quick in any position, so it runs without checking for a stop.
const UNINTERRUPTED_DEPTH: u32 = 3;

/// Counts the paths of `depth` moves, and reports the count for each first move as it is known.
///
/// Returns the total, or `None` if `stopped` interrupted the count.
pub fn divide(
    position: &Position,
    depth: u32,
    stopped: impl Fn() -> bool,
    mut report: impl FnMut(Move, u64),
) -> Option<u64> {
    if depth == 0 {
        return Some(1);
    }
    let after =
        |mv| count(&position.play(mv), depth - 1, &stopped).inspect(|&paths| report(mv, paths));
    position.legal_moves().into_iter().map(after).sum()
}

fn count(position: &Position, depth: u32, stopped: &impl Fn() -> bool) -> Option<u64> {
    if depth <= UNINTERRUPTED_DEPTH {
        return Some(chess::perft(position, depth));
    }
    let after = |mv| if stopped() { None } else { count(&position.play(mv), depth - 1, stopped) };
    position.legal_moves().into_iter().map(after).sum()
}
