//! Adding and subtracting rows of 16-bit weights.

use arrayvec::ArrayVec;

use crate::cpu::{Block, Tier};

/// The blocks of the narrowest row, of which every other is a multiple.
pub type Tile = [Block; 4];

/// Sets `target` to `source` with a few rows added and removed, in one pass.
#[inline(always)]
pub fn fuse<T: Tier, const ADDED: usize, const REMOVED: usize>(
    tier: T,
    target: &mut [Tile],
    source: &[Tile],
    added: [&[Tile]; ADDED],
    removed: [&[Tile]; REMOVED],
) {
    for tile in 0..target.len() {
        for block in 0..4 {
            let mut sum = source[tile][block];
            for row in added {
                sum = tier.add_i16(sum, row[tile][block]);
            }
            for row in removed {
                sum = tier.sub_i16(sum, row[tile][block]);
            }
            target[tile][block] = sum;
        }
    }
}

/// The rows by which two boards differ.
#[derive(Default)]
pub struct Difference {
    /// The numbers of the rows that only the new board has.
    pub added: ArrayVec<u16, 64>,
    /// The numbers of the rows that only the old board has.
    pub removed: ArrayVec<u16, 64>,
}

impl Difference {
    /// Turns the old board's `sums` into the new one's. Each of `rows` is as long as `sums`.
    #[inline(always)]
    pub fn apply<T: Tier>(&self, tier: T, sums: &mut [Block], rows: &[Block]) {
        let done = match T::BLOCKS_IN_REGISTERS {
            16.. => self.apply_in_strips::<T, 16>(tier, sums, rows, 0),
            _ => 0,
        };
        match T::BLOCKS_IN_REGISTERS {
            4.. => self.apply_in_strips::<T, 4>(tier, sums, rows, done),
            _ => self.apply_in_strips::<T, 2>(tier, sums, rows, done),
        };
    }

    /// Takes `N` blocks at a time through all the rows, and says where it had to stop.
    #[inline(always)]
    fn apply_in_strips<T: Tier, const N: usize>(
        &self,
        tier: T,
        sums: &mut [Block],
        rows: &[Block],
        mut start: usize,
    ) -> usize {
        let length = sums.len();
        for stored in sums[start..].as_chunks_mut::<N>().0 {
            let mut strip = *stored;
            for &row in &self.added {
                let row = &rows[usize::from(row) * length + start..][..N];
                for block in 0..N {
                    strip[block] = tier.add_i16(strip[block], row[block]);
                }
            }
            for &row in &self.removed {
                let row = &rows[usize::from(row) * length + start..][..N];
                for block in 0..N {
                    strip[block] = tier.sub_i16(strip[block], row[block]);
                }
            }
            *stored = strip;
            start += N;
        }
        start
    }
}
