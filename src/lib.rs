//! Rokade, a UCI chess engine.

mod cpu;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;
