//! Lines of play, the material that they win, and questions about the board. Nothing here searches.

pub mod board;
mod material;
#[cfg(test)]
pub mod testing;
mod variation;
mod wording;

pub use board::Placed;
pub use material::{PIECE, Trade, worth};
pub use variation::Variation;
pub use wording::{English, Spelling};
