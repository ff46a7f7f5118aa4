//! The chance that makes one game differ from the next, at a level or from a book.

use fastrand::Rng;

use crate::chess::Position;

/// A seed for each game, from which all of its chances follow.
#[derive(Default)]
pub struct RandomNumbers {
    /// What the user has set, so that games repeat.
    fixed_seed: Option<u64>,
    game_seed: u64,
    /// The number of the last move that was asked for in this game.
    move_number: Option<u32>,
}

impl RandomNumbers {
    /// Dice that are decided by `fixed_seed` and each game's first position, or else by nothing.
    pub fn new(fixed_seed: Option<u64>) -> Self {
        Self { fixed_seed, ..Self::default() }
    }

    /// Makes the next position the first of a game.
    pub fn new_game(&mut self) {
        self.move_number = None;
    }

    /// Takes in the position to move in. Not every GUI announces a new game, but its number shows.
    pub fn follow(&mut self, position: &Position) {
        let number = position.fullmove_number();
        if self.move_number.replace(number).is_none_or(|last| number < last.max(2)) {
            let seeded = |seed| Rng::with_seed(seed ^ position.key());
            self.game_seed = self.fixed_seed.map_or_else(Rng::new, seeded).u64(..);
        }
    }

    /// The chances that hold for the whole of the present game.
    pub fn for_game(&self) -> Rng {
        Rng::with_seed(self.game_seed)
    }

    /// The chances for one move of that game.
    pub fn for_move(&self, position: &Position) -> Rng {
        Rng::with_seed(self.game_seed ^ position.key() ^ u64::from(position.fullmove_number()))
    }
}
