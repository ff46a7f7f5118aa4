//! The updates at the end of a node: its TT entry, the move histories and the correction history.

use super::move_loop::LoopResult;
use super::node::{Node, NodeKind};
use super::searcher::Searcher;
use super::transposition::TtEntry;
use super::{Bound, Score, parameters as tuned, when};
use crate::chess::Move;
use crate::cpu::Tier;

impl<T: Tier> Searcher<'_, T> {
    /// Makes the updates for a node whose move loop has ended, and returns its score.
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
            Some(mv) => self.update_histories(node, mv, result),
            None => self.reward_last_move(node, score),
        }
        if !N::IS_ROOT && bound == Bound::Lower {
            self.penalise_last_move(node);
            // Pull a fail-high score towards beta. The shallower the search, the less the excess
            // can be trusted.
            score = score.towards(node.beta, 1, node.depth + 1);
        }
        // A singular search or a later MultiPV line leaves moves out, so its score is not the
        // position's.
        if node.excluded.is_none() && (!N::IS_ROOT || self.root.finished.is_empty()) {
            // A fail low means that the opponent's last move was good, so it may join the PV.
            let joins_pv = bound == Bound::Upper && self.stack.before(node.ply, 1).was_pv;
            let entry = TtEntry {
                was_pv: node.tt_entry.was_pv || joins_pv,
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

    /// History update: a bonus for the best move, and a malus for the moves that failed before it.
    #[inline(always)]
    fn update_histories(&mut self, node: &Node, best: Move, result: &LoopResult) {
        let is_unexpected = !node.position.in_check() && node.eval <= node.alpha;
        let (position, depth) = (node.position, node.depth + i32::from(is_unexpected));
        let wins_clearly = result.score - node.beta > tuned::pcm_margin();
        let share = 64 + when(wins_clearly, tuned::bonus_wide_margin());
        self.history.update(position, node.continuations, best, bonus(depth) * share / 64);
        for (place, &mv) in (0..).zip(&result.failures) {
            // A quiet move is not bad just because a capture was better.
            if mv.is_noisy() || !best.is_noisy() {
                // Later moves get a smaller malus, since they were searched less deeply.
                let penalty = malus(depth) * 64 / (64 + place * tuned::malus_fading());
                self.history.update(position, node.continuations, mv, -penalty);
            }
        }
    }

    /// This node failed high, which refutes the opponent's last move. If that was one of its first
    /// quiet moves, it was ordered too early, so lower its continuation history.
    #[inline(always)]
    pub(super) fn penalise_last_move(&mut self, node: &Node) {
        let parent = self.stack.before(node.ply, 1);
        if let Some(mv) = parent.played
            && !mv.is_noisy()
            && (1..=tuned::parent_malus_moves()).contains(&parent.number)
            && node.excluded.is_none()
        {
            let (continuations, piece) =
                (self.stack.continuations(node.ply - 1), node.parent.piece_on(mv.from()));
            let penalty = malus(node.depth + 1) * tuned::parent_malus() / 256;
            self.history.update_continuation(continuations, piece, mv.to(), -penalty);
        }
    }

    /// Prior countermove bonus (PCM): this node failed low, so the opponent's last move was good.
    /// The more unexpected that is, the larger its history bonus.
    #[inline(always)]
    fn reward_last_move(&mut self, node: &Node, score: Score) {
        let parent = self.stack.before(node.ply, 1);
        if let Some(mv) = parent.played
            && node.excluded.is_none()
        {
            let surprise = i32::from(node.cut_node)
                + i32::from(parent.number > tuned::pcm_moves())
                + i32::from(parent.tt_move == Some(mv))
                + i32::from(node.depth > tuned::pcm_depth())
                + i32::from(!node.position.in_check() && score < node.eval - tuned::pcm_margin())
                + i32::from(
                    parent.eval.is_some_and(|eval| score < -eval - tuned::pcm_parent_margin()),
                );
            let reward = bonus(node.depth) * surprise * tuned::pcm_bonus() / 256;
            let reward = if mv.is_noisy() { reward.min(tuned::pcm_noisy_limit()) } else { reward };
            self.history.update(node.parent, self.stack.continuations(node.ply - 1), mv, reward);
        }
    }

    /// Static evaluation history: a quiet move that improved its side's evaluation is probably good
    /// in other positions too.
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

    /// Correction history update: record how far the search score is from the static evaluation. It
    /// is skipped in check, if the best move is noisy, or if the score's bound does not show an
    /// error.
    #[inline(always)]
    fn update_correction_history(&mut self, node: &Node, result: &TtEntry) {
        let is_quiet = !node.position.in_check() && !result.best_move.is_some_and(Move::is_noisy);
        if is_quiet && result.settles(node.eval) {
            let error = result.score - node.eval;
            self.corrections.update(node.position, node.continuations, error, node.depth);
        }
    }
}

/// The history bonus for the best move of a search to `depth`.
#[inline(always)]
pub fn bonus(depth: i32) -> i32 {
    (tuned::bonus_slope() * (64 * depth - tuned::bonus_offset()) / 64).min(tuned::bonus_limit())
}

/// The history malus (penalty) for a move that failed in a search to `depth`.
#[inline(always)]
pub fn malus(depth: i32) -> i32 {
    (tuned::malus_slope() * (64 * depth - tuned::malus_offset()) / 64).min(tuned::malus_limit())
}
