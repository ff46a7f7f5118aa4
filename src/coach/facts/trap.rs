//! Trapped pieces.

use super::{Fact, Step, Subject};
use crate::chess::Kind;
use crate::coach::tactics::Placed;
use crate::coach::tactics::board::pins;

const HINT: &str = "You can trap a piece.";

/// The move attacks a piece that has no safe square.
pub fn find(step: &Step) -> Option<Fact> {
    let (after, moves) = (step.after, step.after.legal_moves());
    let is_trapped = |piece: &Placed| {
        let mut escapes = moves.iter().filter(|mv| mv.from() == piece.square);
        piece.kind != Kind::Pawn
            && pins(after, step.side).all(|pin| pin.front != *piece)
            && escapes.all(|&mv| !after.see(mv, -Kind::Pawn.value()))
    };
    let can_be_taken = moves.iter().any(|&mv| mv.to() == step.to && after.see(mv, 0));
    (!after.in_check() && !can_be_taken).then_some(())?;
    let piece = step.new_prey().into_iter().find(is_trapped)?;
    let words = format!("traps {piece}");
    let fact = Fact::forcing(Subject::TrappedPieces, HINT, words);
    // The defender may give up another piece to free it.
    let is_ransomed = step.next(1).is_some_and(|reply| !after.see(reply, -Kind::Pawn.value()));
    (is_ransomed || step.line().capture_of(piece.square, 1).is_some()).then(|| fact.named("a trap"))
}

/// The attacked piece falls. That its safe squares are no better is for a search to show.
pub fn leaves_no_good_square(step: &Step) -> Option<Fact> {
    let piece = *step.new_prey().first()?;
    let fact =
        Fact::forcing(Subject::TrappedPieces, HINT, format!("leaves {piece} no good square"));
    let capture = step.branch.step(step.ply + step.line().cut(6).capture_of(piece.square, 1)?)?;
    capture.before.see(capture.mv, Kind::Pawn.value()).then_some(fact)
}
