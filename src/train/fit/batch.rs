//! Arranges a batch so that both passes over the first layer stay in the cache.

use super::sample::{MAX_PIECES, Record, Sample, Targets};
use super::square::SIDE;
use crate::nnue::Shape;

/// The most records in a batch: with its padding, each view still has a 16-bit number.
pub const MAX_BATCH: usize = 32_000;
/// The views in a tile: the movers', then their opponents'.
pub const TILE_VIEWS: usize = 2 * SIDE;

/// Up to [`SIDE`] samples of one head.
pub struct Tile {
    /// The head that scores them.
    pub head: usize,
    /// How many samples are real; the rest is padding.
    pub samples: usize,
    /// The most pieces in any of them.
    pub pieces: usize,
    /// Each view's rows, filled up with the empty row.
    pub rows: [[u16; MAX_PIECES]; TILE_VIEWS],
    /// The expected result that each sample should get.
    pub targets: [f32; SIDE],
}

/// Samples in tiles, and for each row of the first layer the views that use it.
pub struct Batch {
    /// The samples, sorted by head and king buckets, so that neighbours share weights.
    pub tiles: Vec<Tile>,
    /// How many samples there are.
    pub samples: usize,
    /// Where each row's part of `views` starts, and where the last one ends.
    starts: Vec<u32>,
    views: Vec<u16>,
}

impl Batch {
    /// Arranges at most [`MAX_BATCH`] records, each of which is a position.
    pub fn new(records: &[Record], shape: &Shape, targets: Targets) -> Self {
        let empty = shape.empty_row() as u16;
        let samples: Vec<_> =
            records.iter().map(|record| Sample::new(record, shape, empty, targets)).collect();
        let mut order: Vec<u64> = (0..)
            .zip(&samples)
            .map(|(index, sample)| u64::from(sample.key) << 32 | index)
            .collect();
        order.sort_unstable();
        let sorted: Vec<_> = order.iter().map(|&entry| &samples[entry as u32 as usize]).collect();
        let tiles: Vec<_> = sorted
            .chunk_by(|a, b| a.head == b.head)
            .flat_map(|group| group.chunks(SIDE))
            .map(|group| Tile::new(group, empty))
            .collect();
        let (starts, views) = index(&tiles, shape);
        Self { tiles, samples: samples.len(), starts, views }
    }

    /// The views in which `row` is active, as `TILE_VIEWS · tile + view`.
    #[inline(always)]
    pub fn views_of(&self, row: usize) -> &[u16] {
        &self.views[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}

impl Tile {
    fn new(samples: &[&Sample], empty_row: u16) -> Self {
        let mut tile = Self {
            head: samples[0].head,
            samples: samples.len(),
            pieces: 0,
            rows: [[empty_row; MAX_PIECES]; TILE_VIEWS],
            targets: [0.0; SIDE],
        };
        for (place, sample) in samples.iter().enumerate() {
            [tile.rows[place], tile.rows[SIDE + place]] = sample.rows;
            tile.targets[place] = sample.target;
            tile.pieces = tile.pieces.max(sample.pieces);
        }
        tile
    }
}

/// Sorts the views by row, by counting.
fn index(tiles: &[Tile], shape: &Shape) -> (Vec<u32>, Vec<u16>) {
    let mut starts = vec![0_u32; shape.empty_row() + 2];
    for tile in tiles {
        for &row in tile.rows.iter().flat_map(|rows| &rows[..tile.pieces]) {
            starts[usize::from(row) + 1] += 1;
        }
    }
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    let mut next = starts.clone();
    let mut views = vec![0; total as usize];
    for (number, tile) in tiles.iter().enumerate() {
        for (view, rows) in tile.rows.iter().enumerate() {
            for &row in &rows[..tile.pieces] {
                let place = &mut next[usize::from(row)];
                views[*place as usize] = (number * TILE_VIEWS + view) as u16;
                *place += 1;
            }
        }
    }
    (starts, views)
}
