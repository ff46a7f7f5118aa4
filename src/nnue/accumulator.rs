//! Adding rows of weights to an accumulator, and subtracting them.

use arrayvec::ArrayVec;

use super::board::Board;
use super::features::Orientation;
use super::relations::{MAX_RELATIONS, Relation, RelationIndex, RelationList};
use crate::chess::{Piece, Square};
use crate::cpu::{Block, HalfBlock, PREFETCH_WAITS, Tier, prefetch};

/// The 128 values of an accumulator or a piece row that are worked on at once, in registers.
pub type Tile = [Block; 4];
/// The same part of a relation row, whose weights are bytes.
pub type ByteTile = [HalfBlock; 4];

/// Something for the rows that an accumulator gains, and the same for those that it loses.
#[derive(Default)]
pub struct Delta<T> {
    /// For the rows that only the new board has.
    pub added: T,
    /// For the rows that only the old board has.
    pub removed: T,
}

/// The numbers of some relation rows.
pub type RelationRows = ArrayVec<u16, MAX_RELATIONS>;

/// Turns each relation into its row for one or both sides, as soon as it is found. The rows are
/// seldom in the nearest caches, so they are fetched while the search for relations goes on.
struct RowFinder<'a, const SIDES: usize> {
    transformer: Transformer<'a>,
    index: &'a RelationIndex,
    orientations: [Orientation; SIDES],
    rows: [&'a mut RelationRows; SIDES],
}

impl<const SIDES: usize> RelationList for RowFinder<'_, SIDES> {
    #[inline(always)]
    fn push(&mut self, relation: Relation) {
        for side in 0..SIDES {
            let row = self.index.row(self.orientations[side], relation);
            self.rows[side].push(row);
            if !PREFETCH_WAITS {
                self.transformer.prefetch_relation(row);
            }
        }
    }
}

/// The rows of a network's first layer, which the field calls its feature transformer.
#[derive(Clone, Copy)]
pub struct Transformer<'a> {
    /// The piece rows.
    pub pieces: &'a [Tile],
    /// The relation rows. There are none if the network does not see relations.
    pub relations: &'a [ByteTile],
    /// How many tiles a relation row has.
    pub relation_tiles: usize,
    /// For each tile of an accumulator, the tile of a relation row that is added to it, if any.
    pub tile_map: &'a [Option<u8>],
}

impl Transformer<'_> {
    /// Lists, for each of the `orientations`, the relation rows by which `new` differs from `old`.
    #[inline(always)]
    pub fn find_relation_rows<const SIDES: usize>(
        self,
        (old, new): (&Board, &Board),
        orientations: [Orientation; SIDES],
        deltas: &mut [Delta<RelationRows>; SIDES],
    ) {
        for delta in deltas.iter_mut() {
            delta.added.clear();
            delta.removed.clear();
        }
        let (changed, index) = (old.changed_squares(new), RelationIndex::get());
        let rows = deltas.each_mut().map(|delta| &mut delta.added);
        new.relations_lost_by(
            changed,
            &mut RowFinder { transformer: self, index, orientations, rows },
        );
        let rows = deltas.each_mut().map(|delta| &mut delta.removed);
        old.relations_lost_by(
            changed,
            &mut RowFinder { transformer: self, index, orientations, rows },
        );
    }

    /// Writes one tile of an accumulator, after the rows of some pieces and relations have changed.
    #[inline(always)]
    pub fn apply<T: Tier>(
        self,
        tier: T,
        (source, target): (&Tile, &mut Tile),
        tile: usize,
        pieces: &Delta<&[u16]>,
        relations: &Delta<RelationRows>,
    ) {
        if PREFETCH_WAITS && tile == 0 {
            self.prefetch_all(pieces, relations);
        }
        if T::BLOCKS_IN_REGISTERS > 1 {
            *target = self.apply_part(tier, *source, (tile, 0), pieces, relations);
            return;
        }
        // A whole tile would spill from so few registers.
        for (half, target) in target.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let sum = source.as_chunks().0[half];
            *target = self.apply_part(tier, sum, (tile, 2 * half), pieces, relations);
        }
    }

    /// So many blocks of a tile, from the `first` on, after the rows have changed.
    #[inline(always)]
    fn apply_part<T: Tier, const BLOCKS: usize>(
        self,
        tier: T,
        mut sum: [Block; BLOCKS],
        (tile, first): (usize, usize),
        pieces: &Delta<&[u16]>,
        relations: &Delta<RelationRows>,
    ) -> [Block; BLOCKS] {
        for &row in pieces.added {
            for (sum, &block) in sum.iter_mut().zip(&self.piece_tile(row, tile)[first..]) {
                *sum = tier.add_i16(*sum, block);
            }
        }
        for &row in pieces.removed {
            for (sum, &block) in sum.iter_mut().zip(&self.piece_tile(row, tile)[first..]) {
                *sum = tier.sub_i16(*sum, block);
            }
        }
        let Some(tile) = self.tile_map[tile] else { return sum };
        let place = |row: u16| usize::from(row) * self.relation_tiles + usize::from(tile);
        for &row in &relations.added {
            for (sum, bytes) in sum.iter_mut().zip(&self.relations[place(row)][first..]) {
                *sum = tier.add_i16(*sum, tier.widen_i8(bytes));
            }
        }
        for &row in &relations.removed {
            for (sum, bytes) in sum.iter_mut().zip(&self.relations[place(row)][first..]) {
                *sum = tier.sub_i16(*sum, tier.widen_i8(bytes));
            }
        }
        sum
    }

    #[inline(always)]
    fn prefetch_relation(&self, row: u16) {
        for tile in &self.relations[usize::from(row) * self.relation_tiles..][..self.relation_tiles]
        {
            prefetch(&tile[0]);
            prefetch(&tile[2]);
        }
    }

    /// Fetches all the rows at once, so that the waits for them overlap.
    #[inline(always)]
    fn prefetch_all(&self, pieces: &Delta<&[u16]>, relations: &Delta<RelationRows>) {
        for rows in [pieces.added, pieces.removed] {
            for &row in rows {
                self.piece_row(row).iter().for_each(|tile| tile.iter().for_each(prefetch));
            }
        }
        for rows in [&relations.added, &relations.removed] {
            rows.iter().for_each(|&row| self.prefetch_relation(row));
        }
    }

    #[inline(always)]
    fn piece_row(&self, row: u16) -> &[Tile] {
        &self.pieces[usize::from(row) * self.tile_map.len()..][..self.tile_map.len()]
    }

    /// One tile of a piece row. The next is fetched meanwhile, as it will be needed soon.
    #[inline(always)]
    fn piece_tile(&self, row: u16, tile: usize) -> &Tile {
        let row = self.piece_row(row);
        if !PREFETCH_WAITS && let Some(next) = row.get(tile + 1) {
            for block in next {
                prefetch(block);
            }
        }
        &row[tile]
    }
}

/// The way from any board's accumulator to any other's. A refresh cache is built on this.
#[derive(Default)]
pub struct Difference {
    /// The piece rows.
    pub pieces: Delta<ArrayVec<u16, 64>>,
    /// The relation rows.
    pub relations: Delta<RelationRows>,
}

impl Difference {
    /// Finds the rows by which `new` differs from `old`, and applies them to `accumulator`.
    #[inline(always)]
    pub fn advance<T: Tier>(
        &mut self,
        tier: T,
        transformer: Transformer,
        accumulator: &mut [Tile],
        (old, new): (&Board, &Board),
        (orientation, piece_row): (Orientation, impl Fn(Piece, Square) -> u16),
    ) {
        let changed = old.changed_squares(new);
        for (rows, board) in [(&mut self.pieces.added, new), (&mut self.pieces.removed, old)] {
            rows.clear();
            for square in changed & board.occupied() {
                rows.push(piece_row(board.piece_on(square), square));
            }
        }
        if !transformer.relations.is_empty() {
            let deltas = std::array::from_mut(&mut self.relations);
            transformer.find_relation_rows((old, new), [orientation], deltas);
        }
        let pieces = Delta { added: &self.pieces.added[..], removed: &self.pieces.removed[..] };
        for (tile, sum) in accumulator.iter_mut().enumerate() {
            transformer.apply(tier, (&{ *sum }, sum), tile, &pieces, &self.relations);
        }
    }
}

/// Whether building the accumulator of `new` from nothing takes fewer rows than starting at `old`.
#[inline(always)]
pub fn is_too_far(old: &Board, new: &Board) -> bool {
    3 * old.changed_squares(new).count() > 2 * new.occupied().count()
}
