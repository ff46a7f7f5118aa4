//! Skewers.

use super::{Fact, Step, Subject};
use crate::chess::Kind;
use crate::coach::tactics::board::{XRay, x_rays};

/// The move attacks a piece that steps aside, and then takes the one behind it.
pub fn find(step: &Step) -> Option<Fact> {
    let (reply, line) = (step.next(1)?, step.line());
    let XRay { front, back, .. } =
        x_rays(step.after, step.to).find(|XRay { front, back, .. }| {
            front.worth() > back.worth()
                && (back.kind != Kind::Pawn || front.kind == Kind::King)
                && reply.from() == front.square
                && [2, 4].into_iter().any(|ply| line.takes(ply, step.to, back.square))
        })?;
    let words = format!("is a skewer of {} and {}", front.kind, back.kind);
    let fact = Fact::forcing(Subject::Skewers, "Look for a skewer.", words);
    Some(fact.named("a skewer").against(&[back]))
}
