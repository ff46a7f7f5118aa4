//! What a player trains between games: openings, motifs and endings, and the progress that shows.

mod endings;
mod history;
pub mod motifs;
mod openings;
mod progress;
mod repertoire;
#[cfg(test)]
mod tests;

pub use self::endings::{endings, stubborn_reply};
pub use self::history::{OwnError, OwnGame, Verdict};
pub use self::openings::{OpeningTree, Tally, popular_moves};
pub use self::progress::{Series, progress};
pub use self::repertoire::{Prepared, REPERTOIRE, Repertoire};
pub use super::facts::Subject;
use crate::chess::Position;
use crate::record::GameTree;

/// A line of a built-in list: its label, and its puzzle with the list's note on it.
fn read_listed(line: &'static str) -> (&'static str, GameTree, &'static str) {
    let read = || {
        let [label, fen, moves, note] = Vec::from_iter(line.split('\t')).try_into().ok()?;
        let mut puzzle = GameTree::new(Position::from_fen(fen).ok()?);
        moves.split(' ').try_fold(GameTree::ROOT, |node, san| {
            puzzle.add_move(node, puzzle.position(node).parse_move(san).ok()?).ok()
        })?;
        Some((label, puzzle, note))
    };
    read().expect("a test checks the lists")
}
