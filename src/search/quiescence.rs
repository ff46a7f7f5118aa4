//! Quiescence search (qsearch, QS): search only captures and check evasions, until the position is
//! quiet enough for the static evaluation to be trusted.

use super::move_loop::checks_directly;
use super::node::{Node, NodeKind, Request};
use super::picker::MovePicker;
use super::searcher::Searcher;
use super::transposition::TtEntry;
use super::update::bonus;
use super::{Bound, Score, from_material, parameters as tuned};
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
                let request = Request { alpha, ..Request::null_window(ply, 0, beta, false) };
                self.quiescence_node::<N>(Node::new(
                    position,
                    position,
                    request,
                    self.stack.continuations(ply),
                ))
            },
        )
    }

    #[inline(always)]
    fn quiescence_node<N: NodeKind>(&mut self, mut node: Node) -> Score {
        self.enter_node::<N>(&node);
        if let Some(score) = self.early_exit(&mut node) {
            return score;
        }
        if let Some(score) = self.mate_table_cutoff::<N>(&node) {
            return score;
        }
        self.probe_tt::<N>(&mut node);
        if !N::IS_PV && node.tt_entry.settles(node.beta) {
            return node.tt_entry.score;
        }
        self.static_evaluation(&mut node);
        // Stand pat: out of check, the mover may decline every capture and keep the static
        // evaluation.
        let stand_pat =
            if node.position.in_check() { Score::mated_at(node.ply) } else { node.estimate };
        if stand_pat >= node.beta {
            return stand_pat.towards(node.beta, tuned::stand_pat_beta_blend(), 64);
        }
        node.alpha = node.alpha.max(stand_pat);
        self.search_captures::<N>(&mut node, stand_pat)
    }

    #[inline(always)]
    fn search_captures<N: NodeKind>(&mut self, node: &mut Node, mut best: Score) -> Score {
        let (position, ply) = (node.position, node.ply);
        let mut picker = MovePicker::new(
            self.tier,
            node.tt_entry.best_move.filter(|mv| mv.is_noisy() || position.in_check()),
        );
        let (mut best_move, mut number) = (None, 0);
        loop {
            // In check, quiet evasions are tried only until one move shows that it is not mate.
            if !best.is_loss() {
                picker.skip_quiets();
            }
            let Some(mv) = picker.next(position, self.history, node.continuations) else { break };
            number += 1;
            self.prefetch_child(position, mv);
            if !best.is_loss() && picker.is_at_bad_noisy() {
                break;
            } else if !best.is_loss()
                && let Some(upper_bound) = self.prune_capture(node, mv, number)
            {
                best = best.max(upper_bound);
                continue;
            }
            let child = self.make_move(position, ply, mv);
            let score = -self.quiesce::<N>(&child, ply + 1, -node.beta, -node.alpha);
            self.unmake_move();
            if self.aborted {
                return Score::DRAW;
            }
            best = best.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(mv));
                if N::IS_PV {
                    self.stack.update_pv(ply, mv);
                }
                if score >= node.beta {
                    self.history.update(position, node.continuations, mv, bonus(1));
                    best = score.towards(node.beta, 1, 2);
                    break;
                }
            }
        }
        let bound = Some(if best >= node.beta { Bound::Lower } else { Bound::Upper });
        self.task.tt.store(
            position,
            ply,
            TtEntry { best_move, score: best, bound, depth: 0, ..node.tt_entry },
        );
        best
    }

    /// Move count pruning, futility (delta) pruning and SEE pruning: skip a capture that comes too
    /// late, cannot win enough to reach alpha, or loses material. Returns the highest score that
    /// the skipped capture is assumed to have.
    #[inline(always)]
    fn prune_capture(&self, node: &Node, mv: Move, number: i32) -> Option<Score> {
        let position = node.position;
        let recaptures =
            self.stack.before(node.ply, 1).played.is_some_and(|last| last.to() == mv.to());
        if !recaptures && !position.in_check() && mv.promotion().is_none() {
            let futility = Score::estimate(node.eval.units() + tuned::qsearch_futility());
            let with_victim = Score::estimate(futility.units() + from_material(position.gain(mv)));
            let upper_bound = if number > tuned::qsearch_moves() {
                Some(-Score::INFINITE)
            } else if with_victim <= node.alpha {
                Some(with_victim)
            } else {
                (futility <= node.alpha && !position.see(mv, 1)).then_some(futility)
            };
            if upper_bound.is_some() && !checks_directly(position, mv) {
                return upper_bound;
            }
        }
        (!position.see(mv, -tuned::qsearch_see())).then_some(-Score::INFINITE)
    }
}
