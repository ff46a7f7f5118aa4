//! A game against a person, as state without input or output: sides, odds, clock, undo, draw offers,
//! resignation, typed commands, and its record.

mod cast;
mod casual;
mod clock;
mod command;
mod controller;
mod dialogue;
mod etiquette;
mod opponent;
pub mod puzzle;
mod rating;
pub mod record;
mod remark;
mod start;
#[cfg(test)]
mod tests;
mod wording;

pub use self::cast::{CAST, Character};
pub use self::casual::{CasualGame, Ending};
pub use self::clock::{Clocks, TimeControl};
pub use self::command::{Command, how_to_move, not_understood};
pub use self::controller::{GameController, Reply};
pub use self::dialogue::{GAME_IS_OVER, Response};
pub use self::rating::{LevelChoice, Rating};
pub use self::remark::{Remark, Tone, shown_squares};
pub use self::start::{Odds, Side, Start, USUAL_ARRAY, chess960_number, read_chess960_number};
pub use self::wording::sentence;
use crate::engine::RATINGS;

/// Rokade's rating until the player asks for another.
pub const DEFAULT_LEVEL: usize = 1000;

/// The ratings that Rokade can play at.
pub const LEVELS: std::ops::RangeInclusive<usize> = RATINGS;

/// Reads a rating that Rokade can play at.
pub fn read_level(text: &str) -> Result<usize, String> {
    let level = text.trim().parse().ok().filter(|level| RATINGS.contains(level));
    level
        .ok_or_else(|| format!("a level is a number from {} to {}", RATINGS.start(), RATINGS.end()))
}
