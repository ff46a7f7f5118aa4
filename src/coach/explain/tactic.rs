//! What a line wins by force, how it does so, and what a move threatens.

use crate::chess::{Game, Kind, Move, Position};
use crate::coach::analyst::{Analysis, Analyst};
use crate::coach::eval::Eval;
use crate::coach::facts::material::Gain;
use crate::coach::facts::{
    Branch, FORCING, Fact, MERITS, PATTERNS, Subject, UPKEEP, capture, fork, king_attack, mate,
    passed_pawn, sacrifice, threat,
};
use crate::coach::tactics::{English, PIECE, Variation, worth};
use crate::coach::verify::{Claim, Verifier};

/// Patterns are looked for in so many of the side's moves.
const PATTERN_MOVES: usize = 4;
/// A threat wins within this many plies.
const THREAT_PLIES: usize = 5;
/// A threat to win a pawn is real only if a free move raises the score by this many centipawns.
const LEAST_THREAT: i32 = 40;
/// The same for a threat that wins no material by force.
const LEAST_PRESSURE: i32 = 120;
/// A capture fails if it costs this many centipawns.
const LEAST_FAILURE: i32 = 50;

/// The patterns that are not worth naming beside another, or beside a capture.
const MINOR: [&str; 2] = ["a double attack", "a trap"];

/// The patterns of the move at `ply` that the line makes use of.
fn patterns(branch: &Branch, ply: usize) -> Vec<Fact> {
    let (mut facts, step) = (branch.facts(ply, PATTERNS), branch.step(ply));
    let falls = |at| step.as_ref().is_some_and(|step| step.wins(at));
    let is_used = |fact: &Fact| fact.victims.is_empty() || fact.victims.into_iter().any(falls);
    // A fork that does its work by another pattern is still the plainest thing to see.
    let has_work = facts.iter().any(is_used);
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
            let is_said =
                Some(name) == claim.fact.name || claim.fact.words(&English).contains(name);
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
    // What else a capture does matters little if it wins it all, or a queen.
    let is_all = step.exchange().points() >= gain.trade.points().clamp(PIECE, worth(Kind::Queen));
    let at_once = pattern(first)
        .filter(|fact| !is_all || fact.name.is_some_and(|name| !MINOR.contains(&name)))
        .or_else(promotion)
        .or_else(|| capture::recaptures(&step).filter(|_| first == 0 && gain.end <= 2))
        .or_else(|| capture::wins(&step, if is_all { step.exchange() } else { gain.trade }))
        .or_else(|| sacrifice::is_unsound(branch, gain))
        .or_else(|| fork::double_attack(&step).filter(|_| step.is_quiet()))
        .or_else(threat);
    let later = || {
        let is_forcing = step.after.in_check() || step.is_taken();
        let capture = || capture::wins(&branch.step(first + 2)?, gain.trade).filter(|_| is_forcing);
        pattern(first + 2).or_else(capture)
    };
    let start = || branch.facts(first, FORCING).into_iter().next();
    // A man that the defender throws in is a symptom of something else.
    let is_thrown_in = branch.step(first + 1).is_some_and(|reply| {
        reply.is_quiet()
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
fn short_tactic(branch: &Branch, threat: impl FnOnce() -> Option<Fact>) -> Option<Claim> {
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

fn capture_value(position: &Position, mv: Move) -> i32 {
    if mv.is_capture() { position.exchange_value(mv) } else { 0 }
}

/// The most that the side to move wins by static exchange evaluation.
fn best_capture(position: &Position) -> i32 {
    position.legal_moves().into_iter().map(|mv| capture_value(position, mv)).fold(0, i32::max)
}

/// Whether a tactic that a free move allows is a threat. That move raises the score by `rise`.
fn is_a_threat(Claim { branch, gain, fact, ply, .. }: &Claim, rise: i32) -> bool {
    let Some(Gain { trade, end }) = *gain else {
        return branch.eval.mate_by(branch.side()) <= Some(mate::SHORT) || rise > 0;
    };
    // A pawn that falls only after a quiet move is an accident of the engine's line.
    let is_direct = branch.step(0).is_some_and(|step| {
        branch.line.changes_material(0)
            && (step.is_taken() || step.before.see(step.mv, 1) || *ply > 0 || fact.name.is_some())
    });
    let is_forcing = is_direct || fact.name.is_some() && *ply == 0;
    match trade.points() {
        PIECE.. if end <= THREAT_PLIES => is_direct || rise >= LEAST_THREAT,
        PIECE.. => is_forcing && rise >= Eval::CLEAR_LEAD,
        _ => is_forcing && rise >= LEAST_THREAT,
    }
}

/// The claim that the side's first move wins the exchange on its square, unless it is then mated.
pub fn plain_capture(branch: &Branch) -> Option<Claim> {
    let step =
        branch.step(branch.first).filter(|step| branch.eval.mate_by(!step.side).is_none())?;
    let (fact, gain) = (capture::wins(&step, step.exchange())?, Gain::of_exchange(&step));
    Some(Claim { gain: Some(gain?), ..Claim::new(branch, branch.first, fact) })
}

/// A free move that wins nothing by force, but forces something and raises the score from `eval`.
fn pressure(free: Analysis, eval: Eval) -> Option<Claim> {
    let side = free.line.attacker();
    let (rise, branch) = (free.eval.lead(side) - eval.lead(side), Branch::of(free, None));
    let facts = branch.facts(0, &[FORCING, &[king_attack::joins, capture::with_check]].concat());
    let claim = facts
        .into_iter()
        .next()
        .filter(|_| rise >= LEAST_PRESSURE)
        .map(|fact| Claim::new(&branch, 0, fact));
    let capture = plain_capture(&branch).filter(|_| rise >= LEAST_THREAT);
    match claim {
        Some(claim) if claim.fact.name.is_some() => Some(claim),
        claim => capture.or(claim),
    }
}

impl Analyst {
    /// `analysis` of `game`, or the line of the obvious capture or fork if that does about as well. An
    /// engine often puts those off, where a person would play them.
    pub fn plainest(&mut self, game: &Game, analysis: Analysis, nodes: u64) -> Analysis {
        let (position, side) = (game.position(), game.position().side_to_move());
        let mates = analysis.eval.mate_by(side).is_some_and(|moves| moves <= mate::SHORT);
        let Some(best) = analysis.line.mv(0).filter(|_| !mates) else { return analysis };
        let (most, own) = (best_capture(position), capture_value(position, best).max(0));
        let forks = |mv| {
            let branch =
                Branch::of(Analysis { line: Variation::new(position, [mv]), ..analysis }, None);
            position.see(mv, 0) && !branch.facts(0, &[fork::find, fork::double_attack]).is_empty()
        };
        let is_small = most <= Kind::Pawn.value();
        if is_small && forks(best) {
            return analysis;
        }
        let wins = |fork: &Analysis| Gain::soon(&Branch::of(fork.clone(), None)).is_some();
        let fork =
            is_small.then(|| self.as_good(game, &analysis, nodes, forks)).flatten().filter(wins);
        let is_obvious =
            |mv| most - own >= Kind::Pawn.value() / 2 && capture_value(position, mv) == most;
        fork.or_else(|| self.as_good(game, &analysis, nodes, is_obvious)).unwrap_or(analysis)
    }

    /// The line of a move that has a merit to show, if one does about as well as `best`.
    pub fn with_a_merit(&mut self, game: &Game, best: &Analysis, nodes: u64) -> Option<Analysis> {
        let has_merit = |mv| {
            let line = Variation::new(game.position(), [mv]);
            !Branch::of(Analysis { line, ..*best }, None)
                .facts(0, &[FORCING, MERITS, UPKEEP].concat())
                .is_empty()
        };
        self.as_good(game, best, nodes, has_merit)
    }

    /// The line of the best move that is wanted, if it does about as well as `best`.
    fn as_good(
        &mut self,
        game: &Game,
        best: &Analysis,
        nodes: u64,
        is_wanted: impl Fn(Move) -> bool,
    ) -> Option<Analysis> {
        let (side, other) = (best.line.attacker(), self.analyse_among(game, nodes, is_wanted)?);
        let lead = best.eval.lead(side);
        let eval = if matches!(best.eval, Eval::Mate(..)) { other.eval } else { best.eval };
        let is_fatal = other.eval.mate_by(!side).is_some() && best.eval.mate_by(!side).is_none();
        (lead - other.eval.lead(side) <= 20 + lead.abs() / 8 && !is_fatal)
            .then(|| Analysis { eval, ..self.lengthen(game, other, nodes) })
    }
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

    /// What the opponent would win if the side to move passed after so many `plies` of `line`, where
    /// the score is `eval`.
    pub fn threat(&mut self, line: &Variation, plies: usize, eval: Eval) -> Option<Claim> {
        let (game, best) = self.after_pass(line, plies)?;
        let (position, side) = (game.position(), game.position().side_to_move());
        let best = self.analyst.plainest(&game, best, self.nodes);
        let tactic = short_tactic(&Branch::of(best.clone(), None), || None).filter(|claim| {
            let mut verifier = Verifier { analyst: self.analyst, game: &game, nodes: self.nodes };
            is_a_threat(claim, best.eval.lead(side) - eval.lead(side))
                && (claim.fact.is_capture() || verifier.measure(claim, 0).is_some())
        });
        let hanging = || {
            // The engine may prefer something slower to a piece that is there for the taking.
            let most =
                Some(best_capture(position)).filter(|&most| most > Kind::Pawn.value() * 3 / 2)?;
            let capture = self
                .analyst
                .analyse_among(&game, self.nodes, |mv| capture_value(position, mv) == most)?;
            (capture.eval.lead(side) >= eval.lead(side) - LEAST_THREAT).then_some(())?;
            plain_capture(&Branch::of(self.analyst.lengthen(&game, capture, self.nodes), None))
        };
        tactic.or_else(hanging).or_else(|| pressure(best, eval))
    }

    /// What only a search shows of the side's first move: its threat, or why it cannot be punished.
    fn point(&mut self, branch: &Branch) -> Option<Fact> {
        let (ply, step) = (branch.first, branch.step(branch.first)?);
        match step.mv.is_capture() {
            true => self.immunity(branch, ply),
            false => self.threat_of(branch, ply).or_else(|| self.immunity(branch, ply)),
        }
    }

    /// The threat that the move at `ply` makes. A piece that is simply taken makes none.
    fn threat_of(&mut self, branch: &Branch, ply: usize) -> Option<Fact> {
        let step = branch.step(ply).filter(|step| !step.is_taken_freely() && !step.takes_back())?;
        let claim = self.threat(&branch.line, ply + 1, branch.eval)?;
        let is_lost = |reply: Move| {
            claim.mv().is_some_and(|mv| mv.from() == reply.to() && mv.from() != step.to)
        };
        step.next(1).is_none_or(|reply| !is_lost(reply)).then_some(())?;
        // The patterns on the way to a pawn are accidents, unless they begin with its capture.
        let is_worth_a_name = claim.points() >= PIECE || claim.branch.line.changes_material(0);
        let pattern = (claim.ply == 0 && is_worth_a_name).then_some(&claim.fact);
        match claim.gain {
            None => threat::of_mate(&claim.branch)
                .or_else(|| threat::of_pattern(&claim.branch, &claim.fact)),
            Some(gain) => threat::of_gain(&step, &claim.branch, gain.trade, pattern),
        }
    }

    /// Why the obvious capture is no answer to the move at `ply`.
    fn immunity(&mut self, branch: &Branch, ply: usize) -> Option<Fact> {
        let step = branch.step(ply)?;
        let (captures, side) = (sacrifice::declined(&step), branch.side());
        let game = branch.line.played_in(self.game, ply + 1);
        let taken = self.analyst.analyse_among(&game, self.nodes, |mv| captures.contains(&mv))?;
        let cost = taken.eval.lead(side) - branch.eval.lead(side);
        let taken = self.analyst.lengthen(&game, taken, self.nodes);
        let accepted = Branch { first: 1, ..Branch::of(taken, None) };
        let named = patterns(&accepted, 1).into_iter().find_map(|fact| fact.name);
        let queens =
            accepted.facts(1, FORCING).iter().any(|fact| fact.subject == Subject::PassedPawns);
        let how = named.or(queens.then_some("with a strong passed pawn"));
        // A plain recapture needs no word, and a pawn break is offered for its own sake.
        let answer = accepted.step(1)?;
        let is_break = step.kind == Kind::Pawn && step.is_quiet() && answer.is_quiet();
        let is_plain = answer.takes_back() && !answer.after.in_check() || is_break;
        (!is_plain && cost >= LEAST_FAILURE
            || how.is_some() && cost > -LEAST_FAILURE
            || accepted.eval.mate_by(side).is_some())
        .then(|| sacrifice::is_immune(&accepted, how))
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
            facts.extend(self.immunity(branch, ply));
        }
        facts
    }

    /// `claim`, with what else its move does if it only takes a pawn.
    pub(super) fn with_more(&mut self, claim: Claim) -> Claim {
        let Claim { branch, ply, .. } = &claim;
        if claim.points() != 1 || !claim.fact.is_capture() {
            return claim;
        }
        let mut facts = self.forcing_facts(branch, *ply).into_iter();
        let also =
            facts.find(|fact| !fact.tells_gain).or_else(|| king_attack::joins(&branch.step(*ply)?));
        Claim { also, ..claim }
    }
}
