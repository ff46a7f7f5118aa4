//! What each line of a choice is proved to do, from a tactic down to a small merit.

use super::reasons::Comparison;
use super::tactic::{mate_in, plain_capture, with_later_patterns};
use crate::coach::eval::Eval;
use crate::coach::facts::material::Gain;
use crate::coach::facts::{
    Branch, CONCESSIONS, Detector, FAULTS, Fact, MERITS, SHOWN_PLIES, Subject, Trial, UPKEEP,
    capture, centre, defence, tempo,
};
use crate::coach::verify::Claim;

/// Material explains a loss if it accounts for this fraction of it.
const MATERIAL_SHARE: i32 = 3;
/// Any other fact does so with this fraction.
const FACT_SHARE: i32 = 5;

impl Comparison<'_, '_> {
    /// The proved tactic of a line, and whether it accounts for the loss.
    pub(super) fn tactic(&mut self, branch: &Branch) -> Option<(Claim, bool)> {
        let claim = self.verifier.tactic(branch).filter(is_shown)?;
        let is_large = MATERIAL_SHARE * self.verifier.measure(&claim, self.loss)? >= self.loss
            && (self.loss < 2 * Eval::CLEAR_LEAD || !claim.gain.is_some_and(Gain::is_a_pawn));
        let claim = self.verifier.with_immunity(claim);
        Some((if is_large { claim } else { self.verifier.with_more(claim) }, is_large))
    }

    /// The small `tactic` of a line or else what it forces, with a long mate or a slow gain that follows.
    pub(super) fn most_forcing(&mut self, branch: &Branch, tactic: Option<Claim>) -> Option<Claim> {
        let start = tactic.or_else(|| self.forced(branch));
        let slow = || mate_in(branch).or_else(|| self.verifier.slow_gain(branch));
        let slow = (self.loss >= Eval::CLEAR_LEAD).then(slow).flatten();
        match (start, slow.and_then(|claim| self.proved(claim, MATERIAL_SHARE))) {
            (Some(start), Some(slow))
                if slow.gain.is_some() && slow.fact.name.is_none() && start.ply <= slow.ply =>
            {
                Some(Claim { gain: slow.gain, ..start })
            }
            (start, slow) => slow.filter(is_shown).or(start),
        }
    }

    /// The first thing that the side forces with its first move, or with its second if the first
    /// leaves the opponent little choice. A concession explains only a small loss.
    fn forced(&mut self, branch: &Branch) -> Option<Claim> {
        let (first, step) = (branch.first, branch.step(branch.first)?);
        let is_large = self.loss >= Eval::CLEAR_LEAD;
        let mut facts = self.verifier.forcing_facts(branch, first);
        facts.extend(branch.facts(first, if is_large { &[] } else { CONCESSIONS }));
        let claim = self.first_proved(branch, first, facts).or_else(|| {
            (step.after.in_check() || step.is_taken()).then_some(())?;
            let breaks = self.first_of(branch, &[&[centre::strikes]]);
            let facts = self.sequels(branch, first + 2);
            let next = self.first_proved(branch, first + 2, facts);
            if next.as_ref().is_some_and(|next| !next.is_slight()) { next } else { breaks.or(next) }
        })?;
        let claim = self.verifier.with_immunity(claim);
        let claim =
            if is_large && claim.is_parried_attack() { self.with_point(claim) } else { claim };
        Some(with_later_patterns(
            with_merit(with_victim(claim)),
            if self.loss >= Eval::WON { first + SHOWN_PLIES + 1 } else { 0 },
        ))
    }

    /// What a later move forces. An attack on a pawn is an accident of the line there, and so is
    /// a check that forks and wins nothing.
    fn sequels(&mut self, branch: &Branch, ply: usize) -> Vec<Fact> {
        let Some(step) = branch.step(ply) else { return Vec::new() };
        let mut facts = self.verifier.forcing_facts(branch, ply);
        facts.retain(|fact| match fact.subject {
            Subject::Forks if step.after.in_check() => {
                fact.victims.into_iter().any(|at| step.wins(at))
            }
            subject => subject != Subject::WeakPawns,
        });
        facts
    }

    /// An attack on a piece, with why the piece cannot simply move, or else with what comes next.
    fn with_point(&mut self, claim: Claim) -> Claim {
        let claim = if claim.also.is_some() { claim } else { self.verifier.with_escape(claim) };
        let (branch, ply) = (&claim.branch, claim.ply + 2);
        if claim.also.is_some() || !claim.is_parried_attack() || claim.ply > branch.first {
            return claim;
        }
        let mut facts = self.sequels(branch, ply);
        facts.retain(|fact| fact.subject != Subject::Tempo && fact.subject != Subject::Threats);
        facts.extend(branch.facts(ply, &[capture::takes_a_pawn]));
        let next = self.first_proved(branch, ply, facts);
        let also = next.and_then(|next| tempo::leads_to(&branch.step(ply)?, &next.fact));
        Claim { also, ..claim }
    }

    /// A reply that takes a man for less than it is worth, where the better move would have kept it.
    pub(super) fn taken(&mut self) -> Option<Claim> {
        let claim = plain_capture(&self.reply).filter(|claim| self.is_lost(claim))?;
        (self.verifier.falls_anyway(&claim, self.loss) != Some(true)).then_some(())?;
        // The rest of the line may give a pawn back, so it is the move that is tested.
        self.proved(Claim { gain: None, ..claim.clone() }, FACT_SHARE)?;
        let claim = self.verifier.with_immunity(claim);
        Some(self.verifier.with_more(claim))
    }

    /// The harm that the move does to its own side.
    pub(super) fn fault(&mut self) -> Option<Claim> {
        self.first_of(&self.played.clone(), &[FAULTS])
    }

    /// The ground that a quiet reply gains.
    pub(super) fn quiet_reply(&mut self) -> Option<Claim> {
        self.first_of(&self.reply.clone(), &[CONCESSIONS, MERITS])
    }

    /// What is good about a better move that forces nothing.
    pub(super) fn merit(&mut self) -> Option<Claim> {
        self.first_of(
            &self.better.clone(),
            &[&[defence::saves, defence::prevents], MERITS, UPKEEP, CONCESSIONS],
        )
    }

    /// The first proved fact that `lists` find in the side's first move.
    fn first_of(&mut self, branch: &Branch, lists: &[&[Detector]]) -> Option<Claim> {
        self.first_proved(branch, branch.first, branch.facts(branch.first, &lists.concat()))
    }

    fn first_proved(&mut self, branch: &Branch, ply: usize, facts: Vec<Fact>) -> Option<Claim> {
        let mut claims = facts.into_iter().map(|fact| Claim::new(branch, ply, fact));
        claims.find_map(|claim| self.proved(claim, FACT_SHARE))
    }

    fn proved(&mut self, claim: Claim, share: i32) -> Option<Claim> {
        (share * self.verifier.measure(&claim, self.loss)? >= self.loss).then_some(claim)
    }
}

/// Whether the moves of `claim` show how its material is won. They do not if they end in a quiet one.
fn is_shown(claim: &Claim) -> bool {
    claim.fact.subject != Subject::Combinations
        || claim.ply == claim.branch.first
        || !claim.later.is_empty()
        || claim.branch.step(claim.ply).is_some_and(|step| !step.is_quiet())
}

/// What is taken on the way is named first: a piece with a pattern, and a pawn with anything else.
fn with_victim(claim: Claim) -> Claim {
    let Some(step) = claim.branch.step(claim.ply) else { return claim };
    let (fact, also) = match capture::takes_a_pawn(&step) {
        Some(pawn) if claim.fact.name.is_none() && !claim.fact.tells_gain => {
            (pawn, Some(claim.fact))
        }
        _ => (capture::with_victim(&step, claim.fact), claim.also),
    };
    Claim { fact, also, ..claim }
}

/// An attack that is simply parried says little, so `claim` gets the ground that its move gains.
fn with_merit(claim: Claim) -> Claim {
    if !claim.is_parried_attack() || claim.also.is_some() {
        return claim;
    }
    let is_ground =
        |fact: &Fact| fact.trial == Trial::ForbidKind && fact.subject != Subject::PiecePlay;
    Claim { also: claim.branch.facts(claim.ply, MERITS).into_iter().find(is_ground), ..claim }
}
