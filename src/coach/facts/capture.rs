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

/// Whether a piece is only traded: the recapture is put off by a check, or is made on another square.
fn is_traded_later(step: &Step) -> bool {
    let Some(man) = victim(step).filter(|man| man.kind != Kind::Pawn && !step.is_taken()) else {
        return false;
    };
    let recapture = step.line().cut(8).capture_of(step.to, 1).and_then(|ply| step.next(ply));
    let is_put_off = man.worth() <= step.piece().worth()
        && !is_hanging(step)
        && recapture.is_some_and(|mv| mv.to() == step.to);
    is_put_off || (2..=4).all(|plies| step.line().gain_at(plies) < PIECE)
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
    (pays && !is_traded_later(step) && own.points() + PIECE >= trade.points()).then_some(())?;
    let (hint, words) = match own.points() == piece.worth() {
        true if is_hanging(step) => (
            "Something of your opponent's can be had for nothing.",
            format!("takes the hanging {} on {}", piece.kind, piece.square),
        ),
        true if piece.worth() > step.piece().worth() => {
            ("Look at your captures.", format!("takes {piece}"))
        }
        true => ("Count the attackers and the guards.", format!("wins {piece}")),
        false => ("Look at your captures.", format!("wins {own}")),
    };
    let is_outnumbered = bearing_on(step.before, piece.square, !step.side).any()
        && step.piece().worth() >= piece.worth();
    let subject = if is_outnumbered { Subject::Exchanges } else { Subject::HangingPieces };
    Some(Fact::forcing(subject, hint, words).against(&[piece]).telling_gain())
}

/// `pattern`, with the piece that its move wins on the way.
pub fn with_victim(step: &Step, pattern: Fact) -> Fact {
    let piece = victim(step).filter(|_| step.exchange().points() >= PIECE && !step.takes_back());
    match piece.zip(pattern.words.strip_prefix("is ")) {
        Some((piece, name)) => Fact { words: format!("takes {piece} with {name}"), ..pattern },
        None => pattern,
    }
}

/// The move takes a pawn that is not guarded well enough, though the line may give one back.
pub fn takes_a_pawn(step: &Step) -> Option<Fact> {
    let pawn = victim(step).filter(|piece| piece.kind == Kind::Pawn)?;
    let fact =
        Fact::forcing(Subject::HangingPieces, "Look at your captures.", format!("takes {pawn}"));
    let is_free = prey(step.before).contains(pawn.square) || step.line().gain_at(4) > 0;
    (is_free && !step.takes_back() && !step.is_taken()).then_some(fact)
}

/// A capture that gives check or takes a piece, and pays on its own square.
pub fn pays(step: &Step) -> Option<Fact> {
    let man = victim(step).filter(|_| step.before.see(step.mv, Kind::Pawn.value() / 2))?;
    let (subject, check) = match step.after.in_check() {
        true => (Subject::KingSafety, " with check"),
        false if man.kind != Kind::Pawn => (Subject::Exchanges, ""),
        false => return None,
    };
    Some(Fact::forcing(subject, "Look at your captures.", format!("takes {man}{check}")))
}

/// Any capture.
pub fn takes(step: &Step) -> Option<Fact> {
    let words = match victim(step)? {
        _ if is_traded_later(step) => "only trades pieces".into(),
        piece if !step.is_taken() || step.exchange().points() == piece.worth() => {
            format!("takes {piece}")
        }
        piece if step.recaptures() > 1 => {
            format!("starts a series of captures on {}", piece.square)
        }
        piece if piece.kind == step.kind => format!("trades {}s on {}", piece.kind, piece.square),
        piece => format!("gives the {} for {piece}", step.kind),
    };
    Some(Fact::merit(Subject::Exchanges, "Look at your captures.", words))
}
