//! Bringing sums that were made for one board up to date with another.

use super::rows::Difference;
use crate::chess::{Bitboard, Color, Kind, Piece, Position, Square};

/// The board that some cached sums were made for.
#[derive(Clone)]
pub struct Snapshot {
    colors: [Bitboard; 2],
    kinds: [Bitboard; 6],
    /// The row of the piece on each occupied square.
    rows: [u16; 64],
}

impl Snapshot {
    /// The board whose sums are the biases.
    pub const EMPTY: Self =
        Self { colors: [Bitboard::EMPTY; 2], kinds: [Bitboard::EMPTY; 6], rows: [0; 64] };

    /// Becomes `position`, and says which rows that takes. `row` must be the same on every call.
    #[inline(always)]
    pub fn advance(
        &mut self,
        position: &Position,
        row: impl Fn(Piece, Square) -> u16,
    ) -> Difference {
        let was_occupied = self.colors[0] | self.colors[1];
        let mut changed = Bitboard::EMPTY;
        for (old, color) in self.colors.iter_mut().zip(Color::ALL) {
            changed |= std::mem::replace(old, position.by_color(color)) ^ position.by_color(color);
        }
        for (old, kind) in self.kinds.iter_mut().zip(Kind::ALL) {
            changed |= std::mem::replace(old, position.by_kind(kind)) ^ position.by_kind(kind);
        }
        let mut difference = Difference::default();
        for square in changed & was_occupied {
            difference.removed.push(self.rows[square as usize]);
        }
        for square in changed & position.occupied() {
            if let Some(piece) = position.piece_at(square) {
                self.rows[square as usize] = row(piece, square);
                difference.added.push(self.rows[square as usize]);
            }
        }
        difference
    }
}
