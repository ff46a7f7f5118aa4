//! A node of the alpha-beta tree: its steps, in order.

use std::ops::ControlFlow;

use super::bias::bias;
use super::history::ContinuationKeys;
use super::searcher::Searcher;
use super::transposition::TtEntry;
use super::{MAX_PLY, Score, parameters as tuned};
use crate::chess::{Move, Position};
use crate::cpu::Tier;

/// A larger change of the evaluation comes from a capture, and says no more than this one.
const MOST_IMPROVEMENT: i32 = 128;

/// The type of a node (root, PV or non-PV), known at compile time.
pub trait NodeKind {
    const IS_ROOT: bool;
    /// Whether the window is wider than a null window, so that the node may lie on the principal
    /// variation (PV).
    const IS_PV: bool;
    /// The kind of a child that is searched with this node's whole window.
    type Child: NodeKind;
}

/// The root.
pub struct RootNode;
/// A node whose exact score is wanted.
pub struct PvNode;
/// A node that is searched with a null window, only to learn whether its score reaches beta.
pub struct NonPvNode;

impl NodeKind for RootNode {
    const IS_ROOT: bool = true;
    const IS_PV: bool = true;
    type Child = PvNode;
}

impl NodeKind for PvNode {
    const IS_ROOT: bool = false;
    const IS_PV: bool = true;
    type Child = Self;
}

impl NodeKind for NonPvNode {
    const IS_ROOT: bool = false;
    const IS_PV: bool = false;
    type Child = Self;
}

/// The arguments of one call of the search.
#[derive(Clone, Copy)]
pub struct Request {
    pub ply: usize,
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    /// Whether this is an expected cut node: one that will probably fail high.
    pub cut_node: bool,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
}

impl Request {
    /// A null-window (zero-window) search, which asks only whether the score reaches `beta`.
    #[inline(always)]
    pub fn null_window(ply: usize, depth: i32, beta: Score, cut_node: bool) -> Self {
        Self { ply, depth, alpha: beta - 1, beta, cut_node, excluded: None }
    }
}

/// What the steps of one node share.
pub struct Node<'p> {
    pub position: &'p Position,
    /// The position before the last move; at the root, the root's own.
    pub parent: &'p Position,
    pub ply: usize,
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    pub cut_node: bool,
    pub excluded: Option<Move>,
    pub continuations: ContinuationKeys,
    /// The TT's entry, with the raw static evaluation and this node's PV status added.
    pub tt_entry: TtEntry,
    /// The static evaluation, with correction history applied. In check there is none, and this is
    /// 0.
    pub eval: Score,
    /// The size of that correction. It is large where the network is unreliable.
    pub uncertainty: i32,
    /// The best guess at the score: the TT's score if its bound shows that `eval` is off, or else
    /// `eval`.
    pub estimate: Score,
    /// Whether the static evaluation is higher than on the mover's last turn. In the move loop, an
    /// evaluation that reaches beta also counts.
    pub improving: bool,
    /// By how much it is higher, within [`MOST_IMPROVEMENT`].
    pub improvement: i32,
}

impl<T: Tier> Searcher<'_, T> {
    /// Negamax with fail-soft alpha-beta: returns the score of `position`. A score outside the
    /// request's window is only a bound.
    #[inline(always)]
    pub fn search<N: NodeKind>(
        &mut self,
        parent: &Position,
        position: &Position,
        request: Request,
    ) -> Score {
        if request.depth <= 0 {
            return self.quiesce::<N::Child>(position, request.ply, request.alpha, request.beta);
        }
        self.tier.enter(
            #[inline(always)]
            || {
                self.node::<N>(Node::new(
                    parent,
                    position,
                    request,
                    self.stack.continuations(request.ply),
                ))
            },
        )
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn node<N: NodeKind>(&mut self, mut node: Node) -> Score {
        self.enter_node::<N>(&node);
        if !N::IS_ROOT {
            if let Some(score) = self.early_exit(&mut node) { return score; }
            if let Some(score) = mate_distance_pruning(&mut node) { return score; }
            if let Some(score) = self.mate_table_cutoff::<N>(&node) { return score; }
        }
        self.probe_tt::<N>(&mut node);
        if let Some(score) = self.tt_cutoff::<N>(&node) { return score; }
        if let Some(score) = self.tablebase_cutoff::<N>(&node) { return score; }
        if let Some(mv) = node.tt_entry.best_move {
            self.prefetch_child(node.position, mv);
        }
        self.stack[node.ply].tt_move = node.tt_entry.best_move;
        self.stack[node.ply].was_pv = node.tt_entry.was_pv;
        self.static_evaluation(&mut node);
        self.update_history_from_eval(&node);
        self.hindsight_reduction::<N>(&mut node);
        if !N::IS_PV && !node.position.in_check() && node.excluded.is_none() {
            if let Some(score) = self.razoring(&node) { return score; }
            if let Some(score) = self.reverse_futility_pruning(&node) { return score; }
            if let Some(score) = self.null_move_pruning(&node) { return score; }
            if let Some(score) = self.probcut(&node) { return score; }
        }
        node.improving |= !node.position.in_check() && node.eval >= node.beta;
        if let Some(score) = self.tt_probcut::<N>(&node) { return score; }
        self.internal_iterative_reduction::<N>(&mut node);
        let extension = match self.singular_extension::<N>(&node) {
            ControlFlow::Break(score) => return score,
            ControlFlow::Continue(extension) => extension,
        };
        self.search_moves::<N>(&mut node, extension)
    }

    /// Resets the stack entries that this node and its children will use.
    #[inline(always)]
    pub(super) fn enter_node<N: NodeKind>(&mut self, node: &Node) {
        self.stack[node.ply + 2].cutoffs = 0;
        if N::IS_PV {
            self.stack.pv[node.ply].clear();
            self.root.selective_depth = self.root.selective_depth.max(node.ply);
        }
    }

    /// Returns a score if the node needs no search: it is drawn or too deep, or the
    /// search has been aborted.
    #[inline(always)]
    pub(super) fn early_exit(&mut self, node: &mut Node) -> Option<Score> {
        if self.aborted || node.ply >= MAX_PLY || self.is_drawn(node.position, node.ply) {
            return Some(Score::DRAW);
        }
        // Upcoming repetition: a side that can repeat a position scores at least a draw.
        if node.alpha < Score::DRAW && self.has_upcoming_repetition(node.position, node.ply) {
            node.alpha = Score::DRAW;
        }
        (node.alpha >= node.beta).then_some(node.alpha)
    }

    /// Transposition table (TT) probe. At the root, the last best move replaces the TT move.
    #[inline(always)]
    pub(super) fn probe_tt<N: NodeKind>(&self, node: &mut Node) {
        node.tt_entry = self.task.tt.probe(node.position, node.ply);
        node.tt_entry.was_pv |= N::IS_PV;
        if N::IS_ROOT && self.root.pv_move.is_some() {
            node.tt_entry.best_move = self.root.pv_move;
        }
    }

    /// Static evaluation: sets the node's `eval`, and the four fields after it.
    #[inline(always)]
    pub(super) fn static_evaluation(&mut self, node: &mut Node) {
        let (position, ply) = (node.position, node.ply);
        if position.in_check() {
            (self.stack[ply].eval, node.tt_entry.eval) = (None, None);
            return;
        }
        let raw = match node.tt_entry.eval {
            Some(raw) => raw,
            None => {
                node.tt_entry.eval = Some(self.evaluate(position));
                // Store the evaluation now, so that it is kept even if the node is pruned.
                self.task.tt.store(position, ply, node.tt_entry);
                node.tt_entry.eval.unwrap_or_default()
            }
        };
        // Scale the evaluation towards a draw as the halfmove clock rises.
        let horizon = tuned::rule50_scale();
        let biased = i32::from(raw) + bias(self.task.contempt, position, ply);
        let faded = biased * (horizon - position.halfmove_clock().min(100) as i32) / horizon;
        let correction = self.corrections.get(position, node.continuations);
        (node.eval, node.uncertainty) = (Score::estimate(faded + correction), correction.abs());
        let tt_knows_better = node.tt_entry.settles(node.eval) && !node.tt_entry.score.is_proven();
        node.estimate = if tt_knows_better { node.tt_entry.score } else { node.eval };
        let earlier = self.stack.before(ply, 2).eval.or(self.stack.before(ply, 4).eval);
        let improvement = earlier.map_or(0, |earlier| node.eval - earlier);
        node.improvement = improvement.clamp(-MOST_IMPROVEMENT, MOST_IMPROVEMENT);
        node.improving = improvement > 0;
        self.stack[ply].eval = Some(node.eval);
    }
}

impl<'p> Node<'p> {
    #[inline(always)]
    pub fn new(
        parent: &'p Position,
        position: &'p Position,
        request: Request,
        continuations: ContinuationKeys,
    ) -> Self {
        let Request { ply, depth, alpha, beta, cut_node, excluded } = request;
        Self {
            position,
            parent,
            ply,
            depth: depth.min(MAX_PLY as i32),
            alpha,
            beta,
            cut_node,
            excluded,
            continuations,
            tt_entry: TtEntry::UNKNOWN,
            eval: Score::DRAW,
            uncertainty: 0,
            estimate: Score::DRAW,
            improving: false,
            improvement: 0,
        }
    }
}

/// Mate distance pruning (MDP): no line from here can beat a mate that is nearer the root.
#[inline(always)]
fn mate_distance_pruning(node: &mut Node) -> Option<Score> {
    node.alpha = node.alpha.max(Score::mated_at(node.ply));
    node.beta = node.beta.min(Score::mate_at(node.ply + 1));
    (node.alpha >= node.beta).then_some(node.alpha)
}
