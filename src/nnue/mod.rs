//! The evaluation: a small neural network whose first layer is updated move by move.
//!
//! Each side sums one row of weights for every piece, as seen from its own king. The two sums go
//! through one of eight small heads, chosen by the number of pieces. All arithmetic is in
//! integers, so every processor gives the same score.

mod evaluator;
pub mod format;
mod head;
mod network;
pub mod rows;
pub mod snapshot;
pub mod sparse;
#[cfg(any(test, feature = "train", feature = "fuzz"))]
mod starter;
#[cfg(test)]
mod tests;
mod view;
pub mod weights;

pub use evaluator::Evaluator;
pub use format::NetworkError;
#[cfg(feature = "train")]
pub use head::ACTIVATION;
pub use network::Network;
#[cfg(any(test, feature = "train"))]
pub use weights::{Shape, Weights};
