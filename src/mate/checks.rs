//! The moves that may give check, which are all that a mate in one needs.

use crate::chess::{ALL, Bitboard, Move, MoveList, MoveSink, Position, Square, attacks};

/// Keeps every checking move, and the few others that would be slow to tell from one.
struct Checks<'a> {
    position: &'a Position,
    /// The squares from which each kind attacks the enemy king.
    squares: [Bitboard; 6],
    /// The pieces that alone stand between one of the mover's sliders and that king.
    discoverers: Bitboard,
    moves: &'a mut MoveList,
}

impl MoveSink for Checks<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        let kind = self.position.piece_on(mv.from()).kind();
        if self.squares[kind].contains(mv.to())
            || self.discoverers.contains(mv.from())
            || mv.promotion().is_some()
            || mv.is_castling()
            || mv.is_en_passant()
        {
            self.moves.push(mv);
        }
    }

    #[inline(always)]
    fn push_piece(&mut self, from: Square, mut targets: Bitboard, enemies: Bitboard) {
        if !self.discoverers.contains(from) {
            targets &= self.squares[self.position.piece_on(from).kind()];
        }
        self.moves.push_piece(from, targets, enemies);
    }
}

/// Adds to `moves` legal moves among which are all that give check.
#[inline(always)]
pub fn add_likely_checks(position: &Position, moves: &mut MoveList) {
    let (us, occupied) = (position.side_to_move(), position.occupied());
    let (king, squares) = (position.king(!us), position.check_squares());
    let aligned = attacks::diagonals(king) & position.diagonal_sliders()
        | attacks::straights(king) & position.straight_sliders();
    let mut discoverers = Bitboard::EMPTY;
    for slider in aligned & position.by_color(us) {
        let blockers = attacks::between(king, slider) & occupied;
        discoverers |= if blockers.has_several() { Bitboard::EMPTY } else { blockers };
    }
    position.generate::<ALL>(&mut Checks { position, squares, discoverers, moves });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::random_game;

    #[test]
    fn no_check_is_left_out() {
        for (position, _) in (0..100).flat_map(random_game) {
            let mut likely = MoveList::new();
            add_likely_checks(&position, &mut likely);
            for mv in position.legal_moves() {
                assert!(likely.contains(&mv) || !position.play(mv).in_check(), "{position:?}");
            }
        }
    }
}
