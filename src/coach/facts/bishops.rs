//! The bishop pair, and bishops behind their own men.

use super::{Fact, Step, Subject};
use crate::chess::{Color, Kind, Position, Square};
use crate::coach::tactics::Placed;
use crate::coach::tactics::board::{bearing_on, room};

/// A bishop is freed, or shut in, if its squares change by this many.
const SCOPE: u32 = 3;

fn has_the_pair(position: &Position, side: Color) -> bool {
    position.pieces(side, Kind::Bishop).has_several()
}

/// A knight is traded for one of the opponent's two bishops.
pub fn wins_the_pair(step: &Step) -> Option<Fact> {
    let wins = step.kind == Kind::Knight
        && step.before.victim(step.mv) == Some(Kind::Bishop)
        && step.is_taken()
        && Color::ALL.iter().all(|&side| has_the_pair(step.before, side))
        && has_the_pair(step.later(3), step.side);
    wins.then(|| {
        Fact::forcing(Subject::PiecePlay, "Look for a good trade.", "wins the bishop pair")
    })
}

/// One of two bishops is traded for a knight.
pub fn gives_up_the_pair(step: &Step) -> Option<Fact> {
    let gives = step.kind == Kind::Bishop
        && step.before.victim(step.mv) == Some(Kind::Knight)
        && step.is_taken()
        && has_the_pair(step.before, step.side);
    gives.then(|| Fact::fault(Subject::PiecePlay, "gives up the bishop pair"))
}

/// The move attacks a bishop, whose best answer is that trade.
pub fn forces_the_trade(step: &Step) -> Option<Fact> {
    let reply = step.branch.step(step.ply + 1)?;
    let bishop = step.new_prey().into_iter().find(|piece| piece.square == reply.from)?;
    let words = format!("attacks {bishop} and wins the bishop pair");
    gives_up_the_pair(&reply)
        .filter(|_| has_the_pair(step.later(2), step.side))
        .map(|_| Fact::forcing(Subject::PiecePlay, "Look for a good trade.", words))
}

/// One of two bishops steps away from a knight.
pub fn keeps(step: &Step) -> Option<Fact> {
    let knights = step.before.pieces(!step.side, Kind::Knight);
    let keeps = step.kind == Kind::Bishop
        && step.is_quiet()
        && !step.is_taken()
        && has_the_pair(step.before, step.side)
        && (bearing_on(step.before, step.from, !step.side) & knights).any();
    keeps.then(|| Fact::merit(Subject::PiecePlay, "Avoid a bad trade.", "keeps the bishop pair"))
}

/// The side's bishop whose squares before and after the move pass the test.
fn bishop(step: &Step, test: fn(u32, u32) -> bool) -> Option<Placed> {
    let bishops = step.before.pieces(step.side, Kind::Bishop) & !step.from.bit();
    let passes = |&at: &Square| test(room(step.before, at), room(step.after, at));
    bishops.into_iter().find(passes).map(|at| Placed::at(step.after, at))
}

/// A pawn opens a bishop's diagonal.
pub fn frees(step: &Step) -> Option<Fact> {
    let piece = bishop(step, |had, has| has >= had + SCOPE).filter(|_| step.kind == Kind::Pawn)?;
    Some(Fact::merit(
        Subject::Development,
        "One of your pieces needs room.",
        format!("frees {piece}"),
    ))
}

/// The move stands in a bishop's way, and stays there.
pub fn blocks(step: &Step) -> Option<Fact> {
    let piece = bishop(step, |had, has| has <= SCOPE && 2 * has <= had && had >= has + 2)?;
    let stays = [step.to, piece.square]
        .iter()
        .all(|&at| step.later(4).piece_at(at) == step.after.piece_at(at));
    (stays && step.is_quiet()).then(|| Fact::fault(Subject::PiecePlay, format!("shuts in {piece}")))
}
