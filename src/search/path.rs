//! The nodes from the root to the one being searched.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;

use super::history::{CONTEXT_PLIES, Context, Contexts};
use super::{MAX_PLY, Score};
use crate::chess::{Bitboard, Move, Position};

/// The frames wrap around, so that those just before the root are there, and blank.
const FRAMES: usize = 256;

/// What is known of one node on the path from the root.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub key: u64,
    pub occupied: Bitboard,
    /// How many plies back a position can be that this one repeats.
    pub reversible_plies: usize,
    /// The corrected score of the network; none in check.
    pub eval: Option<Score>,
    /// The move being searched; none for a pass.
    pub played: Option<Move>,
    /// Its place among the node's moves, from 1; 0 outside the loop over them.
    pub number: i32,
    pub context: Context,
    /// The plies by which that move's search is reduced.
    pub reduction: i32,
    /// How many of this node's elder siblings cut off.
    pub cutoffs: u32,
}

/// The nodes from the root to the present one, indexed by ply.
pub struct Path {
    frames: [Frame; FRAMES],
    /// The best line from each PV node.
    pub lines: Vec<ArrayVec<Move, MAX_PLY>>,
}

impl Path {
    /// Records the node that the search has just reached.
    #[inline(always)]
    pub fn arrive(&mut self, ply: usize, position: &Position, reversible_plies: usize) {
        let frame = &mut self[ply];
        (frame.key, frame.occupied) = (position.key(), position.occupied());
        (frame.reversible_plies, frame.reduction, frame.number) = (reversible_plies, 0, 0);
    }

    /// The frame `plies` before `ply`.
    #[inline(always)]
    pub fn before(&self, ply: usize, plies: usize) -> &Frame {
        &self[ply.wrapping_sub(plies)]
    }

    /// The moves that the history of a move at `ply` depends on.
    #[inline(always)]
    pub fn contexts(&self, ply: usize) -> Contexts {
        let [first, second, third] = CONTEXT_PLIES;
        [
            self.before(ply, first).context,
            self.before(ply, second).context,
            self.before(ply, third).context,
        ]
    }

    /// Makes `mv`, followed by the child's line, the best line at `ply`.
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        let [line, rest, ..] = &mut self.lines[ply..] else { unreachable!("no move at MAX_PLY") };
        line.clear();
        line.push(mv);
        line.extend(rest.iter().copied());
    }
}

impl Default for Path {
    fn default() -> Self {
        Self { frames: [Frame::default(); FRAMES], lines: vec![ArrayVec::new(); MAX_PLY + 1] }
    }
}

impl Index<usize> for Path {
    type Output = Frame;

    #[inline(always)]
    fn index(&self, ply: usize) -> &Frame {
        &self.frames[ply % FRAMES]
    }
}

impl IndexMut<usize> for Path {
    #[inline(always)]
    fn index_mut(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[ply % FRAMES]
    }
}
