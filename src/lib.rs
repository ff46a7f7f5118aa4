//! Rokade, a UCI chess engine.
//!
//! The features `native` and `cli` are on by default. Without them the library needs no thread,
//! file or C compiler, and searches on its caller's thread.

// The coach and the analysis build everywhere, but only the command line calls all of them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg_attr(not(feature = "native"), path = "book/absent.rs")]
mod book;
pub mod chess;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod coach;
mod cpu;
mod endgame;
pub mod engine;
#[cfg(any(all(test, feature = "cli"), feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzz;
mod io;
mod levels;
mod mate;
mod nnue;
mod os;
#[cfg(feature = "cli")]
mod play;
pub mod record;
mod search;
#[doc(hidden)]
pub mod sparring;
#[cfg_attr(not(feature = "native"), path = "tablebase/absent.rs")]
mod tablebase;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;
pub mod uci;

#[doc(hidden)]
pub use {io::Text, os::share_thread};
