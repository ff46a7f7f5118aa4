//! The reasons that come by force: mates, draws and tactics.

use super::Choice;
use super::draw::Draw;
use super::reason::{COUNTED_AT, Candidate, DECISIVE, Reason, size_of_points};
use super::verdict::PIECE;
use crate::chess::Move;
use crate::coach::tactics::{Placed, Tactic, Variation};

impl Choice {
    /// The mates, draws and tactics that set the two lines apart.
    pub(super) fn forcing_reasons(&self) -> Vec<Candidate> {
        let mut tactics = Vec::from_iter([self.allowed(), self.missed()].into_iter().flatten());
        if let [(Reason::Allows(allowed, _), _), (Reason::Misses(missed), _)] = &tactics[..]
            && !allowed.is_mate()
            && (missed.is_mate() || lets_escape(missed, allowed))
        {
            tactics.reverse();
        }
        let draw = match self.before.eval.centipawns(self.mover())
            > -self.after.eval.centipawns(self.mover())
        {
            true => Draw::of(&self.game, &self.played()).map(Reason::AllowsDraw),
            false => {
                Draw::of(&self.game, &self.before).filter(Draw::is_own).map(Reason::MissesDraw)
            }
        };
        draw.map(|draw| (draw, DECISIVE)).into_iter().chain(tactics).collect()
    }

    /// The pawns by which the better line ends ahead of the move's, if they stay ahead.
    fn margin(&self) -> i32 {
        let (better, played) = (&self.before.line, &self.played().line);
        let soon = better.balance() - played.balance();
        let count =
            |line: &Variation| line.settled(COUNTED_AT[0]).map(|end| end.gain_at(end.len()));
        let later = count(better).zip(count(played)).map_or(soon, |(kept, got)| kept - got);
        // The winner of a piece may well give some of it back, and its loser is past caring.
        if soon >= 3 { soon } else { soon.min(later + i32::from(soon > 1)) }
    }

    /// The opponent's tactic, unless the better line loses about as much.
    pub(super) fn allowed(&self) -> Option<Candidate> {
        let tactic = self.after.tactic()?;
        if tactic.is_mate() {
            return Some((Reason::Allows(tactic, None), DECISIVE));
        }
        let takes_back = tactic.line.moves().any(|mv| mv.is_capture() && mv.to() == self.mv.to());
        let taken = self.position().victim(self.mv).map(|kind| kind.points() as i32);
        let better = &self.before.line;
        let is_matched = better.mv(0).is_some_and(Move::is_capture)
            && taken.is_some_and(|taken| better.balance() >= taken);
        // Where both moves take as much, that capture is no part of the difference.
        let trade = match (self.takes_the_same() || is_matched) && !takes_back {
            true => tactic.trade()?,
            false => self.net_loss(&tactic),
        };
        let extra = trade.points() + self.before.line.balance().min(0);
        let differs = extra > 0 && 3 * extra >= trade.points() && self.margin() > 0;
        let mates = self.after.eval.mate_by(self.mover()).is_some();
        (differs && !mates && self.bears_out(extra, tactic.line.len()))
            .then(|| (Reason::Allows(tactic, Some(trade)), size_of_points(extra)))
    }

    /// The player's tactic, unless the move wins about as much.
    pub(super) fn missed(&self) -> Option<Candidate> {
        let tactic = self.before.tactic()?;
        if tactic.is_mate() {
            return Some((Reason::Misses(tactic), DECISIVE));
        }
        let extra = tactic.points() - self.played().line.balance().max(0);
        let taken = self.position().victim(self.mv).map_or(0, |kind| kind.points() as i32);
        let is_shared = self.takes_the_same() && tactic.points() <= taken;
        (extra > 0 && 3 * extra >= tactic.points() && self.margin() > 0 && !is_shared)
            .then_some(())?;
        self.bears_out(extra, tactic.line.len()).then_some(())?;
        let square = self.previous.filter(|mv| mv.is_capture()).map(Move::to);
        let reason = match tactic.line.mv(0).filter(|best| best.is_capture()).map(Move::to) {
            Some(to) if Some(to) == square && self.mv.to() != to && !tactic.has_pattern() => {
                Reason::MissesRecapture(Placed::at(self.position(), to))
            }
            _ => Reason::Misses(tactic),
        };
        Some((reason, size_of_points(extra)))
    }

    /// Whether the move and the better one capture the same piece.
    pub(super) fn takes_the_same(&self) -> bool {
        let best = self.before.line.mv(0).filter(|best| best.is_capture());
        self.mv.is_capture() && best.is_some_and(|best| best.to() == self.mv.to())
    }
}

/// Whether what the move allows is the work of a piece that could have been taken.
fn lets_escape(missed: &Tactic, allowed: &Tactic) -> bool {
    let first_moves = missed.line.mv(0).zip(allowed.line.mv(0));
    missed.points() >= PIECE
        && !allowed.has_pattern()
        && first_moves.is_some_and(|(best, reply)| reply.from() == best.to() && !reply.is_capture())
}
