//! From a stored record to the rows that it activates and the result that it should get.

use std::ops::Range;

use bulletformat::ChessBoard;

use crate::nnue::weights::Shape;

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

/// One position, with each side's view of it: the mover's first.
pub struct Sample {
    board: ChessBoard,
    buckets: [u8; 2],
    /// How many pieces there are.
    pub pieces: usize,
}

impl Sample {
    /// Decodes a record for which [`is_position`] holds.
    pub fn new(record: &Record, shape: &Shape) -> Self {
        let board = decode(record);
        let bucket =
            |king: u8| shape.king_map[usize::from(king / 8 * 4 + (king ^ mirror(king)) % 8)];
        Self {
            board,
            buckets: [board.ksq, board.opp_ksq].map(bucket),
            pieces: board.occ.count_ones() as usize,
        }
    }

    /// A side's king bucket.
    pub fn bucket(&self, side: usize) -> usize {
        self.buckets[side].into()
    }

    /// Orders samples by head, and so that neighbours in a group are mostly neighbours in a tile.
    pub fn key(&self) -> u32 {
        u32::from_be_bytes([0, self.pieces as u8, self.buckets[0], self.buckets[1]])
    }

    /// For each side, every piece's row within the bucket.
    pub fn features(&self) -> [[u16; MAX_PIECES]; 2] {
        let feature = |piece: u8, square: u8| {
            64 * u16::from(piece / ENEMY * 6 + piece % ENEMY) + u16::from(square)
        };
        let (mut pieces, mut squares) = ([0; MAX_PIECES], [0; MAX_PIECES]);
        for (index, (piece, square)) in self.board.into_iter().enumerate() {
            (pieces[index], squares[index]) = (piece, square);
        }
        let flips = [mirror(self.board.ksq), mirror(self.board.opp_ksq) ^ 56];
        let mut features = [[0; MAX_PIECES]; 2];
        for index in 0..MAX_PIECES {
            features[0][index] = feature(pieces[index], squares[index] ^ flips[0]);
            features[1][index] = feature(pieces[index] ^ ENEMY, squares[index] ^ flips[1]);
        }
        features
    }

    /// The expected result that the mover should get, from 0 to 1.
    pub fn target(&self, targets: Targets) -> f32 {
        let by_score = sigmoid(f32::from(self.board.score) / SCORE_SCALE);
        by_score + targets.result_weight * (f32::from(self.board.result) / 2.0 - by_score)
    }
}

/// The exclusive or that takes a king to the files a to d.
fn mirror(king: u8) -> u8 {
    if king % 8 < 4 { 0 } else { 7 }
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
