//! What can be wrong with one side's position, as measured on the board.

use super::measures::{
    doubled_pawns, faces_attack, is_ending, is_in_the_middle, is_opening, isolated_pawns,
    king_attackers, may_castle, missing_shelter, mobility, passed_pawns, shut_in,
    steps_from_centre, undeveloped,
};
use crate::chess::{Bitboard, Color, Kind, Position, Square};

/// What an enemy's passed pawn can account for on each rank, in centipawns.
const PASSED: [i32; 7] = [0, 90, 100, 140, 240, 400, 500];
/// More safe squares than the pieces of one side can have. Only differences from it count.
const MOST_MOBILITY: i32 = 1000;

/// A kind of flaw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// The king stays in the middle, without the right to castle.
    LostCastling,
    /// A file at the king has no pawn to cover it.
    Shelter,
    /// The king has left its first two ranks while there is a queen to attack it.
    ExposedKing,
    /// A queen and other pieces attack the squares round the king.
    KingAttack,
    /// Knights and bishops are still at home.
    Development,
    /// The opponent has a passed pawn.
    PassedPawn,
    /// A pawn has no neighbour.
    IsolatedPawn,
    /// Two pawns share a file.
    DoubledPawns,
    /// A piece has no safe move.
    ShutIn,
    /// The opponent alone has both bishops.
    BishopPair,
    /// The king is far from the centre in an ending.
    PassiveKing,
    /// The pieces have few safe squares between them.
    Passivity,
}

/// One thing that is wrong with a side's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// Its kind.
    pub theme: Theme,
    /// The side that suffers from it.
    pub side: Color,
    /// The square that it is about, or else the king's.
    pub square: Square,
    /// The piece on that square, if there is one.
    pub kind: Option<Kind>,
    /// What was counted.
    pub count: i32,
    /// The largest loss that it can account for, in centipawns.
    pub size: i32,
}

impl Flaw {
    /// The same flaw in another position, if that has it in any degree.
    pub fn counterpart(&self, position: &Position) -> Option<Self> {
        use Theme::{DoubledPawns, IsolatedPawn, PassedPawn, Shelter};
        let is_of_a_file = matches!(self.theme, Shelter | PassedPawn | IsolatedPawn | DoubledPawns);
        let flaws = self.theme.flaws(position, self.side).into_iter();
        let alike =
            flaws.filter(|other| !is_of_a_file || self.square.file() == other.square.file());
        alike.max_by_key(|other| other.size)
    }

    /// How much worse it is than its counterpart in `position`.
    pub fn excess(&self, position: &Position) -> i32 {
        self.size - self.counterpart(position).map_or(0, |other| other.size)
    }
}

/// A flaw's square, count and size.
type Measure = (Square, i32, i32);

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 12] = [
        Self::LostCastling,
        Self::Shelter,
        Self::ExposedKing,
        Self::KingAttack,
        Self::Development,
        Self::PassedPawn,
        Self::IsolatedPawn,
        Self::DoubledPawns,
        Self::ShutIn,
        Self::BishopPair,
        Self::PassiveKing,
        Self::Passivity,
    ];

    /// Whether standing still is a flaw, so that it need not be new.
    pub fn is_a_race(self) -> bool {
        matches!(self, Self::Development | Self::PassiveKing | Self::Passivity)
    }

    /// The flaws of this kind that `side` has.
    pub fn flaws(self, position: &Position, side: Color) -> Vec<Flaw> {
        let each = |squares: Bitboard, size| squares.into_iter().map(|at| (at, 1, size)).collect();
        let measures: Vec<Measure> = match self {
            Self::Shelter => each(missing_shelter(position, side), 180),
            Self::PassedPawn => {
                let measure = |at| (at, 1, size_of_passed_pawn(position, at));
                passed_pawns(position, !side).into_iter().map(measure).collect()
            }
            Self::IsolatedPawn => {
                let pawns = position.pieces(side, Kind::Pawn);
                let is_single = |at: &Square| !(pawns & Bitboard::file(at.file())).has_several();
                isolated_pawns(position, side)
                    .into_iter()
                    .filter(is_single)
                    .map(|at| (at, 1, 110))
                    .collect()
            }
            // They count twice if they are isolated too.
            Self::DoubledPawns => {
                let count = |at| 1 + i32::from(isolated_pawns(position, side).contains(at));
                doubled_pawns(position, side)
                    .into_iter()
                    .map(|at| (at, count(at), 110 * count(at)))
                    .collect()
            }
            Self::ShutIn => each(shut_in(position, side), 140),
            _ => {
                let (count, size) = self.count(position, side);
                Vec::from_iter((size > 0).then_some((position.king(side), count, size)))
            }
        };
        let flaw = |(square, count, size)| {
            let kind = position.piece_at(square).map(|piece| piece.kind());
            Flaw { theme: self, side, square, kind, count, size }
        };
        measures.into_iter().map(flaw).collect()
    }

    /// The count and the size of a flaw that a side has once at most.
    fn count(self, position: &Position, side: Color) -> (i32, i32) {
        let king = position.king(side);
        let (may_castle, is_in_the_middle) =
            (may_castle(position, side), is_in_the_middle(position, side));
        let bishops = |side| position.pieces(side, Kind::Bishop);
        let has_pair = |side| {
            (bishops(side) & Bitboard::DARK).any() && (bishops(side) & !Bitboard::DARK).any()
        };
        let times = |count: i32, size: i32| (count, count * size);
        match self {
            Self::LostCastling => times((is_in_the_middle && !may_castle).into(), 240),
            Self::ExposedKing if faces_attack(position, side) => {
                times((i32::from(side.relative_rank(king.rank())) - 1).clamp(0, 2), 350)
            }
            Self::KingAttack => {
                let count = king_attackers(position, side);
                (count, if count > 2 { 160 * (count - 1) } else { 0 })
            }
            Self::Development if is_opening(position) => {
                times(undeveloped(position, side).count() as i32, 75)
            }
            Self::BishopPair => times((has_pair(!side) && !has_pair(side)).into(), 130),
            Self::PassiveKing if is_ending(position) => {
                let steps = steps_from_centre(king);
                (steps, 120 * steps + 1)
            }
            Self::Passivity => {
                let squares = mobility(position, side);
                (squares, 14 * (MOST_MOBILITY - squares))
            }
            _ => (0, 0),
        }
    }
}

/// The largest loss that the passed pawn on `square` can account for.
pub fn size_of_passed_pawn(position: &Position, square: Square) -> i32 {
    let size = PASSED[usize::from(position.piece_on(square).color().relative_rank(square.rank()))];
    if is_ending(position) { 3 * size / 2 } else { size }
}
