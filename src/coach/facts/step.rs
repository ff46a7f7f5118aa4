//! What a detector is shown: one move, in the line that the engine expects.

use std::cmp::Reverse;

use super::{Detector, Fact};
use crate::chess::{Bitboard, Color, Kind, Move, Position, Square};
use crate::coach::analyst::Analysis;
use crate::coach::eval::Eval;
use crate::coach::phase::Phase;
use crate::coach::tactics::board::{bearing_on, is_threatened, prey, select, targets};
use crate::coach::tactics::{Placed, Trade, Variation};

/// A line from the position that is being explained, as one side plays it.
#[derive(Clone, Debug)]
pub struct Branch {
    pub line: Variation,
    pub eval: Eval,
    /// The ply of that side's first move: 0, or 1 for the reply.
    pub first: usize,
    /// The move before the line.
    pub previous: Option<Move>,
    /// The line that this one is compared with, from the same position.
    pub rival: Option<Variation>,
}

impl Branch {
    /// The line of `analysis` for the side to move, with nothing to compare it with.
    pub fn of(Analysis { eval, line }: Analysis, previous: Option<Move>) -> Self {
        Self { line, eval, first: 0, previous, rival: None }
    }

    /// The side whose moves are explained.
    pub fn side(&self) -> Color {
        self.line.position(self.first).side_to_move()
    }

    /// The same side's view of another line.
    pub fn along(&self, line: Variation) -> Self {
        Self { line, rival: self.rival.clone(), ..*self }
    }

    /// The move at `ply`, if the line is that long.
    pub fn step(&self, ply: usize) -> Option<Step<'_>> {
        let (line, mv) = (&self.line, self.line.mv(ply)?);
        let (before, after) = (line.position(ply), line.position(ply + 1));
        let (side, kind) = (before.side_to_move(), before.piece_on(mv.from()).kind());
        // In castling it is the rook that attacks.
        let to = if mv.is_castling() { mv.castling_targets().1 } else { mv.to() };
        Some(Step { branch: self, ply, mv, side, kind, from: mv.from(), to, before, after })
    }

    /// What `detectors` find in the move at `ply`.
    pub fn facts(&self, ply: usize, detectors: &[Detector]) -> Vec<Fact> {
        let Some(step) = self.step(ply) else { return Vec::new() };
        detectors.iter().filter_map(|detector| detector(&step)).collect()
    }
}

/// A move in its line.
pub struct Step<'a> {
    pub branch: &'a Branch,
    pub ply: usize,
    pub mv: Move,
    pub side: Color,
    pub kind: Kind,
    pub from: Square,
    pub to: Square,
    pub before: &'a Position,
    pub after: &'a Position,
}

impl Step<'_> {
    /// The move so many plies after this one.
    pub fn next(&self, plies: usize) -> Option<Move> {
        self.branch.line.mv(self.ply + plies)
    }

    /// The position so many plies after this move, or the last one.
    pub fn later(&self, plies: usize) -> &Position {
        self.branch.line.position(self.ply + 1 + plies)
    }

    /// The line from this move on.
    pub fn line(&self) -> Variation {
        self.branch.line.from(self.ply)
    }

    /// The side's lead in centipawns.
    pub fn lead(&self) -> i32 {
        self.branch.eval.lead(self.side)
    }

    pub fn phase(&self) -> Phase {
        Phase::of(self.before)
    }

    /// The piece on its new square.
    pub fn piece(&self) -> Placed {
        Placed::at(self.after, self.to)
    }

    /// Whether it neither captures, castles nor gives check.
    pub fn is_quiet(&self) -> bool {
        !self.mv.is_capture() && !self.mv.is_castling() && !self.after.in_check()
    }

    /// Whether the reply takes the piece.
    pub fn is_taken(&self) -> bool {
        self.next(1).is_some_and(|reply| reply.is_capture() && reply.victim_square() == self.to)
    }

    /// Whether it takes a piece that has just captured.
    pub fn takes_back(&self) -> bool {
        let Branch { line, previous, .. } = self.branch;
        let last = self.ply.checked_sub(1).map_or(*previous, |ply| line.mv(ply));
        last.is_some_and(|last| last.is_capture() && last.to() == self.to)
    }

    /// Whether the opponent's `capture` can still be made, and still wins its exchange.
    pub fn leaves_on(&self, capture: Move) -> bool {
        self.after.is_legal(capture) && self.after.see(capture, 1)
    }

    /// The side's own men that the opponent could have won before the move.
    pub fn endangered(&self) -> Bitboard {
        self.before.pass().map_or(Bitboard::EMPTY, |passed| prey(&passed))
    }

    /// The enemies that the move attacks and that can be won only since, the most valuable first.
    pub fn new_prey(&self) -> Vec<Placed> {
        let beside_check = || {
            let near = targets(self.after, self.to) & !self.after.by_kind(Kind::King);
            select(near, |at| is_threatened(self.after, at, self.to) || self.wins(at))
        };
        let now = self.after.pass().map_or_else(beside_check, |passed| prey(&passed));
        // A piece behind another attacker counts too.
        let attackers = |position: &Position, at| {
            let front = bearing_on(position, at, self.side);
            front
                | position.attackers(at, position.occupied() & !front)
                    & position.by_color(self.side)
        };
        let is_new = |at| {
            let had = attackers(self.before, at);
            let had = if had.contains(self.from) { had | self.to.bit() } else { had };
            (attackers(self.after, at) & !had).any()
        };
        let new = select(now & !prey(self.before), is_new).into_iter();
        let mut pieces = Vec::from_iter(new.map(|at| Placed::at(self.after, at)));
        pieces.sort_by_key(|piece| Reverse(piece.worth()));
        pieces
    }

    /// The words for an attack on `piece`, which the move may only have uncovered.
    pub fn attack_on(&self, piece: Placed) -> String {
        let attackers = |position| bearing_on(position, piece.square, self.side);
        match attackers(self.after) {
            now if now.contains(self.to) => format!("attacks {piece}"),
            now if (now & !attackers(self.before)).any() => {
                format!("uncovers an attack on {piece}")
            }
            _ => format!("backs up the attack on {piece}"),
        }
    }

    /// Whether the piece attacks one of its own kind, which could as well take it.
    pub fn offers_a_trade(&self, piece: Placed) -> bool {
        piece.kind == self.kind && targets(self.after, piece.square).contains(self.to)
    }

    /// How many captures follow in a row on the move's square.
    pub fn recaptures(&self) -> usize {
        (1..).take_while(|&plies| self.next(plies).is_some_and(|mv| mv.to() == self.to)).count()
    }

    /// What the side gets from the move and those captures.
    pub fn exchange(&self) -> Trade {
        Trade::between(self.before, self.later(self.recaptures()), self.side)
    }

    /// Whether the reply takes the piece, and loses nothing by that.
    pub fn is_taken_freely(&self) -> bool {
        self.is_taken()
            && self.next(1).is_some_and(|reply| self.after.see(reply, -Kind::Pawn.value()))
    }

    /// Whether the piece on `square` falls to one of the side's next two moves, and not in an even
    /// trade.
    pub fn wins(&self, square: Square) -> bool {
        let line = self.line();
        line.capture_of(square, 1).is_some_and(|capture| {
            let is_kept = self.branch.step(self.ply + capture).is_some_and(|step| !step.is_taken());
            let ends = capture + 2 - usize::from(is_kept)..=capture + 3;
            capture <= 4 && ends.into_iter().any(|end| line.gain_at(end) > 0)
        })
    }

    /// Whether the piece comes to be one of the `squares` of its side, as it was not before.
    pub fn reaches(&self, squares: fn(&Position, Color) -> Bitboard) -> bool {
        !self.mv.is_capture()
            && !self.is_taken()
            && squares(self.after, self.side).contains(self.to)
            && !squares(self.before, self.side).contains(self.from)
    }
}
