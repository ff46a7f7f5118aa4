//! The reasons that come by force: mates, draws and tactics.

use super::analyst::QUICK_PLIES;
use super::draw::{Draw, DrawKind};
use super::reason::{COUNTED_AT, Candidate, DECISIVE, Reason};
use super::verdict::PIECE;
use super::{Choice, Eval};
use crate::chess::{Kind, Move};
use crate::coach::tactics::{Placed, Tactic, Trade, Variation};

/// With a smaller lead in centipawns, a perpetual check is only one of many ways to a level score.
const LEAST_LEAD: i32 = 100;

impl Choice {
    /// The mates, draws and tactics that set the two lines apart.
    pub(super) fn forcing_reasons(&self) -> Vec<Candidate> {
        let mut tactics = Vec::from_iter(
            [self.allowed().or_else(|| self.hung_piece()), self.missed()].into_iter().flatten(),
        );
        if let [(Reason::Allows(allowed, _), _), (Reason::Misses(missed), _)] = &tactics[..]
            && !allowed.is_mate()
            && (missed.is_mate() || lets_escape(missed, allowed))
        {
            tactics.reverse();
        }
        let draw = match self.before.eval.centipawns(self.mover())
            > -self.after.eval.centipawns(self.mover())
        {
            true => Draw::of(&self.game, &self.played())
                .filter(|draw| draw.kind != DrawKind::Perpetual || self.drop() >= LEAST_LEAD)
                .map(Reason::AllowsDraw),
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
        let (net, kept) = (self.net_loss(&tactic), self.before.line.balance());
        let takes_back = tactic.line.moves().any(|mv| mv.is_capture() && mv.to() == self.mv.to());
        let is_recapture = tactic.line.mv(0)?.to() == self.mv.to();
        // Where both lines take as much, that capture is no part of the difference.
        let (trade, extra) = match (self.takes_as_much(), takes_back) {
            (true, false) => (tactic.trade()?, tactic.points() + kept.min(0)),
            (true, true) if net.points() <= 0 && tactic.has_pattern() && !is_recapture => {
                (tactic.trade()?, net.points() + kept)
            }
            _ => (net, net.points() + kept.min(0)),
        };
        let differs = extra > 0 && 3 * extra >= trade.points() && self.margin() > 0;
        let mates = self.after.eval.mate_by(self.mover()).is_some();
        let size = self.size_of(extra, trade.wins_a_piece() && extra == trade.points());
        (differs && !mates && self.bears_out(trade.points(), &tactic.line))
            .then_some((Reason::Allows(tactic, Some(trade)), size))
    }

    /// The reply as a tactic of its own, if it takes something that the better line keeps.
    fn first_loss(&self) -> Option<(Tactic, Trade)> {
        let (reply, better) = (self.after.line.mv(0)?, &self.before.line);
        let home = if reply.to() == self.mv.to() { self.mv.from() } else { reply.victim_square() };
        let is_kept = better.capture_of(home, 0).is_none_or(|ply| ply >= COUNTED_AT[0]);
        self.after.line.free_piece().filter(|_| is_kept && !self.mv.is_castling())?;
        let tactic = Tactic::along(self.after.line.cut(1));
        let net = self.net_loss(&tactic);
        (self.after.eval.centipawns(self.mover()) < Eval::WON).then_some((tactic, net))
    }

    /// A piece that is taken at once, even if the line goes on to get pawns for it.
    fn hung_piece(&self) -> Option<Candidate> {
        let (tactic, net) = self.first_loss().filter(|(_, net)| net.points() >= PIECE)?;
        let is_lost =
            self.played().line.gain_at(6) <= -PIECE && self.before.line.balance() > -PIECE;
        let size = self.size_of(net.points(), true);
        (is_lost && self.drop() >= 100 * PIECE).then_some((Reason::Allows(tactic, Some(net)), size))
    }

    /// A pawn that is lost for good, where the better line gives material for other ends.
    pub(super) fn hung_pawn(&self) -> Option<Candidate> {
        let (tactic, net) = self.first_loss().filter(|(_, net)| net.points() == 1)?;
        let is_lost = self.played().line.balance() < 0 && self.allowed().is_none();
        is_lost.then(|| (Reason::Allows(tactic, Some(net)), self.size_of(1, false)))
    }

    /// A pawn that hangs and is left alone, where the better line takes it and later gives one back.
    pub(super) fn spared_pawn(&self) -> Option<Candidate> {
        let (better, played) = (&self.before.line, &self.played().line);
        let pawn = better.free_piece().filter(|piece| piece.kind == Kind::Pawn)?;
        let is_spared = played.capture_of(pawn.square, 0).is_none_or(|ply| ply >= COUNTED_AT[0])
            && [2, 4].into_iter().all(|at| better.gain_at(at) > 0 && played.gain_at(at) <= 0);
        (is_spared && self.missed().is_none())
            .then(|| (Reason::Misses(Tactic::along(better.cut(1))), self.size_of(1, false)))
    }

    /// A quick pattern that wins a piece back for what the move took, and that the better move
    /// does not allow.
    pub(super) fn counterblow(&self) -> Option<Candidate> {
        let tactic =
            self.after.tactic().filter(|_| self.mv.is_capture() && self.allowed().is_none())?;
        let is_plain =
            tactic.has_pattern() && tactic.motifs[0].0 == 0 && tactic.line.len() <= QUICK_PLIES;
        let is_new = tactic.line.mv(0)?.to() != self.mv.to()
            && self.before.line.mv(1) != tactic.line.mv(0)
            && self.before.line.balance() >= 0;
        let trade = tactic.trade().filter(|trade| trade.points() >= PIECE && is_plain && is_new)?;
        Some((Reason::Allows(tactic, Some(trade)), self.size_of(1, false)))
    }

    /// The player's tactic, unless the move wins about as much.
    pub(super) fn missed(&self) -> Option<Candidate> {
        let tactic = self.before.tactic()?;
        if tactic.is_mate() {
            return Some((Reason::Misses(tactic), DECISIVE));
        }
        let extra = tactic.points() - self.played().line.balance().max(0);
        let is_shared = self.mv.is_capture()
            && tactic.line.capture_of(self.mv.victim_square(), 0).is_some()
            && tactic.points() <= self.taken();
        let size = self.size_of(extra, tactic.trade()?.wins_a_piece() && extra == tactic.points());
        (extra > 0 && 3 * extra >= tactic.points() && self.margin() > 0 && !is_shared)
            .then_some(())?;
        self.bears_out(extra, &tactic.line).then_some(())?;
        let square = self.previous.filter(|mv| mv.is_capture()).map(Move::to);
        let reason = match tactic.line.mv(0).filter(|best| best.is_capture()).map(Move::to) {
            Some(to) if Some(to) == square && self.mv.to() != to && !tactic.has_pattern() => {
                Reason::MissesRecapture(Placed::at(self.position(), to))
            }
            _ => Reason::Misses(tactic),
        };
        Some((reason, size))
    }

    /// The worth of the piece that the move takes, in pawns.
    fn taken(&self) -> i32 {
        self.position().victim(self.mv).map_or(0, |kind| kind.points() as i32)
    }

    /// Whether the better line soon takes the piece that the move takes, or begins by winning as much.
    fn takes_as_much(&self) -> bool {
        let better = &self.before.line;
        let is_taken = |line: Variation| line.capture_of(self.mv.victim_square(), 0).is_some();
        let is_matched =
            better.mv(0).is_some_and(Move::is_capture) && better.balance() >= self.taken();
        self.mv.is_capture()
            && (self.takes_the_same() || is_matched || better.winning_part().is_some_and(is_taken))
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
