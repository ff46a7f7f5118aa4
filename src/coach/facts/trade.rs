//! Trades of pieces, and whom they suit.

use super::{Fact, Step, Subject};
use crate::chess::{Color, Kind, Position};
use crate::coach::eval::Eval;
use crate::coach::tactics::board::{bearing_on, faces_attack, from_centre, pieces, room};
use crate::coach::tactics::{PIECE, Placed, Trade};

const HINT: &str = "Think of a trade.";
/// Up to this many centipawns, a pawn ending is drawn.
const DRAWN: i32 = 30;

/// The position after the even trade of pieces that the move makes or offers.
fn traded<'a>(step: &'a Step) -> Option<&'a Position> {
    let plies = match (step.mv.is_capture(), step.is_taken(), step.next(2)) {
        (true, true, _) => 1,
        (false, true, Some(next)) if next.to() == step.to => 2,
        _ => return None,
    };
    let end = step.later(plies);
    let loses = |side| pieces(step.before, side).saturating_sub(pieces(end, side));
    (loses(step.side) > 0 && loses(step.side) == loses(!step.side)).then_some(end)
}

fn material_lead(position: &Position, side: Color) -> i32 {
    position.points(side) as i32 - position.points(!side) as i32
}

fn has_queens(position: &Position) -> bool {
    position.by_kind(Kind::Queen).any()
}

/// Whether the last pieces go within two moves each, and pawns are left.
fn ends_in_pawns(step: &Step) -> bool {
    let end = step.later(3);
    Color::ALL.iter().all(|&side| pieces(step.before, side) > 0 && pieces(end, side) == 0)
        && end.by_kind(Kind::Pawn).any()
}

fn pawn_ending(step: &Step) -> Option<&'static str> {
    match step.lead() {
        _ if !ends_in_pawns(step) => None,
        Eval::CLEAR_LEAD.. => Some("a won"),
        lead if lead <= -Eval::CLEAR_LEAD => Some("a lost"),
        lead => (lead.abs() <= DRAWN).then_some("a drawn"),
    }
}

/// The move leads to a pawn ending that is won or drawn.
pub fn into_a_pawn_ending(step: &Step) -> Option<Fact> {
    let words = format!("trades into {} pawn ending", pawn_ending(step)?);
    (step.lead() >= -DRAWN).then(|| Fact::forcing(Subject::Endings, HINT, words))
}

/// The move trades into a pawn ending that is not won.
pub fn into_a_bad_ending(step: &Step) -> Option<Fact> {
    let words = format!("trades into {} pawn ending", pawn_ending(step)?);
    (step.lead() <= DRAWN && (step.mv.is_capture() || step.is_taken()))
        .then(|| Fact::fault(Subject::Endings, words))
}

/// What is traded, if `side` has more material.
fn suits(step: &Step, side: Color) -> Option<&'static str> {
    let end = traded(step).filter(|_| !step.takes_back())?;
    let is_of_queens = has_queens(step.before) && !has_queens(end);
    let least = if is_of_queens { 1 } else { PIECE };
    (material_lead(end, side) >= least && step.branch.eval.lead(side) > 0)
        .then_some(if is_of_queens { "queens" } else { "pieces" })
}

pub fn when_ahead(step: &Step) -> Option<Fact> {
    let words = format!("trades {} while ahead in material", suits(step, step.side)?);
    Some(Fact::forcing(Subject::Endings, HINT, words))
}

/// The move trades queens, or offers to, while they could still attack.
pub fn of_queens(step: &Step) -> Option<Fact> {
    let queen = step.after.pieces(!step.side, Kind::Queen).first();
    let words = match traded(step) {
        Some(end) if !has_queens(end) => "trades queens",
        _ if step.offers_a_trade(Placed::at(step.after, queen?)) && !step.mv.is_capture() => {
            "offers a trade of queens"
        }
        _ => return None,
    };
    (!step.takes_back() && faces_attack(step.before, step.side))
        .then(|| Fact::merit(Subject::Endings, HINT, words))
}

pub fn when_behind(step: &Step) -> Option<Fact> {
    let words = format!("trades {} while behind in material", suits(step, !step.side)?);
    Some(Fact::fault(Subject::Endings, words))
}

/// The move gives a bishop and a knight for a rook, and a pawn at most.
pub fn two_pieces_for_a_rook(step: &Step) -> Option<Fact> {
    let trade = Trade::between(step.before, step.later(3), !step.side);
    let [lost, got] = trade.pieces();
    let minors = lost.iter().filter(|(kind, _)| matches!(kind, Kind::Knight | Kind::Bishop));
    let gives = minors.map(|(_, count)| count).sum::<i32>() == 2
        && got.first() == Some(&(Kind::Rook, 1))
        && trade.points() >= 0;
    let words = format!("gives {trade}, a poor trade");
    (gives && step.mv.is_capture()).then(|| Fact::fault(Subject::Exchanges, words))
}

/// The recapture brings out a piece, or brings one to the centre.
pub fn helps(step: &Step) -> Option<Fact> {
    let reply =
        step.next(1).filter(|_| step.mv.is_capture() && step.is_taken() && !step.takes_back())?;
    let kind = step.after.piece_on(reply.from()).kind();
    let is_home = reply.from().rank() == (!step.side).relative_rank(0);
    let is_better = match kind {
        Kind::Pawn => from_centre(step.to) == 0 && from_centre(reply.from()) > 0,
        Kind::King => {
            !faces_attack(step.later(1), !step.side)
                && from_centre(step.to) < from_centre(reply.from())
        }
        _ => {
            let least = if is_home || from_centre(step.to) == 0 { 1 } else { 3 };
            room(step.later(1), step.to) >= room(step.after, reply.from()) + least
        }
    };
    let words = format!("helps {}, as % improves the {kind}", !step.side);
    (is_better && step.line().gain_at(2) == 0)
        .then(|| Fact::fault(Subject::PiecePlay, words).citing(step.line().from(1).cut(1)))
}

/// The move trades off a piece that stands in the centre or in the side's own half.
pub fn of_a_strong_piece(step: &Step) -> Option<Fact> {
    traded(step).filter(|_| !step.takes_back())?;
    let at = if step.mv.is_capture() { step.to } else { step.next(1)?.from() };
    let piece = Placed::at(step.before, at);
    let is_strong = from_centre(at) == 0 || step.side.relative_rank(at.rank()) < 4;
    let words = format!("trades off the active {} on {at}", piece.kind);
    is_strong.then(|| Fact::merit(Subject::PiecePlay, HINT, words))
}

/// The queen steps out of a trade.
pub fn declines(step: &Step) -> Option<Fact> {
    let queens = step.before.pieces(!step.side, Kind::Queen);
    let declines = step.kind == Kind::Queen
        && (bearing_on(step.before, step.from, !step.side) & queens).any()
        && step.later(4).pieces(step.side, Kind::Queen).any()
        && !step.mv.is_capture();
    declines.then(|| Fact::merit(Subject::Endings, "Avoid a bad trade.", "keeps the queens on"))
}
