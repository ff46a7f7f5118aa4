//! One step of training on the GPU, as [`crate::train::fit::trainer`] takes it on the processor.

use super::GpuError;
use super::batch::{Batch, Layers};
use super::cuda::{Buffer, Device};
use super::features::piece_rows;
use super::gather::{Gatherer, chunks};
use super::optimiser::{Gradients, HEAD_FLOATS, Optimiser};
use crate::nnue::features::{Feature, Perspective};
use crate::nnue::scales::ACTIVATION;
use crate::nnue::weights::{FIRST_OUTPUTS, OUTPUT_BUCKETS, RELATION_ROWS};
use crate::train::fit::Record;
use crate::train::fit::model::Model;
use crate::train::fit::trainer::Strides;

/// What the way back needs of each position. The kernels assert this size.
pub const TRACE_FLOATS: usize = 116;
/// How many positions a thread sums the heads' gradients over.
pub const HEAD_RUN: usize = 64;
/// The same for the first weights.
pub const FIRST_RUN: usize = 128;

/// A model with the copies and buffers that training it needs.
pub struct Student {
    device: Device,
    /// The model's cells.
    pub optimiser: Optimiser,
    layers: Layers,
    heads: Buffer<f32>,
    batch: Batch,
    clamped: Buffer<u8>,
    traces: Buffer<f32>,
    loss: Buffer<f32>,
    at_accumulators: Buffer<u16>,
    gatherer: Gatherer,
    gradients: Gradients,
}

impl Student {
    /// Gets ready to train a copy of `model` on `capacity` positions at a time.
    pub fn new(device: Device, model: &Model, capacity: usize) -> Result<Self, GpuError> {
        let (shape, width) = (model.shape, model.shape.width);
        let numbering = piece_rows(|side, king, piece, square| {
            Perspective::new(&shape, side, king).piece_row(Feature::new(piece, square))
        });
        let relation_rows = if shape.relation_width > 0 { RELATION_ROWS } else { 0 };
        let layers = Layers {
            width,
            activation: ACTIVATION,
            numbering: device.upload(&numbering)?,
            pieces: device.buffer((shape.bias_row() + 1) * width)?,
            relations: device.buffer(relation_rows * width)?,
            first_weights: device.buffer(OUTPUT_BUCKETS * FIRST_OUTPUTS * width)?,
        };
        let (optimiser, heads) =
            (Optimiser::new(device, model)?, device.buffer(OUTPUT_BUCKETS * HEAD_FLOATS)?);
        layers.relations.clear()?;
        optimiser.round(&layers, &heads)?;
        Ok(Self {
            device,
            optimiser,
            heads,
            batch: Batch::new(device, &layers, capacity)?,
            clamped: device.buffer(2 * capacity * width)?,
            traces: device.buffer(capacity * TRACE_FLOATS)?,
            loss: device.buffer(1)?,
            at_accumulators: device.buffer(2 * capacity * width)?,
            gatherer: Gatherer::new(device, capacity)?,
            gradients: Gradients::new(device, &layers)?,
            layers,
        })
    }

    /// The summed loss of the first `count` of `records`.
    pub fn loss(&mut self, records: &Buffer<Record>, count: usize) -> Result<f64, GpuError> {
        self.judge(records, count)?;
        self.last_loss()
    }

    /// Learns from the first `count` of `records`, and returns their summed loss from before.
    pub fn step(
        &mut self,
        (records, count): (&Buffer<Record>, usize),
        strides: Strides,
        sparsity: f32,
    ) -> Result<f64, GpuError> {
        self.judge(records, count)?;
        let Self { layers, batch, clamped, traces, at_accumulators, gatherer, gradients, .. } =
            &*self;
        let (width, penalty) = (layers.width, sparsity / (count * layers.width) as f32);
        self.device.launch(
            "first_layer_backward",
            (count.div_ceil(FIRST_RUN) * width / 2, 1),
            &[
                traces,
                &batch.summaries,
                &count,
                &width,
                clamped,
                &layers.first_weights,
                &penalty,
                &gradients.first_weights,
                at_accumulators,
            ],
        )?;
        gatherer.gather(
            batch,
            (at_accumulators, width),
            [&gradients.pieces, &gradients.relations],
        )?;
        self.optimiser.step(gradients, (&gatherer.bins.counts, chunks(count)), strides)?;
        self.optimiser.round(layers, &self.heads)?;
        self.last_loss()
    }

    /// For each pair of columns, the share of the last batch's accumulators where its product is not zero.
    pub fn activity(&self) -> Result<Vec<f32>, GpuError> {
        let (half, accumulators) = (self.layers.width / 2, 2 * self.batch.positions);
        let mut counts = vec![0_u32; half];
        for products in self.batch.products.first(accumulators * half)?.chunks(half) {
            for (count, &product) in counts.iter_mut().zip(products) {
                *count += u32::from(product > 0);
            }
        }
        Ok(counts.iter().map(|&count| count as f32 / accumulators as f32).collect())
    }

    /// Takes the positions to their loss, and back as far as the first sums.
    fn judge(&mut self, input: &Buffer<Record>, count: usize) -> Result<(), GpuError> {
        self.batch.forward(&self.layers, (input, count), Some(&self.clamped))?;
        let Self { device, heads, traces, loss, gradients, .. } = &*self;
        let (Batch { records, summaries, first_sums, .. }, share) =
            (&self.batch, 1.0 / count as f32);
        device.launch(
            "judge",
            (count, 1),
            &[records, summaries, &count, first_sums, heads, &share, traces],
        )?;
        gradients.clear()?;
        loss.clear()?;
        let grid = (count.div_ceil(HEAD_RUN) * 32, 1);
        device.launch("head_gradients", grid, &[traces, summaries, &count, &gradients.heads, loss])
    }

    fn last_loss(&self) -> Result<f64, GpuError> {
        Ok(self.loss.first(1)?[0].into())
    }
}
