//! What the two lines of a choice show on the board, without a test by search.

use super::reasons::{Cause, Comparison};
use super::tactic::plain_capture;
use crate::chess::{Move, attacks};
use crate::coach::facts::{
    CONCESSIONS, Detector, FORCING, Fact, MERITS, PATTERNS, Subject, UPKEEP, capture, defence,
    tempo,
};
use crate::coach::tactics::PIECE;
use crate::coach::tactics::board::bearing_on;
use crate::coach::verify::{Claim, differs};

impl Comparison<'_, '_> {
    /// `claim` about the better move, with the threat that it also meets.
    pub(super) fn with_parry(&self, claim: Claim) -> Claim {
        let mates =
            self.threat.as_ref().is_some_and(|threat| threat.fact.subject == Subject::Mates);
        let is_said =
            [Subject::Threats, Subject::Mates, Subject::Draws].contains(&claim.fact.subject);
        let has_room = claim.is_slight() || mates && claim.ply == 0 && claim.fact.name.is_none();
        match self.parry().filter(|_| !is_said && has_room) {
            Some(parry) if claim.ply > 0 => Claim::new(&self.better, 0, parry),
            Some(_) if claim.mv().is_some_and(Move::is_capture) => claim,
            Some(parry) if mates || claim.also.is_none() => Claim { also: Some(parry), ..claim },
            _ => claim,
        }
    }

    /// How the better move meets a threat of mate, or one that is carried out after the move played.
    fn parry(&self) -> Option<Fact> {
        let threat = self.threat.as_ref()?;
        let (step, mv) = (self.better.step(0)?, threat.mv()?);
        let is_met = self.played.line.is_met_by(mv)
            && !self.better.line.is_met_by(mv)
            && !self.comes_anyway(mv);
        // A check only puts a threat off.
        ((threat.fact.subject == Subject::Mates || is_met) && !step.after.in_check())
            .then(|| defence::parries(&step, &threat.branch))?
    }

    /// Whether `reply` is made after the better move too, or would take as much there.
    fn comes_anyway(&self, reply: Move) -> bool {
        let other = self.better.line.mv(1);
        let takes_there = |other: Move| other.is_capture() && other.to() == reply.to();
        let is_own = self.better.line.mv(0).is_some_and(|own| own.to() == reply.to());
        other == Some(reply)
            || reply.is_capture() && !is_own && other.is_some_and(takes_there)
            || self.better.step(0).is_some_and(|step| step.leaves_on(reply))
    }

    /// How the better move meets the reply to the move played.
    pub(super) fn answer(&self) -> Option<Claim> {
        let facts = self.better.facts(0, &[defence::prevents, defence::saves]);
        self.parry().into_iter().chain(facts).next().map(|fact| Claim::new(&self.better, 0, fact))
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
        let takes_back = self.reply.step(1)?.takes_back();
        if capture.as_ref().map_or(takes_back, |claim| !self.is_lost(claim)) {
            return None;
        }
        capture
            .or_else(|| self.seen(1, &[FORCING, CONCESSIONS, MERITS, &[capture::takes]]))
            .or_else(|| self.seen(3, &[FORCING, &[capture::takes_a_pawn]]))
    }

    /// What the reply is seen to force, unless it does so after the better move too.
    pub(super) fn punishment(&self) -> Option<Claim> {
        let lists = [PATTERNS, FORCING, &[capture::takes_a_pawn, tempo::attacks_a_pawn]];
        self.seen(1, &lists).filter(|claim| claim.mv().is_some_and(|mv| !self.comes_anyway(mv)))
    }

    /// The first fact of `lists` at `ply` of the reply.
    fn seen(&self, ply: usize, lists: &[&[Detector]]) -> Option<Claim> {
        let fact = self.reply.facts(ply, &lists.concat()).into_iter().next()?;
        Some(Claim::new(&self.reply, ply, fact))
    }

    /// Whether the man that `claim` takes is really lost: the better line keeps it, and it is not
    /// won back unless the score falls by its worth anyway.
    pub(super) fn is_lost(&self, claim: &Claim) -> bool {
        let square = |mv: Option<Move>| mv.map(Move::to);
        let is_doubtful = claim.points() >= PIECE && self.loss < 100 * claim.points();
        let is_won_back = |plies| is_doubtful && self.reply.line.gain_at(plies) >= 0;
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
        if stood && reply.to != own.to && !own.after.in_check() {
            Some(Cause::Ignores)
        } else if takes_another && attacks::between(reply.from, reply.to).contains(own.from) {
            Some(Cause::Unshields)
        } else {
            let unguards = guards(own.before, own.from) && !guards(own.after, own.to);
            let was_unsafe = own
                .before
                .pass()
                .is_some_and(|passed| passed.is_legal(reply.mv) && !passed.see(reply.mv, 0));
            let is_safe = reply.before.see(reply.mv, 0) && claim.ply == 1;
            (unguards && (takes_another || was_unsafe && is_safe)).then_some(Cause::Unguards)
        }
    }
}
