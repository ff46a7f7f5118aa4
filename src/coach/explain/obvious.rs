//! Choosing, among moves that do about as well, the one that a person would play.

use crate::chess::{Game, Kind, Move, Position};
use crate::coach::analyst::{Analysis, Analyst};
use crate::coach::eval::Eval;
use crate::coach::facts::material::Gain;
use crate::coach::facts::{Branch, FORCING, MERITS, UPKEEP, fork, mate};
use crate::coach::tactics::Variation;

pub fn capture_value(position: &Position, mv: Move) -> i32 {
    if mv.is_capture() { position.exchange_value(mv) } else { 0 }
}

/// The most that the side to move wins by static exchange evaluation.
pub fn best_capture(position: &Position) -> i32 {
    position.legal_moves().into_iter().map(|mv| capture_value(position, mv)).fold(0, i32::max)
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
        let keeps = |other: &Analysis| other.line.balance() >= analysis.line.balance().min(0);
        fork.or_else(|| self.as_good(game, &analysis, nodes, is_obvious).filter(keeps))
            .unwrap_or(analysis)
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
