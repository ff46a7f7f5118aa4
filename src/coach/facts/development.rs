//! Bringing the pieces out.

use super::{Fact, Step, Subject};
use crate::chess::{Bitboard, Color, Kind, Position};
use crate::coach::phase::Phase;
use crate::coach::tactics::board::{from_centre, is_on_the_rim, targets};

/// The knights and bishops on their first rank.
fn undeveloped(position: &Position, side: Color) -> Bitboard {
    let minors = position.pieces(side, Kind::Knight) | position.pieces(side, Kind::Bishop);
    minors & Bitboard::rank(side.relative_rank(0))
}

/// A knight or a bishop leaves its first rank.
pub fn find(step: &Step) -> Option<Fact> {
    let count = |position| undeveloped(position, step.side).count();
    let develops = count(step.after) < count(step.before) && step.phase() != Phase::Ending;
    develops.then_some(())?;
    let near = if step.is_taken() { Bitboard::EMPTY } else { targets(step.after, step.to) };
    let prey =
        step.new_prey().into_iter().find(|man| man.kind != Kind::Pawn && near.contains(man.square));
    let attack = prey.map(|piece| format!(" with an attack on {piece}")).unwrap_or_default();
    let words = format!("develops the {}{attack}", step.kind);
    Some(Fact::merit(Subject::Development, "Bring a new piece into play.", words))
}

/// The move spends time on something else, while two pieces have yet to come out.
pub fn neglects(step: &Step) -> Option<Fact> {
    let is_free =
        !step.mv.is_capture() && !step.before.in_check() && !step.endangered().contains(step.from);
    let is_early =
        step.phase() == Phase::Opening && undeveloped(step.before, step.side).has_several();
    let is_out = step.from.rank() != step.side.relative_rank(0);
    let words = match step.kind {
        Kind::Knight | Kind::Bishop | Kind::Queen if is_out => {
            format!("moves the {} again before developing", step.kind)
        }
        Kind::Queen if step.side.relative_rank(step.to.rank()) > 1 => {
            "brings the queen out too early".into()
        }
        Kind::Pawn
            if is_on_the_rim(step.from)
                || from_centre(step.to) >= 2 && step.side.relative_rank(step.to.rank()) > 2 =>
        {
            "spends time on a wing pawn".into()
        }
        _ => return None,
    };
    (is_free && is_early).then(|| Fact::fault(Subject::Development, words))
}
