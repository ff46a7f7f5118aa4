//! The placement of the pieces, which is all that the network's features depend on.

use super::features::Feature;
use crate::chess::{Bitboard, Color, Kind, Piece, Position, Square};

/// The pieces of a position, without the rest of its state.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Board {
    pub(super) kinds: [Bitboard; 6],
    colors: [Bitboard; 2],
    pieces: [Option<Piece>; 64],
}

impl Board {
    /// The board whose accumulators are just the biases.
    pub const EMPTY: Self =
        Self { kinds: [Bitboard::EMPTY; 6], colors: [Bitboard::EMPTY; 2], pieces: [None; 64] };

    /// The board of `position`.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut board = Self::EMPTY;
        for kind in Kind::ALL {
            board.kinds[kind] = position.by_kind(kind);
        }
        for color in Color::ALL {
            board.colors[color] = position.by_color(color);
        }
        for index in 0..64 {
            board.pieces[usize::from(index)] = position.piece_at(Square::from_index(index));
        }
        board
    }

    /// Puts `piece` on an empty square.
    #[cfg(feature = "train")]
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        self.kinds[piece.kind()] |= square.bit();
        self.colors[piece.color()] |= square.bit();
        self.pieces[square] = Some(piece);
    }

    /// The squares of all pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The squares of one side's pawns.
    #[inline(always)]
    pub(super) fn pawns(&self, color: Color) -> Bitboard {
        self.kinds[Kind::Pawn] & self.colors[color]
    }

    /// The piece on a square that is known to hold one.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Piece {
        debug_assert!(self.pieces[square].is_some());
        self.pieces[square].unwrap_or(Piece::BlackKing)
    }

    /// The feature of the piece on a square that is known to hold one.
    #[inline(always)]
    pub fn feature(&self, square: Square) -> Feature {
        Feature::new(self.piece_on(square), square)
    }

    /// The squares whose contents are not the same on `other`.
    #[inline(always)]
    pub fn changed_squares(&self, other: &Self) -> Bitboard {
        let mut changed = self.colors[0] ^ other.colors[0];
        for kind in Kind::ALL {
            changed |= self.kinds[kind] ^ other.kinds[kind];
        }
        changed
    }
}
