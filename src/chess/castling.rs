//! Castling, by the rules of Chess960, of which standard castling is a special case.

use std::fmt;

use super::{Bitboard, Color, Move, Position, Square, attacks};

/// The side of the king that a rook castles from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    /// Towards the h-file: short castling.
    King,
    /// Towards the a-file: long castling.
    Queen,
}

impl Wing {
    /// Both wings, in the order of a FEN.
    pub const ALL: [Self; 2] = [Self::King, Self::Queen];

    #[inline(always)]
    pub(crate) const fn of(king: Square, rook: Square) -> Self {
        if rook.file() > king.file() { Self::King } else { Self::Queen }
    }

    /// `O-O` or `O-O-O`.
    pub const fn letters(self) -> &'static str {
        match self {
            Self::King => "O-O",
            Self::Queen => "O-O-O",
        }
    }
}

/// `O-O` or `O-O-O`.
impl fmt::Display for Wing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letters())
    }
}

impl Position {
    /// The rook that `color` still has the right to castle with on this wing.
    pub fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let mut rooks = (self.castling_rooks & self.by_color(color)).into_iter();
        rooks.find(|&rook| Wing::of(self.king(color), rook) == wing)
    }

    /// Whether the mover may castle now with `rook`, which has the right.
    #[inline(always)]
    pub(super) fn may_castle(&self, rook: Square) -> bool {
        let king = self.king(self.side);
        let (king_to, rook_to) = Move::new(king, rook, Move::CASTLING).castling_targets();
        let others = self.occupied() ^ king.bit() ^ rook.bit();
        (path(king, king_to) | path(rook, rook_to)) & others == Bitboard::EMPTY
            && (path(king, king_to) & self.threats.all).is_empty()
            // In Chess960 the rook itself may be what shields the king.
            && !self.pinned.contains(rook)
    }
}

/// The squares from `from` to `to`, with both.
#[inline(always)]
fn path(from: Square, to: Square) -> Bitboard {
    attacks::between(from, to) | from.bit() | to.bit()
}
