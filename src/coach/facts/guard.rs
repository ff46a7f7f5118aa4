//! Guards that are removed, lured away or overloaded.

use super::{Fact, Step, Subject};
use crate::chess::{Kind, Move, Square, attacks};
use crate::coach::tactics::Placed;
use crate::coach::tactics::board::bearing_on;

const HINT: &str = "One of your opponent's guards can be taken or lured away.";

/// The man that the side's next move takes at a profit, if it has stood there since this move.
fn next_victim(step: &Step) -> Option<Placed> {
    let (reply, next) = (step.next(1)?, step.next(2).filter(|mv| mv.is_capture())?);
    let pays = next.to() != reply.to() && step.later(1).see(next, 1);
    pays.then(|| Placed::at(step.later(1), next.victim_square()))
}

fn guards(step: &Step, guard: Square, victim: Placed) -> bool {
    bearing_on(step.before, victim.square, !step.side).contains(guard)
}

/// The reply has to be made by a man that guards or shields another, which then falls.
pub fn overloads(step: &Step) -> Option<Fact> {
    let (victim, reply) = (next_victim(step)?, step.next(1)?);
    let guard = Placed::at(step.after, reply.from());
    let still_guards = bearing_on(step.later(1), victim.square, !step.side).contains(reply.to());
    let shields = attacks::between(step.next(2)?.from(), victim.square).contains(guard.square);
    let keeps_guard = |&mv: &Move| {
        mv.from() == guard.square
            && step.after.see(mv, 0)
            && bearing_on(&step.after.play(mv), victim.square, !step.side).contains(mv.to())
    };
    let is_chased = (step.new_prey().contains(&guard)
        || step.after.in_check() && guard.kind != Kind::Pawn)
        && !step.offers_a_trade(guard)
        && !step.after.legal_moves().iter().any(keeps_guard);
    let words = match (guards(step, guard.square, victim) && !still_guards, step.is_taken()) {
        (true, true) => format!("lures {guard} away from guarding {}", victim.square),
        (true, false) if is_chased => {
            format!("drives {guard} away from guarding {}", victim.square)
        }
        (false, false) if shields && step.after.in_check() => {
            format!("forces {guard} to uncover {victim}")
        }
        (false, true) if shields => format!("lures {guard} away from shielding {victim}"),
        _ => return None,
    };
    Some(Fact::forcing(Subject::Guards, HINT, words))
}

/// The move takes the guard of a man, which then falls.
pub fn removes(step: &Step) -> Option<Fact> {
    let victim = next_victim(step).filter(|_| step.mv.is_capture() && step.is_taken())?;
    let words = format!("removes the guard of {victim}");
    guards(step, step.to, victim).then(|| Fact::forcing(Subject::Guards, HINT, words))
}
