//! The bitbase of king and pawn against king (KPK). It takes about a millisecond to compute.

use once_cell::sync::Lazy;

use super::neighbours;
use crate::chess::{Bitboard, Color, Square, attacks};

/// For each square of White's pawn and of White's king, a set of squares for Black's king.
type Sets = [[Bitboard; 64]; 64];

/// The positions that White wins.
struct Bitbase {
    white_to_move: Sets,
    black_to_move: Sets,
}

/// Whether White wins with a `pawn` and its `king` against the `defender`, Black's king.
pub fn is_won(pawn: Square, king: Square, defender: Square, mover: Color) -> bool {
    static BITBASE: Lazy<Box<Bitbase>> = Lazy::new(Bitbase::new);
    [&BITBASE.white_to_move, &BITBASE.black_to_move][mover][pawn][king].contains(defender)
}

impl Bitbase {
    fn new() -> Box<Self> {
        let nothing = [[Bitboard::EMPTY; 64]; 64];
        let mut bitbase = Box::new(Self { white_to_move: nothing, black_to_move: nothing });
        // A pawn never goes back, so each of its squares depends only on those ahead of it.
        for &pawn in Square::ALL[8..56].iter().rev() {
            while bitbase.extend(pawn) {}
        }
        bitbase
    }

    /// Adds the wins that take one move more, and returns whether there were any.
    fn extend(&mut self, pawn: Square) -> bool {
        let before = self.white_to_move[pawn];
        for king in !pawn.bit() {
            let free = !(attacks::king(king) | king.bit() | pawn.bit());
            let safe = !(attacks::king(king) | attacks::pawn(Color::White, pawn));
            let mut won = self.won_by_pawn_move(pawn, king);
            for to in attacks::king(king) {
                won |= self.black_to_move[pawn][to];
            }
            won &= free & safe;
            self.white_to_move[pawn][king] = won;
            // A lone pawn cannot mate, so a king without a move is stalemated.
            self.black_to_move[pawn][king] = free & neighbours(safe) & !neighbours(safe & !won);
        }
        self.white_to_move[pawn] != before
    }

    fn won_by_pawn_move(&self, pawn: Square, king: Square) -> Bitboard {
        let ahead = pawn.offset(8);
        let won = match pawn.rank() {
            _ if ahead == king => Bitboard::EMPTY,
            6 if attacks::king(king).contains(ahead) => Bitboard::FULL,
            6 => !attacks::king(ahead),
            1 => self.black_to_move[ahead][king] | self.black_to_move[ahead.offset(8)][king],
            _ => self.black_to_move[ahead][king],
        };
        won & !ahead.bit()
    }
}
