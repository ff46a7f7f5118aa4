//! The first layer, or feature transformer: its forward pass, and the update of its piece rows.
//!
//! The layer is cut into slices of 16 pairs of columns, a pair being the two that are multiplied.
//! A slice of a row, or of an accumulator, is one cache line with a pair in each 32-bit lane. So a
//! slice of a king bucket stays in the cache while all of the bucket's accumulators are computed.

use bytemuck::{cast, cast_mut, cast_ref};

use super::adam::{CELL, Cell, Stride, add, nearest};
use super::batch::Batch;
use super::gather::Gatherer;
use super::matrix::{Matrix, SIDE};
use super::relations::{self, USES_AHEAD};
use super::sample::OWN_KING;
use crate::cpu::{Block, Tier, prefetch};
use crate::nnue::scales::{ACCUMULATOR_BITS, ACTIVATION, PRODUCT_BITS};
use crate::nnue::weights::ROWS_PER_BUCKET;

/// What the engine multiplies the layer's weights by.
pub const SCALE: f32 = (1 << ACCUMULATOR_BITS) as f32;
/// The bias and 32 weights of this size still fit 16 bits.
pub const LIMIT: f32 = 3.8;
/// The largest value that passes the clamp, at [`SCALE`].
const CEILING: i32 = ACTIVATION.ceiling as i32;
/// What the engine multiplies the products by.
pub const PRODUCT_SCALE: f32 = (1 << PRODUCT_BITS) as f32;
/// How many rows ahead the optimiser's state is fetched.
const ROWS_AHEAD: usize = 4;

/// One slice of one side's accumulators in a tile: a line for each sample.
pub type Lines = [Block; SIDE];

/// Rounds one slice of a row as the engine does.
#[inline(always)]
pub fn round(cell: &Cell) -> Block {
    let mut lanes = [0; SIDE];
    for (pair, lane) in lanes.iter_mut().enumerate() {
        let (low, high) = (cell.values[pair], cell.values[SIDE + pair]);
        *lane = nearest(high * SCALE) << 16 | nearest(low * SCALE) & 0xffff;
    }
    cast(lanes)
}

/// The two columns in a lane.
#[inline(always)]
fn columns(lane: i32) -> (i32, i32) {
    (lane & 0xffff, lane >> 16)
}

/// Computes one slice of each accumulator, clamped, into its slot of `lines`.
#[inline(always)]
pub fn accumulate<T: Tier>(
    tier: T,
    (pieces, relations): (&[Block], Option<&relations::Table>),
    batch: &Batch,
    lines: &mut [Block],
) {
    let (tables, bias) = pieces.as_chunks::<ROWS_PER_BUCKET>();
    let ceiling = tier.splat_i16(ACTIVATION.ceiling);
    for (table, groups) in tables.iter().zip(&batch.king_buckets) {
        for group in groups {
            let mut coming = group.relations.rows().get(USES_AHEAD..).unwrap_or_default();
            for (member, rows) in group.pieces.iter().zip(group.relations.iter()).enumerate() {
                group.prefetch_ahead(member, lines);
                let mut sum = bias[0];
                if let Some(relations) = relations {
                    sum = relations::add_rows(tier, sum, relations, rows.1, &mut coming);
                }
                let sum = sum_rows(tier, sum, table, rows.0);
                lines[usize::from(group.slots[member])] =
                    tier.min_i16(tier.max_i16(sum, Block::ZERO), ceiling);
            }
        }
    }
}

#[inline(always)]
fn sum_rows<T: Tier>(
    tier: T,
    mut sum: Block,
    table: &[Block; ROWS_PER_BUCKET],
    features: &[u16],
) -> Block {
    let (fours, rest) = features.as_chunks::<4>();
    for four in fours {
        for &feature in four {
            sum = tier.add_i16(sum, table[usize::from(feature)]);
        }
    }
    for &feature in rest {
        sum = tier.add_i16(sum, table[usize::from(feature)]);
    }
    sum
}

/// Multiplies the pairs, and rounds as the engine does. A tile's padding may hold any bits.
#[inline(always)]
pub fn activate(sums: &Lines, products: &mut Matrix) {
    let lanes: &[i32; SIDE * SIDE] = cast_ref(sums);
    for (product, &lane) in products.numbers_mut().iter_mut().zip(lanes) {
        let (low, high) = columns(lane);
        let rounded =
            low.wrapping_mul(high).wrapping_add(ACTIVATION.rounding.into()) >> ACTIVATION.shift;
        *product = rounded as f32 / PRODUCT_SCALE;
    }
}

/// The backward pass of [`activate`], given the `gradients` of the products. It replaces each pair
/// of accumulator values by their gradients, as a pair of 16-bit floats.
#[inline(always)]
pub fn activate_backward(lines: &mut Lines, gradients: &Matrix) {
    let lanes: &mut [i32; SIDE * SIDE] = cast_mut(lines);
    for (lane, gradient) in lanes.iter_mut().zip(gradients.numbers()) {
        let (low, high) = columns(*lane);
        let through = |own: i32, other: i32| {
            let factor = if own > 0 && own < CEILING { other } else { 0 };
            (factor as f32 * (gradient / SCALE)).to_bits()
        };
        // The upper float needs no rounding. It is later read with the lower one as its low bits,
        // which on average makes up for the bits that are cut off here.
        let (low, high) = (through(low, high), through(high, low));
        *lane = (high & 0xffff_0000 | low.wrapping_add(0x8000) >> 16).cast_signed();
    }
}

/// One slice of the piece rows, with the gradients that a batch left for it.
pub struct Slice<'a> {
    /// The rows, then the bias, then the moments that each feature shares between king buckets.
    pub cells: &'a mut [Cell],
    /// The rounded copy of the rows and the bias.
    pub rounded: &'a mut [Block],
    /// The gradient in each accumulator's slot.
    pub gradients: &'a [Block],
}

impl Slice<'_> {
    /// Gathers each row's gradient and applies it at once.
    ///
    /// A feature also takes a step common to all king buckets, so that rare buckets learn from
    /// the others. That step lags by one batch, as it needs the sum over all of them.
    #[inline(always)]
    pub fn update<T: Tier>(self, tier: T, batch: &Batch, stride: Stride) {
        let bias = self.rounded.len() - 1;
        let (cells, shared) = self.cells.split_at_mut(bias + 1);
        let mut common_steps = vec![[0.0; CELL]; ROWS_PER_BUCKET];
        for (step, cell) in common_steps.iter_mut().zip(&*shared) {
            *step = cell.direction(stride);
        }
        let mut common_gradients = vec![[0.0; CELL]; ROWS_PER_BUCKET];
        let mut gatherer = Gatherer::new();
        for (bucket, groups) in batch.king_buckets.iter().enumerate() {
            let last = gatherer.start(tier, groups, self.gradients);
            for feature in 0..ROWS_PER_BUCKET {
                let row = bucket * ROWS_PER_BUCKET + feature;
                if let Some(ahead) = cells.get(row + ROWS_AHEAD) {
                    cast_ref::<_, [Block; 6]>(ahead).iter().for_each(prefetch);
                }
                let gradient = gatherer.take(tier, last, feature);
                add(&mut common_gradients[feature], &gradient);
                self.rounded[row] =
                    step(&mut cells[row], &gradient, &common_steps[feature], stride);
            }
        }
        for (cell, gradient) in shared.iter_mut().zip(&common_gradients) {
            cell.observe(gradient);
        }
        // Each accumulator has one row for its own king, so these gradients add up to the bias's.
        let mut gradient = [0.0; CELL];
        common_gradients[OWN_KING].iter().for_each(|king| add(&mut gradient, king));
        self.rounded[bias] = step(&mut cells[bias], &gradient, &[0.0; CELL], stride);
    }
}

#[inline(always)]
fn step(cell: &mut Cell, gradient: &[f32; CELL], common: &[f32; CELL], stride: Stride) -> Block {
    cell.observe(gradient);
    cell.descend(common, stride, LIMIT);
    round(cell)
}
