//! What a node leaves behind for later ones: its table entry, histories and corrections.

use super::move_loop::LoopResult;
use super::node::{Node, NodeKind};
use super::searcher::Searcher;
use super::transposition::TtEntry;
use super::{Bound, Score, parameters as tuned};
use crate::chess::Move;
use crate::cpu::Tier;

impl<T: Tier> Searcher<'_, T> {
    /// Records how the node's moves fared, and gives its score.
    #[inline(always)]
    pub(super) fn finish_node<N: NodeKind>(&mut self, node: &Node, result: &LoopResult) -> Score {
        if result.moves == 0 {
            return match (node.excluded, node.position.in_check()) {
                (Some(_), _) => node.alpha,
                (None, true) => Score::mated_at(node.ply),
                (None, false) => Score::DRAW,
            };
        }
        let LoopResult { mut score, best_move, .. } = *result;
        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        match best_move {
            Some(mv) => self.update_histories(node, mv, &result.failures),
            None => self.reward_last_move(node, score),
        }
        if !N::IS_ROOT && bound == Bound::Lower {
            self.penalise_last_move(node);
            // The shallower the search, the less its excess over beta can be trusted.
            score = score.towards(node.beta, 1, node.depth + 1);
        }
        // A search of only some moves says nothing about the position.
        if node.excluded.is_none() && (!N::IS_ROOT || self.root.finished.is_empty()) {
            let entry = TtEntry {
                best_move,
                score,
                bound: Some(bound),
                depth: node.depth,
                ..node.tt_entry
            };
            self.task.tt.store(node.position, node.ply, entry);
            self.update_correction_history(node, &entry);
        }
        score
    }

    #[inline(always)]
    fn update_histories(&mut self, node: &Node, best: Move, failures: &[Move]) {
        let (position, depth) = (node.position, node.depth + i32::from(node.eval <= node.alpha));
        self.history.update(position, node.continuations, best, bonus(depth));
        for (place, &mv) in (0..).zip(failures) {
            // A quiet move is not bad just because a capture was better.
            if mv.is_noisy() || !best.is_noisy() {
                // Less was expected of the later ones, and they were searched less deeply.
                let penalty = malus(depth) * 64 / (64 + place * tuned::malus_fading());
                self.history.update(position, node.continuations, mv, -penalty);
            }
        }
    }

    /// The opponent's last move is refuted. If it came early in the order, it should not have.
    #[inline(always)]
    pub(super) fn penalise_last_move(&mut self, node: &Node) {
        let parent = self.stack.before(node.ply, 1);
        if let Some(mv) = parent.played
            && !mv.is_noisy()
            && (1..=tuned::blamed_moves()).contains(&parent.number)
            && node.excluded.is_none()
        {
            let (continuations, piece) =
                (self.stack.continuations(node.ply - 1), node.parent.piece_on(mv.from()));
            let penalty = malus(node.depth + 1) * tuned::blame() / 256;
            self.history.update_continuation(continuations, piece, mv.to(), -penalty);
        }
    }

    /// No move here was good enough, so the opponent's last one was: the more so if that is a surprise.
    #[inline(always)]
    fn reward_last_move(&mut self, node: &Node, score: Score) {
        let parent = self.stack.before(node.ply, 1);
        if let Some(mv) = parent.played
            && node.excluded.is_none()
        {
            let surprise = i32::from(node.cut_node)
                + i32::from(parent.number > tuned::surprise_moves())
                + i32::from(node.depth > tuned::surprise_depth())
                + i32::from(
                    !node.position.in_check() && score < node.eval - tuned::surprise_margin(),
                )
                + i32::from(
                    parent.eval.is_some_and(|eval| score < -eval - tuned::parent_surprise_margin()),
                );
            let reward = bonus(node.depth) * surprise * tuned::fail_low_bonus() / 256;
            self.history.update(node.parent, self.stack.continuations(node.ply - 1), mv, reward);
        }
    }

    /// A quiet move that raised its side's static score is probably good elsewhere too.
    #[inline(always)]
    pub(super) fn update_history_from_eval(&mut self, node: &Node) {
        let parent = self.stack.before(node.ply, 1);
        if let (Some(mv), Some(before)) = (parent.played, parent.eval)
            && !mv.is_noisy()
            && !node.position.in_check()
            && node.excluded.is_none()
        {
            let gain = (-node.eval - before + tuned::eval_change_offset())
                .clamp(-tuned::eval_change_floor(), tuned::eval_change_ceiling());
            self.history.update_butterfly(node.parent, mv, gain * tuned::eval_change_weight() / 2);
        }
    }

    /// Learns the network's error, where the search shows it and no capture explains it.
    #[inline(always)]
    fn update_correction_history(&mut self, node: &Node, result: &TtEntry) {
        let is_quiet = !node.position.in_check() && !result.best_move.is_some_and(Move::is_noisy);
        if is_quiet && result.settles(node.eval) {
            let error = result.score - node.eval;
            self.corrections.update(node.position, node.continuations, error, node.depth);
        }
    }
}

/// The reward for a move that proved best at `depth`.
#[inline(always)]
pub fn bonus(depth: i32) -> i32 {
    (tuned::bonus_slope() * (2 * depth - 1) / 2).min(tuned::bonus_limit())
}

/// The penalty for a move that was tried before the best one.
#[inline(always)]
pub fn malus(depth: i32) -> i32 {
    (tuned::malus_slope() * (2 * depth - 1) / 2).min(tuned::malus_limit())
}
