//! Which positions can be learned from, and how one is stored.

use crate::chess::{Bitboard, Color, MoveList, NOISY, Piece, Position, Square};
use crate::train::fit::Record;
use crate::train::fit::sample::code;

/// More than the difference between a bishop and a knight.
const WINNING_EXCHANGE: i32 = 50;

/// Whether a static score can be right about `position`: no check, and no material to be won.
#[inline(always)]
pub fn is_quiet(position: &Position) -> bool {
    if position.in_check() {
        return false;
    }
    let mut noisy = MoveList::new();
    position.generate::<NOISY>(&mut noisy);
    // `Iterator::any` stays out of line here, and so loses the tier's instructions.
    for &mv in &noisy {
        if position.see(mv, WINNING_EXCHANGE) {
            return false;
        }
    }
    true
}

/// The record of `position`, with a `score` for the side to move.
///
/// `ChessBoard::from_raw` would do, but it allocates for every piece.
#[inline(always)]
pub fn record(position: &Position, score: i32, winner: Option<Color>) -> Record {
    // A record shows the board as the mover sees it.
    let mover = position.side_to_move();
    let turn = |square: Square| [square, square.flip_rank()][mover];
    let occupied = [position.occupied().0, position.occupied().0.swap_bytes()][mover];
    let mut record = Record::default();
    record[..8].copy_from_slice(&occupied.to_le_bytes());
    let pieces =
        Bitboard(occupied).into_iter().filter_map(|square| position.piece_at(turn(square)));
    for (index, piece) in pieces.enumerate() {
        let code = code(Piece::new(Color::ALL[usize::from(piece.color() != mover)], piece.kind()));
        record[8 + index / 2] |= code << (4 * (index % 2));
    }
    let score = score.clamp((-i16::MAX).into(), i16::MAX.into()) as i16;
    record[24..26].copy_from_slice(&score.to_le_bytes());
    record[26] = winner.map_or(1, |winner| 2 * u8::from(winner == mover));
    record[27] = turn(position.king(mover)) as u8;
    record[28] = turn(position.king(!mover)).flip_rank() as u8;
    record
}

#[cfg(test)]
mod tests {
    use bulletformat::{BulletFormat, ChessBoard};

    use super::*;
    use crate::chess::testing::{position, random_game};

    #[test]
    fn a_record_is_what_bulletformat_makes_of_the_same_text() {
        let results = [(Some(Color::White), "1.0"), (None, "0.5"), (Some(Color::Black), "0.0")];
        for ((position, _), (winner, result)) in random_game(1).iter().zip(results.iter().cycle()) {
            let board: ChessBoard = format!("{} | 700 | {result}", position.fen()).parse().unwrap();
            let stored = record(position, [700, -700][position.side_to_move()], *winner);
            assert_eq!(stored, ChessBoard::as_bytes_slice(&[board]), "{position:?}");
        }
    }

    #[test]
    fn checks_and_winning_captures_are_not_quiet() {
        assert!(is_quiet(&position("4k3/8/2p5/3p4/4P3/8/8/4K3 w")));
        assert!(is_quiet(&position("4k3/8/2p5/3b4/8/4N3/8/4K3 w")));
        assert!(!is_quiet(&position("4k3/8/8/3p4/4P3/8/8/4K3 w")));
        assert!(!is_quiet(&position("4k3/P7/8/8/8/8/8/4K3 w")));
        assert!(!is_quiet(&position("4k3/4r3/8/8/8/8/8/4K3 w")));
    }
}
