//! What a line wins by force, and how it does so.

use crate::chess::{Kind, Move};
use crate::coach::eval::Eval;
use crate::coach::facts::material::Gain;
use crate::coach::facts::{
    Branch, FORCING, Fact, PATTERNS, Step, Subject, capture, fork, king_attack, mate, passed_pawn,
    sacrifice, trap,
};
use crate::coach::tactics::{English, PIECE, worth};
use crate::coach::verify::{Claim, Verifier};

/// Patterns are looked for in so many of the side's moves.
const PATTERN_MOVES: usize = 4;
/// A threat wins within this many plies.
pub const THREAT_PLIES: usize = 5;
/// A capture fails if it costs this many centipawns.
const LEAST_FAILURE: i32 = 50;

/// The patterns that are not worth naming beside another, or beside a capture.
const MINOR: [&str; 2] = ["a double attack", "a trap"];

/// The patterns of the move at `ply` that the line makes use of.
fn patterns(branch: &Branch, ply: usize) -> Vec<Fact> {
    let (mut facts, step) = (branch.facts(ply, PATTERNS), branch.step(ply));
    let falls = |at| step.as_ref().is_some_and(|step| step.wins(at));
    let is_used = |fact: &Fact| fact.victims.is_empty() || fact.victims.into_iter().any(falls);
    // A fork is still the plainest thing to see if another pattern does its work, or if the defender
    // would rather give another piece.
    let has_work = facts.iter().any(is_used)
        || ply == branch.first && step.as_ref().is_some_and(|step| step.line().balance() >= PIECE);
    facts.retain(|fact| is_used(fact) || has_work && fact.name == Some("a fork"));
    facts
}

/// `claim`, with the names of the other patterns in its first `plies`.
pub fn with_later_patterns(claim: Claim, plies: usize) -> Claim {
    let mut later = Vec::new();
    for ply in (claim.branch.first..plies).step_by(2).take(PATTERN_MOVES) {
        for name in patterns(&claim.branch, ply).into_iter().filter_map(|fact| fact.name) {
            let is_minor =
                MINOR.contains(&name) && (claim.fact.name.is_some() || claim.fact.tells_gain);
            let says = |fact: &Fact| Some(name) == fact.name || fact.words(&English).contains(name);
            let is_said = says(&claim.fact) || claim.also.as_ref().is_some_and(says);
            if !is_said && !later.contains(&name) && !is_minor {
                later.push(name);
            }
        }
    }
    later.truncate(2);
    Claim { later, ..claim }
}

/// The side's mate, if it has one.
pub fn mate_in(branch: &Branch) -> Option<Claim> {
    let claim = Claim::new(branch, branch.first, mate::find(branch)?);
    let is_short = branch.eval.mate_by(branch.side())? <= mate::SHORT;
    Some(with_later_patterns(claim, if is_short { branch.line.len() } else { 0 }))
}

/// The claim that the side wins `gain`, by the earliest pattern or capture that shows on the board.
/// `threat` gives what a search finds in its first move, for where there is none.
fn win(branch: &Branch, gain: Gain, threat: impl FnOnce() -> Option<Fact>) -> Option<Claim> {
    let (first, step) = (branch.first, branch.step(branch.first)?);
    let pattern = |ply| patterns(branch, ply).into_iter().next().filter(|_| ply < gain.end);
    let promotion = || {
        // A piece may be given for the new queen.
        let mut own = (first..gain.end).step_by(2).filter_map(|ply| branch.line.mv(ply));
        passed_pawn::promotes(&step).filter(|_| own.any(|mv| mv.promotion().is_some()))
    };
    // What else a capture does matters little if it wins it all, or a rook.
    let is_all = step.exchange().points() >= gain.trade.points().clamp(PIECE, worth(Kind::Rook));
    let at_once = pattern(first)
        .filter(|fact| !is_all || fact.name.is_some_and(|name| !MINOR.contains(&name)))
        .map(|fact| capture::with_victim(&step, fact))
        .or_else(promotion)
        .or_else(|| capture::recaptures(&step).filter(|_| first == 0 && gain.end <= 2))
        .or_else(|| capture::wins(&step, if is_all { step.exchange() } else { gain.trade }))
        .or_else(|| sacrifice::is_unsound(branch, gain))
        .or_else(|| fork::double_attack(&step).filter(|_| step.is_quiet()))
        .or_else(threat);
    let later = || {
        // A piece that takes its attacker as it falls was lost where it stood.
        let is_desperate = step.is_quiet() && step.recaptures() > 1 && !step.new_prey().is_empty();
        let is_forcing = step.after.in_check() || step.is_taken() && !is_desperate;
        let capture = || capture::wins(&branch.step(first + 2)?, gain.trade).filter(|_| is_forcing);
        pattern(first + 2).or_else(capture)
    };
    let start = || branch.facts(first, FORCING).into_iter().next();
    // A man that the defender throws in is a symptom of something else.
    let is_thrown_in = branch.step(first + 1).is_some_and(|reply| {
        !reply.mv.is_capture()
            && reply.is_taken_freely()
            && !reply.before.see(reply.mv, -Kind::Pawn.value())
    });
    let (ply, fact) = match (at_once, later(), start()) {
        (Some(fact), ..) => (first, fact),
        (None, Some(fact), _) => (first + 2, fact),
        _ if is_thrown_in && !step.after.in_check() => return None,
        (.., Some(fact)) => (first, fact),
        _ => {
            let ply = if gain.end > first + 2 { first + 2 } else { first };
            (ply, gain.fact(branch, gain.end <= ply + 2 || branch.line.changes_material(ply)))
        }
    };
    // The patterns on the way to a pawn are accidents of the line.
    let is_large = gain.trade.wins_a_piece() || step.lead() >= Eval::WON;
    let plies = if is_large { gain.end.max(first + THREAT_PLIES) } else { 0 };
    Some(with_later_patterns(Claim { gain: Some(gain), ..Claim::new(branch, ply, fact) }, plies))
}

/// The short mate or else the quick gain of a line, as far as the board shows them.
pub fn short_tactic(branch: &Branch, threat: impl FnOnce() -> Option<Fact>) -> Option<Claim> {
    match branch.eval.mate_by(branch.side()) {
        Some(..=mate::SHORT) => mate_in(branch),
        Some(_) => {
            let gain = Gain::soon(branch).filter(|gain| gain.trade.points() >= PIECE);
            gain.and_then(|gain| win(branch, gain, threat)).or_else(|| mate_in(branch))
        }
        None => {
            // A pattern may take a pawn on the way to its piece.
            let (soon, has_pattern) =
                (Gain::soon(branch)?, !branch.facts(branch.first, PATTERNS).is_empty());
            let more = Gain::in_the_end(branch).filter(|late| {
                has_pattern && soon.trade.points() < PIECE && late.trade.wins_a_piece()
            });
            win(branch, more.unwrap_or(soon), threat)
        }
    }
}

/// The claim that the side's first move wins the exchange on its square, unless it is then mated.
pub fn plain_capture(branch: &Branch) -> Option<Claim> {
    let step =
        branch.step(branch.first).filter(|step| branch.eval.mate_by(!step.side).is_none())?;
    let (fact, gain) = (capture::wins(&step, step.exchange())?, Gain::of_exchange(&step));
    Some(Claim { gain: Some(gain?), ..Claim::new(branch, branch.first, fact) })
}

impl Verifier<'_> {
    /// The mate or the material that the side of `branch` gets within a few moves. It is not tested.
    pub fn tactic(&mut self, branch: &Branch) -> Option<Claim> {
        short_tactic(branch, || self.point(branch))
    }

    /// The material that it has won once the line has settled. It is not tested.
    pub(super) fn slow_gain(&mut self, branch: &Branch) -> Option<Claim> {
        win(branch, Gain::in_the_end(branch)?, || self.point(branch))
    }

    /// What only a search shows of the side's first move: its threat, or why it cannot be punished.
    fn point(&mut self, branch: &Branch) -> Option<Fact> {
        let (ply, step) = (branch.first, branch.step(branch.first)?);
        match step.mv.is_capture() {
            true => self.immunity(branch, ply, sacrifice::declined),
            false => self
                .threat_of(branch, ply)
                .or_else(|| self.immunity(branch, ply, sacrifice::declined)),
        }
    }

    /// Why the best of the obvious `answers` to the move at `ply` fails.
    fn immunity(
        &mut self,
        branch: &Branch,
        ply: usize,
        answers: fn(&Step) -> Vec<Move>,
    ) -> Option<Fact> {
        let step = branch.step(ply)?;
        let (answers, side) = (answers(&step), branch.side());
        let game = branch.line.played_in(self.game, ply + 1);
        let taken = self.analyst.analyse_among(&game, self.nodes, |mv| answers.contains(&mv))?;
        let cost = taken.eval.lead(side) - branch.eval.lead(side);
        let taken = self.analyst.lengthen(&game, taken, self.nodes);
        let accepted = Branch { first: 1, ..Branch::of(taken, None) };
        let named = patterns(&accepted, 1).into_iter().find(|fact| fact.name.is_some());
        let how = named.or_else(|| accepted.facts(1, FORCING).into_iter().next());
        let is_telling = how
            .as_ref()
            .is_some_and(|fact| fact.name.is_some() || fact.subject == Subject::PassedPawns);
        // A plain recapture needs no word, and a pawn break is offered for its own sake.
        let answer = accepted.step(1)?;
        let is_break = step.kind == Kind::Pawn && step.is_quiet() && answer.is_quiet();
        let is_plain = answer.takes_back() && !answer.after.in_check() || is_break;
        (!is_plain && cost >= LEAST_FAILURE
            || is_telling && cost > -LEAST_FAILURE
            || accepted.eval.mate_by(side).is_some())
        .then(|| sacrifice::is_immune(&accepted, how.as_ref()))
    }

    /// What the move at `ply` forces: first a fork or a threat of mate, then what else shows on the
    /// board, and then what a search finds.
    pub(super) fn forcing_facts(&mut self, branch: &Branch, ply: usize) -> Vec<Fact> {
        let mut facts = patterns(branch, ply);
        facts.retain(|fact| fact.name.is_some());
        facts.extend(branch.facts(ply, FORCING));
        if let Some(threat) = self.threat_of(branch, ply) {
            let is_named = facts.first().is_some_and(|fact| fact.subject == Subject::Forks);
            let place =
                if threat.subject == Subject::KingSafety && !is_named { 0 } else { facts.len() };
            facts.insert(place, threat);
        }
        if facts.is_empty() {
            facts.extend(self.immunity(branch, ply, sacrifice::declined));
        }
        facts
    }

    /// `claim`, with why the capture or the escape that a reader sees does not help.
    pub(super) fn with_immunity(&mut self, claim: Claim) -> Claim {
        let seems_guarded = claim.branch.step(claim.ply).is_some_and(|step| {
            capture::victim(&step).is_some_and(|man| man.worth() <= step.piece().worth())
                && !step.is_taken()
                && !step.before.see(step.mv, step.before.gain(step.mv))
        });
        let is_offered = claim.branch.step(claim.ply).is_some_and(|step| {
            step.is_quiet()
                && !step.before.see(step.mv, 0)
                && claim.is_slight()
                && !claim.fact.tells_gain
        });
        match claim.fact.subject {
            Subject::Tempo if claim.points() >= PIECE => self.with_escape(claim),
            _ if seems_guarded && claim.fact.is_capture() || is_offered => Claim {
                also: self.immunity(&claim.branch, claim.ply, sacrifice::declined),
                ..claim
            },
            _ => claim,
        }
    }

    /// `claim`, with why the piece that it attacks does not simply move.
    pub(super) fn with_escape(&mut self, claim: Claim) -> Claim {
        let also = self.immunity(&claim.branch, claim.ply, sacrifice::escapes);
        let step = claim.branch.step(claim.ply).filter(|_| also.is_some());
        let fact = step.and_then(|step| trap::leaves_no_good_square(&step)).unwrap_or(claim.fact);
        Claim { also, fact, ..claim }
    }

    /// `claim`, with what else its move does if it only takes a pawn.
    pub fn with_more(&mut self, claim: Claim) -> Claim {
        let Claim { branch, ply, .. } = &claim;
        if claim.points() != 1 || !claim.fact.is_capture() || claim.also.is_some() {
            return claim;
        }
        let mut facts = self.forcing_facts(branch, *ply).into_iter();
        let also =
            facts.find(|fact| !fact.tells_gain).or_else(|| king_attack::joins(&branch.step(*ply)?));
        Claim { also, ..claim }
    }
}
