//! The moves at the root, and how the present iteration stands.

use super::{Bound, Line, Score};
use crate::chess::{Move, Position};

struct RootMove {
    mv: Move,
    /// The nodes spent on it, in all iterations.
    nodes: u64,
}

/// What the root knows beyond an ordinary node.
pub struct Root {
    moves: Vec<RootMove>,
    /// The iteration being searched.
    pub depth: i32,
    /// The furthest ply reached in the search for the present line.
    pub furthest_ply: usize,
    /// The lines that this iteration has finished, whose moves are not searched again.
    pub finished: Vec<Line>,
    /// The move to try first.
    pub favourite: Option<Move>,
    /// The best line so far in the search for the present one.
    pub candidate: Option<Line>,
    /// The time ran out while pondering, so the search ends on the hit.
    pub is_overdue: bool,
}

impl Root {
    /// The root with the legal moves among `only`, or with all if there are none.
    pub fn new(position: &Position, only: &[Move]) -> Self {
        let mut moves = position.legal_moves();
        if moves.iter().any(|mv| only.contains(mv)) {
            moves.retain(|mv| only.contains(mv));
        }
        Self {
            moves: moves.into_iter().map(|mv| RootMove { mv, nodes: 0 }).collect(),
            depth: 0,
            furthest_ply: 0,
            finished: Vec::new(),
            favourite: None,
            candidate: None,
            is_overdue: false,
        }
    }

    /// The moves to choose among.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.moves.iter().map(|root_move| root_move.mv)
    }

    /// Whether `mv` may begin the present line.
    pub fn allows(&self, mv: Move) -> bool {
        self.moves().any(|allowed| allowed == mv)
            && self.finished.iter().all(|line| line.moves[0] != mv)
    }

    pub fn add_effort(&mut self, mv: Move, nodes: u64) {
        self.moves
            .iter_mut()
            .filter(|root_move| root_move.mv == mv)
            .for_each(|root_move| root_move.nodes += nodes);
    }

    /// The part of all nodes that went into `mv`.
    pub fn share_of(&self, mv: Move) -> f64 {
        let total: u64 = self.moves.iter().map(|root_move| root_move.nodes).sum();
        let own = self.moves.iter().find(|root_move| root_move.mv == mv).map_or(0, |own| own.nodes);
        own as f64 / total.max(1) as f64
    }

    /// Makes `moves` the best line so far.
    pub fn propose(&mut self, moves: &[Move], score: Score, bound: Bound) {
        self.favourite = moves.first().copied();
        self.candidate = Some(Line {
            rank: self.finished.len() + 1,
            depth: self.depth as u32,
            selective_depth: self.furthest_ply.max(moves.len()) as u32,
            score,
            bound,
            moves: moves.to_vec(),
        });
    }
}
