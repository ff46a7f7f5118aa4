//! Doubled and isolated pawns.

use super::passed_pawn::passed_pawns;
use super::{Fact, Step, Subject, Trial};
use crate::chess::{Bitboard, Color, Kind, Position};
use crate::coach::tactics::board::{ahead, neighbours, select};

fn doubled(position: &Position, side: Color) -> Bitboard {
    let pawns = position.pieces(side, Kind::Pawn);
    select(pawns, |at| (pawns & Bitboard::file(at.file()) & ahead(side, at)).any())
}

/// A passed pawn is more of an asset, and is left out.
fn isolated(position: &Position, side: Color) -> Bitboard {
    let pawns = position.pieces(side, Kind::Pawn);
    select(pawns & !passed_pawns(position, side), |at| {
        pawns.count() > 3 && (pawns & neighbours(at)).is_empty()
    })
}

/// The weakness that `side` has after the move and its reply, and still has two moves later.
fn new_weakness(step: &Step, side: Color) -> Option<String> {
    let new = |weak: fn(&Position, Color) -> Bitboard| {
        let (had, has) = (weak(step.before, side), weak(step.later(1), side));
        let lasting = has & !had & weak(step.later(5), side);
        lasting.first().filter(|_| has.count() > had.count())
    };
    let doubled = new(doubled).map(|at| format!("doubled {}-pawns", at.file_letter()));
    doubled.or_else(|| new(isolated).map(|at| format!("an isolated pawn on {at}")))
}

/// A trade leaves the opponent with weak pawns.
pub fn damages(step: &Step) -> Option<Fact> {
    let weakness =
        new_weakness(step, !step.side).filter(|_| step.mv.is_capture() && step.is_taken())?;
    (step.branch.step(step.ply + 1)?.kind == Kind::Pawn && step.exchange().points() >= 0)
        .then_some(())?;
    let words = format!("gives {} {weakness}", !step.side);
    Some(
        Fact::forcing(Subject::WeakPawns, "You can damage your opponent's pawns.", words)
            .tested_by(Trial::PutBack(1)),
    )
}

/// A pawn's capture leaves its own side with weak pawns.
pub fn spoils(step: &Step) -> Option<Fact> {
    let weakness = new_weakness(step, step.side)
        .filter(|_| step.mv.is_capture() && step.kind == Kind::Pawn)?;
    Some(
        Fact::fault(Subject::WeakPawns, format!("leaves {} with {weakness}", step.side))
            .tested_by(Trial::PutBack(0)),
    )
}
