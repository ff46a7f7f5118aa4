//! Scoring many positions at once with a teacher.
//!
//! A teacher's rows are far larger than any cache, and a position uses a hundred of them. So the
//! first layer is cut into slices, and a whole batch goes through one slice before the next.

use std::iter::zip;

use bytemuck::Pod;

use super::{Material, OutputBuckets, PIECE_ROWS, ROWS_PER_KING, TILES, Teacher, WIDTH};
use super::{stockfish15, stockfish19};
use crate::chess::{Color, Kind, Piece, Position, Square};
use crate::cpu::{Block, Tier, prefetch};
use crate::nnue::accumulator::{ByteTile, Tile};
use crate::nnue::board::Board;
use crate::nnue::features::Orientation;
use crate::nnue::relations::{RelationIndex, Relations};
use crate::nnue::sparse::Inputs;
use crate::nnue::weights::output_bucket;

/// The network's output is so many times a score in Stockfish's internal units.
pub const OUTPUT_SCALE: i64 = 16;
/// How many features ahead their rows are fetched.
const AHEAD: usize = 8;

/// Copies whole `rows` into `slices`, each of which has one tile of every row. Such a tile holds
/// columns of the row's first half, and then the ones that the activation multiplies them by.
pub fn slice<B: Pod>(rows: &[[B; 4]], slices: &mut [[B; 4]]) {
    let count = rows.len() / TILES;
    for (number, row) in rows.chunks(TILES).enumerate() {
        let (first, second) = row.as_flattened().as_chunks::<2>().0.split_at(TILES);
        for (slice, (&[a, b], &[c, d])) in zip(first, second).enumerate() {
            slices[slice * count + number] = [a, b, c, d];
        }
    }
}

/// The whole rows that [`slice`] made these `slices` of.
pub fn unsliced<B: Pod>(slices: &[[B; 4]]) -> impl Iterator<Item = B> {
    let count = slices.len() / TILES;
    let half = move |row: usize, half: usize| {
        (0..TILES).flat_map(move |slice| slices[slice * count + row].as_chunks::<2>().0[half])
    };
    (0..count).flat_map(move |row| half(row, 0).chain(half(row, 1)))
}

/// The rows of one kind that each position of a batch uses.
#[derive(Default)]
struct RowLists {
    counts: Vec<usize>,
    /// Each feature's row for the mover, and for the opponent.
    rows: Vec<[u16; 2]>,
}

impl RowLists {
    /// Adds a position's list, and returns how much more `material` it gives the mover.
    #[inline(always)]
    fn push(
        &mut self,
        rows: impl Iterator<Item = [u16; 2]>,
        material: &[Material],
        bucket: usize,
    ) -> i64 {
        let (start, mut lead) = (self.rows.len(), 0);
        for [ours, theirs] in rows {
            self.rows.push([ours, theirs]);
            lead += i64::from(material[usize::from(ours)][bucket])
                - i64::from(material[usize::from(theirs)][bucket]);
        }
        self.counts.push(self.rows.len() - start);
        lead
    }
}

/// A pass over [`RowLists`] through one slice.
struct Pass<'a, R> {
    table: &'a [R],
    rows: &'a [[u16; 2]],
}

impl<R> Pass<'_, [R; 4]> {
    /// Adds the next `count` rows to the two `sums`.
    #[inline(always)]
    fn add(&mut self, sums: &mut [Tile; 2], count: usize, add: impl Fn(Block, &R) -> Block) {
        for index in 0..count {
            let (rows, coming) =
                (self.rows[index], self.rows.get(index + AHEAD).unwrap_or(&[0; 2]));
            for side in 0..2 {
                let coming = &self.table[usize::from(coming[side])];
                let row = &self.table[usize::from(rows[side])];
                for block in 0..4 {
                    if (block * size_of::<R>()).is_multiple_of(size_of::<Block>()) {
                        prefetch(&coming[block]);
                    }
                    sums[side][block] = add(sums[side][block], &row[block]);
                }
            }
        }
        self.rows = &self.rows[count..];
    }
}

/// One thread's use of the teacher.
pub struct Labeller<'a> {
    teacher: &'a Teacher,
    pieces: RowLists,
    relations: RowLists,
    /// For each slice and position, its part of the next layer's inputs.
    products: [Vec<[Block; 2]>; TILES],
    inputs: Inputs,
}

impl<'a> Labeller<'a> {
    /// A labeller with empty buffers.
    pub fn new(teacher: &'a Teacher) -> Self {
        let (pieces, relations, products) = Default::default();
        Self { teacher, pieces, relations, products, inputs: Inputs::new(WIDTH) }
    }

    /// The teacher's scores for the side to move, in our network's units.
    pub fn label<T: Tier>(&mut self, tier: T, positions: &[Position]) -> Vec<i32> {
        let (numerator, denominator) = match self.teacher.output_buckets {
            OutputBuckets::Stockfish15(_) => stockfish15::LABEL_FACTOR,
            OutputBuckets::Stockfish19(_) => stockfish19::LABEL_FACTOR,
        };
        let scores = self.score(tier, positions).into_iter();
        scores.map(|score| (score * numerator / denominator) as i32).collect()
    }

    /// The scores for the side to move, in Stockfish's internal units.
    pub(super) fn score<T: Tier>(&mut self, tier: T, positions: &[Position]) -> Vec<i64> {
        let mut scores = tier.enter(
            #[inline(always)]
            || self.list_rows(positions),
        );
        for slice in 0..TILES {
            tier.enter(
                #[inline(always)]
                || self.accumulate(tier, slice),
            );
        }
        for (number, (score, position)) in zip(&mut scores, positions).enumerate() {
            let positional = tier.enter(
                #[inline(always)]
                || self.output(tier, number, bucket_of(position)),
            );
            *score = (*score + positional) / OUTPUT_SCALE;
        }
        scores
    }

    /// Lists the rows of each position, and returns the part of its score that is material.
    #[inline(always)]
    fn list_rows(&mut self, positions: &[Position]) -> Vec<i64> {
        let Self { teacher, pieces, relations, .. } = self;
        for lists in [&mut *pieces, relations] {
            lists.counts.clear();
            lists.rows.clear();
        }
        let (index, mut found, mut scores) = (RelationIndex::get(), Relations::new(), Vec::new());
        for position in positions {
            let (board, mover) = (Board::of(position), position.side_to_move());
            let sides = [(mover, position.king(mover)), (!mover, position.king(!mover))];
            let rows = board.occupied().into_iter().map(|square| {
                sides.map(|(side, king)| piece_row(side, king, board.piece_on(square), square))
            });
            let mut material = pieces.push(rows, &teacher.piece_material, bucket_of(position));
            found.clear();
            if !teacher.relation_rows.is_empty() {
                board.all_relations(&mut found);
            }
            let [ours, theirs] = sides.map(|(side, king)| Orientation::new(side, king));
            let rows = found.iter().map(|&one| [index.row(ours, one), index.row(theirs, one)]);
            material += relations.push(rows, &teacher.relation_material, bucket_of(position));
            scores.push(material / 2);
        }
        scores
    }

    /// Computes one slice of every position's accumulators, and activates it.
    #[inline(always)]
    fn accumulate<T: Tier>(&mut self, tier: T, slice: usize) {
        let (teacher, products) = (self.teacher, &mut self.products[slice]);
        let activation = match teacher.output_buckets {
            OutputBuckets::Stockfish15(_) => stockfish15::ACTIVATION,
            OutputBuckets::Stockfish19(_) => stockfish19::ACTIVATION,
        };
        let table = &teacher.piece_rows[slice * PIECE_ROWS..];
        let mut pieces = Pass::<Tile> { table, rows: &self.pieces.rows };
        let table = &teacher.relation_rows[slice * teacher.relation_material.len()..];
        let mut relations = Pass::<ByteTile> { table, rows: &self.relations.rows };
        products.clear();
        for (&piece_count, &relation_count) in zip(&self.pieces.counts, &self.relations.counts) {
            let mut sums = [teacher.biases[slice]; 2];
            pieces.add(
                &mut sums,
                piece_count,
                #[inline(always)]
                |sum, &weights| tier.add_i16(sum, weights),
            );
            relations.add(
                &mut sums,
                relation_count,
                #[inline(always)]
                |sum, bytes| tier.add_i16(sum, tier.widen_i8(bytes)),
            );
            let [ours, theirs] = sums;
            products.push([
                activation.block(tier, [ours[0], ours[2]], [theirs[0], theirs[2]]),
                activation.block(tier, [ours[1], ours[3]], [theirs[1], theirs[3]]),
            ]);
        }
    }

    /// The positional part of the score of the position with this `number`.
    #[inline(always)]
    fn output<T: Tier>(&mut self, tier: T, number: usize, bucket: usize) -> i64 {
        self.inputs.fill(tier, 2 * TILES, |block| self.products[block / 2][number][block % 2]);
        match &self.teacher.output_buckets {
            OutputBuckets::Stockfish15(buckets) => buckets[bucket].forward(tier, &self.inputs),
            OutputBuckets::Stockfish19(buckets) => buckets[bucket].forward(tier, &self.inputs),
        }
    }
}

#[inline(always)]
fn bucket_of(position: &Position) -> usize {
    output_bucket(position.occupied().count() as usize)
}

/// The teacher's row for a piece, as `side` sees it with its king on `king`.
#[inline(always)]
pub fn piece_row(side: Color, king: Square, piece: Piece, square: Square) -> u16 {
    let flip = 56 * side as u16 + if king.file() < 4 { 7 } else { 0 };
    let king = king as u16 ^ flip;
    let bucket = 4 * (7 - king / 8) + 7 - king % 8;
    let enemy = piece.color() != side && piece.kind() != Kind::King;
    let plane = 2 * piece.kind() as u16 + u16::from(enemy);
    ROWS_PER_KING as u16 * bucket + 64 * plane + (square as u16 ^ flip)
}
