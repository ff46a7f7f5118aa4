//! Time that is gained by an attack, or lost by a check.

use super::{Fact, Step, Subject, centre};
use crate::chess::Kind;
use crate::coach::tactics::board::{bearing_on, from_centre, targets};

/// The move attacks a piece, which has to go.
pub fn chases(step: &Step) -> Option<Fact> {
    let piece = *step.new_prey().first().filter(|piece| piece.kind != Kind::Pawn)?;
    let moves = [1, 3]
        .into_iter()
        .any(|ply| step.next(ply).is_some_and(|mv| mv.from() == piece.square && !mv.is_capture()));
    let bishops =
        targets(step.after, step.to) & step.after.by_kind(Kind::Bishop) & !piece.square.bit();
    let words = match (moves && !step.after.in_check(), step.kind) {
        _ if !targets(step.after, step.to).contains(piece.square) => step.attack_on(piece),
        (_, Kind::Knight) if let Some(at) = bishops.first() => {
            format!("attacks {piece} and the bishop on {at}")
        }
        (true, Kind::Pawn) => format!("kicks {piece}"),
        (true, _) => format!("attacks {piece} with tempo"),
        _ => format!("attacks {piece}"),
    };
    let fact = Fact::forcing(Subject::Tempo, "You can gain time by attacking a piece.", words)
        .against(&[piece]);
    (!step.is_taken_freely()
        && (!step.mv.is_capture() || step.takes_back())
        && !step.offers_a_trade(piece))
    .then_some(fact)
}

/// The move attacks a pawn that is not guarded well enough.
pub fn attacks_a_pawn(step: &Step) -> Option<Fact> {
    let pawn = *step.new_prey().first().filter(|piece| piece.kind == Kind::Pawn)?;
    let words = step.attack_on(pawn) + if step.after.in_check() { " with check" } else { "" };
    let fact = Fact::forcing(Subject::WeakPawns, "Look for a weak pawn.", words);
    (!step.is_taken() && !step.mv.is_capture() && !step.mv.is_castling()).then_some(fact)
}

/// An attack gains the time for the move `next`, which has `fact`.
pub fn leads_to(next: &Step, fact: &Fact) -> Option<Fact> {
    let words = format!("leads to &, {}", fact.plain_apposition()?);
    Some(
        Fact::forcing(fact.subject, fact.hint, words)
            .citing(next.branch.line.from(next.ply - 1).cut(2)),
    )
}

/// A check or a capture comes before the capture that the rival line makes at once.
pub fn in_between(step: &Step) -> Option<Fact> {
    let rival = step.branch.rival.as_ref()?.mv(step.ply).filter(|mv| mv.is_capture())?;
    let is_forcing = step.after.in_check() || step.mv.is_capture() && step.is_taken();
    let words = "is an in-between move before %";
    let fact = Fact::forcing(Subject::Exchanges, "The capture can wait.", words);
    (is_forcing && step.next(2) == Some(rival) && rival.to() != step.to)
        .then(|| fact.citing(step.line().from(2).cut(1)))
}

/// A check only brings the king forward in an ending, or is blocked with an attack on the piece.
pub fn idle_check(step: &Step) -> Option<Fact> {
    let reply = step.next(1).filter(|_| step.after.in_check() && !step.mv.is_capture())?;
    let words = match step.after.piece_on(reply.from()).kind() {
        _ if reply.is_capture() => return None,
        Kind::King => {
            let is_safe = step.after.pieces(step.side, Kind::Queen).is_empty();
            (is_safe && from_centre(reply.to()) < from_centre(reply.from()))
                .then_some("is a check that only helps the king forward, with %")?
        }
        _ => targets(step.later(1), reply.to())
            .contains(step.to)
            .then_some("is a check that gains nothing, as % blocks it")?,
    };
    Some(Fact::fault(Subject::PiecePlay, words).citing(step.line().from(1).cut(1)))
}

/// The move supports the square of the side's next move, which could not be played safely before.
pub fn prepares(step: &Step) -> Option<Fact> {
    let next =
        step.branch.step(step.ply + 2).filter(|next| next.is_quiet() && next.from != step.to)?;
    let guards = |position| bearing_on(position, next.to, step.side).count();
    let fact = match centre::struck(&next) {
        Some(_) => {
            Fact::merit(Subject::PawnBreaks, "Prepare a pawn break.", "prepares the break %")
        }
        None if step.before.is_legal(next.mv) && !step.before.see(next.mv, 0) => {
            Fact::merit(Subject::PiecePlay, "Your next good move needs support.", "prepares %")
        }
        None => return None,
    };
    (guards(step.after) > guards(step.before) || next.to == step.from)
        .then(|| fact.citing(next.line().cut(1)))
}
