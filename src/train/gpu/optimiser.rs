//! A model's cells on the GPU: their gradients, their steps, and their rounding.

use super::GpuError;
use super::batch::Layers;
use super::cuda::{Buffer, Device};
use super::layout::{self, CELL_FLOATS, Column, DenseParameter};
use crate::nnue::Shape;
use crate::nnue::weights::{FIRST_OUTPUTS, OUTPUT_BUCKETS, RELATION_ROWS, ROWS_PER_BUCKET};
use crate::train::fit::adam::Cell;
use crate::train::fit::model::Model;
use crate::train::fit::trainer::Strides;

/// Room for an output bucket's parameters after its first weights. The kernels assert this size.
pub const HEAD_FLOATS: usize = 1108;
/// How many rows one thread rounds.
pub const ROUNDED_ROWS: usize = 8;

/// The loss's gradient at each parameter, in the order of the rounded ones.
pub struct Gradients {
    /// At the piece rows and the biases.
    pub pieces: Buffer<f32>,
    /// At the relation rows.
    pub relations: Buffer<f32>,
    /// At the output buckets' first weights.
    pub first_weights: Buffer<f32>,
    /// At their other parameters.
    pub heads: Buffer<f32>,
}

impl Gradients {
    /// Room for the gradients of `layers` and of the heads that follow them.
    pub fn new(device: Device, layers: &Layers) -> Result<Self, GpuError> {
        Ok(Self {
            pieces: device.buffer(layers.pieces.len())?,
            relations: device.buffer(layers.relations.len())?,
            first_weights: device.buffer(layers.first_weights.len())?,
            heads: device.buffer(OUTPUT_BUCKETS * HEAD_FLOATS)?,
        })
    }

    /// Sets them all to zero.
    pub fn clear(&self) -> Result<(), GpuError> {
        let all = [&self.pieces, &self.relations, &self.first_weights, &self.heads];
        all.into_iter().try_for_each(Buffer::clear)
    }
}

/// The parameters with the optimiser's state.
pub struct Optimiser {
    device: Device,
    shape: Shape,
    sparse: Buffer<Cell>,
    relations: Buffer<Cell>,
    dense: Buffer<Cell>,
    piece_columns: Buffer<Column>,
    relation_columns: Buffer<Column>,
    first_rows: Buffer<u32>,
    dense_parameters: Buffer<DenseParameter>,
}

impl Optimiser {
    /// A copy of `model`.
    pub fn new(device: Device, model: &Model) -> Result<Self, GpuError> {
        let shape = model.shape;
        Ok(Self {
            device,
            shape,
            sparse: device.upload(&model.sparse)?,
            relations: device.upload(&model.relations)?,
            dense: device.upload(&model.dense)?,
            piece_columns: device.upload(&layout::piece_columns(&shape))?,
            relation_columns: device.upload(&layout::relation_columns(&shape))?,
            first_rows: device.upload(&layout::first_rows())?,
            dense_parameters: device.upload(&layout::dense_parameters(&shape))?,
        })
    }

    /// Copies the cells back.
    pub fn download(&self, model: &mut Model) -> Result<(), GpuError> {
        self.sparse.read(&mut model.sparse)?;
        self.relations.read(&mut model.relations)?;
        self.dense.read(&mut model.dense)
    }

    /// Takes a step. `uses` counts how often each of so many `chunks` of the batch used each row.
    pub fn step(
        &self,
        gradients: &Gradients,
        (uses, chunks): (&Buffer<i32>, usize),
        strides: Strides,
    ) -> Result<(), GpuError> {
        let Self { device, shape, sparse, relations, dense, first_rows, .. } = self;
        let (Shape { width, relation_width, .. }, bias_row) = (shape, shape.bias_row());
        for (kernel, rows) in [("step_pieces", ROWS_PER_BUCKET), ("step_biases", 1)] {
            device.launch(
                kernel,
                (rows * width, 1),
                &[sparse, &self.piece_columns, width, &bias_row, &gradients.pieces, &strides.all],
            )?;
        }
        if *relation_width > 0 {
            let (families, columns) = (first_rows.len() - 1, &self.relation_columns);
            device.launch(
                "step_relations",
                (families * relation_width, 1),
                &[
                    relations,
                    columns,
                    relation_width,
                    width,
                    first_rows,
                    &families,
                    uses,
                    &chunks,
                    &gradients.relations,
                    &strides.relation,
                    &strides.family,
                ],
            )?;
        }
        let (first, all) = (FIRST_OUTPUTS * width, self.dense_parameters.len());
        for (start, count, gradients, stride) in [
            (0, first, &gradients.first_weights, strides.coarse),
            (first, all - first, &gradients.heads, strides.all),
        ] {
            let (parameters, pitch) =
                (self.dense_parameters.part(start, count), gradients.len() / OUTPUT_BUCKETS);
            device.launch(
                "step_dense",
                (count, 1),
                &[dense, &parameters, &count, &self.bucket_floats(), gradients, &pitch, &stride],
            )?;
        }
        Ok(())
    }

    /// Rounds the parameters as the engine does, into `layers` and `heads`.
    pub fn round(&self, layers: &Layers, heads: &Buffer<f32>) -> Result<(), GpuError> {
        let Self { device, shape, sparse, relations, dense, dense_parameters, .. } = self;
        let (Shape { width, relation_width, .. }, rows) = (shape, shape.bias_row() + 1);
        device.launch(
            "round_pieces",
            (rows.div_ceil(ROUNDED_ROWS) * width, 1),
            &[sparse, &self.piece_columns, width, &rows, width, &layers.pieces],
        )?;
        if *relation_width > 0 {
            device.launch(
                "round_relations",
                (RELATION_ROWS.div_ceil(ROUNDED_ROWS) * relation_width, 1),
                &[
                    relations,
                    &self.relation_columns,
                    relation_width,
                    &RELATION_ROWS,
                    width,
                    &layers.relations,
                ],
            )?;
        }
        let count = dense_parameters.len();
        device.launch(
            "round_dense",
            (count, OUTPUT_BUCKETS),
            &[
                dense,
                dense_parameters,
                &count,
                &self.bucket_floats(),
                width,
                &layers.first_weights,
                heads,
            ],
        )
    }

    fn bucket_floats(&self) -> usize {
        self.shape.cells_in_output_bucket() * CELL_FLOATS
    }
}
