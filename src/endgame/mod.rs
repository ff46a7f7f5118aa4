//! What the engine knows about endings without tablebase files.
//!
//! The network cannot tell a certain win from a likely one, so `rules.rs` corrects its scores. Once
//! a game has reached one of the hard endings without pawns, each [`MateTable`] holds one side's
//! wins, and the [`Verdicts`] on the root's moves play it perfectly.

mod ending;
mod kpk;
mod mate_table;
mod retrograde;
mod rules;
mod shortest;
#[cfg(test)]
mod tests;
mod verdicts;

pub use ending::{Ending, Metric};
pub use mate_table::{MateTable, MateTables};
pub use rules::adjust;
pub use verdicts::{JudgedMove, Question, Verdict, Verdicts, needed_tables};

use crate::chess::Bitboard;

/// The squares from which a king can step onto one of `squares`.
#[inline(always)]
fn neighbours(squares: Bitboard) -> Bitboard {
    let beside = squares.west() | squares.east();
    let row = (beside | squares).0;
    beside | Bitboard(row << 8 | row >> 8)
}
