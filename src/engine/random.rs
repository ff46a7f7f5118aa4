//! The random numbers that make one game differ from the next, at a level or with a book.

use fastrand::Rng;

use crate::chess::Position;

/// A seed for each game, from which all of that game's random numbers follow.
#[derive(Default)]
pub struct RandomNumbers {
    /// The seed that the user has set, which makes games repeat.
    fixed_seed: Option<u64>,
    game_seed: u64,
    /// The number of the last move that was asked for in this game.
    move_number: Option<u32>,
}

impl RandomNumbers {
    /// With a `fixed_seed`, the numbers depend only on it and on each game's first position.
    /// Without one, they differ every time.
    pub fn new(fixed_seed: Option<u64>) -> Self {
        Self { fixed_seed, ..Self::default() }
    }

    /// Makes the next position the first of a game.
    pub fn new_game(&mut self) {
        self.move_number = None;
    }

    /// Notes the position to move in, and reseeds if it begins a new game. Not every GUI sends
    /// `ucinewgame`, so a move number that falls, or is 1, also counts as a new game.
    pub fn follow(&mut self, position: &Position) {
        let number = position.fullmove_number();
        if self.move_number.replace(number).is_none_or(|last| number < last.max(2)) {
            let seeded = |seed| Rng::with_seed(seed ^ position.key());
            self.game_seed = self.fixed_seed.map_or_else(Rng::new, seeded).u64(..);
        }
    }

    /// A generator for one move of the present game.
    pub fn for_move(&self, position: &Position) -> Rng {
        Rng::with_seed(self.game_seed ^ position.key() ^ u64::from(position.fullmove_number()))
    }
}
