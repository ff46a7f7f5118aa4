//! Rokade, a UCI chess engine.

pub mod chess;
mod cpu;
mod nnue;
mod search;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;
