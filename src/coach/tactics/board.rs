//! Questions about one position that several motifs ask.

use std::fmt;

use super::material::worth;
use crate::chess::{Bitboard, Kind, Position, Square, attacks};

/// A piece on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    /// The piece.
    pub kind: Kind,
    /// Where it stands.
    pub square: Square,
}

impl Placed {
    /// The piece on `square`, which must hold one.
    pub fn at(position: &Position, square: Square) -> Self {
        Self { kind: position.piece_on(square).kind(), square }
    }

    /// Its worth in pawns.
    pub fn worth(self) -> i32 {
        worth(self.kind)
    }
}

/// As in a sentence: `the bishop on c4`, or `the king`.
impl fmt::Display for Placed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::King => write!(f, "the king"),
            kind => write!(f, "the {kind} on {}", self.square),
        }
    }
}

/// The enemies that the piece on `square` attacks.
pub fn targets(position: &Position, square: Square) -> Bitboard {
    let piece = position.piece_on(square);
    attacks::of(piece, square, position.occupied()) & position.by_color(!piece.color())
}

/// Whether the piece on `target` has reason to fear the one on `attacker`: it is worth more, or
/// nothing defends it.
pub fn is_threatened(position: &Position, target: Square, attacker: Square) -> bool {
    let own = position.by_color(position.piece_on(target).color());
    let defenders = position.attackers(target, position.occupied() & !attacker.bit()) & own;
    defenders.is_empty()
        || Placed::at(position, target).worth() > Placed::at(position, attacker).worth()
}

/// The enemies, other than pawns, that have reason to fear the piece on `square`.
pub fn threatened(position: &Position, square: Square) -> Vec<Placed> {
    let pieces = (targets(position, square) & !position.by_kind(Kind::Pawn)).into_iter();
    let threatened = pieces.filter(|&target| is_threatened(position, target, square));
    threatened.map(|target| Placed::at(position, target)).collect()
}

/// A bishop, rook or queen that attacks an enemy, with another enemy next on the same line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct XRay {
    /// The attacking piece.
    pub slider: Placed,
    /// The enemy that it attacks.
    pub front: Placed,
    /// The enemy that it would attack if the first were gone.
    pub back: Placed,
}

/// The X-rays of the piece on `square`.
pub fn x_rays(position: &Position, square: Square) -> impl Iterator<Item = XRay> {
    position.x_rays(square).map(move |(front, back)| {
        let [slider, front, back] = [square, front, back].map(|at| Placed::at(position, at));
        XRay { slider, front, back }
    })
}
