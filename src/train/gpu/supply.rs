//! From the games' positions to labelled batches.

use fastrand::Rng;

use super::GpuError;
use super::cuda::{Buffer, Device};
use super::labeller::Labeller;
use crate::train::fit::Record;

/// A labelled position comes again after so many steps.
const LAG: usize = 64;

/// The latest positions of the games.
pub struct Ring {
    records: Buffer<Record>,
    /// How many were ever added.
    pub added: u64,
}

impl Ring {
    /// An empty ring with room for `capacity` positions.
    pub fn new(device: Device, capacity: usize) -> Result<Self, GpuError> {
        Ok(Self { records: device.buffer(capacity)?, added: 0 })
    }

    /// How many positions there is room for.
    pub fn capacity(&self) -> u64 {
        self.records.len() as u64
    }

    /// Adds `records`, in place of the oldest if the ring is full.
    pub fn add(&mut self, mut records: &[Record]) -> Result<(), GpuError> {
        while !records.is_empty() {
            let start = (self.added % self.capacity()) as usize;
            let (part, rest) = records.split_at(records.len().min(self.records.len() - start));
            self.records.write(start, part)?;
            (self.added, records) = (self.added + part.len() as u64, rest);
        }
        Ok(())
    }
}

/// Draws positions from a ring, varies them and labels them.
pub struct Sampler {
    /// The GPU.
    pub device: Device,
    /// The teacher.
    pub labeller: Labeller,
    /// The most changes to try on a position.
    pub most_tries: usize,
    /// Seeds each draw.
    pub random: Rng,
}

impl Sampler {
    /// Puts `count` new samples into `output`, from `start` on.
    pub fn fill(
        &mut self,
        ring: &Ring,
        count: usize,
        output: &Buffer<Record>,
        start: usize,
    ) -> Result<(), GpuError> {
        let (stored, seed) = (ring.added.min(ring.capacity()), self.random.u64(..));
        let drawn = self.labeller.input.part(0, count);
        self.device.launch(
            "draw",
            (count, 1),
            &[&ring.records, &stored, &self.most_tries, &seed, &count, &drawn],
        )?;
        self.labeller.label(count, output, start)
    }

    /// `count` new samples, in the processor's memory.
    pub fn samples(&mut self, ring: &Ring, count: usize) -> Result<Vec<Record>, GpuError> {
        let output = self.device.buffer(count)?;
        self.fill(ring, count, &output, 0)?;
        output.first(count)
    }
}

/// Batches that take turns. At its turn a batch has one of its parts replaced, so a label, which
/// costs more than learning from it, serves as many times as there are parts.
pub struct Batches {
    batches: Vec<Buffer<Record>>,
    parts: usize,
    turns: usize,
}

impl Batches {
    /// Batches of `size` positions, each of which is used `repeats` times.
    pub fn new(device: Device, size: usize, repeats: usize) -> Result<Self, GpuError> {
        let batches = (0..LAG).map(|_| device.buffer(size)).collect::<Result<_, _>>()?;
        Ok(Self { batches, parts: repeats, turns: 0 })
    }

    /// The next batch.
    pub fn next(
        &mut self,
        ring: &Ring,
        sampler: &mut Sampler,
    ) -> Result<&Buffer<Record>, GpuError> {
        let (batch, visits) = (&self.batches[self.turns % LAG], self.turns / LAG);
        let bound = |part: usize| batch.len() * part / self.parts;
        let part = visits % self.parts;
        let fresh = if visits == 0 { 0..batch.len() } else { bound(part)..bound(part + 1) };
        sampler.fill(ring, fresh.len(), batch, fresh.start)?;
        self.turns += 1;
        Ok(batch)
    }
}
