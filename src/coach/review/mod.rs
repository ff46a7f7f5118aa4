//! The review of a game: a score for each move, and for each error what it allowed or missed.

pub mod accuracy;
mod annotate;
pub mod batch;
mod clocks;
mod comment;
mod context;
pub mod data;
mod game;
mod judge;
pub mod page;
mod people;
mod players;
mod praise;
pub mod provenance;
mod puzzles;
mod survey;
#[cfg(test)]
mod tests;
#[cfg(feature = "native")]
pub mod threads;
mod time_control;
mod verdict;

pub use batch::Reviewed;
pub use clocks::move_times;
pub use context::{Opening, known};
pub use game::{DEFAULT_NODES, MainLine, Review};
pub use people::mover;
pub use players::{Player, PlayerError, Roster};
pub use praise::Praise;
pub use provenance::remove_review;
pub use puzzles::Solution;
pub use verdict::{BadMove, Choice, Grade};
