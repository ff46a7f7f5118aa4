//! Extensions: searching the TT move deeper when it is much better than every other move.

use std::ops::ControlFlow::{self, Break, Continue};

use super::move_loop::checks_directly;
use super::node::{Node, NodeKind, NonPvNode, Request};
use super::searcher::Searcher;
use super::{Bound, Score, parameters as tuned, when};
use crate::chess::Move;
use crate::cpu::Tier;

impl<T: Tier> Searcher<'_, T> {
    /// Extensions stop at a multiple of the root's depth. Without a limit, they could make a line
    /// endless.
    #[inline(always)]
    pub(super) fn may_extend(&self, node: &Node) -> bool {
        16 * (node.ply as i32) < tuned::extension_reach() * self.root.depth
    }

    /// Singular extensions (SE): search the other moves shallowly, against a bound a little below
    /// the TT score. If all fail low, the TT move is singular and is extended.
    ///
    /// `Continue` holds the plies to add to the TT move, and `Break` a score that ends the node.
    #[inline(always)]
    pub(super) fn singular_extension<N: NodeKind>(
        &mut self,
        node: &Node,
    ) -> ControlFlow<Score, i32> {
        let entry = &node.tt_entry;
        let is_candidate = !N::IS_ROOT
            && node.excluded.is_none()
            && node.depth >= tuned::singular_depth() + i32::from(entry.was_pv)
            && entry.depth >= node.depth - tuned::singular_tt_depth()
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && !entry.score.is_proven()
            && self.may_extend(node);
        let Some(mv) = entry.best_move.filter(|_| is_candidate) else {
            return Continue(self.shallow_extension(node));
        };

        let slope =
            tuned::singular_slope() + when(entry.was_pv && !N::IS_PV, tuned::singular_tt_pv());
        let singular_beta = Score::estimate((entry.score - slope * node.depth / 64).units());
        let request =
            Request::null_window(node.ply, (node.depth - 1) / 2, singular_beta, node.cut_node);
        let request = Request { excluded: Some(mv), ..request };
        let singular_score = self.search::<NonPvNode>(node.parent, node.position, request);

        if singular_score < singular_beta {
            Continue(singular_plies::<N>(node, mv, singular_beta - singular_score))
        } else if !N::IS_PV && singular_score >= node.beta && !singular_score.is_proven() {
            // Multi-cut: a second move beats beta too, so one of the two will almost surely hold.
            if !node.position.in_check() && singular_score > node.eval && !self.aborted {
                let error = singular_score - node.eval;
                self.corrections.update(node.position, node.continuations, error, request.depth);
            }
            Break(singular_score.towards(node.beta, 1, 2))
        } else if entry.score >= node.beta {
            // Negative extensions: the TT move is not the only good one, so it gets less depth.
            Continue(-tuned::negative_extension())
        } else {
            Continue(-when(node.cut_node, tuned::cut_negative_extension()))
        }
    }

    /// Low-depth singular extension (LDSE): near the leaves that search costs too much. If the TT
    /// move failed high although the static evaluation is poor, it is probably the only good move.
    #[inline(always)]
    fn shallow_extension(&self, node: &Node) -> i32 {
        let seems_singular = node.cut_node
            && node.excluded.is_none()
            && node.depth < tuned::singular_depth()
            && node.tt_entry.best_move.is_some()
            && node.tt_entry.bound == Some(Bound::Lower)
            && !node.position.in_check()
            && node.eval <= node.alpha - tuned::ldse_margin()
            && self.may_extend(node);
        seems_singular.into()
    }
}

/// Double and triple extensions: the further the other moves fall short of the singular move `mv`,
/// the more plies it gets. An evaluation that needs much correction counts as a lead too, and so does
/// a check.
#[inline(always)]
fn singular_plies<N: NodeKind>(node: &Node, mv: Move, shortfall: i32) -> i32 {
    let lead = shortfall
        + node.uncertainty * tuned::extension_correction() / 1024
        + when(checks_directly(node.position, mv), tuned::extension_check());
    let double = tuned::double_margin() + when(N::IS_PV, tuned::double_pv_margin());
    let triple = tuned::triple_margin() + when(N::IS_PV, tuned::triple_pv_margin());
    1 + i32::from(lead > double) + i32::from(lead > triple && !mv.is_noisy())
}
