//! Where games start: books, random openings, double Chess960 and random endings.

use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;

use fastrand::Rng;

use super::DataError;
use crate::chess::{Color, Game, Kind, Piece, Position, Square};
use crate::record::read_positions;
use crate::train::fit::MAX_PIECES;

/// The share of games that start from an ending, as shallow games seldom reach a close one.
const ENDINGS: f32 = 0.25;
/// Of the other games, the share from books.
const BOOKS: f32 = 0.5;
/// Of the rest, the share of double Chess960.
const CHESS960: f32 = 0.4;
/// The kinds that an ending's pieces are drawn from, besides its pawns and kings.
const OFFICERS: [Kind; 8] = {
    use Kind::{Bishop, Knight, Queen, Rook};
    [Knight, Knight, Bishop, Bishop, Rook, Rook, Rook, Queen]
};

/// Every way to start a game.
pub struct Openings {
    book: Vec<Position>,
}

impl Openings {
    /// Reads the books at `paths`, of which there may be none.
    pub fn load(paths: &[PathBuf]) -> Result<Self, DataError> {
        let mut book = Vec::new();
        for path in paths {
            crate::io::open(path)
                .and_then(|file| read_book(BufReader::new(file), &mut book))
                .map_err(|cause| DataError::file(path, cause))?;
        }
        Ok(Self { book })
    }

    /// A position in which the game is not over.
    pub fn draw(&self, random: &mut Rng) -> Position {
        loop {
            let start = self.try_to_draw(random);
            if let Some(start) = start.filter(|&start| Game::new(start).outcome().is_none()) {
                return start;
            }
        }
    }

    /// A position of the books, as it stands there.
    pub fn draw_from_book(&self, random: &mut Rng) -> Option<Position> {
        random.choice(&self.book).copied()
    }

    fn try_to_draw(&self, random: &mut Rng) -> Option<Position> {
        let (mut position, plies) = if random.f32() < ENDINGS {
            (random_ending(random)?, 0)
        } else if random.f32() < BOOKS && !self.book.is_empty() {
            (*random.choice(&self.book)?, random.u8(0..=2))
        } else if random.f32() < CHESS960 {
            (Position::chess960(random.u32(..960), random.u32(..960)), random.u8(0..=4))
        } else {
            (Position::start(), random.u8(3..=8))
        };
        for _ in 0..plies {
            position = position.play(random.choice(position.legal_moves())?);
        }
        Some(position)
    }
}

fn read_book(list: impl BufRead, book: &mut Vec<Position>) -> io::Result<()> {
    read_positions(list, |position| {
        if position.occupied().count() as usize > MAX_PIECES {
            return Err(format!("a record has room for only {MAX_PIECES} pieces"));
        }
        book.push(position);
        Ok(())
    })
    .map(drop)
}

/// A few pieces scattered at random, mostly in pairs so that the ending is close, if that is legal.
fn random_ending(random: &mut Rng) -> Option<Position> {
    let mut board = [None; 64];
    let (officers, pawns) = (random.u8(0..=2), random.u8(0..=6).saturating_sub(1));
    let shared: Vec<Kind> = (0..officers).filter_map(|_| random.choice(OFFICERS)).collect();
    for color in Color::ALL {
        let mut kinds = vec![Kind::King];
        for &kind in &shared {
            match random.u8(..10) {
                0 => {}
                1..=3 => kinds.extend(random.choice(OFFICERS)),
                _ => kinds.push(kind),
            }
        }
        kinds.extend((0..random.u8(pawns.saturating_sub(1)..=pawns + 1)).map(|_| Kind::Pawn));
        for kind in kinds {
            // Pawns are more often near home than near promotion.
            let rank = if kind == Kind::Pawn {
                random.u8(1..7).min(random.u8(1..7))
            } else {
                random.u8(..8)
            };
            let square = Square::new(random.u8(..8), color.relative_rank(rank));
            board[square].get_or_insert(Piece::new(color, kind));
        }
    }
    Position::from_board(&board, random.choice(Color::ALL)?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_that_no_record_holds_is_refused_with_its_line() {
        let crowded = "\nrnbqkbnr/pppppppp/8/8/N7/8/PPPPPPPP/RNBQKBNR w";
        let fault = read_book(crowded.as_bytes(), &mut Vec::new()).unwrap_err();
        assert!(fault.to_string().starts_with("line 2: "));
    }

    #[test]
    fn starts_are_playable_and_cover_every_phase() {
        let mated = Position::from_fen("7k/6Q1/6K1/8/8/8/8/8 b").unwrap();
        let (openings, mut random) = (Openings { book: vec![mated] }, Rng::with_seed(1));
        let starts: Vec<_> = (0..1000).map(|_| openings.draw(&mut random)).collect();
        assert!(starts.iter().all(|start| !start.legal_moves().is_empty()));
        for pieces in [3, 5, 8, 12, 32] {
            assert!(starts.iter().any(|start| start.occupied().count() == pieces), "{pieces}");
        }
    }
}
