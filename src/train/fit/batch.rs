//! Arranges a batch so that every pass over it stays in the cache.
//!
//! The output buckets go through it in tiles of samples. The first layer goes through it by king
//! bucket, in groups of accumulators. Each sample has two accumulators, one for each side.

use std::iter::zip;

use super::matrix::SIDE;
use super::relations::Uses;
use super::sample::{Record, Sample, Targets};
use crate::cpu::{Block, Processor, Tier, Work, prefetch};
use crate::nnue::relations::{RelationIndex, Relations};
use crate::nnue::weights::{ROWS_PER_BUCKET, Shape, output_bucket};

/// The most records in a batch. With its padding, each accumulator still has a 16-bit slot.
pub const MAX_BATCH: usize = 32_000;
/// The most accumulators in a group. A cache line for each fills half of a small L2 cache.
pub const GROUP_SIZE: usize = 4096;
/// How many accumulators ahead their lines are fetched.
const SLOTS_AHEAD: usize = 24;

/// Up to [`SIDE`] samples of one output bucket.
pub struct Tile {
    /// The output bucket that scores them.
    pub bucket: usize,
    /// How many samples are real; the rest is padding.
    pub samples: usize,
    /// The expected result that each sample should get.
    pub targets: [f32; SIDE],
}

/// A list of rows for each accumulator of a group.
#[derive(Clone, Default)]
pub struct RowLists {
    counts: Vec<u16>,
    rows: Vec<u16>,
}

impl RowLists {
    #[inline(always)]
    fn push(&mut self, rows: impl ExactSizeIterator<Item = u16>) {
        self.counts.push(rows.len() as u16);
        self.rows.extend(rows);
    }

    /// All the rows, list after list.
    #[inline(always)]
    pub fn rows(&self) -> &[u16] {
        &self.rows
    }

    /// The lists, in order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[u16]> + Clone {
        let mut rest = &self.rows[..];
        self.counts.iter().map(move |&count| rest.split_off(..count.into()).unwrap_or_default())
    }
}

/// Accumulators with the same king bucket.
#[derive(Clone, Default)]
pub struct Group {
    /// Each accumulator's place among the tiles: `SIDE · (2 · tile + side) + sample`.
    pub slots: Vec<u16>,
    /// The piece rows, numbered within the king bucket.
    pub pieces: RowLists,
    /// The relation rows.
    pub relations: RowLists,
    /// Where each piece row's part of `members` starts, and where the last one ends.
    starts: Vec<u32>,
    members: Vec<u16>,
}

/// The samples of one step.
pub struct Batch {
    /// The samples, by rising number of pieces.
    pub tiles: Vec<Tile>,
    /// How many samples there are.
    pub samples: usize,
    /// The accumulators of each king bucket, in one group at least.
    pub king_buckets: Vec<Vec<Group>>,
    /// Where each relation row is used.
    pub relation_uses: Uses,
}

/// The work of arranging a batch, which is faster with the processor's newer bit instructions.
struct Arrange<'a>(&'a [Record], &'a Shape, Targets);

impl Work for Arrange<'_> {
    type Output = Batch;

    #[inline(always)]
    fn run<T: Tier>(self, _: T) -> Batch {
        let Self(records, shape, targets) = self;
        let samples: Vec<_> = records.iter().map(|record| Sample::new(record, shape)).collect();
        let mut order: Vec<u64> = zip(0.., &samples)
            .map(|(index, sample)| u64::from(sample.key()) << 32 | index)
            .collect();
        order.sort_unstable();
        let sorted: Vec<_> = order.iter().map(|&entry| &samples[entry as u32 as usize]).collect();
        let mut batch = Batch {
            tiles: Vec::new(),
            samples: samples.len(),
            king_buckets: vec![vec![Group::default()]; shape.king_buckets()],
            relation_uses: Uses::default(),
        };
        for bucket in sorted.chunk_by(|a, b| output_bucket(a.pieces) == output_bucket(b.pieces)) {
            for samples in bucket.chunks(SIDE) {
                batch.add_tile(samples, shape, targets);
            }
        }
        batch.index(shape);
        batch
    }
}

impl Batch {
    /// Arranges at most [`MAX_BATCH`] records, each of which is a position.
    pub fn new(records: &[Record], shape: &Shape, targets: Targets) -> Self {
        Processor::best().run(Arrange(records, shape, targets))
    }

    #[inline(always)]
    fn add_tile(&mut self, samples: &[&Sample], shape: &Shape, targets: Targets) {
        let bucket = output_bucket(samples[0].pieces);
        let mut tile = Tile { bucket, samples: samples.len(), targets: [0.0; SIDE] };
        let (index, mut relations) = (RelationIndex::get(), Relations::new());
        for (place, sample) in samples.iter().enumerate() {
            tile.targets[place] = sample.target(targets);
            let (board, features) = sample.board();
            relations.clear();
            if shape.relation_width > 0 {
                board.all_relations(&mut relations);
            }
            for (side, perspective) in sample.perspectives.into_iter().enumerate() {
                let slot = SIDE * (2 * self.tiles.len() + side) + place;
                let group = self.group_with_room(perspective.bucket.into());
                let orientation = perspective.orientation;
                group.slots.push(slot as u16);
                group.pieces.push(features.iter().map(|&feature| orientation.piece_row(feature)));
                group.relations.push(relations.iter().map(|&one| index.row(orientation, one)));
            }
        }
        self.tiles.push(tile);
    }

    fn group_with_room(&mut self, king_bucket: usize) -> &mut Group {
        let groups = &mut self.king_buckets[king_bucket];
        let last = groups.len() - 1;
        if groups[last].slots.len() < GROUP_SIZE {
            &mut groups[last]
        } else {
            groups.push_mut(Group::default())
        }
    }

    /// Lists the accumulators that use each row, for the backward pass.
    fn index(&mut self, shape: &Shape) {
        self.king_buckets.iter_mut().flatten().for_each(Group::index);
        if shape.relation_width > 0 {
            let groups = self.king_buckets.iter().flatten();
            self.relation_uses = Uses::new(
                groups.flat_map(|group| zip(group.slots.iter().copied(), group.relations.iter())),
            );
        }
    }
}

impl Group {
    /// The accumulators that have a piece row, by their place in the group.
    #[inline(always)]
    pub fn members(&self, row: usize) -> &[u16] {
        &self.members[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    /// Starts to fetch, from `lines`, the slot of an accumulator some way after `member`.
    #[inline(always)]
    pub fn prefetch_ahead(&self, member: usize, lines: &[Block]) {
        if let Some(&slot) = self.slots.get(member + SLOTS_AHEAD) {
            prefetch(&lines[usize::from(slot)]);
        }
    }

    fn index(&mut self) {
        (self.starts, self.members) = sort_by_row(zip(0.., self.pieces.iter()), ROWS_PER_BUCKET);
    }
}

/// A counting sort of accumulators, each given as a number and its rows. It gives the numbers row
/// after row, and before them the places where each row's part starts and where the last one ends.
pub fn sort_by_row<'a>(
    accumulators: impl Iterator<Item = (u16, &'a [u16])> + Clone,
    rows: usize,
) -> (Vec<u32>, Vec<u16>) {
    let mut next = vec![0_u32; rows + 1];
    accumulators
        .clone()
        .flat_map(|(_, rows)| rows)
        .for_each(|&row| next[usize::from(row) + 1] += 1);
    for row in 0..rows {
        next[row + 1] += next[row];
    }
    let (starts, mut numbers) = (next.clone(), vec![0; next[rows] as usize]);
    accumulators.for_each(|(number, rows)| {
        for &row in rows {
            let place = &mut next[usize::from(row)];
            numbers[*place as usize] = number;
            *place += 1;
        }
    });
    (starts, numbers)
}
