//! The reasons that take longer to show: material at the ends of both lines, time, and the position.

use std::cmp::Reverse;

use super::Choice;
use super::reason::{COUNTED_AT, Candidate, Count, DECISIVE, Reason, size_of_points};
use super::verdict::PIECE;
use crate::chess::{Color, Kind, Move};
use crate::coach::positional::{self, pieces};
use crate::coach::tactics::{Placed, Trade, Variation, threatened};

impl Choice {
    /// What takes longer to show than the `forcing` reasons, or is no matter of material.
    pub(super) fn slow_reasons(&self, forcing: &[Candidate]) -> Vec<Candidate> {
        let played = self.played().line;
        let contrasts = positional::contrasts(&played, &self.before.line).into_iter();
        let mut contrasts = Vec::from_iter(contrasts.map(|found| (found.size, found)));
        contrasts.sort_by_key(|contrast| Reverse(contrast.0));
        let counted: i32 = forcing.iter().map(|candidate| candidate.1).sum();
        let material = self.slow_material(&played).filter(|slow| slow.1 > counted);
        let endings = [
            ending(&played, &self.before.line).map(|(line, size)| (Reason::Ending(line), size)),
            ending(&self.before.line, &played)
                .map(|(line, size)| (Reason::MissesEnding(line), size)),
        ];
        let first = [
            self.long_mate(),
            material,
            self.taken_with_check(&played),
            self.checks(&played),
            self.missed_castling(&played),
            self.lost_time(),
        ];
        let contrasts =
            contrasts.into_iter().map(|(size, found)| (Reason::Positional(found), size));
        first.into_iter().flatten().chain(endings.into_iter().flatten()).chain(contrasts).collect()
    }

    fn long_mate(&self) -> Option<Candidate> {
        let mate = |side, with: &super::Analysis, without: &super::Analysis| {
            let moves = with.eval.mate_by(side).filter(|_| without.eval.mate_by(side).is_none())?;
            Some((Reason::LongMate(side, moves), DECISIVE))
        };
        mate(!self.mover(), &self.after, &self.before).or(mate(
            self.mover(),
            &self.before,
            &self.after,
        ))
    }

    /// A difference in material that is there at both counts.
    fn slow_material(&self, played: &Variation) -> Option<Candidate> {
        let ends = |plies| Some([played.settled(plies)?, self.before.line.settled(plies)?]);
        let gap =
            |ends: &[Variation; 2]| ends[1].gain_at(ends[1].len()) - ends[0].gain_at(ends[0].len());
        let [first, last] = COUNTED_AT.map(ends);
        let last = last.or(first.clone())?;
        let (points, ends) = match first.filter(|first| (1..=gap(&last) + 1).contains(&gap(first)))
        {
            Some(first) if gap(&last) > 0 && gap(&last) < gap(&first) + PIECE => {
                (gap(&first), first)
            }
            // One pawn so far ahead may be an accident of the line.
            _ => (gap(&last), Some(last).filter(|last| gap(last) >= PIECE)?),
        };
        let ends = ends.map(|end| end.to_last_capture());
        let is_near = points >= PIECE || ends.iter().all(|end| end.len() <= COUNTED_AT[0]);
        let is_sure = self.bears_out(points, ends[0].len().max(ends[1].len()));
        let count = self.count(ends);
        // What both lines win or lose must not drown the difference.
        let is_the_point = count.lost.points().max(count.won.points()) <= 3 * points;
        (is_near && is_sure && is_the_point)
            .then(|| (Reason::Material(Box::new(count)), size_of_points(points)))
    }

    fn count(&self, [played, better]: [Variation; 2]) -> Count {
        let takes_back = played.mv(1).is_some_and(|reply| reply.to() == self.mv.to());
        let (start, mover) = (usize::from(self.takes_the_same() && !takes_back), self.mover());
        let trade = |line: &Variation, side| Trade::between(line.position(start), line.end(), side);
        let (lost, got, won) =
            (trade(&played, !mover), trade(&played, mover), trade(&better, mover));
        Count { played, better, lost, got, won }
    }

    fn taken_with_check(&self, played: &Variation) -> Option<Candidate> {
        let victim = |line: &Variation| {
            let reply = line.mv(1).filter(|reply| reply.is_capture())?;
            Some(Placed::at(line.position(1), reply.victim_square()))
        };
        let better = &self.before.line;
        let piece = victim(played).filter(|&piece| Some(piece) == victim(better))?;
        let gains_time = played.position(2).in_check() && !better.position(2).in_check();
        gains_time.then_some((Reason::TakenWithCheck(piece), 250))
    }

    fn checks(&self, played: &Variation) -> Option<Candidate> {
        let checks = |line: &Variation| {
            Vec::from_iter(
                [2, 4, 6]
                    .into_iter()
                    .filter(|&at| at <= line.len() && line.position(at).in_check()),
            )
        };
        let (own, other) = (checks(played), checks(&self.before.line));
        let has_queen = played.position(6).pieces(!self.mover(), Kind::Queen).any();
        let last = *own.last().filter(|_| own.len() > 1 && other.is_empty() && has_queen)?;
        Some((Reason::Checks(played.cut(last)), 150 * own.len() as i32))
    }

    /// A cheaper piece comes forward with an attack, which the better line does not allow.
    fn lost_time(&self) -> Option<Candidate> {
        let chased = |line: &Variation| {
            let reply = line.mv(1).filter(|reply| !reply.is_capture() && !reply.is_castling())?;
            let flight = line.mv(2).filter(|flight| !flight.is_capture())?;
            let chaser = Placed::at(line.position(2), reply.to());
            let pieces = threatened(line.position(2), reply.to()).into_iter();
            pieces
                .filter(|piece| piece.kind != Kind::King)
                .find(|piece| piece.square == flight.from() && piece.worth() > chaser.worth())
        };
        let piece = chased(&self.played().line).filter(|_| chased(&self.before.line).is_none())?;
        Some((Reason::LostTime(piece), 150))
    }

    fn missed_castling(&self, played: &Variation) -> Option<Candidate> {
        let castles = played.moves().step_by(2).take(3).any(Move::is_castling);
        let is_missed = self.before.line.mv(0)?.is_castling() && !castles;
        is_missed.then_some((Reason::MissesCastling, 200))
    }
}

/// The start of `line` that trades the queens or the last pieces, if `other` keeps them, and the
/// size of that.
fn ending(line: &Variation, other: &Variation) -> Option<(Variation, i32)> {
    let (soon, other) = (line.settled(2)?, other.settled(COUNTED_AT[0])?);
    let most =
        |line: &Variation| pieces(line.end(), Color::White).max(pieces(line.end(), Color::Black));
    let has_queens = |line: &Variation| line.end().by_kind(Kind::Queen).any();
    let is_trade_of_queens = has_queens(&other)
        && !has_queens(&soon)
        && Color::ALL.iter().all(|&side| line.position(0).pieces(side, Kind::Queen).any());
    let size = match most(&soon) {
        0 if most(&other) > 0 => DECISIVE,
        _ if !is_trade_of_queens => return None,
        ..=13 => 300,
        _ => 150,
    };
    let is_even = (soon.gain_at(soon.len()) - other.gain_at(other.len())).abs() <= 1;
    let soon = soon.to_last_capture();
    ((2..=5).contains(&soon.len()) && is_even).then_some((soon, size))
}
