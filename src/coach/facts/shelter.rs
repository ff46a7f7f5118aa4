//! The pawns in front of a king.

use super::{Fact, Step, Subject, Trial};
use crate::chess::{Bitboard, Color, Kind, Position, attacks};
use crate::coach::phase::Phase;
use crate::coach::tactics::board::{faces_attack, is_on_the_rim, neighbours, select};

/// The pawns that shelter a king on the wing, or the f-pawn beside a king that has yet to castle.
fn shelter(position: &Position, side: Color) -> Bitboard {
    let king = position.king(side);
    let files = match king.file() {
        3 | 4 => Bitboard::file(5),
        _ => neighbours(king) | Bitboard::file(king.file()),
    };
    let is_home = side.relative_rank(king.rank()) < 2 && faces_attack(position, side);
    select(position.pieces(side, Kind::Pawn) & files, |at| is_home && at.distance(king) <= 2)
}

/// A capture takes a pawn of the shelter, or draws one off its file.
pub fn breaks(step: &Step) -> Option<Fact> {
    let (pawns, reply) = (shelter(step.before, !step.side), step.next(1)?);
    let is_drawn_off = step.is_taken()
        && pawns.contains(reply.from())
        && reply.from().file() == step.after.king(!step.side).file();
    let breaks = step.mv.is_capture()
        && (pawns.contains(step.to) || is_drawn_off)
        && faces_attack(step.later(1), !step.side);
    let hint = "Think of your opponent's king.";
    breaks.then(|| Fact::forcing(Subject::KingSafety, hint, "breaks up the king's shelter"))
}

/// A pawn of the shelter moves. One step by a rook's pawn does no harm.
pub fn loosens(step: &Step) -> Option<Fact> {
    let is_harmless =
        is_on_the_rim(step.from) && step.from.distance(step.to) == 1 && !step.mv.is_capture();
    let fact = Fact::fault(Subject::KingSafety, "weakens the king's shelter");
    // A pass cannot stand in for a capture.
    let trial = if step.mv.is_capture() { Trial::Require } else { Trial::Pass };
    (shelter(step.before, step.side).contains(step.from) && !is_harmless)
        .then(|| fact.tested_by(trial))
}

/// A pawn gives a king on the back rank a square to go to.
pub fn makes_room(step: &Step) -> Option<Fact> {
    let king = step.before.king(step.side);
    let exits = attacks::king(king) & !Bitboard::rank(king.rank());
    let is_shut_in = step.side.relative_rank(king.rank()) == 0
        && (exits & !step.before.pieces(step.side, Kind::Pawn)).is_empty()
        && step.before.pieces(!step.side, Kind::Rook).any();
    let fact = Fact::merit(
        Subject::KingSafety,
        "Think of your back rank.",
        "gives the king an escape square",
    );
    (is_shut_in && exits.contains(step.from) && step.is_quiet() && step.phase() != Phase::Opening)
        .then_some(fact)
}
