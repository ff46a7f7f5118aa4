//! Castling, and kings that can no longer do so.

use super::{Fact, Step, Subject};
use crate::chess::{Kind, Move};
use crate::coach::tactics::board::{faces_attack, may_castle, pieces};

const HINT: &str = "Think of your opponent's king.";

/// The move castles.
pub fn find(step: &Step) -> Option<Fact> {
    let words = match faces_attack(step.before, step.side) {
        _ if step.after.in_check() => "brings the rook into play with check",
        true => "gets the king to safety",
        false => "brings the rook into play",
    };
    step.mv
        .is_castling()
        .then(|| Fact::merit(Subject::KingSafety, "Think of your king's safety.", words))
}

/// The move makes the king move, or keeps it from castling for the next few moves.
pub fn denies(step: &Step) -> Option<Fact> {
    let (enemy, reply) = (!step.side, step.next(1)?);
    (may_castle(step.before, enemy) && pieces(step.later(1), step.side) >= 11).then_some(())?;
    let can_castle = |moves: &[Move]| moves.iter().any(|mv| mv.is_castling());
    let words = if step.after.in_check() {
        let moves_king = reply.from() == step.after.king(enemy);
        moves_king.then(|| format!("stops {enemy} from castling"))?
    } else {
        let is_kept = !step.is_taken()
            && can_castle(&step.before.pass()?.legal_moves())
            && !can_castle(&step.after.legal_moves())
            && !step.line().moves().skip(1).step_by(2).take(3).any(Move::is_castling);
        is_kept.then(|| "keeps the king from castling".into())?
    };
    Some(Fact::forcing(Subject::KingSafety, HINT, words))
}

/// The king moves, and so can never castle.
pub fn forfeits(step: &Step) -> Option<Fact> {
    let forfeits = step.kind == Kind::King
        && !step.mv.is_castling()
        && may_castle(step.before, step.side)
        && faces_attack(step.later(1), step.side);
    forfeits.then(|| Fact::fault(Subject::KingSafety, "gives up the right to castle"))
}
