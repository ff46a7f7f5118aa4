//! Passed pawns.

use super::{Fact, Step, Subject, king_activity};
use crate::chess::{Bitboard, Color, Kind, Position, Square, attacks};
use crate::coach::eval::Eval;
use crate::coach::tactics::board::{ahead, bearing_on, neighbours, select};

const HINT: &str = "Think of a passed pawn.";

pub fn passed_pawns(position: &Position, owner: Color) -> Bitboard {
    select(position.pieces(owner, Kind::Pawn), |at| {
        let blockers = position.pieces(!owner, Kind::Pawn) & neighbours(at)
            | position.by_kind(Kind::Pawn) & Bitboard::file(at.file());
        (blockers & ahead(owner, at)).is_empty()
    })
}

/// The square of the passed pawn of `owner` that is furthest on, if it has reached its fourth rank.
fn foremost(position: &Position, owner: Color) -> Option<Square> {
    let rank = |at: &Square| owner.relative_rank(at.rank());
    passed_pawns(position, owner).into_iter().max_by_key(rank).filter(|at| rank(at) >= 3)
}

/// A pawn runs through: the side makes at most one other quiet move until it promotes.
pub fn promotes(step: &Step) -> Option<Fact> {
    let line = step.line();
    let own = Vec::from_iter(line.plies().iter().step_by(2).take(6));
    let moves = own.iter().position(|(_, mv)| mv.promotion().is_some())?;
    let square = own[..moves]
        .iter()
        .rfold(own[moves].1.from(), |at, (_, mv)| if mv.to() == at { mv.from() } else { at });
    let others = own[..moves].iter().enumerate().filter(|(turn, (at, mv))| {
        !at.by_kind(Kind::Pawn).contains(mv.from()) && line.is_quiet_move(2 * turn)
    });
    let words = match moves {
        0 => "promotes the pawn".into(),
        _ => format!("gets the {}-pawn through to promote", square.file_letter()),
    };
    let fact = Fact::forcing(Subject::PassedPawns, "You can promote a pawn.", words);
    // A pawn that is far from home and wins nothing is only given up there.
    let least = if moves <= 1 { -Eval::CLEAR_LEAD } else { Eval::EDGE };
    (others.count() <= 1 && step.lead() > least).then_some(fact)
}

/// The move pushes a passed pawn, or makes one that lasts.
pub fn advances(step: &Step) -> Option<Fact> {
    let passed = |position| passed_pawns(position, step.side);
    (step.kind == Kind::Pawn && !step.is_taken() && passed(step.after).contains(step.to))
        .then_some(())?;
    let lasts = step.line().cut(6).capture_of(step.to, 1).is_none();
    let words = match passed(step.before).contains(step.from) {
        true => "advances the passed pawn",
        false => "makes a passed pawn",
    };
    (lasts && step.side.relative_rank(step.to.rank()) >= 3)
        .then(|| Fact::forcing(Subject::PassedPawns, HINT, words))
}

/// The move gets in front of the enemy's passed pawn, behind it or nearer to it.
pub fn stops(step: &Step) -> Option<Fact> {
    let pawn = foremost(step.after, !step.side).filter(|_| step.is_quiet())?;
    let front = pawn.bit().forward(!step.side).first()?;
    let is_far_on = step.side.relative_rank(pawn.rank()) <= 3;
    let verb = match step.kind {
        _ if step.to == front => "blockades",
        Kind::Rook if is_behind(step, pawn, !step.side) => "puts the rook behind",
        Kind::King if is_far_on && step.to.distance(front) < step.from.distance(front).min(3) => {
            "holds back"
        }
        Kind::King | Kind::Pawn => return None,
        _ if comes_to_bear(step, front) && step.side.relative_rank(pawn.rank()) <= 2 => {
            "holds back"
        }
        _ => return None,
    };
    Some(Fact::merit(Subject::PassedPawns, HINT, format!("{verb} the passed pawn on {pawn}")))
}

/// The king or a rook comes to the help of its own passed pawn.
pub fn supports(step: &Step) -> Option<Fact> {
    let pawn = foremost(step.after, step.side).filter(|_| step.is_quiet())?;
    let front = pawn.bit().forward(step.side).first()?;
    let supports = match step.kind {
        Kind::Rook => is_behind(step, pawn, step.side),
        Kind::King if king_activity::is_safe_to_roam(step) => {
            comes_to_bear(step, front) || comes_to_bear(step, pawn)
        }
        _ => false,
    };
    supports.then(|| {
        Fact::merit(Subject::PassedPawns, HINT, format!("supports the passed pawn on {pawn}"))
    })
}

fn comes_to_bear(step: &Step, square: Square) -> bool {
    bearing_on(step.after, square, step.side).contains(step.to)
        && !bearing_on(step.before, square, step.side).contains(step.from)
}

fn is_behind(step: &Step, pawn: Square, owner: Color) -> bool {
    step.to.file() == pawn.file()
        && step.from.file() != pawn.file()
        && !ahead(owner, pawn).contains(step.to)
        && (attacks::between(pawn, step.to) & step.after.occupied()).is_empty()
}
