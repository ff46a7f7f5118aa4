//! From a stored record to the rows that it activates and the result that it should get.

use std::ops::Range;

use bulletformat::ChessBoard;

use crate::nnue::weights::{ROWS_PER_BUCKET, Shape, head_index};

/// The size of a record in a data file.
pub const RECORD_BYTES: usize = size_of::<ChessBoard>();
/// The most pieces that a record has room for.
pub const MAX_PIECES: usize = 32;
/// Within a bucket, the rows of a side's own king.
pub const OWN_KING: Range<usize> = 5 * 64..6 * 64;
/// The score at which the odds of winning are e to one.
const SCORE_SCALE: f32 = 320.0;
/// From the network's output to the logarithm of those odds.
pub const SLOPE: f32 = 256.0 / SCORE_SCALE;
/// A piece's code is its kind, plus this if it is the opponent's.
const ENEMY: u8 = 8;
const KING: u8 = 5;

/// A [`ChessBoard`] as stored: the mover is White.
pub type Record = [u8; RECORD_BYTES];

/// How a record's score and its game's result make a target.
#[derive(Clone, Copy)]
pub struct Targets {
    /// The result's share.
    pub result_weight: f32,
}

/// One position, ready for the network.
pub struct Sample {
    /// The mover's rows and the opponent's, filled up with the empty row.
    pub rows: [[u16; MAX_PIECES]; 2],
    /// How many pieces there are.
    pub pieces: usize,
    /// The head that scores it.
    pub head: usize,
    /// Orders samples by the weights that they use.
    pub key: u32,
    /// The expected result, from 0 to 1.
    pub target: f32,
}

impl Sample {
    /// Decodes a record for which [`is_position`] holds.
    pub fn new(record: &Record, shape: &Shape, empty_row: u16, targets: Targets) -> Self {
        let board = decode(record);
        let views = [board.ksq, board.opp_ksq].map(|king| View::new(king, shape));
        let mut rows = [[empty_row; MAX_PIECES]; 2];
        for (index, (piece, square)) in board.into_iter().enumerate() {
            rows[0][index] = views[0].row(piece, square);
            rows[1][index] = views[1].row(piece ^ ENEMY, square ^ 56);
        }
        let pieces = board.occ.count_ones() as usize;
        let head = head_index(pieces);
        let key = u32::from_be_bytes([head as u8, views[0].bucket, views[1].bucket, pieces as u8]);
        let by_score = sigmoid(f32::from(board.score) / SCORE_SCALE);
        let target = by_score + targets.result_weight * (f32::from(board.result) / 2.0 - by_score);
        Self { rows, pieces, head, key, target }
    }
}

/// How the board looks to a side that plays up it.
struct View {
    bucket: u8,
    mirror: u8,
}

impl View {
    fn new(king: u8, shape: &Shape) -> Self {
        let mirror = if king % 8 < 4 { 0 } else { 7 };
        Self { bucket: shape.king_map[usize::from(king / 8 * 4 + (king ^ mirror) % 8)], mirror }
    }

    fn row(&self, piece: u8, square: u8) -> u16 {
        let plane = u16::from(piece / ENEMY * 6 + piece % ENEMY);
        u16::from(self.bucket) * ROWS_PER_BUCKET as u16
            + 64 * plane
            + u16::from(square ^ self.mirror)
    }
}

/// The expected result for a logarithm of the odds.
pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Whether a record has only real pieces, one king a side where it says, and a real result.
pub fn is_position(record: &Record) -> bool {
    /// The lowest bit of each piece's code.
    const ONES: u128 = u128::MAX / 15;
    let board = decode(record);
    let pieces = board.occ.count_ones();
    if !(2..=MAX_PIECES as u32).contains(&pieces) || board.result > 2 {
        return false;
    }
    let codes = u128::from_le_bytes(board.pcs) & u128::MAX >> (128 - 4 * pieces);
    let stands = |piece: u8, square: u8| {
        square < 64
            && board.occ >> square & 1 == 1
            && (codes >> (4 * (board.occ & !(u64::MAX << square)).count_ones())) as u8 % 16 == piece
    };
    // Kinds 6 and 7, which do not exist, have both middle bits; of the rest, only 5 has the outer.
    let (unknown, kings) = (codes >> 2 & codes >> 1 & ONES, codes >> 2 & codes & ONES);
    unknown == 0
        && kings.count_ones() == 2
        && stands(KING, board.ksq)
        && stands(KING | ENEMY, board.opp_ksq ^ 56)
}

fn decode(record: &Record) -> ChessBoard {
    let [occupied, first_pieces, last_pieces, rest]: [[u8; 8]; 4] = bytemuck::cast(*record);
    let [low, high, result, ksq, opp_ksq, extra @ ..] = rest;
    let (occ, score) = (u64::from_le_bytes(occupied), i16::from_le_bytes([low, high]));
    let pcs = bytemuck::cast([first_pieces, last_pieces]);
    ChessBoard { occ, pcs, score, result, ksq, opp_ksq, extra }
}
