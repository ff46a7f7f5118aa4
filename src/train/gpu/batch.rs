//! A batch's way through the layers that the teacher and the student have alike.

use super::GpuError;
use super::cuda::{Buffer, Device};
use super::features::Tables;
use crate::nnue::sparse::Activation;
use crate::nnue::weights::{FIRST_OUTPUTS, OUTPUT_BUCKETS};
use crate::train::fit::{MAX_PIECES, Record};

/// Room for a position's relations. Those of a game have fewer, and any further ones are left out.
pub const MAX_RELATIONS: usize = 224;
/// How many bins of a counting sort one thread allots.
pub const GROUP_BINS: usize = 64;
/// Positions are sorted by their output bucket and their kings' squares.
const POSITION_BINS: usize = OUTPUT_BUCKETS * 64 * 64;

/// A position's rows, for both sides.
pub type List = [[u16; 2]; MAX_PIECES + MAX_RELATIONS];

/// The bins of a counting sort, in segments that are sorted apart.
pub struct Bins {
    device: Device,
    /// How many items each bin has.
    pub counts: Buffer<i32>,
    /// Where each bin starts in its segment.
    pub starts: Buffer<i32>,
    /// How many items each segment has.
    pub totals: Buffer<i32>,
}

impl Bins {
    /// So many `segments`, each of `bins` bins.
    pub fn new(device: Device, segments: usize, bins: usize) -> Result<Self, GpuError> {
        let (counts, starts) = (device.buffer(segments * bins)?, device.buffer(segments * bins)?);
        Ok(Self { device, counts, starts, totals: device.buffer(segments)? })
    }

    /// Lets `count` fill the counts, and works out the starts from them.
    pub fn allot(&self, count: impl FnOnce() -> Result<(), GpuError>) -> Result<(), GpuError> {
        let Self { device, counts, starts, totals } = self;
        counts.clear()?;
        totals.clear()?;
        count()?;
        let (bins, segment_bins) = (counts.len(), counts.len() / totals.len());
        device.launch(
            "allot",
            (bins / GROUP_BINS, 1),
            &[counts, &bins, &segment_bins, totals, starts],
        )
    }
}

/// A network as far as its output buckets' first weights, in the engine's integers.
pub struct Layers {
    /// The length of a row.
    pub width: usize,
    /// How the accumulators become products.
    pub activation: Activation,
    /// What [`super::features::piece_rows`] gives.
    pub numbering: Buffer<u16>,
    /// The piece rows, and then the biases.
    pub pieces: Buffer<i16>,
    /// The relation rows, if there are any, filled up with zeros to the whole width.
    pub relations: Buffer<i8>,
    /// `[bucket][output][input]`.
    pub first_weights: Buffer<i8>,
}

impl Layers {
    /// The number of the row that holds the biases.
    pub fn bias_row(&self) -> usize {
        self.pieces.len() / self.width - 1
    }

    fn outputs(&self) -> usize {
        self.first_weights.len() / self.width / OUTPUT_BUCKETS
    }
}

/// The buffers of one network's forward pass.
pub struct Batch {
    device: Device,
    tables: Buffer<Tables>,
    bins: Bins,
    ranks: Buffer<i32>,
    /// How many positions the last pass had.
    pub positions: usize,
    /// Those positions, sorted. All that follows is in this order.
    pub records: Buffer<Record>,
    /// The rows of each.
    pub lists: Buffer<List>,
    /// The lengths of its lists, and its output bucket.
    pub summaries: Buffer<u32>,
    /// Its products, the mover's first.
    pub products: Buffer<u8>,
    /// Its first sums, without the biases.
    pub first_sums: Buffer<i32>,
}

impl Batch {
    /// Room for `capacity` positions to go through `layers`.
    pub fn new(device: Device, layers: &Layers, capacity: usize) -> Result<Self, GpuError> {
        Ok(Self {
            device,
            tables: device.upload(std::slice::from_ref(&*Tables::new()))?,
            bins: Bins::new(device, 1, POSITION_BINS)?,
            ranks: device.buffer(capacity)?,
            positions: 0,
            records: device.buffer(capacity)?,
            lists: device.buffer(capacity)?,
            summaries: device.buffer(capacity)?,
            products: device.buffer(capacity * layers.width)?,
            first_sums: device.buffer(capacity * layers.outputs())?,
        })
    }

    /// Takes the first `count` of the `input` through `layers`. A student's accumulators are kept
    /// in `clamped`, for the way back.
    pub fn forward(
        &mut self,
        layers: &Layers,
        (input, count): (&Buffer<Record>, usize),
        clamped: Option<&Buffer<u8>>,
    ) -> Result<(), GpuError> {
        self.sort(input.part(0, count), count)?;
        let Self { device, tables, records, lists, summaries, products, first_sums, .. } = &*self;
        let Layers { width, activation, numbering, pieces, relations, first_weights } = layers;
        let most_relations = if relations.len() > 0 { MAX_RELATIONS } else { 0 };
        device.launch(
            "list_rows",
            (count, 1),
            &[records, &count, tables, numbering, &most_relations, lists, summaries],
        )?;
        let [ceiling, rounding, shift] =
            [activation.ceiling, activation.rounding, activation.shift.into()].map(i32::from);
        let (bias_row, clamped) =
            (layers.bias_row(), clamped.map_or(0, |all| all.part(0, 2 * count * width)));
        device.launch(
            "accumulate",
            (count * width / 8, 1),
            &[
                lists, summaries, &count, width, pieces, &bias_row, relations, &ceiling, &rounding,
                &shift, products, &clamped,
            ],
        )?;
        let grid = (count, layers.outputs() / FIRST_OUTPUTS);
        device.launch(
            "first_layer",
            grid,
            &[products, summaries, &count, width, first_weights, first_sums],
        )
    }

    fn sort(&mut self, input: u64, count: usize) -> Result<(), GpuError> {
        self.positions = count;
        let Self { device, bins, ranks, records, .. } = &*self;
        bins.allot(|| {
            device.launch("count_positions", (count, 1), &[&input, &count, &bins.counts, ranks])
        })?;
        let sorted = records.part(0, count);
        device.launch(
            "place_positions",
            (count, 1),
            &[&input, &count, &bins.starts, ranks, &sorted],
        )
    }
}
