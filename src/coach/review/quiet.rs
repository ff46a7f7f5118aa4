//! The reasons that are no matter of material: time, trades and the position.

use std::cmp::Reverse;

use super::reason::{Candidate, Reason};
use super::{Choice, Eval};
use crate::chess::{Kind, Move};
use crate::coach::positional::{Ending, Idea, contrasts, ideas, is_pawn_ending, slips};
use crate::coach::tactics::{Placed, Variation};

/// The most ideas that are named for one move.
pub const MOST_IDEAS: usize = 2;
/// Beyond this many centipawns, the same change on the board moves the score twice as far.
const STRETCHED: i32 = 300;
/// Where only pawns are left, a small difference decides, so a reason counts so many times.
const PAWN_ENDING: i32 = 2;

impl Choice {
    /// All that speaks against the move, apart from material and threats.
    pub(super) fn quiet_reasons(&self) -> Vec<Candidate> {
        let (played, better) = (&self.played().line, &self.before.line);
        let ending = |line, other, loser, reason: fn(Ending) -> Reason| {
            Ending::of(line, other, loser).map(|found| (reason(found.clone()), found.size(loser)))
        };
        // A move that loses the game has a worse fault than that it keeps the pieces on.
        let holds = self.after.eval.centipawns(self.mover()) > -Eval::WON;
        let singles = [
            self.taken_with_check(played),
            self.checks(played),
            self.missed_in_between(played),
            self.allowed_in_between(played),
            self.too_soon(),
            self.prevented_reply(played),
            ending(played, better, self.mover(), Reason::AllowsEnding),
            ending(better, played, !self.mover(), Reason::MissesEnding).filter(|_| holds),
            first_ideas(better, played, 0, Reason::MissesIdeas),
            first_ideas(played, better, 1, Reason::AllowsIdeas),
        ];
        let mut all = Vec::from_iter(singles.into_iter().flatten());
        all.extend(
            slips(played, better).into_iter().map(|(slip, size)| (Reason::Slip(slip), size)),
        );
        all.extend(
            contrasts(played, better)
                .into_iter()
                // Where the better move is a sacrifice, the point lies in that.
                .filter(|found| !(found.is_allowed() && better.offers_piece(0)))
                .map(|found| (Reason::Positional(found.clone()), found.size)),
        );
        all.sort_by_key(|candidate| Reverse(candidate.1));
        all.into_iter().map(|(reason, size)| (reason, self.stretch(size))).collect()
    }

    /// The loss that a reason of this `size` in a level middlegame can account for here.
    fn stretch(&self, size: i32) -> i32 {
        if is_pawn_ending(self.position()) {
            return PAWN_ENDING * size;
        }
        let [before, after] = self.leads();
        let beyond = |lead: i32| lead - lead.clamp(-STRETCHED, STRETCHED);
        let loss = (before - after).max(1);
        size * loss / (loss - (beyond(before) - beyond(after)).max(0) / 2)
    }

    fn missed_in_between(&self, played: &Variation) -> Option<Candidate> {
        let better = &self.before.line;
        let is_forcing = better.changes_material(0) || better.position(1).in_check();
        let is_too_soon = self.mv.is_capture() && is_forcing && !self.takes_the_same();
        let ply = is_too_soon.then(|| better.capture_of(self.mv.victim_square(), 0))??;
        // If the move's line makes the other capture next, only the order differs.
        let line = better.cut(ply + 1);
        (ply <= 4 && line.quiet_plies() <= 1 && played.mv(2) != better.mv(0))
            .then_some((Reason::MissesInBetween(line), 250))
    }

    /// Any other kind of move can be taken back, so its place in the order proves nothing.
    fn too_soon(&self) -> Option<Candidate> {
        let (position, better) = (self.position(), &self.before.line);
        let is_committal = position.piece_on(self.mv.from()).kind() == Kind::Pawn
            || self.mv.is_capture()
            || self.after.line.position(0).in_check();
        let ply = [2, 4].into_iter().find(|&ply| better.mv(ply) == Some(self.mv))?;
        is_committal.then(|| (Reason::TooSoon(better.cut(ply + 1)), 200 - 15 * ply as i32))
    }

    fn allowed_in_between(&self, played: &Variation) -> Option<Candidate> {
        let is_put_off = self.mv.is_capture()
            && played.position(2).in_check()
            && played.capture_of(self.mv.to(), 1) == Some(3)
            && played.mv(1) != self.before.line.mv(1);
        is_put_off.then(|| (Reason::AllowsInBetween(played.cut(4)), 250))
    }

    fn prevented_reply(&self, played: &Variation) -> Option<Candidate> {
        let (better, reply) = (&self.before.line, played.mv(1)?);
        let (there, is_it) =
            (better.position(1), |mv: &Move| (mv.from(), mv.to()) == (reply.from(), reply.to()));
        let fails = there.legal_moves().into_iter().find(is_it).is_none_or(|mv| !there.see(mv, 0));
        // A check or an exchange only puts the reply off.
        let is_lasting = !there.in_check()
            && !better.changes_material(1)
            && !better.moves().skip(1).step_by(2).take(3).any(|mv| is_it(&mv));
        let is_by_choice = reply.to() != self.mv.to() && !played.position(1).in_check();
        (fails && is_lasting && is_by_choice && played.position(1).see(reply, 0))
            .then_some((Reason::AllowsReply, 190))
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
}

/// The `reason` from what the move at `first` of `line` does and `other` does not. If that move only
/// trades or checks, or if its piece moves on, its point may lie in the next.
fn first_ideas(
    line: &Variation,
    other: &Variation,
    first: usize,
    reason: fn(Variation, Vec<Idea>) -> Reason,
) -> Option<Candidate> {
    let (mv, answer) = (line.mv(first)?, line.mv(first + 1)?);
    let is_forcing =
        line.position(first + 1).in_check() || mv.is_capture() && answer.to() == mv.to();
    let goes_on = line.mv(first + 2).is_some_and(|next| next.from() == mv.to());
    let mut plies = [first, first + 2].into_iter().take(1 + usize::from(is_forcing || goes_on));
    plies.find_map(|ply| {
        let differs = |found: &(Idea, i32)| {
            !is_shared(found.0, line, other, first, ply)
                && !is_slight(found.0, line, other, first, ply)
        };
        let (found, sizes): (Vec<_>, Vec<_>) =
            ideas(line, ply).into_iter().filter(differs).take(MOST_IDEAS).unzip();
        let size = sizes.first()? + sizes.get(1).map_or(0, |size| size / 2);
        let moves = Variation::new(line.position(first), line.moves().take(ply + 1).skip(first));
        Some((reason(moves, found), if ply == first { size } else { 9 * size / 10 }))
    })
}

/// Whether `other` has the idea of the move at `ply` too, or only puts that move off.
fn is_shared(idea: Idea, line: &Variation, other: &Variation, first: usize, ply: usize) -> bool {
    let mut rivals = (first..=ply).step_by(2).flat_map(|at| ideas(other, at));
    let is_like = |(rival, _): (Idea, i32)| {
        rival.is_like(idea) || matches!(idea, Idea::Develops(_)) && rival.serves_the_opening()
    };
    let comes_by = |last: usize| (ply + 2..=last).step_by(2).any(|at| other.mv(at) == line.mv(ply));
    rivals.any(is_like)
        || match idea {
            // To develop a move later is to lose a move.
            Idea::Develops(_) => false,
            Idea::ClearsCentre(at) => other.capture_of(at, 0).is_some_and(|taken| taken <= ply + 3),
            Idea::Castles => comes_by(ply + 4),
            _ => comes_by(ply + 2),
        }
}

/// Whether the idea is beside the point, because either line turns on captures or checks.
fn is_slight(idea: Idea, line: &Variation, other: &Variation, first: usize, ply: usize) -> bool {
    let is_forcing =
        |line: &Variation, at: usize| line.changes_material(at) || line.position(at + 1).in_check();
    let is_hit = first == 0
        && other.changes_material(1)
        && other.mv(1).map(Move::to) != other.mv(0).map(Move::to);
    match idea {
        _ if idea.is_mild() => {
            let has_captures =
                (0..3).any(|at| line.changes_material(at) || other.changes_material(at));
            ply > 0 || has_captures || is_forcing(line, 0) || is_forcing(other, 1)
        }
        Idea::PushesPassedPawn => ply > first || first == 0 && is_forcing(other, 1),
        _ if idea.is_modest() => ply > first || is_forcing(other, 1 - first),
        _ => is_hit && (other.gain_at(3) != 0 || other.position(2).in_check()),
    }
}
