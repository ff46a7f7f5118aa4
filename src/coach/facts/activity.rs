//! Good and bad squares for a piece.

use super::{Fact, Step, Subject, development};
use crate::chess::{Bitboard, Color, Kind, Position, attacks};
use crate::coach::tactics::board::{ahead, from_centre, is_on_the_rim, neighbours, room, select};

const HINT: &str = "One of your pieces has a better square.";

/// Knights far forward that a pawn backs, and that no pawn can drive off.
fn outposts(position: &Position, side: Color) -> Bitboard {
    let backed = attacks::pawns(side, position.pieces(side, Kind::Pawn));
    select(position.pieces(side, Kind::Knight) & backed, |at| {
        (3..=5).contains(&side.relative_rank(at.rank()))
            && (1..=6).contains(&at.file())
            && (position.pieces(!side, Kind::Pawn) & neighbours(at) & ahead(side, at)).is_empty()
    })
}

/// A knight goes to an outpost, at once or with its next move.
pub fn outpost(step: &Step) -> Option<Fact> {
    let words = match step.branch.step(step.ply + 2).filter(|next| next.from == step.to) {
        _ if step.reaches(outposts) => format!("takes the outpost on {}", step.to),
        Some(next) if next.reaches(outposts) => format!("heads for the outpost on {}", next.to),
        _ => return None,
    };
    Some(Fact::merit(Subject::PiecePlay, "There is a strong square for a knight.", words))
}

/// A piece comes to the centre, or to a square where it has half as much room again.
pub fn improves(step: &Step) -> Option<Fact> {
    let is_piece = ![Kind::Pawn, Kind::King].contains(&step.kind);
    (is_piece && !step.mv.is_capture() && !step.is_taken() && development::find(step).is_none())
        .then_some(())?;
    let (had, has) = (room(step.before, step.from), room(step.after, step.to));
    let verb = match from_centre(step.to) == 0 && from_centre(step.from) > 0 {
        true if has >= had && step.kind != Kind::Rook => "centralises",
        _ if has >= had + 2 && 2 * has >= 3 * had => "activates",
        _ => return None,
    };
    let check = if step.after.in_check() { " with check" } else { "" };
    Some(Fact::merit(Subject::PiecePlay, HINT, format!("{verb} the {}{check}", step.kind)))
}

/// A piece goes back or to the rim, and loses half of its room.
pub fn worsens(step: &Step) -> Option<Fact> {
    let is_piece = ![Kind::Pawn, Kind::King].contains(&step.kind);
    (is_piece && step.is_quiet() && !step.is_taken() && step.new_prey().is_empty()).then_some(())?;
    let [from, to] = [step.from, step.to].map(|at| step.side.relative_rank(at.rank()));
    let (had, has) = (room(step.before, step.from), room(step.after, step.to));
    let words = match step.kind {
        Kind::Knight if is_on_the_rim(step.to) && has <= had => "puts the knight on the rim".into(),
        kind if to < from && 2 * has <= had => format!("retreats the {kind} to a passive square"),
        _ => return None,
    };
    Some(Fact::fault(Subject::PiecePlay, words))
}
