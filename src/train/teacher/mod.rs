//! The teacher: a network of Stockfish, whose scores label positions for ours to learn from.
//!
//! Both releases that are read have a first layer like ours, so they share its code.

#[cfg(any(test, feature = "fuzz"))]
pub mod blank;
mod file;
mod labeller;
mod layer;
pub mod plain;
mod stockfish15;
pub mod stockfish19;
#[cfg(test)]
mod tests;

pub use labeller::{Labeller, OUTPUT_SCALE, piece_row};

use crate::nnue::accumulator::{ByteTile, Tile};
use crate::nnue::weights::{OUTPUT_BUCKETS, WIDTH_STEP};
use crate::os::HugeSlice;

/// The length of a row.
pub const WIDTH: usize = 1024;
const TILES: usize = WIDTH / WIDTH_STEP;
const ROWS_PER_KING: usize = 11 * 64;
const PIECE_ROWS: usize = 32 * ROWS_PER_KING;

/// What a row adds straight to the score, in each output bucket. Stockfish calls this PSQT.
type Material = [i32; OUTPUT_BUCKETS];

/// The teacher's weights, which all threads share. Once they are read, the biases and the rows are
/// cut into slices.
pub struct Teacher {
    biases: [Tile; TILES],
    piece_rows: HugeSlice<Tile>,
    piece_material: HugeSlice<Material>,
    /// These are in the order of our own relation rows. Stockfish 15.1 has none.
    relation_rows: HugeSlice<ByteTile>,
    relation_material: HugeSlice<Material>,
    output_buckets: OutputBuckets,
}

/// The layers after the accumulators, in which the releases differ.
enum OutputBuckets {
    Stockfish15(Vec<stockfish15::OutputBucket>),
    Stockfish19(Vec<stockfish19::OutputBucket>),
}
