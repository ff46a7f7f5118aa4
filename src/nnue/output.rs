//! An output bucket: the small layers that turn the two accumulators into a score.

use std::array::from_fn;

use bytemuck::cast;

use super::scales::{HIDDEN_BITS, LATER_WEIGHT_BITS, SCORE_BITS};
use super::sparse::{Inputs, SparseLayer};
use super::weights::{BucketWeights, FIRST_OUTPUTS, SECOND_OUTPUTS};
use crate::cpu::{Block, Tier};

const ONE: i32 = 1 << HIDDEN_BITS;

/// The layers of one output bucket, laid out so that each 32-bit lane belongs to an output.
pub struct OutputBucket {
    first: SparseLayer,
    /// For each output of the first layer, the weights of its clipped and squared forms in pairs.
    second_weights: [[Block; 2]; FIRST_OUTPUTS],
    second_biases: [Block; 2],
    /// Each weight is paired with a zero, to fill its 32-bit lane.
    output_weights: [Block; 2],
    output_bias: i32,
}

impl OutputBucket {
    /// Lays out `weights`.
    pub fn new(weights: &BucketWeights) -> Self {
        let pairs = |input: usize| {
            cast(weights.second_weights.map(|row| [row[input], row[FIRST_OUTPUTS + input]]))
        };
        Self {
            first: SparseLayer::new(&weights.first_weights, weights.first_biases),
            second_weights: from_fn(pairs),
            second_biases: cast(weights.second_biases),
            output_weights: cast(weights.output_weights.map(|weight| [weight, 0])),
            output_bias: weights.output_bias,
        }
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn score<T: Tier>(&self, tier: T, inputs: &Inputs) -> i32 {
        let first = self.first.forward(tier, inputs);
        let output = self.output_layer(tier, self.second_layer(tier, first));
        output.wrapping_add(first[FIRST_OUTPUTS - 1]) >> (HIDDEN_BITS - SCORE_BITS)
    }

    #[inline(always)]
    fn second_layer<T: Tier>(&self, tier: T, first: [i32; FIRST_OUTPUTS]) -> [i32; SECOND_OUTPUTS] {
        let mut pairs = first;
        for pair in &mut pairs {
            let value = (*pair).clamp(-ONE, ONE);
            *pair = value.max(0) | ((value * value) >> HIDDEN_BITS) << 16;
        }
        // Two sets of sums halve the chain of multiplications that wait for one another.
        let mut sums = [self.second_biases, [Block::ZERO; 2]];
        for (input, (pair, weights)) in pairs.into_iter().zip(&self.second_weights).enumerate() {
            let [low, high] = &mut sums[input % 2];
            *low = tier.dot_i16(*low, tier.splat_i32(pair), weights[0]);
            *high = tier.dot_i16(*high, tier.splat_i32(pair), weights[1]);
        }
        cast([tier.add_i32(sums[0][0], sums[1][0]), tier.add_i32(sums[0][1], sums[1][1])])
    }

    #[inline(always)]
    fn output_layer<T: Tier>(&self, tier: T, mut second: [i32; SECOND_OUTPUTS]) -> i32 {
        for value in &mut second {
            *value = (*value >> LATER_WEIGHT_BITS).clamp(0, ONE);
        }
        let [low, high]: [Block; 2] = cast(second);
        let sums = tier.dot_i16(Block::ZERO, low, self.output_weights[0]);
        let sums: [i32; 16] = cast(tier.dot_i16(sums, high, self.output_weights[1]));
        let mut output = self.output_bias;
        for sum in sums {
            output = output.wrapping_add(sum);
        }
        output >> LATER_WEIGHT_BITS
    }
}
