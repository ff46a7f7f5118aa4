//! The two ways in which a caller can weaken a search. A search at full strength uses neither.

use super::searcher::Searcher;
use crate::chess::{Move, Position};
use crate::cpu::Tier;

/// Errors for a search to make. Equal questions must get equal answers throughout one search.
pub trait Handicap: Sync {
    /// The static evaluation to use for `position`, in place of the network's `score`.
    fn evaluate(&self, position: &Position, score: i32) -> i32;

    /// Whether the search should act as if this move did not exist.
    fn overlooks(&self, tree_move: TreeMove) -> bool;
}

/// A move that the search has just made below the root. Check evasions are never offered.
#[derive(Clone, Copy)]
pub struct TreeMove<'a> {
    pub mv: Move,
    /// The opponent's move before it, unless that was a null move.
    pub previous: Option<Move>,
    /// The ply at which it was made, from 1.
    pub ply: usize,
    /// The position that it leads to.
    pub after: &'a Position,
    pub root: &'a Position,
}

impl<T: Tier> Searcher<'_, T> {
    /// Whether the handicap hides the move that led to the node at `ply`.
    #[cold]
    pub(super) fn is_overlooked(
        &self,
        handicap: &dyn Handicap,
        after: &Position,
        ply: usize,
    ) -> bool {
        let parent = self.stack.before(ply, 1);
        // A parent without a static evaluation is in check.
        let Some(mv) = parent.played.filter(|_| ply > 1 && parent.eval.is_some()) else {
            return false;
        };
        let (previous, root) = (self.stack.before(ply, 2).played, self.task.game.position());
        handicap.overlooks(TreeMove { mv, previous, ply: ply - 1, after, root })
    }
}

/// Calls [`Handicap::evaluate`] out of line, so that the code for full strength stays compact.
#[cold]
#[inline(never)]
pub(super) fn misjudge(handicap: &dyn Handicap, position: &Position, score: i32) -> i32 {
    handicap.evaluate(position, score)
}
