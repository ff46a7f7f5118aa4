//! Rokade, a UCI chess engine.

mod cpu;
mod nnue;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;
