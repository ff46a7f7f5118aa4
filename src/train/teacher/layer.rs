//! The small dense layers of a teacher.

use bytemuck::{cast, cast_slice};

use crate::cpu::{Block, Tier};
use crate::nnue::format::Reader;

/// How many outputs a hidden layer has.
pub const HIDDEN: usize = 32;

/// A layer as the file has it.
pub struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    /// One for each output.
    pub biases: [i32; OUTPUTS],
    /// `[output][input]`.
    pub weights: [[i8; INPUTS]; OUTPUTS],
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    /// Reads the next layer.
    pub fn read(reader: &mut Reader) -> Option<Self> {
        let mut layer = Self { biases: [0; _], weights: [[0; _]; _] };
        reader.fill(&mut layer.biases, i32::from_le_bytes)?;
        reader.fill(layer.weights.as_flattened_mut(), i8::from_le_bytes)?;
        Some(layer)
    }
}

impl<const INPUTS: usize> Layer<INPUTS, 1> {
    /// The one output.
    #[inline(always)]
    pub fn forward(&self, inputs: &[u8; INPUTS]) -> i64 {
        let mut sum = 0;
        for (&input, &weight) in inputs.iter().zip(&self.weights[0]) {
            sum += i32::from(input) * i32::from(weight);
        }
        i64::from(sum) + i64::from(self.biases[0])
    }
}

/// A hidden layer, laid out for vector instructions.
pub struct HiddenLayer {
    biases: [Block; 2],
    /// For each group of four inputs, its weights for all the outputs.
    weights: Vec<[Block; 2]>,
}

impl HiddenLayer {
    /// Lays out `layer`.
    pub fn new<const INPUTS: usize>(layer: &Layer<INPUTS, HIDDEN>) -> Self {
        let group = |group: usize| cast(layer.weights.map(|row| row.as_chunks::<4>().0[group]));
        Self { biases: cast(layer.biases), weights: (0..INPUTS / 4).map(group).collect() }
    }

    /// The outputs, before any activation. The inputs lie in `0..=127`.
    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, inputs: &[u8]) -> [i32; HIDDEN] {
        let [mut low, mut high] = self.biases;
        for (&group, weights) in cast_slice::<u8, [u8; 4]>(inputs).iter().zip(&self.weights) {
            let group = tier.splat_i32(cast(group));
            low = tier.dot_i8(low, group, weights[0]);
            high = tier.dot_i8(high, group, weights[1]);
        }
        cast([low, high])
    }
}

/// The clipped ReLU of a value in which 2^`bits` is one.
#[inline(always)]
pub fn clipped(value: i32, bits: u32) -> u8 {
    (value >> bits).clamp(0, 127) as u8
}

/// The clipped square of such a value.
#[inline(always)]
pub fn squared(value: i32, bits: u32) -> u8 {
    // From this size on the result is 127 anyway, and the square cannot overflow.
    let limit = (128 << bits) - 1;
    (value.clamp(-limit, limit).pow(2) >> (2 * bits + 7)) as u8
}
