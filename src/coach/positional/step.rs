//! Finding the ideas of a move on the board, and along its line.

use std::cmp::Reverse;

use super::Idea;
use super::flaw::size_of_passed_pawn;
use super::measures::{
    self, CENTRE, SCOPE, holds_a_piece, is_ending, is_opening, passed_pawns, room,
};
use crate::chess::{Bitboard, Color, Kind, Move, Position, Square, attacks};
use crate::coach::tactics::{Placed, Variation, XRay, pins, targets};

/// An idea, and the largest loss that it can account for in centipawns.
type Found = (Idea, i32);

/// A move in its line.
struct Step<'a> {
    line: &'a Variation,
    ply: usize,
    mv: Move,
    side: Color,
    kind: Kind,
    before: &'a Position,
    after: &'a Position,
}

/// What the move at `ply` of `line` does, the weightiest first. Each comes with the largest loss that
/// it can account for, in centipawns.
pub fn ideas(line: &Variation, ply: usize) -> Vec<Found> {
    let (Some(mv), before, after) = (line.mv(ply), line.position(ply), line.position(ply + 1))
    else {
        return Vec::new();
    };
    if mv.is_castling() {
        let is_urgent = measures::faces_attack(before, before.side_to_move());
        return vec![(Idea::Castles, if is_urgent { 150 } else { 90 })];
    }
    let (side, kind) = (before.side_to_move(), before.piece_on(mv.from()).kind());
    let step = Step { line, ply, mv, side, kind, before, after };
    // A piece that is taken at once does nothing on its square.
    let stays = line.mv(ply + 1).is_none_or(|reply| reply.to() != mv.to());
    let on_its_square = [
        step.pin(),
        step.check(),
        step.post(),
        step.passed_pawn(),
        step.restraint(),
        step.storm(),
        step.aim(),
        step.castling_stop(),
    ];
    let others = [
        step.attack().or_else(|| step.discovery()),
        step.contest(),
        step.clearing(),
        step.pawn_break(),
        step.development(),
        step.freeing(),
        step.unpinning(),
    ];
    let all = on_its_square.into_iter().filter(|_| stays).chain(others);
    let mut all = Vec::from_iter(all.flatten());
    all.sort_by_key(|found| Reverse(found.1));
    all
}

impl Step<'_> {
    /// A threat to take something, which the reply meets or the next move carries out.
    fn attack(&self) -> Option<Found> {
        let (to, reply, passed) = (self.mv.to(), self.line.mv(self.ply + 1)?, self.after.pass()?);
        let wins = |position: &Position, at: Square| {
            position
                .legal_moves()
                .iter()
                .any(|&mv| (mv.from(), mv.to()) == (to, at) && position.see(mv, 1))
        };
        let attacked = self.newly_attacked().into_iter().filter(|&at| wins(&passed, at));
        let pieces = attacked.map(|at| Placed::at(self.after, at));
        // A piece that could take the attacker is being offered a trade.
        let mut pieces = Vec::from_iter(pieces.filter(|piece| piece.kind != self.kind));
        pieces.sort_by_key(|piece| Reverse(piece.worth()));
        let falls = |piece: &Placed| {
            [2, 4].into_iter().any(|later| self.line.takes(self.ply + later, to, piece.square))
        };
        match pieces[..] {
            [first, second, ..]
                if second.kind != Kind::Pawn && [first, second].iter().any(falls) =>
            {
                Some((Idea::Forks(first, second), 250))
            }
            // To take back is no gain of time, and neither is a flight or a developing move.
            _ if self.ply > 0 && self.line.mv(self.ply - 1)?.to() == to => None,
            [pawn, ..]
                if pawn.kind == Kind::Pawn && (self.mv.is_capture() || self.is_routine()) =>
            {
                None
            }
            [piece, ..] => {
                let is_met =
                    !reply.is_capture() && !wins(self.line.position(self.ply + 2), piece.square);
                self.attack_on(piece, reply, is_met)
            }
            [] => None,
        }
    }

    fn attack_on(&self, piece: Placed, reply: Move, is_met: bool) -> Option<Found> {
        let (to, later) = (self.mv.to(), self.line.position(self.ply + 3));
        let size = match (self.kind, piece.kind) {
            (_, Kind::Pawn) => 120,
            (Kind::Pawn, _) | (_, Kind::Queen) => 210,
            _ => 160,
        };
        if reply.to() == to {
            let is_renewed =
                self.kind == Kind::Pawn && later.pieces(self.side, Kind::Pawn).contains(to);
            is_renewed.then_some((Idea::Attacks(piece), size))
        } else if is_met && reply.from() == piece.square && piece.kind != Kind::Pawn {
            Some((Idea::Chases(piece), size))
        } else {
            // The answer may be a threat in return, after which the piece must still go.
            let must_go = piece.worth() > Placed::at(self.after, to).worth()
                && (self.line.mv(self.ply + 3).is_some_and(|mv| mv.from() == piece.square)
                    || self.line.takes(self.ply + 4, to, piece.square));
            let falls = self.line.takes(self.ply + 2, to, piece.square);
            (is_met || falls || must_go).then_some((Idea::Attacks(piece), size))
        }
    }

    /// An attack that the move uncovers, from which the reply flees.
    fn discovery(&self) -> Option<Found> {
        let reply = self.line.mv(self.ply + 1).filter(|reply| !reply.is_capture())?;
        let (at, passed) = (reply.from(), self.after.pass()?);
        let is_uncovered = |mv: &Move| {
            mv.to() == at
                && attacks::between(mv.from(), at).contains(self.mv.from())
                && passed.see(*mv, 2 * Kind::Pawn.value())
        };
        let chases = passed.legal_moves().iter().any(is_uncovered);
        chases.then(|| (Idea::Chases(Placed::at(self.after, at)), 180))
    }

    /// Whether the piece would have moved anyway: to come out, or to escape a capture.
    fn is_routine(&self) -> bool {
        let is_attacked = self.before.pass().is_some_and(|passed| {
            passed.legal_moves().iter().any(|&mv| mv.to() == self.mv.from() && passed.see(mv, 1))
        });
        is_attacked || self.development().is_some()
    }

    fn check(&self) -> Option<Found> {
        let mut later = self.line.moves().skip(self.ply + 1).step_by(2).take(4);
        let is_caught = self.after.in_check()
            && measures::is_in_the_middle(self.after, !self.side)
            && measures::may_castle(self.after, !self.side)
            && self.kind == Kind::Rook
            && !later.any(Move::is_castling);
        is_caught.then_some((Idea::CatchesKing, 190))
    }

    fn storm(&self) -> Option<Found> {
        let (to, [own, king]) =
            (self.mv.to(), [self.side, !self.side].map(|side| self.after.king(side)));
        // A king that has yet to castle does not need the pawns of that wing.
        let is_on_a_wing = |at: Square| !(2..=5).contains(&at.file());
        let is_uncommitted =
            measures::may_castle(self.after, self.side) && is_on_a_wing(king) && is_on_a_wing(to);
        let is_storm = self.kind == Kind::Pawn
            && !self.mv.is_capture()
            && measures::faces_attack(self.after, !self.side)
            && (own.file().abs_diff(king.file()) > 3 || is_uncommitted)
            && to.file().abs_diff(king.file()) <= 2
            && self.side.relative_rank(to.rank()) > 2;
        is_storm.then_some((Idea::Storm, 100))
    }

    fn aim(&self) -> Option<Found> {
        let is_new = measures::aim(self.before, self.mv.from()).is_empty()
            && !self.mv.is_capture()
            && !self.after.in_check();
        let square = measures::aim(self.after, self.mv.to()).first().filter(|_| is_new)?;
        let attackers = (self.after.by_color(self.side).into_iter())
            .filter(|&at| measures::aim(self.after, at).any());
        Some((Idea::Aims(self.kind, square), 60 + 60 * attackers.count() as i32))
    }

    fn castling_stop(&self) -> Option<Found> {
        let can_castle = |at: &Position| at.legal_moves().into_iter().any(Move::is_castling);
        let mut replies = self.line.moves().skip(self.ply + 1).step_by(2).take(4);
        let stops = can_castle(&self.before.pass()?)
            && !can_castle(self.after)
            && !self.after.in_check()
            && measures::is_in_the_middle(self.after, !self.side)
            && !replies.any(Move::is_castling);
        stops.then_some((Idea::StopsCastling, 190))
    }

    fn contest(&self) -> Option<Found> {
        let (from, to) = (self.mv.from(), self.mv.to());
        let contests = from.file() != to.file()
            && !self.mv.is_capture()
            && measures::rooks_contesting_files(self.after, self.side).contains(to);
        contests.then_some((Idea::ContestsFile(to), 150))
    }

    fn pin(&self) -> Option<Found> {
        let was_pinned = |piece| pins(self.before, self.side).any(|pin| pin.front == piece);
        let mut pins = pins(self.after, self.side).filter(holds_a_piece);
        pins.find_map(|XRay { slider, front, back }| match was_pinned(front) {
            false => (slider.square == self.mv.to()).then_some((Idea::Pins(front, back), 160)),
            true => (slider.square != self.mv.to() && self.newly_attacked().contains(front.square))
                .then_some((Idea::PilesOn(front), 240)),
        })
    }

    fn unpinning(&self) -> Option<Found> {
        let is_still = |piece| pins(self.after, !self.side).any(|pin| pin.front == piece);
        let is_freed = |pin: &XRay| {
            !is_still(pin.front) && pin.front.square != self.mv.from() && !self.mv.is_capture()
        };
        let pin = pins(self.before, !self.side).filter(holds_a_piece).find(is_freed)?;
        Some((Idea::Unpins(pin.front), 130))
    }

    fn pawn_break(&self) -> Option<Found> {
        (self.kind == Kind::Pawn && !self.mv.is_capture()).then_some(())?;
        let pawns =
            attacks::pawn(self.side, self.mv.to()) & self.after.pieces(!self.side, Kind::Pawn);
        let is_central = |at: &Square| CENTRE.contains(at);
        if let Some(at) = pawns.into_iter().max_by_key(is_central) {
            let size = if is_central(&at) || is_central(&self.mv.to()) { 190 } else { 140 };
            return Some((Idea::Break(at), size));
        }
        let is_new = is_central(&self.mv.to()) && !is_central(&self.mv.from());
        (is_new && is_opening(self.before)).then_some((Idea::Centre, 130))
    }

    fn clearing(&self) -> Option<Found> {
        let pawns = |position| measures::centre_pawns(position, !self.side);
        let takes_back = self.ply > 0 && self.line.mv(self.ply - 1)?.to() == self.mv.to();
        let mut later = (1..=4).map(|plies| self.line.position(self.ply + plies));
        let clears = self.mv.is_capture()
            && !takes_back
            && !is_ending(self.before)
            && later.all(|later| pawns(later) < pawns(self.before));
        (clears && CENTRE.contains(&self.mv.to()))
            .then_some((Idea::ClearsCentre(self.mv.to()), 150))
    }

    fn development(&self) -> Option<Found> {
        let undeveloped = |position| measures::undeveloped(position, self.side).count();
        let develops = undeveloped(self.after) < undeveloped(self.before) && !self.mv.is_capture();
        (develops && is_opening(self.before)).then_some((Idea::Develops(self.kind), 110))
    }

    /// Any first move of a centre pawn frees a bishop, so that is no news.
    fn freeing(&self) -> Option<Found> {
        let is_first = self.mv.from().rank() == self.side.relative_rank(1) && !self.mv.is_capture();
        let bishops = self.before.pieces(self.side, Kind::Bishop) & !self.mv.from().bit();
        let gains = |&at: &Square| room(self.after, at) >= room(self.before, at) + SCOPE;
        let at =
            bishops.into_iter().find(gains).filter(|_| self.kind == Kind::Pawn && !is_first)?;
        Some((Idea::Frees(Placed::at(self.after, at)), 115))
    }

    /// A piece that is attacked too is trapped, which is a tactic.
    fn restraint(&self) -> Option<Found> {
        let shut_in = |position| measures::shut_in(position, !self.side);
        let later = self.line.position(self.ply + 4).by_color(!self.side);
        let pieces = shut_in(self.after) & !shut_in(self.before) & later & !self.newly_attacked();
        let at = pieces.first().filter(|_| self.kind == Kind::Pawn && !self.mv.is_capture())?;
        Some((Idea::Restrains(Placed::at(self.after, at)), 240))
    }

    /// What the piece gains by standing on its new square.
    fn post(&self) -> Option<Found> {
        let (from, to) = (self.mv.from(), self.mv.to());
        let gains = |squares: fn(&Position, Color) -> Bitboard| {
            squares(self.after, self.side).contains(to)
                && !squares(self.before, self.side).contains(from)
        };
        let (had, has) = (room(self.before, from), room(self.after, to));
        let is_central = CENTRE.contains(&to) && !CENTRE.contains(&from) && has >= had;
        let is_nearer = measures::steps_from_centre(to) < measures::steps_from_centre(from);
        match self.kind {
            _ if self.mv.is_capture() || self.after.in_check() => None,
            Kind::Pawn => None,
            Kind::King => (is_nearer && is_ending(self.after)).then_some((Idea::KingForward, 150)),
            _ if gains(measures::rooks_on_the_seventh) => Some((Idea::SeventhRank, 220)),
            _ if gains(measures::outposts) => Some((Idea::Outpost, 150)),
            Kind::Rook if gains(measures::doubled_rooks) => Some((Idea::DoublesRooks(to), 160)),
            Kind::Knight | Kind::Queen if is_central && !is_ending(self.after) => {
                Some((Idea::Centralises(self.kind), 125))
            }
            _ if gains(measures::rooks_on_open_files) => Some((Idea::OpenFile(to), 115)),
            Kind::Queen => None,
            _ => (has >= had + SCOPE && 2 * has >= 3 * had && self.development().is_none())
                .then_some((Idea::Activates(self.kind, had, has), 90)),
        }
    }

    fn passed_pawn(&self) -> Option<Found> {
        let (from, to) = (self.mv.from(), self.mv.to());
        let size = |at| 100 + size_of_passed_pawn(self.after, at);
        if self.kind == Kind::Pawn || self.mv.is_capture() {
            let pushes = !self.mv.is_capture()
                && passed_pawns(self.before, self.side).contains(from)
                && passed_pawns(self.after, self.side).contains(to);
            return pushes.then(|| (Idea::PushesPassedPawn, size(to) - 50));
        }
        let all = passed_pawns(self.after, self.side) | passed_pawns(self.after, !self.side);
        let found = (all & Bitboard::file(to.file())).into_iter().filter_map(|at| {
            let owner = self.after.piece_on(at).color();
            let is_ahead = measures::ahead(owner, at).contains(to);
            let idea = match (is_ahead, self.kind) {
                (true, _) if owner != self.side && at.rank().abs_diff(to.rank()) == 1 => {
                    Idea::Blockades(at)
                }
                (false, Kind::Rook) if from.file() != to.file() => Idea::RookBehind(at),
                _ => return None,
            };
            let is_clear = (attacks::between(at, to) & self.after.occupied()).is_empty();
            (is_clear && owner.relative_rank(at.rank()) > 2).then(|| (idea, size(at)))
        });
        found.max_by_key(|found| found.1)
    }

    /// The enemies that the piece attacks only from its new square.
    fn newly_attacked(&self) -> Bitboard {
        targets(self.after, self.mv.to()) & !targets(self.before, self.mv.from())
    }
}
