//! What a search reports.

use std::time::Duration;

use super::{Bound, Score};
use crate::chess::{Game, Move};

/// A principal variation (PV): the line of play that the search expects, with its score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The line's place among the best ones, from 1.
    pub rank: usize,
    /// The iteration that found it.
    pub depth: u32,
    /// The furthest ply that its search reached.
    pub selective_depth: u32,
    /// Its score, for the side to move.
    pub score: Score,
    /// Whether the score is exact, or only a lower or upper bound.
    pub bound: Bound,
    /// Legal moves that stop where the game ends. With an exact mate score they end in that mate.
    pub moves: Vec<Move>,
}

impl Line {
    /// Whether the line shows a mate by the mover in `moves` or fewer.
    pub(crate) fn is_mate_within(&self, moves: Option<u32>) -> bool {
        let found = self.score.mate_in_moves().filter(|_| self.bound == Bound::Exact);
        found.zip(moves).is_some_and(|(found, wanted)| found > 0 && found as u32 <= wanted)
    }

    /// Replaces this line with `newer`. A fail high cuts a line short, so if `newer` is only the
    /// start of this line, the longer moves are kept: pondering needs a reply.
    pub(super) fn replace_with(&mut self, mut newer: Self) {
        if newer.bound == Bound::Lower && self.moves.starts_with(&newer.moves) {
            newer.selective_depth = newer.selective_depth.max(self.selective_depth);
            newer.moves = std::mem::take(&mut self.moves);
        }
        *self = newer;
    }

    /// Cuts the line where the game ends. If it has a mate score but does not end in that mate, the
    /// score becomes a bound.
    pub(super) fn fit_to(&mut self, game: &Game) {
        let (mut game, mut length) = (game.clone(), 0);
        while length < self.moves.len() && (length == 0 || game.outcome().is_none()) {
            game.play(self.moves[length]);
            length += 1;
        }
        self.moves.truncate(length);
        let is_shown = |plies| plies == length && game.position().is_checkmate();
        if self.bound == Bound::Exact && !self.score.plies_to_mate().is_none_or(is_shown) {
            self.bound = if self.score.is_win() { Bound::Lower } else { Bound::Upper };
        }
    }
}

/// The work done so far, by all threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The positions visited.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// The thousandths of the hash table that this search has filled.
    pub hash_full: u32,
    /// The positions that were found in the tablebases.
    pub tablebase_hits: u64,
}

/// A report from a running search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// A line has been found.
    Line(Line, Statistics),
    /// A long search has begun on the root move `number`, counted from 1.
    CurrentMove { depth: u32, mv: Move, number: usize },
    /// It has been proved that there is no mate in this many moves.
    NoMate { moves: u32 },
}
