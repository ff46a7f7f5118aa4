//! The searches that judge one move. They depend on its position alone, so it gets the same verdict
//! in a game as by itself.

use super::reason::{Candidate, Reason, Reasons};
use super::verdict::{MATE_LEEWAY, SHORT_MATE};
use super::{Analysis, Analyst, Choice, Error, Grade};
use crate::chess::{Game, Move};
use crate::coach::positional::{Idea, ideas};

/// A mistake or blunder without a reason of its size is searched again with this many times the nodes.
const THIRD_LOOK: u64 = 3;
/// The search for a threat gets this fraction of the nodes.
const THREAT_SHARE: u64 = 16;
/// The search for the next best move gets this fraction of the nodes.
const KEY_SHARE: u64 = 5;

impl Analyst {
    /// The move `mv` in `game`, with the analyses that judge it. `previous` is the move before it.
    pub fn weigh(&mut self, game: &Game, previous: Option<Move>, mv: Move, nodes: u64) -> Choice {
        let game = without_idle_history(game);
        let mut next = game.clone();
        next.play(mv);
        let mut after = Analysis::of_ending(&next)
            .unwrap_or_else(|| self.analyse_afresh(&without_idle_history(&next), nodes));
        let before = self.analyse_afresh(&game, nodes);
        // A search can overlook a mate where everything wins, and would then blame a move that mates.
        let mover = game.position().side_to_move();
        if let Some(moves @ ..=SHORT_MATE) = before.eval.mate_by(mover)
            && after.eval.mate_by(mover).is_none()
            && !after.line.is_empty()
        {
            after = self.solve_after(&game, mv, moves + MATE_LEEWAY, nodes).unwrap_or(after);
        }
        // What follows must not depend on which of the two was remembered.
        self.new_game();
        Choice { game, mv, previous, before, after }
    }

    /// The error in `choice`, which has just been weighed with `nodes`. The search for its reasons
    /// may go deeper, and then `choice` gets the new analyses.
    pub fn judge(&mut self, choice: &mut Choice, nodes: u64) -> Option<Error> {
        let mut grade = choice.grade()?;
        let mut reasons = self.reasons(choice, nodes);
        if !reasons.suffice && grade >= Grade::Mistake {
            *choice = self.weigh(&choice.game, choice.previous, choice.mv, THIRD_LOOK * nodes);
            (grade, reasons) = (choice.grade()?, self.reasons(choice, nodes));
        }
        Some(Error {
            choice: choice.clone(),
            grade,
            reasons,
            chance: None,
            is_turning_point: false,
        })
    }

    /// The reasons against the move of `choice`, from the most forcing to the most quiet.
    pub(super) fn reasons(&mut self, choice: &Choice, nodes: u64) -> Reasons {
        let mut candidates = choice.forcing_reasons();
        let forcing = choice.select(candidates.clone());
        if forcing.suffice {
            return forcing;
        }
        candidates.extend(choice.slow_reasons(&candidates));
        let counted = choice.select(candidates.clone());
        if counted.suffice {
            return counted;
        }
        candidates.extend(choice.counterblow().or_else(|| choice.hung_pawn()));
        candidates.extend(choice.spared_pawn());
        candidates.extend(self.threats(choice, nodes.div_ceil(THREAT_SHARE)));
        let (general, particular): (Vec<_>, Vec<_>) =
            choice.quiet_reasons().into_iter().partition(|candidate| candidate.0.is_general());
        candidates.extend(particular);
        let (mut is_key, nodes) = ([None; 2], nodes.div_ceil(KEY_SHARE));
        let quiet = self.select_by_key(choice, candidates.clone(), &mut is_key, nodes);
        if quiet.suffice {
            return quiet;
        }
        self.select_by_key(choice, [candidates, general].concat(), &mut is_key, nodes)
    }

    /// Selects among `candidates`, but none that rests on a move which is not the point. `is_key`
    /// keeps what the searches have shown about the better move and the reply.
    fn select_by_key(
        &mut self,
        choice: &Choice,
        mut candidates: Vec<Candidate>,
        is_key: &mut [Option<bool>; 2],
        nodes: u64,
    ) -> Reasons {
        loop {
            let reasons = choice.select(candidates.clone());
            let mut plies = reasons.list.iter().filter_map(Reason::key_ply);
            match plies
                .find(|&ply| !*is_key[ply].get_or_insert_with(|| self.is_key(choice, ply, nodes)))
            {
                Some(ply) => candidates.retain(|candidate| candidate.0.key_ply() != Some(ply)),
                None => return reasons,
            }
        }
    }

    /// Whether the better move (at `ply` 0) or the reply (at 1) is the point: the next best move
    /// gives up a good part of the loss, or only puts the same move off. Otherwise what that move
    /// happens to do would be a guess.
    fn is_key(&mut self, choice: &Choice, ply: usize, nodes: u64) -> bool {
        let (mut game, best) = (choice.game.clone(), [&choice.before, &choice.after][ply]);
        if ply == 1 {
            game.play(choice.mv);
        }
        let (Some(mv), side) = (best.line.mv(0), best.line.attacker()) else { return false };
        let Some(second) = self.analyse_without(&game, mv, nodes) else { return true };
        let lead = best.eval.centipawns(side) - second.eval.centipawns(side);
        let is_alike = |&(idea, _): &(Idea, i32)| {
            [0, 2].into_iter().flat_map(|ply| ideas(&second.line, ply)).any(|other| {
                other.0.is_like(idea) || other.0.serves_the_opening() && idea.serves_the_opening()
            })
        };
        4 * lead >= choice.loss_to_explain()
            || second.line.moves().step_by(2).take(3).any(|later| later == mv)
            || ideas(&best.line, 0).first().is_some_and(is_alike)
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
