//! Plain captures.

use super::{Fact, Step, Subject};
use crate::chess::Kind;
use crate::coach::tactics::board::{bearing_on, prey};
use crate::coach::tactics::{PIECE, Placed, Trade};

/// The man that the move takes.
pub fn victim(step: &Step) -> Option<Placed> {
    step.mv.is_capture().then(|| Placed::at(step.before, step.mv.victim_square()))
}

/// Whether nothing guards that man.
pub fn is_hanging(step: &Step) -> bool {
    step.after.legal_moves().iter().all(|reply| reply.to() != step.to)
}

/// The move takes back.
pub fn recaptures(step: &Step) -> Option<Fact> {
    let words = format!("takes back on {}", step.to);
    step.takes_back()
        .then(|| Fact::forcing(Subject::Recaptures, "You can take back.", words).telling_gain())
}

/// The exchange on the capture's square wins about as much as the whole line does, which is `trade`.
pub fn wins(step: &Step, trade: Trade) -> Option<Fact> {
    let (piece, own) = (victim(step)?, step.exchange());
    let pays = step.before.exchange_value(step.mv) > 0 && own.points() > 0;
    (pays && own.points() + PIECE >= trade.points()).then_some(())?;
    let (hint, words) = match own.points() == piece.worth() {
        true if is_hanging(step) => (
            "Something of your opponent's can be had for nothing.",
            format!("takes the hanging {} on {}", piece.kind, piece.square),
        ),
        true => ("Count the attackers and the guards.", format!("wins {piece}")),
        false => ("Look at your captures.", format!("wins {own}")),
    };
    let is_outnumbered = bearing_on(step.before, piece.square, !step.side).any()
        && step.piece().worth() >= piece.worth();
    let subject = if is_outnumbered { Subject::Exchanges } else { Subject::HangingPieces };
    Some(Fact::forcing(subject, hint, words).against(&[piece]).telling_gain())
}

/// The move takes a pawn that is not guarded well enough, though the line may give one back.
pub fn takes_a_pawn(step: &Step) -> Option<Fact> {
    let pawn = victim(step).filter(|piece| piece.kind == Kind::Pawn)?;
    let fact =
        Fact::forcing(Subject::HangingPieces, "Look at your captures.", format!("takes {pawn}"));
    let is_free = prey(step.before).contains(pawn.square) || step.line().gain_at(4) > 0;
    (is_free && !step.takes_back() && !step.is_taken()).then_some(fact)
}

/// A capture that gives check.
pub fn with_check(step: &Step) -> Option<Fact> {
    let words = format!("takes {} with check", victim(step).filter(|_| step.after.in_check())?);
    Some(Fact::forcing(Subject::KingSafety, "Look at your checks.", words))
}

/// Any capture.
pub fn takes(step: &Step) -> Option<Fact> {
    let words = match victim(step)? {
        piece if !step.is_taken() => format!("takes {piece}"),
        piece if piece.kind == step.kind => format!("trades {}s on {}", piece.kind, piece.square),
        piece => format!("gives the {} for {piece}", step.kind),
    };
    Some(Fact::merit(Subject::Exchanges, "Look at your captures.", words))
}
