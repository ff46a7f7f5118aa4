//! What a good move is for.

use crate::chess::{Kind, Move};
use crate::coach::analyst::Analysis;
use crate::coach::facts::draw::{Draw, DrawKind};
use crate::coach::facts::{
    Branch, CONCESSIONS, Fact, MERITS, Subject, UPKEEP, capture, defence, mate,
};
use crate::coach::tactics::PIECE;
use crate::coach::verify::{Claim, Verifier};

/// The most things that are said of one move.
const MOST_PURPOSES: usize = 2;

/// What a move does, the most important first.
#[derive(Clone, Debug)]
pub struct Purposes(pub Vec<Claim>);

impl Verifier<'_> {
    /// What the first move of `analysis` does. `previous` is the opponent's move before it.
    pub fn purposes(&mut self, analysis: &Analysis, previous: Option<Move>) -> Purposes {
        let branch = Branch::of(analysis.clone(), previous);
        let Some(step) = branch.step(0) else { return Purposes(Vec::new()) };
        let claim = |fact| Claim::new(&branch, 0, fact);
        // A gain that no pattern or threat explains says less than the move's other purposes.
        let tactic = self.tactic(&branch).filter(|claim| {
            (claim.fact.subject != Subject::Combinations || claim.points() >= PIECE)
                && self.measure(claim, 0).is_some()
        });
        // A long mate says nothing of what the move does.
        let is_far = |claim: &Claim| {
            claim.fact.subject == Subject::Mates
                && branch.eval.mate_by(step.side) > Some(mate::SHORT)
        };
        let draw = || {
            let draw = Draw::of(self.game, analysis)?;
            (draw.is_own() && draw.kind != DrawKind::Repetition).then(|| claim(draw.fact(0)))
        };
        let recapture = capture::recaptures(&step).map(claim);
        let is_more = |tactic: &Claim| {
            recapture.is_none()
                || tactic.points()
                    >= capture::victim(&step).map_or(0, |piece| piece.worth()) + PIECE
        };
        if let Some(whole) = defence::holds_out(&step)
            .map(claim)
            .or(tactic.clone().filter(|claim| is_more(claim) && !is_far(claim)))
            .or(recapture)
            .or_else(draw)
        {
            return Purposes(vec![self.with_more(whole)]);
        }
        let piece = capture::wins(&step, step.exchange())
            .filter(|_| step.exchange().points() >= PIECE && branch.line.gain_at(4) > 0);
        if let Some(piece) = piece {
            return Purposes(vec![claim(piece)]);
        }
        let saves = || {
            defence::saves(&step)
                .filter(|_| step.kind != Kind::Pawn && step.endangered().contains(step.from))
        };
        let mut facts = Vec::from_iter(self.parry(&branch).or_else(saves));
        let is_defence =
            |fact: &Fact| matches!(fact.subject, Subject::Threats | Subject::HangingPieces);
        let merits = branch
            .facts(0, &[CONCESSIONS, MERITS, UPKEEP].concat())
            .into_iter()
            .filter(|fact| facts.is_empty() || !is_defence(fact));
        let merits = Vec::from_iter(merits);
        // A move's second threat is mostly its first in other words.
        facts.extend(self.forcing_facts(&branch, 0).into_iter().take(1).chain(merits));
        facts.dedup_by_key(|fact| (fact.subject, fact.trial));
        if facts.is_empty() {
            facts.extend(capture::takes(&step));
        }
        if facts.is_empty() {
            let next = || {
                let facts = step.after.in_check().then(|| self.forcing_facts(&branch, 2))?;
                Some(Claim::new(&branch, 2, facts.into_iter().next()?))
            };
            return Purposes(Vec::from_iter(tactic.filter(is_far).or_else(next)));
        }
        Purposes(facts.into_iter().take(MOST_PURPOSES).map(claim).collect())
    }

    /// The threat that the first move meets. A check only puts a threat off.
    fn parry(&mut self, branch: &Branch) -> Option<Fact> {
        let (step, line) = (branch.step(0)?, &branch.line);
        let threat = self.threat(line, 0, branch.eval)?;
        let mates = threat.fact.subject == Subject::Mates;
        let mv = threat.mv()?;
        let is_involved = mv.to() == step.from || mv.from() == step.to;
        // A capture elsewhere is about more than a pawn that it happens to keep.
        let is_aside = step.after.in_check() || step.mv.is_capture() && threat.points() < PIECE;
        let is_met = mates
            || line.balance() > -threat.points().clamp(1, PIECE)
                && (is_involved || !is_aside)
                && !step.leaves_on(mv)
                && !line.is_met_by(mv);
        is_met.then(|| defence::parries(&step, &threat.branch)).flatten()
    }
}
