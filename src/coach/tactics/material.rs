//! What a variation wins, as players count material.

use super::Variation;
use crate::chess::{Bitboard, Color, Kind, Position};

/// A gain counts only if it is made within this many plies. People do not see further, and the tail
/// of an engine's line is barely searched.
const HORIZON: usize = 9;
/// The gain of one pawn counts only within this many plies.
const PAWN_HORIZON: usize = 5;
/// A gain is secure if it lasts for this many plies more.
const LASTING: usize = 6;
/// A larger gain takes the place of a quicker one only within this many plies.
const NEAR: usize = 7;

/// A gain of this many pawns is a piece, even if a pawn is given for it.
pub const PIECE: i32 = 2;

/// A piece's worth in pawns. The king outranks all others.
pub fn worth(kind: Kind) -> i32 {
    if kind == Kind::King { 100 } else { kind.points() as i32 }
}

/// How the material changes for one side between two positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trade {
    /// The change in the side's lead, for each kind of piece.
    net: [i32; 6],
    /// Whether the side has one queen more than it had.
    has_new_queen: bool,
    /// Whether one side loses both a knight and a bishop, so that neither is the one that is won.
    has_mixed_minors: bool,
}

impl Trade {
    /// The change for `side`. Equal pieces cancel, and so do a bishop and a knight.
    pub fn between(start: &Position, end: &Position, side: Color) -> Self {
        let lead = |position: &Position, kind| {
            position.pieces(side, kind).count() as i32 - position.pieces(!side, kind).count() as i32
        };
        let mut net = Kind::ALL.map(|kind| lead(end, kind) - lead(start, kind));
        while net[Kind::Knight] * net[Kind::Bishop] < 0 {
            net[Kind::Knight] -= net[Kind::Knight].signum();
            net[Kind::Bishop] -= net[Kind::Bishop].signum();
        }
        let queens = |position: &Position| position.pieces(side, Kind::Queen).count();
        let loses = |side, kind| end.pieces(side, kind).count() < start.pieces(side, kind).count();
        let has_mixed_minors =
            Color::ALL.iter().any(|&side| loses(side, Kind::Knight) && loses(side, Kind::Bishop));
        Self { net, has_new_queen: queens(end) > queens(start), has_mixed_minors }
    }

    pub(super) fn has_mixed_minors(self) -> bool {
        self.has_mixed_minors && (self.net[Kind::Knight] + self.net[Kind::Bishop]).abs() == 1
    }

    /// The net gain in pawns.
    pub fn points(self) -> i32 {
        Kind::ALL.into_iter().map(|kind| self.net[kind] * worth(kind)).sum()
    }

    /// Whether more than pawns are won, whatever is given for that.
    pub fn wins_a_piece(self) -> bool {
        self.pieces()[0].iter().any(|&(kind, _)| kind != Kind::Pawn)
    }

    /// Whether the side has promoted a pawn to a queen, and kept it.
    pub fn has_new_queen(self) -> bool {
        self.has_new_queen
    }

    /// The pieces that the side wins, and those that it gives for them. Each comes with its number,
    /// and the most valuable is first. A new queen and its pawn are left out.
    pub fn pieces(self) -> [Vec<(Kind, i32)>; 2] {
        let mut net = self.net;
        net[Kind::Queen] -= i32::from(self.has_new_queen);
        net[Kind::Pawn] += i32::from(self.has_new_queen);
        [1, -1].map(|sign| {
            let all = Kind::ALL.into_iter().rev().map(|kind| (kind, sign * net[kind]));
            all.filter(|&(_, count)| count > 0).collect()
        })
    }
}

impl Variation {
    /// What the attacker has gained after `plies` moves, in pawns.
    pub fn gain_at(&self, plies: usize) -> i32 {
        Trade::between(self.position(0), self.position(plies), self.attacker()).points()
    }

    /// The shortest start of this variation that wins material for good. If that is less than a
    /// piece, a slightly longer one that wins more takes its place.
    pub fn winning_part(&self) -> Option<Self> {
        let mut secure = (1..=self.len().min(HORIZON)).filter(|&plies| self.is_secure(plies));
        let first = secure.next()?;
        let end = secure.take_while(|&plies| plies <= NEAR).fold(first, |end, later| {
            let gain = self.gain_at(end);
            if gain < 3 && self.gain_at(later) >= gain + 2 { later } else { end }
        });
        let last_change = (0..end).rfind(|&ply| self.changes_material(ply))?;
        (self.gain_at(end) > 1 || last_change < PAWN_HORIZON).then(|| self.cut(last_change + 1))
    }

    /// What the attacker has gained or lost once the first exchanges are over, in pawns.
    pub fn balance(&self) -> i32 {
        if let Some(part) = self.winning_part() {
            return part.gain_at(part.len());
        }
        self.from(1).winning_part().map_or(0, |part| self.gain_at(part.len() + 1).min(0))
    }

    /// The shortest start of at least `plies` moves that ends on the attacker's turn with all
    /// exchanges over. A line that ends the game is settled at its end.
    pub fn settled(&self, plies: usize) -> Option<Self> {
        let end = (plies..=self.len()).step_by(2).find(|&at| self.is_calm(at));
        let is_over = self.end().legal_moves().is_empty() || self.end().has_insufficient_material();
        end.or(is_over.then_some(self.len())).map(|end| self.cut(end))
    }

    /// The moves up to the last that changes the material, and at least one.
    pub fn to_last_capture(&self) -> Self {
        self.cut((0..self.len()).rfind(|&ply| self.changes_material(ply)).unwrap_or(0) + 1)
    }

    fn is_secure(&self, plies: usize) -> bool {
        let pawns = |at| {
            Trade::between(self.position(0), self.position(at), self.attacker()).net[Kind::Pawn]
        };
        let (gain, pieces) = (self.gain_at(plies), self.gain_at(plies) - pawns(plies));
        // The winner of a piece may well give a pawn back, but no piece.
        let lasts = |at| {
            let now = self.gain_at(at);
            now >= gain || pieces > 0 && now - pawns(at) >= pieces && now >= (gain - 2).max(1)
        };
        // A long series of checks and captures is followed to its end.
        let calm = (plies + 1..=self.len()).find(|&at| self.is_calm(at)).unwrap_or(0);
        let last = self.len().min(plies + LASTING).max(calm);
        let mut later = (plies..=last).filter(|&at| self.is_calm(at));
        gain > 0 && self.is_quiet(plies) && !self.owes_a_piece(plies) && later.all(lasts)
    }

    /// Whether the defender has only put off a capture after `plies` moves. It can wait while the
    /// attacker has two pieces to save, or one that cannot get away.
    fn owes_a_piece(&self, plies: usize) -> bool {
        let prey = |at: usize| {
            let position = self.position(at);
            let captures = position.legal_moves().into_iter();
            let captures = captures.filter(|&mv| position.see(mv, 2 * Kind::Pawn.value()));
            captures.fold(Bitboard::EMPTY, |all, mv| all | mv.to().bit())
        };
        let (turn, gain) = ((plies - 1) | 1, self.gain_at(plies));
        if self.changes_material(turn) {
            return false;
        }
        let owed = prey(turn);
        let falls = || (turn + 1..=turn + LASTING).step_by(2).any(|at| self.gain_at(at) < gain - 1);
        let stays = || turn + 4 <= self.len() && (owed & prey(turn + 2) & prey(turn + 4)).any();
        owed.any() && (falls() || stays())
    }

    /// Whether it is quiet after `plies` moves, and not just for a move in between.
    fn is_calm(&self, plies: usize) -> bool {
        let position = self.position(plies);
        let has_capture =
            |position: &Position| position.legal_moves().iter().any(|&mv| position.see(mv, 1));
        match self.len() - plies {
            0 => {
                !position.in_check()
                    && !has_capture(position)
                    && !position.pass().is_some_and(|passed| has_capture(&passed))
            }
            _ => {
                // A capture that only opens an even trade leaves the count as it is.
                let is_even = (plies + 2..=self.len().min(plies + 4))
                    .any(|at| self.is_quiet(at) && self.gain_at(at) == self.gain_at(plies));
                self.is_quiet(plies) && (self.is_quiet(plies + 1) || is_even)
            }
        }
    }

    /// Whether no exchange is under way after `plies` moves.
    fn is_quiet(&self, plies: usize) -> bool {
        let position = self.position(plies);
        if plies < self.len() {
            return !position.in_check() && !self.changes_material(plies);
        }
        let is_defenders_turn = position.side_to_move() != self.attacker();
        !is_defenders_turn || !position.legal_moves().iter().any(|&mv| position.see(mv, 1))
    }
}

#[cfg(test)]
mod tests {
    use crate::coach::tactics::testing::line;

    #[test]
    fn a_rook_is_not_won_while_the_knight_that_took_it_still_hangs() {
        let is_won = |moves| line("r4rk1/p1N3pp/8/8/8/8/6PP/7K w", moves).winning_part().is_some();
        let stays = "Nxa8 h6 h3 g6 g3 Kg7 Kg2 Kg8 Kh2 Kg7 h4 Kg8 Kh3 Kg7";
        assert_eq!([stays, "Nxa8 h6 Nc7 g6 Nb5 Kg7"].map(is_won), [false, true]);
    }

    #[test]
    fn a_line_that_stops_before_the_recapture_wins_nothing() {
        assert!(line("4k3/8/4p3/3n4/8/2N5/8/4K3 w", "Nxd5").winning_part().is_none());
    }
}
