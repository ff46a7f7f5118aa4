//! The rules of chess and Chess960, and their notations.
//!
//! ```
//! use rokade::chess::{Game, Outcome, Position};
//!
//! let mut game = Game::new(Position::start());
//! for text in ["f3", "e7e5", "g4", "Qh4#"] {
//!     game.play(game.position().parse_move(text)?);
//! }
//! assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })));
//! # Ok::<(), rokade::chess::MoveError>(())
//! ```

pub mod attacks;
mod bitboard;
mod castling;
mod exchange;
mod fen;
mod game;
mod generate;
mod legality;
mod magic;
mod make;
mod material;
mod moves;
mod notation;
mod operations;
mod perft;
mod piece;
mod position;
#[cfg(test)]
mod properties;
#[cfg(any(test, feature = "fuzz"))]
pub(crate) mod samples;
mod setup;
mod square;
#[cfg(test)]
pub(crate) mod testing;
mod text;
mod x_rays;
pub(crate) mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use castling::Wing;
pub use fen::FenError;
pub use game::{Game, Outcome};
pub use moves::{CastlingStyle, MAX_MOVES, Move, MoveList};
pub use notation::MoveError;
pub use perft::perft;
pub use piece::{Color, Kind, Piece};
pub use position::Position;
pub use setup::Repair;
pub use square::Square;
pub use text::ParseError;

pub(crate) use generate::{ALL, MoveSink, NOISY, QUIET};
pub(crate) use notation::{
    Description, Dialect, LANGUAGES, Language, Mismatch, NORWEGIAN_LETTERS, SYMBOLS, words,
};

/// Lets an enum index an array with one slot for each variant, which needs no bounds check.
macro_rules! index_by {
    ($name:ty, $count:expr) => {
        impl<T> std::ops::Index<$name> for [T; $count] {
            type Output = T;

            #[inline(always)]
            fn index(&self, index: $name) -> &T {
                &self[index as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for [T; $count] {
            #[inline(always)]
            fn index_mut(&mut self, index: $name) -> &mut T {
                &mut self[index as usize]
            }
        }
    };
}
use index_by;
