//! The parameters in training, and their way to and from the engine's format.

use std::io;

use super::adam::{CELL, Cell};
use super::dense::{CELLS_IN_SQUARE, Layer};
use super::sparse;
use super::square::SIDE;
use crate::cpu::HugeSlice;
use crate::nnue::weights::{FIRST_OUTPUTS, HEADS, ROWS_PER_BUCKET, Shape, Weights};

/// What the engine multiplies the first dense layer's biases by.
const FIRST_BIAS_SCALE: f32 = (1 << 13) as f32;
/// What the engine multiplies the later layers' biases by.
const LATER_BIAS_SCALE: f32 = (1 << 23) as f32;

/// The trainer's layout of a shape.
impl Shape {
    /// How many slices the first layer is cut into.
    pub(super) fn slices(&self) -> usize {
        self.width / CELL
    }

    /// The row after those of the pieces, which holds the biases.
    pub(super) fn bias_row(&self) -> usize {
        self.rows()
    }

    /// The length of a slice of the rounded first layer.
    pub(super) fn lines_in_slice(&self) -> usize {
        self.bias_row() + 1
    }

    /// The length of a slice of [`Model::sparse`].
    pub(super) fn cells_in_slice(&self) -> usize {
        self.lines_in_slice() + ROWS_PER_BUCKET
    }

    /// The length of a head in [`Model::dense`].
    pub(super) fn cells_in_head(&self) -> usize {
        Layer::all(self.width)[2].end() * CELLS_IN_SQUARE
    }
}

/// A network in floating point, with the optimiser's state.
pub struct Model {
    /// The sizes.
    pub shape: Shape,
    /// The first layer, slice by slice.
    pub sparse: HugeSlice<Cell>,
    /// Each head, and then the moments that they share.
    pub dense: HugeSlice<Cell>,
    /// How many batches it has learnt from.
    pub steps: u64,
}

/// Names a parameter by its place in the engine's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// A weight of the first layer; the row after the last is the biases.
    Sparse { row: usize, column: usize },
    /// A weight of a dense layer.
    Weight { head: usize, layer: usize, input: usize, output: usize },
    /// A bias of a dense layer.
    Bias { head: usize, layer: usize, output: usize },
}

impl Model {
    /// A model in which every number is zero.
    pub fn zeroed(shape: Shape) -> io::Result<Self> {
        let sparse = HugeSlice::new(shape.slices() * shape.cells_in_slice())?;
        let dense = HugeSlice::new((HEADS + 1) * shape.cells_in_head())?;
        Ok(Self { shape, sparse, dense, steps: 0 })
    }

    /// A model to start from. All king buckets begin alike and so do all heads, as they share
    /// steps; the biases are positive, so that no unit begins dead.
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

    fn to_weights(&self) -> Weights {
        let mut weights = Weights::zeroed(self.shape);
        for parameter in Parameter::all(self.shape) {
            let (cell, lane) = self.cell(parameter);
            let scaled = cell.values[lane] * parameter.scale(&self.shape);
            parameter.stored_in(&mut weights).set(scaled.round_ties_even());
        }
        weights
    }

    /// The model rounded for the engine, with the pairs of columns in order of their `activity`:
    /// the engine skips inputs in groups, and this way more groups are all zero.
    pub fn to_sorted_weights(&self, activity: &[f32]) -> Weights {
        fn permute<T: Copy>(numbers: &mut [T], order: &[usize]) {
            for half in numbers.chunks_mut(order.len()) {
                let sorted: Vec<T> = order.iter().map(|&pair| half[pair]).collect();
                half.copy_from_slice(&sorted);
            }
        }
        let mut order: Vec<usize> = (0..activity.len()).collect();
        order.sort_by(|&a, &b| activity[a].total_cmp(&activity[b]));
        let mut weights = self.to_weights();
        permute(&mut weights.rows, &order);
        permute(&mut weights.biases, &order);
        weights.heads.iter_mut().for_each(|head| permute(&mut head.first_weights, &order));
        weights
    }

    /// The cell that holds `parameter`, and its lane there.
    pub fn cell(&self, parameter: Parameter) -> (&Cell, usize) {
        let (cell, lane) = parameter.place(&self.shape);
        let cells =
            if matches!(parameter, Parameter::Sparse { .. }) { &self.sparse } else { &self.dense };
        (&cells[cell], lane)
    }

    fn set(&mut self, parameter: Parameter, value: f32) {
        let (cell, lane) = parameter.place(&self.shape);
        let cells = if matches!(parameter, Parameter::Sparse { .. }) {
            &mut self.sparse
        } else {
            &mut self.dense
        };
        cells[cell].values[lane] = value;
    }
}

impl Parameter {
    /// Every parameter of a network.
    pub fn all(shape: Shape) -> impl Iterator<Item = Self> {
        let pairs = |outer, inner| (0..outer).flat_map(move |a| (0..inner).map(move |b| (a, b)));
        let sparse = pairs(shape.bias_row() + 1, shape.width)
            .map(|(row, column)| Self::Sparse { row, column });
        let layers = Layer::all(shape.width);
        let dense = pairs(HEADS, layers.len()).flat_map(move |(head, layer)| {
            let outputs = if layer == 2 { 1 } else { layers[layer].outputs * SIDE };
            let weights = pairs(outputs, layers[layer].inputs * SIDE)
                .map(move |(output, input)| Self::Weight { head, layer, input, output });
            weights.chain((0..outputs).map(move |output| Self::Bias { head, layer, output }))
        });
        sparse.chain(dense)
    }

    /// What the engine multiplies the parameter by.
    pub fn scale(self, shape: &Shape) -> f32 {
        match self {
            Self::Sparse { .. } => sparse::SCALE,
            Self::Weight { layer, .. } => Layer::all(shape.width)[layer].scale,
            Self::Bias { layer: 0, .. } => FIRST_BIAS_SCALE,
            Self::Bias { .. } => LATER_BIAS_SCALE,
        }
    }

    /// The number of the parameter's cell, and its lane there.
    fn place(self, shape: &Shape) -> (usize, usize) {
        let (half, layers) = (shape.width / 2, Layer::all(shape.width));
        let in_head = |head: usize, square: usize, row: usize, output: usize| {
            let index = (square * SIDE + row) * SIDE + output % SIDE;
            (head * shape.cells_in_head() + index / CELL, index % CELL)
        };
        match self {
            Self::Sparse { row, column } => (
                column % half / SIDE * shape.cells_in_slice() + row,
                column / half * SIDE + column % SIDE,
            ),
            Self::Weight { head, layer, input, output } => {
                // The squares of products alternate between the two sides.
                let square =
                    if layer == 0 { input % half / SIDE * 2 + input / half } else { input / SIDE };
                in_head(
                    head,
                    layers[layer].weights(output / SIDE).start + square,
                    input % SIDE,
                    output,
                )
            }
            Self::Bias { head, layer, output } => {
                in_head(head, layers[layer].biases(output / SIDE), 0, output)
            }
        }
    }

    fn stored_in(self, weights: &mut Weights) -> Stored<'_> {
        let Weights { shape: Shape { width, .. }, rows, biases, heads } = weights;
        match self {
            Self::Sparse { row, column } => {
                Stored::Short(rows.get_mut(row * *width + column).unwrap_or(&mut biases[column]))
            }
            Self::Weight { head, layer, input, output } => match layer {
                0 => Stored::Byte(&mut heads[head].first_weights[output * *width + input]),
                1 => Stored::Short(&mut heads[head].second_weights[output][input]),
                _ => Stored::Short(&mut heads[head].output_weights[input]),
            },
            Self::Bias { head, layer, output } => Stored::Long(match layer {
                0 => &mut heads[head].first_biases[output],
                1 => &mut heads[head].second_biases[output],
                _ => &mut heads[head].output_bias,
            }),
        }
    }
}

const _: () = assert!(FIRST_OUTPUTS == SIDE, "the first dense layer's outputs fill one square");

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
