//! The teacher: Stockfish 15.1's network, whose scores label positions for ours to learn from.

mod file;
#[cfg(test)]
mod tests;

use crate::chess::{Color, Kind, Piece, Position, Square};
use crate::cpu::{Block, HugeSlice, Tier};
use crate::nnue::snapshot::Snapshot;
use crate::nnue::sparse::{Activation, Inputs, SparseLayer};
use crate::nnue::weights::{HEADS, head_index};

const WIDTH: usize = 1024;
const ROW_BLOCKS: usize = WIDTH * size_of::<i16>() / size_of::<Block>();
const ROWS_PER_KING: usize = 11 * 64;
const ROWS: usize = 32 * ROWS_PER_KING;
/// The width of a head's second layer, in and out.
const HIDDEN: usize = 32;
const ACTIVATION: Activation = Activation { ceiling: 127, rounding: 0, shift: 7 };
/// A pawn in the teacher's scores.
const TEACHER_PAWN: i32 = 361;
/// A pawn in our labels.
const LABEL_PAWN: i32 = 256;

/// The teacher's weights, which all threads share.
pub struct Teacher {
    biases: [Block; ROW_BLOCKS],
    rows: HugeSlice<Block>,
    /// For each row, what it adds straight to the score under each head.
    material: HugeSlice<[i32; HEADS]>,
    heads: Vec<Head>,
}

struct Head {
    first: SparseLayer,
    /// For each group of four inputs, its weights for all the outputs.
    second_weights: [[Block; 2]; HIDDEN / 4],
    second_biases: [Block; 2],
    output_weights: [i8; HIDDEN],
    output_bias: i32,
}

impl Head {
    /// The positional part of the score, times 16.
    #[inline(always)]
    fn forward<T: Tier>(&self, tier: T, inputs: &Inputs) -> i64 {
        let [first @ .., skip] = self.first.forward(tier, inputs);
        let mut hidden = [0; HIDDEN];
        for (index, value) in first.into_iter().enumerate() {
            // From this magnitude on, the square is at its ceiling anyway.
            hidden[index] = (value.clamp(-8191, 8191).pow(2) >> 19) as u8;
            hidden[first.len() + index] = (value >> 6).clamp(0, 127) as u8;
        }
        let groups: [i32; HIDDEN / 4] = bytemuck::cast(hidden);
        let [mut low, mut high] = self.second_biases;
        for (group, weights) in groups.into_iter().zip(&self.second_weights) {
            low = tier.dot_i8(low, tier.splat_i32(group), weights[0]);
            high = tier.dot_i8(high, tier.splat_i32(group), weights[1]);
        }
        let second: [i32; HIDDEN] = bytemuck::cast([low, high]);
        let mut output = 0;
        for (value, weight) in second.into_iter().zip(self.output_weights) {
            output += (value >> 6).clamp(0, 127) * i32::from(weight);
        }
        i64::from(output) + i64::from(self.output_bias) + i64::from(skip) * 9600 / 8128
    }
}

/// One side's sums for the last board that had its king on a certain square.
#[derive(Clone)]
struct Sums {
    board: Snapshot,
    blocks: [Block; ROW_BLOCKS],
    material: [i32; HEADS],
}

impl Sums {
    fn new(teacher: &Teacher) -> Self {
        Self { board: Snapshot::EMPTY, blocks: teacher.biases, material: [0; HEADS] }
    }

    #[inline(always)]
    fn advance<T: Tier>(&mut self, tier: T, teacher: &Teacher, position: &Position, side: Color) {
        let king = position.king(side);
        let row = |piece, square| row(side, king, piece, square);
        let mut difference = self.board.advance(position, row);
        // A board from another game is further away than the empty one.
        if difference.added.len() + difference.removed.len() > position.occupied().count() as usize
        {
            *self = Self::new(teacher);
            difference = self.board.advance(position, row);
        }
        difference.apply(tier, &mut self.blocks, &teacher.rows);
        for (rows, sign) in [(&difference.added, 1), (&difference.removed, -1)] {
            for &row in rows {
                for (sum, weight) in
                    self.material.iter_mut().zip(teacher.material[usize::from(row)])
                {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            }
        }
    }
}

/// The row for a piece, as `side` sees it with its king on `king`.
#[inline(always)]
fn row(side: Color, king: Square, piece: Piece, square: Square) -> u16 {
    let flip = 56 * side as u16 + if king.file() < 4 { 7 } else { 0 };
    let king = king as u16 ^ flip;
    let bucket = 4 * (7 - king / 8) + 7 - king % 8;
    let enemy = piece.color() != side && piece.kind() != Kind::King;
    let plane = 2 * piece.kind() as u16 + u16::from(enemy);
    ROWS_PER_KING as u16 * bucket + 64 * plane + (square as u16 ^ flip)
}

/// One thread's use of the teacher. A position near the last one costs only a few rows.
pub struct Labeller<'a> {
    teacher: &'a Teacher,
    /// By the square of the king, then by its colour.
    cache: Vec<[Sums; 2]>,
    inputs: Inputs,
}

impl<'a> Labeller<'a> {
    /// A labeller that has seen no position yet.
    pub fn new(teacher: &'a Teacher) -> Self {
        let cache = vec![[Sums::new(teacher), Sums::new(teacher)]; Square::ALL.len()];
        Self { teacher, cache, inputs: Inputs::new(WIDTH) }
    }

    /// The teacher's score for the side to move, where 256 is a pawn.
    pub fn label<T: Tier>(&mut self, tier: T, position: &Position) -> i32 {
        let score = tier.enter(
            #[inline(always)]
            move || self.score(tier, position),
        );
        (score * i64::from(LABEL_PAWN) / i64::from(TEACHER_PAWN)) as i32
    }

    #[inline(always)]
    fn score<T: Tier>(&mut self, tier: T, position: &Position) -> i64 {
        for side in Color::ALL {
            self.cache[position.king(side) as usize][side].advance(
                tier,
                self.teacher,
                position,
                side,
            );
        }
        let mover = position.side_to_move();
        let ours = &self.cache[position.king(mover) as usize][mover];
        let theirs = &self.cache[position.king(!mover) as usize][!mover];
        self.inputs.activate(tier, ACTIVATION, &ours.blocks, &theirs.blocks);
        let head = head_index(position.occupied().count() as usize);
        let material = (i64::from(ours.material[head]) - i64::from(theirs.material[head])) / 2;
        (material + self.teacher.heads[head].forward(tier, &self.inputs)) / 16
    }
}
