//! What the pieces are worth.

use super::{Color, Kind, Position};

impl Kind {
    /// The piece's value in static exchange evaluation, where a pawn is 100. The king's is 0.
    #[inline(always)]
    pub fn value(self) -> i32 {
        static VALUES: [i32; 6] = [100, 320, 330, 500, 950, 0];
        VALUES[self]
    }
}

impl Position {
    /// The worth of a side's pieces in an exchange.
    pub(crate) fn material(&self, side: Color) -> i32 {
        Kind::ALL.iter().map(|&kind| self.pieces(side, kind).count() as i32 * kind.value()).sum()
    }

    /// A side's pieces as players count them, in pawns.
    pub(crate) fn points(&self, side: Color) -> u32 {
        let points = Kind::ALL.into_iter().zip([1, 3, 3, 5, 9, 0]);
        points.map(|(kind, points)| self.pieces(side, kind).count() * points).sum()
    }
}
