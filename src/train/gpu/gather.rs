//! The rows' gradients, from those at the accumulators.

use super::GpuError;
use super::batch::{Batch, Bins, List, MAX_RELATIONS};
use super::cuda::{Buffer, Device};

/// The uses of so many perspectives are sorted together. A use has 16 bits for its perspective.
pub const CHUNK: usize = 1 << 16;
/// It has as many for its row.
pub const SEGMENT_ROWS: usize = 1 << 16;

/// The buffers for sorting a batch's uses of rows.
pub struct Gatherer {
    device: Device,
    /// Each chunk has a segment for its piece rows, and then one for its relation rows.
    pub bins: Bins,
    ranks: Buffer<List>,
    uses: Buffer<u32>,
    /// The most uses in a segment.
    room: usize,
}

/// How many chunks so many `positions` fill.
pub fn chunks(positions: usize) -> usize {
    (2 * positions).div_ceil(CHUNK)
}

impl Gatherer {
    /// Room for a batch of `capacity` positions.
    pub fn new(device: Device, capacity: usize) -> Result<Self, GpuError> {
        let (segments, room) = (2 * chunks(capacity), CHUNK.min(2 * capacity) * MAX_RELATIONS);
        Ok(Self {
            device,
            bins: Bins::new(device, segments, SEGMENT_ROWS)?,
            ranks: device.buffer(capacity)?,
            uses: device.buffer(segments * room)?,
            room,
        })
    }

    /// Adds the gradient of each row that `batch` uses to `pieces` or `relations`.
    pub fn gather(
        &self,
        batch: &Batch,
        (at_accumulators, width): (&Buffer<u16>, usize),
        [pieces, relations]: [&Buffer<f32>; 2],
    ) -> Result<(), GpuError> {
        let Self { device, bins, ranks, uses, room } = self;
        let Batch { lists, summaries, positions, .. } = batch;
        let warps = (2 * positions * 32, 1);
        bins.allot(|| {
            device.launch("count_uses", warps, &[lists, summaries, positions, &bins.counts, ranks])
        })?;
        device.launch(
            "place_uses",
            warps,
            &[lists, summaries, positions, &bins.starts, ranks, room, uses],
        )?;
        // These threads take 32 uses for each perspective in one pass, which is about what it has.
        let grid = (8 * CHUNK.min(2 * positions), chunks(*positions) * width / 128);
        device.launch(
            "gather",
            grid,
            &[uses, &bins.totals, room, &width, at_accumulators, pieces, relations],
        )
    }
}
