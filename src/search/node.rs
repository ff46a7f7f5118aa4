//! A node of the alpha-beta tree: its steps, in order.

use std::ops::ControlFlow;

use super::history::Contexts;
use super::searcher::Searcher;
use super::table::Entry;
use super::{MAX_PLY, Score, parameters as tuned};
use crate::chess::{Move, Position};
use crate::cpu::Tier;

/// A node's place in the tree, known at compile time.
pub trait NodeKind {
    const IS_ROOT: bool;
    /// Whether the window is open, so that the node may lie on the principal variation.
    const IS_PV: bool;
    /// The kind of a child that is searched with this node's whole window.
    type Child: NodeKind;
}

/// The root.
pub struct RootNode;
/// A node whose exact score is wanted.
pub struct PvNode;
/// A node that only has to be shown above or below one score.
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

/// What a parent asks of a node.
#[derive(Clone, Copy)]
pub struct Request {
    pub ply: usize,
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    /// Whether the node is expected to fail high.
    pub expects_cutoff: bool,
    /// A move to leave out, to learn whether any other is as good.
    pub excluded: Option<Move>,
}

impl Request {
    /// Asks only whether the score reaches `beta`.
    #[inline(always)]
    pub fn test(ply: usize, depth: i32, beta: Score, expects_cutoff: bool) -> Self {
        Self { ply, depth, alpha: beta - 1, beta, expects_cutoff, excluded: None }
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
    pub expects_cutoff: bool,
    pub excluded: Option<Move>,
    pub contexts: Contexts,
    /// What the table knew, with the network's score and this node's PV status added.
    pub entry: Entry,
    /// The network's score, corrected. In check there is none, and this is a draw.
    pub eval: Score,
    /// The size of that correction, which is large where the network cannot be trusted.
    pub uncertainty: i32,
    /// The best guess at the score: the table's if that is a better one than `eval`.
    pub estimate: Score,
    /// Whether the mover's position is better than on its last turn. For its moves, reaching beta
    /// counts too.
    pub improving: bool,
}

impl<T: Tier> Searcher<'_, T> {
    /// The score of `position`. Outside the request's window it is only a bound.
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
                    self.path.contexts(request.ply),
                ))
            },
        )
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn node<N: NodeKind>(&mut self, mut node: Node) -> Score {
        self.open::<N>(&node);
        if !N::IS_ROOT {
            if let Some(score) = self.end_of_line(&mut node) { return score; }
            if let Some(score) = mate_distance(&mut node) { return score; }
        }
        self.consult_table::<N>(&mut node);
        if let Some(score) = self.table_cutoff::<N>(&node) { return score; }
        if let Some(score) = self.tablebase_cutoff::<N>(&node) { return score; }
        self.assess(&mut node);
        self.learn_from_eval_change(&node);
        self.reconsider_reduction::<N>(&mut node);
        if !N::IS_PV && !node.position.in_check() && node.excluded.is_none() {
            if let Some(score) = self.razor(&node) { return score; }
            if let Some(score) = self.reverse_futility(&node) { return score; }
            if let Some(score) = self.null_move(&node) { return score; }
            if let Some(score) = self.probcut(&node) { return score; }
        }
        node.improving |= !node.position.in_check() && node.eval >= node.beta;
        if let Some(score) = self.table_probcut::<N>(&node) { return score; }
        self.reduce_without_table_move::<N>(&mut node);
        let extension = match self.test_singularity::<N>(&node) {
            ControlFlow::Break(score) => return score,
            ControlFlow::Continue(extension) => extension,
        };
        self.search_moves::<N>(&mut node, extension)
    }

    /// Clears what earlier nodes at this ply have left.
    #[inline(always)]
    pub(super) fn open<N: NodeKind>(&mut self, node: &Node) {
        self.path[node.ply + 2].cutoffs = 0;
        if N::IS_PV {
            self.path.lines[node.ply].clear();
            self.root.furthest_ply = self.root.furthest_ply.max(node.ply);
        }
    }

    /// The score of a node that is drawn or overlooked, or that the search cannot go past.
    #[inline(always)]
    pub(super) fn end_of_line(&mut self, node: &mut Node) -> Option<Score> {
        if self.aborted || node.ply >= MAX_PLY || self.is_drawn(node.position, node.ply) {
            return Some(Score::DRAW);
        }
        // An overlooked move counts as lost, so its parent looks on. As no mate, it claims none.
        if self.flaws.is_some_and(|flaws| self.is_overlooked(flaws, node.position, node.ply)) {
            return Some(Score::LEAST_WIN);
        }
        // A mover who can repeat a position has a draw in hand.
        if node.alpha < Score::DRAW && self.can_repeat(node.position, node.ply) {
            node.alpha = Score::DRAW;
        }
        (node.alpha >= node.beta).then_some(node.alpha)
    }

    #[inline(always)]
    pub(super) fn consult_table<N: NodeKind>(&self, node: &mut Node) {
        node.entry = self.task.table.probe(node.position, node.ply);
        node.entry.was_pv |= N::IS_PV;
        if N::IS_ROOT && self.root.favourite.is_some() {
            node.entry.best_move = self.root.favourite;
        }
    }

    /// Gives the node its static score, and what follows from that.
    #[inline(always)]
    pub(super) fn assess(&mut self, node: &mut Node) {
        let (position, ply) = (node.position, node.ply);
        if position.in_check() {
            (self.path[ply].eval, node.entry.eval) = (None, None);
            return;
        }
        let raw = match node.entry.eval {
            Some(raw) => raw,
            None => {
                node.entry.eval = Some(self.evaluate(position));
                // Stored now, it is kept even if the node is pruned.
                self.task.table.store(position, ply, node.entry);
                node.entry.eval.unwrap_or_default()
            }
        };
        // An advantage is worth less as the fifty-move rule nears.
        let horizon = tuned::fading_plies();
        let faded =
            i32::from(raw) * (horizon - position.halfmove_clock().min(100) as i32) / horizon;
        let correction = self.corrections.get(position, node.contexts);
        (node.eval, node.uncertainty) = (Score::estimate(faded + correction), correction.abs());
        let table_knows_better = node.entry.settles(node.eval) && !node.entry.score.is_proven();
        node.estimate = if table_knows_better { node.entry.score } else { node.eval };
        let earlier = self.path.before(ply, 2).eval.or(self.path.before(ply, 4).eval);
        node.improving = earlier.is_some_and(|earlier| node.eval > earlier);
        self.path[ply].eval = Some(node.eval);
    }
}

impl<'p> Node<'p> {
    #[inline(always)]
    pub fn new(
        parent: &'p Position,
        position: &'p Position,
        request: Request,
        contexts: Contexts,
    ) -> Self {
        let Request { ply, depth, alpha, beta, expects_cutoff, excluded } = request;
        Self {
            position,
            parent,
            ply,
            depth: depth.min(MAX_PLY as i32),
            alpha,
            beta,
            expects_cutoff,
            excluded,
            contexts,
            entry: Entry::UNKNOWN,
            eval: Score::DRAW,
            uncertainty: 0,
            estimate: Score::DRAW,
            improving: false,
        }
    }
}

/// No line from here can beat a mate that is already nearer the root.
#[inline(always)]
fn mate_distance(node: &mut Node) -> Option<Score> {
    node.alpha = node.alpha.max(Score::mated_at(node.ply));
    node.beta = node.beta.min(Score::mate_at(node.ply + 1));
    (node.alpha >= node.beta).then_some(node.alpha)
}
