//! The basic mates and pawn endings, which are played out against perfect defence.

use super::read_listed;
use crate::chess::{Game, Kind, Move};
use crate::coach::analyst::{Analysis, Analyst};
use crate::coach::attempt::PLAY_OUT;
use crate::coach::eval::Eval;
use crate::record::GameTree;

/// Each line has a title, a FEN, the best play and advice, with tabs between them. The mate tables
/// or the bitbase hold every position.
const LIST: &str = include_str!("endings.tsv");
/// The nodes that tell a win from a draw in these endings.
const VERDICT: u64 = 500;

/// Each ending's title and its puzzle, the easiest first.
pub fn endings() -> impl Iterator<Item = (&'static str, GameTree)> {
    LIST.lines().map(read_listed).map(|(title, mut puzzle, advice)| {
        puzzle.set_tag("Event", title);
        puzzle.set_tag(PLAY_OUT, "win");
        puzzle.annotations_mut(GameTree::ROOT).comments.push(format!("Play on to mate. {advice}"));
        (title, puzzle)
    })
}

/// The defence against a pawn that leaves the fewest winning moves, and then the one nearest to it.
///
/// The bitbase has no distances, so a search finds all losses alike and may walk away from the pawn.
pub fn stubborn_reply(analyst: &mut Analyst, game: &Game) -> Option<Move> {
    let (position, attacker) = (game.position(), !game.position().side_to_move());
    let pawn = position.pieces(attacker, Kind::Pawn).first()?;
    position.legal_moves().into_iter().min_by_key(|&reply| {
        let mut next = game.clone();
        next.play(reply);
        let wins = next.position().legal_moves().into_iter().filter(|&mv| {
            let mut end = next.clone();
            end.play(mv);
            let after = Analysis::of_ending(&end).unwrap_or_else(|| analyst.analyse(&end, VERDICT));
            after.eval.lead(attacker) >= Eval::WON
        });
        let to = reply.to();
        (wins.count(), to.file().abs_diff(pawn.file()), to.rank().abs_diff(pawn.rank()))
    })
}
