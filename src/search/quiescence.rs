//! The quiescence search: captures only, until the position is calm enough for the network.

use super::branches::checks_directly;
use super::learning::bonus;
use super::node::{Node, NodeKind, Request};
use super::picker::Picker;
use super::pruning::from_material;
use super::searcher::Searcher;
use super::table::Entry;
use super::{Bound, Score, parameters as tuned};
use crate::chess::{Move, Position};
use crate::cpu::Tier;

impl<T: Tier> Searcher<'_, T> {
    /// The score of `position` once the captures have been played out.
    #[inline(always)]
    pub(super) fn quiesce<N: NodeKind>(
        &mut self,
        position: &Position,
        ply: usize,
        alpha: Score,
        beta: Score,
    ) -> Score {
        self.tier.enter(
            #[inline(always)]
            move || {
                let request = Request { alpha, ..Request::test(ply, 0, beta, false) };
                self.leaf::<N>(Node::new(position, position, request, self.path.contexts(ply)))
            },
        )
    }

    #[inline(always)]
    fn leaf<N: NodeKind>(&mut self, mut node: Node) -> Score {
        self.open::<N>(&node);
        if let Some(score) = self.end_of_line(&mut node) {
            return score;
        }
        self.consult_table::<N>(&mut node);
        if !N::IS_PV && node.entry.settles(node.beta) {
            return node.entry.score;
        }
        self.assess(&mut node);
        // Out of check, the mover can stand pat: decline every capture.
        let standing =
            if node.position.in_check() { Score::mated_at(node.ply) } else { node.estimate };
        if standing >= node.beta {
            return standing.towards(node.beta, 1, 2);
        }
        node.alpha = node.alpha.max(standing);
        self.search_captures::<N>(&mut node, standing)
    }

    #[inline(always)]
    fn search_captures<N: NodeKind>(&mut self, node: &mut Node, mut best: Score) -> Score {
        let (position, ply) = (node.position, node.ply);
        let mut picker = Picker::new(
            self.tier,
            node.entry.best_move.filter(|mv| mv.is_noisy() || position.in_check()),
        );
        let (mut best_move, mut number) = (None, 0);
        loop {
            // Quiet moves are tried only until one shows that a check is not mate.
            if !best.is_loss() {
                picker.skip_quiets();
            }
            let Some(mv) = picker.next(position, self.history, node.contexts) else { break };
            number += 1;
            if !best.is_loss() && picker.is_at_bad_noisy() {
                break;
            } else if !best.is_loss()
                && let Some(most) = self.idle_capture(node, mv, number)
            {
                best = best.max(most);
                continue;
            }
            let child = self.play(position, ply, mv);
            let score = -self.quiesce::<N>(&child, ply + 1, -node.beta, -node.alpha);
            self.take_back();
            if self.aborted {
                return Score::DRAW;
            }
            best = best.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(mv));
                if N::IS_PV {
                    self.path.extend_line(ply, mv);
                }
                if score >= node.beta {
                    self.history.reward(position, node.contexts, mv, bonus(1));
                    best = score.towards(node.beta, 1, 2);
                    break;
                }
            }
        }
        let bound = Some(if best >= node.beta { Bound::Lower } else { Bound::Upper });
        self.task.table.store(
            position,
            ply,
            Entry { best_move, score: best, bound, depth: 0, ..node.entry },
        );
        best
    }

    /// The most that a capture is thought to score, if it comes too late, wins too little to reach
    /// alpha, or loses material.
    #[inline(always)]
    fn idle_capture(&self, node: &Node, mv: Move, number: i32) -> Option<Score> {
        let position = node.position;
        let recaptures =
            self.path.before(node.ply, 1).played.is_some_and(|last| last.to() == mv.to());
        if !recaptures && !position.in_check() && mv.promotion().is_none() {
            let hope = Score::estimate(node.eval.units() + tuned::quiescence_futility());
            let with_victim = Score::estimate(hope.units() + from_material(position.gain(mv)));
            let most = if number > tuned::quiescence_moves() {
                Some(-Score::INFINITE)
            } else if with_victim <= node.alpha {
                Some(with_victim)
            } else {
                (hope <= node.alpha && !position.see(mv, 1)).then_some(hope)
            };
            if most.is_some() && !checks_directly(position, mv) {
                return most;
            }
        }
        (!position.see(mv, -tuned::quiescence_exchange())).then_some(-Score::INFINITE)
    }
}
