//! Draw detection inside the tree.

use super::searcher::Searcher;
use crate::chess::{Position, attacks, zobrist};
use crate::cpu::Tier;

impl<T: Tier> Searcher<'_, T> {
    /// Whether the node at `ply` is drawn by anything but stalemate.
    #[inline(always)]
    pub(super) fn is_drawn(&self, position: &Position, ply: usize) -> bool {
        position.has_insufficient_material()
            || position.halfmove_clock() >= 100 && !position.is_checkmate()
            || self.is_repetition(position, ply)
    }

    /// Repetition detection. One repetition inside the tree counts as a draw, since it could be
    /// repeated again. A position from the root or before it must already have occurred twice.
    #[inline(always)]
    fn is_repetition(&self, position: &Position, ply: usize) -> bool {
        let earlier = self.task.game.earlier_keys();
        let (mut back, mut has_stood) = (4, false);
        // Nothing further back than 100 plies matters, since the fifty-move rule would have drawn
        // the game.
        while back <= self.stack[ply].reversible_plies.min(100) {
            let key = if back <= ply {
                self.stack[ply - back].key
            } else {
                earlier[earlier.len() + ply - back]
            };
            if key == position.key() {
                if back < ply || has_stood {
                    return true;
                }
                has_stood = true;
            }
            back += 2;
        }
        false
    }

    /// Upcoming repetition: whether the mover has a move that repeats an earlier position in the
    /// tree.
    #[inline(always)]
    pub(super) fn has_upcoming_repetition(&self, position: &Position, ply: usize) -> bool {
        let (occupied, mut back) = (position.occupied(), 3);
        while back <= self.stack[ply].reversible_plies && back < ply {
            let earlier = &self.stack[ply - back];
            let changed = occupied ^ earlier.occupied;
            if changed.count() == 2 {
                let (from, to) = ((changed & occupied).lowest(), (changed & !occupied).lowest());
                let piece = position.piece_on(from);
                let step = zobrist::piece(piece, from) ^ zobrist::piece(piece, to) ^ zobrist::SIDE;
                if position.key() ^ step == earlier.key
                    && piece.color() == position.side_to_move()
                    && attacks::of(piece, from, occupied).contains(to)
                {
                    return true;
                }
            }
            back += 2;
        }
        false
    }
}
