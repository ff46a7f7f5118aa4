//! The review of a game: a score for each move, and for each error what it allowed or missed.

mod analyst;
mod annotate;
pub mod batch;
mod comment;
mod eval;
mod game;
pub mod page;
mod purpose;
mod puzzles;
mod receipt;
#[cfg(test)]
mod tests;
mod verdict;

pub use analyst::{Analysis, Analyst};
pub use annotate::annotate;
#[cfg(any(test, feature = "fuzz"))]
pub use annotate::remove_review;
pub use batch::Reviewed;
pub use comment::{signed, standing};
pub use eval::Eval;
pub use game::{DEFAULT_NODES, MainLine, Review};
pub use purpose::Purpose;
pub use verdict::{Choice, Error, Grade};
