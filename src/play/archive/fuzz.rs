//! A fuzzer's entry points for saved games and typed moves.

use super::resume::survey;
use super::stored::{Stored, store};
use crate::chess::{Color, Move, Position};
use crate::coach::typed;
use crate::record::pgn::Document;
use crate::sparring::CasualGame;
use crate::sparring::record::Wanted;

/// The move that a person means by `text`.
pub fn typed(position: &Position, text: &str) -> Option<Move> {
    typed::read_move(position, text).ok()
}

/// Checks that a game which gets one more move can be saved, and is then resumed with that move.
pub fn games(bytes: &[u8]) {
    let Ok(document) = Document::new(bytes.to_vec()) else { return };
    let (stored, mut game) = match survey(&document, &Wanted::default()).resumed {
        Some((index, game)) => (Stored::new(&document, index, &game).ok(), game),
        None => (None, CasualGame::new(Position::start(), Color::White, 1000)),
    };
    game.player = Color::ALL[bytes.len() % 2];
    game.play(game.position().legal_moves()[0]);
    // A save that cannot be read back is refused, which loses nothing.
    if let Ok((saved, ..)) = store(&document, stored.as_ref(), &game)
        && game.ending().is_none()
    {
        let (_, resumed) =
            survey(&saved, &Wanted::default()).resumed.expect("the saved game is resumed");
        assert_eq!(resumed.plies(), game.plies());
    }
}
