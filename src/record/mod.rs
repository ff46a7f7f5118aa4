//! Records of games and positions: PGN and EPD, in both directions.
//!
//! [`PgnReader`] reads games as [`GameTree`]s, and [`EpdReader`] reads positions as [`Epd`]
//! records. Both types are written with `Display`.
//!
//! ```
//! use rokade::record::{GameTree, PgnReader};
//!
//! let pgn = "[White \"Morphy\"]\n\n1. e4 e5 2. Nf3 d6?! {passive} (2... Nc6) *";
//! let mut game = PgnReader::new(pgn.as_bytes()).next().unwrap()?;
//! assert_eq!(game.tag("White"), Some("Morphy"));
//!
//! let last = game.main_line().last().unwrap_or(GameTree::ROOT);
//! let added = game.add_move(last, game.position(last).parse_move("d4")?)?;
//! game.annotations_mut(added).glyphs.push(1);
//! assert!(game.to_string().ends_with("2. Nf3 d6 $6 { passive } ( 2... Nc6 ) 3. d4 $1 *\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eco;
mod epd;
mod error;
mod list;
mod openings;
#[doc(hidden)]
pub mod pgn;
mod result;
mod tags;
mod tree;

pub use crate::io::CodePage;
#[doc(hidden)]
pub use eco::{NamedOpening, UnknownOpening};
pub use epd::{Epd, Operation};
pub use error::Error;
pub use list::EpdReader;
pub use pgn::PgnReader;
pub use result::GameResult;
pub use tree::{Annotations, GameTree, NodeId};

#[cfg(feature = "train")]
pub(crate) use list::read_positions;
pub(crate) use openings::read_openings;
