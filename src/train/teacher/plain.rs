//! The network of Stockfish 19 as plain arrays, which is how a GPU takes it.

use bytemuck::{Pod, Zeroable};

use super::labeller::unsliced;
use super::layer::HIDDEN;
use super::{Material, OutputBuckets, Teacher};
use crate::cpu::{Block, HalfBlock};

/// An output bucket's numbers after its first weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    first_biases: [i32; HIDDEN],
    second_biases: [i32; HIDDEN],
    /// It is repeated, which aligns the weights.
    output_bias: [i32; 4],
    second_weights: [[i8; 2 * HIDDEN]; HIDDEN],
    output_weights: [i8; 4 * HIDDEN],
}

/// All of the teacher's numbers.
pub struct Plain<'a> {
    /// The piece rows, and then the biases.
    pub piece_rows: Vec<Block>,
    /// The relation rows, in our order.
    pub relation_rows: Vec<HalfBlock>,
    /// One for each piece row.
    pub piece_material: &'a [Material],
    /// One for each relation row.
    pub relation_material: &'a [Material],
    /// `[bucket][output][input]`.
    pub first_weights: Vec<i8>,
    /// One for each output bucket.
    pub heads: Vec<Head>,
}

impl Teacher {
    /// The plain form, if this is the network of Stockfish 19.
    pub fn plain(&self) -> Option<Plain<'_>> {
        let OutputBuckets::Stockfish19(buckets) = &self.output_buckets else { return None };
        let heads = buckets.iter().map(|bucket| Head {
            first_biases: bucket.plain.0.biases,
            second_biases: bucket.plain.1.biases,
            output_bias: [bucket.output.biases[0]; 4],
            second_weights: bucket.plain.1.weights,
            output_weights: bucket.output.weights[0],
        });
        let first_weights = buckets.iter().flat_map(|bucket| bucket.plain.0.weights.as_flattened());
        Some(Plain {
            piece_rows: unsliced(&self.piece_rows).chain(unsliced(&self.biases)).collect(),
            relation_rows: unsliced(&self.relation_rows).collect(),
            piece_material: &self.piece_material,
            relation_material: &self.relation_material,
            first_weights: first_weights.copied().collect(),
            heads: heads.collect(),
        })
    }
}
