//! The piece features, and the perspective from which each side sees them.

use super::weights::{ROWS_PER_BUCKET, Shape};
use crate::chess::{Color, Kind, Move, Piece, Position, Square};

/// A piece on a square: `128·kind + 64·colour + square`.
#[derive(Clone, Copy, Default)]
pub struct Feature(pub(super) u16);

impl Feature {
    /// The feature of this piece.
    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((piece as u16) << 6 | square as u16)
    }
}

/// How one side turns the board, so that it plays upwards with its king on the files a to d.
///
/// The number holds the bits of a [`Feature`] to flip: the colour and rank for Black, and the file
/// if the king is on the other half.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Orientation(pub(super) u16);

impl Orientation {
    /// How many orientations there are.
    pub const COUNT: usize = 4;

    /// The orientation of `side` with its king on `king`.
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        Self(side as u16 * 0b111_1000 + u16::from(king.file() >= 4) * 0b111)
    }

    /// A number below [`Orientation::COUNT`] that no other orientation has.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 >> 5 & 2 | self.0 & 1)
    }

    /// The row of `feature` within a king bucket: `384·enemy + 64·kind + square`.
    #[inline(always)]
    pub fn piece_row(self, feature: Feature) -> u16 {
        let seen = feature.0 ^ self.0;
        384 * (seen >> 6 & 1) + 64 * (seen >> 7) + (seen & 63)
    }
}

/// Everything besides the pieces that one side's rows depend on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Perspective {
    /// The king bucket, which chooses among the sets of piece rows.
    pub bucket: u16,
    /// How the side turns the board.
    pub orientation: Orientation,
}

impl Perspective {
    /// The perspective of `side` with its king on `king`.
    #[inline(always)]
    pub fn new(shape: &Shape, side: Color, king: Square) -> Self {
        let orientation = Orientation::new(side, king);
        let king = usize::from(king as u16 ^ orientation.0);
        Self { bucket: shape.king_map[4 * (king / 8 % 8) + king % 4].into(), orientation }
    }

    /// How many perspectives a network has.
    pub fn count(shape: &Shape) -> usize {
        Orientation::COUNT * shape.king_buckets()
    }

    /// A number below [`Perspective::count`] that no other perspective has.
    #[inline(always)]
    pub fn index(self) -> usize {
        Orientation::COUNT * usize::from(self.bucket) + self.orientation.index()
    }

    /// The number of the network's row for `feature`.
    #[inline(always)]
    pub fn piece_row(self, feature: Feature) -> u16 {
        self.bucket * ROWS_PER_BUCKET as u16 + self.orientation.piece_row(feature)
    }
}

/// The piece features that a move adds and removes.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Quiet { added: Feature, removed: Feature },
    Capture { added: Feature, removed: [Feature; 2] },
    Castling { added: [Feature; 2], removed: [Feature; 2] },
}

impl Change {
    /// What `mv` does to `before`.
    #[inline(always)]
    pub fn new(before: &Position, mv: Move) -> Self {
        let (moved, to) = (before.piece_on(mv.from()), mv.to());
        let own = |kind| Piece::new(moved.color(), kind);
        let removed = Feature::new(moved, mv.from());
        if mv.is_castling() {
            let (king, rook) = mv.castling_targets();
            return Self::Castling {
                added: [Feature::new(moved, king), Feature::new(own(Kind::Rook), rook)],
                removed: [removed, Feature::new(own(Kind::Rook), to)],
            };
        }
        let added = Feature::new(mv.promotion().map_or(moved, own), to);
        let target = mv.victim_square();
        match before.piece_at(target) {
            None => Self::Quiet { added, removed },
            Some(victim) => {
                Self::Capture { added, removed: [removed, Feature::new(victim, target)] }
            }
        }
    }
}
