//! Zobrist keys: a position's key is the exclusive-or of a random number for each of its features.

use super::{Kind, Piece, Square};

/// The last row is for an empty square, and stays zero.
static PIECES: [[u64; 64]; 13] = {
    let (mut keys, mut index) = ([[0; 64]; 13], 0);
    while index < 12 {
        keys[index] = random_row(index as u64);
        index += 1;
    }
    keys
};
static CASTLING: [u64; 64] = random_row(12);
static EN_PASSANT: [u64; 64] = random_row(13);

/// In the key when Black is to move.
pub const SIDE: u64 = random_row(14)[0];

/// The key of a piece on a square.
#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    occupant(Some(piece), square)
}

/// The key of what stands on a square, if anything does.
#[inline(always)]
pub fn occupant(piece: Option<Piece>, square: Square) -> u64 {
    PIECES[piece.map_or(12, |piece| piece as usize)][square]
}

/// The key of the right to castle with the rook on `square`.
#[inline(always)]
pub fn castling(square: Square) -> u64 {
    CASTLING[square]
}

/// The key of a possible capture en passant on `square`.
#[inline(always)]
pub fn en_passant(square: Square) -> u64 {
    EN_PASSANT[square]
}

/// A position's key, and partial keys by which the search's histories recognise similar positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    pub whole: u64,
    pub pawns: u64,
    /// Each side's pieces other than pawns.
    pub non_pawn: [u64; 2],
}

impl Keys {
    /// Adds or removes a piece.
    #[inline(always)]
    pub fn toggle(&mut self, which: Piece, square: Square) {
        let key = piece(which, square);
        let pawn_key = if which.kind() == Kind::Pawn { key } else { 0 };
        self.whole ^= key;
        self.pawns ^= pawn_key;
        self.non_pawn[which.color()] ^= key ^ pawn_key;
    }
}

/// 64 outputs of the SplitMix64 generator.
const fn random_row(row: u64) -> [u64; 64] {
    let (mut keys, mut index) = ([0; 64], 0);
    while index < 64 {
        let mut x = (64 * row + index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        keys[index] = x ^ x >> 31;
        index += 1;
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    /// A hash file holds no positions, so it is useless under any other keys.
    #[test]
    fn the_keys_never_change() {
        let all = PIECES.as_flattened().iter().chain(&CASTLING).chain(&EN_PASSANT).chain([&SIDE]);
        assert_eq!(
            crc32fast::hash(&Vec::from_iter(all.flat_map(|key| key.to_le_bytes()))),
            0xB6CC_7F9E
        );
        for (fen, key) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", 0x918C_DFE2_540E_4030),
            ("4k3/8/8/8/3pP3/8/8/4K3 b - e3", 0x4B63_2536_8FD4_325B),
            ("1brk3q/p1pppp1p/1p3nn1/8/1P6/4NN2/P1PPPP1P/1BRK3Q w Cc", 0xA112_681C_0913_2335),
        ] {
            assert_eq!(Position::from_fen(fen).unwrap().key(), key, "{fen}");
        }
    }
}
