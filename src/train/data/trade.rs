//! Making a later stage of a game out of an earlier one.
//!
//! Shallow games are decided by blunders while the board is still full. Taking like pieces off a
//! close position leads on to the close late middlegames and endings in which real games are won.

use fastrand::Rng;

use crate::chess::{Color, Kind, Position, Square};

/// A position with so few pieces is left as it is.
pub const FEWEST_PIECES: u32 = 6;
/// Many pairs do not match, and a few expose a king.
const TRIES: usize = 32;

/// `position` without one piece of each side, the two being worth about the same.
pub fn trade(position: &Position, random: &mut Rng) -> Option<Position> {
    if position.occupied().count() <= FEWEST_PIECES {
        return None;
    }
    (0..TRIES).find_map(|_| {
        let [white, black] = Color::ALL.map(|color| {
            let pieces = position.by_color(color);
            pieces.into_iter().nth(random.usize(..pieces.count() as usize))
        });
        without(position, white?, black?)
    })
}

fn without(position: &Position, white: Square, black: Square) -> Option<Position> {
    let mut board = Square::ALL.map(|square| position.piece_at(square));
    let is_fair = match (board[white].take()?.kind(), board[black].take()?.kind()) {
        // Only pawns that could have met are traded, so that the structure stays a natural one.
        (Kind::Pawn, Kind::Pawn) => white.file().abs_diff(black.file()) <= 1,
        (Kind::Knight | Kind::Bishop, Kind::Knight | Kind::Bishop) => true,
        (one, other) => one == other && one != Kind::King,
    };
    is_fair.then(|| Position::from_board(&board, position.side_to_move()).ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trades_thin_the_board_evenly_and_stop_short_of_bare_kings() {
        let mut random = Rng::with_seed(1);
        let stages: Vec<_> =
            std::iter::successors(Some(Position::start()), |stage| trade(stage, &mut random))
                .collect();
        assert!(stages.len() > 8);
        for (trades, stage) in (0..).zip(&stages) {
            assert_eq!(stage.occupied().count(), 32 - 2 * trades);
            assert!(stage.occupied().count() >= FEWEST_PIECES);
            for kind in [Kind::Pawn, Kind::Rook, Kind::Queen] {
                let [white, black] = Color::ALL.map(|color| stage.pieces(color, kind).count());
                assert_eq!(white, black);
            }
        }
    }
}
