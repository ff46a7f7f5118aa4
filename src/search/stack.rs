//! The search stack: one entry for each node from the root to the one being searched.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;

use super::history::{CONTINUATION_PLIES, ContinuationKey, ContinuationKeys};
use super::{MAX_PLY, Score};
use crate::chess::{Bitboard, Move, Position};

/// Indices wrap around at this size. So looking back past the root finds blank entries, and needs
/// no test.
const ENTRIES: usize = 256;

/// What is known of one node on the path from the root.
#[derive(Clone, Copy, Default)]
pub struct StackEntry {
    pub key: u64,
    pub occupied: Bitboard,
    /// How many plies back a repetition of this position could lie.
    pub reversible_plies: usize,
    /// The corrected static evaluation, or `None` in check.
    pub eval: Option<Score>,
    /// The TT's move.
    pub tt_move: Option<Move>,
    /// Whether the position is or has been on a principal variation.
    pub was_pv: bool,
    /// The move being searched, or `None` for a null move.
    pub played: Option<Move>,
    /// That move's number in the move loop, from 1. It is 0 outside the loop.
    pub number: i32,
    pub continuation: ContinuationKey,
    /// The plies by which that move's search is reduced.
    pub reduction: i32,
    /// How many nodes at this ply have had a beta cutoff, under the present grandparent.
    pub cutoffs: u32,
}

/// The nodes from the root to the present one, indexed by ply.
pub struct Stack {
    entries: [StackEntry; ENTRIES],
    /// The triangular PV table: the best line from the PV node at each ply.
    pub pv: Vec<ArrayVec<Move, MAX_PLY>>,
}

impl Stack {
    /// Records the node that the search has just reached.
    #[inline(always)]
    pub fn arrive(&mut self, ply: usize, position: &Position, reversible_plies: usize) {
        let entry = &mut self[ply];
        (entry.key, entry.occupied) = (position.key(), position.occupied());
        (entry.reversible_plies, entry.reduction, entry.number) = (reversible_plies, 0, 0);
    }

    /// The entry `plies` before `ply`.
    #[inline(always)]
    pub fn before(&self, ply: usize, plies: usize) -> &StackEntry {
        &self[ply.wrapping_sub(plies)]
    }

    /// The continuation history keys for a move at `ply`.
    #[inline(always)]
    pub fn continuations(&self, ply: usize) -> ContinuationKeys {
        let [first, second, third, fourth] = CONTINUATION_PLIES;
        [
            self.before(ply, first).continuation,
            self.before(ply, second).continuation,
            self.before(ply, third).continuation,
            self.before(ply, fourth).continuation,
        ]
    }

    /// Makes `mv`, followed by the child's line, the best line at `ply`.
    pub fn update_pv(&mut self, ply: usize, mv: Move) {
        let [line, rest, ..] = &mut self.pv[ply..] else { unreachable!("no move at MAX_PLY") };
        line.clear();
        line.push(mv);
        line.extend(rest.iter().copied());
    }
}

impl Default for Stack {
    fn default() -> Self {
        Self { entries: [StackEntry::default(); ENTRIES], pv: vec![ArrayVec::new(); MAX_PLY + 1] }
    }
}

impl Index<usize> for Stack {
    type Output = StackEntry;

    #[inline(always)]
    fn index(&self, ply: usize) -> &StackEntry {
        &self.entries[ply % ENTRIES]
    }
}

impl IndexMut<usize> for Stack {
    #[inline(always)]
    fn index_mut(&mut self, ply: usize) -> &mut StackEntry {
        &mut self.entries[ply % ENTRIES]
    }
}
