//! The search for a mate in two or three that runs beside every ordinary search.
//!
//! Alpha-beta overlooks mates by zugzwang, because null move pruning assumes that passing is bad.

use std::sync::atomic::AtomicU64;

use super::{Memory, Row, Solution, Solver};
use crate::chess::{Game, Move};
use crate::cpu::Portable;

/// The longest of the short mates, in moves.
pub const LONGEST_SHORT_MATE: u32 = 3;
/// The nodes of one turn. Most positions need only one turn for each length of mate.
const TURN: u64 = 16 * 1024;
/// The search gives up after this many turns.
const MOST_TURNS: u32 = 64;

/// Memory for the solver that is small enough to be made anew for each search.
pub(super) struct SmallMemory(Box<[[[AtomicU64; 2]; 3]]>);

impl SmallMemory {
    /// Memory with two to the power of `row_bits` rows.
    pub fn new(row_bits: u32) -> Self {
        Self(bytemuck::zeroed_slice_box(1 << row_bits))
    }
}

impl Memory for SmallMemory {
    #[inline(always)]
    fn row(&self, key: u64) -> Row<'_> {
        self.0[(key >> (64 - self.0.len().ilog2())) as usize].each_ref().map(<[_; 2]>::each_ref)
    }
}

/// Looks for the shortest mate in up to [`LONGEST_SHORT_MATE`] moves, a turn at a time.
pub struct ShortMateFinder<'a> {
    game: &'a Game,
    first_moves: &'a [Move],
    /// The length that is being tried. A mate in one needs no solver.
    moves: u32,
    solver: Option<Solver<'a, Portable, SmallMemory>>,
    turns_left: u32,
}

impl<'a> ShortMateFinder<'a> {
    /// A search for a mate that begins with one of `first_moves`.
    pub fn new(game: &'a Game, first_moves: &'a [Move]) -> Self {
        Self { game, first_moves, moves: 2, solver: None, turns_left: MOST_TURNS }
    }

    /// Works for one turn, if anything is left to do. Returns the mate in the turn that finds it.
    pub fn take_turn(&mut self) -> Option<Vec<Move>> {
        self.turns_left = self.turns_left.checked_sub(1)?;
        while self.moves <= LONGEST_SHORT_MATE {
            let solver = self.solver.get_or_insert_with(|| {
                let first_moves = self.first_moves.to_vec();
                Solver::new(Portable, SmallMemory::new(11), self.game, first_moves, self.moves)
            });
            match solver.work(TURN)? {
                Solution::NoMate(_) => (self.moves, self.solver) = (self.moves + 1, None),
                Solution::Mate(line) => {
                    self.turns_left = 0;
                    return Some(line);
                }
            }
        }
        None
    }
}
