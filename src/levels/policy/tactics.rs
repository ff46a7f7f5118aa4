//! The tactics that a person sees at a glance: captures, checks and mates in one.

use super::category::UpTo;
use crate::chess::{Bitboard, Color, Kind, Move, Position, Square};

/// The gains that are told apart: about a pawn, the exchange, a piece, a rook and a queen.
const GAINS: [i32; 5] = [50, 150, 280, 450, 700];

/// What the side to move could do at once.
#[derive(Clone, Copy, Default)]
pub struct Tactics {
    /// How many of `GAINS` its best capture reaches, by static exchange evaluation.
    gain: usize,
    /// That capture, and the squares of all that win something.
    pub capture: Option<Move>,
    pub prey: Bitboard,
    /// The checks that lose no material.
    safe_checks: u32,
    pub can_mate: bool,
    pub moves: usize,
}

impl Tactics {
    pub fn of(position: &Position) -> Self {
        let (moves, checks) = (position.legal_moves(), position.check_squares());
        let mut found = Self { moves: moves.len(), ..Self::default() };
        for mv in moves {
            if mv.is_noisy() && position.see(mv, GAINS[0]) {
                let gain =
                    1 + GAINS[1..].iter().take_while(|&&gain| position.see(mv, gain)).count();
                found.prey |= mv.to().bit();
                if gain > found.gain {
                    (found.gain, found.capture) = (gain, Some(mv));
                }
            }
            if checks[position.piece_on(mv.from()).kind()].contains(mv.to()) && position.see(mv, 0)
            {
                found.safe_checks += 1;
                found.can_mate |= position.play(mv).is_checkmate();
            }
        }
        found
    }

    /// The threats of the side that has just moved: what it could do with another move.
    pub fn threatened_in(position: &Position) -> Self {
        position.pass().as_ref().map(Self::of).unwrap_or_default()
    }

    pub fn gain(self) -> UpTo<5> {
        UpTo(self.gain as u32)
    }

    pub fn safe_checks(self) -> UpTo<2> {
        UpTo(self.safe_checks)
    }
}

/// The cheapest enemy piece that attacks `square`, whether another does too, and how many pieces of
/// `owner` defend it.
pub fn safety(position: &Position, square: Square, owner: Color) -> (Option<Kind>, bool, UpTo<2>) {
    let all = position.attackers(square, position.occupied());
    let attackers = all & position.by_color(!owner);
    let cheapest = Kind::ALL.into_iter().find(|&kind| (attackers & position.by_kind(kind)).any());
    (cheapest, attackers.has_several(), UpTo((all & position.by_color(owner)).count()))
}

/// Whether no enemy pawn could stop or take a pawn of `owner` on `square`.
pub fn is_passed(position: &Position, square: Square, owner: Color) -> bool {
    let file = Bitboard::file(square.file());
    let near = position.pieces(!owner, Kind::Pawn) & (file | file.west() | file.east());
    near.into_iter()
        .all(|pawn| owner.relative_rank(pawn.rank()) <= owner.relative_rank(square.rank()))
}
