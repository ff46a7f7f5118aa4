//! The relation rows of the first layer: which ones a batch uses, their sums and their updates.
//!
//! Most rows are rare, so each family of rows also takes a common step. The field calls this a
//! factoriser: a rare threat learns from the same attacker's other threats on the same square.

use bytemuck::{cast, cast_ref};
use once_cell::sync::Lazy;

use super::adam::{CELL, Cell, Stride, add, nearest};
use super::batch::sort_by_row;
use super::gather::{Sum, add_line};
use super::matrix::SIDE;
use super::sparse::SCALE;
use crate::cpu::{Block, HalfBlock, Tier, prefetch};
use crate::nnue::relations::Family;
use crate::nnue::weights::RELATION_ROWS;

/// The largest weight that fits a byte.
pub const LIMIT: f32 = i8::MAX as f32 / SCALE;
/// How many rows ahead the optimiser's state is fetched.
const ROWS_AHEAD: usize = 6;
/// How many uses ahead a rounded row or a gradient is fetched.
pub const USES_AHEAD: usize = 48;

/// How many rows each family has.
pub static FAMILY_SIZES: Lazy<Vec<usize>> = Lazy::new(|| {
    Family::all().map(|family| family.origins.count() as usize).filter(|&size| size > 0).collect()
});

/// How many cells a slice has: one for each row, and then one for each family.
pub fn cells_in_slice() -> usize {
    RELATION_ROWS + FAMILY_SIZES.len()
}

/// One slice of the rounded rows. It has room for every 16-bit number, which spares bounds checks.
pub type Table = [HalfBlock; 1 << 16];

/// Where a batch uses each relation row.
#[derive(Default)]
pub struct Uses {
    /// Where each row's part of `slots` starts, and where the last one ends.
    starts: Vec<u32>,
    /// The slots of the accumulators that have a row, row after row.
    slots: Vec<u16>,
}

impl Uses {
    /// Sorts the `accumulators`, each given as its slot and its rows, by row.
    pub fn new<'a>(accumulators: impl Iterator<Item = (u16, &'a [u16])> + Clone) -> Self {
        let (starts, mut slots) = sort_by_row(accumulators, RELATION_ROWS);
        slots.extend([0; USES_AHEAD]);
        Self { starts, slots }
    }

    /// The gradient of `row`, if the batch uses it, from the gradient in each slot.
    #[inline(always)]
    fn gradient<T: Tier>(&self, tier: T, row: usize, lines: &Gradients) -> Option<[f32; CELL]> {
        let (start, end) = (self.starts[row] as usize, self.starts[row + 1] as usize);
        let mut sum: Sum = [Block::ZERO; 2];
        for (&slot, &ahead) in self.slots[start..end].iter().zip(&self.slots[start + USES_AHEAD..])
        {
            prefetch(&lines[usize::from(ahead)]);
            add_line(tier, &mut sum, lines[usize::from(slot)]);
        }
        (start < end).then_some(cast(sum))
    }

    #[inline(always)]
    fn has(&self, row: usize) -> bool {
        self.starts[row] < self.starts[row + 1]
    }
}

/// One slice of the gradient in each slot, with room for every 16-bit number.
pub type Gradients = [Block; 1 << 16];

/// Rounds one slice of a row as the engine does, with the two columns of a pair side by side.
#[inline(always)]
pub fn round(cell: &Cell) -> HalfBlock {
    let mut pairs = [0_u16; SIDE];
    for (pair, bytes) in pairs.iter_mut().enumerate() {
        let (low, high) = (cell.values[pair], cell.values[SIDE + pair]);
        *bytes = (nearest(high * SCALE) << 8 | nearest(low * SCALE) & 0xff) as u16;
    }
    cast(pairs)
}

/// Adds one slice of `rows` to `sum`, and starts to fetch as many of the rows that are `coming`.
#[inline(always)]
pub fn add_rows<T: Tier>(
    tier: T,
    mut sum: Block,
    table: &Table,
    rows: &[u16],
    coming: &mut &[u16],
) -> Block {
    // The last few lists of a group have nothing ahead of them.
    let ahead = coming.split_off(..rows.len()).unwrap_or(rows);
    for (&row, &ahead) in rows.iter().zip(ahead) {
        prefetch(&table[usize::from(ahead)]);
        sum = tier.add_i16(sum, tier.widen_i8(&table[usize::from(row)]));
    }
    sum
}

/// One slice of the relation rows, with the gradients that a batch left for it.
pub struct Slice<'a> {
    /// The rows, and then the moments that each family shares.
    pub cells: &'a mut [Cell],
    /// The rounded copy of the rows.
    pub rounded: &'a mut Table,
    /// The gradient in each accumulator's slot.
    pub gradients: &'a Gradients,
}

impl Slice<'_> {
    /// Gives each row that the batch uses a step of its own, and its whole family a common one.
    #[inline(always)]
    pub fn update<T: Tier>(self, tier: T, uses: &Uses, own: Stride, common: Stride) {
        let (cells, families) = self.cells.split_at_mut(RELATION_ROWS);
        let mut next_row = 0;
        for (family, &size) in families.iter_mut().zip(&*FAMILY_SIZES) {
            let rows = next_row..next_row + size;
            next_row = rows.end;
            cast_ref::<_, [Block; 6]>(family)[2..].iter().for_each(prefetch);
            let (mut total, mut is_used) = ([0.0; CELL], false);
            for row in rows.clone() {
                if let Some(ahead) = cells.get(row + ROWS_AHEAD) {
                    // A row that is not used needs only its values, and not its moments.
                    let lines = if uses.has(row + ROWS_AHEAD) { 6 } else { 2 };
                    cast_ref::<_, [Block; 6]>(ahead)[..lines].iter().for_each(prefetch);
                }
                if let Some(gradient) = uses.gradient(tier, row, self.gradients) {
                    add(&mut total, &gradient);
                    cells[row].observe(&gradient);
                    let direction = cells[row].direction(own);
                    cells[row].step(&direction, own, LIMIT);
                    is_used = true;
                }
            }
            if is_used {
                family.observe(&total);
                let direction = family.direction(common);
                for row in rows {
                    cells[row].step(&direction, common, LIMIT);
                    self.rounded[row] = round(&cells[row]);
                }
            }
        }
    }
}
