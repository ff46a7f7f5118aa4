//! Reductions: searching unpromising moves and nodes less deeply.

use once_cell::sync::Lazy;

use super::move_loop::Candidate;
use super::node::{Node, NodeKind};
use super::searcher::Searcher;
use super::{parameters as tuned, when};
use crate::chess::Position;
use crate::cpu::Tier;

/// Reductions are counted in this many parts of a ply.
pub const PLY: i32 = 1024;

/// Natural logarithms, in 128ths.
pub struct Logarithms([i32; 256]);

impl Logarithms {
    pub fn get() -> &'static Self {
        static TABLE: Lazy<Logarithms> = Lazy::new(|| {
            Logarithms(std::array::from_fn(|n| (128.0 * (n.max(1) as f64).ln()).round() as i32))
        });
        &TABLE
    }

    #[inline(always)]
    fn of(&self, n: i32) -> i32 {
        self.0[n.clamp(0, 255) as usize]
    }
}

impl<T: Tier> Searcher<'_, T> {
    /// Hindsight reductions: the parent chose its reduction before this node was evaluated. Add a
    /// ply if the move turned out well for the parent, and take one off if it turned out badly.
    #[inline(always)]
    pub(super) fn hindsight_reduction<N: NodeKind>(&self, node: &mut Node) {
        let parent = self.stack.before(node.ply, 1);
        if N::IS_PV || node.excluded.is_some() || node.position.in_check() {
            return;
        }
        let Some(parent_eval) = parent.eval else { return };
        let gain = node.eval - -parent_eval;
        if parent.reduction >= tuned::hindsight_deepen() && gain < 0 {
            node.depth += 1;
        } else if parent.reduction >= 1 && node.depth >= 2 && gain > tuned::hindsight_margin() {
            node.depth -= 1;
        }
    }

    /// Internal iterative reduction (IIR): a PV or cut node without a TT move was not important in
    /// earlier iterations and has poor move ordering, so search it a ply shallower.
    #[inline(always)]
    pub(super) fn internal_iterative_reduction<N: NodeKind>(&self, node: &mut Node) {
        let should_have_one = N::IS_PV && !N::IS_ROOT || node.cut_node;
        if should_have_one && node.tt_entry.best_move.is_none() && node.depth >= tuned::iir_depth()
        {
            node.depth -= 1;
        }
    }

    /// The base of late move reductions (LMR). It grows with the logarithms of the depth and the
    /// move's number. A term in the number itself flattens it for the latest moves.
    #[inline(always)]
    pub(super) fn base_reduction(&self, node: &Node, number: i32) -> i32 {
        let product = self.logarithms.of(node.depth) * self.logarithms.of(number);
        tuned::lmr_base()
            + product * tuned::lmr_slope() / (128 * 128)
            + when(!node.improving, tuned::lmr_not_improving())
            - (number.min(24) - 6) * tuned::lmr_move_number()
    }

    /// Whether many of the latest nodes one ply further on have failed high.
    #[inline(always)]
    pub(super) fn children_fail_high(&self, node: &Node) -> bool {
        self.stack[node.ply + 1].cutoffs > tuned::many_cutoffs() as u32
    }

    /// Late move reductions (LMR): the base, adjusted by what is known about the node and the move.
    /// `child` is the position after the move.
    #[inline(always)]
    pub(super) fn late_move_reduction<N: NodeKind>(
        &self,
        node: &Node,
        candidate: &Candidate,
        child: &Position,
    ) -> i32 {
        let (entry, is_noisy) = (&node.tt_entry, candidate.mv.is_noisy());
        let history_weight =
            if is_noisy { tuned::lmr_noisy_history() } else { tuned::lmr_quiet_history() };
        let shortfall =
            (node.alpha - node.eval).clamp(-tuned::lmr_most_surplus(), tuned::lmr_most_shortfall());
        let children_fail_high = self.children_fail_high(node);
        let is_all_node = !N::IS_PV && !node.cut_node;
        let (mv, attacked) = (candidate.mv, node.position.threats().all);
        let escapes = attacked.contains(mv.from()) && !attacked.contains(mv.to());
        candidate.base_reduction
            + when(!is_noisy && !node.position.in_check(), shortfall * tuned::lmr_shortfall())
            + when(node.cut_node, tuned::lmr_cut_node())
            + when(node.cut_node && entry.best_move.is_none(), tuned::lmr_no_tt_move())
            + when(
                !is_noisy && entry.best_move.is_some_and(|mv| mv.is_noisy()),
                tuned::lmr_noisy_tt_move(),
            )
            + when(children_fail_high, tuned::lmr_cutoffs())
            + when(children_fail_high && is_all_node, tuned::lmr_all_node_cutoffs())
            - when(is_noisy, tuned::lmr_noisy())
            - when(N::IS_PV, tuned::lmr_pv())
            - when(entry.was_pv, tuned::lmr_tt_pv())
            - when(entry.was_pv && entry.depth >= node.depth, tuned::lmr_tt_pv_depth())
            - when(
                entry.was_pv && entry.bound.is_some() && entry.score > node.alpha,
                tuned::lmr_tt_pv_score(),
            )
            - when(child.in_check(), tuned::lmr_check())
            - when(node.position.in_check(), tuned::lmr_in_check())
            - when(!is_noisy && escapes, tuned::lmr_escape())
            + self.helper.map_or(0, |helper| helper.reduction_noise(self.nodes))
            - node.improvement * tuned::lmr_improvement() / 128
            - node.uncertainty * tuned::lmr_correction()
            - candidate.history * history_weight / 1024
    }
}
