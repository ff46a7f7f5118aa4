//! A game: a position with the history that the rules on draws need.

use std::fmt;

use super::fen::Fen;
use super::{Color, FenError, Kind, Move, MoveError, Position, Repair, Square};

/// Why a game is over. A draw that a player may claim counts as claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The side to move is mated.
    Checkmate {
        /// The side that mated.
        winner: Color,
    },
    /// The side to move has no move and is not in check.
    Stalemate,
    /// Neither side has the pieces for a mate.
    InsufficientMaterial,
    /// Fifty moves each have passed without a capture or a pawn move.
    FiftyMoves,
    /// The position has occurred three times.
    Repetition,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkmate { winner } => write!(f, "{winner} wins by checkmate"),
            Self::Stalemate => write!(f, "draw by stalemate"),
            Self::InsufficientMaterial => write!(f, "draw by insufficient material"),
            Self::FiftyMoves => write!(f, "draw by the fifty-move rule"),
            Self::Repetition => write!(f, "draw by threefold repetition"),
        }
    }
}

/// A position, and the earlier ones that it could repeat.
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    /// The keys since the last capture, pawn move or pass, oldest first, without the present one.
    earlier: Vec<u64>,
    /// The square that a pawn has just passed with a double step, even if it cannot be captured.
    passed_square: Option<Square>,
    /// The last moves and the positions before them, the latest first, where they are known.
    recent_moves: [Option<Move>; 4],
    recent_positions: [Option<Position>; 2],
}

impl Game {
    /// A game that starts from `position`.
    pub fn new(position: Position) -> Self {
        let passed_square = position.en_passant();
        let (recent_moves, recent_positions) = Default::default();
        Self { position, earlier: Vec::new(), passed_square, recent_moves, recent_positions }
    }

    /// A game that starts from a FEN, with the impossible parts that were dropped.
    pub(crate) fn from_fen_repaired(text: &str) -> Result<(Self, Vec<Repair>), FenError> {
        let Fen { position, repairs, passed_square } = Fen::read(text)?;
        Ok((Self { passed_square, ..Self::new(position) }, repairs))
    }

    /// The present position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Plays `mv`, or returns an error and changes nothing if `mv` is not legal.
    pub fn try_play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.position.check_legal(mv).map(|()| self.play(mv))
    }

    /// Plays `mv`, which must be legal. [`Game::try_play`] checks that.
    ///
    /// Play may go on past a draw that nobody claimed.
    pub fn play(&mut self, mv: Move) {
        let (from, to) = (mv.from(), mv.to());
        let is_double_step = self.position.by_kind(Kind::Pawn).contains(from)
            && from.rank().abs_diff(to.rank()) == 2;
        self.passed_square =
            is_double_step.then(|| Square::new(from.file(), from.rank().midpoint(to.rank())));
        let [first, second, third, _] = self.recent_moves;
        self.recent_moves = [Some(mv), first, second, third];
        self.recent_positions = [Some(self.position), self.recent_positions[0]];
        self.earlier.push(self.position.key());
        self.position = self.position.play(mv);
        if self.position.halfmove_clock() == 0 {
            self.earlier.clear();
        }
    }

    /// Hands the turn over without a move, as an analysis board may. That is refused in check.
    pub fn pass(&mut self) -> Result<(), MoveError> {
        self.position = self.position.pass().ok_or_else(|| MoveError::Illegal("0000".into()))?;
        self.earlier.clear();
        (self.passed_square, self.recent_moves, self.recent_positions) = Default::default();
        Ok(())
    }

    /// How many times the present position has occurred, this time included.
    pub fn occurrences(&self) -> usize {
        1 + self.earlier.iter().filter(|&&key| key == self.position.key()).count()
    }

    /// Why the game is over, if it is.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        if position.count_legal_moves() == 0 {
            let mate = Outcome::Checkmate { winner: !position.side_to_move() };
            Some(if position.in_check() { mate } else { Outcome::Stalemate })
        } else if position.has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if position.halfmove_clock() >= 100 {
            Some(Outcome::FiftyMoves)
        } else {
            (self.occurrences() >= 3).then_some(Outcome::Repetition)
        }
    }

    pub(crate) fn passed_square(&self) -> Option<Square> {
        self.passed_square
    }

    pub(crate) fn recent_moves(&self) -> [Option<Move>; 4] {
        self.recent_moves
    }

    pub(crate) fn recent_positions(&self) -> &[Option<Position>; 2] {
        &self.recent_positions
    }

    pub(crate) fn earlier_keys(&self) -> &[u64] {
        &self.earlier
    }

    /// The keys of the positions that have occurred twice or more, the present one included.
    pub(crate) fn repeated_keys(&self) -> Vec<u64> {
        let mut keys = [&self.earlier[..], &[self.position.key()]].concat();
        keys.sort_unstable();
        keys.chunk_by(u64::eq).filter(|same| same.len() > 1).map(|same| same[0]).collect()
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::start())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game;

    #[test]
    fn each_ending_is_recognised() {
        let mate = Some(Outcome::Checkmate { winner: Color::White });
        let dead = Some(Outcome::InsufficientMaterial);
        for (fen, moves, outcome) in [
            ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "Ra8", mate),
            ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "Ra7", Some(Outcome::FiftyMoves)),
            ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 98 90", "Ra7", None),
            ("7k/5Q2/6K1/8/8/8/8/8 b", "", Some(Outcome::Stalemate)),
            ("4k3/8/8/8/8/8/8/4KN2 w", "", dead),
            ("2b1k3/8/8/8/8/8/8/4KB2 w", "", dead),
            ("1b2k3/8/8/8/8/8/8/4KB2 w", "", None),
            ("4k3/8/8/8/8/8/8/4KNN1 w", "", None),
        ] {
            assert_eq!(game(fen, moves).outcome(), outcome, "{fen} {moves}");
        }
    }

    #[test]
    fn repetition_minds_only_rights_that_can_be_used() {
        let shuffle = "Kb8 Kh2 Ka8 Kh1 Kb8 Kh2 Ka8 Kh1";
        let after = |fen, first| game(fen, &format!("{first} {shuffle}")).outcome();
        assert_eq!(after("k7/8/8/8/8/8/1P6/7K w", "b4"), Some(Outcome::Repetition));
        assert_eq!(after("k7/8/8/8/p7/8/1P6/7K w", "b4"), None);
        assert_eq!(after("k7/8/8/8/p7/8/1P6/R6K w", "b4"), Some(Outcome::Repetition));
    }
}
