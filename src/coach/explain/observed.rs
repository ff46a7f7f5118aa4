//! What the two lines of a choice show on the board, without a test by search.

use super::reasons::{Cause, Comparison};
use super::tactic::plain_capture;
use crate::chess::{Move, attacks};
use crate::coach::eval::Eval;
use crate::coach::facts::{
    CONCESSIONS, Detector, FORCING, MERITS, PATTERNS, Subject, UPKEEP, capture, defence,
};
use crate::coach::tactics::PIECE;
use crate::coach::tactics::board::bearing_on;
use crate::coach::verify::{Claim, differs};

impl Comparison<'_, '_> {
    /// `claim` about the better move, with the mate that it also stops.
    pub(super) fn with_parry(&self, claim: Claim) -> Claim {
        let mate = self.threat.as_ref().filter(|threat| threat.fact.subject == Subject::Mates);
        let is_attack = claim.fact.subject == Subject::Tempo && claim.ply == 0;
        let parry = mate
            .filter(|_| is_attack)
            .and_then(|mate| defence::parries(&self.better.step(0)?, &mate.branch));
        Claim { also: claim.also.or(parry), ..claim }
    }

    /// How the better move meets the reply to the move played.
    pub(super) fn answer(&self) -> Option<Claim> {
        let step = self.better.step(0)?;
        let threat = self.threat.as_ref().filter(|threat| threat.mv() == self.reply.line.mv(1));
        let threat = threat.filter(|threat| threat.mv() != self.better.line.mv(1));
        let parry = threat.and_then(|threat| defence::parries(&step, &threat.branch));
        let mut facts =
            parry.into_iter().chain(self.better.facts(0, &[defence::prevents, defence::saves]));
        facts.next().map(|fact| Claim::new(&self.better, 0, fact))
    }

    /// What the better move does and the move played does not, without a test.
    pub(super) fn observed(&self) -> Option<Claim> {
        let facts = self.better.facts(0, &[FORCING, MERITS, UPKEEP, CONCESSIONS].concat());
        self.answer().or_else(|| {
            facts.into_iter().map(|fact| Claim::new(&self.better, 0, fact)).find(differs)
        })
    }

    /// What the reply does, or else the opponent's next move, without a test.
    pub(super) fn observed_reply(&self) -> Option<Claim> {
        let capture = plain_capture(&self.reply);
        if capture.as_ref().is_some_and(|claim| !self.is_lost(claim)) {
            return None;
        }
        capture
            .or_else(|| self.seen(1, &[FORCING, CONCESSIONS, MERITS, &[capture::takes]]))
            .or_else(|| self.seen(3, &[FORCING, &[capture::takes_a_pawn]]))
    }

    /// What the reply is seen to do, where the chance that was `missed` does not account for the loss.
    pub(super) fn punishment(&self, missed: &Claim) -> Option<Claim> {
        let is_small =
            missed.points() < PIECE && missed.fact.name.is_none() && self.loss >= Eval::CLEAR_LEAD;
        let is_worse =
            self.reply.eval.lead(self.reply.side()) >= Eval::CLEAR_LEAD && self.loss >= Eval::WON;
        let pattern = self
            .seen(1, &[PATTERNS])
            .filter(|claim| claim.fact.name.is_some() && (is_small || is_worse));
        pattern.or_else(|| self.seen(1, &[FORCING, &[capture::takes_a_pawn]]).filter(|_| is_small))
    }

    /// The first fact of `lists` at `ply` of the reply.
    fn seen(&self, ply: usize, lists: &[&[Detector]]) -> Option<Claim> {
        let fact = self.reply.facts(ply, &lists.concat()).into_iter().next()?;
        Some(Claim::new(&self.reply, ply, fact))
    }

    /// Whether the man that `claim` takes is really lost: it is not won back, and the better line keeps it.
    pub(super) fn is_lost(&self, claim: &Claim) -> bool {
        let square = |mv: Option<Move>| mv.map(Move::to);
        let is_won_back = |plies| claim.points() >= PIECE && self.reply.line.gain_at(plies) >= 0;
        [1, 3].into_iter().all(|ply| {
            square(self.better.line.mv(ply)) != square(claim.mv()) && !is_won_back(ply + 4)
        })
    }

    /// How the move made the opponent's move of `claim` possible.
    pub(super) fn cause(&self, claim: &Claim) -> Option<Cause> {
        let (own, reply) = (
            self.played.step(0)?,
            claim.branch.step(claim.ply).filter(|_| claim.branch.first == 1)?,
        );
        let stood = self.threat.as_ref().is_some_and(|threat| {
            let is_another_end = match claim.fact.subject {
                Subject::Mates => threat.branch.eval.mate_by(reply.side).is_none(),
                subject => subject == Subject::Draws || claim.is_slight(),
            };
            threat.mv() == claim.mv()
                && (claim.ply == 1 || claim.ply == threat.ply + 1)
                && !is_another_end
        });
        let takes_another = reply.mv.is_capture() && reply.to != own.to && !own.mv.is_castling();
        let guards = |position, at| bearing_on(position, reply.to, own.side).contains(at);
        if stood && reply.to != own.to {
            Some(Cause::Ignores)
        } else if takes_another && attacks::between(reply.from, reply.to).contains(own.from) {
            Some(Cause::Unshields)
        } else {
            let unguards = guards(own.before, own.from) && !guards(own.after, own.to);
            (takes_another && unguards).then_some(Cause::Unguards)
        }
    }
}
