//! Why one move is worse than another.

use super::tactic::{mate_in, plain_capture, with_later_patterns};
use crate::chess::Move;
use crate::coach::analyst::Analysis;
use crate::coach::eval::Eval;
use crate::coach::facts::draw::Draw;
use crate::coach::facts::{
    Branch, CONCESSIONS, ErrorKind, FAULTS, Fact, GRAVE_FAULTS, MERITS, SHOWN_PLIES, Subject,
    Trial, UPKEEP, capture, centre, defence,
};
use crate::coach::tactics::PIECE;
use crate::coach::verify::{Claim, Verifier};

/// Material explains a loss if it accounts for this fraction of it.
const MATERIAL_SHARE: i32 = 3;
/// Any other fact does so with this fraction.
const FACT_SHARE: i32 = 5;

/// What is wrong with a move, and right with the better one.
#[derive(Clone, Debug, Default)]
pub struct Reasons {
    /// What the move allows, or the harm that it does.
    pub against: Option<Claim>,
    /// How the move made that possible.
    pub cause: Option<Cause>,
    /// What the better move does.
    pub better: Option<Claim>,
    /// Whether that is proved to be the reason. Otherwise it is only observed.
    pub is_missed: bool,
    /// What the reply is seen to do, where nothing is proved.
    pub reply: Option<Claim>,
}

/// How a move lets the opponent win something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The threat stood before the move.
    Ignores,
    /// The piece that moved guarded what is taken.
    Unguards,
    /// It stood in the way of the capture.
    Unshields,
}

impl Reasons {
    /// The claim that is the reason.
    pub fn main(&self) -> Option<&Claim> {
        if self.is_missed { self.better.as_ref() } else { self.against.as_ref() }
    }

    /// The kind that the error is counted under.
    pub fn kind(&self) -> ErrorKind {
        let subject = self.main().map_or(Subject::Unexplained, |claim| claim.fact.subject);
        ErrorKind { subject, missed: self.is_missed }
    }
}

/// The two lines of one choice, as each side plays them.
pub(super) struct Comparison<'a, 'b> {
    verifier: &'a mut Verifier<'b>,
    pub played: Branch,
    pub reply: Branch,
    pub better: Branch,
    /// What the opponent threatened before the move.
    pub threat: Option<Claim>,
    /// The centipawns to account for.
    pub loss: i32,
}

impl Verifier<'_> {
    /// Why the line `played` is worse than the line `better`. `previous` is the move before them.
    pub fn reasons(
        &mut self,
        played: &Analysis,
        better: &Analysis,
        previous: Option<Move>,
    ) -> Reasons {
        let mover = self.game.position().side_to_move();
        let branch = |own: &Analysis, rival: &Analysis| Branch {
            rival: Some(rival.line.clone()),
            ..Branch::of(own.clone(), previous)
        };
        let mut comparison = Comparison {
            played: branch(played, better),
            reply: Branch { first: 1, ..branch(played, better) },
            better: branch(better, played),
            threat: self.threat(&better.line, 0, better.eval).filter(|threat| !threat.is_slight()),
            loss: (better.eval.lead(mover) - played.eval.lead(mover)).max(1),
            verifier: self,
        };
        let mut reasons = comparison.draw(played, better).unwrap_or_else(|| comparison.reasons());
        reasons.better = reasons.better.map(|claim| comparison.with_parry(claim));
        if reasons.is_missed && reasons.against.is_none() {
            reasons.reply = reasons.main().and_then(|missed| comparison.punishment(missed));
        }
        reasons.cause = reasons.against.as_ref().and_then(|claim| comparison.cause(claim));
        reasons
    }
}

fn against(claim: Claim, better: Option<Claim>) -> Reasons {
    Reasons { against: Some(claim), better, ..Reasons::default() }
}

fn missed(claim: Claim) -> Reasons {
    Reasons { better: Some(claim), is_missed: true, ..Reasons::default() }
}

/// An attack that is simply parried says little, so `claim` gets the ground that its move gains.
fn with_merit(claim: Claim) -> Claim {
    if !claim.is_parried_attack() || claim.also.is_some() {
        return claim;
    }
    let mut merits = claim.branch.facts(claim.ply, MERITS).into_iter();
    Claim { also: merits.find(|fact| fact.trial == Trial::ForbidKind), ..claim }
}

impl Comparison<'_, '_> {
    /// A draw that spoils a lead, or that would have saved the game.
    fn draw(&self, played: &Analysis, better: &Analysis) -> Option<Reasons> {
        let (game, mover) = (self.verifier.game, self.played.side());
        if better.eval.lead(mover) > -played.eval.lead(mover) {
            let draw =
                Draw::of(game, played).filter(|draw| draw.line.len() == 1 || self.loss >= 100)?;
            let branch = if draw.line.len() == 1 { &self.played } else { &self.reply };
            (!draw.is_own_perpetual())
                .then(|| against(Claim::new(branch, branch.first, draw.fact(1)), None))
        } else {
            let draw = Draw::of(game, better).filter(Draw::is_own)?;
            let is_plain = played.eval.mate_by(!mover).is_some() || played.line.balance() <= -PIECE;
            (!is_plain).then(|| missed(Claim::new(&self.better, 0, draw.fact(0))))
        }
    }

    /// The earliest claims that account for the loss: tactics, then threats, slow gains and the rest.
    fn reasons(&mut self) -> Reasons {
        let (reply, better) = (self.reply.clone(), self.better.clone());
        let [allowed, won] = [&reply, &better].map(|branch| self.tactic(branch));
        match (&allowed, &won) {
            (Some((allowed, true)), Some((won, true)))
                if won.points() - self.played.line.gain_at(1)
                    > allowed.points() + i32::from(allowed.points() >= PIECE) =>
            {
                let against = Some(allowed.clone()).filter(|claim| claim.points() > PIECE);
                return Reasons { against, ..missed(won.clone()) };
            }
            (Some((allowed, true)), _) => {
                let won = won.map(|found| found.0).filter(|won| {
                    let is_plain = won.fact.subject != Subject::Combinations
                        || won.branch.eval.lead(won.branch.side()) >= Eval::CLEAR_LEAD;
                    is_plain && (won.points() >= PIECE || won.ply == 0 && allowed.points() < PIECE)
                });
                let taken = self.played.line.gain_at(1);
                let is_extra = |won: &Claim| won.points() - taken >= PIECE;
                let more = allowed.points() < PIECE && self.loss >= 2 * Eval::CLEAR_LEAD;
                return match won.or_else(|| more.then(|| self.forced(&better))?) {
                    Some(won) if more && self.is_a_miss() => missed(won),
                    Some(won) if is_extra(&won) && allowed.points() < PIECE => missed(won),
                    won => against(allowed.clone(), won),
                };
            }
            (_, Some((won, true))) => {
                let more = won.points() < PIECE && self.loss >= 2 * Eval::CLEAR_LEAD;
                let against = more.then(|| self.forced(&reply)).flatten();
                let against = against
                    .filter(|claim| !claim.is_slight() || claim.fact.subject == Subject::Endings);
                return Reasons { against, ..missed(won.clone()) };
            }
            _ => {}
        }
        let allows =
            allowed.map(|found| found.0).or_else(|| self.taken()).or_else(|| self.forced(&reply));
        let forces = won.map(|found| found.0).or_else(|| self.forced(&better));
        if self.loss >= Eval::CLEAR_LEAD
            && let Some(reasons) = self.slow(&allows, &forces)
        {
            return reasons;
        }
        let Some(allows) = allows else { return self.quiet(forces) };
        let is_slight = allows.is_slight();
        let played = self.played.clone();
        if is_slight
            && let Some(fault) = self.first_proved(&played, 0, played.facts(0, GRAVE_FAULTS))
        {
            return against(fault, forces);
        }
        match forces {
            Some(forces) if is_slight && self.is_a_miss() => missed(forces),
            None if is_slight => against(allows, self.observed()),
            _ => against(allows, forces.or_else(|| self.answer())),
        }
    }

    /// Whether the move only lets a clear lead go. What it misses then matters more than the reply.
    fn is_a_miss(&self) -> bool {
        self.played.eval.lead(self.played.side()) > -Eval::EDGE && self.loss >= Eval::CLEAR_LEAD
    }

    /// The proved tactic of a line, and whether it is large enough.
    fn tactic(&mut self, branch: &Branch) -> Option<(Claim, bool)> {
        let claim = self.verifier.tactic(branch)?;
        let is_large = MATERIAL_SHARE * self.verifier.measure(&claim, self.loss)? >= self.loss;
        let needs_more = !is_large || self.loss >= 2 * Eval::CLEAR_LEAD;
        let claim = self.verifier.with_immunity(claim);
        Some((if needs_more { self.verifier.with_more(claim) } else { claim }, is_large))
    }

    /// A long mate, or material that is won further on, by the fact that starts it if there is one.
    fn slow(&mut self, allows: &Option<Claim>, forces: &Option<Claim>) -> Option<Reasons> {
        let [allowed, won] =
            [(self.reply.clone(), allows), (self.better.clone(), forces)].map(|(branch, start)| {
                let claim = mate_in(&branch).or_else(|| self.verifier.slow_gain(&branch))?;
                let claim = self.proved(claim, MATERIAL_SHARE)?;
                let is_earlier = |start: &Claim| {
                    claim.gain.is_some() && claim.fact.name.is_none() && start.ply <= claim.ply
                };
                Some(
                    start
                        .clone()
                        .filter(is_earlier)
                        .map_or(claim.clone(), |start| Claim { gain: claim.gain, ..start }),
                )
            });
        allowed.map(|claim| against(claim, None)).or_else(|| won.map(missed))
    }

    /// The reasons where the reply forces nothing.
    fn quiet(&mut self, forces: Option<Claim>) -> Reasons {
        let (played, reply, better) =
            (self.played.clone(), self.reply.clone(), self.better.clone());
        let fault = self.first_proved(&played, 0, played.facts(0, FAULTS));
        let is_forcing = forces.is_some();
        let merits = better.facts(
            0,
            &[&[defence::saves, defence::prevents], MERITS, UPKEEP, CONCESSIONS].concat(),
        );
        let merit = forces.or_else(|| self.first_proved(&better, 0, merits));
        let harm = fault.or_else(|| {
            let facts = reply.facts(1, &[CONCESSIONS, MERITS].concat());
            (!is_forcing).then(|| self.first_proved(&reply, 1, facts))?
        });
        match (harm, merit) {
            (Some(harm), merit) => against(harm, merit.or_else(|| self.observed())),
            (None, Some(merit)) => missed(merit),
            (None, None) => Reasons {
                better: self.observed(),
                reply: self.observed_reply(),
                ..Reasons::default()
            },
        }
    }

    /// The first thing that the side forces with its first move, or with its second if the first
    /// leaves the opponent little choice. A concession explains only a small loss.
    fn forced(&mut self, branch: &Branch) -> Option<Claim> {
        let (first, step) = (branch.first, branch.step(branch.first)?);
        let mut facts = self.verifier.forcing_facts(branch, first);
        if self.loss < Eval::CLEAR_LEAD {
            facts.extend(branch.facts(first, CONCESSIONS));
        }
        // A pawn that is taken on the way is named first.
        let with_pawn = |claim: Claim| match branch.facts(claim.ply, &[capture::takes_a_pawn]).pop()
        {
            Some(fact) if claim.fact.name.is_none() && !claim.fact.tells_gain => {
                Claim { also: Some(claim.fact.clone()), fact, ..claim }
            }
            _ => claim,
        };
        let claim = self.first_proved(branch, first, facts).or_else(|| {
            (step.after.in_check() || step.is_taken()).then_some(())?;
            let breaks = self.first_proved(branch, first, branch.facts(first, &[centre::strikes]));
            let facts = self.verifier.forcing_facts(branch, first + 2);
            let next = self.first_proved(branch, first + 2, facts);
            if next.as_ref().is_some_and(|next| !next.is_slight()) { next } else { breaks.or(next) }
        })?;
        let is_large = self.loss >= Eval::CLEAR_LEAD && claim.fact.subject == Subject::Tempo;
        let claim = if is_large { self.verifier.with_escape(claim) } else { claim };
        Some(with_later_patterns(
            with_merit(with_pawn(claim)),
            if self.loss >= Eval::WON { first + SHOWN_PLIES + 1 } else { 0 },
        ))
    }

    /// A reply that takes a man for less than it is worth, where the better move would have kept it.
    fn taken(&mut self) -> Option<Claim> {
        let claim = plain_capture(&self.reply).filter(|claim| self.is_lost(claim))?;
        // The rest of the line may give a pawn back, so it is the move that is tested.
        self.proved(Claim { gain: None, ..claim.clone() }, FACT_SHARE)?;
        let claim = self.verifier.with_immunity(claim);
        Some(self.verifier.with_more(claim))
    }

    fn first_proved(&mut self, branch: &Branch, ply: usize, facts: Vec<Fact>) -> Option<Claim> {
        let mut claims = facts.into_iter().map(|fact| Claim::new(branch, ply, fact));
        claims.find_map(|claim| self.proved(claim, FACT_SHARE))
    }

    fn proved(&mut self, claim: Claim, share: i32) -> Option<Claim> {
        (share * self.verifier.measure(&claim, self.loss)? >= self.loss).then_some(claim)
    }
}
