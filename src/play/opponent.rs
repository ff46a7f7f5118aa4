//! The engine as the player's opponent, at a level.

use std::io;

use crate::chess::{Game, Move};
use crate::engine::{Engine, Limits, Setting};

/// The engine that plays against the player.
pub struct Opponent {
    engine: Engine,
}

impl Opponent {
    /// Starts the engine.
    pub fn new() -> io::Result<Self> {
        Ok(Self { engine: Engine::new()? })
    }

    /// Makes the engine forget the last game.
    pub fn new_game(&mut self) {
        self.engine.new_game();
    }

    /// Its move at level `elo`, if there is a legal one.
    pub fn reply(&mut self, game: &Game, elo: usize) -> Option<Move> {
        for setting in [Setting::LimitStrength(true), Setting::Elo(elo)] {
            self.engine.set(setting).expect("setting a level cannot fail");
        }
        // A level ends its search by itself.
        self.engine.best_line(game, &Limits::default())?.moves.first().copied()
    }
}
