//! Why one move is worse than another.

use std::cmp::Ordering;

use crate::chess::Move;
use crate::coach::analyst::Analysis;
use crate::coach::eval::Eval;
use crate::coach::facts::draw::Draw;
use crate::coach::facts::{Branch, ErrorKind, Subject};
use crate::coach::tactics::PIECE;
use crate::coach::verify::{Claim, Verifier};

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
    /// What the reply does, beside a fault or where nothing is proved.
    pub reply: Option<Claim>,
}

/// How a move lets the opponent win something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The threat stood before the move.
    Ignores,
    /// The piece that moved guarded the square of the reply.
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
    pub verifier: &'a mut Verifier<'b>,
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

/// Whether the better move's gain is as plain and as large as the tactic that is `allowed`.
fn is_worth_a_word(won: &Claim, allowed: &Claim) -> bool {
    let is_plain = won.fact.subject != Subject::Combinations
        || won.branch.eval.lead(won.branch.side()) >= Eval::CLEAR_LEAD;
    is_plain && (won.points() >= PIECE || won.ply == 0 && allowed.points() < PIECE)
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

    /// A tactic that accounts for the loss is the reason. Without one, both moves are explained.
    fn reasons(&mut self) -> Reasons {
        let (reply, better) = (self.reply.clone(), self.better.clone());
        match (self.tactic(&reply), self.tactic(&better)) {
            (Some((allowed, true)), won) if !self.misses_more(&allowed, won.as_ref()) => {
                let won = won.map(|found| found.0).filter(|won| is_worth_a_word(won, &allowed));
                against(allowed, won)
            }
            (allowed, Some((won, true))) => self.missed_tactic(won, allowed.map(|found| found.0)),
            (allowed, won) => {
                let allowed = allowed.map(|found| found.0).or_else(|| self.taken());
                let allowed = self.most_forcing(&reply, allowed);
                let won = self.most_forcing(&better, won.map(|found| found.0));
                self.compared(allowed, won)
            }
        }
    }

    /// Whether a large tactic of the better line wins clearly more than the move allows and takes.
    fn misses_more(&self, allowed: &Claim, won: Option<&(Claim, bool)>) -> bool {
        let least = allowed.points() + i32::from(allowed.points() >= PIECE);
        won.is_some_and(|(won, is_large)| {
            *is_large && won.points() - self.played.line.gain_at(1) > least
        })
    }

    /// The tactic `won`, with what the move allows if that costs a piece or turns the game.
    fn missed_tactic(&self, won: Claim, allowed: Option<Claim>) -> Reasons {
        let lead = self.reply.eval.lead(self.reply.side());
        let against = allowed.filter(|claim| claim.points() > PIECE && lead > -Eval::WON);
        let is_fatal = against.is_none() && lead >= Eval::CLEAR_LEAD;
        let reply = self.punishment().filter(|claim| is_fatal && claim.fact.name.is_some());
        Reasons { against, reply, ..missed(won) }
    }

    /// What speaks against the move and what for the better one. The one that wins more is the reason.
    fn compared(&mut self, allowed: Option<Claim>, won: Option<Claim>) -> Reasons {
        let is_slight = allowed.as_ref().is_none_or(Claim::is_slight);
        let (harm, reply) = match is_slight.then(|| self.fault()).flatten() {
            None => (allowed.or_else(|| won.is_none().then(|| self.quiet_reply())?), None),
            fault => {
                let is_large = self.loss >= Eval::CLEAR_LEAD;
                (fault, allowed.or_else(|| self.punishment().filter(|_| is_large)))
            }
        };
        let Some(harm) = harm else {
            return match won.or_else(|| self.merit()) {
                Some(merit) => Reasons { reply: self.punishment(), ..missed(merit) },
                None => Reasons {
                    better: self.observed(),
                    reply: self.observed_reply(),
                    ..Reasons::default()
                },
            };
        };
        let is_missed = won.as_ref().is_some_and(|won| {
            match won.points().min(PIECE).cmp(&harm.points().min(PIECE)) {
                Ordering::Equal => harm.fact.name.is_none() && self.is_a_miss(),
                order => order.is_gt(),
            }
        });
        let better = won.or_else(|| if is_slight { self.observed() } else { self.answer() });
        Reasons { reply, is_missed, ..against(harm, better) }
    }

    /// Whether the move only lets a clear lead go. What it misses then matters more than the reply.
    fn is_a_miss(&self) -> bool {
        self.played.eval.lead(self.played.side()) > -Eval::EDGE && self.loss >= Eval::CLEAR_LEAD
    }
}
