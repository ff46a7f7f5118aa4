//! The loop over a node's moves: which to skip, and how deeply to search the rest.

use arrayvec::ArrayVec;

use super::learning::{bonus, malus};
use super::node::{Node, NodeKind, NonPvNode, PvNode, Request};
use super::picker::Picker;
use super::pruning::{from_material, has_officers};
use super::reduction::PLY;
use super::searcher::Searcher;
use super::{Bound, Score, parameters as tuned};
use crate::chess::{Move, Position, attacks};
use crate::cpu::Tier;

/// One move of a node, about to be searched.
pub struct Branch {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    /// How good it has been elsewhere.
    pub history: i32,
    /// The reduction for that place.
    pub lateness: i32,
}

/// How a node's moves have fared.
pub struct Verdict {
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
        let mut picker = Picker::new(self.tier, node.entry.best_move);
        let mut verdict = Verdict {
            score: -Score::INFINITE,
            best_move: None,
            failures: ArrayVec::new(),
            moves: 0,
        };
        while let Some(mv) = picker.next(node.position, self.history, node.contexts) {
            if Some(mv) == node.excluded || N::IS_ROOT && !self.root.allows(mv) {
                continue;
            }
            verdict.moves += 1;
            let branch = self.branch(node, mv, verdict.moves);
            // Until a move has avoided a loss, any other may be the only defence.
            let may_prune = !N::IS_ROOT && !verdict.score.is_loss() && has_officers(node.position);
            if may_prune && self.is_hopeless(node, &branch, &mut picker, &mut verdict) {
                continue;
            }
            let extension = if branch.number == 1 { extension } else { 0 };
            let score = self.search_branch::<N>(node, &branch, node.depth - 1 + extension);
            if self.aborted {
                return Score::DRAW;
            }
            self.weigh::<N>(node, &mut verdict, mv, score);
            if score >= node.beta {
                self.path[node.ply].cutoffs += 1;
                break;
            }
        }
        self.conclude::<N>(node, &verdict)
    }

    #[inline(always)]
    fn branch(&self, node: &Node, mv: Move, number: i32) -> Branch {
        let history = match mv.is_noisy() {
            true => self.history.noisy(node.position, mv),
            false => self.history.quiet(node.position, node.contexts, mv.from()).to(mv.to()),
        };
        Branch { mv, number, history, lateness: self.lateness(node, number) }
    }

    /// Whether a move is not worth searching. If no later quiet move is either, tells the picker.
    #[inline(always)]
    fn is_hopeless(
        &self,
        node: &Node,
        branch: &Branch,
        picker: &mut Picker<T>,
        verdict: &mut Verdict,
    ) -> bool {
        let (position, mv) = (node.position, branch.mv);
        // With good ordering, the best move is seldom this late.
        let late =
            (tuned::late_move_base() + node.depth * node.depth) >> u32::from(!node.improving);
        if branch.number >= late {
            picker.skip_quiets();
        }
        let depth = node.depth - branch.lateness / PLY;
        let falls_short = |margin: i32| !position.in_check() && node.eval + margin <= node.alpha;
        if mv.is_noisy() {
            // A capture that loses the exchange does not keep what it takes.
            let booty = if picker.is_at_bad_noisy() { 0 } else { position.gain(mv) };
            let margin = tuned::noisy_futility_base()
                + tuned::noisy_futility_slope() * depth.max(0)
                + from_material(booty)
                + branch.history / tuned::noisy_futility_history();
            return depth < tuned::noisy_futility_depth()
                && falls_short(margin)
                && !checks_directly(position, mv)
                || !position.see(
                    mv,
                    -tuned::noisy_exchange_slope() * node.depth
                        - branch.history.max(-2048) / tuned::noisy_exchange_history(),
                );
        }
        let depth = (depth + branch.history / tuned::history_depth_divisor()).max(0);
        let margin = tuned::futility_base() + tuned::futility_slope() * depth;
        if depth < tuned::futility_depth() && falls_short(margin) && !checks_directly(position, mv)
        {
            picker.skip_quiets();
            // The moves that are skipped might have scored this much, so the bound must allow it.
            verdict.score = verdict.score.max(Score::estimate(node.eval.units() + margin));
            return true;
        }
        branch.history < -tuned::history_pruning_slope() * node.depth
            || !position.see(mv, -tuned::quiet_exchange_slope() * depth * depth)
    }

    /// Principal variation search: only the first move, and one that beats it, get the whole window.
    #[inline(always)]
    fn search_branch<N: NodeKind>(
        &mut self,
        node: &Node,
        branch: &Branch,
        mut depth: i32,
    ) -> Score {
        if N::IS_ROOT {
            self.announce_move(branch.mv, branch.number as usize);
        }
        let (position, ply, nodes_before) = (node.position, node.ply + 1, self.nodes);
        self.path[node.ply].number = branch.number;
        let child = self.play(position, node.ply, branch.mv);
        let mut score = Score::INFINITE;
        if branch.number > 1 && node.depth >= 2 {
            (score, depth) = self.search_reduced::<N>(node, branch, &child, depth);
        } else if branch.number > 1 || !N::IS_PV {
            let request = Request::test(ply, depth, -node.alpha, !node.expects_cutoff);
            score = -self.search::<NonPvNode>(position, &child, request);
        }
        if N::IS_PV && score > node.alpha {
            // The main line does not end in a quiescence search where the table knows more.
            if node.entry.best_move == Some(branch.mv)
                && node.entry.depth > 1
                && self.may_extend(node)
            {
                depth = depth.max(1);
            }
            let request =
                Request { alpha: -node.beta, ..Request::test(ply, depth, -node.alpha, false) };
            score = -self.search::<PvNode>(position, &child, request);
        }
        self.take_back();
        if N::IS_ROOT {
            self.root.add_effort(branch.mv, self.nodes - nodes_before);
        }
        score
    }

    /// Tests a late move shallowly, and again if it beats alpha. Gives its score and due depth.
    #[inline(always)]
    fn search_reduced<N: NodeKind>(
        &mut self,
        node: &Node,
        branch: &Branch,
        child: &Position,
        depth: i32,
    ) -> (Score, i32) {
        let (position, ply) = (node.position, node.ply);
        let reduction = self.reduction::<N>(node, branch, child) / PLY;
        let reduced = (depth - reduction).clamp(1, depth + i32::from(self.may_extend(node)));
        self.path[ply].reduction = depth - reduced;
        let score = -self.search::<NonPvNode>(
            position,
            child,
            Request::test(ply + 1, reduced, -node.alpha, true),
        );
        self.path[ply].reduction = 0;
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
        let request = Request::test(ply + 1, depth, -node.alpha, !node.expects_cutoff);
        let score = -self.search::<NonPvNode>(position, child, request);
        if !branch.mv.is_noisy() && !self.aborted {
            let reward = if score > node.alpha {
                bonus(depth)
            } else {
                -malus(depth) * tuned::research_malus() / 256
            };
            self.history.reward_in_context(
                node.contexts,
                position.piece_on(branch.mv.from()),
                branch.mv.to(),
                reward,
            );
        }
        (score, depth)
    }

    /// Takes in a searched move's score.
    #[inline(always)]
    fn weigh<N: NodeKind>(
        &mut self,
        node: &mut Node,
        verdict: &mut Verdict,
        mv: Move,
        score: Score,
    ) {
        verdict.score = verdict.score.max(score);
        if score <= node.alpha {
            // The moves past the list's end are so late that their failure teaches little.
            let _ = verdict.failures.try_push(mv);
            return;
        }
        verdict.best_move = Some(mv);
        if N::IS_PV {
            self.path.extend_line(node.ply, mv);
        }
        if N::IS_ROOT {
            let bound = if score >= node.beta { Bound::Lower } else { Bound::Exact };
            self.root.propose(&self.path.lines[0], score, bound);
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
