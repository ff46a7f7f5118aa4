//! The basic mates and pawn endings, which are played out against perfect defence.

use super::read_listed;
use crate::coach::attempt::PLAY_OUT;
use crate::record::GameTree;

/// Each line has a title, a FEN, the best play and advice, with tabs between them. The mate tables
/// or the bitbase hold every position.
const LIST: &str = include_str!("endings.tsv");

/// Each ending's title and its puzzle, the easiest first.
pub fn endings() -> impl Iterator<Item = (&'static str, GameTree)> {
    LIST.lines().map(read_listed).map(|(title, mut puzzle, advice)| {
        puzzle.set_tag("Event", title);
        puzzle.set_tag(PLAY_OUT, "win");
        puzzle.annotations_mut(GameTree::ROOT).comments.push(format!("Play on to mate. {advice}"));
        (title, puzzle)
    })
}
