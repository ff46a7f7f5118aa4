//! Attacks on a king.

use super::{Fact, Step, Subject};
use crate::chess::{Bitboard, Color, Kind, Position, attacks};
use crate::coach::eval::Eval;
use crate::coach::tactics::board::{faces_attack, select};

const HINT: &str = "Think of your opponent's king.";

/// The pieces of `side` that attack a square next to the enemy king, or near it if it has no pawns.
fn attackers(position: &Position, side: Color) -> Bitboard {
    let (king, near) = (position.king(!side), attacks::king(position.king(!side)));
    let is_bare = (near & position.pieces(!side, Kind::Pawn)).is_empty();
    let zone = if is_bare { select(!Bitboard::EMPTY, |at| at.distance(king) <= 2) } else { near };
    let pieces =
        position.by_color(side) & !position.by_kind(Kind::Pawn) & !position.by_kind(Kind::King);
    select(pieces, |at| (attacks::of(position.piece_on(at), at, position.occupied()) & zone).any())
}

/// A side that stands clearly better begins a series of checks, or gets its queen close with one.
pub fn checks(step: &Step) -> Option<Fact> {
    let goes_on =
        [2, 4].into_iter().any(|ply| step.next(ply).is_some() && step.later(ply).in_check());
    let is_close = step.kind == Kind::Queen && step.to.distance(step.after.king(!step.side)) <= 2;
    let is_attack = step.after.in_check()
        && (goes_on || is_close)
        && step.lead() >= Eval::CLEAR_LEAD
        && step.later(4).pieces(step.side, Kind::Queen).any()
        && attackers(step.later(4), step.side).has_several();
    is_attack.then(|| {
        Fact::forcing(Subject::KingSafety, "Look at your checks.", "starts an attack on the king")
    })
}

/// A further piece comes to bear on the king.
pub fn joins(step: &Step) -> Option<Fact> {
    let (had, has) = (attackers(step.before, step.side), attackers(step.after, step.side));
    let joins = has.contains(step.to)
        && !had.contains(step.from)
        && has.has_several()
        && !step.is_taken()
        && !step.mv.is_castling()
        && faces_attack(step.after, !step.side);
    let words = format!("brings the {} into the attack", step.kind);
    joins.then(|| Fact::merit(Subject::KingSafety, HINT, words))
}

/// A pawn advances on a king that has gone to the other wing than its own.
pub fn storms(step: &Step) -> Option<Fact> {
    let [own, king] = [step.side, !step.side].map(|side| step.after.king(side).file());
    let storms = step.kind == Kind::Pawn
        && step.is_quiet()
        && faces_attack(step.after, !step.side)
        && !(3..=4).contains(&king)
        && own.abs_diff(step.to.file()) >= 2
        && own.abs_diff(king) >= 2
        && step.to.file().abs_diff(king) <= 1
        && step.side.relative_rank(step.to.rank()) > 2;
    storms.then(|| Fact::merit(Subject::KingSafety, HINT, "starts a pawn storm on the king"))
}
