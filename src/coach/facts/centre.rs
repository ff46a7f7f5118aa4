//! Pawns in the centre, and pawn breaks.

use super::{Fact, Step, Subject};
use crate::chess::{Color, Kind, Move, Position, Square, attacks};
use crate::coach::phase::Phase;
use crate::coach::tactics::board::{faces_attack, from_centre};

const HINT: &str = "Think of the centre.";

fn centre_pawns(position: &Position, side: Color) -> usize {
    position.pieces(side, Kind::Pawn).into_iter().filter(|&at| from_centre(at) == 0).count()
}

fn is_push(step: &Step) -> bool {
    step.kind == Kind::Pawn && !step.mv.is_capture()
}

/// The enemy pawn that a push attacks, the most central one if there are two.
pub fn struck(step: &Step) -> Option<Square> {
    let pawns = attacks::pawn(step.side, step.to) & step.after.pieces(!step.side, Kind::Pawn);
    pawns.into_iter().min_by_key(|&at| from_centre(at)).filter(|_| is_push(step))
}

/// A pawn break.
pub fn strikes(step: &Step) -> Option<Fact> {
    let at = struck(step)?;
    let is_central =
        (from_centre(at) == 0 || from_centre(step.to) == 0) && step.phase() != Phase::Ending;
    let enemy = !step.side;
    let is_uncastled =
        (3..=4).contains(&step.after.king(enemy).file()) && faces_attack(step.after, enemy);
    let opens = |mv: Move| mv.is_capture() && [at, step.to].contains(&mv.to());
    let backed = attacks::pawn(enemy, at) & step.after.pieces(enemy, Kind::Pawn);
    let words = match backed.first() {
        Some(front) => format!("undermines the pawns on {at} and {front}"),
        None if is_central
            && is_uncastled
            && step.next(1).into_iter().chain(step.next(2)).any(opens) =>
        {
            format!("opens the centre before {enemy} has castled")
        }
        None if is_central => "strikes at the centre".into(),
        _ => format!("is a pawn break against {at}"),
    };
    Some(Fact::merit(Subject::PawnBreaks, "Look for a pawn break.", words))
}

/// A pawn takes one of the opponent's centre pawns.
pub fn takes(step: &Step) -> Option<Fact> {
    let pawns = |position| centre_pawns(position, !step.side);
    let takes =
        step.kind == Kind::Pawn && pawns(step.after) < pawns(step.before) && !step.takes_back();
    let words = format!(
        "{} the centre pawn on {}",
        if step.is_taken() { "trades off" } else { "takes" },
        step.to
    );
    (takes && step.phase() != Phase::Ending)
        .then(|| Fact::merit(Subject::PawnBreaks, "Look at your captures.", words))
}

/// A centre pawn goes past the pawn that attacks it, and stays.
pub fn closes(step: &Step) -> Option<Fact> {
    let pawns = step.before.pieces(!step.side, Kind::Pawn);
    let closes = is_push(step)
        && from_centre(step.from) == 0
        && attacks::pawns(!step.side, pawns).contains(step.from)
        && (step.to.bit().forward(step.side) & pawns).any()
        && !step.is_taken();
    closes.then(|| Fact::merit(Subject::PawnBreaks, HINT, "closes the centre"))
}

/// A pawn comes to the centre.
pub fn occupies(step: &Step) -> Option<Fact> {
    let pawns = |position| centre_pawns(position, step.side);
    let occupies = is_push(step) && pawns(step.after) > pawns(step.before);
    (occupies && !step.is_taken() && struck(step).is_none() && step.phase() != Phase::Ending)
        .then(|| Fact::merit(Subject::Development, HINT, "takes the centre"))
}

/// A pawn crosses the middle of the board, and stays.
pub fn gains_space(step: &Step) -> Option<Fact> {
    let gains = is_push(step) && step.side.relative_rank(step.to.rank()) >= 4 && !step.is_taken();
    gains.then(|| Fact::merit(Subject::PawnBreaks, "You can gain space.", "gains space"))
}

/// A centre pawn is traded off, and the opponent is left with more of them.
pub fn gives_up(step: &Step) -> Option<Fact> {
    let lead = |position| {
        centre_pawns(position, step.side) as i32 - centre_pawns(position, !step.side) as i32
    };
    let gives = step.kind == Kind::Pawn
        && step.mv.is_capture()
        && step.is_taken()
        && from_centre(step.from) == 0
        && lead(step.later(1)) < lead(step.before);
    (gives && step.phase() != Phase::Ending)
        .then(|| Fact::fault(Subject::Development, "gives up the centre"))
}
