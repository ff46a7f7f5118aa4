//! What a line wins by force, how it does so, and what a move threatens.

use crate::chess::{Game, Kind, Move, Position};
use crate::coach::analyst::{Analysis, Analyst};
use crate::coach::eval::Eval;
use crate::coach::facts::material::Gain;
use crate::coach::facts::{
    Branch, FORCING, Fact, PATTERNS, Subject, capture, fork, king_attack, mate, sacrifice, threat,
};
use crate::coach::tactics::{PIECE, Variation};
use crate::coach::verify::{Claim, Verifier};

/// Patterns are looked for in so many of the side's moves.
const PATTERN_MOVES: usize = 4;
/// A threat wins within this many plies.
const THREAT_PLIES: usize = 5;
/// A threat to win a pawn is real only if a free move raises the score by this many centipawns.
const LEAST_THREAT: i32 = 40;

/// A capture fails if it costs this many centipawns.
const LEAST_FAILURE: i32 = 50;

/// The patterns of the move at `ply` that the line makes use of.
fn patterns(branch: &Branch, ply: usize) -> Vec<Fact> {
    let (mut facts, step) = (branch.facts(ply, PATTERNS), branch.step(ply));
    let falls = |at| step.as_ref().is_some_and(|step| step.wins(at));
    facts.retain(|fact| fact.victims.is_empty() || fact.victims.into_iter().any(falls));
    facts
}

/// `claim`, with the names of the other patterns in its first `plies`.
fn with_later_patterns(claim: Claim, plies: usize) -> Claim {
    let mut later = Vec::new();
    for ply in (claim.branch.first..plies).step_by(2).take(PATTERN_MOVES) {
        for name in patterns(&claim.branch, ply).into_iter().filter_map(|fact| fact.name) {
            let is_minor = name == "a double attack" && claim.fact.name.is_some();
            if Some(name) != claim.fact.name && !later.contains(&name) && !is_minor {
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
        let mut facts = branch.facts(first, FORCING).into_iter();
        facts.find(|fact| fact.subject == Subject::PassedPawns && gain.trade.has_new_queen())
    };
    let at_once = pattern(first)
        .or_else(promotion)
        .or_else(|| capture::recaptures(&step).filter(|_| first == 0 && gain.end <= 2))
        .or_else(|| capture::wins(&step, gain.trade))
        .or_else(|| sacrifice::is_unsound(branch, gain))
        .or_else(threat);
    let later = || {
        let is_forcing = step.after.in_check() || step.is_taken();
        let capture = || capture::wins(&branch.step(first + 2)?, gain.trade).filter(|_| is_forcing);
        pattern(first + 2).or_else(capture)
    };
    // A man that the defender throws in is a symptom of something else.
    let is_thrown_in = branch.step(first + 1).is_some_and(|reply| {
        reply.is_quiet()
            && reply.is_taken_freely()
            && !reply.before.see(reply.mv, -Kind::Pawn.value())
    });
    let (ply, fact) = match (at_once, later()) {
        (Some(fact), _) => (first, fact),
        (None, Some(fact)) => (first + 2, fact),
        (None, None) if is_thrown_in && !step.after.in_check() => return None,
        (None, None) => {
            let ply = if gain.end > first + 2 { first + 2 } else { first };
            (ply, gain.fact(branch, gain.end <= ply + 2 || branch.line.changes_material(ply)))
        }
    };
    // The patterns on the way to a pawn are accidents of the line.
    let plies = if gain.trade.wins_a_piece() { gain.end } else { 0 };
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
    let is_direct = branch.line.changes_material(0);
    let is_forcing = is_direct || fact.name.is_some() && *ply == 0;
    match trade.points() {
        PIECE.. if end <= THREAT_PLIES => is_direct || rise >= LEAST_THREAT,
        PIECE.. => is_forcing && rise >= Eval::CLEAR_LEAD,
        _ => is_forcing && rise >= LEAST_THREAT,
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
        (lead - other.eval.lead(side) <= 20 + lead.abs() / 8)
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
        let threat = |analysis: Analysis| {
            let rise = analysis.eval.lead(side) - eval.lead(side);
            short_tactic(&Branch::of(analysis, None), || None)
                .filter(|claim| is_a_threat(claim, rise))
        };
        threat(self.analyst.plainest(&game, best, self.nodes)).or_else(|| {
            // The engine may prefer something slower to a piece that is there for the taking.
            let most =
                Some(best_capture(position)).filter(|&most| most > Kind::Pawn.value() * 3 / 2)?;
            let capture = self
                .analyst
                .analyse_among(&game, self.nodes, |mv| capture_value(position, mv) == most)?;
            (capture.eval.lead(side) >= eval.lead(side) - LEAST_THREAT).then_some(())?;
            let line = self.analyst.lengthen(&game, capture, self.nodes).line;
            let branch = Branch::of(Analysis { eval, line: line.cut(3) }, None);
            let fact = capture::wins(&branch.step(0)?, branch.step(0)?.exchange())?;
            let gain = Gain { trade: branch.step(0)?.exchange(), end: 1 };
            Some(Claim { gain: Some(gain), ..Claim::new(&branch, 0, fact) })
        })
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
        let name = claim.fact.name.filter(|_| claim.ply == 0);
        match claim.gain {
            None => threat::of_mate(&claim.branch),
            Some(gain) => threat::of_gain(&step, &claim.branch, gain.trade, name),
        }
    }

    /// Why the obvious capture is no answer to the move at `ply`.
    fn immunity(&mut self, branch: &Branch, ply: usize) -> Option<Fact> {
        let (captures, side) = (sacrifice::declined(&branch.step(ply)?), branch.side());
        let game = branch.line.played_in(self.game, ply + 1);
        let taken = self.analyst.analyse_among(&game, self.nodes, |mv| captures.contains(&mv))?;
        (taken.eval.lead(side) >= branch.eval.lead(side) + LEAST_FAILURE).then_some(())?;
        let taken = self.analyst.lengthen(&game, taken, self.nodes);
        let accepted = Branch { first: 1, ..Branch::of(taken, None) };
        let named = patterns(&accepted, 1).into_iter().find_map(|fact| fact.name);
        let queens =
            accepted.facts(1, FORCING).iter().any(|fact| fact.subject == Subject::PassedPawns);
        let how = named.or(queens.then_some("with a strong passed pawn"));
        accepted.step(1).map(|_| sacrifice::is_immune(&accepted, how))
    }

    /// What the move at `ply` forces: first a threat of mate, then what shows on the board, and then
    /// what else a search finds.
    pub(super) fn forcing_facts(&mut self, branch: &Branch, ply: usize) -> Vec<Fact> {
        let mut facts = branch.facts(ply, FORCING);
        if let Some(threat) = self.threat_of(branch, ply) {
            let place = if threat.subject == Subject::KingSafety { 0 } else { facts.len() };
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
