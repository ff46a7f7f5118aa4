//! The positions of `rokade bench`. Their node count identifies a version of the search, and their
//! speed measures the machine.

use crate::chess::{Game, Position};
use crate::cpu::Processor;

/// The depth at which the whole set takes a few seconds.
pub const DEPTH: u32 = 15;

/// Openings, middle games, endings, and two of Chess960.
const POSITIONS: &str = include_str!("bench.fens");

/// The positions to search.
pub fn games() -> impl Iterator<Item = Game> {
    POSITIONS
        .lines()
        .map(|fen| Game::new(Position::from_fen(fen).expect("the bench's FENs are valid")))
}

/// The name of the processor tier in use.
pub fn tier() -> &'static str {
    Processor::best().name()
}
