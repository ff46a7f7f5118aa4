//! The draws that a player who is ahead sees coming.

use crate::chess::{Game, Move, Outcome};

/// Whether `mv` draws by repetition or by the fifty-move rule, or lets the opponent do so at once.
pub fn allows_a_claim(game: &Game, mv: Move) -> bool {
    let after = played(game, mv);
    // A third repetition takes eight plies without a capture or a pawn move.
    after.position().halfmove_clock() >= 7
        && (is_claimed(&after)
            || after.position().legal_moves().iter().any(|&mv| is_claimed(&played(&after, mv))))
}

fn played(game: &Game, mv: Move) -> Game {
    let mut after = game.clone();
    after.play(mv);
    after
}

fn is_claimed(game: &Game) -> bool {
    (game.occurrences() >= 3 || game.position().halfmove_clock() >= 100)
        && !matches!(game.outcome(), Some(Outcome::Checkmate { .. }))
}
