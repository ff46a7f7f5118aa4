//! The engine in its two roles: the opponent at a level, and the coach at full strength.

use std::io;

use crate::chess::{Game, Move};
use crate::engine::{Engine, Limits, Score, Setting};

/// The best move of a position, and its score for the side to move.
#[derive(Clone, Copy, Debug)]
pub struct Advice {
    /// The move.
    pub best: Move,
    /// The score after it.
    pub score: Score,
}

/// The engine. A limited level has its own transposition table, so a hint does not help the opponent.
pub struct Thinker {
    engine: Engine,
}

impl Thinker {
    /// Starts the engine.
    pub fn new() -> io::Result<Self> {
        Ok(Self { engine: Engine::new()? })
    }

    /// Makes the engine forget the last game.
    pub fn new_game(&mut self) {
        self.engine.new_game();
    }

    /// The opponent's move at level `elo`, if there is a legal one.
    pub fn reply(&mut self, game: &Game, elo: usize) -> Option<Move> {
        self.set(Setting::LimitStrength(true));
        self.set(Setting::Elo(elo));
        // A level ends its search by itself.
        self.search(game, &Limits::default()).map(|advice| advice.best)
    }

    /// The best move at full strength after a search of `nodes`, if there is a legal move.
    pub fn advise(&mut self, game: &Game, nodes: u64) -> Option<Advice> {
        self.set(Setting::LimitStrength(false));
        self.search(game, &Limits { nodes: Some(nodes), ..Limits::default() })
    }

    fn set(&mut self, setting: Setting) {
        self.engine.set(setting).expect("setting a level cannot fail");
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Option<Advice> {
        let line = self.engine.best_line(game, limits)?;
        Some(Advice { best: *line.moves.first()?, score: line.score })
    }
}
