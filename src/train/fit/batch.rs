//! Arranges a batch so that every pass over it stays in the cache.
//!
//! The heads go through it in tiles of samples. The first layer goes through it by king bucket, in
//! groups of views, a view being one side's sight of one sample.

use super::sample::{Record, Sample, Targets};
use super::square::SIDE;
use crate::cpu::{Block, prefetch};
use crate::nnue::weights::{ROWS_PER_BUCKET, Shape, head_index};

/// The most records in a batch: with its padding, each view still has a 16-bit slot.
pub const MAX_BATCH: usize = 32_000;
/// The most views in a group: a cache line for each fills half of a small second-level cache.
pub const GROUP_VIEWS: usize = 4096;
/// How many views ahead their lines are fetched.
const VIEWS_AHEAD: usize = 24;

/// Up to [`SIDE`] samples of one head.
pub struct Tile {
    /// The head that scores them.
    pub head: usize,
    /// How many samples are real; the rest is padding.
    pub samples: usize,
    /// The expected result that each sample should get.
    pub targets: [f32; SIDE],
}

/// Views with the same king bucket.
#[derive(Clone, Default)]
pub struct Group {
    /// Each view's place among the tiles: `SIDE · (2 · tile + side) + sample`.
    pub slots: Vec<u16>,
    /// How many features each view has.
    pub counts: Vec<u8>,
    /// The features, view after view. A feature is a row's number within its bucket.
    pub features: Vec<u16>,
    /// Where each feature's part of `members` starts, and where the last one ends.
    starts: Vec<u32>,
    members: Vec<u16>,
}

/// The samples of one step.
pub struct Batch {
    /// The samples, by rising number of pieces.
    pub tiles: Vec<Tile>,
    /// How many samples there are.
    pub samples: usize,
    /// The views of each king bucket, in one group at least.
    pub buckets: Vec<Vec<Group>>,
}

impl Batch {
    /// Arranges at most [`MAX_BATCH`] records, each of which is a position.
    pub fn new(records: &[Record], shape: &Shape, targets: Targets) -> Self {
        let samples: Vec<_> = records.iter().map(|record| Sample::new(record, shape)).collect();
        let mut order: Vec<u64> = (0..)
            .zip(&samples)
            .map(|(index, sample)| u64::from(sample.key()) << 32 | index)
            .collect();
        order.sort_unstable();
        let sorted: Vec<_> = order.iter().map(|&entry| &samples[entry as u32 as usize]).collect();
        let buckets = vec![vec![Group::default()]; shape.buckets()];
        let mut batch = Self { tiles: Vec::new(), samples: samples.len(), buckets };
        for head in sorted.chunk_by(|a, b| head_index(a.pieces) == head_index(b.pieces)) {
            head.chunks(SIDE).for_each(|samples| batch.add_tile(samples, targets));
        }
        batch.buckets.iter_mut().flatten().for_each(Group::index);
        batch
    }

    fn add_tile(&mut self, samples: &[&Sample], targets: Targets) {
        let mut tile = Tile {
            head: head_index(samples[0].pieces),
            samples: samples.len(),
            targets: [0.0; SIDE],
        };
        for (place, sample) in samples.iter().enumerate() {
            tile.targets[place] = sample.target(targets);
            for (side, features) in sample.features().iter().enumerate() {
                let slot = SIDE * (2 * self.tiles.len() + side) + place;
                let group = self.group_with_room(sample.bucket(side));
                group.slots.push(slot as u16);
                group.counts.push(sample.pieces as u8);
                group.features.extend_from_slice(&features[..sample.pieces]);
            }
        }
        self.tiles.push(tile);
    }

    fn group_with_room(&mut self, bucket: usize) -> &mut Group {
        let groups = &mut self.buckets[bucket];
        let last = groups.len() - 1;
        if groups[last].slots.len() < GROUP_VIEWS {
            &mut groups[last]
        } else {
            groups.push_mut(Group::default())
        }
    }
}

impl Group {
    /// The views that have `feature`, by their place in the group.
    #[inline(always)]
    pub fn members(&self, feature: usize) -> &[u16] {
        &self.members[self.starts[feature] as usize..self.starts[feature + 1] as usize]
    }

    /// Starts to fetch, from `lines`, the slot of a view some way after `view`.
    #[inline(always)]
    pub fn prefetch_ahead(&self, view: usize, lines: &[Block]) {
        if let Some(&slot) = self.slots.get(view + VIEWS_AHEAD) {
            prefetch(&lines[usize::from(slot)]);
        }
    }

    /// Sorts the views by feature, by counting.
    fn index(&mut self) {
        let mut next = [0_u32; ROWS_PER_BUCKET + 1];
        for &feature in &self.features {
            next[usize::from(feature) + 1] += 1;
        }
        for feature in 0..ROWS_PER_BUCKET {
            next[feature + 1] += next[feature];
        }
        self.starts = next.to_vec();
        let mut members = vec![0; self.features.len()];
        let mut rest = &self.features[..];
        for (view, &count) in self.counts.iter().enumerate() {
            let (features, later) = rest.split_at(count.into());
            rest = later;
            for &feature in features {
                let place = &mut next[usize::from(feature)];
                members[*place as usize] = view as u16;
                *place += 1;
            }
        }
        self.members = members;
    }
}
