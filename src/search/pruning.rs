//! Pruning of whole nodes: steps that return a score without searching every move.

use super::node::{Node, NodeKind, NonPvNode, Request};
use super::picker::MovePicker;
use super::score::to_material;
use super::searcher::Searcher;
use super::transposition::TtEntry;
use super::update::bonus;
use super::{Bound, Score, parameters as tuned, when};
use crate::chess::{Bitboard, Kind, Position};
use crate::cpu::Tier;

impl<T: Tier> Searcher<'_, T> {
    /// TT cutoff: an earlier search of at least this depth has already answered the question.
    #[inline(always)]
    pub(super) fn tt_cutoff<N: NodeKind>(&mut self, node: &Node) -> Option<Score> {
        let (entry, fails_high) = (&node.tt_entry, node.tt_entry.score >= node.beta);
        let is_enough = !N::IS_PV
            && node.excluded.is_none()
            && entry.depth >= node.depth + i32::from(fails_high)
            && entry.settles(node.beta)
            // Near the leaves, a result that contradicts the expected node type is cheap to search
            // again.
            && (fails_high == node.cut_node || node.depth > tuned::tt_cutoff_depth())
            && node.position.halfmove_clock() < tuned::tt_cutoff_rule50() as u32;
        if !is_enough {
            return None;
        }
        if fails_high {
            if let Some(mv) = entry.best_move.filter(|mv| !mv.is_noisy()) {
                let reward = bonus(node.depth) * tuned::tt_cutoff_bonus() / 256;
                self.history.update(node.position, node.continuations, mv, reward);
            }
            self.penalise_last_move(node);
        }
        Some(entry.score)
    }

    /// Razoring: far below alpha only a capture can help, so a quiescence search is enough.
    #[inline(always)]
    pub(super) fn razoring(&mut self, node: &Node) -> Option<Score> {
        let margin = tuned::razor_base() + tuned::razor_slope() * node.depth * node.depth;
        if node.estimate + margin >= node.alpha || node.alpha.is_proven() {
            return None;
        }
        Some(self.quiesce::<NonPvNode>(node.position, node.ply, node.alpha, node.beta))
    }

    /// Reverse futility pruning (RFP): far above beta, a few plies are unlikely to bring the score
    /// down.
    #[inline(always)]
    pub(super) fn reverse_futility_pruning(&self, node: &Node) -> Option<Score> {
        let margin = node.depth * (tuned::rfp_slope() + tuned::rfp_square() * node.depth)
            - when(node.improving, tuned::rfp_improving())
            - when(is_unthreatened(node.position), tuned::rfp_no_threats())
            + tuned::rfp_correction() * node.uncertainty / 1024;
        let is_safe =
            !node.tt_entry.was_pv && node.depth < tuned::rfp_depth() && !node.beta.is_loss();
        (is_safe && node.estimate - margin.max(0) >= node.beta)
            .then(|| node.estimate.towards(node.beta, tuned::rfp_beta_blend(), 64))
    }

    /// Null move pruning (NMP): if the score stays above beta even after passing the turn, a real
    /// move would almost surely do as well. Zugzwang is the exception, so the mover needs a piece
    /// besides pawns.
    #[inline(always)]
    pub(super) fn null_move_pruning(&mut self, node: &Node) -> Option<Score> {
        let (position, ply, beta) = (node.position, node.ply, node.beta);
        let margin = tuned::nmp_base()
            - tuned::nmp_slope() * node.depth
            - when(self.children_fail_high(node), tuned::nmp_cutoffs())
            - when(!is_unthreatened(position), tuned::nmp_threatened());
        let is_promising = node.cut_node
            && node.estimate >= beta
            && node.eval >= beta + margin
            && self.stack.before(ply, 1).played.is_some()
            && ply >= self.nmp_min_ply
            && has_non_pawn_material(position)
            && !beta.is_loss();
        if !is_promising {
            return None;
        }
        let surplus =
            ((node.estimate - beta) / tuned::nmp_surplus_divisor()).min(tuned::nmp_surplus_limit());
        let depth = node.depth
            - surplus
            - (tuned::nmp_reduction() + tuned::nmp_depth_reduction() * node.depth) / 1024;
        let child = self.make_null_move(position, ply)?;
        let score = -self.search::<NonPvNode>(
            position,
            &child,
            Request::null_window(ply + 1, depth, -beta + 1, false),
        );
        if score < beta {
            return None;
        }
        // Verification search: at high depths, confirm the cutoff with null moves turned off for
        // some plies.
        if node.depth >= tuned::nmp_verification_depth() && self.nmp_min_ply == 0 {
            self.nmp_min_ply = ply + 3 * depth.max(0) as usize / 4 + 1;
            let verified = self.search::<NonPvNode>(
                node.parent,
                position,
                Request::null_window(ply, depth, beta, false),
            );
            self.nmp_min_ply = 0;
            if verified < beta {
                return None;
            }
        }
        // A win that was found after a null move is not proven, so it is not returned.
        Some(if score.is_win() { beta } else { score })
    }

    /// ProbCut: a capture that beats beta by a wide margin in a shallow search would very likely
    /// beat it in a deep one.
    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &Node) -> Option<Score> {
        let (position, ply, depth) =
            (node.position, node.ply, node.depth - tuned::probcut_reduction());
        let margin = tuned::probcut_margin() - when(node.improving, tuned::probcut_improving());
        let margin = margin.max(0);
        let raised = node.beta + margin;
        let tt_denies = node.tt_entry.bound.is_some() && node.tt_entry.score < raised;
        if node.depth < tuned::probcut_depth()
            || node.beta.is_proven()
            || raised.is_proven()
            || tt_denies
        {
            return None;
        }
        let mut picker =
            MovePicker::new(self.tier, node.tt_entry.best_move.filter(|mv| mv.is_noisy()));
        picker.skip_quiets();
        while let Some(mv) = picker.next(position, self.history, node.continuations)
            && !picker.is_at_bad_noisy()
        {
            if !position.see(mv, to_material(raised - node.eval)) {
                continue;
            }
            let child = self.make_move(position, ply, mv);
            let mut score = -self.quiesce::<NonPvNode>(&child, ply + 1, -raised, -raised + 1);
            if score >= raised && depth > 0 {
                let request = Request::null_window(ply + 1, depth, -raised + 1, !node.cut_node);
                score = -self.search::<NonPvNode>(position, &child, request);
            }
            self.unmake_move();
            if score >= raised && !self.aborted {
                let (best_move, bound, depth) = (Some(mv), Some(Bound::Lower), depth.max(0) + 1);
                self.task.tt.store(
                    position,
                    ply,
                    TtEntry { best_move, score, bound, depth, ..node.tt_entry },
                );
                return Some(if score.is_proven() { score } else { score - margin });
            }
        }
        None
    }

    /// Small ProbCut: the TT already holds such a shallow result, so no search is needed.
    #[inline(always)]
    pub(super) fn tt_probcut<N: NodeKind>(&self, node: &Node) -> Option<Score> {
        let (entry, raised) = (&node.tt_entry, node.beta + tuned::tt_probcut_margin());
        let is_enough = !N::IS_PV
            && node.excluded.is_none()
            && entry.depth >= node.depth - tuned::probcut_reduction()
            && entry.score >= raised
            && entry.settles(raised)
            && !entry.score.is_proven()
            && !node.beta.is_proven();
        is_enough.then_some(raised)
    }
}

/// Whether the mover has more than king and pawns, which makes zugzwang rare.
#[inline(always)]
pub fn has_non_pawn_material(position: &Position) -> bool {
    non_pawn(position).has_several()
}

/// Whether the opponent attacks none of the mover's pieces, pawns aside.
#[inline(always)]
fn is_unthreatened(position: &Position) -> bool {
    (non_pawn(position) & position.threats().all).is_empty()
}

/// The mover's pieces other than pawns, including the king.
#[inline(always)]
fn non_pawn(position: &Position) -> Bitboard {
    position.by_color(position.side_to_move()) & !position.by_kind(Kind::Pawn)
}
