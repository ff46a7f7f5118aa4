//! Pins.

use super::{Fact, Step, Subject};
use crate::chess::{Color, Kind, Position, attacks};
use crate::coach::tactics::Placed;
use crate::coach::tactics::board::{XRay, is_threatened, pins, targets};

fn fact(step: &Step, XRay { slider, front, back }: XRay) -> Fact {
    let verb = if slider.square == step.to { "is a" } else { "uses the" };
    let words = format!("{verb} pin of {front} to the {}", back.kind);
    Fact::forcing(Subject::Pins, "Look for a pin.", words).named("a pin")
}

/// The pins of `side` that hold a piece which cannot simply take the one that pins it.
fn firm_pins(position: &Position, side: Color) -> impl Iterator<Item = XRay> {
    pins(position, side).filter(|pin| ![Kind::Pawn, pin.slider.kind].contains(&pin.front.kind))
}

fn was_pinned(step: &Step, side: Color, piece: Placed) -> bool {
    pins(step.before, side).any(|pin| pin.front == piece)
}

/// The move attacks a pinned piece, which cannot run and is lost, or runs and loses the one behind.
pub fn wins_the_piece(step: &Step) -> Option<Fact> {
    let line = step.line();
    let pins = pins(step.after, step.side).filter(|&XRay { slider, front, back }| {
        let ray = attacks::ray(slider.square, front.square) | slider.square.bit();
        let capture = line.capture_of(front.square, 1).and_then(|ply| line.mv(ply));
        let falls = step.wins(front.square) && capture.is_some_and(|mv| ray.contains(mv.to()));
        let is_traded = step.is_taken() && front.worth() <= step.piece().worth();
        targets(step.after, step.to).contains(front.square)
            && front.kind != Kind::Pawn
            && (falls || line.takes(2, slider.square, back.square))
            && !is_traded
    });
    Some(fact(step, pins.max_by_key(|pin| pin.back.worth())?))
}

/// Only a pin keeps a defender from taking the moved piece at a profit, or from blocking its check.
pub fn disarms_a_guard(step: &Step) -> Option<Fact> {
    let after = step.after;
    let taker = step.next(1).filter(|_| step.is_taken()).map(|mv| Placed::at(after, mv.from()));
    let pin = pins(after, step.side).find(|&XRay { slider, front, back }| {
        let reach = attacks::of(after.piece_on(front.square), front.square, after.occupied());
        let could_take = reach.contains(step.to)
            && (is_threatened(after, step.to, front.square) || after.is_checkmate())
            && taker.is_none_or(|taker| taker.worth() > front.worth());
        let could_block = after.is_checkmate()
            && front.kind != Kind::Pawn
            && (reach & attacks::between(step.to, after.king(!step.side))).any();
        let pays = step.line().takes(2, slider.square, back.square) && taker == Some(front);
        slider.square != step.to && (could_take || could_block || pays)
    })?;
    Some(fact(step, pin))
}

/// The move pins a piece.
pub fn find(step: &Step) -> Option<Fact> {
    let is_new =
        |pin: &XRay| pin.slider.square == step.to && !was_pinned(step, step.side, pin.front);
    firm_pins(step.after, step.side)
        .find(is_new)
        .filter(|_| !step.is_taken())
        .map(|pin| fact(step, pin))
}

/// The move attacks a pinned piece once more.
pub fn piles_on(step: &Step) -> Option<Fact> {
    let new = targets(step.after, step.to) & !targets(step.before, step.from);
    let pin = firm_pins(step.after, step.side)
        .find(|pin| pin.slider.square != step.to && new.contains(pin.front.square))?;
    let words = format!("attacks the pinned {} on {}", pin.front.kind, pin.front.square);
    (!step.is_taken()).then(|| Fact::forcing(Subject::Pins, "A pinned piece cannot run.", words))
}

/// The move frees a pinned piece.
pub fn unpins(step: &Step) -> Option<Fact> {
    let is_freed = |pin: &XRay| {
        pins(step.after, !step.side).all(|still| still.front != pin.front)
            && pin.front.square != step.from
    };
    let pin = firm_pins(step.before, !step.side)
        .find(|pin| is_freed(pin) && pin.slider.square != step.to)?;
    Some(Fact::merit(Subject::Pins, "Get out of the pin.", format!("unpins {}", pin.front)))
}

/// The move puts a piece of its own side into a pin that lasts.
pub fn walks_into(step: &Step) -> Option<Fact> {
    let pin = firm_pins(step.after, !step.side).find(|pin| {
        !was_pinned(step, !step.side, pin.front)
            && firm_pins(step.later(1), !step.side).any(|still| still.front == pin.front)
    })?;
    let words = format!("puts {} into a pin to the {}", pin.front, pin.back.kind);
    Some(Fact::fault(Subject::Pins, words))
}
