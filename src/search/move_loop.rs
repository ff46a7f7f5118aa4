//! The loop over a node's moves: which to skip, and how deeply to search the rest.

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
    /// Its place in the order, from 1.
    pub number: i32,
    /// How good it has been elsewhere.
    pub history: i32,
    /// The reduction for that place.
    pub base_reduction: i32,
}

/// How a node's moves have fared.
pub struct LoopResult {
    pub score: Score,
    /// The move that raised alpha last, if any did.
    pub best_move: Option<Move>,
    /// The first of the other moves that were searched.
    pub failures: ArrayVec<Move, 32>,
    /// How many moves there were, the skipped ones included.
    pub moves: i32,
}

impl<T: Tier> Searcher<'_, T> {
    /// Searches the moves, the table's with `extension` more plies, and gives the best score.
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
            let candidate = self.describe_move(node, mv, result.moves);
            // Until a move has avoided a loss, any other may be the only defence.
            let may_prune =
                !N::IS_ROOT && !result.score.is_loss() && has_non_pawn_material(node.position);
            if may_prune && self.prune_move(node, &candidate, &mut picker, &mut result) {
                continue;
            }
            let extension = if candidate.number == 1 { extension } else { 0 };
            let score = self.search_move::<N>(node, &candidate, node.depth - 1 + extension);
            if self.aborted {
                return Score::DRAW;
            }
            self.record_score::<N>(node, &mut result, mv, score);
            if score >= node.beta {
                self.stack[node.ply].cutoffs += 1;
                break;
            }
        }
        self.finish_node::<N>(node, &result)
    }

    #[inline(always)]
    fn describe_move(&self, node: &Node, mv: Move, number: i32) -> Candidate {
        let history = match mv.is_noisy() {
            true => self.history.noisy(node.position, mv),
            false => self.history.quiet(node.position, node.continuations, mv.from()).to(mv.to()),
        };
        Candidate { mv, number, history, base_reduction: self.base_reduction(node, number) }
    }

    /// Whether a move is not worth searching. If no later quiet move is either, tells the picker.
    #[inline(always)]
    fn prune_move(
        &self,
        node: &Node,
        candidate: &Candidate,
        picker: &mut MovePicker<T>,
        result: &mut LoopResult,
    ) -> bool {
        let (position, mv) = (node.position, candidate.mv);
        // With good ordering, the best move is seldom this late.
        let late =
            (tuned::late_move_base() + node.depth * node.depth) >> u32::from(!node.improving);
        if candidate.number >= late {
            picker.skip_quiets();
        }
        let depth = node.depth - candidate.base_reduction / PLY;
        let falls_short = |margin: i32| !position.in_check() && node.eval + margin <= node.alpha;
        if mv.is_noisy() {
            // A capture that loses the exchange does not keep what it takes.
            let captured = if picker.is_at_bad_noisy() { 0 } else { position.gain(mv) };
            let margin = tuned::noisy_futility_base()
                + tuned::noisy_futility_slope() * depth.max(0)
                + from_material(captured)
                + candidate.history / tuned::noisy_futility_history();
            return depth < tuned::noisy_futility_depth()
                && falls_short(margin)
                && !checks_directly(position, mv)
                || !position.see(
                    mv,
                    -tuned::noisy_exchange_slope() * node.depth
                        - candidate.history.max(-2048) / tuned::noisy_exchange_history(),
                );
        }
        let depth = (depth + candidate.history / tuned::history_depth_divisor()).max(0);
        let margin = tuned::futility_base() + tuned::futility_slope() * depth;
        if depth < tuned::futility_depth() && falls_short(margin) && !checks_directly(position, mv)
        {
            picker.skip_quiets();
            // The moves that are skipped might have scored this much, so the bound must allow it.
            result.score = result.score.max(Score::estimate(node.eval.units() + margin));
            return true;
        }
        candidate.history < -tuned::history_pruning_slope() * node.depth
            || !position.see(mv, -tuned::quiet_exchange_slope() * depth * depth)
    }

    /// Principal variation search: only the first move, and one that beats it, get the whole window.
    #[inline(always)]
    fn search_move<N: NodeKind>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        mut depth: i32,
    ) -> Score {
        if N::IS_ROOT {
            self.announce_move(candidate.mv, candidate.number as usize);
        }
        let (position, ply, nodes_before) = (node.position, node.ply + 1, self.nodes);
        self.stack[node.ply].number = candidate.number;
        let child = self.make_move(position, node.ply, candidate.mv);
        let mut score = Score::INFINITE;
        if candidate.number > 1 && node.depth >= 2 {
            (score, depth) = self.search_reduced::<N>(node, candidate, &child, depth);
        } else if candidate.number > 1 || !N::IS_PV {
            let request = Request::null_window(ply, depth, -node.alpha, !node.cut_node);
            score = -self.search::<NonPvNode>(position, &child, request);
        }
        if N::IS_PV && score > node.alpha {
            // The main line does not end in a quiescence search where the table knows more.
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
        if N::IS_ROOT {
            self.root.add_nodes(candidate.mv, self.nodes - nodes_before);
        }
        score
    }

    /// Tests a late move shallowly, and again if it beats alpha. Gives its score and due depth.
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
        let reduced = (depth - reduction).clamp(1, depth + i32::from(self.may_extend(node)));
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
        // The further a move clears alpha, the closer a look it deserves.
        let lead = score - node.alpha;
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

    /// Takes in a searched move's score.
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
            // The moves past the list's end are so late that their failure teaches little.
            let _ = result.failures.try_push(mv);
            return;
        }
        result.best_move = Some(mv);
        if N::IS_PV {
            self.stack.update_pv(node.ply, mv);
        }
        if N::IS_ROOT {
            let bound = if score >= node.beta { Bound::Lower } else { Bound::Exact };
            self.root.propose(&self.stack.pv[0], score, bound);
        }
        if score < node.beta {
            node.alpha = score;
            // With one good move in hand, the rest get less time.
            if !N::IS_ROOT
                && (3..tuned::settled_depth()).contains(&node.depth)
                && !score.is_proven()
            {
                node.depth -= 1;
            }
        }
    }
}

/// Whether the moved piece itself gives check.
#[inline(always)]
pub fn checks_directly(position: &Position, mv: Move) -> bool {
    let reach = attacks::of(position.piece_on(mv.from()), mv.to(), position.occupied());
    reach.contains(position.king(!position.side_to_move()))
}
