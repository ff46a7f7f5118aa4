//! Generating the moves that may give check. Only those can mate in one.

use crate::chess::{ALL, Bitboard, Move, MoveList, MoveSink, Position, Square, attacks};

/// Keeps every checking move. It also keeps promotions, castling, en passant and moves that may
/// discover a check, since testing those would be slow.
struct Checks<'a> {
    position: &'a Position,
    /// The squares from which each kind attacks the enemy king.
    squares: [Bitboard; 6],
    /// The pieces that may give a discovered check: each stands alone between one of the mover's
    /// sliders and the enemy king.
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

/// Adds every legal move that gives check to `moves`, and a few that do not.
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
