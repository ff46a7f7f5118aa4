//! What a search tells its caller.

use crate::chess::Move;
use crate::search::{Line, Statistics};

/// A report from [`Engine::search`](super::Engine::search).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A line has been found. With `MultiPV` they come in whole sets, from rank 1 down.
    Line(Line, Statistics),
    /// A long search has begun on another root move.
    CurrentMove {
        /// The iteration being searched.
        depth: u32,
        /// The move.
        mv: Move,
        /// Its place in the order of search, from 1.
        number: usize,
    },
    /// The search for a mate has proved that there is none.
    NoMate {
        /// There is no mate in this many moves.
        moves: u32,
    },
    /// Something that the user should know, such as that a tablebase file is damaged.
    Notice(String),
    /// There is nothing to search.
    NoLegalMove {
        /// Whether that is mate, not stalemate.
        mated: bool,
    },
    /// The search has ended. Its best move is the first move of the last line of rank 1.
    Finished {
        /// The move to play, if there is a legal one.
        best: Option<Move>,
        /// The reply to expect.
        ponder: Option<Move>,
    },
}
