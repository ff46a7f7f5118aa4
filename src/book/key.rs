//! The key under which a Polyglot book files a position.

use shakmaty::zobrist::{Zobrist64, ZobristValue};
use shakmaty::{CastlingSide, File, Role};

use crate::chess::{Color, Position, Wing};

/// The Polyglot key of `position`. The format's random numbers are those of `shakmaty`.
pub fn key(position: &Position) -> u64 {
    let side = |color| shakmaty::Color::from_white(color == Color::White);
    let mut key = Zobrist64::default();
    for square in position.occupied() {
        let piece = position.piece_on(square);
        let piece = Role::ALL[piece.kind() as usize].of(side(piece.color()));
        key ^= Zobrist64::zobrist_for_piece(shakmaty::Square::ALL[square], piece);
    }
    for (color, wing) in
        Color::ALL.into_iter().flat_map(|color| Wing::ALL.map(|wing| (color, wing)))
    {
        if position.castling_rook(color, wing).is_some() {
            let wing = CastlingSide::from_king_side(wing == Wing::King);
            key ^= Zobrist64::zobrist_for_castling_right(side(color), wing);
        }
    }
    if let Some(square) = position.en_passant() {
        key ^= Zobrist64::zobrist_for_en_passant_file(File::new(square.file().into()));
    }
    if position.side_to_move() == Color::White {
        key ^= Zobrist64::zobrist_for_white_turn();
    }
    key.0
}
