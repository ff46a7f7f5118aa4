//! Rokade, a UCI chess engine.

mod analysis;
mod book;
pub mod chess;
#[doc(hidden)]
pub mod cli;
mod coach;
mod cpu;
pub mod engine;
#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzz;
mod io;
mod levels;
mod mate;
mod nnue;
mod os;
#[doc(hidden)]
pub mod play;
pub mod record;
mod search;
mod sparring;
mod tablebase;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;
#[doc(hidden)]
pub mod uci;
