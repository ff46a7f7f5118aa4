//! Questions about one position that several facts ask.

use std::fmt;

use super::material::worth;
use crate::chess::{Bitboard, Color, Kind, Position, Square, attacks};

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

/// The pieces of `side` that attack or guard `square`.
pub fn bearing_on(position: &Position, square: Square, side: Color) -> Bitboard {
    position.attackers(square, position.occupied()) & position.by_color(side)
}

/// The squares on which the side to move wins material by a capture.
pub fn prey(position: &Position) -> Bitboard {
    let captures = position.legal_moves().into_iter().filter(|mv| mv.is_capture());
    let winning = captures.filter(|&mv| position.see(mv, Kind::Pawn.value() / 2));
    winning.fold(Bitboard::EMPTY, |all, mv| all | mv.victim_square().bit())
}

/// Those of `squares` that are wanted.
pub fn select(squares: Bitboard, is_wanted: impl Fn(Square) -> bool) -> Bitboard {
    squares.into_iter().filter(|&at| is_wanted(at)).fold(Bitboard::EMPTY, |all, at| all | at.bit())
}

/// The files on both sides of `square`.
pub fn neighbours(square: Square) -> Bitboard {
    let file = Bitboard::file(square.file());
    file.west() | file.east()
}

/// The ranks in front of `square`, as `side` sees it.
pub fn ahead(side: Color, square: Square) -> Bitboard {
    let ranks = side.relative_rank(square.rank()) + 1..8;
    ranks.fold(Bitboard::EMPTY, |all, rank| all | Bitboard::rank(side.relative_rank(rank)))
}

/// A king's moves from `square` to the four squares in the middle.
pub fn from_centre(square: Square) -> u8 {
    let outside = |line: u8| line.abs_diff(3).min(line.abs_diff(4));
    outside(square.file()).max(outside(square.rank()))
}

/// The number of squares that the piece on `square` can go to without being taken by a pawn.
pub fn room(position: &Position, square: Square) -> u32 {
    let (piece, side) = (position.piece_on(square), position.piece_on(square).color());
    let guarded = attacks::pawns(!side, position.pieces(!side, Kind::Pawn));
    (attacks::of(piece, square, position.occupied()) & !position.by_color(side) & !guarded).count()
}

/// The worth of a side's pieces without its pawns.
pub fn pieces(position: &Position, side: Color) -> u32 {
    position.points(side) - position.pieces(side, Kind::Pawn).count()
}

/// Whether the opponent of `side` has a queen, and a rook or more to help it.
pub fn faces_attack(position: &Position, side: Color) -> bool {
    position.pieces(!side, Kind::Queen).any() && pieces(position, !side) >= 14
}

/// Whether `side` has a right to castle.
pub fn may_castle(position: &Position, side: Color) -> bool {
    (position.castling_rooks() & position.by_color(side)).any()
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

/// The pins of `side`: the piece behind is worth more than the one in front, and would be lost.
pub fn pins(position: &Position, side: Color) -> impl Iterator<Item = XRay> {
    let all = position.by_color(side).into_iter().flat_map(|square| x_rays(position, square));
    all.filter(move |XRay { slider, front, back }| {
        let guards = bearing_on(position, back.square, !side);
        back.worth() > front.worth()
            && back.kind >= Kind::Rook
            && (back.worth() > slider.worth() || guards.is_empty() && back.kind != slider.kind)
    })
}

/// Whether `square` is on the a-file or the h-file.
pub fn is_on_the_rim(square: Square) -> bool {
    matches!(square.file(), 0 | 7)
}
