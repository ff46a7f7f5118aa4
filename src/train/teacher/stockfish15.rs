//! The network of Stockfish 15.1.

use bytemuck::cast_slice_mut;

use super::layer::{HIDDEN, HiddenLayer, Layer, clipped, squared};
use super::{OutputBuckets, Teacher, WIDTH};
use crate::cpu::Tier;
use crate::nnue::format::Reader;
use crate::nnue::sparse::{Activation, Inputs, SparseLayer};
use crate::nnue::weights::{FIRST_OUTPUTS, OUTPUT_BUCKETS};

/// The format's version, and the hash of the layers' sizes.
pub const SIGNATURE: [u32; 2] = [0x7AF3_2F20, 0x1C10_2EF2];
/// How the accumulators become inputs.
pub const ACTIVATION: Activation = Activation { ceiling: 127, rounding: 0, shift: 7 };
/// A pawn is 256 in our labels, and 361 in this teacher's scores.
pub const LABEL_FACTOR: (i64, i64) = (256, 361);

/// The layers after the accumulators.
pub struct OutputBucket {
    first: SparseLayer,
    second: HiddenLayer,
    output: Layer<HIDDEN, 1>,
}

impl OutputBucket {
    fn read(reader: &mut Reader) -> Option<Self> {
        let _hash = reader.take::<4>()?;
        let first = Layer::<WIDTH, FIRST_OUTPUTS>::read(reader)?;
        Some(Self {
            first: SparseLayer::new(first.weights.as_flattened(), first.biases),
            second: HiddenLayer::new(&Layer::<HIDDEN, HIDDEN>::read(reader)?),
            output: Layer::read(reader)?,
        })
    }

    /// The positional part of the network's output.
    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, inputs: &Inputs) -> i64 {
        let [first @ .., skip] = self.first.forward(tier, inputs);
        let mut hidden = [0; HIDDEN];
        for (index, value) in first.into_iter().enumerate() {
            hidden[index] = squared(value, 6);
            hidden[first.len() + index] = clipped(value, 6);
        }
        let second = self.second.forward(tier, &hidden).map(|value| clipped(value, 6));
        self.output.forward(&second) + i64::from(skip) * 9600 / 8128
    }
}

/// Reads all that follows the file's header.
pub fn read(teacher: &mut Teacher, reader: &mut Reader) -> Option<()> {
    reader.fill(cast_slice_mut(&mut teacher.biases), i16::from_le_bytes)?;
    reader.fill(cast_slice_mut(&mut teacher.piece_rows), i16::from_le_bytes)?;
    reader.fill(teacher.piece_material.as_flattened_mut(), i32::from_le_bytes)?;
    let buckets = (0..OUTPUT_BUCKETS).map(|_| OutputBucket::read(reader));
    teacher.output_buckets = OutputBuckets::Stockfish15(buckets.collect::<Option<_>>()?);
    Some(())
}
