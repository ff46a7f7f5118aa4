//! The searches that judge one move. They depend on its position alone, so it gets the same verdict
//! in a game as by itself.

use super::verdict::{MATE_LEEWAY, SHORT_MATE};
use super::{BadMove, Choice, Grade};
use crate::chess::{Game, Move};
use crate::coach::analyst::{Analysis, Analyst};
use crate::coach::eval::Eval;
use crate::coach::explain::Reasons;
use crate::coach::facts::Subject;
use crate::coach::verify::{Claim, Verifier};

/// An error is searched again with this many times the nodes if it has no reason, is large with only a
/// quiet one, or rests on a draw, from which a deeper search may find an escape.
const THIRD_LOOK: u64 = 3;

impl Analyst {
    /// The move `mv` in `game`, with the analyses that judge it. Clears the TT first.
    pub fn weigh(&mut self, game: &Game, previous: Option<Move>, mv: Move, nodes: u64) -> Choice {
        self.new_game();
        let game = without_idle_history(game);
        let after = self.answer(&game, mv, nodes);
        let before = self.analyse_fully(&game, nodes);
        let mut choice = Choice { game, mv, previous, before, after };
        if choice.grade().is_some() {
            choice.before = self.confirm(&choice.game, choice.before, nodes);
        }
        // A search can overlook a mate where everything wins, and would then blame a move that mates.
        let mover = choice.mover();
        if let Some(moves @ ..=SHORT_MATE) = choice.before.eval.mate_by(mover)
            && choice.after.eval.mate_by(mover).is_none()
            && !choice.after.line.is_empty()
            && let Some(mate) = self.solve_after(&choice.game, mv, moves + MATE_LEEWAY, nodes)
        {
            choice.after = mate;
        }
        choice
    }

    /// The analysis of the position after `mv`, with the reply that a person would make.
    pub fn answer(&mut self, game: &Game, mv: Move, nodes: u64) -> Analysis {
        let mut next = game.clone();
        next.play(mv);
        Analysis::of_ending(&next).unwrap_or_else(|| {
            let analysis = self.analyse_fully(&next, nodes);
            self.plainest(&next, analysis, nodes.div_ceil(3))
        })
    }

    /// `best`, checked by a search of the position after its move. If that move turns out worse, the
    /// position is searched again with what has been learnt.
    pub(super) fn confirm(&mut self, game: &Game, best: Analysis, nodes: u64) -> Analysis {
        let side = game.position().side_to_move();
        let Some(mv) = best.line.mv(0).filter(|_| best.eval.mate_by(side).is_none()) else {
            return best;
        };
        let checked = self.analyse_move(game, mv, nodes);
        let fall = best.eval.expected(side) - checked.eval.expected(side);
        if 2.0 * fall < Grade::Inaccuracy.least_loss() {
            return checked;
        }
        let other = self.analyse_among(game, nodes, |other| other != mv);
        let other = other.and_then(|other| Some(self.analyse_move(game, other.line.mv(0)?, nodes)));
        other
            .filter(|other| other.eval.centipawns(side) > checked.eval.centipawns(side))
            .unwrap_or(checked)
    }

    /// The error in `choice`, which has just been weighed with `nodes`. The search for its reason may
    /// go deeper, and then `choice` gets the new analyses.
    pub fn judge(&mut self, choice: &mut Choice, nodes: u64) -> Option<BadMove> {
        let error = self.bad_move(choice, nodes)?;
        let is_small = choice.drop() < Eval::CLEAR_LEAD;
        let is_sure = |claim: &Claim| {
            (is_small || claim.fact.is_forcing()) && claim.fact.subject != Subject::Draws
        };
        if error.reasons.main().is_some_and(is_sure) {
            return Some(error);
        }
        *choice = self.weigh(&choice.game, choice.previous, choice.mv, THIRD_LOOK * nodes);
        self.bad_move(choice, 2 * nodes)
    }

    /// The error in `choice` by its present analyses.
    pub(super) fn bad_move(&mut self, choice: &Choice, nodes: u64) -> Option<BadMove> {
        Some(BadMove::new(choice.clone(), choice.grade()?, self.reasons(choice, nodes)))
    }

    /// Why the move of `choice` is worse than the better one.
    pub fn reasons(&mut self, choice: &Choice, nodes: u64) -> Reasons {
        Verifier::new(self, &choice.game, nodes).reasons(
            &choice.played(),
            &choice.before,
            choice.previous,
        )
    }
}

/// `game` without its earlier moves, unless a position has occurred twice and so could end it.
fn without_idle_history(game: &Game) -> Game {
    let mut keys = [game.earlier_keys(), &[game.position().key()]].concat();
    keys.sort_unstable();
    if keys.windows(2).any(|pair| pair[0] == pair[1]) {
        game.clone()
    } else {
        Game::new(*game.position())
    }
}
