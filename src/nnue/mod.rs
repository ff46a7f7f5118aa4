//! The evaluation: a small neural network whose first layer is updated move by move.
//!
//! Each side sums one row of weights for every piece, as seen from its own king. The two sums go
//! through one of eight small heads, chosen by the number of pieces. All arithmetic is in
//! integers, so every processor gives the same score.

pub mod format;
mod head;
mod network;
pub mod rows;
pub mod sparse;
mod starter;
pub mod weights;

pub use format::NetworkError;
pub use network::Network;
pub use weights::{Shape, Weights};
