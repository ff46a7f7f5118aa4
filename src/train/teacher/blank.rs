//! Teachers' files in which every weight is zero, for tests and fuzzers to change.

use super::stockfish19::{PACKED, PAWN_PAIR_ROWS, THREAT_ROWS};
use super::{PIECE_ROWS, WIDTH, stockfish15, stockfish19};
use crate::nnue::weights::OUTPUT_BUCKETS;

/// The size of an output bucket of Stockfish 15.1: a hash, and three layers with their biases.
pub const BUCKET_BYTES_15: usize = 4 + 16 * (4 + WIDTH) + 32 * (4 + 32) + (4 + 32);
/// The same for Stockfish 19.
pub const BUCKET_BYTES_19: usize = 4 + 32 * (4 + WIDTH) + 32 * (4 + 64) + (4 + 128);

/// Where the length of the first packed array is, in a file of Stockfish 19.
pub const FIRST_LENGTH_19: usize = 16 + PACKED.len();

/// The signature, an empty description and a hash.
fn header([version, hash]: [u32; 2]) -> Vec<u8> {
    [version, hash, 0, 0].map(u32::to_le_bytes).concat()
}

/// A file of Stockfish 15.1.
pub fn stockfish15() -> Vec<u8> {
    let first_layer = 2 * WIDTH + PIECE_ROWS * (2 * WIDTH + 4 * OUTPUT_BUCKETS);
    let body = vec![0; first_layer + OUTPUT_BUCKETS * BUCKET_BYTES_15];
    [header(stockfish15::SIGNATURE), body].concat()
}

/// A file of Stockfish 19.
pub fn stockfish19() -> Vec<u8> {
    let packed = |count: usize| [PACKED, &(count as u32).to_le_bytes(), &vec![0; count]].concat();
    let mut parts = vec![header(stockfish19::SIGNATURE), packed(WIDTH)];
    for rows in [THREAT_ROWS, PAWN_PAIR_ROWS] {
        parts.extend([vec![0; rows * WIDTH], packed(rows * OUTPUT_BUCKETS)]);
    }
    parts.extend([packed(PIECE_ROWS * WIDTH), packed(PIECE_ROWS * OUTPUT_BUCKETS)]);
    parts.push(vec![0; OUTPUT_BUCKETS * BUCKET_BYTES_19]);
    parts.concat()
}
