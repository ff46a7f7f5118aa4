//! The network's first layer, which the field calls its feature transformer: adding rows of weights
//! to an accumulator, and subtracting them.

use bytemuck::Pod;

use super::board::Board;
use super::features::{Orientation, Perspective};
use super::relations::{MAX_RELATIONS, Relation, RelationIndex, RelationList};
use crate::cpu::{Block, HalfBlock, PREFETCH_WAITS, Tier, prefetch_lines, preload_lines};
use crate::os::HugeSlice;

/// The 128 values of an accumulator or a piece row that are worked on at once, in registers.
pub type Tile = [Block; 4];
/// The same part of a relation row, whose weights are bytes.
pub type ByteTile = [HalfBlock; 4];

/// Room for the rows of any two boards. It is a power of two, which spares a bounds check.
const MAX_ROWS: usize = (2 * MAX_RELATIONS).next_power_of_two();
/// How many cache lines are prefetched of each row in a list of changes: all of the embedded
/// network's relation rows. If a row is longer, the processor follows by itself.
const LISTED_LINES: usize = 8;
/// The same for the row of a piece that is moving, which is known much earlier.
const MOVED_LINES: usize = 16;

/// A block's worth of weights.
pub trait Lanes: Pod {
    /// The weights in 16-bit lanes.
    fn widen<T: Tier>(&self, tier: T) -> Block;
}

impl Lanes for Block {
    #[inline(always)]
    fn widen<T: Tier>(&self, _: T) -> Block {
        *self
    }
}

impl Lanes for HalfBlock {
    #[inline(always)]
    fn widen<T: Tier>(&self, tier: T) -> Block {
        tier.widen_i8(self)
    }
}

/// The rows that the accumulators of one or both sides gain and lose.
pub struct Delta<const SIDES: usize> {
    /// The number of each row's first tile in its table. The rows to add come first.
    starts: [[u32; SIDES]; MAX_ROWS],
    added: usize,
    total: usize,
}

impl<const SIDES: usize> Default for Delta<SIDES> {
    fn default() -> Self {
        Self { starts: [[0; _]; _], added: 0, total: 0 }
    }
}

/// One side's rows of a [`Delta`].
#[derive(Clone, Copy)]
struct Rows<'a, const SIDES: usize> {
    added: &'a [[u32; SIDES]],
    removed: &'a [[u32; SIDES]],
    side: usize,
}

/// Where an accumulator is read and where it is written, as the numbers of their first tiles.
#[derive(Clone, Copy)]
pub struct Path {
    pub source: usize,
    pub target: usize,
}

/// The rows of one kind of feature.
pub struct Table<W> {
    /// The rows, one after another.
    pub tiles: HugeSlice<[W; 4]>,
    /// For each tile of a row, the tile of an accumulator that it is added to.
    pub targets: Vec<usize>,
}

impl<W: Lanes> Table<W> {
    /// Adds and subtracts one side's rows of `delta`, on the way along `path`.
    #[inline(always)]
    pub fn apply<T: Tier, const SIDES: usize>(
        &self,
        tier: T,
        accumulators: &mut [Tile],
        path: Path,
        delta: &Delta<SIDES>,
        side: usize,
    ) {
        let (added, removed) = delta.starts[..delta.total].split_at(delta.added);
        let (rows, tiles, mut done) = (Rows { added, removed, side }, self.targets.len(), 0);
        // A pass is as wide as the registers allow, since the end of its loops is hard to predict.
        while done < tiles {
            if T::BLOCKS_IN_REGISTERS >= 8 && done + 2 <= tiles {
                self.pass::<T, SIDES, 2, 4>(tier, accumulators, path, rows, (done, 0));
                done += 1;
            } else if T::BLOCKS_IN_REGISTERS >= 2 {
                self.pass::<T, SIDES, 1, 4>(tier, accumulators, path, rows, (done, 0));
            } else {
                // V8 unrolls nested loops and then runs out of registers, so these get a function.
                tier.enter(
                    #[inline(always)]
                    || {
                        self.pass::<T, SIDES, 1, 2>(tier, accumulators, path, rows, (done, 0));
                        self.pass::<T, SIDES, 1, 2>(tier, accumulators, path, rows, (done, 2));
                    },
                );
            }
            done += 1;
        }
    }

    /// Stands in for prefetching the rows of `delta`. Loads that come together wait only once.
    #[inline(always)]
    fn preload<const SIDES: usize>(&self, delta: &Delta<SIDES>) {
        if PREFETCH_WAITS {
            for &start in delta.starts[..delta.total].as_flattened() {
                preload_lines(&self.tiles, start as usize, LISTED_LINES);
            }
        }
    }

    /// Applies `BLOCKS` blocks in each of `TILES` tiles, starting at the given tile and block.
    #[inline(always)]
    fn pass<T: Tier, const SIDES: usize, const TILES: usize, const BLOCKS: usize>(
        &self,
        tier: T,
        accumulators: &mut [Tile],
        Path { source, target }: Path,
        Rows { added, removed, side }: Rows<SIDES>,
        (first, block): (usize, usize),
    ) {
        let (table, targets) = (&self.tiles[first..], &self.targets[first..][..TILES]);
        let row =
            |starts: &[u32; SIDES]| &table[starts[side] as usize..starts[side] as usize + TILES];
        let mut sums = [[Block::ZERO; BLOCKS]; TILES];
        for tile in 0..TILES {
            sums[tile].copy_from_slice(&accumulators[source + targets[tile]][block..][..BLOCKS]);
        }
        for row in added.iter().map(row) {
            for tile in 0..TILES {
                sums[tile] = add(tier, sums[tile], &row[tile][block..]);
            }
        }
        for row in removed.iter().map(row) {
            for tile in 0..TILES {
                sums[tile] = subtract(tier, sums[tile], &row[tile][block..]);
            }
        }
        for tile in 0..TILES {
            accumulators[target + targets[tile]][block..][..BLOCKS].copy_from_slice(&sums[tile]);
        }
    }
}

impl Table<Block> {
    /// Starts to fetch a row.
    #[inline(always)]
    pub fn prefetch(&self, row: u16) {
        prefetch_lines(&self.tiles, usize::from(row) * self.targets.len(), MOVED_LINES);
    }

    /// Lists the piece rows by which `new` differs from `old`.
    #[inline(always)]
    pub fn find_rows(
        &self,
        [old, new]: [&Board; 2],
        perspective: Perspective,
        delta: &mut Delta<1>,
    ) {
        let (changed, mut count) = (old.changed_squares(new), 0);
        for (board, end) in [(new, &mut delta.added), (old, &mut delta.total)] {
            for square in changed & board.occupied() {
                let start =
                    usize::from(perspective.piece_row(board.feature(square))) * self.targets.len();
                prefetch_lines(&self.tiles, start, LISTED_LINES);
                delta.starts[count % MAX_ROWS] = [start as u32];
                count += 1;
            }
            *end = count;
        }
        self.preload(delta);
    }

    /// Sets `target` to `source` with the few piece rows that one move adds and removes. It goes
    /// block by block, since V8 runs out of registers on whole tiles.
    #[inline(always)]
    pub fn step<T: Tier, const ADDED: usize, const REMOVED: usize>(
        &self,
        tier: T,
        (source, target): (&[Tile], &mut [Tile]),
        added: [u16; ADDED],
        removed: [u16; REMOVED],
    ) {
        let tiles = source.len();
        let row = |row: u16| &self.tiles[usize::from(row) * tiles..][..tiles];
        let (target, added, removed) = (&mut target[..tiles], added.map(row), removed.map(row));
        for tile in 0..tiles {
            for block in 0..source[tile].len() {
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
}

impl Table<HalfBlock> {
    /// Lists, for each of the `orientations`, the relation rows by which `new` differs from `old`.
    #[inline(always)]
    pub fn find_rows<const SIDES: usize>(
        &self,
        [old, new]: [&Board; 2],
        orientations: [Orientation; SIDES],
        delta: &mut Delta<SIDES>,
    ) {
        if self.targets.is_empty() {
            return;
        }
        let changed = old.changed_squares(new);
        let mut finder = RowFinder {
            table: &self.tiles,
            row_tiles: self.targets.len(),
            index: RelationIndex::get(),
            orientations,
            starts: &mut delta.starts,
            count: 0,
        };
        new.relations_lost_by(changed, &mut finder);
        delta.added = finder.count;
        old.relations_lost_by(changed, &mut finder);
        delta.total = finder.count;
        self.preload(delta);
    }
}

/// Turns each relation into its row for one or both sides, as soon as it is found. The rows are
/// seldom in the nearest caches, so they are fetched while the search for relations goes on.
struct RowFinder<'a, const SIDES: usize> {
    table: &'a [ByteTile],
    row_tiles: usize,
    index: RelationIndex,
    orientations: [Orientation; SIDES],
    starts: &'a mut [[u32; SIDES]; MAX_ROWS],
    count: usize,
}

impl<const SIDES: usize> RelationList for RowFinder<'_, SIDES> {
    #[inline(always)]
    fn push(&mut self, relation: Relation) {
        for side in 0..SIDES {
            let start =
                usize::from(self.index.row(self.orientations[side], relation)) * self.row_tiles;
            prefetch_lines(self.table, start, LISTED_LINES);
            self.starts[self.count % MAX_ROWS][side] = start as u32;
        }
        self.count += 1;
    }
}

#[inline(always)]
fn add<T: Tier, W: Lanes, const N: usize>(tier: T, mut sum: [Block; N], row: &[W]) -> [Block; N] {
    for block in 0..N {
        sum[block] = tier.add_i16(sum[block], row[block].widen(tier));
    }
    sum
}

#[inline(always)]
fn subtract<T: Tier, W: Lanes, const N: usize>(
    tier: T,
    mut sum: [Block; N],
    row: &[W],
) -> [Block; N] {
    for block in 0..N {
        sum[block] = tier.sub_i16(sum[block], row[block].widen(tier));
    }
    sum
}

/// Whether building the accumulator of `new` from nothing takes fewer rows than starting at `old`.
#[inline(always)]
pub fn is_too_far(old: &Board, new: &Board) -> bool {
    3 * old.changed_squares(new).count() > 2 * new.occupied().count()
}
