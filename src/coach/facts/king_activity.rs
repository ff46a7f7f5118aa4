//! The king as a fighting piece in an ending.

use super::{Fact, Step, Subject};
use crate::chess::{Color, Kind};
use crate::coach::tactics::board::{from_centre, pieces};

const HINT: &str = "In an ending, the king is a strong piece.";

pub fn is_safe_to_roam(step: &Step) -> bool {
    step.after.pieces(!step.side, Kind::Queen).is_empty() && pieces(step.after, !step.side) <= 13
}

/// The king takes the opposition, goes for a pawn or comes to the centre.
pub fn find(step: &Step) -> Option<Fact> {
    (step.kind == Kind::King && step.is_quiet() && is_safe_to_roam(step)).then_some(())?;
    let (enemy, line) = (step.after.king(!step.side), step.line());
    let is_opposite = Color::ALL.iter().all(|&side| pieces(step.after, side) == 0)
        && step.to.distance(enemy) == 2
        && (enemy.file() == step.to.file() || enemy.rank() == step.to.rank());
    let walk = line.plies().iter().step_by(2).take(4);
    let mut walk = walk.take_while(|(position, mv)| mv.from() == position.king(step.side));
    let goal = walk.find(|(position, mv)| {
        position.victim(*mv) == Some(Kind::Pawn) && step.after.by_kind(Kind::Pawn).contains(mv.to())
    });
    let words = match goal {
        Some((_, mv)) if step.to.distance(mv.to()) == 1 => return None,
        Some((_, mv)) => format!("goes for the pawn on {}", mv.to()),
        None if is_opposite => "takes the opposition".into(),
        None if from_centre(step.to) < from_centre(step.from) => "activates the king".into(),
        None => return None,
    };
    Some(Fact::merit(Subject::Endings, HINT, words))
}

/// The king leaves the centre, where the better move keeps it near.
pub fn strays(step: &Step) -> Option<Fact> {
    let better = step.branch.rival.as_ref()?.position(1).king(step.side);
    let strays = step.kind == Kind::King
        && step.is_quiet()
        && is_safe_to_roam(step)
        && from_centre(step.to) > from_centre(step.from).max(from_centre(better));
    strays.then(|| Fact::fault(Subject::Endings, "takes the king away from the centre"))
}
