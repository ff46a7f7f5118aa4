//! Records of games and positions: PGN and EPD, in both directions.

mod epd;
mod error;
mod list;
pub(crate) mod spelling;

pub use epd::{Epd, Operation};
pub use error::Error;
pub use list::EpdReader;

#[allow(unused_imports)]
pub(crate) use list::read_positions;
