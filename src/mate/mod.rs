//! The mate solver: a depth-first proof-number search (df-pn).
//!
//! It prunes nothing, so it finds sacrifices and zugzwangs, and it can prove that there is no mate.
//! The attacker is the side to move at the root.

mod checks;
mod heuristic;
mod line;
mod node;
mod numbers;
mod proof;
mod short;
mod store;
#[cfg(test)]
mod tests;

use self::node::Node;
use self::numbers::{Finding, ProofNumbers};
use self::proof::Prover;
pub use self::short::{LONGEST_SHORT_MATE, ShortMateFinder};
use self::store::Store;
pub use self::store::{Memory, Row};
use crate::chess::{Game, Move, Outcome};
use crate::cpu::Tier;

/// The longest mate that the solver looks for, in moves. With this limit a count of plies fits in a
/// byte.
pub const LONGEST_MATE: u32 = 127;

/// The solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A forced mate. No defence holds out longer than this line.
    Mate(Vec<Move>),
    /// There is no mate in this many moves.
    NoMate(u32),
}

/// The search for a mate in one game, which can be paused.
pub struct Solver<'a, T, M> {
    game: &'a Game,
    moves: u32,
    prover: Prover<T, M>,
}

impl<'a, T: Tier, M: Memory> Solver<'a, T, M> {
    /// A search for a mate in `moves` or fewer that begins with one of `first_moves`.
    pub fn new(tier: T, memory: M, game: &'a Game, first_moves: Vec<Move>, moves: u32) -> Self {
        let moves = moves.clamp(1, LONGEST_MATE);
        let prover = Prover::new(tier, Store(memory), game, first_moves, (2 * moves - 1) as u8);
        Self { game, moves, prover }
    }

    /// The positions that the solver has made so far.
    pub fn nodes(&self) -> u64 {
        self.prover.nodes
    }

    /// Stops trying `mv` as the first move, so that further work looks for another key.
    pub fn exclude(&mut self, mv: Move) {
        self.prover.root_moves.retain(|&other| other != mv);
    }

    /// Searches for about `nodes` more nodes, and returns the solution if it is found by then.
    pub fn work(&mut self, nodes: u64) -> Option<Solution> {
        let (position, plies) = (self.game.position(), self.prover.root_plies);
        let root = Node { position, plies, last_moves: [None; 2] };
        self.prover.pause_at = self.prover.nodes + nodes;
        match self.prover.examine(root, ProofNumbers::ENDLESS) {
            Finding::Open(_) => None,
            Finding::NoMate => Some(Solution::NoMate(self.moves)),
            Finding::Mate(_) => {
                self.prover.line(root).filter(|line| self.ends_in_mate(line)).map(Solution::Mate)
            }
        }
    }

    /// Checks `line` by replaying it, so that a hash collision cannot make a line that does not
    /// mate pass.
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
