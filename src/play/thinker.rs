//! The engine in its two roles: the opponent at a level, and the coach at full strength.

use std::io;

use crate::chess::{Game, Move};
use crate::engine::{Engine, Limits, Score, Setting, Signals};

/// The best move of a position, and what it is worth to the mover.
#[derive(Clone, Copy, Debug)]
pub struct Advice {
    /// The move.
    pub best: Move,
    /// The score after it.
    pub score: Score,
}

/// The engine. A level has a memory of its own, so it learns nothing from the coach.
pub struct Thinker {
    engine: Engine,
}

impl Thinker {
    /// Starts the engine.
    pub fn new() -> io::Result<Self> {
        Ok(Self { engine: Engine::new()? })
    }

    /// Gives the opponent a fresh mind.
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

    /// The coach's view after a search of `nodes`, if there is a legal move.
    pub fn advise(&mut self, game: &Game, nodes: u64) -> Option<Advice> {
        self.set(Setting::LimitStrength(false));
        self.search(game, &Limits { nodes: Some(nodes), ..Limits::default() })
    }

    fn set(&mut self, setting: Setting) {
        self.engine.set(setting).expect("a level asks nothing of the machine");
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Option<Advice> {
        let line = self.engine.search(game, limits, &Signals::new(limits), |_| {})?;
        Some(Advice { best: *line.moves.first()?, score: line.score })
    }
}
