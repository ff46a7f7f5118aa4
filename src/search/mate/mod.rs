//! The mate solver for `go mate`: a proof-number search that takes turns with the ordinary one.
//!
//! It prunes nothing, so it finds sacrifices and zugzwangs, and can show that there is no mate.

mod checks;
mod guess;
mod line;
mod numbers;
mod proof;
mod question;
mod store;
#[cfg(test)]
mod tests;
mod turns;

use self::numbers::{Finding, Numbers};
use self::proof::Prover;
use self::question::Question;
use self::store::Store;
pub use self::turns::Turns;
use super::table::Loan;
use crate::chess::{Game, Move, Outcome};
use crate::cpu::Tier;

/// The longest mate that the solver looks for, in moves. Its plies fit in a byte.
const LONGEST_MATE: u32 = 127;

/// The end of the solver's work.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Solution {
    /// A forced mate, which no defence delays beyond this line.
    Mate(Vec<Move>),
    /// There is no mate in this many moves.
    NoMate(u32),
}

/// The search for a mate in one game, which can be paused.
struct Solver<'a, T> {
    game: &'a Game,
    moves: u32,
    prover: Prover<'a, T>,
}

impl<'a, T: Tier> Solver<'a, T> {
    /// A search for a mate in `moves` or fewer that begins with one of `first_moves`.
    fn new(tier: T, loan: Loan<'a>, game: &'a Game, first_moves: Vec<Move>, moves: u32) -> Self {
        let moves = moves.clamp(1, LONGEST_MATE);
        let prover = Prover::new(tier, Store(loan), game, first_moves, (2 * moves - 1) as u8);
        Self { game, moves, prover }
    }

    /// Goes on for about `nodes` nodes, or until there is a solution.
    fn work(&mut self, nodes: u64) -> Option<Solution> {
        let (position, plies) = (self.game.position(), self.prover.root_plies);
        let root = Question { position, plies, last_moves: [None; 2] };
        self.prover.pause_at = self.prover.nodes + nodes;
        match self.prover.examine(root, Numbers::ENDLESS) {
            Finding::Open(_) => None,
            Finding::NoMate => Some(Solution::NoMate(self.moves)),
            Finding::Mate(_) => {
                self.prover.line(root).filter(|line| self.ends_in_mate(line)).map(Solution::Mate)
            }
        }
    }

    /// Replays `line` by the rules alone, which rely on no key in the store.
    fn ends_in_mate(&self, line: &[Move]) -> bool {
        let mut game = self.game.clone();
        let outcomes = line.iter().map(|&mv| {
            game.play(mv);
            game.outcome()
        });
        let mate = Outcome::Checkmate { winner: self.game.position().side_to_move() };
        outcomes.eq(std::iter::repeat_n(None, line.len() - 1).chain([Some(mate)]))
    }
}
