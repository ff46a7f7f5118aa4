//! The evaluation: an efficiently updatable neural network (NNUE).
//!
//! Each side has an accumulator, which is the sum of one row of weights for every piece and one for
//! every relation between two pieces. A move changes only a few of those rows. The two accumulators
//! go through the small layers of an output bucket, chosen by the number of pieces. All arithmetic
//! is in integers, so every processor gives the same score.

pub mod accumulator;
pub mod board;
mod evaluator;
pub mod features;
pub mod format;
mod network;
mod output;
pub mod relations;
pub mod scales;
pub mod sparse;
#[cfg(any(test, feature = "train", feature = "fuzz"))]
mod starter;
#[cfg(test)]
mod tests;
pub mod weights;

pub use evaluator::Evaluator;
pub use format::NetworkError;
pub use network::Network;
#[cfg(any(test, feature = "train", feature = "fuzz"))]
pub use weights::{Shape, Weights};
