//! How a side sees the board, and what a move changes on it.

use super::weights::{ROWS_PER_BUCKET, Shape};
use crate::chess::{Color, Kind, Move, Position, Square};

/// A piece on a square: `128·kind + 64·colour + square`.
#[derive(Clone, Copy, Default)]
pub struct Feature(u16);

impl Feature {
    /// The feature of this piece.
    #[inline(always)]
    pub fn new(color: Color, kind: Kind, square: Square) -> Self {
        Self((kind as u16) << 7 | (color as u16) << 6 | square as u16)
    }
}

/// What a side's rows depend on besides the pieces: its colour and where its king stands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct View {
    first_row: u16,
    /// The bits of a [`Feature`] that are flipped: colour and rank for Black, file if mirrored.
    flip: u16,
}

impl View {
    /// The view of `side` with its king on `king`.
    #[inline(always)]
    pub fn new(shape: &Shape, side: Color, king: Square) -> Self {
        let mirrored = king as u16 >> 2 & 1;
        let flip = side as u16 * 0b111_1000 + mirrored * 0b111;
        let king = usize::from(king as u16 ^ flip);
        let bucket = shape.king_map[4 * (king / 8 % 8) + king % 4];
        Self { first_row: u16::from(bucket) * ROWS_PER_BUCKET as u16, flip }
    }

    /// How many views a network has.
    pub fn count(shape: &Shape) -> usize {
        4 * shape.buckets()
    }

    /// A number below [`View::count`] that no other view has.
    #[inline(always)]
    pub fn index(self) -> usize {
        let bucket = usize::from(self.first_row) / ROWS_PER_BUCKET;
        4 * bucket + usize::from(self.flip >> 5 & 2 | self.flip & 1)
    }

    /// The number of the network's row for `feature`.
    #[inline(always)]
    pub fn row(self, feature: Feature) -> u16 {
        self.first_row + (feature.0 ^ self.flip)
    }
}

/// The features that a move adds and removes.
#[derive(Clone, Copy)]
pub enum Change {
    Quiet { added: Feature, removed: Feature },
    Capture { added: Feature, removed: [Feature; 2] },
    Castling { added: [Feature; 2], removed: [Feature; 2] },
}

impl Change {
    /// What `mv` does to `before`, where it moves a piece of kind `moved`.
    #[inline(always)]
    pub fn new(before: &Position, mv: Move, moved: Kind) -> Self {
        let (mover, from, to) = (before.side_to_move(), mv.from(), mv.to());
        let removed = Feature::new(mover, moved, from);
        if mv.is_castling() {
            let (king, rook) = mv.castling_targets();
            return Self::Castling {
                added: [
                    Feature::new(mover, Kind::King, king),
                    Feature::new(mover, Kind::Rook, rook),
                ],
                removed: [removed, Feature::new(mover, Kind::Rook, to)],
            };
        }
        let added = Feature::new(mover, mv.promotion().unwrap_or(moved), to);
        let target = mv.victim_square();
        match before.piece_at(target) {
            None => Self::Quiet { added, removed },
            Some(victim) => {
                let victim = Feature::new(!mover, victim.kind(), target);
                Self::Capture { added, removed: [removed, victim] }
            }
        }
    }
}
