//! The three dense layers of one head, forward and backward, for a tile of samples at a time.
//!
//! In a [`Square`] of activations each row is a sample; in one of weights, each row is an input.

use std::ops::Range;

use super::adam::{CELL, Cell, add, nearest};
use super::square::{SIDE, Square};
use crate::cpu::Tier;

/// How many cells hold one square of parameters.
pub const CELLS_IN_SQUARE: usize = SIDE * SIDE / CELL;
/// The output of the first dense layer that is also added to the score.
const SKIP: usize = SIDE - 1;

/// Where a layer lies among a head's squares: for each 16 outputs, the weights and then a square
/// whose first row is the biases.
#[derive(Clone, Copy)]
pub struct Layer {
    start: usize,
    /// The inputs, in squares.
    pub inputs: usize,
    /// The outputs, in squares.
    pub outputs: usize,
    /// What the engine multiplies the weights by.
    pub scale: f32,
    /// The largest size of a parameter.
    pub limit: f32,
}

impl Layer {
    /// The layers of a head. The last one uses only the first of its outputs.
    pub fn all(width: usize) -> [Self; 3] {
        let first = Self { start: 0, inputs: width / SIDE, outputs: 1, scale: 64.0, limit: 1.98 };
        let second = Self { start: first.end(), inputs: 2, outputs: 2, scale: 1024.0, limit: 3.9 };
        [first, second, Self { start: second.end(), outputs: 1, ..second }]
    }

    /// The square after the layer's last.
    pub fn end(self) -> usize {
        self.start + self.outputs * (self.inputs + 1)
    }

    /// The layer's squares.
    pub fn squares(self) -> Range<usize> {
        self.start..self.end()
    }

    /// The squares of weights that lead to one square of outputs.
    #[inline(always)]
    pub fn weights(self, output: usize) -> Range<usize> {
        let start = self.start + output * (self.inputs + 1);
        start..start + self.inputs
    }

    /// The square with the biases of one square of outputs.
    #[inline(always)]
    pub fn biases(self, output: usize) -> usize {
        self.weights(output).end
    }
}

/// One head's parameters, with the weights rounded as in the engine.
pub struct Head {
    layers: [Layer; 3],
    squares: Vec<Square>,
    transposed: Vec<Square>,
}

/// What the backward pass needs to know of the forward pass.
pub struct Trace {
    first_sums: Square,
    first: [Square; 2],
    second: [Square; 2],
    /// Each sample's score, in units of 256.
    pub outputs: [f32; SIDE],
}

impl Head {
    /// Rounds the head in `cells`.
    pub fn new(width: usize, cells: &[Cell]) -> Self {
        let layers = Layer::all(width);
        let mut squares = vec![Square::ZERO; layers[2].end()];
        for (values, cell) in bytemuck::cast_slice_mut(&mut squares).iter_mut().zip(cells) {
            *values = cell.values;
        }
        for layer in layers {
            for square in (0..layer.outputs).flat_map(|output| layer.weights(output)) {
                for weight in squares[square].numbers_mut() {
                    *weight = nearest(*weight * layer.scale) as f32 / layer.scale;
                }
            }
        }
        Self { layers, transposed: squares.iter().map(Square::transposed).collect(), squares }
    }

    /// A gradient of zero for every parameter.
    pub fn no_gradient(&self) -> Vec<Square> {
        vec![Square::ZERO; self.squares.len()]
    }

    /// Scores a tile from the first layer's `products`.
    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, products: &[Square]) -> Trace {
        let [first_sums] = self.apply(tier, self.layers[0], products);
        let mut first = [first_sums; 2];
        first[0].numbers_mut().iter_mut().for_each(|sum| *sum = sum.clamp(0.0, 1.0));
        first[1].numbers_mut().iter_mut().for_each(|sum| *sum = (*sum * *sum).min(1.0));
        let mut second = self.apply(tier, self.layers[1], &first);
        for sum in bytemuck::cast_slice_mut::<_, f32>(&mut second) {
            *sum = sum.clamp(0.0, 1.0);
        }
        let [last] = self.apply(tier, self.layers[2], &second);
        let outputs = std::array::from_fn(|sample| last.0[sample][0] + first_sums.0[sample][SKIP]);
        Trace { first_sums, first, second, outputs }
    }

    /// Adds the parameters' gradient to `gradient`, given the loss's slope at each output.
    /// Returns the slopes at the first dense layer's sums.
    #[inline(always)]
    pub fn backward<T: Tier>(
        &self,
        tier: T,
        products: &[Square],
        trace: &Trace,
        slopes: &[f32; SIDE],
        gradient: &mut [Square],
    ) -> Square {
        let mut at_last = [Square::ZERO];
        for (row, &slope) in at_last[0].0.iter_mut().zip(slopes) {
            row[0] = slope;
        }
        let mut at_second =
            self.hidden_backward(tier, self.layers[2], &trace.second, &at_last, gradient);
        let values: &[f32] = bytemuck::cast_slice(&trace.second);
        for (slope, &value) in
            bytemuck::cast_slice_mut::<_, f32>(&mut at_second).iter_mut().zip(values)
        {
            *slope = if value > 0.0 && value < 1.0 { *slope } else { 0.0 };
        }
        let [mut at_first, at_squared] =
            self.hidden_backward(tier, self.layers[1], &trace.first, &at_second, gradient);
        let sums_and_slopes = trace.first_sums.numbers().iter().zip(at_squared.numbers());
        for (slope, (&sum, &squared)) in at_first.numbers_mut().iter_mut().zip(sums_and_slopes) {
            let linear = if sum > 0.0 { *slope } else { 0.0 };
            *slope = if sum.abs() < 1.0 { linear + 2.0 * sum * squared } else { 0.0 };
        }
        for (row, slope) in at_first.0.iter_mut().zip(slopes) {
            row[SKIP] += slope;
        }
        add_gradient(tier, self.layers[0], products, &[at_first], gradient);
        at_first
    }

    /// Adds the slopes at one square of products to `slopes`, from what [`Self::backward`] gave.
    #[inline(always)]
    pub fn add_product_slopes<T: Tier>(
        &self,
        tier: T,
        at_first: &Square,
        input: usize,
        slopes: &mut Square,
    ) {
        slopes.add_product(tier, at_first, &self.transposed[self.layers[0].start + input]);
    }

    #[inline(always)]
    fn apply<T: Tier, const N: usize>(
        &self,
        tier: T,
        layer: Layer,
        inputs: &[Square],
    ) -> [Square; N] {
        let mut sums = [Square::ZERO; N];
        for (output, sum) in sums.iter_mut().enumerate() {
            sum.0.fill(self.squares[layer.biases(output)].0[0]);
            for (input, weights) in inputs.iter().zip(&self.squares[layer.weights(output)]) {
                sum.add_product(tier, input, weights);
            }
        }
        sums
    }

    /// Adds a layer's gradient, and returns the slopes at its inputs.
    #[inline(always)]
    fn hidden_backward<T: Tier>(
        &self,
        tier: T,
        layer: Layer,
        inputs: &[Square; 2],
        slopes: &[Square],
        gradient: &mut [Square],
    ) -> [Square; 2] {
        add_gradient(tier, layer, inputs, slopes, gradient);
        let mut at_inputs = [Square::ZERO; 2];
        for (output, slopes) in slopes.iter().enumerate() {
            for (sum, weights) in at_inputs.iter_mut().zip(&self.transposed[layer.weights(output)])
            {
                sum.add_product(tier, slopes, weights);
            }
        }
        at_inputs
    }
}

#[inline(always)]
fn add_gradient<T: Tier>(
    tier: T,
    layer: Layer,
    inputs: &[Square],
    slopes: &[Square],
    gradient: &mut [Square],
) {
    for (output, slopes) in slopes.iter().enumerate() {
        for (sum, input) in gradient[layer.weights(output)].iter_mut().zip(inputs) {
            sum.add_transposed_product(tier, input, slopes);
        }
        let mut biases = gradient[layer.biases(output)].0[0];
        for row in &slopes.0 {
            add(&mut biases, row);
        }
        gradient[layer.biases(output)].0[0] = biases;
    }
}
