//! A node of the solver's tree.

use crate::chess::{Move, Position};

/// A position, and the plies within which it must be mate. With an odd number the attacker is to
/// move (an OR node), and otherwise the defender (an AND node).
#[derive(Clone, Copy)]
pub struct Node<'p> {
    pub position: &'p Position,
    pub plies: u8,
    /// The last move, and the one before it.
    pub last_moves: [Option<Move>; 2],
}

impl Node<'_> {
    /// Whether the attacker is to move.
    #[inline(always)]
    pub fn attacker_to_move(&self) -> bool {
        self.plies % 2 == 1
    }

    /// The child node after `mv`, which leads to `position`.
    #[inline(always)]
    pub fn after<'c>(&self, mv: Move, position: &'c Position) -> Node<'c> {
        Node { position, plies: self.plies - 1, last_moves: [Some(mv), self.last_moves[0]] }
    }

    /// The position's key. The halfmove clock is mixed in if the fifty-move rule could apply within
    /// the plies that are left.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let clock = self.position.halfmove_clock();
        let count = if clock + u32::from(self.plies) > 100 { clock + 1 } else { 0 };
        self.position.key() ^ u64::from(count).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}
