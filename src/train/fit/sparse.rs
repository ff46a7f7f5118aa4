//! The sparse first layer: sums of rows on the way forward, sums of views on the way back.
//!
//! The layer is cut into slices of 16 pairs of columns, a pair being the two that are multiplied.
//! A slice of a row, or of a view's gradient, is one cache line with a pair in each 32-bit lane,
//! and one slice of the whole batch fits a core's own cache.

use bytemuck::{cast, cast_mut, cast_ref};

use super::adam::{CELL, Cell, add, nearest};
use super::batch::{Batch, TILE_VIEWS, Tile};
use super::sample::OWN_KING;
use super::square::{SIDE, Square};
use crate::cpu::{Block, Tier, prefetch};
use crate::nnue::ACTIVATION;
use crate::nnue::weights::{ROWS_PER_BUCKET, Shape};

/// What the engine multiplies the layer's weights by.
pub const SCALE: f32 = 256.0;
/// The bias and 32 weights of this size still fit 16 bits.
pub const LIMIT: f32 = 3.8;
/// The largest value that passes the clamp, at [`SCALE`].
const CEILING: i32 = ACTIVATION.ceiling as i32;
/// What the engine multiplies the products by.
const PRODUCT_SCALE: f32 = 128.0;
/// How many slices are summed at once.
const GROUP: usize = 4;
/// How many rows ahead the optimiser's state is fetched.
const LOOK_AHEAD: usize = 4;

/// One slice of one side's views in a tile: a line for each sample.
pub type Lines = [Block; SIDE];

/// Rounds one slice of a row as the engine does. Adding such lanes adds both of their halves.
#[inline(always)]
pub fn round(cell: &Cell) -> Block {
    let mut lanes = [0; SIDE];
    for (pair, lane) in lanes.iter_mut().enumerate() {
        let (low, high) = (cell.values[pair], cell.values[SIDE + pair]);
        *lane = (nearest(high * SCALE) << 16).wrapping_add(nearest(low * SCALE));
    }
    cast(lanes)
}

/// The two columns in a lane, clamped.
#[inline(always)]
fn clamped(lane: i32) -> (i32, i32) {
    let (low, high) = (lane << 16 >> 16, lane.wrapping_add(0x8000) >> 16);
    (low.clamp(0, CEILING), high.clamp(0, CEILING))
}

/// Sums each view's rows of the `rounded` layer into `sums[2 · slice + side]`.
#[inline(always)]
pub fn accumulate<T: Tier>(
    tier: T,
    shape: &Shape,
    rounded: &[Block],
    tile: &Tile,
    sums: &mut [Lines],
) {
    let stride = shape.lines_in_slice();
    for (table, sums) in rounded.chunks_exact(GROUP * stride).zip(sums.chunks_exact_mut(2 * GROUP))
    {
        let slices: [&[Block]; GROUP] =
            std::array::from_fn(|slice| &table[slice * stride..][..stride]);
        let biases = slices.map(|slice| slice[shape.bias_row()]);
        for (view, rows) in tile.rows.iter().enumerate() {
            let mut totals = biases;
            for &row in &rows[..tile.pieces] {
                for slice in 0..GROUP {
                    totals[slice] = tier.add_i32(totals[slice], slices[slice][usize::from(row)]);
                }
            }
            for (slice, &total) in totals.iter().enumerate() {
                sums[2 * slice + view / SIDE][view % SIDE] = total;
            }
        }
    }
}

/// Multiplies the clamped pairs, and rounds as the engine does.
#[inline(always)]
pub fn activate(sums: &Lines, products: &mut Square) {
    let lanes: &[i32; SIDE * SIDE] = cast_ref(sums);
    for (product, &lane) in products.numbers_mut().iter_mut().zip(lanes) {
        let (low, high) = clamped(lane);
        let rounded = (low * high + i32::from(ACTIVATION.rounding)) >> ACTIVATION.shift;
        *product = rounded as f32 / PRODUCT_SCALE;
    }
}

/// Takes the products' gradient back through [`activate`], into pairs of 16-bit floats.
#[inline(always)]
pub fn activate_backward(sums: &Lines, slopes: &Square, gradients: &mut Lines) {
    let lanes: &[i32; SIDE * SIDE] = cast_ref(sums);
    let gradients: &mut [u32; SIDE * SIDE] = cast_mut(gradients);
    for ((gradient, &lane), slope) in gradients.iter_mut().zip(lanes).zip(slopes.numbers()) {
        let (low, high) = clamped(lane);
        let through = |own: i32, other: i32| {
            let factor = if own > 0 && own < CEILING { other } else { 0 };
            (factor as f32 * (slope / SCALE)).to_bits()
        };
        // The upper float is read with the lower one still behind it, which on average makes up
        // for the bits that are cut off.
        *gradient =
            through(high, low) & 0xffff_0000 | through(low, high).wrapping_add(0x8000) >> 16;
    }
}

/// One slice of the layer, with the gradients that a batch left for it.
pub struct Slice<'a> {
    /// The rows, then the bias, then the moments that each feature shares between king buckets.
    pub cells: &'a mut [Cell],
    /// The rounded copy of the rows and the bias.
    pub rounded: &'a mut [Block],
    /// The gradient of each view.
    pub gradients: &'a [[Lines; 2]],
}

impl Slice<'_> {
    /// Gathers each row's gradient and applies it at once, so that none is ever stored.
    ///
    /// A feature also takes a step common to all king buckets, so that rare buckets learn from
    /// the others. That step lags by one batch, as it needs the sum over all of them.
    #[inline(always)]
    pub fn update<T: Tier>(self, tier: T, shape: &Shape, batch: &Batch, rate: f32) {
        let views: &[Block] = bytemuck::cast_slice(self.gradients);
        views[..batch.tiles.len() * TILE_VIEWS].iter().for_each(prefetch);
        let bias = shape.bias_row();
        let (cells, shared) = self.cells.split_at_mut(bias + 1);
        let mut common_steps = vec![[0.0; CELL]; ROWS_PER_BUCKET];
        let mut common_gradients = vec![[0.0; CELL]; ROWS_PER_BUCKET];
        for (step, cell) in common_steps.iter_mut().zip(&*shared) {
            *step = cell.direction();
        }
        for row in 0..bias {
            if let Some(ahead) = cells.get(row + LOOK_AHEAD) {
                cast_ref::<_, [Block; 6]>(ahead).iter().for_each(prefetch);
            }
            let gradient = gather(tier, views, batch.views_of(row));
            add(&mut common_gradients[row % ROWS_PER_BUCKET], &gradient);
            self.rounded[row] =
                step(&mut cells[row], &gradient, &common_steps[row % ROWS_PER_BUCKET], rate);
        }
        for (cell, gradient) in shared.iter_mut().zip(&common_gradients) {
            cell.observe(gradient);
        }
        // Every view has one king of its own, so those rows' gradients add up to the bias's.
        let mut gradient = [0.0; CELL];
        common_gradients[OWN_KING].iter().for_each(|king| add(&mut gradient, king));
        self.rounded[bias] = step(&mut cells[bias], &gradient, &[0.0; CELL], rate);
    }
}

#[inline(always)]
fn step(cell: &mut Cell, gradient: &[f32; CELL], common: &[f32; CELL], rate: f32) -> Block {
    cell.observe(gradient);
    cell.descend(common, rate, LIMIT);
    round(cell)
}

/// The sum of the chosen views' gradients.
#[inline(always)]
fn gather<T: Tier>(tier: T, views: &[Block], chosen: &[u16]) -> [f32; CELL] {
    // Two sums, so that no addition waits for the one before it.
    let mut sums = [[Block::ZERO; 2]; 2];
    let (couples, rest) = chosen.as_chunks::<2>();
    for &[first, second] in couples {
        add_pairs(tier, &mut sums[0], views[usize::from(first)]);
        add_pairs(tier, &mut sums[1], views[usize::from(second)]);
    }
    if let &[last] = rest {
        add_pairs(tier, &mut sums[0], views[usize::from(last)]);
    }
    cast([tier.add_f32(sums[0][0], sums[1][0]), tier.add_f32(sums[0][1], sums[1][1])])
}

#[inline(always)]
fn add_pairs<T: Tier>(tier: T, [low, high]: &mut [Block; 2], pairs: Block) {
    let mut shifted: [u32; SIDE] = cast(pairs);
    for lane in &mut shifted {
        *lane <<= 16;
    }
    *low = tier.add_f32(*low, cast(shifted));
    *high = tier.add_f32(*high, pairs);
}
