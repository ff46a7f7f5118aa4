//! The parameters in training, and their way to and from the engine's format.

use std::io;

use super::adam::{CELL, Cell};
use super::dense::{CELLS_IN_MATRIX, Layer};
use super::matrix::SIDE;
use super::relations;
use super::reshape::reshape;
use super::sparse;
use crate::nnue::scales::{HIDDEN_BITS, LATER_WEIGHT_BITS};
use crate::nnue::weights::{
    FIRST_OUTPUTS, OUTPUT_BUCKETS, RELATION_ROWS, ROWS_PER_BUCKET, Shape, Weights,
};
use crate::os::HugeSlice;

/// What the engine multiplies the first dense layer's biases by.
const FIRST_BIAS_SCALE: f32 = (1 << HIDDEN_BITS) as f32;
/// What the engine multiplies the later layers' biases by.
const LATER_BIAS_SCALE: f32 = (1 << (HIDDEN_BITS + LATER_WEIGHT_BITS)) as f32;

/// The trainer's layout of a shape.
impl Shape {
    /// How many slices the first layer is cut into.
    pub(in crate::train) fn slices(&self) -> usize {
        self.width / CELL
    }

    /// The row after those of the pieces, which holds the biases.
    pub(in crate::train) fn bias_row(&self) -> usize {
        self.piece_rows()
    }

    /// The length of a slice of the rounded first layer.
    pub(in crate::train) fn lines_in_slice(&self) -> usize {
        self.bias_row() + 1
    }

    /// The length of a slice of [`Model::sparse`].
    pub(in crate::train) fn cells_in_slice(&self) -> usize {
        self.lines_in_slice() + ROWS_PER_BUCKET
    }

    /// How many of the slices, at the start, take no relation rows.
    pub(in crate::train) fn slices_without_relations(&self) -> usize {
        (self.width - self.relation_width) / CELL
    }

    /// The length of an output bucket in [`Model::dense`].
    pub(in crate::train) fn cells_in_output_bucket(&self) -> usize {
        Layer::all(self.width)[2].end() * CELLS_IN_MATRIX
    }
}

/// A network in floating point, with the optimiser's state.
pub struct Model {
    /// The sizes.
    pub shape: Shape,
    /// The piece rows and the biases, slice by slice.
    pub sparse: HugeSlice<Cell>,
    /// The relation rows, slice by slice.
    pub relations: HugeSlice<Cell>,
    /// Each output bucket, and then the moments that they share.
    pub dense: HugeSlice<Cell>,
    /// How many batches it has learnt from.
    pub steps: u64,
}

/// Names a parameter by its place in the engine's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// A weight of a piece row; the row after the last is the biases.
    Sparse { row: usize, column: usize },
    /// A weight of a relation row.
    Relation { row: usize, column: usize },
    /// A weight of a dense layer.
    Weight { bucket: usize, layer: usize, input: usize, output: usize },
    /// A bias of a dense layer.
    Bias { bucket: usize, layer: usize, output: usize },
}

impl Model {
    /// A model in which every number is zero.
    pub fn zeroed(shape: Shape) -> io::Result<Self> {
        let sparse = HugeSlice::new(shape.slices() * shape.cells_in_slice())?;
        let dense = HugeSlice::new((OUTPUT_BUCKETS + 1) * shape.cells_in_output_bucket())?;
        let relations = HugeSlice::new(shape.relation_width / CELL * relations::cells_in_slice())?;
        Ok(Self { shape, sparse, relations, dense, steps: 0 })
    }

    /// The same model in memory of its own.
    pub fn copy(&self) -> io::Result<Self> {
        let mut copy = Self { steps: self.steps, ..Self::zeroed(self.shape)? };
        copy.sparse.copy_from_slice(&self.sparse);
        copy.relations.copy_from_slice(&self.relations);
        copy.dense.copy_from_slice(&self.dense);
        Ok(copy)
    }

    /// A model to start from. All king buckets begin alike, and so do all output buckets, because
    /// they share steps. The biases are positive, so that no neuron begins dead.
    pub fn random(shape: Shape, seed: u64) -> io::Result<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        let noise: Vec<f32> =
            (0..ROWS_PER_BUCKET * shape.width).map(|_| 2.0 * random.f32() - 1.0).collect();
        let spreads = [3.5 / (shape.width as f32).sqrt(), 0.3, 0.3];
        let (mut model, bias_row) = (Self::zeroed(shape)?, shape.bias_row());
        for parameter in Parameter::all(shape) {
            let value = match parameter {
                Parameter::Sparse { row, .. } if row == bias_row => 0.15,
                Parameter::Sparse { row, column } => {
                    0.06 * noise[row % ROWS_PER_BUCKET * shape.width + column]
                }
                Parameter::Relation { .. } => continue,
                Parameter::Weight { layer, input, output, .. } => {
                    spreads[layer] * noise[(layer * CELL + output) * shape.width + input]
                }
                Parameter::Bias { layer, .. } => [0.1, 0.2, 0.0][layer],
            };
            model.set(parameter, value);
        }
        Ok(model)
    }

    /// A model that scores as `weights` does.
    pub fn from_weights(mut weights: Weights) -> io::Result<Self> {
        let mut model = Self::zeroed(weights.shape)?;
        for parameter in Parameter::all(weights.shape) {
            let value =
                parameter.stored_in(&mut weights).get() as f32 / parameter.scale(&model.shape);
            model.set(parameter, value);
        }
        Ok(model)
    }

    fn to_weights(&self) -> io::Result<Weights> {
        let mut weights = Weights::zeroed(self.shape)?;
        Parameter::all(self.shape).for_each(|parameter| {
            let (cell, lane) = self.cell(parameter);
            let scaled = cell.values[lane] * parameter.scale(&self.shape);
            parameter.stored_in(&mut weights).set(scaled.round_ties_even());
        });
        Ok(weights)
    }

    /// The model rounded for the engine, with the pairs of columns in order of their `activity`.
    /// The engine skips inputs in groups, and this way more groups are all zero.
    pub fn to_sorted_weights(&self, activity: &[f32]) -> io::Result<Weights> {
        let mut order: Vec<usize> = (0..activity.len()).collect();
        // The pairs that take relation rows must stay at the end.
        let (plain, related) = order.split_at_mut(self.shape.slices_without_relations() * SIDE);
        for part in [plain, related] {
            part.sort_by(|&a, &b| activity[a].total_cmp(&activity[b]));
        }
        let weights = self.to_weights()?;
        reshape(&weights, self.shape, &order)
    }

    /// The cell that holds `parameter`, and its lane there.
    pub fn cell(&self, parameter: Parameter) -> (&Cell, usize) {
        let (cell, lane) = parameter.place(&self.shape);
        let cells = match parameter {
            Parameter::Sparse { .. } => &self.sparse,
            Parameter::Relation { .. } => &self.relations,
            _ => &self.dense,
        };
        (&cells[cell], lane)
    }

    fn set(&mut self, parameter: Parameter, value: f32) {
        let (cell, lane) = parameter.place(&self.shape);
        let cells = match parameter {
            Parameter::Sparse { .. } => &mut self.sparse,
            Parameter::Relation { .. } => &mut self.relations,
            _ => &mut self.dense,
        };
        cells[cell].values[lane] = value;
    }
}

impl Parameter {
    /// Every parameter of a network.
    pub fn all(shape: Shape) -> impl Iterator<Item = Self> {
        let sparse = pairs(shape.bias_row() + 1, shape.width)
            .map(|(row, column)| Self::Sparse { row, column });
        let dense = (0..OUTPUT_BUCKETS).flat_map(move |bucket| Self::dense(shape, bucket));
        let relations = pairs(RELATION_ROWS, shape.relation_width)
            .map(|(row, column)| Self::Relation { row, column });
        sparse.chain(relations).chain(dense)
    }

    /// The parameters of an output bucket: for each layer the weights by output, and then the biases.
    pub fn dense(shape: Shape, bucket: usize) -> impl Iterator<Item = Self> {
        Layer::all(shape.width).into_iter().enumerate().flat_map(move |(layer, sizes)| {
            let outputs = if layer == 2 { 1 } else { sizes.outputs * SIDE };
            let weights = pairs(outputs, sizes.inputs * SIDE)
                .map(move |(output, input)| Self::Weight { bucket, layer, input, output });
            weights.chain((0..outputs).map(move |output| Self::Bias { bucket, layer, output }))
        })
    }

    /// What the engine multiplies the parameter by.
    pub fn scale(self, shape: &Shape) -> f32 {
        match self {
            Self::Sparse { .. } | Self::Relation { .. } => sparse::SCALE,
            Self::Weight { layer, .. } => Layer::all(shape.width)[layer].scale,
            Self::Bias { layer: 0, .. } => FIRST_BIAS_SCALE,
            Self::Bias { .. } => LATER_BIAS_SCALE,
        }
    }

    /// The number of the parameter's cell, and its lane there.
    pub fn place(self, shape: &Shape) -> (usize, usize) {
        let (half, layers) = (shape.width / 2, Layer::all(shape.width));
        let in_bucket = |bucket: usize, matrix: usize, row: usize, output: usize| {
            let index = (matrix * SIDE + row) * SIDE + output % SIDE;
            (bucket * shape.cells_in_output_bucket() + index / CELL, index % CELL)
        };
        let in_slices = |cells_in_slice: usize, half: usize, row: usize, column: usize| {
            (column % half / SIDE * cells_in_slice + row, column / half * SIDE + column % SIDE)
        };
        match self {
            Self::Sparse { row, column } => in_slices(shape.cells_in_slice(), half, row, column),
            Self::Relation { row, column } => {
                in_slices(relations::cells_in_slice(), shape.relation_width / 2, row, column)
            }
            Self::Weight { bucket, layer, input, output } => {
                // The matrices of products alternate between the two sides.
                let matrix =
                    if layer == 0 { input % half / SIDE * 2 + input / half } else { input / SIDE };
                in_bucket(
                    bucket,
                    layers[layer].weights(output / SIDE).start + matrix,
                    input % SIDE,
                    output,
                )
            }
            Self::Bias { bucket, layer, output } => {
                in_bucket(bucket, layers[layer].biases(output / SIDE), 0, output)
            }
        }
    }

    fn stored_in(self, weights: &mut Weights) -> Stored<'_> {
        let Weights {
            shape: Shape { width, relation_width, .. },
            piece_rows,
            relation_rows,
            biases,
            output_buckets,
        } = weights;
        match self {
            Self::Relation { row, column } => {
                Stored::Byte(&mut relation_rows[row * *relation_width + column])
            }
            Self::Sparse { row, column } => Stored::Short(
                piece_rows.get_mut(row * *width + column).unwrap_or(&mut biases[column]),
            ),
            Self::Weight { bucket, layer, input, output } => match layer {
                0 => {
                    Stored::Byte(&mut output_buckets[bucket].first_weights[output * *width + input])
                }
                1 => Stored::Short(&mut output_buckets[bucket].second_weights[output][input]),
                _ => Stored::Short(&mut output_buckets[bucket].output_weights[input]),
            },
            Self::Bias { bucket, layer, output } => Stored::Long(match layer {
                0 => &mut output_buckets[bucket].first_biases[output],
                1 => &mut output_buckets[bucket].second_biases[output],
                _ => &mut output_buckets[bucket].output_bias,
            }),
        }
    }
}

fn pairs(outer: usize, inner: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..outer).flat_map(move |a| (0..inner).map(move |b| (a, b)))
}

const _: () = assert!(FIRST_OUTPUTS == SIDE, "the first dense layer's outputs fill one matrix");

/// One of the engine's integers.
enum Stored<'a> {
    Byte(&'a mut i8),
    Short(&'a mut i16),
    Long(&'a mut i32),
}

impl Stored<'_> {
    fn get(self) -> i32 {
        match self {
            Self::Byte(number) => (*number).into(),
            Self::Short(number) => (*number).into(),
            Self::Long(number) => *number,
        }
    }

    fn set(self, value: f32) {
        match self {
            Self::Byte(number) => *number = value as i8,
            Self::Short(number) => *number = value as i16,
            Self::Long(number) => *number = value as i32,
        }
    }
}
