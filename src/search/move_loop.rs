//! The move loop: which moves of a node to prune, and how deeply to search the rest.

use arrayvec::ArrayVec;

use super::node::{Node, NodeKind, NonPvNode, PvNode, Request};
use super::picker::MovePicker;
use super::pruning::has_non_pawn_material;
use super::reduction::PLY;
use super::searcher::Searcher;
use super::update::{bonus, malus};
use super::{Bound, Score, from_material, parameters as tuned};
use crate::chess::{Move, Position, attacks};
use crate::cpu::Tier;

/// One move of a node, about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the move order, from 1.
    pub number: i32,
    /// Its history score.
    pub history: i32,
    /// The part of its late move reduction that depends only on its number and the node.
    pub base_reduction: i32,
    /// The best score of the moves before it.
    pub score_to_beat: Score,
}

/// What the move loop has found so far.
pub struct LoopResult {
    pub score: Score,
    /// The move that raised alpha last, if any did.
    pub best_move: Option<Move>,
    /// The first moves that were searched and did not raise alpha. Their history is lowered.
    pub failures: ArrayVec<Move, 32>,
    /// The number of legal moves seen, including the pruned ones.
    pub moves: i32,
}

impl<T: Tier> Searcher<'_, T> {
    /// Searches the node's moves and returns the best score. The TT move gets `extension` extra
    /// plies.
    #[inline(always)]
    pub(super) fn search_moves<N: NodeKind>(&mut self, node: &mut Node, extension: i32) -> Score {
        let mut picker = MovePicker::new(self.tier, node.tt_entry.best_move);
        let mut result = LoopResult {
            score: -Score::INFINITE,
            best_move: None,
            failures: ArrayVec::new(),
            moves: 0,
        };
        while let Some(mv) = picker.next(node.position, self.history, node.continuations) {
            if Some(mv) == node.excluded || N::IS_ROOT && !self.root.allows(mv) {
                continue;
            }
            result.moves += 1;
            if let Some(upcoming) = picker.upcoming() {
                self.prefetch_child(node.position, upcoming);
            }
            let candidate = self.describe_move(node, mv, &result);
            // Nothing is pruned until one move avoids a loss, since any move could be the only
            // defence.
            let may_prune =
                !N::IS_ROOT && !result.score.is_loss() && has_non_pawn_material(node.position);
            if may_prune && self.prune_move(node, &candidate, &mut picker, &mut result) {
                continue;
            }
            let extension = if candidate.number == 1 { extension } else { 0 };
            let depth = node.depth - 1 + extension;
            let score = match N::IS_ROOT {
                true => self.search_root_move::<N>(node, &candidate, depth),
                false => self.search_move::<N>(node, &candidate, depth),
            };
            if self.aborted {
                return Score::DRAW;
            }
            // After a double extension the position is critical, so the other moves get a ply too.
            node.depth += i32::from(extension >= 2 && node.depth < tuned::double_extension_depth());
            self.record_score::<N>(node, &mut result, mv, score);
            if score >= node.beta {
                self.stack[node.ply].cutoffs += 1;
                break;
            }
        }
        self.finish_node::<N>(node, &result)
    }

    #[inline(always)]
    fn describe_move(&self, node: &Node, mv: Move, result: &LoopResult) -> Candidate {
        let (position, from) = (node.position, mv.from());
        let history = match mv.is_noisy() {
            true => self.history.noisy(position, mv),
            false => self.history.quiet(position, node.continuations).get(
                position.piece_on(from),
                from,
                mv.to(),
            ),
        };
        let base_reduction = self.base_reduction(node, result.moves);
        Candidate { mv, number: result.moves, history, base_reduction, score_to_beat: result.score }
    }

    /// Whether to skip a move. It may also tell the picker to skip the remaining quiet moves.
    #[inline(always)]
    fn prune_move(
        &self,
        node: &Node,
        candidate: &Candidate,
        picker: &mut MovePicker<T>,
        result: &mut LoopResult,
    ) -> bool {
        let (position, mv) = (node.position, candidate.mv);
        // Late move pruning (LMP): with good move ordering, a quiet move this late is seldom the
        // best.
        let late = 64 * tuned::lmp_base() + tuned::lmp_square() * node.depth.pow(2)
            - tuned::lmp_improvement() * node.improvement / 128;
        let share = if node.improving { 64 } else { tuned::lmp_not_improving() };
        if candidate.number >= late * share / (64 * 64) {
            picker.skip_quiets_but_checks(position);
        }
        let depth = node.depth - candidate.base_reduction / PLY;
        if mv.is_noisy() {
            return prune_noisy(node, candidate, depth, picker.is_at_bad_noisy());
        }
        // A quiet check is pruned as a capture is: only if it loses too much for the depth.
        if picker.gives_check(position, mv) {
            return !position.see(mv, -tuned::check_see_slope() * node.depth);
        }
        let depth = (depth + candidate.history / tuned::history_depth_divisor()).max(0);
        // Futility pruning (FP): far below alpha, a quiet move is unlikely to make up the
        // difference.
        let margin = tuned::futility_base() + tuned::futility_slope() * depth;
        if depth < tuned::futility_depth() && falls_short(node, margin) {
            picker.skip_quiets_but_checks(position);
            // A skipped move might have scored this much, so the node's upper bound must be as
            // high.
            result.score = result.score.max(Score::estimate(node.eval.units() + margin));
            return true;
        }
        // History pruning and SEE pruning: skip a quiet move that has done badly elsewhere, or that
        // loses material by static exchange evaluation. The depth already counts the history, and
        // does so too strongly for this margin.
        let affordable = tuned::quiet_see_slope() * depth * depth
            - tuned::quiet_see_history() * candidate.history / 16384;
        candidate.history < -tuned::history_pruning_slope() * node.depth
            || !position.see(mv, -affordable.max(0))
    }

    /// Searches a root move, and returns its score with its bonus.
    #[inline(always)]
    fn search_root_move<N: NodeKind>(
        &mut self,
        node: &mut Node,
        candidate: &Candidate,
        depth: i32,
    ) -> Score {
        self.announce_move(candidate.mv, candidate.number as usize);
        let (bonus, nodes_before) = (self.task.root_bonus(candidate.mv), self.nodes);
        let window = (node.alpha, node.beta);
        node.alpha = node.alpha.raised(-bonus);
        // Both ends may have reached the limit of estimates.
        node.beta = node.beta.raised(-bonus).max(node.alpha + 1);
        let score = self.search_move::<N>(node, candidate, depth);
        (node.alpha, node.beta) = window;
        self.root.add_nodes(candidate.mv, self.nodes - nodes_before);
        score.raised(bonus)
    }

    /// Principal variation search (PVS): the first move gets the full window. A later move gets a
    /// null window, and is searched again with the full one only if it beats alpha.
    #[inline(always)]
    fn search_move<N: NodeKind>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        mut depth: i32,
    ) -> Score {
        let (position, ply) = (node.position, node.ply + 1);
        self.stack[node.ply].number = candidate.number;
        let child = self.make_move(position, node.ply, candidate.mv);
        let mut score = Score::INFINITE;
        if candidate.number > 1 && node.depth >= 2 {
            (score, depth) = self.search_reduced::<N>(node, candidate, &child, depth);
        } else if candidate.number > 1 || !N::IS_PV {
            // A first move is not reduced as the later ones are, but a poor one loses a ply.
            let is_poor = depth > 1
                && node.tt_entry.best_move != Some(candidate.mv)
                && self.late_move_reduction::<N>(node, candidate, &child)
                    > tuned::first_move_reduction();
            let request =
                Request::null_window(ply, depth - i32::from(is_poor), -node.alpha, !node.cut_node);
            score = -self.search::<NonPvNode>(position, &child, request);
        }
        if N::IS_PV && score > node.alpha {
            // Do not let the PV drop into quiescence where the TT has a deeper result for this
            // move.
            if node.tt_entry.best_move == Some(candidate.mv)
                && node.tt_entry.depth > 1
                && self.may_extend(node)
            {
                depth = depth.max(1);
            }
            let request = Request {
                alpha: -node.beta,
                ..Request::null_window(ply, depth, -node.alpha, false)
            };
            score = -self.search::<PvNode>(position, &child, request);
        }
        self.unmake_move();
        score
    }

    /// Late move reductions (LMR): search a late move to a reduced depth, and search it again at
    /// full depth only if it beats alpha. Returns its score and the depth for any further search.
    #[inline(always)]
    fn search_reduced<N: NodeKind>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &Position,
        depth: i32,
    ) -> (Score, i32) {
        let (position, ply) = (node.position, node.ply);
        let reduction = self.late_move_reduction::<N>(node, candidate, child) / PLY;
        let deepest = depth + i32::from(self.may_extend(node));
        let reduced = ((depth - reduction).max(1) + i32::from(N::IS_PV)).min(deepest);
        self.stack[ply].reduction = depth - reduced;
        let score = -self.search::<NonPvNode>(
            position,
            child,
            Request::null_window(ply + 1, reduced, -node.alpha, true),
        );
        self.stack[ply].reduction = 0;
        if score <= node.alpha {
            return (score, depth);
        }
        // The second search goes a ply deeper if the move beat the others by much, and a ply
        // shallower if it barely did.
        let lead = score - candidate.score_to_beat;
        let deeper =
            reduced < depth && lead > tuned::deeper_margin() + tuned::deeper_slope() * depth;
        let depth =
            depth + i32::from(deeper) - i32::from(lead < tuned::shallower_margin() && depth > 1);
        if depth <= reduced {
            return (score, depth);
        }
        let request = Request::null_window(ply + 1, depth, -node.alpha, !node.cut_node);
        let score = -self.search::<NonPvNode>(position, child, request);
        if !candidate.mv.is_noisy() && !self.aborted {
            let reward = if score > node.alpha {
                bonus(depth)
            } else {
                -malus(depth) * tuned::research_malus() / 256
            };
            self.history.update_continuation(
                node.continuations,
                position.piece_on(candidate.mv.from()),
                candidate.mv.to(),
                reward,
            );
        }
        (score, depth)
    }

    /// Updates the best score, the best move, the PV and alpha with one move's score.
    #[inline(always)]
    fn record_score<N: NodeKind>(
        &mut self,
        node: &mut Node,
        result: &mut LoopResult,
        mv: Move,
        score: Score,
    ) {
        result.score = result.score.max(score);
        if score <= node.alpha {
            // A full list drops the move. The failure of so late a move says little anyway.
            let _ = result.failures.try_push(mv);
            return;
        }
        result.best_move = Some(mv);
        if N::IS_PV {
            self.stack.update_pv(node.ply, mv);
        }
        if N::IS_ROOT {
            let bound = if score >= node.beta { Bound::Lower } else { Bound::Exact };
            self.root.propose(&self.stack.pv[0], score.raised(-self.task.root_bonus(mv)), bound);
        }
        if score < node.beta {
            node.alpha = score;
            // Once a move has raised alpha, the remaining moves are searched a ply shallower.
            if !N::IS_ROOT
                && (3..tuned::alpha_raise_depth()).contains(&node.depth)
                && !score.is_proven()
            {
                node.depth -= 1;
            }
        }
    }
}

/// Futility pruning and SEE pruning of captures and promotions, at the reduced `depth`. A capture
/// that loses the exchange gets no credit for the piece that it takes.
#[inline(always)]
fn prune_noisy(node: &Node, candidate: &Candidate, depth: i32, is_bad: bool) -> bool {
    let (position, &Candidate { mv, history, .. }) = (node.position, candidate);
    let margin = tuned::noisy_futility_base()
        + tuned::noisy_futility_slope() * depth.max(0)
        + from_material(if is_bad { 0 } else { position.gain(mv) })
        + history / tuned::noisy_futility_history();
    let affordable = tuned::noisy_see_slope() * node.depth
        + history.max(-tuned::noisy_see_min_history()) / tuned::noisy_see_history();
    depth < tuned::noisy_futility_depth()
        && falls_short(node, margin)
        && !checks_directly(position, mv)
        || !position.see(mv, -affordable)
}

/// Whether the static evaluation stays at or below alpha even with `margin` added.
#[inline(always)]
fn falls_short(node: &Node, margin: i32) -> bool {
    !node.position.in_check() && node.eval + margin <= node.alpha
}

/// Whether the moved piece itself gives check.
#[inline(always)]
pub fn checks_directly(position: &Position, mv: Move) -> bool {
    let reach = attacks::of(position.piece_on(mv.from()), mv.to(), position.occupied());
    reach.contains(position.king(!position.side_to_move()))
}
