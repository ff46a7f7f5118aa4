//! The teacher: a network of Stockfish, whose scores label positions for ours to learn from.
//!
//! Both releases that are read have a first layer like ours, so they share its code.

#[cfg(any(test, feature = "fuzz"))]
pub mod blank;
mod file;
mod layer;
mod stockfish15;
mod stockfish19;
#[cfg(test)]
mod tests;

use crate::chess::{Color, Kind, Piece, Position, Square};
use crate::cpu::Tier;
use crate::nnue::accumulator::{ByteTile, Difference, Tile, Transformer, is_too_far};
use crate::nnue::board::Board;
use crate::nnue::features::Orientation;
use crate::nnue::sparse::Inputs;
use crate::nnue::weights::{OUTPUT_BUCKETS, WIDTH_STEP, output_bucket};
use crate::os::HugeSlice;

const WIDTH: usize = 1024;
const TILES: usize = WIDTH / WIDTH_STEP;
/// A teacher's relation rows are as long as its accumulators.
const TILE_MAP: [Option<u8>; TILES] =
    [Some(0), Some(1), Some(2), Some(3), Some(4), Some(5), Some(6), Some(7)];
const ROWS_PER_KING: usize = 11 * 64;
const PIECE_ROWS: usize = 32 * ROWS_PER_KING;
/// The network's output is so many times a score in Stockfish's internal units.
const OUTPUT_SCALE: i64 = 16;

/// What a row adds straight to the score, in each output bucket. Stockfish calls this PSQT.
type Material = [i32; OUTPUT_BUCKETS];

/// The teacher's weights, which all threads share.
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

/// An entry of the refresh cache: one side's last board with its king on a certain square.
#[derive(Clone)]
struct Entry {
    board: Board,
    accumulator: [Tile; TILES],
    material: Material,
}

impl Entry {
    fn new(teacher: &Teacher) -> Self {
        Self { board: Board::EMPTY, accumulator: teacher.biases, material: [0; _] }
    }

    #[inline(always)]
    fn add_material(&mut self, table: &[Material], rows: &[u16], sign: i32) {
        for &row in rows {
            for (sum, weight) in self.material.iter_mut().zip(table[usize::from(row)]) {
                *sum = sum.wrapping_add(weight.wrapping_mul(sign));
            }
        }
    }
}

/// The teacher's row for a piece, as `side` sees it with its king on `king`.
#[inline(always)]
fn piece_row(side: Color, king: Square, piece: Piece, square: Square) -> u16 {
    let flip = 56 * side as u16 + if king.file() < 4 { 7 } else { 0 };
    let king = king as u16 ^ flip;
    let bucket = 4 * (7 - king / 8) + 7 - king % 8;
    let enemy = piece.color() != side && piece.kind() != Kind::King;
    let plane = 2 * piece.kind() as u16 + u16::from(enemy);
    ROWS_PER_KING as u16 * bucket + 64 * plane + (square as u16 ^ flip)
}

/// One thread's use of the teacher. A position that is much like the last one costs only a few rows.
pub struct Labeller<'a> {
    teacher: &'a Teacher,
    /// By the square of the king, then by its colour.
    cache: Vec<[Entry; 2]>,
    difference: Difference,
    inputs: Inputs,
}

impl<'a> Labeller<'a> {
    /// A labeller that has seen no position yet.
    pub fn new(teacher: &'a Teacher) -> Self {
        let cache = vec![[Entry::new(teacher), Entry::new(teacher)]; Square::ALL.len()];
        Self { teacher, cache, difference: Difference::default(), inputs: Inputs::new(WIDTH) }
    }

    /// The teacher's score for the side to move, in our network's units.
    pub fn label<T: Tier>(&mut self, tier: T, position: &Position) -> i32 {
        let (numerator, denominator) = match self.teacher.output_buckets {
            OutputBuckets::Stockfish15(_) => stockfish15::LABEL_FACTOR,
            OutputBuckets::Stockfish19(_) => stockfish19::LABEL_FACTOR,
        };
        (self.score(tier, position) * numerator / denominator) as i32
    }

    /// The score for the side to move, in Stockfish's internal units.
    fn score<T: Tier>(&mut self, tier: T, position: &Position) -> i64 {
        tier.enter(
            #[inline(always)]
            move || {
                let board = Board::of(position);
                for side in Color::ALL {
                    self.update(tier, &board, side, position.king(side));
                }
                self.output(tier, position) / OUTPUT_SCALE
            },
        )
    }

    #[inline(always)]
    fn update<T: Tier>(&mut self, tier: T, board: &Board, side: Color, king: Square) {
        let (teacher, entry) = (self.teacher, &mut self.cache[king as usize][side]);
        if is_too_far(&entry.board, board) {
            *entry = Entry::new(teacher);
        }
        let (pieces, relations) = (&teacher.piece_rows, &teacher.relation_rows);
        self.difference.advance(
            tier,
            Transformer { pieces, relations, relation_tiles: TILES, tile_map: &TILE_MAP },
            &mut entry.accumulator,
            (&entry.board, board),
            (Orientation::new(side, king), |piece, square| piece_row(side, king, piece, square)),
        );
        entry.board = *board;
        let Difference { pieces, relations, .. } = &self.difference;
        entry.add_material(&teacher.piece_material, &pieces.added, 1);
        entry.add_material(&teacher.piece_material, &pieces.removed, -1);
        entry.add_material(&teacher.relation_material, &relations.added, 1);
        entry.add_material(&teacher.relation_material, &relations.removed, -1);
    }

    #[inline(always)]
    fn output<T: Tier>(&mut self, tier: T, position: &Position) -> i64 {
        let mover = position.side_to_move();
        let ours = &self.cache[position.king(mover) as usize][mover];
        let theirs = &self.cache[position.king(!mover) as usize][!mover];
        let bucket = output_bucket(position.occupied().count() as usize);
        let material = (i64::from(ours.material[bucket]) - i64::from(theirs.material[bucket])) / 2;
        let (ours, theirs) = (ours.accumulator.as_flattened(), theirs.accumulator.as_flattened());
        let positional = match &self.teacher.output_buckets {
            OutputBuckets::Stockfish15(buckets) => {
                self.inputs.activate(tier, stockfish15::ACTIVATION, ours, theirs);
                buckets[bucket].forward(tier, &self.inputs)
            }
            OutputBuckets::Stockfish19(buckets) => {
                self.inputs.activate(tier, stockfish19::ACTIVATION, ours, theirs);
                buckets[bucket].forward(tier, &self.inputs)
            }
        };
        material + positional
    }
}
