//! Men that are offered.

use super::material::Gain;
use super::{Branch, Fact, Step, Subject};
use crate::chess::{Kind, Move};
use crate::coach::eval::Eval;
use crate::coach::tactics::PIECE;

/// The captures that look like an answer to the move, if the line makes none of them.
pub fn declined(step: &Step) -> Vec<Move> {
    let least = |mv: Move| if mv.to() == step.to { 1 } else { 2 } * Kind::Pawn.value() - 50;
    let mut captures = step.after.legal_moves().to_vec();
    captures.retain(|&mv| mv.is_capture() && step.after.see(mv, least(mv)));
    captures.retain(|_| step.next(1).is_some_and(|reply| !reply.is_capture()));
    captures
}

/// The safe moves of the piece that the move attacks, if the line makes none of them.
pub fn escapes(step: &Step) -> Vec<Move> {
    let from = step.new_prey().first().map(|piece| piece.square);
    let mut moves = step.after.legal_moves().to_vec();
    moves.retain(|&mv| Some(mv.from()) == from && step.after.see(mv, 0));
    if step.next(1).is_none_or(|reply| moves.contains(&reply)) { Vec::new() } else { moves }
}

/// Such an answer fails, by the line `accepted`. `how` is what its punishment does.
pub fn is_immune(accepted: &Branch, how: Option<&Fact>) -> Fact {
    let (subject, how) = match how.and_then(Fact::plain_apposition) {
        _ if accepted.eval.mate_by(accepted.side()).is_some() => {
            (Subject::Mates, " and mate".into())
        }
        Some(words) => (Subject::Combinations, format!(", {words}")),
        None => (Subject::Combinations, String::new()),
    };
    let words = format!("works because % fails to ${how}");
    let fact = Fact::forcing(subject, "A man that seems to hang cannot be taken.", words);
    fact.telling_gain().citing(accepted.line.from(accepted.first - 1).cut(2))
}

/// The move before the reply has offered a piece, which is taken after a trade or a check.
pub fn is_unsound(reply: &Branch, gain: Gain) -> Option<Fact> {
    let own = reply.step(0).filter(|own| reply.first == 1 && own.kind != Kind::Pawn)?;
    let is_offered = !own.before.see(own.mv, -Kind::Pawn.value());
    let is_taken = reply.line.capture_of(own.to, 1) == Some(3) && gain.end > 3;
    let fact =
        Fact::fault(Subject::Exchanges, format!("gives up {} for too little: &", own.piece()));
    (is_offered && is_taken && own.mv.is_capture()).then(|| fact.citing(reply.line.from(1).cut(3)))
}

/// A piece is given up, and the side stands better for it.
pub fn is_sound(step: &Step) -> Option<Fact> {
    let is_given = step.is_taken() && step.exchange().points() <= -PIECE && step.next(2).is_some();
    let fact =
        Fact::forcing(Subject::Combinations, "Think of a sacrifice.", "is a sound sacrifice: &");
    (is_given && step.lead() >= Eval::CLEAR_LEAD).then(|| fact.citing(step.line().from(1).cut(2)))
}
