//! From a stored record to the rows that it activates and the result that it should get.

use std::ops::Range;

use arrayvec::ArrayVec;
use bulletformat::ChessBoard;

use crate::chess::{Bitboard, Color, Kind, Piece, Square};
use crate::nnue::board::Board;
use crate::nnue::features::{Feature, Perspective};
use crate::nnue::scales::SCORE_BITS;
use crate::nnue::weights::Shape;

/// The size of a record in a data file.
pub const RECORD_BYTES: usize = size_of::<ChessBoard>();
/// The most pieces that a record has room for.
pub const MAX_PIECES: usize = 32;
/// Within a bucket, the rows of a side's own king.
pub const OWN_KING: Range<usize> = 5 * 64..6 * 64;
/// The score at which the odds of winning are e to one.
pub const SCORE_SCALE: f32 = 320.0;
/// The network's output times this is the logarithm of the odds of winning.
pub const LOG_ODDS_PER_OUTPUT: f32 = (1 << SCORE_BITS) as f32 / SCORE_SCALE;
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

/// One position to learn from.
pub struct Sample {
    stored: ChessBoard,
    /// The mover's perspective, and the opponent's.
    pub perspectives: [Perspective; 2],
    /// How many pieces there are.
    pub pieces: usize,
}

impl Sample {
    /// Decodes a record for which [`is_position`] holds.
    #[inline(always)]
    pub fn new(record: &Record, shape: &Shape) -> Self {
        let stored = decode(record);
        let kings = [stored.ksq, stored.opp_ksq ^ 56].map(Square::from_index);
        let perspectives = Color::ALL.map(|side| Perspective::new(shape, side, kings[side]));
        Self { stored, perspectives, pieces: stored.occ.count_ones() as usize }
    }

    /// Sorts samples by output bucket, and then so that those with the same king buckets are together.
    pub fn key(&self) -> u32 {
        let [ours, theirs] = self.perspectives.map(|perspective| perspective.bucket as u8);
        u32::from_be_bytes([0, self.pieces as u8, ours, theirs])
    }

    /// The board, on which the mover is White, and the feature of each of its pieces.
    #[inline(always)]
    pub fn board(&self) -> (Board, ArrayVec<Feature, MAX_PIECES>) {
        let (mut board, mut features) = (Board::EMPTY, ArrayVec::new());
        let mut codes = u128::from_le_bytes(self.stored.pcs);
        for square in Bitboard(self.stored.occ) {
            let color = Color::ALL[usize::from(codes as u8 & ENEMY != 0)];
            let piece = Piece::new(color, Kind::ALL[usize::from(codes as u8 % ENEMY)]);
            board.put(piece, square);
            features.push(Feature::new(piece, square));
            codes >>= 4;
        }
        (board, features)
    }

    /// The expected result that the mover should get, from 0 to 1.
    pub fn target(&self, targets: Targets) -> f32 {
        let by_score = sigmoid(f32::from(self.stored.score) / SCORE_SCALE);
        by_score + targets.result_weight * (f32::from(self.stored.result) / 2.0 - by_score)
    }
}

/// A record's label.
pub fn score(record: &Record) -> i16 {
    decode(record).score
}

/// The code of a piece in a record.
pub fn code(piece: Piece) -> u8 {
    ENEMY * piece.color() as u8 + piece.kind() as u8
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
    // Kinds 6 and 7, which do not exist, have bits 1 and 2. Only the king, 5, has bits 0 and 2.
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
