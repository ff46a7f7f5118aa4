//! A line of play with all of its positions, so that a claim about it can be checked on the board.

use crate::chess::{Color, Game, Kind, Move, Position, Square};

/// A sequence of legal moves. The side that starts it is the attacker, and the other the defender.
#[derive(Clone, Debug)]
pub struct Variation {
    plies: Vec<(Position, Move)>,
    end: Position,
}

impl Variation {
    /// The variation of `moves`, which must be legal, from `start`.
    pub fn new(start: &Position, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut end = *start;
        let play = |mv| {
            let before = end;
            end = before.play(mv);
            (before, mv)
        };
        Self { plies: moves.into_iter().map(play).collect(), end }
    }

    /// Each move, with the position that it is played in.
    pub fn plies(&self) -> &[(Position, Move)] {
        &self.plies
    }

    /// The moves alone.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.plies.iter().map(|ply| ply.1)
    }

    /// `game`, which is at the start of this line, after so many of its `plies`.
    pub fn played_in(&self, game: &Game, plies: usize) -> Game {
        let mut game = game.clone();
        self.moves().take(plies).for_each(|mv| game.play(mv));
        game
    }

    /// The number of plies.
    pub fn len(&self) -> usize {
        self.plies.len()
    }

    /// Whether it has no move.
    pub fn is_empty(&self) -> bool {
        self.plies.is_empty()
    }

    /// The move at `ply`, counted from 0, if the variation is that long.
    pub fn mv(&self, ply: usize) -> Option<Move> {
        self.plies.get(ply).map(|ply| ply.1)
    }

    /// The position after this many plies, or the last one.
    pub fn position(&self, plies: usize) -> &Position {
        self.plies.get(plies).map_or(&self.end, |ply| &ply.0)
    }

    /// The last position.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The side that moves first.
    pub fn attacker(&self) -> Color {
        self.position(0).side_to_move()
    }

    /// The first `plies` moves at most.
    pub fn cut(&self, plies: usize) -> Self {
        Self::new(self.position(0), self.moves().take(plies))
    }

    /// The moves from `ply` on.
    pub fn from(&self, ply: usize) -> Self {
        Self::new(self.position(ply), self.moves().skip(ply))
    }

    /// The first `plies` moves, and then `moves`.
    pub fn continued(&self, plies: usize, moves: impl IntoIterator<Item = Move>) -> Self {
        Self::new(self.position(0), self.moves().take(plies).chain(moves))
    }

    /// The line with a queen for each new piece that is taken at once, where an engine picks any.
    pub fn with_queens(&self) -> Self {
        let plain = self.plies.iter().enumerate().map(|(ply, &(position, mv))| {
            let reply =
                self.mv(ply + 1).filter(|reply| mv.promotion().is_some() && reply.to() == mv.to());
            let is_queen = |other: &Move| {
                (other.from(), other.to(), other.promotion())
                    == (mv.from(), mv.to(), Some(Kind::Queen))
            };
            reply.and_then(|_| position.legal_moves().into_iter().find(is_queen)).unwrap_or(mv)
        });
        Self::new(self.position(0), plain)
    }

    /// How many moves after the first neither capture, promote, give check nor answer one.
    pub fn quiet_plies(&self) -> usize {
        (1..self.len()).filter(|&ply| self.is_quiet_move(ply)).count()
    }

    /// Whether the move at `ply` neither captures, promotes, gives check nor answers one.
    pub fn is_quiet_move(&self, ply: usize) -> bool {
        !self.changes_material(ply)
            && !self.position(ply).in_check()
            && !self.position(ply + 1).in_check()
    }

    /// Whether the move at `ply` captures or promotes.
    pub fn changes_material(&self, ply: usize) -> bool {
        self.mv(ply).is_some_and(|mv| mv.is_capture() || mv.promotion().is_some())
    }

    /// The ply that captures the piece which is on `square` after `plies` moves, wherever it goes.
    pub fn capture_of(&self, mut square: Square, plies: usize) -> Option<usize> {
        for (ply, mv) in self.moves().enumerate().skip(plies) {
            if mv.is_capture() && mv.victim_square() == square {
                return Some(ply);
            } else if mv.is_castling() && mv.to() == square {
                square = mv.castling_targets().1;
            } else if mv.from() == square {
                square = if mv.is_castling() { mv.castling_targets().0 } else { mv.to() };
            }
        }
        None
    }

    /// Whether `mv` is one of the defender's first two moves.
    pub fn is_met_by(&self, mv: Move) -> bool {
        [1, 3].into_iter().any(|ply| self.mv(ply) == Some(mv))
    }

    /// Whether the move at `ply` is a capture from `from` on `to`.
    pub fn takes(&self, ply: usize, from: Square, to: Square) -> bool {
        self.mv(ply).is_some_and(|mv| mv.is_capture() && (mv.from(), mv.to()) == (from, to))
    }
}
