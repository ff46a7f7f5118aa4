//! What the engine knows about endings without tablebase files.
//!
//! The network cannot tell a certain win from a likely one, so `rules.rs` corrects its scores. Once
//! a game has reached one of the hard endings without pawns, a [`MateTable`] plays it perfectly.

mod kpk;
mod mate_table;
mod retrograde;
mod rules;
#[cfg(test)]
mod tests;

pub use mate_table::MateTable;
pub use rules::adjust;

use crate::chess::Bitboard;

/// The squares from which a king can step onto one of `squares`.
#[inline(always)]
fn neighbours(squares: Bitboard) -> Bitboard {
    let beside = squares.west() | squares.east();
    let row = (beside | squares).0;
    beside | Bitboard(row << 8 | row >> 8)
}
