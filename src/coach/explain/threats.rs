//! What a side threatens, by a search after a pass.

use super::forced::win_by_checks;
use super::obvious::{best_capture, capture_value};
use super::tactic::{THREAT_PLIES, plain_capture, short_tactic};
use crate::chess::{Color, Game, Kind, Move};
use crate::coach::analyst::Analysis;
use crate::coach::eval::Eval;
use crate::coach::facts::material::Gain;
use crate::coach::facts::{Branch, FORCING, Fact, capture, king_attack, mate, threat};
use crate::coach::tactics::{PIECE, Variation};
use crate::coach::verify::{Claim, Verifier};

/// A threat to win a pawn is real only if a free move raises the score by this many centipawns.
const LEAST_THREAT: i32 = 40;
/// The same for a threat that wins no material by force.
const LEAST_PRESSURE: i32 = 120;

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
    let is_by_check = branch.line.position(1).in_check() && (end <= 3 || trade.points() >= PIECE);
    let is_forcing = is_direct || is_by_check || fact.name.is_some() && *ply == 0;
    // In a decided game the scores do not show what a pawn or a piece is worth.
    let is_decided = branch.eval.lead(branch.side()).abs() >= Eval::WON;
    let rise = if is_decided { rise + LEAST_THREAT * trade.points().min(3) } else { rise };
    match trade.points() {
        PIECE.. if end <= THREAT_PLIES => is_direct || rise >= LEAST_THREAT,
        PIECE.. => rise >= if is_forcing { Eval::CLEAR_LEAD } else { Eval::WON },
        _ => is_forcing && rise >= LEAST_THREAT,
    }
}

/// How far `eval` is above `lead` for `side`, unless it is clearly below or `side` is mated.
fn sound_rise(eval: Eval, side: Color, lead: i32) -> Option<i32> {
    Some(eval.lead(side) - lead)
        .filter(|&rise| rise >= -LEAST_THREAT && eval.mate_by(!side).is_none())
}

/// A free move that wins nothing by force, but forces something and raises the score from `eval`.
fn pressure(free: Analysis, eval: Eval) -> Option<Claim> {
    let side = free.line.attacker();
    let (rise, branch) = (free.eval.lead(side) - eval.lead(side), Branch::of(free, None));
    let facts = branch.facts(0, &[FORCING, &[capture::pays, king_attack::joins]].concat());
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

impl Verifier<'_> {
    /// What the opponent would win if the side to move passed after so many `plies` of `line`, where
    /// the score is `eval`.
    pub fn threat(&mut self, line: &Variation, plies: usize, eval: Eval) -> Option<Claim> {
        let (game, best) = self.after_pass(line, plies)?;
        let side = game.position().side_to_move();
        let lead = eval.lead(side);
        let best = self.analyst.plainest(&game, best, self.nodes);
        let tactic = short_tactic(&Branch::of(best.clone(), None), || None).filter(|claim| {
            let mut verifier = Verifier { analyst: self.analyst, game: &game, nodes: self.nodes };
            is_a_threat(claim, best.eval.lead(side) - lead)
                && (claim.fact.is_capture() || verifier.measure(claim, 0).is_some())
        });
        tactic.or_else(|| match self.obvious_capture(&game, lead) {
            Some(piece) if piece.points() >= PIECE => Some(piece),
            pawn => self.obvious_checks(&game, lead).or_else(|| pressure(best, eval)).or(pawn),
        })
    }

    /// The best capture, if it wins something and about keeps `lead`. The engine may prefer something
    /// slower to a man that is there for the taking.
    fn obvious_capture(&mut self, game: &Game, lead: i32) -> Option<Claim> {
        let position = game.position();
        let most = Some(best_capture(position)).filter(|&most| most >= Kind::Pawn.value())?;
        let capture = self
            .analyst
            .analyse_among(game, self.nodes, |mv| capture_value(position, mv) == most)?;
        let rise = sound_rise(capture.eval, position.side_to_move(), lead)?;
        let branch = Branch::of(self.analyst.lengthen(game, capture, self.nodes), None);
        // A pawn counts if it raises the score, or stays won.
        let plain = plain_capture(&branch)
            .filter(|claim| claim.points() >= PIECE || 2 * rise >= LEAST_THREAT);
        plain.or_else(|| short_tactic(&branch, || None))
    }

    /// The piece that checks win, if the first of them and the whole line both about keep `lead`.
    fn obvious_checks(&mut self, game: &Game, lead: i32) -> Option<Claim> {
        let (line, side) = (win_by_checks(game.position())?, game.position().side_to_move());
        let eval = self.analyst.analyse_among(game, self.nodes, |mv| Some(mv) == line.mv(0))?.eval;
        sound_rise(eval, side, lead)?;
        let rest = self.analyst.analyse_fully(&line.played_in(game, line.len()), self.nodes);
        sound_rise(rest.eval, side, lead)?;
        let line = line.continued(line.len(), rest.line.moves());
        short_tactic(&Branch::of(Analysis { eval, line }, None), || None)
            .filter(|claim| claim.points() >= PIECE)
    }

    /// The threat that the move at `ply` makes. A piece that is simply taken makes none.
    pub(super) fn threat_of(&mut self, branch: &Branch, ply: usize) -> Option<Fact> {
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
}
