//! Scoring one position of a test suite by its EPD operations `bm`, `am` and `dm`.

use crate::chess::{Game, Move, MoveError};
use crate::engine::{Engine, Limits, Line};
use crate::record::Epd;

/// A position, and what the engine's answer must be. Each demand that is given must hold.
#[derive(Clone, Debug)]
pub struct Test {
    game: Game,
    /// The move must be one of these, unless there are none.
    pub best_moves: Vec<Move>,
    /// The move must not be one of these.
    pub avoid_moves: Vec<Move>,
    /// The score must be a mate in this many moves or fewer. If it is negative, the mover is mated.
    pub mate: Option<i32>,
}

/// Why a record cannot be scored.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TestError {
    #[error("{0}: {1}")]
    Move(&'static str, MoveError),
    #[error("a mate needs its number of moves, not {0:?}")]
    Mate(String),
    #[error("it has no bm, am or dm to be scored by")]
    NoDemand,
}

impl Test {
    /// The test that `epd` describes. Collections of mates write `dm 5` as `bm #5`.
    pub fn new(epd: &Epd) -> Result<Self, TestError> {
        let moves = |opcode| epd.moves(opcode).map_err(|error| TestError::Move(opcode, error));
        let marked_mate = epd.operands("bm").first().filter(|operand| operand.starts_with('#'));
        let read_mate = |text: &String| {
            let moves = text.trim_start_matches('#').parse().ok().filter(|&moves| moves != 0);
            moves.ok_or_else(|| TestError::Mate(text.clone()))
        };
        let test = Self {
            game: Game::new(epd.position),
            best_moves: if marked_mate.is_some() { Vec::new() } else { moves("bm")? },
            avoid_moves: moves("am")?,
            mate: epd.operands("dm").first().or(marked_mate).map(read_mate).transpose()?,
        };
        if test.best_moves.is_empty() && test.avoid_moves.is_empty() && test.mate.is_none() {
            return Err(TestError::NoDemand);
        }
        Ok(test)
    }

    /// Searches from an empty hash table, so that the order of a suite changes no result.
    pub fn run(&self, engine: &mut Engine, limits: &Limits) -> Option<Line> {
        engine.new_game();
        let mate = self.mate.and_then(|moves| u32::try_from(moves).ok());
        engine.best_line(&self.game, &Limits { mate, ..limits.clone() })
    }

    /// Whether `line` meets every demand.
    pub fn is_solved_by(&self, line: &Line) -> bool {
        let is_in_time = |wanted: i32| {
            let found = line.score.mate_in_moves().unwrap_or(0);
            found.signum() == wanted.signum() && found.unsigned_abs() <= wanted.unsigned_abs()
        };
        (self.best_moves.is_empty() || self.best_moves.contains(&line.moves[0]))
            && !self.avoid_moves.contains(&line.moves[0])
            && self.mate.is_none_or(is_in_time)
    }
}
