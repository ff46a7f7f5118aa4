//! Discovered attacks.

use super::{Fact, Step, Subject};
use crate::chess::{Kind, attacks};
use crate::coach::tactics::Placed;
use crate::coach::tactics::board::{is_threatened, targets};

/// The move uncovers a check, or an attack on a piece which then falls or has to leave another to
/// its fate.
pub fn find(step: &Step) -> Option<Fact> {
    let (after, line) = (step.after, step.line());
    let others = (after.by_color(step.side) & !step.to.bit()).into_iter();
    let all =
        others.flat_map(|slider| targets(after, slider).into_iter().map(move |at| (slider, at)));
    let mut uncovered =
        all.filter(|&(slider, at)| attacks::between(slider, at).contains(step.from));
    let (_, target) = uncovered.find(|&(slider, at)| {
        let falls =
            line.takes(2, slider, at) || line.takes(4, slider, at) && !line.is_quiet_move(2);
        let flees = is_threatened(after, at, slider)
            && line.mv(1).is_some_and(|reply| reply.from() == at)
            && line.mv(2).is_some_and(|next| next.is_capture() && next.from() == step.to);
        match after.piece_on(at).kind() {
            Kind::King => true,
            Kind::Pawn => falls && line.position(3).in_check(),
            Kind::Queen if !is_threatened(after, at, slider) => falls && after.in_check(),
            _ => falls || flees,
        }
    })?;
    let words = format!("is a discovered attack on {}", Placed::at(after, target));
    let fact = Fact::forcing(Subject::DiscoveredAttacks, "Look for a discovered attack.", words);
    // Where the rival move uncovers the same attack, the point lies in the square that is chosen.
    let rival = step.branch.rival.as_ref().and_then(|rival| rival.mv(0)).filter(|_| step.ply == 0);
    (!step.mv.is_castling() && rival.is_none_or(|rival| rival.from() != step.from))
        .then(|| fact.named("a discovered attack"))
}
