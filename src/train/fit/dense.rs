//! The three dense layers of one output bucket, forward and backward, for a tile of samples at a time.
//!
//! In a [`Matrix`] of activations each row is a sample; in one of weights, each row is an input.

use std::ops::Range;

use super::adam::{CELL, Cell, add, nearest};
use super::matrix::{Matrix, SIDE};
use crate::cpu::Tier;
use crate::nnue::scales::{FIRST_WEIGHT_BITS, LATER_WEIGHT_BITS};

/// What the engine multiplies the first layer's weights by.
pub const FIRST_SCALE: f32 = (1 << FIRST_WEIGHT_BITS) as f32;
const LATER_SCALE: f32 = (1 << LATER_WEIGHT_BITS) as f32;
/// How many cells hold one matrix of parameters.
pub const CELLS_IN_MATRIX: usize = SIDE * SIDE / CELL;
/// The output of the first dense layer that is also added to the score.
const SKIP: usize = SIDE - 1;

/// Where a layer lies among an output bucket's matrices: for each 16 outputs, the weights and then a matrix
/// whose first row is the biases.
#[derive(Clone, Copy)]
pub struct Layer {
    start: usize,
    /// The inputs, in matrices.
    pub inputs: usize,
    /// The outputs, in matrices.
    pub outputs: usize,
    /// What the engine multiplies the weights by.
    pub scale: f32,
    /// The largest size of a parameter.
    pub limit: f32,
}

impl Layer {
    /// The layers of an output bucket. The last one uses only the first of its outputs.
    pub fn all(width: usize) -> [Self; 3] {
        let first =
            Self { start: 0, inputs: width / SIDE, outputs: 1, scale: FIRST_SCALE, limit: 1.98 };
        let second =
            Self { start: first.end(), inputs: 2, outputs: 2, scale: LATER_SCALE, limit: 3.9 };
        [first, second, Self { start: second.end(), outputs: 1, ..second }]
    }

    /// The matrix after the layer's last.
    pub fn end(self) -> usize {
        self.start + self.outputs * (self.inputs + 1)
    }

    /// The layer's matrices.
    pub fn matrices(self) -> Range<usize> {
        self.start..self.end()
    }

    /// The matrices of weights that lead to one matrix of outputs.
    #[inline(always)]
    pub fn weights(self, output: usize) -> Range<usize> {
        let start = self.start + output * (self.inputs + 1);
        start..start + self.inputs
    }

    /// The matrix with the biases of one matrix of outputs.
    #[inline(always)]
    pub fn biases(self, output: usize) -> usize {
        self.weights(output).end
    }
}

/// One output bucket's parameters, with the weights rounded as in the engine.
pub struct OutputBucket {
    layers: [Layer; 3],
    matrices: Vec<Matrix>,
    transposed: Vec<Matrix>,
}

/// What the backward pass needs to know of the forward pass.
pub struct Trace {
    first_sums: Matrix,
    first: [Matrix; 2],
    second: [Matrix; 2],
    /// Each sample's score, in units of 256.
    pub outputs: [f32; SIDE],
}

impl OutputBucket {
    /// Rounds the output bucket in `cells`.
    pub fn new(width: usize, cells: &[Cell]) -> Self {
        let layers = Layer::all(width);
        let mut matrices = vec![Matrix::ZERO; layers[2].end()];
        for (values, cell) in bytemuck::cast_slice_mut(&mut matrices).iter_mut().zip(cells) {
            *values = cell.values;
        }
        for layer in layers {
            for matrix in (0..layer.outputs).flat_map(|output| layer.weights(output)) {
                for weight in matrices[matrix].numbers_mut() {
                    *weight = nearest(*weight * layer.scale) as f32 / layer.scale;
                }
            }
        }
        Self { layers, transposed: matrices.iter().map(Matrix::transposed).collect(), matrices }
    }

    /// A gradient of zero for every parameter.
    pub fn no_gradient(&self) -> Vec<Matrix> {
        vec![Matrix::ZERO; self.matrices.len()]
    }

    /// Scores a tile from the first layer's `products`.
    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, products: &[Matrix]) -> Trace {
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

    /// Adds the parameters' gradient to `totals`, given the loss's gradient at each output.
    /// Returns the gradients at the first dense layer's sums.
    #[inline(always)]
    pub fn backward<T: Tier>(
        &self,
        tier: T,
        products: &[Matrix],
        trace: &Trace,
        gradients: &[f32; SIDE],
        totals: &mut [Matrix],
    ) -> Matrix {
        let mut at_last = [Matrix::ZERO];
        for (row, &gradient) in at_last[0].0.iter_mut().zip(gradients) {
            row[0] = gradient;
        }
        let mut at_second =
            self.hidden_backward(tier, self.layers[2], &trace.second, &at_last, totals);
        let values: &[f32] = bytemuck::cast_slice(&trace.second);
        for (gradient, &value) in
            bytemuck::cast_slice_mut::<_, f32>(&mut at_second).iter_mut().zip(values)
        {
            *gradient = if value > 0.0 && value < 1.0 { *gradient } else { 0.0 };
        }
        let [mut at_first, at_squared] =
            self.hidden_backward(tier, self.layers[1], &trace.first, &at_second, totals);
        let sums_and_gradients = trace.first_sums.numbers().iter().zip(at_squared.numbers());
        for (gradient, (&sum, &squared)) in
            at_first.numbers_mut().iter_mut().zip(sums_and_gradients)
        {
            let linear = if sum > 0.0 { *gradient } else { 0.0 };
            *gradient = if sum.abs() < 1.0 { linear + 2.0 * sum * squared } else { 0.0 };
        }
        for (row, gradient) in at_first.0.iter_mut().zip(gradients) {
            row[SKIP] += gradient;
        }
        add_gradient(tier, self.layers[0], products, &[at_first], totals);
        at_first
    }

    /// Adds the gradients at one matrix of products to `gradients`, from what [`Self::backward`] gave.
    #[inline(always)]
    pub fn add_product_gradients<T: Tier>(
        &self,
        tier: T,
        at_first: &Matrix,
        input: usize,
        gradients: &mut Matrix,
    ) {
        gradients.add_product(tier, at_first, &self.transposed[self.layers[0].start + input]);
    }

    #[inline(always)]
    fn apply<T: Tier, const N: usize>(
        &self,
        tier: T,
        layer: Layer,
        inputs: &[Matrix],
    ) -> [Matrix; N] {
        let mut sums = [Matrix::ZERO; N];
        for (output, sum) in sums.iter_mut().enumerate() {
            sum.0.fill(self.matrices[layer.biases(output)].0[0]);
            for (input, weights) in inputs.iter().zip(&self.matrices[layer.weights(output)]) {
                sum.add_product(tier, input, weights);
            }
        }
        sums
    }

    /// Adds a layer's gradient, and returns the gradients at its inputs.
    #[inline(always)]
    fn hidden_backward<T: Tier>(
        &self,
        tier: T,
        layer: Layer,
        inputs: &[Matrix; 2],
        gradients: &[Matrix],
        totals: &mut [Matrix],
    ) -> [Matrix; 2] {
        add_gradient(tier, layer, inputs, gradients, totals);
        let mut at_inputs = [Matrix::ZERO; 2];
        for (output, gradients) in gradients.iter().enumerate() {
            for (sum, weights) in at_inputs.iter_mut().zip(&self.transposed[layer.weights(output)])
            {
                sum.add_product(tier, gradients, weights);
            }
        }
        at_inputs
    }
}

#[inline(always)]
fn add_gradient<T: Tier>(
    tier: T,
    layer: Layer,
    inputs: &[Matrix],
    gradients: &[Matrix],
    totals: &mut [Matrix],
) {
    for (output, gradients) in gradients.iter().enumerate() {
        for (sum, input) in totals[layer.weights(output)].iter_mut().zip(inputs) {
            sum.add_transposed_product(tier, input, gradients);
        }
        let mut biases = totals[layer.biases(output)].0[0];
        for row in &gradients.0 {
            add(&mut biases, row);
        }
        totals[layer.biases(output)].0[0] = biases;
    }
}
