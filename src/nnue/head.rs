//! The small layers that turn the two sides' sums into a score.

use std::array::from_fn;

use bytemuck::cast;

use super::sparse::{Activation, Inputs, SparseLayer};
use super::weights::{FIRST_OUTPUTS, HeadWeights, SECOND_OUTPUTS};
use crate::cpu::{Block, Tier};

/// From two sums in which 256 is one, to an input in which 128 is.
pub const ACTIVATION: Activation = Activation { ceiling: 255, rounding: 256, shift: 9 };

/// Within a head, 2¹³ is one.
const VALUE_BITS: u32 = 13;
const ONE: i32 = 1 << VALUE_BITS;
/// Among the 16-bit weights, 2¹⁰ is one.
const WEIGHT_BITS: u32 = 10;
/// In a score, 2⁸ is one.
const SCORE_BITS: u32 = 8;

/// One head, laid out so that each 32-bit lane belongs to an output.
pub struct Head {
    first: SparseLayer,
    /// For each output of the first layer, the weights of its clipped and squared forms in pairs.
    second_weights: [[Block; 2]; FIRST_OUTPUTS],
    second_biases: [Block; 2],
    /// Each paired with a zero.
    output_weights: [Block; 2],
    output_bias: i32,
}

impl Head {
    /// Lays out `weights`.
    pub fn new(weights: &HeadWeights) -> Self {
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
        output.wrapping_add(first[FIRST_OUTPUTS - 1]) >> (VALUE_BITS - SCORE_BITS)
    }

    #[inline(always)]
    fn second_layer<T: Tier>(&self, tier: T, first: [i32; FIRST_OUTPUTS]) -> [i32; SECOND_OUTPUTS] {
        let mut pairs = first;
        for pair in &mut pairs {
            let value = (*pair).clamp(-ONE, ONE);
            *pair = value.max(0) | ((value * value) >> VALUE_BITS) << 16;
        }
        let [mut low, mut high] = self.second_biases;
        for (pair, weights) in pairs.into_iter().zip(&self.second_weights) {
            low = tier.dot_i16(low, tier.splat_i32(pair), weights[0]);
            high = tier.dot_i16(high, tier.splat_i32(pair), weights[1]);
        }
        cast([low, high])
    }

    #[inline(always)]
    fn output_layer<T: Tier>(&self, tier: T, mut second: [i32; SECOND_OUTPUTS]) -> i32 {
        for value in &mut second {
            *value = (*value >> WEIGHT_BITS).clamp(0, ONE);
        }
        let [low, high]: [Block; 2] = cast(second);
        let sums = tier.dot_i16(Block::ZERO, low, self.output_weights[0]);
        let sums: [i32; 16] = cast(tier.dot_i16(sums, high, self.output_weights[1]));
        let mut output = self.output_bias;
        for sum in sums {
            output = output.wrapping_add(sum);
        }
        output >> WEIGHT_BITS
    }
}
