//! The root moves, and the state of the present iteration.

use std::cmp::Reverse;

use super::{Bound, Line, Score};
use crate::chess::{Move, MoveList, Position};

struct RootMove {
    mv: Move,
    /// The nodes spent on it, in all iterations.
    nodes: u64,
    /// Its score by the tablebases.
    known: Option<Score>,
    /// Its line from the last iteration in which it was the best move.
    line: Option<Line>,
}

/// The state that the root has in addition to an ordinary node's.
pub struct Root {
    /// The moves to choose among, sorted by their tablebase scores, best first.
    moves: Vec<RootMove>,
    /// The iteration being searched.
    pub depth: i32,
    /// The furthest ply reached in the search for the present line.
    pub selective_depth: usize,
    /// The MultiPV lines that this iteration has finished. Their first moves are not searched
    /// again.
    pub finished: Vec<Line>,
    /// The move to try first.
    pub pv_move: Option<Move>,
    /// The best result so far for the line that is being searched.
    pub candidate: Option<Line>,
    /// How often the best move has changed in this search of the root.
    pub best_move_changes: u32,
}

impl Root {
    /// A root with the [`playable_moves`]. `known` holds their tablebase scores, if there are any.
    pub fn new(position: &Position, only: &[Move], known: &[(Move, Score)]) -> Self {
        let known = |mv| known.iter().find(|known| known.0 == mv).map(|known| known.1);
        let root_move = |mv| RootMove { mv, nodes: 0, known: known(mv), line: None };
        let mut moves = Vec::from_iter(playable_moves(position, only).into_iter().map(root_move));
        moves.sort_by_key(|root_move| Reverse(root_move.known));
        Self {
            moves,
            depth: 0,
            selective_depth: 0,
            finished: Vec::new(),
            pv_move: None,
            candidate: None,
            best_move_changes: 0,
        }
    }

    /// The moves to choose among.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.moves.iter().map(|root_move| root_move.mv)
    }

    /// Whether `mv` may begin the present line. It must not begin a finished line, and no remaining
    /// move may have a better tablebase score.
    pub fn allows(&self, mv: Move) -> bool {
        let is_left = |mv| self.finished.iter().all(|line| line.moves[0] != mv);
        let Some(own) = self.find(mv).filter(|_| is_left(mv)) else { return false };
        !self
            .moves
            .iter()
            .take_while(|other| other.known > own.known)
            .any(|other| is_left(other.mv))
    }

    fn find(&self, mv: Move) -> Option<&RootMove> {
        self.moves.iter().find(|root_move| root_move.mv == mv)
    }

    pub fn add_nodes(&mut self, mv: Move, nodes: u64) {
        self.moves
            .iter_mut()
            .filter(|root_move| root_move.mv == mv)
            .for_each(|root_move| root_move.nodes += nodes);
    }

    /// Keeps the best line of an iteration, for [`Root::exact_line_for`].
    pub fn remember(&mut self, line: &Line) {
        if let Some(root_move) = self.moves.iter_mut().find(|own| own.mv == line.moves[0]) {
            root_move.line = Some(line.clone());
        }
    }

    /// The line to end a search on. GUIs show a bound as if it were the score, so one gives way to
    /// an earlier exact line of the same move. A proven win says more than that line, and stays.
    pub fn exact_line_for(&self, line: Line) -> Line {
        let is_loose = line.bound != Bound::Exact && !line.score.is_win();
        let earlier = self.find(line.moves[0]).and_then(|root_move| root_move.line.clone());
        earlier.filter(|_| is_loose).unwrap_or(line)
    }

    /// The fraction of all nodes that was spent on `mv`.
    pub fn share_of(&self, mv: Move) -> f64 {
        let total: u64 = self.moves.iter().map(|root_move| root_move.nodes).sum();
        let own = self.find(mv).map_or(0, |own| own.nodes);
        own as f64 / total.max(1) as f64
    }

    /// Makes `moves` the best line so far.
    pub fn propose(&mut self, moves: &[Move], score: Score, bound: Bound) {
        let earlier = self.pv_move.replace(moves[0]);
        self.best_move_changes += u32::from(self.finished.is_empty() && earlier != Some(moves[0]));
        // The tablebase score replaces the search's, unless the search has found a mate that agrees
        // with it.
        let known = self.find(moves[0]).and_then(|root_move| root_move.known);
        let is_their_mate = |known: Score| {
            known.units().signum() == score.units().signum() && score.plies_to_mate().is_some()
        };
        let (score, bound) = match known {
            Some(known) if !is_their_mate(known) => (known, Bound::Exact),
            _ => (score, bound),
        };
        self.candidate = Some(Line {
            rank: self.finished.len() + 1,
            depth: self.depth as u32,
            selective_depth: self.selective_depth.max(moves.len()) as u32,
            score,
            bound,
            moves: moves.to_vec(),
        });
    }
}

/// The legal moves that are in `only`, or all legal moves if none is.
pub fn playable_moves(position: &Position, only: &[Move]) -> MoveList {
    let mut moves = position.legal_moves();
    if moves.iter().any(|mv| only.contains(mv)) {
        moves.retain(|mv| only.contains(mv));
    }
    moves
}
