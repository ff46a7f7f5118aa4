//! The teacher on the GPU.

use bytemuck::cast_slice;

use super::GpuError;
use super::batch::{Batch, Layers};
use super::cuda::{Buffer, Device};
use super::features::piece_rows;
use crate::train::fit::Record;
use crate::train::teacher::plain::{Head, Plain};
use crate::train::teacher::{WIDTH, piece_row, stockfish19};

/// Gives positions the labels that [`crate::train::teacher::Labeller`] would.
pub struct Labeller {
    device: Device,
    layers: Layers,
    batch: Batch,
    heads: Buffer<Head>,
    piece_material: Buffer<i32>,
    relation_material: Buffer<i32>,
    /// The positions to label next.
    pub input: Buffer<Record>,
}

impl Labeller {
    /// A labeller for `capacity` positions at a time.
    pub fn new(device: Device, teacher: &Plain, capacity: usize) -> Result<Self, GpuError> {
        let layers = Layers {
            width: WIDTH,
            activation: stockfish19::ACTIVATION,
            numbering: device.upload(&piece_rows(piece_row))?,
            pieces: device.upload(cast_slice(&teacher.piece_rows))?,
            relations: device.upload(cast_slice(&teacher.relation_rows))?,
            first_weights: device.upload(&teacher.first_weights)?,
        };
        Ok(Self {
            device,
            batch: Batch::new(device, &layers, capacity)?,
            layers,
            heads: device.upload(&teacher.heads)?,
            piece_material: device.upload(teacher.piece_material.as_flattened())?,
            relation_material: device.upload(teacher.relation_material.as_flattened())?,
            input: device.buffer(capacity)?,
        })
    }

    /// Labels the first `count` of the input, and puts them into `output` from `start` on, in
    /// another order.
    pub fn label(
        &mut self,
        count: usize,
        output: &Buffer<Record>,
        start: usize,
    ) -> Result<(), GpuError> {
        self.batch.forward(&self.layers, (&self.input, count), None)?;
        let Self { heads, piece_material, relation_material, .. } = &*self;
        let (Batch { records, lists, summaries, first_sums, .. }, output) =
            (&self.batch, output.part(start, count));
        self.device.launch(
            "label",
            (count, 1),
            &[
                records,
                lists,
                summaries,
                &count,
                first_sums,
                heads,
                piece_material,
                relation_material,
                &output,
            ],
        )
    }
}
