//! Helpers for tests.

use super::Variation;
use crate::chess::Move;
use crate::chess::testing::position;

/// The variation of `moves`, with spaces between them, from `fen`.
pub fn line(fen: &str, moves: &str) -> Variation {
    let mut now = position(fen);
    let read = |text| {
        let mv: Move = now.parse_move(text).unwrap();
        now = now.play(mv);
        mv
    };
    Variation::new(&position(fen), moves.split(' ').map(read))
}
