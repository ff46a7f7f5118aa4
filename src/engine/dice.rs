//! The chance that makes one game differ from the next, at a level or from a book.

use fastrand::Rng;

use crate::chess::Position;

/// A seed for each game, from which all of its chances follow.
#[derive(Default)]
pub struct Dice {
    /// The seed of every game, if the user has set one.
    pub fixed_seed: Option<u64>,
    drawn_seed: u64,
    /// The number of the last move that was asked for in this game.
    move_number: Option<u32>,
}

impl Dice {
    /// Makes the next position the first of a game.
    pub fn new_game(&mut self) {
        self.move_number = None;
    }

    /// Takes in the position to move in. Not every GUI announces a new game, but its number shows.
    pub fn follow(&mut self, position: &Position) {
        let number = position.fullmove_number();
        if self.move_number.replace(number).is_none_or(|last| number < last.max(2)) {
            self.drawn_seed = fastrand::u64(..);
        }
    }

    /// The seed of the present game.
    pub fn game_seed(&self) -> u64 {
        // Seeds that people choose differ in few bits.
        self.fixed_seed.map_or(self.drawn_seed, |seed| Rng::with_seed(seed).u64(..))
    }

    /// The chances for one move of that game.
    pub fn roll(&self, position: &Position) -> Rng {
        Rng::with_seed(self.game_seed() ^ position.key() ^ u64::from(position.fullmove_number()))
    }
}
