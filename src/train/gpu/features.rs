//! Tables from which the GPU lists a position's rows, so that it needs no rule of their numbering.
//!
//! The mover is White, and a piece on a square is the feature `64·code + square`.

use bytemuck::{Pod, Zeroable, zeroed_box};

use crate::chess::{Color, Kind, Piece, Square, attacks};
use crate::nnue::board::Board;
use crate::nnue::features::Orientation;
use crate::nnue::relations::{Family, RelationIndex, Relations};
use crate::train::fit::sample::code;

/// Every feature is a number below this.
pub const FEATURES: usize = 16 * 64;

/// What all networks have in common. A source and a target are related if they have rows, and
/// either the source is a pawn or nothing stands between them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tables {
    /// For each source, the squares where it may have a target.
    targets: [u64; FEATURES],
    between: [[u64; 64]; 64],
    /// For each side and its king's square, which of a relation's four rows it uses.
    orientations: [[u8; 64]; 2],
    /// By source and target. Two pieces that are not related have four zeros.
    relation_rows: [[[u16; 4]; FEATURES]; FEATURES],
}

fn feature(piece: Piece, square: Square) -> usize {
    64 * usize::from(code(piece)) + square as usize
}

impl Tables {
    /// Asks the engine's own index for every relation.
    pub fn new() -> Box<Self> {
        let mut tables = zeroed_box::<Self>();
        tables.between = Square::ALL.map(|from| Square::ALL.map(|to| attacks::between(from, to).0));
        let four =
            Color::ALL.map(|side| [0, 7].map(|file| Orientation::new(side, Square::new(file, 0))));
        let four: [_; 4] = std::array::from_fn(|number| four[number / 2][number % 2]);
        tables.orientations = Color::ALL.map(|side| {
            Square::ALL.map(|king| {
                four.iter().take_while(|&&other| other != Orientation::new(side, king)).count()
                    as u8
            })
        });
        for Family { source, target, to, origins } in Family::all() {
            for from in origins {
                let (mut board, mut relation) = (Board::EMPTY, Relations::new());
                board.put(source, from);
                board.put(target, to);
                board.all_relations(&mut relation);
                tables.targets[feature(source, from)] |= to.bit().0;
                tables.relation_rows[feature(source, from)][feature(target, to)] =
                    four.map(|orientation| RelationIndex::get().row(orientation, relation[0]));
            }
        }
        tables
    }
}

/// One network's piece rows by side, its king's square and feature, as `row` numbers them.
pub fn piece_rows(row: impl Fn(Color, Square, Piece, Square) -> u16) -> Vec<u16> {
    let mut table = vec![0; 2 * 64 * FEATURES];
    let kings = Color::ALL.into_iter().flat_map(|side| Square::ALL.map(|king| (side, king)));
    for ((side, king), rows) in kings.zip(table.chunks_mut(FEATURES)) {
        for piece in
            Kind::ALL.into_iter().flat_map(|kind| Color::ALL.map(|color| Piece::new(color, kind)))
        {
            for square in Square::ALL {
                rows[feature(piece, square)] = row(side, king, piece, square);
            }
        }
    }
    table
}
