//! Searching the table's move deeper when no other comes near it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::node::{Node, NodeKind, NonPvNode, Request};
use super::searcher::Searcher;
use super::{Bound, Score, parameters as tuned};
use crate::cpu::Tier;

impl<T: Tier> Searcher<'_, T> {
    /// Without a limit, extensions could feed each other for ever.
    #[inline(always)]
    pub(super) fn may_extend(&self, node: &Node) -> bool {
        node.ply < 2 * self.root.depth as usize
    }

    /// Searches the other moves shallowly. Gives the plies to add to the table's move, or the
    /// node's score if another move cuts off too, as one of the two will surely hold.
    #[inline(always)]
    pub(super) fn singular_extension<N: NodeKind>(
        &mut self,
        node: &Node,
    ) -> ControlFlow<Score, i32> {
        let entry = &node.tt_entry;
        let is_candidate = !N::IS_ROOT
            && node.excluded.is_none()
            && node.depth >= tuned::singular_depth() + i32::from(entry.was_pv)
            && entry.depth >= node.depth - tuned::singular_table_depth()
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && !entry.score.is_proven()
            && self.may_extend(node);
        let Some(mv) = entry.best_move.filter(|_| is_candidate) else {
            return Continue(self.shallow_extension(node));
        };

        let slope = tuned::singular_slope()
            + tuned::singular_former_pv() * i32::from(entry.was_pv && !N::IS_PV);
        let singular_beta = Score::estimate((entry.score - slope * node.depth / 64).units());
        let request =
            Request::null_window(node.ply, (node.depth - 1) / 2, singular_beta, node.cut_node);
        let request = Request { excluded: Some(mv), ..request };
        let singular_score = self.search::<NonPvNode>(node.parent, node.position, request);

        if singular_score < singular_beta {
            let lead =
                singular_beta - singular_score - tuned::extension_pv_margin() * i32::from(N::IS_PV);
            let is_triple = lead > tuned::triple_margin() && !mv.is_noisy();
            Continue(1 + i32::from(lead > tuned::double_margin()) + i32::from(is_triple))
        } else if !N::IS_PV && singular_score >= node.beta && !singular_score.is_proven() {
            Break(singular_score)
        } else if entry.score >= node.beta || node.cut_node {
            Continue(-tuned::negative_extension())
        } else {
            Continue(0)
        }
    }

    /// Too near the leaves for that test, a table move that cut off from a bad position is likely
    /// to be the only one that does.
    #[inline(always)]
    fn shallow_extension(&self, node: &Node) -> i32 {
        let seems_singular = node.cut_node
            && node.excluded.is_none()
            && node.depth < tuned::singular_depth()
            && node.tt_entry.best_move.is_some()
            && node.tt_entry.bound == Some(Bound::Lower)
            && !node.position.in_check()
            && node.eval <= node.alpha - tuned::shallow_singular_margin()
            && self.may_extend(node);
        seems_singular.into()
    }
}
