//! The review of a game: a score for each move, and for each error what it allowed or missed.

pub mod accuracy;
mod analyst;
mod annotate;
pub mod batch;
mod clocks;
mod comment;
mod context;
pub mod data;
mod draw;
mod eval;
mod forcing;
mod game;
mod judge;
mod kind;
pub mod page;
mod people;
mod players;
mod praise;
pub mod provenance;
mod purpose;
mod puzzles;
mod quiet;
mod reason;
mod retry;
mod sentence;
mod slow;
#[cfg(test)]
mod tests;
#[cfg(feature = "native")]
pub mod threads;
mod threat;
mod time_control;
mod verdict;

pub use super::words::capitalised;
pub use analyst::{Analysis, Analyst};
pub use batch::Reviewed;
pub use clocks::move_times;
pub use context::{Opening, known};
pub use eval::{Eval, signed, standing};
pub use game::{DEFAULT_NODES, MainLine, Review};
pub use kind::ErrorKind;
pub use players::{Player, PlayerError, Roster};
pub use praise::Praise;
pub use provenance::remove_review;
pub use purpose::Purpose;
pub use verdict::{Choice, Error, Grade};
