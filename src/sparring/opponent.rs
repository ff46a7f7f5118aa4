//! The engine as the player's opponent, at a level.

use std::io;

use super::casual::CasualGame;
use crate::chess::Move;
use crate::engine::{Clock, Engine, Limits, Setting};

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

    /// Its move at the game's level and in its style, if there is a legal one.
    pub fn reply(&mut self, game: &CasualGame) -> Option<Move> {
        let limit = Setting::LimitStrength(true);
        for setting in [limit, Setting::Elo(game.elo), Setting::Style(game.style)] {
            self.engine.set(setting).expect("setting a level cannot fail");
        }
        let clock = game.clocks.map(|clocks| Clock {
            remaining: clocks.remaining[!game.player],
            increment: clocks.control.increment,
            moves_to_go: None,
        });
        // A level ends its search by itself, even without a clock.
        self.engine
            .best_line(game.history(), &Limits { clock, ..Limits::default() })?
            .moves
            .first()
            .copied()
    }
}
