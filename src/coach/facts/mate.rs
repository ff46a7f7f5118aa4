//! Forced mates.

use super::{Branch, Fact, SHOWN_PLIES, Subject};
use crate::chess::{Bitboard, Kind, Position, attacks};

/// A mate in up to this many moves is always the point of its line.
pub const SHORT: u32 = 5;

/// The mate that the side has in this line.
pub fn find(branch: &Branch) -> Option<Fact> {
    let (moves, line) = (branch.eval.mate_by(branch.side())?, branch.line.from(branch.first));
    let mate = name(moves, line.end());
    let hint = match moves {
        1 => "You have mate in 1.",
        2 => "You have mate in 2.",
        3 => "You have mate in 3.",
        _ => "You have a forced mate.",
    };
    let words = if moves <= 2 { format!("{mate}: &") } else { format!("{mate}, starting with &") };
    let shown = line.cut(if moves <= 2 { SHOWN_PLIES - 1 } else { 1 });
    (!shown.is_empty()).then(|| Fact::outcome(Subject::Mates, hint, words).citing(shown))
}

/// The name of a mate in so many `moves`, whose line ends in `end`. A long one may not be the shortest.
pub fn name(moves: u32, end: &Position) -> String {
    match moves {
        ..=SHORT if is_on_the_back_rank(end) => format!("a back-rank mate in {moves}"),
        ..=SHORT => format!("mate in {moves}"),
        _ => "a forced mate".into(),
    }
}

/// Whether the king is mated along its first rank, behind its own men.
fn is_on_the_back_rank(position: &Position) -> bool {
    let side = position.side_to_move();
    let (king, rank) = (position.king(side), Bitboard::rank(side.relative_rank(0)));
    let exits = attacks::king(king) & !rank & !position.by_color(side);
    let checkers = position.checkers() & rank & !position.by_kind(Kind::Knight);
    position.is_checkmate() && rank.contains(king) && checkers.any() && exits.is_empty()
}
