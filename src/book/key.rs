//! The key under which a Polyglot book files a position.

use shakmaty::zobrist::{Zobrist64, ZobristValue};
use shakmaty::{CastlingSide, File, Role};

use crate::chess::{Color, Game, Kind, Wing, attacks};

/// The Polyglot key of the game's position. The format's random numbers come from `shakmaty`.
pub fn game_key(game: &Game) -> u64 {
    let (position, us) = (game.position(), game.position().side_to_move());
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
    // The format counts the file whenever a pawn stands ready to capture, even if it is pinned.
    if let Some(square) = game.passed_square()
        && (attacks::pawn(!us, square) & position.pieces(us, Kind::Pawn)).any()
    {
        key ^= Zobrist64::zobrist_for_en_passant_file(File::new(square.file().into()));
    }
    if us == Color::White {
        key ^= Zobrist64::zobrist_for_white_turn();
    }
    key.0
}
