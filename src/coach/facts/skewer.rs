//! Skewers.

use super::{Fact, Step, Subject};
use crate::chess::Kind;
use crate::coach::tactics::board::{XRay, x_rays};

/// The move attacks a piece that steps aside, and then takes the one behind it.
pub fn find(step: &Step) -> Option<Fact> {
    let line = step.line();
    // A check or a trade may come in between.
    let leaves =
        |at| [1, 3].into_iter().any(|ply| step.next(ply).is_some_and(|mv| mv.from() == at));
    let XRay { front, back, .. } =
        x_rays(step.after, step.to).find(|XRay { front, back, .. }| {
            front.worth() > back.worth()
                && (back.kind != Kind::Pawn || front.kind == Kind::King)
                && leaves(front.square)
                && [2, 4].into_iter().any(|ply| line.takes(ply, step.to, back.square))
        })?;
    let words = format!("is a skewer of {} and {}", front.kind, back.kind);
    let fact = Fact::forcing(Subject::Skewers, "Look for a skewer.", words);
    Some(fact.named("a skewer").against(&[back]))
}
